//! `mqdoctor stats`: the counts of stats.log, summed by broker, topic or group.

use std::collections::BTreeMap;

use polars::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::minutes::{counted_minute, topic_and_group};
use crate::cluster::{Cluster, Process};
use crate::model::{Family, Minute, Note, System};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{minutes, notes};
use crate::time::{Instant, Local, MINUTE, Millis, Moment, Span, SpanSet};

/// A sparkline fits beside the figures in 80 columns.
const STEPS_OF_A_TREND: Millis = 12;
/// A count without a date belongs to no period.
const DATED: Span = Span { start: Instant::FIRST_REAL_DATE, end: Instant::MAX };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Broker,
    Topic,
    Group,
}

#[derive(Serialize, JsonSchema)]
pub struct Throughput {
    pub schema: u8,
    pub by: By,
    /// The busiest first, and with `--every` each one's periods in order.
    pub rows: Vec<Flow>,
    /// The brokers and minutes that have no figures.
    pub missing: Vec<Phrase>,
    #[serde(skip)]
    pub period: Option<Phrase>,
    /// All its minutes begin on one day, so a time of day is enough to name one.
    #[serde(skip)]
    pub is_one_day: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Flow {
    pub name: String,
    /// With `--every`, where its period starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Moment>,
    /// Those written, or for a group those that it fetched.
    pub messages: u64,
    /// For a group, the messages that were written to its topics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<u64>,
    /// Over the minutes that have figures.
    pub mean_per_second: f64,
    pub peak_per_second: f64,
    /// The start of the busiest minute.
    pub peak_at: Moment,
    pub bytes: u64,
    /// The mean rate in equal steps of time. `None` where there are no figures.
    #[serde(skip)]
    pub trend: Vec<Option<f64>>,
}

/// What all brokers together counted for one name in one minute.
#[derive(Clone, Copy, Default)]
struct Count {
    messages: u64,
    bytes: u64,
    written: u64,
    per_second: f64,
}

impl Count {
    fn add(&mut self, messages: u64, bytes: u64, seconds: u8) {
        self.messages = self.messages.saturating_add(messages);
        self.bytes = self.bytes.saturating_add(bytes);
        self.per_second += messages as f64 / f64::from(seconds.max(1));
    }
}

type Counts<'a> = BTreeMap<&'a str, BTreeMap<Instant, Count>>;

/// `every` is a whole number of minutes.
pub fn throughput(cluster: &Cluster, by: By, every: Option<Millis>) -> PolarsResult<Throughput> {
    let counts = counts(cluster, by);
    let minutes = counts.values().flat_map(|minutes| [minutes.keys().next(), minutes.keys().next_back()]).flatten();
    let whole = Span::around(minutes.map(|minute| Span::new(*minute, *minute + MINUTE)));
    let mut rows = whole.map_or(Ok(Vec::new()), |whole| flows(cluster, &counts, whole, every))?;
    rows.iter_mut().filter(|_| by != By::Group).for_each(|row| row.written = None);
    let period = whole.and_then(|whole| cluster.period(whole));
    let day = |at| cluster.moment(at, true).day();
    let is_one_day = whole.is_some_and(|whole| day(whole.start) == day(whole.end - MINUTE));
    Ok(Throughput { schema: 1, by, rows, missing: missing(cluster), period, is_one_day })
}

fn count_of<'a, 'b>(counts: &'b mut Counts<'a>, name: &'a str, stamp: Instant) -> &'b mut Count {
    counts.entry(name).or_default().entry(counted_minute(stamp)).or_default()
}

fn counts(cluster: &Cluster, by: By) -> Counts<'_> {
    let (mut counts, mut of_topics) = (Counts::new(), Counts::new());
    let mut subscriptions = foldhash::HashSet::default();
    for process in &cluster.processes {
        for minute in minutes(process, DATED).filter(|_| by == By::Broker) {
            let Some(puts) = minute.puts else { continue };
            count_of(&mut counts, &process.host, minute.end).add(puts, minute.put_bytes, minute.seconds);
        }
        for (note, line) in notes(process, DATED) {
            let Note::Statistic { family, key, value, seconds } = note else { continue };
            let (table, name, messages, bytes) = match (by, family, topic_and_group(key.as_str())) {
                (By::Topic, Family::TopicPuts, (topic, _)) => (&mut counts, topic, value, 0),
                (By::Topic, Family::TopicPutBytes, (topic, _)) => (&mut counts, topic, 0, value),
                (By::Group, Family::TopicPuts, (topic, _)) => (&mut of_topics, topic, value, 0),
                (By::Group, Family::GroupGetBytes, (_, Some(group))) => (&mut counts, group, 0, value),
                (By::Group, Family::GroupGets, (topic, Some(group))) => {
                    subscriptions.insert((topic, group));
                    (&mut counts, group, value, 0)
                }
                _ => continue,
            };
            count_of(table, name, line.end()).add(messages, bytes, seconds);
        }
    }
    for (topic, group) in subscriptions {
        for (minute, puts) in of_topics.get(topic).into_iter().flatten() {
            let count = counts.entry(group).or_default().entry(*minute).or_default();
            count.written = count.written.saturating_add(puts.messages);
        }
    }
    counts
}

fn flows(cluster: &Cluster, counts: &Counts<'_>, whole: Span, every: Option<Millis>) -> PolarsResult<Vec<Flow>> {
    let zone_is_known = cluster.zone.is_some();
    // Periods start at round times of the output's clock.
    let period_of = |minute: Instant| {
        let Local(local) = cluster.moment(minute, true).local;
        every.map_or(whole.start, |every| minute - local.rem_euclid(every))
    };
    let length = every.unwrap_or(whole.length());
    let step = (length as u64).div_ceil((STEPS_OF_A_TREND * MINUTE) as u64) as Millis * MINUTE;
    let names = Vec::from_iter(counts.keys());
    let all =
        || (0_u32..).zip(counts.values()).flat_map(|(name, own)| own.iter().map(move |(at, count)| (name, *at, count)));
    let by_minute = df!(
        "name" => Vec::from_iter(all().map(|(name, ..)| name)),
        "period" => Vec::from_iter(all().map(|(_, at, _)| period_of(at).0)),
        "step" => Vec::from_iter(all().map(|(_, at, _)| (at - period_of(at)) / step)),
        "minute" => Vec::from_iter(all().map(|(_, at, _)| at.0)),
        "messages" => Vec::from_iter(all().map(|(.., count)| count.messages)),
        "written" => Vec::from_iter(all().map(|(.., count)| count.written)),
        "bytes" => Vec::from_iter(all().map(|(.., count)| count.bytes)),
        "rate" => Vec::from_iter(all().map(|(.., count)| count.per_second)),
    )?;
    let sums = || ["messages", "written", "bytes", "rate"].map(|name| col(name).sum());
    let peak = |of| [col(of).max().alias("peak"), col("minute").get(col(of).arg_max(), false)];
    let by_period = by_minute
        .lazy()
        .group_by_stable(["name", "period", "step"])
        .agg([&sums()[..], &peak("rate"), &[len().cast(DataType::Float64).alias("minutes")]].concat())
        .with_column((col("rate") / col("minutes")).alias("trend"))
        .group_by_stable(["name", "period"])
        .agg([&sums()[..], &peak("peak"), &[col("minutes").sum(), col("step"), col("trend")]].concat())
        .with_column(col("messages").sum().over(["name"])?.alias("total"))
        .sort(["total", "name", "period"], SortMultipleOptions::new().with_order_descending_multi([true, false, false]))
        .collect()?;

    let flow = |row: usize| {
        let whole_number = |name: &str| by_period[name].get(row)?.try_extract::<i64>();
        let figure = |name: &str| by_period[name].get(row)?.try_extract::<f64>();
        let list = |name: &str| by_period[name].list().map(|lists| lists.get_as_series(row).unwrap_or_default());
        let moment = |name| whole_number(name).map(|at| cluster.moment(Instant(at), zone_is_known));
        let mut trend = vec![None; (length as u64).div_ceil(step as u64) as usize];
        for (step, rate) in list("step")?.i64()?.into_no_null_iter().zip(list("trend")?.f64()?.iter()) {
            trend[step as usize] = rate;
        }
        Ok(Flow {
            name: names[whole_number("name")? as usize].to_string(),
            start: every.and(Some(moment("period")?)),
            messages: figure("messages")? as u64,
            written: Some(figure("written")? as u64),
            mean_per_second: figure("rate")? / figure("minutes")?,
            peak_per_second: figure("peak")?,
            peak_at: moment("minute")?,
            bytes: figure("bytes")? as u64,
            trend,
        })
    };
    (0..by_period.height()).map(flow).collect()
}

fn missing(cluster: &Cluster) -> Vec<Phrase> {
    let brokers = cluster.with_logs().map(|(_, process)| process).filter(|process| process.role().is_broker());
    let (mut without_figures, mut sentences) = (BTreeMap::<Option<System>, Vec<&String>>::new(), Vec::new());
    for broker in brokers {
        let minutes = counted_minutes(broker);
        if minutes.is_empty() {
            without_figures.entry(broker.role().system()).or_default().push(&broker.host);
        }
        if let Some(longest) = minutes.gaps().max_by_key(|gap| gap.length()) {
            let (gaps, length) = (minutes.gaps().count(), minutes.gaps().map(Span::length).sum::<Millis>());
            sentences.push(phrase!(
                "minutes-missing",
                host = &broker.host,
                gaps,
                length,
                longest = cluster.period(longest)
            ));
        }
    }
    let whole_brokers = without_figures.into_iter().map(|(system, hosts)| {
        phrase!("no-throughput", system = Arg::term(system.map_or("", System::title)), hosts = Arg::list(hosts))
    });
    whole_brokers.chain(sentences).collect()
}

fn counted_minutes(broker: &Process) -> SpanSet {
    let counted = |minute: Minute| Span::ending(counted_minute(minute.end) + MINUTE, MINUTE);
    SpanSet::bridging(minutes(broker, DATED).map(counted), 1)
}
