//! What the warnings of a file turned out to be. A file can have too many wordings for each to have a shape.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::needles::Needles;
use super::shapes::zeroed;
use crate::model::Remark;

/// Longer lines hold ids or payloads, and seldom come again.
const LONGEST_REMEMBERED_LINE: usize = 256;
/// They take about 4 MiB.
const MOST_REMEMBERED_LINES: usize = 50_000;

#[derive(Default)]
pub struct Memory {
    /// By the hash of the line with zeros for digits. `None` for a line that is no notice.
    remarks: HashMap<u64, Option<Remark>>,
    /// The line last asked about, with zeros for digits, and its hash.
    line: Vec<u8>,
    hash: u64,
}

impl Memory {
    pub fn recall(&mut self, line: &[u8]) -> Option<&mut Option<Remark>> {
        self.line.clear();
        if line.len() > LONGEST_REMEMBERED_LINE {
            return None;
        }
        self.line.extend(line.iter().copied().map(zeroed));
        self.hash = FixedState::default().hash_one(&self.line);
        self.remarks.get_mut(&self.hash)
    }

    /// Keeps what the line last asked about is, unless it holds one of the `numbered` literals, whose digits matter.
    pub fn note(&mut self, remark: Option<Remark>, numbered: &Needles) {
        if self.line.is_empty() || !numbered.find(&self.line).is_empty() {
            return;
        }
        if self.remarks.len() == MOST_REMEMBERED_LINES {
            self.remarks.clear();
        }
        self.remarks.insert(self.hash, remark);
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
            memory.note(None, &numbered);
        }
        let recalled = ["WARN took 42 ms", "WARN took 42 ns", "WARN CODE: 14"];
        assert_eq!(recalled.map(|line| memory.recall(line.as_bytes()).is_some()), [true, false, false]);
    }
}
