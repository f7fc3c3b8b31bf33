//! A client's clock that is some seconds off, found from how its errors line up with its brokers' trouble.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::cluster::LARGEST_SKEW;
use crate::model::ErrorCode;
use crate::model::{Attempt, ProcessId, Symptom};
use crate::products::observations::Observations;
use crate::stats::even_sample;
use crate::time::Offset;
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// Fewest seconds of errors that a shift must match. With fewer, even a perfect match can be chance.
const FEWEST_MATCHES: usize = 5;
/// A larger shift, up to where another zone is the nearer, needs this many bursts that begin just as a trouble does.
const FEWEST_ONSETS: usize = 3;
/// A shift has to match this many times as many errors as the clock does unchanged.
const CLEAR_LEAD: usize = 2;
/// A request is shed, or a connection refused, within this long of the start of the trouble.
const REACTION: Millis = SECOND;
/// Tolerance when matching an error to a stall, whose start is only known to half a second.
const ONSET_SLACK: Millis = SECOND / 2;

/// A second in which a client saw a broker fail.
#[derive(Clone, Copy)]
struct Mark<'a> {
    /// From the sending to the failure.
    span: Span,
    /// It is the first of a run of such seconds.
    is_onset: bool,
    trouble: &'a SpanSet,
}

pub fn correct_skew(observations: &mut Observations<'_>) {
    if observations.attempts.is_empty() {
        return;
    }
    let trouble = trouble_of_each(observations, |_| true);
    // Only a broker that runs can answer that it is busy.
    let trouble_while_up = trouble_of_each(observations, |symptom| !symptom.is_absence());
    let anywhere: SpanSet = trouble.iter().flat_map(SpanSet::iter).collect();
    let mut marks: Vec<Vec<Mark<'_>>> = vec![Vec::new(); trouble.len()];
    let mut latest: HashMap<(ProcessId, Option<ProcessId>), Instant> = HashMap::new();
    let same_second = |a: &Attempt<'_>, b: &Attempt<'_>| {
        (a.client, a.likeliest(), a.end().floor(SECOND)) == (b.client, b.likeliest(), b.end().floor(SECOND))
    };
    for attempt in observations.attempts.chunk_by(same_second).map(|alike| &alike[0]) {
        let second = attempt.end().floor(SECOND);
        let before = latest.insert((attempt.client, attempt.likeliest()), second);
        // Routes go and leaders move long after the trouble began, or only as it ends.
        let comes_late = attempt.code() == ErrorCode::NoRouteInfo || attempt.code().is_not_leader();
        if before != Some(second) && second.is_dated() && !comes_late {
            let trouble = if attempt.code().is_busy() { &trouble_while_up } else { &trouble };
            marks[attempt.client].push(Mark {
                span: attempt.span(),
                is_onset: before.is_none_or(|before| second - before > 2 * SECOND),
                trouble: attempt.likeliest().map_or(&anywhere, |broker| &trouble[broker]),
            });
        }
    }

    let skews: Vec<i16> = marks
        .par_iter()
        .map(|marks| {
            let far = skew_of(marks, Offset::HALF_A_STEP).filter(|(_, onsets)| *onsets >= FEWEST_ONSETS);
            far.or_else(|| skew_of(marks, LARGEST_SKEW)).map_or(0, |(seconds, _)| seconds)
        })
        .collect();
    if skews.iter().any(|skew| *skew != 0) {
        for attempt in observations.attempts.iter_mut().filter(|attempt| attempt.end().is_dated()) {
            attempt.skew_seconds = skews[attempt.client];
        }
        observations.attempts.par_sort_by_key(Attempt::end);
    }
}

/// When a send to each process could fail, by the servers' own lines.
fn trouble_of_each(observations: &Observations<'_>, counts: fn(Symptom) -> bool) -> Vec<SpanSet> {
    let is_client = |id: ProcessId| observations.cluster.processes[id].role().is_client();
    let signals =
        observations.signals.iter().enumerate().flat_map(|(id, all)| all.iter().map(move |signal| (id, signal)));
    let telling = signals
        .filter(|(_, signal)| !is_client(signal.witness) && !signal.symptom.is_summary() && counts(signal.symptom));
    let mut trouble = SpanSet::by_key(telling.map(|(id, signal)| {
        let addressee = if signal.symptom == Symptom::KeptMasterWaiting { signal.witness } else { id };
        (addressee, signal.span.pad(ONSET_SLACK, REACTION))
    }));
    (0..observations.signals.len()).map(|id| trouble.remove(&id).unwrap_or_default()).collect()
}

