//! The answer in a sentence or three.

use super::diagnosis::Diagnosis;
use super::loss::LossReport;
use super::model::{Finding, GroupReport, Incident, Planned, ProcessReport, Verdict};
use super::notices::{NoticeReport, Prominence};
use super::problems::{Problem, Status};
use crate::episode::Confidence;
use crate::model::{Cause, Downtime, LossStatus, Rating};
use crate::phrase::{Arg, EntryPart, Phrase, Shown, at, period, phrase};
use crate::time::Moment;
use std::collections::BTreeSet;

/// The opening names this many problems beside the worst.
const MOST_OTHERS: usize = 2;

/// Planned work that did no harm is told as a whole, and any other incident by its main finding.
pub fn incident_claim(diagnosis: &Diagnosis, incident: &Incident) -> Phrase {
    let main = diagnosis.told_in(incident.id).first().copied().unwrap_or_else(|| diagnosis.findings_of(incident.id)[0]);
    match incident.planned {
        Some(planned) if main.verdict != Verdict::Faulty => planned_claim(diagnosis, incident, planned),
        _ => main.claim(),
    }
}

fn planned_claim(diagnosis: &Diagnosis, incident: &Incident, planned: Planned) -> Phrase {
    let steps = diagnosis.findings_of(incident.id).into_iter().filter(|finding| finding.cause == planned.cause());
    let hosts = Arg::list(steps.filter_map(|step| step.subject.host()).collect::<BTreeSet<_>>());
    match planned {
        Planned::RollingRestart => phrase!("rolling-restart", hosts),
        Planned::FileDeletion => planned.cause().claim(hosts),
    }
}

/// The clause with its period and zone, unless the lines have no dates.
pub fn dated(clause: Phrase, span: Option<(Moment, Moment)>, diagnosis: &Diagnosis) -> Phrase {
    match span.and_then(|(start, end)| Some((period(start, end)?, diagnosis.zone_of(start)))) {
        Some((period, zone)) => phrase!("on-period", clause, period, zone),
        None => clause,
    }
}

/// The same for a process that was down, whose period may be only a bound or have no end.
fn dated_outage(clause: Phrase, downtime: Downtime, (start, end): (Moment, Moment), diagnosis: &Diagnosis) -> Phrase {
    let (from, zone) = (at(start, Shown::DayAndSecond), diagnosis.zone_of(start));
    match downtime {
        _ if !from.is_known() => clause,
        Downtime::NotBack | Downtime::Replaced => dated(clause, Some((start, start)), diagnosis),
        Downtime::Unknown => phrase!("before-time", clause, from, zone),
        Downtime::AtMost => {
            let is_one_day = start.day() == end.day();
            phrase!(
                "between-times",
                clause,
                from,
                to = at(end, if is_one_day { Shown::Second } else { Shown::DayAndSecond }),
                zone
            )
        }
        _ => dated(clause, Some((start, end)), diagnosis),
    }
}

/// One problem by itself: what it is, when it came, and what it cost.
pub fn of_problem(diagnosis: &Diagnosis, problem: &Problem) -> Phrase {
    let Some(finding) = diagnosis.finding_of(problem) else { return problem.cause.claim(problem.whose.in_full()) };
    let opening = match &problem.recurrence {
        Some(_) => all_times(diagnosis, problem, finding),
        None => one_time(diagnosis, finding.claim(), &diagnosis.incidents[problem.worst - 1], &[finding]),
    };
    finding.subject.opening(opening)
}

