//! Directories that lie apart but are one host's: an archive beside its contents, `mq-1 (2)`, or `gc/mq-1`.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Branch, Leaf};
use crate::model::Writer;
use crate::read::{Digest, Recognised};
use crate::time::Local;

/// For each branch, the one whose host it is. Most are their own.
pub fn originals<'b, 'a>(
    branches: &'b [Branch<'a>],
    digests: &[Digest],
    recognised: &[Recognised],
) -> Vec<&'b Branch<'a>> {
    let has_only_gc_logs =
        |branch: &Branch<'_>| branch.logs().all(|leaf| recognised[leaf.index].writer == Some(Writer::Collector));
    let (mut with_equal_logs, mut by_name) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for branch in branches {
        fingerprints(branch, digests)
            .into_iter()
            .for_each(|print| with_equal_logs.entry(print).or_default().push(branch));
        by_name.entry(branch.short_name()).or_default().extend(Some(branch).filter(|branch| !has_only_gc_logs(branch)));
    }
    let copied = |branch: &'b Branch<'a>| {
        let alike = fingerprints(branch, digests).into_iter().flat_map(|print| with_equal_logs[&print].clone());
        let named_so = alike.filter(|other| is_named_after(&branch.short_name(), &other.short_name()));
        named_so.min_by_key(|other| (other.short_name().len(), other.above)).unwrap_or(branch)
    };
    let copies = Vec::from_iter(branches.iter().map(|branch| (branch, copied(branch))));
    // Two clusters that one script started can begin alike too.
    let are_two_clusters = copies.iter().any(|(copy, original)| are_set_differently(copy, original, digests));
    let original = |(branch, copied): (&'b Branch<'a>, _)| match by_name[&branch.short_name()][..] {
        [owner] if has_only_gc_logs(branch) => owner,
        _ if are_two_clusters => branch,
        _ => copied,
    };
    copies.into_iter().map(original).collect()
}

/// Whether logs of the same name give other names, addresses or settings.
fn are_set_differently(one: &Branch<'_>, other: &Branch<'_>, digests: &[Digest]) -> bool {
    let said = |leaf: &Leaf<'_>| {
        digests[leaf.index].events.iter().filter(|event| event.describes_its_writer()).map(|event| &event.kind)
    };
    let differ = |own: &Leaf<'_>, others: &Leaf<'_>| {
        own.file_name == others.file_name && said(own).zip(said(others)).any(|(own, others)| own != others)
    };
    !std::ptr::addr_eq(one, other) && one.logs().any(|own| other.logs().any(|others| differ(own, others)))
}

fn is_named_after(copy: &str, original: &str) -> bool {
    copy.strip_prefix(original).is_some_and(|mark| mark.is_empty() || mark.starts_with([' ', '.', '(']))
}

/// What a copy has in common with its original, and no two hosts have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fingerprint<'a> {
    /// The name of one log, and the millisecond at which it begins. A later copy may go on for longer.
    Opening(&'a str, Local),
    /// The name, the end and the size of every log. In whole seconds, the logs of two hosts begin alike at midnight.
    Whole(BTreeSet<(&'a str, Option<Local>, u64)>),
}

fn fingerprints<'a>(host: &Branch<'a>, digests: &[Digest]) -> Vec<Fingerprint<'a>> {
    let opening = |leaf: &Leaf<'a>| {
        let Digest { ends, events, .. } = &digests[leaf.index];
        let mut firsts = ends.map(|(first, _)| first).into_iter().chain(events.first().map(|event| event.when));
        Some(Fingerprint::Opening(leaf.file_name, firsts.find(|stamp| stamp.has_date() && !stamp.whole_seconds)?.at))
    };
    let whole = |leaf: &Leaf<'a>| {
        (leaf.file_name, digests[leaf.index].ends.map(|(_, last)| last.at), digests[leaf.index].bytes)
    };
    host.logs().filter_map(opening).chain([Fingerprint::Whole(host.logs().map(whole).collect())]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_marked_and_a_neighbour_is_numbered() {
        let names = ["mq-1", "mq-1 (2)", "mq-1.old", "mq-10", "mq-1-slave"];
        assert_eq!(names.map(|name| is_named_after(name, "mq-1")), [true, true, true, false, false]);
    }
}
