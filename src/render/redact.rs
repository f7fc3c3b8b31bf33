//! `--redact`: stand-ins for addresses, paths and the names of hosts, brokers, topics and groups.
//!
//! Stand-ins are numbered in the order of the names, so every command gives the same ones for the same input.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use regex::Regex;
use serde_json::Value;

use crate::cluster::{Cluster, Fact, Presence};
use crate::parse::{Kind, Scope};
use crate::time::Instant;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u:\b)[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?-u:\b)|\[[0-9a-fA-F]*(?::[0-9a-fA-F]*){2,}\]")
        .expect("a fixed pattern")
});

/// Names that only a quoted line holds. The capture group's name is the kind of stand-in.
static NAMED_IN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z%_][A-Za-z0-9%_.|-]*";
    let pattern = format!(
        r"(?:[Tt]opic[=:] ?|destination:)(?<topic>{name})|(?:[Pp]artition[= ]|records to |\) for )(?<partition>{name})-[0-9]|(?:group(?:Id)?[=:] ?|in group )(?<group>{name})|brokerName=(?<broker>{name})|(?<host>[A-Za-z][A-Za-z0-9.-]*)(?:/[0-9.]+)?:[0-9]{{4,5}}(?-u:\b)|[ =](?<path>(?:[A-Z]:\\|/)[A-Za-z][^ ,\]]*)"
    );
    Regex::new(&pattern).expect("a fixed pattern")
});

/// JSON values that are words of the contract, whatever a topic may be called.
const FIXED_WORDS: [&str; 9] =
    ["kind", "cause", "verdict", "confidence", "role", "system", "status", "error", "clock_source"];
/// JSON objects whose keys are names.
const KEYED_BY_NAME: [&str; 3] = ["by_host", "by_topic", "clients"];

pub struct Redactor {
    names: AhoCorasick,
    stand_ins: Vec<String>,
    /// Addresses that no event holds, numbered as they turn up.
    other_addresses: BTreeMap<String, usize>,
}

impl Redactor {
    /// `more` are names from outside the logs, each with its kind.
    pub fn new(cluster: Option<&Cluster>, more: &[(&str, &'static str)]) -> Result<Self> {
        let mut kinds: BTreeMap<String, &str> = BTreeMap::new();
        let mut note = |name: &str, kind: &'static str| {
            if name.contains(|c: char| !c.is_ascii_digit()) && !kinds.contains_key(name) {
                kinds.insert(name.into(), if ADDRESS.is_match(name) && kind != "path" { "address" } else { kind });
            }
        };
        let processes = || cluster.into_iter().flat_map(|cluster| &cluster.processes);
        // An implied process goes by a plain word, or by an address or host that is noted anyway.
        processes()
            .filter(|process| process.presence != Presence::Implied)
            .for_each(|process| note(&process.host, "host"));
        more.iter().for_each(|(name, kind)| note(name, kind));
        for process in processes() {
            process.name.iter().for_each(|name| note(name, "broker"));
            process
                .addresses
                .iter()
                .filter_map(|address| address.as_str().rsplit_once(':'))
                .for_each(|(host, _)| note(host, "host"));
            [Scope::Server, Scope::Producer, Scope::Consumer]
                .into_iter()
                .flat_map(|scope| process.settings(scope, Instant::MAX))
                .for_each(|(key, value)| note_setting(&key, value, &mut note));
            process.facts.iter().for_each(|fact| note_fact(fact, &mut note));
        }
        let directories =
            cluster.into_iter().flat_map(|cluster| &cluster.files).filter_map(|file| file.path.rsplit_once(['/', '!']));
        directories.filter(|(directory, _)| directory.len() > 1).for_each(|(directory, _)| note(directory, "path"));

        let mut used: BTreeMap<&str, usize> = BTreeMap::new();
        let mut stand_in =
            |kind: &'static str| format!("{kind}{}", *used.entry(kind).and_modify(|last| *last += 1).or_insert(1));
        let stand_ins = kinds.values().map(|kind| stand_in(kind)).collect();
        Ok(Self { names: AhoCorasick::new(kinds.keys())?, stand_ins, other_addresses: BTreeMap::new() })
    }

    pub fn text(&mut self, text: &mut String) {
        let is_apart = |next: Option<char>| !next.is_some_and(char::is_alphanumeric);
        let whole_words = self.names.find_overlapping_iter(text.as_str()).filter(|hit| {
            is_apart(text[..hit.start()].chars().next_back()) && is_apart(text[hit.end()..].chars().next())
        });
        let mut hits: Vec<_> = whole_words.collect();
        hits.sort_by_key(|hit| (hit.start(), usize::MAX - hit.end()));
        let (mut redacted, mut done) = (String::new(), 0);
        for hit in hits {
            if hit.start() >= done {
                redacted.extend([&text[done..hit.start()], &self.stand_ins[hit.pattern().as_usize()]]);
                done = hit.end();
            }
        }
        redacted.push_str(&text[done..]);
        let other = |address: &regex::Captures<'_>| {
            let next = self.other_addresses.len() + 1;
            format!("other-address{}", self.other_addresses.entry(address[0].into()).or_insert(next))
        };
        *text = ADDRESS.replace_all(&redacted, other).into_owned();
    }

