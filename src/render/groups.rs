//! The groups that have a finding or a listed backlog, and those that an incident held up.

use super::document::{Document, Table, cell, figure_column, measured, text_column};
use super::hosts::verdict_cell;
use crate::diagnose::{Diagnosis, GroupReport, Incident, Subject, Verdict, Victim};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::report::FlowSeries;

pub const ON_A_SCREEN: usize = 8;
pub const IN_A_REPORT: usize = 30;
const MOST_VICTIMS: usize = 3;

pub fn add_group_table(document: &mut Document, diagnosis: &Diagnosis, most_rows: usize) {
    let is_shown = |group: &&GroupReport| {
        !group.findings.is_empty()
            || (group.behind > Some(0) && (group.behind_is_exact || group.verdict == Verdict::Unknown))
    };
    let groups = Vec::from_iter(diagnosis.groups.iter().filter(is_shown));
    let (shown, folded) = groups.split_at(groups.len().min(most_rows));
    let is_one_day = diagnosis.logged.is_none_or(|(start, end)| start.day() == end.day());
    let mut table = Table::new([
        text_column(phrase!("column-group")),
        text_column(phrase!("column-verdict")),
        text_column(phrase!("heading-cause")),
        text_column(phrase!("column-since")),
        figure_column(phrase!("column-behind")),
        text_column(phrase!("column-detail")),
    ]);
    for group in shown {
        let main = group.findings.first();
        let since = main.map(|main| at(main.start, if is_one_day { Shown::Minute } else { Shown::DayAndMinute }));
        let gist =
            main.and_then(|main| if let Subject::Group { gist, .. } = &main.subject { Some(gist) } else { None });
        table.row([
            cell(&group.name),
            verdict_cell(group.verdict),
            measured(main.map(|main| main.cause.label())),
            measured(since.filter(Arg::is_known)),
            measured(behind(group)),
            measured(gist),
        ]);
    }
    document.table(table);
    let has_estimates = shown.iter().any(|group| group.behind.is_some() && !group.behind_is_exact);
    let groups = Arg::list(folded.iter().map(|group| &group.name));
    let more = groups.is_known().then(|| phrase!("more-groups", count = folded.len(), groups));
    document.paragraph(has_estimates.then(|| phrase!("groups-estimated")).into_iter().chain(more));
}

fn behind(group: &GroupReport) -> Option<Arg> {
    let messages = group.behind?;
    Some(if group.behind_is_exact { messages.into() } else { phrase!("estimated-count", messages).into() })
}

pub fn victims(incident: &Incident) -> Vec<Phrase> {
    let told = |victim: &Victim| phrase!("victim", name = &victim.group, what = &victim.what, messages = victim.behind);
    let mut sentences = Vec::from_iter(incident.victims.iter().take(MOST_VICTIMS).map(told));
    if incident.victims.len() > MOST_VICTIMS {
        sentences.push(phrase!("more-victims", count = incident.victims.len() - MOST_VICTIMS));
    }
    sentences
}

pub fn flow_table(flow: &FlowSeries) -> Table {
    let rates = [phrase!("column-in"), phrase!("column-out")].map(figure_column);
    let mut table = Table::new([text_column(phrase!("column-minute-to"))].into_iter().chain(rates));
    for (end, due, read) in &flow.samples {
        table.row([cell(at(*end, Shown::DayAndMinute)), cell(*due), cell(*read)]);
    }
    table
}
