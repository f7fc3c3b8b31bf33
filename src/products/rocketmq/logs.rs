//! The logs that RocketMQ writes. Users rename and join them, so each is known by its events.

use crate::model::{Aspect, Event, Kind, ParsedEvent, Writer};
use crate::phrase::{Arg, phrase};
use crate::read::{Cover, LogKind};
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// Usual time between lines of store.log and stats.log. Three missed lines are a gap in coverage.
const PERIOD: Millis = 62 * SECOND;
/// A gap in the watermarks longer than this is a lost file or a stopped broker, not a stall.
pub const LONGEST_WATERMARK_GAP: Millis = 10 * MINUTE;

pub static LOGS: [&LogKind; 9] = [
    &STORE_LOG,
    &WATERMARK_LOG,
    &STATS_LOG,
    &BROKER_LOG,
    &OTHER_LOG,
    &NAME_SERVER_LOG,
    &CONTROLLER_LOG,
    &PROXY_LOG,
    &CLIENT_LOG,
];

const OF_A_BROKER: LogKind = LogKind { writers: &[Writer::RocketBroker], is_never_quiet: true, ..LogKind::PLAIN };

static STORE_LOG: LogKind = LogKind {
    id: "rocketmq-store",
    holds: |_, events| has(events, is_from_the_store),
    file_names: &["store.log"],
    cover: Some(Cover {
        aspect: Aspect::Store,
        name: || Arg::term("store.log"),
        when: |events, _| around_minutes(events.others().filter(|event| matches!(event.kind, Kind::PutLatency { .. }))),
    }),
    checked_for: Some(|| phrase!("checked-store-log")),
    ..OF_A_BROKER
};

static WATERMARK_LOG: LogKind = LogKind {
    id: "rocketmq-watermark",
    holds: |_, events| has(events, |kind| *kind == Kind::Watermarks),
    file_names: &["watermark.log"],
    cover: Some(Cover {
        aspect: Aspect::Pulse,
        name: || Arg::term("watermark.log"),
        when: |events, _| {
            let runs = events.others().filter(|event| event.is_run());
            SpanSet::bridging(dated(runs), LONGEST_WATERMARK_GAP)
        },
    }),
    checked_for: Some(|| phrase!("checked-watermark-log")),
    ..OF_A_BROKER
};

static STATS_LOG: LogKind = LogKind {
    id: "rocketmq-stats",
    holds: |_, events| has(events, |kind| matches!(kind, Kind::Traffic(_))),
    file_names: &["stats.log"],
    cover: Some(Cover {
        aspect: Aspect::Traffic,
        name: || Arg::term("stats.log"),
        when: |events, _| around_minutes(events.traffic()),
    }),
    ..OF_A_BROKER
};

static BROKER_LOG: LogKind = LogKind {
    id: "rocketmq-broker",
    holds: |_, events| has(events, |kind| matches!(kind, Kind::Started(_) | Kind::Alive | Kind::Settings { .. })),
    file_names: &["broker.log"],
    ..OF_A_BROKER
};

static OTHER_LOG: LogKind = LogKind { id: "rocketmq-other", writers: &[Writer::RocketBroker], ..LogKind::PLAIN };

static NAME_SERVER_LOG: LogKind =
    LogKind { id: "rocketmq-namesrv", writers: &[Writer::NameServer], file_names: &["namesrv.log"], ..LogKind::PLAIN };

static CONTROLLER_LOG: LogKind =
    LogKind { id: "rocketmq-controller", writers: &[Writer::RocketController], ..LogKind::PLAIN };

static PROXY_LOG: LogKind = LogKind { id: "rocketmq-proxy", writers: &[Writer::RocketProxy], ..LogKind::PLAIN };

static CLIENT_LOG: LogKind = LogKind {
    id: "rocketmq-client",
    writers: &[Writer::RocketClient],
    holds: |layout, _| !layout.is_custom(),
    file_names: &["rocketmq_client.log"],
    checked_for: Some(|| phrase!("checked-client-log")),
    ..LogKind::PLAIN
};

fn is_from_the_store(kind: &Kind) -> bool {
    matches!(
        kind,
        Kind::PutLatency { .. }
            | Kind::PutInLock { .. }
            | Kind::SlowPut { .. }
            | Kind::PreviousStop { .. }
            | Kind::FileWarmed
    )
}

fn has(events: &[ParsedEvent], wanted: fn(&Kind) -> bool) -> bool {
    events.iter().any(|event| wanted(&event.kind))
}

fn dated<'a>(events: impl Iterator<Item = &'a Event>) -> impl Iterator<Item = Span> {
    events.filter(|event| event.end().is_dated()).map(Event::span)
}

fn around_minutes<'a>(lines: impl Iterator<Item = &'a Event>) -> SpanSet {
    SpanSet::bridging(dated(lines), 3 * PERIOD).pad(PERIOD, PERIOD)
}
