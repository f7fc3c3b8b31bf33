//! Where in a block a needle was found, and what was read there.

use std::borrow::Cow;

use crate::input::Decoder;
use crate::model::Kind;
use crate::time::Stamp;

/// A needle in its line, within a block.
pub struct Place<'a> {
    pub block: &'a [u8],
    pub decoder: Decoder<'a>,
    pub line_start: usize,
    pub at: usize,
    pub line_end: usize,
}

impl<'a> Place<'a> {
    pub fn before(&self) -> &'a [u8] {
        &self.block[self.line_start..self.at]
    }

    #[inline]
    pub fn decode(&self, piece: &'a [u8]) -> Cow<'a, str> {
        self.decoder.decode(piece)
    }

    pub fn line_from_needle(&self) -> &'a [u8] {
        self.block[self.at..self.line_end].trim_ascii_end()
    }
}

/// What one of the readers made of a place.
pub struct Reading<'a> {
    pub end: Stamp,
    pub duration_ms: f64,
    pub kind: Kind,
    pub cited: &'a [u8],
    /// Where `cited` lies in the block, which decides the line number.
    pub cited_at: usize,
}
