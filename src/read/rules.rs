//! The text of a user's rules file, which has the format of the catalogue's files.

use serde::Deserialize;
use toml::Spanned;

use super::pattern::{longest_literal, place_of};
use crate::input::count_lines;
use crate::model::Entry;
use crate::phrase::{Arg, Phrase, phrase};

const FORMAT: u32 = 1;
/// A shorter literal would be found in half the lines of a log.
const SHORTEST_LITERAL: usize = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    #[serde(default)]
    message: Vec<Spanned<Entry>>,
}

/// Whatever else a later format changes, it keeps this.
#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

/// An error gives the line and the reason.
pub fn rules_in(text: &str) -> Result<Vec<Entry>, Phrase> {
    let fault_at = |offset: usize, reason: Arg| {
        let line = count_lines(&text.as_bytes()[..offset.min(text.len())]) + 1;
        phrase!("rules-fault", line = Arg::term(line.to_string()), reason)
    };
    let malformed =
        |error: toml::de::Error| fault_at(error.span().map_or(0, |span| span.start), error.message().into());
    if let Some(format) = toml::from_str::<Version>(text).map_err(malformed)?.format.filter(|format| *format != FORMAT)
    {
        return Err(phrase!("rules-other-format", format, known = FORMAT));
    }
    let mut entries: Vec<Entry> = Vec::new();
    for entry in toml::from_str::<File>(text).map_err(malformed)?.message {
        if let Some(reason) = fault_in(entry.get_ref(), &entries) {
            return Err(fault_at(entry.span().start, reason.into()));
        }
        entries.push(entry.into_inner());
    }
    if entries.is_empty() { Err(phrase!("rules-empty")) } else { Ok(entries) }
}

fn fault_in(entry: &Entry, earlier: &[Entry]) -> Option<Phrase> {
    let id = &entry.id;
    let is_vague = |pattern: &&String| longest_literal(pattern).trim().len() < SHORTEST_LITERAL;
    let is_matched = |line: &str| entry.pattern.iter().any(|pattern| place_of(pattern, line).is_some());
    if earlier.iter().any(|other| other.id == *id) {
        Some(phrase!("rules-id-taken", id))
    } else if entry.pattern.is_empty() {
        Some(phrase!("rules-without-pattern", id))
    } else if let Some(pattern) = entry.pattern.iter().find(is_vague) {
        Some(phrase!("rules-vague-pattern", pattern, shortest = SHORTEST_LITERAL))
    } else if entry.example.as_ref().is_some_and(|example| !example.lines().any(is_matched)) {
        Some(phrase!("rules-example-unmatched", id))
    } else {
        None
    }
}
