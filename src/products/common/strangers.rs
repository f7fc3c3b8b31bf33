//! Clients that are known only from a broker's refusals of them.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::{Mention, Process};
use crate::model::{Cause, Kind, Name, ProcessId, Reason, Rejection, Role, host_of};
use crate::time::{Instant, MINUTE, Millis, SECOND};

/// How long lines must go on to count as persistent: longer than a deployment or a new topic takes to settle.
const PERSISTS_FOR: Millis = 30 * SECOND;
const FEWEST_LINES: usize = 3;
/// Lines further apart than this are separate spells.
pub const ONE_SPELL: Millis = 2 * MINUTE;

/// Whether a spell has enough lines, over a long enough time, to be persistent. `times` are in order.
pub fn persists(times: &[Instant]) -> bool {
    times.len() >= FEWEST_LINES && times[times.len() - 1] - times[0] >= PERSISTS_FOR
}

/// Whether the rejected peer is a real client. A scanner or a health check gets no further than the TLS handshake.
pub fn shows_a_real_client(rejection: &Rejection) -> bool {
    matches!(rejection.reason, Reason::WrongCredentials | Reason::NoPermission | Reason::WrongProtocol)
}

/// Clients that brokers keep refusing, for a cause that no client's log here reports.
pub fn locked_out_strangers(processes: &[Process]) -> Vec<Mention> {
    let told = causes_told_by_clients(processes);
    let servers: BTreeSet<&str> =
        processes.iter().flat_map(|process| &process.addresses).map(|address| host_of(*address)).collect();
    let mut refusals: BTreeMap<(Role, Name), (ProcessId, Vec<Instant>)> = BTreeMap::new();
    for (id, broker) in processes.iter().enumerate().filter(|(_, process)| process.role().is_broker()) {
        for event in broker.events.others() {
            if let Kind::Rejection(rejection) = &event.kind
                && let (Some(address), Some(system)) = (rejection.address, broker.role().system())
                && shows_a_real_client(rejection)
                && !told.contains(&rejection.reason.cause())
                && !servers.contains(address.as_str())
            {
                refusals.entry((system.client().role(), address)).or_insert((id, Vec::new())).1.push(event.end());
            }
        }
    }
    let mention = |((role, address), (by, mut times)): ((Role, Name), (ProcessId, Vec<Instant>))| {
        times.sort();
        times.chunk_by(|a, b| *b - *a <= ONE_SPELL).any(persists).then(|| Mention::new(by, role, address))
    };
    refusals.into_iter().filter_map(mention).collect()
}

fn causes_told_by_clients(processes: &[Process]) -> BTreeSet<Option<Cause>> {
    let clients = processes.iter().filter(|process| process.role().is_client());
    let events = clients.flat_map(|client| client.events.others().chain(client.events.send_errors()));
    let reasons = events.filter_map(|event| match &event.kind {
        Kind::Rejection(rejection) => Some(rejection.reason),
        Kind::ClientError(error) => error.reason,
        _ => None,
    });
    reasons.map(Reason::cause).collect()
}
