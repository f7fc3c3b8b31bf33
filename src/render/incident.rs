//! One incident's part of the report.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::comparison::metric_table;
use super::document::{Document, Line, Table, cell, figure_column, measured, text_column};
use super::finding::{client_sentence, confidence, loss_status, outcome, quote, reasons};
use super::groups::{flow_table, victims};
use super::timeline::timeline_rows;
use crate::compare::Comparison;
use crate::diagnose::{Diagnosis, Evidence, Finding, Incident};
use crate::episode::bounded;
use crate::model::{Action, Cause, Downtime, WeakSetting, When};
use crate::phrase::{Arg, Phrase, period, phrase, time_of_day};
use crate::report::Section;
use crate::time::Moment;

/// With more findings or rows than these, an incident no longer fits two pages.
const MOST_FINDINGS: usize = 3;
const MOST_ROWS: usize = 8;
/// Each group's finding is another team's to read.
const MOST_GROUPS: usize = 12;

pub fn add_incident(
    document: &mut Document,
    diagnosis: &Diagnosis,
    incident: &Incident,
    section: &Section,
    level: usize,
) {
    let all = diagnosis.told_in(incident.id);
    let (findings, minor) =
        all.split_at(all.len().min(if incident.hosts.is_empty() { MOST_GROUPS } else { MOST_FINDINGS }));
    let is_headline = Some(incident.id) == diagnosis.headline_incident;

    document.heading(level, phrase!("heading-impact"));
    add_impact(document, diagnosis, incident);
    if !section.flows.is_empty() {
        document.heading(level, phrase!("heading-flows"));
    }
    for flow in &section.flows {
        document.paragraph([phrase!("summary-claim", claim = flow.title())]);
        document.table(flow_table(flow));
    }
    document.heading(
        level,
        if incident.times > 1 {
            phrase!("heading-worst-timeline", id = incident.id)
        } else {
            phrase!("heading-timeline")
        },
    );
    document.table(timeline_rows(
        &section.timeline,
        &diagnosis.findings_of(incident.id).into_iter().take(findings.len()).collect::<Vec<_>>(),
    ));

    document.heading(level, phrase!("heading-cause"));
    for finding in findings {
        let recurrence = diagnosis.problem_of(finding).and_then(|problem| problem.recurrence.as_ref());
        document.paragraph([phrase!(
            "claim-and-confidence",
            claim = finding.subject.opening(finding.claim()),
            confidence = confidence(finding)
        )]);
        document.list(finding.why.iter().chain(&finding.chance).chain(&finding.changes).chain(recurrence));
    }
    let claims = Arg::list(minor.iter().map(|finding| finding.claim()));
    document.paragraph(claims.is_known().then(|| phrase!("minor-findings", claims)));

    document.heading(level, phrase!("field-evidence"));
    let loss = &incident.data_loss.evidence;
    let evidence = findings.iter().flat_map(|finding| &finding.evidence).chain(loss);
    document.list(without_repeats(evidence).map(|line| in_context(line, section)));
    if let Some(peer) = &section.comparison {
        add_differences(document, peer);
    }

    document.heading(level, phrase!("field-ruled-out"));
    add_rivals(document, findings);
    let actions = action_table(
        incident.data_loss.remedy().as_ref(),
        findings,
        if is_headline { &diagnosis.weak_settings } else { &[] },
    );
    if !actions.rows.is_empty() {
        document.heading(level, phrase!("heading-actions"));
    }
    document.table(actions);
}

/// A line that differs from an earlier one of its file only in its numbers proves nothing more.
fn without_repeats<'a>(evidence: impl Iterator<Item = &'a Evidence>) -> impl Iterator<Item = &'a Evidence> {
    let mut cited = BTreeSet::new();
    evidence.filter(move |line| cited.insert((&line.file, line.text.replace(|c: char| c.is_ascii_digit(), ""))))
}

fn in_context(line: &Evidence, section: &Section) -> Line {
    let with_its_time = |(moment, line): &(Moment, Evidence)| Line::Quote {
        place: Arg::sentences([time_of_day(*moment), format!("{}:{}", line.short_file, line.line).into()]),
        text: Arg::from(&line.text),
    };
    let around = section.surroundings.get(&(line.file.clone(), line.line));
    Line::Opening { line: Box::new(quote(line)), around: around.into_iter().flatten().map(with_its_time).collect() }
}

/// Only what differs beyond noise: the rest would be rows to skip.
fn add_differences(document: &mut Document, peer: &Comparison) {
    let differences = Vec::from_iter(peer.metrics.iter().filter(|metric| metric.worse.is_some()));
    if !differences.is_empty() {
        let opening = phrase!("against-a-peer", peer = peer.names[1].clone());
        document.paragraph([&opening].into_iter().chain(&peer.notes));
        document.table(metric_table(peer, differences));
    }
}

/// With its subject's name before it, if there are several findings that it could belong to.
fn of_finding(text: Phrase, finding: &Finding, findings: &[&Finding]) -> Phrase {
    if findings.len() > 1 {
        finding.subject.opening(phrase!("of-host", host = finding.subject.label(), text))
    } else {
        text
    }
}

