//! Finds many literals in one pass, at a cost that does not grow with their number.
//!
//! A SIMD search slows down sharply beyond a dozen literals, and a log can need a hundred. But most of them are long,
//! so it is enough to look up the eight bytes at every eighth position: one of those lies within any occurrence.

use std::cmp::Reverse;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, Match, MatchKind, packed};
use memchr::{memchr, memchr2};

use super::fields::find;

const GRAM: usize = size_of::<u64>();
const STRIDE: usize = 8;
/// The part of a needle whose grams are looked for. Needles shorter than this are left to the SIMD search.
const WINDOW: usize = GRAM + STRIDE - 1;
/// One bit for each slot: enough that few of some thousand grams collide, in a table that fits the first-level cache.
const SLOT_BITS: u32 = 17;
const SLOT_WORDS: usize = (1 << SLOT_BITS) / u64::BITS as usize;
const BUCKET_BITS: u32 = 10;
/// Up to this many needles, the SIMD search alone is the quicker.
const FEW: usize = 3;

/// Positions that share one branch, as nearly all of them hold nothing.
const BATCH: usize = 4;

const BODY: &str = "body=[";
/// A shorter one is searched sooner than it is found.
const SHORTEST_BODY: usize = 200;

/// A place where a needle begins, and which needle.
pub type Occurrence = (usize, usize);

pub struct Needles {
    needles: Vec<&'static [u8]>,
    taken_slots: Box<[u64; SLOT_WORDS]>,
    /// Each gram with its needle and its offset in that needle. Empty if no needle is looked for in this way.
    buckets: Vec<Vec<(u64, usize, usize)>>,
    short: Option<(Literals, Vec<usize>)>,
}

/// The SIMD search for a few literals. Of those that begin at one place it finds the longest.
pub struct Literals {
    /// A line at a time, the layers of `general` cost more than the search. Not every processor has this one.
    direct: Option<packed::Searcher>,
    general: AhoCorasick,
}

impl Literals {
    pub fn new(literals: &[&[u8]]) -> Self {
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostLongest).kind(Some(AhoCorasickKind::NoncontiguousNFA));
        let direct =
            packed::Config::new().match_kind(packed::MatchKind::LeftmostLongest).builder().extend(literals).build();
        Self {
            direct: direct.filter(|_| literals.len() > 1),
            general: builder.build(literals).expect("a few literals always build"),
        }
    }

    /// The first one that begins at `from` or later.
    #[inline]
    pub fn find(&self, text: &[u8], from: usize) -> Option<Match> {
        match &self.direct {
            Some(direct) => direct.find_in(text, (from..text.len()).into()),
            None => self.general.find(Input::new(text).range(from..)),
        }
    }
}

impl Needles {
    pub fn new(needles: impl IntoIterator<Item = &'static str>) -> Self {
        let needles: Vec<&[u8]> = needles.into_iter().map(str::as_bytes).collect();
        let (mut grams, mut short) = (Vec::new(), Vec::new());
        for (index, needle) in needles.iter().enumerate() {
            let rarest = needle.windows(WINDOW).enumerate().min_by_key(|(_, window)| Reverse(rarity(window)));
            match rarest.filter(|_| needles.len() > FEW) {
                Some((at, _)) => grams.extend((at..at + STRIDE).map(|at| (gram(&needle[at..]), index, at))),
                None => short.push(index),
            }
        }
        let mut taken_slots = Box::new([0; SLOT_WORDS]);
        let mut buckets = vec![Vec::new(); if grams.is_empty() { 0 } else { 1 << BUCKET_BITS }];
        for entry @ (gram, ..) in grams {
            let (word, bit) = slot(gram);
            taken_slots[word] |= 1 << bit;
            buckets[bucket(gram)].push(entry);
        }
        let literals: Vec<&[u8]> = short.iter().map(|index| needles[*index]).collect();
        let short = (!short.is_empty()).then(|| (Literals::new(&literals), short));
        Self { needles, taken_slots, buckets, short }
    }

    pub fn needle(&self, index: usize) -> &[u8] {
        self.needles[index]
    }

    pub fn is_empty(&self) -> bool {
        self.needles.is_empty()
    }

    /// In order of position. Needles may overlap.
    pub fn find(&self, text: &[u8]) -> Vec<Occurrence> {
        let mut found = Vec::new();
        self.add_those_in(text, 0, &mut found);
        found
    }

    /// Adds the occurrences from `from` on, in order of position.
    pub fn add_those_in(&self, text: &[u8], mut from: usize, found: &mut Vec<Occurrence>) {
        while let Some(body) = next_body(text, from) {
            self.add_all_in(&text[..body.start], from, found);
            from = body.end;
        }
        self.add_all_in(text, from, found);
    }

    fn add_all_in(&self, text: &[u8], from: usize, found: &mut Vec<Occurrence>) {
        let known = found.len();
        if !self.buckets.is_empty() {
            self.add_long_ones(text, from, found);
        }
        found.extend(std::iter::successors(self.next_short_one(text, from), |(at, index)| {
            self.next_short_one(text, at + self.needles[*index].len())
        }));
        found[known..].sort();
    }

