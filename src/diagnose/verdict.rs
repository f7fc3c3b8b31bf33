//! Which suspects are worth a finding, and how grave each is.

use std::collections::BTreeMap;

use super::background::TIMES_THE_PEERS;
use super::blips::most_stray_attempts;
use super::model::Verdict;
use super::suspect::{Fit, Suspect};
use crate::episode::{Confidence, Detection, Episode, LONG_ENOUGH_TO_TIME_OUT, Weight, is_starved_for_long};
use crate::model::{
    Aspect, Attempt, Cause, Figure, Part, ProcessId, Signal, Symptom, USUAL_SEND_TIMEOUT, count_attempts, is_one_burst,
};
use crate::products::Observations;
use crate::time::{Millis, SECOND};

/// Fewest stalls in one episode, or episodes with stalls, that are a pattern. Healthy brokers have an occasional one.
const RECURS: usize = 3;

/// Threshold for a single stall in an excerpt or a GC log by itself, which the user chose for what it shows.
const LONE_EXCERPT_STALL: Millis = SECOND;
/// `osPageCacheBusyTimeOutMills` by default: once a put has held the lock for this long, every send is refused.
const REFUSES_FROM: Millis = SECOND;

/// Whether a detection is worth a finding even if no send failed.
pub fn stands_alone(episode: &Episode<'_>, detection: &Detection<'_>) -> bool {
    if detection.weight != Weight::Stalls {
        return true;
    }
    let coverage = &episode.process.coverage;
    let has_periodic_lines =
        [Aspect::Store, Aspect::Pulse].into_iter().any(|aspect| !coverage.of_aspect(aspect).is_empty());
    let is_excerpt =
        episode.process.role().part() == Part::Unknown || (episode.program().has_pulse && !has_periodic_lines);
    let lone = if is_excerpt { LONE_EXCERPT_STALL } else { episode.program().lone_stall };
    let stalls = &detection.spans;
    let recurs = stalls.len() >= RECURS && stalls.longest() >= episode.program().sizeable_stall();
    let is_serious = recurs || stalls.longest() >= lone || detection.explains.iter().any(is_starved_for_long);
    // An application's pauses are not the cluster's trouble, but long ones that come back are worth a warning.
    let is_a_clients = episode.process.role().is_client();
    let holds_up_sends = stalls.len() >= RECURS && stalls.longest() >= LONG_ENOUGH_TO_TIME_OUT;
    if is_a_clients { holds_up_sends } else { is_serious }
}

/// Small stalls that come back day after day on one broker, and not on its peers, are a finding after all.
pub fn keep_recurring(observations: &Observations<'_>, suspects: &mut [Suspect<'_>]) {
    let is_sizeable = |suspect: &Suspect<'_>| {
        suspect.episode.process.role().is_broker()
            && suspect.detection.spans.longest() >= suspect.episode.program().sizeable_stall()
    };
    let mut episodes: BTreeMap<(Cause, ProcessId), usize> = BTreeMap::new();
    suspects
        .iter()
        .filter(|suspect| is_sizeable(suspect))
        .for_each(|suspect| *episodes.entry((suspect.cause(), suspect.episode.id)).or_default() += 1);
    let stands_out = |&(cause, id): &(Cause, ProcessId), own: usize| {
        let peers = observations
            .cluster
            .with_logs_as(observations.cluster.processes[id].role())
            .filter(|(peer, _)| *peer != id);
        let counts: Vec<f64> =
            peers.map(|(peer, _)| episodes.get(&(cause, peer)).copied().unwrap_or(0) as f64).collect();
        own >= RECURS && own as f64 >= TIMES_THE_PEERS * crate::stats::median(&counts).unwrap_or(0.0)
    };
    let recurring: Vec<(Cause, ProcessId)> =
        episodes.iter().filter(|(key, own)| stands_out(key, **own)).map(|(key, _)| *key).collect();
    for suspect in suspects {
        suspect.stands |=
            is_sizeable(suspect) && recurring.binary_search(&(suspect.cause(), suspect.episode.id)).is_ok();
    }
}

/// How well the trouble is tied to the process that it is told under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    /// Its own lines, those of other servers or its answers show it.
    Shown,
    /// The errors point to it, but the network or another process would give the same ones.
    Accused,
    /// Hardly anything points to it.
    None,
}

pub fn verdict_of(suspect: &Suspect<'_>) -> Verdict {
    let weight = suspect.detection.weight;
    let is_harmful = match weight {
        Weight::Planned => failed_for_good(suspect),
        _ => did_harm(suspect) || shows_its_own_harm(suspect),
    };
    verdict(proof(suspect), weight, is_harmful)
}

