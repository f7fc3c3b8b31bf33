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
pub use gc_figures::GcFigures;
pub use headroom::Headroom;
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

use crate::causes::{FOR_LEFTOVERS, contest, detect};
use crate::episode::{Detection, Episode, Rule};
use crate::model::Cause;
use crate::phrase::{Arg, Phrase};
use crate::products::{Observations, product_of};
use background::Background;
use impact::Ledger;
use link::{Fit, Linked, Links};
use loss::Losses;
use model::FileReport;
use suspect::Suspect;

pub fn diagnose(observations: &Observations<'_>) -> Diagnosis {
    let cluster = observations.cluster;
    let (mut diagnosis, mut collectors): (_, Vec<_>) = rayon::join(
        || judge(observations),
        || cluster.processes.par_iter().with_max_len(1).map(|process| GcFigures::of(cluster, process)).collect(),
    );
    for process in diagnosis.hosts.iter_mut().flat_map(|host| &mut host.processes) {
        process.gc = collectors[process.id].take();
    }
    let summaries =
        diagnosis.problems.par_iter().map(|problem| summary::of_problem(&diagnosis, problem)).collect::<Vec<_>>();
    diagnosis.problems.iter_mut().zip(summaries).for_each(|(problem, summary)| problem.summary = summary);
    diagnosis.summary = summary::summary(&diagnosis, cluster.is_paste())
        .unwrap_or_else(|| all_clear::summary(&diagnosis, cluster.is_paste()));
    diagnosis
}

fn judge(observations: &Observations<'_>) -> Diagnosis {
    let background = Background::of(observations);
    let mut episodes = episodes::episodes(observations, &background);
    let detections: Vec<_> = episodes.par_iter_mut().map(contest).collect();
    let suspects = episodes
        .iter()
        .zip(detections)
        .flat_map(|(episode, found)| found.into_iter().map(move |(rule, detection)| suspect(episode, rule, detection)));
    let mut suspects: Vec<Suspect<'_>> = suspects.collect();
    let mut links = link::link(observations, &mut suspects);
    links.widen(observations, &mut suspects);
    verdict::keep_recurring(observations, &mut suspects);

    let leftovers = episodes::leftovers(observations, &episodes, &suspects, &links, &background);
    for episode in &leftovers {
        if let Some(suspect) =
            FOR_LEFTOVERS.iter().find_map(|rule| Some(suspect(episode, rule, detect(rule, episode)?)))
        {
            let fit = if suspect.cause() == Cause::Undetermined { Fit::Unexplained } else { Fit::Explained };
            links.book(observations, &episode.attempts, suspects.len(), fit);
            suspects.push(Suspect { stands: suspect.stands || !episode.attempts.is_empty(), ..suspect });
        }
    }
    let linked = links.by_suspect(observations, suspects.len());
    for (suspect, attempts) in suspects.iter_mut().zip(&linked) {
        suspect.verdict = verdict::of_finding(suspect, attempts);
    }
    shared::note_shared_stalls(&mut suspects);
    assemble(observations, &suspects, &links, &linked, &background)
}

fn assemble(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    links: &Links,
    linked: &Linked<'_>,
    background: &Background,
) -> Diagnosis {
    let cluster = observations.cluster;
    let gatherings = gathering::gatherings(suspects);
    let mut gathering_of = vec![None; suspects.len()];
    for (index, gathering) in gatherings.iter().enumerate() {
        gathering.members.iter().for_each(|member| gathering_of[*member] = Some(index));
    }
    let blame = links.blame(observations, suspects);
    let ledger = Ledger { observations, links, blame: &blame };
    let (mut findings, client_errors) = rayon::join(
        || finding::findings(observations, suspects, linked, &gatherings, &gathering_of),
        || impact::client_errors(ledger, 0..blame.len()),
    );
    let attempts = impact::attempts_of_each(ledger, &gatherings, &gathering_of, background);
    let losses = Losses::of(observations);
    let mut incidents =
        impact::incidents(ledger, suspects, &gatherings, &attempts, &findings, client_errors.as_ref(), &losses);
    let groups = groups::judge(observations, &mut findings, &mut incidents, &losses);
    let of_groups = groups.iter().flat_map(|group| &group.findings).filter(|finding| !finding.is_a_hosts_too);
    let wholes = whole::wholes(observations, suspects, linked, &gatherings);
    let problems = problems::problems(cluster, findings.iter().chain(of_groups), wholes, &incidents);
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
    Diagnosis {
        schema: SCHEMA,
        summary: Phrase::of(Arg::Unknown),
        time_zone: cluster.zone.as_ref().map(ToString::to_string),
        headline_incident,
        missing: gaps::missing(observations, &hosts, &notices, headline.map(Incident::span)),
        data_loss: losses.in_all(incidents.iter().map(|incident| &incident.data_loss)),
        other_loss: losses.outside(&incidents.iter().map(Incident::span).collect::<Vec<_>>()),
        problems,
        incidents,
        hosts,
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
        logged: cluster.span().map(|span| (cluster.moment(span.start, true), cluster.moment(span.end, true))),
    }
}

fn suspect<'a>(episode: &'a Episode<'a>, rule: &'static Rule, detection: Detection<'a>) -> Suspect<'a> {
    let (span, stands) = (detection.spans.hull().unwrap_or(episode.window), verdict::stands_alone(episode, &detection));
    Suspect { episode, rule, detection, span, stands, verdict: Verdict::Warning, coincides_with: Vec::new() }
}
