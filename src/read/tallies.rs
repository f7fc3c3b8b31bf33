//! Counts the notices of one file by wording and by the hour or minute.

use foldhash::HashMap;

use crate::model::{MOST_UNKNOWN_WORDINGS, Quotes, Remark, Wording, WordingKey};
use crate::time::{HOUR, MINUTE, Millis, Stamp};

/// The records of one wording in one hour or minute.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Its start, on the file's own clock.
    period: Millis,
    pub count: u64,
    pub first: Stamp,
    pub last: Stamp,
    /// That of the first record in the file.
    pub line: u32,
    pub quotes: Option<Box<Quotes>>,
}

/// All that a file says in one wording.
#[derive(Clone, Debug)]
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
}

impl Tallies {
    pub fn new(by_the_minute: bool) -> Self {
        let period = if by_the_minute { MINUTE } else { HOUR };
        Self { period, wordings: Vec::new(), index: HashMap::default(), room: MOST_UNKNOWN_WORDINGS }
    }

    /// Returns the record's tally if that is new.
    pub fn add(
        &mut self,
        remark: &Remark,
        stamp: Stamp,
        line: u32,
        quotes: impl FnOnce() -> Option<Quotes>,
    ) -> Option<&Tally> {
        // Each tally of these becomes an event, which must not depend on the command.
        let raises = remark.wording.entry().is_some_and(|entry| entry.raises.is_some());
        let length = if raises { MINUTE } else { self.period };
        let period = stamp.at.0 - stamp.at.0.rem_euclid(length);
        let tallies = &mut self.wording_of(remark).tallies;
        match tallies.binary_search_by_key(&period, |tally| tally.period) {
            Ok(place) => {
                let tally = &mut tallies[place];
                tally.count += 1;
                tally.first = std::cmp::min_by_key(tally.first, stamp, |stamp| stamp.at);
                tally.last = std::cmp::max_by_key(stamp, tally.last, |stamp| stamp.at);
                None
            }
            Err(place) => {
                // Only the first record of the period that is asked about is shown, and any minute may begin that.
                let may_be_shown = length == MINUTE || !tallies[..place].iter().any(|earlier| earlier.first.has_date());
                let quotes = may_be_shown.then(quotes).flatten().map(Box::new);
                tallies.insert(place, Tally { period, count: 1, first: stamp, last: stamp, line, quotes });
                Some(&tallies[place])
            }
        }
    }

    pub fn into_wordings(self) -> Vec<Tallied> {
        self.wordings
    }

    fn wording_of(&mut self, remark: &Remark) -> &mut Tallied {
        let key = (remark.wording.key(), remark.is_aside);
        let is_unknown = matches!(remark.wording, Wording::Unknown { .. });
        let index = match self.index.get(&key) {
            Some(index) => *index,
            None if is_unknown && self.room == 0 => {
                return self.wording_of(&Remark { wording: Wording::Others, ..remark.clone() });
            }
            None => {
                self.room -= usize::from(is_unknown);
                self.index.insert(key, self.wordings.len());
                self.wordings.push(Tallied { remark: remark.clone(), tallies: Vec::new() });
                self.wordings.len() - 1
            }
        };
        let own = &mut self.wordings[index];
        own.remark.level = own.remark.level.max(remark.level);
        own.remark.system = own.remark.system.max(remark.system);
        own
    }
}
