//! Kafka 1.1 to 4.x: brokers, controllers, ZooKeeper and clients.

mod advice;
mod answers;
mod attempts;
mod audit;
mod catalogue;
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
pub use membership::add_expulsions;
pub use messages::KEYS;
pub use reasons::add_kafka_reasons;
pub use replication::add_replication_signals;
pub use sessions::add_session_signals;
pub use settings::{kafka_version, producers_in};
pub use signals::{add_own_signals, blame_leaders};
