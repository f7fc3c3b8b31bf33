//! `mqdoctor report`: the incident summary, ready for a ticket.

use super::chart::Chart;
use super::document::{Block, Document, Table};
use super::finding::{cause_label, client_sentence, confidence, files_sentence, loss_status, outcome, quotes, reasons};
use super::hosts::{add_host_table, verdict_cell};
use super::{comparison, tables};
use crate::causes::When;
use crate::diagnose::{Diagnosis, Finding, Incident};
use crate::exhibits::Exhibits;
use crate::words::{count, duration, list, number};

/// With more findings or rows than these, an incident no longer fits two pages.
const MOST_FINDINGS: usize = 3;
const MOST_ROWS: usize = 8;

pub fn document(diagnosis: &Diagnosis, exhibits: Vec<Exhibits>) -> Document {
    let mut document = Document::default();
    let main = diagnosis.headline_incident.map(|id| diagnosis.findings_of(id)[0]);
    let is_single = diagnosis.incidents.len() == 1;
    document.heading(
        1,
        match main {
            None => "All clear".into(),
            Some(main) if is_single => {
                format!("Incident{}: {}", main.start.format(" of %F").unwrap_or_default(), diagnosis.claim(main))
            }
            Some(main) => {
                format!("{}, the worst: {}", count(diagnosis.incidents.len(), "incident"), diagnosis.claim(main))
            }
        },
    );
    let next = main.and_then(|main| main.advice.first()).map_or(String::new(), |advice| format!(" Next: {advice}"));
    document.lead(format!("{}{next}", diagnosis.summary));
    add_host_table(&mut document, diagnosis);
    for mut exhibit in exhibits {
        let incident = exhibit.incident.map(|id| &diagnosis.incidents[id - 1]);
        if let Some(incident) = incident.filter(|_| !is_single) {
            let main = diagnosis.findings_of(incident.id)[0];
            document.heading(2, format!("Incident {}: {}", incident.id, diagnosis.claim(main)));
        }
        if !exhibit.series.is_empty() {
            let hosts = std::mem::take(&mut exhibit.series);
            document.blocks.push(Block::Chart(Chart {
                window: exhibit.window,
                local_start: exhibit.start.local,
                zone: diagnosis.zone_name().into(),
                hosts,
            }));
        }
        match incident {
            Some(incident) => add_incident(&mut document, diagnosis, incident, &exhibit, if is_single { 2 } else { 3 }),
            None if main.is_some() => add_overview(&mut document, diagnosis),
            None => add_all_clear(&mut document, diagnosis),
        }
    }
    document.heading(2, "Gaps");
    document.list(diagnosis.missing.iter().chain(&diagnosis.clocks).cloned().chain([files_sentence(diagnosis)]));
    document
}

fn add_all_clear(document: &mut Document, diagnosis: &Diagnosis) {
    let kinds: std::collections::BTreeSet<&str> =
        diagnosis.files.iter().filter(|file| file.skipped.is_none()).filter_map(|file| file.kind).collect();
    let checks = [
        ("rocketmq-store", "slow flushes and puts, disk space, replication and unclean stops, in store.log"),
        ("rocketmq-watermark", "freezes and send queue backlog, in watermark.log"),
        ("kafka-server", "restarts, lost sessions, ISR shrinks, truncation and storage errors, in the brokers' logs"),
        ("gc", "long collections and starved JVMs, in the GC logs"),
        ("rocketmq-client", "failed attempts, in the client library's log"),
        ("application", "failed sends, in the applications' logs"),
    ];
    document.heading(2, "What was checked");
    document.list(
        checks
            .into_iter()
            .filter(|(kind, _)| kinds.contains(kind))
            .map(|(_, check)| super::document::capitalised(check) + "."),
    );
}

fn add_overview(document: &mut Document, diagnosis: &Diagnosis) {
    const MOST_LISTED: usize = 30;
    let mut table = Table::new(["Incident>", "Began", "Lasted>", "Hosts", "Cause", "Verdict", "Send errors>"]);
    for incident in diagnosis.incidents.iter().rev().take(MOST_LISTED).rev() {
        let main = diagnosis.findings_of(incident.id)[0];
        let began = incident.start.format("%F %T").unwrap_or("undated".into());
        let facts = [
            number(incident.id),
            began,
            duration(incident.end.at - incident.start.at),
            list(&incident.hosts),
            cause_label(main.cause).into(),
        ];
        table.row(
            facts
                .into_iter()
                .map(Into::into)
                .chain([verdict_cell(main.verdict), incident.client_errors.map_or("-".into(), number).into()]),
        );
    }
    document.heading(2, "Overview");
    document.table(table);
    let earlier = diagnosis.incidents.len().saturating_sub(MOST_LISTED);
    document.paragraph(if earlier > 0 {
        format!("{} came earlier; --since and --until select them.", count(earlier, "more incident"))
    } else {
        String::new()
    });
}

