//! Results become a [`Document`] of phrases, and a document becomes terminal text, markdown or HTML. Nothing is decided
//! here, and each format escapes text from logs in one place.

mod alarms;
mod breaks;
mod catalogue;
mod chart;
mod document;
mod escape;
mod figures;
mod html;
mod incident;
mod lanes;
mod language;
mod markdown;
mod notices;
mod redact;
mod terminal;
mod words;

pub mod comparison;
mod csv;
pub mod diagnosis;
pub mod explanation;
pub mod fanout;
mod finding;
mod groups;
mod headroom;
mod hosts;
pub mod lines;
pub mod probe;
pub mod report;
#[cfg(feature = "query")]
pub mod tables;
#[cfg(feature = "query")]
pub mod throughput;
pub mod timeline;

pub use alarms::alarms;
pub use csv::CsvWriter;
pub use document::Document;
pub use html::html;
pub use language::Language;
pub use markdown::markdown;
pub use redact::Redactor;
pub use terminal::{Screen, terminal};
pub use words::{Words, plainly};

#[cfg(test)]
mod tests;
