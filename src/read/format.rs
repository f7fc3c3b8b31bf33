//! What reading asks of a product.

use std::hash::{Hash, Hasher};
use std::mem::{Discriminant, discriminant};

use super::head::{Head, Hints};
use super::hit::{Table, Wanted};
use super::layout::Layout;
use super::log_kind::LogKind;
use crate::model::{Identity, Kind, Name, Owner, ParsedEvent, Sign, System};

/// Every product's format. Where two would answer, the first does.
pub type Formats<'a> = &'a [&'static dyn Format];

/// How a product writes its logs.
pub trait Format: Sync {
    fn layouts(&self) -> &'static [&'static Layout] {
        &[]
    }

    fn logs(&self) -> &'static [&'static LogKind];

    /// Rows that share a needle are tried in this order.
    fn tables(&self) -> &'static [&'static Table];

    /// The text of each of its catalogue files.
    fn catalogue(&self) -> Vec<(Owner, &'static str)> {
        Vec::new()
    }

    /// The product's system, if a line bears the name of one of its loggers or exceptions.
    fn signed(&self, _line: &str) -> Option<System> {
        None
    }

    /// The product's system, if the start of a file or its name mentions it.
    fn mentioned_in(&self, _head: &Head<'_>) -> Option<System> {
        None
    }

    /// Adds what else the start of a file shows.
    fn add_hints(&self, _head: &Head<'_>, _hints: &mut Hints) {}

    /// The line may have been written as a server started, or by another program, and so shows no run alive.
    fn is_no_sign_of_life(&self, _line: &[u8]) -> bool {
        false
    }

    /// For a periodic line, the event that stands for it and its like.
    fn summary(&self, _event: &ParsedEvent, _wanted: Wanted) -> Option<Summary> {
        None
    }

    /// Takes `next` into the summary before it, if it belongs there.
    fn extend(&self, _summary: &mut ParsedEvent, _next: &ParsedEvent) -> bool {
        false
    }

    /// Drops texts that cannot become evidence, and returns how many of the events are done with. It is given the rest
    /// again after each block, and last at the end of the file.
    fn thin_texts(&self, events: &mut [ParsedEvent], _is_the_end: bool, _wanted: Wanted) -> usize {
        events.len()
    }

    /// Drops what the whole of a file shows to be of no interest.
    fn thin(&self, _events: &mut Vec<ParsedEvent>, _wanted: Wanted) {}

    /// How much of an event is kept. If no product says, all of it.
    fn keeping(&self, event: &ParsedEvent) -> Option<Keep>;

    /// The broker that an event says it is from.
    fn speaker(&self, _event: &ParsedEvent) -> Option<Identity> {
        None
    }

    /// Several programs write this event, so it does not prove who wrote the file.
    fn is_anyones(&self, _event: &ParsedEvent) -> bool {
        false
    }
}

/// What a periodic line is folded into.
pub struct Summary {
    pub event: ParsedEvent,
    /// The line is of interest by itself as well.
    pub keeps_original: bool,
}

#[derive(Clone, Copy)]
pub enum Keep {
    Whole,
    WithoutText,
    /// With its text only if it is the heaviest of its likeness so far in that minute. No other can become evidence.
    TextIfHeaviest {
        likeness: Likeness,
        weight: f64,
    },
    /// Only the first time that a file says it.
    Once,
    /// As part of the last summary of its kind, if [`Format::extend`] takes it.
    Summed {
        with_text: bool,
    },
}

/// Events with the same likeness are alike: any one of them proves as much as another of the same weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Likeness {
    kind: Discriminant<Kind>,
    variety: u8,
    sign: Option<Discriminant<Sign>>,
    subject: Option<Name>,
}

/// It is hashed for nearly every event, and these parts tell enough of them apart.
impl Hash for Likeness {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.subject.map_or(0, |subject| subject.precomputed_hash())).hash(state);
    }
}

impl Likeness {
    pub fn of(event: &ParsedEvent) -> Self {
        Self { kind: discriminant(&event.kind), variety: 0, sign: None, subject: None }
    }

    pub fn of_sign(self, sign: &Sign) -> Self {
        Self { sign: Some(discriminant(sign)), ..self }
    }

    pub fn of_variety(self, variety: u8) -> Self {
        Self { variety, ..self }
    }

    pub fn about(self, subject: Option<Name>) -> Self {
        Self { subject, ..self }
    }

    pub fn weighing(self, weight: f64) -> Keep {
        Keep::TextIfHeaviest { likeness: self, weight }
    }

    /// Only the first of a minute keeps its text.
    pub fn first_only(self) -> Keep {
        self.weighing(0.0)
    }
}
