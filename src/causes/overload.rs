//! More requests arrived than the broker could take.

use std::collections::BTreeSet;

use crate::episode::{Check, Confidence, Detection, Episode, REPORTING_DELAY, Rule, SignalSet, Weight};
use crate::model::{
    Aspect, Attempt, Cause, ErrorCode, Figure, Note, SURGE, Symptom, Traffic, count_attempts, first_citable,
    median_queue_size,
};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::traffic;
use crate::stats::median;
use crate::time::{SECOND, SpanSet};

/// Queue length that indicates overload. Stalls of the store left a median of 11 to 20, and overloads 350 and more.
pub const LONG_QUEUE: f64 = 100.0;
/// Fewest one-second samples of backlog worth a warning when no request was shed.
const FEWEST_SAMPLES: usize = 5;

/// Fewest put stalls that count as a pattern. One or two can be chance.
const FEWEST_STALLS: usize = 3;

const PUT_STALLS: [Symptom; 3] = [Symptom::LockHeld, Symptom::SlowPut, Symptom::DiskWait];

pub static RULE: Rule = Rule {
    cause: Cause::Overload,
    roots: &[Symptom::Backlog],
    errors: |error, _| matches!(error, ErrorCode::TimeoutCleanQueue | ErrorCode::Overload | ErrorCode::Timeout),
    rivals: &[Cause::SlowDisk, Cause::GcPause],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, backlog: SignalSet<'a>) -> Option<Detection<'a>> {
    let shed = episode.errors(ErrorCode::is_from_a_long_queue);
    if !episode.process.role().is_broker() || (shed.is_empty() && backlog.len() < FEWEST_SAMPLES) {
        return None;
    }
    let queue = median_queue(&shed, &backlog);
    let is_long = queue.is_some_and(|size| size >= LONG_QUEUE)
        || shed.iter().any(|attempt| attempt.code() == ErrorCode::Overload);
    let rise = episode.load.rise(|rates| rates.puts, SURGE);
    // Where puts stall again and again, a short queue is the work of the stalls that were too brief to be logged.
    let keeps_stalling = episode.seen(&PUT_STALLS).spans().len() >= FEWEST_STALLS;
    if (!is_long && (rise.is_none() || keeps_stalling)) || queued_behind_slow_puts(episode, &shed, &backlog) {
        return None;
    }

    let has_logs = episode.process.has_logs();
    let queue = queue.map_or(phrase!("overload-queue-full"), Phrase::of);
    let when_refusing = median_queue_size(&shed).is_some();
    let why = if has_logs {
        phrase!("overload-why", queue, when_refusing)
    } else {
        phrase!("overload-why-without-logs", queue)
    };
    let mut found = Detection::of(&backlog, Weight::Notable, why)
        .explaining(&episode.unexplained(&[Symptom::PutTail, Symptom::SlowPut]));
    let shedding: SpanSet = shed.iter().map(|attempt| attempt.reach().pad(SECOND, 0)).collect();
    found.spans = backlog.spans().union(&shedding);

    let minutes = traffic(episode.process, episode.window.pad(0, REPORTING_DELAY));
    let busiest = minutes.max_by_key(|(traffic, _)| traffic.puts).filter(|_| rise.is_some());
    let found = found
        .citing(busiest.map(|(_, line)| line))
        .citing(first_citable(shed.iter().copied()))
        .because(rise.map(|(usual, peak)| phrase!("overload-rise", usual, peak)))
        .because(busiest.and_then(|(minute, _)| who_surged(episode, minute, &shed)))
        .doubted_if(!is_long)
        .now(phrase!("overload-slow-down", topic = busiest.and_then(|(minute, _)| minute.topic)))
        .prevent(phrase!("overload-spread"));
    Some(if has_logs { found } else { found.at_most(Confidence::Low) })
}

/// The median length of the send queue, from the clients' errors, or else from the broker's samples.
fn median_queue(shed: &[&Attempt<'_>], backlog: &SignalSet<'_>) -> Option<f64> {
    let in_samples = backlog
        .iter()
        .filter_map(|sample| if let Figure::Queue { size, .. } = sample.figure { Some(f64::from(size)) } else { None });
    median_queue_size(shed).or_else(|| median(&in_samples.collect::<Vec<_>>()))
}

/// Whether slow puts explain the queue. A broker short of CPU has a few too, so most queueing must fall in them.
fn queued_behind_slow_puts(episode: &Episode<'_>, shed: &[&Attempt<'_>], backlog: &SignalSet<'_>) -> bool {
    let stalls = episode.seen(&PUT_STALLS).spans().pad(SECOND, SECOND);
    let shed_in_stalls = count_attempts(shed.iter().copied().filter(|attempt| stalls.meets(attempt.reach())));
    let in_stalls = shed_in_stalls + backlog.iter().filter(|sample| stalls.meets(sample.span)).count();
    let held_lock = episode.errors(|error| matches!(error, ErrorCode::PcBusyCleanQueue | ErrorCode::RejectRequest));
    2 * in_stalls > count_attempts(shed.iter().copied()) + backlog.len() || !held_lock.is_empty()
}

fn who_surged(episode: &Episode<'_>, minute: &Traffic, shed: &[&Attempt<'_>]) -> Option<Phrase> {
    let topic = minute.topic?;
    let of_topic = shed.iter().filter(|attempt| attempt.error.topic == Some(topic));
    let clients: BTreeSet<&str> = of_topic.map(|attempt| episode.host_of(attempt.client)).collect();
    Some(phrase!("overload-topic", topic, messages = minute.topic_puts, clients = Arg::list(clients)))
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    if !episode.program().times_its_store {
        return None;
    }
    let sizes =
        episode.notes().filter_map(|(note, _)| if let Note::SendQueue { size } = note { Some(size) } else { None });
    let slow_puts = episode.seen(&PUT_STALLS).meeting(stalls);
    Some(match (episode.load.peak.puts, episode.load.usual.puts, sizes.max()) {
        (Some(peak), Some(usual), _) if peak < SURGE * usual => {
            Check::RuledOut(phrase!("no-overload-usual-rate", peak, usual))
        }
        (_, _, Some(size)) if f64::from(size) < LONG_QUEUE => Check::RuledOut(phrase!("no-overload-short-queue", size)),
        (Some(peak), ..) if !slow_puts.is_empty() => Check::RuledOut(phrase!("no-overload-slow-puts", peak)),
        (_, _, None) if episode.covers(Aspect::Pulse) => Check::RuledOut(phrase!("no-overload-no-queue")),
        (Some(peak), usual, _) => Check::Possible(phrase!("maybe-overload", peak, usual)),
        (None, ..) => episode.needs(Aspect::Traffic),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn only_a_long_queue_is_an_overload() {
        let seconds = [0, 1, 2, 3, 4].map(|second| (second, 1));
        let queued = |size| {
            Scene::rocketmq().with_figure(Symptom::Backlog, Figure::Queue { size, sheds: true }, &seconds).causes()
        };
        assert_eq!([queued(400), queued(15)], [vec![Cause::Overload], vec![]]);
    }
}
