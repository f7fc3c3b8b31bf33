//! Judges every group, tells the causes from the victims of a host's trouble, and gives each finding its incident.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::group_findings::{Found, backlog, backlog_of, detect, finding};
use super::loss::Losses;
use super::model::{Finding, GroupReport, Incident, Rates, Verdict, Victim};
use super::nearness::{NEARBY, QUIET};
use crate::episode::group::{GroupView, Progress, Step, flows, rebalances};
use crate::model::{Cause, ProcessId, Sign};
use crate::products::Observations;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// How long a group's trouble may outlast the host fault behind it. The group reads again within a few heartbeats.
const RECOVERY: Millis = 5 * MINUTE;

/// A backlog too large for a consumer that only starts late or stops early at an ordinary load, in messages.
const LARGE_BACKLOG: f64 = 50_000.0;

/// Whose trouble a detection is. The number is the id of a host's incident.
enum Blame {
    Own,
    /// An application's host has the same finding, with this verdict.
    SharedWithHost(usize, Verdict),
    Victim(usize),
}

/// Adds the groups' own incidents, and numbers all incidents anew in order of time. The worst group comes first.
pub fn judge(
    observations: &Observations<'_>,
    of_hosts: &mut [Finding],
    incidents: &mut Vec<Incident>,
    losses: &Losses<'_>,
) -> Vec<GroupReport> {
    let with_flows = observations.groups.all.par_iter().zip(flows(&observations.groups));
    let views: Vec<GroupView<'_>> =
        with_flows.map(|(group, flows)| GroupView::of(observations, group, flows)).collect();
    let blamed = |view| detect(view).into_iter().map(|found| (blame(view, &found, of_hosts), found)).collect();
    let found: Vec<Vec<(Blame, Found<'_>)>> = views.par_iter().map(blamed).collect();

    let own = found.iter().flatten().filter(|(blame, _)| matches!(blame, Blame::Own));
    let periods = Vec::from_iter(SpanSet::bridging(own.map(|(_, (_, detection))| detection.span), QUIET).iter());
    let first_id = incidents.len() + 1;
    incidents
        .extend(periods.iter().zip(first_id..).map(|(period, id)| own_incident(observations, id, *period, losses)));

    let mut reports = Vec::new();
    for (view, found) in views.iter().zip(&found) {
        let mut findings = Vec::new();
        for (blame, found @ (_, detection)) in found {
            match *blame {
                Blame::Own => {
                    let id = first_id + periods.partition_point(|period| period.end < detection.span.start);
                    findings.push(finding(view, found, id));
                }
                Blame::SharedWithHost(id, verdict) => {
                    findings.push(Finding { is_a_hosts_too: true, verdict, ..finding(view, found, id) })
                }
                Blame::Victim(id) => incidents[id - 1].victims.push(Victim {
                    group: view.group.name.to_string(),
                    what: detection.gist.clone(),
                    behind: backlog_of(view, detection),
                }),
            }
        }
        findings.iter().for_each(|finding| add_to(&mut incidents[finding.incident - 1], view, finding));
        let is_a_consumer =
            view.group.signals.is_empty() || view.group.signals.iter().any(|signal| !signal.sign.is_a_producers());
        if is_a_consumer || !findings.is_empty() {
            reports.push(report(view, findings, found));
        }
    }
    reports.sort_by_key(|group| Reverse((group.findings.first().map(Finding::harm), group.behind, group.verdict)));
    renumber(incidents, of_hosts.iter_mut().chain(reports.iter_mut().flat_map(|group| &mut group.findings)));
    reports
}

fn blame(view: &GroupView<'_>, (cause, detection): &Found<'_>, of_hosts: &[Finding]) -> Blame {
    let (span, processes) = (detection.span, &view.observations.cluster.processes);
    let is_a_member = |id| {
        view.group.signals.iter().any(|signal| signal.witness == id)
            || view.group.counts.iter().any(|count| count.witness == id)
    };
    for finding in of_hosts.iter().filter(|finding| finding.span().pad(NEARBY, NEARBY).meets(span)) {
        let Some(id) = finding.subject.process() else { continue };
        let role = processes[id].role();
        if finding.cause == Cause::SlowConsumer
            && *cause == Cause::SlowConsumer
            && role.system() == Some(view.group.system)
        {
            return Blame::SharedWithHost(finding.incident, finding.verdict);
        }
        let could_hold_it_up = if role.is_client() {
            matches!(finding.cause, Cause::GcPause | Cause::Freeze | Cause::OutOfMemory) && is_a_member(id)
        } else {
            role.system() == Some(view.group.system)
                && (finding.verdict == Verdict::Faulty || finding.downtime.is_some())
        };
        // A group's counts place the start of its trouble only to the minute.
        let reach = finding.span().pad(MINUTE, RECOVERY);
        if detection.may_be_a_victim && could_hold_it_up && reach.contains(span.start) && reach.contains(span.end) {
            return Blame::Victim(finding.incident);
        }
    }
    Blame::Own
}

/// An incident for a group's own fault. It has no client errors, since such a fault fails no send.
fn own_incident(observations: &Observations<'_>, id: usize, period: Span, losses: &Losses<'_>) -> Incident {
    let moment = |at| observations.cluster.moment(at, true);
    Incident {
        id,
        start: moment(period.start),
        end: moment(period.end),
        local_time: None,
        ongoing: false,
        planned: None,
        hosts: Vec::new(),
        groups: Vec::new(),
        victims: Vec::new(),
        times: 1,
        client_errors: None,
        impact: None,
        clients: Vec::new(),
        data_loss: losses.in_incident(period, &[]),
    }
}

/// The findings of one group come one after another.
fn add_to(incident: &mut Incident, view: &GroupView<'_>, finding: &Finding) {
    if incident.groups.last().is_none_or(|last| *last != view.group.name) {
        incident.groups.push(view.group.name.to_string());
    }
    if incident.hosts.is_empty() {
        incident.ongoing |= finding.ongoing;
        // The findings know whether their clocks are known.
        if finding.start.at == incident.start.at {
            (incident.start, incident.local_time) = (finding.start, finding.local_time.clone());
        }
        if finding.end.at == incident.end.at {
            incident.end = finding.end;
        }
    }
}

fn renumber<'a>(incidents: &mut [Incident], findings: impl Iterator<Item = &'a mut Finding>) {
    incidents.sort_by_key(Incident::span);
    let mut new_ids = vec![0; incidents.len()];
    for (incident, id) in incidents.iter_mut().zip(1..) {
        new_ids[incident.id - 1] = id;
        incident.id = id;
    }
    findings.for_each(|finding| finding.incident = new_ids[finding.incident - 1]);
}

