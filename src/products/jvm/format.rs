//! How to know a GC log, and what it speaks for.

use super::errors::ERRORS;
use super::gc::{begins_record, looks_like_gc, read_header, scan_pauses};
use super::thinning::drop_routine_texts;
use crate::model::{Aspect, Event, Events, Kind, Owner, ParsedEvent, Writer};
use crate::phrase::phrase;
use crate::read::{
    Cover, Format, GcText, Head, Hints, Keep, Layout, Likeness, LogKind, NoticesOf, Search, Table, Wanted,
};
use crate::time::{MINUTE, Millis, Span, SpanSet, Stamp};

/// A collection is written as soon as it ends, so a GC log speaks for a while after its last line.
const SHORTEST_GC_SILENCE: Millis = 15 * MINUTE;

pub struct Jvm;

static GC_LAYOUT: Layout = Layout {
    fits: |head| looks_like_gc(head.text) && (!head.has_stamps() || head.has_only(is_gc_line)),
    search: |_| Search::Only(Vec::new()),
    own_name: Some("gc"),
    notices: NoticesOf::Nobody,
    system: |_| None,
    writer: |hints| hints.gc.as_ref()?.header.collector.map(|_| Writer::Collector),
    boundary: Some(begins_record),
    ..Layout::PLAIN
};

static GC_LOG: LogKind = LogKind {
    id: "gc",
    writers: &[Writer::Collector],
    cover: Some(Cover { aspect: Aspect::Gc, name: || phrase!("gc-log").into(), when: speaks_for }),
    checked_for: Some(|| phrase!("checked-gc-log")),
    ..LogKind::PLAIN
};

static LAYOUTS: [&Layout; 1] = [&GC_LAYOUT];
static LOGS: [&LogKind; 1] = [&GC_LOG];
static TABLES: [&Table; 1] = [&ERRORS];

impl Format for Jvm {
    fn layouts(&self) -> &'static [&'static Layout] {
        &LAYOUTS
    }

    fn logs(&self) -> &'static [&'static LogKind] {
        &LOGS
    }

    fn tables(&self) -> &'static [&'static Table] {
        &TABLES
    }

    fn catalogue(&self) -> Option<(Owner, &'static str)> {
        Some((Owner::Platform, include_str!(concat!(env!("OUT_DIR"), "/jvm.json"))))
    }

    fn add_hints(&self, head: &Head<'_>, hints: &mut Hints) {
        hints.gc = looks_like_gc(head.text).then(|| GcText {
            header: read_header(head.text),
            scan: scan_pauses,
            boundary: |previous, line| {
                !previous.ends_with(b"ms") && line.contains(&b',') && Stamp::of_line(line).is_some()
            },
        });
    }

    fn signs_of_pauses(&self) -> &'static [&'static str] {
        &[") Pause Young (", ") Pause Mark Start", "[GC pause (G1 Evacuation", "[GC (Allocation Failure)"]
    }

    fn thin_texts(&self, events: &mut [ParsedEvent], is_the_end: bool, wanted: Wanted) -> usize {
        // A period that is cut out has worst pauses of its own.
        if wanted.minutes_of_notices { events.len() } else { drop_routine_texts(events, is_the_end) }
    }

    fn keeping(&self, event: &ParsedEvent) -> Option<Keep> {
        let (likeness, duration) = (Likeness::of(event), event.duration_ms);
        Some(match event.kind {
            Kind::GcPause(_) if event.is_long_enough_to_stall() => Keep::Whole,
            Kind::GcPause(pause) => {
                likeness.of_variety(pause.is_starved(duration).into()).weighing(pause.wall_ms(duration))
            }
            Kind::JvmStop { .. } if !event.is_long_enough_to_stall() => Keep::WithoutText,
            Kind::JvmStop { reaching_safepoint_ms } => {
                likeness.weighing(duration + reaching_safepoint_ms.map_or(0.0, f64::from))
            }
            Kind::AllocationStall => likeness.weighing(duration),
            _ => return None,
        })
    }
}

fn is_gc_line(stamp: Stamp, rest: &str) -> bool {
    (stamp.instant().is_some() && !rest.starts_with(' ')) || rest.starts_with(" GC log file")
}

/// Each file, and after it twice the longest that this JVM was ever seen to go without collecting, up to a restart.
fn speaks_for(events: &Events, files: &[Span]) -> SpanSet {
    let pauses = events.pauses().filter(|event| event.end().is_dated());
    let collections = SpanSet::bridging(pauses.map(Event::span), SHORTEST_GC_SILENCE / 2);
    let is_in_one_file = |gap: &Span| files.iter().any(|file| file.contains(gap.start) && file.contains(gap.end));
    let silence =
        collections.gaps().filter(is_in_one_file).map(|gap| 2 * gap.length()).fold(SHORTEST_GC_SILENCE, Millis::max);
    let extended = |file: &Span| {
        let mut after = events.others().within(Span::new(file.end + 1, file.end + silence));
        Span::new(file.start, after.find(|event| event.is_start()).map_or(file.end + silence, Event::end))
    };
    files.iter().map(extended).collect()
}
