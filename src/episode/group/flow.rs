//! What went into each topic and what each group took out of it, minute by minute, over all brokers and members.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::model::{Count, Group, Measure, Name, ProcessId, counts_differ};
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

/// What was written to a topic on one broker in one minute.
struct Puts {
    end: Instant,
    broker: ProcessId,
    messages: u64,
}

/// The message counts of each group, added up by the minute.
pub fn flows(groups: &Groups<'_>) -> Vec<Flows> {
    let in_order = |counts: &Vec<Count<'_>>| {
        let puts = |count: &Count<'_>| Puts { end: minute_of(count), broker: count.witness, messages: count.value };
        let mut all = Vec::from_iter(counts.iter().map(puts));
        all.sort_by_key(|puts| puts.end);
        all
    };
    let written: HashMap<Name, Vec<Puts>> =
        groups.written.iter().map(|(topic, counts)| (*topic, in_order(counts))).collect();
    let of_group = |group: &Group<'_>| {
        let mut by_topic: BTreeMap<Name, Vec<&Count<'_>>> = BTreeMap::new();
        group.counts.iter().for_each(|count| by_topic.entry(count.topic).or_default().push(count));
        let flow = |(topic, counts)| (topic, minutes(counts, written.get(&topic).map_or(&[], Vec::as_slice)));
        by_topic.into_iter().map(flow).collect()
    };
    groups.all.par_iter().map(of_group).collect()
}

/// The whole minute nearest to a count's line. Counts are logged on the minute, or a moment off.
fn minute_of(count: &Count<'_>) -> Instant {
    (count.line.end() + MINUTE / 2).floor(MINUTE)
}

/// `counts` are those of one group and one topic, and `written` those of that topic.
fn minutes(mut counts: Vec<&Count<'_>>, written: &[Puts]) -> Vec<Minute> {
    let mut masters = BTreeSet::from_iter(counts.iter().map(|count| count.witness));
    masters.retain(|broker| written.iter().any(|puts| puts.broker == *broker && puts.messages > 0));
    counts.sort_by_key(|count| minute_of(count));
    let minute = |counts: &[&Count<'_>]| {
        let end = minute_of(counts[0]);
        let puts = &written[written.partition_point(|puts| puts.end < end)..];
        let puts = &puts[..puts.partition_point(|puts| puts.end == end)];
        let in_all = Minute {
            end,
            written: puts.iter().map(|puts| puts.messages).reduce(u64::saturating_add),
            ..add_up(counts)
        };
        if masters.len() > 1 { where_it_fell_short(in_all, counts, puts, &masters) } else { in_all }
    };
    counts.chunk_by(|a, b| minute_of(a) == minute_of(b)).map(minute).collect()
}

fn add_up(counts: &[&Count<'_>]) -> Minute {
    let mut minute = Minute::default();
    for count in counts {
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
    Minute { finished: minute.finished.map(|handled| handled + minute.failed), ..minute }
}

/// Of a broker on which a group kept up, few counts are kept. So beside another broker's shortfall, those that are there
/// are left out too, and all minutes of that shortfall are counted alike.
fn where_it_fell_short(in_all: Minute, counts: &[&Count<'_>], puts: &[Puts], masters: &BTreeSet<ProcessId>) -> Minute {
    let mut fetched_from: BTreeMap<ProcessId, u64> = BTreeMap::new();
    for count in counts.iter().filter(|count| matches!(count.measure, Measure::Fetched { .. })) {
        *fetched_from.entry(count.witness).or_default() += count.value;
    }
    let (mut in_part, mut shortfalls) = (in_all, Vec::new());
    for (broker, fetched) in fetched_from.into_iter().filter(|(broker, _)| masters.contains(broker)) {
        let written = puts.iter().filter(|puts| puts.broker == broker).map(|puts| puts.messages).sum();
        if counts_differ(written, fetched) {
            shortfalls.push((written.saturating_sub(fetched), broker));
        } else {
            in_part.written = in_part.written.map(|all| all - written);
            in_part.fetched = in_part.fetched.map(|all| all - fetched);
        }
    }
    match shortfalls.iter().max() {
        Some(&(1.., broker)) if shortfalls.len() < masters.len() => Minute { short_on: Some(broker), ..in_part },
        _ => in_all,
    }
}
