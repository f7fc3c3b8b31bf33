//! Finds the entry that says most about a record.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::OnceLock;

use super::format::Formats;
use super::needles::Needles;
use super::pattern::{longest_literal, place_of};
use super::records::LEVEL_NEEDLES;
use super::rules::catalogue_entries;
use crate::model::{Entry, Owner, System};

pub struct Catalogue {
    pub entries: &'static [Entry],
    literals: Needles,
    /// For each literal, the patterns that it is the longest part of.
    patterns: Vec<Vec<(&'static Entry, &'static str)>>,
    /// What a line holds, with zeros for digits, if its digits can decide which entry or message it matches.
    pub numbered: Needles,
    /// For each system's logs and for any log, built when the first such file is read.
    openings: [OnceLock<Needles>; 3],
}

/// An entry, and where its pattern is.
pub struct Match {
    pub entry: &'static Entry,
    pub pattern: &'static str,
    /// An index into the lines that were given.
    pub line: usize,
    pub place: Range<usize>,
}

/// How much a match says, from least to most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Insight {
    WrapperInTrace,
    Wrapper,
    Exception,
    Message,
    MessageAndException,
}

impl Catalogue {
    /// A user's rule replaces the entry with the same id. It is kept until the process ends.
    pub fn new(formats: Formats<'_>, mut entries: Vec<Entry>) -> &'static Self {
        let files: Vec<(Owner, &str)> = formats.iter().flat_map(|format| format.catalogue()).collect();
        let read = |(owner, text)| catalogue_entries(text).into_iter().map(move |entry| Entry { owner, ..entry });
        let mut known: Vec<Entry> = files.into_iter().flat_map(read).collect();
        known.retain(|entry| entries.iter().all(|rule| rule.id != entry.id));
        entries.append(&mut known);
        let entries: &[Entry] = entries.leak();

        let mut by_literal: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for entry in entries {
            for pattern in &entry.pattern {
                by_literal.entry(longest_literal(pattern)).or_default().push((entry, pattern.as_str()));
            }
        }
        let (literals, patterns) = (Needles::new(by_literal.keys().copied()), by_literal.into_values().collect());
        let numbered = numbered(formats, entries);
        Box::leak(Box::new(Self { entries, literals, patterns, numbered, openings: Default::default() }))
    }

    /// What any record holds that can be a notice: its level, or an entry that counts at any level.
    pub fn openings(&self, log: Option<System>) -> &Needles {
        self.openings[log.map_or(0, |system| 1 + system as usize)].get_or_init(|| {
            let at_any_level = self.entries.iter().filter(|entry| entry.info && entry.can_be_in(log));
            let literals = at_any_level.flat_map(|entry| &entry.pattern).map(|pattern| longest_literal(pattern));
            Needles::new(literals.chain(LEVEL_NEEDLES))
        })
    }

    /// `lines` are those of one record, less its stack frames.
    pub fn best_match(&self, lines: &[impl AsRef<str>], applies: impl Fn(&Entry) -> bool) -> Option<Match> {
        let is_in_record = |pattern: &String| lines.iter().any(|line| place_of(pattern, line.as_ref()).is_some());
        // Of two exceptions, the later is the cause of the earlier.
        let worth =
            |found: &Match| (found.entry.owner == Owner::User, found.insight(), found.line, found.pattern.len());
        let mut best = None;
        for (line, text) in lines.iter().map(AsRef::as_ref).enumerate() {
            for &(entry, pattern) in self.literals.find(text.as_bytes()).iter().flat_map(|(_, at)| &self.patterns[*at])
            {
                if applies(entry)
                    && let Some(place) = place_of(pattern, text)
                    && (entry.exception.is_empty() || entry.exception.iter().any(is_in_record))
                {
                    let found = Match { entry, pattern, line, place };
                    if best.as_ref().is_none_or(|best| worth(&found) >= worth(best)) {
                        best = Some(found);
                    }
                }
            }
        }
        best
    }
}

fn numbered(formats: Formats<'_>, entries: &[Entry]) -> Needles {
    let has_a_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let patterns = entries.iter().flat_map(|entry| entry.pattern.iter().chain(&entry.exception));
    let of_patterns = patterns.filter(|pattern| has_a_digit(pattern)).map(|pattern| longest_literal(pattern));
    let messages = formats.iter().flat_map(|format| format.tables()).flat_map(|table| table.messages);
    let needles = messages.map(|message| message.needle).chain(LEVEL_NEEDLES);
    let numbered = needles.filter(|needle| has_a_digit(needle)).chain(of_patterns);
    let zeroed: BTreeSet<String> = numbered.map(|literal| literal.replace(|c: char| c.is_ascii_digit(), "0")).collect();
    Needles::new(zeroed.into_iter().map(|literal| &*literal.leak()))
}

impl Match {
    fn insight(&self) -> Insight {
        match (self.entry.wrapper, self.line) {
            (true, 0) => Insight::Wrapper,
            (true, _) => Insight::WrapperInTrace,
            _ if !self.entry.exception.is_empty() => Insight::MessageAndException,
            (false, 0) => Insight::Message,
            (false, _) => Insight::Exception,
        }
    }
}
