//! `mqdoctor diagnose`: the answer first, on one screen.

use super::document::{Document, Line, Table, lines};
use super::finding::{cause_label, client_sentence, confidence, files_sentence, loss_status, outcome, quotes, reasons};
use super::hosts::add_host_table;
use crate::causes::When;
use crate::diagnose::{Diagnosis, Finding, GcFigures, Host};
use crate::systems::LossStatus;
use crate::time::SECOND;
use crate::words::{count, duration, figure, list, number, percent};

/// Findings shown in full. The next few get a line each.
const IN_FULL: usize = 2;
const IN_BRIEF: usize = 6;
const MOST_CLIENTS: usize = 3;

pub fn document(diagnosis: &Diagnosis) -> Document {
    let mut document = Document::default();
    document.lead(&diagnosis.summary);
    add_host_table(&mut document, diagnosis);
    let kinds = distinct_findings(diagnosis);
    // A second finding earns its space if it is another host's, and as serious.
    let in_full = kinds.iter().take(IN_FULL).enumerate().take_while(|(index, (host, finding))| {
        *index == 0
            || (host.name != kinds[0].0.name
                && finding.verdict == kinds[0].1.verdict
                && finding.cause != kinds[0].1.cause)
    });
    let in_full = in_full.count();
    kinds[..in_full].iter().for_each(|(host, finding)| add_finding(&mut document, host, finding));
    add_brief_findings(&mut document, &kinds[in_full..]);
    add_gc_statistics(&mut document, diagnosis);
    add_consequences(&mut document, diagnosis);
    if !diagnosis.missing.is_empty() {
        document.heading(2, "Missing");
        document.list(&diagnosis.missing);
    }
    document
        .paragraph(diagnosis.clocks.iter().cloned().chain([files_sentence(diagnosis)]).collect::<Vec<_>>().join(" "));
    document
}

/// The worst finding of each host and cause, worst first. Recurrences are told with it.
fn distinct_findings(diagnosis: &Diagnosis) -> Vec<(&Host, &Finding)> {
    let mut distinct = Vec::new();
    for host in &diagnosis.hosts {
        let mut seen = std::collections::BTreeSet::new();
        distinct
            .extend(host.findings.iter().filter(|finding| seen.insert(finding.cause)).map(|finding| (host, finding)));
    }
    distinct.sort_by_key(|(_, finding)| std::cmp::Reverse(finding.harm()));
    distinct
}

fn add_finding(document: &mut Document, host: &Host, finding: &Finding) {
    document.heading(2, format!("{}: {}, {}", host.name, cause_label(finding.cause), confidence(finding)));
    let story = finding.story.iter().map(|step| format!("{} {}", step.at.time_of_day(), step.what));
    document.fields([
        ("Why", lines(&finding.why)),
        ("Recurs", lines(host.recurrence(finding))),
        ("Story", lines(story)),
        ("Ruled out", lines(reasons(&finding.ruled_out))),
        ("Unchecked", lines(reasons(&finding.not_checked))),
        ("Changed", lines(&finding.changes)),
        ("Evidence", quotes(&finding.evidence)),
        ("Next", lines(finding.actions.iter().filter(|action| action.when == When::Now).map(|action| &action.text))),
    ]);
}

