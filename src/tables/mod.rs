//! Roll-ups and SQL. The only user of polars; everything that leaves here is a plain struct.

mod load;
mod minutes;
mod rows;
mod sql;

pub use load::{Load, REPORTING_DELAY, loads};
pub use rows::{EVENT_COLUMNS, event_rows};
pub use sql::{Rows, TableColumns, describe, query};
