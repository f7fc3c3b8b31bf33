//! The answer in a sentence or three.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Diagnosis, Finding, GroupReport, Host, Incident, Planned, ProcessReport, Verdict};
use super::notices::Prominence;
use crate::episode::Confidence;
use crate::model::{Cause, Downtime, LossStatus, Name};
use crate::phrase::{Arg, Phrase, Shown, at, period, phrase};
use crate::time::Moment;

/// `mq-2 (broker-b)`.
fn label(host: &Host, finding: &Finding) -> Arg {
    let own = host.processes.iter().find(|process| Some(process.id) == finding.subject.process());
    if let Some(own) = own.filter(|own| !own.is_broker() && host.processes.iter().any(ProcessReport::is_broker)) {
        return phrase!("process-on-host", host = &host.name, role = Arg::term(own.role)).into();
    }
    let brokers = host.processes.iter().filter(|process| process.is_broker() && !process.was_renamed);
    let Some((program, name)) = brokers.filter_map(|broker| Some((broker.program, broker.name.as_ref()?))).next()
    else {
        return Arg::from(&host.name);
    };
    if program.host_name(Name::from(name)) == host.name {
        Arg::from(&host.name)
    } else if program.is_numbered {
        phrase!("host-with-id", host = &host.name, id = name).into()
    } else {
        phrase!("host-with-name", host = &host.name, name).into()
    }
}

/// "mq-2 (broker-b) has a slow disk".
pub fn claim(diagnosis: &Diagnosis, finding: &Finding) -> Phrase {
    claim_about(diagnosis.host_of(finding), finding)
}

fn claim_about(host: Option<&Host>, finding: &Finding) -> Phrase {
    let who = host.map_or(finding.subject.label(), |host| label(host, finding));
    match finding.claim.clone() {
        Some(claim) => claim.with("who", who),
        None => finding.cause.claim(who),
    }
}