    pub fn json(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(item)),
            Value::Object(fields) => {
                for (key, field) in fields.iter_mut().filter(|(key, _)| !FIXED_WORDS.contains(&key.as_str())) {
                    if let (Value::Object(by_name), true) = (&mut *field, KEYED_BY_NAME.contains(&key.as_str())) {
                        *by_name = std::mem::take(by_name)
                            .into_iter()
                            .map(|(mut name, value)| (self.redacted(&mut name), value))
                            .collect();
                    }
                    self.json(field);
                }
            }
            _ => {}
        }
    }

    fn redacted(&mut self, text: &mut String) -> String {
        self.text(text);
        std::mem::take(text)
    }
}

fn note_setting(key: &str, value: &str, note: &mut impl FnMut(&str, &'static str)) {
    match key {
        _ if value == "null" => {}
        "brokerClusterName" => note(value, "cluster"),
        "brokerName" => note(value, "broker"),
        "brokerIP1" => note(value, "host"),
        "group.id" => note(value, "group"),
        "client.id" => note(value, "client"),
        "storePathRootDir" | "storePathCommitLog" | "log.dirs" | "log.dir" => {
            value.split(',').for_each(|path| note(path, "path"))
        }
        _ => note_text(value, note),
    }
}

fn note_text(text: &str, note: &mut impl FnMut(&str, &'static str)) {
    ADDRESS.find_iter(text).for_each(|address| note(address.as_str(), "address"));
    for names in NAMED_IN_TEXT.captures_iter(text) {
        for (group, kind) in [
            ("topic", "topic"),
            ("partition", "topic"),
            ("group", "group"),
            ("broker", "broker"),
            ("host", "host"),
            ("path", "path"),
        ] {
            // `cost:10034` in a PERF_COUNTER line only reads like a host and port.
            names
                .name(group)
                .filter(|_| !text.starts_with("PERF_COUNTER"))
                .into_iter()
                .for_each(|name| note(name.as_str(), kind));
        }
    }
}

fn note_fact(fact: &Fact, note: &mut impl FnMut(&str, &'static str)) {
    let topic_of = |partition: &'static str| {
        partition
            .rsplit_once('-')
            .filter(|(_, number)| number.parse::<u32>().is_ok())
            .map_or(partition, |(topic, _)| topic)
    };
    let topic_and_group = |key: &str, note: &mut dyn FnMut(&str, &'static str)| {
        key.split('@').zip(["topic", "group"]).for_each(|(name, kind)| note(name, kind))
    };
    match &fact.kind {
        Kind::ClientError(error) => error.topic.iter().for_each(|topic| note(topic_of(topic.as_str()), "topic")),
        Kind::Traffic(traffic) => [traffic.topic, traffic.heaviest_topic, traffic.group]
            .iter()
            .flatten()
            .for_each(|key| topic_and_group(key, note)),
        Kind::Statistic { key, .. } => topic_and_group(key, note),
        Kind::LeaderElected { partition, .. }
        | Kind::IsrShrink { partition, .. }
        | Kind::Truncation { partition, .. }
        | Kind::LogEnd { partition, .. }
        | Kind::UncleanElection { partition } => {
            note(topic_of(partition.as_str()), "topic");
        }
        Kind::Rebalance { group } | Kind::PollTimeout { group, .. } | Kind::ConsumerEvicted { group } => {
            group.iter().for_each(|group| note(group, "group"))
        }
        Kind::Settings { values, .. } => values.iter().for_each(|(key, value)| note_setting(key, value, note)),
        Kind::Unreachable { address: Some(address), .. }
        | Kind::CoordinatorUnreachable { address: Some(address) }
        | Kind::ReplicaConnected { address } => note_text(address, note),
        _ => {}
    }
    fact.text.iter().for_each(|text| note_text(text, note));
}