fn add_incident(document: &mut Document, diagnosis: &Diagnosis, incident: &Incident, exhibit: &Exhibits, level: usize) {
    let all = diagnosis.findings_of(incident.id);
    let (findings, minor) = all.split_at(all.len().min(MOST_FINDINGS));
    let whose = |finding: &Finding| if findings.len() > 1 { format!("{}: ", finding.host) } else { String::new() };
    document.heading(level, "Impact");
    add_impact(document, diagnosis, incident);
    document.heading(level, "Timeline");
    document.table(tables::timeline_rows(&exhibit.timeline, findings));
    document.heading(level, "Cause");
    for finding in findings {
        let recurrence = diagnosis.host(&finding.host).and_then(|host| host.recurrence(finding));
        document.paragraph(format!("{} ({}).", diagnosis.claim(finding), confidence(finding)));
        document.list(finding.why.iter().chain(&finding.changes).chain(&recurrence));
    }
    document.paragraph(if minor.is_empty() {
        String::new()
    } else {
        format!("Also, {}.", list(minor.iter().map(|finding| diagnosis.claim(finding))))
    });
    document.heading(level, "Evidence");
    let loss =
        quotes(if Some(incident.id) == diagnosis.headline_incident { &diagnosis.data_loss.evidence } else { &[] });
    document.list(findings.iter().flat_map(|finding| quotes(&finding.evidence)).chain(loss));
    if let Some(peers) = &exhibit.comparison {
        document.paragraph("Against a healthy peer, around the incident:");
        document.table(comparison::metric_table(peers));
    }
    document.heading(level, "Ruled out");
    let rivals = findings.iter().flat_map(|finding| {
        let unchecked = reasons(&finding.not_checked).map(|reason| format!("Not checked. {reason}"));
        reasons(&finding.ruled_out).chain(unchecked).map(|reason| whose(finding) + &reason)
    });
    let rivals: Vec<String> = rivals.collect();
    document.paragraph(if rivals.is_empty() { "No other cause was there to be ruled out." } else { "" });
    document.list(rivals);
    document.heading(level, "Actions");
    let weak = if Some(incident.id) == diagnosis.headline_incident { diagnosis.weak_settings.as_slice() } else { &[] };
    let mut actions = Table::new(["When", "Action", "Cost"]);
    for (when, title) in [(When::Now, "Now"), (When::Prevent, "To prevent it")] {
        let distinct = findings
            .iter()
            .enumerate()
            .filter(|(index, finding)| findings[..*index].iter().all(|other| other.cause != finding.cause));
        for (finding, action) in distinct
            .flat_map(|(_, finding)| finding.actions.iter().map(move |action| (finding, action)))
            .filter(|(_, action)| action.when == when)
        {
            actions.row([title.into(), whose(finding) + &action.text, action.cost.into()]);
        }
    }
    for setting in weak {
        let source = if setting.by_default { " by default" } else { "" };
        let text = format!(
            "Set `{}` on {}. It was {}{source}: {}.",
            setting.change,
            list(&setting.hosts),
            setting.value,
            setting.risk
        );
        actions.row(["To limit the damage".into(), text, setting.cost.to_owned()]);
    }
    document.table(actions);
}

fn add_impact(document: &mut Document, diagnosis: &Diagnosis, incident: &Incident) {
    let ending = if incident.ongoing { ", and still going when the logs end" } else { "" };
    let period = incident.start.until(incident.end).map_or("The lines carry no dates.".into(), |period| {
        format!("{period} ({}): {}{ending}.", diagnosis.zone_name(), duration(incident.end.at - incident.start.at))
    });
    let sends = match &incident.impact {
        None => "Without a client log, failed sends cannot be counted.".into(),
        Some(impact) if impact.attempts == 0 => "No client logged a failed send.".into(),
        Some(impact) => format!("{} failed. {}", count(impact.attempts, "send attempt"), outcome(impact)),
    };
    let topics =
        incident.impact.as_ref().map(|impact| list(impact.by_topic.keys())).filter(|topics| !topics.is_empty());
    let loss =
        (Some(incident.id) == diagnosis.headline_incident).then(|| format!("Data loss: {}", loss_status(diagnosis)));
    let more = incident
        .clients
        .len()
        .checked_sub(MOST_ROWS)
        .filter(|more| *more > 0)
        .map(|more| format!("{} were affected too.", count(more, "more client")));
    let clients = incident.clients.iter().take(MOST_ROWS).map(client_sentence).chain(more);
    document.list(
        [period, sends].into_iter().chain(topics.map(|topics| format!("Topics: {topics}."))).chain(clients).chain(loss),
    );
    let mut rows: Vec<_> = incident.impact.iter().flat_map(|impact| &impact.by_host_and_error).collect();
    rows.sort_by_key(|(_, attempts)| std::cmp::Reverse(**attempts));
    let mut table = Table::new(["Host to blame", "Error", "Attempts>"]);
    rows.into_iter()
        .take(MOST_ROWS)
        .for_each(|((host, error), attempts)| table.row([host.clone(), format!("`{error}`"), number(*attempts)]));
    document.table(table);
}
