//! NetworkClient's complaints, which brokers and Java clients word alike.

use crate::model::{Kind, Name, Writer};
use crate::read::{
    Found, Hit, Need, Table, address, address_after, after, integer, integer_after, message, name, word_after,
};

/// A client's connection to a group coordinator has the id `i32::MAX - broker`.
const COORDINATOR_BASE: u64 = i32::MAX as u64;
/// A broker that was cut off but running has logged twice its timeout; a paused one logs many times more.
const OVERDUE_FACTOR: u32 = 3;
/// Twice the default `heartbeat.interval.ms`.
const CONSUMER_OVERDUE_MS: u32 = 6000;

pub static PEERS: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        message("could not be established", |hit| of_server(hit, refused)),
        message("Error connecting to node ", |hit| of_server(hit, unresolved)),
        message("Disconnecting from node ", |hit| of_server(hit, timed_out)),
        message("Error in response for fetch request", fetch_failed),
        message("was unsuccessful", |hit| {
            unreachable(after(hit.before, "(id: ")?, address_after(hit.before, "to broker "), false)
        }),
        message("elapsed time since send: ", |hit| of_server(hit, overdue)),
    ],
};

pub fn is_client_line(hit: &Hit<'_>) -> bool {
    // A coordinator prints the id of a member too.
    hit.before.contains("clientId=") && !hit.before.contains("MemberMetadata(")
}

fn of_server<'a>(hit: &Hit<'a>, parse: fn(&Hit<'a>) -> Option<Found<'a>>) -> Option<Found<'a>> {
    if is_client_line(hit) { None } else { parse(hit) }
}

pub fn of_client<'a>(hit: &Hit<'a>, parse: fn(&Hit<'a>) -> Option<Found<'a>>) -> Option<Found<'a>> {
    if is_client_line(hit) { parse(hit) } else { None }
}

/// The broker that a node id stands for. Bootstrap addresses have negative ids and are nobody in particular.
pub fn broker_of(node: &str) -> Option<Name> {
    let id = integer(node).filter(|id| *id <= COORDINATOR_BASE)?;
    name(&id.min(COORDINATOR_BASE - id).to_string())
}

pub fn unreachable<'a>(node: &str, address: Option<Name>, timed_out: bool) -> Option<Found<'a>> {
    Kind::Unreachable { broker: broker_of(node)?, address, timed_out }.found()
}

pub fn refused<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let start = hit.before.rfind("Connection to node ")?;
    let node = after(&hit.before[start..], "node ")?;
    Some(unreachable(node, address_after(node, "("), false)?.citing(&hit.line[start..]))
}

pub fn unresolved<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Some(unreachable(after(hit.rest, "(id: ")?, address(hit.rest), false)?.citing(hit.from_needle))
}

pub fn timed_out<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    unreachable(hit.rest, None, true).filter(|_| hit.rest.contains("timeout"))
}

/// `disconnected before the response was read` is a closed socket or a 30 s timeout; the line cannot say which.
fn fetch_failed<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let timed_out = hit.continuation().take(1).any(|cause| cause.contains("Failed to connect within"));
    let start = hit.before.rfind("[ReplicaFetcher")?;
    let message = hit.line[start..].strip_suffix(hit.rest)?;
    Some(unreachable(&word_after(hit.before, "leaderId=")?, None, timed_out)?.citing(message))
}

fn overdue<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    overdue_if(hit, |elapsed, limit| elapsed / OVERDUE_FACTOR > limit)
}

/// A producer may sleep through a whole timeout. A group's member does not: its heartbeat thread keeps looking.
pub fn overdue_in_consumer<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let is_member = word_after(hit.before, "groupId=").is_some_and(|group| group != "null");
    overdue_if(hit, |elapsed, limit| is_member && elapsed.saturating_sub(limit) >= CONSUMER_OVERDUE_MS)
}

fn overdue_if<'a>(hit: &Hit<'a>, is_overdue: impl Fn(u32, u32) -> bool) -> Option<Found<'a>> {
    let (elapsed, limit) = (integer_after(hit.from_needle, "send: ")?, integer_after(hit.rest, "request timeout: ")?);
    if !is_overdue(elapsed, limit) {
        return None;
    }
    Some(Kind::RequestOverdue.lasting(elapsed)?.citing(hit.from_needle))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const PEERS_EXAMPLES: &str = r"
=> unreachable
[2026-12-25 13:17:02,983] WARN [RaftManager id=2] Connection to node 3 (kafka-3/192.0.2.24:9093) could not be established. Node may not be available. (org.apache.kafka.clients.NetworkClient)
=> unreachable
[2026-03-12 14:05:09,417] WARN [ReplicaFetcher replicaId=2, leaderId=1, fetcherId=0] Error connecting to node kafka-1:9092 (id: 1 rack: null) (org.apache.kafka.clients.NetworkClient)
=> unreachable
[2026-12-25 07:31:06,116] INFO [RaftManager id=1] Disconnecting from node 2 due to request timeout. (org.apache.kafka.clients.NetworkClient)
=> unreachable
[2026-12-25 11:30:39,008] WARN [ReplicaFetcher replicaId=0, leaderId=1, fetcherId=0] Error in response for fetch request
=> unreachable
[2026-12-25 20:02:32,273] WARN [RequestSendThread controllerId=1] Controller 1's connection to broker kafka-1:9092 (id: 1 rack: null) was unsuccessful (kafka.controller.RequestSendThread)
=> request-overdue 11208 ms
[2026-12-25 10:27:38,836] INFO [RaftManager id=0] Cancelled in-flight FETCH request with correlation id 149 due to node 101 being disconnected (elapsed time since creation: 11212ms, elapsed time since send: 11208ms, throttle time: 0ms, request timeout: 2000ms)
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&PEERS, PEERS_EXAMPLES);
    }
}
