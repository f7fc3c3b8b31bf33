//! The signatures, in the order in which the contest reads them.

use super::{
    access_denied, cold_reads, coordinator_loss, crash, disk_full, failed_start, file_allocation, file_deletion,
    freeze, gc_pause, large_messages, missing_topic, network_partition, out_of_memory, overload, oversized_message,
    page_cache_stall, restart, slow_consumer, slow_disk, slow_replica, storage_failure, throttled, too_few_replicas,
    too_many_open_files, wrong_address, wrong_protocol,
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
    &slow_consumer::RULE,
    &access_denied::RULE,
    &wrong_protocol::RULE,
    &wrong_address::RULE,
    &missing_topic::RULE,
    &oversized_message::RULE,
    &throttled::RULE,
    &too_few_replicas::RULE,
];
