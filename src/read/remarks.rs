//! Says whether a record is a notice, and which.

use std::ops::Range;

use super::catalogue::{Catalogue, Match};
use super::digest::ReadSettings;
use super::format::{Formats, signed};
use super::layout::{Layout, NoticesOf, begins_without_a_stamp};
use super::profile::Profile;
use super::records::{level_of, record_around, told_lines, without_stamp};
use super::wording::{matched_words, unknown_wording};
use crate::input::{Boundary, LineCounter, count_lines, decode};
use crate::model::{Entry, Level, Owner, Quotes, Remark, System, Wording};
use crate::text::{Quote, exception_in, is_exception_line, is_frame};
use crate::time::Stamp;

/// Judges the records of one file.
pub struct Finder<'a> {
    catalogue: &'static Catalogue,
    formats: Formats<'a>,
    /// The product whose log it is, if its layout shows that.
    system: Option<System>,
    is_paste: bool,
    /// Its own errors are none of ours, and would crowd out those of the client library.
    is_an_applications: bool,
    begins: Boundary,
    layout: &'static Layout,
}

/// One record that is a notice.
pub struct Sighting {
    pub remark: Remark,
    pub stamp: Stamp,
    /// The line of the block that has its known wording, or else its first.
    pub line: u32,
    /// From that line to the record's end.
    rest: Range<usize>,
    /// Where in that line the pattern of its entry is.
    pattern: Option<Range<usize>>,
}

impl<'a> Finder<'a> {
    pub fn new(settings: &ReadSettings, formats: Formats<'a>, profile: &Profile) -> Option<Self> {
        let (layout, hints) = (profile.layout, &profile.hints);
        let system = match profile.notices() {
            NoticesOf::Product(system) => Some(system),
            NoticesOf::Anyone => None,
            NoticesOf::Nobody => return None,
        };
        let begins: Boundary = match layout.boundary.filter(|_| layout.own_name.is_none()) {
            _ if hints.is_paste => begins_in_a_paste,
            Some(own) => own,
            None => |_, line| Stamp::of_line(line).is_some(),
        };
        let (catalogue, is_an_applications) = (*settings.catalogue, hints.is_an_applications);
        Some(Self { catalogue, formats, system, is_paste: hints.is_paste, is_an_applications, begins, layout })
    }

    pub fn openings(&self) -> &'static [&'static str] {
        self.catalogue.openings(self.system)
    }

    /// `openings` are the places that may be in a notice, and `with_events` where the records begin that gave an event.
    pub fn sightings(&self, block: &str, openings: &[usize], with_events: &[usize]) -> Vec<Sighting> {
        let (bytes, mut lines) = (block.as_bytes(), LineCounter::new(block.as_bytes()));
        let has_event = |record: &Range<usize>| {
            with_events
                .get(with_events.partition_point(|start| *start < record.start))
                .is_some_and(|start| record.contains(start))
        };
        let mut sightings = Vec::new();
        if self.is_paste {
            let mut is_in_a_told_error = false;
            for record in records_of_a_paste(bytes) {
                let (text, has_event) = (&bytes[record.clone()], has_event(&record));
                // The message of an exception can run over several lines, and the trace then goes on.
                let goes_on = is_in_a_told_error && Stamp::of_line(text).is_none() && level_of(text).is_none();
                is_in_a_told_error =
                    goes_on || (has_event && level_of(text).is_some_and(|(level, _)| level >= Level::Warn));
                sightings.extend(self.sighting(block, record, goes_on || has_event, &mut lines));
            }
            return sightings;
        }
        let mut done = 0;
        for &at in openings {
            if at >= done {
                let record = record_around(bytes, at, done, self.begins);
                done = record.end;
                if !has_event(&record) {
                    sightings.extend(self.sighting(block, record, false, &mut lines));
                }
            }
        }
        sightings
    }

    fn sighting(
        &self,
        block: &str,
        record: Range<usize>,
        has_event: bool,
        lines: &mut LineCounter<'_>,
    ) -> Option<Sighting> {
        let texts = told_lines(&block[record.clone()]);
        let first = *texts.first()?;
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
        let wording = match found {
            Some(Match { entry, pattern, .. }) => Wording::Known { entry, pattern },
            None if self.is_an_applications && system.is_none() => return None,
            None => unknown_wording(&texts),
        };
        let is_aside = has_event || wording.entry().is_some_and(|entry| !counts(entry));
        let start =
            block.as_bytes().element_offset(texts[found.as_ref().map_or(0, |found| found.line)].as_bytes().first()?)?;
        Some(Sighting {
            remark: Remark { wording, level, system, is_aside },
            stamp: Stamp::of_line(first.as_bytes()).map_or(Stamp::MISSING, |(stamp, _)| self.layout.corrected(stamp)),
            line: lines.at(start),
            rest: start..record.end,
            pattern: found.map(|found| found.place),
        })
    }
}

impl Sighting {
    /// Few records are ever shown, so the work is left until now.
    pub fn quotes(&self, block: &[u8], formats: Formats<'_>, in_the_file: impl Fn(u32) -> u32) -> Option<Quotes> {
        let rest = &decode(&block[self.rest.clone()]);
        let (pattern, texts) = (self.pattern.clone()?, told_lines(rest));
        let exception = texts[1..].iter().rev().find_map(|text| exception_in(text)).and_then(|exception| {
            let above = &rest.as_bytes()[..rest.as_bytes().element_offset(exception.as_bytes().first()?)?];
            let is_a_products = signed(formats, exception.split([':', ' ']).next()?).is_some();
            let quote =
                if is_a_products { Quote::of_products_exception(exception) } else { Quote::of_exception(exception) };
            Some((in_the_file(self.line + count_lines(above) as u32), quote))
        });
        Some(Quotes { message: matched_words(texts[0], pattern), exception })
    }
}

/// A paste may mix lines with stamps and without, and may stamp each line of a trace.
fn begins_in_a_paste(previous: &[u8], line: &[u8]) -> bool {
    if Stamp::of_line(line).is_none() {
        return begins_without_a_stamp(previous, line);
    }
    let (previous, text) = (decode(previous), decode(line));
    let (previous, text) = (without_stamp(&previous), without_stamp(&text));
    let is_its_exception = is_exception_line(text) && !is_exception_line(previous) && !is_frame(previous.as_bytes());
    !is_frame(text.as_bytes()) && !text.starts_with("Caused by") && !is_its_exception
}

pub fn records_of_a_paste(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let record_at = |at: usize| (at < text.len()).then(|| record_around(text, at, at, begins_in_a_paste));
    std::iter::successors(record_at(0), move |record| record_at(record.end))
}