fn report(view: &GroupView<'_>, mut findings: Vec<Finding>, found: &[(Blame, Found<'_>)]) -> GroupReport {
    findings.sort_by_key(|finding| Reverse(finding.harm()));
    let group = view.group;
    let piling_up =
        found.iter().map(|(_, (_, detection))| detection).filter(|detection| backlog_of(view, detection).is_some());
    let swamped = swamped_since(&view.progress);
    let since = piling_up.map(|detection| detection.span.start).chain(swamped).min();
    let unfaulted = if keeps_up(&view.progress) && swamped.is_none() { Verdict::Healthy } else { Verdict::Unknown };
    GroupReport {
        name: group.name.to_string(),
        system: group.system,
        topics: Vec::from_iter(BTreeSet::from_iter(group.topics.iter().map(ToString::to_string))),
        verdict: findings.first().map_or(unfaulted, |main| main.verdict),
        behind: group.listed_lag.or_else(|| backlog(view, Span::new(since?, Instant::MAX))),
        behind_is_exact: group.listed_lag.is_some(),
        rates: findings.first().and_then(|main| rates(view, main.span())),
        rebalances: untold_rebalances(view, &findings),
        findings,
    }
}

/// The group's rebalances outside any storm, except the first (its start) and those when its last member leaves.
fn untold_rebalances(view: &GroupView<'_>, findings: &[Finding]) -> Vec<(ProcessId, Instant)> {
    let storms = findings.iter().filter(|finding| finding.cause == Cause::RebalanceStorm).map(Finding::span);
    let ends = view.signals(Span::ALWAYS, |sign| sign == Sign::Emptied);
    let left_out: SpanSet = storms.chain(ends.iter().map(|end| end.span().pad(SECOND, 0))).collect();
    let spells = rebalances(view);
    let later = spells.iter().flat_map(|spell| spell.signals()).skip(1);
    later.filter(|signal| !left_out.contains(signal.at())).map(|signal| (signal.witness, signal.at())).collect()
}

/// The start of the last counted minute, if it left a large backlog. The group is then not known to keep up.
fn swamped_since(progress: &[Progress]) -> Option<Instant> {
    let last_minutes = progress.iter().filter_map(|progress| progress.steps.last());
    let swamped = last_minutes.filter(|step| step.due - step.read >= LARGE_BACKLOG && 2.0 * step.read < step.due);
    swamped.map(|step| step.minute.span().start).min()
}

/// Whether, on each of its topics, the group read its share in one of the last two minutes that were counted.
fn keeps_up(progress: &[Progress]) -> bool {
    let is_level = |progress: &Progress| progress.steps.iter().rev().take(2).any(|step| !step.is_short());
    !progress.is_empty() && progress.iter().all(is_level)
}

/// Messages due and read per second, minute by minute, on the topic where the group fell furthest behind.
fn rates(view: &GroupView<'_>, span: Span) -> Option<Rates> {
    let counted = view.progress.iter().filter(|progress| !progress.steps.is_empty());
    let worst = counted.max_by_key(|progress| progress.behind(span.start, span.end))?;
    let minute = |step: &Step| (step.minute.span(), step.due / 60.0, step.read / 60.0);
    Some(Rates { topic: worst.topic.to_string(), minutes: worst.steps.iter().map(minute).collect() })
}
