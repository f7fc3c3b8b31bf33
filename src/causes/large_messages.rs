//! Messages grew, and the store stalled under their bytes.

use crate::episode::{Confidence, Detection, Episode, REPORTING_DELAY, Rule, SignalSet, Weight};
use crate::model::{Cause, Symptom};
use crate::phrase::{Arg, phrase};
use crate::products::traffic;

/// Smallest message size that counts as large, in bytes. Below it, a put's cost hardly depends on its size.
const LARGE: f64 = 64.0 * 1024.0;
/// Factor by which messages must exceed their usual size. It is well above the variation from minute to minute.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::{Kind, Traffic};

    #[test]
    fn messages_have_to_be_large_and_to_have_grown() {
        let minute = |bytes: u64| {
            Kind::Traffic(Box::new(Traffic {
                puts: Some(60),
                put_bytes: 60 * bytes,
                heaviest_topic: Some("orders".into()),
                ..Traffic::default()
            }))
        };
        let grown = |from, to| {
            Scene::rocketmq()
                .with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)])
                .logging(minute(from), -60)
                .logging(minute(to), 30)
                .causes()
        };
        assert_eq!(
            [grown(1000, 500_000), grown(400_000, 500_000), grown(100, 5000)],
            [[Cause::LargeMessages], [Cause::SlowDisk], [Cause::SlowDisk]]
        );
    }
}
