//! Suggested commands of Kafka's own tools, in the form that this cluster's version takes.

use super::settings::kafka_version;
use crate::cluster::{Cluster, Presence, Process};
use crate::model::{Action, Role};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::common::word;
use crate::time::Instant;

/// What a tool is asked about. For each, `--bootstrap-server` came in another version.
#[derive(Clone, Copy)]
pub enum Tool {
    Topics,
    Acls,
    TopicSettings,
    Quotas,
}

impl Tool {
    /// The tool's name, and the flag that leads it to the cluster. `server` is for where no broker's address is known.
    pub fn call(self, cluster: &Cluster, server: Option<&'static str>) -> Phrase {
        let (script, since) = match self {
            Self::Topics => ("kafka-topics.sh", (2, 2)),
            Self::Acls => ("kafka-acls.sh", (2, 1)),
            Self::TopicSettings => ("kafka-configs.sh", (2, 5)),
            Self::Quotas => ("kafka-configs.sh", (2, 6)),
        };
        let zookeeper = || word(shared_setting(cluster, "zookeeper.connect"), "ZOOKEEPER:2181");
        let (flag, address) = match self {
            _ if !is_older_than(cluster, since) => {
                ("--bootstrap-server ", word(client_address(cluster).or(server), "BROKER:9092"))
            }
            Self::Acls => ("--authorizer-properties zookeeper.connect=", zookeeper()),
            _ => ("--zookeeper ", zookeeper()),
        };
        phrase!("kafka-tool", script = Arg::term(script), flag = Arg::term(flag), address)
    }
}

fn brokers(cluster: &Cluster) -> impl Iterator<Item = &Process> {
    cluster.with_role(Role::KafkaBroker).map(|(_, broker)| broker).filter(|broker| broker.presence != Presence::Implied)
}

/// The number of brokers that have logs here, or that a log names.
pub fn known_brokers(cluster: &Cluster) -> usize {
    brokers(cluster).count()
}

pub fn is_older_than(cluster: &Cluster, version: (u32, u32)) -> bool {
    brokers(cluster).filter_map(|broker| kafka_version(broker, Instant::MAX)).min().is_some_and(|own| own < version)
}

pub fn may_run_kraft(cluster: &Cluster) -> bool {
    shared_setting(cluster, "zookeeper.connect").is_none() && !is_older_than(cluster, (2, 8))
}

fn shared_setting(cluster: &Cluster, key: &'static str) -> Option<&'static str> {
    brokers(cluster).find_map(|broker| broker.server_setting(key, Instant::MAX)).filter(|value| *value != "null")
}

/// Where a broker listens for clients.
pub fn client_address(cluster: &Cluster) -> Option<&'static str> {
    brokers(cluster).find_map(|broker| {
        let setting = |key| broker.server_setting(key, Instant::MAX);
        let own = ["inter.broker.listener.name", "controller.listener.names", "control.plane.listener.name"];
        let for_clients = setting("advertised.listeners").and_then(|all| listener_for_clients(all, &own.map(setting)));
        for_clients.or(broker.addresses.last().map(|address| address.as_str()))
    })
}

/// The first that the servers do not keep for each other. `kept` are lists of listeners' names.
fn listener_for_clients<'a>(listeners: &'a str, kept: &[Option<&str>]) -> Option<&'a str> {
    let is_kept = |name| kept.iter().flatten().any(|list| list.split([',', ' ', '[', ']']).any(|own| own == name));
    let mut listeners = listeners.split(',').filter_map(|listener| listener.trim().split_once("://"));
    listeners.find(|(name, address)| !is_kept(*name) && !address.starts_with(':')).map(|(_, address)| address)
}

pub fn bootstrap_server(cluster: &Cluster) -> Arg {
    word(client_address(cluster), "BROKER:9092")
}

/// `action`, done by changing the default of every running broker. From 4.1 the file no longer decides some of these.
pub fn for_the_whole_cluster(action: Action, cluster: &Cluster, change: &'static str) -> Action {
    action.by_running(phrase!("kafka-set-default", server = bootstrap_server(cluster), change = Arg::term(change)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_does_not_go_to_the_brokers_own_listener() {
        let listeners = "REPLICATION-9091://kafka-0:9091,PLAIN-9092://kafka-0:9092";
        assert_eq!(listener_for_clients(listeners, &[Some("REPLICATION-9091"), None]), Some("kafka-0:9092"));
    }
}
