//! `mqdoctor diagnose`: the answer first, on one screen.

use super::document::{Document, Line, Table, cell, figure_column, measured, text_column, to_lines};
use super::finding::{client_sentence, confidence, files_sentence, loss_status, outcome, quotes, reasons};
use super::groups::{self, add_group_table, victims};
use super::headroom::{self, add_headroom};
use super::hosts::{add_host_table, period_of_the_table};
use super::notices::{IN_A_REPORT, ON_A_SCREEN, add_notices};
use crate::diagnose::ProcessReport;
use crate::diagnose::{ClientErrors, Diagnosis, Finding, Host, Incident, Subject, collect_command, incident_claim};
use crate::model::{Action, Cause, WeakSetting, When};
use crate::phrase::{Arg, Phrase, Shown, at, period, phrase, time_of_day};
use crate::time::{Millis, Moment, SECOND};

/// The worst pauses of this many GC logs are quoted.
const QUOTED_GC_LOGS: usize = 2;
/// Findings that get a line each, after the one or two that are shown in full.
const IN_BRIEF: usize = 6;
/// Lines of evidence on the first screen: the cause, and what it did.
const MOST_QUOTES: usize = 2;
const MOST_CLIENTS: usize = 3;
const MOST_TOPICS: usize = 3;

/// The first screen is for acting. `is_verbose` adds what does not change what the reader does next.
pub fn document(diagnosis: &Diagnosis, is_verbose: bool) -> Document {
    let mut document = Document::default();
    document.lead(&diagnosis.summary);
    let is_one_problem = diagnosis.headline().is_none_or(|headline| headline.times == diagnosis.incidents.len());
    let period = if !is_one_problem { period_of_the_table(diagnosis) } else { Vec::new() };
    add_host_table(&mut document, diagnosis, period, is_verbose);
    add_headroom(&mut document, diagnosis, headroom::ON_A_SCREEN);
    add_group_table(&mut document, diagnosis, groups::ON_A_SCREEN);
    let kinds = distinct_findings(diagnosis);
    let main = diagnosis.main_finding();
    let main_group = main.filter(|main| main.subject.host().is_none());
    let has_groups = diagnosis.findings().any(|finding| finding.subject.host().is_none());
    // A second finding earns its space if it is another host's, and as serious.
    let earns_its_space = |(host, first): (&Host, &Finding), (other, second): (&Host, &Finding)| {
        other.name != host.name && second.verdict == first.verdict && second.cause != first.cause
    };
    let in_full = match kinds[..] {
        _ if main_group.is_some() => 0,
        [] => 0,
        [first, second, ..] if !has_groups && earns_its_space(first, second) => 2,
        _ => 1,
    };
    let told = main_group.into_iter().chain(kinds[..in_full].iter().map(|(_, finding)| *finding));
    told.for_each(|finding| add_finding(&mut document, diagnosis, finding, is_verbose));
    add_brief_findings(&mut document, diagnosis, &kinds[in_full..]);
    add_other_groups(&mut document, diagnosis, main_group);
    if is_verbose || !diagnosis.hosts.iter().flat_map(|host| &host.processes).any(ProcessReport::is_broker) {
        add_gc_statistics(&mut document, diagnosis);
    }
    add_consequences(&mut document, diagnosis);
    add_notices(&mut document, diagnosis, if is_verbose { IN_A_REPORT } else { ON_A_SCREEN });
    if diagnosis.is_all_clear() {
        document.heading(2, phrase!("heading-checked"));
        document.list(&diagnosis.checked);
    }
    let background = diagnosis.background.iter().filter(|_| is_verbose || diagnosis.problems.is_empty());
    document.paragraph(background.map(|background| &background.summary));
    let missing = Vec::from_iter(diagnosis.missing.iter().filter(|gap| is_verbose || gap.could_change_the_answer));
    if !missing.is_empty() {
        document.heading(2, phrase!("heading-missing"));
        document.list(missing.iter().map(|gap| &gap.text).chain(&collect_command(&missing)));
    }
    // An answer that blames nobody rests on what was read.
    let files = (is_verbose || diagnosis.problems.is_empty()).then(|| files_sentence(diagnosis));
    let clocks = if is_verbose { &diagnosis.clocks } else { &diagnosis.moved_clocks };
    document.paragraph(clocks.iter().chain(&files));
    document
}

