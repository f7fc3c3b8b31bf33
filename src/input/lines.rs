//! Bytes as lines and as text.

use std::borrow::Cow;

use memchr::{memchr2, memrchr2};

/// A line as text. What is not UTF-8 is taken for GBK, the other encoding that these logs come in.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    match simdutf8::basic::from_utf8(line) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::GBK
            .decode_without_bom_handling_and_without_replacement(line)
            .unwrap_or_else(|| String::from_utf8_lossy(line)),
    }
}

/// Decodes pieces of one block. Checking all of it at once costs less than checking a few dozen lines one by one.
#[derive(Clone, Copy)]
pub struct Decoder<'a>(Option<&'a str>);

impl<'a> Decoder<'a> {
    pub fn of(block: &'a [u8]) -> Self {
        Self(simdutf8::basic::from_utf8(block).ok())
    }

    #[inline]
    pub fn decode(self, piece: &'a [u8]) -> Cow<'a, str> {
        let checked = || {
            let start = self.0?.as_bytes().element_offset(piece.first()?)?;
            self.0?.get(start..start + piece.len())
        };
        checked().map_or_else(|| decode(piece), Cow::Borrowed)
    }
}

/// The lines of a text that hold anything. `\r` ends a line too, but only `\n` counts towards line numbers.
pub fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    Lines(text).filter(|line| !line.trim_ascii().is_empty())
}

/// The text that is left.
#[derive(Clone)]
struct Lines<'a>(&'a [u8]);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let line = self.0.split_off(..memchr2(b'\n', b'\r', self.0).unwrap_or(self.0.len()))?;
        (self.0.split_off_first().is_some() || !line.is_empty()).then_some(line)
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let line = self.0.split_off(memrchr2(b'\n', b'\r', self.0).map_or(0, |end| end + 1)..)?;
        (self.0.split_off_last().is_some() || !line.is_empty()).then_some(line)
    }
}

/// Less the byte order mark that Windows editors put before UTF-8.
pub fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub fn count_lines(text: &[u8]) -> u64 {
    bytecount::count(text, b'\n') as u64
}
