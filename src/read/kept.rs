//! What is kept of a file's events: periodic lines become summaries, and repeats lose their text.

use std::mem::{Discriminant, discriminant, replace};

use foldhash::{HashMap, HashSet};

use super::dense::Dense;
use super::digest::ReadSettings;
use super::format::{Formats, Keep, Likeness, Summary};
use crate::model::{Event, Kind, ParsedEvent, Shelf};
use crate::text::Excerpt;
use crate::time::{MINUTE, Millis, Stamp};

/// Dull events are dropped each time that the events have doubled, but not while they fit the second-level cache.
const FEWEST_BETWEEN_DROPS: usize = 8192;

pub struct Kept<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    events: Vec<ParsedEvent>,
    dense: Dense,
    /// The index of the last summary of each kind of line, which later lines may still add to.
    open_summaries: Vec<(Discriminant<Kind>, usize)>,
    /// The events before this place will lose no more texts.
    thinned: usize,
    /// How many more events are added before the dull ones are dropped.
    until_the_next_drop: usize,
    /// For each likeness, its latest minute and the weight of its heaviest event in that.
    heaviest: HashMap<Likeness, (Millis, f64)>,
    /// In the current run.
    said_once: HashSet<Kind>,
}

impl<'a> Kept<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self {
            formats,
            settings,
            events: Vec::new(),
            dense: Dense::default(),
            open_summaries: Vec::new(),
            thinned: 0,
            until_the_next_drop: FEWEST_BETWEEN_DROPS,
            heaviest: HashMap::default(),
            said_once: HashSet::default(),
        }
    }

    /// Few events keep their text, so it is only made for those. One that is kept leaves a placeholder in `event`.
    pub fn push(&mut self, event: &mut ParsedEvent, text: &impl Fn() -> Excerpt) {
        if event.shelf() == Shelf::Others
            && let Some(summary) = self.formats.iter().find_map(|format| format.summary(event, self.settings.wanted))
        {
            self.sum_up(event, &summary, text);
            if !summary.keeps_original {
                return;
            }
        }
        if event.happens_once_at_a_time() {
            self.said_once.clear();
        }
        self.add(event, text);
    }

    /// After each block, drops what has turned out not to be needed.
    pub fn settle(&mut self) {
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

    pub fn has_single_events(&self) -> bool {
        self.dense.has_single_events()
    }

    pub fn finish(mut self) -> Vec<ParsedEvent> {
        self.thin_texts(true);
        self.drop_dull_events();
        self.formats.iter().for_each(|format| format.condense(&mut self.events, self.settings.wanted));
        self.events.shrink_to_fit();
        self.events
    }

    fn thin_texts(&mut self, is_the_end: bool) {
        let (events, wanted) = (&mut self.events[self.thinned..], self.settings.wanted);
        let done = self.formats.iter().map(|format| format.thin_texts(events, is_the_end, wanted));
        self.thinned += done.min().unwrap_or(0);
    }

    fn add(&mut self, event: &mut ParsedEvent, text: &impl Fn() -> Excerpt) {
        let is_citable = match self.formats.iter().find_map(|format| format.keeping(event)).unwrap_or(Keep::Whole) {
            Keep::Once if !self.said_once.insert(event.kind.clone()) => return,
            Keep::Once | Keep::Whole => true,
            Keep::WithoutText => false,
            Keep::TextIfHeaviest { likeness, weight } => self.is_the_heaviest_so_far(event.when, likeness, weight),
        };
        if is_citable {
            event.text = Some(text());
        }
        self.keep(replace(event, ParsedEvent::placeholder(Stamp::MISSING)));
        self.until_the_next_drop -= 1;
        if self.until_the_next_drop == 0 {
            self.drop_dull_events();
        }
    }

    fn drop_dull_events(&mut self) {
        for format in self.formats {
            let dull = format.dull(&self.events, self.settings.wanted);
            if dull.is_empty() {
                continue;
            }
            let summaries = self.open_summaries.iter_mut().map(|(_, open)| open);
            for place in summaries.chain(self.dense.places()).chain([&mut self.thinned]) {
                *place -= dull.partition_point(|dropped| dropped < place);
            }
            let (mut places, mut dull) = (0.., dull.into_iter().peekable());
            self.events.retain(|_| places.next().is_some_and(|place| dull.next_if_eq(&place).is_none()));
        }
        // How many dense events there are depends on when a storm was noticed, and the answer must not.
        self.until_the_next_drop =
            self.events.iter().filter(|event| !event.is_dense()).count().max(FEWEST_BETWEEN_DROPS);
    }

    #[inline]
    pub fn keep(&mut self, event: ParsedEvent) {
        self.dense.add(event, &mut self.events);
    }

    fn is_the_heaviest_so_far(&mut self, stamp: Stamp, likeness: Likeness, weight: f64) -> bool {
        let own = (stamp.at.0 / MINUTE, weight);
        let record = self.heaviest.entry(likeness).or_insert((Millis::MIN, 0.0));
        let is_heavier = record.0 != own.0 || weight > record.1;
        if is_heavier {
            *record = own;
        }
        is_heavier
    }

    fn sum_up(&mut self, line: &ParsedEvent, how: &Summary, text: &impl Fn() -> Excerpt) {
        let kind = discriminant(&line.kind);
        let open = self.open_summaries.iter().find(|(other, _)| *other == kind).map(|(_, open)| *open);
        let place = open.filter(|open| (how.extend)(&mut self.events[*open], line)).unwrap_or_else(|| {
            let mut summary = Event { duration_ms: 0.0, kind: (how.begin)(&line.kind), text: None, ..*line };
            (how.extend)(&mut summary, line);
            self.open_summaries.retain(|(other, _)| *other != kind);
            self.open_summaries.push((kind, self.events.len()));
            self.events.push(summary);
            self.events.len() - 1
        });
        if how.is_cited && self.events[place].line == line.line {
            self.events[place].text = Some(text());
        }
    }
}
