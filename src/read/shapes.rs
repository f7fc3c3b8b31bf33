//! Most lines of a log are an earlier line with other digits. Such a line holds the same literals in the same places,
//! so it is only compared with that line's shape, and not searched.

use memchr::{memchr, memchr_iter};
use multiversion::multiversion;

use super::needles::{Needles, Occurrence};

/// Shorter lines are searched as quickly, and longer ones hold payloads and seldom repeat.
const SHAPED_LENGTHS: std::ops::RangeInclusive<usize> = STEP..=1024;
/// The frames of a stack trace make one shape, up to about this many bytes.
const LONGEST_TRACE: usize = 8 * 1024;
/// So many bytes are compared at a time.
pub const STEP: usize = 32;
const SLOT_BITS: u32 = 11;
/// With more, they would not stay in the processor's cache.
const MOST_SHAPES: usize = 1024;

/// The literals that a block is searched for.
pub struct Searches<'a> {
    pub messages: &'a Needles,
    /// What makes a record a possible notice.
    pub openings: Option<&'a Needles>,
    /// Literals with zeros for digits. In a line with one of these, digits matter.
    pub numbered: &'a Needles,
    pub is_chatter: fn(&[u8]) -> bool,
}

/// What a block holds, in order of position.
#[derive(Default)]
pub struct Sifted {
    pub messages: Vec<Occurrence>,
    pub openings: Vec<Opening>,
    /// Where each line feed is.
    pub line_ends: Vec<usize>,
    /// Room for the places of openings.
    found: Vec<Occurrence>,
    /// Where in its line the latest opening was, and which. The next line is likely to have its level there too.
    usual_opening: Option<Occurrence>,
}

/// A line that holds what makes a record a possible notice, or several of one shape.
pub struct Opening {
    /// Their indexes in the block.
    pub lines: std::ops::Range<usize>,
    pub shape: Option<usize>,
}

/// What the records of one line and one shape are.
#[derive(Clone, Copy)]
pub enum Verdict {
    NoNotice,
    /// A place among the tallies.
    Wording(usize),
}

struct Shape {
    steps: Box<[Allowed]>,
    /// With the last line feed.
    length: usize,
    /// The other line feeds, if it is a trace.
    inner_ends: Box<[usize]>,
    messages: Vec<Occurrence>,
    has_opening: bool,
    verdict: Option<Verdict>,
    /// The last two shapes that came after it, which are tried first.
    followers: [usize; 2],
}

/// For each byte of a step, the least value, and how far above that it may be.
#[repr(align(32))]
struct Allowed {
    least: [u8; STEP],
    leeway: [u8; STEP],
}

/// The latest kind of line with some hash.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u32,
    misses: u16,
    shape: Option<u16>,
}

#[derive(Default)]
pub struct Shapes {
    shapes: Vec<Shape>,
    slots: Vec<Slot>,
}

impl Shapes {
    /// `sifted` may be that of an earlier block, whose memory is used again.
    pub fn sift(&mut self, block: &[u8], searches: &Searches<'_>, sifted: &mut Sifted) {
        if self.slots.is_empty() || self.shapes.len() == MOST_SHAPES {
            *self = Self { shapes: Vec::new(), slots: vec![Slot::default(); 1 << SLOT_BITS] };
        }
        sifted.messages.clear();
        sifted.openings.clear();
        sifted.line_ends.clear();
        let (mut start, mut searched, mut previous) = (0, 0, None::<usize>);
        let mut trace_end = 0;
        while let Some(end) = memchr(b'\n', &block[start..]) {
            if (searches.is_chatter)(&block[start..start + end]) {
                sifted.search(&block[..start], searched, searches);
                sifted.line_ends.push(start + end);
                (start, searched, previous) = (start + end + 1, start + end + 1, None);
                continue;
            }
            if start >= trace_end {
                trace_end = start + trace_length(&block[start..]);
            }
            let Some(shape) = self.look_up(&block[start..], end + 1, trace_end - start, searches) else {
                sifted.line_ends.push(start + end);
                (start, previous) = (start + end + 1, None);
                continue;
            };
            match previous {
                Some(previous) => self.shapes[previous].followers = [shape, self.shapes[previous].followers[0]],
                None => sifted.search(&block[..start], searched, searches),
            }
            let (last, next_start) = take_run(&self.shapes, shape, block, start, sifted);
            (start, searched, previous) = (next_start, next_start, Some(last));
        }
        sifted.search(block, searched, searches);
    }

