//! Searches a block for the needles of the tables that apply to its file, and hands each hit to its parser.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use memchr::{memchr, memrchr};

use super::citation::{Citation, Sink};
use super::digest::ReadSettings;
use super::fields::has_any;
use super::format::Formats;
use super::head::GcText;
use super::hit::{Hit, LONGEST_PARSED_LINE, Message, Need, Table};
use super::layout::{Layout, STAMPED, Search};
use super::needles::{Needles, Occurrence};
use super::profile::Profile;
use super::remarks::Finder;
use super::shapes::{Searches, Shapes, Sifted};
use crate::input::{Decoder, LineCounter};
use crate::model::{Event, ParsedEvent, Shelf, Writer};
use crate::time::Stamp;

/// Reads the blocks of one file.
pub struct Scanner<'a> {
    pub notices: Option<Finder<'a>>,
    settings: &'a ReadSettings,
    layout: &'static Layout,
    gc: Option<GcText>,
    everything: Arc<Searcher>,
    identity_tables: Vec<&'static Table>,
}

impl<'a> Scanner<'a> {
    pub fn new(formats: Formats<'a>, profile: &Profile, settings: &'a ReadSettings) -> Self {
        let search = (profile.layout.search)(&profile.hints);
        let applies = |table: &&Table| match &search {
            Search::Only(tables) => tables.iter().any(|named| std::ptr::eq(*named, *table)),
            Search::Clients => table.writer.is_client(),
            Search::Everything => true,
        };
        let all = formats.iter().flat_map(|format| format.tables()).copied();
        let mut tables: Vec<&Table> = all.filter(applies).collect();
        let everything = Searcher::of(&tables);
        tables.retain(|table| table.need == Need::Identity);
        let notices = Finder::new(settings, formats, profile);
        Self {
            notices,
            settings,
            layout: profile.layout,
            gc: profile.hints.gc.clone(),
            everything,
            identity_tables: tables,
        }
    }

    /// Reads a block whose first line has the number `first_line`, and returns the number of the line after it.
    pub fn scan(&self, block: &[u8], sifted: &Sifted, first_line: u64, sink: &mut impl Sink) -> u64 {
        let counter = || {
            let counter = LineCounter::new(block, first_line);
            if sifted.line_ends.is_empty() { counter } else { counter.knowing(&sifted.line_ends) }
        };
        let mut lines = counter();
        self.everything.parse(block, &sifted.messages, &mut lines, self.layout, sink);
        if let Some(gc) = &self.gc {
            lines = counter();
            (gc.scan)(block, &mut lines, sink);
        }
        lines.at_end()
    }

    pub fn sift(&self, block: &[u8], shapes: &mut Shapes, sifted: &mut Sifted) {
        let messages = &self.everything.needles;
        let openings = self.notices.as_ref().map(Finder::openings);
        if !messages.is_empty() || openings.is_some() {
            let (numbered, is_chatter) = (&self.settings.catalogue.numbered, self.layout.is_chatter);
            shapes.sift(block, &Searches { messages, openings, numbered, is_chatter }, sifted);
        }
    }

    /// Like `scan`, for only who wrote the block and with what settings.
    pub fn skim(&self, block: &[u8], first_line: u64, sink: &mut impl Sink) -> u64 {
        let mut lines = LineCounter::new(block, first_line);
        Searcher::of(&self.identity_tables).scan(block, &mut lines, self.layout, sink);
        lines.at_end()
    }
}

/// What any product's parsers make of a few lines.
pub fn events_in(formats: Formats<'_>, text: &[u8]) -> Vec<ParsedEvent> {
    let tables: Vec<&Table> = formats.iter().flat_map(|format| format.tables()).copied().collect();
    let mut events = Vec::new();
    Searcher::of(&tables).scan(text, &mut LineCounter::new(text, 1), &STAMPED, &mut events);
    events
}

impl Sink for Vec<ParsedEvent> {
    fn push(&mut self, event: ParsedEvent, _: Citation<'_>) {
        Vec::push(self, event);
    }
}

