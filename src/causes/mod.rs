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

pub use contest::{contest, detect, weigh_rival};
pub use errors::{ErrorText, error_text};
pub use groups::GROUP_RULES;
use table::RULES;

use crate::episode::Rule;
use crate::model::Cause;

/// Tried in turn on the signals and errors that the contest left. `bad_link` is a second way to find a partition.
pub static FOR_LEFTOVERS: [&Rule; 4] =
    [&changed_setting::RULE, &not_master::RULE, &bad_link::RULE, &undetermined::RULE];

pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    RULES.iter().copied().chain([&changed_setting::RULE, &not_master::RULE, &undetermined::RULE])
}

/// Every cause, once: those of hosts, and then those that only a group can have.
pub fn all_causes() -> impl Iterator<Item = Cause> {
    let of_hosts = || all_rules().map(|rule| rule.cause);
    let of_groups = GROUP_RULES.iter().map(|rule| rule.cause);
    of_hosts().chain(of_groups.filter(move |cause| of_hosts().all(|known| known != *cause)))
}
