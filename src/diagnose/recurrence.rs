//! A cause that came back, and whether it keeps an hour.

use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::stats::median;
use crate::time::{DAY, HOUR, Instant, Local, MINUTE, Millis, Moment};

/// Largest difference in time of day that counts as the same hour. Daily jobs start within this.
const SAME_HOUR: Millis = HOUR / 2;
/// Fewest incidents at one hour for a daily pattern. Two share an hour by chance once in 24 times; three hardly ever.
const FEWEST_AT_ONE_HOUR: usize = 3;
/// Share of incidents that must come at one hour for a daily pattern. It allows for a few unrelated ones.
const SHARE_AT_ONE_HOUR: f64 = 0.75;
/// Fewest gaps between incidents for their median to count as an interval.
const FEWEST_GAPS: usize = 3;
/// Factor by which gaps must shrink for incidents to count as more frequent. Random gaps often differ by two.
const QUICKENING: f64 = 3.0;
/// Beyond this ratio of the mean gap to the median, incidents come in clusters. At random it is 1.44.
const UNEVEN: f64 = 2.0;
const ROUNDED_TO: Millis = 5 * MINUTE;

fn is_same_hour(apart: Millis) -> bool {
    let in_the_day = apart.rem_euclid(DAY);
    in_the_day.min(DAY - in_the_day) <= SAME_HOUR
}

fn are_most(at_the_hour: usize, times: usize) -> bool {
    at_the_hour >= FEWEST_AT_ONE_HOUR && at_the_hour as f64 >= SHARE_AT_ONE_HOUR * times as f64
}

/// Whether most incidents came at one time of day, and on several days. `starts` are in order.
pub fn recurs_at_same_time_of_day(starts: &[Instant]) -> bool {
    starts.iter().any(|one| {
        let alike: Vec<&Instant> = starts.iter().filter(|other| is_same_hour(**other - *one)).collect();
        let days = alike.chunk_by(|earlier, later| **later - **earlier <= 2 * SAME_HOUR).count();
        days >= FEWEST_AT_ONE_HOUR && are_most(alike.len(), starts.len())
    })
}

/// "It came 7 times between ..., every day near 04:00". `starts` are in order, and the last time lasts to `end`.
pub fn recurrence(starts: &[Moment], end: Moment, zone: Phrase) -> Option<Phrase> {
    let [first, .., last] = *starts else { return None };
    let times = starts.len();
    let alike = |one: &Moment| starts.iter().filter(|other| is_same_hour(other.local.0 - one.local.0)).count();
    let (usual, days) =
        (starts.iter().max_by_key(|start| alike(start))?, ((last.at - first.at + SAME_HOUR) / DAY + 1) as usize);
    let gaps = Vec::from_iter(starts.windows(2).map(|pair| (pair[1].at - pair[0].at) as f64));
    let (earlier, later) = gaps.split_at(gaps.len() / 2);
    let rhythm = if days >= FEWEST_AT_ONE_HOUR && are_most(alike(usual), times) {
        let hour = Arg::At(Local((usual.local.0 + ROUNDED_TO / 2) / ROUNDED_TO * ROUNDED_TO), Shown::Minute);
        Some(phrase!("recurs-at-one-hour", is_daily = alike(usual) >= days, hour))
    } else if earlier.len() >= FEWEST_GAPS && median(earlier)? >= QUICKENING * median(later)? {
        Some(phrase!("recurs-more-often", before = median(earlier)? as Millis, lately = median(later)? as Millis))
    } else {
        let mean = (last.at - first.at) as f64 / gaps.len() as f64;
        median(&gaps)
            .filter(|gap| gaps.len() >= FEWEST_GAPS && mean <= UNEVEN * gap)
            .map(|gap| phrase!("recurs-every", gap = gap as Millis))
    };
    let (first, last) = (at(first, Shown::DayAndMinute), at(end, Shown::DayAndMinute));
    first.is_known().then(|| phrase!("recurs", times, first, last, zone, rhythm))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rhythm(hours: &[i64]) -> Option<String> {
        let moment = |hour: &i64| {
            let at = Instant(1_773_000_000_000 + hour * HOUR);
            Moment { at, local: Local(at.0), offset: None }
        };
        let said = format!(
            "{:?}",
            recurrence(&Vec::from_iter(hours.iter().map(moment)), moment(hours.last()?), phrase!("it"))?
        );
        ["at-one-hour", "more-often", "every"].into_iter().find(|id| said.contains(id)).map(String::from)
    }

    #[test]
    fn a_rhythm_is_only_told_if_there_is_one() {
        assert_eq!([rhythm(&[0, 5]), rhythm(&[0, 1, 2, 3, 4, 140])], [None, None]);
        assert_eq!(rhythm(&[0, 24, 48]).unwrap(), "at-one-hour");
        assert_eq!(rhythm(&[0, 4, 9, 13, 16]).unwrap(), "every");
        assert_eq!(rhythm(&[0, 10, 21, 30, 32, 33, 35]).unwrap(), "more-often");
    }
}
