//! The process was stopped in good order.

use super::host::was_killed;
use crate::episode::{Check, Confidence, Detection, Episode, Rule, SignalSet, Weight, outage_errors};
use crate::model::{Aspect, Cause, Downtime, Note, Signal, Stop, Symptom};
use crate::phrase::phrase;
use crate::time::SpanSet;

pub static RULE: Rule = Rule {
    cause: Cause::Restart,
    roots: &[Symptom::Down(Stop::Orderly), Symptom::Down(Stop::Unknown)],
    effects: &[Symptom::MISSED],
    errors: outage_errors,
    rivals: &[Cause::Crash],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, stops: SignalSet<'a>) -> Option<Detection<'a>> {
    let stops = stops.if_any()?;
    let (orderly, unseen) = (stops.of(&[Symptom::Down(Stop::Orderly)]), stops.of(&[Symptom::Down(Stop::Unknown)]));
    let how_unseen = phrase!("restart-unseen-stop", times = unseen.len());
    let found = if orderly.is_empty() {
        Detection::of(&unseen, Weight::Planned, how_unseen).at_most(Confidence::Medium)
    } else {
        Detection::of(&orderly, Weight::Planned, phrase!("restart-why", times = orderly.len()))
            .because((!unseen.is_empty()).then_some(how_unseen))
    };
    let stayed_away = |stop: &Signal<'_>| matches!(stop.downtime(), Some(Downtime::NotBack | Downtime::Replaced));
    let found =
        if stops.iter().any(stayed_away) { found.claiming(|who| phrase!("restart-only-stopped", who)) } else { found };
    Some(found.down_for(episode, &stops).explaining(&stops).find_out(if orderly.is_empty() {
        phrase!("restart-find-how")
    } else {
        phrase!("restart-find-who")
    }))
}

fn rule_out(episode: &Episode<'_>, outages: &SpanSet) -> Option<Check> {
    let was_announced = episode.notes().any(|(note, line)| note == Note::Stopping && outages.meets(line.reach()));
    let is_stated = |outage: &Signal<'_>| matches!(outage.symptom, Symptom::Down(Stop::Unclean | Stop::Killed));
    if was_announced {
        Some(Check::RuledOut(phrase!("no-restart-cut-short")))
    } else if episode.signals.meeting(outages).iter().any(is_stated) {
        Some(Check::RuledOut(phrase!("no-restart-unclean")))
    } else if was_killed(episode, outages) {
        Some(Check::RuledOut(phrase!("no-restart-killed")))
    } else if has_its_last_lines(episode, outages) {
        Some(Check::RuledOut(phrase!("no-restart-no-signal")))
    } else {
        episode.cleared_by(Aspect::Life, phrase!("no-restart-no-signal"))
    }
}

/// Whether the log has the end of the run before the outage, where a shutdown would have been logged.
fn has_its_last_lines(episode: &Episode<'_>, outages: &SpanSet) -> bool {
    !episode.seen(&[Symptom::Down(Stop::BrokeOff)]).meeting(outages).is_empty()
        && episode.observations.cluster.has_main_log(episode.process)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn a_stop_that_no_line_shows_is_less_sure() {
        let stopped = |stop| Scene::kafka().with(Symptom::Down(stop), &[(0, 30)]);
        assert_eq!(stopped(Stop::Unknown).causes(), [Cause::Restart]);
        assert_eq!(
            [stopped(Stop::Orderly).confidence(), stopped(Stop::Unknown).confidence()],
            [Confidence::High, Confidence::Medium]
        );
    }
}