/// One finding for each problem of a host, the worst first.
fn distinct_findings(diagnosis: &Diagnosis) -> Vec<(&Host, &Finding)> {
    let findings = diagnosis.problems.iter().filter_map(|problem| diagnosis.finding_of(problem));
    findings.filter_map(|finding| Some((diagnosis.host_of(finding)?, finding))).collect()
}

fn add_finding(document: &mut Document, diagnosis: &Diagnosis, finding: &Finding, is_verbose: bool) {
    let is_the_worst = diagnosis.problems[0].owns(finding);
    // The opening has told how often the worst problem came.
    let recurrence =
        diagnosis.problem_of(finding).filter(|_| !is_the_worst).and_then(|problem| problem.recurrence.as_ref());
    let remedy = diagnosis.whole_of(finding.incident).data_loss.remedy().filter(|_| is_the_worst);
    let (subject, cause) = (&finding.subject, finding.label());
    let heading = phrase!("heading-finding", host = subject.label(), cause, confidence = confidence(finding));
    document.heading(2, subject.opening(heading));
    let spans_days = finding.story.iter().any(|step| step.at.day() != finding.start.day());
    let time = |step: Moment| if spans_days { at(step, Shown::DayAndSecond) } else { time_of_day(step) };
    let story = finding.story.iter().map(|step| phrase!("story-step", time = time(step.at), what = &step.what));
    let next = remedy.iter().chain(&finding.actions).filter(|action| action.when == When::Now).flat_map(action_lines);
    // The reason for a crash or a restart already says why it was not the other.
    let is_an_echo = !is_verbose && matches!(finding.cause, Cause::Crash | Cause::Restart);
    document.fields([
        (phrase!("field-why"), to_lines(finding.why.iter().chain(finding.chance.iter().filter(|_| is_verbose)))),
        (phrase!("field-recurs"), to_lines(recurrence)),
        (phrase!("field-story"), to_lines(story.filter(|_| is_verbose))),
        (phrase!("field-ruled-out"), to_lines(reasons(&finding.ruled_out).filter(|_| !is_an_echo))),
        (phrase!("field-possible"), to_lines(reasons(&finding.still_possible))),
        (phrase!("field-unchecked"), to_lines(reasons(&finding.not_checked))),
        (phrase!("field-changed"), to_lines(&finding.changes)),
        (
            phrase!("field-evidence"),
            quotes(finding.evidence.iter().take(if is_verbose { usize::MAX } else { MOST_QUOTES })),
        ),
        (phrase!("field-next"), next.collect()),
    ]);
}

fn action_lines(action: &Action) -> Vec<Line> {
    match &action.command {
        Some(command) => vec![(&action.text).into(), Line::Command(command.into()), action.terms().into()],
        None => vec![action.in_full().into()],
    }
}

fn add_brief_findings(document: &mut Document, diagnosis: &Diagnosis, findings: &[(&Host, &Finding)]) {
    // The same thing on many hosts in one incident, as in a rolling restart, is one line.
    let mut groups: Vec<(Vec<&Subject>, &Finding)> = Vec::new();
    for (_, finding) in findings {
        match groups.iter_mut().find(|(_, other)| (other.cause, other.incident) == (finding.cause, finding.incident)) {
            Some((hosts, _)) => hosts.push(&finding.subject),
            None => groups.push((vec![&finding.subject], finding)),
        }
    }
    // The headline and the table have told the other steps of the work that it is about.
    let is_told = |finding: &Finding| {
        let is_a_brokers = diagnosis.host_of(finding).is_some_and(|host| {
            host.processes.iter().any(|process| Some(process.id) == finding.subject.process() && process.is_broker())
        });
        let is_its_work = |incident: &Incident| {
            is_a_brokers && incident.planned.is_some_and(|planned| planned.cause() == finding.cause)
        };
        diagnosis.headline().is_some_and(|headline| headline.id == finding.incident && is_its_work(headline))
    };
    groups.retain(|(_, finding)| !is_told(finding));
    if groups.is_empty() {
        return;
    }
    let more = (groups.len() > IN_BRIEF).then(|| phrase!("more-findings", findings = groups.len() - IN_BRIEF).into());
    document.heading(2, phrase!("heading-also"));
    document.list(groups.iter().take(IN_BRIEF).map(|(hosts, finding)| in_brief(diagnosis, hosts, finding)).chain(more));
}

