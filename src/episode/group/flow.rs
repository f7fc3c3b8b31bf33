//! What went into each topic and what each group took out of it, minute by minute, over all brokers and members.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::model::{Count, Measure, Name, ProcessId, counts_differ};
use crate::products::Groups;
use crate::time::{Instant, MINUTE, Span};

/// A figure is `None` if no log has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minute {
    pub end: Instant,
    pub written: Option<u64>,
    pub fetched: Option<u64>,
    /// If `written` and `fetched` are not of all brokers: the one on which the group fell furthest short.
    pub short_on: Option<ProcessId>,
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
        let is_a_brokers = matches!(count.measure, Measure::Written | Measure::Fetched { .. });
        minute_of(count) == self.end && self.short_on.is_none_or(|broker| !is_a_brokers || broker == count.witness)
    }

    /// How long a listener took over one message.
    pub fn listener_ms(&self) -> Option<f64> {
        self.finished.filter(|finished| *finished > 0).map(|finished| self.busy_ms as f64 / finished as f64)
    }
}

/// One group's minutes in order, by topic.
pub type Flows = BTreeMap<Name, Vec<Minute>>;

/// What was written to a topic in a minute, on each broker.
type Written = HashMap<(Name, Instant), Vec<(ProcessId, u64)>>;

/// The message counts of each group, added up by the minute.
pub fn flows(groups: &Groups<'_>) -> Vec<Flows> {
    let mut written = Written::default();
    for count in groups.written.values().flatten() {
        written.entry((count.topic, minute_of(count))).or_default().push((count.witness, count.value));
    }
    groups.all.par_iter().map(|group| add_up(&group.counts, &written)).collect()
}

/// The whole minute nearest to a count's line. Counts are logged on the minute, or a moment off.
fn minute_of(count: &Count<'_>) -> Instant {
    (count.line.end() + MINUTE / 2).floor(MINUTE)
}

/// One broker's part of a minute.
struct Part {
    broker: ProcessId,
    written: u64,
    fetched: u64,
}

fn add_up(counts: &[Count<'_>], written: &Written) -> Flows {
    let mut by_topic: BTreeMap<Name, BTreeMap<Instant, (Minute, Vec<Part>)>> = BTreeMap::new();
    for count in counts {
        let end = minute_of(count);
        let puts = written.get(&(count.topic, end));
        let in_all = puts.map(|puts| puts.iter().map(|(_, messages)| messages).sum());
        let empty = || (Minute { end, written: in_all, ..Minute::default() }, Vec::new());
        let (minute, parts) = by_topic.entry(count.topic).or_default().entry(end).or_insert_with(empty);
        match count.measure {
            Measure::Written => {}
            Measure::Fetched { full_batches } => {
                *minute.fetched.get_or_insert(0) += count.value;
                minute.in_full_batches |= full_batches;
                let own = puts.into_iter().flatten().find(|(broker, _)| *broker == count.witness);
                let written = own.map_or(0, |(_, messages)| *messages);
                parts.push(Part { broker: count.witness, written, fetched: count.value });
            }
            Measure::SentBack => minute.sent_back += count.value,
            Measure::Received => *minute.received.get_or_insert(0) += count.value,
            Measure::Handled => *minute.finished.get_or_insert(0) += count.value,
            Measure::Failed => minute.failed += count.value,
            Measure::Busy => minute.busy_ms += count.value,
        }
    }
    by_topic.into_iter().map(|(topic, minutes)| (topic, settled(minutes.into_values().collect()))).collect()
}

/// Of a broker on which a group kept up, few counts are kept. Where such counts are missing beside another broker's
/// shortfall, those that are there are left out too, so that the minutes of that shortfall can be compared.
fn settled(minutes: Vec<(Minute, Vec<Part>)>) -> Vec<Minute> {
    let is_level = |part: &&Part| !counts_differ(part.written, part.fetched);
    let furthest_short = |parts: &[Part]| {
        let short = parts.iter().filter(|part| !is_level(part) && part.fetched < part.written);
        short.max_by_key(|part| part.written - part.fetched).map(|part| part.broker)
    };
    // A slave has counts only while it is read from.
    let masters_in = |parts: &[Part]| parts.iter().filter(|part| part.written > 0).count();
    let masters = minutes.iter().map(|(_, parts)| masters_in(parts)).max().unwrap_or(0);
    let has_gaps = minutes.iter().any(|(_, parts)| masters_in(parts) < masters && furthest_short(parts).is_some());
    let settle = |(mut minute, parts): (Minute, Vec<Part>)| {
        minute.finished = minute.finished.map(|handled| handled + minute.failed);
        let level = parts.iter().filter(is_level);
        if has_gaps && (masters_in(&parts) < masters || level.clone().next().is_some()) {
            minute.short_on = furthest_short(&parts);
        }
        for part in level.filter(|_| minute.short_on.is_some()).collect::<Vec<_>>() {
            minute.written = minute.written.map(|all| all - part.written);
            minute.fetched = minute.fetched.map(|all| all - part.fetched);
        }
        minute
    };
    minutes.into_iter().map(settle).collect()
}
