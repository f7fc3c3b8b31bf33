//! Finds the counts of the minutes in which a topic's groups simply kept up, which are nearly all of them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::{Family, Kind, Name, ParsedEvent, counts_differ};
use crate::read::find;
use crate::time::{Instant, MINUTE, Millis, Span, SpanSet};

/// This much is kept around anything odd and before a file's end, to show what was usual.
const CONTEXT: Millis = 15 * MINUTE;
/// Counts have drifted apart once they differ by this many messages, and by one in this many of a minute's. Sampling
/// explains a fifth of that.
const LEAST_DRIFT: u64 = 50;
const DRIFT_IN_A_MINUTE: u64 = 4;

pub fn dull_counts(events: &[ParsedEvent]) -> Vec<usize> {
    let Some(last) = events.iter().rev().find(|event| count(event).is_some()).map(time) else { return Vec::new() };
    let odd = odd_times(events);
    let is_dull = |event: &ParsedEvent| {
        let is_ordinary = |topic| odd.get(topic).is_none_or(|spans| !spans.contains(time(event)));
        last - time(event) > CONTEXT && count(event).is_some_and(|(_, topic, _)| is_ordinary(topic))
    };
    (0..events.len()).filter(|place| is_dull(&events[*place])).collect()
}

/// An event's minute on its file's own clock, since the zone is not known yet.
fn time(event: &ParsedEvent) -> Instant {
    Instant(event.when.at.0).floor(MINUTE)
}

fn count(event: &ParsedEvent) -> Option<(Family, &'static str, u64)> {
    let Kind::Statistic { family, key, value, .. } = event.kind else { return None };
    Some((family, topic_of(key), value))
}

/// A group's key is `orders@billing`.
fn topic_of(key: Name) -> &'static str {
    &key.as_str()[..find(key.as_str(), "@").unwrap_or(key.len())]
}

/// What was written to a topic and what one group fetched of it.
#[derive(Default)]
struct Balance {
    written: u64,
    fetched: u64,
}

fn odd_times(events: &[ParsedEvent]) -> BTreeMap<&'static str, SpanSet> {
    let mut odd = Vec::new();
    let (mut written, mut balances) = (HashMap::<&str, u64>::default(), HashMap::<Name, Balance>::default());
    for stretch in events.chunk_by(|a, b| time(a).floor(CONTEXT) == time(b).floor(CONTEXT)) {
        for minute in stretch.chunk_by(|a, b| time(a) == time(b)) {
            let puts = minute.iter().filter_map(count).filter(|(family, ..)| *family == Family::TopicPuts);
            written.clear();
            written.extend(puts.map(|(_, topic, puts)| (topic, puts)));
            for event in minute {
                let topic = match event.kind {
                    Kind::Statistic { family: Family::GroupGets, key, value: gets, .. } => {
                        let puts = written.get(topic_of(key)).copied().unwrap_or(0);
                        let balance = balances.entry(key).or_default();
                        *balance = Balance { written: balance.written + puts, fetched: balance.fetched + gets };
                        (counts_differ(puts, gets) || balance.has_drifted(puts)).then(|| topic_of(key))
                    }
                    Kind::Statistic { family: Family::GroupSendBacks | Family::ConsumeFailed, key, .. } => {
                        Some(topic_of(key))
                    }
                    Kind::Group(ref news) => news.topic.map(Name::as_str),
                    _ => None,
                };
                odd.extend(topic.map(|topic| (topic, Span::point(time(event)).pad(CONTEXT, CONTEXT))));
            }
        }
        balances.clear();
    }
    SpanSet::by_key(odd)
}

impl Balance {
    /// The errors of sampling cancel from one minute to the next. A difference that adds up is a real one.
    fn has_drifted(&self, a_minutes_puts: u64) -> bool {
        self.written.abs_diff(self.fetched) > LEAST_DRIFT.max(a_minutes_puts / DRIFT_IN_A_MINUTE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{Local, Stamp};

    /// Five hours of a topic with 600 puts a minute, and its group.
    fn lines(gets: fn(i64) -> u64) -> Vec<ParsedEvent> {
        let line = |minute: i64, family, key: &str, value| ParsedEvent {
            kind: Kind::Statistic { family, key: key.into(), value, mean: 1, seconds: 60 },
            ..ParsedEvent::placeholder(Stamp { at: Local(minute * MINUTE), ..Stamp::MISSING })
        };
        let of_minute =
            |at| [line(at, Family::TopicPuts, "orders", 600), line(at, Family::GroupGets, "orders@billing", gets(at))];
        (0..=300).flat_map(of_minute).collect()
    }

    #[test]
    fn only_the_minutes_around_a_shortfall_and_the_last_ones_are_kept_however_often_it_is_asked() {
        for lines_at_a_time in [1, 7, 1000] {
            let mut kept = Vec::new();
            for more in lines(|minute| if minute == 100 { 200 } else { 598 }).chunks(lines_at_a_time) {
                kept.extend_from_slice(more);
                dull_counts(&kept).into_iter().rev().for_each(|place| drop(kept.remove(place)));
            }
            let minutes = Vec::from_iter(kept.iter().step_by(2).map(|event| event.when.at.0 / MINUTE));
            assert_eq!(minutes, Vec::from_iter((85..=119).chain(285..=300)));
        }
    }

    #[test]
    fn a_small_difference_is_kept_if_it_adds_up() {
        assert_eq!(dull_counts(&lines(|_| 576)).len(), 0);
        assert_eq!(dull_counts(&lines(|minute| [576, 624][minute as usize % 2])).len(), 2 * 285);
    }
}
