//! Line numbers for positions in a block, counted only as far as they are asked for.

use std::ops::Range;

use memchr::{memchr, memrchr};

use super::lines::count_lines;

pub struct LineCounter<'a> {
    block: &'a [u8],
    /// Where the line feeds are, if that is known already.
    line_ends: Option<&'a [usize]>,
    first_line: u64,
    position: usize,
    /// How many line feeds come before `position`.
    passed: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(block: &'a [u8], first_line: u64) -> Self {
        Self { block, line_ends: None, first_line, position: 0, passed: 0 }
    }

    pub fn knowing(self, line_ends: &'a [usize]) -> Self {
        Self { line_ends: Some(line_ends), ..self }
    }

    pub fn at(&mut self, position: usize) -> u32 {
        u32::try_from(self.move_to(position)).unwrap_or(u32::MAX)
    }

    /// The line that holds the byte at `position`, without its line feed.
    #[inline]
    pub fn line_around(&mut self, position: usize) -> Range<usize> {
        let (start, end) = match self.line_ends {
            Some(ends) => {
                self.move_to(position);
                (ends[..self.passed].last().copied(), ends.get(self.passed).copied())
            }
            None => (
                memrchr(b'\n', &self.block[..position]),
                memchr(b'\n', &self.block[position..]).map(|length| position + length),
            ),
        };
        start.map_or(0, |previous| previous + 1)..end.unwrap_or(self.block.len())
    }

    pub fn at_end(&mut self) -> u64 {
        match self.line_ends {
            Some(ends) => self.first_line + ends.len() as u64,
            None => self.move_to(self.block.len()),
        }
    }

    #[inline]
    fn move_to(&mut self, position: usize) -> u64 {
        let is_behind = position < self.position;
        match self.line_ends {
            Some(ends) if is_behind => {
                self.passed -= ends[..self.passed].iter().rev().take_while(|end| **end >= position).count();
            }
            Some(ends) => self.passed += ends[self.passed..].iter().take_while(|end| **end < position).count(),
            None if is_behind => self.passed -= count_lines(&self.block[position..self.position]) as usize,
            None => self.passed += count_lines(&self.block[self.position..position]) as usize,
        }
        self.position = position;
        self.first_line + self.passed as u64
    }
}
