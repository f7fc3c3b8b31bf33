//! Goes through the lines of a block that may open a notice. Most are judged as an earlier line was.

use std::ops::Range;
use std::sync::PoisonError;

use super::memory::Memory;
use super::records::{level_of, record_around};
use super::remarks::{Finder, records_of_a_paste};
use super::shapes::{Opening, Shapes, Sifted, Verdict};
use super::tallies::Tallies;
use crate::input::LineCounter;
use crate::model::Level;
use crate::time::Stamp;

/// A block, and what the search for events left of it.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a [u8],
    pub first_line: u64,
    pub sifted: &'a Sifted,
    /// The starts of the records that gave an event, in order.
    pub with_events: &'a [usize],
}

impl<'a> Block<'a> {
    fn has_event_in(&self, record: &Range<usize>) -> bool {
        let next = self.with_events.get(self.with_events.partition_point(|start| *start < record.start));
        next.is_some_and(|start| record.contains(start))
    }

    fn line_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |previous| self.sifted.line_ends[previous] + 1)
    }

    /// With its line feed.
    fn line(&self, index: usize) -> Option<Range<usize>> {
        let end = self.sifted.line_ends.get(index)? + 1;
        Some(self.line_start(index)..end)
    }

    #[inline(always)]
    fn stamp_of(&self, line: usize) -> Option<Stamped<'a>> {
        let line = &self.text[self.line(line)?];
        Stamp::of_line(line).map(|(stamp, end)| (stamp, &line[..end]))
    }

    fn counter(&self) -> LineCounter<'a> {
        LineCounter::new(self.text, self.first_line).knowing(&self.sifted.line_ends)
    }
}

/// A line's stamp, and the line up to the end of that.
type Stamped<'a> = (Stamp, &'a [u8]);

pub fn count_notices(finder: &Finder<'_>, block: Block<'_>, shapes: &mut Shapes, tallies: &mut Tallies) {
    if finder.is_paste {
        return count_in_a_paste(finder, block, tallies);
    }
    if block.sifted.openings.is_empty() {
        return;
    }
    let memories = || finder.memories.lock().unwrap_or_else(PoisonError::into_inner);
    let memory = memories().pop().unwrap_or_default();
    let (lines, with_events) = (block.counter(), block.with_events);
    let mut sweep = Sweep { finder, block, lines, with_events, done: 0, ahead: None, shapes, memory, tallies };
    for Opening { lines, shape } in &block.sifted.openings {
        let mut line = lines.start;
        while line < lines.end {
            line += sweep.take(line..lines.end, *shape);
        }
    }
    memories().push(sweep.memory);
}

struct Sweep<'a> {
    finder: &'a Finder<'a>,
    block: Block<'a>,
    lines: LineCounter<'a>,
    /// Those of the block's that have not been passed.
    with_events: &'a [usize],
    /// Where the last record ended.
    done: usize,
    /// A stamp is read to end one record, and needed again to begin the next.
    ahead: Option<(usize, Option<Stamped<'a>>)>,
    shapes: &'a mut Shapes,
    memory: Memory,
    tallies: &'a mut Tallies,
}

impl<'a> Sweep<'a> {
    /// Deals with the first of some lines of one shape, or with several. Returns how many.
    #[inline(always)]
    fn take(&mut self, run: Range<usize>, shape: Option<usize>) -> usize {
        let (line, start) = (run.start, self.block.line_start(run.start));
        self.with_events = &self.with_events[self.with_events.iter().take_while(|other| **other < start).count()..];
        // In a storm nearly every record is a failed send, and its trace need not be gone through again.
        if start < self.done || self.with_events.first() == Some(&start) {
            return 1;
        }
        let stamped = match self.ahead {
            Some((ahead, stamped)) if ahead == line => stamped,
            _ => self.block.stamp_of(line),
        };
        let Some(stamped @ (stamp, _)) = stamped.filter(|_| self.finder.goes_by_stamps) else {
            return self.take_record(start);
        };
        let repeats = self.repeats(run, stamped);
        if let Some(shape) = shape.filter(|_| repeats > 0)
            && let verdict = *self.shapes.verdict(shape)
            && self.counts(verdict, stamp, repeats)
        {
            (self.ahead, self.done) = (Some((line + repeats, Some(stamped))), self.block.line_start(line + repeats));
            return repeats;
        }
        let next_stamp = self.block.stamp_of(line + 1);
        self.ahead = Some((line + 1, next_stamp));
        if next_stamp.is_none() {
            return self.take_record(start);
        }
        self.done = self.block.line_start(line + 1);
        self.take_line(start..self.done, shape, stamp);
        1
    }

    /// A chatty warning comes many times with one stamp. Each line that such a one follows is a whole record.
    #[inline(always)]
    fn repeats(&self, run: Range<usize>, (_, to_the_stamp): Stamped<'a>) -> usize {
        let next_event = self.with_events.first().copied().unwrap_or(usize::MAX);
        let starts = run.skip(1).map(|line| self.block.line_start(line));
        starts.take_while(|start| *start < next_event && self.block.text[*start..].starts_with(to_the_stamp)).count()
    }

    fn take_record(&mut self, start: usize) -> usize {
        let record = record_around(self.block.text, start, self.done, self.finder.begins);
        self.done = record.end;
        if !self.block.has_event_in(&record) {
            self.finder.tally(self.block.text, record, false, &mut self.lines, self.tallies);
        }
        1
    }

    /// For a record of one line.
    #[inline(always)]
    fn take_line(&mut self, record: Range<usize>, shape: Option<usize>, stamp: Stamp) {
        let verdict = match shape {
            Some(shape) => *self.shapes.verdict(shape),
            None => self.memory.recall(&self.block.text[record.clone()]).map(|what| what.verdict(self.tallies)),
        };
        if self.counts(verdict, stamp, 1) {
            return;
        }
        let Some(mut what) = self.finder.tally(self.block.text, record, false, &mut self.lines, self.tallies) else {
            return;
        };
        match shape {
            Some(shape) => *self.shapes.verdict(shape) = Some(what.verdict(self.tallies)),
            None => self.memory.note(what, &self.finder.catalogue.numbered),
        }
    }

    /// Whether a verdict is all that is needed to count some records. If so, they are counted.
    #[inline(always)]
    fn counts(&mut self, verdict: Option<Verdict>, stamp: Stamp, records: usize) -> bool {
        match verdict {
            Some(Verdict::Wording(place)) => {
                self.tallies.add_to_latest(place, self.finder.layout.corrected(stamp), records as u64)
            }
            Some(Verdict::NoNotice) => true,
            None => false,
        }
    }
}

fn count_in_a_paste(finder: &Finder<'_>, block: Block<'_>, tallies: &mut Tallies) {
    let (mut lines, mut is_in_a_told_error) = (block.counter(), false);
    for record in records_of_a_paste(block.text) {
        let (text, has_event) = (&block.text[record.clone()], block.has_event_in(&record));
        // The message of an exception can run over several lines, and the trace then goes on.
        let goes_on = is_in_a_told_error && Stamp::of_line(text).is_none() && level_of(text).is_none();
        let is_an_error = level_of(text).is_some_and(|(level, _)| level >= Level::Warn);
        is_in_a_told_error = goes_on || (is_an_error && has_event);
        finder.tally(block.text, record, goes_on || has_event, &mut lines, tallies);
    }
}