    pub fn verdict(&mut self, shape: usize) -> &mut Option<Verdict> {
        &mut self.shapes[shape].verdict
    }

    /// A shape is learnt from the 4th line that is roughly alike, and if that was in vain from the 16th, and so on.
    fn look_up(
        &mut self,
        text: &[u8],
        line_length: usize,
        trace_length: usize,
        searches: &Searches<'_>,
    ) -> Option<usize> {
        if !SHAPED_LENGTHS.contains(&line_length) {
            return None;
        }
        let line = &text[..trace_length.max(line_length)];
        let key = rough_key(line);
        let slot = &mut self.slots[(key >> (u32::BITS - SLOT_BITS)) as usize];
        if let Some(shape) = slot.shape.map(usize::from).filter(|shape| self.shapes[*shape].begins(text)) {
            return Some(shape);
        }
        slot.misses = if slot.key == key { slot.misses.saturating_add(1) } else { 1 };
        slot.key = key;
        if ![4, 16, 64, 256, 1024].contains(&slot.misses) || self.shapes.len() == MOST_SHAPES {
            return None;
        }
        let index = self.shapes.len();
        self.shapes.push(Shape::of(line, index, searches)?);
        slot.shape = Some(index as u16);
        Some(index)
    }
}

/// Takes the line at `start`, and the next ones for as long as each follows as it did before. Returns the shape of
/// the last, and where it ends.
#[multiversion(targets("x86_64+avx2"))]
fn take_run(shapes: &[Shape], first: usize, block: &[u8], start: usize, sifted: &mut Sifted) -> (usize, usize) {
    let (mut index, mut shape, mut start) = (first, &shapes[first], start);
    loop {
        sifted.add(shape, index, start);
        start += shape.length;
        index = match shape.followers {
            [first, _] if shapes[first].begins(&block[start..]) => first,
            [first, second] if second != first && shapes[second].begins(&block[start..]) => second,
            _ => return (index, start),
        };
        shape = &shapes[index];
    }
}

/// How long the stack frames are that `text` begins with.
fn trace_length(text: &[u8]) -> usize {
    let mut length = 0;
    while length < LONGEST_TRACE
        && text[length..].starts_with(b"\tat ")
        && let Some(end) = memchr(b'\n', &text[length..])
    {
        length += end + 1;
    }
    length
}

impl Sifted {
    /// `text` ends with the latest line, or with the block.
    fn search(&mut self, text: &[u8], from: usize, searches: &Searches<'_>) {
        if text[from..].trim_ascii_start().is_empty() {
            return;
        }
        searches.messages.add_those_in(text, from, &mut self.messages);
        let Some(openings) = searches.openings else { return };
        let mut line = self.line_ends.iter().rposition(|end| *end < from).map_or(0, |previous| previous + 1);
        let mut start = from;
        while let Some((offset, needle)) = self.usual_opening
            && let Some(&end) = self.line_ends.get(line)
            && text.get(start + offset..end).is_some_and(|rest| rest.starts_with(openings.needle(needle)))
        {
            self.openings.push(Opening { lines: line..line + 1, shape: None });
            (line, start) = (line + 1, end + 1);
        }
        openings.mark_lines_in(text, start, &mut self.found);
        for (at, needle) in self.found.drain(..) {
            while let Some(end) = self.line_ends.get(line).filter(|end| **end < at) {
                (line, start) = (line + 1, end + 1);
            }
            self.usual_opening = Some((at - start, needle));
            self.openings.push(Opening { lines: line..line + 1, shape: None });
        }
    }

