//! Which zone each file's stamps are in, from the most trustworthy source that has an answer.

use std::collections::BTreeMap;

use globset::GlobMatcher;
use rayon::prelude::*;

use super::align;
use super::deployment::Deployments;
use super::file_clock::{ClockSource, FileClock};
use super::hosts::Home;
use crate::read::{Digest, Recognised};
use crate::time::{Clock, Instant, Offset, Zone};

#[derive(Clone, Debug, Default)]
pub struct ZoneFlags {
    /// `--tz GLOB=ZONE`.
    pub forced: Vec<(GlobMatcher, Zone)>,
    /// `--tz ZONE`.
    pub fallback: Option<Zone>,
}

/// A clock for every file that is used.
pub fn settle(
    digests: &[Digest],
    recognised: &[Recognised],
    homes: &[Option<Home>],
    flags: &ZoneFlags,
    deployments: Deployments<'_>,
) -> Vec<Option<FileClock>> {
    let host = |index: usize| {
        homes[index].as_ref().filter(|_| recognised[index].skipped.is_none()).map(|home| home.host.as_str())
    };
    let used: Vec<(usize, &str)> = (0..digests.len()).filter_map(|index| Some((index, host(index)?))).collect();
    // A product's own zone is set apart from the host's, so each is only evidence for logs of its kind.
    let mut seen: BTreeMap<(&str, bool), Vec<(Instant, Offset)>> = BTreeMap::new();
    let mut clocks = vec![None; digests.len()];
    let shown: Vec<_> = used.par_iter().with_max_len(1).map(|(index, _)| offsets_shown(&digests[*index])).collect();
    for (&(index, host), (offsets, source)) in used.iter().zip(shown) {
        clocks[index] = Zone::observed(offsets.clone()).map(|zone| FileClock::new(zone, source));
        seen.entry((host, product_zone(&digests[index]).is_some())).or_default().extend(offsets);
    }
    let seen: BTreeMap<_, _> =
        seen.into_iter().filter_map(|(key, offsets)| Some((key, Zone::observed(offsets)?))).collect();
    for &(index, host) in &used {
        let (digest, shipped) = (&digests[index], product_zone(&digests[index]));
        let forced = flags.forced.iter().find(|(glob, _)| glob.is_match(&digest.origin.shown));
        let neighbours = seen.get(&(host, shipped.is_some()));
        let unedited = shipped.clone().filter(|shipped| neighbours.is_none_or(|zone| zone == shipped));
        clocks[index] = match (forced, clocks[index].take()) {
            (Some((_, zone)), _) => Some(FileClock::new(zone.clone(), ClockSource::Forced)),
            // An epoch at start-up does not show a later change to summer time, but the host's GC log does.
            (None, Some(own)) if own.source == ClockSource::Epoch && shipped.is_none() => {
                Some(FileClock { zone: neighbours.cloned().unwrap_or(own.zone), ..own })
            }
            (None, Some(own)) => Some(own),
            (None, None) if let Some(zone) = unedited => Some(FileClock::new(zone, ClockSource::ProductDefault)),
            (None, None) => neighbours
                .map(|zone| FileClock::new(zone.clone(), ClockSource::SameHost))
                .or_else(|| flags.fallback.clone().map(|zone| FileClock::new(zone, ClockSource::TzFlag))),
        };
    }
    align::settle_the_rest(digests, recognised, &used, &mut clocks, deployments);
    clocks
}

fn product_zone(digest: &Digest) -> Option<Zone> {
    digest.profile.as_ref()?.layout.zone.map(Zone::Fixed)
}

/// The offsets that the file itself shows: at each change, the last instant before and the first after.
fn offsets_shown(digest: &Digest) -> (Vec<(Instant, Offset)>, ClockSource) {
    let header = digest.profile.as_ref().and_then(|profile| profile.hints.gc.as_ref()?.header.jvm_start);
    let ends = digest.ends.iter().flat_map(|(first, last)| [*first, *last]).chain(header);
    let (mut stamped, mut by_epoch) = (Vec::new(), Vec::new());
    for (stamp, epoch) in
        ends.map(|stamp| (stamp, None)).chain(digest.events.iter().map(|event| (event.when, event.epoch())))
    {
        match (stamp.clock, epoch) {
            (Clock::Zoned(offset), _) => note_offset(&mut stamped, (stamp.at.with(offset), offset)),
            (Clock::Wall, Some(at)) if let Some(offset) = Offset::between(stamp.at, at) => {
                note_offset(&mut by_epoch, (at, offset))
            }
            _ => {}
        }
    }
    let shown = |offsets: Vec<_>, source| (!offsets.is_empty()).then_some((offsets, source));
    shown(stamped, ClockSource::Stamp)
        .or_else(|| shown(by_epoch, ClockSource::Epoch))
        .unwrap_or((digest.offset_seen.into_iter().collect(), ClockSource::Container))
}

fn note_offset(kept: &mut Vec<(Instant, Offset)>, seen: (Instant, Offset)) {
    match kept.as_mut_slice() {
        [.., first, last] if first.1 == seen.1 && last.1 == seen.1 => *last = seen,
        _ => kept.push(seen),
    }
}
