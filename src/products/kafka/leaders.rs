//! Who led each partition when. Lines only appear on changes and starts, so the map may be partial.

use std::collections::BTreeMap;

use crate::cluster::Cluster;
use crate::model::{Events, Kind, Name, topic_of};
use crate::time::{Instant, Millis, Span, in_force};

pub struct Leaders(BTreeMap<Name, Vec<(Instant, Name)>>);

impl Leaders {
    pub fn of(cluster: &Cluster) -> Self {
        let mut history: BTreeMap<Name, Vec<(Instant, Name)>> = BTreeMap::new();
        let so_far = cluster.processes.iter().flat_map(|process| [&process.earlier, &process.events]);
        for event in so_far.flat_map(Events::partition_changes) {
            if let Kind::LeaderElected { partition, broker } = event.kind {
                history.entry(partition).or_default().push((event.end(), broker));
            }
        }
        history.values_mut().for_each(|elections| elections.sort());
        Self(history)
    }

    pub fn at(&self, partition: Name, at: Instant) -> Option<Name> {
        in_force(self.0.get(&partition)?, at)
    }

    /// The broker that lost the partition nearest to `at`, if one did within `reach` of it.
    pub fn deposed_near(&self, partition: Name, at: Instant, reach: Millis) -> Option<Name> {
        let elections = self.0.get(&partition)?;
        let from = elections.partition_point(|(elected, _)| *elected < at - reach).saturating_sub(1);
        let pairs = elections[from..].windows(2).take_while(|pair| pair[1].0 <= at + reach);
        pairs.filter(|pair| pair[0].1 != pair[1].1).min_by_key(|pair| (pair[1].0 - at).abs()).map(|pair| pair[0].1)
    }

    pub fn led_by(&self, broker: Name, at: Instant) -> usize {
        self.0.values().filter(|elections| in_force(elections, at) == Some(broker)).count()
    }

    pub fn are_mostly_known(&self, at: Instant) -> bool {
        2 * self.0.values().filter(|elections| elections[0].0 <= at).count() > self.0.len()
    }

    /// The latest leader of each partition, with its topic.
    pub fn latest(&self) -> impl Iterator<Item = (&'static str, Name)> + '_ {
        self.0.iter().filter_map(|(partition, elections)| Some((topic_of(partition.as_str()), elections.last()?.1)))
    }

    /// When each partition that `broker` led was taken over by another during `span`.
    pub fn taken_from(&self, broker: Name, span: Span) -> Vec<Instant> {
        let handover = |elections: &Vec<(Instant, Name)>| {
            let from = elections.partition_point(|(at, _)| *at < span.start).saturating_sub(1);
            let pairs = elections[from..].windows(2).take_while(|pair| pair[1].0 <= span.end);
            pairs.filter(|pair| pair[0].1 == broker && pair[1].1 != broker).map(|pair| pair[1].0).next()
        };
        self.0.values().filter_map(handover).collect()
    }
}
