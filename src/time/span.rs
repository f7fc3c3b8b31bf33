//! Intervals, and sets of them that answer overlap questions in logarithmic time.

use std::collections::BTreeMap;

use super::instant::{Instant, Millis};

/// A closed interval. A point in time is a span of length zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: Instant,
    pub end: Instant,
}

impl Span {
    pub const ALWAYS: Self = Self { start: Instant::MIN, end: Instant::MAX };

    pub fn new(start: Instant, end: Instant) -> Self {
        Self { start: start.min(end), end }
    }

    pub fn point(at: Instant) -> Self {
        Self { start: at, end: at }
    }

    pub fn ending(end: Instant, length: Millis) -> Self {
        Self::new(end - length, end)
    }

    /// The smallest span that holds all of them.
    pub fn around(spans: impl IntoIterator<Item = Self>) -> Option<Self> {
        spans.into_iter().reduce(Self::join)
    }

    pub fn length(self) -> Millis {
        self.end - self.start
    }

    pub fn pad(self, before: Millis, after: Millis) -> Self {
        Self::new(self.start - before, self.end + after)
    }

    pub fn shift(self, by: Millis) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, at: Instant) -> bool {
        self.start <= at && at <= self.end
    }

    pub fn meets(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn intersect(self, other: Self) -> Option<Self> {
        self.meets(other).then(|| Self { start: self.start.max(other.start), end: self.end.min(other.end) })
    }
}

/// Disjoint spans in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpanSet(Vec<Span>);

impl SpanSet {
    pub const EMPTY: Self = Self(Vec::new());

    /// Merges spans that overlap or lie at most `gap` apart.
    pub fn bridging(spans: impl IntoIterator<Item = Span>, gap: Millis) -> Self {
        let given = spans.into_iter();
        // Room that is never used costs nothing, and growing would move the list to fresh memory again and again.
        let mut spans = Vec::with_capacity(given.size_hint().1.unwrap_or(0));
        given.for_each(|span| push_merging(&mut spans, span, gap));
        spans.sort();
        spans.dedup_by(|next, kept| {
            let touches = next.start - kept.end <= gap;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        spans.shrink_to_fit();
        Self(spans)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Span> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hull(&self) -> Option<Span> {
        Some(self.0.first()?.join(*self.0.last()?))
    }

    pub fn total(&self) -> Millis {
        self.iter().map(Span::length).sum()
    }

    pub fn longest(&self) -> Millis {
        self.iter().map(Span::length).max().unwrap_or(0)
    }

    /// The members that touch `span`, whole.
    pub fn meeting(&self, span: Span) -> impl Iterator<Item = Span> + '_ {
        let first = self.0.partition_point(|member| member.end < span.start);
        self.0[first..].iter().copied().take_while(move |member| member.start <= span.end)
    }

    pub fn meets(&self, span: Span) -> bool {
        self.meeting(span).next().is_some()
    }

    pub fn contains(&self, at: Instant) -> bool {
        self.meets(Span::point(at))
    }

    pub fn overlap(&self, span: Span) -> Millis {
        self.meeting(span).filter_map(|member| member.intersect(span)).map(Span::length).sum()
    }

    /// Whether at least half of `span` lies in the set.
    pub fn covers_most_of(&self, span: Span) -> bool {
        let overlap = self.overlap(span);
        2 * overlap >= span.length() && (overlap > 0 || self.meets(span))
    }

    /// The spans of each key.
    pub fn by_key<K: Ord>(spans: impl IntoIterator<Item = (K, Span)>) -> BTreeMap<K, Self> {
        let mut by_key: BTreeMap<K, Vec<Span>> = BTreeMap::new();
        for (key, span) in spans {
            push_merging(by_key.entry(key).or_default(), span, 0);
        }
        by_key.into_iter().map(|(key, spans)| (key, spans.into_iter().collect())).collect()
    }

    pub fn pad(&self, before: Millis, after: Millis) -> Self {
        self.iter().map(|span| span.pad(before, after)).collect()
    }

    pub fn within(&self, window: Span) -> Self {
        Self(self.meeting(window).filter_map(|member| member.intersect(window)).collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        self.iter().chain(other.iter()).collect()
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.iter().flat_map(|span| other.within(span).0).collect()
    }

    /// The holes between the members.
    pub fn gaps(&self) -> impl Iterator<Item = Span> + '_ {
        self.0.windows(2).map(|pair| Span::new(pair[0].end, pair[1].start))
    }
}

/// Spans mostly come in order, and merging neighbours at once leaves little to sort.
#[inline(always)]
fn push_merging(spans: &mut Vec<Span>, span: Span, gap: Millis) {
    match spans.last_mut() {
        Some(last) if last.pad(gap, gap).meets(span) => *last = last.join(span),
        _ => spans.push(span),
    }
}

impl From<Span> for SpanSet {
    fn from(span: Span) -> Self {
        Self::bridging([span], 0)
    }
}

impl FromIterator<Span> for SpanSet {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        Self::bridging(spans, 0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;

    fn any_set() -> impl Strategy<Value = SpanSet> {
        let span = (20..200_i64, 1..20_i64).prop_map(|(end, length)| Span::ending(Instant(end), length));
        vec(span, 0..8).prop_map(SpanSet::from_iter)
    }

    fn holds_unit(set: &SpanSet, at: i64) -> bool {
        set.overlap(Span::ending(Instant(at), 1)) == 1
    }

    #[test]
    fn set_operations_agree_with_counting_milliseconds() {
        proptest!(seeded(200), |(a in any_set(), b in any_set())| {
            let count = |keep: fn(bool, bool) -> bool| {
                (0..=200).filter(|at| keep(holds_unit(&a, *at), holds_unit(&b, *at))).count() as i64
            };
            prop_assert_eq!(a.union(&b).total(), count(|a, b| a || b));
            prop_assert_eq!(a.intersection(&b).total(), count(|a, b| a && b));
        });
    }

    #[test]
    fn back_to_back_spans_merge_across_the_gap() {
        let spans = [Span::ending(Instant(5040), 5040), Span::ending(Instant(10_750), 5670)];
        assert_eq!(SpanSet::bridging(spans, 50).longest(), 10_750);
        assert_eq!(SpanSet::bridging(spans, 10).len(), 2);
    }
}
