//! What a timeline or a story tells.

use super::name::Name;
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::Instant;

/// Equal happenings of one process fold into one entry. Each holds the id of its phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    /// Each line timed one thing. They are counted, with the longest given.
    Timed(&'static str),
    /// The same for stalls, which many lines can tell of: those that overlap are one.
    Stall(&'static str),
    /// Counted by lines.
    Lines(&'static str),
    /// Said once however often it is logged.
    State(&'static str),
    Setting(SettingChange),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SettingChange {
    pub key: Name,
    /// The old value and the new, unless they may be secret.
    pub values: Option<(Name, Name)>,
}

/// A step in what the cluster did about a broker's absence.
pub struct Turn {
    pub at: Instant,
    pub what: Phrase,
    /// It is worked out from many lines, so a timeline of the lines themselves lacks it.
    pub is_derived: bool,
}

impl SettingChange {
    pub fn phrase(self) -> Phrase {
        let key = Arg::term(self.key.as_str());
        match self.values {
            Some((old, new)) => phrase!("setting-changed", key, old, new),
            None => phrase!("secret-changed", key),
        }
    }
}
