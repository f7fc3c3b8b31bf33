//! Whose trouble a failed attempt is taken to be, before any cause is known.

use std::collections::BTreeMap;

use crate::cluster::{Cluster, Presence};
use crate::model::{Attempt, ProcessId, Role};
use crate::products::Observations;

pub struct Addressees<'a> {
    cluster: &'a Cluster,
    /// Where an error that names no broker goes: to the only broker there is, or to a stand-in.
    unnamed: BTreeMap<Role, ProcessId>,
}

impl<'a> Addressees<'a> {
    pub fn of(observations: &Observations<'a>) -> Self {
        let cluster = observations.cluster;
        let only_or_stand_in = |(role, stand_in): (&Role, &ProcessId)| {
            let mut known = cluster.with_role(*role).filter(|(_, process)| process.presence != Presence::Implied);
            match (known.next(), known.next()) {
                (Some((only, _)), None) => (*role, only),
                _ => (*role, *stand_in),
            }
        };
        Self { cluster, unnamed: cluster.directory.unnamed.iter().map(only_or_stand_in).collect() }
    }

    pub fn of_attempt(&self, attempt: &Attempt<'_>) -> ProcessId {
        let of_its_system = || self.unnamed.get(&self.cluster.processes[attempt.client].role().broker()?).copied();
        attempt.blamed.or_else(of_its_system).unwrap_or(attempt.client)
    }
}
