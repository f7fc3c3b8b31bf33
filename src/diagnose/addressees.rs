//! Under whom a failed attempt is looked into, before any cause is known.

use std::collections::BTreeMap;

use crate::cluster::{Cluster, Presence};
use crate::model::{Attempt, ProcessId, Role};

/// Gives the process that a failed attempt is assigned to: its broker, or its client if several brokers are possible.
pub fn addressee_in(cluster: &Cluster) -> impl Fn(&Attempt<'_>) -> ProcessId {
    let mut only_brokers: BTreeMap<Role, Option<ProcessId>> = BTreeMap::new();
    for (id, process) in cluster.processes.iter().enumerate() {
        if process.presence != Presence::Implied {
            only_brokers.entry(process.role()).and_modify(|only| *only = None).or_insert(Some(id));
        }
    }
    move |attempt| {
        let only_broker = || {
            let role = cluster.processes[attempt.client].role().broker()?;
            // An answer proves a broker, even where no log names any. A timeout does not.
            let answering = cluster.directory.unnamed.get(&role).copied().filter(|_| attempt.was_answered());
            only_brokers.get(&role).copied().unwrap_or(answering)
        };
        attempt.likeliest().or_else(only_broker).unwrap_or(attempt.client)
    }
}
