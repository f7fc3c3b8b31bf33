//! Turns what a cause found into a finding: checks its rivals, and says what changed and what followed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::aftermath::Aftermath;
use super::chance::correlate;
use super::changes::{ENOUGH_AFTERWARDS, changes};
use super::evidence::Evidence;
use super::model::{Finding, RuledOut, Step, Verdict};
use super::subject::Subject;
use super::suspect::{Fit, Suspect};
use crate::causes::{all_causes, weigh_rival};
use crate::cluster::Cluster;
use crate::episode::{Check, Confidence, Detection, Episode, Weight};
use crate::model::is_address;
use crate::model::{Action, Cause, Downtime, Known, Part, Turn, count_attempts, first_citable};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::product_of;
use crate::time::{Instant, SECOND, Span};

impl Finding {
    /// All that the findings of processes and of groups have in common.
    pub(super) fn new<Of>(
        subject: Subject,
        cause: Cause,
        detection: &Detection<'_, Of>,
        (span, has_a_known_clock): (Span, bool),
        cluster: &Cluster,
    ) -> Self {
        let moment = |at| cluster.moment(at, has_a_known_clock);
        let (mut ruled_out, mut still_possible, mut not_checked) = (Vec::new(), Vec::new(), Vec::new());
        for (cause, check) in &detection.rivals {
            let (list, reason) = match check {
                Check::RuledOut(reason) => (&mut ruled_out, reason),
                Check::Possible(reason) => (&mut still_possible, reason),
                Check::Open(reason) => (&mut not_checked, reason),
            };
            list.push(RuledOut { cause: *cause, reason: reason.clone() });
        }
        let is_sure = not_checked.is_empty() && still_possible.is_empty();
        Self {
            cause,
            incident: 0,
            confidence: detection.confidence.min(if is_sure { Confidence::High } else { Confidence::Medium }),
            start: moment(span.start),
            end: moment(span.end),
            local_time: moment(span.start).local_time(),
            ongoing: detection.is_ongoing,
            downtime: None,
            summary: Phrase::of(Arg::sentences(&detection.why)),
            client_errors: None,
            correlation: None,
            coincides_with: Vec::new(),
            evidence: Evidence::of(cluster, detection.evidence.iter().copied()),
            ruled_out,
            still_possible,
            not_checked,
            changes: Vec::new(),
            story: Vec::new(),
            advice: detection.actions.iter().map(Action::in_full).collect(),
            actions: detection.actions.clone(),
            subject,
            is_a_hosts_too: false,
            backlog: None,
            own_claim: detection.claim.clone(),
            verdict: Verdict::Warning,
            is_planned: false,
            linked_errors: 0,
            final_failures: 0,
            chance: None,
            why: detection.why.clone(),
            aftermath: cluster.span().and_then(|logs| Aftermath::of(&span.into(), logs.end)),
            is_failover: false,
            precedence: (None, detection.spans.total()),
        }
    }
}

/// `beside` are the suspects of the same episode that stand.
pub fn finding(suspect: &Suspect<'_>, beside: &[&Suspect<'_>]) -> Finding {
    let (Suspect { episode, span, .. }, cause) = (suspect, suspect.cause());
    let (cluster, has_a_known_clock) = (episode.observations.cluster, suspect.has_a_known_clock());
    let chance = correlate(suspect);
    let correlation = chance.as_ref().map(|chance| chance.correlation);
    let chance = chance.filter(|_| suspect.detection.weight == Weight::Stalls);

    let mut detection = suspect.detection.clone();
    let rivals = suspect.rule.rivals.iter().filter(|rival| beside.iter().all(|other| other.cause() != **rival));
    detection
        .rivals
        .extend(rivals.filter_map(|&rival| Some((rival, weigh_rival(rival, episode, &suspect.detection)?))));
    detection.why.extend(detection.doubt.take());
    detection.why.extend(underlying(suspect, beside));
    detection.why.extend(chance.as_ref().and_then(|chance| chance.reason.clone()));
    detection.why.extend(moved_from_others(suspect));
    detection.why.extend(suspect_settings(suspect));
    let rests_on_others =
        !suspect.attempts.is_empty() || detection.explains.iter().any(|signal| signal.witness != episode.id);
    if let (Known::Inferred(label, reason), true) = (episode.process.taken_for, rests_on_others) {
        let is_an_id = episode.program().is_numbered && !is_address(label);
        detection.why.push(phrase!("taken-for", label, is_an_id, reason = reason()));
    }
    if !detection.evidence.iter().any(|line| line.is_failed_send()) {
        detection.evidence.extend(first_citable(suspect.linked(|fit| fit == Fit::Explained)));
    }
    let absence = longest_absence(&detection);
    detection.is_ongoing = is_ongoing(suspect, absence.is_some());
    // No command is for a machine that was retired.
    if cluster.successor_of(episode.id).is_some() {
        (detection.actions, detection.is_ongoing) = (Vec::new(), false);
    }

    // Where partitions fail over, only an absence moves them. A master can be replaced for a mere stall.
    let trouble = absence.or(Some(*span).filter(|_| !episode.program().fails_over));
    let story = trouble.map(|trouble| product_of(episode.process).story(episode.observations, episode.id, trouble));
    let step = |Turn { at, what, is_derived }| Step { at: cluster.moment(at, has_a_known_clock), what, is_derived };
    let aftermath = Aftermath::of(&detection.spans.union(&Span::point(span.end).into()), logs_end(suspect, false));
    // Stalls can be the effect of any other cause, but those of a replica are what its other stalls amount to.
    let can_be_a_root = detection.weight != Weight::Stalls || cause == Cause::SlowReplica;
    let rank = all_causes().position(|other| other == cause).filter(|_| can_be_a_root);
    Finding {
        downtime: suspect.downtime(),
        client_errors: cluster.clients().next().map(|_| count_attempts(suspect.linked(|fit| fit != Fit::Consistent))),
        correlation,
        coincides_with: suspect.coincides_with.iter().map(ToString::to_string).collect(),
        changes: changes(suspect),
        story: story.into_iter().flatten().map(step).collect(),
        verdict: suspect.verdict,
        linked_errors: count_attempts(suspect.linked(|_| true)),
        final_failures: suspect.linked(|_| true).map(|attempt| usize::from(attempt.finals)).sum(),
        chance: chance.map(|chance| chance.figures),
        aftermath: aftermath
            .map(|after| Aftermath { is_long_enough: after.is_long_enough || detection.is_undone, ..after }),
        is_failover: episode.program().fails_over && absence.is_some(),
        precedence: (rank.map(Reverse), detection.spans.total()),
        ..Finding::new(Subject::of_process(cluster, episode.id), cause, &detection, (*span, has_a_known_clock), cluster)
    }
}