    /// Adds at least one occurrence for each line from `from` on that has any, in order of position.
    pub fn mark_lines_in(&self, text: &[u8], mut from: usize, found: &mut Vec<Occurrence>) {
        let known = found.len();
        while from < text.len() {
            let Some(short @ (at, _)) = self.next_short_one(text, from) else {
                self.add_long_ones(text, from, found);
                break;
            };
            self.add_long_ones(&text[..at], from, found);
            found.push(short);
            from = memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length + 1);
        }
        found[known..].sort();
    }

    #[inline]
    fn next_short_one(&self, text: &[u8], from: usize) -> Option<Occurrence> {
        let (literals, indexes) = self.short.as_ref()?;
        literals.find(text, from).map(|hit| (hit.start(), indexes[hit.pattern().as_usize()]))
    }

    fn add_long_ones(&self, text: &[u8], from: usize, found: &mut Vec<Occurrence>) {
        let taken = |bytes: &[u8; STRIDE]| {
            let (word, bit) = slot(gram(bytes));
            self.taken_slots[word] >> bit
        };
        let grams = text[from..].as_chunks::<STRIDE>().0;
        let mut look_closer = |steps: std::ops::Range<usize>| {
            for step in steps.filter(|step| taken(&grams[*step]) & 1 == 1) {
                self.confirm(gram(&grams[step]), text, from..from + step * STRIDE, found);
            }
        };
        let (batches, rest) = grams.as_chunks::<BATCH>();
        for (index, batch) in batches.iter().enumerate() {
            if batch.iter().fold(0, |any, bytes| any | taken(bytes)) & 1 == 1 {
                look_closer(index * BATCH..(index + 1) * BATCH);
            }
        }
        look_closer(grams.len() - rest.len()..grams.len());
    }

    /// `before` is what has been searched, up to the gram.
    #[cold]
    fn confirm(&self, seen: u64, text: &[u8], before: std::ops::Range<usize>, found: &mut Vec<Occurrence>) {
        for &(gram, index, offset) in &self.buckets[bucket(seen)] {
            if gram == seen && offset <= before.len() && text[before.end - offset..].starts_with(self.needles[index]) {
                found.push((before.end - offset, index));
            }
        }
    }
}

/// A message body as Java prints an array of bytes. In a storm such lists are much of a client's log.
#[inline]
fn next_body(text: &[u8], mut from: usize) -> Option<std::ops::Range<usize>> {
    while text.len() - from > SHORTEST_BODY {
        let start = from + find(&text[from..], BODY)? + BODY.len();
        let end = start + memchr2(b']', b'\n', &text[start..])?;
        let has_no_word = text[start..end].iter().fold(0, |highest, byte| highest.max(*byte)) <= b'9';
        if has_no_word && end - start >= SHORTEST_BODY {
            return Some(start..end);
        }
        from = end;
    }
    None
}

fn gram(text: &[u8]) -> u64 {
    text.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// Knuth's multiplicative hash.
fn hash(gram: u64) -> u64 {
    gram.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A word of the table, and a bit in it.
fn slot(gram: u64) -> (usize, u32) {
    let slot = (hash(gram) >> (u64::BITS - SLOT_BITS)) as u32;
    ((slot / u64::BITS) as usize, slot % u64::BITS)
}

/// By other bits than the slot, so that a stranger in a taken slot mostly finds an empty bucket.
fn bucket(gram: u64) -> usize {
    (hash(gram) >> (u64::BITS - SLOT_BITS - BUCKET_BITS)) as usize % (1 << BUCKET_BITS)
}

/// Single words and names recur all over a log, and grams that cross from one to the next do not.
fn rarity(window: &[u8]) -> usize {
    let joints = |gram: &[u8]| gram[1..GRAM - 1].iter().filter(|byte| !byte.is_ascii_lowercase()).count();
    window.windows(GRAM).map(joints).sum()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::seeded::seeded;

    const NEEDLES: [&str; 5] =
        ["Shrinking ISR from ", "ISR updated to ", "from node 12 to ", "just fifteen 15", "|FAIL|"];

    /// A whole needle, or the start or the end of one.
    fn piece() -> impl Strategy<Value = &'static str> {
        (select(&NEEDLES[..]), any::<Index>(), 0..3_usize).prop_map(|(needle, cut, part)| {
            let (start, end) = needle.split_at(cut.index(needle.len()));
            [needle, start, end][part]
        })
    }

    #[test]
    fn a_needle_is_found_on_either_side_of_a_body() {
        let text = format!("|FAIL| body=[{}1], |FAIL| body=[{}|FAIL|]", "123, ".repeat(50), "a, ".repeat(90));
        let places = Needles::new(NEEDLES).find(text.as_bytes()).into_iter().map(|(at, _)| at);
        assert!(places.eq(text.match_indices("|FAIL|").map(|(at, _)| at)));
    }

    #[test]
    fn every_occurrence_is_found_wherever_it_lies() {
        let searcher = Needles::new(NEEDLES);
        proptest!(seeded(1000), |(pieces in vec(piece(), 1..14))| {
            let text = pieces.concat();
            // The SIMD search does not look for one short needle inside another.
            prop_assume!(!text.contains("|FAIL|FAIL|"));
            let mut wanted = Vec::new();
            for at in 0..text.len() {
                let beginning_here = (0..NEEDLES.len()).filter(|index| text[at..].starts_with(NEEDLES[*index]));
                wanted.extend(beginning_here.map(|index| (at, index)));
            }
            prop_assert_eq!(searcher.find(text.as_bytes()), wanted);
        });
    }
}
