//! A process's events, shelved by kind, with each shelf in order of time.
//!
//! Dozens of readers each want a few kinds, and going through all events for each would cost more than parsing them.

use super::event::{Event, Shelf};
use crate::time::Span;

/// Something for each [`Shelf`], in their order.
pub type Shelves<T> = [T; Shelf::ALL.len()];

#[derive(Debug, Default)]
pub struct Events(Shelves<Vec<Event>>);

impl Events {
    /// Each shelf is in the order of [`Event::place`].
    pub fn new(shelves: Shelves<Vec<Event>>) -> Self {
        Self(shelves)
    }

    pub fn into_shelves(self) -> Shelves<Vec<Event>> {
        self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub fn all(&self) -> Selection<'_, { Shelf::ALL.len() }> {
        self.on(Shelf::ALL)
    }

    pub fn but_pauses(&self) -> Selection<'_, 4> {
        self.on([Shelf::SendErrors, Shelf::PartitionChanges, Shelf::Traffic, Shelf::Others])
    }

    /// All that a GC log says.
    pub fn pauses(&self) -> Selection<'_, 1> {
        self.on([Shelf::Pauses])
    }

    pub fn send_errors(&self) -> Selection<'_, 1> {
        self.on([Shelf::SendErrors])
    }

    /// Kafka's elections, and changes to in-sync replicas.
    pub fn partition_changes(&self) -> Selection<'_, 1> {
        self.on([Shelf::PartitionChanges])
    }

    /// The minutes of a broker's statistics.
    pub fn traffic(&self) -> Selection<'_, 1> {
        self.on([Shelf::Traffic])
    }

    /// Every kind that has no shelf of its own.
    pub fn others(&self) -> Selection<'_, 1> {
        self.on([Shelf::Others])
    }

    pub fn on<const N: usize>(&self, shelves: [Shelf; N]) -> Selection<'_, N> {
        Selection(shelves.map(|shelf| self.0[shelf as usize].as_slice()))
    }
}

/// The events of some shelves, in one order.
#[derive(Clone)]
pub struct Selection<'a, const N: usize>([&'a [Event]; N]);

impl<const N: usize> Selection<'_, N> {
    /// Those that end inside `span`.
    pub fn within(self, span: Span) -> Self {
        Self(self.0.map(|events| {
            let from = &events[events.partition_point(|event| event.end() < span.start)..];
            &from[..from.partition_point(|event| event.end() <= span.end)]
        }))
    }
}

impl<'a, const N: usize> Iterator for Selection<'a, N> {
    type Item = &'a Event;

    #[inline]
    fn next(&mut self) -> Option<&'a Event> {
        let left = self.0.iter_mut().filter(|events| !events.is_empty());
        left.reduce(|a, b| if b[0].place() < a[0].place() { b } else { a })?.split_off_first()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.iter().map(|events| events.len()).sum();
        (left, Some(left))
    }
}

impl<const N: usize> DoubleEndedIterator for Selection<'_, N> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let left = self.0.iter_mut().filter(|events| !events.is_empty());
        left.max_by_key(|events| events.last().map(Event::place))?.split_off_last()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Placed;
    use crate::time::Instant;

    #[test]
    fn shelves_are_read_in_one_order_from_either_end() {
        let at = |end| Event::placeholder(Placed { end: Instant(end), file: 0, stretch: 0, whole_seconds: false });
        let events = Events::new(
            [vec![1, 6], vec![], vec![2, 3], vec![7], vec![0, 4, 5]].map(|ends| ends.into_iter().map(at).collect()),
        );
        let ends = events.all().within(Span::new(Instant(1), Instant(6))).map(|event| event.end().0);
        assert_eq!(Vec::from_iter(ends.clone()), [1, 2, 3, 4, 5, 6]);
        assert_eq!(Vec::from_iter(ends.rev()), [6, 5, 4, 3, 2, 1]);
    }
}
