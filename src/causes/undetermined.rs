//! Real symptoms whose cause the logs do not prove.

use std::collections::{BTreeMap, BTreeSet};

use super::errors::error_text;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight, any_error};
use crate::model::{Aspect, Cause, ErrorCode, Figure, Symptom, first_citable, median_queue_size};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{SECOND, SpanSet};

/// A process that logs this long after its trouble did not end in it.
const GOES_ON_FOR: i64 = 60 * SECOND;
/// Fewer failed attempts than this, against a broker whose logs are clean, are counted but blamed on nobody.
const FEWEST_ERRORS: usize = 3;
/// Logs shorter than this were picked out because they matter.
const A_PASTE: i64 = 60 * SECOND;

/// A symptom, with the causes that can be behind it.
struct Clue {
    symptom: Symptom,
    /// A clause: "It stood still".
    what: fn() -> Phrase,
    candidates: &'static [Cause],
    weight: Weight,
}

const CLUES: [Clue; 9] = [
    Clue {
        symptom: Symptom::Silence,
        what: || phrase!("clue-silence"),
        candidates: &[Cause::GcPause, Cause::Freeze, Cause::SlowDisk],
        weight: Weight::Stalls,
    },
    Clue {
        symptom: Symptom::Expelled,
        what: || phrase!("clue-expelled"),
        candidates: &[Cause::Crash, Cause::GcPause, Cause::Freeze, Cause::NetworkPartition],
        weight: Weight::Outage,
    },
    Clue {
        symptom: Symptom::CutOff,
        what: || phrase!("clue-cut-off"),
        candidates: &[Cause::NetworkPartition, Cause::CoordinatorLoss],
        weight: Weight::Notable,
    },
    Clue {
        symptom: Symptom::Unreachable,
        what: || phrase!("clue-unreachable"),
        candidates: &[Cause::Crash, Cause::Restart, Cause::NetworkPartition, Cause::WrongAddress],
        weight: Weight::Notable,
    },
    Clue {
        symptom: Symptom::LockHeld,
        what: || phrase!("clue-lock-held"),
        candidates: &[Cause::SlowDisk, Cause::PageCacheStall, Cause::GcPause],
        weight: Weight::Stalls,
    },
    Clue {
        symptom: Symptom::SlowPut,
        what: || phrase!("clue-slow-put"),
        candidates: &[Cause::SlowDisk, Cause::SlowReplica, Cause::GcPause],
        weight: Weight::Stalls,
    },
    Clue {
        symptom: Symptom::FellBehind,
        what: || phrase!("clue-fell-behind"),
        candidates: &[Cause::SlowDisk, Cause::GcPause, Cause::NetworkPartition],
        weight: Weight::Notable,
    },
    Clue {
        symptom: Symptom::ReplicationBroken,
        what: || phrase!("clue-replication"),
        candidates: &[Cause::NetworkPartition, Cause::Freeze, Cause::SlowReplica],
        weight: Weight::Notable,
    },
    Clue {
        symptom: Symptom::Evicted,
        what: || phrase!("clue-evicted"),
        candidates: &[Cause::SlowConsumer, Cause::GcPause, Cause::NetworkPartition],
        weight: Weight::Notable,
    },
];

pub static RULE: Rule =
    Rule { cause: Cause::Undetermined, rivals: &[], detect, rule_out: |_, _| None, produces: any_error };

/// What one kind of evidence says by itself.
struct Lead<'a> {
    signals: SignalSet<'a>,
    sentence: Phrase,
    candidates: &'static [Cause],
    weight: Weight,
}