/// `None` if there is no problem.
pub fn summary(diagnosis: &Diagnosis, is_paste: bool) -> Option<Phrase> {
    let (problem, main) = (diagnosis.problems.first()?, diagnosis.main_finding()?);
    let incident = &diagnosis.incidents[problem.worst - 1];
    let findings = diagnosis.findings_of(incident.id);
    let is_harmless_work = incident.planned.is_some() && main.verdict != Verdict::Faulty;
    let mut sentences = Vec::from_iter(loss(diagnosis).filter(|_| diagnosis.data_loss.status == LossStatus::Confirmed));
    let lead = lead(diagnosis, main, is_paste);
    sentences.push(if is_harmless_work {
        main.subject.opening(one_time(diagnosis, incident_claim(diagnosis, incident), incident, &findings))
    } else if lead.is_some() && problem.recurrence.is_none() {
        one_time(diagnosis, phrase!("undetermined-with-a-lead", who = main.subject.in_full()), incident, &[main])
    } else {
        problem.summary.clone()
    });
    sentences.extend(lead);
    sentences.extend(diagnosis.group_of(main).and_then(backlog));
    // A paste ends where its author stopped copying.
    let is_told = if is_paste {
        main.downtime.is_some() || main.cause == Cause::FailedStart
    } else {
        !(is_harmless_work && incident.hosts.len() > 1) || problem.status == Status::Ongoing
    };
    if is_told {
        sentences.extend(status(diagnosis, problem, main, &findings));
    }
    let began_before = problem.first.at.is_dated() && problem.first.at < diagnosis.since;
    sentences.extend((began_before && problem.client_errors > Some(0)).then(|| phrase!("summary-began-before")));
    sentences.extend(healthy_brokers(diagnosis, main));
    match incident.planned {
        Some(_) if is_harmless_work => {}
        Some(planned) => sentences.push(phrase!("summary-part-of", work = planned_claim(diagnosis, incident, planned))),
        None => sentences.extend(other_hosts(main, &findings)),
    }
    sentences.extend(other_groups(diagnosis, main));
    sentences.extend(other_times(diagnosis, problem));
    let serious = diagnosis.notices.iter().filter(|notice| notice.prominence == Prominence::InFull && !is_paste);
    let hosts = Arg::list(serious.map(|notice| &notice.host).collect::<BTreeSet<_>>());
    sentences.extend(hosts.is_known().then(|| phrase!("summary-serious-too", hosts)));
    sentences.extend(loss(diagnosis).filter(|_| diagnosis.data_loss.status != LossStatus::Confirmed));
    Some(Phrase::of(Arg::sentences(sentences)))
}

/// What a known message says, if it came with trouble that no cause explains.
fn lead(diagnosis: &Diagnosis, main: &Finding, is_paste: bool) -> Option<Phrase> {
    let is_telling = |notice: &&NoticeReport| {
        let came_with_it = notice.prominence >= Prominence::WithIncident && Some(&notice.host) == main.subject.host();
        main.cause == Cause::Undetermined
            && notice.entry.is_some()
            && notice.rating != Rating::Routine
            && (is_paste || came_with_it)
    };
    Some(phrase!("summary-lead", gist = diagnosis.notices.iter().find(is_telling)?.entry?.text(EntryPart::Gist)?))
}

fn all_times(diagnosis: &Diagnosis, problem: &Problem, finding: &Finding) -> Phrase {
    let cost = problem
        .client_errors
        .filter(|errors| *errors > 0 || !diagnosis.may_have_missed_errors(problem.first))
        .map(|errors| {
            phrase!("summary-cost-in-all", errors, failed = problem.final_failures.filter(|failed| *failed > 0))
        });
    let claim = phrase!("summary-claim", claim = finding.claim());

    Phrase::of(Arg::sentences([claim].into_iter().chain(problem.recurrence.clone()).chain(cost)))
}