/// By how many seconds the clock of the marks is ahead, if one shift clearly fits better than none, and how many bursts
/// of errors then begin with a trouble.
fn skew_of(marks: &[Mark<'_>], largest: Millis) -> Option<(i16, usize)> {
    let is_in_reach = |mark: &&Mark<'_>| mark.trouble.meets(mark.span.pad(largest, largest));
    let near: Vec<&Mark<'_>> = marks.iter().filter(is_in_reach).collect();
    let near: Vec<&Mark<'_>> = even_sample(&near).copied().collect();

    let met = |mark: &Mark<'_>, seconds: i16| {
        let span = mark.span.shift(-Millis::from(seconds) * SECOND);
        mark.trouble.meeting(span).next().map(|trouble| span.start - trouble.start)
    };
    let matches = |seconds| near.iter().filter(|mark| met(mark, seconds).is_some()).count();
    let needed = FEWEST_MATCHES.max(CLEAR_LEAD * matches(0)).max(near.len().div_ceil(2));
    if needed > near.len() {
        return None;
    }
    let delays = |seconds| near.iter().filter(|mark| mark.is_onset).filter_map(move |mark| met(mark, seconds));
    // Errors fit inside a long outage at many shifts, but begin with it at only one.
    let prompt = |seconds| delays(seconds).filter(|delay| (0..=ONSET_SLACK + REACTION).contains(delay)).count();
    let most = (largest / SECOND) as i16;
    let fitting = (-most..=most).filter(|seconds| matches(*seconds) >= needed);
    let best = fitting.max_by_key(|seconds| (matches(*seconds) + prompt(*seconds), -seconds.abs()))?;
    // Errors that begin in a stall and go on through an election are late by no clock.
    (delays(best).count() >= CLEAR_LEAD * delays(0).count()).then(|| (best, prompt(best)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stalls(starts: &[i64], length: i64) -> SpanSet {
        starts.iter().map(|start| Span::ending(Instant((start + length) * SECOND), length * SECOND)).collect()
    }

    fn skew(errors: &[i64], trouble: &SpanSet) -> Option<i16> {
        let mark = |second: &i64| Mark {
            span: Span::point(Instant(second * SECOND + 700)),
            is_onset: !errors.contains(&(second - 1)),
            trouble,
        };
        skew_of(&errors.iter().map(mark).collect::<Vec<_>>(), LARGEST_SKEW).map(|(seconds, _)| seconds)
    }

    #[test]
    fn errors_that_repeat_the_pattern_of_the_stalls_give_the_skew() {
        let trouble = stalls(&[1000, 1013, 1031, 1038, 1060], 1);
        assert_eq!(skew(&[1045, 1058, 1076, 1083, 1105], &trouble), Some(45));
        assert_eq!(skew(&[910, 923, 941, 948, 970], &trouble), Some(-90));
        assert_eq!(skew(&[1000, 1013, 1031, 1038, 1060], &trouble), None);
    }

    #[test]
    fn errors_in_a_long_outage_begin_with_it() {
        assert_eq!(skew(&Vec::from_iter(1070..1090), &stalls(&[1000], 60)), Some(70));
    }

    #[test]
    fn errors_that_outlast_an_outage_or_dwarf_a_stall_move_no_clock() {
        assert_eq!(skew(&Vec::from_iter(1000..1100), &stalls(&[1000], 20)), None);
        assert_eq!(skew(&Vec::from_iter((1000..1002).chain(1011..1020)), &stalls(&[1000], 10)), None);
        assert_eq!(skew(&Vec::from_iter(1060..1140), &stalls(&[1000], 6)), None);
    }

    #[test]
    fn a_few_errors_move_no_clock() {
        assert_eq!(skew(&[1045, 1058, 1076], &stalls(&[1000, 1013, 1031], 1)), None);
    }
}
