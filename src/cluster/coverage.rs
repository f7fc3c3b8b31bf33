//! When a log was there to speak about each aspect of a process. Silence is only evidence inside its coverage.

use std::collections::BTreeMap;

use crate::model::{Aspect, Events};
use crate::read::Cover;
use crate::time::{HOUR, Millis, Span, SpanSet};

/// Longest gap between a server's main log files that still counts as covered. An idle Kafka broker is silent for
/// hours.
const LONGEST_SERVER_SILENCE: Millis = 2 * HOUR;
/// Share of a period that logs must span to cover it. Logs are never copied at quite the same moment.
const ENOUGH: f64 = 0.8;

static NEVER: SpanSet = SpanSet::EMPTY;

#[derive(Debug, Default)]
pub struct Coverage {
    by_aspect: BTreeMap<Aspect, SpanSet>,
    any: SpanSet,
}

impl Coverage {
    /// `main_files` and `gc_files` are the times that the process's files span.
    pub fn of<'a>(
        covers: impl Iterator<Item = &'a Cover>,
        events: &Events,
        main_files: &[Span],
        gc_files: &[Span],
        window: Span,
    ) -> Self {
        let life = SpanSet::bridging(main_files.iter().copied(), LONGEST_SERVER_SILENCE);
        let any: SpanSet = life.iter().chain(gc_files.iter().copied()).collect();
        let mut by_aspect = BTreeMap::from([(Aspect::Life, life.within(window))]);
        for cover in covers {
            let covered = by_aspect.entry(cover.aspect).or_default();
            *covered = covered.union(&(cover.when)(events, gc_files).within(window));
        }
        Self { by_aspect, any: any.within(window) }
    }

    pub fn forget(&mut self, aspect: Aspect) {
        self.by_aspect.remove(&aspect);
    }

    pub fn of_aspect(&self, aspect: Aspect) -> &SpanSet {
        self.by_aspect.get(&aspect).unwrap_or(&NEVER)
    }

    /// When the process is known to have been logging at all.
    pub fn any(&self) -> &SpanSet {
        &self.any
    }

    pub fn covers(&self, aspect: Aspect, span: Span) -> bool {
        let logged = self.of_aspect(aspect);
        logged.meets(span) && logged.overlap(span) as f64 >= ENOUGH * span.length() as f64
    }
}
