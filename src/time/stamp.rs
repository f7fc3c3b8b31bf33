//! Reads the time at the start of a log line, in the spellings that logging libraries offer.

use std::cell::Cell;

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_while_m_n};
use nom::character::complete::{char, one_of};
use nom::combinator::{map_opt, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::instant::{HOUR, Instant, Local, MINUTE, Millis, Offset, SECOND};

/// How far into a line a stamp may begin: room for a level, an application name or a bullet before it.
const LONGEST_PREFIX: usize = 40;
/// `Mar 12, 2024 12:0`, up to the first digit of the minute.
const LONGEST_DATE: usize = 18;
const MONTHS: [&[u8]; 12] =
    [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];

/// What a stamp's number counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// A date and time in a zone that the line does not name.
    Wall,
    Zoned(Offset),
    /// Since 1970 UTC, which says nothing of the host's zone.
    Epoch,
    /// Since the JVM started.
    Uptime,
    /// Since midnight of an unknown day.
    TimeOfDay,
    Missing,
}

/// A time as a line gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub at: Local,
    pub clock: Clock,
    /// The true time is up to a second later.
    pub whole_seconds: bool,
}

impl Stamp {
    pub const MISSING: Self = Self { at: Local(0), clock: Clock::Missing, whole_seconds: false };

    pub fn uptime(millis: Millis) -> Self {
        Self { at: Local(millis), clock: Clock::Uptime, whole_seconds: false }
    }

    pub fn epoch(millis: Millis) -> Self {
        Self { at: Local(millis), clock: Clock::Epoch, whole_seconds: false }
    }

    pub fn later_by(self, millis: Millis) -> Self {
        Self { at: Local(self.at.0 + millis), ..self }
    }

    pub fn has_date(self) -> bool {
        matches!(self.clock, Clock::Wall | Clock::Zoned(_) | Clock::Epoch)
    }

    pub fn instant(self) -> Option<Instant> {
        match self.clock {
            Clock::Zoned(offset) => Some(self.at.with(offset)),
            Clock::Epoch => Some(self.at.with(Offset::UTC)),
            _ => None,
        }
    }

    /// The stamp that `text` begins with, and its length.
    #[inline]
    pub fn at_start(text: &[u8]) -> Option<(Self, usize)> {
        // Every other spelling opens with a number, or with a month's three letters.
        let may_be_other = matches!(text, [b'0'..=b'9', ..] | [_, _, _, b' ', b'0'..=b'9', ..]);
        let (rest, stamp) = match iso(text) {
            Some(found) => found,
            None if may_be_other => spelled_otherwise(text).ok()?,
            None => return None,
        };
        Some((stamp, text.len() - rest.len()))
    }

    /// The stamp near the start of a line, and where it ends.
    #[inline(always)]
    pub fn of_line(line: &[u8]) -> Option<(Self, usize)> {
        let bracket = usize::from(line.starts_with(b"["));
        if let Some((rest, stamp)) = iso(&line[bracket..]) {
            return Some((stamp, line.len() - rest.len()));
        }
        // Taken apart, so that the usual case above need not pass its result through memory.
        let (Self { at, clock, whole_seconds }, end) = Self::anywhere_near_the_start(line)?;
        Some((Self { at, clock, whole_seconds }, end))
    }

    #[inline(never)]
    fn anywhere_near_the_start(line: &[u8]) -> Option<(Self, usize)> {
        match line {
            [b'\t', b'a', b't', b' ', ..] => return None,
            [b'%', _, b'|', rest @ ..] => return librdkafka(rest).ok().map(|(rest, at)| (at, line.len() - rest.len())),
            _ => {}
        }
        let (prefix, mut inside_word) = (&line[..line.len().min(LONGEST_PREFIX)], false);
        // Every spelling has a colon between two digits, and a search settles most other lines at once.
        let reach = &line[..line.len().min(LONGEST_PREFIX + LONGEST_DATE)];
        let is_in_a_time =
            |colon: usize| matches!(reach[colon.saturating_sub(1)..], [b'0'..=b'9', b':', b'0'..=b'9', ..]);
        if !memchr::memchr_iter(b':', reach).any(is_in_a_time) {
            return None;
        }
        for (start, byte) in prefix.iter().enumerate() {
            // Names of months are only tried first on the line: anywhere else they are too often prose.
            let may_begin = !inside_word && (byte.is_ascii_digit() || start == 0);
            if may_begin && let Some((stamp, length)) = Self::at_start(&line[start..]) {
                return Some((stamp, start + length));
            }
            inside_word = byte.is_ascii_alphanumeric() || (inside_word && matches!(byte, b'.' | b'-' | b'/'));
        }
        None
    }
}

