//! One stream of plain lines on its way to a digest.

use std::io;

use super::digest::{Digest, ReadSettings};
use super::fold::Fold;
use super::format::Formats;
use super::layout::LineReader;
use super::profile::Profile;
use super::recognise::at_a_glance;
use super::scan::Scanner;
use crate::input::{GLANCE, Origin, Unread, decode, for_each_block, lines, repair_paste};
use crate::model::ParsedEvent;
use crate::phrase::{Arg, phrase};
use crate::text::Quote;

pub struct Lane<'a> {
    origin: Origin,
    pub profile: Profile,
    pub scanner: Scanner<'a>,
    pub fold: Fold<'a>,
    /// For a layout that is read line by line, and what it has found.
    line_reader: Option<(Box<dyn LineReader>, Vec<ParsedEvent>)>,
    sample: Quote,
}

impl<'a> Lane<'a> {
    pub fn new(origin: Origin, head: &[u8], is_short: bool, formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        let profile = at_a_glance(formats, origin.file_name(), head, is_short);
        let (scanner, fold) = (Scanner::new(formats, &profile, settings), Fold::new(formats, settings));
        let line_reader = profile.layout.line_reader.map(|reader| (reader(), Vec::new()));
        let sample = Quote::of_layout(&decode(lines(head).next().unwrap_or_default()));
        Self { origin, profile, scanner, fold, line_reader, sample }
    }

    /// Reads all of a text that is no longer than a glance.
    pub fn short(origin: Origin, text: Vec<u8>, formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        // The short, unstamped lines of a GC log or a table would pass for wrapped ones.
        let Profile { layout, hints } = at_a_glance(formats, origin.file_name(), &text, true);
        let is_as_printed =
            hints.gc.is_some() || layout.is_a_listing || layout.is_the_hosts() || layout.skipped.is_some();
        // A quiet stream among others is long only by the empty lines that stand for theirs.
        let text = if is_as_printed || text.len() > GLANCE { text } else { repair_paste(text) };
        let mut lane = Self::new(origin, &text, true, formats, settings);
        lane.take(&text);
        lane
    }

    pub fn take(&mut self, block: &[u8]) {
        let Some((reader, events)) = &mut self.line_reader else { return self.fold.take(block, &self.scanner) };
        for line in block.split_inclusive(|byte| *byte == b'\n') {
            self.fold.lines += 1;
            if !line.trim_ascii().is_empty() {
                reader.take(decode(line).trim_end(), self.fold.lines as u32, events);
            }
        }
        self.fold.bytes += block.len() as u64;
    }

    pub fn read_to_the_end(mut self, text: &mut dyn io::Read, settings: &ReadSettings) -> Digest {
        if !self.profile.is_worth_reading() {
            return self.into_digest(None);
        }
        let outcome =
            for_each_block(text, settings.block_bytes, self.profile.boundary(), &mut |block| self.take(block));
        self.into_digest(outcome.err().as_ref())
    }

    pub fn into_digest(self, failure: Option<&io::Error>) -> Digest {
        let line = Arg::term((self.fold.lines + 1).to_string());
        let mut problem = failure.map(|error| phrase!("read-in-part", line, error));
        let Fold { ends, last_life, lines, bytes, .. } = self.fold;
        let awaits_folding = self.fold.awaits_folding();
        let (mut events, notices) = self.fold.finish();
        if let Some((reader, found)) = self.line_reader {
            (events, problem) = (found, problem.or(reader.problem()));
        }
        let unread = problem.map(Unread::Problem);
        let (origin, profile, sample) = (self.origin, Some(self.profile), self.sample);
        Digest {
            origin,
            profile,
            events,
            awaits_folding,
            notices,
            lines,
            ends,
            last_life,
            bytes,
            sample,
            unread,
            ..Digest::default()
        }
    }
}
