//! Line numbers for positions in a block, counted only as far as they are asked for.

use super::lines::count_lines;

pub struct LineCounter<'a> {
    block: &'a [u8],
    position: usize,
    /// How many line feeds come before `position`.
    passed: u64,
}

impl<'a> LineCounter<'a> {
    pub fn new(block: &'a [u8]) -> Self {
        Self { block, position: 0, passed: 0 }
    }

    /// The block's first line is 0.
    pub fn at(&mut self, position: usize) -> u32 {
        match position < self.position {
            true => self.passed -= count_lines(&self.block[position..self.position]),
            false => self.passed += count_lines(&self.block[self.position..position]),
        }
        self.position = position;
        u32::try_from(self.passed).unwrap_or(u32::MAX)
    }
}
