//! Finds the entry that says most about a record.

use std::collections::BTreeMap;
use std::ops::Range;

use super::format::Formats;
use super::needles::Needles;
use super::pattern::{longest_literal, place_of};
use super::records::LEVEL_NEEDLES;
use crate::model::{Entry, Owner, System};
use strum::VariantArray;

pub struct Catalogue {
    pub entries: &'static [Entry],
    literals: Needles,
    /// For each literal, the patterns that it is the longest part of.
    patterns: Vec<Vec<(&'static Entry, &'static str)>>,
    /// For any log, and for each system's.
    openings: BTreeMap<Option<System>, Vec<&'static str>>,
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
        let read = |(owner, text)| {
            let entries: Vec<Entry> = serde_json::from_str(text).expect("a test reads the catalogue");
            entries.into_iter().map(move |entry| Entry { owner, ..entry })
        };
        let mut known = Vec::from_iter(formats.iter().filter_map(|format| format.catalogue()).flat_map(read));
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
        let openings_in = |log| {
            let at_any_level = entries.iter().filter(|entry| entry.info && entry.can_be_in(log));
            let literals = at_any_level.flat_map(|entry| &entry.pattern).map(|pattern| longest_literal(pattern));
            let signs_of_pauses = formats.iter().flat_map(|format| format.signs_of_pauses()).copied();
            (log, literals.chain(LEVEL_NEEDLES).chain(signs_of_pauses).collect())
        };
        let openings = System::VARIANTS.iter().copied().map(Some).chain([None]).map(openings_in).collect();
        Box::leak(Box::new(Self { entries, literals, patterns, openings }))
    }

    /// What a record holds that is worth a look: its level, an entry that counts at any level, or a sign of a pause.
    pub fn openings(&self, log: Option<System>) -> &[&'static str] {
        &self.openings[&log]
    }

    /// `lines` are those of one record, less its stack frames.
    pub fn best_match(&self, lines: &[impl AsRef<str>], applies: impl Fn(&Entry) -> bool) -> Option<Match> {
        let is_in_record = |pattern: &String| lines.iter().any(|line| place_of(pattern, line.as_ref()).is_some());
        // Of two exceptions, the later is the cause of the earlier.
        let worth =
            |found: &Match| (found.entry.owner == Owner::User, found.insight(), found.line, found.pattern.len());
        let mut best = None;
        for (line, text) in lines.iter().map(AsRef::as_ref).enumerate() {
            let found = self.literals.find(text.as_bytes()).into_iter();
            for (at, &(entry, pattern)) in
                found.flat_map(|(at, literal)| self.patterns[literal].iter().map(move |each| (at, each)))
            {
                let is_only_that_literal = || text[at..].starts_with(pattern).then(|| at..at + pattern.len());
                if applies(entry)
                    && let Some(place) = is_only_that_literal().or_else(|| place_of(pattern, text))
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
