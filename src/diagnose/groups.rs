//! What each group's findings and counts add up to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::group_findings::GroupSuspect;
use super::model::{Finding, GroupReport, Rates, Verdict};
use crate::episode::group::{GroupView, Progress, Step, rebalances};
use crate::model::{Cause, Group, ProcessId, Sign, System};
use crate::time::{Instant, SECOND, Span, SpanSet};

/// A backlog too large for a consumer that only starts late or stops early at an ordinary load, in messages.
const LARGE_BACKLOG: f64 = 50_000.0;

/// Every consumer group, and each producer group with a finding. The worst comes first.
pub fn groups(views: &[GroupView<'_>], suspects: &[Vec<GroupSuspect<'_>>], findings: Vec<Finding>) -> Vec<GroupReport> {
    let mut by_group: BTreeMap<(String, Option<System>), Vec<Finding>> = BTreeMap::new();
    for finding in findings {
        let (_, name, system) = finding.subject.identity();
        by_group.entry((name.into(), system)).or_default().push(finding);
    }
    let mut reports = Vec::new();
    for (view, suspects) in views.iter().zip(suspects) {
        let Group { name, system, signals, .. } = view.group;
        let findings = by_group.remove(&(name.to_string(), Some(*system))).unwrap_or_default();
        if !findings.is_empty() || signals.is_empty() || signals.iter().any(|signal| !signal.sign.is_a_producers()) {
            reports.push(report(view, findings, suspects));
        }
    }
    reports.sort_by_key(|group| Reverse((group.findings.first().map(Finding::harm), group.behind, group.verdict)));
    reports
}

fn report(view: &GroupView<'_>, mut findings: Vec<Finding>, suspects: &[GroupSuspect<'_>]) -> GroupReport {
    findings.sort_by_key(|finding| Reverse(finding.harm()));
    let group = view.group;
    let piling_up = suspects.iter().filter(|suspect| suspect.backlog().is_some());
    let swamped = swamped_since(&view.progress);
    let starts = BTreeSet::from_iter(piling_up.map(|suspect| suspect.detection.span().start).chain(swamped));
    let unfaulted = if keeps_up(&view.progress) && swamped.is_none() { Verdict::Healthy } else { Verdict::Unknown };
    GroupReport {
        name: group.name.to_string(),
        system: group.system,
        topics: Vec::from_iter(BTreeSet::from_iter(group.topics.iter().map(ToString::to_string))),
        verdict: findings.first().map_or(unfaulted, |main| main.verdict),
        behind: group
            .listed_lag
            .or_else(|| starts.iter().find_map(|since| view.backlog(Span::new(*since, Instant::MAX)))),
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

/// Whether, on each of its topics, the group read its share in one of the last two minutes that were counted, and had
/// made up for any earlier shortfall but for what two such minutes can leave.
fn keeps_up(progress: &[Progress]) -> bool {
    let is_level = |progress: &Progress| {
        let busiest = progress.steps.iter().map(|step| step.due).fold(0.0, f64::max);
        let has_made_up =
            !progress.has_no_filter() || progress.behind(Instant::MIN, Instant::MAX) as f64 <= 2.0 * busiest;
        has_made_up && progress.steps.iter().rev().take(2).any(|step| !step.is_short())
    };
    !progress.is_empty() && progress.iter().all(is_level)
}

/// Messages due and read per second, minute by minute, on the topic where the group fell furthest behind.
fn rates(view: &GroupView<'_>, span: Span) -> Option<Rates> {
    let counted = view.progress.iter().filter(|progress| !progress.steps.is_empty());
    let worst = counted.max_by_key(|progress| progress.behind(span.start, span.end))?;
    let minute = |step: &Step| (step.minute.span(), step.due / 60.0, step.read / 60.0);
    Some(Rates { topic: worst.topic.to_string(), minutes: worst.steps.iter().map(minute).collect() })
}
