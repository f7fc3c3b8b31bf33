//! What a cause gets to look at, and what it hands back.

mod detection;
mod downtime;
pub mod group;
mod load;
mod rejections;
mod rule;
mod scope;
mod signal_set;

pub use detection::{Check, Confidence, Detection, UNTIL_CLIENTS_KNOW, Weight, is_a_small_part, is_starved_for_long};
pub use downtime::bounded;
pub use load::{Load, REPORTING_DELAY};
pub use rejections::Rejections;
pub use rule::{LONG_ENOUGH_TO_TIME_OUT, Reading, Rule, outage_errors, stall_errors};
pub use scope::Episode;
pub use signal_set::SignalSet;
