//! Tells time spent collecting from the other ways in which a JVM stands still.

use super::{ProcessId, Sign, Signal, stall_threshold};
use crate::cluster::{Fact, Process};
use crate::parse::{Kind, Pause};
use crate::time::{Millis, Span, SpanSet};

/// Pauses this close leave the application no time to answer anything, and are one stall.
pub const BACK_TO_BACK: Millis = 100;

pub fn signals(id: ProcessId, process: &Process) -> Vec<Signal<'_>> {
    let threshold = stall_threshold(process.role);
    let pauses = || {
        process.facts.pauses().filter_map(|fact| match &fact.kind {
            Kind::GcPause(pause) => Some((fact, pause, wall_span(fact, pause))),
            _ => None,
        })
    };
    let paused: SpanSet = pauses().map(|(_, _, span)| span).collect();
    let stalls: SpanSet = SpanSet::bridging(paused.iter(), BACK_TO_BACK)
        .iter()
        .filter(|stall| paused.overlap(*stall) >= threshold && paused.covers_most_of(*stall))
        .collect();
    let mut signals: Vec<Signal<'_>> = pauses()
        .filter(|(_, _, span)| stalls.meets(*span))
        .map(|(fact, pause, span)| {
            let starved = span.length() >= threshold && pause.is_starved(fact.duration_ms);
            Signal::of(if starved { Sign::Starved } else { Sign::Collecting }, fact, id).during(span)
        })
        .collect();
    for fact in process.facts.pauses().chain(process.facts.others()) {
        match fact.kind {
            Kind::ResourceFailure { resource } if !process.role.is_client() => {
                signals.push(Signal::of(Sign::Failure(resource), fact, id))
            }
            Kind::AllocationStall if fact.length() >= threshold => {
                signals.push(Signal::of(Sign::AllocationStall, fact, id))
            }
            Kind::JvmStop { reaching_safepoint_ms } if fact.length() >= threshold => {
                let stop = fact.span();
                let stopped_at = (stop.start + reaching_safepoint_ms.map_or(0, Millis::from)).min(stop.end);
                let (waiting, stopped) = (Span::new(stop.start, stopped_at), Span::new(stopped_at, stop.end));
                if waiting.length() >= threshold {
                    signals.push(Signal::of(Sign::SafepointWait, fact, id).during(waiting));
                }
                // Undated lines cannot be told to hold a pause or not.
                let is_placed = paused.is_empty() || fact.end().is_dated() || paused.meets(stopped);
                if is_placed && stopped.length() - paused.overlap(stopped) >= threshold {
                    signals.push(Signal::of(Sign::OtherStop, fact, id).during(stopped));
                }
            }
            _ => {}
        }
    }
    signals
}

/// A blocked log write lengthens `real` but not the pause's own figure.
fn wall_span(fact: &Fact, pause: &Pause) -> Span {
    let span = fact.span();
    if pause.is_starved(fact.duration_ms) {
        Span::new(span.start, span.start + pause.wall_ms(fact.duration_ms) as Millis)
    } else {
        span
    }
}
