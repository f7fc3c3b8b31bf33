//! Points in time, in milliseconds.

use std::fmt;
use std::ops::{Add, Sub};

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;

/// A length to the nearest millisecond. `f64::round` is a library call on plain x86-64, and this is done for every
/// event.
pub fn rounded(millis: f64) -> Millis {
    (millis + 0.5) as Millis
}

/// The value that holds at some time. `history` is in order, and gives each value with the time from which it held.
pub fn in_force<T: Copy>(history: &[(Instant, T)], at: Instant) -> Option<T> {
    history[..history.partition_point(|(from, _)| *from <= at)].last().map(|(_, value)| *value)
}

/// A point on the one time axis that all hosts share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(pub Millis);

impl Instant {
    pub const MIN: Self = Self(Millis::MIN / 4);
    pub const MAX: Self = Self(Millis::MAX / 4);
    /// 1995, before any JVM. Lines without a date are parked below it, where they keep their order and spacing.
    pub const FIRST_REAL_DATE: Self = Self(25 * 365 * DAY);

    pub fn is_dated(self) -> bool {
        self >= Self::FIRST_REAL_DATE
    }

    pub fn floor(self, step: Millis) -> Self {
        Self(self.0 - self.0.rem_euclid(step))
    }

    pub fn at(self, offset: Offset) -> Local {
        Local(self.0 + offset.millis())
    }
}

impl Add<Millis> for Instant {
    type Output = Self;
    fn add(self, millis: Millis) -> Self {
        Self(self.0 + millis)
    }
}

impl Sub<Millis> for Instant {
    type Output = Self;
    fn sub(self, millis: Millis) -> Self {
        Self(self.0 - millis)
    }
}

impl Sub for Instant {
    type Output = Millis;
    fn sub(self, earlier: Self) -> Millis {
        self.0 - earlier.0
    }
}

/// What a wall clock showed, counted as if its zone were UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Local(pub Millis);

impl Local {
    /// Midnight of a date, if it is one that a JVM could have logged.
    pub fn midnight(year: i32, month: u32, day: u32) -> Option<Self> {
        let days = NaiveDate::from_ymd_opt(year, month, day)?.to_epoch_days();
        (1996..2200).contains(&year).then(|| Self(Millis::from(days) * DAY))
    }

    pub fn with(self, offset: Offset) -> Instant {
        Instant(self.0 - offset.millis())
    }

    pub fn civil(self) -> NaiveDateTime {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default().naive_utc()
    }

    /// Formats with a chrono pattern.
    pub fn format(self, pattern: &str) -> String {
        self.civil().format(pattern).to_string()
    }
}

/// Minutes east of UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset(pub i16);

impl Offset {
    pub const UTC: Self = Self(0);
    const STEP_MINUTES: i16 = 15;
    const WESTMOST: i16 = -12 * 60;
    const EASTMOST: i16 = 14 * 60;
    /// A stamp and an epoch from one line are read moments apart; more than this and they date different things.
    const SAME_MOMENT: Millis = 2 * MINUTE;

    /// A clock that is off by less is still nearer to its own offset than to any other.
    pub const HALF_A_STEP: Millis = Self::STEP_MINUTES as Millis * MINUTE / 2;

    pub fn is_in_whole_hours(self) -> bool {
        self.0 % 60 == 0
    }

    pub fn millis(self) -> Millis {
        Millis::from(self.0) * MINUTE
    }

    #[inline]
    pub fn from_parts(is_west: bool, hours: u32, minutes: u32) -> Option<Self> {
        let is_possible = hours <= Self::EASTMOST as u32 / 60 && minutes < 60;
        let east = is_possible.then(|| (hours * 60 + minutes) as i16)?;
        Some(Self(if is_west { -east } else { east }))
    }

    /// Every offset in use anywhere is one of these.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::WESTMOST..=Self::EASTMOST).step_by(Self::STEP_MINUTES as usize).map(Self)
    }

    /// The offset of a clock that showed `local` at about `instant`.
    pub fn between(local: Local, instant: Instant) -> Option<Self> {
        Self::within(Self::SAME_MOMENT, local, instant)
    }

    /// The same if the two were read from different machines. Few places have an odd offset, so that is taken only from
    /// clocks that agree.
    pub fn between_machines(local: Local, instant: Instant) -> Option<Self> {
        Self::between(local, instant)
            .or(Self::within(Self::HALF_A_STEP, local, instant).filter(|offset| offset.is_in_whole_hours()))
    }

    fn within(tolerance: Millis, local: Local, instant: Instant) -> Option<Self> {
        Self::all().find(|offset| (local.with(*offset) - instant).abs() <= tolerance)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { '-' } else { '+' };
        write!(f, "{sign}{:02}:{:02}", self.0.abs() / 60, self.0.abs() % 60)
    }
}