fn value(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0')))
}

/// `2024-03-12 14:05:09,113+0800` and its kin. Nearly every line has this form, so it is read by position.
#[inline(always)]
fn iso(text: &[u8]) -> Option<(&[u8], Stamp)> {
    thread_local!(static LATEST_MINUTE: Cell<([u8; 16], Local)> = const { Cell::new((*b"1970-01-01 00:00", Local(0))) });
    let (to_the_minute, rest) = text.split_first_chunk::<16>()?;
    let minute = match LATEST_MINUTE.get() {
        (latest, minute) if latest == *to_the_minute => minute,
        _ if !matches!(to_the_minute[4], b'-' | b'/' | b'.') => return None,
        _ => iso_minute(to_the_minute).inspect(|minute| LATEST_MINUTE.set((*to_the_minute, *minute)))?,
    };
    let (rest, millis, whole_seconds) = seconds(rest)?;
    let (rest, clock) = offset(rest).map_or((rest, Clock::Wall), |(rest, offset)| (rest, Clock::Zoned(offset)));
    Some((rest, Stamp { at: Local(minute.0 + millis), clock, whole_seconds }))
}

fn iso_minute(text: &[u8; 16]) -> Option<Local> {
    if text[7] != text[4] || !matches!(text[10], b' ' | b'T' | b'_') {
        return None;
    }
    let midnight = Local::midnight(value(&text[..4])? as i32, value(&text[5..7])?, value(&text[8..10])?)?;
    Some(Local(midnight.0 + minute_of_day(&text[11..])?.1))
}

/// `14:05`.
fn minute_of_day(text: &[u8]) -> Option<(&[u8], Millis)> {
    let [a, b, b':', c, d, rest @ ..] = text else { return None };
    let (hour, minute) = (value(&[*a, *b])?, value(&[*c, *d])?);
    (hour < 24 && minute < 60).then_some((rest, Millis::from(hour) * HOUR + Millis::from(minute) * MINUTE))
}

/// `:09,113`, and whether it has no fraction.
#[inline(always)]
fn seconds(text: &[u8]) -> Option<(&[u8], Millis, bool)> {
    let [b':', a, b, rest @ ..] = text else { return None };
    let whole = Millis::from(value(&[*a, *b]).filter(|second| *second <= 60)?) * SECOND;
    let [b'.' | b',' | b':', fraction @ ..] = rest else { return Some((rest, whole, true)) };
    let (digits, millis) = match fraction.first_chunk::<3>().and_then(|three| value(three)) {
        Some(millis) => (3 + leading_digits(&fraction[3..]), millis),
        None => match leading_digits(fraction) {
            0 => return Some((rest, whole, true)),
            digits => (digits, value(&fraction[..digits])? * 10_u32.pow(3 - digits as u32)),
        },
    };
    Some((&fraction[digits..], whole + Millis::from(millis), false))
}

fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn time_of_day(text: &[u8]) -> Option<(&[u8], Stamp)> {
    let (rest, minute) = minute_of_day(text)?;
    let (rest, millis, whole_seconds) = seconds(rest)?;
    Some((rest, Stamp { at: Local(minute + millis), clock: Clock::TimeOfDay, whole_seconds }))
}

#[inline(always)]
fn offset(text: &[u8]) -> Option<(&[u8], Offset)> {
    let (sign, rest) = match text {
        [b'Z', rest @ ..] | [b' ', b'U', b'T', b'C', b' ', rest @ ..] => return Some((rest, Offset::UTC)),
        [sign @ (b'+' | b'-'), rest @ ..] | [b' ', sign @ (b'+' | b'-'), rest @ ..] => (sign, rest),
        _ => return None,
    };
    let ([a, b, b':', c, d, rest @ ..] | [a, b, c, d, rest @ ..]) = rest else { return None };
    Some((rest, Offset::from_parts(*sign == b'-', value(&[*a, *b])?, value(&[*c, *d])?)?))
}

fn digits<'a>(least: usize, most: usize) -> impl Parser<&'a [u8], Output = u32, Error = nom::error::Error<&'a [u8]>> {
    map_opt(take_while_m_n(least, most, |byte: u8| byte.is_ascii_digit()), value)
}

fn month_name(text: &[u8]) -> IResult<&[u8], u32> {
    map_opt(take(3_usize), |name: &[u8]| (1..).zip(MONTHS).find(|(_, month)| name.eq_ignore_ascii_case(month)))
        .map(|(number, _)| number)
        .parse(text)
}

fn time(text: &[u8]) -> IResult<&[u8], Stamp> {
    time_of_day(text).ok_or(nom::Err::Error(nom::error::Error::new(text, nom::error::ErrorKind::Verify)))
}