/// Says whether the problem is over. `beside` are the findings of its worst incident, and if one of them outlasts
/// the problem, it is not called over.
fn status(diagnosis: &Diagnosis, problem: &Problem, main: &Finding, beside: &[&Finding]) -> Option<Phrase> {
    let (horizon, length) = (diagnosis.horizon(), problem.quiet);
    let back_shown = if problem.first.day() == problem.last.day() { Shown::Second } else { Shown::DayAndSecond };
    let outlasts_it =
        |other: &&Finding| other.end.at > problem.last.at && !other.aftermath.is_some_and(|after| after.is_long_enough);
    Some(match problem.status {
        Status::Replaced => phrase!("summary-replaced", successor = problem.successor.clone()),
        Status::Ongoing if main.downtime.is_some() && diagnosis.is_cut_short => phrase!("down-at-the-end"),
        Status::Ongoing if main.downtime == Some(Downtime::NotBack) => phrase!("down-not-back"),
        Status::Ongoing if main.cause == Cause::FailedStart => phrase!("failed-start-none-since"),
        Status::Ongoing => phrase!("summary-ongoing", horizon),
        Status::Recurring => phrase!("summary-recurring", length = length?, horizon),
        _ if main.downtime == Some(Downtime::Replaced) || beside.iter().any(outlasts_it) => return None,
        Status::Over if main.downtime.is_some() => {
            phrase!("summary-back", time = Some(at(problem.last, back_shown)).filter(Arg::is_known)?)
        }
        Status::Over => phrase!("summary-quiet-since", length = length?, horizon),
        Status::Unknown => phrase!("summary-too-soon", length = length?, is_cut_short = diagnosis.is_cut_short),
    })
}

fn backlog(group: &GroupReport) -> Option<Phrase> {
    let messages = group.behind.filter(|messages| *messages > 0)?;
    Some(if group.behind_is_exact {
        phrase!("summary-behind", messages)
    } else {
        phrase!("summary-about-behind", messages)
    })
}

/// Sentences on the groups with a finding that neither the headline nor a host's finding reports.
fn other_groups(diagnosis: &Diagnosis, main: &Finding) -> Vec<Phrase> {
    let told = diagnosis.group_of(main).map(|group| &group.name);
    let others = Vec::from_iter(
        diagnosis
            .groups
            .iter()
            .filter(|group| Some(&group.name) != told)
            .filter_map(|group| Some((group, group.findings.iter().find(|finding| !finding.is_a_hosts_too)?))),
    );
    let (named, rest) = others.split_at(if others.len() > 2 * MOST_OTHERS { 0 } else { others.len().min(MOST_OTHERS) });
    let sentence = |(group, finding): &(&GroupReport, &Finding)| {
        phrase!(
            "summary-other-group",
            claim = finding.claim(),
            messages = group.behind.filter(|messages| *messages > 0)
        )
    };
    let groups = Arg::list(rest.iter().map(|(group, _)| &group.name));
    named
        .iter()
        .map(sentence)
        .chain(groups.is_known().then(|| phrase!("summary-other-groups", count = rest.len(), groups)))
        .collect()
}

/// The summary's sentence on data loss. That a crash can lose unflushed data is left to the crash's impact.
pub fn loss(diagnosis: &Diagnosis) -> Option<Phrase> {
    if diagnosis.data_loss.status == LossStatus::Confirmed {
        let LossReport { records, topics, .. } = &diagnosis.data_loss;
        let reads_them = |group: &&GroupReport| group.topics.iter().any(|topic| topics.contains(&topic.as_str()));
        let groups = Arg::list(diagnosis.groups.iter().filter(reads_them).map(|group| &group.name));
        return Some(phrase!(
            "summary-records-lost",
            records = *records,
            topics = Arg::list(topics.iter().copied()),
            groups
        ));
    }
    let is_of_any_crash = diagnosis.main_finding().is_some_and(|main| main.cause == Cause::Crash);
    let is_news = diagnosis.other_loss.is_some() || (diagnosis.data_loss.is_alarming() && !is_of_any_crash);
    is_news.then(|| phrase!("summary-records-at-risk"))
}

/// Says that the brokers are healthy, if they are and the fault is an application's.
fn healthy_brokers(diagnosis: &Diagnosis, main: &Finding) -> Option<Phrase> {
    let brokers = diagnosis.hosts.iter().filter(|host| host.processes.iter().any(ProcessReport::is_broker));
    let are_healthy = brokers.clone().all(|host| host.verdict == Verdict::Healthy);
    let brokers = brokers.count();
    // Then no broker's log covers the time.
    let may_have_been_down = main.cause == Cause::WrongAddress && main.confidence == Confidence::Low;
    let is_an_applications = main.cause.is_a_rejection() || main.subject.host().is_none();
    (is_an_applications && !may_have_been_down && are_healthy && brokers > 0)
        .then(|| phrase!("summary-brokers-healthy", brokers))
}

