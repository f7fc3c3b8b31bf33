//! Which zone each file's stamps are in, from the most trustworthy source that has an answer.

use std::collections::BTreeMap;

use globset::GlobMatcher;
use rayon::prelude::*;

use super::align;
use super::deployment::Deployments;
use super::file_clock::{ClockSource, FileClock};
use super::hosts::Home;
use crate::model::ParsedEvent;
use crate::read::{Digest, Recognised};
use crate::stats::commonest;
use crate::time::{Clock, Instant, MINUTE, Millis, Offset, Stamp, Zone};

/// A server logs its first epoch within this long of its JVM's start.
const STARTING_TIME: Millis = 2 * MINUTE;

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
    let shown: Vec<Shown> = used.par_iter().with_max_len(1).map(|(index, _)| Shown::by(&digests[*index])).collect();
    let mut epochs: BTreeMap<&str, Vec<(Instant, Offset)>> = BTreeMap::new();
    for (&(index, host), shown) in used.iter().zip(&shown) {
        if shown.source == ClockSource::Epoch && product_zone(&digests[index]).is_none() {
            epochs.entry(host).or_default().extend(&shown.offsets);
        }
    }
    // A zone that the user names also knows the changes that no line shows.
    let zone_of = |offsets: Vec<(Instant, Offset)>, is_a_products: bool| {
        let agrees =
            |named: &Zone| !is_a_products && offsets.iter().all(|(at, offset)| named.offset_at(*at) == *offset);
        let named = flags.fallback.clone().filter(agrees);
        Zone::observed(offsets).map(|observed| named.unwrap_or(observed))
    };
    // A product's own zone is set apart from the host's, so each is only evidence for logs of its kind.
    let mut seen: BTreeMap<(&str, bool), Vec<(Instant, Offset)>> = BTreeMap::new();
    let mut clocks = vec![None; digests.len()];
    for (&(index, host), Shown { offsets, source }) in used.iter().zip(shown) {
        let (digest, epochs) = (&digests[index], epochs.get(host).map_or(&[][..], Vec::as_slice));
        if has_a_wrong_offset(digest, epochs) {
            let clock = |zone| FileClock { overrules_stamps: true, ..FileClock::new(zone, ClockSource::Epoch) };
            clocks[index] = Zone::observed(epochs.to_vec()).map(clock);
        } else {
            let zone = zone_of(offsets.clone(), product_zone(digest).is_some());
            clocks[index] = zone.map(|zone| FileClock::new(zone, source));
            seen.entry((host, product_zone(digest).is_some())).or_default().extend(offsets);
        }
    }
    let seen: BTreeMap<_, _> = seen
        .into_iter()
        .filter_map(|(key, offsets)| Some((key, zone_of(offsets, key.1).filter(Zone::is_one_places)?)))
        .collect();
    for &(index, host) in &used {
        let (digest, shipped) = (&digests[index], product_zone(&digests[index]));
        let forced = flags.forced.iter().find(|(glob, _)| glob.is_match(&digest.origin.shown));
        let neighbours = seen.get(&(host, shipped.is_some()));
        let unedited = shipped.clone().filter(|shipped| neighbours.is_none_or(|zone| zone == shipped));
        clocks[index] = match (forced, clocks[index].take()) {
            (Some((_, zone)), _) => {
                Some(FileClock { overrules_stamps: true, ..FileClock::new(zone.clone(), ClockSource::Forced) })
            }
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

/// The offsets that a file itself shows: at each change, the last instant before and the first after.
struct Shown {
    offsets: Vec<(Instant, Offset)>,
    source: ClockSource,
}

impl Shown {
    fn by(digest: &Digest) -> Self {
        let usual = digest.profile.as_ref().and_then(|profile| profile.hints.usual_stamp);
        let (mut stamped, mut by_epoch) = (Vec::new(), Vec::new());
        for stamp in usual.into_iter().chain(jvm_start(digest)).chain(digest.events.iter().map(|event| event.when)) {
            if let Clock::Zoned(offset) = stamp.clock {
                note_offset(&mut stamped, (stamp.at.with(offset), offset));
            }
        }
        for event in digest.events.iter().filter(|event| event.when.clock == Clock::Wall) {
            by_epoch.extend(event.epoch().and_then(|at| Some((at, Offset::between(event.when.at, at)?))));
        }
        by_epoch.extend(between_neighbours(digest));
        let has_no_offsets = usual.is_some_and(|usual| usual.clock == Clock::Wall);
        if has_no_offsets && !stamped.is_empty() && !(by_epoch.is_empty() && both_kinds_read_alike(digest)) {
            stamped.clear();
        }
        let sources = [(stamped, ClockSource::Stamp), (by_epoch, ClockSource::Epoch)];
        let (offsets, source) = (sources.into_iter().find(|(offsets, _)| !offsets.is_empty()))
            .unwrap_or((digest.offset_seen.into_iter().collect(), ClockSource::Container));
        Self { offsets, source }
    }
}

/// librdkafka stamps its lines with an epoch, among those of its application. Most such neighbours have to agree.
fn between_neighbours(digest: &Digest) -> Option<(Instant, Offset)> {
    let meeting = |[a, b]: &[ParsedEvent; 2]| match [a.when, b.when] {
        [epoch, wall] | [wall, epoch] if epoch.clock == Clock::Epoch && wall.clock == Clock::Wall => {
            epoch.instant().map(|at| (at, Offset::between(wall.at, at)))
        }
        _ => None,
    };
    let meetings = Vec::from_iter(digest.events.array_windows().filter_map(meeting));
    let usual = commonest(meetings.iter().map(|(_, offset)| *offset))??;
    let agreeing = Vec::from_iter(meetings.iter().filter(|(_, offset)| *offset == Some(usual)));
    let is_proven = 2 * agreeing.len() > meetings.len() && (agreeing.len() > 1 || usual.is_in_whole_hours());
    is_proven.then(|| (agreeing[0].0, usual))
}

fn jvm_start(digest: &Digest) -> Option<Stamp> {
    digest.profile.as_ref()?.hints.gc.as_ref()?.header.jvm_start
}

/// Whether most neighbouring stamps with and without an offset show about the same time.
/// Only then is the offset applied to those without one.
fn both_kinds_read_alike(digest: &Digest) -> bool {
    let (first, last) = digest.ends.unzip();
    let stamps = Vec::from_iter(first.into_iter().chain(digest.events.iter().map(|event| event.when)).chain(last));
    let meetings = stamps
        .array_windows()
        .filter(|[a, b]| a.has_date() && b.has_date() && (a.clock == Clock::Wall) != (b.clock == Clock::Wall));
    let alike = meetings.clone().filter(|[a, b]| (a.at.0 - b.at.0).abs() <= Offset::HALF_A_STEP).count();
    2 * alike > meetings.count()
}

/// A GC log that reads as the server's log did at the same start, but names another offset than that one's epoch proves.
/// Java 8 on macOS has been seen to print the wrong sign.
fn has_a_wrong_offset(digest: &Digest, epochs: &[(Instant, Offset)]) -> bool {
    let Some(Stamp { at: start, clock: Clock::Zoned(printed), .. }) = jvm_start(digest) else { return false };
    epochs.iter().any(|(at, proven)| *proven != printed && (at.at(*proven).0 - start.0).abs() <= STARTING_TIME)
}

fn note_offset(kept: &mut Vec<(Instant, Offset)>, seen: (Instant, Offset)) {
    match kept.as_mut_slice() {
        [.., first, last] if first.1 == seen.1 && last.1 == seen.1 => *last = seen,
        _ => kept.push(seen),
    }
}
