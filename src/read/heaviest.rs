//! Which events set a record in their minute. Only those keep their text.

use foldhash::HashMap;

use super::format::Likeness;
use crate::time::{MINUTE, Millis, Stamp};

/// The weight of the heaviest event of each likeness in the current minute.
#[derive(Default)]
pub struct Records {
    minute: Millis,
    minutes_begun: usize,
    heaviest: HashMap<Likeness, f64>,
}

impl Records {
    pub fn is_broken_by(&mut self, stamp: Stamp, likeness: Likeness, weight: f64) -> bool {
        let minute = stamp.at.0 / MINUTE;
        if self.minute != minute || self.minutes_begun == 0 {
            (self.minute, self.minutes_begun) = (minute, self.minutes_begun + 1);
            self.heaviest.clear();
        }
        let record = self.heaviest.entry(likeness).or_insert(f64::NEG_INFINITY);
        let is_broken = weight > *record;
        *record = record.max(weight);
        is_broken
    }

    /// In a piece of a file, only that minute can have records from the piece before.
    pub fn is_in_its_first_minute(&self) -> bool {
        self.minutes_begun <= 1
    }

    /// `next` are those of the following piece, whose first minute has been gone through again.
    pub fn go_on_with(&mut self, next: Self) {
        if !next.is_in_its_first_minute() {
            *self = next;
        }
    }
}
