//! Searches a block for the needles of some tables, and hands each hit to its parser.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use memchr::{memchr, memrchr};

use super::citation::Citation;
use super::fields::has_any;
use super::format::Formats;
use super::hit::{Found, Hit, LONGEST_PARSED_LINE, Message, Table};
use super::layout::{Layout, STAMPED};
use super::needles::Needles;
use crate::input::LineCounter;
use crate::input::lines;
use crate::model::{Event, ParsedEvent, Shelf, Writer};
use crate::time::Stamp;

pub struct Searcher {
    needles: Needles,
    meanings: Vec<Meaning>,
}

/// Why a needle is searched for.
#[derive(Default)]
struct Meaning {
    /// The messages that share it.
    rows: Vec<(Writer, &'static Message)>,
    may_open_a_notice: bool,
}

/// What a search found, each in order of position.
#[derive(Default)]
pub struct Searched {
    pub events: Vec<(ParsedEvent, Citation)>,
    /// Where a record may be a notice.
    pub openings: Vec<usize>,
    /// Where the records begin that gave an event, and so are none.
    pub with_events: Vec<usize>,
    /// Where the records begin with which a process does.
    pub run_starts: Vec<usize>,
}

/// What any product's parsers make of a few lines.
pub fn events_in(formats: Formats<'_>, text: &str) -> Vec<ParsedEvent> {
    Searcher::of(&Vec::from_iter(formats.iter().flat_map(|format| format.tables()).copied()), &[]).events_in(text)
}

impl Searcher {
    /// Thousands of files are searched with the same few sets of tables, so each is built once.
    pub fn of(tables: &[&'static Table], openings: &'static [&'static str]) -> &'static Self {
        static BUILT: Mutex<BTreeMap<Vec<usize>, &Searcher>> = Mutex::new(BTreeMap::new());
        let addresses = tables.iter().map(|table| std::ptr::from_ref(*table).addr()).chain([openings.as_ptr().addr()]);
        let rows = tables.iter().flat_map(|table| table.messages.iter().map(|message| (table.writer, message)));
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(addresses.collect()).or_insert_with(|| Box::leak(Box::new(Self::new(rows, openings))))
    }

    pub fn new(rows: impl IntoIterator<Item = (Writer, &'static Message)>, openings: &[&'static str]) -> Self {
        let mut by_needle: BTreeMap<&str, Meaning> = BTreeMap::new();
        rows.into_iter().for_each(|row| by_needle.entry(row.1.needle).or_default().rows.push(row));
        openings.iter().for_each(|needle| by_needle.entry(needle).or_default().may_open_a_notice = true);
        Self { needles: Needles::new(by_needle.keys().copied()), meanings: by_needle.into_values().collect() }
    }

    pub fn events_in(&self, text: &str) -> Vec<ParsedEvent> {
        let found = self.search(text, &mut LineCounter::new(text.as_bytes()), &STAMPED, false);
        found.events.into_iter().map(|(event, _)| event).collect()
    }

    pub fn search(&self, block: &str, counter: &mut LineCounter<'_>, layout: &Layout, is_doubled: bool) -> Searched {
        let (mut searched, mut cursor, mut failure) = (Searched::default(), Cursor::new(block), Failure::default());
        let mut copied_line_end = None;
        let occurrences = self.needles.find(block.as_bytes());
        searched.events.reserve(occurrences.len());
        for (at, needle) in occurrences {
            let Meaning { rows, may_open_a_notice } = &self.meanings[needle];
            searched.openings.extend(may_open_a_notice.then_some(at));
            let Some((first_writer, first_row)) = rows.first() else { continue };
            cursor.move_to(at);
            let Some(hit) = cursor.hit(at, first_row.needle) else { continue };
            if is_doubled && cursor.is_at_a_copy_within_a_record() {
                copied_line_end = Some(cursor.line.end);
                continue;
            }
            // Like every other event of such a file, that of a copied line is given twice, to be paired off.
            let is_copied = copied_line_end.is_some_and(|end| block[end..cursor.line.start].trim_ascii().is_empty());
            if first_writer.is_client() && failure.is_repeated_by(&cursor, &hit) {
                continue;
            }
            for &(writer, row) in rows {
                let Some(found) = (row.parse)(&hit) else { continue };
                let citation = match found.cited {
                    Some(piece) => Citation::of_piece(block, piece),
                    None => Citation::of_message(block, hit.line),
                };
                // What is cited may be on a later line of the record.
                let line = counter.at(citation.start().max(cursor.line.start));
                let when = layout.corrected(cursor.stamp.unwrap_or(Stamp::MISSING));
                let Found { kind, duration_ms, .. } = found;
                let (event, citation) =
                    searched.events.push_mut((Event { when, duration_ms, line, writer, kind, text: None }, citation));
                if event.follows_a_run() {
                    searched.run_starts.extend(repeat_n(cursor.header.start, 1 + usize::from(is_copied)));
                }
                if event.accounts_for_its_record() {
                    searched.with_events.push(if cursor.stamp.is_some() {
                        cursor.header.start
                    } else {
                        cursor.line.start
                    });
                }
                if event.shelf() == Shelf::SendErrors {
                    failure = Failure::at(&cursor);
                }
                if is_copied {
                    let copy = (event.clone(), citation.clone());
                    searched.events.push(copy);
                }
                break;
            }
        }
        searched
    }
}

/// The line of the current hit, and the stamped line that it belongs to. Only ever moves forward.
struct Cursor<'a> {
    block: &'a str,
    line: Range<usize>,
    header: Range<usize>,
    stamp: Option<Stamp>,
}

impl<'a> Cursor<'a> {
    fn new(block: &'a str) -> Self {
        Self { block, line: 0..0, header: 0..0, stamp: None }
    }

    fn move_to(&mut self, at: usize) {
        if at < self.line.end {
            return;
        }
        let (seen, mut line) = (self.line.end, self.line_around(at));
        self.line = line.clone();
        while line.start >= seen {
            if let Some((stamp, _)) = Stamp::of_line(&self.block.as_bytes()[line.clone()]) {
                (self.header, self.stamp) = (line, Some(stamp));
                return;
            }
            let Some(previous_end) = line.start.checked_sub(1) else { return };
            line = self.line_around(previous_end);
        }
    }

    /// A shipper that sends each line twice gives a trace two first lines, and itself twice in one.
    fn is_at_a_copy_within_a_record(&self) -> bool {
        let (line, mut below) = (&self.block[self.line.clone()], lines(&self.block[self.line.end..]));
        let is_in_a_trace = |line: &str| Stamp::of_line(line.as_bytes()).is_none();
        below.next() == Some(line.trim_end()) && (is_in_a_trace(line) || below.next().is_some_and(is_in_a_trace))
    }

    /// Without its line end.
    fn line_around(&self, at: usize) -> Range<usize> {
        let bytes = self.block.as_bytes();
        let start = memrchr(b'\n', &bytes[..at]).map_or(0, |previous| previous + 1);
        let end = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        start..end - usize::from(bytes[start..end].ends_with(b"\r"))
    }

    fn hit(&self, at: usize, needle: &str) -> Option<Hit<'a>> {
        let block = self.block;
        let start = block.ceil_char_boundary(self.line.start.max(at.saturating_sub(LONGEST_PARSED_LINE)));
        let end = block.floor_char_boundary(self.line.end.min(at + LONGEST_PARSED_LINE));
        Some(Hit {
            line: &block[start..end],
            before: block.get(start..at)?,
            from_needle: block.get(at..end)?,
            rest: block.get(at + needle.len()..end)?,
            header: &block[self.header.clone()],
            following: &block[self.line.end..],
        })
    }
}

/// The last failed send, so that the other lines of its stack trace are not counted again.
#[derive(Default)]
struct Failure {
    header: Option<Range<usize>>,
    line_start: usize,
    /// It was read from a header, and the exception that belongs to it is still to come.
    awaits_exception: bool,
}

impl Failure {
    fn at(cursor: &Cursor<'_>) -> Self {
        let awaits_exception = cursor.stamp.is_some() && cursor.header == cursor.line;
        Self { header: Some(cursor.header.clone()), line_start: cursor.line.start, awaits_exception }
    }

    fn is_repeated_by(&mut self, cursor: &Cursor<'_>, hit: &Hit<'_>) -> bool {
        let repeats = self.header.as_ref() == Some(&cursor.header)
            && (self.line_start == cursor.line.start
                || has_any(hit.before, &["Caused by", "Suppressed", "nested exception"])
                || std::mem::take(&mut self.awaits_exception));
        if repeats {
            self.line_start = cursor.line.start;
        }
        repeats
    }
}
