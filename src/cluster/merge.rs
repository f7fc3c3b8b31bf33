//! Puts the events of a process's files into one order, in place: fresh memory costs more than the moves do.

use rayon::prelude::*;

use crate::model::{Event, Shelf, Shelves};

/// Threads write their lines a few places out of order. A file that steps back further is sorted in full.
const NEARLY_IN_PLACE: usize = 256;

/// Each shelf's part of each file. A file's most common kinds stay where they are.
pub fn shelved(files: Vec<Vec<Event>>) -> Shelves<Vec<Vec<Event>>> {
    let mut shelves: Shelves<Vec<Vec<Event>>> = Default::default();
    for parts in files.into_par_iter().with_max_len(1).map(split).collect::<Vec<_>>() {
        for (shelf, part) in shelves.iter_mut().zip(parts).filter(|(_, part)| !part.is_empty()) {
            shelf.push(part);
        }
    }
    shelves
}

fn split(mut events: Vec<Event>) -> Shelves<Vec<Event>> {
    let mut counts = Shelf::ALL.map(|_| 0);
    events.iter().for_each(|event| counts[event.shelf() as usize] += 1);
    let fullest = Shelf::ALL.into_iter().max_by_key(|shelf| counts[*shelf as usize]).unwrap_or(Shelf::Others);
    let mut parts =
        Shelf::ALL.map(|shelf| Vec::with_capacity(if shelf == fullest { 0 } else { counts[shelf as usize] }));
    if counts[fullest as usize] < events.len() {
        for event in events.extract_if(.., |event| event.shelf() != fullest) {
            parts[event.shelf() as usize].push(event);
        }
    }
    parts[fullest as usize] = events;
    parts
}

pub fn in_order(pieces: Vec<Vec<Event>>) -> Vec<Event> {
    pieces.into_par_iter().with_max_len(1).update(|piece| sort(piece)).reduce(Vec::new, merge)
}

fn sort(events: &mut [Event]) {
    for at in 1..events.len() {
        let own = events[at].place();
        match events[..at].iter().rev().take(NEARLY_IN_PLACE).take_while(|earlier| earlier.place() > own).count() {
            0 => {}
            NEARLY_IN_PLACE => return events.par_sort_by_key(Event::place),
            places => events[at - places..=at].rotate_right(1),
        }
    }
}

/// Grows the longer one, and fills it from its end.
fn merge(a: Vec<Event>, b: Vec<Event>) -> Vec<Event> {
    let (mut events, mut others) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let Some(any) = others.first() else { return events };
    let (filler, mut unmoved) = (Event::placeholder(any.when), events.len());
    events.reserve_exact(others.len());
    events.resize(unmoved + others.len(), filler);
    while let Some(other) = others.pop() {
        while unmoved > 0 && events[unmoved - 1].place() > other.place() {
            unmoved -= 1;
            events.swap(unmoved, unmoved + others.len() + 1);
        }
        events[unmoved + others.len()] = other;
    }
    events
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::model::Placed;
    use crate::seeded::seeded;
    use crate::time::Instant;

    /// How late each line of a file is: not at all, a little, or more than an insertion sort should take on.
    fn delays() -> impl Strategy<Value = Vec<i64>> {
        select(&[1_i64, 20, 2000][..]).prop_flat_map(|longest| vec(0..longest, 0..700))
    }

    fn file_of(file: u32, delays: Vec<i64>) -> Vec<Event> {
        let event = |(line, delay): (u32, i64)| {
            let when = Placed { end: Instant(i64::from(line) + delay), file, stretch: 0, whole_seconds: false };
            Event { line, ..Event::placeholder(when) }
        };
        (0..).zip(delays).map(event).collect()
    }

    #[test]
    fn the_order_is_that_of_a_plain_sort() {
        proptest!(seeded(50), |(files in vec(delays(), 5))| {
            let pieces: Vec<_> = (0..).zip(files).map(|(file, delays)| file_of(file, delays)).collect();
            let mut wanted = pieces.concat();
            wanted.sort_by_key(Event::place);
            prop_assert_eq!(format!("{:?}", in_order(pieces)), format!("{wanted:?}"));
        });
    }
}
