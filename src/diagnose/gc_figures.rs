//! What a whole GC log comes to.

use schemars::JsonSchema;
use serde::Serialize;

use super::evidence::Evidence;
use crate::cluster::{Cluster, Process};
use crate::model::{LineRef, Note, Pause};
use crate::products::collector_notes;
use crate::stats::maximum;
use crate::time::{Span, SpanSet};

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
        let notes = collector_notes(process, Span::ALWAYS);
        let (mut lengths, mut stalls, mut worst) =
            (Vec::with_capacity(notes.size_hint().1.unwrap_or(0)), Vec::new(), Vec::new());
        let (mut full_collections, mut unfinished) = (0, 0);
        for (note, line) in notes.clone() {
            match note {
                Note::Collection(pause) => {
                    lengths.push(line.duration_ms());
                    full_collections += usize::from(pause.full);
                    keep_if_among_worst(line, &mut worst);
                }
                Note::AllocationStall => stalls.push(line.duration_ms()),
                Note::CollectionUnfinished => unfinished += 1,
                _ => {}
            }
        }
        let stops = notes.filter(|(note, _)| matches!(note, Note::Collection(_) | Note::JvmStopped));
        let stopped: SpanSet = stops.map(|(_, line)| line.span()).collect();
        if process.collector.is_none() && stopped.is_empty() && stalls.is_empty() {
            return None;
        }
        let logged = stopped.hull().filter(|_| stopped.len() > 1);
        Some(Self {
            collector: process.collector,
            pauses: lengths.len(),
            full_collections,
            p50_ms: percentile(&mut lengths, 50),
            p99_ms: percentile(&mut lengths, 99),
            max_ms: percentile(&mut lengths, 100),
            stopped_share: logged.map(|logged| stopped.total() as f64 / logged.length() as f64),
            allocation_stalls: stalls.len(),
            longest_allocation_stall_ms: maximum(stalls),
            unfinished,
            worst: Evidence::of(cluster, worst),
        })
    }
}

fn keep_if_among_worst<'a>(pause: LineRef<'a>, worst: &mut Vec<LineRef<'a>>) {
    let place = worst.partition_point(|other| other.duration_ms() >= pause.duration_ms());
    if place < Pause::WORST_LISTED && pause.is_citable() {
        worst.insert(place, pause);
        worst.truncate(Pause::WORST_LISTED);
    }
}

/// A percentile of the pauses by nearest rank, so that each figure is a pause that happened.
fn percentile(lengths: &mut [f64], percent: usize) -> Option<f64> {
    if lengths.is_empty() {
        return None;
    }
    let longer = lengths.len() * (100 - percent) / 100;
    Some(*lengths.select_nth_unstable_by(longer, |a, b| b.total_cmp(a)).1)
}
