//! Real symptoms whose cause the logs do not prove.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::time_out_of_the_cluster;
use super::errors::error_text;
use super::table::RULES;
use crate::cluster::Presence;
use crate::episode::{Check, Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Aspect, Cause, ErrorCode, Figure, Symptom, first_citable, median_queue_size};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{SECOND, SpanSet};

/// Fewer failed attempts than this, against a broker whose logs are clean, are counted but blamed on nobody.
const FEWEST_ERRORS: usize = 3;
/// Logs up to this long count as an excerpt that the user chose, so even a single notable line in them is reported.
const A_PASTE: i64 = 60 * SECOND;

pub static RULE: Rule = Rule {
    roots: &[
        Symptom::Silence,
        Symptom::Expelled,
        Symptom::CutOff,
        Symptom::Unreachable,
        Symptom::LockHeld,
        Symptom::SlowPut,
        Symptom::FellBehind,
        Symptom::ReplicationBroken,
        Symptom::Evicted,
    ],
    confirm,
    ..Rule::PLAIN
};

/// What one kind of evidence says by itself.
struct Lead<'a> {
    signals: SignalSet<'a>,
    sentence: Phrase,
    /// The causes that can be behind it.
    causes: Vec<Cause>,
    weight: Weight,
}

fn confirm<'a>(episode: &Episode<'a>, signals: SignalSet<'a>) -> Option<Detection<'a>> {
    let of_signals = RULE.roots.iter().filter_map(|symptom| from_signals(episode, *symptom, &signals));
    let leads: Vec<Lead<'a>> = of_signals.chain(from_errors(episode)).collect();
    let (first, others) = leads.split_first()?;
    let has = |weight: &Weight| leads.iter().any(|lead| lead.weight == *weight);
    let weight = [Weight::Outage, Weight::Notable].into_iter().find(has).unwrap_or(Weight::Stalls);
    let mut found = Detection::of(&first.signals, weight, first.sentence.clone());
    for lead in others {
        found = found.explaining(&lead.signals).citing(lead.signals.best_line()).because(lead.sentence.clone());
    }
    let errors = episode.attempts.iter();
    found.spans = found.spans.union(&SpanSet::bridging(errors.clone().map(|attempt| attempt.reach()), SECOND));
    let candidates = candidates(episode, &leads, &found.spans);
    if was_dropped_with_all_its_peers(episode, &signals.of(&[Symptom::Expelled])) {
        found = Detection { weight: Weight::Notable, ..found.because(phrase!("clue-all-dropped")) };
    }
    if found.explains.is_empty() && episode.attempts.iter().all(|attempt| attempt.client == episode.id) {
        found = found.claiming(|who| phrase!("undetermined-sends-claim", who));
    }
    Some(
        found
            .citing(first_citable(errors.copied()))
            .because((!candidates.is_empty()).then(|| {
                phrase!("undetermined-candidates", causes = Arg::commas(candidates.iter().map(|cause| cause.label())))
            }))
            .at_most(Confidence::Low)
            .find_out(deciding_check(episode, &candidates)),
    )
}

/// The one check that tells the candidates apart.
fn deciding_check(episode: &Episode<'_>, candidates: &[Cause]) -> Phrase {
    let has = |cause| candidates.contains(&cause);
    let found_no_route =
        !episode.attempts.is_empty() && episode.attempts.iter().all(|attempt| attempt.code() == ErrorCode::NoRouteInfo);
    if episode.attempts.iter().any(|attempt| attempt.own_fault().is_some()) {
        phrase!("undetermined-read-the-error")
    } else if found_no_route {
        phrase!("undetermined-look-at-the-route")
    } else if episode.process.role().is_client() && !episode.attempts.is_empty() && !episode.covers(Aspect::Gc) {
        phrase!("undetermined-look-at-the-client")
    } else if !episode.process.has_logs() {
        phrase!("undetermined-fetch-logs")
    } else if has(Cause::Crash) {
        phrase!("undetermined-see-if-it-runs")
    } else if has(Cause::GcPause) && !episode.covers(Aspect::Gc) {
        phrase!("undetermined-fetch-the-gc-log")
    } else if has(Cause::SlowDisk)
        && episode.program().times_its_store
        && episode.setup().flushes_synchronously.is_none()
    {
        phrase!("undetermined-look-up-the-flush-mode")
    } else {
        phrase!("undetermined-look-at-metrics")
    }
}

