//! Keeps the lines of a stream that lie around a line or a time, as far as they may be shown.

use super::citation::{LEVELS, message_of};
use super::layout::NoticesOf;
use super::profile::Profile;
use crate::model::{LineRef, ParsedEvent, Placed};
use crate::text::Quote;
use crate::time::{Instant, Local, Stamp};

/// What `mqdoctor show` is after.
#[derive(Clone, Debug)]
pub struct Sought {
    pub places: Vec<Place>,
    pub each_side: usize,
    pub quote_of: fn(LineRef<'_>) -> Option<Quote>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Line(u32),
    /// With what one wall clock showed then. While a file is read, it is not known which clock it follows.
    Time(Instant, Local),
}

#[derive(Clone, Debug)]
pub struct SeenLine {
    pub number: u32,
    /// Its own, or that of its record.
    pub stamp: Option<Stamp>,
    pub stamp_as_written: Quote,
    pub rest: Quote,
    /// A parser or the catalogue knows it.
    pub is_known: bool,
}

#[derive(Clone, Debug, Default)]
pub struct View {
    pub before: Vec<SeenLine>,
    /// The line at the place, and those after it.
    pub from: Vec<SeenLine>,
}

impl Sought {
    /// `number_of` and `known` take the index of a line in `block`.
    pub fn look(
        &self,
        views: &mut Vec<View>,
        block: &str,
        profile: &Profile,
        number_of: impl Fn(usize) -> u32,
        known: impl Fn(usize) -> Option<Quote>,
    ) {
        views.resize_with(self.places.len(), View::default);
        if views.iter().all(|view| view.from.len() > self.each_side) {
            return;
        }
        let lines = Vec::from_iter(block.lines());
        let stamp_of = |index: usize| lines[..=index].iter().rev().find_map(|line| profile.own_stamp(line));
        let is_a_products = matches!(profile.notices(), NoticesOf::Product(_));
        let seen = |index: usize| {
            let (line, known) = (lines[index], known(index));
            let (stamp, rest) = line.split_at(Quote::length_of_stamp(line));
            let message = Some(message_of(line)).filter(|message| message.len() <= rest.len()).unwrap_or(rest);
            let header = message.as_bytes().first().and_then(|first| rest.as_bytes().element_offset(first));
            SeenLine {
                number: number_of(index),
                stamp: stamp_of(index),
                stamp_as_written: Quote::of_stamp(stamp),
                rest: Quote::of_line((&rest[..header.unwrap_or(0)], message), &LEVELS, known.as_ref(), is_a_products),
                is_known: known.is_some(),
            }
        };
        for (place, view) in self.places.iter().zip(views) {
            let reached = match *place {
                _ if !view.from.is_empty() => Some(0),
                Place::Line(wanted) => (0..lines.len()).find(|index| number_of(*index) == wanted),
                Place::Time(instant, reading) => {
                    let is_due = |stamp: Stamp| stamp.instant().map_or(stamp.at >= reading, |at| at >= instant);
                    let ends_later = lines.len().checked_sub(1).and_then(stamp_of).is_some_and(is_due);
                    ends_later
                        .then(|| lines.iter().position(|line| profile.own_stamp(line).is_some_and(is_due)))
                        .flatten()
                }
            };
            let at = reached.unwrap_or(lines.len());
            view.before.extend((at.saturating_sub(self.each_side)..at).map(seen));
            view.before.drain(..view.before.len().saturating_sub(self.each_side));
            view.from.extend((at..lines.len()).take(self.each_side + 1 - view.from.len()).map(seen));
        }
    }

    /// `None` for a line of which only a name or a setting was picked out: the rest of it is as unknown as any.
    pub fn quote(&self, event: ParsedEvent) -> Option<Quote> {
        let event = event.at(Placed { end: Instant(0), file: 0, stretch: 0, whole_seconds: false });
        (self.quote_of)(LineRef::of(&event)).filter(|_| event.may_be_cited())
    }
}
