//! Zone rules: which offset holds at which time.

use std::fmt;
use std::str::FromStr;

use jiff::tz::{TimeZone, TimeZoneDatabase};

use super::instant::{DAY, HOUR, Instant, Local, MINUTE, Millis, Offset};

/// Lines reach a file a little out of order; a larger step back in the repeated hour is the clock change.
const OUT_OF_ORDER: Millis = 5 * MINUTE;
const WEEK: Millis = 7 * DAY;

#[derive(Clone, Debug, PartialEq)]
pub enum Zone {
    Fixed(Offset),
    Named(TimeZone),
    /// Offsets seen in logs, each from its instant on. The first also holds for earlier times.
    Observed(Vec<(Instant, Offset)>),
}

impl Zone {
    /// The zone of a clock that was seen at these offsets.
    pub fn observed(mut seen: Vec<(Instant, Offset)>) -> Option<Self> {
        seen.sort();
        let mut steps = vec![*seen.first()?];
        for pair in seen.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            let [(last_seen, old), (first_seen, new)] = [pair[0], pair[1]];
            let changes = [sunday_night_before(first_seen, old.min(new)), first_seen.floor(HOUR)];
            steps.push((changes.into_iter().find(|change| *change > last_seen).unwrap_or(first_seen), new));
        }
        Some(if steps.len() == 1 { Self::Fixed(steps[0].1) } else { Self::Observed(steps) })
    }

    /// Summer time moves a clock by an hour, and for months. Other offsets are those of programs that are set differently.
    pub fn is_one_places(&self) -> bool {
        let Self::Observed(steps) = self else { return true };
        steps.iter().all(|(_, offset)| (offset.millis() - steps[0].1.millis()).abs() <= HOUR)
            && steps[1..].array_windows().all(|[change, next]| next.0 - change.0 > WEEK)
    }

    pub fn offset_at(&self, at: Instant) -> Offset {
        match self {
            Self::Fixed(offset) => *offset,
            Self::Named(zone) => jiff::Timestamp::from_millisecond(at.0)
                .map_or(Offset::UTC, |at| Offset((zone.to_offset(at).seconds() / 60) as i16)),
            Self::Observed(steps) => steps[steps.partition_point(|step| step.0 <= at).saturating_sub(1)].1,
        }
    }

    pub fn local(&self, at: Instant) -> Local {
        at.at(self.offset_at(at))
    }

    /// When this zone's clocks showed `local`. In the hour that repeats, `previous` (the line before) decides.
    #[inline]
    pub fn instant(&self, local: Local, previous: Option<Instant>) -> Instant {
        if let Self::Fixed(offset) = self { local.with(*offset) } else { self.instant_by_its_rules(local, previous) }
    }

    fn instant_by_its_rules(&self, local: Local, previous: Option<Instant>) -> Instant {
        let [before, after] = [-DAY, DAY].map(|day| self.offset_at(Instant(local.0 + day)));
        let holds = |offset| self.offset_at(local.with(offset)) == offset;
        let stepped_back = previous.is_some_and(|previous| local.with(before) < previous - OUT_OF_ORDER);
        local.with(if holds(after) && (stepped_back || !holds(before)) { after } else { before })
    }
}

#[derive(Debug, PartialEq)]
pub struct NoSuchZone {
    pub nearest: String,
}

impl FromStr for Zone {
    type Err = NoSuchZone;

    fn from_str(text: &str) -> Result<Self, NoSuchZone> {
        if let Some(offset) = fixed_offset(text) {
            return Ok(Self::Fixed(offset));
        }
        // The bundled rules give the same answer on every machine, with or without a zone database.
        let zones = TimeZoneDatabase::bundled();
        zones.get(text).map(Self::Named).map_err(|_| {
            let wanted = text.to_lowercase();
            let likeness = |name: &str| {
                let name = name.to_lowercase();
                let city = name.rsplit('/').next().unwrap_or_default();
                strsim::jaro(&wanted, &name).max(strsim::jaro(&wanted, city))
            };
            let names = zones.available().map(|name| name.to_string());
            let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
            NoSuchZone { nearest }
        })
    }
}

