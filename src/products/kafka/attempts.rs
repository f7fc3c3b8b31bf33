//! The library logs only the attempts that it will retry, so a final failure is one more.

use std::collections::{BTreeMap, VecDeque};

use super::producers::{Producer, producers};
use crate::cluster::Cluster;
use crate::model::{Attempt, LONGEST_DELIVERY, LoggedBy, Name, ProcessId};
use crate::products::common::{logged_by, merged};
use crate::time::{Instant, SECOND};

pub fn attempts_of(cluster: &Cluster, client: ProcessId) -> Vec<Attempt<'_>> {
    let producers = producers(&cluster.processes[client], Instant::MAX);
    let is_stored_once = !producers.is_empty() && producers.iter().all(Producer::retries_safely);
    let retried = logged_by(cluster, client, &[LoggedBy::Library]).map(|attempt| Attempt { is_stored_once, ..attempt });
    let mut attempts = merged([retried.collect(), final_failures(cluster, client)]);
    count_first_tries(&mut attempts);
    attempts
}

/// A client's final failures, each once. Spring logs a failure first, and the application may log it again.
fn final_failures(cluster: &Cluster, client: ProcessId) -> Vec<Attempt<'_>> {
    let by_spring: Vec<Attempt<'_>> = logged_by(cluster, client, &[LoggedBy::Framework]).collect();
    let mut unrepeated: VecDeque<_> = by_spring.iter().map(|attempt| (attempt.line.end(), attempt.count)).collect();
    let mut by_the_application = Vec::new();
    for attempt in logged_by(cluster, client, &[LoggedBy::Application]) {
        let (at, mut new) = (attempt.line.end(), attempt.count);
        while unrepeated.pop_front_if(|(logged, lines)| *logged < at - SECOND || *lines == 0).is_some() {}
        for (_, lines) in unrepeated.iter_mut().take_while(|(logged, _)| *logged <= at + SECOND) {
            let repeated = new.min(*lines);
            (new, *lines) = (new - repeated, *lines - repeated);
            if new == 0 {
                break;
            }
        }
        by_the_application.extend((new > 0).then(|| attempt.cut_to(new)));
    }
    merged([by_spring, by_the_application])
}

/// The batches of one partition that have been retried and have not failed for good.
struct Retried {
    batches: usize,
    last_tried: Instant,
}

impl Retried {
    fn is_open(&self, at: Instant) -> bool {
        self.batches > 0 && at - self.last_tried <= LONGEST_DELIVERY
    }
}

/// The batches that are being retried, by partition.
type Open = BTreeMap<Option<Name>, Retried>;

fn count_first_tries(attempts: &mut [Attempt<'_>]) {
    let mut open = Open::new();
    // In a storm the order within a second is lost, so its retries go before its failures.
    for second in attempts.chunk_by_mut(|a, b| a.line.end().floor(SECOND) == b.line.end().floor(SECOND)) {
        second.iter_mut().filter(|attempt| !attempt.is_final()).for_each(|retry| begin_batches(retry, &mut open));
        second.iter_mut().filter(|attempt| attempt.is_final()).for_each(|failure| end_batches(failure, &mut open));
    }
}

fn begin_batches(retry: &mut Attempt<'_>, open: &mut Open) {
    let (at, begun) = (retry.line.end(), *retry.first_tries.get_or_insert(retry.count));
    let retried = open.entry(retry.error.topic).or_insert(Retried { batches: 0, last_tried: at });
    let earlier = if retried.is_open(at) { retried.batches } else { 0 };
    *retried = Retried { batches: earlier + usize::from(begun), last_tried: at };
}

/// A final failure ends a batch that was being retried, if there is one. Otherwise it is a first try too.
fn end_batches(failure: &mut Attempt<'_>, open: &mut Open) {
    let mut unmatched = failure.count;
    while unmatched > 0
        && let Some(retried) = likeliest_to_fail(open, failure)
    {
        let ended = retried.batches.min(unmatched.into());
        retried.batches -= ended;
        unmatched -= ended as u16;
    }
    failure.first_tries = Some(unmatched);
}

/// The partition that the line names, or else the one that was retried last.
fn likeliest_to_fail<'a>(open: &'a mut Open, failure: &Attempt<'_>) -> Option<&'a mut Retried> {
    let is_open = |retried: &&mut Retried| retried.is_open(failure.line.end());
    match failure.error.topic {
        named @ Some(_) => open.get_mut(&named).filter(is_open),
        None => open.values_mut().filter(is_open).max_by_key(|retried| retried.last_tried),
    }
}
