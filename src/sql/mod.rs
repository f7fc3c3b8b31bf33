//! The events as rows, their roll-ups by the minute, SQL over both, and throughput. No type of polars leaves here.

mod cell;
mod rows;

#[cfg(feature = "query")]
mod complaint;
#[cfg(feature = "query")]
mod frames;
#[cfg(feature = "query")]
mod minutes;
#[cfg(feature = "query")]
mod query;
#[cfg(feature = "query")]
mod result;
#[cfg(feature = "query")]
mod statement;
#[cfg(feature = "query")]
mod tables;
#[cfg(feature = "query")]
mod throughput;

pub use cell::Cell;
pub use rows::{EVENT_COLUMNS, event_rows};
#[cfg(feature = "query")]
pub use {
    query::{Wording, query},
    result::Rows,
    statement::has_a_join,
    tables::{TableColumns, describe},
    throughput::{By, Flow, Throughput, throughput},
};
