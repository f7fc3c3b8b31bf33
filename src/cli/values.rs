//! The values of flags, checked once so that no inner code sees them as text.

use chrono::NaiveTime;
use globset::{GlobBuilder, GlobMatcher};

use crate::cluster::Bound;
use crate::time::{Instant, Millis, NoSuchZone, SECOND, Stamp, Zone};

#[derive(Clone, Debug)]
pub enum ZoneFlag {
    Fallback(Zone),
    Forced(GlobMatcher, Zone),
}

pub fn zone(text: &str) -> Result<Zone, String> {
    text.parse().map_err(|NoSuchZone { nearest }| {
        format!("no zone is called '{text}'. Did you mean {nearest}? An offset such as +08:00 works too")
    })
}

pub fn zone_flag(text: &str) -> Result<ZoneFlag, String> {
    let Some((pattern, name)) = text.rsplit_once('=') else { return zone(text).map(ZoneFlag::Fallback) };
    // A pattern may name a file, or a directory anywhere on the path.
    let pattern = pattern.trim_end_matches('/');
    let glob = GlobBuilder::new(&format!("{{,*/,*!}}{pattern}{{,/*,!*}}")).empty_alternates(true).build();
    Ok(ZoneFlag::Forced(
        glob.map_err(|error| format!("'{pattern}' is not a glob: {}", error.kind()))?.compile_matcher(),
        zone(name)?,
    ))
}

/// A time of day, a date, a date and time with or without an offset, or a length of time before now.
pub fn bound(text: &str) -> Result<Bound, String> {
    if let Some(ago) = length_of_time(text) {
        return Ok(Bound::Ago { length: ago, now: Instant(chrono::Utc::now().timestamp_millis()) });
    }
    if let Some(time) = ["%H:%M:%S%.f", "%H:%M"].iter().find_map(|form| NaiveTime::parse_from_str(text, form).ok()) {
        return Ok(Bound::TimeOfDay((time - NaiveTime::MIN).num_milliseconds()));
    }
    let with_seconds = text.get(..16).zip(text.get(16..)).map(|(minute, offset)| format!("{minute}:00{offset}"));
    let whole =
        |text: String| Stamp::at_start(text.as_bytes()).filter(|(stamp, end)| *end == text.len() && stamp.has_date());
    let forms = [Some(text.into()), with_seconds, Some(format!("{text} 00:00:00"))];
    let (stamp, _) = forms.into_iter().flatten().find_map(whole).ok_or(
        "write a time such as 14:00 or \"2026-03-12 14:00\", with an offset if you like (+08:00), \
         or a time before now such as 90m, 1h or 2d",
    )?;
    Ok(stamp.instant().map_or(Bound::Local(stamp.at), Bound::Instant))
}

#[cfg(feature = "query")]
pub fn whole_minutes(text: &str) -> Result<Millis, String> {
    let is_whole = |length: &Millis| *length > 0 && length % crate::time::MINUTE == 0;
    length_of_time(text).filter(is_whole).ok_or("write whole minutes, such as 10m, 1h or 1d".into())
}

fn length_of_time(text: &str) -> Option<Millis> {
    let seconds = u32::try_from(humantime::parse_duration(text).ok()?.as_secs()).ok()?;
    Some(Millis::from(seconds) * SECOND)
}

/// `16MiB`, `1G`, `4096`. Units are powers of 1024, as the broker's files are.
pub fn size(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ 1..) => Ok(bytes),
        _ => Err("write a size such as 512MiB or 1GiB".into()),
    }
}

pub fn rate(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|rate: &f64| rate.is_finite() && *rate > 0.0).ok_or("write a number above zero".into())
}

/// The candidate that `text` was most likely meant to be.
pub fn nearest<'a>(text: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate: &&str| strsim::jaro(&text.to_lowercase(), &candidate.to_lowercase());
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{DAY, HOUR, MINUTE};

    #[test]
    fn every_unit_of_size_is_a_power_of_1024() {
        for (text, bytes) in [("4096", 4096), ("8k", 8 << 10), ("16MB", 16 << 20), ("1 GiB", 1 << 30), ("2Ti", 2 << 40)]
        {
            assert_eq!(size(text), Ok(bytes), "{text}");
        }
        assert!(size("0").is_err() && size("big").is_err());
    }

    #[test]
    fn a_time_before_now_has_a_unit() {
        let lengths = ["30s", "90m", "5min", "1h", "2d", "1w"].map(length_of_time);
        assert_eq!(lengths, [30 * SECOND, 90 * MINUTE, 5 * MINUTE, HOUR, 2 * DAY, 7 * DAY].map(Some));
        assert_eq!(["15", "2026-03-12"].map(length_of_time), [None; 2]);
    }
}
