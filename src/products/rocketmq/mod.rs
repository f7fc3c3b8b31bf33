//! RocketMQ 4.2 to 5.5: brokers, name servers and clients.

mod advice;
mod answers;
mod attempts;
mod blame;
mod commands;
mod deployment;
mod format;
mod group_advice;
mod groups;
mod layouts;
mod logs;
mod loss;
mod messages;
mod programs;
mod proxy;
mod reasons;
mod rejection_advice;
mod repeats;
mod settings;
mod signals;
mod steady;
mod store;
mod story;
mod summaries;
mod thinning;
mod withdrawals;

pub use format::RocketMq;
pub use messages::KEYS;
pub use messages::error_in;
pub use proxy::drop_relayed_rejections;
