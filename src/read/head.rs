//! The start of a file, and what it hints at.

use std::borrow::Cow;

use super::citation::Sink;
use crate::input::{Boundary, LineCounter, lines};
use crate::model::{GcHeader, Name, System, Writer};
use crate::time::Stamp;

/// Stamped lines looked at to recognise a layout.
const SAMPLE_LINES: usize = 40;

pub struct Head<'a> {
    pub file_name: &'a str,
    pub text: Cow<'a, str>,
    /// The stamp of each line in the sample, and what follows it.
    stamped: Vec<(Stamp, Cow<'a, str>)>,
}

/// Whether a line has some layout, given its stamp and what follows that.
pub type LineTest = fn(Stamp, &str) -> bool;

impl<'a> Head<'a> {
    pub fn new(file_name: &'a str, bytes: &'a [u8]) -> Self {
        let split =
            |line: &'a [u8]| Stamp::of_line(line).map(|(stamp, end)| (stamp, String::from_utf8_lossy(&line[end..])));
        let stamped = lines(bytes).filter_map(split).take(SAMPLE_LINES).collect();
        Self {
            file_name,
            text: simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
            stamped,
        }
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word) || self.file_name.contains(word))
    }

    /// One of its first lines holds `heading`. A prompt, the command and the JVM's warnings may come before it.
    pub fn opens_with(&self, heading: &str) -> bool {
        const OPENING_LINES: usize = 12;
        self.text.lines().take(OPENING_LINES).any(|line| line.contains(heading))
    }

    pub fn has_stamps(&self) -> bool {
        !self.stamped.is_empty()
    }

    /// Whether more than `share` of the stamped lines pass.
    pub fn has_over(&self, share: f64, test: LineTest) -> bool {
        let passing = self.stamped.iter().filter(|(stamp, rest)| test(*stamp, rest)).count();
        passing as f64 > share * self.stamped.len() as f64
    }

    pub fn has_only(&self, test: LineTest) -> bool {
        self.has_stamps() && self.stamped.iter().all(|(stamp, rest)| test(*stamp, rest))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The system that the start of the file or its name mentions.
    pub system: Option<System>,
    /// The start shows a client library at work.
    pub has_client: bool,
    /// The start is all of it. A paste may hold anything, so nothing is ruled out for speed.
    pub is_short: bool,
    /// It is short enough to have been picked out by hand, so every line is looked up in the catalogue.
    pub is_paste: bool,
    /// It is named as start scripts and `nohup` name what a process prints.
    pub is_standard_output: bool,
    /// The start has the name of a logger or an exception of one of the products.
    pub is_signed: bool,
    pub broker_id: Option<Name>,
    /// The broker that each line of the start says it is from, where it does.
    pub speakers: Vec<Name>,
    /// It has the name that a server gives to one of its logs.
    pub is_named_for_a_server: bool,
    /// The program that the file is named for, among those that share a layout.
    pub named_for: Option<Writer>,
    pub gc: Option<GcText>,
}

/// The collector's records in a file, which may hold other lines too.
#[derive(Clone, Debug)]
pub struct GcText {
    pub header: GcHeader,
    /// Otherwise a text of pauses may be standard output, with the JVM's errors in it.
    pub is_named_so: bool,
    /// Its records span lines and interleave, so they have a scanner of their own.
    pub scan: fn(&[u8], &mut LineCounter<'_>, &mut dyn Sink),
    /// Where blocks may be cut when other lines are mixed in.
    pub boundary: Boundary,
}
