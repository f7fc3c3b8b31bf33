//! The signatures, in the order in which the contest reads them.

use super::groups::{
    duplicate_client_id, failing_consumer, mismatched_subscriptions, rebalance_storm, skipped_messages,
    stopped_consumer, stuck_consumer, unresolved_transactions,
};
use super::{
    access_denied, bad_link, changed_setting, cold_reads, coordinator_loss, crash, disk_full, failed_start,
    file_allocation, file_deletion, freeze, gc_pause, large_messages, missing_topic, network_partition, not_master,
    out_of_memory, overload, oversized_message, page_cache_stall, restart, slow_consumer, slow_disk, slow_replica,
    storage_failure, throttled, too_few_replicas, too_many_open_files, wrong_address, wrong_protocol,
};
use crate::episode::Rule;

/// A cause comes before those that it leads to: a full disk before the crash, a collection before the flush it inflated.
pub static RULES: &[&Rule] = &[
    &coordinator_loss::RULE,
    &out_of_memory::RULE,
    &disk_full::RULE,
    &too_many_open_files::RULE,
    &storage_failure::RULE,
    &failed_start::RULE,
    &gc_pause::RULE,
    &crash::RULE,
    &restart::RULE,
    &slow_replica::RULE,
    &file_allocation::RULE,
    &file_deletion::RULE,
    &large_messages::RULE,
    &cold_reads::RULE,
    &slow_disk::RULE,
    &page_cache_stall::RULE,
    &network_partition::RULE,
    &freeze::RULE,
    &overload::RULE,
    &access_denied::RULE,
    &wrong_protocol::RULE,
    &wrong_address::RULE,
    &missing_topic::RULE,
    &oversized_message::RULE,
    &throttled::RULE,
    &too_few_replicas::RULE,
    &stuck_consumer::RULE,
    &mismatched_subscriptions::RULE,
    &duplicate_client_id::RULE,
    &rebalance_storm::RULE,
    &slow_consumer::RULE,
    &stopped_consumer::RULE,
    &failing_consumer::RULE,
    &skipped_messages::RULE,
    &unresolved_transactions::RULE,
    &changed_setting::RULE,
    &not_master::RULE,
    &bad_link::RULE,
];
