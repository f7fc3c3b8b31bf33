//! Sets of an episode's signals, which causes narrow down and combine.

use std::collections::BTreeSet;

use crate::model::{BACK_TO_BACK, Figure, LineRef, SOON_BACK, Signal, Symptom};
use crate::phrase::{Phrase, length_range};
use crate::time::{Instant, Span, SpanSet};

/// In order of their start, which is also the order of their ranks.
#[derive(Clone, Default)]
pub struct SignalSet<'a>(pub Vec<&'a Signal<'a>>);

impl<'a> SignalSet<'a> {
    /// The set, or `None` if it is empty, for returning early with `?`.
    pub fn if_any(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn lines(&self) -> usize {
        self.iter().map(|signal| usize::from(signal.lines)).sum()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'a Signal<'a>> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn filter(&self, keep: impl Fn(&Signal<'a>) -> bool) -> Self {
        Self(self.iter().filter(|signal| keep(signal)).collect())
    }

    pub fn of(&self, symptoms: &[Symptom]) -> Self {
        self.filter(|signal| symptoms.contains(&signal.symptom))
    }

    pub fn meeting(&self, spans: &SpanSet) -> Self {
        // Both are in order of their start, so each is gone through once.
        let mut spans = spans
            .meeting(Span { start: self.0.first().map_or(Instant::MAX, |first| first.span.start), ..Span::ALWAYS })
            .peekable();
        let meets = |signal: &&Signal<'a>| {
            while spans.next_if(|span| span.end < signal.span.start).is_some() {}
            spans.peek().is_some_and(|span| span.start <= signal.span.end)
        };
        Self(self.iter().filter(meets).collect())
    }

    pub fn and(&self, more: &Self) -> Self {
        match (self.is_empty(), more.is_empty()) {
            (_, true) => self.clone(),
            (true, _) => more.clone(),
            _ => Self::of_all([self, more]),
        }
    }

    pub fn of_all<'b>(sets: impl IntoIterator<Item = &'b Self>) -> Self
    where
        'a: 'b,
    {
        let mut all: Vec<_> = sets.into_iter().flat_map(Self::iter).collect();
        all.sort_by_key(|signal| signal.rank);
        all.dedup_by_key(|signal| signal.rank);
        Self(all)
    }

    pub fn without(&self, others: &Self) -> Self {
        let mut others = others.iter().map(|other| other.rank).peekable();
        let is_kept = |signal: &&Signal<'a>| {
            while others.next_if(|other| *other < signal.rank).is_some() {}
            others.peek() != Some(&signal.rank)
        };
        Self(self.iter().filter(is_kept).collect())
    }

    /// The periods that the signals cover, with adjacent ones merged: twelve lines can be two stalls.
    pub fn spans(&self) -> SpanSet {
        SpanSet::bridging(self.iter().map(|signal| signal.span), BACK_TO_BACK)
    }

    /// One line, or one brief drop of a follower by a leader or two, however many partitions they log it for.
    pub fn is_one_blip(&self) -> bool {
        let is_with_the_first = |signal: &Signal<'_>| {
            signal.figure == Figure::SoonBack && signal.span.end - self.0[0].span.end <= SOON_BACK
        };
        let leaders = || self.iter().map(|signal| signal.witness).collect::<BTreeSet<_>>();
        self.lines() == 1 || (self.iter().all(is_with_the_first) && leaders().len() <= 2)
    }

    /// "600 ms to 3.9 s", of the signals as logged.
    pub fn lengths(&self) -> Phrase {
        length_range(self.iter().map(|signal| signal.span.length()))
    }

    /// The line of the longest signal, or of the first among equals.
    pub fn best_line(&self) -> Option<LineRef<'a>> {
        let citable = self.iter().filter(|signal| signal.line.is_citable());
        citable.min_by_key(|signal| -signal.span.length()).map(|signal| signal.line)
    }
}
