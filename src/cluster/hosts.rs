//! Which host each file came from, and what that host is called.

use std::collections::{BTreeMap, BTreeSet};

use super::deployment::Deployments;
use super::files::LogFile;
use super::one_folder::part_hosts;
use super::paths::{Folder, PathNames};
use super::process::Process;
use super::same_host::originals;
use super::tree::{Leaf, Tree, shared_depth};
use crate::read::{Digest, Recognised};

#[derive(Clone, Debug)]
pub struct Home {
    pub host: String,
    /// Tells apart several brokers on the host.
    pub instance: String,
    /// The paths gave the host no name. The logs may yet.
    pub is_makeshift: bool,
}

pub fn assign(digests: &[Digest], recognised: &[Recognised], deployments: Deployments<'_>) -> Vec<Option<Home>> {
    let names = &PathNames::new(&deployments.iter().map(|deployment| deployment.names()).collect::<Vec<_>>());
    let mut homes: Vec<Option<Home>> = vec![None; digests.len()];
    let mut leaves = Vec::new();
    for (index, (digest, what)) in digests.iter().zip(recognised).enumerate() {
        if digest.profile.is_none() {
            continue;
        }
        let leaf = Leaf::of(index, digest, what);
        match digest.origin.host.clone() {
            Some(host) => {
                homes[index] = Some(Home { host, instance: names.instance(&leaf.directories), is_makeshift: false })
            }
            None => leaves.push(leaf),
        }
    }

    let given = leaves.iter().map(|leaf| digests[leaf.index].origin.steps_above + 1).min().unwrap_or(0);
    let root = shared_depth(&leaves.iter().collect::<Vec<_>>()).min(given);
    forget_what_is_above(&mut leaves, root, names, digests);
    leaves.sort_by(|a, b| a.directories.cmp(&b.directories));
    for folder in leaves.chunk_by_mut(|a, b| a.directories == b.directories) {
        // The pages of one export may each hold one pod.
        let machine = |leaf: &Leaf<'_>| digests[leaf.index].origin.machine.clone();
        if BTreeSet::from_iter(folder.iter().filter_map(machine)).len() > 1 {
            folder.iter_mut().for_each(|leaf| leaf.directories.extend(machine(leaf)));
        } else {
            part_hosts(folder, names, digests, recognised, deployments);
        }
    }
    let branches = Tree { root, names }.hosts(leaves.iter().collect());

    let originals = originals(&branches, digests, recognised);
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for (branch, original) in branches.iter().zip(&originals) {
        *uses.entry(branch.short_name()).or_default() += usize::from(std::ptr::eq(branch, *original));
    }
    for (branch, original) in branches.iter().zip(originals) {
        let host = match (original.short_name(), &original.parent) {
            (name, Some(parent)) if uses[&name] > 1 => format!("{parent}/{name}"),
            (name, _) => name,
        };
        for leaf in &branch.leaves {
            let instance = names.instance(leaf.directories.get(branch.above..).unwrap_or_default());
            homes[leaf.index] = Some(Home { host: host.clone(), instance, is_makeshift: original.name.is_none() });
        }
    }
    assign_files_by_broker_id(&mut homes, digests);
    homes
}

/// On a host where brokers share a file, a file that only one of them wrote to is that one's too.
fn assign_files_by_broker_id(homes: &mut [Option<Home>], digests: &[Digest]) {
    let host_and_speaker =
        |(home, digest): (&Option<Home>, &Digest)| Some((home.as_ref()?.host.clone(), digest.speaker?));
    let sharing = BTreeMap::from_iter(homes.iter().zip(digests).filter_map(host_and_speaker));
    for (home, digest) in homes.iter_mut().zip(digests) {
        if let Some((home, any)) = home.as_mut().and_then(|home| sharing.get(&home.host).map(|any| (home, *any))) {
            let named = digest.profile.as_ref().and_then(|profile| profile.hints.broker_id);
            home.instance = digest.speaker.or(named).unwrap_or(any).to_string();
        }
    }
}

/// Drops the directories above a path that the user gave, if the path's own directory names a host that no other does.
fn forget_what_is_above(leaves: &mut [Leaf<'_>], root: usize, names: &PathNames, digests: &[Digest]) {
    let above = |leaf: &Leaf<'_>| digests[leaf.index].origin.steps_above;
    let mut ways_to: BTreeMap<String, BTreeSet<Vec<String>>> = BTreeMap::new();
    for leaf in leaves.iter() {
        if let Some(given) = leaf.directories.get(above(leaf)).filter(|given| names.classify(given) == Folder::Named) {
            ways_to.entry(given.clone()).or_default().insert(leaf.directories[..above(leaf)].to_vec());
        }
    }
    for leaf in leaves {
        let is_the_only_one =
            leaf.directories.get(above(leaf)).and_then(|given| ways_to.get(given)).is_some_and(|ways| ways.len() == 1);
        if is_the_only_one && root < above(leaf) {
            leaf.directories.drain(root..above(leaf));
        }
    }
}

/// Gives a host that the paths could not name the name that its broker calls itself.
pub fn name_from_logs(homes: &[Option<Home>], processes: &mut [Process], files: &mut [LogFile]) {
    let makeshift: BTreeSet<&str> =
        homes.iter().flatten().filter(|home| home.is_makeshift).map(|home| home.host.as_str()).collect();
    let mut renamed: BTreeMap<String, String> = BTreeMap::new();
    for process in processes.iter().filter(|process| makeshift.contains(process.host.as_str())) {
        let is_a_neighbour =
            |other: &Process| other.host == process.host && other.name.is_some_and(|name| Some(name) != process.name);
        let Some(name) = process.name.filter(|_| !processes.iter().any(is_a_neighbour)) else { continue };
        let name = process.program.host_name(name);
        let is_taken = renamed.values().any(|taken| *taken == name) || processes.iter().any(|other| other.host == name);
        if !is_taken {
            renamed.entry(process.host.clone()).or_insert(name);
        }
    }
    let of_files = files.iter_mut().filter_map(|file| file.host.as_mut());
    for host in processes.iter_mut().map(|process| &mut process.host).chain(of_files) {
        if let Some(name) = renamed.get(host) {
            host.clone_from(name);
        }
    }
}
