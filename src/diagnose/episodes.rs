//! Cuts what is wrong with each process into episodes.

use std::collections::{BTreeMap, BTreeSet};

use super::addressees::addressee_in;
use super::background::Background;
use super::link::Link;
use super::nearness::{NEARBY, QUIET};
use super::suspect::Suspect;
use crate::cluster::Process;
use crate::episode::{Episode, Load, SignalSet, Weight};
use crate::model::{Aspect, Attempt, ProcessId, Signal, Symptom};
use crate::products::Observations;
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// Timeouts this close together are one moment of trouble.
const AT_ONCE: Millis = 3 * SECOND;

pub fn episodes<'a>(observations: &'a Observations<'a>, background: &Background) -> Vec<Episode<'a>> {
    let mut attempts: Vec<Vec<(&Attempt<'_>, bool)>> = vec![Vec::new(); observations.signals.len()];
    let addressee_of = addressee_in(observations.cluster);
    for (place, attempt) in observations.attempts.iter().enumerate() {
        attempts[addressee_of(attempt)].push((attempt, background.has_attempt(place)));
    }
    let mut episodes = Vec::new();
    for (id, attempts) in attempts.into_iter().enumerate() {
        let signals = observations.signals[id].iter();
        let trouble =
            signals.clone().filter(|signal| !signal.symptom.is_summary() && !background.has_signal(id, signal));
        let errors = attempts.iter().filter(|(_, is_background)| !is_background).map(|(attempt, _)| attempt.reach());
        let near = SpanSet::bridging(trouble.map(|signal| signal.span).chain(errors), QUIET).pad(NEARBY, NEARBY);
        let attempts = attempts.into_iter().map(|(attempt, _)| attempt).filter(|attempt| near.meets(attempt.reach()));
        episodes.extend(cut(
            observations,
            id,
            signals.filter(|signal| near.meets(signal.span)).collect(),
            attempts.collect(),
        ));
    }
    for episode in &mut episodes {
        episode.load = Load::of(episode.process, episode.window);
    }
    episodes
}

/// Episodes made of only the signals and errors that no cause explained.
pub fn leftovers<'a>(
    observations: &'a Observations<'a>,
    episodes: &[Episode<'a>],
    suspects: &[Suspect<'a>],
    links: &[Link],
    background: &Background,
) -> Vec<Episode<'a>> {
    let processes = &observations.cluster.processes;
    let outages = suspects.iter().filter(|suspect| {
        suspect.stands && !suspect.episode.process.role().is_client() && suspect.detection.weight != Weight::Stalls
    });
    let expulsions = observations.signals.iter().flatten().filter(|signal| signal.symptom == Symptom::Expelled);
    let troubles = outages.map(|suspect| suspect.span).chain(expulsions.map(|signal| signal.span));
    let servers_troubled = SpanSet::from_iter(troubles).pad(MINUTE, MINUTE);
    // A consumer is evicted whenever its coordinator is held up.
    let is_collateral = |signal: &Signal<'_>| signal.symptom == Symptom::Evicted && servers_troubled.meets(signal.span);
    let mut signals: Vec<Vec<&Signal<'_>>> = vec![Vec::new(); processes.len()];
    for episode in episodes {
        let left = episode.left.iter().filter(|signal| !is_collateral(signal));
        signals[episode.id].extend(left.filter(|signal| !background.has_signal(episode.id, signal)));
    }
    let is_left = |place: &usize| links[*place].suspect.is_none() && !background.has_attempt(*place);
    let unlinked: Vec<&Attempt<'_>> =
        (0..links.len()).filter(is_left).map(|place| &observations.attempts[place]).collect();
    let (stalled_clients, addressee_of) =
        (stalled_clients(observations, &unlinked), addressee_in(observations.cluster));
    let mut attempts: Vec<Vec<&Attempt<'_>>> = vec![Vec::new(); processes.len()];
    let absences = absences(&signals);
    for attempt in unlinked {
        let is_clients_own = attempt.code().is_unanswered() && stalled_clients.contains(&attempt.client);
        let absent = only_one_absent(processes, &absences, attempt);
        let addressee = if is_clients_own { attempt.client } else { absent.unwrap_or(addressee_of(attempt)) };
        attempts[addressee].push(attempt);
    }
    signals
        .into_iter()
        .zip(attempts)
        .enumerate()
        .flat_map(|(id, (signals, attempts))| cut(observations, id, signals, attempts))
        .collect()
}

/// When the cluster was without each process, by the `signals` of each.
fn absences(signals: &[Vec<&Signal<'_>>]) -> BTreeMap<ProcessId, SpanSet> {
    let all = signals.iter().enumerate().flat_map(|(id, own)| own.iter().map(move |signal| (id, signal)));
    let expulsions = all.filter(|(_, signal)| signal.symptom == Symptom::Expelled);
    SpanSet::by_key(expulsions.map(|(id, signal)| (id, signal.span)))
}

/// Healthy brokers fail writes while a peer is away, whether or not the logs show why it is.
fn only_one_absent(
    processes: &[Process],
    absences: &BTreeMap<ProcessId, SpanSet>,
    attempt: &Attempt<'_>,
) -> Option<ProcessId> {
    if !attempt.may_be_collateral {
        return None;
    }
    let is_waited_for = |broker: &Process| {
        Some(broker.role()) == processes[attempt.client].role().broker() && !broker.is_replica(attempt.end())
    };
    let away = absences.iter().filter(|(_, away)| away.meets(attempt.reach().pad(NEARBY, 0)));
    let mut absent = away.map(|(id, _)| *id).filter(|id| is_waited_for(&processes[*id]));
    absent.next().filter(|_| absent.next().is_none())
}

/// Clients whose full-length timeouts mostly hit several well-logged brokers at once.
fn stalled_clients(observations: &Observations<'_>, unlinked: &[&Attempt<'_>]) -> BTreeSet<ProcessId> {
    let is_watched = |attempt: &Attempt<'_>| {
        attempt
            .target
            .is_some_and(|id| observations.cluster.processes[id].coverage.covers(Aspect::Pulse, attempt.span()))
    };
    let mut timeouts: Vec<&Attempt<'_>> =
        unlinked.iter().copied().filter(|attempt| attempt.waited_in_full && is_watched(attempt)).collect();
    timeouts.sort_by_key(|attempt| attempt.client);
    let mostly_everywhere = |own: &&[&Attempt<'_>]| {
        let bursts = || own.chunk_by(|a, b| b.end() - a.end() <= AT_ONCE);
        2 * bursts().filter(|burst| burst.iter().any(|attempt| attempt.target != burst[0].target)).count()
            > bursts().count()
    };
    timeouts.chunk_by(|a, b| a.client == b.client).filter(mostly_everywhere).map(|own| own[0].client).collect()
}

