//! Finds many literals in one pass, at a cost that does not grow with their number.
//!
//! A SIMD search slows down sharply beyond a dozen literals, and a log can need a hundred. But most of them are long,
//! so it is enough to look up the eight bytes at every eighth position: one of those lies within any occurrence.

use aho_corasick::{AhoCorasick, MatchKind};

const GRAM: usize = size_of::<u64>();
const STRIDE: usize = 8;
/// A filter of this many slots fits the first-level cache, and few of some thousand grams share one.
const SLOT_BITS: u32 = 14;
const SLOTS: usize = 1 << SLOT_BITS;
/// So many positions are looked up without a test for the end between them, which halves the search.
const ROUND: usize = 16;
/// Up to this many needles, the SIMD search alone is the quicker.
const FEW: usize = 3;

/// A place where a needle begins, and which needle.
pub type Occurrence = (usize, usize);

pub struct Needles {
    needles: Vec<&'static [u8]>,
    /// For each slot, the tags of its grams joined and inverted. A tag can only be among them if it shares no bit with this.
    filter: Box<[u16; SLOTS]>,
    /// In the order of their slots.
    grams: Vec<Gram>,
    /// For each slot that has grams, the place of its first.
    first_gram: Vec<u32>,
    short: Option<(AhoCorasick, Vec<usize>)>,
}

/// Some eight bytes of a needle.
struct Gram {
    bytes: u64,
    slot: usize,
    offset: usize,
    needle: usize,
    /// The needle's first eight bytes, which tell most near misses at once.
    opening: u64,
}

impl Needles {
    pub fn new(needles: impl IntoIterator<Item = &'static str>) -> Self {
        let needles: Vec<&[u8]> = needles.into_iter().map(str::as_bytes).collect();
        let (mut grams, mut short) = (Vec::with_capacity(STRIDE * needles.len()), Vec::new());
        for (index, needle) in needles.iter().enumerate() {
            let Some(start) = rarest_window(needle).filter(|_| needles.len() > FEW) else {
                short.push(index);
                continue;
            };
            grams.extend((start..start + STRIDE).map(|offset| {
                let bytes = gram(&needle[offset..]);
                Gram { bytes, slot: slot_and_tag(bytes).0, offset, needle: index, opening: gram(needle) }
            }));
        }
        grams.sort_unstable_by_key(|gram| gram.slot);
        let (mut filter, mut first_gram) = (Box::new([u16::MAX; SLOTS]), vec![0; SLOTS]);
        for (place, gram) in grams.iter().enumerate().rev() {
            filter[gram.slot] &= !slot_and_tag(gram.bytes).1;
            first_gram[gram.slot] = place as u32;
        }
        let literals: Vec<&[u8]> = short.iter().map(|index| needles[*index]).collect();
        let longest_first = || AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(literals);
        let short = (!short.is_empty()).then(|| (longest_first().expect("a few literals always build"), short));
        Self { needles, filter, grams, first_gram, short }
    }

    /// In order of position. Long needles may overlap.
    pub fn find(&self, text: &[u8]) -> Vec<Occurrence> {
        let mut found = Vec::new();
        if !self.grams.is_empty() {
            self.add_long_ones(text, &mut found);
        }
        if let Some((searcher, indexes)) = &self.short {
            found.extend(searcher.find_iter(text).map(|hit| (hit.start(), indexes[hit.pattern().as_usize()])));
        }
        found.sort();
        found
    }

    fn add_long_ones(&self, text: &[u8], found: &mut Vec<Occurrence>) {
        let mut look_up = |words: &[[u8; STRIDE]], start: usize| {
            for (index, bytes) in words.iter().enumerate() {
                let (slot, tag) = slot_and_tag(gram(bytes));
                if tag & self.filter[slot] == 0 {
                    self.confirm(text, STRIDE * (start + index), slot, found);
                }
            }
        };
        let (rounds, rest) = text.as_chunks::<STRIDE>().0.as_chunks::<ROUND>();
        rounds.iter().enumerate().for_each(|(index, words)| look_up(words, ROUND * index));
        look_up(rest, ROUND * rounds.len());
    }

    #[cold]
    fn confirm(&self, text: &[u8], at: usize, slot: usize, found: &mut Vec<Occurrence>) {
        let of_the_slot = self.grams[self.first_gram[slot] as usize..].iter().take_while(|own| own.slot == slot);
        for own in of_the_slot.filter(|own| own.bytes == gram(&text[at..]) && own.offset <= at) {
            let rest = &text[at - own.offset..];
            if gram(rest) == own.opening && rest.starts_with(self.needles[own.needle]) {
                found.push((at - own.offset, own.needle));
            }
        }
    }
}

fn gram(text: &[u8]) -> u64 {
    text.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

fn slot_and_tag(gram: u64) -> (usize, u16) {
    // Knuth's multiplicative hash.
    let hash = gram.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((hash >> (u64::BITS - SLOT_BITS)) as usize, hash as u16)
}

/// Where the `STRIDE` grams begin that are looked for. A needle with fewer is left to the SIMD search.
///
/// Single words and names recur all over a log, and grams that cross from one to the next do not. Like messages share
/// their openings, so of equal windows the last is taken.
fn rarest_window(needle: &[u8]) -> Option<usize> {
    let crosses = |gram: &[u8]| u8::from(!gram[1..GRAM - 1].iter().all(u8::is_ascii_alphanumeric));
    let crossings = Vec::from_iter(needle.windows(GRAM).map(crosses));
    crossings.windows(STRIDE).enumerate().max_by_key(|(_, window)| window.iter().sum::<u8>()).map(|(start, _)| start)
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
