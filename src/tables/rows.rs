//! The events as rows: what `mqdoctor events` prints and what SQL sees as `events`.

use serde::Serialize;

use crate::cluster::Fact;
use crate::parse::Kind;
use crate::systems::Observations;
use crate::time::{Moment, SECOND, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    Time,
    Integer,
    Float,
    Boolean,
}

use ColumnType::{Boolean, Float, Integer, Text, Time};

/// Every field of every kind. One that is a list is given as its JSON.
pub const EVENT_COLUMNS: [(&str, ColumnType); 60] = [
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

/// In order of time. A failed attempt is one row, however many logs repeat it.
pub fn event_rows<'a>(observations: &Observations<'a>) -> impl Iterator<Item = EventRow<'a>> + use<'a> {
    let cluster = observations.cluster;
    let mut facts: Vec<(&Fact, &str)> = observations
        .attempts
        .iter()
        .map(|attempt| (attempt.fact, cluster.processes[attempt.client].host.as_str()))
        .collect();
    for process in &cluster.processes {
        let is_shown = |fact: &&Fact| {
            !matches!(
                fact.kind,
                Kind::ClientError(_) | Kind::Statistic { .. } | Kind::ClockReading { .. } | Kind::LogsLoaded { .. }
            )
        };
        facts.extend(process.facts.iter().filter(is_shown).map(|fact| (fact, process.host.as_str())));
    }
    facts.sort_by_key(|(fact, _)| (fact.end(), fact.when.file, fact.line));
    facts.into_iter().map(move |(fact, host)| {
        let file = cluster.file_of(fact);
        let known = file.clock.as_ref().is_some_and(|clock| clock.source.is_known());
        let span = Span::ending(fact.end(), fact.length());
        let (start, end) = (cluster.moment(span.start, known), cluster.moment(span.end, known));
        let as_written = || file.clock.as_ref().map(|clock| clock.zone.local(fact.end()).format("%F %T%.3f"));
        let local_time = match (known, fact.end().is_dated()) {
            (true, true) => None,
            (false, true) => as_written(),
            (_, false) => {
                (file.kind == Some("gc")).then(|| format!("uptime {:.3} s", fact.end().0 as f64 / SECOND as f64))
            }
        };
        let has_length = fact.duration_ms > 0.0 || matches!(fact.kind, Kind::GcPause(_) | Kind::JvmStop { .. });
        let duration_ms = has_length.then(|| (fact.duration_ms * 1e6).round() / 1e6);
        EventRow { kind: &fact.kind, host, start, end, local_time, duration_ms, file: &file.path, line: fact.line }
    })
}
