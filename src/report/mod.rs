//! What is shown beside a diagnosis: timelines, series for the charts, and the sections of a report.

mod flow;
mod lines;
mod sections;
mod series;
mod surroundings;
mod timeline;

pub use flow::FlowSeries;
pub use lines::{ShownLine, around_a_line, around_a_time, places_at};
pub use sections::{Section, sections};
pub use series::{Band, COLUMNS, Gauge, Series};
pub use timeline::{Clients, Entry, timeline};