/// Splits a process's trouble into episodes. `signals` and `attempts` are each in order of time.
fn cut<'a>(
    observations: &'a Observations<'a>,
    id: ProcessId,
    signals: Vec<&'a Signal<'a>>,
    attempts: Vec<&'a Attempt<'a>>,
) -> Vec<Episode<'a>> {
    // A slow put in a minute's histogram is too common to start or prolong an episode.
    let timed = signals.iter().filter(|signal| !signal.symptom.is_summary()).map(|signal| signal.span);
    let windows = SpanSet::bridging(timed.chain(attempts.iter().map(|attempt| attempt.reach())), QUIET);
    let (process, signals) = (&observations.cluster.processes[id], SignalSet(signals).meeting(&windows));
    let (mut signals, mut attempts) = (signals.0.as_slice(), attempts.as_slice());
    let episode = |window: Span| {
        let begun = signals.partition_point(|signal| signal.span.start <= window.end);
        let signals = SignalSet(signals.split_off(..begun).unwrap_or_default().to_vec());
        let failed = attempts.partition_point(|attempt| attempt.end() <= window.end);
        let attempts = attempts.split_off(..failed).unwrap_or_default().to_vec();
        Episode { observations, id, process, window, left: signals.clone(), signals, attempts, load: Load::default() }
    };
    windows.iter().map(episode).collect()
}
