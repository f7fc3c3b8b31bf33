//! Turns the suspects that stand into findings: checks their rivals, and says what changed and what followed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::aftermath::Aftermath;
use super::chance;
use super::changes::{ENOUGH_AFTERWARDS, changes};
use super::evidence::Evidence;
use super::gathering::Gathering;
use super::link::{Fit, Linked, count_linked};
use super::model::{Finding, RuledOut, Step};
use super::subject::Subject;
use super::suspect::Suspect;
use crate::causes::{all_rules, weigh_rival};
use crate::episode::{Check, Confidence, Detection, Episode, Weight};
use crate::model::{
    Action, Attempt, Cause, Downtime, Known, LineRef, Note, Part, Signal, count_attempts, first_citable,
};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, log_name, notes, product_of};
use crate::time::{Instant, SECOND, Span};

pub fn findings(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    linked: &Linked<'_>,
    gatherings: &[Gathering],
    gathering_of: &[Option<usize>],
) -> Vec<Finding> {
    let standing: Vec<(usize, usize)> =
        gathering_of.iter().enumerate().filter_map(|(place, gathering)| Some((place, (*gathering)?))).collect();
    let of_episode = |episode: &[(usize, usize)]| {
        let beside: Vec<&Suspect<'_>> = episode.iter().map(|(place, _)| &suspects[*place]).collect();
        let of_suspect = |&(place, gathering): &(usize, usize)| Finding {
            is_planned: gatherings[gathering].planned.is_some(),
            ..finding(observations, &suspects[place], &beside, &linked[place], gathering + 1)
        };
        episode.iter().map(of_suspect).collect::<Vec<_>>()
    };
    let same_episode = |a: &(usize, _), b: &(usize, _)| std::ptr::eq(suspects[a.0].episode, suspects[b.0].episode);
    standing.par_chunk_by(same_episode).flat_map_iter(of_episode).collect()
}