fn add_brief_findings(document: &mut Document, findings: &[(&Host, &Finding)]) {
    // The same thing on many hosts in one incident, as in a rolling restart, is one line.
    let mut groups: Vec<(Vec<&str>, &Host, &Finding)> = Vec::new();
    for (host, finding) in findings {
        match groups.iter_mut().find(|(_, _, other)| (other.cause, other.incident) == (finding.cause, finding.incident))
        {
            Some((names, ..)) => names.push(&host.name),
            None => groups.push((vec![&host.name], host, finding)),
        }
    }
    let brief = |(names, host, finding): &(Vec<&str>, &Host, &Finding)| {
        let when = finding.start.format(" at %F %T").unwrap_or_default();
        let detail = if names.len() == 1 {
            host.recurrence(finding).or(finding.why.first().cloned()).unwrap_or_default()
        } else {
            String::new()
        };
        format!("{}: {}{when}, {}. {detail}", list(names), cause_label(finding.cause), confidence(finding))
    };
    if !groups.is_empty() {
        document.heading(2, "Also");
        let more = groups
            .len()
            .checked_sub(IN_BRIEF)
            .filter(|more| *more > 0)
            .map(|more| format!("{}: see `mqdoctor report`.", count(more, "more finding")));
        document.list(groups.iter().take(IN_BRIEF).map(brief).chain(more));
    }
}

/// For a GC log that was handed over without its process's other logs.
fn add_gc_statistics(document: &mut Document, diagnosis: &Diagnosis) {
    let alone = diagnosis.hosts.iter().flat_map(|host| {
        host.processes.iter().filter(|process| process.is_jvm()).filter_map(move |jvm| Some((host, jvm.gc.as_ref()?)))
    });
    let alone: Vec<(&Host, &GcFigures)> = alone.collect();
    let pause = |millis: Option<f64>| {
        millis.map_or(
            "-".into(),
            |millis| if millis < SECOND as f64 { figure(millis) + " ms" } else { duration(millis as i64) },
        )
    };
    let mut table = Table::new(["GC log", "Collector", "Pauses>", "Full>", "p50>", "p99>", "Max>", "Stopped>"]);
    let mut remarks: Vec<Line> = Vec::new();
    for (host, gc) in &alone {
        let (collector, stopped) =
            (gc.collector.unwrap_or("unknown").into(), gc.stopped_share.map_or("-".into(), percent));
        table.row([
            host.name.clone(),
            collector,
            number(gc.pauses),
            number(gc.full_collections),
            pause(gc.p50_ms),
            pause(gc.p99_ms),
            pause(gc.max_ms),
            stopped,
        ]);
        let stalls = gc.longest_allocation_stall_ms.map(|longest| {
            format!(
                "{}: {}, the longest {}.",
                host.name,
                count(gc.allocation_stalls, "allocation stall"),
                pause(Some(longest))
            )
        });
        let unfinished = (gc.unfinished > 0).then(|| {
            format!("{}: {} began but did not end in the log.", host.name, count(gc.unfinished, "collection"))
        });
        remarks.extend(lines(stalls.into_iter().chain(unfinished)));
    }
    document.table(table);
    document.fields([
        ("Worst", alone.iter().take(IN_FULL).flat_map(|(_, gc)| quotes(&gc.worst)).collect()),
        ("Note", remarks),
    ]);
}

fn add_consequences(document: &mut Document, diagnosis: &Diagnosis) {
    let Some(incident) = diagnosis.headline_incident.map(|id| &diagnosis.incidents[id - 1]) else { return };
    let sends = incident.impact.as_ref().filter(|impact| impact.attempts > 0).map(outcome);
    let consumers =
        incident.clients.iter().filter(|client| client.commit_failures + client.rebalances > 0 || sends.is_none());
    let is_in_question = diagnosis.data_loss.status > LossStatus::Unknown || !diagnosis.weak_settings.is_empty();
    let settings = list(diagnosis.weak_settings.iter().map(|weak| format!("{}={}", weak.key, weak.value)));
    let clients = lines(sends.clone().into_iter().chain(consumers.take(MOST_CLIENTS).map(client_sentence)));
    if clients.is_empty() && !is_in_question {
        return;
    }
    document.heading(2, "Cost");
    document.fields([
        ("Clients", clients),
        ("Data loss", lines(is_in_question.then(|| super::document::capitalised(&loss_status(diagnosis))))),
        (
            "At risk",
            lines((!settings.is_empty()).then(|| format!("{settings}. `mqdoctor report` says what each risked."))),
        ),
    ]);
}