/// Settings that would account for errors of which nothing else shows the reason.
fn suspect_settings(suspect: &Suspect<'_>) -> Vec<Phrase> {
    let Episode { observations, id, .. } = suspect.episode;
    if suspect.cause() != Cause::Undetermined && !suspect.cause().is_a_rejection() {
        return Vec::new();
    }
    let errors =
        BTreeSet::from_iter(suspect.linked(|_| true).map(|attempt| (attempt.code(), attempt.target.unwrap_or(*id))));
    let setting = |(error, target): (_, usize)| {
        let broker = &observations.cluster.processes[target];
        product_of(broker).suspect_setting(error, broker, observations.cluster)
    };
    errors.into_iter().filter_map(setting).collect()
}

/// Why errors that went to other brokers are booked to this one.
fn moved_from_others(suspect: &Suspect<'_>) -> Option<Phrase> {
    let (episode, master) = (suspect.episode, suspect.master());
    if episode.process.role().is_client() {
        return None;
    }
    let is_another = |target: &usize| *target != episode.id && Some(*target) != master;
    let moved = suspect
        .linked(|_| true)
        .filter(|attempt| attempt.error.broker.is_some() && attempt.target.iter().any(is_another));
    let client = &episode.observations.cluster.processes[moved.clone().next()?.client];
    let targets: BTreeSet<usize> = moved.clone().filter_map(|attempt| attempt.target).collect();
    let hosts = Arg::list(targets.into_iter().map(|target| episode.host_of(target)).collect::<BTreeSet<_>>());
    Some(phrase!(
        "went-to-others",
        attempts = count_attempts(moved),
        hosts,
        mechanism = product_of(client).collateral()?
    ))
}

/// The period of the longest absence, including the stall that led to it.
fn longest_absence(detection: &Detection<'_>) -> Option<Span> {
    let absences = detection.explains.filter(|signal| signal.symptom.is_absence()).spans();
    Span::around(detection.spans.meeting(absences.iter().max_by_key(|absence| absence.length())?))
}

fn logs_end(suspect: &Suspect<'_>, was_absent: bool) -> Instant {
    let Episode { process, observations, .. } = suspect.episode;
    // A server that is away logs nothing, nor does a client or a quiet server once its trouble is over.
    let is_never_quiet = process.program.has_pulse || process.role().part() == Part::Unknown;
    let is_placed = suspect.has_a_known_clock();
    let own_logs = process.logged_span().filter(|_| !was_absent && is_never_quiet && is_placed == process.clock_known);
    // Logs whose zones are not known to agree may be hours apart.
    let alike = observations.cluster.with_logs().filter(|(_, other)| is_placed || !other.clock_known);
    own_logs.or(Span::around(alike.filter_map(|(_, other)| other.logged_span()))).map_or(Instant::MAX, |logs| logs.end)
}

fn is_ongoing(suspect: &Suspect<'_>, was_absent: bool) -> bool {
    let longest_gap = suspect.detection.spans.gaps().map(Span::length).max().unwrap_or(0);
    let next_is_due = suspect.span.end + longest_gap.clamp(SECOND, ENOUGH_AFTERWARDS);
    let goes_on = suspect.detection.is_ongoing || next_is_due >= logs_end(suspect, was_absent);
    suspect.downtime().map_or(goes_on && suspect.span.end.is_dated(), |downtime| downtime == Downtime::NotBack)
}

/// Why a replica was slow, if its own logs say.
fn underlying(suspect: &Suspect<'_>, beside: &[&Suspect<'_>]) -> Option<Phrase> {
    suspect.master()?;
    let coincides = |other: &Suspect<'_>| other.detection.spans.iter().any(|span| suspect.detection.spans.meets(span));
    let other = beside.iter().find(|other| other.cause() != suspect.cause() && coincides(other))?;
    Some(phrase!("its-own-logs-say", claim = other.cause().claim(phrase!("it"))))
}
