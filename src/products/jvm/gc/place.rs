//! Where in a block a needle was found, and what was read there.

use crate::model::Kind;
use crate::time::Stamp;

/// A needle in its line, within a block.
pub struct Place<'a> {
    pub block: &'a str,
    pub line_start: usize,
    pub at: usize,
    pub line_end: usize,
}

impl<'a> Place<'a> {
    pub fn before(&self) -> &'a str {
        &self.block[self.line_start..self.at]
    }

    pub fn line_from_needle(&self) -> &'a str {
        self.block[self.at..self.line_end].trim_ascii_end()
    }
}

/// What one of the readers made of a place.
pub struct Reading<'a> {
    pub end: Stamp,
    pub duration_ms: f64,
    pub kind: Kind,
    /// Where it lies decides the line number.
    pub cited: &'a str,
}
