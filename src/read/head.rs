//! The start of a file, and what it hints at.

use super::citation::Citation;
use crate::input::{Boundary, lines};
use crate::model::{GcHeader, Name, ParsedEvent, System, Writer};
use crate::time::Stamp;

/// Stamped lines looked at to recognise a layout.
const SAMPLE_LINES: usize = 40;
/// Among the collector's lines, fewer of another kind are ones that its threads have garbled.
const FEWEST_OWN_LINES: usize = 5;
/// Fewer records that come twice may be real repeats.
const FEWEST_PAIRS: usize = 3;

pub struct Head<'a> {
    pub file_name: &'a str,
    pub text: &'a str,
    /// The stamp of each line in the sample, and what follows it.
    stamped: Vec<(Stamp, &'a str)>,
}

/// Whether a line has some layout, given its stamp and what follows that.
pub type LineTest = fn(Stamp, &str) -> bool;

/// For a text of many lines, in which a prepared search pays.
pub fn holds_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

impl<'a> Head<'a> {
    pub fn new(file_name: &'a str, text: &'a str) -> Self {
        let split =
            |line: &'a str| Stamp::of_line(line.as_bytes()).and_then(|(stamp, end)| Some((stamp, line.get(end..)?)));
        // On standard output the collector's lines come first, and say nothing of the program's layout.
        let is_the_jvms = |(stamp, rest): &(Stamp, &str)| {
            rest.starts_with(" GC log file")
                || stamp.instant().is_some() && (rest.starts_with("][") || rest.starts_with(": "))
        };
        let all = lines(text).filter_map(split);
        let mut stamped = Vec::from_iter(all.clone().filter(|line| !is_the_jvms(line)).take(SAMPLE_LINES));
        if stamped.len() < FEWEST_OWN_LINES {
            stamped = all.take(SAMPLE_LINES).collect();
        }
        Self { file_name, text, stamped }
    }

    /// A stamp with the clock that most of its lines have.
    pub fn usual_stamp(&self) -> Option<Stamp> {
        let stamps = self.stamped.iter().map(|(stamp, _)| *stamp);
        stamps
            .clone()
            .find(|own| 2 * stamps.clone().filter(|other| other.clock == own.clock).count() > stamps.clone().count())
    }

    /// A third of its records or more come exactly twice, as when two loggers share an appender.
    pub fn is_doubled(&self) -> bool {
        let pairs = self.stamped.chunk_by(|a, b| a == b).filter(|equal| equal.len() == 2).count();
        pairs >= FEWEST_PAIRS && 3 * 2 * pairs >= self.stamped.len()
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        holds_any(self.text, words) || holds_any(self.file_name, words)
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
    /// It is a long log of an application, whose own warnings are none of ours. Not wording those saves a quarter of the
    /// time on the benchmark's application logs.
    pub is_an_applications: bool,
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
    /// Its name says that it holds lines of its layout only.
    pub has_its_layouts_name: bool,
    pub usual_stamp: Option<Stamp>,
    pub is_doubled: bool,
    /// It was filtered, or its logger is set to WARN.
    pub has_only_warnings: bool,
    pub gc: Option<GcText>,
}

/// The collector's records in a file, which may hold other lines too.
#[derive(Clone, Debug)]
pub struct GcText {
    pub header: GcHeader,
    /// Its records span lines and interleave, so they have a scanner of their own.
    pub scan: fn(&str) -> Vec<(ParsedEvent, Citation)>,
    /// Where blocks may be cut when other lines are mixed in.
    pub boundary: Boundary,
}