fn other_hosts(main: &Finding, findings: &[&Finding]) -> Vec<Phrase> {
    let mut told: BTreeSet<&String> = main.coincides_with.iter().chain(main.subject.host()).collect();
    let others = findings
        .iter()
        .filter(|other| other.verdict >= main.verdict && other.subject.host().is_some_and(|host| told.insert(host)));
    let is_alike =
        |other: &&&Finding| other.cause == main.cause && other.own_claim.is_none() && main.own_claim.is_none();
    let (alike, others): (Vec<&&Finding>, Vec<_>) = others.partition(is_alike);
    let (together, alike) =
        (Arg::list(&main.coincides_with), Arg::list(alike.iter().map(|other| other.subject.in_full())));
    let claims = Arg::list(others.iter().map(|other| other.claim()));
    let sentences = [
        together.is_known().then(|| phrase!("summary-shared", hosts = together)),
        alike.is_known().then(|| phrase!("summary-likewise", hosts = alike)),
        claims.is_known().then(|| phrase!("summary-others", claims)),
    ];
    sentences.into_iter().flatten().collect()
}

/// `told` are the findings that the claim speaks for.
fn one_time(diagnosis: &Diagnosis, claim: Phrase, incident: &Incident, told: &[&Finding]) -> Phrase {
    let main = told[0];
    let period = if told.len() > 1 { (incident.start, incident.end) } else { (main.start, main.end) };
    let dated = |clause| dated(clause, Some(period), diagnosis);
    let dated_claim = || match main
        .downtime
        .filter(|_| told.len() == 1 && matches!(main.cause, Cause::Crash | Cause::Restart | Cause::Undetermined))
    {
        Some(downtime) => dated_outage(claim.clone(), downtime, period, diagnosis),
        None => dated(claim.clone()),
    };
    let errors = incident.client_errors.unwrap_or(0);
    let explained: usize = told.iter().filter_map(|finding| finding.client_errors).sum();
    let linked: usize = told.iter().map(|finding| finding.linked_errors).sum();
    let fitting = linked - explained;
    if incident.client_errors == Some(0) && linked == 0 && !diagnosis.may_have_missed_errors(incident.start) {
        phrase!("summary-no-errors", claim = dated_claim())
    } else if linked == 0 {
        phrase!("summary-claim", claim = dated_claim())
    } else if main.cause == Cause::Undetermined {
        phrase!("summary-unexplained", claim, failed = dated(phrase!("attempts-failed", attempts = linked)))
    } else if explained == 0 || (main.cause.is_a_rejection() && main.confidence == Confidence::Low) {
        phrase!("summary-only-fits", claim = dated_claim(), fitting = linked, errors)
    } else if fitting > 0 {
        phrase!(
            "summary-explains-and-fits",
            claim,
            explains = dated(phrase!("explains-some", explained, errors)),
            fitting
        )
    } else if explained == errors {
        phrase!("summary-explains", claim, explains = dated(phrase!("explains-all", errors)))
    } else {
        phrase!("summary-explains", claim, explains = dated(phrase!("explains-some", explained, errors)))
    }
}

/// The hosts' problems that never came with the worst.
fn other_times(diagnosis: &Diagnosis, worst: &Problem) -> Vec<Phrase> {
    let mut told = BTreeSet::from([worst.worst]);
    let apart = diagnosis
        .problems
        .iter()
        .filter(|other| other.whose.host().is_some() && !other.incidents.contains(&worst.worst));
    let others = Vec::from_iter(apart.filter(|other| told.insert(other.worst)));
    let sentence = |other: &&Problem| {
        let claim = incident_claim(diagnosis, &diagnosis.incidents[other.worst - 1]);
        let once = other.recurrence.is_none();
        let time = at(if once { other.first } else { other.last }, Shown::DayAndMinute);
        phrase!("summary-separately", claim, once, time)
    };
    let more =
        (others.len() > MOST_OTHERS).then(|| phrase!("summary-more-problems", count = others.len() - MOST_OTHERS));
    others.iter().take(MOST_OTHERS).map(sentence).chain(more).collect()
}
