//! Whose GC log is it? A host's `/dev/shm` holds those of every JVM on it, under names that do not say.

use super::builder::Builders;
use super::deployment::Deployments;
use super::gc_log::{GcLog, ProcessKey};
use super::paths;
use crate::model::{Part, Role};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// A server logs its first line within this long of its JVM's start.
const STARTING_TIME: Millis = 2 * MINUTE;
/// Tolerance between a JVM's start and a server's first line. The clock is the same, but stamps are in whole seconds.
const ROUNDING: Millis = 2 * SECOND;

/// A process on the host, with the times of its first lines.
type Candidate = (ProcessKey, Vec<Instant>);

/// Gives each GC log to its process, and returns the files that could belong to several.
pub fn join(mut logs: Vec<GcLog>, builders: &mut Builders<'_>, deployments: Deployments<'_>) -> Vec<usize> {
    logs.sort_by(|a, b| a.host.cmp(&b.host));
    let mut strays = Vec::new();
    for logs in logs.chunk_by_mut(|a, b| a.host == b.host) {
        let candidates = builders.starts_on(&logs[0].host);
        let mut all_starts: Vec<Instant> = candidates.iter().flat_map(|(_, starts)| starts.iter().copied()).collect();
        all_starts.dedup();

        let anchors: Vec<_> = logs.iter_mut().map(|log| log.anchor(&all_starts)).collect();
        let owners: Vec<_> = logs.iter().map(|log| owner(log, logs, &candidates, deployments)).collect();
        for ((log, owner), anchor) in logs.iter_mut().zip(owners).zip(anchors) {
            match owner {
                Some(owner) => builders.take_gc_log(owner, log, anchor),
                None => strays.push(log.index),
            }
        }
    }
    strays
}

fn owner(log: &GcLog, logs: &[GcLog], on_host: &[Candidate], deployments: Deployments<'_>) -> Option<ProcessKey> {
    if log.owner.is_some() {
        return log.owner.clone();
    }
    let stem = paths::stem(&log.name);
    let candidates = fitting_its_name(&named_for(log, deployments), on_host);
    if candidates.is_empty() {
        return Some((log.host.clone(), Role::Jvm, stem.into()));
    }

    let is_same_run = |other: &&GcLog| {
        paths::stem(&other.name) == stem || (other.jvm_start().is_some() && other.jvm_start() == log.jvm_start())
    };
    let (same_run, others): (Vec<&GcLog>, Vec<&GcLog>) = logs.iter().partition(is_same_run);
    let is_a_coordinators = |log: &GcLog| {
        let roles = named_for(log, deployments);
        !roles.is_empty() && roles.iter().all(|role| role.part() == Part::Coordinator)
    };
    let is_rival = |other: &&GcLog| ran_side_by_side(log, other) && is_a_coordinators(other) == is_a_coordinators(log);
    let rivals: Vec<&GcLog> = others.into_iter().filter(is_rival).collect();
    if let ([(only, _)], []) = (candidates.as_slice(), rivals.as_slice()) {
        return Some(only.clone());
    }

    let jvm_start = log.jvm_start().or(same_run.iter().find_map(|file| file.jvm_start()));
    let by_start = jvm_start.and_then(|start| first_to_log_after(start, &candidates, &rivals));
    by_start.or_else(|| by_collector(log, &candidates, &rivals, deployments)).cloned()
}

fn named_for(log: &GcLog, deployments: Deployments<'_>) -> Vec<Role> {
    let name = paths::stem(&log.name).to_lowercase();
    deployments.iter().flat_map(|deployment| deployment.gc_log_writers(&name)).copied().collect()
}

/// The processes that a GC log's name fits. If the name gives no role, the host's servers are preferred to its clients.
fn fitting_its_name<'a>(named_for: &[Role], on_host: &'a [Candidate]) -> Vec<&'a Candidate> {
    let has_server = on_host.iter().any(|((_, role, _), _)| !role.is_client());
    let fits = |role: Role| match named_for {
        [] => !(role.is_client() && has_server),
        roles => roles.contains(&role),
    };
    on_host.iter().filter(|((_, role, _), _)| fits(*role)).collect()
}

fn ran_side_by_side(a: &GcLog, b: &GcLog) -> bool {
    a.span().zip(b.span()).and_then(|(a, b)| a.intersect(b)).is_some_and(|both| both.length() > MINUTE)
}

/// The JVM that started last before a server's first line is that server.
fn first_to_log_after<'a>(
    jvm_start: Instant,
    candidates: &[&'a Candidate],
    rivals: &[&GcLog],
) -> Option<&'a ProcessKey> {
    let is_ours = |first_line: &Instant| {
        let between = Span::new(jvm_start + 1, *first_line + ROUNDING);
        let mut rival_starts = rivals.iter().filter_map(|rival| rival.jvm_start());
        (jvm_start - ROUNDING..jvm_start + STARTING_TIME).contains(first_line)
            && !rival_starts.any(|other| other > jvm_start && between.contains(other + ROUNDING))
    };
    let first_lines =
        candidates.iter().filter_map(|(key, starts)| Some((starts.iter().copied().filter(is_ours).min()?, key)));
    first_lines.min().map(|(_, key)| key)
}

/// The process that a GC log's collector points to, if no rival log's collector points to the same role.
fn by_collector<'a>(
    log: &GcLog,
    candidates: &[&'a Candidate],
    rivals: &[&GcLog],
    deployments: Deployments<'_>,
) -> Option<&'a ProcessKey> {
    let role_of =
        |log: &GcLog| deployments.iter().find_map(|deployment| deployment.role_with_collector(log.header.collector));
    let own = role_of(log)?;
    if rivals.is_empty() || rivals.iter().any(|rival| role_of(rival) == Some(own)) {
        return None;
    }
    let mut fitting = candidates.iter().map(|(key, _)| key).filter(|(_, role, _)| *role == own);
    fitting.next().filter(|_| fitting.next().is_none())
}
