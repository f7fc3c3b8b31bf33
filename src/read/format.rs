//! What reading asks of a product.

use std::mem::{Discriminant, discriminant};

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};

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

    /// The entries in its folder `catalogue`, as the JSON list that `build.rs` makes of them.
    fn catalogue(&self) -> Option<(Owner, &'static str)> {
        None
    }

    /// The names that its libraries go by in a line, whatever the layout, and its system.
    fn signatures(&self) -> Option<(System, &'static [&'static str])> {
        None
    }

    /// The product's system, if the start of a file or its name mentions it.
    fn mentioned_in(&self, _head: &Head<'_>) -> Option<System> {
        None
    }

    /// Adds what else the start of a file shows.
    fn add_hints(&self, _head: &Head<'_>, _hints: &mut Hints) {}

    /// Words of a collector's commonest lines, which on standard output may begin only after the start of the file.
    fn signs_of_pauses(&self) -> &'static [&'static str] {
        &[]
    }

    /// The line may have been written as a server started, or by another program, and so shows no run alive.
    fn is_no_sign_of_life(&self, _line: &str) -> bool {
        false
    }

    /// For a periodic line, how one event stands for it and its like.
    fn summary(&self, _event: &ParsedEvent, _wanted: Wanted) -> Option<Summary> {
        None
    }

    /// Drops texts that cannot become evidence, and returns how many of the events are done with. It is given the rest
    /// again after each block, and last at the end of the file.
    fn thin_texts(&self, events: &mut [ParsedEvent], _is_the_end: bool, _wanted: Wanted) -> usize {
        events.len()
    }

    /// The places, in order, of the events that those around them show to be of no interest. It is asked again as the
    /// file goes on, and last at its end.
    fn dull(&self, _events: &[ParsedEvent], _wanted: Wanted) -> Vec<usize> {
        Vec::new()
    }

    /// At the end of a file, puts its events into less room.
    fn condense(&self, _events: &mut Vec<ParsedEvent>, _wanted: Wanted) {}

    /// How much of an event is kept. If no product says, all of it.
    fn keeping(&self, event: &ParsedEvent) -> Option<Keep>;

    /// The broker that an event says it is from.
    fn speaker(&self, _event: &ParsedEvent) -> Option<Identity> {
        None
    }

    /// If its brokers may share a file: the one that a line names as its writer.
    fn speaker_of_a_line(&self) -> Option<fn(&str) -> Option<&str>> {
        None
    }

    /// Several programs write this event, so it does not prove who wrote the file.
    fn is_logged_by_any_role(&self, _event: &ParsedEvent) -> bool {
        false
    }
}

/// How periodic lines of one kind are folded.
pub struct Summary {
    /// The kind of a new summary, which has yet to be extended by its first line.
    pub begin: fn(&Kind) -> Kind,
    /// Takes a line into a summary, if it belongs there.
    pub extend: fn(&mut ParsedEvent, &ParsedEvent) -> bool,
    /// It keeps the text of the line that it stands at.
    pub is_cited: bool,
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
    /// Only the first time that a run says it.
    Once,
}

/// Events with the same likeness are alike: any one of them proves as much as another of the same weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Likeness {
    kind: Discriminant<Kind>,
    variety: u8,
    sign: Option<Discriminant<Sign>>,
    subject: Option<Name>,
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

/// The system of the first product whose logger or exception a text names. The products are the same in every call.
pub fn signed(formats: Formats<'_>, text: &str) -> Option<System> {
    static SIGNATURES: OnceLock<(AhoCorasick, Vec<System>)> = OnceLock::new();
    let (names, systems) = SIGNATURES.get_or_init(|| {
        let all = formats.iter().filter_map(|format| format.signatures());
        let (names, systems): (Vec<&str>, _) =
            all.flat_map(|(system, names)| names.iter().map(move |name| (*name, system))).unzip();
        (
            AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostFirst)
                .build(names)
                .expect("a few literals always build"),
            systems,
        )
    });
    names.find(text).map(|found| systems[found.pattern().as_usize()])
}