fn add_rivals(document: &mut Document, findings: &[&Finding]) {
    let mut rivals = Vec::new();
    for finding in findings {
        let unchecked = reasons(&finding.not_checked).map(|reason| phrase!("rival-not-checked", reason));
        let possible = reasons(&finding.still_possible).map(|reason| phrase!("rival-still-possible", reason));
        rivals.extend(
            reasons(&finding.ruled_out)
                .chain(possible)
                .chain(unchecked)
                .map(|reason| of_finding(reason, finding, findings)),
        );
    }
    let is_undetermined = findings.iter().any(|finding| finding.cause == Cause::Undetermined);
    document.paragraph(rivals.is_empty().then(|| phrase!("no-rivals", is_undetermined)));
    document.list(rivals);
}

fn action_table(remedy: Option<&Action>, findings: &[&Finding], weak_settings: &[WeakSetting]) -> Table {
    let mut rows = Vec::from_iter(remedy.map(|remedy| (phrase!("when-now"), remedy.order(), remedy)));
    for (when, title) in [(When::Now, phrase!("when-now")), (When::Prevent, phrase!("when-prevent"))] {
        let mut advised = BTreeSet::new();
        for finding in findings.iter().filter(|finding| advised.insert(finding.cause)) {
            let actions = finding.actions.iter().filter(|action| action.when == when);
            rows.extend(actions.map(|action| (title.clone(), of_finding(action.order(), finding, findings), action)));
        }
    }
    rows.extend(weak_settings.iter().map(|weak| (phrase!("when-limit"), weak.action.order(), &weak.action)));

    let can_undo = rows.iter().any(|(.., action)| action.undo.is_some());
    let titles = [phrase!("column-when"), phrase!("column-action"), phrase!("field-risk")];
    let mut table = Table::new(titles.into_iter().chain(can_undo.then(|| phrase!("column-undo"))).map(text_column));
    for (when, order, action) in rows {
        let undo = can_undo.then(|| measured(action.undo.clone()));
        table.row([cell(when), cell(order), cell(&action.cost)].into_iter().chain(undo));
    }
    table
}

/// As a bound, if an outage that is only bounded marks its start or its end.
pub fn incident_length(diagnosis: &Diagnosis, incident: &Incident) -> Phrase {
    let findings = diagnosis.findings_of(incident.id);
    let at_its_ends =
        findings.iter().filter(|finding| finding.start.at == incident.start.at || finding.end.at == incident.end.at);
    let downtime = at_its_ends.filter_map(|finding| finding.downtime).fold(Downtime::Exact, Downtime::plus);
    bounded(incident.span().length(), downtime)
}

fn add_impact(document: &mut Document, diagnosis: &Diagnosis, incident: &Incident) {
    let (zone, length) = (diagnosis.zone_name(), incident_length(diagnosis, incident));
    let mut lines = vec![match period(incident.start, incident.end) {
        Some(period) if incident.times > 1 => phrase!("impact-times", period, zone, times = incident.times),
        Some(period) => {
            phrase!("impact-period", period, zone, length, is_ongoing = incident.ongoing, horizon = diagnosis.horizon())
        }
        None => phrase!("impact-undated"),
    }];
    let is_a_hosts = !incident.hosts.is_empty();
    lines.extend(is_a_hosts.then(|| match &incident.impact {
        None => phrase!("impact-no-client-log"),
        Some(impact) if impact.attempts == 0 && diagnosis.may_have_missed_errors(incident.start) => {
            phrase!("impact-unplaced-errors")
        }
        Some(impact) if impact.attempts == 0 => phrase!("impact-no-errors"),
        Some(impact) => phrase!("impact-errors", attempts = impact.attempts, outcome = outcome(impact)),
    }));
    let topics = Arg::list(incident.impact.iter().flat_map(|impact| impact.by_topic.keys()));
    lines.extend(topics.is_known().then(|| phrase!("impact-topics", topics)));
    lines.extend(incident.clients.iter().take(MOST_ROWS).map(client_sentence));
    if incident.clients.len() > MOST_ROWS {
        lines.push(phrase!("impact-more-clients", clients = incident.clients.len() - MOST_ROWS));
    }
    lines.extend(victims(incident));
    // What a group skipped or gave up on is in its finding, and "none seen" would read as denying it.
    if is_a_hosts || incident.data_loss.is_alarming() {
        lines.push(phrase!("impact-data-loss", status = loss_status(&incident.data_loss)));
    }
    document.list(lines);

    let mut rows: Vec<_> = incident.impact.iter().flat_map(|impact| &impact.by_host_and_error).collect();
    rows.sort_by_key(|((host, _), attempts)| (Reverse(**attempts), host.is_none()));
    let mut table = Table::new([
        text_column(phrase!("column-to-blame")),
        text_column(phrase!("column-error")),
        figure_column(phrase!("column-attempts")),
    ]);
    for ((host, error), attempts) in rows.into_iter().take(MOST_ROWS) {
        let host = host.as_ref().map_or(phrase!("unknown").into(), Arg::from);
        table.row([cell(host), cell(Arg::term(format!("`{error}`"))), cell(*attempts)]);
    }
    document.table(table);
}
