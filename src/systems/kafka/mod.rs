//! Kafka's events as signals.

mod audit;
mod leaders;
mod membership;
mod replication;
mod sessions;
mod story;

pub use audit::{WeakSetting, audit};
pub use leaders::Leaders;
pub use story::story;

use super::{Observations, Sign, Signal};
use crate::cluster::{Fact, Process, Role};
use crate::parse::{Kind, Scope};
use crate::time::{Instant, MINUTE, Millis};

/// Facts searched for the latest of a kind. Without a bound, many failovers in a long log would take quadratic time.
const LOOK_BACK: usize = 5000;
/// Twice the default `request.timeout.ms`.
const LONGEST_REQUEST: Millis = MINUTE;

pub(super) fn add(observations: &mut Observations<'_>) {
    membership::add(observations);
    sessions::add(observations);
    replication::add(observations);
    add_own_signals(observations);
    blame_leaders(observations);
}

/// The major and minor version that a process logged.
pub fn version(process: &Process, at: Instant) -> Option<(u32, u32)> {
    let mut parts = process.setting(Scope::Server, "version", at)?.split('.').map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}

fn millis_setting(process: &Process, key: &'static str, at: Instant) -> Option<Millis> {
    process.server_setting(key, at)?.parse::<u32>().ok().map(Millis::from)
}

fn add_own_signals(observations: &mut Observations<'_>) {
    let Observations { cluster, directory, .. } = *observations;
    for (id, process) in cluster.processes.iter().enumerate() {
        for fact in process.facts.others() {
            let (subject, sign) = match fact.kind {
                Kind::SlowSync => (Some(id), Sign::SlowFlush),
                Kind::PollTimeout { address: None, .. } if process.role.is_client() => (Some(id), Sign::PollOverrun),
                Kind::PollTimeout { address: Some(address), .. } => {
                    (directory.resolve(cluster, address, id, fact.end()), Sign::PollOverrun)
                }
                Kind::ConsumerEvicted { .. } if process.role.is_client() => (Some(id), Sign::Evicted),
                Kind::RequestOverdue if process.role.is_client() && !left_its_group(process, fact) => {
                    (Some(id), Sign::Silence)
                }
                _ => continue,
            };
            subject.into_iter().for_each(|subject| observations.signals[subject].push(Signal::of(sign, fact, id)));
        }
    }
}

/// A slow consumer's heartbeat thread rests once it has left, and its requests then go overdue too.
fn left_its_group(client: &Process, overdue: &Fact) -> bool {
    client
        .facts
        .others()
        .within(overdue.span().pad(LONGEST_REQUEST, 0))
        .any(|fact| matches!(fact.kind, Kind::PollTimeout { .. }))
}

/// Most produce errors name only a partition. They are about whoever led it just before.
fn blame_leaders(observations: &mut Observations<'_>) {
    let Observations { cluster, directory, ref leaders, .. } = *observations;
    for attempt in
        observations.attempts.iter_mut().filter(|attempt| cluster.processes[attempt.client].role == Role::KafkaClient)
    {
        let at = attempt.fact.end();
        let leader =
            attempt.error.topic.and_then(|partition| leaders.at(partition, at - MINUTE).or(leaders.at(partition, at)));
        attempt.target =
            attempt.target.or(leader.and_then(|leader| directory.resolve(cluster, leader, attempt.client, at)));
        attempt.blamed = attempt.target;
    }
}
