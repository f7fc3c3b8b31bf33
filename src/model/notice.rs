//! Warnings and errors that yield no event, folded by their wording.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::entry::{Entry, Owner, Rating};
use super::role::System;
use crate::phrase::{Arg, Phrase, phrase};
use crate::text::Quote;
use crate::time::Span;

/// From the least severe to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Level {
    Debug,
    Info,
    Warn,
    Error,
    Fatal,
}

/// What the records of one notice have in common.
#[derive(Clone, Debug)]
pub enum Wording {
    /// `pattern` is the one that the first record matched.
    Known { entry: &'static Entry, pattern: &'static str },
    /// The words that a message opens with, and the class that logged it.
    Unknown { opening: Quote, logger: Option<Arc<str>> },
    /// All the unknown wordings beyond [`MOST_UNKNOWN_WORDINGS`].
    Others,
}

/// For each file, and again for each host. Real logs have a few dozen.
pub const MOST_UNKNOWN_WORDINGS: usize = 500;

/// Equal for the wordings that are one notice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WordingKey {
    Known(&'static str),
    Unknown(Quote, Option<Arc<str>>),
    Others,
}

impl Wording {
    pub fn key(&self) -> WordingKey {
        match self {
            Self::Known { entry, .. } => WordingKey::Known(&entry.id),
            Self::Unknown { opening, logger } => WordingKey::Unknown(opening.clone(), logger.clone()),
            Self::Others => WordingKey::Others,
        }
    }

    pub fn shown(&self) -> Phrase {
        match self {
            Self::Known { entry, pattern } if entry.owner == Owner::User => Phrase::of(pattern.replace('*', "…")),
            Self::Known { pattern, .. } => Phrase::of(Arg::term(pattern.trim().replace('*', "…"))),
            Self::Unknown { opening, logger } => {
                let logger = logger.as_ref().map(|logger| Arg::term(logger.to_string()));
                let instead = phrase!("wording-withheld", logger);
                if &**opening == "…" { instead } else { Phrase::of(Arg::private(opening, instead)) }
            }
            Self::Others => phrase!("wording-others", most = MOST_UNKNOWN_WORDINGS),
        }
    }

    pub fn entry(&self) -> Option<&'static Entry> {
        match self {
            Self::Known { entry, .. } => Some(entry),
            _ => None,
        }
    }

    pub fn rating(&self) -> Rating {
        self.entry().map_or(Rating::Unknown, |entry| entry.rating)
    }

    pub fn owner(&self) -> Option<Owner> {
        self.entry().map(|entry| entry.owner)
    }
}

/// What is said in some records, and how.
#[derive(Clone, Debug)]
pub struct Remark {
    pub wording: Wording,
    /// `None` for a line that has none, as in a paste.
    pub level: Option<Level>,
    /// The product that it is known to be from, whichever log it is in.
    pub system: Option<System>,
    /// It is no notice in a whole log: it is below WARN, or an event as well. A paste is told all that it holds.
    pub is_aside: bool,
}

/// The records of one wording in one hour or minute of one file.
#[derive(Clone, Debug)]
pub struct Notice {
    pub remark: Remark,
    pub count: u64,
    /// `None` if the lines have no dates.
    pub span: Option<Span>,
    pub file: usize,
    pub line: u32,
    /// Of its first record, if the wording is known and that may be shown.
    pub quotes: Option<Box<Quotes>>,
}

/// The parts of a record that are safe to show.
#[derive(Clone, Debug)]
pub struct Quotes {
    pub message: Quote,
    /// Its root exception, and its line.
    pub exception: Option<(u32, Quote)>,
}