pub fn finding(
    observations: &Observations<'_>,
    suspect: &Suspect<'_>,
    beside: &[&Suspect<'_>],
    attempts: &[(&Attempt<'_>, Fit)],
    incident: usize,
) -> Finding {
    let Suspect { episode, detection, span, .. } = suspect;
    let (cluster, cause) = (observations.cluster, suspect.cause());
    let moment = |at| cluster.moment(at, episode.process.clock_known);
    let Rivals { ruled_out, still_possible, not_checked } = check_rivals(suspect, beside);
    let chance = chance::correlate(observations, suspect, attempts);
    let correlation = chance.as_ref().map(|chance| chance.correlation);
    let chance = chance.filter(|_| detection.weight == Weight::Stalls);
    // No command is for a machine that was retired.
    let was_replaced = cluster.successor_of(episode.id).is_some();
    let actions = if was_replaced { Vec::new() } else { detection.actions.clone() };

    let mut why = detection.why.clone();
    why.extend(underlying(suspect, beside));
    why.extend(chance.as_ref().and_then(|chance| chance.reason.clone()));
    why.extend(moved_from_others(suspect, attempts));
    why.extend(suspect_settings(suspect, attempts));
    if let (Known::Inferred(label, reason), [_, ..]) = (episode.process.taken_for, attempts) {
        why.push(phrase!("taken-for", label, reason = reason()));
    }

    let absence = longest_absence(detection);
    // Where partitions fail over, only an absence moves them. A master can be replaced for a mere stall.
    let trouble = absence.or(Some(*span).filter(|_| !episode.program().fails_over));
    let story =
        trouble.map_or(Vec::new(), |trouble| product_of(episode.process).story(observations, episode.id, trouble));
    let outages = detection.explains.iter().filter(|signal| signal.symptom.is_down());
    let downtime = outages.filter_map(Signal::downtime).reduce(Downtime::plus);
    let has_clients = cluster.with_logs().any(|(_, process)| process.role().is_client());
    let best_confidence =
        if not_checked.is_empty() && still_possible.is_empty() { Confidence::High } else { Confidence::Medium };
    // Stalls can be the effect of any other cause, but those of a replica are what its other stalls amount to.
    let can_be_a_root = detection.weight != Weight::Stalls || cause == Cause::SlowReplica;
    let rank = all_rules().position(|rule| rule.cause == cause).filter(|_| can_be_a_root);
    Finding {
        cause,
        incident,
        confidence: detection.confidence.min(best_confidence),
        start: moment(span.start),
        end: moment(span.end),
        local_time: moment(span.start).local_time(),
        ongoing: !was_replaced
            && downtime.map_or(is_ongoing(suspect, absence.is_some()), |downtime| downtime == Downtime::NotBack),
        downtime,
        summary: Phrase::of(Arg::sentences(&why)),
        client_errors: has_clients.then(|| count_linked(attempts, |fit| fit != Fit::Consistent)),
        correlation,
        evidence: Evidence::of(cluster, cited(detection, attempts)),
        ruled_out,
        still_possible,
        not_checked,
        changes: changes(observations, suspect, attempts),
        story: story
            .into_iter()
            .map(|turn| Step { at: moment(turn.at), what: turn.what, is_derived: turn.is_derived })
            .collect(),
        advice: actions.iter().map(Action::in_full).collect(),
        actions,
        subject: Subject::of_process(cluster, episode.id),
        is_a_hosts_too: false,
        backlog: None,
        own_claim: detection.claim.clone(),
        coincides_with: suspect.coincides_with.iter().map(ToString::to_string).collect(),
        verdict: suspect.verdict,
        is_planned: false,
        linked_errors: count_linked(attempts, |_| true),
        final_failures: attempts.iter().map(|(attempt, _)| usize::from(attempt.finals)).sum(),
        chance: chance.map(|chance| chance.figures),
        why,
        aftermath: Aftermath::of(
            &detection.spans.union(&[Span::point(span.end)].into_iter().collect()),
            logs_end(suspect, false),
        )
        .map(|after| Aftermath { is_long_enough: after.is_long_enough || detection.is_undone, ..after }),
        is_failover: episode.program().fails_over && absence.is_some(),
        precedence: (rank.map(Reverse), detection.spans.total()),
    }
}

/// Settings that would account for errors of which nothing else shows the reason.
fn suspect_settings(suspect: &Suspect<'_>, attempts: &[(&Attempt<'_>, Fit)]) -> Vec<Phrase> {
    let Episode { observations, id, .. } = suspect.episode;
    if suspect.cause() != Cause::Undetermined && !suspect.cause().is_a_rejection() {
        return Vec::new();
    }
    let errors =
        BTreeSet::from_iter(attempts.iter().map(|(attempt, _)| (attempt.code(), attempt.target.unwrap_or(*id))));
    let setting = |(error, target): (_, usize)| {
        let broker = &observations.cluster.processes[target];
        product_of(broker).suspect_setting(error, broker, observations.cluster)
    };
    errors.into_iter().filter_map(setting).collect()
}

/// Why errors that went to other brokers are booked to this one.
fn moved_from_others(suspect: &Suspect<'_>, attempts: &[(&Attempt<'_>, Fit)]) -> Option<Phrase> {
    let (episode, master) = (suspect.episode, suspect.master());
    if episode.process.role().is_client() {
        return None;
    }
    let is_another = |target: &usize| *target != episode.id && Some(*target) != master;
    let moved = attempts
        .iter()
        .map(|(attempt, _)| *attempt)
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

/// The cause's own lines, and one error that it explains.
fn cited<'a>(detection: &Detection<'a>, attempts: &[(&Attempt<'a>, Fit)]) -> Vec<LineRef<'a>> {
    let mut lines = detection.evidence.clone();
    if !lines.iter().any(|line| line.is_failed_send()) {
        let explained = attempts.iter().filter(|(_, fit)| *fit == Fit::Explained);
        lines.extend(first_citable(explained.map(|(attempt, _)| *attempt)));
    }
    lines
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
    let own_logs = process.logged_span().filter(|_| !was_absent && is_never_quiet);
    own_logs.or(observations.cluster.span()).map_or(Instant::MAX, |logs| logs.end)
}

fn is_ongoing(suspect: &Suspect<'_>, was_absent: bool) -> bool {
    let longest_gap = suspect.detection.spans.gaps().map(Span::length).max().unwrap_or(0);
    let next_is_due = suspect.span.end + longest_gap.clamp(SECOND, ENOUGH_AFTERWARDS);
    let mut later = notes(suspect.episode.process, Span { start: suspect.span.end, ..Span::ALWAYS });
    // A broker that fails over takes a failed directory offline until it is started again.
    let is_still_offline = suspect.cause() == Cause::StorageFailure
        && suspect.episode.program().fails_over
        && !later.any(|(note, _)| note == Note::Started);
    suspect.span.end.is_dated() && (is_still_offline || next_is_due >= logs_end(suspect, was_absent))
}

#[derive(Default)]
struct Rivals {
    ruled_out: Vec<RuledOut>,
    still_possible: Vec<RuledOut>,
    not_checked: Vec<RuledOut>,
}

/// Checks the other causes that could explain the suspect, except those that have a finding of their own.
fn check_rivals(suspect: &Suspect<'_>, beside: &[&Suspect<'_>]) -> Rivals {
    let mut rivals = Rivals::default();
    for &cause in suspect.rule.rivals.iter().filter(|rival| beside.iter().all(|other| other.cause() != **rival)) {
        match weigh_rival(cause, suspect.episode, &suspect.detection) {
            Some(Check::RuledOut(reason)) => rivals.ruled_out.push(RuledOut { cause, reason }),
            Some(Check::Possible(reason)) => rivals.still_possible.push(RuledOut { cause, reason }),
            Some(Check::Needs(aspect)) => {
                let log = log_name(aspect, suspect.episode.program());
                rivals.not_checked.push(RuledOut { cause, reason: phrase!("no-log-covers-it", log) });
            }
            None => {}
        }
    }
    rivals
}

/// Why a replica was slow, if its own logs say.
fn underlying(suspect: &Suspect<'_>, beside: &[&Suspect<'_>]) -> Option<Phrase> {
    suspect.master()?;
    let coincides = |other: &Suspect<'_>| other.detection.spans.iter().any(|span| suspect.detection.spans.meets(span));
    let other = beside.iter().find(|other| other.cause() != suspect.cause() && coincides(other))?;
    Some(phrase!("its-own-logs-say", claim = other.cause().claim(phrase!("it"))))
}
