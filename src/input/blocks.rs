//! Cuts text into blocks of whole records, so that no parser ever sees half of one.

use std::io::{self, Read};

use memchr::{memchr, memrchr, memrchr_iter};

use super::limits::{GLANCE, LONGEST_LINE, LONGEST_RECORD};
use crate::phrase::phrase;

/// Whether a record begins with `line`, given the line before it.
pub type Boundary = fn(previous: &[u8], line: &[u8]) -> bool;

/// Where the last record that begins on a complete line begins, unless that is the very start.
pub fn last_record_start(text: &[u8], boundary: Boundary) -> Option<usize> {
    let mut line_ends = memrchr_iter(b'\n', text);
    let (mut end, mut before) = (line_ends.next()?, line_ends.next()?);
    loop {
        let earlier = line_ends.next();
        let (previous, line) = (&text[earlier.map_or(0, |at| at + 1)..before], &text[before + 1..end]);
        // A line that was written twice stays beside its copy.
        if boundary(previous, line) && previous != line {
            return Some(before + 1);
        }
        (end, before) = (before, earlier?);
    }
}

pub struct Block {
    /// How many bytes the reader gave before it.
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// Tells where the whole records of some bytes end.
pub trait Cutter: Fn(&[u8]) -> Option<usize> {}

impl<F: Fn(&[u8]) -> Option<usize>> Cutter for F {}

/// The blocks of a text. After an error, all that came before it is still given.
pub struct Blocks<Reader, Cut> {
    reader: Reader,
    cutter: Cut,
    size: usize,
    longest_record: usize,
    /// A record that is too long is cut between its lines, or else is the last to be read.
    may_split_records: bool,
    /// The start of the next block.
    carried: Vec<u8>,
    bytes_read: u64,
    is_done: bool,
    pub failure: Option<io::Error>,
}

impl<Reader: Read, Cut: Cutter> Blocks<Reader, Cut> {
    pub fn new(reader: Reader, size: usize, cutter: Cut) -> Self {
        Self {
            reader,
            cutter,
            size,
            longest_record: LONGEST_RECORD,
            may_split_records: true,
            carried: Vec::new(),
            bytes_read: 0,
            is_done: false,
            failure: None,
        }
    }

    /// For records whose later lines mean nothing without their first.
    pub fn with_whole_records_up_to(self, longest_record: usize) -> Self {
        Self { longest_record, may_split_records: false, ..self }
    }

    /// For a reader that has given this much already.
    pub fn after(self, bytes_read: u64) -> Self {
        Self { bytes_read, ..self }
    }

    /// Where the next block begins.
    pub fn offset(&self) -> u64 {
        self.bytes_read - self.carried.len() as u64
    }

    /// `read_to_end` would begin with small reads, and take five system calls for each block.
    fn read_more(&mut self, bytes: &mut Vec<u8>, wanted: usize) {
        let (before, mut filled) = (bytes.len(), bytes.len());
        bytes.resize(before + wanted, 0);
        while filled < bytes.len() && !self.is_done {
            match self.reader.read(&mut bytes[filled..]) {
                Ok(0) => self.is_done = true,
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.is_done) = (Some(error), true),
            }
        }
        bytes.truncate(filled);
        self.bytes_read += (filled - before) as u64;
    }

    /// Keeps the start of the one line that fills `bytes`, and reads on to its end.
    fn drop_middle_of_line(&mut self, bytes: &mut Vec<u8>) {
        let mut length = bytes.len();
        while !self.is_done && memchr(b'\n', &bytes[GLANCE..]).is_none() {
            bytes.truncate(GLANCE);
            if length > LONGEST_LINE {
                let failure = io::Error::other(phrase!("line-too-long", mib = LONGEST_LINE >> 20));
                (self.failure, self.is_done) = (Some(failure), true);
                return bytes.clear();
            }
            self.read_more(bytes, GLANCE);
            // A hole in a sparse file is no part of the line.
            length += bytes.len() - GLANCE - bytecount::count(&bytes[GLANCE..], 0);
        }
    }
}

impl<Reader: Read, Cut: Cutter> Iterator for Blocks<Reader, Cut> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let offset = self.offset();
        let mut bytes = Vec::with_capacity(if self.is_done { 0 } else { self.carried.len() + self.size });
        bytes.append(&mut self.carried);
        while !self.is_done {
            let wanted = self.size.max(bytes.len());
            self.read_more(&mut bytes, wanted);
            let is_overgrown = bytes.len() >= self.longest_record;
            let last_line =
                || memrchr(b'\n', &bytes).filter(|_| is_overgrown && self.may_split_records).map(|end| end + 1);
            match (self.cutter)(&bytes).or_else(last_line) {
                _ if self.is_done => break,
                Some(cut) => {
                    self.carried.extend(bytes.drain(cut..));
                    break;
                }
                None if is_overgrown && self.may_split_records => self.drop_middle_of_line(&mut bytes),
                None if is_overgrown => {
                    let failure = io::Error::other(phrase!("record-too-long", mib = self.longest_record >> 20));
                    (self.failure, self.is_done) = (Some(failure), true);
                }
                None => {}
            }
        }
        (!bytes.is_empty()).then_some(Block { offset, bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocks(text: &[u8], size: usize) -> Vec<Vec<u8>> {
        let cutter = |bytes: &[u8]| last_record_start(bytes, |_, line| line.starts_with(b"#"));
        Blocks::new(text, size, cutter).map(|block| block.bytes).collect()
    }

    #[test]
    fn blocks_begin_with_a_record_and_lose_nothing() {
        let text = b"#1\n trace\n trace\n#2\n#3\n trace\n#4 cut".repeat(9);
        for size in 1..60 {
            let blocks = blocks(&text, size);
            assert_eq!(blocks.concat(), text);
            assert!(blocks.iter().all(|block| block.starts_with(b"#")), "size {size}");
        }
    }

    #[test]
    fn a_record_that_cannot_be_kept_whole_ends_the_reading_with_an_error() {
        let text = b"[a]\n[b\nc\nd\ne\nf\ng\nh]\n[i]\n";
        let cutter = |bytes: &[u8]| memrchr(b']', bytes).map(|end| end + 1);
        let mut blocks = Blocks::new(text.as_slice(), 4, cutter).with_whole_records_up_to(8);
        assert_eq!(Vec::from_iter(blocks.by_ref().map(|block| block.bytes)), [&b"[a]"[..], b"\n[b\nc\nd\ne\n"]);
        assert!(blocks.failure.is_some());
    }

    #[test]
    fn a_long_line_is_shortened_and_the_next_one_kept() {
        let text = [b"#1 ".as_slice(), &vec![b'x'; 3 * LONGEST_RECORD], b"\n#2\n"].concat();
        let kept = blocks(&text, 1024).concat();
        assert!(kept.len() < 3 * GLANCE && kept.starts_with(b"#1 x") && kept.ends_with(b"x\n#2\n"));
    }
}
