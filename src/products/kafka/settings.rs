//! What a process logged about how it is set up.

use std::collections::BTreeSet;

use crate::cluster::Process;
use crate::model::{Kind, Scope};
use crate::time::{Instant, Millis};

/// Events searched for the latest of a kind. Without a bound, many failovers in a long log would take quadratic time.
pub const LOOK_BACK: usize = 5000;

/// The major and minor version of Kafka that a process logged.
pub fn kafka_version(process: &Process, at: Instant) -> Option<(u32, u32)> {
    release(process.server_setting("version", at)?)
}

/// The Apache release for a logged version. From its 5.3 on, Confluent logs numbers of its own, as in `7.4.0-ccs`.
fn release(logged: &str) -> Option<(u32, u32)> {
    let mut parts = logged.split('.').map(str::parse::<u32>);
    let is_confluents = logged.ends_with("-ccs") || logged.ends_with("-ce");
    Some(match (parts.next()?.ok()?, parts.next()?.ok()?) {
        (5, minor) if is_confluents => (2, minor),
        (6, minor) if is_confluents => (2, 6 + minor),
        (major @ 7.., minor) if is_confluents => (major - 4, minor),
        own => own,
    })
}

/// These releases list `enable.idempotence = true` as their default, but switch it on only if the application does.
pub fn misreports_idempotence(client: &Process) -> bool {
    matches!(client.server_setting("version", Instant::MAX), Some("3.0.0" | "3.1.0"))
}

pub fn millis_setting(process: &Process, key: &'static str, at: Instant) -> Option<Millis> {
    process.server_setting(key, at)?.parse::<u32>().ok().map(Millis::from)
}

/// Each producer logs its settings once. The library numbers producers from 1 in each run, so such an id again is a
/// restart.
/// An id that the application chose may be shared by many, and counts each time.
pub fn producers_in(client: &Process) -> u64 {
    let ids = client.events.others().filter_map(|event| match &event.kind {
        Kind::Settings { scope: Scope::Producer, values } => {
            Some(values.iter().find(|(key, _)| *key == "client.id").map(|(_, id)| *id))
        }
        _ => None,
    });
    let mut seen = BTreeSet::new();
    ids.filter(|id| id.filter(|id| id.starts_with("producer-")).is_none_or(|id| seen.insert(id))).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn confluents_numbers_are_read_as_kafkas() {
        let logged = ["3.9.1", "2.2.0-cp2", "5.3.1-ccs", "6.2.0-ce", "7.4.0-ccs", "8.0.0-ccs"];
        assert_eq!(logged.map(release), [(3, 9), (2, 2), (2, 3), (2, 8), (3, 4), (4, 0)].map(Some));
    }
}
