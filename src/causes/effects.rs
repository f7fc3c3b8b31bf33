//! Which of an episode's signals are the effects of a cause, and how they are told.

use crate::episode::{Detection, Episode, Rule, SignalSet};
use crate::model::{Downtime, Signal, Stop, Symptom};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{Millis, SECOND, Span, SpanSet};

/// Shortest pause that other servers notice: half of the shortest default session, ZooKeeper's 6 s.
const SHORTEST_TO_BE_MISSED: Millis = 3 * SECOND;
/// Tolerance when matching stalls: timestamps are in whole seconds, and a gap in the watermarks begins a tick late.
const STAMP_SLACK: Millis = 2 * SECOND;
/// How long before its cause an effect may be logged: the lines about one fatal error are spread over this long.
const ONE_FAILURE: Millis = 5 * SECOND;

/// Whether the stalls cover enough of a slow operation to explain it. A stall delays it only by the stall's length.
pub fn fills(stalls: &SpanSet, operation: Span) -> bool {
    let around = operation.pad(SECOND, STAMP_SLACK);
    let near: SpanSet = stalls.meeting(around).map(|stall| stall.pad(STAMP_SLACK, SECOND)).collect();
    near.covers_most_of(operation) && 3 * stalls.overlap(around) >= operation.length()
}

/// The unexplained signals that the rule lists as its effects, and that came with what was `found`.
pub fn effects_of<'a>(rule: &Rule, episode: &Episode<'a>, found: &Detection<'a>) -> SignalSet<'a> {
    let open = episode.left.filter(|signal| rule.leads_to(signal.symptom)).without(&found.explains);
    let (held, reach) = (&found.spans, found.spans.pad(STAMP_SLACK, rule.effects_within));
    let is_a_stall = rule.roots.iter().any(|root| root.is_stall());
    let before_its_end = held.pad(ONE_FAILURE, rule.effects_within);
    let came_with_it = |signal: &Signal<'_>| match signal.symptom {
        // Someone gave up on a process that did nothing but stall.
        Symptom::Down(_) if is_a_stall => {
            held.covers_most_of(Span::ending(signal.last_seen(), 2 * episode.program().lone_stall))
        }
        Symptom::Down(_) => before_its_end.contains(signal.span.start) || before_its_end.contains(signal.last_seen()),
        symptom if Symptom::MISSED.contains(&symptom) => !is_a_stall && reach.meets(signal.span),
        symptom if symptom.is_stall() && is_a_stall && !rule.is_logged_in_part => fills(held, signal.span),
        _ => reach.meets(signal.span),
    };
    let mut direct = open.filter(came_with_it);
    if rule.is_logged_in_part {
        direct = direct.and(&of_unlogged_roots(rule, &open, &direct, held));
    }

    let all = found.explains.and(&direct);
    let standstills = all.filter(|signal| signal.symptom.is_standstill()).spans();
    let long_standstills = standstills.iter().filter(|span| span.length() >= SHORTEST_TO_BE_MISSED);
    let absences = all.iter().filter(|signal| signal.symptom.is_absence() || signal.symptom == Symptom::Silence);
    let away: SpanSet = absences.map(|signal| signal.span).chain(long_standstills).collect();
    let meanwhile = open
        .filter(|signal| !signal.symptom.is_down() && !signal.symptom.is_standstill() && !signal.symptom.is_stall());
    direct.and(&meanwhile.meeting(&away.pad(SECOND, SECOND)))
}

/// If the logged roots brought most of an effect, the unlogged ones brought the rest.
fn of_unlogged_roots<'a>(rule: &Rule, open: &SignalSet<'a>, direct: &SignalSet<'a>, held: &SpanSet) -> SignalSet<'a> {
    let mut symptoms = rule.effects.concat();
    symptoms.retain(|symptom| 2 * direct.of(&[*symptom]).len() >= open.of(&[*symptom]).len());
    let longest = held.longest();
    open.of(&symptoms).filter(|signal| !signal.symptom.is_standstill() || signal.span.length() <= longest)
}

