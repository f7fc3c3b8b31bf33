//! `--redact`: stand-ins for addresses, paths and the names of hosts, brokers, topics and groups.
//!
//! Stand-ins are numbered in the order of the names, so every command gives the same ones for the same input.

mod names;

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use serde_json::Value;

use crate::cluster::Cluster;
use names::ADDRESS;

/// JSON values that are words of the contract, whatever a topic may be called.
const FIXED_WORDS: [&str; 17] = [
    "kind",
    "cause",
    "verdict",
    "confidence",
    "role",
    "system",
    "status",
    "error",
    "clock_source",
    "worse",
    "side",
    "mode",
    "when",
    "logged_by",
    "resource",
    "awaited",
    "counter",
];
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
        let kinds = names::find(cluster, more);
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
