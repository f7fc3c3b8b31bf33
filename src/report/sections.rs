//! Chooses what a report shows beside the diagnosis: which incidents, over what period, and against which peer.

use std::collections::BTreeSet;

use super::flow::{FlowSeries, flow_series};
use super::series::{Series, series};
use super::surroundings::{Surroundings, surroundings};
use super::timeline::{Clients, Entry, timeline};
use crate::compare::{Comparison, Subject, compare_brokers};
use crate::diagnose::{Diagnosis, Finding, Verdict};
use crate::model::Cause;
use crate::products::Observations;
use crate::time::{MINUTE, Millis, Moment, SECOND, Span};

/// A section tells the problems that were at their worst in one incident. The overview lists every incident.
const MOST_SECTIONS: usize = 10;
const MOST_CHARTS: usize = 4;
/// As many small charts as fit one row. The last stands for all the brokers that are left.
const MOST_PEERS: usize = 5;
/// No more of an incident's findings have their evidence shown.
const MOST_CITING: usize = 12;
const MOST_TIMELINE_ROWS: usize = 20;
/// A chart shows a quarter of the incident's length on either side, and at least this.
const LEAST_MARGIN: Millis = MINUTE;
/// A timeline has what set the incident off, and the recovery up to the clients' next route refresh.
const LEAD_UP: Millis = 5 * SECOND;
const AFTERMATH: Millis = 30 * SECOND;

/// What the report shows of a period beyond the diagnosis itself.
pub struct Section {
    /// `None` for the logs as a whole.
    pub incident: Option<usize>,
    pub window: Span,
    pub start: Moment,
    pub series: Vec<Series>,
    /// Those of the other brokers.
    pub peers: Vec<Series>,
    pub flows: Vec<FlowSeries>,
    pub timeline: Vec<Entry>,
    pub surroundings: Surroundings,
    /// The host at fault against a healthy peer.
    pub comparison: Option<Comparison>,
}

pub fn sections(observations: &Observations<'_>, diagnosis: &Diagnosis) -> Vec<Section> {
    let cluster = observations.cluster;
    let logged = cluster.span();
    let section = |incident: Option<usize>, window: Span, findings: &[&Finding]| {
        let (series, peers) = lanes(observations, diagnosis, findings, window);
        Section {
            incident,
            window,
            start: cluster.moment(window.start, true),
            series,
            peers,
            surroundings: surroundings(
                cluster,
                findings.iter().take(MOST_CITING).flat_map(|finding| &finding.evidence),
            ),
            flows: flows(observations, diagnosis, incident, window),
            timeline: Vec::new(),
            comparison: findings
                .first()
                .and_then(|main| against_healthy_peer(observations, diagnosis, main, window.join(main.span()))),
        }
    };
    let mut seen = BTreeSet::new();
    let worst_times = diagnosis.problems.iter().map(|problem| problem.worst).filter(|id| seen.insert(*id));
    let mut incidents = Vec::from_iter(worst_times.map(|id| (&diagnosis.incidents[id - 1], diagnosis.told_in(id))));
    // Planned work that did no harm has its row in the overview.
    incidents.retain(|(incident, findings)| {
        incident.planned.is_none()
            || findings[0].verdict == Verdict::Faulty
            || incident.data_loss.is_alarming()
            || diagnosis.headline_incident == Some(incident.id)
    });
    incidents.truncate(MOST_SECTIONS);
    incidents.sort_by_key(|(incident, _)| incident.id);
    let sections = incidents.iter().map(|(incident, findings)| {
        let period = incident.span();
        let margin = LEAST_MARGIN.max(period.length() / 4);
        let window = logged.and_then(|logged| logged.intersect(period.pad(margin, margin))).unwrap_or(period);
        let timeline = timeline(
            observations,
            diagnosis,
            Some(incident.id),
            Clients::Folded,
            period.pad(LEAD_UP, AFTERMATH),
            MOST_TIMELINE_ROWS,
        );
        Section { timeline, ..section(Some(incident.id), window, findings) }
    });
    let overview = (diagnosis.incidents.len() != 1).then(|| section(None, logged.unwrap_or_default(), &[]));
    overview.into_iter().chain(sections).collect()
}

/// One for each process with a finding, and those of the other brokers. Without `findings`, all of them count.
fn lanes(
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    findings: &[&Finding],
    window: Span,
) -> (Vec<Series>, Vec<Series>) {
    let is_the_groups_own = !findings.is_empty() && findings.iter().all(|finding| finding.subject.host().is_none());
    if is_the_groups_own || !window.end.is_dated() {
        return Default::default();
    }
    let of_all = diagnosis.findings().filter(|_| findings.is_empty());
    let suspects = findings.iter().copied().chain(of_all).filter_map(|finding| finding.subject.process());
    let mut seen = BTreeSet::new();
    let charted: Vec<usize> = suspects.filter(|id| seen.insert(*id)).take(MOST_CHARTS).collect();
    let brokers = diagnosis.hosts.iter().flat_map(|host| &host.processes).filter(|process| process.is_judged());
    let others = brokers.map(|broker| broker.id).filter(|id| !charted.contains(id));
    let others = others.filter(|id| observations.cluster.processes[*id].has_logs());
    let lane = |id| series(observations, diagnosis, id, window);
    let mut peers = Vec::from_iter(others.map(lane));
    let rest = peers.split_off(peers.len().min(MOST_PEERS - 1));
    peers.extend(rest.into_iter().reduce(Series::shared_with));
    (charted.iter().copied().map(lane).collect(), peers)
}

/// Of the groups that fell behind in an incident.
fn flows(
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    incident: Option<usize>,
    window: Span,
) -> Vec<FlowSeries> {
    let fell_behind = |finding: &Finding| Some(finding.incident) == incident && finding.backlog.is_some();
    let groups = diagnosis.groups.iter().filter(|group| group.findings.iter().any(fell_behind));
    groups.filter_map(|group| flow_series(observations.cluster, group, window)).take(MOST_CHARTS).collect()
}

fn against_healthy_peer(
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    main: &Finding,
    window: Span,
) -> Option<Comparison> {
    let host = diagnosis.host_of(main).filter(|host| host.has_logs && main.cause != Cause::Restart)?;
    let own =
        host.processes.iter().find(|process| Some(process.id) == main.subject.process() && process.is_broker())?;
    let healthy = diagnosis.hosts.iter().filter(|peer| peer.verdict == Verdict::Healthy);
    let (name, peer) = healthy
        .flat_map(|peer| peer.processes.iter().map(move |process| (&peer.name, process)))
        .find(|(_, peer)| (peer.system, peer.role) == (own.system, own.role))?;
    let sides = [(&host.name, own.id), (name, peer.id)].map(|(name, process)| Subject::named(name, process, window));
    Some(compare_brokers(observations, diagnosis, &sides))
}
