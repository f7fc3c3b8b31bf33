//! Finds the records that are notices, and says what each is.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::catalogue::{Catalogue, Match};
use super::citing::{exception_words, matched_words};
use super::digest::ReadSettings;
use super::format::Formats;
use super::layout::{Layout, NoticesOf, begins_without_a_stamp};
use super::masking::unknown_wording;
use super::memory::{Memory, Remembered};
use super::needles::Needles;
use super::profile::Profile;
use super::records::{Few, level_of, record_around, told_lines, without_stamp};
use super::shapes::{Opening, Shapes, Sifted, Verdict};
use super::tallies::Tallies;
use super::trace::{is_exception_line, is_frame};
use crate::input::{Boundary, LineCounter, count_lines, decode};
use crate::model::{Entry, Level, Owner, Quotes, Remark, System, Wording};
use crate::time::Stamp;

/// Searches the blocks of one file.
pub struct Finder<'a> {
    catalogue: &'static Catalogue,
    formats: Formats<'a>,
    /// The product whose log it is, if its layout shows that.
    system: Option<System>,
    is_paste: bool,
    /// Its own errors are none of ours, and would crowd out those of the client library.
    is_an_applications: bool,
    begins: Boundary,
    /// Each line with a stamp begins a record, and no other does.
    goes_by_stamps: bool,
    layout: &'static Layout,
    /// One for each thread that reads the file. Those that are here are not in use.
    memories: Mutex<Vec<Memory>>,
}

/// A block, and what the search for events left of it.
pub struct Block<'a> {
    pub text: &'a [u8],
    pub first_line: u64,
    pub sifted: &'a Sifted,
    /// The starts of the records that gave an event, in order.
    pub with_events: &'a [usize],
}

impl Block<'_> {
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

    /// The line's stamp, and the line up to its end.
    #[inline(always)]
    fn stamp_of(&self, line: usize) -> Option<(Stamp, &[u8])> {
        let line = &self.text[self.line(line)?];
        Stamp::of_line(line).map(|(stamp, end)| (stamp, &line[..end]))
    }

    fn counter(&self) -> LineCounter<'_> {
        LineCounter::new(self.text, self.first_line).knowing(&self.sifted.line_ends)
    }
}

/// One record that is a notice.
struct Sighting<'a> {
    remark: Remark,
    stamp: Stamp,
    /// Where in the record its known wording is, or else its first line.
    offset: usize,
    record: &'a [u8],
    offsets: Few<usize>,
    texts: Few<Cow<'a, str>>,
    found: Option<Match>,
    formats: Formats<'a>,
}

impl<'a> Finder<'a> {
    pub fn new(settings: &ReadSettings, formats: Formats<'a>, profile: &Profile) -> Option<Self> {
        let (layout, is_paste) = (profile.layout, profile.hints.is_paste);
        let system = match layout.notices {
            NoticesOf::Product(system) => Some(system),
            NoticesOf::Anyone => None,
            NoticesOf::Nobody => return None,
        };
        let begins: Boundary = match layout.boundary {
            _ if is_paste => begins_in_a_paste,
            Some(own) => own,
            None => |_, line| Stamp::of_line(line).is_some(),
        };
        let is_an_applications = layout.is_custom() && profile.hints.has_client && !profile.hints.is_short;
        let catalogue = *settings.catalogue;
        let (goes_by_stamps, memories) = (!is_paste && layout.boundary.is_none(), Mutex::default());
        Some(Self {
            catalogue,
            formats,
            system,
            is_paste,
            is_an_applications,
            begins,
            goes_by_stamps,
            layout,
            memories,
        })
    }

