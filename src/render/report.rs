//! `mqdoctor report`: the incident summary, ready for a ticket.

use std::collections::{BTreeMap, BTreeSet};

use super::chart::Chart;
use super::comparison::metric_table;
use super::document::{Block, Document, Table, cell, figure_column, measured, text_column};
use super::finding::{files_sentence, loss_status, quotes};
use super::groups::{self, add_group_table};
use super::headroom::{self, add_headroom};
use super::hosts::{add_host_table, period_of_the_table, verdict_cell};
use super::incident::{add_incident, incident_length};
use super::notices::{IN_A_REPORT, add_notices};
use crate::compare::Comparison;
use crate::diagnose::{Diagnosis, Planned, incident_claim};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::report::Section;

/// Incidents in the overview.
const MOST_LISTED: usize = 30;

pub fn document(diagnosis: &Diagnosis, mut sections: Vec<Section>, probes: Option<&Comparison>) -> Document {
    let mut document = Document::default();
    let main = diagnosis.main_finding();
    let is_single = sections.iter().filter(|section| section.incident.is_some()).count() == 1;
    let title = match diagnosis.headline().map(|incident| (incident, incident_claim(diagnosis, incident))) {
        None if diagnosis.data_loss.is_alarming() => phrase!("field-data-loss"),
        None if diagnosis.is_all_clear() => phrase!("title-all-clear"),
        None => phrase!("title-no-cause"),
        Some((incident, claim)) if incident.times > 1 && incident.times == diagnosis.incidents.len() => {
            phrase!("title-recurring", claim, times = incident.times)
        }
        Some((incident, claim)) if diagnosis.incidents.len() == 1 => {
            phrase!("title-incident", day = at(incident.start, Shown::Day), claim)
        }
        Some((_, claim)) => phrase!("title-incidents", incidents = diagnosis.incidents.len(), claim),
    };
    document.heading(1, title);
    document.lead(&diagnosis.summary);
    let first_action =
        diagnosis.data_loss.remedy().map(|remedy| remedy.in_full()).or_else(|| main?.advice.first().cloned());
    let next = first_action.map(|action| phrase!("next-action", action));
    document.list(length(diagnosis).into_iter().chain(next).chain(versions(diagnosis)));
    if let Some(first) = sections.first_mut() {
        add_chart(&mut document, diagnosis, first);
    }
    add_host_table(&mut document, diagnosis, period_of_the_table(diagnosis), false);
    add_headroom(&mut document, diagnosis, headroom::IN_A_REPORT);
    add_group_table(&mut document, diagnosis, groups::IN_A_REPORT);
    document.paragraph(diagnosis.background.iter().map(|background| &background.summary));

    add_untold_losses(&mut document, diagnosis, &sections);
    // The times of one problem matter less than its cause and its actions.
    let lists_times_last = is_single && sections.iter().any(|section| section.incident.is_none());
    for (place, mut section) in sections.into_iter().enumerate() {
        if let Some(id) = section.incident.filter(|_| !is_single) {
            document.heading(
                2,
                phrase!(
                    "heading-incident",
                    id,
                    claim = incident_claim(diagnosis, &diagnosis.incidents[id - 1]),
                    more = diagnosis.whole_of(id).times - 1
                ),
            );
        }
        if place > 0 {
            add_chart(&mut document, diagnosis, &mut section);
        }
        match section.incident {
            Some(id) => {
                add_incident(&mut document, diagnosis, diagnosis.whole_of(id), &section, if is_single { 2 } else { 3 })
            }
            None if lists_times_last => {}
            None if main.is_some() => add_overview(&mut document, diagnosis),
            None => {
                document.heading(2, phrase!("heading-checked"));
                document.list(&diagnosis.checked);
            }
        }
    }
    if lists_times_last {
        add_overview(&mut document, diagnosis);
    }
    if let Some(probes) = probes {
        document.heading(2, phrase!("heading-probes"));
        document.paragraph([&probes.summary].into_iter().chain(&probes.notes));
        document.table(metric_table(probes, &probes.metrics));
    }
    add_notices(&mut document, diagnosis, IN_A_REPORT);
    document.heading(2, phrase!("heading-gaps"));
    document.list(
        diagnosis.missing.iter().map(|gap| &gap.text).chain(&diagnosis.clocks).chain([&files_sentence(diagnosis)]),
    );
    document
}

