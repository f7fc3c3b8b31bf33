//! From files to hosts and their processes, with every event on one time axis.
//!
//! Whatever differs between the products is asked of a [`Deployment`].

mod align;
mod assemble;
mod builder;
mod clocks;
mod connections;
mod copies;
mod coverage;
mod deployment;
mod directory;
mod file_clock;
mod files;
mod gc_join;
mod gc_log;
mod host_records;
mod hosts;
mod merge;
mod notices;
mod one_folder;
mod paths;
mod place;
mod process;
mod program;
mod same_host;
mod strangers;
mod tree;
mod whole;
mod window;

pub use align::LARGEST_SKEW;
pub use assemble::assemble;
pub use clocks::ZoneFlags;
#[cfg(test)]
pub use coverage::Coverage;
pub use deployment::{Deployment, Mention, Replica, program_of};
pub use file_clock::ClockSource;
pub use files::LogFile;
pub use paths::UsualNames;
pub use process::{Dump, GcAnchor, Presence, Process};
pub use program::Program;
pub use whole::Cluster;
pub use window::{Bound, LOOK_BACK, TimeSettings};

#[cfg(test)]
pub use paths::{Folder, PathNames};
