//! How Kafka's logs are read.

use super::messages::{
    CLIENT, COORDINATOR, IDENTITY, LIFE_CYCLE, LISTING_HEADING, LISTINGS, MEMBERSHIP, PEERS, POSITIONS, REJECTED,
    REJECTING, REPLICATION, SENDS, ZOOKEEPER, id_in_the_prefix, own_id,
};
use crate::model::{Identity, Kind, Name, Owner, ParsedEvent, System, Writer};
use crate::phrase::phrase;
use crate::products::jvm::ERRORS;
use crate::read::{Format, Head, Hints, Keep, Layout, Likeness, LogKind, NoticesOf, Search, Table, find};
use crate::time::Stamp;

/// Share of lines that must look like a server's. It is low: a multi-line message names its logger only at the end.
const SOME_LINES: f64 = 0.1;
const LOGGERS: [&str; 4] = [" (kafka.", " (org.apache.kafka.", " (org.apache.zookeeper.", " (state.change.logger)"];

const SIGNATURES: [&str; 10] = [
    "apache.kafka.",
    "apache.zookeeper.",
    "o.a.k.",
    "o.a.kafka.",
    "(kafka.",
    "kafka.common.",
    " clientId=",
    "rdkafka#",
    "[Sarama]",
    "kafkajs",
];

pub struct Kafka;

/// `[2024-03-05 10:15:02,417] INFO text (logger)`, or Strimzi's variant of it.
static SERVER: Layout = Layout {
    fits: |head| head.has_over(SOME_LINES, is_server_line),
    // Connect and the console tools log in the same pattern.
    search: |hints| match hints.broker_id {
        Some(_) => Search::unless_short(hints, &SERVER_TABLES),
        None => Search::Everything,
    },
    system: |_| Some(System::Kafka),
    notices: NoticesOf::Product(System::Kafka),
    writer: |hints| Some(if hints.has_client { Writer::KafkaClient } else { Writer::KafkaServer }),
    adopters: |_, _| &[Writer::KafkaServer, Writer::ZooKeeper],
    ..Layout::PLAIN
};

/// The stock scripts give ZooKeeper the broker's pattern and file name.
static ZOOKEEPER_SERVER: Layout = Layout {
    fits: |head| {
        head.mentions(&[" (org.apache.zookeeper.server."])
            && !head.mentions(&["(kafka.", "apache.kafka."])
            && (SERVER.fits)(head)
    },
    writer: |_| Some(Writer::ZooKeeper),
    ..SERVER
};

static LISTING: Layout = Layout {
    fits: |head| head.opens_with(LISTING_HEADING),
    search: |_| Search::Only(vec![&LISTINGS]),
    boundary: Some(|_, line| find(line, LISTING_HEADING).is_some()),
    ..Layout::LISTING
};

static SERVER_LOG: LogKind = LogKind {
    id: "kafka-server",
    writers: &[Writer::KafkaServer],
    file_names: &["server.log", "controller.log"],
    checked_for: Some(|| phrase!("checked-kafka-server-log")),
    ..LogKind::PLAIN
};

static ZOOKEEPER_LOG: LogKind = LogKind { id: "zookeeper", writers: &[Writer::ZooKeeper], ..LogKind::PLAIN };

static LAYOUTS: [&Layout; 3] = [&ZOOKEEPER_SERVER, &SERVER, &LISTING];
static LOGS: [&LogKind; 2] = [&SERVER_LOG, &ZOOKEEPER_LOG];
static TABLES: [&Table; 13] = [
    &CLIENT,
    &SENDS,
    &REJECTED,
    &POSITIONS,
    &IDENTITY,
    &LIFE_CYCLE,
    &MEMBERSHIP,
    &COORDINATOR,
    &REPLICATION,
    &PEERS,
    &REJECTING,
    &ZOOKEEPER,
    &LISTINGS,
];
static SERVER_TABLES: [&Table; 9] =
    [&IDENTITY, &LIFE_CYCLE, &MEMBERSHIP, &COORDINATOR, &REPLICATION, &PEERS, &REJECTING, &ZOOKEEPER, &ERRORS];

impl Format for Kafka {
    fn layouts(&self) -> &'static [&'static Layout] {
        &LAYOUTS
    }

    fn logs(&self) -> &'static [&'static LogKind] {
        &LOGS
    }

    fn tables(&self) -> &'static [&'static Table] {
        &TABLES
    }

    fn catalogue(&self) -> Option<(Owner, &'static str)> {
        Some((Owner::Product(System::Kafka), include_str!(concat!(env!("OUT_DIR"), "/kafka.json"))))
    }

    fn signatures(&self) -> Option<(System, &'static [&'static str])> {
        Some((System::Kafka, &SIGNATURES))
    }

    fn mentioned_in(&self, head: &Head<'_>) -> Option<System> {
        head.mentions(&["kafka", "Kafka"]).then_some(System::Kafka)
    }

    fn add_hints(&self, head: &Head<'_>, hints: &mut Hints) {
        hints.has_client |= head.mentions(&["[Producer clientId=", "[Consumer clientId=", "rdkafka#"]);
        if hints.system == Some(System::Kafka) {
            hints.broker_id = own_id(head.text);
            if hints.broker_id.is_some() {
                hints.speakers = head.text.lines().filter_map(id_in_the_prefix).map(Name::from).collect();
            }
        }
    }

    /// The stock scripts send ZooKeeper's lines to the broker's server.log.
    fn is_no_sign_of_life(&self, line: &str) -> bool {
        line.contains("org.apache.zookeeper.")
    }

    fn keeping(&self, event: &ParsedEvent) -> Option<Keep> {
        let likeness = Likeness::of(event);
        Some(match event.kind {
            Kind::IsrUpdate { .. } | Kind::LeaderElected { .. } | Kind::LogEnd { .. } => Keep::WithoutText,
            Kind::IsrShrink { dropped: broker, .. }
            | Kind::Unreachable { broker, .. }
            | Kind::GroupCoordinator { broker } => likeness.about(Some(broker)).first_only(),
            Kind::CommitFailed => likeness.first_only(),
            // Saying it again means registering again.
            Kind::Identity(_) if event.writer == Writer::KafkaServer => Keep::Whole,
            _ => return None,
        })
    }

    fn speaker(&self, event: &ParsedEvent) -> Option<Identity> {
        match event.kind {
            Kind::Started(identity) | Kind::Identity(identity) if event.writer == Writer::KafkaServer => Some(identity),
            _ => None,
        }
    }

    /// Reads the broker id from a line's prefix, since brokers run from one installation may share its log directory.
    fn speaker_of_a_line(&self) -> Option<fn(&str) -> Option<&str>> {
        Some(id_in_the_prefix)
    }

    /// Whether any kind of process could have logged the event. Servers and clients log their version alike.
    fn is_logged_by_any_role(&self, event: &ParsedEvent) -> bool {
        matches!(&event.kind, Kind::Settings { values, .. } if values.iter().all(|(key, _)| *key == "version"))
    }
}

fn is_server_line(_: Stamp, rest: &str) -> bool {
    LOGGERS.iter().any(|logger| rest.contains(logger)) && !rest.contains("clientId=")
}
