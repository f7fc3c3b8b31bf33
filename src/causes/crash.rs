//! The process ended without shutting down.

use crate::episode::{Check, Confidence, Detection, Episode, Rule, SignalSet, Weight, outage_errors};
use crate::model::{Aspect, Cause, Downtime, Signal, Stop, Symptom};
use crate::phrase::phrase;
use crate::time::{Millis, SECOND, SpanSet};

/// How long a crash's effects outlast the outage: a restarted slave keeps its master waiting until it has caught up.
const CATCHING_UP: Millis = 15 * SECOND;

pub static RULE: Rule = Rule {
    cause: Cause::Crash,
    roots: Symptom::CRASHES,
    effects: &[Symptom::MISSED, &[Symptom::KeptMasterWaiting]],
    effects_within: CATCHING_UP,
    errors: outage_errors,
    rivals: &[Cause::Restart],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, crashes: SignalSet<'a>) -> Option<Detection<'a>> {
    let is_not_back = |signal: &Signal<'_>| signal.downtime() == Some(Downtime::NotBack);
    let is_gone = |signal: &Signal<'_>| signal.symptom == Symptom::Down(Stop::Unknown) && is_not_back(signal);
    let outages = crashes.and(&episode.left.filter(is_gone)).if_any()?;
    let has_logs = episode.process.has_logs() && !episode.process.lacks_its_main_log;
    let ways = [Stop::Killed, Stop::Unclean, Stop::Halted, Stop::BrokeOff, Stop::Unknown];
    let mut each_way =
        ways.into_iter().filter_map(|stop| Some(ended(stop, has_logs, &outages.of(&[Symptom::Down(stop)]).if_any()?)));
    let mut found = each_way.next()?;
    for other in each_way {
        found.why.extend(other.why);
        found.doubt = found.doubt.or(other.doubt);
    }
    Some(
        found
            .down_for(episode, &outages)
            .explaining(&outages)
            .now(outages.iter().any(is_not_back).then(|| phrase!("crash-start-it")))
            .find_out(phrase!("crash-find-the-killer"))
            .prevent(phrase!("crash-stop-gently")),
    )
}

fn ended<'a>(stop: Stop, has_logs: bool, outages: &SignalSet<'a>) -> Detection<'a> {
    let (times, found) = (outages.len(), |why| Detection::of(outages, Weight::Outage, why));
    match stop {
        Stop::Killed => found(phrase!("crash-killed")),
        Stop::Unclean => found(phrase!("crash-recovered", times)),
        Stop::Halted => found(phrase!("it-halted")),
        Stop::BrokeOff => {
            found(if has_logs { phrase!("crash-log-breaks-off", times) } else { phrase!("crash-did-not-unregister") })
                .claiming(|who| phrase!("crash-likely", who))
                .at_most(Confidence::Medium)
        }
        Stop::Unknown | Stop::Orderly => {
            found(if has_logs { phrase!("crash-lost-later") } else { phrase!("crash-peers-refused") })
                .doubting(phrase!("crash-or-stop"))
                .claiming(|who| phrase!("crash-went-down", who))
                .at_most(Confidence::Low)
        }
    }
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    if !episode.process.role().is_broker() {
        return None;
    }
    let outages = episode.signals.filter(|signal| signal.symptom.is_down()).meeting(stalls);
    if outages.is_empty() {
        let logs_on =
            episode.process.logged_span().zip(stalls.hull()).is_some_and(|(logs, stalls)| logs.end >= stalls.end);
        if logs_on {
            episode.cleared_by(Aspect::Life, phrase!("no-crash-ran-on"))
        } else {
            Some(episode.needs(Aspect::Life))
        }
    } else if outages.iter().all(|outage| outage.symptom == Symptom::Down(Stop::Orderly)) {
        let is_hearsay = outages.iter().all(|outage| outage.witness != episode.id);
        Some(Check::RuledOut(if is_hearsay { phrase!("no-crash-announced") } else { phrase!("no-crash-shut-down") }))
    } else if outages.iter().any(|outage| outage.symptom.is_a_crash()) {
        Some(Check::Possible(phrase!("maybe-crash")))
    } else {
        Some(Check::Possible(phrase!("maybe-crash-unseen")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::{START, Scene};
    use crate::model::Figure;

    #[test]
    fn a_log_that_only_breaks_off_is_less_sure_than_a_recovery() {
        let ended = |stop| Scene::kafka().with(Symptom::Down(stop), &[(0, 30)]).confidence();
        assert_eq!([ended(Stop::Unclean), ended(Stop::BrokeOff)], [Confidence::High, Confidence::Medium]);
    }

    #[test]
    fn the_doubt_of_a_later_outage_can_still_be_settled() {
        let twice = Scene::kafka().with(Symptom::Down(Stop::Unclean), &[(0, 30)]).with_figure(
            Symptom::Down(Stop::Unknown),
            Figure::Away { downtime: Downtime::NotBack, last_seen: START + 100 * SECOND },
            &[(100, 30)],
        );
        assert_eq!(twice.found()[0].1.doubt, Some(phrase!("crash-or-stop")));
    }

    #[test]
    fn a_start_that_met_the_old_session_is_part_of_the_crash() {
        let crashed =
            Scene::kafka().with(Symptom::Down(Stop::Unclean), &[(0, 30)]).with(Symptom::EarlyRestart, &[(5, 2)]);
        assert_eq!(crashed.causes(), [Cause::Crash]);
    }
}
