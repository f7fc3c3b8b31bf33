//! The events of a file that can come by the million. In a storm they are counted by the second.
//!
//! Whether there is a storm is decided for all files at once, by their total. So the library's line about a failure
//! and the application's are treated alike, and it does not matter which file is read first.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::{ParsedEvent, Retries};
use crate::time::{Millis, SECOND};

/// Up to this many dense events, which take about 25 MiB in all stages together, each is kept.
pub const MOST_SINGLE_EVENTS: usize = 100_000;
/// A second has few likenesses, but for the partitions of a large topic. An event is tried against the latest ones.
const MOST_OPEN_CROWDS: usize = 256;

/// Counts the dense events of all files.
pub struct Storm {
    seen: AtomicUsize,
    most_single_events: usize,
}

impl Storm {
    pub fn beyond(most_single_events: usize) -> Self {
        Self { seen: AtomicUsize::new(0), most_single_events }
    }

    pub fn is_on(&self) -> bool {
        self.seen.load(Ordering::Relaxed) > self.most_single_events
    }
}

/// Adds events to those of one file, which are in the order of their lines.
#[derive(Default)]
pub struct Dense {
    /// From then on, dense events join crowds.
    is_in_a_storm: bool,
    /// The dense events that are kept singly, and how many of them the storm has been told of.
    single: usize,
    reported: usize,
    /// The places of the latest crowds, the very latest first.
    crowds: VecDeque<usize>,
    retries: Retries,
}

impl Dense {
    #[inline(always)]
    pub fn add(&mut self, mut event: ParsedEvent, events: &mut Vec<ParsedEvent>) {
        if event.is_dense() {
            if !self.is_in_a_storm {
                self.single += 1;
            } else if self.joins_a_crowd(&mut event, events) {
                return;
            }
        }
        events.push(event);
    }

    /// Tells the storm of the latest events, and says whether it is time to [`Self::begin_folding`].
    pub fn report_to(&mut self, storm: &Storm) -> bool {
        if self.is_in_a_storm {
            return false;
        }
        storm.seen.fetch_add(self.single - self.reported, Ordering::Relaxed);
        self.reported = self.single;
        storm.is_on()
    }

    /// Folds the events so far. `moved` is told the old and the new place of each that is not dense.
    pub fn begin_folding(&mut self, events: &mut Vec<ParsedEvent>, mut moved: impl FnMut(usize, usize)) {
        self.is_in_a_storm = true;
        self.single = 0;
        let mut kept = 0;
        for place in 0..events.len() {
            let (earlier, later) = events.split_at_mut(place);
            if !later[0].is_dense() {
                moved(place, kept);
            } else if self.joins_a_crowd(&mut later[0], &mut earlier[..kept]) {
                continue;
            }
            events.swap(kept, place);
            kept += 1;
        }
        events.truncate(kept);
    }

    /// If it does not, it begins one, and has to be put after `events`.
    fn joins_a_crowd(&mut self, event: &mut ParsedEvent, events: &mut [ParsedEvent]) -> bool {
        event.count_first_tries(&mut self.retries);
        let second = |event: &ParsedEvent| -> Millis { event.when.at.0.div_euclid(SECOND) };
        // One that keeps its text is the first of its minute, and can be cited.
        for place in self.crowds.iter().take_while(|_| event.text.is_none()) {
            match second(&events[*place]) - second(event) {
                0 if events[*place].absorb(event) => return true,
                // Threads write a little out of order, so the seconds on either side may lie between.
                -1..=1 => {}
                _ => break,
            }
        }
        self.crowds.truncate(MOST_OPEN_CROWDS - 1);
        self.crowds.push_front(events.len());
        false
    }

    /// The places of events that it holds on to.
    pub fn places(&mut self) -> impl Iterator<Item = &mut usize> {
        self.crowds.iter_mut()
    }

    pub fn has_single_events(&self) -> bool {
        self.single > 0
    }
}

/// For a file that was finished before the storm was known.
pub fn fold_afterwards(events: &mut Vec<ParsedEvent>) {
    Dense::default().begin_folding(events, |_, _| {});
    events.shrink_to_fit();
}
