//! The folding sink: periodic lines become summaries, and repeats lose their text.
//!
//! Folding the pieces of a file and appending them gives the same events as folding it whole.

use std::mem::{Discriminant, discriminant};

use foldhash::HashSet;

use super::dense::Dense;
use super::digest::ReadSettings;
use super::format::{Formats, Keep};
use super::heaviest::Records;
use super::quote::{Citation, Sink};
use super::scan::Scanner;
use super::shapes::{Shapes, Sifted};
use super::sweep::{Block, count_notices};
use super::tallies::{Tallied, Tallies};
use crate::input::lines;
use crate::model::{Kind, ParsedEvent, Shelf, Writer};
use crate::time::Stamp;

/// A list of events counts as full when the room left is less than its length divided by this.
const SPARE_ROOM: usize = 16;
/// The start of a file may be far denser than the rest.
const LARGEST_GROWTH: f64 = 64.0;

pub struct Fold<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    events: Vec<ParsedEvent>,
    pub dense: Dense,
    is_a_piece: bool,
    /// For each event of a piece, whether the text before the piece can change what is kept of it.
    is_open: Vec<bool>,
    /// The index of the last summary of each kind, which later lines may still add to.
    open_summaries: Vec<(Discriminant<Kind>, usize)>,
    /// So many events have lost the texts that they are going to.
    thinned: usize,
    records: Records,
    /// Pauses are read in a pass of their own, so their minutes are tracked apart.
    collector_records: Records,

    shapes: Shapes,
    sifted: Sifted,
    notices: Tallies,
    /// Where the records of the current block begin that gave an event.
    with_events: Vec<usize>,
    said_once: HashSet<Kind>,
    /// The stamp of the last line so far that shows a server running.
    pub last_life: Option<Stamp>,
    /// The starts that came before any such line, which the text before this one may hold.
    early_starts: Vec<(u32, Writer)>,
    pub ends: Option<(Stamp, Stamp)>,
    pub lines: u64,
    pub bytes: u64,
    /// That of the whole file, or 0 if it is not known.
    pub size: u64,
}

