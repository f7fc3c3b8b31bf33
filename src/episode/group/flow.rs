//! What went into each topic and what each group took out of it, minute by minute, over all brokers and members.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::model::{Count, Measure, Name};
use crate::products::Groups;
use crate::time::{Instant, MINUTE, Span};

/// A figure is `None` if no log has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minute {
    pub end: Instant,
    pub written: Option<u64>,
    pub fetched: Option<u64>,
    pub in_full_batches: bool,
    pub sent_back: u64,
    /// What the members themselves counted as fetched.
    pub received: Option<u64>,
    /// Messages that the listeners finished, well or not.
    pub finished: Option<u64>,
    pub failed: u64,
    pub busy_ms: u64,
}

impl Minute {
    pub fn span(&self) -> Span {
        Span::ending(self.end, MINUTE)
    }

    pub fn holds(&self, count: &Count<'_>) -> bool {
        minute_of(count) == self.end
    }

    /// How long a listener took over one message.
    pub fn listener_ms(&self) -> Option<f64> {
        self.finished.filter(|finished| *finished > 0).map(|finished| self.busy_ms as f64 / finished as f64)
    }
}

/// One group's minutes in order, by topic.
pub type Flows = BTreeMap<Name, Vec<Minute>>;

/// The message counts of each group, added up by the minute.
pub fn flows(groups: &Groups<'_>) -> Vec<Flows> {
    let mut written: HashMap<(Name, Instant), u64> = HashMap::default();
    for count in groups.written.values().flatten() {
        *written.entry((count.topic, minute_of(count))).or_default() += count.value;
    }
    groups.all.par_iter().map(|group| add_up(&group.counts, &written)).collect()
}

/// The whole minute nearest to a count's line. Counts are logged on the minute, or a moment off.
fn minute_of(count: &Count<'_>) -> Instant {
    (count.line.end() + MINUTE / 2).floor(MINUTE)
}

fn add_up(counts: &[Count<'_>], written: &HashMap<(Name, Instant), u64>) -> Flows {
    let mut by_topic: BTreeMap<Name, BTreeMap<Instant, Minute>> = BTreeMap::new();
    for count in counts {
        let end = minute_of(count);
        let empty = || Minute { end, written: written.get(&(count.topic, end)).copied(), ..Minute::default() };
        let minute = by_topic.entry(count.topic).or_default().entry(end).or_insert_with(empty);
        match count.measure {
            Measure::Written => {}
            Measure::Fetched { full_batches } => {
                *minute.fetched.get_or_insert(0) += count.value;
                minute.in_full_batches |= full_batches;
            }
            Measure::SentBack => minute.sent_back += count.value,
            Measure::Received => *minute.received.get_or_insert(0) += count.value,
            Measure::Handled => *minute.finished.get_or_insert(0) += count.value,
            Measure::Failed => minute.failed += count.value,
            Measure::Busy => minute.busy_ms += count.value,
        }
    }
    let with_failures =
        |minute: Minute| Minute { finished: minute.finished.map(|handled| handled + minute.failed), ..minute };
    by_topic.into_iter().map(|(topic, minutes)| (topic, minutes.into_values().map(with_failures).collect())).collect()
}
