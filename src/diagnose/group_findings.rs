//! Asks the causes about one group, and turns what they found into findings.

use super::aftermath::Aftermath;
use super::evidence::Evidence;
use super::model::{Finding, RuledOut, Verdict};
use super::subject::Subject;
use crate::causes::GROUP_RULES;
use crate::episode::Confidence;
use crate::episode::group::{GroupDetection, GroupView};
use crate::model::{Action, Cause};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{GroupPatient, product_of};
use crate::time::{Instant, MINUTE, Span};

pub type Found<'a> = (Cause, GroupDetection<'a>);

pub fn detect<'a>(view: &GroupView<'a>) -> Vec<Found<'a>> {
    let mut found: Vec<Found<'a>> = Vec::new();
    for rule in GROUP_RULES {
        let is_explained = |detection: &GroupDetection<'_>| {
            rule.is_an_effect && found.iter().any(|(cause, root)| holds_up(*cause) && root.span.meets(detection.span))
        };
        let new = Vec::from_iter((rule.detect)(view).into_iter().filter(|detection| !is_explained(detection)));
        found.extend(new.into_iter().map(|detection| (rule.cause, detection)));
    }
    found
}

/// Whether the cause blocks the whole group. A slow group can still stop later, and a missing topic blocks no other.
fn holds_up(cause: Cause) -> bool {
    !matches!(cause, Cause::SlowConsumer | Cause::MissingTopic)
}

/// An estimate of what piled up from the start of `span` on, and was left at its end. `None` without counts.
pub fn backlog(view: &GroupView<'_>, span: Span) -> Option<u64> {
    let counted =
        view.progress.iter().filter(|progress| progress.steps.iter().any(|step| step.minute.span().meets(span)));
    let messages = counted.map(|progress| progress.behind(span.start, span.end)).reduce(u64::saturating_add)?;
    Some(rounded(messages))
}

/// Rounds to three significant digits, since the number is an estimate.
fn rounded(messages: u64) -> u64 {
    let unit = 10_u64.pow(messages.checked_ilog10().unwrap_or(0).saturating_sub(2));
    (messages + unit / 2) / unit * unit
}

/// What piled up in it. Its last minute is counted up to a minute after its last line.
pub fn backlog_of(view: &GroupView<'_>, detection: &GroupDetection<'_>) -> Option<u64> {
    let end = if detection.is_ongoing { Instant::MAX } else { detection.span.end + (MINUTE - 1) };
    backlog(view, Span::new(detection.span.start, end)).filter(|messages| detection.leaves_a_backlog && *messages > 0)
}

pub fn finding(view: &GroupView<'_>, (cause, detection): &Found<'_>, incident: usize) -> Finding {
    let (cluster, group, span) = (view.observations.cluster, view.group, detection.span);
    let moment = |at| cluster.moment(at, cluster.processes[detection.witness].clock_known);
    let rivals = |rivals: &[(Cause, Phrase)]| {
        rivals.iter().map(|(cause, reason)| RuledOut { cause: *cause, reason: reason.clone() }).collect()
    };
    let is_ongoing = detection.is_ongoing && span.end.is_dated();
    let is_harmful = (is_ongoing || detection.loses_messages) && detection.confidence != Confidence::Low;
    let why = [&detection.why[..], &about_the_backlog(view, detection)].concat();
    let actions = actions(view, *cause, detection);
    Finding {
        cause: *cause,
        incident,
        confidence: detection.confidence,
        start: moment(span.start),
        end: moment(span.end),
        local_time: moment(span.start).local_time(),
        ongoing: is_ongoing,
        downtime: None,
        summary: Phrase::of(Arg::sentences(&why)),
        client_errors: None,
        correlation: None,
        coincides_with: Vec::new(),
        evidence: Evidence::of(cluster, detection.evidence.iter().copied()),
        ruled_out: rivals(&detection.ruled_out),
        still_possible: Vec::new(),
        not_checked: rivals(&detection.not_checked),
        changes: Vec::new(),
        story: Vec::new(),
        advice: actions.iter().map(Action::in_full).collect(),
        actions,
        subject: Subject::Group {
            name: group.name.to_string(),
            system: group.system,
            is_a_producers: *cause == Cause::UnresolvedTransactions,
            witness: detection.witness,
            gist: detection.gist.clone(),
        },
        is_a_hosts_too: false,
        backlog: backlog_of(view, detection),
        own_claim: detection.claim.clone(),
        verdict: if is_harmful { Verdict::Faulty } else { Verdict::Warning },
        is_planned: false,
        linked_errors: 0,
        final_failures: 0,
        chance: None,
        why,
        aftermath: cluster.span().and_then(|logs| Aftermath::of(&[span].into_iter().collect(), logs.end)),
        is_failover: false,
        precedence: (None, span.length()),
    }
}

fn about_the_backlog(view: &GroupView<'_>, detection: &GroupDetection<'_>) -> Vec<Phrase> {
    let mut sentences = Vec::new();
    match backlog_of(view, detection) {
        Some(messages) if detection.is_ongoing => sentences.push(phrase!("group-backlog-so-far", messages)),
        Some(messages) => {
            sentences.push(phrase!("group-backlog", messages));
            let left = backlog(view, Span::new(detection.span.start, Instant::MAX));
            sentences.extend((left == Some(0)).then(|| phrase!("group-caught-up")));
        }
        None => {}
    }
    sentences.extend(view.group.listed_lag.map(|messages| phrase!("group-listed", messages)));
    sentences
}

fn actions(view: &GroupView<'_>, cause: Cause, detection: &GroupDetection<'_>) -> Vec<Action> {
    let cluster = view.observations.cluster;
    let product = product_of(&cluster.processes[detection.witness]);
    let patient = GroupPatient { cluster, group: view.group.name, topic: detection.topic, at: detection.span.start };
    let mut actions = product.group_advice(cause, &patient);
    let may_be_behind = !matches!(cause, Cause::UnresolvedTransactions | Cause::MissingTopic);
    if may_be_behind && view.group.listed_lag.is_none() {
        actions.extend(product.lag_command(&patient));
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_three_digits() {
        assert_eq!([0, 7, 999, 1004, 28_614, 28_650].map(rounded), [0, 7, 999, 1000, 28_600, 28_700]);
    }
}
