//! Lines that RocketMQ logs a second time in other words.

use std::collections::HashMap;

use crate::model::{ErrorCode, Event, Kind, Shelf};
use crate::time::{MINUTE, SECOND, Span};

/// Indexes of traffic sums that repeat a fuller one. A copy of stats.log that begins mid-minute sums fewer lines.
pub fn partial_minutes(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let minutes = events.chunk_by(|(_, a), (_, b)| a.end().floor(MINUTE) == b.end().floor(MINUTE));
    minutes.filter(|minute| minute.len() > 1).flat_map(|minute| {
        let mut fullest = HashMap::new();
        minute.iter().filter_map(move |&(index, event)| {
            let Kind::Traffic(traffic) = &event.kind else { return None };
            let own = ((event.length(), traffic.put_bytes.saturating_add(traffic.get_bytes)), index);
            let kept = fullest.entry(traffic.puts?).or_insert(own);
            let (_, dropped) = if own.0 > kept.0 { std::mem::replace(kept, own) } else { own };
            (dropped != kept.1).then_some(dropped)
        })
    })
}

/// Indexes of single minutes that are within a steady hour of another copy of stats.log.
pub fn minutes_within_hours<'a>(events: &'a [(usize, &Event)]) -> impl Iterator<Item = usize> + 'a {
    let minutes = events.iter().rev().filter(|(_, event)| event.shelf() == Shelf::Traffic);
    let mut next_hour: Option<Span> = None;
    minutes.filter_map(move |(index, event)| {
        if event.length() > 0 {
            next_hour = Some(event.reach().pad(SECOND, -MINUTE / 2));
        }
        next_hour.filter(|hour| hour.contains(event.end())).map(|_| *index)
    })
}

/// Indexes of setting changes that are undone within a second. Two of a 5.x broker's configuration objects share
/// `listenPort`, so any change logs that as changed and changed back.
pub fn undone_changes(events: &[(usize, &Event)]) -> impl Iterator<Item = usize> {
    let undoes = |later: &Event, event: &Event| match event.kind {
        Kind::SettingChanged { key, old, new } => {
            old != new && later.kind == Kind::SettingChanged { key, old: new, new: old }
        }
        _ => false,
    };
    let changes = events.iter().enumerate().filter(|(_, (_, event))| matches!(event.kind, Kind::SettingChanged { .. }));
    let pairs = changes.filter_map(move |(position, (index, event))| {
        let mut soon = events[position + 1..].iter().take_while(|(_, later)| later.end() - event.end() <= SECOND);
        Some([*index, soon.find(|(_, later)| undoes(later, event))?.0])
    });
    pairs.flatten()
}

/// An extract made with `grep` has a failed attempt's first line without its exception, beside the log that has both.
pub fn attempts_without_their_error<'a>(events: &'a [(usize, &Event)]) -> impl Iterator<Item = usize> + 'a {
    let send_of = |event: &Event, is_told: bool| match &event.kind {
        Kind::ClientError(error) if (error.error != ErrorCode::Other) == is_told => error.send,
        _ => None,
    };
    events.chunk_by(|(_, a), (_, b)| a.end() == b.end()).flat_map(move |moment| {
        let is_told = move |send| moment.iter().any(|(_, other)| send_of(other, true) == Some(send));
        moment.iter().filter(move |(_, event)| send_of(event, false).is_some_and(is_told)).map(|(index, _)| *index)
    })
}
