//! The signals that single lines give, and whom a produce error is about.

use crate::cluster::Process;
use crate::model::{ErrorCode, Event, Figure, Kind, Role, Signal, Symptom};
use crate::products::observations::Observations;
use crate::time::{MINUTE, Millis};

/// No request waits longer. It is twice the default `request.timeout.ms`.
const LONGEST_REQUEST: Millis = MINUTE;

pub fn add_own_signals(observations: &mut Observations<'_>) {
    let cluster = observations.cluster;
    for (id, process) in cluster.processes.iter().enumerate() {
        for event in process.events.others() {
            let (subject, symptom) = match event.kind {
                Kind::SlowSync => (Some(id), Symptom::SlowFlush),
                Kind::PollTimeout { address: None, .. } if process.role().is_client() => {
                    (Some(id), Symptom::PollOverrun)
                }
                Kind::PollTimeout { address: Some(address), .. } => {
                    (cluster.resolve(address, id, event.end()), Symptom::PollOverrun)
                }
                Kind::ConsumerEvicted { .. } if process.role().is_client() => (Some(id), Symptom::Evicted),
                Kind::RequestOverdue if process.role().is_client() && !left_its_group(process, event) => {
                    (Some(id), Symptom::Silence)
                }
                _ => continue,
            };
            let figure = match event.kind {
                Kind::PollTimeout { group: Some(group), .. } => Figure::Group(group),
                _ => Figure::None,
            };
            if let Some(subject) = subject {
                observations.signals[subject].push(Signal::of(symptom, event, id).with(figure));
            }
        }
    }
}

/// Whether the consumer had just left its group. Its heartbeat thread then rests, so its requests go overdue too.
fn left_its_group(client: &Process, overdue: &Event) -> bool {
    client
        .events
        .others()
        .within(overdue.span().pad(LONGEST_REQUEST, 0))
        .any(|event| matches!(event.kind, Kind::PollTimeout { .. }))
}

/// Assigns produce errors that name only a partition, as most do, to the broker that led it just before.
pub fn blame_leaders(observations: &mut Observations<'_>) {
    let Observations { cluster, ref leaders, .. } = *observations;
    for attempt in
        observations.attempts.iter_mut().filter(|attempt| cluster.processes[attempt.client].role() == Role::KafkaClient)
    {
        let at = attempt.end();
        let leader = attempt.error.topic.and_then(|partition| {
            // This error comes as the leader changes. Others come when a request to the old one has timed out.
            let deposed = attempt.code().is_not_leader().then(|| leaders.deposed_near(partition, at, LONGEST_REQUEST));
            deposed.flatten().or(leaders.at(partition, at - LONGEST_REQUEST)).or(leaders.at(partition, at))
        });
        let lost_its_connection = attempt.code() == ErrorCode::NetworkException && attempt.target.is_some();
        attempt.target = attempt.target.or(leader.and_then(|leader| cluster.resolve(leader, attempt.client, at)));
        // Healthy leaders refuse writes for want of a replica.
        attempt.may_be_collateral = !lost_its_connection;
    }
}