/// The messages that share a needle.
type Rows = Vec<(Writer, &'static Message)>;

pub struct Searcher {
    needles: Needles,
    rows: Vec<Rows>,
}

impl Searcher {
    /// Thousands of files are searched with the same few sets of tables.
    fn of(tables: &[&'static Table]) -> Arc<Self> {
        static BUILT: Mutex<BTreeMap<Vec<usize>, Arc<Searcher>>> = Mutex::new(BTreeMap::new());
        let addresses = tables.iter().map(|table| std::ptr::from_ref(*table).addr()).collect();
        let rows = tables.iter().flat_map(|table| table.messages.iter().map(|message| (table.writer, message)));
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(addresses).or_insert_with(|| Arc::new(Self::new(rows))).clone()
    }

    pub fn new(rows: impl IntoIterator<Item = (Writer, &'static Message)>) -> Self {
        let mut by_needle: BTreeMap<&str, Rows> = BTreeMap::new();
        for (writer, message) in rows {
            by_needle.entry(message.needle).or_default().push((writer, message));
        }
        Self { needles: Needles::new(by_needle.keys().copied()), rows: by_needle.into_values().collect() }
    }

    pub fn scan(&self, block: &[u8], lines: &mut LineCounter<'_>, layout: &Layout, sink: &mut impl Sink) {
        self.parse(block, &self.needles.find(block), lines, layout, sink);
    }

    fn parse(
        &self,
        block: &[u8],
        hits: &[Occurrence],
        lines: &mut LineCounter<'_>,
        layout: &Layout,
        sink: &mut impl Sink,
    ) {
        if hits.is_empty() {
            return;
        }
        let (mut cursor, mut failure, decoder) = (Cursor::new(block), Failure::default(), Decoder::of(block));
        for (at, rows) in hits.iter().map(|&(at, needle)| (at, &self.rows[needle])) {
            cursor.move_to(at, lines);
            if rows[0].0.is_client() && failure.is_on_the_line_of(&cursor) {
                continue;
            }
            let from = cursor.start.max(at.saturating_sub(LONGEST_PARSED_LINE));
            let line = decoder.decode(&block[from..cursor.end.min(at + LONGEST_PARSED_LINE)]);
            let needle = rows[0].1.needle;
            let offset = if let Cow::Borrowed(_) = line { Some(at - from) } else { line.find(needle) };
            let Some(offset) = offset.filter(|offset| offset + needle.len() <= line.len()) else { continue };
            let (before, from_needle) = line.split_at(offset);
            let header = &block[cursor.header.0..cursor.header.1];
            let hit = Hit {
                line: &line,
                before,
                from_needle,
                rest: &from_needle[needle.len()..],
                header,
                following: &block[cursor.end..],
                decoder,
            };
            if rows[0].0.is_client() && failure.is_repeated_by(&cursor, &hit) {
                continue;
            }
            let parsed = |(writer, row): &(Writer, &Message)| (row.parse)(&hit).map(|found| (*writer, found));
            let Some((writer, found)) = rows.iter().find_map(parsed) else { continue };
            let when = layout.corrected(cursor.stamp.unwrap_or(Stamp::MISSING));
            // What is cited may be on a later line of the record.
            let cited_at = found.cited.as_ref().and_then(|cited| block.element_offset(cited.as_bytes().first()?));
            let (duration_ms, line_number) = (found.duration_ms, lines.at(cited_at.unwrap_or(at)));
            let event = Event { when, duration_ms, line: line_number, writer, kind: found.kind, text: None };
            if event.follows_a_run() {
                sink.begin_run(&event, &block[..cursor.header.0]);
            }
            if event.accounts_for_its_record() {
                sink.account_for(if cursor.stamp.is_some() { cursor.header.0 } else { cursor.start });
            }
            if event.shelf() == Shelf::SendErrors {
                failure = Failure::at(&cursor);
            }
            sink.push(
                event,
                found.cited.as_ref().map_or(Citation::Message(&line), |piece| Citation::Piece(piece.as_bytes())),
            );
        }
    }
}

/// The line of the current hit, and the stamped line that it belongs to. Only ever moves forward.
struct Cursor<'a> {
    block: &'a [u8],
    has_returns: bool,
    start: usize,
    end: usize,
    header: (usize, usize),
    stamp: Option<Stamp>,
}

impl<'a> Cursor<'a> {
    fn new(block: &'a [u8]) -> Self {
        Self { block, has_returns: memchr(b'\r', block).is_some(), start: 0, end: 0, header: (0, 0), stamp: None }
    }

    #[inline]
    fn move_to(&mut self, at: usize, lines: &mut LineCounter<'_>) {
        if at < self.end {
            return;
        }
        let (seen, mut line) = (self.end, self.line_around(at, lines));
        (self.start, self.end) = (line.start, line.end);
        while line.start >= seen {
            if let Some((stamp, _)) = Stamp::of_line(&self.block[line.clone()]) {
                (self.header, self.stamp) = ((line.start, line.end), Some(stamp));
                return;
            }
            let Some(previous_end) = line.start.checked_sub(1) else { return };
            line = self.line_around(previous_end, lines);
        }
    }

    /// A carriage return ends a line too.
    #[inline]
    fn line_around(&self, at: usize, lines: &mut LineCounter<'_>) -> Range<usize> {
        let line = lines.line_around(at);
        if !self.has_returns {
            return line;
        }
        match memchr(b'\r', &self.block[line.clone()]).map(|length| line.start + length) {
            None => line,
            Some(end) if end >= at => line.start..end,
            Some(first) => {
                let start = first + memrchr(b'\r', &self.block[first..at]).unwrap_or(0) + 1;
                start..memchr(b'\r', &self.block[at..line.end]).map_or(line.end, |length| at + length)
            }
        }
    }
}

/// The last failed send, so that the other lines of its stack trace are not counted again.
#[derive(Default)]
struct Failure {
    header: Option<(usize, usize)>,
    line_start: usize,
    /// It was read from a header, and the exception that belongs to it is still to come.
    awaits_exception: bool,
}

impl Failure {
    fn at(cursor: &Cursor<'_>) -> Self {
        let awaits_exception = cursor.stamp.is_some() && cursor.header.0 == cursor.start;
        Self { header: Some(cursor.header), line_start: cursor.start, awaits_exception }
    }

    fn is_on_the_line_of(&self, cursor: &Cursor<'_>) -> bool {
        self.header == Some(cursor.header) && self.line_start == cursor.start
    }

    fn is_repeated_by(&mut self, cursor: &Cursor<'_>, hit: &Hit<'_>) -> bool {
        if self.header != Some(cursor.header) {
            return false;
        }
        let is_cause = memchr(b' ', hit.before.as_bytes()).is_some()
            && has_any(hit.before, &["Caused by", "Suppressed", "nested exception"]);
        let repeats = is_cause || std::mem::take(&mut self.awaits_exception);
        if repeats {
            self.line_start = cursor.start;
        }
        repeats
    }
}
