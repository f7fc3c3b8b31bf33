//! A client's zone, from an id that it logs when it starts and a server logs when it connects.

use std::collections::{BTreeMap, HashMap};

use super::file_clock::FileClock;
use crate::model::ClientId;
use crate::read::Digest;
use crate::time::{Clock, Instant, Offset, Zone};

/// When a server first heard from each client. Later connections can come at any time.
#[derive(Default)]
pub struct Connections(HashMap<ClientId, Instant>);

impl Connections {
    pub fn of<'a>(servers: impl Iterator<Item = (&'a Digest, &'a FileClock)>) -> Self {
        let mut first: HashMap<ClientId, Instant> = HashMap::new();
        for (digest, clock) in servers {
            for event in &digest.events {
                if let Some(client) = event.client_id()
                    && let Some(at) = clock.instant(event.when, None)
                {
                    first.entry(client).and_modify(|first| *first = at.min(*first)).or_insert(at);
                }
            }
        }
        Self(first)
    }

    /// The offset at which most of the clients in these files connected as they started.
    pub fn zone_of(&self, files: &[&Digest]) -> Option<Zone> {
        if self.0.is_empty() {
            return None;
        }
        let starts = files.iter().flat_map(|digest| &digest.events).filter(|event| event.when.clock == Clock::Wall);
        let mut votes: BTreeMap<Option<Offset>, usize> = BTreeMap::new();
        for (start, connected) in starts.filter_map(|event| Some((event.when.at, *self.0.get(&event.client_id()?)?))) {
            *votes.entry(Offset::between_machines(start, connected)).or_default() += 1;
        }
        let all: usize = votes.values().sum();
        votes.into_iter().find(|(_, count)| 2 * count > all)?.0.map(Zone::Fixed)
    }
}
