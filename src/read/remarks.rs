//! Says whether a record is a notice, and which.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Mutex;

use super::catalogue::{Catalogue, Match};
use super::digest::ReadSettings;
use super::format::Formats;
use super::layout::{Layout, NoticesOf, begins_without_a_stamp};
use super::memory::{Memory, Remembered};
use super::needles::Needles;
use super::profile::Profile;
use super::records::{Few, level_of, record_around, told_lines, without_stamp};
use super::tallies::Tallies;
use super::wording::{matched_words, unknown_wording};
use crate::input::{Boundary, LineCounter, count_lines, decode};
use crate::model::{Entry, Level, Owner, Quotes, Remark, System, Wording};
use crate::text::{Quote, exception_in, is_exception_line, is_frame};
use crate::time::Stamp;

/// Judges the records of one file.
pub struct Finder<'a> {
    pub catalogue: &'static Catalogue,
    formats: Formats<'a>,
    /// The product whose log it is, if its layout shows that.
    system: Option<System>,
    pub is_paste: bool,
    /// Its own errors are none of ours, and would crowd out those of the client library.
    is_an_applications: bool,
    pub begins: Boundary,
    /// Each line with a stamp begins a record, and no other does.
    pub goes_by_stamps: bool,
    pub layout: &'static Layout,
    /// One for each thread that reads the file. Those that are here are not in use.
    pub memories: Mutex<Vec<Memory>>,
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

    /// Counts a record if it is a notice. Says what it is, if a record with other digits would be the same.
    pub fn tally(
        &self,
        block: &[u8],
        record: Range<usize>,
        has_event: bool,
        lines: &mut LineCounter<'_>,
        tallies: &mut Tallies,
    ) -> Option<Remembered> {
        let Some(mut sighting) = self.read(&block[record.clone()], has_event) else {
            return Some(Remembered::NoNotice);
        };
        let digits_matter = sighting.remark.wording.has_a_digit();
        if tallies.has_no_room_for(&sighting.remark) {
            sighting.remark.wording = Wording::Others;
        }
        tallies.add(&sighting.remark, sighting.stamp, || (lines.at(record.start + sighting.offset), sighting.quotes()));
        (!digits_matter).then(|| Remembered::of(sighting.remark))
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
        Some(Sighting { remark, stamp, offset, record, offsets, texts, found })
    }
}

impl Sighting<'_> {
    /// Few records are ever shown, so the work is left until now.
    fn quotes(&self) -> Option<Quotes> {
        let found = self.found.as_ref()?;
        let mut later = self.texts.iter().zip(&self.offsets).skip(found.line + 1);
        let exception = later.rfind(|(text, _)| is_exception_line(text)).and_then(|(text, offset)| {
            let lines_below = count_lines(&self.record[self.offsets[found.line]..*offset]) as u32;
            Some((lines_below, Quote::of_exception(exception_in(text)?)))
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