/// Each is another team's to read, so each gets its reason and its next step. Many are left to their table.
fn add_other_groups(document: &mut Document, diagnosis: &Diagnosis, told: Option<&Finding>) {
    let findings = diagnosis.problems.iter().filter_map(|problem| diagnosis.finding_of(problem));
    let is_another_groups =
        |finding: &&Finding| finding.subject.host().is_none() && told.is_none_or(|told| !std::ptr::eq(told, *finding));
    let others = Vec::from_iter(findings.filter(is_another_groups));
    let field = |finding: &Finding| {
        let next = finding.actions.iter().filter(|action| action.when == When::Now).take(1).flat_map(action_lines);
        let lines = to_lines([&finding.summary]).into_iter().chain(next).collect();
        (phrase!("capitalised", text = finding.subject.label()), lines)
    };
    if others.len() <= IN_BRIEF {
        document.fields(others.into_iter().map(field));
    }
}

fn in_brief(diagnosis: &Diagnosis, hosts: &[&Subject], finding: &Finding) -> Arg {
    let incident = &diagnosis.incidents[finding.incident - 1];
    let is_the_work = incident.planned.is_some_and(|planned| planned.cause() == finding.cause);
    if is_the_work && hosts.len() > 1 {
        let (claim, period) = (incident_claim(diagnosis, incident), period(incident.start, incident.end));
        return phrase!("work-in-brief", claim, period, errors = incident.client_errors.unwrap_or(0)).into();
    }
    let detail = match hosts {
        [_] => diagnosis
            .problem_of(finding)
            .and_then(|problem| problem.recurrence.clone())
            .or(finding.why.first().cloned()),
        _ => None,
    };
    let (hosts, time) = (Arg::list(hosts.iter().map(|host| host.label())), at(finding.start, Shown::DayAndSecond));
    let what = phrase!("finding-in-brief", hosts, cause = finding.label(), time, confidence = confidence(finding));
    Arg::sentences([what].into_iter().chain(detail))
}

/// For a GC log that was handed over without its process's other logs.
fn add_gc_statistics(document: &mut Document, diagnosis: &Diagnosis) {
    let pause = |millis: f64| {
        if millis < SECOND as f64 { phrase!("milliseconds", millis) } else { Phrase::of(millis as Millis) }
    };
    let figures = [
        phrase!("column-pauses"),
        phrase!("column-full"),
        phrase!("column-p50"),
        phrase!("column-p99"),
        phrase!("column-max"),
        phrase!("column-stopped"),
    ];
    let mut table = Table::new(
        [phrase!("gc-log"), phrase!("column-collector")].map(text_column).into_iter().chain(figures.map(figure_column)),
    );
    let (mut worst, mut remarks) = (Vec::new(), Vec::new());
    for Host { name: host, processes, .. } in &diagnosis.hosts {
        for gc in processes.iter().filter(|process| process.is_jvm()).filter_map(|jvm| jvm.gc.as_ref()) {
            if table.rows.len() < QUOTED_GC_LOGS {
                worst.extend(quotes(&gc.worst));
            }
            let collector = gc.collector.map_or(phrase!("unknown").into(), Arg::term);
            let [p50, p99, max] = [gc.p50_ms, gc.p99_ms, gc.max_ms].map(|millis| measured(millis.map(pause)));
            table.row([
                cell(host),
                cell(collector),
                cell(gc.pauses),
                cell(gc.full_collections),
                p50,
                p99,
                max,
                measured(gc.stopped_share.map(Arg::Share)),
            ]);
            if let Some(longest) = gc.longest_allocation_stall_ms.map(pause) {
                remarks.push(phrase!("gc-allocation-stalls", host, stalls = gc.allocation_stalls, longest));
            }
            if gc.unfinished > 0 {
                remarks.push(phrase!("gc-unfinished", host, collections = gc.unfinished));
            }
        }
    }
    document.table(table);
    document.fields([(phrase!("field-worst"), worst), (phrase!("field-note"), to_lines(remarks))]);
}

