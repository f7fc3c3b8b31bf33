//! A group that was reading fetches nothing, though messages still come.

use crate::episode::group::{GroupDetection, GroupView, Progress, Step, runs};
use crate::episode::{Check, Reading, Rule};
use crate::model::{Cause, GroupSignal, Measure, Sign, Trigger};
use crate::phrase::phrase;
use crate::stats::median;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// Fewest idle minutes for a group to count as stopped. A deployment can leave it without members for one.
const FEWEST_MINUTES: usize = 2;
/// Smallest backlog worth reporting, in messages. A few can be in a transaction, or not be due yet.
const LEAST_BACKLOG: u64 = 20;
/// A group that has stopped and caught up this often is a batch job.
const FEWEST_ROUNDS: usize = 2;
/// A job is overdue after this many times its median pause.
const OVERDUE: Millis = 2;

pub static RULE: Rule =
    Rule { cause: Cause::StoppedConsumer, in_a_group, reading: Reading::FallsBehind, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let mut found = Vec::new();
    for progress in &view.progress {
        let mut pauses = runs(&progress.steps, Step::is_idle);
        pauses.retain(|(span, _)| progress.behind(span.start, span.end) >= LEAST_BACKLOG);
        let over = Vec::from_iter(
            pauses.iter().filter(|(_, steps)| !progress.ends_with(steps)).map(|(span, _)| span.length()),
        );
        let usual =
            median(&Vec::from_iter(over.iter().map(|length| *length as f64))).filter(|_| over.len() >= FEWEST_ROUNDS);
        pauses.retain(|(span, _)| usual.is_none_or(|usual| span.length() > OVERDUE * usual as Millis));
        found.extend(pauses.into_iter().filter_map(|(span, steps)| stop(view, progress, span, steps)));
    }
    found
}

fn stop<'a>(view: &GroupView<'a>, progress: &Progress, span: Span, steps: &[Step]) -> Option<GroupDetection<'a>> {
    let was_reading = progress.steps.first().is_some_and(|first| first.minute.end <= span.start);
    let (emptied, is_ongoing) = (last_member_leaving(view, span), progress.ends_with(steps));
    let is_long = steps.len() >= FEWEST_MINUTES || (emptied.is_some() && is_ongoing);
    // A filter can match nothing for any length of time.
    if !was_reading || !is_long || !(emptied.is_some() || progress.has_no_filter()) {
        return None;
    }

    let (topic, last) = (progress.topic, &steps.iter().rfind(|step| step.due > 0.0)?.minute);
    let fetched = view.count(topic, last, |measure| matches!(measure, Measure::Fetched { .. }))?;
    let counts = [view.count(topic, last, |measure| measure == Measure::Written), Some(fetched)];
    let written = steps.iter().map(|step| step.due).sum::<f64>() / (60 * steps.len()) as f64;
    let why = phrase!("stopped-why", topic, written, length = span.length());
    let found = GroupDetection::seen_by(fetched.witness, Some(topic), span, phrase!("stopped-gist", written), why)
        .citing(counts.into_iter().flatten().map(|count| count.line));
    let found = match emptied {
        Some(emptied) => GroupDetection { spans: span.join(emptied.span()).into(), ..found }
            .because(phrase!("stopped-emptied", time = view.observations.cluster.time_of_day(emptied.at())))
            .citing([emptied.line])
            .against(Cause::StuckConsumer, Check::RuledOut(phrase!("stopped-nobody-there"))),
        None => found.against(Cause::StuckConsumer, Check::Open(phrase!("stopped-members-unknown"))),
    };
    let found = match view.short_on(Some(topic), span).filter(|_| emptied.is_none()) {
        Some(host) => found.claiming(|who| phrase!("stopped-on-one-broker-claim", who, host)),
        None => found,
    };
    // No host's trouble makes a member say goodbye.
    let is_a_goodbye = |sign| matches!(sign, Sign::Left { trigger: Trigger::Leave, .. });
    let may_be_a_victim = emptied.is_none_or(|last| view.signals(last.span().pad(SECOND, 0), is_a_goodbye).is_empty());
    Some(GroupDetection { is_ongoing, ..found }.a_victim_if(may_be_a_victim))
}

/// The line that says so, unless another member came before the pause was nearly over.
fn last_member_leaving<'a>(view: &GroupView<'a>, pause: Span) -> Option<&'a GroupSignal<'a>> {
    let until_then = Span::new(Instant::MIN, pause.end - MINUTE / 2);
    let changes = view.signals(until_then, |sign| matches!(sign, Sign::Emptied | Sign::Joined { .. }));
    changes.last().copied().filter(|last| last.sign == Sign::Emptied)
}
