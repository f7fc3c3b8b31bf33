//! Messages grew, and the store stalled under their bytes.

use super::detection::stall_errors;
use super::{Case, Cause, Confidence, Detection, Weight};
use crate::systems::Sign;
use crate::tables::REPORTING_DELAY;
use crate::words::bytes;

/// Below this, a put's cost hardly depends on its size.
const LARGE: f64 = 64.0 * 1024.0;
/// Well clear of how much a mix of topics varies from minute to minute.
const GROWTH: f64 = 5.0;

pub static CAUSE: Cause = Cause {
    name: "large-messages",
    label: "large messages",
    predicate: "stalled under large messages",
    meaning: "The messages became far larger than usual, so the same number of puts meant many times the bytes to \
        copy and flush.",
    detected_by: "Stalls of the store while the mean message size in stats.log is at least 64 KiB and five times its \
        level of the hour before.",
    remedy: "Find the producer of the topic named. Compress its messages, or keep the payload elsewhere and send \
        a reference.",
    rivals: &["gc-pause"],
    detect,
    rule_out: |_| None,
    produces: stall_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let stalls = case.open(&[Sign::SlowFlush, Sign::LockHeld, Sign::DiskWait, Sign::SlowPut, Sign::Backlog]).some()?;
    let (size, usual) = case.load.peak.message_bytes.zip(case.load.usual.message_bytes)?;
    (size >= LARGE && size >= GROWTH * usual).then_some(())?;
    let minutes = case
        .traffic(case.window.pad(0, REPORTING_DELAY))
        .filter_map(|(fact, traffic)| Some((fact, traffic.heaviest_topic?, traffic.heaviest_topic_bytes)));
    let (minute, topic, topic_bytes) = minutes.max_by_key(|(.., bytes)| *bytes)?;
    let why = format!(
        "The mean message grew from {} to {}, and the store stalled for {}.",
        bytes(usual),
        bytes(size),
        stalls.lengths()
    );
    Some(
        Detection::of(&stalls, Weight::Stalls, why)
            .explaining(&case.store_trouble(&stalls.spans()))
            .because([format!(
                "Topic {topic} took {} in one minute. The disk may be at its limit rather than faulty.",
                bytes(topic_bytes as f64)
            )])
            .citing([minute])
            .at_most(Confidence::Medium)
            .now(
                format!(
                    "Ask the producer of topic {topic} to compress its messages, or to send a reference to the payload."
                ),
                "a change in that application",
            )
            .prevent("Lower maxMessageSize, or give such topics brokers of their own.", "larger messages are refused"),
    )
}
