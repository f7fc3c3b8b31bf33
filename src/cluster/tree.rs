//! Divides a tree of files into hosts: each is the highest directory that holds only its own files.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::{self, Folder, PathNames};
use crate::model::Writer;
use crate::read::{Digest, Recognised};

/// A file in the tree.
pub struct Leaf<'a> {
    pub index: usize,
    pub directories: Vec<String>,
    pub file_name: &'a str,
    /// The server or client that the file proves to be there.
    program: Option<Writer>,
    pub is_log: bool,
    /// It is the host's own record, which makes no host by itself.
    pub is_the_hosts: bool,
}

impl<'a> Leaf<'a> {
    pub fn of(index: usize, digest: &'a Digest, what: &Recognised) -> Self {
        let mut above = &digest.origin.steps[..digest.origin.steps.len().saturating_sub(1)];
        // Older files belong beside the newer ones, whose names may tell the hosts apart.
        if above.len() > digest.origin.steps_above + 1
            && above.last().is_some_and(|last| paths::is_for_older_files(last))
        {
            above = &above[..above.len() - 1];
        }
        let proves_a_program = what.writer != Some(Writer::Collector) && (what.is_proven || digest.events.is_empty());
        Self {
            index,
            directories: above.iter().map(|step| paths::plain_name(step).to_owned()).collect(),
            file_name: digest.origin.file_name(),
            program: what.writer.filter(|_| proves_a_program),
            is_log: what.writer.is_some(),
            is_the_hosts: what.is_the_hosts,
        }
    }
}

/// For a host that neither its path nor its logs name.
const NO_NAME: &str = "this-host";

type Leaves<'a> = Vec<&'a Leaf<'a>>;

/// The files of one host.
pub struct Branch<'a> {
    pub name: Option<String>,
    /// The directory above, for when two hosts have the same name.
    pub parent: Option<String>,
    /// How many directories lie above its own.
    pub above: usize,
    pub leaves: Leaves<'a>,
}

impl<'a> Branch<'a> {
    pub fn logs(&self) -> impl Iterator<Item = &'a Leaf<'a>> + Clone {
        self.leaves.iter().copied().filter(|leaf| leaf.is_log)
    }

    /// Failing a name, that of its only log.
    pub fn short_name(&self) -> String {
        let only_log = self.logs().next().filter(|_| self.logs().count() == 1);
        self.name.clone().unwrap_or_else(|| only_log.map_or(NO_NAME, |only| paths::stem(only.file_name)).to_owned())
    }
}

/// How many directories, from the top, all of them lie in.
pub fn shared_depth(leaves: &[&Leaf<'_>]) -> usize {
    let Some(first) = leaves.first() else { return 0 };
    let shared = |leaf: &&Leaf| leaf.directories.iter().zip(&first.directories).take_while(|(a, b)| a == b).count();
    leaves.iter().map(shared).min().unwrap_or(0)
}

pub struct Tree<'n> {
    /// The number of directories down to and including the one that the user gave.
    pub root: usize,
    pub names: &'n PathNames,
}

/// One subdirectory, or the files that lie loose in a directory.
struct Child<'a> {
    name: &'a str,
    /// `None` for the loose files.
    folder: Option<Folder>,
    leaves: Leaves<'a>,
}

impl Child<'_> {
    fn programs(&self) -> BTreeSet<Writer> {
        self.leaves.iter().filter_map(|leaf| leaf.program).collect()
    }

    fn is_named(&self) -> bool {
        self.folder == Some(Folder::Named)
    }

    /// Whether the directory is named for a host or for a program.
    fn is_labelled(&self) -> bool {
        matches!(self.folder, Some(Folder::Named | Folder::Program))
    }
}

