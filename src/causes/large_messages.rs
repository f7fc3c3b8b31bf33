//! Messages grew, and the store stalled under their bytes.

use crate::episode::{Confidence, Detection, Episode, REPORTING_DELAY, Rule, SignalSet, Weight};
use crate::model::{Cause, Symptom};
use crate::phrase::{Arg, phrase};
use crate::products::traffic;

/// Below this, a put's cost hardly depends on its size.
const LARGE: f64 = 64.0 * 1024.0;
/// Well clear of how much a mix of topics varies from minute to minute.
const GROWTH: f64 = 5.0;

pub static RULE: Rule =
    Rule { cause: Cause::LargeMessages, rivals: &[Cause::GcPause], is_rare: true, confirm, ..Rule::STORE_STALL };

fn confirm<'a>(episode: &Episode<'a>, stalls: SignalSet<'a>) -> Option<Detection<'a>> {
    let stalls = stalls.and(&episode.unexplained(&[Symptom::Backlog])).if_any()?;
    let (usual, size) = episode.load.rise(|rates| rates.message_bytes, GROWTH).filter(|(_, size)| *size >= LARGE)?;
    let minutes = traffic(episode.process, episode.window.pad(0, REPORTING_DELAY));
    let with_topics = minutes.filter_map(|(traffic, _)| Some((traffic.heaviest_topic?, traffic.heaviest_topic_bytes)));
    let (topic, topic_bytes) = with_topics.max_by_key(|(.., bytes)| *bytes)?;
    let why =
        phrase!("large-messages-why", usual = Arg::Bytes(usual), size = Arg::Bytes(size), lengths = stalls.lengths());
    Some(
        Detection::of(&stalls, Weight::Stalls, why)
            .because(phrase!("large-messages-topic", topic, bytes = Arg::Bytes(topic_bytes as f64)))
            .at_most(Confidence::Medium)
            .now(phrase!("large-messages-compress", topic)),
    )
}
