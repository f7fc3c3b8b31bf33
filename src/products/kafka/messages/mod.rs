//! Kafka's messages. Loggers move between versions, so only the text is matched.

mod client;
mod cluster;
mod dumps;
mod groups;
mod keys;
mod listing;
mod network;
mod rejections;
mod replication;
mod sends;
mod server;

pub use client::CLIENT;
pub use cluster::{MEMBERSHIP, ZOOKEEPER};
pub use groups::{COORDINATOR, POSITIONS, joined};
pub use keys::KEYS;
pub use listing::{LISTING_HEADING, LISTINGS};
pub use network::PEERS;
pub use rejections::{REJECTED, REJECTING};
pub use replication::REPLICATION;
pub use sends::{SENDS, wording_only};
pub use server::{IDENTITY, LIFE_CYCLE, id_in_the_prefix, own_id};
