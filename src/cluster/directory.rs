//! Which process a name, an id or an address means.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::process::Process;
use crate::model::{Name, ProcessId, Role, System};
use crate::time::{Instant, Span};

#[derive(Debug, Default)]
pub struct Directory {
    by_label: BTreeMap<System, HashMap<Name, Vec<ProcessId>>>,
    /// Stands for a broker, or a coordinator, that no line names.
    pub unnamed: BTreeMap<Role, ProcessId>,
    /// The replica of each master that may wait for one.
    pub replicas: BTreeMap<ProcessId, ProcessId>,
}

impl Directory {
    /// Names repeat across clusters and between a master and its replica: the master collected nearest to `asker` wins.
    pub fn resolve(&self, processes: &[Process], label: Name, asker: ProcessId, at: Instant) -> Option<ProcessId> {
        let asker = &processes[asker];
        match self.known_as(asker.role(), label) {
            [only] => Some(*only),
            several => {
                let distance = |id: &ProcessId| (processes[*id].is_replica(at), distance(&processes[*id], asker));
                let least = several.iter().map(distance).min()?;
                let nearest: Vec<ProcessId> = several.iter().copied().filter(|id| distance(id) == least).collect();
                // The members of a replica group share a name by design.
                if !processes[nearest[0]].program.is_numbered {
                    return Some(nearest[0]);
                }
                // A number is shared with another cluster, or was handed on to a new machine.
                let begun = |id: &ProcessId| Some(processes[*id].logged_span()?.start).filter(|start| *start <= at);
                let are_rivals = ran_at_once(&nearest.iter().map(|id| &processes[*id]).collect::<Vec<_>>());
                nearest.into_iter().rev().max_by_key(begun).filter(|_| !are_rivals)
            }
        }
    }

    /// The hosts of brokers that have one number, and that no directory keeps apart.
    pub fn namesakes<'a>(&self, processes: &'a [Process]) -> Vec<(Name, Vec<&'a str>)> {
        let mut hosts: BTreeMap<_, Vec<&Process>> = BTreeMap::new();
        for broker in processes.iter().filter(|process| process.program.is_numbered && process.has_logs()) {
            let Some(name) = broker.name else { continue };
            let beside = broker.path.rsplit_once(&broker.host).map(|(directory, _)| directory);
            hosts.entry((name, broker.role(), beside)).or_default().push(broker);
        }
        hosts.retain(|(.., beside), brokers| beside.is_some() && ran_at_once(brokers));
        let named = |((name, ..), brokers): ((Name, _, _), Vec<&'a Process>)| {
            (name, brokers.iter().map(|broker| broker.host.as_str()).collect())
        };
        hosts.into_iter().map(named).collect()
    }

    /// The processes of that role's system that go by `label`.
    pub(super) fn known_as(&self, role: Role, label: Name) -> &[ProcessId] {
        let ids = role.system().and_then(|system| self.by_label.get(&system)?.get(&label));
        ids.map_or(&[], Vec::as_slice)
    }

    pub(super) fn enter(&mut self, id: ProcessId, process: &Process, other_label: Option<Name>) {
        let Some(system) = process.role().system() else { return };
        for label in other_label.iter().chain(&process.name).chain(&process.addresses) {
            let ids = self.by_label.entry(system).or_default().entry(*label).or_default();
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
    }
}

/// Sorts processes by nearness to `asker`: by shared directories, and then by how their host names begin.
fn distance(process: &Process, asker: &Process) -> impl Ord + use<> {
    let shared = |own: &str, other: &str, separators: &[char]| {
        own.split(separators).zip(other.split(separators)).take_while(|(a, b)| a == b).count()
    };
    Reverse((shared(&process.path, &asker.path, &['/']), shared(&process.host, &asker.host, &['-', '_', '.'])))
}

fn ran_at_once(brokers: &[&Process]) -> bool {
    let mut spans: Vec<Span> = brokers.iter().filter_map(|broker| broker.logged_span()).collect();
    spans.sort();
    spans.windows(2).any(|pair| pair[0].meets(pair[1]))
}