impl Tree<'_> {
    pub fn hosts<'a>(&self, leaves: Leaves<'a>) -> Vec<Branch<'a>> {
        let mut hosts = Vec::new();
        self.divide(leaves, self.root, &mut hosts);
        hosts
    }

    fn children<'a>(&self, leaves: &[&'a Leaf<'a>], depth: usize) -> Vec<Child<'a>> {
        let mut by_name: BTreeMap<Option<&String>, Leaves<'a>> = BTreeMap::new();
        for leaf in leaves {
            by_name.entry(leaf.directories.get(depth)).or_default().push(leaf);
        }
        by_name
            .into_iter()
            .map(|(name, leaves)| Child {
                name: name.map_or("", String::as_str),
                folder: name.map(|name| self.names.classify(name)),
                leaves,
            })
            .collect()
    }

    fn divide<'a>(&self, leaves: Leaves<'a>, depth: usize, hosts: &mut Vec<Branch<'a>>) {
        let mut own = Vec::new();
        if self.holds_several(&leaves, depth) {
            for child in self.children(&leaves, depth) {
                if child.is_labelled() || self.holds_several(&child.leaves, depth + 1) {
                    self.divide(child.leaves, depth + 1, hosts);
                } else {
                    own.extend(child.leaves);
                }
            }
        } else {
            own = leaves;
        }
        if own.iter().any(|leaf| leaf.is_log) {
            let parent = depth.checked_sub(2).and_then(|parent| own[0].directories.get(parent)).cloned();
            hosts.push(Branch { name: self.name(&own, depth), parent, above: depth.saturating_sub(1), leaves: own });
        }
    }

    fn holds_several<'a>(&self, leaves: &[&'a Leaf<'a>], depth: usize) -> bool {
        if leaves.iter().all(|leaf| leaf.directories.len() <= depth) {
            return false;
        }
        let here = depth.checked_sub(1).and_then(|here| leaves[0].directories.get(here));
        // Below it lie a host's brokers, unless someone has given its name to a folder of many hosts' logs.
        let may_be_an_instances = |leaf: &&Leaf<'_>| {
            let below = leaf.directories.get(depth..).unwrap_or_default();
            let is_a_brokers = !leaf.is_log || leaf.program.is_some_and(|program| program.role().is_broker());
            !below.iter().any(|step| self.is(step, Folder::Named))
                || (is_a_brokers && !below.iter().any(|step| self.names.is_log_directory(step)))
        };
        if here.is_some_and(|here| self.names.is_log_directory(here)) && leaves.iter().all(may_be_an_instances) {
            return false;
        }
        let way_here = leaves[0].directories.get(self.root..depth).unwrap_or_default();
        let is_inside_a_machine = way_here.iter().any(|step| self.is(step, Folder::Machine));
        let has_name = way_here.iter().chain(here).any(|step| self.is(step, Folder::Named));
        let children = self.children(leaves, depth);
        repeats_a_program(&children)
            || (!is_inside_a_machine && looks_like_hosts(&children, has_name))
            || children.iter().any(|child| self.holds_several(&child.leaves, depth + 1))
    }

    fn is(&self, directory: &str, folder: Folder) -> bool {
        self.names.classify(directory) == folder
    }

    fn name(&self, leaves: &[&Leaf<'_>], depth: usize) -> Option<String> {
        let logs: Vec<&Leaf> = leaves.iter().copied().filter(|leaf| leaf.is_log).collect();
        let (directories, shared) = (&logs[0].directories, shared_depth(&logs));
        let is_named = |step: &&String| self.is(step, Folder::Named);
        let own = depth.checked_sub(1).and_then(|own| directories.get(own));
        let further_down = directories.get(depth..shared).unwrap_or_default().iter();
        let below = further_down.take_while(|step| !self.is(step, Folder::Machine)).find(is_named);
        if depth != self.root {
            let own = own.filter(|own| !self.is(own, Folder::Plain));
            return own.filter(|own| !paths::is_a_group_of_hosts(own)).or(below).or(own).cloned();
        }
        let was_given_a_file =
            logs.len() == 1 && directories.len() == self.root && !self.names.is_known_name(logs[0].file_name);
        if was_given_a_file {
            return None;
        }
        // The directory that the user gave is often just a folder for the incident, so a name below it comes first.
        below.or(own.filter(is_named)).or_else(|| self.name_above(&directories[..depth.min(shared)])).cloned()
    }

    /// The last directory that is not just for logs, unless it is a user's.
    fn name_above<'d>(&self, directories: &'d [String]) -> Option<&'d String> {
        let at = directories.iter().rposition(|step| !self.is(step, Folder::Plain))?;
        let is_a_users = at > 0 && self.is(&directories[at - 1], Folder::Machine);
        (!is_a_users && self.is(&directories[at], Folder::Named)).then_some(&directories[at])
    }
}

