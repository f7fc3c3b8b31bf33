//! When a client's errors could be the servers' doing.

use crate::cluster::Process;
use crate::model::{Kind, LONGEST_DELIVERY, Symptom, System};
use crate::products::observations::Observations;
use crate::time::{MINUTE, Millis, SECOND, SpanSet};

/// Margin before a server's trouble: clients notice it before a session runs out and the cluster does.
const BEFORE: Millis = 20 * SECOND;
/// Margin after a server's trouble: a record expires two minutes after it was held up, and routes come back sooner.
const AFTER: Millis = LONGEST_DELIVERY;
/// Margin after a server's start, in which it has yet to register and to learn its topics.
const SETTLING: Millis = 10 * SECOND;

pub fn server_trouble(observations: &Observations<'_>, system: System) -> SpanSet {
    server_faults(observations, system).union(&around_starts(observations, system))
}

pub fn around_starts(observations: &Observations<'_>, system: System) -> SpanSet {
    let servers = observations.cluster.processes.iter().filter(|process| is_a_server_of(process, system));
    let starts =
        servers.flat_map(|server| server.events.others()).filter(|event| matches!(event.kind, Kind::Started(_)));
    starts.map(|started| started.span().pad(MINUTE, SETTLING)).collect()
}

fn is_a_server_of(process: &Process, system: System) -> bool {
    process.role().system() == Some(system) && !process.role().is_client()
}

pub fn server_faults(observations: &Observations<'_>, system: System) -> SpanSet {
    let mut spans = Vec::new();
    for (process, signals) in observations.cluster.processes.iter().zip(&observations.signals) {
        if !is_a_server_of(process, system) {
            continue;
        }
        for signal in signals {
            let is_brief = signal.symptom.is_stall() && signal.span.length() < process.program.lone_stall;
            let is_minor = is_brief || signal.symptom.is_summary() || signal.symptom == Symptom::Backlog;
            // A slave holds no route, and answers no send.
            if !is_minor && !process.is_replica(signal.span.start) {
                spans.push(signal.span.pad(BEFORE, AFTER));
            }
        }
    }
    spans.into_iter().collect()
}
