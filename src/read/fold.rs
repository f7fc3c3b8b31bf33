//! Takes the findings of a file's blocks in order, and holds all that they have given so far.

use std::collections::VecDeque;

use super::digest::ReadSettings;
use super::format::Formats;
use super::kept::Kept;
use super::remarks::Sighting;
use super::scan::Findings;
use super::tallies::{Tallied, Tallies};
use crate::model::{Event, Kind, ParsedEvent, WordingKey};
use crate::text::Excerpt;
use crate::time::Stamp;

pub struct Fold<'a> {
    formats: Formats<'a>,
    kept: Kept<'a>,
    notices: Tallies,
    /// Its logger or its shipper writes records twice.
    is_doubled: bool,
    unpaired_events: Unpaired<(Kind, u64)>,
    unpaired_notices: Unpaired<WordingKey>,
    /// The stamp of the last line so far that shows a server running.
    pub last_life: Option<Stamp>,
    pub ends: Option<(Stamp, Stamp)>,
    pub lines: u64,
    pub bytes: u64,
    pub unread_pause: Option<&'static str>,
}

impl<'a> Fold<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings, is_doubled: bool) -> Self {
        Self {
            formats,
            kept: Kept::new(formats, settings),
            notices: Tallies::new(settings.wanted.minutes_of_notices),
            is_doubled,
            unpaired_events: Unpaired(VecDeque::new()),
            unpaired_notices: Unpaired(VecDeque::new()),
            last_life: None,
            ends: None,
            lines: 0,
            bytes: 0,
            unread_pause: None,
        }
    }

    /// `line_numbers` are those of the block's lines in the file, unless they simply go on from the last block's.
    pub fn take(&mut self, block: &[u8], mut findings: Findings, line_numbers: Option<&[u32]>) {
        let next_line = u32::try_from(self.lines + 1).unwrap_or(u32::MAX);
        let in_the_file = |line: u32| match line_numbers {
            Some(numbers) => numbers.get(line as usize).or(numbers.last()).copied().unwrap_or(1),
            None => next_line.saturating_add(line),
        };
        let (mut notices, mut lives_before) =
            (findings.notices.into_iter().peekable(), findings.lives_before.into_iter());
        for (event, citation) in &mut findings.events {
            while let Some(notice) = notices.next_if(|notice| notice.line < event.line) {
                self.add_notice(notice, block, &in_the_file);
            }
            event.line = in_the_file(event.line);
            let life_before = event.follows_a_run().then(|| lives_before.next().flatten().or(self.last_life)).flatten();
            let may_be_a_copy = event.when.has_date() && (self.is_doubled || event.happens_once_at_a_time());
            if may_be_a_copy
                && self.unpaired_events.pairs_off(event.when, (event.kind.clone(), event.duration_ms.to_bits()))
            {
                continue;
            }
            if let Some(stamp) = life_before {
                self.kept.keep(ParsedEvent::last_line(stamp, event.line.saturating_sub(1), event.writer));
            }
            self.kept.push(event, &|| citation.excerpt(block));
        }
        notices.for_each(|notice| self.add_notice(notice, block, &in_the_file));
        self.kept.settle();

        self.last_life = findings.last_life.or(self.last_life);
        self.ends =
            findings.ends.map(|(first, last)| (self.ends.map_or(first, |(first, _)| first), last)).or(self.ends);
        self.unread_pause = self.unread_pause.or(findings.unread_pause);
        self.lines += u64::from(findings.lines);
        self.bytes += block.len() as u64;
    }

    /// An entry that raises a symptom gives an event too, for each minute in which it was logged.
    fn add_notice(&mut self, notice: Sighting, block: &[u8], in_the_file: &impl Fn(u32) -> u32) {
        if self.is_doubled && self.unpaired_notices.pairs_off(notice.stamp, notice.remark.wording.key()) {
            return;
        }
        let quotes = || notice.quotes(block, self.formats, in_the_file);
        let new_tally = self.notices.add(&notice.remark, notice.stamp, in_the_file(notice.line), quotes);
        let raised = notice.remark.wording.entry().and_then(|entry| entry.raises).filter(|_| !notice.remark.is_aside);
        if let (Some(raised), Some(tally)) = (raised, new_tally) {
            let text = tally.quotes.as_ref().map(|quotes| Excerpt::new(&quotes.message));
            self.kept.keep(Event { line: tally.line, kind: raised.kind(), text, ..Event::placeholder(notice.stamp) });
        }
    }

    /// Its dense events are still one for each line.
    pub fn awaits_folding(&self) -> bool {
        self.kept.has_single_events()
    }

    pub fn finish(self) -> (Vec<ParsedEvent>, Vec<Tallied>) {
        (self.kept.finish(), self.notices.into_wordings())
    }
}

/// The latest things said whose copy has not come.
struct Unpaired<Said>(VecDeque<(Stamp, Said)>);

impl<Said: PartialEq> Unpaired<Said> {
    /// A few other threads may write between a record and its copy.
    const MOST: usize = 16;

    fn pairs_off(&mut self, stamp: Stamp, said: Said) -> bool {
        let said = (stamp, said);
        let original = self.0.iter().position(|earlier| *earlier == said).and_then(|place| self.0.remove(place));
        if original.is_none() {
            self.0.truncate(Self::MOST);
            self.0.push_front(said);
        }
        original.is_some()
    }
}
