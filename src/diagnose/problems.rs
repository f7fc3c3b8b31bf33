//! A problem is one cause on one subject, through all of the logs. It is what is ranked, told and advised on.

use super::aftermath::quiet_needed;
use super::model::{Finding, Incident, Verdict};
use super::recurrence::recurrence;
use super::subject::Subject;
use crate::cluster::Cluster;
use crate::episode::Confidence;
use crate::model::{Cause, Downtime};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{Millis, Moment, SpanSet};
use schemars::JsonSchema;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Problem {
    /// The name of its host or its group.
    pub subject: String,
    /// `host` or `group`.
    pub kind: &'static str,
    #[schemars(with = "String")]
    pub cause: Cause,
    pub confidence: Confidence,
    pub verdict: Verdict,
    pub first: Moment,
    pub last: Moment,
    /// The ids of the incidents in which it came.
    pub incidents: Vec<usize>,
    /// The failed attempts that it explains or that fit it. Null when there is no client log, and for a group.
    pub client_errors: Option<usize>,
    /// After how many of those the application was told that the send failed. Null without an application's own log.
    pub final_failures: Option<usize>,
    pub status: Status,
    pub summary: Phrase,
    #[serde(skip)]
    pub whose: Subject,
    /// The id of its most harmful incident.
    #[serde(skip)]
    pub worst: usize,
    /// How often it came, if more than once.
    #[serde(skip)]
    pub recurrence: Option<Phrase>,
    /// How long the logs go on after its last time.
    #[serde(skip)]
    pub quiet: Option<Millis>,
    /// The host that has its broker's name now.
    #[serde(skip)]
    pub successor: Option<String>,
    /// If it came in several incidents: all its findings as one, and all those incidents as one.
    #[serde(skip)]
    pub whole: Option<Box<(Finding, Incident)>>,
}

/// At the end of the logs, or of `--until`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It is still so: down, silent, refusing or falling behind.
    Ongoing,
    /// It came more than once, and has not stayed away long enough to be called over.
    Recurring,
    /// A line shows the recovery, or it has stayed away for three times its longest pause.
    Over,
    /// Its host was retired, and a successor has its name.
    Replaced,
    /// The logs end too soon to tell.
    Unknown,
}

/// The worst first. `findings` are those of each incident, and `whole` sums up a problem that came in several.
pub fn problems(
    cluster: &Cluster,
    findings: &[Vec<Finding>],
    incidents: &[Incident],
    whole: impl Fn(&Finding, &[usize]) -> Option<(Finding, Incident)>,
) -> Vec<Problem> {
    let findings = findings.iter().flatten().filter(|finding| !finding.is_a_hosts_too);
    let mut alike: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
    findings.for_each(|finding| alike.entry((finding.subject.identity(), finding.cause)).or_default().push(finding));
    let mut ranked = Vec::new();
    for mut findings in alike.into_values() {
        findings.sort_by_key(|finding| finding.span());
        let Some(worst) = findings.iter().copied().max_by_key(|finding| finding.harm()) else { continue };
        let is_current = findings.iter().any(|finding| incidents[finding.incident - 1].ongoing);
        let explained: Option<usize> = findings.iter().map(|finding| finding.client_errors).sum();
        let is_still_down = findings
            .iter()
            .any(|finding| finding.ongoing && (finding.downtime.is_some() || finding.cause == Cause::FailedStart));
        let rank = (worst.gravity(), is_current, is_still_down, explained, worst.harm());
        ranked.push((Reverse(rank), problem(cluster, &findings, worst, &whole, incidents)));
    }
    ranked.sort_by(|(a, _), (b, _)| a.cmp(b));
    ranked.into_iter().map(|(_, problem)| problem).collect()
}

/// `findings` are in order of time.
fn problem(
    cluster: &Cluster,
    findings: &[&Finding],
    worst: &Finding,
    whole: impl Fn(&Finding, &[usize]) -> Option<(Finding, Incident)>,
    all: &[Incident],
) -> Problem {
    let (first, latest) = (findings[0], findings[findings.len() - 1]);
    let ids = Vec::from_iter(BTreeSet::from_iter(findings.iter().map(|finding| finding.incident)));
    let whole = if ids.len() > 1 { whole(worst, &ids) } else { None };
    let incidents = Vec::from_iter(ids.iter().map(|id| &all[id - 1]));
    let counts_finals =
        incidents.iter().any(|incident| incident.impact.as_ref().is_some_and(|impact| impact.final_failures.is_some()));
    let sum = |count: fn(&Finding) -> usize| findings.iter().map(|finding| count(finding)).sum();
    let successor = worst.subject.process().and_then(|id| cluster.successor_of(id)).map(|(_, next)| next.host.clone());
    // The steps of planned work are one incident, and each is a time of its own.
    let times = findings.chunk_by(|a, b| a.incident == b.incident && !a.is_planned);
    let starts = Vec::from_iter(times.map(|time| time[0].start));
    let spans: SpanSet = findings.iter().map(|finding| finding.span()).collect();
    Problem {
        subject: worst.subject.name().into(),
        kind: if worst.subject.host().is_some() { "host" } else { "group" },
        cause: worst.cause,
        confidence: whole.as_ref().map_or(worst, |(whole, _)| whole).confidence,
        verdict: worst.verdict,
        first: first.start,
        last: latest.end,
        client_errors: worst.client_errors.map(|_| sum(|finding| finding.linked_errors)),
        final_failures: worst.client_errors.filter(|_| counts_finals).map(|_| sum(|finding| finding.final_failures)),
        status: if successor.is_some() { Status::Replaced } else { status(latest, &spans, starts.len()) },
        summary: Phrase::of(Arg::Unknown),
        whose: worst.subject.clone(),
        worst: worst.incident,
        recurrence: recurrence(
            &starts,
            latest.end,
            phrase!("zone-name", zone = cluster.zone.as_ref().map(|zone| Arg::term(zone.to_string()))),
        ),
        quiet: latest.aftermath.map(|aftermath| aftermath.quiet),
        successor,
        whole: whole.map(Box::new),
        incidents: ids,
    }
}

fn status(latest: &Finding, spans: &SpanSet, times: usize) -> Status {
    let quiet = latest.aftermath.map_or(0, |aftermath| aftermath.quiet);
    let is_back = latest.downtime.is_some_and(|downtime| downtime != Downtime::Unknown);
    if latest.ongoing {
        Status::Ongoing
    } else if times > 1 && latest.cause != Cause::Restart && quiet < quiet_needed(spans) {
        Status::Recurring
    } else if is_back || latest.aftermath.is_some_and(|aftermath| aftermath.is_long_enough) {
        Status::Over
    } else {
        Status::Unknown
    }
}

impl Problem {
    pub fn owns(&self, finding: &Finding) -> bool {
        self.cause == finding.cause && self.whose.identity() == finding.subject.identity()
    }
}
