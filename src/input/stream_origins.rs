//! Where the streams of one file would have lain, had each been collected as a file.

use std::collections::{BTreeMap, BTreeSet};

use super::discover::Origin;
use super::peeled::Label;

/// One origin for each label. What all of them share adds nothing, so a file of one host stays where it is.
pub fn stream_origins(file: &Origin, labels: &[Label<'_>]) -> Vec<Origin> {
    let mut namespaces: BTreeMap<&str, BTreeSet<Option<&str>>> = BTreeMap::new();
    for label in labels {
        if let Some(machine) = label.machine() {
            namespaces.entry(machine).or_default().insert(label.namespace);
        }
    }
    let names_repeat = namespaces.values().any(|namespaces| namespaces.len() > 1);
    let has_several_machines = namespaces.len() > 1 || names_repeat;
    let has_several_files = labels.iter().map(|label| &label.file).collect::<BTreeSet<_>>().len() > 1;

    let origin_of = |label: &Label<'_>| {
        let machine = label.machine().map(|machine| machine.replace(['/', '\\'], "-"));
        let mut origin = Origin { is_a_pods: label.pod.is_some(), machine: machine.clone(), ..file.clone() };
        let mut name = origin.steps.pop().unwrap_or_default();
        if has_several_machines {
            origin.steps.extend(label.namespace.filter(|_| names_repeat).map(Into::into));
            origin.steps.extend(machine);
        }
        match label.file {
            // grep's paths hold the hosts' directories, and a shipper's only those on one host.
            Some(path) if has_several_files && label.machine().is_none() => return origin.below(path),
            Some(path) if has_several_files => name = last_step(path).into(),
            _ => {}
        }
        origin.below(&name)
    };
    labels.iter().map(origin_of).collect()
}

fn last_step(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(labels: &[Label<'_>]) -> Vec<String> {
        let file = Origin::default().below("logs/export.json");
        stream_origins(&file, labels).iter().map(|origin| origin.steps.join("/")).collect()
    }

    fn pod(namespace: &'static str, pod: &'static str, container: &'static str) -> Label<'static> {
        Label { namespace: Some(namespace), pod: Some(pod), program: Some(container), ..Label::default() }
    }

    #[test]
    fn only_what_differs_becomes_a_directory() {
        assert_eq!(paths(&[pod("a", "mq-0", "broker"), pod("a", "mq-0", "exporter")]), ["logs/export.json"; 2]);
        assert_eq!(paths(&[pod("a", "mq-0", "x"), pod("b", "mq-1", "x")])[1], "logs/mq-1/export.json");
        assert_eq!(paths(&[pod("a", "mq-0", "x"), pod("b", "mq-0", "x")])[1], "logs/b/mq-0/export.json");
    }
}
