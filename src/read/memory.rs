//! What the warnings of a file turned out to be. A file can have too many wordings for each to have a shape.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::needles::Needles;
use super::shapes::{STEP, Verdict, zeroed};
use super::tallies::Tallies;
use crate::model::{Level, Remark, System, Wording};

/// Longer lines hold ids or payloads, and seldom come again.
const LONGEST_REMEMBERED_LINE: usize = 256;
/// They take about 2 MiB.
const MOST_REMEMBERED_LINES: usize = 50_000;

/// What a line is. Nearly all are one of a few things, which need no room of their own.
pub enum Remembered {
    NoNotice,
    /// One of the wordings that the file has no room for.
    Other {
        level: Option<Level>,
        system: Option<System>,
        is_aside: bool,
    },
    Notice(Box<Remark>),
}

impl Remembered {
    pub fn of(remark: Remark) -> Self {
        match remark {
            Remark { wording: Wording::Others, level, system, is_aside } => Self::Other { level, system, is_aside },
            remark => Self::Notice(Box::new(remark)),
        }
    }

    pub fn verdict(&mut self, tallies: &mut Tallies) -> Verdict {
        match *self {
            Self::NoNotice => Verdict::NoNotice,
            Self::Other { level, system, is_aside } => {
                Verdict::Wording(tallies.place_of(&Remark { wording: Wording::Others, level, system, is_aside }))
            }
            Self::Notice(ref remark) if tallies.has_no_room_for(remark) => {
                *self = Self::Other { level: remark.level, system: remark.system, is_aside: remark.is_aside };
                self.verdict(tallies)
            }
            Self::Notice(ref remark) => Verdict::Wording(tallies.place_of(remark)),
        }
    }
}

#[derive(Default)]
pub struct Memory {
    /// By the hash of the line with zeros for digits.
    verdicts: HashMap<u64, Remembered>,
    /// The line last asked about, with zeros for digits, and its hash.
    line: Vec<u8>,
    hash: u64,
}

impl Memory {
    pub fn recall(&mut self, line: &[u8]) -> Option<&mut Remembered> {
        self.line.clear();
        if line.len() > LONGEST_REMEMBERED_LINE {
            return None;
        }
        self.line.extend_from_slice(line);
        self.line.resize(line.len().next_multiple_of(STEP), b' ');
        self.line.as_chunks_mut::<STEP>().0.iter_mut().for_each(|bytes| *bytes = bytes.map(zeroed));
        self.hash = FixedState::default().hash_one(&self.line);
        self.verdicts.get_mut(&self.hash)
    }

    /// Keeps what the line last asked about is, unless it holds one of the `numbered` literals, whose digits matter.
    pub fn note(&mut self, what: Remembered, numbered: &Needles) {
        if self.line.is_empty() || !numbered.find(&self.line).is_empty() {
            return;
        }
        if self.verdicts.len() == MOST_REMEMBERED_LINES {
            self.verdicts.clear();
        }
        self.verdicts.insert(self.hash, what);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_with_other_digits_is_recalled_unless_they_matter() {
        let (mut memory, numbered) = (Memory::default(), Needles::new(["CODE: 00"]));
        for line in ["WARN took 17 ms", "WARN CODE: 13"] {
            assert!(memory.recall(line.as_bytes()).is_none());
            memory.note(Remembered::NoNotice, &numbered);
        }
        let recalled = ["WARN took 42 ms", "WARN took 42 ns", "WARN CODE: 14"];
        assert_eq!(recalled.map(|line| memory.recall(line.as_bytes()).is_some()), [true, false, false]);
    }
}
