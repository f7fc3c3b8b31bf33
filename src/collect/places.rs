//! Where each file of a host goes in its folder of the bundle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// It keeps its own layout: its subfolders tell rotations and brokers apart.
const LOG_FOLDER: &str = "rocketmqlogs";

/// The files of one directory stay together. They go into a folder of their own only if another has taken a name.
pub fn places<'a>(paths: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, PathBuf> {
    let mut by_directory: BTreeMap<Vec<&str>, Vec<(&str, PathBuf)>> = BTreeMap::new();
    for path in paths {
        let steps = Vec::from_iter(path.split('/').filter(|step| !matches!(*step, "" | "." | "..")));
        let kept_from = steps.iter().position(|step| *step == LOG_FOLDER).unwrap_or(steps.len().saturating_sub(1));
        let (directory, kept) = steps.split_at(kept_from);
        by_directory.entry(directory.into()).or_default().push((path, kept.iter().collect()));
    }
    let (mut taken, mut places, mut instances) = (BTreeSet::new(), BTreeMap::new(), 1);
    for files in by_directory.into_values() {
        let clashes = files.iter().any(|(_, place)| taken.contains(place));
        instances += usize::from(clashes);
        let folder = PathBuf::from(if clashes { format!("instance-{instances}") } else { String::new() });
        for (path, place) in files {
            taken.insert(folder.join(&place));
            places.insert(path, folder.join(place));
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_overwrites_another_or_leaves_the_folder() {
        let paths = [
            "/a/logs/rocketmqlogs/otherdays/store.1.log",
            "/a/logs/rocketmqlogs/store.log",
            "/b/logs/rocketmqlogs/stats.log",
            "/b/logs/rocketmqlogs/store.log",
            "/c/rocketmqlogs/../../../etc/x.log",
            "/dev/shm/gc.log",
        ]
        .map(String::from);
        let places = Vec::from_iter(places(paths.iter()).into_values());
        let expected = [
            "rocketmqlogs/otherdays/store.1.log",
            "rocketmqlogs/store.log",
            "instance-2/rocketmqlogs/stats.log",
            "instance-2/rocketmqlogs/store.log",
            "rocketmqlogs/etc/x.log",
            "gc.log",
        ];
        assert_eq!(places, expected.map(PathBuf::from));
    }
}
