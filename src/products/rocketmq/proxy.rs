//! A proxy passes its clients' sends on through a client of its own, and so logs their failures a second time.

use std::collections::BTreeSet;

use crate::cluster::{Cluster, LARGEST_SKEW};
use crate::model::{Attempt, Cause, ProcessId, Role, Symptom};
use crate::products::observations::Observations;
use crate::time::{Millis, SECOND, SpanSet};

/// Largest gap between a proxy's line and its client's about one failure. The proxy gives up a second earlier.
const SAME_FAILURE: Millis = 3 * SECOND;

/// Where clients tell of the same trouble, the proxy's lines only add which broker it was. They are never final.
pub fn merge_relayed_attempts(observations: &mut Observations<'_>) {
    let (cluster, relays) = (observations.cluster, relays(observations.cluster));
    if relays.is_empty() {
        return;
    }
    let attempts = &mut observations.attempts;
    let relayed: Vec<Attempt<'_>> = attempts.iter().filter(|each| relays.contains(&each.client)).cloned().collect();
    // A client of the proxy cannot know the broker.
    let is_through_a_proxy = |attempt: &Attempt<'_>| {
        attempt.error.broker.is_none()
            && cluster.processes[attempt.client].role() == Role::RocketClient
            && !relays.contains(&attempt.client)
    };
    let mut told = Vec::new();
    for attempt in attempts.iter_mut().filter(|attempt| is_through_a_proxy(attempt)) {
        told.push(attempt.line.span().pad(LARGEST_SKEW, LARGEST_SKEW));
        attempt.target = only_target_near(attempt, &relayed);
    }
    let told: SpanSet = told.into_iter().collect();
    attempts.retain(|attempt| !relays.contains(&attempt.client) || !told.meets(attempt.line.span()));
    attempts.iter_mut().filter(|attempt| relays.contains(&attempt.client)).for_each(|attempt| attempt.finals = 0);
}

/// Drops a proxy's rejections if they can only be a client's, or a client's logs show the same cause. The proxy only
/// relayed that client's requests.
pub fn drop_relayed_rejections(observations: &mut Observations<'_>) {
    let relays = relays(observations.cluster);
    let of_others = observations.attempts.iter().filter(|attempt| !relays.contains(&attempt.client));
    let causes: BTreeSet<_> = of_others.filter_map(Attempt::own_fault).chain([Cause::MissingTopic]).collect();
    for relay in relays {
        observations.signals[relay].retain(|signal| match signal.symptom {
            Symptom::Rejected(reason) => reason.cause().is_none_or(|cause| !causes.contains(&cause)),
            _ => true,
        });
    }
}

/// The clients inside proxies.
fn relays(cluster: &Cluster) -> BTreeSet<ProcessId> {
    // A proxy that has run for a while may have written nothing but its watermarks and its client's lines.
    let is_a_proxys = |name: &str| name.starts_with("proxy_watermark") || name.starts_with("broker_default");
    let side_logs = cluster.files.iter().filter(|file| is_a_proxys(file.name()));
    let proxies = cluster.with_logs_as(Role::RocketProxy).map(|(_, proxy)| &proxy.host);
    let hosts: BTreeSet<&String> = proxies.chain(side_logs.filter_map(|file| file.host.as_ref())).collect();
    let clients = cluster.with_logs_as(Role::RocketClient);
    clients
        .filter(|(_, client)| hosts.contains(&client.host) && !client.has_application_log())
        .map(|(id, _)| id)
        .collect()
}

/// The broker of the proxy's same errors at that time, if they all name one. `relayed` are in order of time.
fn only_target_near(attempt: &Attempt<'_>, relayed: &[Attempt<'_>]) -> Option<ProcessId> {
    let near = attempt.line.span().pad(SAME_FAILURE, SAME_FAILURE);
    let from = relayed.partition_point(|other| other.line.end() < near.start);
    let meanwhile = relayed[from..].iter().take_while(|other| other.line.end() <= near.end);
    let mut targets = meanwhile.filter(|other| other.code() == attempt.code()).filter_map(|other| other.target);
    targets.next().filter(|first| targets.all(|other| other == *first))
}