/// Planned work that did no harm is told as a whole, and any other incident by its main finding.
pub fn incident_claim(diagnosis: &Diagnosis, incident: &Incident) -> Phrase {
    let main = diagnosis.findings_of(incident.id)[0];
    match incident.planned {
        Some(planned) if main.verdict != Verdict::Faulty => planned_claim(diagnosis, incident, planned),
        _ => claim(diagnosis, main),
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
    match span.and_then(|(start, end)| period(start, end)) {
        Some(period) => phrase!("on-period", clause, period, zone = diagnosis.zone_name()),
        None => clause,
    }
}

/// The same for a process that was down, whose period may be only a bound or have no end.
fn dated_outage(clause: Phrase, downtime: Downtime, (start, end): (Moment, Moment), diagnosis: &Diagnosis) -> Phrase {
    let (from, zone) = (at(start, Shown::DayAndSecond), diagnosis.zone_name());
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

/// `incident` is the headline's.
pub fn summary(diagnosis: &Diagnosis, incident: &Incident) -> Phrase {
    let findings = diagnosis.findings_of(incident.id);
    let main = findings[0];
    let is_harmless_work = incident.planned.is_some() && main.verdict != Verdict::Faulty;
    let is_about_several_hosts = is_harmless_work && incident.hosts.len() > 1;
    let mut sentences = vec![main.subject.opening(main_claim(
        diagnosis,
        incident,
        if is_harmless_work { &findings } else { &findings[..1] },
    ))];
    sentences.extend(diagnosis.group_of(main).and_then(backlog));
    if main.downtime == Some(Downtime::NotBack) {
        sentences.push(phrase!("down-not-back"));
    } else if main.ongoing && main.cause == Cause::FailedStart {
        sentences.push(phrase!("failed-start-none-since"));
    } else if main.ongoing {
        sentences.push(phrase!("summary-ongoing"));
    } else if main.downtime != Some(Downtime::Replaced) && !is_about_several_hosts {
        sentences.extend(whether_it_is_over(diagnosis, incident, main));
    }
    sentences.extend(healthy_brokers(diagnosis, main));
    match incident.planned {
        Some(_) if is_harmless_work => {}
        Some(planned) => sentences.push(phrase!("summary-part-of", work = planned_claim(diagnosis, incident, planned))),
        None => sentences.extend(other_hosts(diagnosis, main, &findings)),
    }
    sentences.extend(other_groups(diagnosis, main));
    sentences.extend(among_incidents(diagnosis, incident));
    let serious = diagnosis.notices.iter().filter(|notice| notice.prominence == Prominence::InFull);
    let hosts = Arg::list(serious.map(|notice| &notice.host).collect::<BTreeSet<_>>());
    sentences.extend(hosts.is_known().then(|| phrase!("summary-serious-too", hosts)));
    sentences.extend(loss(diagnosis));
    Phrase::of(Arg::sentences(sentences))
}

/// Nothing is said if it came back, or if something else in its incident outlasts it.
fn whether_it_is_over(diagnosis: &Diagnosis, incident: &Incident, main: &Finding) -> Option<Phrase> {
    let is_a_sequel = |other: &Finding| {
        let is_alike = other.cause == main.cause && other.subject.label() == main.subject.label();
        other.end.at > main.end.at && is_alike
    };
    if incident.ongoing || diagnosis.findings().any(is_a_sequel) {
        return None;
    }
    let last = diagnosis.findings_of(incident.id).into_iter().max_by_key(|finding| finding.end.at)?;
    let (own, latest) = (main.aftermath?, last.aftermath?);
    let length = own.quiet.min(latest.quiet);
    let is_back = main.downtime.is_some_and(|downtime| downtime != Downtime::Unknown) && last.downtime.is_some();
    Some(if is_back {
        phrase!("summary-back", length)
    } else if own.is_long_enough && latest.is_long_enough {
        phrase!("summary-quiet-since", length)
    } else {
        phrase!("summary-too-soon", length)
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

/// Those with a finding that neither the headline nor a host's finding tells.
fn other_groups(diagnosis: &Diagnosis, main: &Finding) -> Option<Phrase> {
    let told = diagnosis.group_of(main).map(|group| &group.name);
    let troubled = diagnosis.groups.iter().filter(|group| group.findings.iter().any(|finding| !finding.is_a_hosts_too));
    let others = Vec::from_iter(troubled.map(|group| &group.name).filter(|name| Some(*name) != told));
    (!others.is_empty()).then(|| phrase!("summary-other-groups", count = others.len(), groups = Arg::list(others)))
}

/// A possible loss that comes with an incident is left to that incident's cost.
pub fn loss(diagnosis: &Diagnosis) -> Option<Phrase> {
    if diagnosis.data_loss.status == LossStatus::Confirmed {
        return Some(phrase!("summary-records-lost"));
    }
    diagnosis.other_loss.as_ref().map(|_| phrase!("summary-records-at-risk"))
}

/// Worth saying when the fault is an application's.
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

fn other_hosts(diagnosis: &Diagnosis, main: &Finding, findings: &[&Finding]) -> Vec<Phrase> {
    let mut told: BTreeSet<&String> = main.coincides_with.iter().chain(main.subject.host()).collect();
    let others = findings
        .iter()
        .filter(|other| other.verdict >= main.verdict && other.subject.host().is_some_and(|host| told.insert(host)));
    let hosts: BTreeMap<&String, &Host> = diagnosis.hosts.iter().map(|host| (&host.name, host)).collect();
    let host_of = |finding: &Finding| hosts.get(finding.subject.host()?).copied();
    let (together, claims) =
        (Arg::list(&main.coincides_with), Arg::list(others.map(|other| claim_about(host_of(other), other))));
    let shared = together.is_known().then(|| phrase!("summary-shared", hosts = together));
    shared.into_iter().chain(claims.is_known().then(|| phrase!("summary-others", claims))).collect()
}

/// `told` are the findings that the claim speaks for.
fn main_claim(diagnosis: &Diagnosis, incident: &Incident, told: &[&Finding]) -> Phrase {
    let (claim, main) = (incident_claim(diagnosis, incident), told[0]);
    let period = if told.len() > 1 { (incident.start, incident.end) } else { (main.start, main.end) };
    let dated = |clause| dated(clause, Some(period), diagnosis);
    let dated_claim =
        || match main.downtime.filter(|_| told.len() == 1 && matches!(main.cause, Cause::Crash | Cause::Restart)) {
            Some(downtime) => dated_outage(claim.clone(), downtime, period, diagnosis),
            None => dated(claim.clone()),
        };
    let errors = incident.client_errors.unwrap_or(0);
    let explained: usize = told.iter().filter_map(|finding| finding.client_errors).sum();
    let linked: usize = told.iter().map(|finding| finding.linked_errors).sum();
    let fitting = linked - explained;
    if incident.client_errors == Some(0) && linked == 0 {
        phrase!("summary-no-errors", claim = dated_claim())
    } else if linked == 0 {
        phrase!("summary-claim", claim = dated_claim())
    } else if main.cause == Cause::Undetermined {
        phrase!("summary-unexplained", claim, failed = dated(phrase!("attempts-failed", attempts = linked)))
    } else if main.cause.is_a_rejection() && main.confidence == Confidence::Low {
        phrase!("summary-only-fits", claim = dated_claim(), fitting = linked, errors)
    } else if explained == 0 {
        phrase!("summary-only-fits", claim = dated_claim(), fitting, errors)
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

fn among_incidents(diagnosis: &Diagnosis, worst: &Incident) -> Option<Phrase> {
    let incidents = diagnosis.incidents.len();
    let latest = diagnosis.incidents.iter().max_by_key(|incident| incident.end.at).filter(|_| incidents > 1)?;
    // The groups have had a sentence of their own.
    if incidents == 2
        && diagnosis.incidents.iter().any(|other| other.id != worst.id && other.hosts.is_empty())
        && !worst.hosts.is_empty()
    {
        return None;
    }
    if latest.id == worst.id {
        return Some(phrase!("summary-worst-and-latest", incidents));
    }
    let last_night = || diagnosis.findings_of(latest.id).iter().map(|step| step.start).max_by_key(|start| start.at);
    let start = if latest.planned == Some(Planned::FileDeletion) { last_night()? } else { latest.start };
    let (day, time) = (at(start, Shown::Day), at(start, Shown::Minute));
    Some(phrase!("summary-worst", incidents, day, time, claim = incident_claim(diagnosis, latest)))
}
