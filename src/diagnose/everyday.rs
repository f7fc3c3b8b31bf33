//! Sums up the background that no finding accounts for.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::background::Background;
use super::blips::{Blip, Sort};
use super::link::Link;
use super::suspect::Suspect;
use crate::model::count_attempts;
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::Observations;
use crate::time::{Millis, Span};

/// Fewest blips needed to name the host that has most of them. With fewer, that means nothing.
const FEWEST_TO_NAME_A_HOST: usize = 10;

/// The small stalls and stray errors that came scattered over the logs. They are in no incident.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Everyday {
    pub summary: Phrase,
    /// Slow flushes and puts.
    pub store_stalls: usize,
    /// Times that a JVM stood still.
    pub pauses: usize,
    pub longest_stall_ms: Option<Millis>,
    /// Times that a follower was briefly out of the in-sync replicas.
    pub replica_drops: usize,
    /// These are among `client_errors.unexplained`.
    pub failed_attempts: usize,
}

pub fn everyday(
    observations: &Observations<'_>,
    background: &Background,
    suspects: &[Suspect<'_>],
    links: &[Link],
) -> Option<Everyday> {
    let mut troubled: Vec<Vec<Span>> = vec![Vec::new(); background.blips.len()];
    for suspect in suspects.iter().filter(|suspect| suspect.stands) {
        troubled[suspect.episode.id].push(suspect.span);
    }
    let unlinked = |blip: &Blip| {
        let places = blip.members.iter().filter(|place| links[**place].suspect.is_none());
        count_attempts(places.map(|place| &observations.attempts[*place]))
    };
    let mut blips: Vec<(&str, &Blip)> = Vec::new();
    for ((own, troubled), process) in background.blips.iter().zip(troubled).zip(&observations.cluster.processes) {
        let is_left = |blip: &&Blip| match blip.sort {
            Sort::Errors => unlinked(blip) > 0,
            // It is the effect of a stall, or too brief to speak of.
            Sort::Backlog => false,
            _ => !troubled.iter().any(|span| span.meets(blip.span)),
        };
        blips.extend(own.iter().filter(is_left).map(|blip| (process.host.as_str(), blip)));
    }
    if blips.is_empty() {
        return None;
    }

    let of_sort = |sort| blips.iter().map(|(_, blip)| *blip).filter(move |blip| blip.sort == sort);
    let longest = |sort| of_sort(sort).map(|blip| blip.span.length()).max();
    let [store_stalls, pauses, replica_drops] =
        [Sort::StoreStall, Sort::Pause, Sort::ReplicaDrop].map(|sort| of_sort(sort).count());
    let failed_attempts = of_sort(Sort::Errors).map(unlinked).sum();
    let parts = [
        longest(Sort::StoreStall).map(|longest| phrase!("everyday-store-stalls", count = store_stalls, longest)),
        longest(Sort::Pause).map(|longest| phrase!("everyday-pauses", count = pauses, longest)),
        (replica_drops > 0).then(|| phrase!("everyday-replica-drops", count = replica_drops)),
        (failed_attempts > 0).then(|| phrase!("everyday-attempts", count = failed_attempts)),
    ];
    let length = observations.cluster.span().map(Span::length);
    Some(Everyday {
        summary: phrase!("everyday", parts = Arg::list(parts.into_iter().flatten()), length, place = place(&blips)),
        store_stalls,
        pauses,
        longest_stall_ms: longest(Sort::StoreStall).max(longest(Sort::Pause)),
        replica_drops,
        failed_attempts,
    })
}

fn place(blips: &[(&str, &Blip)]) -> Phrase {
    let mut by_host: BTreeMap<&str, usize> = BTreeMap::new();
    blips.iter().for_each(|(host, _)| *by_host.entry(host).or_default() += 1);
    match by_host.iter().max_by_key(|(_, own)| **own) {
        Some((&host, &own)) if own == blips.len() => phrase!("everyday-on-one-host", host),
        Some((&host, &own)) if own >= FEWEST_TO_NAME_A_HOST && 4 * own >= 3 * blips.len() => {
            phrase!("everyday-mostly-on-one-host", host)
        }
        _ => phrase!("everyday-on-hosts", hosts = by_host.len()),
    }
}
