//! Is an overlap chance? The circular shift test keeps the spacing of both trains and only moves one against the other.

use crate::time::{Instant, SECOND, Span, SpanSet};

/// With fewer bursts, even a perfect match is not rare.
const FEWEST_BURSTS: usize = 5;
/// Past this many shifts, an evenly spread sample of them is tried, so the test stays linear. p cannot go below 1/this.
const MOST_SHIFTS: usize = 4096;
/// Time moves in steps of a second, unless the window is longer than this many: about seven weeks.
const MOST_STEPS: i64 = 1 << 22;
/// This many bursts settle the question.
const MOST_BURSTS: usize = 512;

#[derive(Debug, PartialEq)]
pub struct Overlap {
    pub hits: usize,
    /// The share of shifts, zero included, that score at least as many hits. `None` for too few bursts.
    pub p: Option<f64>,
    /// The share of the window that the stalls take up.
    pub stalled_share: f64,
    /// Far-off shifts score as well as none does, as they do when a fault has a period.
    pub periodic: bool,
}

/// Tests whether `bursts` begin inside `stalls` more often than they would at any other place in `window`.
pub fn shift_test(bursts: &[Instant], stalls: &SpanSet, window: Span) -> Overlap {
    let step = SECOND.max(window.length() / MOST_STEPS);
    let steps = (window.length() / step) as usize + 1;
    let step_of = |at: Instant| (((at - window.start) / step).max(0) as usize).min(steps - 1);
    let mut stalled = vec![false; steps];
    for stall in stalls.within(window).iter() {
        stalled[step_of(stall.start)..=step_of(stall.end)].fill(true);
    }
    let sample: Vec<usize> =
        bursts.iter().step_by(bursts.len().div_ceil(MOST_BURSTS).max(1)).map(|at| step_of(*at)).collect();
    let hits_after = |shift: usize| {
        let wrapped = |at: usize| if at >= steps { at - steps } else { at };
        sample.iter().filter(|at| stalled[wrapped(**at + shift)]).count()
    };
    let observed = hits_after(0);
    let to_try = if bursts.len() < FEWEST_BURSTS { 0 } else { steps };
    let shifts = (0..to_try).step_by(steps.div_ceil(MOST_SHIFTS));
    let tried = shifts.len();
    let as_good: Vec<usize> = shifts.filter(|shift| hits_after(*shift) >= observed).collect();
    // Each end of a stall is rounded out to a whole step.
    let near = (stalls.longest() / step) as usize + 2;
    let is_far = |shift: &usize| near < *shift && shift + near < steps;
    let most_hit = 2 * observed > sample.len();
    Overlap {
        hits: bursts.iter().filter(|at| stalled[step_of(**at)]).count(),
        p: (tried > 0).then(|| as_good.len() as f64 / tried as f64),
        stalled_share: stalls.overlap(window) as f64 / window.length().max(1) as f64,
        periodic: most_hit && as_good.iter().any(is_far),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(burst_seconds: &[i64], stall_seconds: &[i64]) -> Overlap {
        let bursts: Vec<_> = burst_seconds.iter().map(|at| Instant(at * SECOND)).collect();
        let stalls = stall_seconds.iter().map(|at| Span::ending(Instant(at * SECOND + 500), 500)).collect();
        shift_test(&bursts, &stalls, Span::ending(Instant(999 * SECOND), 999 * SECOND))
    }

    #[test]
    fn irregular_matches_beat_every_other_shift() {
        let times = [13, 110, 170, 420, 777];
        let overlap = test(&times, &times);
        assert_eq!((overlap.hits, overlap.p, overlap.periodic), (5, Some(0.001), false));
    }

    #[test]
    fn a_periodic_fault_ties_at_each_period() {
        let times: Vec<i64> = (0..10).map(|n| n * 100).collect();
        let overlap = test(&times, &times);
        assert_eq!((overlap.p, overlap.periodic), (Some(0.01), true));
    }

    #[test]
    fn no_hit_is_no_evidence() {
        assert_eq!(test(&[5, 50, 500, 600, 700], &[20, 200]).p, Some(1.0));
    }

    #[test]
    fn a_few_bursts_give_no_p() {
        assert_eq!(test(&[20, 200], &[20, 200]).p, None);
    }
}
