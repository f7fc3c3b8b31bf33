//! Suggested `mqadmin` commands.

use crate::cluster::{Cluster, Process};
use crate::model::{Action, Role};
use crate::phrase::{Arg, phrase};
use crate::products::common::word;
use crate::time::Instant;

/// A setting that all brokers share.
pub fn cluster_setting(cluster: &Cluster, key: &'static str, at: Instant) -> Option<&'static str> {
    cluster.with_role(Role::RocketBroker).find_map(|(_, broker)| broker.server_setting(key, at))
}

pub fn name_server(cluster: &Cluster, at: Instant) -> Arg {
    word(cluster_setting(cluster, "namesrvAddr", at).filter(|address| *address != "null"), "NAMESERVER:9876")
}

/// A running broker whose settings can be changed.
#[derive(Clone, Copy)]
pub struct Running<'a> {
    pub cluster: &'a Cluster,
    pub broker: &'a Process,
    pub at: Instant,
}

impl Running<'_> {
    /// `action`, done by giving one setting a value.
    pub fn set(self, action: Action, key: &'static str, value: Arg) -> Action {
        let server = name_server(self.cluster, self.at);
        let address = word(self.broker.addresses.last().map(|address| address.as_str()), "BROKER_IP:10911");
        let cost = phrase!("rocketmq-set-rewrites-the-file", cost = &action.cost);
        Action { cost, ..action }.by_running(phrase!("rocketmq-set", server, address, key = Arg::term(key), value))
    }

    /// The same, and undone by changing it back.
    pub fn setting(self, action: Action, key: &'static str, value: &'static str) -> Action {
        let undo = match self.broker.server_setting(key, self.at) {
            Some(old) => phrase!("rocketmq-set-back", old = word(Some(old), "")),
            None => phrase!("rocketmq-set-back-unknown"),
        };
        self.set(action, key, Arg::term(value)).undone_by(undo)
    }
}
