//! Files what all processes logged about groups under the group that it is about.

use std::collections::BTreeMap;

use crate::model::{Count, Event, Group, GroupNews, GroupSignal, Lag, LineRef, Name, ProcessId, Sign, System};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// A member that polls too late leaves at once, and the coordinator logs that.
const LEAVING: Millis = SECOND;

type Departures = BTreeMap<(System, Name), SpanSet>;

#[derive(Default)]
pub struct Register<'a> {
    groups: foldhash::HashMap<(System, Name), Group<'a>>,
    /// Lines that name no group.
    unnamed: Vec<(System, GroupSignal<'a>)>,
    written: BTreeMap<Name, Vec<Count<'a>>>,
}

/// All groups, and what was written to each topic.
#[derive(Default)]
pub struct Groups<'a> {
    /// By system, then by name.
    pub all: Vec<Group<'a>>,
    pub written: BTreeMap<Name, Vec<Count<'a>>>,
}

impl<'a> Register<'a> {
    pub fn add(&mut self, system: System, news: GroupNews, event: &'a Event, witness: ProcessId) {
        let signal = GroupSignal { sign: news.sign, topic: news.topic, line: LineRef::of(event), witness };
        let Some(name) = news.group else { return self.unnamed.push((system, signal)) };
        let group = self.group(system, name);
        group.topics.extend(news.topic);
        group.signals.push(signal);
    }

    pub fn count(&mut self, system: System, name: Name, count: Count<'a>) {
        let group = self.group(system, name);
        group.topics.insert(count.topic);
        group.counts.push(count);
    }

    pub fn count_written(&mut self, count: Count<'a>) {
        self.written.entry(count.topic).or_default().push(count);
    }

    pub fn finish(mut self, lags: &[Lag]) -> Groups<'a> {
        let mut readers: BTreeMap<(System, Name), Vec<Name>> = BTreeMap::new();
        for group in self.groups.values() {
            group.topics.iter().for_each(|topic| readers.entry((group.system, *topic)).or_default().push(group.name));
        }
        let readers_of = |system, topic: Option<Name>| topic.and_then(|topic| readers.get(&(system, topic)));

        let departures = self.departures();
        let mut settled: BTreeMap<(ProcessId, Option<Name>), Option<Name>> = BTreeMap::new();
        for (system, signal) in std::mem::take(&mut self.unnamed) {
            if signal.sign.is_a_poll_overrun()
                && let Some(name) = only_one_left(&departures, system, signal.at())
            {
                self.group(system, name).signals.push(signal);
                continue;
            }
            let reader = *settled
                .entry((signal.witness, signal.topic))
                .or_insert_with(|| self.only_reader(system, readers_of(system, signal.topic)?, signal.witness));
            reader.into_iter().for_each(|name| self.group(system, name).signals.push(signal));
        }
        for lag in lags {
            let only_reader = || match readers_of(lag.system, lag.topics.first().copied())?[..] {
                [only] => Some(only),
                _ => None,
            };
            if let Some(name) = lag.group.or_else(only_reader) {
                let group = self.group(lag.system, name);
                group.topics.extend(&lag.topics);
                group.listed_lag = Some(lag.messages);
            }
        }
        let mut all: Vec<Group<'a>> = self.groups.into_values().collect();
        all.sort_by_key(|group| (group.system, group.name));
        all.iter_mut().for_each(|group| group.signals.sort_by_cached_key(GroupSignal::at));
        Groups { all, written: self.written }
    }

    /// Of the groups that read a topic, the one that runs in `witness`.
    fn only_reader(&self, system: System, readers: &[Name], witness: ProcessId) -> Option<Name> {
        let runs_there = |name: &&Name| self.groups[&(system, **name)].runs_in(witness);
        match readers.iter().filter(runs_there).collect::<Vec<_>>()[..] {
            [only] => Some(*only),
            _ => None,
        }
    }

    /// When a member left each group, if any line needs that to be placed.
    fn departures(&self) -> Departures {
        if !self.unnamed.iter().any(|(_, signal)| signal.sign.is_a_poll_overrun()) {
            return Departures::new();
        }
        let has_left = |signal: &&GroupSignal<'_>| matches!(signal.sign, Sign::Left { .. });
        let times = |group: &Group<'_>| group.signals.iter().filter(has_left).map(GroupSignal::span).collect();
        self.groups.iter().map(|(key, group)| (*key, times(group))).collect()
    }

    fn group(&mut self, system: System, name: Name) -> &mut Group<'a> {
        self.groups.entry((system, name)).or_insert_with(|| Group {
            name,
            system,
            topics: Default::default(),
            signals: Vec::new(),
            counts: Vec::new(),
            listed_lag: None,
        })
    }
}

/// librdkafka does not say which group it leaves.
fn only_one_left(departures: &Departures, system: System, at: Instant) -> Option<Name> {
    let then = Span::point(at).pad(LEAVING, LEAVING);
    let mut left = departures.iter().filter(|((other, _), times)| *other == system && times.meets(then));
    let ((_, name), _) = left.next()?;
    left.next().is_none().then_some(*name)
}
