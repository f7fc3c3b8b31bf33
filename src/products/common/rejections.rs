//! Decides which failed sends are their own client's fault, and gathers the lines that say why.
//!
//! A client that finds no route says the same whether its topic is misspelt, its password wrong or the cluster down.

use std::collections::{BTreeMap, BTreeSet};

use super::server_trouble::{around_starts, server_faults};
use super::strangers::{ONE_SPELL, persists, shows_a_real_client};
use crate::cluster::Process;
use crate::model::{Attempt, Cause, Figure, Kind, Name, ProcessId, Reason, Rejection, Signal, Symptom, System};
use crate::products::observations::Observations;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// Longest time from a rejection to the failed send, which waits for its route for `max.block.ms` (default a minute).
const LONGEST_WAIT: Millis = MINUTE + 10 * SECOND;
/// Largest gap between the two ends' lines about one connection, if their clocks roughly agree.
const AT_ONCE: Millis = 10 * SECOND;
/// Reasons that can explain a missing route, in order of preference. The last ones are also logged with the others.
const FOR_NO_ROUTE: [Reason; 7] = [
    Reason::UnknownTopic,
    Reason::NoPermission,
    Reason::WrongCredentials,
    Reason::TlsHandshake,
    Reason::WrongProtocol,
    Reason::NoEntry,
    Reason::ClosedAtOnce,
];

/// The lines of one client that give one reason, each soon after the one before.
struct Spell<'a> {
    reason: Reason,
    topic: Option<Name>,
    span: Span,
    signals: Vec<Signal<'a>>,
}

/// What a process logged about a client being turned away.
pub fn rejections_in(id: ProcessId, process: &Process) -> impl Iterator<Item = (&Rejection, Signal<'_>)> {
    process.events.others().filter_map(move |event| {
        let Kind::Rejection(rejection) = &event.kind else { return None };
        Some((
            &**rejection,
            Signal::of(Symptom::Rejected(rejection.reason), event, id).with(Figure::Rejection(rejection)),
        ))
    })
}

pub fn add_rejections(observations: &mut Observations<'_>) {
    for system in [System::RocketMq, System::Kafka] {
        add_for_system(observations, system);
    }
}

fn add_for_system(observations: &mut Observations<'_>, system: System) {
    let cluster = observations.cluster;
    let faults = server_faults(observations, system);
    let trouble = faults.union(&around_starts(observations, system));
    let brokers = cluster.with_role(system.server().role());
    let has_brokers_logs = brokers.clone().any(|(_, broker)| broker.has_logs());
    let by_brokers: Vec<_> = brokers.flat_map(|(id, broker)| rejections_in(id, broker)).collect();
    let registered = existing_topics(observations);
    let mut by_client: BTreeMap<ProcessId, Vec<&mut Attempt<'_>>> = BTreeMap::new();
    for attempt in observations.attempts.iter_mut().filter(|attempt| attempt.reason.is_some() || !has_brokers_logs) {
        by_client.entry(attempt.client).or_default().push(attempt);
    }
    for (id, client) in cluster.with_role(system.client().role()) {
        let signals = &mut observations.signals[id];
        if !client.has_logs() {
            let is_its = |rejection: &Rejection| {
                rejection.address.is_some_and(|address| address == client.host.as_str())
                    && shows_a_real_client(rejection)
            };
            signals.extend(by_brokers.iter().filter(|(rejection, _)| is_its(rejection)).map(|(_, signal)| *signal));
            continue;
        }
        let mut attempts = by_client.remove(&id).unwrap_or_default();
        let trouble = if has_brokers_logs { trouble.clone() } else { trouble.union(&lost_brokers(client, &attempts)) };
        let spells = calm_spells(id, client, &trouble);
        settle_reasons(&mut attempts, &spells, &trouble, &registered);
        if has_brokers_logs {
            reclassify_no_route_as_unknown_topic(&mut attempts, &faults);
        }

        let mut own_faults = faults_shown_by(&attempts);
        for spell in spells {
            let Some(cause) = spell.reason.cause() else { continue };
            let fault = own_faults.entry(cause).or_default();
            if fault.meets(spell.span.pad(0, LONGEST_WAIT)) || stands_alone(&spell) {
                *fault = fault.union(&spell.span.into());
                signals.extend(spell.signals);
            }
        }
        let is_about_it = |rejection: &Rejection, signal: &Signal<'_>| {
            let fault = rejection.reason.cause().and_then(|cause| own_faults.get(&cause));
            fault.is_some_and(|fault| fault.meets(signal.span.pad(AT_ONCE, AT_ONCE)))
        };
        signals.extend(
            by_brokers.iter().filter(|(rejection, signal)| is_about_it(rejection, signal)).map(|(_, signal)| *signal),
        );
    }
}

