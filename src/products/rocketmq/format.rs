//! How RocketMQ's logs are read.

use super::layouts::{LAYOUTS, is_named_for_a_server, server_named_in};
use super::logs::LOGS;
use super::messages::{
    CLIENT, CONSUMER_STATISTICS, CONSUMERS, CONTROLLER, GROUPS, IDENTITY, LIFE_CYCLE, LISTINGS, NAME_SERVER, PROXY,
    REJECTED, REJECTING, STATISTICS, STORE, STORE_PERIODIC, WATERMARK,
};
use super::steady::join_steady_hours;
use super::summaries::summary_of;
use super::thinning::dull_counts;
use crate::model::{Family, Identity, Kind, Owner, ParsedEvent, SHORTEST_STALL, System, Writer};
use crate::read::{Format, Head, Hints, Keep, Layout, Likeness, LogKind, Summary, Table, Wanted};

const SIGNATURES: [&str; 6] =
    ["apache.rocketmq.", "o.a.r.", "o.a.rocketmq.", "RocketmqClient", "RocketmqRemoting", "RocketmqCommon"];

pub struct RocketMq;

static TABLES: [&Table; 16] = [
    &STORE,
    &STORE_PERIODIC,
    &LIFE_CYCLE,
    &NAME_SERVER,
    &CONTROLLER,
    &PROXY,
    &IDENTITY,
    &WATERMARK,
    &STATISTICS,
    &GROUPS,
    &REJECTING,
    &CLIENT,
    &REJECTED,
    &CONSUMERS,
    &CONSUMER_STATISTICS,
    &LISTINGS,
];

impl Format for RocketMq {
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
        Some((Owner::Product(System::RocketMq), include_str!(concat!(env!("OUT_DIR"), "/rocketmq.json"))))
    }

    fn signatures(&self) -> Option<(System, &'static [&'static str])> {
        Some((System::RocketMq, &SIGNATURES))
    }

    fn mentioned_in(&self, head: &Head<'_>) -> Option<System> {
        head.mentions(&["rocketmq", "Rocketmq", "RocketMQ", "MQBrokerException"]).then_some(System::RocketMq)
    }

    fn add_hints(&self, head: &Head<'_>, hints: &mut Hints) {
        hints.has_client |= head.mentions(&["RocketmqClient", "o.a.r.c.", "rocketmq.client"]);
        hints.named_for = server_named_in(head);
        hints.is_named_for_a_server |= is_named_for_a_server(head.file_name);
    }

    /// The main thread only logs as a server starts.
    fn is_no_sign_of_life(&self, line: &str) -> bool {
        line.contains(" main - ") || line.trim_ascii_end().ends_with(" service started")
    }

    fn summary(&self, event: &ParsedEvent, wanted: Wanted) -> Option<Summary> {
        summary_of(event, wanted)
    }

    fn dull(&self, events: &[ParsedEvent], wanted: Wanted) -> Vec<usize> {
        if wanted.topics { Vec::new() } else { dull_counts(events) }
    }

    fn condense(&self, events: &mut Vec<ParsedEvent>, wanted: Wanted) {
        // A period that is cut out may begin in any minute.
        if !wanted.every_event && !wanted.minutes_of_notices {
            join_steady_hours(events);
        }
    }

    fn keeping(&self, event: &ParsedEvent) -> Option<Keep> {
        let likeness = Likeness::of(event);
        Some(match &event.kind {
            Kind::FollowingMaster { address: Some(_) } | Kind::TopicRegistered { .. } => Keep::Once,
            Kind::PutLatency { buckets, .. } if buckets.over(SHORTEST_STALL as u32) > 0 => Keep::Whole,
            Kind::Statistic { family: Family::ConsumeMillis, .. } => Keep::Whole,
            Kind::PutLatency { .. }
            | Kind::Statistic { .. }
            | Kind::StoreRate { .. }
            | Kind::ClientStarted { .. }
            | Kind::ConnectionSnatched
            | Kind::ProducerConnected { .. } => Keep::WithoutText,
            Kind::SendQueue { queue_size, .. } => likeness.weighing(f64::from(*queue_size)),
            Kind::SlowPut { awaited, .. } => likeness.of_variety(*awaited as u8).weighing(event.duration_ms),
            Kind::ConsumerOverrun { .. } | Kind::FlushFailed | Kind::DeletingByForce => likeness.first_only(),
            _ => return None,
        })
    }

    fn speaker(&self, event: &ParsedEvent) -> Option<Identity> {
        match event.kind {
            Kind::Started(identity) | Kind::Identity(identity) if event.writer == Writer::RocketBroker => {
                Some(identity)
            }
            _ => None,
        }
    }

    /// A name server's dump has the same form as a broker's, and a few of its keys. Controllers run DLedger too,
    /// and stop as name servers do. A proxy keeps its clients as a broker does.
    fn is_logged_by_any_role(&self, event: &ParsedEvent) -> bool {
        match (event.writer, &event.kind) {
            (Writer::RocketBroker, Kind::Starting | Kind::LastLine | Kind::LeaderSilent) => true,
            (Writer::RocketBroker, Kind::Group(_) | Kind::ProducerConnected { .. }) => true,
            (Writer::RocketBroker, Kind::Settings { values, .. }) => {
                !values.iter().any(|(key, _)| key.starts_with("broker"))
            }
            (Writer::NameServer, Kind::Stopping) => true,
            _ => false,
        }
    }
}
