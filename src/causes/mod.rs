//! One file for each cause: the evidence that shows it, what rules it out, and what to do. Its words are beside it.
//!
//! No cause knows another: `contest.rs` chooses among them by their signatures.

mod access_denied;
mod bad_link;
mod changed_setting;
mod cold_reads;
mod contest;
mod coordinator_loss;
mod crash;
mod disk_full;
mod effects;
mod errors;
mod failed_start;
mod file_allocation;
mod file_deletion;
mod freeze;
mod gc_pause;
mod groups;
mod host;
mod large_messages;
mod missing_topic;
mod network_partition;
mod not_master;
mod out_of_memory;
mod overload;
mod oversized_message;
mod page_cache_stall;
mod restart;
mod slow_consumer;
mod slow_disk;
mod slow_replica;
mod storage_failure;
mod table;
#[cfg(test)]
mod tests;
mod throttled;
mod too_few_replicas;
mod too_many_open_files;
mod turned_away;
mod undetermined;
mod wrong_address;
mod wrong_protocol;

pub use contest::{contest, detect, group_contest, last_resort, weigh_rival};
pub use errors::{ErrorText, error_text};
pub use file_deletion::JOURNAL_COMMIT;
pub use table::RULES;

use crate::model::Cause;

/// Every cause, once. A partition has two rows, since it shows in two ways.
pub fn all_causes() -> impl Iterator<Item = Cause> {
    let rows = RULES.iter().filter(|rule| !std::ptr::eq(**rule, &bad_link::RULE));
    rows.map(|rule| rule.cause).chain([Cause::Undetermined])
}
