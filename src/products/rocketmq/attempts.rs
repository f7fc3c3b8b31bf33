//! The library, a framework and the application can each log the same failure. It is one attempt.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::Cluster;
use crate::model::{Attempt, ErrorCode, LoggedBy, ProcessId, Retrying, Role, count_attempts};
use crate::products::common::{logged_by, merged};
use crate::time::{Millis, SECOND};

/// Largest gap between the library's line and the application's about one failure. A loaded client's appenders lag.
const SAME_FAILURE: Millis = 5 * SECOND;

pub fn attempts_of(cluster: &Cluster, client: ProcessId) -> Vec<Attempt<'_>> {
    let below_the_application = logged_by(cluster, client, &[LoggedBy::Library, LoggedBy::Framework]);
    let (mut attempts, from_framework): (Vec<_>, Vec<_>) =
        below_the_application.partition(|attempt| !attempt.is_final());
    let unmatched = pair(&mut attempts, from_framework.into_iter());
    let mut attempts = merged([attempts, unmatched]);
    let unmatched = pair(&mut attempts, logged_by(cluster, client, &[LoggedBy::Application]));
    let mut attempts = merged([attempts, unmatched]);
    if attempts.iter().any(|attempt| attempt.first_tries.is_none() && attempt.finals < attempt.count) {
        number_sends(&mut attempts, cluster, client);
    }
    attempts
}

/// Some clients log no id. It can still be told which attempts are one send if all sends failed, or if each failed
/// once.
fn number_sends(attempts: &mut [Attempt<'_>], cluster: &Cluster, client: ProcessId) {
    let tries = |report: Attempt<'_>| match report.error.retrying {
        Retrying::GaveUpAfter(tries) => usize::from(tries) * usize::from(report.count),
        _ => usize::from(report.count),
    };
    let of_failed_sends: usize = logged_by(cluster, client, &[LoggedBy::Application]).map(tries).sum();
    let is_to_one_broker =
        attempts.iter().all(|attempt| attempt.target.is_some() && attempt.target == attempts[0].target);
    let masters = cluster.with_role(Role::RocketBroker).filter_map(|(_, broker)| broker.name);
    let has_another_master = masters.collect::<BTreeSet<_>>().len() > 1;
    let in_all = count_attempts(&*attempts);
    if of_failed_sends >= in_all {
        // There are as many sends as failures, so each is counted at its last attempt.
        attempts.iter_mut().for_each(|attempt| attempt.first_tries = Some(attempt.finals));
    } else if in_all == 1 || (is_to_one_broker && has_another_master) {
        // A retry goes to another broker.
        attempts.iter_mut().for_each(|attempt| attempt.first_tries = Some(attempt.count));
    }
}

/// Marks the attempts that `reports` repeat as final, and returns the reports that repeat none.
fn pair<'a>(attempts: &mut [Attempt<'a>], reports: impl Iterator<Item = Attempt<'a>>) -> Vec<Attempt<'a>> {
    // A send that ran out of time is reported as that, whatever its attempts met.
    let class =
        |error: ErrorCode| if error.is_unanswered() || error == ErrorCode::Other { ErrorCode::Timeout } else { error };
    let mut next_free: BTreeMap<ErrorCode, Place> = BTreeMap::new();
    let mut latest_target = BTreeMap::new();
    let mut unmatched = Vec::new();
    for report in reports {
        let (at, wanted) = (report.line.end(), class(report.code()));
        let next = next_free.entry(wanted).or_default();
        let is_near = |attempt: &Attempt<'_>| attempt.line.end() <= at + SAME_FAILURE;
        let is_passed = |attempt: &Attempt<'_>| {
            class(attempt.code()) != wanted
                || attempt.error.retrying == Retrying::Follows
                || attempt.line.end() < at - SAME_FAILURE
        };
        let mut left = report.count;
        while left > 0 {
            next.skip(
                attempts[next.index..].iter().take_while(|attempt| is_near(attempt) && is_passed(attempt)).count(),
            );
            let Some(attempt) = attempts.get_mut(next.index).filter(|attempt| is_near(attempt)) else { break };
            let repeated = left.min(attempt.count - next.paired);
            (left, next.paired) = (left - repeated, next.paired + repeated);
            attempt.finals = attempt.finals.max(next.paired);
            latest_target.insert(wanted, (at, attempt.target));
            next.skip(usize::from(next.paired == attempt.count));
        }
        if left > 0 {
            // Old clients drop lines under load, and their exceptions name no broker: its neighbours do.
            let neighbour = latest_target
                .get(&wanted)
                .filter(|(then, _)| at - *then <= SAME_FAILURE)
                .and_then(|(_, target)| *target);
            let target = report.target.or(neighbour);
            unmatched.push(Attempt { target, ..report.cut_to(left) });
        }
    }
    unmatched
}

/// The next attempt that a report could repeat.
#[derive(Default)]
struct Place {
    index: usize,
    /// How many of those that it stands for have a report.
    paired: u16,
}

impl Place {
    fn skip(&mut self, attempts: usize) {
        if attempts > 0 {
            *self = Self { index: self.index + attempts, paired: 0 };
        }
    }
}