fn add_chart(document: &mut Document, diagnosis: &Diagnosis, section: &mut Section) {
    let (hosts, peers, flows) =
        (std::mem::take(&mut section.series), std::mem::take(&mut section.peers), section.flows.clone());
    if !hosts.is_empty() || !peers.is_empty() || !flows.is_empty() {
        let (window, local_start, zone) = (section.window, section.start.local, diagnosis.zone_name());
        document.blocks.push(Block::Chart(Chart { window, local_start, zone, hosts, peers, flows }));
    }
}

/// How long the headline incident lasted, and what the applications lost by it.
fn length(diagnosis: &Diagnosis) -> Option<Phrase> {
    let incident = diagnosis
        .headline()
        .filter(|incident| incident.times == 1 && incident.end.at.is_dated() && incident.span().length() > 0)?;
    let hit = incident.clients.iter().filter(|client| client.failed_attempts + client.commit_failures > 0);
    let failed = incident.impact.as_ref().and_then(|impact| impact.final_failures).filter(|failed| *failed > 0);
    let clients = Arg::list(hit.map(|client| &client.host));
    Some(phrase!("opening-length", length = incident_length(diagnosis, incident), clients, failed))
}

fn versions(diagnosis: &Diagnosis) -> Option<Phrase> {
    let mut hosts_by_version: BTreeMap<_, BTreeSet<&String>> = BTreeMap::new();
    for host in diagnosis.hosts.iter().filter(|host| host.has_logs) {
        for process in host.processes.iter().filter(|process| process.version.is_some()) {
            let Some(system) = process.system else { continue };
            let is_a_client = process.program.role.is_client();
            hosts_by_version.entry((is_a_client, system, process.version)).or_default().insert(&host.name);
        }
    }
    let each = hosts_by_version.into_iter().map(|((is_a_client, system, version), hosts)| {
        let product = Arg::term(system.title());
        phrase!("opening-version", product, is_a_client, version, hosts = Arg::list(hosts))
    });
    let versions = Vec::from_iter(each);
    (!versions.is_empty()).then(|| phrase!("opening-versions", versions = Arg::sentences(versions)))
}

/// Those of no incident, or of one that has no section.
fn add_untold_losses(document: &mut Document, diagnosis: &Diagnosis, sections: &[Section]) {
    let untold = diagnosis.incidents.iter().filter(|incident| {
        sections
            .iter()
            .filter_map(|told| told.incident)
            .all(|id| id != incident.id && diagnosis.whole_of(id).data_loss.reason != incident.data_loss.reason)
    });
    let losses = untold.map(|incident| &incident.data_loss).chain(&diagnosis.other_loss);
    if let Some(worst) = losses.filter(|loss| loss.is_alarming()).max_by_key(|loss| loss.status) {
        document.heading(2, phrase!("field-data-loss"));
        document.paragraph([phrase!("capitalised", text = loss_status(worst))]);
        document.list(quotes(&worst.evidence));
    }
}

fn add_overview(document: &mut Document, diagnosis: &Diagnosis) {
    let mut table = Table::new([
        figure_column(phrase!("column-incident")),
        text_column(phrase!("column-began")),
        figure_column(phrase!("column-lasted")),
        text_column(phrase!("column-hosts")),
        text_column(phrase!("heading-cause")),
        text_column(phrase!("column-verdict")),
        figure_column(phrase!("column-send-errors")),
    ]);
    let earlier = diagnosis.incidents.len().saturating_sub(MOST_LISTED);
    let worst = diagnosis.headline_incident.filter(|id| *id <= earlier).map(|id| &diagnosis.incidents[id - 1]);
    for incident in worst.into_iter().chain(&diagnosis.incidents[earlier..]) {
        let main = diagnosis.findings_of(incident.id)[0];
        table.row([
            cell(incident.id),
            cell(phrase!("time-of-day", time = at(incident.start, Shown::DayAndSecond))),
            cell(match incident.planned {
                Some(Planned::FileDeletion) => phrase!("on-and-off", length = incident.span().length()),
                _ => incident_length(diagnosis, incident),
            }),
            cell(if incident.hosts.is_empty() {
                Arg::list(incident.groups.iter().map(|name| phrase!("group-named", name)))
            } else {
                Arg::list(&incident.hosts)
            }),
            cell(match incident.planned {
                Some(Planned::RollingRestart) => phrase!("label-rolling-restart"),
                Some(planned) => planned.cause().label(),
                None => main.label(),
            }),
            verdict_cell(main.verdict),
            measured(incident.client_errors),
        ]);
    }
    document.heading(2, phrase!("heading-overview"));
    document.table(table);
    let earlier = earlier - worst.iter().count();
    document.paragraph((earlier > 0).then(|| phrase!("earlier-incidents", earlier)));
}
