//! Why a process got no CPU: a quota, the hypervisor, or swap.

use super::lines::{SLACK, during, undated};
use crate::episode::{Detection, Episode};
use crate::model::{Cause, HostFact, HostLine};
use crate::phrase::phrase;
use crate::time::{Millis, SECOND};

/// Share of CPU periods throttled that counts as heavy. Most containers with a limit are throttled now and then.
const HEAVY_THROTTLING: f64 = 0.25;
const HEAVY_STEAL_PERCENT: u8 = 20;
/// Pages a second (1 MiB) that count as heavy swapping. Any host with swap reads back an idle page or two.
const HEAVY_SWAPPING_PAGES: u32 = 256;

/// Only a freeze is explained by these. They make any other stall worse.
pub fn explain<'a>(cause: Cause, episode: &Episode<'a>, mut found: Detection<'a>) -> Detection<'a> {
    let lines = during(episode, &found.spans.pad(0, SECOND));
    let worst = |measure: fn(HostFact) -> Option<u32>| {
        lines.iter().filter_map(|each| Some((measure(each.fact)?, *each))).max_by_key(|(figure, _)| *figure)
    };
    let mut reasons = Vec::new();
    if let Some((percent, proof)) = worst(stolen).filter(|(percent, _)| *percent >= HEAVY_STEAL_PERCENT.into()) {
        reasons.push((phrase!("cpu-stolen", percent), proof, Some(phrase!("host-move-the-machine"))));
    }
    if let Some((pages, proof)) = worst(swapped).filter(|(pages, _)| *pages >= HEAVY_SWAPPING_PAGES) {
        reasons.push((phrase!("cpu-swapping", pages), proof, Some(phrase!("host-stop-swapping"))));
    }
    for proof in during(episode, &found.spans.pad(0, SLACK)) {
        if let HostFact::CpuStuck { seconds } = proof.fact {
            let why = phrase!("cpu-stuck", length = Millis::from(seconds) * SECOND);
            reasons.push((why, proof, Some(phrase!("host-move-the-machine"))));
            break;
        }
    }
    if let Some(Throttling { periods, throttled, has_two_snapshots, proof }) = Throttling::of(episode) {
        if throttled > 0 && throttled as f64 >= HEAVY_THROTTLING * periods as f64 {
            let why = phrase!("cpu-throttled", throttled, periods, has_two_snapshots);
            reasons.push((why, proof, has_two_snapshots.then(|| phrase!("host-raise-the-quota"))));
        } else if throttled == 0 && cause == Cause::Freeze {
            found = found.because(phrase!("cpu-not-throttled"));
        }
    }
    for (why, proof, remedy) in reasons {
        found = match remedy.filter(|remedy| found.actions.iter().all(|action| action.text != *remedy)) {
            Some(remedy) if cause == Cause::Freeze => found.settled_by(why, proof).now(remedy),
            remedy => found.noting(why, proof).now(remedy),
        };
    }
    found
}

fn stolen(fact: HostFact) -> Option<u32> {
    if let HostFact::Cpu { stolen_percent, .. } = fact { Some(stolen_percent.into()) } else { None }
}

fn swapped(fact: HostFact) -> Option<u32> {
    if let HostFact::Swapping { pages_in } = fact { Some(pages_in) } else { None }
}

/// Between the first and the last snapshot, or for a single one since the control group was made.
struct Throttling<'a> {
    periods: u64,
    throttled: u64,
    has_two_snapshots: bool,
    proof: HostLine<'a>,
}

impl<'a> Throttling<'a> {
    fn of(episode: &Episode<'a>) -> Option<Self> {
        let counted = |proof: HostLine<'a>| match proof.fact {
            HostFact::Throttling { periods, throttled } => {
                Some(Self { periods, throttled, has_two_snapshots: false, proof })
            }
            _ => None,
        };
        let mut snapshots: Vec<Self> = undated(episode).filter_map(counted).collect();
        snapshots.sort_by_key(|snapshot| snapshot.periods);
        let last = snapshots.pop()?;
        Some(
            match snapshots.first().filter(|first| first.periods < last.periods && first.throttled <= last.throttled) {
                Some(first) => {
                    let (periods, throttled) = (last.periods - first.periods, last.throttled - first.throttled);
                    Self { periods, throttled, has_two_snapshots: true, ..last }
                }
                None => last,
            },
        )
    }
}
