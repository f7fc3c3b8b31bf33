//! Where something was read, and when it happened.

use super::event::{Event, Shelf};
use super::host::HostFact;
use super::kind::Kind;
use crate::time::{Instant, Millis, Span};

/// All that the stages after the products see of an event.
#[derive(Clone, Copy, Debug)]
pub struct LineRef<'a>(&'a Event);

impl<'a> LineRef<'a> {
    pub fn of(event: &'a Event) -> Self {
        Self(event)
    }

    /// For the products, and for `sql/`, which prints it.
    pub fn event(self) -> &'a Event {
        self.0
    }

    /// An index into the cluster's files.
    pub fn file(self) -> usize {
        self.0.when.file as usize
    }

    pub fn number(self) -> u32 {
        self.0.line
    }

    pub fn end(self) -> Instant {
        self.0.end()
    }

    pub fn length(self) -> Millis {
        self.0.length()
    }

    /// As exact as the line gives it.
    pub fn duration_ms(self) -> f64 {
        self.0.duration_ms
    }

    /// The best estimate of when it happened.
    pub fn span(self) -> Span {
        self.0.span()
    }

    /// Everywhere that it may have been.
    pub fn reach(self) -> Span {
        self.0.reach()
    }

    /// Its text was kept, or its fields give that again.
    pub fn is_citable(self) -> bool {
        match &self.0.kind {
            Kind::Traffic(traffic) => traffic.puts.is_some(),
            Kind::Statistic { .. } => true,
            _ => self.0.text.is_some(),
        }
    }

    pub fn is_failed_send(self) -> bool {
        self.0.shelf() == Shelf::SendErrors
    }

    pub fn is_in_whole_seconds(self) -> bool {
        self.0.when.whole_seconds
    }
}

impl PartialEq for LineRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// A line that a host itself recorded.
#[derive(Clone, Copy, Debug)]
pub struct HostLine<'a> {
    pub fact: HostFact,
    pub line: LineRef<'a>,
    /// Its zone is known, so that the absence of trouble at some time means something.
    pub is_surely_timed: bool,
}
