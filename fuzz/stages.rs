//! The stages that meet raw bytes, built from their own source so that fuzzing need not build polars.

#![allow(dead_code, unused_imports, reason = "the later stages, which use the rest, are left out")]

#[path = "../src/cluster/mod.rs"]
mod cluster;
#[path = "../src/input/mod.rs"]
mod input;
#[path = "../src/model/mod.rs"]
mod model;
#[path = "../src/phrase/mod.rs"]
mod phrase;
#[path = "../src/products/mod.rs"]
mod products;
#[path = "../src/read/mod.rs"]
mod read;
#[path = "../src/stats/mod.rs"]
mod stats;
#[path = "../src/text/mod.rs"]
mod text;
#[path = "../src/time/mod.rs"]
mod time;

use std::sync::LazyLock;

use model::{Event, LineRef, ParsedEvent, Placed};
use read::{Catalogue, Citation, ReadSettings, Sink, Wanted};
use time::{Instant, Stamp};

/// Checks what must hold of any event.
struct Checker {
    lines: u64,
}

impl Sink for Checker {
    fn push(&mut self, event: ParsedEvent, text: Citation<'_>) {
        assert!(event.line > 0);
        check(Event { text: Some(text.excerpt()), ..event }, self.lines);
    }
}

fn check(event: ParsedEvent, lines: u64) {
    let event = event.at(Placed { end: Instant(0), file: 0, stretch: 0, whole_seconds: false });
    assert!(u64::from(event.line) <= lines);
    assert!(event.duration_ms >= 0.0 && event.duration_ms.is_finite());
    assert!(!products::quote_of(LineRef::of(&event)).unwrap_or_default().contains(char::is_control));
}

fn checker(bytes: &[u8]) -> Checker {
    Checker { lines: input::count_lines(bytes) + 1 }
}

pub fn line(bytes: &[u8]) {
    static CATALOGUE: LazyLock<&Catalogue> = LazyLock::new(|| Catalogue::new(&products::formats(), Vec::new()));
    let wanted = Wanted { minutes_of_notices: true, topics: true, every_event: false };
    let (formats, settings) = (products::formats(), ReadSettings::new(|| &CATALOGUE, wanted));
    let digest = read::Lane::short(input::Origin::default(), bytes.into(), &formats, &settings).into_digest(None);
    let lines = digest.lines + 1;
    digest.events.into_iter().for_each(|event| check(event, lines));
    let tallies = digest.notices.iter().flat_map(|wording| &wording.tallies);
    for quotes in tallies.filter_map(|tally| tally.quotes.as_ref()) {
        assert!(!quotes.message.contains(char::is_control));
    }
}

pub fn stamp(bytes: &[u8]) {
    assert!(Stamp::of_line(bytes).is_none_or(|(_, end)| end <= bytes.len()));
}

pub fn gc(bytes: &[u8]) {
    let as_a_gc_log = [b"[GC ", bytes].concat();
    if let Some(gc) = read::at_a_glance(&products::formats(), "", &as_a_gc_log, true).hints.gc {
        (gc.scan)(bytes, &mut input::LineCounter::new(bytes, 1), &mut checker(bytes));
    }
}

/// No wrapper and no repair may add a line, or evidence would name the wrong one.
pub fn wrapper(bytes: &[u8]) {
    let mut unwrapper = input::Unwrapper::detect(bytes);
    unwrapper.feed(bytes);
    let lines = input::count_lines(bytes);
    assert!(unwrapper.streams.iter().all(|stream| input::count_lines(&stream.pending) <= lines));
    assert_eq!(input::count_lines(&input::repair_paste(bytes.into())), lines);
}
