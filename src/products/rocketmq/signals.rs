//! What brokers and name servers say of each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::Process;
use crate::model::{Event, Kind, Name, ProcessId, Role, Signal, Symptom, Writer, host_of};
use crate::products::common::{ONE_SPELL, REGISTRATION_PERIOD, persists};
use crate::products::minutes;
use crate::products::observations::Observations;
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// A name server drops a broker that it has not heard from for this long, unless its line gives another limit.
const EXPIRY: Millis = 4 * REGISTRATION_PERIOD;

/// A broker's failure to reach a name server.
struct Failure<'a> {
    event: &'a Event,
    broker: ProcessId,
    address: Option<Name>,
}

pub fn add_name_server_signals(observations: &mut Observations<'_>) {
    add_failed_registrations(observations);
    add_expiries(observations);
    add_lost_brokers(observations);
}

/// Marks brokers without logs that clients keep failing to reach. A consumer's log has no other sign of a dead broker.
fn add_lost_brokers(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    let mut refusals: BTreeMap<ProcessId, Vec<Signal<'_>>> = BTreeMap::new();
    for (witness, client) in cluster.with_logs_as(Role::RocketClient) {
        for event in client.events.others() {
            if let Kind::Unreachable { broker, .. } = event.kind
                && let Some(id) = cluster.resolve(broker, witness, event.end())
                && !cluster.processes[id].has_logs()
            {
                refusals.entry(id).or_default().push(Signal::of(Symptom::Unreachable, event, witness));
            }
        }
    }
    for (id, mut signals) in refusals {
        signals.sort_by_key(|signal| signal.span);
        let absent = observations.spans(id, Symptom::is_absence);
        for spell in signals.chunk_by(|a, b| b.span.end - a.span.end <= ONE_SPELL) {
            let (times, span) = (
                Vec::from_iter(spell.iter().map(|signal| signal.span.end)),
                spell[0].span.join(spell[spell.len() - 1].span),
            );
            observations.signals[id].extend((persists(&times) && !absent.meets(span)).then(|| spell[0].during(span)));
        }
    }
}

/// One broker that cannot register is cut off; if most cannot, the name server is.
fn add_failed_registrations<'a>(observations: &mut Observations<'a>) {
    let brokers = observations.cluster.with_logs_as(Role::RocketBroker);
    let (mut failures, mut addresses) = (Vec::<Failure<'a>>::new(), BTreeSet::new());
    for (broker, process) in brokers.clone() {
        for event in process.events.others() {
            match event.kind {
                Kind::CoordinatorReached { address } => _ = addresses.insert(address),
                Kind::CoordinatorUnreachable { address } => failures.push(Failure { event, broker, address }),
                _ => {}
            }
        }
    }
    addresses.extend(failures.iter().filter_map(|failure| failure.address));
    let failing = |wanted: &dyn Fn(&Failure<'_>) -> bool| -> SpanSet {
        let wanted = failures.iter().filter(|failure| wanted(failure));
        wanted.map(|failure| failure.event.span().pad(REGISTRATION_PERIOD, REGISTRATION_PERIOD)).collect()
    };
    let by_broker: Vec<SpanSet> = brokers.map(|(id, _)| failing(&|failure| failure.broker == id)).collect();
    let by_address: BTreeMap<Name, SpanSet> =
        addresses.iter().map(|address| (*address, failing(&|failure| failure.address == Some(*address)))).collect();
    let troubled = observations.spans_of_each(|symptom| symptom.is_down() || symptom.is_standstill());

    for &Failure { event, broker, address } in &failures {
        let at = event.end();
        let alike = by_broker.iter().filter(|spans| spans.contains(at)).count();
        // Some lines give no address, and are about the one that others give at that time.
        let address =
            address.or_else(|| by_address.iter().find(|(_, spans)| spans.contains(at)).map(|(address, _)| *address));
        let (subject, symptom) = if alike > 1 && 2 * alike > by_broker.len() {
            (name_server(observations, address, addresses.len(), (broker, at), &troubled), Symptom::Abandoned)
        } else {
            (broker, Symptom::CutOff)
        };
        observations.signals[subject].push(Signal::of(symptom, event, broker));
    }
}

/// The name server at an address. None logs its own, so one whose logs are here is taken only for a reason.
fn name_server(
    observations: &Observations<'_>,
    address: Option<Name>,
    addresses_known: usize,
    (asker, at): (ProcessId, Instant),
    troubled: &[SpanSet],
) -> ProcessId {
    let cluster = observations.cluster;
    let logged = cluster.with_logs_as(Role::NameServer);
    let is_the_only_one = addresses_known <= 1 && logged.clone().count() == 1;
    let is_meant = |(id, server): &(ProcessId, &Process)| {
        is_the_only_one
            || address.is_some_and(|address| host_of(address) == server.host)
            || troubled[*id].meets(Span::ending(at, REGISTRATION_PERIOD))
    };
    let meant = logged.clone().find(is_meant).map(|(id, _)| id);
    meant.or_else(|| cluster.resolve(address?, asker, at)).unwrap_or(cluster.directory.unnamed[&Role::NameServer])
}

fn add_expiries(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    for (witness, server) in cluster.with_role(Role::NameServer) {
        for event in server.events.others() {
            if let Kind::BrokerUnregistered { address, expired: true, limit_ms } = event.kind
                && let Some(id) = cluster.resolve(address, witness, event.end())
            {
                let unheard = event.span().pad(limit_ms.map_or(EXPIRY, Millis::from), 0);
                let is_told =
                    observations.spans(id, |symptom| symptom.is_down() || symptom.is_standstill()).meets(unheard);
                let silence = silence_in(&cluster.processes[id], id, unheard).filter(|_| !is_told);
                observations.signals[id].push(Signal::of(Symptom::Expelled, event, witness).during(unheard));
                observations.signals[id].extend(silence);
            }
        }
    }
}

/// A gap in all of a broker's logs that is too long for its watermarks to prove, but that the expiry confirms.
fn silence_in(broker: &Process, id: ProcessId, unheard: Span) -> Option<Signal<'_>> {
    let middle = unheard.start + unheard.length() / 2;
    let is_own = |event: &&Event| event.writer != Writer::Collector;
    let last = broker.events.but_pauses().within(Span { end: middle, ..Span::ALWAYS }).rfind(is_own)?;
    let next = broker.events.but_pauses().within(Span { start: middle, ..Span::ALWAYS }).find(is_own)?;
    let gap = Span::new(last.end(), next.span().start);
    let has_minute_lines = |event: &Event| matches!(event.kind, Kind::PutLatency { .. } | Kind::Alive);
    let before =
        broker.events.others().within(Span::ending(gap.start, EXPIRY)).rfind(|event| has_minute_lines(event))?;
    let after = broker.events.others().within(Span { start: gap.end, ..Span::ALWAYS });
    let mut soon_after = after.take_while(|event| event.end() - gap.end <= EXPIRY);
    // Between two files, the gap could be one that was lost.
    let is_in_one_file = soon_after.any(|event| event.when.file == before.when.file);
    let is_silent = gap.length() >= EXPIRY && minutes(broker, gap.pad(-SECOND, -SECOND)).next().is_none();
    (is_in_one_file && is_silent).then(|| Signal::of(Symptom::Silence, next, id).during(gap))
}
