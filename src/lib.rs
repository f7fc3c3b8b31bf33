//! Says which RocketMQ or Kafka host is at fault, why, and what to do, from the logs alone.
//!
//! The command line and its JSON are the interface; this library exists so that the binary stays thin.
//! Data flows down the list of modules below, and none imports a later one. `docs/architecture.md` has the reasons.

#![deny(unsafe_code)]

#[cfg(test)]
// In the order of the stages, which tests/cli/layout.rs reads. The blank lines keep rustfmt from sorting them.
mod seeded;

mod time;

mod stats;

mod text;

mod phrase;

mod input;

mod model;

mod read;

mod cluster;

mod products;

mod collect;

mod episode;

mod causes;

mod diagnose;

mod probe;

mod compare;

mod report;

mod fanout;

mod sql;

mod lookup;

mod pipeline;

mod render;

mod cli;

#[cfg(feature = "fuzzing")]
pub mod fuzzing;

pub use cli::run;