/// `9:47:31 PM`, as java.util.logging writes it.
fn twelve_hour_time(text: &[u8]) -> IResult<&[u8], Stamp> {
    (digits(1, 2), char(':'), digits(2, 2), char(':'), digits(2, 2), char(' '), alt((tag("AM"), tag("PM"))))
        .map(|(hour, _, minute, _, second, _, half): (_, _, _, _, _, _, &[u8])| {
            let hour = hour % 12 + if half == b"PM" { 12 } else { 0 };
            let at = Local(Millis::from(hour * 3600 + minute * 60 + second) * SECOND);
            Stamp { at, clock: Clock::TimeOfDay, whole_seconds: true }
        })
        .parse(text)
}

/// `01/02/2024` is left out on purpose: day and month cannot be told apart.
fn spelled_otherwise(text: &[u8]) -> IResult<&[u8], Stamp> {
    let short_year = (digits(2, 2), one_of("-/"), digits(2, 2), one_of("-/"), digits(2, 2))
        .map(|(year, _, month, _, day)| (2000 + year, month, day));
    let day_first = (digits(1, 2), one_of(" -/"), month_name, one_of(" -/"), digits(4, 4))
        .map(|(day, _, month, _, year)| (year, month, day));
    let dotted = (digits(2, 2), char('.'), digits(2, 2), char('.'), digits(4, 4))
        .map(|(day, _, month, _, year)| (year, month, day));
    let month_first = (month_name, char(' '), digits(1, 2), tag(", "), digits(4, 4))
        .map(|(month, _, day, _, year)| (year, month, day));
    let compact = (digits(4, 4), digits(2, 2), digits(2, 2));
    let date = map_opt(alt((short_year, day_first, dotted, month_first, compact)), |(year, month, day)| {
        Local::midnight(year as i32, month, day)
    });
    let dated = (date, one_of(" :T"), alt((twelve_hour_time, time)))
        .map(|(midnight, _, time)| Stamp { clock: Clock::Wall, ..time.later_by(midnight.0) });
    alt((dated, time)).parse(text)
}

/// `1709633702.417`, after the level in `%3|1709633702.417|FAIL|`.
fn librdkafka(text: &[u8]) -> IResult<&[u8], Stamp> {
    (digits(5, 5), digits(5, 5), opt(preceded(char('.'), digits(3, 3))))
        .map(|(high, low, millis)| {
            Stamp::epoch(
                (Millis::from(high) * 100_000 + Millis::from(low)) * SECOND + Millis::from(millis.unwrap_or(0)),
            )
        })
        .parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<(String, Clock)> {
        Stamp::of_line(line.as_bytes()).map(|(stamp, _)| (stamp.at.format("%F %T%.3f"), stamp.clock))
    }

    #[test]
    fn every_spelling_gives_the_same_wall_time() {
        for line in [
            "2024-03-12 14:05:09 INFO main - x",
            "[2024-03-12 14:05:09,000] INFO x",
            "2024/03/12 14:05:09.000000 x",
            "  - ERROR 2024-03-12T14:05:09 x",
            "24-03-12 14:05:09 INFO",
            "12 Mar 2024 14:05:09,000 WARN",
            "12-Mar-2024 14:05:09.000 SEVERE",
            "12.03.2024 14:05:09 x",
            "Mar 12, 2024 2:05:09 PM sun.rmi",
            "20240312 14:05:09 x",
        ] {
            assert_eq!(read(line), Some(("2024-03-12 14:05:09.000".into(), Clock::Wall)), "{line}");
        }
    }

    #[test]
    fn offsets_are_kept() {
        let clock = |line| read(line).map(|(_, clock)| clock);
        assert_eq!(clock("2024-03-12T14:05:09.412+0530: 1.0:"), Some(Clock::Zoned(Offset(330))));
        assert_eq!(clock("2024-03-12T14:05:09.412-05:00  INFO"), Some(Clock::Zoned(Offset(-300))));
        assert_eq!(clock("time=\"2024-03-12T14:05:09Z\" level"), Some(Clock::Zoned(Offset::UTC)));
        assert_eq!(read("%3|1709633702.417|FAIL|"), Some(("2024-03-05 10:15:02.417".into(), Clock::Epoch)));
    }

    #[test]
    fn an_ambiguous_or_impossible_date_is_not_guessed() {
        assert_eq!(read("01/02/2024 14:05:09 x").map(|(_, clock)| clock), Some(Clock::TimeOfDay));
        assert_eq!(read("2024-02-30T14:05:09 x"), None);
        assert_eq!(read("connect to 192.0.2.11:10911 failed"), None);
    }
}