    pub fn openings(&self) -> &'static Needles {
        self.catalogue.openings(self.system)
    }

    pub fn find(&self, block: &Block<'_>, shapes: &mut Shapes, tallies: &mut Tallies) {
        if self.is_paste {
            return self.find_in_a_paste(block, tallies);
        }
        let memories = || self.memories.lock().unwrap_or_else(PoisonError::into_inner);
        if block.sifted.openings.is_empty() {
            return;
        }
        let mut memory = memories().pop().unwrap_or_default();
        self.find_in_a_log(block, shapes, &mut memory, tallies);
        memories().push(memory);
    }

    fn find_in_a_log(&self, block: &Block<'_>, shapes: &mut Shapes, memory: &mut Memory, tallies: &mut Tallies) {
        let (mut lines, mut done) = (block.counter(), 0);
        let mut with_events = block.with_events.iter().copied().peekable();
        // A stamp is read to end one record, and needed again to begin the next.
        let (mut next_line, mut next_stamp) = (usize::MAX, None);
        for Opening { lines: run, shape } in &block.sifted.openings {
            let mut run = run.clone();
            while let Some(line) = run.next() {
                let start = block.line_start(line);
                while with_events.next_if(|with_event| *with_event < start).is_some() {}
                // In a storm nearly every record is a failed send, and its trace need not be gone through again.
                if start < done || with_events.peek() == Some(&start) {
                    continue;
                }
                let stamped = if line == next_line { next_stamp } else { block.stamp_of(line) };
                // A chatty warning comes many times with one stamp. The line after the run is not known yet.
                let is_repeated_in = |next: &usize| {
                    let next_start = block.line_start(*next);
                    with_events.clone().next().is_none_or(|with_event| with_event > next_start)
                        && stamped.is_some_and(|(_, to_stamp)| block.text[next_start..].starts_with(to_stamp))
                };
                let repeats = run.clone().take_while(is_repeated_in).count();
                if let (Some(shape), Some((stamp, _)), 1..) = (shape, stamped, repeats)
                    && self.goes_by_stamps
                    && self.counts(*shapes.verdict(*shape), stamp, repeats, tallies)
                {
                    (run.start, next_line, next_stamp) = (line + repeats, line + repeats, stamped);
                    done = block.line_start(run.start);
                    continue;
                }
                (next_line, next_stamp) = (line + 1, block.stamp_of(line + 1));
                let is_one_line = self.goes_by_stamps && next_stamp.is_some();
                let Some((stamp, _)) = stamped.filter(|_| is_one_line) else {
                    let record = record_around(block.text, start, done, self.begins);
                    done = record.end;
                    if !block.has_event_in(&record) {
                        self.tally(block.text, record, false, &mut lines, tallies);
                    }
                    continue;
                };
                done = block.line_start(next_line);
                let verdict = match shape {
                    Some(shape) => *shapes.verdict(*shape),
                    None => memory.recall(&block.text[start..done]).map(|what| what.verdict(tallies)),
                };
                if !self.counts(verdict, stamp, 1, tallies) {
                    let mut what = Remembered::of(self.tally(block.text, start..done, false, &mut lines, tallies));
                    match shape {
                        Some(shape) => *shapes.verdict(*shape) = Some(what.verdict(tallies)),
                        None => memory.note(what, &self.catalogue.numbered),
                    }
                }
            }
        }
    }

    /// Whether a verdict is all that is needed to count some records. If so, they are counted.
    #[inline(always)]
    fn counts(&self, verdict: Option<Verdict>, stamp: Stamp, records: usize, tallies: &mut Tallies) -> bool {
        match verdict {
            Some(Verdict::Wording(place)) => tallies.add_to_latest(place, self.layout.corrected(stamp), records as u64),
            Some(Verdict::NoNotice) => true,
            None => false,
        }
    }

    fn find_in_a_paste(&self, block: &Block<'_>, tallies: &mut Tallies) {
        let (mut lines, mut is_in_a_told_error) = (block.counter(), false);
        for record in records_of_a_paste(block.text) {
            let (text, has_event) = (&block.text[record.clone()], block.has_event_in(&record));
            // The message of an exception can run over several lines, and the trace then goes on.
            let goes_on = is_in_a_told_error && Stamp::of_line(text).is_none() && level_of(text).is_none();
            let is_an_error = level_of(text).is_some_and(|(level, _)| level >= Level::Warn);
            is_in_a_told_error = goes_on || (is_an_error && has_event);
            self.tally(block.text, record, goes_on || has_event, &mut lines, tallies);
        }
    }

    /// Counts a record if it is a notice, and says which.
    fn tally(
        &self,
        block: &[u8],
        record: Range<usize>,
        has_event: bool,
        lines: &mut LineCounter<'_>,
        tallies: &mut Tallies,
    ) -> Option<Remark> {
        let mut sighting = self.read(&block[record.clone()], has_event)?;
        if tallies.has_no_room_for(&sighting.remark) {
            sighting.remark.wording = Wording::Others;
        }
        tallies.add(&sighting.remark, sighting.stamp, || (lines.at(record.start + sighting.offset), sighting.quotes()));
        Some(sighting.remark)
    }

    fn read<'b>(&'b self, record: &'b [u8], has_event: bool) -> Option<Sighting<'b>> {
        let (offsets, texts) = told_lines(record);
        let first = texts.first()?;
        let level = level_of(first.as_bytes()).map(|(level, _)| level);
        let is_a_complaint = level.map_or(self.is_paste && is_exception_line(first), |level| level >= Level::Warn);
        let counts = |entry: &Entry| match level {
            None => entry.info || self.is_paste,
            Some(level) => level >= if entry.info { Level::Info } else { Level::Warn },
        };
        let applies = |entry: &Entry| entry.can_be_in(self.system) && (counts(entry) || self.is_paste);
        let found = self.catalogue.best_match(&texts, applies);
        if found.is_none() && (has_event || !is_a_complaint) {
            return None;
        }
        let system = match found.as_ref().map(|found| found.entry.owner) {
            Some(Owner::Product(system)) => Some(system),
            _ => texts.iter().find_map(|line| signed(self.formats, line)),
        };
        let wording = match &found {
            Some(Match { entry, pattern, .. }) => Wording::Known { entry, pattern },
            None if self.is_an_applications && system.is_none() => return None,
            None => unknown_wording(&texts),
        };
        let is_aside = has_event || wording.entry().is_some_and(|entry| !counts(entry));
        let stamp = Stamp::of_line(first.as_bytes()).map_or(Stamp::MISSING, |(stamp, _)| self.layout.corrected(stamp));
        let offset = offsets[found.as_ref().map_or(0, |found| found.line)];
        let remark = Remark { wording, level, system, is_aside };
        Some(Sighting { remark, stamp, offset, record, offsets, texts, found, formats: self.formats })
    }
}

