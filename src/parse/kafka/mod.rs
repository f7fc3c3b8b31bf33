//! Kafka 1.1 to 4.x, ZooKeeper, and their clients. Loggers move between versions, so only the text is matched.

mod client;
mod cluster;
mod network;
mod replication;
mod server;

pub use client::CLIENT;
pub use cluster::{MEMBERSHIP, ZOOKEEPER};
pub use network::PEERS;
pub use replication::REPLICATION;
pub use server::{IDENTITY, LIFE_CYCLE, own_id};

use super::hit::{Found, Hit};
use super::{Kind, Scope, settings};

/// `KafkaConfig values:` and the like, followed by a line of `key = value` for each setting.
fn settings_dump<'a>(hit: &Hit<'a>, scope: Scope) -> Option<Found<'a>> {
    let setting =
        |line: &str| line.trim_start().split_once(" = ").and_then(|(key, value)| settings::allowed(key, value));
    let values = hit.continuation().filter_map(|line| setting(&line)).collect();
    Some(Kind::Settings { scope, values }.found()?.citing(hit.from_needle.strip_suffix(hit.rest)?))
}
