//! Under whom a failed attempt is looked into, before any cause is known.

use std::collections::BTreeMap;

use crate::cluster::{Cluster, Presence};
use crate::model::{Attempt, ProcessId, Role};
use crate::products::Observations;

pub struct Addressees<'a> {
    cluster: &'a Cluster,
    /// The only broker of each role, if there are no two.
    only_brokers: BTreeMap<Role, Option<ProcessId>>,
}

impl<'a> Addressees<'a> {
    pub fn of(observations: &Observations<'a>) -> Self {
        let (cluster, mut only_brokers) = (observations.cluster, BTreeMap::new());
        for (id, process) in
            cluster.processes.iter().enumerate().filter(|(_, process)| process.presence != Presence::Implied)
        {
            only_brokers.entry(process.role()).and_modify(|only| *only = None).or_insert(Some(id));
        }
        Self { cluster, only_brokers }
    }

    /// The process that a failed attempt is assigned to: its broker, or its client if several brokers are possible.
    pub fn of_attempt(&self, attempt: &Attempt<'_>) -> ProcessId {
        let only_broker = || {
            let role = self.cluster.processes[attempt.client].role().broker()?;
            // An answer proves a broker, even where no log names any. A timeout does not.
            let answering = self.cluster.directory.unnamed.get(&role).copied().filter(|_| attempt.was_answered());
            self.only_brokers.get(&role).copied().unwrap_or(answering)
        };
        attempt.likeliest().or_else(only_broker).unwrap_or(attempt.client)
    }
}