fn client_lines(incident: &Incident) -> Vec<Line> {
    let has_errors = incident.client_errors > Some(0);
    // The opening has the totals of a problem that came several times.
    let is_news = |impact: &&ClientErrors| has_errors && (incident.times == 1 || impact.possibly_stored > 0);
    let sends = incident.impact.as_ref().filter(is_news).map(outcome);
    let consumers =
        incident.clients.iter().filter(|client| client.commit_failures + client.rebalances > 0 || !has_errors);
    to_lines(sends.into_iter().chain(consumers.take(MOST_CLIENTS).map(client_sentence)))
}

/// That of the headline incident, the worst of the other incidents, and one that belongs to none.
fn loss_lines(diagnosis: &Diagnosis, was_at_risk: bool) -> Vec<Line> {
    let told = |loss| phrase!("capitalised", text = loss_status(loss));
    let own = diagnosis.headline().map(|incident| &incident.data_loss).filter(|loss| loss.is_alarming() || was_at_risk);
    let mut lines = to_lines(own.map(told));
    let others = diagnosis
        .incidents
        .iter()
        .filter(|other| diagnosis.problems.first().is_none_or(|worst| !worst.incidents.contains(&other.id)));
    // A loss that is near two incidents belongs to both.
    let untold = others.filter(|other| own.is_none_or(|own| own.reason != other.data_loss.reason));
    if let Some(other) = untold.filter(|other| other.data_loss.is_alarming()).max_by_key(|other| other.data_loss.status)
    {
        let (time, loss) = (at(other.start, Shown::DayAndMinute), loss_status(&other.data_loss));
        lines.push(phrase!("loss-in-another-incident", time, loss).into());
    }
    if let Some(loss) = &diagnosis.other_loss {
        lines.push(told(loss).into());
        lines.extend(quotes(loss.evidence.first()));
    }
    lines
}

fn add_consequences(document: &mut Document, diagnosis: &Diagnosis) {
    let clients = diagnosis.headline().map_or(Vec::new(), client_lines);
    let (of_topics, others): (Vec<_>, Vec<_>) = diagnosis.weak_settings.iter().partition(|weak| weak.topic.is_some());
    let setting = |weak: &WeakSetting| phrase!("setting", key = Arg::term(weak.key), value = &weak.value);
    let settings = Arg::list(others.into_iter().map(setting));
    let topics = of_topics
        .into_iter()
        .take(MOST_TOPICS)
        .map(|weak| phrase!("topic-at-risk", setting = setting(weak), risk = &weak.risk));
    let losses = loss_lines(diagnosis, !diagnosis.weak_settings.is_empty());
    let held_up = to_lines(diagnosis.headline().map_or(Vec::new(), victims));
    if clients.is_empty() && losses.is_empty() && held_up.is_empty() {
        return;
    }
    document.heading(2, phrase!("heading-cost"));
    document.fields([
        (phrase!("field-clients"), clients),
        (phrase!("field-groups"), held_up),
        (phrase!("field-data-loss"), losses),
        (
            phrase!("field-at-risk"),
            to_lines(topics.chain(settings.is_known().then(|| phrase!("settings-at-risk", settings)))),
        ),
    ]);
}