fn verdict(proof: Proof, weight: Weight, is_harmful: bool) -> Verdict {
    match proof {
        Proof::None => Verdict::Unknown,
        Proof::Shown if is_harmful || weight == Weight::Outage => Verdict::Faulty,
        Proof::Shown | Proof::Accused => Verdict::Warning,
    }
}

fn proof(suspect: &Suspect<'_>) -> Proof {
    let Suspect { episode, detection, .. } = suspect;
    if suspect.cause() != Cause::Undetermined {
        let only_fits = suspect.cause().is_a_rejection() && detection.confidence == Confidence::Low;
        return if only_fits { Proof::Accused } else { Proof::Shown };
    }
    let mut attempts = suspect.linked(|_| true);
    let is_a_client = episode.process.role().is_client();
    let looks_clean = episode.process.has_logs() && (episode.is_watched() || !episode.program().times_its_store);
    let shows_it = |attempt: &Attempt<'_>| match is_a_client {
        true => attempt.likeliest().is_some(),
        false => attempt.is_the_brokers_own() && !(looks_clean && attempt.code().is_unanswered()),
    };
    let is_little = looks_clean || is_a_client || count_attempts(attempts.clone()) < RECURS;
    if detection.explains.iter().any(|signal| signal.symptom != Symptom::Unreachable) || attempts.any(shows_it) {
        Proof::Shown
    } else if is_little && detection.explains.is_empty() {
        Proof::None
    } else {
        Proof::Accused
    }
}

/// Whether a broker's own lines prove that sends failed, when there is no client's log to count them in.
fn shows_its_own_harm(suspect: &Suspect<'_>) -> bool {
    let Suspect { episode, detection, .. } = suspect;
    let is_under_load = episode.load.peak.puts.or(episode.load.usual.puts).is_some_and(|puts| puts > 0.0);
    let fails_sends = |signal: &Signal<'_>| match (signal.symptom, signal.figure) {
        (Symptom::LockHeld, _) => signal.span.length() >= REFUSES_FROM,
        (_, Figure::Queue { sheds, .. }) => sheds,
        _ => false,
    };
    let holds_puts = |signal: &Signal<'_>| signal.symptom.is_stall() && signal.symptom != Symptom::SlowFlush;
    let times_out = is_under_load && detection.explains.filter(holds_puts).spans().longest() >= USUAL_SEND_TIMEOUT;

    episode.program().times_its_store
        && suspect.cause() != Cause::FileDeletion
        && (times_out || detection.explains.iter().any(fails_sends))
        && episode.observations.cluster.clients().next().is_none()
}

/// Whether a send failed after all retries. Errors that name no broker count too, as an application's often name none.
fn failed_for_good(suspect: &Suspect<'_>) -> bool {
    let unnamed = suspect.linked(|_| true).filter(|attempt| attempt.likeliest().is_none());
    own_errors(suspect).chain(unnamed).any(|attempt| attempt.is_final())
}

/// The errors that the suspect explains, and those that are consistent with it and are about its process.
fn own_errors<'a>(suspect: &Suspect<'a>) -> impl Iterator<Item = &'a Attempt<'a>> {
    let id = suspect.episode.id;
    let own = suspect
        .attempts
        .iter()
        .filter(move |(attempt, fit)| *fit != Fit::Consistent || attempt.likeliest() == Some(id));
    own.map(|(attempt, _)| *attempt)
}

/// Whether the suspect failed more than a stray attempt that a retry recovers.
fn did_harm(suspect: &Suspect<'_>) -> bool {
    let (process, own): (_, Vec<_>) = (suspect.episode.process, own_errors(suspect).collect());
    let is_long = !suspect.is_timed_by_errors() && suspect.detection.spans.longest() >= process.program.lone_stall;
    let explains_any = suspect.linked(|fit| fit == Fit::Explained).next().is_some();
    (is_long && explains_any)
        || own.iter().any(|attempt| attempt.is_final())
        || own.chunk_by(|a, b| is_one_burst(a, b)).count() >= RECURS
        || count_attempts(own) > most_stray_attempts(process, suspect.span.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trouble_that_is_shown_to_be_its_own_makes_a_host_faulty() {
        assert_eq!(verdict(Proof::Shown, Weight::Stalls, true), Verdict::Faulty);
        assert_eq!(verdict(Proof::Shown, Weight::Outage, false), Verdict::Faulty);
        assert_eq!(verdict(Proof::Shown, Weight::Planned, false), Verdict::Warning);
        assert_eq!(verdict(Proof::Accused, Weight::Outage, true), Verdict::Warning);
        assert_eq!(verdict(Proof::None, Weight::Notable, true), Verdict::Unknown);
    }
}
