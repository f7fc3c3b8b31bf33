//! What the failed attempts cost the clients.

use std::collections::{BTreeMap, BTreeSet};

use super::link::Link;
use super::model::{ClientErrors, ClientImpact, UNKNOWN_HOST};
use super::suspect::Fit;
use crate::cluster::Process;
use crate::model::{Attempt, Note, count_attempts};
use crate::products::{Observations, failed_send_lines, notes};
use crate::time::{MINUTE, SECOND, Span, SpanSet};

/// The failed attempts, with what was decided about each.
#[derive(Clone, Copy)]
pub struct Ledger<'a> {
    pub observations: &'a Observations<'a>,
    pub links: &'a [Link],
    pub blame: &'a [Option<u32>],
}

pub fn client_errors(ledger: Ledger<'_>, places: impl Iterator<Item = usize> + Clone) -> Option<ClientErrors> {
    let observations = ledger.observations;
    let processes = &observations.cluster.processes;
    observations.cluster.clients().next()?;
    let attempts = places.clone().map(|place| &observations.attempts[place]);
    let mut errors = ClientErrors { attempts: count_attempts(attempts.clone()), ..ClientErrors::default() };
    let (mut by_blame, mut by_topic) = (BTreeMap::new(), BTreeMap::new());
    for (place, attempt) in places.zip(attempts.clone()) {
        let count = usize::from(attempt.count);
        *match ledger.links[place].fit {
            Fit::Explained => &mut errors.explained,
            Fit::Consistent => &mut errors.consistent,
            Fit::Unexplained => &mut errors.unexplained,
        } += count;
        *by_blame.entry((ledger.blame[place], attempt.code())).or_insert(0) += count;
        if let Some(topic) = attempt.error.topic_name() {
            *by_topic.entry(topic).or_insert(0) += count;
        }
        errors.possibly_stored += if attempt.may_be_stored() { count } else { 0 };
        errors.unconfirmed += if attempt.code().is_unconfirmed() { usize::from(attempt.finals) } else { 0 };
    }
    for ((blamed, error), attempts) in by_blame {
        let host = blamed.map(|id| processes[id as usize].host.clone());
        *errors.by_error.entry(error.name()).or_default() += attempts;
        *errors.by_host.entry(host.clone().unwrap_or(UNKNOWN_HOST.into())).or_default() += attempts;
        *errors.by_host_and_error.entry((host, error.name())).or_default() += attempts;
    }
    errors.by_topic = by_topic.into_iter().map(|(topic, attempts)| (topic.into(), attempts)).collect();
    let finals = attempts.clone().map(|attempt| usize::from(attempt.finals)).sum::<usize>();
    if finals > 0 || observations.cluster.clients().any(|(_, client)| client.has_application_log()) {
        let tells_its_failures: BTreeSet<usize> =
            attempts.clone().filter(|attempt| attempt.is_final()).map(|attempt| attempt.client).collect();
        let all_would_tell = attempts.clone().all(|attempt| {
            let (log_end, tells) =
                (processes[attempt.client].application_log_end, tells_its_failures.contains(&attempt.client));
            // A log that has failures, and ends while attempts go on failing, may have been cut.
            if tells { log_end.is_none_or(|end| attempt.line.end() <= end + MINUTE) } else { log_end.is_some() }
        });
        errors.final_failures = Some(finals);
        errors.saved_by_retry = sends(attempts).filter(|_| all_would_tell).map(|sends| sends.saturating_sub(finals));
    }
    Some(errors)
}

/// How many sends the attempts belong to, if the lines show that.
fn sends<'a>(attempts: impl Iterator<Item = &'a Attempt<'a>>) -> Option<usize> {
    let sends_of = |attempt: &Attempt<'_>| {
        let lone_failures = Some(attempt.count).filter(|count| *count == attempt.finals);
        attempt.first_tries.or(lone_failures).map(usize::from)
    };
    attempts.map(sends_of).sum()
}

pub fn clients(
    observations: &Observations<'_>,
    places: impl Iterator<Item = usize>,
    periods: &SpanSet,
) -> Vec<ClientImpact> {
    let mut by_client: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for attempt in places.map(|place| &observations.attempts[place]) {
        let (failed, finals) = by_client.entry(attempt.client).or_default();
        (*failed, *finals) = (*failed + usize::from(attempt.count), *finals + usize::from(attempt.finals));
    }
    let impact = |(id, client): (usize, &Process)| {
        let (mut commits, mut rebalances, mut disconnections) = (Vec::new(), Vec::new(), Vec::new());
        for (note, line) in periods.iter().flat_map(|period| notes(client, period)) {
            match note {
                Note::CommitFailed => commits.push(line.span()),
                Note::Rebalance => rebalances.push(line.span()),
                Note::Disconnected => disconnections.push(line.span()),
                _ => {}
            }
        }
        // One failed commit or rebalance is logged for each partition and consumer.
        let times = |spans| SpanSet::bridging(spans, SECOND).len();
        // A stray error of the background does not make its client one of those affected.
        let errors = periods.iter().flat_map(|period| failed_send_lines(client, period));
        let errors = errors.map(|error| Span::point(error.end()));
        let errors = errors.filter(|_| by_client.contains_key(&id));
        let failures: SpanSet = commits.iter().copied().chain(errors).collect();
        let affected = if failures.is_empty() { disconnections.into_iter().collect() } else { failures };
        let from_first_to_last = |period| affected.within(period).hull().map_or(0, Span::length);
        let rebalances = times(rebalances);
        if affected.is_empty() && rebalances == 0 {
            return None;
        }
        let (failed_attempts, finals) = by_client.get(&id).copied().unwrap_or_default();
        Some(ClientImpact {
            host: client.host.clone(),
            failed_attempts,
            final_failures: (client.has_application_log() || finals > 0).then_some(finals),
            commit_failures: times(commits),
            rebalances,
            affected_ms: periods.iter().map(from_first_to_last).sum(),
        })
    };
    let mut clients: Vec<ClientImpact> = observations.cluster.clients().filter_map(impact).collect();
    clients.sort_by_key(|client| std::cmp::Reverse((client.failed_attempts, client.commit_failures)));
    clients
}
