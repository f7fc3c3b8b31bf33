//! What is kept of a file's events: periodic lines become summaries, and repeats lose their text.

use std::mem::{Discriminant, discriminant};

use foldhash::HashSet;

use super::citation::Citation;
use super::dense::Dense;
use super::digest::ReadSettings;
use super::format::{Formats, Keep};
use super::heaviest::Records;
use crate::model::{Kind, ParsedEvent, Shelf, Writer};

/// A list of events counts as full when the room left is less than its length divided by this.
const SPARE_ROOM: usize = 16;
/// The rest of a file may be a little denser than its start.
const MARGIN: f64 = 0.25;
/// The start of a file may be far denser than the rest.
const LARGEST_GROWTH: f64 = 64.0;

pub struct Kept<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    events: Vec<ParsedEvent>,
    dense: Dense,
    is_a_piece: bool,
    /// For each event of a piece, whether the text before the piece can change what is kept of it.
    is_open: Vec<bool>,
    /// The index of the last summary of each kind, which later lines may still add to.
    open_summaries: Vec<(Discriminant<Kind>, usize)>,
    /// The events before this place will lose no more texts.
    thinned: usize,
    records: Records,
    /// Pauses are read in a pass of their own, so their minutes are tracked apart.
    collector_records: Records,
    said_once: HashSet<Kind>,
}

impl<'a> Kept<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self {
            formats,
            settings,
            events: Vec::new(),
            dense: Dense::default(),
            is_a_piece: false,
            is_open: Vec::new(),
            open_summaries: Vec::new(),
            thinned: 0,
            records: Records::default(),
            collector_records: Records::default(),
            said_once: HashSet::default(),
        }
    }

    pub fn for_a_piece(&self) -> Self {
        Self { is_a_piece: true, ..Self::new(self.formats, self.settings) }
    }

    #[inline(always)]
    pub fn push(&mut self, event: ParsedEvent, text: Citation<'_>) {
        if event.shelf() == Shelf::Others
            && let Some(summary) = self.formats.iter().find_map(|format| format.summary(&event, self.settings.wanted))
        {
            self.add(summary.event, Some(text));
            if !summary.keeps_original {
                return;
            }
        }
        self.add(event, Some(text));
    }

    /// Adds the events of the piece that follows, which begins after `lines_before`.
    pub fn append(&mut self, next: Self, lines_before: u32) {
        for (mut event, is_open) in next.events.into_iter().zip(next.is_open) {
            event.line = event.line.saturating_add(lines_before);
            if is_open { self.add(event, None) } else { self.keep(event, false) }
        }
        self.records.go_on_with(next.records);
        self.collector_records.go_on_with(next.collector_records);
    }

    /// After each block or piece, drops what has turned out not to be needed.
    pub fn settle(&mut self) {
        if self.is_a_piece {
            return;
        }
        if self.dense.report_to(&self.settings.storm) {
            let mut thinned = None;
            self.dense.begin_folding(&mut self.events, |old, new| {
                self.open_summaries.iter_mut().filter(|(_, open)| *open == old).for_each(|(_, open)| *open = new);
                thinned = thinned.or((old >= self.thinned).then_some(new));
            });
            self.thinned = thinned.unwrap_or(self.events.len());
        }
        self.thin_texts(false);
    }

    /// Room for the events that the rest of the file is likely to give, since each doubling would move them to fresh
    /// memory. The next block and the whole file are `step` and `whole` times as long as what has been read.
    pub fn make_room(&mut self, step: f64, whole: f64) {
        let held = self.events.len();
        if self.events.capacity() - held < held / SPARE_ROOM + (held as f64 * step) as usize {
            self.events.reserve_exact((held as f64 * (whole.min(LARGEST_GROWTH) - 1.0 + MARGIN)) as usize);
        }
    }

    pub fn has_single_events(&self) -> bool {
        self.dense.has_single_events()
    }

    /// All of them with the `raised` ones, in the order of their lines.
    pub fn finish(mut self, raised: impl Iterator<Item = ParsedEvent>) -> Vec<ParsedEvent> {
        self.thin_texts(true);
        self.formats.iter().for_each(|format| format.thin(&mut self.events, self.settings.wanted));
        self.events.extend(raised);
        if !self.events.is_sorted_by_key(|event| event.line) {
            self.events.sort_by_key(|event| event.line);
        }
        // With a little room, the few events of a process's other files are merged in without a move.
        self.events.shrink_to(self.events.len() + self.events.len() / SPARE_ROOM);
        self.events
    }

    fn thin_texts(&mut self, is_the_end: bool) {
        let (events, wanted) = (&mut self.events[self.thinned..], self.settings.wanted);
        let done = self.formats.iter().map(|format| format.thin_texts(events, is_the_end, wanted));
        self.thinned += done.min().unwrap_or(0);
    }

    fn keeping(&self, event: &ParsedEvent) -> Keep {
        self.formats.iter().find_map(|format| format.keeping(event)).unwrap_or(Keep::Whole)
    }

    /// `text` is given for a fresh event; one from another fold has its own, or lost it for good.
    #[inline(always)]
    fn add(&mut self, mut event: ParsedEvent, text: Option<Citation<'_>>) {
        let (is_citable, is_open) = match self.keeping(&event) {
            Keep::Summed { with_text } if let Some(summary) = self.summary_joined_by(&event) => {
                // It may now stand for this line.
                if with_text && summary.line == event.line {
                    summary.text = event.text.or_else(|| text.map(Citation::excerpt));
                }
                return;
            }
            Keep::Summed { with_text } => (with_text, true),
            Keep::Once if !self.said_once.insert(event.kind.clone()) => return,
            Keep::Once => (true, true),
            Keep::Whole => (true, false),
            Keep::WithoutText => (false, false),
            Keep::TextIfHeaviest { likeness, weight } => {
                let records =
                    if event.writer == Writer::Collector { &mut self.collector_records } else { &mut self.records };
                (records.is_broken_by(event.when, likeness, weight), records.is_in_its_first_minute())
            }
        };
        match (is_citable, text) {
            (true, Some(text)) => event.text = Some(text.excerpt()),
            (true, None) => {}
            (false, _) => event.text = None,
        }
        self.keep(event, is_open);
    }

    /// A piece leaves the folding to its file, which alone sees all the attempts of a send.
    #[inline(always)]
    pub fn keep(&mut self, event: ParsedEvent, is_open: bool) {
        if self.is_a_piece {
            self.is_open.push(is_open);
            self.events.push(event);
        } else {
            self.dense.add(event, &mut self.events);
        }
    }

    /// If it joins none, it becomes the open summary of its kind.
    fn summary_joined_by(&mut self, event: &ParsedEvent) -> Option<&mut ParsedEvent> {
        let (kind, next_index) = (discriminant(&event.kind), self.events.len());
        let Some((_, open)) = self.open_summaries.iter_mut().find(|(other, _)| *other == kind) else {
            self.open_summaries.push((kind, next_index));
            return None;
        };
        let summary = &mut self.events[*open];
        if self.formats.iter().any(|format| format.extend(summary, event)) {
            return Some(summary);
        }
        *open = next_index;
        None
    }
}
