//! The measurements beside each host's verdict. What no log measured is `None`, never zero.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::Evidence;
use crate::cluster::{Cluster, Fact, Log, Process, Role};
use crate::parse::Kind;
use crate::systems::{Observations, ProcessId, Sign};
use crate::tables::loads;
use crate::time::{Millis, SECOND, Span, SpanSet};

const WORST_PAUSES: usize = 3;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Figures {
    /// The median minute.
    pub puts_per_second: Option<f64>,
    pub slow_flushes: Option<usize>,
    pub longest_flush_ms: Option<Millis>,
    pub longest_put_ms: Option<Millis>,
    pub longest_gc_ms: Option<Millis>,
    pub longest_freeze_ms: Option<Millis>,
    /// The longest send queue that the watermarks show, if it ever passed 32.
    pub queue_depth: Option<u32>,
    pub disk_percent: Option<u8>,
    pub downtime_ms: Option<Millis>,
    /// Times that a leader dropped it from the in-sync replicas.
    pub isr_shrinks: Option<usize>,
    /// Times that the cluster counted it as gone.
    pub fencings: Option<usize>,
    /// Over all the logs.
    pub send_errors: Option<usize>,
}

/// The figures of each host's main process.
pub fn of_hosts(observations: &Observations<'_>, hosts: &[&[ProcessId]], focus: Option<Span>) -> Result<Vec<Figures>> {
    let processes = &observations.cluster.processes;
    let span = focus.map_or(Span::ALWAYS, |focus| focus.pad(2 * SECOND, 2 * SECOND));
    let mains: Vec<ProcessId> = hosts
        .iter()
        .filter_map(|ids| ids.iter().copied().min_by_key(|id| (processes[*id].facts.is_empty(), processes[*id].role)))
        .collect();
    let loads = loads(&mains.iter().map(|id| (&processes[*id], span)).collect::<Vec<_>>())?;
    Ok(mains
        .into_iter()
        .zip(loads)
        .map(|(id, load)| Figures { puts_per_second: load.median.puts, ..measure(observations, id, span) })
        .collect())
}

fn measure(observations: &Observations<'_>, id: ProcessId, span: Span) -> Figures {
    let process = &observations.cluster.processes[id];
    let facts = || process.facts_in(span).iter();
    let lengths = |wanted: fn(&Kind) -> bool| facts().filter(move |fact| wanted(&fact.kind)).map(Fact::length);
    let or_zero = |log, figure: Option<Millis>| figure.or(process.coverage.by(log).meets(span).then_some(0));
    let spans = |wanted: fn(Sign) -> bool| observations.spans(id, wanted).within(span);
    let collecting = observations.spans(id, |sign| sign == Sign::Collecting).pad(SECOND, SECOND);
    let frozen: SpanSet = spans(|sign| matches!(sign, Sign::Silence | Sign::Starved))
        .iter()
        .filter(|span| !collecting.covers_most_of(*span))
        .collect();
    let flushes = lengths(|kind| *kind == Kind::SlowFlush);
    let times_flushes = process.coverage.by(Log::Store).meets(span)
        && process.server_setting("flushDiskType", span.end) != Some("SYNC_FLUSH");
    let is_kafka = process.role == Role::KafkaBroker;
    Figures {
        slow_flushes: Some(flushes.clone().count()).filter(|flushes| *flushes > 0 || times_flushes),
        longest_flush_ms: flushes.max(),
        longest_put_ms: lengths(|kind| matches!(kind, Kind::SlowPut { .. } | Kind::PutInLock { .. })).max(),
        longest_gc_ms: or_zero(Log::Gc, lengths(|kind| matches!(kind, Kind::GcPause(_))).max()),
        longest_freeze_ms: or_zero(
            if is_kafka { Log::Main } else { Log::Watermark },
            Some(frozen.longest()).filter(|longest| *longest > 0),
        ),
        queue_depth: facts()
            .filter_map(|fact| if let Kind::SendQueue { queue_size, .. } = fact.kind { Some(queue_size) } else { None })
            .max(),
        disk_percent: facts()
            .filter_map(|fact| if let Kind::DiskFull { disk_percent } = fact.kind { Some(disk_percent) } else { None })
            .max(),
        downtime_ms: or_zero(Log::Main, Some(spans(Sign::is_down).total()).filter(|down| *down > 0)),
        isr_shrinks: is_kafka.then(|| {
            observations.signals[id]
                .iter()
                .filter(|signal| signal.sign == Sign::FellBehind && span.meets(signal.span))
                .count()
        }),
        fencings: is_kafka.then(|| spans(|sign| sign == Sign::Expelled).len()),
        ..Figures::default()
    }
}

/// Over the whole GC log.
#[derive(Debug, Serialize, JsonSchema)]
pub struct GcFigures {
    pub collector: Option<&'static str>,
    pub pauses: usize,
    pub full_collections: usize,
    pub p50_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub max_ms: Option<f64>,
    /// The share of the time in which the JVM was stopped, for any reason that the log shows.
    pub stopped_share: Option<f64>,
    /// These overlap each other, and so are not added up.
    pub allocation_stalls: usize,
    pub longest_allocation_stall_ms: Option<f64>,
    /// Collections that began and have no end in the log.
    pub unfinished: usize,
    pub worst: Vec<Evidence>,
}

impl GcFigures {
    pub fn of(cluster: &Cluster, process: &Process) -> Option<Self> {
        let of_kind = |wanted: fn(&Kind) -> bool| process.facts.iter().filter(move |fact| wanted(&fact.kind));
        let mut pauses: Vec<&Fact> = of_kind(|kind| matches!(kind, Kind::GcPause(_))).collect();
        let stalls = of_kind(|kind| *kind == Kind::AllocationStall);
        let stopped: SpanSet =
            of_kind(|kind| matches!(kind, Kind::GcPause(_) | Kind::JvmStop { .. })).map(Fact::span).collect();
        (process.collector.is_some() || !stopped.is_empty() || stalls.clone().next().is_some()).then_some(())?;
        pauses.sort_by(|a, b| b.duration_ms.total_cmp(&a.duration_ms));
        // By nearest rank, so that each figure is a pause that happened.
        let percentile =
            |percent: usize| pauses.get(pauses.len() * (100 - percent) / 100).map(|pause| pause.duration_ms);
        Some(Self {
            collector: process.collector,
            pauses: pauses.len(),
            full_collections: pauses
                .iter()
                .filter(|fact| matches!(fact.kind, Kind::GcPause(pause) if pause.full))
                .count(),
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            max_ms: percentile(100),
            stopped_share: stopped
                .hull()
                .filter(|_| stopped.len() > 1)
                .map(|logged| stopped.total() as f64 / logged.length() as f64),
            allocation_stalls: stalls.clone().count(),
            longest_allocation_stall_ms: crate::stats::maximum(stalls.map(|stall| stall.duration_ms)),
            unfinished: of_kind(|kind| *kind == Kind::GcPauseUnfinished).count(),
            worst: Evidence::of(
                cluster,
                &pauses.iter().copied().filter(|pause| pause.text.is_some()).take(WORST_PAUSES).collect::<Vec<_>>(),
            ),
        })
    }
}
