//! All that is known of each product: its logs, messages, signals and advice. No other stage reads their events.
//!
//! Most errors are written by healthy hosts about the faulty one, so a signal is filed under its subject.

mod common;
mod groups;
mod host;
mod jvm;
mod kafka;
mod names;
mod observations;
mod passes;
mod patient;
mod product;
mod questions;
mod registry;
mod rocketmq;
mod setting_keys;
mod stock_names;

pub use groups::Groups;
pub use host::MANIFEST_HEADING;
pub use jvm::Memory;
pub use kafka::{Leaders, kafka_version, producers_in};
pub use names::{ADDRESS, Names};
pub use observations::Observations;
pub use passes::observe;
pub use patient::Patient;
pub use product::GroupPatient;
pub use questions::{
    add_names_of, collections, collector_notes, event_meaning, exception_in, failed_send_lines, happenings, host_lines,
    lines_of_file, log_kinds, log_name, minutes, notes, program, quote_of, traffic,
};
pub use registry::{deployments, formats, product_of};
pub use rocketmq::error_in;
pub use setting_keys::setting_keys;
pub use stock_names::is_a_stock_file_name;

#[cfg(test)]
mod tests;
