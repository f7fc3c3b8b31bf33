//! The causes that are a group's: one file for each, with its words beside it.

pub mod duplicate_client_id;
pub mod failing_consumer;
pub mod mismatched_subscriptions;
pub mod overruns;
pub mod rebalance_storm;
pub mod shut_out;
pub mod skipped_messages;
pub mod slow_consumer;
pub mod stopped_consumer;
pub mod stuck_consumer;
pub mod unresolved_transactions;
