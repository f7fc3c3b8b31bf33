//! A client's lines about failed sends, as attempts.

use rayon::prelude::*;

use crate::cluster::Cluster;
use crate::model::{Attempt, Kind, LineRef, LoggedBy, ProcessId, Retries};

/// One attempt for each line that these layers of a client wrote.
pub fn logged_by<'a>(
    cluster: &'a Cluster,
    client: ProcessId,
    layers: &'static [LoggedBy],
) -> impl Iterator<Item = Attempt<'a>> {
    let mut retries = Retries::default();
    cluster.processes[client].events.send_errors().filter_map(move |event| match &event.kind {
        Kind::ClientError(error) if layers.contains(&error.logged_by) => {
            let target = error.broker.and_then(|label| cluster.resolve(label, client, event.end()));
            Some(Attempt {
                line: LineRef::of(event),
                error,
                client,
                target,
                upstream: None,
                reason: error.reason,
                count: error.lines,
                first_tries: retries.first_tries(error, event.end().0),
                finals: if error.logged_by == LoggedBy::Library { 0 } else { error.lines },
                is_stored_once: false,
                waited_in_full: false,
                may_be_collateral: false,
                skew_seconds: 0,
            })
        }
        _ => None,
    })
}

/// Merges lists of attempts, each in order of time, into one in that order.
pub fn merged<'a>(lists: impl IntoIterator<Item = Vec<Attempt<'a>>>) -> Vec<Attempt<'a>> {
    let mut lists = lists.into_iter().filter(|list| !list.is_empty()).peekable();
    let mut attempts = lists.next().unwrap_or_default();
    if lists.peek().is_some() {
        lists.for_each(|mut list| attempts.append(&mut list));
        attempts.par_sort_by_key(|attempt| attempt.line.end());
    }
    attempts
}
