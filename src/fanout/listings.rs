//! The output of `kafka-topics --describe`, `ss` and `netstat`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::LazyLock;

use regex::Regex;

use crate::cluster::Cluster;
use crate::input::{self, Blocks, Entry, Source, decode, last_record_start, lines};
use crate::model::Role;

const DEFAULT_PORT: u16 = 9092;

static PARTITION_ROW: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Topic: *([^ \t]+)[ \t]+Partition: *([0-9]+)[ \t]+Leader: *([^ \t]+)[ \t]+Replicas: *([0-9,]*)")
        .expect("a fixed pattern")
});

type Endpoint = (String, u16);

#[derive(Debug, Default)]
pub struct Listings {
    /// By topic and partition.
    pub leaders: BTreeMap<String, BTreeMap<String, String>>,
    pub replicas: BTreeSet<String>,
    /// The local and the remote end of each established connection, and an index into `snapshots`.
    sockets: Vec<(Endpoint, Endpoint, usize)>,
    snapshots: Vec<String>,
    /// The files that held any of this.
    pub paths: BTreeSet<String>,
}

pub struct Observed {
    /// By broker id, or by address where no log gives the id.
    pub by_broker: BTreeMap<String, u64>,
    pub by_client: BTreeMap<String, u64>,
}

impl Listings {
    pub fn read(sources: &[Source]) -> Self {
        let mut listings = Self::default();
        for source in sources {
            input::open(source, &mut |Entry { origin, text }| {
                let is_of_a_listing =
                    |line: &str| socket(line).is_some() || line.trim_ascii_start().starts_with("Topic:");
                let Some(text) = text.ok().filter(|text| lines(&decode(&text.head)).any(is_of_a_listing)) else {
                    return;
                };
                listings.snapshots.push(origin.steps.join("/"));
                let last_line = |bytes: &[u8]| last_record_start(bytes, |_, _| true);
                let mut blocks = Blocks::new(text.head.as_slice().chain(text.rest), input::GLANCE, last_line);
                blocks.by_ref().for_each(|block| lines(&decode(&block.bytes)).for_each(|line| listings.add(line)));
                // A failure leaves the file to be reported with the logs.
                if blocks.failure.is_none() {
                    listings.paths.insert(origin.shown);
                }
            });
        }
        listings
    }

    fn add(&mut self, line: &str) {
        if let Some((local, remote)) = socket(line) {
            self.sockets.push((local, remote, self.snapshots.len() - 1));
        } else if let Some(row) = PARTITION_ROW.captures(line) {
            self.replicas.extend(row[4].split(',').filter(|id| !id.is_empty()).map(Into::into));
            if !matches!(&row[3], "none" | "-1") {
                self.leaders.entry(row[1].into()).or_default().insert(row[2].into(), row[3].into());
            }
        }
    }

    /// Connections from clients to brokers. One that both ends listed counts once, and those between brokers not at
    /// all.
    pub fn established(&self, cluster: &Cluster, port: Option<u16>) -> Option<Observed> {
        if self.sockets.is_empty() {
            return None;
        }
        let brokers: Vec<_> = cluster
            .processes
            .iter()
            .filter(|process| process.role() == Role::KafkaBroker && process.has_logs())
            .collect();
        let addresses = || {
            brokers.iter().flat_map(|broker| {
                broker.addresses.iter().filter_map(move |address| Some((*broker, endpoint(address)?)))
            })
        };
        let mut ports: BTreeSet<u16> =
            port.map_or_else(|| addresses().map(|(_, (_, port))| port).collect(), |port| [port].into());
        ports.extend(ports.is_empty().then_some(DEFAULT_PORT));

        let mut ids: BTreeMap<&Endpoint, String> = BTreeMap::new();
        let mut connections: BTreeSet<(&Endpoint, &Endpoint)> = BTreeSet::new();
        for (local, remote, snapshot) in &self.sockets {
            let (server, client) = if ports.contains(&local.1) { (local, remote) } else { (remote, local) };
            if !ports.contains(&server.1) {
                continue;
            }
            let is_new = connections.insert((server, client));
            if (is_new || server == local) && !ids.contains_key(server) {
                // Brokers advertise names and sockets show addresses, so the snapshot's directory ties the two.
                let taken_on = |host: &str| {
                    server == local
                        && self.snapshots[*snapshot]
                            .split('/')
                            .any(|step| step == host || step.starts_with(&format!("{host}_")))
                };
                let broker = addresses()
                    .find(|(broker, address)| address == server || taken_on(&broker.host))
                    .and_then(|(broker, _)| broker.name);
                ids.extend(broker.map(|id| (server, id.to_string())));
            }
        }
        let broker_ips: BTreeSet<&str> =
            connections.iter().map(|(server, _)| server.0.as_str()).filter(|ip| !ip.starts_with("127.")).collect();
        let mut observed = Observed { by_broker: BTreeMap::new(), by_client: BTreeMap::new() };
        for (server, client) in connections.iter().filter(|(_, client)| !broker_ips.contains(client.0.as_str())) {
            *observed
                .by_broker
                .entry(ids.get(server).cloned().unwrap_or_else(|| format!("{}:{}", server.0, server.1)))
                .or_default() += 1;
            *observed.by_client.entry(client.0.clone()).or_default() += 1;
        }
        Some(observed)
    }
}

/// The two ends of an established connection, in either tool's order of columns.
fn socket(line: &str) -> Option<(Endpoint, Endpoint)> {
    let mut ends = line.split_whitespace().filter_map(endpoint);
    // Asked for one state, ss leaves that column out, and a line begins with the two queues.
    let has_no_state = line.split_whitespace().take(2).all(|field| field.parse::<u64>().is_ok());
    let is_established = line.split_whitespace().any(|field| field == "ESTAB" || field == "ESTABLISHED");
    (is_established || has_no_state).then(|| ends.next().zip(ends.next()))?
}

fn endpoint(text: &str) -> Option<Endpoint> {
    let (host, port) = text.rsplit_once(':')?;
    Some((host.trim_matches(['[', ']']).trim_start_matches("::ffff:").into(), port.parse().ok()?))
}
