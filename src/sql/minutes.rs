//! The tables `minutes` and `topics`.

use polars::prelude::*;

use crate::diagnose::{Diagnosis, UNKNOWN_HOST};
use crate::model::{Family, Note, Symptom};
use crate::products::{Observations, collections, notes};
use crate::time::{Instant, MINUTE, Span, SpanSet};

pub const MINUTE_MEASURES: [&str; 12] = [
    "puts",
    "put_bytes",
    "get_bytes",
    "timed_puts",
    "puts_over_10ms",
    "puts_over_100ms",
    "puts_over_200ms",
    "puts_over_1s",
    "stall_ms",
    "gc_ms",
    "gc_pauses",
    "errors",
];
pub const TOPIC_MEASURES: [&str; 5] = ["puts", "put_bytes", "gets", "get_bytes", "behind_bytes"];
const LATENCY_BOUNDS_MS: [(&str, u32); 4] =
    [("puts_over_10ms", 10), ("puts_over_100ms", 100), ("puts_over_200ms", 200), ("puts_over_1s", 1000)];

/// One row for each measurement, to be summed into one column for each measure.
#[derive(Default)]
struct Measurements<'a> {
    host: Vec<&'a str>,
    minute: Vec<i64>,
    topic: Vec<Option<&'a str>>,
    group: Vec<Option<&'a str>>,
    measure: Vec<&'a str>,
    value: Vec<i64>,
}

impl<'a> Measurements<'a> {
    fn add(&mut self, host: &'a str, at: Instant, measure: &'a str, value: impl TryInto<i64>, key: Option<&'a str>) {
        if at.is_dated() {
            let (topic, group) = key
                .and_then(|key| key.split_once('@'))
                .map_or((key, None), |(topic, group)| (Some(topic), Some(group)));
            self.host.push(host);
            self.minute.push(at.floor(MINUTE).0);
            self.topic.push(topic);
            self.group.push(group);
            self.measure.push(measure);
            self.value.push(value.try_into().unwrap_or(0));
        }
    }

    fn add_time(&mut self, host: &'a str, measure: &'a str, spans: &SpanSet) {
        for span in spans.iter() {
            for minute in (span.start.floor(MINUTE).0..span.end.0).step_by(MINUTE as usize).map(Instant) {
                let part = span.intersect(Span::new(minute, minute + MINUTE));
                self.add(host, minute, measure, part.map_or(0, Span::length), None);
            }
        }
    }

    fn roll_up(self, keys: &[&str], measures: &[&str]) -> PolarsResult<LazyFrame> {
        let frame = df!(
            "host" => self.host, "minute" => self.minute, "topic" => self.topic, "group" => self.group,
            "measure" => self.measure, "value" => self.value,
        )?;
        // What was not measured is null, not zero.
        let sum = |measure: &&str| {
            let values = col("value").filter(col("measure").eq(lit(*measure)));
            when(values.clone().count().gt(lit(0))).then(values.sum()).otherwise(lit(NULL)).alias(*measure)
        };
        Ok(frame
            .lazy()
            .group_by(keys.iter().map(|key| col(*key)).collect::<Vec<_>>())
            .agg(measures.iter().map(sum).collect::<Vec<_>>())
            .sort(keys.to_vec(), SortMultipleOptions::default())
            .with_column(col("minute").cast(DataType::Datetime(TimeUnit::Milliseconds, None))))
    }
}

/// A periodic line counts the minute before its stamp.
fn counted_minute(stamp: Instant) -> Instant {
    stamp - MINUTE / 2
}

pub fn minutes(observations: &Observations<'_>, diagnosis: &Diagnosis) -> PolarsResult<LazyFrame> {
    let mut rows = Measurements::default();
    let processes = &observations.cluster.processes;
    for (id, process) in processes.iter().enumerate() {
        let host = process.host.as_str();
        for (note, line) in notes(process, Span::ALWAYS) {
            let mut add = |measure, value: u64| rows.add(host, counted_minute(line.end()), measure, value, None);
            match note {
                Note::Traffic(traffic) => {
                    if let Some(puts) = traffic.puts {
                        add("puts", puts);
                    }
                    add("put_bytes", traffic.put_bytes);
                    add("get_bytes", traffic.get_bytes);
                }
                Note::PutLatency { puts, buckets } => {
                    add("timed_puts", puts);
                    for (measure, bound) in LATENCY_BOUNDS_MS {
                        add(measure, buckets.over(bound));
                    }
                }
                _ => {}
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
    rows.roll_up(&["host", "minute"], &MINUTE_MEASURES)
}

pub fn topics(observations: &Observations<'_>) -> PolarsResult<LazyFrame> {
    let mut rows = Measurements::default();
    for process in &observations.cluster.processes {
        for (note, line) in notes(process, Span::ALWAYS) {
            let Note::Statistic { family, key, value } = note else { continue };
            let measure = match family {
                Family::TopicPuts => "puts",
                Family::TopicPutBytes => "put_bytes",
                Family::GroupGets => "gets",
                Family::GroupGetBytes => "get_bytes",
                Family::GroupBehindBytes => "behind_bytes",
                _ => continue,
            };
            rows.add(&process.host, counted_minute(line.end()), measure, value, Some(key.as_str()));
        }
    }
    rows.roll_up(&["host", "minute", "topic", "group"], &TOPIC_MEASURES)
}
