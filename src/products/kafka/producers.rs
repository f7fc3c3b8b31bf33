//! An application's producers, each with the settings that it listed when it was made.

use std::collections::BTreeMap;

use super::settings::{kafka_version, misreports_idempotence};
use crate::cluster::{Dump, Process};
use crate::time::Instant;

/// First version that logs its real `acks`. Older producers list `acks = 1`, then override it if they are idempotent.
const LISTS_ITS_REAL_ACKS: (u32, u32) = (3, 0);

#[derive(Clone, Copy)]
pub struct Producer<'a> {
    dump: &'a Dump,
    version: Option<(u32, u32)>,
    misreports_idempotence: bool,
}

/// The producers created up to `at`. One with the id of an earlier one is the same producer in a later run.
pub fn producers(client: &Process, at: Instant) -> Vec<Producer<'_>> {
    let version = kafka_version(client, Instant::MAX);
    let mut latest = BTreeMap::new();
    for (_, dump) in client.producers.iter().take_while(|(made, _)| *made <= at) {
        let producer = Producer { dump, version, misreports_idempotence: misreports_idempotence(client) };
        // Before 2.5 the id is listed before it is chosen.
        let id = producer.listed("client.id").filter(|id| !id.is_empty());
        latest.insert(id.ok_or(dump), producer);
    }
    latest.into_values().collect()
}

impl Producer<'_> {
    /// The value in force.
    pub fn setting(&self, key: &str) -> Option<&'static str> {
        let is_overridden = self.version.is_none_or(|version| version < LISTS_ITS_REAL_ACKS) && self.is_idempotent();
        match key {
            "acks" if is_overridden => Some("all"),
            "retries" if is_overridden && self.listed(key) == Some("0") => Some("2147483647"),
            "enable.idempotence" if self.misreports_idempotence => self.listed(key).filter(|value| *value == "false"),
            _ => self.listed(key),
        }
    }

    /// Whether a broker stores each of this producer's records only once, however often it is retried.
    pub fn retries_safely(&self) -> bool {
        self.is_idempotent() && self.setting("acks").is_some_and(|acks| !matches!(acks, "0" | "1"))
    }

    fn is_idempotent(&self) -> bool {
        self.listed("enable.idempotence") == Some("true") && !self.misreports_idempotence
    }

    fn listed(&self, key: &str) -> Option<&'static str> {
        self.dump.iter().find(|(listed, _)| *listed == key).map(|(_, value)| value.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_old_idempotent_producer_overrides_the_acks_that_it_lists() {
        let dump: Dump = Box::new([("acks".into(), "1".into()), ("enable.idempotence".into(), "true".into())]);
        let acks =
            |version| Producer { dump: &dump, version: Some(version), misreports_idempotence: false }.setting("acks");
        assert_eq!([acks((2, 4)), acks((3, 1))], [Some("all"), Some("1")]);
    }

    #[test]
    fn the_idempotence_that_3_0_0_lists_is_not_believed() {
        let dump: Dump = Box::new([("acks".into(), "-1".into()), ("enable.idempotence".into(), "true".into())]);
        let producer = Producer { dump: &dump, version: Some((3, 0)), misreports_idempotence: true };
        assert_eq!((producer.setting("enable.idempotence"), producer.retries_safely()), (None, false));
    }
}
