//! The last resort for a clock: the offset at which a host's trouble lines up with everyone else's.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use super::connections::Connections;
use super::deployment::Deployments;
use super::file_clock::{ClockSource, FileClock, brokers_zone};
use crate::model::{ParsedEvent, Writer};
use crate::read::{Digest, Recognised};
use crate::stats::even_sample;
use crate::time::{Clock, Instant, Local, Millis, Offset, SECOND, Span, SpanSet, Zone};

/// Tolerance when matching trouble across logs: a client gives up after 3 s, and clocks differ by a few more.
const SLACK: Millis = 5 * SECOND;
/// Largest clock difference allowed for. A clock that is never synchronised can drift this far.
pub const LARGEST_SKEW: Millis = 120 * SECOND;
/// Fewest seconds of trouble that must match at an offset. Fewer match by chance at one of the hundred offsets.
const FEWEST_MATCHES: usize = 3;
/// An offset wins clearly with this many times the matches of any other.
const CLEAR_LEAD: usize = 2;

/// Gives every file in `used` a clock. Servers go first, so that clients can be aligned with them.
pub fn settle_the_rest(
    digests: &[Digest],
    recognised: &[Recognised],
    used: &[(usize, &str)],
    clocks: &mut [Option<FileClock>],
    deployments: Deployments<'_>,
) {
    let is_client = |index: usize| recognised[index].writer.is_some_and(Writer::is_client);
    for clients in [false, true] {
        let servers_placed = used.iter().any(|(index, _)| !is_client(*index) && clocks[*index].is_some());
        let mut groups: BTreeMap<(&str, Option<ClockSource>), Vec<usize>> = BTreeMap::new();
        for &(index, host) in used.iter().filter(|(index, _)| is_client(*index) == clients) {
            let source = clocks[index].as_ref().map(|clock| clock.source);
            // A client's logging pattern is often edited, so what is only inferred about it is checked.
            if source.is_none()
                || (clients && matches!(source, Some(ClockSource::ProductDefault | ClockSource::SameHost)))
            {
                groups.entry((if clients || servers_placed { host } else { "" }, source)).or_default().push(index);
            }
        }
        if groups.is_empty() {
            continue;
        }
        let in_group = |index: &usize| groups.values().any(|group| group.binary_search(index).is_ok());
        let placed = used
            .par_iter()
            .with_max_len(1)
            .filter(|(index, _)| !in_group(index))
            .filter_map(|(index, _)| Some((&digests[*index], clocks[*index].as_ref()?)));
        let reference = placed
            .map(|(digest, clock)| Reference::of(digest, clock, deployments))
            .reduce(Reference::default, Reference::and);
        let loosely = [LARGEST_SKEW, Offset::HALF_A_STEP]
            .map(|skew| Reference { trouble: reference.trouble.pad(skew, skew), ..Reference::default() });
        let usual = brokers_zone(clocks, recognised);
        let servers = used.iter().filter(|(index, _)| clients && !is_client(*index));
        let known = servers.filter_map(|(index, _)| Some((&digests[*index], clocks[*index].as_ref()?)));
        let has_ids = groups
            .values()
            .flatten()
            .any(|index| digests[*index].events.iter().any(|event| event.client_id().is_some()));
        let connections = Connections::of(known.filter(|(_, clock)| has_ids && clock.source.is_known()));
        for group in groups.into_values() {
            let files: Vec<&Digest> = group.iter().map(|index| &digests[*index]).collect();
            let guess = clocks[group[0]].clone();
            // An id that both sides logged outweighs any likeness of their trouble.
            if let Some(zone) = connections.zone_of(&files) {
                let clock =
                    guess.filter(|guess| guess.zone == zone).unwrap_or(FileClock::new(zone, ClockSource::Connection));
                group.iter().for_each(|index| clocks[*index] = Some(clock.clone()));
                continue;
            }
            let zone =
                guess.as_ref().map(|clock| clock.zone.clone()).or(usual.clone()).unwrap_or(Zone::Fixed(Offset::UTC));
            // An offset against clocks that are themselves assumed orders the events, but dates none of them.
            let source = if usual.is_some() { ClockSource::Aligned } else { ClockSource::Assumed };
            let by_overlap = reference.only_overlapping_zone(&files);
            let marks = seconds_of_trouble(&files, deployments);
            let best = reference.best_zone(&marks, &zone, by_overlap.as_ref());
            // Its clock may be off as well. That loose a match is trusted only to confirm a zone, or for a whole hour.
            let is_plausible = |best: &Zone| *best == zone || is_in_whole_hours(best);
            let best = best
                .or_else(|| loosely.iter().find_map(|loose| loose.best_zone(&marks, &zone, None).filter(is_plausible)));
            let clock = match (best, guess) {
                (Some(best), Some(guess)) if best == guess.zone => guess,
                (Some(best), _) => {
                    FileClock { fitted: by_overlap.as_ref() != Some(&best), ..FileClock::new(best, source) }
                }
                (None, guess) => guess.unwrap_or(FileClock::new(zone, ClockSource::Assumed)),
            };
            group.iter().for_each(|index| clocks[*index] = Some(clock.clone()));
        }
    }
}

