//! Lines that Kafka logs a second time in other words.

use crate::model::{ErrorCode, Event, Kind, Retrying, Writer};
use crate::time::SECOND;
use std::collections::HashMap;

/// ZooKeeper's client up to 3.5 logs each timeout twice, as a warning and as information. On a starved host the second
/// line can be most of a minute late, but it is still the next one.
pub fn second_timeout_lines(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let mut first: Option<&Event> = None;
    events.iter().filter(|(_, event)| event.kind == Kind::SessionTimeout).filter_map(move |&(index, event)| {
        let is_second = first.is_some_and(|first| {
            let is_next_line = event.when.file == first.when.file && event.line.abs_diff(first.line) == 1;
            first.length() == event.length() && (is_next_line || event.end() - first.end() <= SECOND)
        });
        first = (!is_second).then_some(event);
        is_second.then_some(index)
    })
}

/// Indexes of an application's lines that repeat a late poll, which librdkafka logged and passed on as an error.
pub fn echoed_poll_timeouts(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let mut awaits_echo = false;
    let timeouts = events.iter().filter(|(_, event)| event.kind == Kind::PollTimeout { group: None, address: None });
    timeouts.filter_map(move |&(index, event)| {
        let says = |words| event.text.as_ref().is_some_and(|text| text.contains(words));
        let is_the_librarys = says("(adjust max.poll.interval.ms");
        let is_an_echo = awaits_echo && !is_the_librarys && says("Application maximum poll interval");
        awaits_echo = is_the_librarys;
        is_an_echo.then_some(index)
    })
}

/// A member of an ensemble logs its environment only once it has a role, well after its start.
pub fn late_environments(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let mut has_begun = false;
    let starts = events.iter().filter(|(_, event)| event.kind == Kind::Starting && event.writer == Writer::ZooKeeper);
    starts.filter_map(move |&(index, event)| {
        let is_a_members_start = event.text.as_ref().is_some_and(|text| text.contains("Starting quorum peer"));
        (std::mem::replace(&mut has_begun, is_a_members_start) && !is_a_members_start).then_some(index)
    })
}

/// Indexes of sarama's second lines about a retry. It logs why it retries, and then, without the reason, that it does.
pub fn retries_without_a_reason(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let mut explained = HashMap::new();
    events.iter().filter_map(move |&(index, event)| {
        let Kind::ClientError(error) = &event.kind else { return None };
        match (error.retrying, error.error) {
            (Retrying::Follows, _) => _ = explained.insert(error.topic, event.end()),
            (Retrying::Countdown(_), ErrorCode::Other) => {
                return explained.remove(&error.topic).filter(|at| event.end() - *at <= SECOND).map(|_| index);
            }
            _ => {}
        }
        None
    })
}
