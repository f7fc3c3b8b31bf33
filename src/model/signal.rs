//! A symptom of one process at one time.

use super::downtime::Downtime;
use super::event::Event;
use super::line::LineRef;
use super::name::Name;
use super::pause::Pause;
use super::rejection::Rejection;
use super::role::ProcessId;
use super::symptom::Symptom;
use crate::time::{Instant, Millis, Span};

/// Pauses this close leave the application no time to answer anything, and are one stall.
pub const BACK_TO_BACK: Millis = 100;

/// A follower that only missed a beat is in sync again within a fetch or two.
pub const SOON_BACK: Millis = 10_000;

/// Something that was wrong with a process, and the line that shows it.
#[derive(Clone, Copy, Debug)]
pub struct Signal<'a> {
    pub symptom: Symptom,
    pub span: Span,
    pub figure: Figure<'a>,
    pub line: LineRef<'a>,
    /// The process that wrote the line.
    pub witness: ProcessId,
    /// Its place among its subject's signals, given once they are all known and sorted.
    pub rank: u32,
    /// How many lines it stands for. A leader logs one drop of a follower for each partition.
    pub lines: u16,
}

/// What a signal's line measured or named, beyond its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure<'a> {
    None,
    Pause(&'a Pause),
    DiskPercent(u8),
    /// `sheds` if its first request had waited for so long that the broker refuses it.
    Queue {
        size: u32,
        sheds: bool,
    },
    /// How many puts of a minute were slow.
    SlowPuts(u64),
    /// What could not be reached is another broker.
    Peer,
    Group(Name),
    Rejection(&'a Rejection),
    /// The address at which a broker did not answer.
    Address(Name),
    /// In bytes a second.
    Quota {
        client: Option<Name>,
        limit: u32,
    },
    /// The follower that was dropped was in sync again within [`SOON_BACK`].
    SoonBack,
    /// How an absence's span is to be read, and when the process last logged before it.
    Away {
        downtime: Downtime,
        last_seen: Instant,
    },
    /// The start only lacks the line that ends a good one. This is the error that it printed elsewhere, if any.
    Unfinished(Option<LineRef<'a>>),
}

impl<'a> Signal<'a> {
    /// A signal that lasts as long as its event.
    pub fn of(symptom: Symptom, event: &'a Event, witness: ProcessId) -> Self {
        Self { symptom, span: event.span(), figure: Figure::None, line: LineRef::of(event), witness, rank: 0, lines: 1 }
    }

    pub fn downtime(&self) -> Option<Downtime> {
        match self.figure {
            Figure::Away { downtime, .. } => Some(downtime),
            _ => None,
        }
    }

    /// When the process last showed itself before this.
    pub fn last_seen(&self) -> Instant {
        match self.figure {
            Figure::Away { last_seen, .. } => last_seen,
            _ => self.span.start,
        }
    }

    pub fn during(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn with(self, figure: Figure<'a>) -> Self {
        Self { figure, ..self }
    }
}