/// Nearly everywhere, summer time begins and ends at about two on a Sunday morning, by the winter's clock.
fn sunday_night_before(at: Instant, winter: Offset) -> Instant {
    // 1970 began on a Thursday.
    let first = Local(3 * DAY + 2 * HOUR).with(winter);
    at - (at - first).rem_euclid(WEEK)
}

/// `UTC`, `+08:00`, `-0500`, `GMT+8`. East is positive, as in Java.
fn fixed_offset(text: &str) -> Option<Offset> {
    let upper = text.to_ascii_uppercase();
    let signed = upper.strip_prefix("UTC").or(upper.strip_prefix("GMT")).unwrap_or(&upper);
    if matches!(signed, "" | "Z") {
        return (!text.is_empty()).then_some(Offset::UTC);
    }
    let digits = signed.strip_prefix(['+', '-'])?.replace(':', "");
    let number = digits.parse::<u16>().ok()?;
    let (hours, minutes) = if digits.len() <= 2 { (number, 0) } else { (number / 100, number % 100) };
    Offset::from_parts(signed.starts_with('-'), hours.into(), minutes.into())
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(Offset::UTC) => write!(f, "UTC"),
            Self::Fixed(offset) => write!(f, "UTC{offset}"),
            Self::Named(zone) => write!(f, "{}", zone.iana_name().unwrap_or("local time")),
            Self::Observed(steps) => {
                let offsets: Vec<_> = steps.iter().take(3).map(|step| format!("UTC{}", step.1)).collect();
                write!(f, "{}", offsets.join(", then "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wall(day: u32, minutes: Millis) -> Local {
        Local(Local::midnight(2024, 10, day).unwrap().0 + minutes * MINUTE)
    }

    #[test]
    fn the_repeated_hour_follows_the_line_before() {
        let observed = vec![(Instant(wall(27, 50).0), Offset(120)), (Instant(wall(27, 70).0), Offset(60))];
        for berlin in ["Europe/Berlin".parse().unwrap(), Zone::observed(observed).unwrap()] {
            let summer = berlin.instant(wall(27, 2 * 60 + 55), None);
            let winter = berlin.instant(wall(27, 2 * 60 + 5), Some(summer));
            assert_eq!(winter - summer, 10 * MINUTE);
            assert_eq!(berlin.instant(wall(27, 4 * 60), None), Instant(wall(27, 3 * 60).0));
        }
    }

    #[test]
    fn a_change_that_no_line_shows_is_put_on_sunday_night() {
        let seen = vec![(Instant(wall(26, 20 * 60).0), Offset(120)), (Instant(wall(27, 9 * 60 + 1).0), Offset(60))];
        let before_the_restart = Zone::observed(seen).unwrap().instant(wall(27, 9 * 60 + 59), None);
        assert_eq!(before_the_restart, Instant(wall(27, 8 * 60 + 59).0));
    }

    #[test]
    fn offsets_that_take_turns_are_not_one_places() {
        let seen = [(0, 0), (1, 60), (2, 0)].map(|(minute, east)| (Instant(wall(1, minute).0), Offset(east)));
        assert!(!Zone::observed(seen.into()).unwrap().is_one_places());
    }

    #[test]
    fn offsets_are_read_as_java_reads_them() {
        for (text, east) in [("GMT+8", 480), ("-05:00", -300), ("+0545", 345), ("utc", 0)] {
            assert_eq!(text.parse(), Ok(Zone::Fixed(Offset(east))));
        }
    }

    #[test]
    fn a_mistyped_zone_gets_a_suggestion() {
        assert_eq!("shangai".parse::<Zone>().unwrap_err().nearest, "Asia/Shanghai");
    }
}
