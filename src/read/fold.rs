//! The folding sink: periodic lines become summaries, and repeats lose their text.
//!
//! Folding the pieces of a file and appending them gives the same events as folding it whole.

use foldhash::{HashMap, HashSet};

use super::dense::Dense;
use super::digest::ReadSettings;
use super::format::{Formats, Keep, Likeness};
use super::quote::{Citation, Sink};
use super::remarks::Block;
use super::scan::Scanner;
use super::shapes::Shapes;
use super::tallies::{Tallied, Tallies};
use crate::input::lines;
use crate::model::{Kind, ParsedEvent, Writer};
use crate::time::{MINUTE, Millis, Stamp};

pub struct Fold<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    events: Vec<ParsedEvent>,
    pub dense: Dense,
    is_a_piece: bool,
    /// The index of the last summary of each kind, which later lines may still add to.
    open_summaries: Vec<(Likeness, usize)>,
    records: Records,
    /// Pauses are read in a pass of their own, so their minutes are tracked apart.
    collector_records: Records,

    shapes: Shapes,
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
}

impl<'a> Fold<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self {
            formats,
            settings,
            events: Vec::new(),
            dense: Dense::default(),
            is_a_piece: false,
            open_summaries: Vec::new(),
            records: Records::default(),
            collector_records: Records::default(),
            shapes: Shapes::default(),
            notices: Tallies::of_a_file(settings.wanted.minutes_of_notices),
            with_events: Vec::new(),
            said_once: HashSet::default(),
            last_life: None,
            early_starts: Vec::new(),
            ends: None,
            lines: 0,
            bytes: 0,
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
            let sifted = scanner.sift(block, &mut self.shapes);
            let next_line = scanner.scan(block, &sifted, first_line, self);
            if let Some(finder) = &scanner.notices {
                let block = Block { text: block, first_line, sifted: &sifted, with_events: &self.with_events };
                finder.find(&block, &mut self.shapes, &mut self.notices);
            }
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
        for mut event in next.events {
            event.line = event.line.saturating_add(lines_before);
            // One that lost its text set no record in its piece, so it sets none here.
            let is_still_open = event.text.is_some() || matches!(self.keeping(&event), Keep::Summed { .. });
            if is_still_open { self.add(event, None) } else { self.keep(event) }
        }
        self.notices.append(next.notices, lines_before);
        self.advance(next.ends, next.lines, next.bytes);
    }

    pub fn finish(mut self) -> (Vec<ParsedEvent>, Vec<Tallied>) {
        self.formats.iter().for_each(|format| format.thin(&mut self.events, self.settings.wanted));
        self.events.extend(self.notices.raised());
        self.events.append(&mut self.dense.into_events());
        if !self.events.is_sorted_by_key(|event| event.line) {
            self.events.sort_by_key(|event| event.line);
        }
        // With a little room, the few events of a process's other files are merged in without a move.
        self.events.shrink_to(self.events.len() + self.events.len() / 32);
        (self.events, self.notices.into_wordings())
    }

    fn last_life_in(&self, text: &[u8]) -> Option<Stamp> {
        let is_a_sign = |line: &&[u8]| !self.formats.iter().any(|format| format.is_no_sign_of_life(line));
        lines(text).rev().filter(is_a_sign).find_map(Stamp::of_line).map(|(stamp, _)| stamp).or(self.last_life)
    }

    fn end_run(&mut self, last_life: Option<Stamp>, next_start: u32, writer: Writer) {
        match last_life {
            Some(stamp) => self.events.push(ParsedEvent::last_line(stamp, next_start - 1, writer)),
            None => self.early_starts.push((next_start, writer)),
        }
    }

    fn advance(&mut self, ends: Option<(Stamp, Stamp)>, lines: u64, bytes: u64) {
        self.ends = ends.map(|(first, last)| (self.ends.map_or(first, |(first, _)| first), last)).or(self.ends);
        self.lines += lines;
        self.bytes += bytes;
        self.dense.fold(&self.settings.storm);
    }

    fn keeping(&self, event: &ParsedEvent) -> Keep {
        self.formats.iter().find_map(|format| format.keeping(event)).unwrap_or(Keep::Whole)
    }

    /// `text` is given for a fresh event; one from another fold has its own, or lost it for good.
    fn add(&mut self, mut event: ParsedEvent, text: Option<Citation<'_>>) {
        let is_citable = match self.keeping(&event) {
            Keep::Summed { .. } if self.joins_summary(&event) => return,
            Keep::Summed { with_text } => with_text,
            Keep::Once if !self.said_once.insert(event.kind.clone()) => return,
            Keep::Whole | Keep::Once => true,
            Keep::WithoutText => false,
            Keep::TextIfHeaviest { likeness, weight } => {
                let records =
                    if event.writer == Writer::Collector { &mut self.collector_records } else { &mut self.records };
                records.is_broken_by(event.when, likeness, weight)
            }
        };
        event.text = if is_citable { event.text.take().or_else(|| text.map(Citation::excerpt)) } else { None };
        self.keep(event);
    }

    /// A piece leaves the folding to its file, which alone sees all the attempts of a send.
    fn keep(&mut self, event: ParsedEvent) {
        if event.is_dense() && !self.is_a_piece { self.dense.push(event) } else { self.events.push(event) }
    }

    /// If it does not, it becomes the open summary of its kind.
    fn joins_summary(&mut self, event: &ParsedEvent) -> bool {
        let (likeness, next_index) = (Likeness::of(event), self.events.len());
        let Some((_, open)) = self.open_summaries.iter_mut().find(|(other, _)| *other == likeness) else {
            self.open_summaries.push((likeness, next_index));
            return false;
        };
        let joins = self.formats.iter().any(|format| format.extend(&mut self.events[*open], event));
        if !joins {
            *open = next_index;
        }
        joins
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
        if let Some(summary) = self.formats.iter().find_map(|format| format.summary(&event, self.settings.wanted)) {
            self.add(summary.event, Some(text));
            if !summary.keeps_original {
                return;
            }
        }
        self.add(event, Some(text));
    }
}

/// The weight of the heaviest event of each likeness in the current minute.
#[derive(Default)]
struct Records {
    minute: Millis,
    heaviest: HashMap<Likeness, f64>,
}

impl Records {
    fn is_broken_by(&mut self, stamp: Stamp, likeness: Likeness, weight: f64) -> bool {
        let minute = stamp.at.0 / MINUTE;
        if self.minute != minute {
            self.minute = minute;
            self.heaviest.clear();
        }
        let record = self.heaviest.entry(likeness).or_insert(f64::NEG_INFINITY);
        let is_broken = weight > *record;
        *record = record.max(weight);
        is_broken
    }
}
