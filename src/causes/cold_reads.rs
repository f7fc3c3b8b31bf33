//! A consumer far behind made the disk read old files.

use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, Name};
use crate::phrase::{Arg, phrase};
use crate::products::traffic;
use crate::time::MINUTE;

/// Lag in bytes that suggests disk reads: one commit log file. The broker's own guess, 40% of memory, is not logged.
const FAR_BEHIND: u64 = 1 << 30;
/// Factor by which reads must exceed their usual rate. It is well above the variation from minute to minute.
const MORE_READS: f64 = 3.0;
/// How far around an episode to look for a group's lag, which is logged every five minutes, plus one minute of slack.
const GAUGE_REACH: i64 = 6 * MINUTE;

pub static RULE: Rule = Rule {
    cause: Cause::ColdReads,
    rivals: &[Cause::GcPause, Cause::Overload],
    is_rare: true,
    confirm,
    ..Rule::STORE_STALL
};

fn confirm<'a>(episode: &Episode<'a>, stalls: SignalSet<'a>) -> Option<Detection<'a>> {
    let stalls = stalls.if_any()?;
    let (usual, reads) = episode.load.rise(|rates| rates.read_bytes, MORE_READS).filter(|(_, reads)| *reads > 0.0)?;
    let (group, behind) = furthest_behind(episode)?;
    let why = phrase!(
        "cold-reads-why",
        group,
        behind = Arg::Bytes(behind as f64),
        usual = Arg::Bytes(usual),
        reads = Arg::Bytes(reads)
    );
    Some(
        Detection::of(&stalls, Weight::Stalls, why)
            .because(phrase!("cold-reads-stalls", lengths = stalls.lengths()))
            .at_most(Confidence::Medium)
            .now(phrase!("cold-reads-slow-down", group)),
    )
}

/// The group that was reading far behind the end of the log, and by how many bytes.
fn furthest_behind(episode: &Episode<'_>) -> Option<(Name, u64)> {
    let minutes = traffic(episode.process, episode.window.pad(GAUGE_REACH, GAUGE_REACH));
    let gauges = minutes.filter_map(|(traffic, line)| Some((line, traffic.group?, traffic.behind_bytes)));
    let (minute, group, behind) = gauges.clone().max_by_key(|(.., behind)| *behind)?;
    // A group that stopped reading keeps its last figure for ever. One that has just begun has had only one printed.
    let mut others = gauges.filter(|(other, of, _)| *of == group && *other != minute).peekable();
    let is_stale = others.peek().is_some() && others.all(|(.., other)| other == behind);
    (behind >= FAR_BEHIND && !is_stale).then_some((group, behind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::{Kind, Symptom, Traffic};

    #[test]
    fn a_gauge_that_does_not_move_shows_no_reader() {
        let minute = |get_bytes, behind_bytes| {
            Kind::Traffic(Box::new(Traffic {
                puts: Some(60),
                get_bytes,
                group: Some("orders@late".into()),
                behind_bytes,
                ..Traffic::default()
            }))
        };
        let reading = |later| {
            Scene::rocketmq()
                .with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)])
                .logging(minute(100, 2 * FAR_BEHIND), -60)
                .logging(minute(9000, later), 30)
                .causes()
        };
        assert_eq!([reading(FAR_BEHIND), reading(2 * FAR_BEHIND)], [[Cause::ColdReads], [Cause::SlowDisk]]);
    }
}
