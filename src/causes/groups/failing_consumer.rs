//! The listener turns down so many messages that they pile up as retries, or end as dead letters.

use crate::episode::group::{GroupDetection, GroupView, Minute, Spell};
use crate::episode::{Rule, Weight};
use crate::model::{Blockage, Cause, GroupSignal, Measure, Name, Sign};
use crate::phrase::{Arg, Phrase, phrase};
use crate::stats::{commonest, median};
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// Fewest failed messages worth reporting. A few are routine, because listeners retry after a temporary error.
const FEWEST_FAILURES: u64 = 10;
const LEAST_SHARE: f64 = 0.05;
const SHORTEST: Millis = 2 * MINUTE;
/// Fewest dead letters worth reporting. A single one may be just one bad message.
const FEWEST_DEAD_LETTERS: usize = 5;
/// Shortest run of listener exceptions worth reporting.
/// A dependency that drops its connections fails a burst of messages, but the first retry, 10 s later, saves them all.
const THROWING_FOR: Millis = 30 * SECOND;

pub static RULE: Rule = Rule { cause: Cause::FailingConsumer, in_a_group, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let minutes = Vec::from_iter(
        view.progress.iter().flat_map(|progress| progress.minutes.iter().map(|minute| (progress.topic, minute))),
    );
    let failing = Vec::from_iter(minutes.iter().copied().filter(|(_, minute)| is_failing(minute)));
    let failing_times: SpanSet = failing.iter().map(|(_, minute)| minute.span()).collect();
    let counted: SpanSet = minutes.iter().map(|(_, minute)| minute.span()).collect();

    let by_counts = failing_times.iter().filter(|span| span.length() >= SHORTEST);
    let dead =
        view.spells(|sign| sign == Sign::DeadLetter).into_iter().filter(|spell| spell.lines() >= FEWEST_DEAD_LETTERS);
    let thrown = view.spells(is_an_exception).into_iter().filter(|spell| {
        spell.lines() as u64 >= FEWEST_FAILURES && spell.span().length() >= THROWING_FOR && !counted.meets(spell.span())
    });
    let periods = SpanSet::bridging(by_counts.chain(dead.chain(thrown).map(|spell| spell.span())), SHORTEST);

    let last_counted = counted.hull().map(|counted| counted.end);
    let detection = |span: Span| {
        let own = Vec::from_iter(failing.iter().copied().filter(|(_, minute)| span.contains(minute.end)));
        let found = failures(view, span, &own)?;
        let is_in_the_last_minute = own.iter().any(|(_, minute)| Some(minute.end) == last_counted);
        Some(GroupDetection { is_ongoing: found.is_ongoing || is_in_the_last_minute, ..found })
    };
    periods.iter().filter_map(detection).collect()
}

fn is_an_exception(sign: Sign) -> bool {
    matches!(sign, Sign::ListenerThrew { .. })
}

/// The larger of two failure counts: a broker counts the failures of all members, and a member's log only its own.
fn failures_in(minute: &Minute) -> u64 {
    minute.sent_back.max(minute.failed)
}

fn is_failing(minute: &Minute) -> bool {
    let deliveries = minute.fetched.max(minute.finished).unwrap_or(0);
    failures_in(minute) >= FEWEST_FAILURES && failures_in(minute) as f64 >= LEAST_SHARE * deliveries as f64
}

fn failures<'a>(view: &GroupView<'a>, span: Span, minutes: &[(Name, &Minute)]) -> Option<GroupDetection<'a>> {
    let around = span.pad(0, MINUTE);
    // An orderly listener that fails on one message for ever is a stuck consumer.
    let retried = view.signals(span, |sign| matches!(sign, Sign::Blocked { how: Blockage::Retried, .. }));
    if 2 * retried.len() as u64 > minutes.iter().map(|(_, minute)| failures_in(minute)).sum() {
        return None;
    }
    let (thrown, dead) = (view.signals(around, is_an_exception), view.signals(around, |sign| sign == Sign::DeadLetter));
    let first_dead = view.signals(around, |sign| sign == Sign::FirstDeadLetter);
    let is_a_failure = |measure| matches!(measure, Measure::SentBack | Measure::Failed);
    let count = minutes.last().and_then(|(topic, minute)| view.count(*topic, minute, is_a_failure));
    let cited = Vec::from_iter(thrown.first().into_iter().chain(dead.first().or(first_dead.first())));
    let witness = count.map(|count| count.witness).or(cited.first().map(|signal| signal.witness))?;

    let rate =
        median(&Vec::from_iter(minutes.iter().map(|(_, minute)| failures_in(minute) as f64))).map(|rate| rate as u64);
    // A member counts the retries under another topic.
    let with_retries = minutes.iter().any(|(_, minute)| minute.sent_back > 0);
    let lines = thrown.len().max(dead.len());
    let why = rate.map_or(phrase!("failing-lines", lines, length = span.length()), |rate| {
        phrase!("failing-rate", rate, with_retries)
    });
    let topic = count.map(|count| count.topic).or(cited.first().and_then(|signal| signal.topic));
    let found = GroupDetection::seen_by(witness, topic, span, phrase!("failing-gist", rate, lines), why)
        .because(dead_letters(&dead).or(first_dead.first().map(|_| phrase!("failing-first-dead-letter"))))
        .because(exception(&thrown))
        .citing(count.map(|count| count.line))
        .citing(cited.iter().map(|signal| signal.line));
    let is_ongoing =
        [&thrown, &dead].iter().any(|lines| Spell::split(lines).last().is_some_and(|last| view.is_ongoing(last)));
    let weight = if dead.is_empty() && first_dead.is_empty() { Weight::Notable } else { Weight::Outage };
    Some(GroupDetection { is_ongoing, weight, ..found })
}

fn dead_letters(dead: &[&GroupSignal<'_>]) -> Option<Phrase> {
    let minutes =
        Span::around(dead.iter().copied().map(GroupSignal::span))?.length().max(MINUTE) as f64 / MINUTE as f64;
    Some(phrase!("failing-dead-letters", messages = dead.len(), rate = (dead.len() as f64 / minutes).ceil() as u64))
}

fn exception(thrown: &[&GroupSignal<'_>]) -> Phrase {
    let class =
        |signal: &GroupSignal<'_>| if let Sign::ListenerThrew { exception } = signal.sign { exception } else { None };
    let Some(commonest) = commonest(thrown.iter().copied().map(class)) else { return phrase!("failing-no-exception") };
    let times = thrown.iter().filter(|signal| class(signal) == commonest).count();
    phrase!("failing-exception", exception = commonest.map(Arg::from), times)
}
