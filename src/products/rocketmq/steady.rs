//! Keeps a steady hour of traffic as one event, which holds the totals of all its minutes.
//!
//! Only the busiest topics and the line numbers of the earlier minutes are lost. A cause asks for those in a surge.

use crate::model::{Kind, ParsedEvent, SURGE};
use crate::time::{HOUR, MINUTE, Millis, SECOND};

const MINUTES_OF_AN_HOUR: usize = 60;

/// A whole minute of traffic.
struct Counted {
    place: usize,
    stamp: Millis,
    totals: [u32; 3],
}

/// A surge is measured against the hour before it, so an hour is steady only together with that one.
pub fn join_steady_hours(events: &mut Vec<ParsedEvent>) {
    let minutes = Vec::from_iter(events.iter().enumerate().filter_map(counted));
    let hours = Vec::from_iter(minutes.chunk_by(|a, b| a.stamp / HOUR == b.stamp / HOUR));
    let mut is_joined = vec![false; events.len()];
    for &[before, hour] in hours.array_windows() {
        let Some((last, earlier)) = hour.split_last().filter(|_| is_whole(hour) && is_steady(before, hour)) else {
            continue;
        };
        let event = &mut events[last.place];
        event.duration_ms = (last.stamp - hour[0].stamp) as f64;
        if let Kind::Traffic(traffic) = &mut event.kind {
            traffic.earlier_minutes = earlier.iter().map(|minute| minute.totals).collect();
        }
        earlier.iter().for_each(|minute| is_joined[minute.place] = true);
    }
    let mut is_joined = is_joined.into_iter();
    events.retain(|_| is_joined.next() == Some(false));
}

fn counted((place, event): (usize, &ParsedEvent)) -> Option<Counted> {
    let Kind::Traffic(traffic) = &event.kind else { return None };
    let [puts, put_bytes, get_bytes] = [traffic.puts?, traffic.put_bytes, traffic.get_bytes].map(u32::try_from);
    let totals = [puts.ok()?, put_bytes.ok()?, get_bytes.ok()?];
    let is_a_whole_minute = Millis::from(traffic.seconds) * SECOND == MINUTE && event.when.has_date();
    is_a_whole_minute.then_some(Counted { place, stamp: event.when.at.0, totals })
}

/// Every minute is there, and was printed on time.
fn is_whole(hour: &[Counted]) -> bool {
    let is_on_time = |(due, minute): (Millis, &Counted)| (minute.stamp - hour[0].stamp - due * MINUTE).abs() <= SECOND;
    hour.len() == MINUTES_OF_AN_HOUR && (0..).zip(hour).all(is_on_time)
}

/// Bytes have to rise further than puts to count as a surge, so this is enough for them too.
fn is_steady(before: &[Counted], hour: &[Counted]) -> bool {
    (0..3).all(|total| {
        let values = before.iter().chain(hour).map(|minute| minute.totals[total]);
        let (least, most) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        most == least || f64::from(most) < SURGE * f64::from(least)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Minute, Traffic};
    use crate::time::{Instant, Stamp};

    fn five_hours(puts_in: impl Fn(i64) -> Option<u64>) -> Vec<ParsedEvent> {
        let event = |minute| {
            let (puts, put_bytes) = (Some(puts_in(minute)?), 9000 + minute as u64);
            let kind = Kind::Traffic(Box::new(Traffic { puts, put_bytes, seconds: 60, ..Traffic::default() }));
            Some(ParsedEvent { kind, ..ParsedEvent::placeholder(Stamp::epoch(minute * MINUTE)) })
        };
        (0..300).filter_map(event).collect()
    }

    /// The hours that were joined. No minute may have changed.
    fn joined(mut events: Vec<ParsedEvent>) -> Vec<Millis> {
        let minutes = |events: &[ParsedEvent]| -> Vec<Minute> {
            let of_event = |event: &ParsedEvent| match &event.kind {
                Kind::Traffic(traffic) => Vec::from_iter(traffic.minutes(Instant(event.when.at.0))),
                _ => Vec::new(),
            };
            events.iter().flat_map(of_event).collect()
        };
        let before = minutes(&events);
        join_steady_hours(&mut events);
        assert_eq!(minutes(&events), before);
        events.iter().filter(|event| event.duration_ms > 0.0).map(|event| event.when.at.0 / HOUR).collect()
    }

    #[test]
    fn a_surge_keeps_its_hour_and_the_next_in_full_and_a_missing_minute_its_own() {
        assert_eq!(joined(five_hours(|minute| Some(500 + minute as u64))), [1, 2, 3, 4]);
        assert_eq!(joined(five_hours(|minute| Some(if minute == 130 { 1000 } else { 500 }))), [1, 4]);
        assert_eq!(joined(five_hours(|minute| (minute != 130).then_some(500))), [1, 3, 4]);
    }
}
