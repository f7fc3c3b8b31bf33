//! Which notices bear on the answer.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Finding, GroupReport, Incident};
use super::notices::{NoticeReport, Prominence};
use crate::cluster::Cluster;
use crate::model::{Cause, Level, Rating, WordingKey};
use crate::time::{MINUTE, Millis, Span};

/// Margin around a fault for related lines: they begin a little before its first symptom, and go on after its last.
const AROUND_A_FAULT: Millis = MINUTE;
/// A message first seen this soon after its log begins is not taken to have begun with an incident.
const SETTLING: Millis = MINUTE / 2;

/// Count from which a notable INFO line is persistent. An election or a restart logs a few, a locked-out client many.
const PERSISTENT: u64 = 10;

pub fn assign(
    notices: &mut [NoticeReport],
    cluster: &Cluster,
    findings: &[Finding],
    groups: &[GroupReport],
    headline: Option<&Incident>,
) {
    let of_groups = groups.iter().flat_map(|group| &group.findings).flat_map(|finding| &finding.evidence);
    let cited_for_groups = BTreeSet::from_iter(of_groups.map(|line| (&line.file, line.line)));
    let mut loggers: BTreeMap<WordingKey, BTreeSet<String>> = BTreeMap::new();
    for notice in notices.iter() {
        loggers.entry(notice.key.clone()).or_default().insert(notice.host.clone());
    }
    let is_paste = cluster.is_paste();
    for notice in notices {
        let is_bound_up = |incident: &Incident| {
            let is_telling =
                began_with(notice, incident, cluster) || sets_apart(notice, &loggers[&notice.key], incident, cluster);
            is_telling && !is_an_echo(notice, incident, cluster, findings)
        };
        notice.prominence = match notice.rating {
            _ if cited_for_groups.contains(&(&notice.file, notice.line)) => Prominence::Counted,
            _ if is_paste && explain_nothing(findings) && (findings.is_empty() || notice.entry.is_some()) => {
                Prominence::InFull
            }
            Rating::Serious if !comes_with_a_finding(notice, findings) => Prominence::InFull,
            Rating::Routine => Prominence::Counted,
            _ if !is_paste && headline.is_some_and(is_bound_up) => Prominence::WithIncident,
            Rating::Serious => Prominence::Listed,
            _ if is_paste || notice.is_a_recurring_unknown_error() => Prominence::Listed,
            Rating::Notable
                if headline.is_none() && (notice.level >= Some(Level::Warn) || notice.count >= PERSISTENT) =>
            {
                Prominence::Listed
            }
            _ => Prominence::Counted,
        };
    }
}

pub fn explain_nothing(findings: &[Finding]) -> bool {
    findings.iter().all(|finding| finding.cause == Cause::Undetermined)
}

fn is_logged_in(notice: &NoticeReport, span: Span) -> bool {
    notice.spans.iter().any(|own| own.meets(span.pad(AROUND_A_FAULT, AROUND_A_FAULT)))
}

fn comes_with_a_finding(notice: &NoticeReport, findings: &[Finding]) -> bool {
    let is_then = |finding: &Finding| {
        notice.spans.is_empty() || !finding.end.at.is_dated() || is_logged_in(notice, finding.span())
    };
    findings.iter().any(|finding| finding.subject.host() == Some(&notice.host) && is_then(finding))
}

fn began_with(notice: &NoticeReport, incident: &Incident, cluster: &Cluster) -> bool {
    let Some(first) = notice.first.map(|first| first.at) else { return false };
    let mut logs =
        cluster.files.iter().filter(|file| file.host.as_ref() == Some(&notice.host)).filter_map(|file| file.span);
    incident.span().pad(AROUND_A_FAULT / 4, AROUND_A_FAULT).contains(first)
        && logs.any(|log| log.start + SETTLING < first)
}

/// A known complaint that says no more than the failed sends do: a client's, or a broker's about a client at fault.
fn is_an_echo(notice: &NoticeReport, incident: &Incident, cluster: &Cluster, findings: &[Finding]) -> bool {
    let mut own = cluster.with_logs().filter(|(_, process)| process.host == notice.host);
    let mut causes = findings.iter().filter(|finding| finding.incident == incident.id).map(|finding| finding.cause);
    let is_a_clients_fault = !incident.hosts.is_empty() && causes.all(Cause::is_a_rejection);
    let is_told =
        own.all(|(_, process)| process.role().is_client()) && incident.client_errors.is_some_and(|errors| errors > 0);
    notice.rating == Rating::Notable && (is_told || is_a_clients_fault)
}

/// Whether a host of the incident logs the notice during it, and none of that host's peers ever does.
fn sets_apart(notice: &NoticeReport, loggers: &BTreeSet<String>, incident: &Incident, cluster: &Cluster) -> bool {
    let own = cluster.with_logs().filter(|(_, process)| process.host == notice.host);
    let mut peers = own.flat_map(|(_, process)| cluster.with_role(process.role()));
    let has_a_peer = peers.any(|(_, peer)| peer.has_logs() && peer.host != notice.host);
    loggers.len() == 1 && incident.hosts.contains(&notice.host) && has_a_peer && is_logged_in(notice, incident.span())
}