/// What the first lead allows and no log rules out, narrowed down by the other leads if they leave anything.
fn candidates(episode: &Episode<'_>, leads: &[Lead<'_>], times: &SpanSet) -> Vec<Cause> {
    let dropped_requests = !episode.errors(ErrorCode::is_busy).is_empty();
    let is_possible = |cause: &Cause| {
        RULES.iter().find(|rule| rule.cause == *cause).is_none_or(|rule| {
            !episode.unexplained(rule.roots).is_empty()
                || (rule.is_logged_in_part && dropped_requests)
                || !matches!((rule.rule_out)(episode, times), Some(Check::RuledOut(_)))
        })
    };
    let possible: Vec<Cause> = leads[0].causes.iter().copied().filter(is_possible).collect();
    let fits_all = |cause: &Cause| leads.iter().all(|lead| lead.causes.contains(cause));
    if possible.iter().any(fits_all) { possible.into_iter().filter(fits_all).collect() } else { possible }
}

fn from_signals<'a>(episode: &Episode<'a>, symptom: Symptom, signals: &SignalSet<'a>) -> Option<Lead<'a>> {
    let signals = signals.of(&[symptom]).if_any()?;
    let weight = match symptom {
        Symptom::Expelled => Weight::Outage,
        _ if symptom.is_stall() => Weight::Stalls,
        _ => Weight::Notable,
    };
    // One such line, on a process whose logs show nothing else, is noise.
    if weight == Weight::Notable && signals.is_one_blip() && episode.process.coverage.any().total() > A_PASTE {
        return None;
    }
    let rules = RULES.iter().filter(|rule| !rule.is_rare && (rule.roots.contains(&symptom) || rule.leads_to(symptom)));
    let causes = rules.map(|rule| rule.cause).collect();
    let what = match symptom {
        Symptom::Silence => phrase!("clue-silence"),
        Symptom::Expelled => {
            return Some(Lead { sentence: time_out_of_the_cluster(&signals), signals, causes, weight });
        }
        Symptom::CutOff => phrase!("clue-cut-off"),
        Symptom::Unreachable => phrase!("clue-unreachable"),
        Symptom::LockHeld => phrase!("clue-lock-held"),
        Symptom::SlowPut => phrase!("clue-slow-put"),
        Symptom::FellBehind => phrase!("clue-fell-behind"),
        Symptom::ReplicationBroken => phrase!("clue-replication"),
        _ => phrase!("clue-evicted"),
    };
    let spans = signals.spans();
    let longest = Some(spans.longest()).filter(|longest| *longest > 0 && weight != Weight::Notable);
    let sentence = phrase!("undetermined-clue", what, times = spans.len(), longest);
    Some(Lead { signals, sentence, causes, weight })
}

/// Then what they share is likelier at fault than any one of them.
fn was_dropped_with_all_its_peers(episode: &Episode<'_>, expulsions: &SignalSet<'_>) -> bool {
    let brokers = episode.observations.cluster.with_role(episode.process.role());
    let is_a_witness = |id| expulsions.iter().any(|signal| signal.witness == id);
    let peers =
        brokers.filter(|(id, peer)| *id != episode.id && !is_a_witness(*id) && peer.presence != Presence::Implied);
    let out =
        Vec::from_iter(peers.map(|(id, _)| episode.observations.spans(id, |symptom| symptom == Symptom::Expelled)));
    !out.is_empty()
        && !expulsions.is_empty()
        && expulsions.iter().all(|own| out.iter().all(|peer| peer.contains(own.line.end())))
}

