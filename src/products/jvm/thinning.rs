//! Drops the texts of the collections that cannot become evidence, which are nearly all of them.

use std::cmp::Reverse;

use crate::model::{Kind, ParsedEvent, Pause, Writer};
use crate::time::{HOUR, Millis, SECOND};

/// Pauses further apart than this are not one stall, even if each stamp is rounded.
const APART: Millis = 2 * SECOND;

/// Returns how many of the events are done with. Before the end of the file, those of its latest hour are not.
pub fn drop_routine_texts(events: &mut [ParsedEvent], is_the_end: bool) -> usize {
    let Some(first) = events.iter().position(is_a_pause) else { return events.len() };
    let done = match events.last() {
        _ if is_the_end => events.len(),
        Some(last) if last.writer == Writer::Collector && hour_of(last) != hour_of(&events[first]) => {
            let mut pauses = events.iter().enumerate().rev().filter(|(_, event)| is_a_pause(event)).peekable();
            let latest_hour = pauses.peek().map(|(_, pause)| hour_of(pause));
            pauses.find(|(_, pause)| Some(hour_of(pause)) != latest_hour).map_or(first, |(place, _)| place + 1)
        }
        _ => return first,
    };
    let mut pauses: Vec<&mut ParsedEvent> = events[first..done].iter_mut().filter(|event| is_a_pause(event)).collect();
    for hour in pauses.chunk_by_mut(|a, b| hour_of(a) == hour_of(b)) {
        let is_alone = |at: &usize| are_apart(hour[at - 1], hour[*at]) && are_apart(hour[*at], hour[at + 1]);
        let mut routine: Vec<usize> = (1..hour.len() - 1).filter(|at| is_slight(hour[*at])).filter(is_alone).collect();
        routine.sort_by_key(|at| Reverse((1000.0 * hour[*at].duration_ms) as u64));
        routine.into_iter().skip(Pause::WORST_LISTED).for_each(|at| hour[at].text = None);
    }
    done
}

fn is_a_pause(event: &ParsedEvent) -> bool {
    matches!(event.kind, Kind::GcPause(_))
}

fn hour_of(event: &ParsedEvent) -> Millis {
    event.when.at.0 / HOUR
}

fn is_slight(event: &ParsedEvent) -> bool {
    let is_plain = matches!(event.kind, Kind::GcPause(pause) if !pause.full && !pause.is_starved(event.duration_ms));
    is_plain && event.text.is_some() && !event.is_long_enough_to_stall()
}

fn are_apart(earlier: &ParsedEvent, later: &ParsedEvent) -> bool {
    later.when.at.0 - later.duration_ms as Millis - earlier.when.at.0 > APART
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Stamp;

    #[test]
    fn the_longest_and_those_close_together_can_still_be_cited() {
        let pause = |(second, duration_ms)| ParsedEvent {
            kind: Kind::GcPause(Pause::default()),
            duration_ms,
            text: Some(crate::text::Excerpt::new("Pause Young")),
            ..ParsedEvent::placeholder(Stamp::uptime(second * SECOND))
        };
        let lengths = [9.0, 30.0, 8.0, 31.0, 5.0, 5.0, 32.0, 7.0, 9.0];
        let mut events: Vec<_> =
            [0, 60, 120, 180, 240, 241, 300, 360, 420].into_iter().zip(lengths).map(pause).collect();
        assert_eq!(drop_routine_texts(&mut events, false), 0);
        assert_eq!(drop_routine_texts(&mut events, true), 9);
        let dropped = events.iter().filter(|event| event.text.is_none()).map(|event| event.duration_ms);
        assert_eq!(Vec::from_iter(dropped), [8.0, 7.0]);
    }
}
