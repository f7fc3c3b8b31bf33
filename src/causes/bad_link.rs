//! Requests to a broker were lost although it ran on time and answered at once whatever reached it.

use std::collections::BTreeSet;

use crate::cluster::LARGEST_SKEW;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight, outage_errors, stall_errors};
use crate::model::{Aspect, Attempt, Cause, ErrorCode, Figure, Signal, Symptom, count_attempts, first_citable};
use crate::phrase::{Arg, phrase};
use crate::stats::is_nearly_all;
use crate::time::{Millis, SECOND, SpanSet};

/// Fewest lost requests for a bad link. Any network loses one now and then, or all that are in flight at one moment.
const FEWEST_LOST: usize = 5;
/// Least total time waited for lost requests: about two timeouts of 3 s, one after the other.
const LEAST_WAITING: Millis = 5 * SECOND;

pub static RULE: Rule = Rule { cause: Cause::NetworkPartition, errors: outage_errors, confirm, ..Rule::LAST_RESORT };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let is_lost = |attempt: &&Attempt<'_>| attempt.waited_in_full && attempt.target == Some(episode.id);
    let lost: Vec<&Attempt<'_>> = episode.attempts.iter().copied().filter(is_lost).collect();
    let clients: BTreeSet<usize> = lost.iter().map(|attempt| attempt.client).collect();
    let processes = &episode.observations.cluster.processes;
    let is_only_unanswered =
        is_nearly_all(count_attempts(episode.errors(ErrorCode::is_unanswered)), episode.attempt_count());
    let lost_count = count_attempts(lost.iter().copied());
    let waiting: SpanSet = lost.iter().map(|attempt| attempt.span()).collect();
    if lost_count < FEWEST_LOST
        || waiting.total() < LEAST_WAITING
        || !is_only_unanswered
        || !clients.iter().all(|client| processes[*client].clock_known)
        || !ran_on_time(episode, lost_count)
    {
        return None;
    }
    // With one client and one broker, the client may as well have stood still.
    let answered = peers_that_answered(episode);
    if clients.len() == 1 && answered.is_empty() {
        return None;
    }

    let clients = Arg::list(clients.into_iter().map(|client| episode.host_of(client)));
    let why = phrase!("bad-link-why", attempts = lost_count, clients);
    let spans = SpanSet::bridging(episode.attempts.iter().map(|attempt| attempt.reach()), SECOND);
    Some(
        Detection::during(spans, Weight::Notable, why)
            .claiming(|who| phrase!("bad-link-claim", who))
            .because((!answered.is_empty()).then(|| phrase!("bad-link-peers", hosts = Arg::list(answered))))
            .citing(first_citable(lost.iter().copied()))
            .at_most(Confidence::Medium)
            .find_out(phrase!("bad-link-check")),
    )
}

/// Whether the process's logs cover the time, and show nothing that could have made `lost` requests time out.
fn ran_on_time(episode: &Episode<'_>, lost: usize) -> bool {
    let around = episode.window.pad(LARGEST_SKEW, LARGEST_SKEW);
    let signals = episode.observations.signals[episode.id].iter().filter(|signal| signal.span.meets(around));
    let slow_puts: u64 =
        signals.clone().map(|signal| if let Figure::SlowPuts(puts) = signal.figure { puts } else { 0 }).sum();
    let could_time_out = |signal: &Signal<'_>| match signal.symptom {
        Symptom::CutOff | Symptom::ReplicationBroken | Symptom::Backlog => false,
        symptom if symptom.is_stall() => stall_errors(ErrorCode::Timeout, signal.span.length()),
        symptom => !symptom.is_summary(),
    };
    episode.covers(Aspect::Pulse)
        && episode.covers(Aspect::Store)
        && 2 * slow_puts < lost as u64
        && !signals.into_iter().any(could_time_out)
}

/// The other masters that took writes in that time, and left no request to time out in full.
fn peers_that_answered<'a>(episode: &Episode<'a>) -> Vec<&'a str> {
    let meanwhile = &episode.observations.attempts[episode.observations.attempts_in(episode.window)];
    let timeouts = meanwhile.iter().filter(|attempt| attempt.waited_in_full);
    let silent: BTreeSet<usize> =
        timeouts.filter(|attempt| attempt.likeliest() == attempt.target).filter_map(|attempt| attempt.target).collect();
    let answered = episode.peers().filter(|(id, peer)| {
        !silent.contains(id)
            && !peer.is_replica(episode.window.start)
            && peer.coverage.covers(Aspect::Store, episode.window)
    });
    answered.map(|(_, peer)| peer.host.as_str()).collect()
}
