//! broker.conf, server.properties, and what `mqadmin getBrokerConfig` and `kafka-configs --describe` print.

use super::record::Cited;
use crate::model::{HostFact, ParsedEvent};
use crate::products::setting_keys::setting_keys;
use crate::read::{Head, LineReader, name};
use crate::time::Stamp;

/// One of these tells a broker's file from a client's or a tool's.
const OF_A_BROKER: [&str; 6] = ["brokerName", "brokerClusterName", "flushDiskType", "broker.id", "node.id", "log.dirs"];
const HEADINGS: [&str; 3] = ["====", "All configs for ", "Dynamic configs for "];

/// A paste with an error among its settings is a log.
pub fn fits(head: &Head<'_>) -> bool {
    let (mut goes_on, mut is_a_brokers) = (false, false);
    // The head may end in the middle of a line.
    for line in
        head.text.split_inclusive('\n').filter(|line| line.ends_with('\n') || setting(line).is_some()).map(str::trim)
    {
        let is_a_remark =
            line.is_empty() || line.starts_with(['#', '!']) || HEADINGS.iter().any(|words| line.starts_with(words));
        match setting(line) {
            _ if goes_on || is_a_remark => {}
            Some((key, _)) => is_a_brokers |= OF_A_BROKER.contains(&key),
            None => return false,
        }
        goes_on = line.ends_with('\\');
    }
    is_a_brokers
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let is_a_key = key.trim().chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    Some((key.trim(), value.split(" sensitive=").next()?.trim())).filter(|_| is_a_key)
}

#[derive(Default)]
pub struct SettingsFile {
    /// The later lines of a value can look like settings, and be part of a secret.
    is_in_a_value: bool,
}

impl LineReader for SettingsFile {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>) {
        let goes_on = line.trim_end().ends_with('\\');
        let is_part_of_a_value = std::mem::replace(&mut self.is_in_a_value, goes_on) || goes_on;
        let is_allowed = |key: &str| setting_keys().any(|known| known == key);
        if let Some((key, value)) = setting(line).filter(|(key, _)| !is_part_of_a_value && is_allowed(key))
            && let Some(value) = name(value)
        {
            let fact = HostFact::Setting { key: key.into(), value };
            events.push(Cited::new(number, &format!("{key}={value}")).event(Stamp::MISSING, fact));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::read;
    use super::*;

    #[test]
    fn only_allowed_keys_are_kept_in_each_form() {
        let text = "brokerName = broker-a\nsecretKey=abc\nsasl.jaas.config=x \\\n  node.id=abc\n  num.io.threads=8 sensitive=false synonyms={}\n";
        let kept = Vec::from_iter(read::<SettingsFile>(text).into_iter().map(|(.., fact)| fact));
        let setting = |key: &str, value: &str| HostFact::Setting { key: key.into(), value: value.into() };
        assert_eq!(kept, [setting("brokerName", "broker-a"), setting("num.io.threads", "8")]);
        assert!(fits(&Head::new("broker.conf", text)));
        assert!(!fits(&Head::new("paste.txt", &format!("{text}[REJECTREQUEST]system busy\n"))));
    }
}