fn shows_a_stall(episode: &Episode<'_>) -> bool {
    episode.observations.spans(episode.id, |symptom| symptom.is_stall() || symptom.is_summary()).meets(episode.window)
}

/// What the errors that nothing explained imply by themselves.
fn from_errors<'a>(episode: &Episode<'a>) -> Option<Lead<'a>> {
    let attempts = &episode.attempts;
    let mut by_error: BTreeMap<ErrorCode, usize> = BTreeMap::new();
    for attempt in attempts {
        *by_error.entry(attempt.code()).or_default() += usize::from(attempt.count);
    }
    let commonest = *by_error.iter().max_by_key(|(_, attempts)| **attempts)?.0;
    // Leaders also move for good reasons, and any network drops a request now and then.
    let is_routine = attempts.iter().all(|attempt| attempt.code().is_not_leader() && !attempt.is_final());
    let is_its_clients_own = attempts.iter().any(|attempt| attempt.own_fault().is_some());
    if !is_its_clients_own && episode.is_watched() && (episode.attempt_count() < FEWEST_ERRORS || is_routine) {
        return None;
    }

    let (implication, candidates): (_, &[Cause]) = if is_its_clients_own {
        (Some(phrase!("undetermined-own-mistake")), &[])
    } else if attempts.iter().all(|attempt| attempt.client == episode.id && attempt.likeliest().is_none()) {
        (Some(phrase!("undetermined-no-broker-named")), &[])
    } else if episode.process.role().is_client() {
        (Some(phrase!("undetermined-everywhere")), &[])
    } else if by_error.keys().eq(&[ErrorCode::RejectRequest])
        && episode.covers(Aspect::Store)
        && !shows_a_stall(episode)
    {
        (Some(phrase!("undetermined-rejected-without-a-stall")), &[Cause::NotMaster, Cause::ChangedSetting])
    } else if by_error.keys().eq(&[ErrorCode::RejectRequest]) {
        (Some(phrase!("undetermined-rejected")), error_text(commonest).causes)
    } else if by_error.keys().any(|error| error.is_from_a_held_lock()) {
        (Some(phrase!("undetermined-lock-held")), error_text(ErrorCode::PcBusyCleanQueue).causes)
    } else if let Some(size) = median_queue_size(attempts) {
        (Some(phrase!("undetermined-queue", size)), error_text(commonest).causes)
    } else if let Some(percent) = attempts.iter().filter_map(|attempt| attempt.error.disk_percent).max() {
        (Some(phrase!("undetermined-disk-not-full", percent)), &[])
    } else {
        (None, error_text(commonest).causes)
    };
    let clients: BTreeSet<&str> = attempts.iter().map(|attempt| episode.host_of(attempt.client)).collect();
    let failed = phrase!(
        "undetermined-errors",
        attempts = episode.attempt_count(),
        clients = Arg::list(clients),
        errors = Arg::list(by_error.into_keys())
    );
    let sentence = Phrase::of(Arg::sentences([failed].into_iter().chain(implication)));
    let signals = episode.left.filter(|signal| matches!(signal.figure, Figure::SlowPuts(_)));
    Some(Lead { signals, sentence, causes: candidates.to_vec(), weight: Weight::Notable })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn the_candidates_are_the_causes_that_no_log_rules_out() {
        let listed = |causes: &[Cause]| Some(Arg::commas(causes.iter().map(|cause| cause.label())));
        let candidates = |scene: Scene| scene.reason("undetermined-candidates", "causes");
        let silent = Scene::rocketmq().without(Aspect::Gc).with(Symptom::Silence, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(candidates(silent), listed(&[Cause::GcPause, Cause::Freeze]));
        let held = Scene::rocketmq().with(Symptom::LockHeld, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(candidates(held), listed(&[Cause::SlowDisk, Cause::PageCacheStall]));
    }
}
