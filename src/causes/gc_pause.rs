//! The garbage collector stopped the process.

use std::collections::BTreeSet;

use crate::episode::{Check, Detection, Episode, Rule, SignalSet, Weight, is_a_small_part, stall_errors};
use crate::model::{Action, Aspect, Cause, Figure, GcReason, Pause, Symptom};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::collections;
use crate::time::{Millis, SECOND, SpanSet};

/// Heap use after a collection that counts as full. Under RocketMQ's flags, G1 keeps a quarter of the heap in reserve.
const HEAP_STAYS_FULL_PERCENT: u8 = 70;

pub static RULE: Rule = Rule {
    cause: Cause::GcPause,
    roots: &[Symptom::Collecting, Symptom::AllocationStall],
    effects: &[Symptom::HELD_UP, Symptom::FROZEN, Symptom::MISSED, Symptom::CRASHES],
    errors: stall_errors,
    rivals: &[Cause::SlowDisk, Cause::Freeze],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, roots: SignalSet<'a>) -> Option<Detection<'a>> {
    let (pauses, waits) = (roots.of(&[Symptom::Collecting]), roots.of(&[Symptom::AllocationStall]));
    let found = if !pauses.is_empty() {
        let stopped = pauses.spans();
        let lengths = pauses.iter().map(|pause| pause.span.length());
        let (longest, total): (Millis, Millis) = (lengths.clone().max()?, lengths.sum());
        let why = phrase!("gc-pause-why", times = pauses.len(), longest, total);
        let ran_together = stopped.longest() >= longest + SECOND;
        Detection::of(&pauses, Weight::Stalls, why)
            .because(ran_together.then(|| phrase!("gc-pause-back-to-back", longest = stopped.longest())))
            .explaining(&waits)
    } else {
        let waits = waits.if_any()?;
        let why = phrase!("gc-pause-allocation", times = waits.len(), lengths = waits.lengths());
        Detection::of(&waits, Weight::Stalls, why)
    };

    // A gap in the watermarks has no line of its own worth reading, but a timer that fired late has.
    let late_timer = episode
        .unexplained(&[Symptom::Silence])
        .meeting(&found.spans)
        .best_line()
        .filter(|_| !episode.program().has_pulse);
    Some(advise(found.citing(late_timer), &pauses, episode.process.collector))
}

fn advise<'a>(found: Detection<'a>, signals: &SignalSet<'a>, collector: Option<&str>) -> Detection<'a> {
    let pauses: Vec<&Pause> = signals
        .iter()
        .filter_map(|signal| if let Figure::Pause(pause) = signal.figure { Some(pause) } else { None })
        .collect();
    let full: Vec<&Pause> = pauses.iter().copied().filter(|pause| pause.full).collect();
    let reasons: BTreeSet<GcReason> = pauses.iter().filter_map(|pause| pause.reason).collect();
    let has = |reason| reasons.contains(&reason);

    let full_ones = (!full.is_empty()).then(|| phrase!("gc-full-collections", count = full.len()));
    let kinds = Arg::list(full_ones.into_iter().chain(reasons.iter().copied().map(reason_phrase)));
    let was_asked_for = |pause: &&Pause| matches!(pause.reason, Some(GcReason::Explicit | GcReason::HeapDump));
    let heap_is_in_question = pauses.is_empty() || !pauses.iter().all(was_asked_for);
    let marks_earlier = match collector {
        _ if !has(GcReason::EvacuationFailure) && !has(GcReason::ConcurrentFailure) => None,
        Some("G1") => Some(Action::prevent(phrase!("gc-pause-mark-earlier"))),
        Some("CMS") => Some(Action::prevent(phrase!("gc-pause-sweep-earlier"))),
        _ => None,
    };
    // Long young collections are no sign of a heap that is too small.
    let ran_short = pauses.is_empty() || !full.is_empty() || has(GcReason::EvacuationFailure);
    let may_need_heap = heap_is_in_question && ran_short;
    let flags = [
        may_need_heap.then(|| Action::prevent(phrase!("gc-pause-more-heap"))),
        marks_earlier,
        has(GcReason::Humongous).then(|| Action::prevent(phrase!("gc-pause-larger-regions"))),
    ];
    let found = found
        .because(kinds.is_known().then(|| phrase!("gc-pause-among-them", kinds)))
        .because(stayed_full_to(&full).map(|percent| phrase!("gc-pause-heap-stays-full", percent)))
        .now(has(GcReason::Explicit).then(|| phrase!("gc-pause-find-the-caller")))
        .now(has(GcReason::HeapDump).then(|| phrase!("gc-pause-stop-dumping")))
        .find_out(may_need_heap.then(|| phrase!("gc-pause-histogram")))
        .find_out((heap_is_in_question && !ran_short).then(|| phrase!("gc-pause-read-the-phases")));
    flags.into_iter().flatten().fold(found, |found, flag| found.advising(flag.with_a_restart()))
}

/// The least that the heap was left at, if most full collections left it all but full.
fn stayed_full_to(full_collections: &[&Pause]) -> Option<u8> {
    let after = full_collections.iter().filter_map(|pause| pause.heap_after_percent);
    let left_full: Vec<u8> = after.filter(|percent| *percent >= HEAP_STAYS_FULL_PERCENT).collect();
    left_full.iter().copied().min().filter(|_| 2 * left_full.len() > full_collections.len())
}

fn reason_phrase(reason: GcReason) -> Phrase {
    match reason {
        GcReason::Explicit => phrase!("gc-explicit"),
        GcReason::HeapDump => phrase!("gc-heap-dump"),
        GcReason::Metaspace => phrase!("gc-metaspace"),
        GcReason::EvacuationFailure => phrase!("gc-evacuation-failure"),
        GcReason::ConcurrentFailure => phrase!("gc-concurrent-failure"),
        GcReason::Humongous => phrase!("gc-humongous"),
    }
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    let meanwhile = collections(episode.process, stalls.hull().unwrap_or(episode.window).pad(2 * SECOND, 2 * SECOND));
    let working = meanwhile.clone().filter(|(pause, line)| !pause.is_starved(line.duration_ms()));
    let reason = match working.map(|(_, line)| line.length()).max() {
        Some(longest) if longest < episode.program().stall_threshold || is_a_small_part(longest, stalls.longest()) => {
            phrase!("no-gc-only-short", longest)
        }
        Some(_) => phrase!("no-gc-other-times"),
        None => phrase!("no-gc-none-ran"),
    };
    // A log without dates covers no time, but these lines are from it.
    let is_from_an_undated_log = !episode.window.end.is_dated() && meanwhile.count() > 0;
    if is_from_an_undated_log { Some(Check::RuledOut(reason)) } else { episode.cleared_by(Aspect::Gc, reason) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn pauses_are_summed_up() {
        assert_eq!(
            Scene::kafka().with(Symptom::Collecting, &[(0, 3), (20, 3), (40, 3)]).reason("gc-pause-why", "total"),
            Some(Arg::Length(9000))
        );
    }
}
