//! One stream of plain lines on its way to a digest.

use std::borrow::Cow;
use std::io::{self, Read};

use super::digest::{Digest, Reading};
use super::fold::Fold;
use super::layout::LineReader;
use super::profile::Profile;
use super::recognise::at_a_glance;
use super::scan::Scanner;
use super::view::View;
use crate::input::{Block, Blocks, Origin, Unread, decode_block, last_record_start, lines, map_in_order, repair_paste};
use crate::model::ParsedEvent;
use crate::phrase::{Arg, phrase};
use crate::text::Quote;

pub struct Lane<'a> {
    origin: Origin,
    scanner: Scanner<'a>,
    fold: Fold<'a>,
    /// For a layout that is read line by line, and what it has found.
    line_reader: Option<(Box<dyn LineReader>, Vec<ParsedEvent>)>,
    sample: Quote,
    views: Vec<View>,
}

impl<'a> Lane<'a> {
    /// `head` is the start of the text, and all of it if that `is_short`.
    pub fn new(origin: Origin, head: &str, is_short: bool, reading: Reading<'a>) -> Self {
        let Reading { formats, settings, further_on, may_guess, .. } = reading;
        let known = if further_on.is_empty() { head } else { &format!("{head}\n{further_on}") };
        let mut profile = at_a_glance(formats, origin.file_name(), known, is_short);
        profile.hints.is_an_applications = profile.seems_an_applications(may_guess);
        Self {
            origin,
            fold: Fold::new(formats, settings, profile.hints.is_doubled),
            line_reader: profile.layout.line_reader.map(|reader| (reader(), Vec::new())),
            scanner: Scanner::new(formats, profile, settings),
            sample: Quote::of_layout(lines(head).next().unwrap_or_default()),
            views: Vec::new(),
        }
    }

    /// Reads all of a text that is no longer than a glance.
    pub fn short(origin: Origin, text: &str, line_numbers: Option<&[u32]>, reading: Reading<'a>) -> Self {
        // The short, unstamped lines of a GC log or a table would pass for wrapped ones.
        let Profile { layout, hints } = at_a_glance(reading.formats, origin.file_name(), text, true);
        let is_as_printed =
            hints.gc.is_some() || layout.is_a_listing || layout.is_the_hosts() || layout.skipped.is_some();
        let text = if is_as_printed { text } else { &repair_paste(text) };
        let mut lane = Self::new(origin, text, true, reading);
        lane.take(text, line_numbers);
        lane
    }

    pub fn profile(&self) -> &Profile {
        &self.scanner.profile
    }

    /// `line_numbers` are those of the block's lines in the file, if it has been taken out of one.
    pub fn take(&mut self, block: &str, line_numbers: Option<&[u32]>) {
        let first = self.fold.lines as u32 + 1;
        let number_of =
            |index: usize| line_numbers.and_then(|numbers| numbers.get(index)).copied().unwrap_or(first + index as u32);
        let Some((reader, events)) = &mut self.line_reader else {
            let findings = self.scanner.scan(block);
            self.scanner.look(&mut self.views, block, &findings, number_of);
            return self.fold.take(block.as_bytes(), findings, line_numbers);
        };
        for (index, line) in block.lines().enumerate() {
            self.fold.lines += 1;
            if !line.trim_ascii().is_empty() {
                reader.take(line.trim_end(), number_of(index), events);
            }
        }
        if let Some(sought) = &self.scanner.settings.sought {
            let known = |index| sought.quote(events.iter().find(|event| event.line == number_of(index))?.clone());
            sought.look(&mut self.views, block, &self.scanner.profile, number_of, known);
        }
        self.fold.bytes += block.len() as u64;
    }

    pub fn read_to_the_end(mut self, text: impl Read, block_bytes: usize) -> Digest {
        if !self.profile().is_worth_reading() {
            return self.into_digest(None);
        }
        let boundary = self.profile().boundary();
        let mut blocks = Blocks::new(text, block_bytes, |bytes| last_record_start(bytes, boundary));
        if self.line_reader.is_some() || self.scanner.settings.sought.is_some() {
            blocks.by_ref().for_each(|block| self.take(&decode_block(&block.bytes), None));
        } else {
            let scan = |Block { bytes, .. }| {
                let text = decode_block(&bytes);
                (self.scanner.scan(&text), if let Cow::Owned(text) = text { text.into_bytes() } else { bytes })
            };
            map_in_order(blocks.by_ref(), scan, |(findings, text)| self.fold.take(&text, findings, None));
        }
        self.into_digest(blocks.failure.as_ref())
    }

    pub fn into_digest(self, failure: Option<&io::Error>) -> Digest {
        let line = Arg::term((self.fold.lines + 1).to_string());
        let mut problem = failure.map(|error| phrase!("read-in-part", line, error));
        let Fold { ends, last_life, lines, bytes, unread_pause, .. } = self.fold;
        let awaits_folding = self.fold.awaits_folding();
        let (mut events, notices) = self.fold.finish();
        if let Some((reader, found)) = self.line_reader {
            (events, problem) = (found, problem.or(reader.problem()));
        }
        Digest {
            origin: self.origin,
            profile: Some(self.scanner.profile),
            events,
            awaits_folding,
            notices,
            lines,
            ends,
            last_life,
            bytes,
            sample: self.sample,
            views: self.views,
            unread: problem.or(unread_pause.map(|_| phrase!("pauses-not-read"))).map(Unread::Problem),
            unread_pause,
            ..Digest::default()
        }
    }
}
