//! The broker that returned an error need not have caused it.
//!
//! After a timeout the client closes its connection and retries with the few milliseconds that are left. That retry
//! times out on a healthy broker, and closing that connection fails everything else in flight on it. A client
//! makes all its connections on one thread, so while those to one broker hang, those to the others time out as well.

use std::collections::{BTreeMap, HashMap};

use crate::cluster::Process;
use crate::model::{Attempt, ErrorCode, ProcessId, Role, USUAL_SEND_TIMEOUT};
use crate::products::common::was_refused;
use crate::products::observations::Observations;
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// Shortest wait taken as a client's `sendMsgTimeout`. A shorter one is the time left after a failed attempt.
const SHORTEST_TIMEOUT: Millis = 500;
/// How long one timeout causes further errors: until the connections are made again.
const AFTERMATH: Millis = 4 * SECOND;

pub fn shift_collateral_errors(observations: &mut Observations<'_>) {
    let Observations { cluster, attempts, .. } = observations;
    let is_unanswered = |attempt: &&mut Attempt<'_>| {
        attempt.code().is_unanswered() && cluster.processes[attempt.client].role() == Role::RocketClient
    };
    // All of this happens inside one client, and on its clock.
    let mut by_client: BTreeMap<ProcessId, Vec<&mut Attempt<'_>>> = BTreeMap::new();
    for attempt in attempts.iter_mut().filter(is_unanswered) {
        by_client.entry(attempt.client).or_default().push(attempt);
    }
    by_client.iter_mut().for_each(|(id, unanswered)| shift_in_one_client(&cluster.processes[*id], unanswered));
}

/// The client's `sendMsgTimeout`, as the first attempts that ran out of time show it.
fn send_timeout(unanswered: &[&mut Attempt<'_>]) -> Millis {
    let timeouts =
        unanswered.iter().filter(|attempt| attempt.code() == ErrorCode::Timeout && attempt.first_tries != Some(0));
    let longest = timeouts.map(|attempt| attempt.line.length()).max().filter(|longest| *longest >= SHORTEST_TIMEOUT);
    longest.map_or(USUAL_SEND_TIMEOUT, |longest| longest.min(USUAL_SEND_TIMEOUT))
}

fn shift_in_one_client(client: &Process, unanswered: &mut [&mut Attempt<'_>]) {
    let nearly_all_its_time = send_timeout(unanswered) * 5 / 6;
    unanswered.iter_mut().for_each(|attempt| attempt.waited_in_full = attempt.line.length() >= nearly_all_its_time);
    let silent = silent_brokers(unanswered);
    let mut first_attempts: HashMap<_, (Instant, Option<ProcessId>)> = HashMap::new();
    for attempt in unanswered {
        let (at, send) = (attempt.end(), attempt.error.send);
        let was_silent = |broker: &ProcessId| silent.get(broker).is_some_and(|spans| spans.contains(at));
        let silent_since = |broker: &ProcessId| Some(silent[broker].meeting(Span::point(at)).next()?.start);
        let first =
            first_attempts.get(&send).filter(|(then, _)| at - *then <= AFTERMATH).and_then(|(_, broker)| *broker);
        let culprit = match attempt.code() {
            ErrorCode::ConnectFailed if attempt.waited_in_full => {
                silent.keys().copied().filter(was_silent).min_by_key(silent_since)
            }
            _ => attempt.target.filter(was_silent).or_else(|| silent.keys().copied().find(was_silent)),
        };
        attempt.upstream = first.filter(|_| !attempt.waited_in_full).or(culprit);
        // A connection that is refused at once, with no timeout before it, was refused by the broker that it names.
        let is_plain_refusal = attempt.code() == ErrorCode::ConnectFailed
            && first.or(culprit).is_none()
            && was_refused(client, attempt.line.event());
        attempt.may_be_collateral = !attempt.waited_in_full && !is_plain_refusal;
        if send.is_some() && first.is_none() {
            first_attempts.insert(send, (at, attempt.upstream.or(attempt.target)));
        }
    }
}

/// When each broker left this client without an answer, and the aftermath of that.
fn silent_brokers(unanswered: &[&mut Attempt<'_>]) -> BTreeMap<ProcessId, SpanSet> {
    let timeouts = unanswered.iter().filter(|attempt| attempt.waited_in_full);
    SpanSet::by_key(timeouts.filter_map(|attempt| Some((attempt.target?, attempt.reach().pad(0, AFTERMATH)))))
}
