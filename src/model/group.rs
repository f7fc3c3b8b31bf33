//! What is known of a consumer group, or of a producer group that uses transactions.

use std::collections::BTreeSet;

use super::group_news::Sign;
use super::line::LineRef;
use super::name::Name;
use super::role::{ProcessId, System};
use crate::time::{Instant, Span};

pub struct Group<'a> {
    pub name: Name,
    pub system: System,
    pub topics: BTreeSet<Name>,
    /// In order of time.
    pub signals: Vec<GroupSignal<'a>>,
    pub counts: Vec<Count<'a>>,
    pub listed_lag: Option<u64>,
}

impl Group<'_> {
    /// Whether the process has logged anything of it.
    pub fn runs_in(&self, process: ProcessId) -> bool {
        self.signals.iter().any(|signal| signal.witness == process)
            || self.counts.iter().any(|count| count.witness == process)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GroupSignal<'a> {
    pub sign: Sign,
    pub topic: Option<Name>,
    pub line: LineRef<'a>,
    /// The process that wrote the line.
    pub witness: ProcessId,
}

impl GroupSignal<'_> {
    pub fn at(&self) -> Instant {
        self.line.end()
    }

    pub fn span(&self) -> Span {
        Span::point(self.at())
    }
}

/// What one process counted in one minute.
#[derive(Clone, Copy, Debug)]
pub struct Count<'a> {
    pub measure: Measure,
    pub topic: Name,
    pub value: u64,
    pub line: LineRef<'a>,
    pub witness: ProcessId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    // By a broker, in messages.
    Written,
    /// In `full_batches` the group asked for as much as it may, so more was waiting.
    Fetched {
        full_batches: bool,
    },
    SentBack,

    // By a member.
    Received,
    Handled,
    Failed,
    /// Milliseconds in the listener.
    Busy,
}

/// Puts and gets are sampled a moment apart, so they differ by a few messages and a few percent.
const SAMPLING_MESSAGES: u64 = 10;
pub const SAMPLING_SHARE: f64 = 0.05;

/// Whether a broker's counts of one minute show that a group read more or less than was written.
pub fn counts_differ(written: u64, fetched: u64) -> bool {
    let difference = written.abs_diff(fetched);
    difference > SAMPLING_MESSAGES && difference as f64 > SAMPLING_SHARE * written as f64
}