/// The topics that had a route or took messages. If one has no route, it is not for being misspelt.
fn existing_topics(observations: &Observations<'_>) -> BTreeSet<&'static str> {
    let lines = observations.cluster.with_logs().flat_map(|(_, process)| process.others_so_far());
    let routed =
        lines.filter_map(|event| if let Kind::TopicRegistered { topic } = event.kind { Some(topic) } else { None });
    let written = observations.groups.written.iter().filter(|(_, counts)| counts.iter().any(|count| count.value > 0));
    routed.chain(written.map(|(topic, _)| *topic)).map(|topic| topic.as_str()).collect()
}

/// The times at which the client could not reach a broker. Without the brokers' logs, nothing else shows that.
fn lost_brokers(client: &Process, attempts: &[&mut Attempt<'_>]) -> SpanSet {
    let unanswered = attempts.iter().filter(|attempt| attempt.code().is_unanswered() && attempt.reason.is_none());
    let unreachable = client.events.others().filter(|event| matches!(event.kind, Kind::Unreachable { .. }));
    unanswered
        .map(|attempt| attempt.line.span())
        .chain(unreachable.map(|event| event.span()))
        .map(|span| span.pad(AT_ONCE, ONE_SPELL))
        .collect()
}

/// The client's spells of rejections that fall mostly outside the servers' trouble.
fn calm_spells<'a>(id: ProcessId, client: &'a Process, trouble: &SpanSet) -> Vec<Spell<'a>> {
    let mut alike: BTreeMap<(Reason, Option<Name>), Vec<Signal<'a>>> = BTreeMap::new();
    for (rejection, signal) in rejections_in(id, client) {
        alike.entry((rejection.reason, rejection.topic)).or_default().push(signal);
    }
    let mut spells = Vec::new();
    for ((reason, topic), signals) in alike {
        for signals in signals.chunk_by(|a, b| b.span.end - a.span.end <= ONE_SPELL) {
            if 2 * signals.iter().filter(|signal| trouble.meets(signal.span)).count() < signals.len() {
                let span = signals[0].span.join(signals[signals.len() - 1].span);
                spells.push(Spell { reason, topic, span, signals: signals.to_vec() });
            }
        }
    }
    spells
}

fn settle_reasons(
    attempts: &mut [&mut Attempt<'_>],
    spells: &[Spell<'_>],
    trouble: &SpanSet,
    registered: &BTreeSet<&str>,
) {
    let gist = |spell: &Spell<'_>| (spell.reason, spell.topic.map(|topic| topic.as_str()));
    let reach = SpanSet::by_key(spells.iter().map(|spell| (gist(spell), spell.span.pad(SECOND, LONGEST_WAIT))));
    for attempt in attempts {
        let (at, topic) = (attempt.line.end(), attempt.error.topic_name());
        let was_logged = |reason: &Reason| {
            [topic, None].iter().any(|topic| reach.get(&(*reason, *topic)).is_some_and(|spans| spans.contains(at)))
        };
        let settled = match attempt.reason {
            Some(Reason::NoRoute) => {
                let may_be_unknown = !trouble.contains(at) && topic.is_none_or(|topic| !registered.contains(topic));
                FOR_NO_ROUTE.into_iter().find(was_logged).or(may_be_unknown.then_some(Reason::UnknownTopic))
            }
            Some(Reason::Expired | Reason::UnderQuota) => {
                [Reason::Throttled, Reason::WrongCredentials, Reason::TlsHandshake].into_iter().find(was_logged)
            }
            _ => None,
        };
        attempt.reason = settled.or(attempt.reason);
    }
}

/// Changes earlier "no route" errors to "unknown topic" if the topic is still unknown once the servers have settled.
fn reclassify_no_route_as_unknown_topic(attempts: &mut [&mut Attempt<'_>], server_faults: &SpanSet) {
    let mut unknown_at: BTreeMap<Name, Instant> = BTreeMap::new();
    for attempt in attempts.iter_mut().rev() {
        let (at, Some(topic)) = (attempt.line.end(), attempt.error.topic) else { continue };
        let goes_on = unknown_at.get(&topic).is_some_and(|next| *next - at <= ONE_SPELL);
        if attempt.reason == Some(Reason::NoRoute) && goes_on && !server_faults.contains(at) {
            attempt.reason = Some(Reason::UnknownTopic);
        }
        if attempt.reason == Some(Reason::UnknownTopic) {
            unknown_at.insert(topic, at);
        }
    }
}

/// When the client's sends failed for each cause.
fn faults_shown_by(attempts: &[&mut Attempt<'_>]) -> BTreeMap<Cause, SpanSet> {
    let mut spans: BTreeMap<Cause, Vec<Span>> = BTreeMap::new();
    for attempt in attempts {
        attempt.own_fault().into_iter().for_each(|cause| spans.entry(cause).or_default().push(attempt.line.span()));
    }
    spans.into_iter().map(|(cause, spans)| (cause, SpanSet::bridging(spans, ONE_SPELL))).collect()
}

/// Worth a finding without a failed send. One dead address among several does no harm, nor does a quota that only
/// slows.
fn stands_alone(spell: &Spell<'_>) -> bool {
    let times: Vec<Instant> = spell.signals.iter().map(|signal| signal.span.end).collect();
    persists(&times) && !matches!(spell.reason, Reason::NoEntry | Reason::ClosedAtOnce | Reason::Throttled)
}
