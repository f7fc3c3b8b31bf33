//! Takes the blocks of a file, or of a piece of one, and holds all that they have given so far.
//!
//! Folding the pieces of a file and appending them gives the same events as folding it whole.

use super::citation::{Citation, Sink};
use super::digest::ReadSettings;
use super::format::Formats;
use super::kept::Kept;
use super::scan::Scanner;
use super::shapes::{Shapes, Sifted};
use super::sweep::{Block, count_notices};
use super::tallies::{Tallied, Tallies};
use crate::input::lines;
use crate::model::{ParsedEvent, Writer};
use crate::time::Stamp;

pub struct Fold<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    kept: Kept<'a>,
    shapes: Shapes,
    sifted: Sifted,
    notices: Tallies,
    /// Where the records of the current block begin that gave an event.
    with_events: Vec<usize>,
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
            kept: Kept::new(formats, settings),
            shapes: Shapes::default(),
            sifted: Sifted::default(),
            notices: Tallies::of_a_file(settings.wanted.minutes_of_notices),
            with_events: Vec::new(),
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
        Self {
            notices: self.notices.for_a_piece(),
            kept: self.kept.for_a_piece(),
            ..Self::new(self.formats, self.settings)
        }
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
        self.kept.append(next.kept, lines_before);
        self.notices.append(next.notices, lines_before);
        self.advance(next.ends, next.lines, next.bytes);
    }

    pub fn finish(self) -> (Vec<ParsedEvent>, Vec<Tallied>) {
        (self.kept.finish(self.notices.raised()), self.notices.into_wordings())
    }

    fn last_life_in(&self, text: &[u8]) -> Option<Stamp> {
        let is_a_sign = |line: &&[u8]| !self.formats.iter().any(|format| format.is_no_sign_of_life(line));
        lines(text).rev().filter(is_a_sign).find_map(Stamp::of_line).map(|(stamp, _)| stamp).or(self.last_life)
    }

    fn end_run(&mut self, last_life: Option<Stamp>, next_start: u32, writer: Writer) {
        match last_life {
            Some(stamp) => self.kept.keep(ParsedEvent::last_line(stamp, next_start - 1, writer), false),
            None => self.early_starts.push((next_start, writer)),
        }
    }

    fn advance(&mut self, ends: Option<(Stamp, Stamp)>, lines: u64, bytes: u64) {
        self.ends = ends.map(|(first, last)| (self.ends.map_or(first, |(first, _)| first), last)).or(self.ends);
        self.lines += lines;
        self.bytes += bytes;
        self.kept.settle();
        if self.bytes > 0 && self.bytes < self.size {
            self.kept.make_room(bytes as f64 / self.bytes as f64, self.size as f64 / self.bytes as f64);
        }
    }

    /// Its dense events are still one for each line.
    pub fn awaits_folding(&self) -> bool {
        self.kept.has_single_events()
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
        self.kept.push(event, text);
    }
}