/// Two labelled directories have logs of the same program.
fn repeats_a_program(children: &[Child<'_>]) -> bool {
    let mut seen = BTreeSet::new();
    children.iter().filter(|child| child.is_labelled()).flat_map(Child::programs).any(|program| !seen.insert(program))
}

/// `has_name` is whether the directory that holds the children, or one above it, could itself name a host.
fn looks_like_hosts(children: &[Child<'_>], has_name: bool) -> bool {
    let has_program = |child: &Child<'_>| !child.programs().is_empty();
    // A directory of GC logs is a server's own, unless both are named as hosts are.
    let mut servers = children.iter().filter(|child| child.programs().into_iter().any(Writer::is_server));
    let (has_no_server, has_a_named_server) = (servers.clone().next().is_none(), servers.any(Child::is_named));
    let may_be_a_host = |child: &Child<'_>| has_no_server || has_a_named_server && !paths::is_for_gc_logs(child.name);
    let with_logs = children
        .iter()
        .filter(|child| has_program(child) || child.leaves.iter().any(|leaf| leaf.is_log) && may_be_a_host(child));
    match with_logs.clone().filter(|child| child.is_named()).count() {
        2.. => true,
        1 if children.iter().any(|child| !child.is_named() && has_program(child)) => true,
        _ => !has_name && with_logs.filter(|child| child.is_labelled()).count() > 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_programs(children: &[(Option<Folder>, Writer)], rule: impl Fn(&[Child<'_>]) -> bool) -> bool {
        let leaf = |(_, writer): &(_, Writer)| Leaf {
            index: 0,
            directories: Vec::new(),
            file_name: "",
            program: Some(*writer),
            is_log: true,
            is_the_hosts: false,
        };
        let leaves: Vec<Leaf<'_>> = children.iter().map(leaf).collect();
        let children = children.iter().zip(&leaves).map(|((folder, _), leaf)| Child {
            name: "",
            folder: *folder,
            leaves: vec![leaf],
        });
        rule(&children.collect::<Vec<_>>())
    }

    #[test]
    fn a_broker_and_its_name_server_are_one_host_only_inside_a_named_directory() {
        let programs = [(Some(Folder::Program), Writer::RocketBroker), (Some(Folder::Program), Writer::NameServer)];
        assert!(!with_programs(&programs, |children| looks_like_hosts(children, true)));
        assert!(with_programs(&programs, |children| looks_like_hosts(children, false)));
    }

    #[test]
    fn a_named_directory_beside_loose_logs_is_another_host() {
        let named = (Some(Folder::Named), Writer::RocketBroker);
        assert!(with_programs(&[named, (None, Writer::RocketClient)], |children| looks_like_hosts(children, true)));
        assert!(!with_programs(&[named], |children| looks_like_hosts(children, true)));
    }

    #[test]
    fn older_files_of_a_program_do_not_repeat_it() {
        let broker_in = |folder| (Some(folder), Writer::KafkaServer);
        assert!(with_programs(&[broker_in(Folder::Named), broker_in(Folder::Program)], repeats_a_program));
        assert!(!with_programs(&[broker_in(Folder::Named), broker_in(Folder::Plain)], repeats_a_program));
    }
}