#[derive(Default)]
struct Reference {
    trouble: SpanSet,
    logged: SpanSet,
}

impl Reference {
    fn of(digest: &Digest, clock: &FileClock, deployments: Deployments<'_>) -> Self {
        let instant = |stamp| clock.instant(stamp, None);
        let ends = digest.ends.into_iter().flat_map(|(first, last)| [first, last]).filter_map(instant);
        let spans = |event: &ParsedEvent| {
            let span = Span::ending(instant(event.when)?, event.duration_ms as Millis);
            // What matters of a run of periodic lines is that it began and ended.
            Some(if event.is_run() { [Span::point(span.start), Span::point(span.end)] } else { [span; 2] })
        };
        let mut latest = None;
        // Lines without a length add nothing to the trouble of their second.
        let is_news = |event: &&ParsedEvent| {
            let second = Some(event.when.at.0 / SECOND);
            let is_news = (second != latest || event.duration_ms > 0.0) && is_trouble(event, deployments);
            latest = if is_news { second } else { latest };
            is_news
        };
        let trouble = digest.events.iter().filter(is_news).filter_map(spans).flatten();
        Self {
            trouble: trouble.map(|span| span.pad(SLACK, SLACK)).collect(),
            logged: Span::around(ends.map(Span::point)).into_iter().collect(),
        }
    }

    fn and(self, other: Self) -> Self {
        Self { trouble: self.trouble.union(&other.trouble), logged: self.logged.union(&other.logged) }
    }

    /// `guess` if the files agree with it about as well as with anything, or else a clear winner.
    fn best_zone(&self, marks: &[Local], guess: &Zone, by_overlap: Option<&Zone>) -> Option<Zone> {
        let matches =
            |zone: &Zone| marks.iter().filter(|mark| self.trouble.contains(zone.instant(**mark, None))).count();
        let mut scores: Vec<(usize, Zone)> =
            Offset::all().map(Zone::Fixed).map(|zone| (matches(&zone), zone)).collect();
        scores.sort_by_key(|(matches, _)| Reverse(*matches));
        let (best, runner_up) = (scores[0].0, scores[1].0);
        if best > 0 && CLEAR_LEAD * matches(guess) > best {
            return (best >= FEWEST_MATCHES || runner_up == 0).then(|| guess.clone());
        }
        // Few places have an odd offset, and there are three times as many to line up by chance.
        let is_likely = is_in_whole_hours(&scores[0].1) || 2 * best > marks.len();
        if best >= FEWEST_MATCHES && best >= CLEAR_LEAD * runner_up && is_likely {
            return Some(scores.swap_remove(0).1);
        }
        by_overlap.filter(|only| marks.is_empty() || matches(only) > 0).cloned()
    }

    /// The zone at which these files overlap the other logs, if there is only one, as with short logs.
    fn only_overlapping_zone(&self, files: &[&Digest]) -> Option<Zone> {
        let ends = files
            .iter()
            .filter_map(|digest| digest.ends)
            .flat_map(|(first, last)| [first, last])
            .filter(|stamp| stamp.clock == Clock::Wall);
        let span = Span::around(ends.map(|stamp| Span::point(Instant(stamp.at.0))))?;
        let mut overlapping = Offset::all().filter(|offset| self.logged.meets(span.shift(-offset.millis())));
        match (overlapping.next(), overlapping.next()) {
            (Some(only), None) => Some(Zone::Fixed(only)),
            _ => None,
        }
    }
}

fn is_in_whole_hours(zone: &Zone) -> bool {
    matches!(zone, Zone::Fixed(offset) if offset.is_in_whole_hours())
}

/// An even sample of the seconds in which the files' own clocks saw trouble.
fn seconds_of_trouble(files: &[&Digest], deployments: Deployments<'_>) -> Vec<Local> {
    let events = files.iter().flat_map(|digest| &digest.events);
    let trouble = events.filter(|event| event.when.clock == Clock::Wall && is_trouble(event, deployments));
    let mut seconds: Vec<Local> = trouble.map(|event| Local(event.when.at.0 / SECOND * SECOND)).collect();
    seconds.dedup();
    even_sample(&seconds).copied().collect()
}

fn is_trouble(event: &ParsedEvent, deployments: Deployments<'_>) -> bool {
    deployments.iter().any(|deployment| deployment.is_trouble(event))
}
