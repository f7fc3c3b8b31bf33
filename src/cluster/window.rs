//! The period that the user asks about.

use super::clocks::ZoneFlags;
use crate::time::{DAY, Instant, Local, MINUTE, Millis, Span, Zone};

/// How far before `--since` the logs are read in full, for what was going on already.
pub const LOOK_BACK: Millis = DAY;
/// How much time `--around` includes on either side.
const AROUND: Millis = 10 * MINUTE;

/// A time as the user gave it.
#[derive(Clone, Copy, Debug)]
pub enum Bound {
    /// Since midnight, in the zone of the output.
    TimeOfDay(Millis),
    /// In the zone of the output.
    Local(Local),
    Instant(Instant),
    /// So long before the command was run.
    Ago {
        length: Millis,
        now: Instant,
    },
}

impl Bound {
    /// A time of day is its last occurrence in the period that is `logged`, or the nearest if that has none.
    pub fn instant(self, zone: Option<&Zone>, logged: Option<Span>) -> Instant {
        let in_zone = |local: Local| zone.map_or(Instant(local.0), |zone| zone.instant(local, None));
        match (self, logged) {
            (Self::Instant(at), _) => at,
            (Self::Ago { length, now }, _) => now - length,
            (Self::Local(local), _) => in_zone(local),
            (Self::TimeOfDay(time), None) => Instant(time),
            (Self::TimeOfDay(time), Some(logged)) => {
                let end = zone.map_or(logged.end.0, |zone| zone.local(logged.end).0);
                let last = end - (end - time).rem_euclid(DAY);
                let (last, next) = (in_zone(Local(last)), in_zone(Local(last + DAY)));
                if logged.start - last > next - logged.end { next } else { last }
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct TimeSettings {
    pub zones: ZoneFlags,
    pub display_zone: Option<Zone>,
    pub since: Option<Bound>,
    pub until: Option<Bound>,
    pub around: Option<Bound>,
}

impl TimeSettings {
    pub fn is_narrowed(&self) -> bool {
        self.since.or(self.until).or(self.around).is_some()
    }

    /// The present, if the period runs up to it.
    pub fn now(&self) -> Option<Instant> {
        if let (Some(Bound::Ago { now, .. }), None) = (self.since, self.until) { Some(now) } else { None }
    }

    /// The period that the time flags select. It ends before it starts if the user swapped `--since` and `--until`.
    pub fn window(&self, zone: Option<&Zone>, logged: Option<Span>) -> Span {
        if let Some(around) = self.around {
            return Span::point(around.instant(zone, logged)).pad(AROUND, AROUND);
        }
        let start = self.since.map_or(Instant::MIN, |since| since.instant(zone, logged));
        let end = match (self.since, self.until) {
            (Some(Bound::TimeOfDay(from)), Some(Bound::TimeOfDay(to))) => start + (to - from).rem_euclid(DAY),
            (_, until) => until.map_or(Instant::MAX, |until| until.instant(zone, logged)),
        };
        Span { start, end: if end == Instant::MAX { end } else { end - 1 } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::HOUR;

    const NOON: Instant = Instant(20_000 * DAY + 12 * HOUR);

    #[test]
    fn a_time_of_day_is_its_last_occurrence_or_else_the_nearest() {
        let hours_from_noon = |hour, logged| {
            (Bound::TimeOfDay(hour * HOUR).instant(None, Some(Span::ending(NOON, logged))) - NOON) / HOUR
        };
        assert_eq!([hours_from_noon(11, 3 * DAY), hours_from_noon(13, 3 * DAY)], [-1, -23]);
        assert_eq!([hours_from_noon(9, HOUR), hours_from_noon(13, HOUR)], [-3, 1]);
    }

    #[test]
    fn two_times_of_day_are_one_period_even_if_the_logs_end_within_it() {
        let [since, until] = [11, 13].map(|hour| Some(Bound::TimeOfDay(hour * HOUR)));
        let window =
            TimeSettings { since, until, ..TimeSettings::default() }.window(None, Some(Span::ending(NOON, 3 * DAY)));
        assert_eq!(window, Span::new(NOON - HOUR, NOON + HOUR - 1));
    }
}
