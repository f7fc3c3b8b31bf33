//! The tables `minutes` and `topics`.

use std::collections::BTreeMap;

use polars::prelude::*;
use rayon::prelude::*;

use super::frames::{Wanted, local_millis, time_column};
use crate::cluster::Cluster;
use crate::diagnose::{Diagnosis, UNKNOWN_HOST};
use crate::model::{Family, Name, Note, Symptom};
use crate::products::{self, Observations, collections, notes};
use crate::time::{Instant, MINUTE, Span, SpanSet};

const LATENCY_BOUNDS_MS: [(&str, u32); 4] =
    [("puts_over_10ms", 10), ("puts_over_100ms", 100), ("puts_over_200ms", 200), ("puts_over_1s", 1000)];

/// One figure, to be summed with the others of its host, minute and key.
struct Measurement {
    minute: Instant,
    /// A topic, or `topic@group`.
    key: Option<Name>,
    /// Its place among the wanted columns, if it is one of them.
    column: Option<u8>,
    value: i64,
}

struct Measurements<'a> {
    wanted: Wanted<'a>,
    by_host: BTreeMap<&'a str, Vec<Measurement>>,
}

impl<'a> Measurements<'a> {
    fn add(&mut self, host: &'a str, at: Instant, measure: &str, value: impl TryInto<i64>, key: Option<Name>) {
        if at.is_dated() {
            let column = self.wanted.iter().position(|(name, _)| *name == measure).map(|place| place as u8);
            let (minute, value) = (at.floor(MINUTE), value.try_into().unwrap_or(0));
            self.by_host.entry(host).or_default().push(Measurement { minute, key, column, value });
        }
    }

    fn add_time(&mut self, host: &'a str, measure: &str, spans: &SpanSet) {
        for span in spans.iter() {
            for minute in (span.start.floor(MINUTE).0..span.end.0).step_by(MINUTE as usize).map(Instant) {
                let part = span.intersect(Span::new(minute, minute + MINUTE));
                self.add(host, minute, measure, part.map_or(0, Span::length), None);
            }
        }
    }

    /// What was not measured is null, not zero.
    fn rolled_up(mut self, cluster: &Cluster) -> PolarsResult<DataFrame> {
        let is_one_row = |a: &Measurement, b: &Measurement| (a.minute, a.key) == (b.minute, b.key);
        self.by_host.par_iter_mut().for_each(|(_, all)| {
            all.sort_by_key(|each| each.minute);
            all.chunk_by_mut(|a, b| a.minute == b.minute).for_each(|minute| minute.sort_by_key(|each| each.key));
        });
        let rows = || self.by_host.iter().flat_map(|(host, all)| all.chunk_by(is_one_row).map(move |row| (*host, row)));
        let keys = || rows().map(|(_, row)| row[0].key.map(|key| topic_and_group(key.as_str())));
        let column = |(place, (name, _)): (usize, &(&str, _))| {
            let sum = |row: &[Measurement]| {
                let own = row.iter().filter(|each| each.column == Some(place as u8));
                own.map(|each| each.value).reduce(i64::saturating_add)
            };
            let title = (*name).into();
            match *name {
                "host" => StringChunked::from_iter_values(title, rows().map(|(host, _)| host)).into_column(),
                "minute" => time_column(name, rows().map(|(_, row)| local_millis(cluster, row[0].minute))),
                "topic" => StringChunked::from_iter_options(title, keys().map(|key| Some(key?.0))).into_column(),
                "group" => StringChunked::from_iter_options(title, keys().map(|key| key?.1)).into_column(),
                _ => Int64Chunked::from_iter_options(title, rows().map(|(_, row)| sum(row))).into_column(),
            }
        };
        DataFrame::new(rows().count(), self.wanted.par_iter().enumerate().map(column).collect())
    }
}

pub fn topic_and_group(key: &str) -> (&str, Option<&str>) {
    key.split_once('@').map_or((key, None), |(topic, group)| (topic, Some(group)))
}

/// A periodic line counts the minute before its stamp.
pub fn counted_minute(stamp: Instant) -> Instant {
    (stamp - MINUTE / 2).floor(MINUTE)
}

pub fn minutes(observations: &Observations<'_>, diagnosis: &Diagnosis, wanted: Wanted<'_>) -> PolarsResult<DataFrame> {
    let mut rows = Measurements { wanted, by_host: BTreeMap::new() };
    let processes = &observations.cluster.processes;
    for (id, process) in processes.iter().enumerate() {
        let host = process.host.as_str();
        let mut add = |end, measure, value: u64| rows.add(host, counted_minute(end), measure, value, None);
        for minute in products::minutes(process, Span::ALWAYS) {
            if let Some(puts) = minute.puts {
                add(minute.end, "puts", puts);
            }
            add(minute.end, "put_bytes", minute.put_bytes);
            add(minute.end, "get_bytes", minute.get_bytes);
        }
        for (note, line) in notes(process, Span::ALWAYS) {
            let Note::PutLatency { puts, buckets } = note else { continue };
            add(line.end(), "timed_puts", puts);
            for (measure, bound) in LATENCY_BOUNDS_MS {
                add(line.end(), measure, buckets.over(bound));
            }
        }
        rows.add_time(host, "stall_ms", &observations.spans(id, Symptom::is_stall));
        let pauses = collections(process, Span::ALWAYS).map(|(_, line)| line);
        pauses.clone().for_each(|pause| rows.add(host, pause.end(), "gc_pauses", 1, None));
        rows.add_time(host, "gc_ms", &pauses.map(|pause| pause.span()).collect());
    }
    for (attempt, blamed) in observations.attempts.iter().zip(&diagnosis.blame) {
        let host = blamed.map_or(UNKNOWN_HOST, |id| &processes[id as usize].host);
        rows.add(host, attempt.end(), "errors", u64::from(attempt.count), None);
    }
    rows.rolled_up(observations.cluster)
}

pub fn topics(cluster: &Cluster, wanted: Wanted<'_>) -> PolarsResult<DataFrame> {
    let mut rows = Measurements { wanted, by_host: BTreeMap::new() };
    for process in &cluster.processes {
        for (note, line) in notes(process, Span::ALWAYS) {
            let Note::Statistic { family, key, value, .. } = note else { continue };
            let measure = match family {
                Family::TopicPuts => "puts",
                Family::TopicPutBytes => "put_bytes",
                Family::GroupGets => "gets",
                Family::GroupGetBytes => "get_bytes",
                Family::GroupBehindBytes => "behind_bytes",
                _ => continue,
            };
            rows.add(&process.host, counted_minute(line.end()), measure, value, Some(key));
        }
    }
    rows.rolled_up(cluster)
}
