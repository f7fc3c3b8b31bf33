//! Drops the counts of the minutes in which a topic's groups simply kept up, which are nearly all of them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::model::{Family, Kind, ParsedEvent};
use crate::time::{Instant, MINUTE, Millis, Span, SpanSet};

/// This much is kept around anything odd and before a file's end, to show what was usual.
const CONTEXT: Millis = 15 * MINUTE;
/// Puts and gets are sampled a moment apart, so they differ by a few messages and a few percent.
const SAMPLING_MESSAGES: u64 = 10;
const SAMPLING_SHARE: f64 = 0.05;

pub fn drop_dull_counts(events: &mut Vec<ParsedEvent>) {
    let Some(last) = events.iter().rev().find(|event| count(event).is_some()).map(time) else { return };
    let odd = odd_times(events);
    events.retain(|event| {
        let Some((_, topic, _)) = count(event) else { return true };
        last - time(event) <= CONTEXT || odd.get(topic).is_some_and(|spans| spans.contains(time(event)))
    });
}

/// An event's time on its file's own clock, since the zone is not known yet.
fn time(event: &ParsedEvent) -> Instant {
    Instant(event.when.at.0)
}

fn count(event: &ParsedEvent) -> Option<(Family, &'static str, u64)> {
    let Kind::Statistic { family, key, value, .. } = event.kind else { return None };
    Some((family, key.as_str().split(['@']).next()?, value))
}

fn odd_times(events: &[ParsedEvent]) -> BTreeMap<&'static str, SpanSet> {
    let mut odd = Vec::new();
    let mut written: HashMap<&str, u64> = HashMap::default();
    for minute in events.chunk_by(|a, b| time(a).floor(MINUTE) == time(b).floor(MINUTE)) {
        let puts = minute.iter().filter_map(count).filter(|(family, ..)| *family == Family::TopicPuts);
        written.clear();
        written.extend(puts.map(|(_, topic, puts)| (topic, puts)));
        for event in minute {
            let topic = match (count(event), &event.kind) {
                (Some((Family::GroupGets, topic, gets)), _)
                    if differ(written.get(topic).copied().unwrap_or(0), gets) =>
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

fn differ(puts: u64, gets: u64) -> bool {
    let difference = puts.abs_diff(gets);
    difference > SAMPLING_MESSAGES && difference as f64 > SAMPLING_SHARE * puts as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{Local, Stamp};

    #[test]
    fn only_the_minutes_around_a_shortfall_and_the_last_ones_are_kept() {
        let line = |minute: i64, family, key: &str, value| ParsedEvent {
            kind: Kind::Statistic { family, key: key.into(), value, mean: 1, seconds: 60 },
            ..ParsedEvent::placeholder(Stamp { at: Local(minute * MINUTE), ..Stamp::MISSING })
        };
        let gets = |minute| if minute == 100 { 200 } else { 598 };
        let of_minute =
            |at| [line(at, Family::TopicPuts, "orders", 600), line(at, Family::GroupGets, "orders@billing", gets(at))];
        let mut events: Vec<ParsedEvent> = (0..=300).flat_map(of_minute).collect();
        drop_dull_counts(&mut events);
        let kept: Vec<i64> = events.iter().step_by(2).map(|event| event.when.at.0 / MINUTE).collect();
        assert_eq!(kept, Vec::from_iter((85..=115).chain(285..=300)));
    }
}