impl<'a> Fold<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self {
            formats,
            settings,
            events: Vec::new(),
            dense: Dense::default(),
            is_a_piece: false,
            is_open: Vec::new(),
            open_summaries: Vec::new(),
            thinned: 0,
            records: Records::default(),
            collector_records: Records::default(),
            shapes: Shapes::default(),
            sifted: Sifted::default(),
            notices: Tallies::of_a_file(settings.wanted.minutes_of_notices),
            with_events: Vec::new(),
            said_once: HashSet::default(),
            last_life: None,
            early_starts: Vec::new(),
            ends: None,
            lines: 0,
            bytes: 0,
            size: 0,
        }
    }

    /// An empty fold for a piece of the same file, which is to be appended to the file's own.
    pub fn for_a_piece(&self) -> Self {
        Self { notices: self.notices.for_a_piece(), is_a_piece: true, ..Self::new(self.formats, self.settings) }
    }

    pub fn take(&mut self, block: &[u8], scanner: &Scanner<'_>) {
        let stamp = |line| Stamp::of_line(line).map(|(stamp, _)| stamp);
        let ends = lines(block).find_map(stamp).and_then(|first| Some((first, lines(block).rev().find_map(stamp)?)));
        let is_early =
            |stamp: Stamp| stamp.has_date() && self.settings.skim_before.is_some_and(|limit| stamp.at < limit);
        let first_line = self.lines + 1;
        let next_line = if ends.is_some_and(|(first, last)| is_early(first) && is_early(last)) {
            scanner.skim(block, first_line, self)
        } else {
            let mut sifted = std::mem::take(&mut self.sifted);
            scanner.sift(block, &mut self.shapes, &mut sifted);
            let next_line = scanner.scan(block, &sifted, first_line, self);
            if let Some(finder) = &scanner.notices {
                let block = Block { text: block, first_line, sifted: &sifted, with_events: &self.with_events };
                count_notices(finder, block, &mut self.shapes, &mut self.notices);
            }
            self.sifted = sifted;
            next_line
        };
        self.with_events.clear();
        self.last_life = self.last_life_in(block);
        self.advance(ends, next_line - first_line, block.len() as u64);
    }

    /// Adds the fold of the text that follows this one's.
    pub fn append(&mut self, next: Self) {
        let lines_before = u32::try_from(self.lines).unwrap_or(u32::MAX);
        for (line, writer) in next.early_starts {
            self.end_run(self.last_life, line.saturating_add(lines_before), writer);
        }
        self.last_life = next.last_life.or(self.last_life);

        for (mut event, is_open) in next.events.into_iter().zip(next.is_open) {
            event.line = event.line.saturating_add(lines_before);
            if is_open { self.add(event, None) } else { self.keep(event, false) }
        }
        self.records.go_on_with(next.records);
        self.collector_records.go_on_with(next.collector_records);
        self.notices.append(next.notices, lines_before);
        self.advance(next.ends, next.lines, next.bytes);
    }

    pub fn finish(mut self) -> (Vec<ParsedEvent>, Vec<Tallied>) {
        self.thin_texts(true);
        self.formats.iter().for_each(|format| format.thin(&mut self.events, self.settings.wanted));
        self.events.extend(self.notices.raised());

        if !self.events.is_sorted_by_key(|event| event.line) {
            self.events.sort_by_key(|event| event.line);
        }
        // With a little room, the few events of a process's other files are merged in without a move.
        self.events.shrink_to(self.events.len() + self.events.len() / SPARE_ROOM);
        (self.events, self.notices.into_wordings())
    }

    fn last_life_in(&self, text: &[u8]) -> Option<Stamp> {
        let is_a_sign = |line: &&[u8]| !self.formats.iter().any(|format| format.is_no_sign_of_life(line));
        lines(text).rev().filter(is_a_sign).find_map(Stamp::of_line).map(|(stamp, _)| stamp).or(self.last_life)
    }

    fn end_run(&mut self, last_life: Option<Stamp>, next_start: u32, writer: Writer) {
        match last_life {
            Some(stamp) => self.keep(ParsedEvent::last_line(stamp, next_start - 1, writer), false),
            None => self.early_starts.push((next_start, writer)),
        }
    }

    fn advance(&mut self, ends: Option<(Stamp, Stamp)>, lines: u64, bytes: u64) {
        self.ends = ends.map(|(first, last)| (self.ends.map_or(first, |(first, _)| first), last)).or(self.ends);
        self.lines += lines;
        self.bytes += bytes;
        if self.is_a_piece {
            return;
        }
        if self.dense.report_to(&self.settings.storm) {
            let mut thinned = None;
            self.dense.begin_folding(&mut self.events, |old, new| {
                self.open_summaries.iter_mut().filter(|(_, open)| *open == old).for_each(|(_, open)| *open = new);
                thinned = thinned.or((old >= self.thinned).then_some(new));
            });
            self.thinned = thinned.unwrap_or(self.events.len());
        }
        self.thin_texts(false);
        self.make_room(bytes);
    }

    fn thin_texts(&mut self, is_the_end: bool) {
        let (events, wanted) = (&mut self.events[self.thinned..], self.settings.wanted);
        self.thinned +=
            self.formats.iter().map(|format| format.thin_texts(events, is_the_end, wanted)).min().unwrap_or(0);
    }

    /// Room for the events that the rest of the file is likely to give. Each doubling would move them to fresh memory.
    fn make_room(&mut self, bytes_a_step: u64) {
        let held = self.events.len();
        let added = (held as u64 * bytes_a_step).checked_div(self.bytes).unwrap_or(0) as usize;
        if self.bytes < self.size && self.events.capacity() - held < held / SPARE_ROOM + added {
            let files_worth = (self.size as f64 / self.bytes as f64).min(LARGEST_GROWTH);
            self.events.reserve_exact((held as f64 * (files_worth - 1.0 + 0.25)) as usize);
        }
    }

    fn keeping(&self, event: &ParsedEvent) -> Keep {
        self.formats.iter().find_map(|format| format.keeping(event)).unwrap_or(Keep::Whole)
    }

    /// `text` is given for a fresh event; one from another fold has its own, or lost it for good.
    #[inline(always)]
    fn add(&mut self, mut event: ParsedEvent, text: Option<Citation<'_>>) {
        let (is_citable, is_open) = match self.keeping(&event) {
            Keep::Summed { with_text } if let Some(summary) = self.summary_joined_by(&event) => {
                // It may now stand for this line.
                if with_text && summary.line == event.line {
                    summary.text = event.text.or_else(|| text.map(Citation::excerpt));
                }
                return;
            }
            Keep::Summed { with_text } => (with_text, true),
            Keep::Once if !self.said_once.insert(event.kind.clone()) => return,
            Keep::Once => (true, true),
            Keep::Whole => (true, false),
            Keep::WithoutText => (false, false),
            Keep::TextIfHeaviest { likeness, weight } => {
                let records =
                    if event.writer == Writer::Collector { &mut self.collector_records } else { &mut self.records };
                (records.is_broken_by(event.when, likeness, weight), records.is_in_its_first_minute())
            }
        };
        match (is_citable, text) {
            (true, Some(text)) => event.text = Some(text.excerpt()),
            (true, None) => {}
            (false, _) => event.text = None,
        }
        self.keep(event, is_open);
    }

    /// A piece leaves the folding to its file, which alone sees all the attempts of a send.
    #[inline(always)]
    fn keep(&mut self, event: ParsedEvent, is_open: bool) {
        if self.is_a_piece {
            self.is_open.push(is_open);
            self.events.push(event);
        } else {
            self.dense.add(event, &mut self.events);
        }
    }

    /// If it joins none, it becomes the open summary of its kind.
    fn summary_joined_by(&mut self, event: &ParsedEvent) -> Option<&mut ParsedEvent> {
        let (kind, next_index) = (discriminant(&event.kind), self.events.len());
        let Some((_, open)) = self.open_summaries.iter_mut().find(|(other, _)| *other == kind) else {
            self.open_summaries.push((kind, next_index));
            return None;
        };
        let summary = &mut self.events[*open];
        if self.formats.iter().any(|format| format.extend(summary, event)) {
            return Some(summary);
        }
        *open = next_index;
        None
    }
}

impl Sink for Fold<'_> {
    fn account_for(&mut self, record_start: usize) {
        self.with_events.push(record_start);
    }

    fn begin_run(&mut self, event: &ParsedEvent, before: &[u8]) {
        self.end_run(self.last_life_in(before), event.line, event.writer);
    }

    fn push(&mut self, event: ParsedEvent, text: Citation<'_>) {
        if event.shelf() == Shelf::Others
            && let Some(summary) = self.formats.iter().find_map(|format| format.summary(&event, self.settings.wanted))
        {
            self.add(summary.event, Some(text));
            if !summary.keeps_original {
                return;
            }
        }
        self.add(event, Some(text));
    }
}