    #[inline(always)]
    fn add(&mut self, shape: &Shape, index: usize, start: usize) {
        for (at, needle) in &shape.messages {
            self.messages.push((start + at, *needle));
        }
        if shape.has_opening {
            let line = self.line_ends.len();
            match self.openings.last_mut() {
                Some(run) if run.shape == Some(index) && run.lines.end == line => run.lines.end += 1,
                _ => self.openings.push(Opening { lines: line..line + 1, shape: Some(index) }),
            }
        }
        if !shape.inner_ends.is_empty() {
            self.line_ends.extend(shape.inner_ends.iter().map(|end| start + end));
        }
        self.line_ends.push(start + shape.length - 1);
    }
}

#[inline]
pub fn zeroed(byte: u8) -> u8 {
    if byte.is_ascii_digit() { b'0' } else { byte }
}

impl Shape {
    fn of(line: &[u8], index: usize, searches: &Searches<'_>) -> Option<Self> {
        let least: Vec<u8> = line.iter().copied().map(zeroed).collect();

        searches.numbered.find(&least).is_empty().then(|| Self {
            steps: least.chunks(STEP).map(Allowed::of).collect(),
            length: line.len(),
            inner_ends: memchr_iter(b'\n', &line[..line.len() - 1]).collect(),
            messages: searches.messages.find(line),
            has_opening: searches.openings.is_some_and(|openings| !openings.find(line).is_empty()),
            verdict: None,
            followers: [index; 2],
        })
    }

    /// Whether the text begins with a line of this shape. The very last line of a text may be denied.
    #[inline(always)]
    fn begins(&self, text: &[u8]) -> bool {
        let Some(steps) = text.as_chunks::<STEP>().0.get(..self.steps.len()) else { return false };
        // Most other lines do not even end in the same place.
        if text[self.length - 1] != b'\n' {
            return false;
        }
        let mut excess = [0; STEP];
        for (bytes, Allowed { least, leeway }) in steps.iter().zip(&self.steps) {
            // The compiler makes one vector of the lanes.
            for lane in 0..STEP {
                excess[lane] |= bytes[lane].wrapping_sub(least[lane]).saturating_sub(leeway[lane]);
            }
        }
        excess == [0; STEP]
    }
}

impl Allowed {
    /// Beyond the end of the line, any byte is allowed.
    fn of(zeroed: &[u8]) -> Self {
        let mut allowed = Self { least: [0; STEP], leeway: [u8::MAX; STEP] };
        for (lane, byte) in zeroed.iter().enumerate() {
            (allowed.least[lane], allowed.leeway[lane]) = (*byte, if *byte == b'0' { 9 } else { 0 });
        }
        allowed
    }
}

/// A hash of the line's length and three samples of it, blind to digits.
fn rough_key(line: &[u8]) -> u32 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut key = line.len() as u64;
    for end in [line.len() / 2, line.len() * 3 / 4, line.len()] {
        let sample = line[..end].last_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        // Letters have bit 6 set, and keep their low half. Digits lose it.
        let letters = (sample >> 6) & EACH_BYTE;
        key = (key.rotate_left(23) ^ (sample & ((0xF0 * EACH_BYTE) | (0x0F * letters))))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    (key >> u32::BITS) as u32
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;

    #[test]
    fn sifting_finds_what_a_search_finds() {
        let (messages, numbered) = (Needles::new(["CODE: 13", "queue="]), Needles::new(["CODE: 00"]));
        let searches = Searches { messages: &messages, openings: None, numbered: &numbered, is_chatter: |_| false };
        let line = "(2026-03-12 14:05:0[0-9] WARN main - |\tat com.example.Shop.publish: )(CODE: 1[34]|queue[=1][78]|quiet now)\n";
        proptest!(seeded(200), |(lines in vec(line, 0..200), unfinished in "(queue=)?")| {
            let text = (lines.concat() + &unfinished).into_bytes();
            let mut sifted = Sifted::default();
            Shapes::default().sift(&text, &searches, &mut sifted);
            prop_assert_eq!(sifted.messages, messages.find(&text));
            prop_assert_eq!(sifted.line_ends, Vec::from_iter(memchr::memchr_iter(b'\n', &text)));
        });
    }
}
