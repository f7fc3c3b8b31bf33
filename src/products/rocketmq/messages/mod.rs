//! RocketMQ's messages. The misspellings in the needles are the broker's own.

mod broker;
mod client;
mod consumers;
mod groups;
mod keys;
mod listing;
mod other_servers;
mod periodic;
mod rejections;
mod store;
mod wordings;

pub use broker::{IDENTITY, LIFE_CYCLE};
pub use client::CLIENT;
pub use consumers::CONSUMERS;
pub use groups::GROUPS;
pub use keys::KEYS;
pub use listing::{LISTING_HEADINGS, LISTINGS};
pub use other_servers::{CONTROLLER, NAME_SERVER, PROXY};
pub use periodic::{CONSUMER_STATISTICS, STATISTICS, STORE_PERIODIC, WATERMARK};
pub use rejections::{REJECTED, REJECTING};
pub use store::OLD_WHOLE_PUT;
pub use store::STORE;
pub use wordings::{error_in, wording_only};