fn detect<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let leads: Vec<Lead<'a>> =
        CLUES.iter().filter_map(|clue| clue.follow(episode)).chain(from_errors(episode)).collect();
    let (first, others) = leads.split_first()?;
    let has = |weight: &Weight| leads.iter().any(|lead| lead.weight == *weight);
    let weight = [Weight::Outage, Weight::Notable].into_iter().find(has).unwrap_or(Weight::Stalls);

    let mut found = Detection::of(&first.signals, weight, first.sentence.clone());
    for lead in others {
        found = found.explaining(&lead.signals).citing(lead.signals.best_line()).because(lead.sentence.clone());
    }
    let errors = episode.attempts.iter();
    found.spans = found.spans.union(&SpanSet::bridging(errors.clone().map(|attempt| attempt.reach()), SECOND));
    let candidates = candidates(episode, &leads);
    Some(
        found
            .citing(first_citable(errors.copied()))
            .because((!candidates.is_empty()).then(|| {
                phrase!("undetermined-candidates", causes = Arg::commas(candidates.iter().map(|cause| cause.label())))
            }))
            .at_most(Confidence::Low)
            .find_out(if episode.attempts.iter().any(|attempt| attempt.own_fault().is_some()) {
                phrase!("undetermined-read-the-error")
            } else if !episode.unexplained(&[Symptom::LockHeld]).is_empty() {
                phrase!("undetermined-look-up-the-flush-mode")
            } else if episode.process.has_logs() {
                phrase!("undetermined-look-at-metrics")
            } else {
                phrase!("undetermined-fetch-logs")
            }),
    )
}

/// What the first lead allows, narrowed down by the others if they leave anything.
fn candidates(episode: &Episode<'_>, leads: &[Lead<'_>]) -> Vec<Cause> {
    let own = episode.observations.signals[episode.id].iter().filter(|signal| signal.span.meets(episode.window));
    let shows = |wanted: fn(Symptom) -> bool| own.clone().any(|signal| wanted(signal.symptom));
    let ran_throughout =
        episode.covers(Aspect::Pulse) && !shows(|symptom| symptom.is_standstill() || symptom.is_absence());
    let goes_on = episode.process.coverage.of_aspect(Aspect::Life).contains(episode.window.end + GOES_ON_FOR);
    let is_one_run = episode.covers(Aspect::Life) && goes_on && !shows(Symptom::is_down);
    // Stalls too brief to be logged still shed requests, but none times out in them.
    let was_prompt = episode.covers(Aspect::Store)
        && episode.attempts.iter().all(|attempt| attempt.code().is_unanswered())
        && !shows_a_stall(episode);
    let would_have_shown = |cause: &Cause| match cause {
        Cause::GcPause => episode.covers(Aspect::Gc),
        Cause::Crash | Cause::Restart => ran_throughout || is_one_run,
        Cause::Freeze => ran_throughout,
        Cause::SlowDisk | Cause::SlowReplica => was_prompt,
        _ => false,
    };
    let possible: Vec<Cause> = leads[0].candidates.iter().copied().filter(|cause| !would_have_shown(cause)).collect();
    let fits_all = |cause: &Cause| leads.iter().all(|lead| lead.candidates.contains(cause));
    if possible.iter().any(fits_all) { possible.into_iter().filter(fits_all).collect() } else { possible }
}

impl Clue {
    fn follow<'a>(&self, episode: &Episode<'a>) -> Option<Lead<'a>> {
        let signals = episode.unexplained(&[self.symptom]).if_any()?;
        // One blip of this kind, on a process whose logs show nothing else, is noise.
        if self.weight == Weight::Notable
            && self.symptom != Symptom::Unreachable
            && signals.is_one_blip()
            && episode.process.coverage.any().total() > A_PASTE
        {
            return None;
        }
        let spans = signals.spans();
        let longest = Some(spans.longest()).filter(|longest| *longest > 0 && self.weight != Weight::Notable);
        let sentence = phrase!("undetermined-clue", what = (self.what)(), times = spans.len(), longest);
        Some(Lead { signals, sentence, candidates: self.candidates, weight: self.weight })
    }
}

fn shows_a_stall(episode: &Episode<'_>) -> bool {
    let mut signals = episode.observations.signals[episode.id].iter();
    signals
        .any(|signal| signal.span.meets(episode.window) && (signal.symptom.is_stall() || signal.symptom.is_summary()))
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

    let (implication, candidates): (_, &[Cause]) = if episode.process.role().is_client() {
        (
            Some(if is_its_clients_own {
                phrase!("undetermined-own-mistake")
            } else {
                phrase!("undetermined-everywhere")
            }),
            &[],
        )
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
    Some(Lead { signals, sentence, candidates, weight: Weight::Notable })
}
