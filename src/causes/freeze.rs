//! The process did not run, and not because of its own collector.

use crate::episode::{Check, Confidence, Detection, Episode, Rule, SignalSet, Weight, stall_errors};
use crate::model::{Action, Aspect, Cause, ErrorCode, Figure, LineRef, Note, Part, Signal, Symptom};
use crate::phrase::{Phrase, phrase};
use crate::time::{Millis, SpanSet};

pub static RULE: Rule = Rule {
    cause: Cause::Freeze,
    roots: Symptom::FROZEN,
    effects: &[Symptom::HELD_UP, &[Symptom::Collecting], Symptom::MISSED],
    errors: stall_errors,
    rivals: &[Cause::GcPause, Cause::SlowDisk, Cause::NetworkPartition],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

const JVM_STOPS: [Symptom; 3] = [Symptom::Starved, Symptom::SafepointWait, Symptom::OtherStop];

fn confirm<'a>(episode: &Episode<'a>, roots: SignalSet<'a>) -> Option<Detection<'a>> {
    // Without the GC log a silence could as well be a collection, and is left undetermined.
    let is_watched = |silence: &Signal<'_>| episode.process.coverage.covers(Aspect::Gc, silence.span);
    let (stops, silent) = (roots.of(&JVM_STOPS), roots.of(&[Symptom::Silence]).filter(is_watched));
    // A pause that a freeze happened to catch says less than the silences do.
    let found = if 2 * stops.spans().total() < silent.spans().total() {
        silences(episode, &silent)
    } else {
        shown_by_the_jvm(episode, &stops)
    };
    let found = found.or_else(|| expelled_in_silence(episode))?;
    let only_safepoints = episode.unexplained(&[Symptom::Silence, Symptom::Starved, Symptom::Expelled]).is_empty();
    Some(
        found
            .explaining(&stops.and(&silent))
            .advising(only_safepoints.then(|| Action::find_out(phrase!("freeze-log-safepoints")).with_a_restart()))
            .find_out(phrase!("freeze-check-the-host"))
            .prevent(phrase!("freeze-own-cores")),
    )
}

fn shown_by_the_jvm<'a>(episode: &Episode<'a>, stops: &SignalSet<'a>) -> Option<Detection<'a>> {
    let mut why = JVM_STOPS.into_iter().filter_map(|symptom| describe_longest(&stops.of(&[symptom])));
    let mut found = Detection::of(stops, Weight::Stalls, why.next()?);
    found.why.extend(why);
    let was_starved = !stops.of(&[Symptom::Starved]).is_empty();
    // A thread that is stuck in writing to a mapped file cannot reach a safepoint either.
    let may_have_a_store = episode.program().times_its_store || episode.process.role().part() == Part::Unknown;
    let may_be_the_disk = may_have_a_store
        && !episode.covers(Aspect::Store)
        && !was_starved
        && !stops.of(&[Symptom::SafepointWait]).is_empty();
    Some(if may_be_the_disk {
        found.because(phrase!("freeze-or-disk")).at_most(Confidence::Low)
    } else {
        found.doubted_if(!was_starved)
    })
}

fn describe_longest(stops: &SignalSet<'_>) -> Option<Phrase> {
    let longest = stops.iter().max_by_key(|signal| signal.span.length())?;
    let (times, length) = (stops.len(), longest.span.length());
    Some(match (longest.figure, longest.symptom) {
        (Figure::Pause(pause), _) => {
            phrase!("freeze-starved", length, cpu = Millis::from(pause.cpu_ms.unwrap_or(0)), times)
        }
        (_, Symptom::SafepointWait) => phrase!("freeze-safepoint", length, times),
        _ => phrase!("freeze-other-stop", length, times),
    })
}

fn silences<'a>(episode: &Episode<'a>, silences: &SignalSet<'a>) -> Option<Detection<'a>> {
    let spans = silences.spans();
    let (times, longest, by_pulse) = (spans.len(), spans.longest(), episode.program().has_pulse);
    let why = if by_pulse {
        phrase!("freeze-no-pulse", times, longest)
    } else {
        phrase!("freeze-late-timers", times, longest)
    };

    let late_window = second_silent_thread(episode, &spans);
    let timed_out = episode.errors(ErrorCode::is_unanswered).iter().any(|attempt| spans.meets(attempt.reach()));
    // A client's overdue request shows one thread that stood still, and for at most that long.
    let is_sure = !episode.process.role().is_client() && (!by_pulse || timed_out || late_window.is_some());
    Some(
        Detection::of(silences, Weight::Stalls, why)
            .citing(late_window)
            .because(late_window.map(|_| phrase!("freeze-flush-thread")))
            .doubted_if(!is_sure),
    )
}

/// A summary of the flush thread that came late although no flush in it was slow.
fn second_silent_thread<'a>(episode: &Episode<'a>, silences: &SpanSet) -> Option<LineRef<'a>> {
    let is_late = |note| matches!(note, Note::FlushWindow { longest } if longest < episode.program().stall_threshold);
    episode.notes().find(|(note, line)| is_late(*note) && silences.meets(line.span())).map(|(_, line)| line)
}

/// Infers a freeze from an expulsion alone, since a KRaft broker may log nothing at all about a freeze.
fn expelled_in_silence<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let expelled = episode.unexplained(&[Symptom::Expelled]).if_any()?;
    let came_back =
        episode.process.coverage.of_aspect(Aspect::Life).hull().is_some_and(|logged| logged.end >= episode.window.end);
    // One that logged timeouts before it was dropped was not silent.
    let complained = episode.seen(&[Symptom::CutOff]).iter().any(|timeout| timeout.span.end < expelled.0[0].line.end());
    if !episode.program().holds_a_session || !came_back || complained || !episode.covers(Aspect::Gc) {
        return None;
    }
    let why = phrase!("freeze-expelled", length = expelled.spans().longest());
    Some(Detection::of(&expelled, Weight::Outage, why).at_most(Confidence::Medium))
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    let was_cut_off = !episode.seen(&[Symptom::CutOff]).meeting(stalls).is_empty();
    match (episode.program().has_pulse, was_cut_off) {
        (true, true) => episode.cleared_by(Aspect::Pulse, phrase!("no-freeze-only-name-server")),
        (true, false) => episode.cleared_by(Aspect::Pulse, phrase!("no-freeze-steady-pulse")),
        (false, true) => Some(Check::RuledOut(phrase!("no-freeze-kept-logging"))),
        (false, false) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn a_silence_is_a_freeze_only_where_the_gc_log_shows_no_collection() {
        let silent = || Scene::rocketmq().with(Symptom::Silence, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(silent().causes(), [Cause::Freeze]);
        assert_eq!(silent().without(Aspect::Gc).causes(), [Cause::Undetermined]);
    }
}
