//! Finds the counts of the minutes in which a topic's groups simply kept up, which are nearly all of them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::{Family, Kind, ParsedEvent, counts_differ};
use crate::time::{Instant, MINUTE, Millis, Span, SpanSet};

/// This much is kept around anything odd and before a file's end, to show what was usual.
const CONTEXT: Millis = 15 * MINUTE;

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
    Some((family, key.as_str().split(['@']).next()?, value))
}

fn odd_times(events: &[ParsedEvent]) -> BTreeMap<&'static str, SpanSet> {
    let mut odd = Vec::new();
    let mut written: HashMap<&str, u64> = HashMap::default();
    for minute in events.chunk_by(|a, b| time(a) == time(b)) {
        let puts = minute.iter().filter_map(count).filter(|(family, ..)| *family == Family::TopicPuts);
        written.clear();
        written.extend(puts.map(|(_, topic, puts)| (topic, puts)));
        for event in minute {
            let topic = match (count(event), &event.kind) {
                (Some((Family::GroupGets, topic, gets)), _)
                    if counts_differ(written.get(topic).copied().unwrap_or(0), gets) =>
                {
                    topic
                }
                (Some((Family::GroupSendBacks | Family::ConsumeFailed, topic, _)), _) => topic,
                (_, Kind::Group(news)) if let Some(topic) = news.topic => topic.as_str(),
                _ => continue,
            };
            odd.push((topic, Span::point(time(event)).pad(CONTEXT, CONTEXT)));
        }
    }
    SpanSet::by_key(odd)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{Local, Stamp};

    /// Five hours of a topic and its group, which falls short in the hundredth minute.
    fn lines() -> Vec<ParsedEvent> {
        let line = |minute: i64, family, key: &str, value| ParsedEvent {
            kind: Kind::Statistic { family, key: key.into(), value, mean: 1, seconds: 60 },
            ..ParsedEvent::placeholder(Stamp { at: Local(minute * MINUTE), ..Stamp::MISSING })
        };
        let gets = |minute| if minute == 100 { 200 } else { 598 };
        let of_minute =
            |at| [line(at, Family::TopicPuts, "orders", 600), line(at, Family::GroupGets, "orders@billing", gets(at))];
        (0..=300).flat_map(of_minute).collect()
    }

    #[test]
    fn only_the_minutes_around_a_shortfall_and_the_last_ones_are_kept_however_often_it_is_asked() {
        for lines_at_a_time in [1, 7, 1000] {
            let mut kept = Vec::new();
            for more in lines().chunks(lines_at_a_time) {
                kept.extend_from_slice(more);
                dull_counts(&kept).into_iter().rev().for_each(|place| drop(kept.remove(place)));
            }
            let minutes = Vec::from_iter(kept.iter().step_by(2).map(|event| event.when.at.0 / MINUTE));
            assert_eq!(minutes, Vec::from_iter((85..=115).chain(285..=300)));
        }
    }
}
