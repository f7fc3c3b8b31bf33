//! Stalls that coincide on several hosts point to what the hosts share, and leave no healthy peer to turn to.

use super::suspect::Suspect;
use crate::model::{Action, Cause};
use crate::phrase::{Arg, phrase};
use crate::stats::{SIGNIFICANT, poisson_at_least};
use crate::time::{Millis, Span, SpanSet};

/// Causes that shared storage or a hypervisor can bring to several hosts at once.
const CAN_BE_SHARED: [Cause; 3] = [Cause::SlowDisk, Cause::PageCacheStall, Cause::Freeze];
/// Stalls that end this close together end at once, since timestamps are in whole seconds.
/// Only ends are compared: each host stalls when it next needs the resource, but all resume when it is back.
const SAME_END: Millis = 1500;
const FEWEST_TOGETHER: usize = 3;

pub fn note_shared_stalls(suspects: &mut [Suspect<'_>]) {
    let is_candidate = |suspect: &Suspect<'_>| {
        suspect.stands
            && suspect.span.end.is_dated()
            && CAN_BE_SHARED.contains(&suspect.cause())
            && suspect.detection.explains.iter().any(|signal| signal.symptom.is_stall())
    };
    let mut candidates: Vec<usize> = (0..suspects.len()).filter(|place| is_candidate(&suspects[*place])).collect();
    candidates.sort_by_key(|place| suspects[*place].span);
    for (index, &one) in candidates.iter().enumerate() {
        let (process, span) = (suspects[one].episode.process, suspects[one].span);
        for &other in &candidates[index + 1..] {
            if suspects[other].span.start > span.end {
                break;
            }
            let (host, other_host) = (process.host.as_str(), suspects[other].episode.process.host.as_str());
            let (own, others) = (&suspects[one].detection.spans, &suspects[other].detection.spans);
            if host != other_host && coincide(own, others, process.program.lone_stall) {
                suspects[one].coincides_with.push(other_host);
                suspects[other].coincides_with.push(host);
            }
        }
    }
    suspects.iter_mut().filter(|suspect| !suspect.coincides_with.is_empty()).for_each(point_to_what_is_shared);
}

/// Replaces the advice for one slow host with advice on what the hosts share. Making all read-only would stop all
/// writes.
fn point_to_what_is_shared(suspect: &mut Suspect<'_>) {
    suspect.coincides_with.sort_unstable();
    suspect.coincides_with.dedup();
    let (others, is_freeze) = (suspect.coincides_with.iter().copied(), suspect.cause() == Cause::Freeze);
    let hosts = Arg::list([suspect.episode.process.host.as_str()].into_iter().chain(others.clone()));
    suspect.detection.why.push(phrase!("shared-stalls", others = Arg::list(others)));
    suspect.detection.actions = vec![
        Action::now(if is_freeze {
            phrase!("shared-check-hypervisor", hosts)
        } else {
            phrase!("shared-check-storage", hosts)
        }),
        Action::prevent(phrase!("shared-separate")),
    ];
}

fn coincide(one: &SpanSet, other: &SpanSet, long: Millis) -> bool {
    let (fewer, more) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let twin = |stall: Span| {
        more.meeting(stall.pad(0, SAME_END))
            .find(|twin| (twin.end - stall.end).abs() <= SAME_END)
            .map(|twin| (stall, twin))
    };
    let twins: Vec<(Span, Span)> = fewer.iter().filter_map(twin).collect();
    if 2 * twins.len() < fewer.len() {
        return false;
    }
    let is_one_long_stall = |(a, b): &(Span, Span)| a.length() >= long && (a.start - b.start).abs() <= SAME_END;
    if more.len() < FEWEST_TOGETHER {
        return twins.iter().any(is_one_long_stall);
    }
    let period = one.union(other).hull().map_or(0, Span::length) + 2 * SAME_END;
    let expected = (fewer.len() * more.len()) as f64 * (2 * SAME_END) as f64 / period as f64;
    twins.len() >= FEWEST_TOGETHER && poisson_at_least(twins.len(), expected) <= SIGNIFICANT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{Instant, SECOND};

    fn ending(seconds: impl IntoIterator<Item = i64>, length: Millis) -> SpanSet {
        seconds.into_iter().map(|end| Span::ending(Instant(end * SECOND), length)).collect()
    }

    #[test]
    fn stalls_that_end_together_coincide_whenever_they_began() {
        assert!(coincide(&ending([10, 31, 47, 80], 900), &ending([11, 31, 47, 62], 2500), 3000));
        assert!(!coincide(&ending([10, 31, 47, 80], 900), &ending([15, 31, 52, 62], 2500), 3000));
    }

    #[test]
    fn two_disks_that_stall_all_the_time_meet_by_chance() {
        assert!(!coincide(
            &ending((0..30).map(|step| 3 * step), 900),
            &ending((0..22).map(|step| 4 * step), 900),
            3000
        ));
    }

    #[test]
    fn one_stall_is_enough_if_it_is_long_and_the_same_on_both() {
        assert!(coincide(&ending([60], 20_000), &ending([61], 20_500), 3000));
        assert!(!coincide(&ending([60], 20_000), &ending([61], 4000), 3000));
        assert!(!coincide(&ending([60], 900), &ending([60], 900), 3000));
    }
}
