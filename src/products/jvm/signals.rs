//! Tells time spent collecting from the other ways in which a JVM stands still.

use crate::cluster::Process;
use crate::model::{BACK_TO_BACK, Event, Figure, Kind, Pause, ProcessId, Resource, Signal, Symptom};
use crate::time::{Millis, Span, SpanSet};

/// A full collection that leaves more than this has found next to no garbage.
const EXHAUSTED_PERCENT: u8 = 90;

pub fn jvm_signals<'a>(id: ProcessId, process: &'a Process) -> Vec<Signal<'a>> {
    let threshold = process.program.stall_threshold;
    let pauses = || {
        process.events.pauses().filter_map(|event| match &event.kind {
            Kind::GcPause(pause) => Some((event, pause, wall_span(event, pause))),
            _ => None,
        })
    };
    let paused: SpanSet = pauses().map(|(.., span)| span).collect();
    let stalls = stalls_among(&paused, threshold);
    let in_stalls = pauses().filter(|(.., span)| stalls.meets(*span)).map(|(event, pause, span)| {
        let is_starved = span.length() >= threshold && pause.is_starved(event.duration_ms);
        let symptom = if is_starved { Symptom::Starved } else { Symptom::Collecting };
        Signal::of(symptom, event, id).during(span).with(Figure::Pause(pause))
    });
    let long_ones = process.events.pauses().filter(|event| event.length() >= threshold);
    let other_stops = long_ones.flat_map(|event| other_stops(event, id, &paused, threshold)).flatten();
    let failures = process.events.others().filter_map(|event| match event.kind {
        Kind::ResourceFailure { resource } if !process.role().is_client() => {
            let failure = Signal::of(Symptom::Failure(resource), event, id);
            let is_undated_oom = resource == Resource::Memory && !event.end().is_dated();
            let dated = is_undated_oom.then(|| last_exhausted(process)).flatten().map(|at| failure.during(at));
            // Nothing says that a line without a date is from the part of the logs that was asked about.
            let is_asked_about = event.end().is_dated() || process.earlier.is_empty() && process.later.is_empty();
            dated.or(is_asked_about.then_some(failure))
        }
        Kind::ReplicationFault if process.role().is_broker() => Some(Signal::of(Symptom::ReplicationBroken, event, id)),
        _ => None,
    });
    let mut signals = Vec::with_capacity(if stalls.is_empty() { 0 } else { paused.len() });
    signals.extend(in_stalls.chain(other_stops).chain(failures));
    signals
}

/// Standard error has no dates, but the GC log shows when the heap ran out.
fn last_exhausted(process: &Process) -> Option<Span> {
    let freed_nothing = |event: &&Event| matches!(event.kind, Kind::GcPause(pause) if pause.full && pause.heap_after_percent >= Some(EXHAUSTED_PERCENT));
    process.events.pauses().rfind(freed_nothing).map(|event| Span::point(event.end()))
}

/// The pauses that, alone or back to back, are long enough to count.
fn stalls_among(paused: &SpanSet, threshold: Millis) -> SpanSet {
    let counts = |stall: &Span| {
        stall.length() >= threshold && paused.overlap(*stall) >= threshold && paused.covers_most_of(*stall)
    };
    SpanSet::bridging(paused.iter(), BACK_TO_BACK).iter().filter(counts).collect()
}

/// The parts of a long stop that were not collection.
fn other_stops<'a>(event: &'a Event, id: ProcessId, paused: &SpanSet, threshold: Millis) -> [Option<Signal<'a>>; 2] {
    match event.kind {
        Kind::AllocationStall => [Some(Signal::of(Symptom::AllocationStall, event, id)), None],
        Kind::JvmStop { reaching_safepoint_ms } => {
            let stop = event.span();
            let stopped_at = (stop.start + reaching_safepoint_ms.map_or(0, Millis::from)).min(stop.end);
            let (waiting, stopped) = (Span::new(stop.start, stopped_at), Span::new(stopped_at, stop.end));
            // Undated lines cannot be told to hold a pause or not.
            let is_placed = paused.is_empty() || event.end().is_dated() || paused.meets(stopped);
            [
                (waiting.length() >= threshold).then(|| Signal::of(Symptom::SafepointWait, event, id).during(waiting)),
                (is_placed && stopped.length() - paused.overlap(stopped) >= threshold)
                    .then(|| Signal::of(Symptom::OtherStop, event, id).during(stopped)),
            ]
        }
        _ => [None; 2],
    }
}

/// A blocked log write lengthens `real` but not the pause's own figure.
fn wall_span(event: &Event, pause: &Pause) -> Span {
    let span = event.span();
    if pause.is_starved(event.duration_ms) {
        Span::new(span.start, span.start + pause.wall_ms(event.duration_ms) as Millis)
    } else {
        span
    }
}
