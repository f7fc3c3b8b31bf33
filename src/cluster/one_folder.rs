//! The files of several hosts that lie in one folder.

use std::collections::{BTreeMap, BTreeSet};

use super::deployment::Deployments;
use super::paths::{self, PathNames};
use super::tree::Leaf;
use crate::model::{Name, Shelf, Writer};
use crate::read::{Digest, Recognised};
use crate::time::{Instant, Span};

/// Files of several hosts in one folder get a directory each: by a host in their names, or by differing brokers.
pub fn part_hosts(
    folder: &mut [Leaf<'_>],
    names: &PathNames,
    digests: &[Digest],
    recognised: &[Recognised],
    deployments: Deployments<'_>,
) {
    let broker_in = |leaf: &Leaf<'_>| broker_in(&digests[leaf.index], deployments);
    let labels: BTreeSet<&str> = folder.iter().filter_map(|leaf| names.host_in(leaf.file_name)).collect();
    let mut brokers: BTreeMap<Name, BTreeSet<&str>> = BTreeMap::new();
    for leaf in folder.iter().filter(|leaf| !names.is_known_name(leaf.file_name)) {
        if let Some(broker) = broker_in(leaf) {
            brokers.entry(broker).or_default().insert(paths::stem(leaf.file_name));
        }
    }
    let has_several_brokers = brokers.len() > 1 || has_a_log_of_several_brokers(folder, names, digests, recognised);
    // `kafka-0-previous.log` is an earlier run of `kafka-0.log`, if both are the same broker's.
    let own_stem = |leaf: &Leaf<'_>| {
        let stem = paths::stem(leaf.file_name);
        let of_its_broker = broker_in(leaf).and_then(|broker| brokers.get(&broker)).into_iter().flatten().copied();
        let plain = of_its_broker.filter(|other| stem.contains(other)).min_by_key(|other| other.len()).unwrap_or(stem);
        plain.strip_suffix("-previous").unwrap_or(plain).to_owned()
    };
    // One prefix among plain names is a program's, as in `orders-app.log`.
    let labels_are_hosts =
        labels.len() > 1 || folder.iter().all(|leaf| !leaf.is_log || names.host_in(leaf.file_name).is_some());
    for leaf in folder {
        let begins_it =
            |label: &&str| leaf.file_name.strip_prefix(label).is_some_and(|rest| rest.starts_with(['_', '.', '-']));
        let ends_it = |label: &&str| {
            leaf.file_name
                .split(".log")
                .any(|part| part.strip_suffix(label).is_some_and(|rest| rest.ends_with(['_', '-'])))
        };
        let at_its_end = labels.iter().copied().filter(ends_it).min_by_key(|label| label.len());
        let label =
            at_its_end.or(names.host_in(leaf.file_name)).or_else(|| labels.iter().rev().copied().find(begins_it));
        match label {
            Some(label) if labels_are_hosts => leaf.directories.push(label.to_owned()),
            Some(label) if has_several_brokers && leaf.is_the_hosts => leaf.directories.push(label.to_owned()),
            _ if has_several_brokers && (leaf.is_log || leaf.is_the_hosts) => leaf.directories.push(own_stem(leaf)),
            _ => {}
        }
    }
}

fn broker_in(digest: &Digest, deployments: Deployments<'_>) -> Option<Name> {
    let booted = |event| deployments.iter().find_map(|deployment| deployment.boot_address(event));
    digest
        .profile
        .as_ref()?
        .hints
        .broker_id
        .or_else(|| digest.events.iter().filter(|event| event.shelf() == Shelf::Others).find_map(booted))
}

/// Whether files such as `mq-1.log` and `mq-2.log` are the same log of a broker over the same time, and so not one's.
/// GC logs count only by themselves, since beside a host's other logs they may be those of its several programs.
fn has_a_log_of_several_brokers(
    folder: &[Leaf<'_>],
    names: &PathNames,
    digests: &[Digest],
    recognised: &[Recognised],
) -> bool {
    let mut writers = folder.iter().filter_map(|leaf| recognised[leaf.index].writer);
    let has_only_gc_logs = writers.all(|writer| writer == Writer::Collector);
    let described = |leaf: &Leaf<'_>| {
        let (log, (first, last)) = (recognised[leaf.index].log?, digests[leaf.index].ends?);
        let span = Span::new(Instant(first.at.0), Instant(last.at.0));
        let is_a_brokers = recognised[leaf.index].writer?.role().is_broker()
            || has_only_gc_logs && !names.is_known_name(leaf.file_name);
        is_a_brokers.then(|| (log.id, paths::stem(leaf.file_name).to_owned(), span))
    };
    let mut logs = Vec::from_iter(folder.iter().filter_map(described));
    logs.sort();
    logs.array_windows().any(|[(kind, name, span), (other_kind, other_name, other_span)]| {
        let both = span.intersect(*other_span).map_or(0, Span::length);
        kind == other_kind
            && paths::are_of_one_series(name, other_name)
            && 2 * both > span.length().min(other_span.length())
    })
}
