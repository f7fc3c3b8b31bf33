//! The server could not start.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight, outage_errors};
use crate::model::{Action, Cause, Figure, LineRef, Note, Signal, Stop, Symptom};
use crate::phrase::{Phrase, phrase};
use crate::products::{exception_in, notes};
use crate::time::{MINUTE, Millis, Span};

/// Longest gap between a stop and the first failed start for the two to count as one restart.
const ONE_RESTART: Millis = 15 * MINUTE;

pub static RULE: Rule = Rule {
    cause: Cause::FailedStart,
    roots: &[Symptom::FailedStart],
    effects: &[Symptom::MISSED],
    errors: outage_errors,
    is_rare: true,
    confirm,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, failures: SignalSet<'a>) -> Option<Detection<'a>> {
    let all_tries = failures.spans().hull()?;
    let led_to_them = |stop: &Signal<'_>| {
        (0..=ONE_RESTART).contains(&(all_tries.start - stop.span.start)) && all_tries.end <= stop.span.end
    };
    let stops = episode.unexplained(&[Symptom::Down(Stop::Orderly), Symptom::Down(Stop::Unknown)]).filter(led_to_them);
    let unfinished = failures.filter(|failure| matches!(failure.figure, Figure::Unfinished(_)));
    let error = unfinished.iter().find_map(printed_error);
    let is_only_inferred = unfinished.len() == failures.len() && error.is_none();

    let mut found = Detection::of(&failures, Weight::Outage, phrase!("failed-start-why", times = failures.len()));
    found.evidence = error.into_iter().chain(failures.iter().map(|failure| failure.line).next_back()).collect();
    found.lingers = MINUTE;
    let runs_again =
        notes(episode.process, Span { start: all_tries.end, ..Span::ALWAYS }).any(|(note, _)| note == Note::Started);
    let exception = found.evidence.iter().find_map(|line| exception_in(*line));
    Some(
        found
            .because((!unfinished.is_empty()).then(|| phrase!("failed-start-no-boot-line")))
            .because(is_only_inferred.then(|| phrase!("failed-start-or-signal")))
            .doubted_if(is_only_inferred)
            .because(stops.is_empty().then(|| sequel(episode, &failures)).flatten())
            .down_for(episode, &stops)
            .explaining(&stops)
            .advising(match exception {
                Some(exception) if runs_again => {
                    Action::prevent(phrase!("failed-start-find-why", exception = &exception))
                }
                Some(exception) => Action::now(phrase!("failed-start-fix", exception = &exception)),
                None => Action::now(phrase!("failed-start-read-the-output")),
            })
            .prevent(phrase!("failed-start-back-off")),
    )
}

fn printed_error<'a>(failure: &Signal<'a>) -> Option<LineRef<'a>> {
    if let Figure::Unfinished(error) = failure.figure { error } else { None }
}

/// Whether a start succeeded soon after the last that failed.
fn sequel(episode: &Episode<'_>, failures: &SignalSet<'_>) -> Option<Phrase> {
    let last = failures.iter().next_back()?.line.end();
    let mut later = notes(episode.process, Span { start: last, ..Span::ALWAYS });
    match later.find(|(note, _)| *note == Note::Started) {
        None => Some(phrase!("failed-start-none-since")),
        Some((_, line)) if line.end() - last > ONE_RESTART => None,
        Some((_, line)) => {
            Some(phrase!("failed-start-succeeded", time = episode.observations.cluster.time_of_day(line.end())))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn the_stop_before_a_failed_start_is_part_of_it() {
        let failed =
            Scene::kafka().with(Symptom::Down(Stop::Orderly), &[(0, 60)]).with(Symptom::FailedStart, &[(10, 5)]);
        assert_eq!(failed.causes(), [Cause::FailedStart]);
    }
}
