//! Counts the notices of one file by wording and by the hour or minute.
//!
//! Counting the pieces of a file and appending them gives the same as counting it whole.

use std::sync::{Arc, OnceLock};

use crate::model::{Event, MOST_UNKNOWN_WORDINGS, ParsedEvent, Quotes, Remark, Wording, WordingKey};
use crate::text::Excerpt;
use crate::time::{HOUR, MINUTE, Millis, Stamp};
use foldhash::{HashMap, HashSet};

/// The records of one wording in one hour or minute.
#[derive(Debug)]
pub struct Tally {
    period: Period,
    pub count: u64,
    pub first: Stamp,
    pub last: Stamp,
    /// That of the first record in the file.
    pub line: u32,
    pub quotes: Option<Quotes>,
}

/// All that a file says in one wording.
#[derive(Debug)]
pub struct Tallied {
    pub remark: Remark,
    /// In order of time.
    pub tallies: Vec<Tally>,
}

pub struct Tallies {
    period: Millis,
    /// In the order of their first lines.
    wordings: Vec<Tallied>,
    index: HashMap<(WordingKey, bool), usize>,
    /// How many more unknown wordings are told apart.
    room: usize,
    /// All that the file tells apart, once it has room for no more. Its pieces need not keep any other.
    told_apart: Arc<OnceLock<HashSet<(WordingKey, bool)>>>,
}

impl Tallies {
    pub fn of_a_file(by_the_minute: bool) -> Self {
        let period = if by_the_minute { MINUTE } else { HOUR };
        Self {
            period,
            wordings: Vec::new(),
            index: HashMap::default(),
            room: MOST_UNKNOWN_WORDINGS,
            told_apart: Arc::default(),
        }
    }

    /// Until the file is full, a piece cannot know which of its wordings will fit. Its own size bounds their number.
    pub fn for_a_piece(&self) -> Self {
        let told_apart = self.told_apart.clone();
        Self { period: self.period, wordings: Vec::new(), index: HashMap::default(), room: usize::MAX, told_apart }
    }

    /// The file is known to count it among the others.
    pub fn has_no_room_for(&self, remark: &Remark) -> bool {
        let is_left_out = |told_apart: &HashSet<_>| !told_apart.contains(&(remark.wording.key(), remark.is_aside));
        matches!(remark.wording, Wording::Unknown { .. }) && self.told_apart.get().is_some_and(is_left_out)
    }

    /// `first_record` gives the line and the quotes for a new tally.
    pub fn add(&mut self, remark: &Remark, stamp: Stamp, first_record: impl FnOnce() -> (u32, Option<Quotes>)) {
        // Each tally of these becomes an event, which must not depend on the command.
        let raises = remark.wording.entry().is_some_and(|entry| entry.raises.is_some());
        let period = Period::of(stamp, if raises { MINUTE } else { self.period });
        let fresh = || {
            let (line, quotes) = first_record();
            Tally { period, count: 0, first: stamp, last: stamp, line, quotes }
        };
        let place = self.place_of(remark);
        self.wordings[place].tally_of(period, fresh).add(1, stamp, stamp);
    }

    /// Counts more records of a wording, if their stamp falls in the period of that wording's latest tally.
    #[inline(always)]
    pub fn add_to_latest(&mut self, wording: usize, stamp: Stamp, count: u64) -> bool {
        let latest = self.wordings[wording].tallies.last_mut().filter(|latest| latest.period.contains(stamp.at.0));
        latest.map(|latest| latest.add(count, stamp, stamp)).is_some()
    }

    /// Adds the tallies of the text that follows, which begins after `lines_before`.
    pub fn append(&mut self, next: Self, lines_before: u32) {
        for Tallied { remark, tallies } in next.wordings {
            let place = self.place_of(&remark);
            for tally in tallies {
                let Tally { period, count, first, last, .. } = tally;
                let line = tally.line.saturating_add(lines_before);
                let own = self.wordings[place].tally_of(period, || Tally { count: 0, line, ..tally });
                own.add(count, first, last);
                own.line = own.line.min(line);
            }
        }
    }

    /// An event for each minute in which an entry that raises a symptom was logged.
    pub fn raised(&self) -> impl Iterator<Item = ParsedEvent> {
        let raising = self.wordings.iter().filter(|each| !each.remark.is_aside);
        let raising = raising.filter_map(|each| Some((each.remark.wording.entry()?.raises?, &each.tallies)));
        raising.flat_map(|(raised, tallies)| {
            tallies.iter().map(move |tally| Event {
                line: tally.line,
                kind: raised.kind(),
                text: tally.quotes.as_ref().map(|quotes| Excerpt::new(&quotes.message)),
                ..Event::placeholder(tally.first)
            })
        })
    }

    pub fn into_wordings(self) -> Vec<Tallied> {
        self.wordings
    }

    pub fn place_of(&mut self, remark: &Remark) -> usize {
        let key = (remark.wording.key(), remark.is_aside);
        let is_unknown = matches!(remark.wording, Wording::Unknown { .. });
        let index = match self.index.get(&key) {
            Some(index) => *index,
            None if is_unknown && self.room == 0 => {
                return self.place_of(&Remark { wording: Wording::Others, ..remark.clone() });
            }
            None => {
                self.room -= usize::from(is_unknown);
                self.index.insert(key, self.wordings.len());
                if self.room == 0 {
                    self.told_apart.get_or_init(|| self.index.keys().cloned().collect());
                }
                self.wordings.push(Tallied { remark: remark.clone(), tallies: Vec::new() });
                self.wordings.len() - 1
            }
        };
        let own = &mut self.wordings[index];
        own.remark.level = own.remark.level.max(remark.level);
        own.remark.system = own.remark.system.max(remark.system);
        index
    }
}

impl Tallied {
    fn tally_of(&mut self, period: Period, fresh: impl FnOnce() -> Tally) -> &mut Tally {
        let place = self.tallies.binary_search_by_key(&period, |tally| tally.period).unwrap_or_else(|place| {
            // Most wordings are rare, and a first push would make room for four.
            self.tallies.reserve_exact(usize::from(self.tallies.is_empty()));
            self.tallies.insert(place, fresh());
            place
        });
        &mut self.tallies[place]
    }
}

/// A minute or an hour of the file's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Period {
    start: Millis,
    end: Millis,
}

impl Period {
    fn of(stamp: Stamp, length: Millis) -> Self {
        let start = stamp.at.0 - stamp.at.0.rem_euclid(length);
        Self { start, end: start + length }
    }

    fn contains(self, at: Millis) -> bool {
        (self.start..self.end).contains(&at)
    }
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, count: u64, first: Stamp, last: Stamp) {
        self.count += count;
        if first.at < self.first.at {
            self.first = first;
        }
        if last.at > self.last.at {
            self.last = last;
        }
    }
}
