//! Kafka 1.1 to 4.x: brokers, controllers, ZooKeeper and clients.

mod advice;
mod answers;
mod attempts;
mod audit;
mod commands;
mod deployment;
mod format;
mod fragile_topics;
mod group_advice;
mod groups;
mod leaders;
mod loss;
mod membership;
mod messages;
mod producers;
mod programs;
mod reasons;
mod rejection_advice;
mod repeats;
mod replication;
mod sessions;
mod settings;
mod signals;
mod story;

pub use format::Kafka;
pub use leaders::Leaders;
pub use messages::KEYS;
pub use settings::{kafka_version, producers_in};