/// Adds its effects to a detection, and describes those that an operator would otherwise read as a second fault.
pub fn with_effects<'a>(rule: &Rule, episode: &Episode<'a>, found: Detection<'a>) -> Detection<'a> {
    let effects = effects_of(rule, episode, &found);
    let any = |symptom| effects.of(&[symptom]).if_any();
    let in_the_store = |symptom| any(symptom).filter(|_| rule.is_logged_in_part);
    let (held, waits) = (in_the_store(Symptom::LockHeld), in_the_store(Symptom::SafepointWait));
    let outages = effects.filter(|signal| signal.symptom.is_down());
    let expelled = any(Symptom::Expelled);
    let is_an_outage = found.explains.iter().any(|signal| signal.symptom.is_down());
    let ending = outages.iter().next().and_then(|outage| match outage.symptom {
        Symptom::Down(Stop::Halted) => Some(phrase!("it-halted")),
        Symptom::Down(Stop::Orderly) => Some(phrase!("it-was-stopped")),
        symptom => symptom.is_a_crash().then(|| phrase!("it-ended")),
    });
    let dropped = expelled.as_ref().filter(|_| !is_an_outage).map(time_out_of_the_cluster);
    found
        .explaining(&effects)
        .citing([&held, &expelled].into_iter().flatten().filter_map(SignalSet::best_line))
        .because(held.map(|held| phrase!("effect-lock-held", puts = held.len(), lengths = held.lengths())))
        .because(waits.map(|waits| phrase!("effect-jvm-stops", stops = waits.len(), longest = waits.spans().longest())))
        .because(ending)
        .down_for(episode, &outages)
        .because(dropped)
        .because(
            any(Symptom::KeptMasterWaiting)
                .map(|waits| phrase!("effect-master-waited", master = Arg::list(episode.witnesses(&waits)))),
        )
        .because(any(Symptom::FailedStart).map(|starts| phrase!("starts-failed-too", times = starts.len())))
        .because(any(Symptom::EarlyRestart).map(|_| phrase!("effect-old-session")))
}

/// Describes the time out of the cluster, from the line that drops the process. The silence before is only a default.
pub fn time_out_of_the_cluster(expelled: &SignalSet<'_>) -> Phrase {
    let ended = expelled.iter().filter(|signal| signal.downtime().is_some_and(Downtime::is_measured));
    let longest = ended.map(|signal| signal.span.end - signal.line.end()).max().filter(|longest| *longest >= SECOND);
    phrase!("effect-expelled", times = expelled.spans().len(), longest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::{Cause, Resource};

    #[test]
    fn a_collection_takes_the_stalls_that_it_fills_and_no_others() {
        let paused =
            |length| Scene::rocketmq().with(Symptom::Collecting, &[(0, 3)]).with(Symptom::SlowFlush, &[(0, length)]);
        assert_eq!(paused(3).causes(), [Cause::GcPause]);
        assert_eq!(paused(20).causes(), [Cause::GcPause, Cause::SlowDisk]);
    }

    #[test]
    fn only_a_long_pause_gets_a_broker_dropped() {
        let paused = |length| {
            Scene::kafka().with(Symptom::Collecting, &[(0, length)]).with(Symptom::FellBehind, &[(0, 10), (1, 10)])
        };
        assert_eq!(paused(8).causes(), [Cause::GcPause]);
        assert_eq!(paused(1).causes(), [Cause::GcPause, Cause::Undetermined]);
    }

    #[test]
    fn a_fatal_error_explains_an_end_within_a_minute() {
        let ended = |at| {
            Scene::kafka()
                .with(Symptom::Failure(Resource::DiskSpace), &[(0, 0)])
                .with(Symptom::Down(Stop::Unclean), &[(at, 30)])
        };
        assert_eq!(ended(10).causes(), [Cause::DiskFull]);
        assert_eq!(ended(200).causes(), [Cause::DiskFull, Cause::Crash]);
    }
}
