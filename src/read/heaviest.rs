//! Which events set a record in their minute. Only those keep their text.

use foldhash::HashMap;

use super::format::Likeness;
use crate::time::{MINUTE, Millis, Stamp};

/// The weight of the heaviest event of each likeness in the current minute.
#[derive(Default)]
pub struct Records {
    minute: Millis,
    minutes_begun: usize,
    /// Each with the value that `minutes_begun` had then. Clearing the map every minute would cost more.
    heaviest: HashMap<Likeness, (usize, f64)>,
}

impl Records {
    pub fn is_broken_by(&mut self, stamp: Stamp, likeness: Likeness, weight: f64) -> bool {
        let minute = stamp.at.0 / MINUTE;
        if self.minute != minute || self.minutes_begun == 0 {
            (self.minute, self.minutes_begun) = (minute, self.minutes_begun + 1);
        }
        match self.heaviest.get_mut(&likeness) {
            Some((minute, record)) if *minute == self.minutes_begun && weight <= *record => return false,
            Some(old) => *old = (self.minutes_begun, weight),
            None => _ = self.heaviest.insert(likeness, (self.minutes_begun, weight)),
        }
        true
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
