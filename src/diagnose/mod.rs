//! The diagnosis: cuts each process's trouble into episodes, asks the causes, links the errors, and forms incidents.

mod addressees;
mod aftermath;
mod all_clear;
mod background;
mod blips;
mod chance;
mod changes;
mod clocks;
mod diagnosis;
mod episodes;
mod everyday;
mod evidence;
mod figures;
mod finding;
mod gap;
mod gaps;
mod gathering;
mod gc_figures;
mod group_findings;
mod groups;
mod headroom;
mod hosts;
mod impact;
mod incidents;
mod inquiry;
mod lead_in;
mod link;
mod loss;
mod model;
mod nearness;
mod notices;
mod problems;
mod prominence;
mod recurrence;
mod route;
mod shared;
mod subject;
mod summary;
mod suspect;
mod verdict;
mod whole;

use rayon::prelude::*;

pub use aftermath::quiet_needed;
pub use diagnosis::Diagnosis;
pub use evidence::Evidence;
pub use figures::Figures;
pub use gap::collect_command;
pub use headroom::Headroom;
pub use lead_in::needed_lead_in;
pub use loss::LossReport;
#[cfg(feature = "query")]
pub use model::UNKNOWN_HOST;
pub use model::{
    ClientErrors, ClientImpact, Finding, GroupReport, Host, Incident, Planned, ProcessReport, RuledOut, SCHEMA,
    Verdict, Victim,
};
pub use notices::{NoticeReport, Prominence};
pub use subject::Subject;
pub use summary::incident_claim;

use crate::episode::group::{GroupView, flows};
use crate::phrase::{Arg, Phrase};
use crate::products::{Observations, product_of};
use background::Background;
use group_findings::GroupSuspect;
use impact::Ledger;
use incidents::Incidents;
use link::Link;
use loss::Losses;
use model::FileReport;
use suspect::Suspect;

pub fn diagnose(observations: &Observations<'_>) -> Diagnosis {
    let (cluster, background) = (observations.cluster, Background::of(observations));
    let mut diagnosis = inquiry::inquire(observations, &background, |suspects, links| {
        assemble(observations, suspects, links, &background)
    });
    let summaries =
        diagnosis.problems.par_iter().map(|problem| summary::of_problem(&diagnosis, problem)).collect::<Vec<_>>();
    diagnosis.problems.iter_mut().zip(summaries).for_each(|(problem, summary)| problem.summary = summary);
    let answer = summary::summary(&diagnosis, cluster.is_paste())
        .unwrap_or_else(|| all_clear::summary(&diagnosis, cluster.is_paste()));
    diagnosis.summary = Phrase::of(Arg::sentences([answer].into_iter().chain(lead_in::remark(cluster))));
    diagnosis
}

fn assemble(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    links: &[Link],
    background: &Background,
) -> Diagnosis {
    let cluster = observations.cluster;
    let standing = Vec::from_iter(suspects.iter().filter(|suspect| suspect.stands));
    let with_flows = observations.groups.all.par_iter().zip(flows(&observations.groups));
    let views: Vec<_> = with_flows.map(|(group, flows)| GroupView::of(observations, group, flows)).collect();
    let of_groups: Vec<_> = views.par_iter().map(|view| GroupSuspect::all_of(view, &standing)).collect();
    let gatherings = gathering::gatherings(standing.clone(), &of_groups);
    let findings: Vec<_> = gatherings.par_iter().enumerate().map(|(index, each)| each.findings(index + 1)).collect();

    let blame = Vec::from_iter(
        observations.attempts.iter().zip(links).map(|(attempt, link)| link::blamed(attempt, *link, suspects)),
    );
    let (ledger, losses) = (Ledger { observations, links, blame: &blame }, Losses::of(observations));
    let client_errors = impact::client_errors(ledger, 0..blame.len());
    let sums = Incidents::new(ledger, &gatherings, background, &losses);
    let incidents: Vec<_> =
        (1..=gatherings.len()).into_par_iter().map(|id| sums.summed(id, &[id], &findings)).collect();
    let problems = problems::problems(cluster, &findings, &incidents, |worst, ids| {
        let whole = whole::whole(&standing, worst.subject.process()?, worst.cause)?;
        Some((
            Finding { incident: worst.incident, verdict: worst.verdict, ..whole },
            sums.summed(worst.incident, ids, &findings),
        ))
    });
    let (findings, of_groups_findings): (Vec<_>, _) =
        findings.into_iter().flatten().partition(|finding| finding.subject.host().is_some());
    let groups = groups::groups(&views, &of_groups, of_groups_findings);
    let headline_incident = problems.first().map(|problem| problem.worst);
    let worst_time = headline_incident.map(|id| &incidents[id - 1]);
    let headline = problems.first().and_then(|problem| problem.whole.as_ref()).map(|whole| &whole.1).or(worst_time);
    let failover = findings.iter().filter(|finding| finding.is_failover).max_by_key(|finding| finding.harm());
    let weak_settings = failover.and_then(|finding| {
        let id = finding.subject.process()?;
        Some(product_of(&cluster.processes[id]).weak_settings(observations, id, finding.span()))
    });
    let mut notices = notices::reports(cluster, cluster.is_paste() && prominence::explain_nothing(&findings));
    prominence::assign(&mut notices, cluster, &findings, &groups, worst_time);
    let hosts = hosts::hosts(observations, findings, &notices, client_errors.as_ref(), headline);
    // No log can be said to miss a time whose zone is unknown while its own is known.
    let placed_headline = headline.filter(|incident| incident.start.offset.is_some() || cluster.zone.is_none());
    Diagnosis {
        schema: SCHEMA,
        summary: Phrase::of(Arg::Unknown),
        time_zone: cluster.zone.as_ref().map(ToString::to_string),
        headline_incident,
        missing: gaps::missing(observations, &hosts, &notices, placed_headline.map(Incident::span)),
        data_loss: losses.in_all(incidents.iter().map(|incident| &incident.data_loss)),
        other_loss: losses.outside(&incidents.iter().map(Incident::span).collect::<Vec<_>>()),
        problems,
        incidents,
        hosts,
        since: cluster.window.start,
        is_cut_short: cluster.logged.is_some_and(|logged| cluster.window.end < logged.end),
        notices,
        client_errors,
        background: everyday::everyday(observations, background, suspects, links),
        blame,
        weak_settings: weak_settings.unwrap_or_default(),
        checked: gaps::checked(cluster, &groups),
        groups,
        clocks: clocks::remarks(observations, false),
        moved_clocks: clocks::remarks(observations, true),
        files: cluster.files.iter().map(|file| FileReport::of(cluster, file)).collect(),
        logged: hosts::watched_period(cluster)
            .map(|span| (cluster.moment(span.start, true), cluster.moment(span.end, true))),
    }
}
