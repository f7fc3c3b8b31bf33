//! Bytes as lines and as text.

use std::borrow::Cow;

use crate::time::Stamp;

/// What is not UTF-8 is read as GBK: on Chinese Windows the JVM words the system's errors in it, and the catalogue knows those.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| encoding_rs::GBK.decode_without_bom_handling(bytes).0, Cow::from)
}

/// The same line by line, since one file can have both.
pub fn decode_block(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes)
        .map_or_else(|_| bytes.split_inclusive(|byte| *byte == b'\n').map(decode).collect::<String>().into(), Cow::from)
}

/// The same for the parts of a block, which is checked only once.
pub struct Decoder<'a>(&'a [u8], Option<&'a str>);

impl<'a> Decoder<'a> {
    pub fn of(block: &'a [u8]) -> Self {
        Self(block, simdutf8::basic::from_utf8(block).ok())
    }

    /// For a copy of the part that begins at `start`, as the CSV reader gives each row from a buffer of its own.
    pub fn of_a_copy(&self, copy: &'a [u8], start: usize) -> Self {
        Self(copy, self.1.and_then(|text| text.get(start..start + copy.len())).filter(|text| text.as_bytes() == copy))
    }

    /// A part of the block as text, if all of the block is UTF-8.
    #[inline]
    pub fn checked(&self, part: &[u8]) -> Option<&'a str> {
        let start = part.first().map_or(Some(0), |first| self.0.element_offset(first))?;
        self.1?.get(start..start + part.len())
    }

    #[inline]
    pub fn text_of(&self, part: &'a [u8]) -> Cow<'a, str> {
        self.checked(part).map_or_else(|| decode(part), Cow::from)
    }
}

/// The lines of a text that hold anything.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    Lines(text).map(|line| line.strip_suffix('\r').unwrap_or(line)).filter(|line| !line.trim_ascii_start().is_empty())
}

/// The text that is left.
#[derive(Clone)]
struct Lines<'a>(&'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = Some(self.0).filter(|text| !text.is_empty())?;
        let end = memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len());
        self.0 = text.get(end + 1..).unwrap_or_default();
        Some(&text[..end])
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let text = Some(self.0).filter(|text| !text.is_empty())?;
        let start = memchr::memrchr(b'\n', text.as_bytes()).map_or(0, |end| end + 1);
        self.0 = &text[..start.saturating_sub(1)];
        Some(&text[start..])
    }
}

pub fn count_lines(text: &[u8]) -> u64 {
    bytecount::count(text, b'\n') as u64
}

pub fn date_in(line: &str) -> Option<Stamp> {
    Stamp::of_line(line.as_bytes()).map(|(stamp, _)| stamp).filter(|stamp| stamp.has_date())
}
