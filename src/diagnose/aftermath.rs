//! Whether a fault is over, as far as the logs after it can tell.

use crate::time::{Instant, MINUTE, Millis, Span, SpanSet};

/// Trouble counts as over after a quiet time this many times its longest gap, which is unlikely to be another gap.
const GAPS_OF_QUIET: Millis = 3;
const LEAST_QUIET: Millis = MINUTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aftermath {
    pub quiet: Millis,
    pub is_long_enough: bool,
}

impl Aftermath {
    pub fn of(trouble: &SpanSet, logs_end: Instant) -> Option<Self> {
        let end = trouble.hull()?.end;
        if !end.is_dated() || logs_end <= end {
            return None;
        }
        let quiet = logs_end - end;
        Some(Self { quiet, is_long_enough: quiet >= quiet_needed(trouble).max(LEAST_QUIET) })
    }
}

/// How long a trouble has to stay away, going by its own rhythm.
pub fn quiet_needed(trouble: &SpanSet) -> Millis {
    GAPS_OF_QUIET * trouble.gaps().map(Span::length).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stalls_five_minutes_apart_are_not_over_after_ten() {
        let at = |minute: Millis| Instant(1_780_000_000_000 + minute * MINUTE);
        let stalls: SpanSet = [0, 5, 10].map(|minute| Span::point(at(minute))).into_iter().collect();
        let is_over = |minute| Aftermath::of(&stalls, at(minute)).map(|after| after.is_long_enough);
        assert_eq!([10, 20, 25].map(is_over), [None, Some(false), Some(true)]);
    }
}
