//! Collects the names that `--redact` has to hide.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::NameKind;

pub static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u:\b)[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?-u:\b)|\[[0-9a-fA-F]*(?::[0-9a-fA-F]*){2,}\]")
        .expect("a fixed pattern")
});

/// Names that only a quoted line holds. The capture group's name is the kind of stand-in.
static NAMED_IN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Za-z%_][A-Za-z0-9%_.|-]*";
    let pattern = format!(
        r"(?:[Tt]opic[=:] ?|destination:)(?<topic>{name})|(?:[Pp]artition[= ]|records to |\) for )(?<partition>{name})-[0-9]|(?:group(?:Id)?[=:] ?|in group )(?<group>{name})|brokerName=(?<broker>{name})|UnknownHostException: (?<unresolved>{name})|(?<host>[A-Za-z][A-Za-z0-9.-]*)(?:/[0-9.]+)?:[0-9]{{4,5}}(?-u:\b)|[ =](?<path>(?:[A-Z]:\\|/)[A-Za-z][^ ,\]]*)"
    );
    Regex::new(&pattern).expect("a fixed pattern")
});

const CAPTURES: [(&str, NameKind); 7] = [
    ("unresolved", NameKind::Host),
    ("topic", NameKind::Topic),
    ("partition", NameKind::Topic),
    ("group", NameKind::Group),
    ("broker", NameKind::Broker),
    ("host", NameKind::Host),
    ("path", NameKind::Path),
];

#[derive(Default)]
pub struct Names(pub BTreeMap<String, NameKind>);

impl Names {
    /// A number, such as a Kafka broker's id, gives nothing away.
    pub fn add(&mut self, name: &str, kind: NameKind) {
        if name.contains(|c: char| !c.is_ascii_digit()) && !self.0.contains_key(name) {
            let is_an_address = !matches!(kind, NameKind::Path | NameKind::File) && ADDRESS.is_match(name);
            self.0.insert(name.into(), if is_an_address { NameKind::Address } else { kind });
        }
    }

    /// `kind` is what the setting is known to name.
    pub fn add_setting(&mut self, kind: Option<NameKind>, value: &str) {
        match kind {
            _ if value == "null" => {}
            Some(NameKind::Path) => value.split(',').for_each(|path| self.add(path, NameKind::Path)),
            Some(kind) => self.add(value, kind),
            None => self.add_those_in(value),
        }
    }

    pub fn add_those_in(&mut self, text: &str) {
        for address in ADDRESS.find_iter(text) {
            self.add(address.as_str(), NameKind::Address);
        }
        // `cost:10034` in such a line only reads like a host and port.
        if text.starts_with("PERF_COUNTER") {
            return;
        }
        for found in NAMED_IN_TEXT.captures_iter(text) {
            for (capture, kind) in CAPTURES {
                if let Some(name) = found.name(capture) {
                    self.add(name.as_str(), kind);
                }
            }
        }
    }
}