impl Sighting<'_> {
    /// Few records are ever shown, so the work is left until now.
    fn quotes(&self) -> Option<Quotes> {
        let found = self.found.as_ref()?;
        let mut later = self.texts.iter().zip(&self.offsets).skip(found.line + 1);
        let exception = later.rfind(|(text, _)| is_exception_line(text)).and_then(|(text, offset)| {
            let lines_below = count_lines(&self.record[self.offsets[found.line]..*offset]) as u32;
            Some((lines_below, exception_words(text, signed(self.formats, text).is_some())?))
        });
        Some(Quotes { message: matched_words(&self.texts[found.line], found.place.clone()), exception })
    }
}

fn signed(formats: Formats<'_>, line: &str) -> Option<System> {
    formats.iter().find_map(|format| format.signed(line))
}

/// A paste may mix lines with stamps and without, and may stamp each line of a trace.
fn begins_in_a_paste(previous: &[u8], line: &[u8]) -> bool {
    if Stamp::of_line(line).is_none() {
        return begins_without_a_stamp(previous, line);
    }
    let (previous, text) = (without_stamp(previous), without_stamp(line));
    let is_exception = |line| is_exception_line(&decode(line));
    let is_its_exception = is_exception(text) && !is_exception(previous) && !is_frame(previous);
    !is_frame(text) && !text.starts_with(b"Caused by") && !is_its_exception
}

pub fn records_of_a_paste(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let record_at = |at: usize| (at < text.len()).then(|| record_around(text, at, at, begins_in_a_paste));
    std::iter::successors(record_at(0), move |record| record_at(record.end))
}
