//! The disk under the store is slow.

use super::effects::fills;
use super::host::quiet_devices;
use crate::episode::{Check, Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Aspect, Cause, Note, Symptom};
use crate::phrase::{Arg, Phrase, phrase};
use crate::text::shell_word;
use crate::time::{Millis, SECOND, Span, SpanSet};

/// Fewest stalls or other signs of a slow disk that count as a pattern. One or two can be chance.
const FEWEST_TO_TELL: usize = 3;
/// A standstill this long always leaves a gap in the watermarks.
const SILENCE_SHOWS_FROM: Millis = 3 * SECOND;
/// How long errors outlast a slow disk: writes that waited for a follower time out up to a request timeout later.
const FOLLOWER_RECOVERY: Millis = 30 * SECOND;

pub static RULE: Rule = Rule {
    cause: Cause::SlowDisk,
    roots: &[Symptom::SlowFlush, Symptom::DiskWait],
    effects: &[Symptom::HELD_UP, Symptom::FROZEN, &[Symptom::FellBehind]],
    rivals: &[Cause::GcPause, Cause::Overload],
    confirm,
    rule_out,
    ..Rule::STORE_STALL
};

fn confirm<'a>(episode: &Episode<'a>, waits: SignalSet<'a>) -> Option<Detection<'a>> {
    // A stray flush must not hide what a weaker kind of evidence shows far more often.
    let timed = [flushes(episode, &waits), synchronous_puts(episode, &waits)].into_iter().flatten();
    let found = match timed.max_by_key(|found| found.spans.total()) {
        Some(found) if found.spans.len() >= FEWEST_TO_TELL || found.spans.longest() >= SILENCE_SHOWS_FROM => found,
        few => dropped_follower(episode).or_else(|| counters(episode)).or(few)?,
    };
    let in_flush = episode.notes().find(|(note, _)| matches!(note, Note::ThreadDump { in_flush: true, .. }));
    let store = episode.setup().store_directory.map_or(Arg::term("STORE_DIR"), |path| shell_word(path).into());
    Some(
        found
            .citing(in_flush.map(|(_, line)| line))
            .because(in_flush.map(|_| phrase!("slow-disk-dump")))
            .find_out(phrase!("slow-disk-probe", store))
            .prevent(phrase!("slow-disk-replace")),
    )
}

fn flushes<'a>(episode: &Episode<'a>, waits: &SignalSet<'a>) -> Option<Detection<'a>> {
    let slow = waits.of(&[Symptom::SlowFlush]).if_any()?;
    let why = phrase!("slow-disk-flushes", flushes = slow.len(), lengths = slow.lengths());
    Some(Detection::of(&slow, Weight::Stalls, with_peers(episode, why, Symptom::SlowFlush)))
}

fn synchronous_puts<'a>(episode: &Episode<'a>, waits: &SignalSet<'a>) -> Option<Detection<'a>> {
    let slow = waits.of(&[Symptom::DiskWait]).if_any()?;
    let stalls = slow.spans();
    // A freeze catches some put waiting nearly every time, and unlike the disk it always stops the watermarks.
    let silences = episode.unexplained(&[Symptom::Silence]).spans();
    let mut long_ones = stalls.iter().filter(|stall| stall.length() >= SILENCE_SHOWS_FROM);
    let all_frozen =
        long_ones.clone().count() >= FEWEST_TO_TELL && long_ones.all(|stall| silences.covers_most_of(stall));
    if all_frozen {
        return None;
    }
    let why = phrase!("slow-disk-synchronous", stalls = stalls.len(), longest = stalls.longest());
    Some(Detection::of(&slow, Weight::Stalls, with_peers(episode, why, Symptom::DiskWait)))
}

fn dropped_follower<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let drops = episode.unexplained(&[Symptom::FellBehind]);
    let leaders = episode.witnesses(&drops);
    // A follower that has died is dropped too, but only once.
    let logs_on = |first: Span| episode.process.logged_span().is_some_and(|logs| logs.end >= first.end);
    let is_alive = |first: Span| drops.spans().len() > 1 || logs_on(first);
    if (leaders.len() <= 1 && drops.spans().len() < FEWEST_TO_TELL)
        || !drops.spans().iter().next().is_some_and(is_alive)
    {
        return None;
    }
    let times: usize = drops.iter().map(|drop| usize::from(drop.lines)).sum();
    let why = phrase!("slow-disk-dropped", leaders = Arg::list(leaders), times);
    let found =
        Detection::of(&drops, Weight::Notable, why).explaining(&episode.unexplained(&[Symptom::ReplicationBroken]));
    Some(Detection {
        lingers: FOLLOWER_RECOVERY,
        ..found.doubting(phrase!("slow-disk-or-link")).at_most(Confidence::Medium)
    })
}

/// Detects a slow disk by the flush counters of 5.x, which also time the flushes too short to be logged (500 ms).
fn counters<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let standstills = episode.seen(&[Symptom::Collecting, Symptom::Starved, Symptom::Silence]).spans();
    let windows = episode.unexplained(&[Symptom::FlushWindow]).filter(|window| !standstills.meets(window.span));
    let held = episode.unexplained(&[Symptom::LockHeld]);
    let came_with_the_stalls =
        2 * held.meeting(&windows.spans()).len() > held.len() || episode.shed_mostly_in(&windows.spans());
    if windows.len() < FEWEST_TO_TELL || !came_with_the_stalls {
        return None;
    }
    let why = phrase!("slow-disk-counters", windows = windows.len());
    Some(Detection::of(&windows, Weight::Notable, why).at_most(Confidence::Medium))
}

fn with_peers(episode: &Episode<'_>, why: Phrase, symptom: Symptom) -> Phrase {
    Phrase::of(Arg::sentences([why].into_iter().chain(episode.contrast_with_peers(symptom, Aspect::Store))))
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    if !episode.program().times_its_store {
        return quiet_devices(episode, stalls).map(|longest| Check::RuledOut(phrase!("no-slow-disk-samples", longest)));
    }
    let waits = episode.seen(RULE.roots).spans().len();
    let standstills = episode.signals.filter(|signal| signal.symptom.is_standstill()).spans();
    let slow_puts = episode
        .seen(&[Symptom::SlowPut, Symptom::LockHeld])
        .meeting(stalls)
        .filter(|put| !fills(&standstills, put.span));
    let reason = match episode.setup().flushes_synchronously {
        _ if waits > 0 => phrase!("no-slow-disk-other-times", waits),
        None if !slow_puts.is_empty() => return Some(Check::Possible(phrase!("maybe-slow-disk-by-mode"))),
        Some(true) => phrase!("no-slow-disk-no-wait"),
        _ => phrase!("no-slow-disk-no-flush"),
    };
    episode.cleared_by(Aspect::Store, reason)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn a_follower_that_is_dropped_again_and_again_is_only_likely_to_have_a_slow_disk() {
        let dropped = || Scene::kafka().with(Symptom::FellBehind, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!((dropped().causes(), dropped().confidence()), (vec![Cause::SlowDisk], Confidence::Medium));
    }

    #[test]
    fn synchronous_puts_that_all_fell_in_freezes_are_no_slow_disk() {
        let waits = || Scene::rocketmq().with(Symptom::DiskWait, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(waits().causes(), [Cause::SlowDisk]);
        assert_eq!(waits().with(Symptom::Silence, &[(0, 3), (20, 3), (40, 3)]).causes(), [Cause::Freeze]);
    }
}
