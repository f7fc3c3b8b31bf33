//! The errors that read like a broker's trouble, and are a matter of set-up when it has none.

use std::collections::BTreeMap;

use super::settings::is_read_only;
use crate::cluster::{Cluster, Process};
use crate::model::{
    Aspect, Attempt, ErrorCode, Figure, Kind, ProcessId, Reason, Role, Signal, Symptom, System, count_attempts,
};
use crate::products::common::{rejections_in, server_trouble};
use crate::products::observations::Observations;
use crate::stats::is_nearly_all;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// A producer has tried every master of its topic within this long of its start.
const FROM_THE_START: Millis = MINUTE;
/// Largest gap between the two ends' lines about one connection.
const AT_ONCE: Millis = 3 * SECOND;

pub fn add_rocketmq_reasons(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    let is_in_doubt = |attempt: &Attempt<'_>| {
        use ErrorCode::*;
        matches!(attempt.code(), ConnectFailed | SendFailed | SlaveNotAvailable | NotEnoughReplicas | NoRouteInfo)
            && cluster.processes[attempt.client].role() == Role::RocketClient
    };
    if !observations.attempts.iter().any(is_in_doubt) {
        return;
    }
    let trouble = server_trouble(observations, System::RocketMq);
    let mut alike: BTreeMap<_, Vec<&mut Attempt<'_>>> = BTreeMap::new();
    for attempt in observations.attempts.iter_mut().filter(|attempt| is_in_doubt(attempt)) {
        alike.entry((attempt.client, attempt.target, attempt.code())).or_default().push(attempt);
    }
    for ((client, target, code), mut attempts) in alike {
        let Some(target) = target else {
            for spell in attempts.chunk_by_mut(|a, b| b.end() - a.end() <= FROM_THE_START) {
                let onset = spell[0].end();
                spell.iter_mut().for_each(|attempt| blame_a_read_only_master(attempt, onset, cluster));
            }
            continue;
        };
        let (broker, span) = (&cluster.processes[target], attempts[0].span().join(attempts[attempts.len() - 1].span()));
        if trouble.meets(span) || !broker.coverage.covers(Aspect::Life, span) {
            continue;
        }
        let reason = match code {
            ErrorCode::ConnectFailed if was_never_reached(&cluster.processes[client], broker, span) => {
                Reason::WrongAdvertisement
            }
            ErrorCode::SendFailed if mostly_meets_tls_refusals(&attempts, target, broker) => Reason::WrongProtocol,
            ErrorCode::SlaveNotAvailable | ErrorCode::NotEnoughReplicas if never_had_a_slave(broker, span.end) => {
                Reason::TooFewReplicas
            }
            _ => continue,
        };
        attempts.iter_mut().for_each(|attempt| attempt.reason = Some(reason));
        if let (Reason::WrongAdvertisement, Some(address)) = (reason, broker.addresses.last()) {
            let signal = Signal::of(Symptom::Rejected(reason), attempts[0].line.event(), client);
            observations.signals[client].push(signal.with(Figure::Address(*address)));
        }
    }
}

/// Blames a missing route on a read-only master, since a topic whose masters all refuse writes has no route.
/// Unless all masters are read-only, it is the one that became so as the route disappeared.
fn blame_a_read_only_master(attempt: &mut Attempt<'_>, onset: Instant, cluster: &Cluster) {
    let at = attempt.end();
    let masters = cluster.with_logs_as(Role::RocketBroker).filter(|(_, broker)| !broker.is_replica(at));
    let all_are = masters.clone().all(|(_, broker)| is_read_only(broker, at));
    let is_behind_it = |(_, broker): &(ProcessId, &Process)| {
        all_are || (is_read_only(broker, onset) && !is_read_only(broker, onset - FROM_THE_START))
    };
    if let (ErrorCode::NoRouteInfo, Some((master, _))) = (attempt.code(), masters.clone().find(is_behind_it)) {
        (attempt.reason, attempt.upstream) = (None, Some(master));
    }
}

/// The failures begin as the client starts, and no heartbeat of it ever got through.
fn was_never_reached(client: &Process, broker: &Process, failing: Span) -> bool {
    let mut at_first = client.events.others().within(Span::ending(failing.start, FROM_THE_START));
    let client_ids: Vec<_> = at_first
        .by_ref()
        .filter_map(|event| if let Kind::ClientStarted { client } = event.kind { Some(client) } else { None })
        .collect();
    let is_its_connection =
        |kind: &Kind| matches!(kind, Kind::ProducerConnected { client: Some(id), .. } if client_ids.contains(id));
    !client_ids.is_empty() && !broker.events.others().any(|event| is_its_connection(&event.kind))
}

fn mostly_meets_tls_refusals(attempts: &[&mut Attempt<'_>], id: ProcessId, broker: &Process) -> bool {
    let refusals = rejections_in(id, broker).filter(|(rejection, _)| rejection.reason == Reason::TlsHandshake);
    let refusing: SpanSet = refusals.map(|(_, signal)| signal.span.pad(AT_ONCE, AT_ONCE)).collect();
    let attempts = attempts.iter().map(|attempt| &**attempt);
    is_nearly_all(
        count_attempts(attempts.clone().filter(|attempt| refusing.meets(attempt.span()))),
        count_attempts(attempts),
    )
}

/// Whether the master's log includes a start, and shows no slave connecting up to `until`.
fn never_had_a_slave(master: &Process, until: Instant) -> bool {
    let so_far = || master.events.others().within(Span::new(Instant::MIN, until));
    so_far().any(|event| matches!(event.kind, Kind::Started(_)))
        && !so_far().any(|event| matches!(event.kind, Kind::ReplicaConnected { .. }))
}
