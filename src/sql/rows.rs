//! The events as rows: what `mqdoctor events` prints and what SQL sees as `events`.

use ColumnType::{Boolean, Float, Integer, Text, Time};
use serde::Serialize;

use crate::cluster::Cluster;
use crate::model::{Aspect, Event, Kind, LineRef, Shelf};
use crate::products::Observations;
use crate::time::{Moment, SECOND, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    Time,
    Integer,
    Float,
    Boolean,
}

/// Every field of every kind. One that is a list is given as its JSON.
pub const EVENT_COLUMNS: [(&str, ColumnType); 74] = [
    ("kind", Text),
    ("host", Text),
    ("start", Time),
    ("end", Time),
    ("local_time", Text),
    ("duration_ms", Float),
    ("file", Text),
    ("line", Integer),
    ("error", Text),
    ("logged_by", Text),
    ("broker", Text),
    ("topic", Text),
    ("full", Boolean),
    ("reason", Text),
    ("cpu_ms", Integer),
    ("real_ms", Integer),
    ("heap_after_percent", Integer),
    ("reaching_safepoint_ms", Integer),
    ("awaited", Text),
    ("body_bytes", Integer),
    ("at_new_file", Boolean),
    ("locked_at_ms", Integer),
    ("puts", Integer),
    ("buckets", Text),
    ("puts_per_second", Integer),
    ("put_bytes", Integer),
    ("get_bytes", Integer),
    ("topic_puts", Integer),
    ("heaviest_topic", Text),
    ("heaviest_topic_bytes", Integer),
    ("group", Text),
    ("behind_bytes", Integer),
    ("counter", Text),
    ("max_ms", Integer),
    ("queue_size", Integer),
    ("queue_wait_ms", Integer),
    ("disk_percent", Integer),
    ("in_flush", Boolean),
    ("in_page_write", Boolean),
    ("resource", Text),
    ("clean", Boolean),
    ("address", Text),
    ("scope", Text),
    ("values", Text),
    ("key", Text),
    ("old", Text),
    ("new", Text),
    ("partition", Text),
    ("dropped", Text),
    ("lag", Integer),
    ("brokers", Text),
    ("joined", Text),
    ("left", Text),
    ("offset", Integer),
    ("committed", Boolean),
    ("timed_out", Boolean),
    ("master", Boolean),
    ("expired", Boolean),
    ("timeout_ms", Integer),
    ("lines", Integer),
    ("principal", Text),
    ("limit", Integer),
    ("in_sync", Integer),
    ("sign", Text),
    ("member", Text),
    ("client", Text),
    ("trigger", Text),
    ("generation", Integer),
    ("queue", Text),
    ("waiting", Integer),
    ("how", Text),
    ("age_ms", Integer),
    ("exception", Text),
    ("count", Integer),
];

#[derive(Serialize)]
pub struct EventRow<'a> {
    #[serde(flatten)]
    pub kind: &'a Kind,
    pub host: &'a str,
    pub start: Moment,
    pub end: Moment,
    /// What the line said, when its zone is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_time: Option<String>,
    pub duration_ms: Option<f64>,
    pub file: &'a str,
    pub line: u32,
}

pub fn event_rows<'a>(observations: &Observations<'a>) -> impl Iterator<Item = EventRow<'a>> + use<'a> {
    let cluster = observations.cluster;
    in_order(observations).into_iter().map(move |(event, host)| EventRow::of(cluster, event, host))
}

/// Each with its host, in order of time. A failed attempt is one row, however many logs repeat it.
pub fn in_order<'a>(observations: &Observations<'a>) -> Vec<(&'a Event, &'a str)> {
    let processes = &observations.cluster.processes;
    let attempts = observations.attempts.iter();
    let mut events = Vec::from_iter(attempts.map(|each| (each.line.event(), processes[each.client].host.as_str())));
    for process in processes {
        let is_shown = |event: &&Event| event.shelf() != Shelf::SendErrors && !event.is_auxiliary();
        events.extend(process.events.all().filter(is_shown).map(|event| (event, process.host.as_str())));
    }
    events.sort_by_key(|(event, _)| event.place());
    events
}

impl<'a> EventRow<'a> {
    pub fn of(cluster: &'a Cluster, event: &'a Event, host: &'a str) -> Self {
        let file = cluster.file_of(LineRef::of(event));
        let known = file.clock.as_ref().is_some_and(|clock| clock.source.is_known());
        let span = Span::ending(event.end(), event.length());
        let (start, end) = (cluster.moment(span.start, known), cluster.moment(span.end, known));
        let as_written = || file.clock.as_ref().map(|clock| clock.zone.local(event.end()).format("%F %T%.3f"));
        let local_time = match (known, event.end().is_dated()) {
            (true, true) => None,
            (false, true) => as_written(),
            (_, false) => {
                file.covers(Aspect::Gc).then(|| format!("uptime {:.3} s", event.end().0 as f64 / SECOND as f64))
            }
        };
        let duration_ms = event.is_timed().then(|| (event.duration_ms * 1e6).round() / 1e6);
        Self { kind: &event.kind, host, start, end, local_time, duration_ms, file: &file.path, line: event.line }
    }
}
