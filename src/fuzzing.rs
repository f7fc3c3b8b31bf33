//! What the targets in `fuzz/` call: the stages that meet raw bytes, and what must hold of their results.

use std::sync::LazyLock;

use crate::model::{Event, LineRef, ParsedEvent, Placed};
use crate::read::{Catalogue, ReadSettings, Wanted};
use crate::time::{Instant, Stamp};
use crate::{input, products, read};

/// What must hold of any event.
fn check(event: ParsedEvent, lines: u64) {
    let event = event.at(Placed { end: Instant(0), file: 0, stretch: 0, whole_seconds: false });
    assert!(u64::from(event.line) <= lines);
    assert!(event.duration_ms >= 0.0 && event.duration_ms.is_finite());
    assert!(!products::quote_of(LineRef::of(&event)).unwrap_or_default().contains(char::is_control));
}

pub fn line(bytes: &[u8]) {
    static CATALOGUE: LazyLock<&Catalogue> = LazyLock::new(|| Catalogue::new(&products::formats(), Vec::new()));
    let wanted = Wanted { minutes_of_notices: true, topics: true, ..Wanted::default() };
    let (formats, settings) = (products::formats(), ReadSettings::new(|| &CATALOGUE, wanted));
    let text = input::decode_block(bytes);
    let digest = read::Lane::short(input::Origin::default(), &text, None, read::Reading::first(&formats, &settings))
        .into_digest(None);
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
    let text = input::decode_block(bytes);
    if let Some(gc) = read::at_a_glance(&products::formats(), "", &format!("[GC {text}"), true).hints.gc {
        for (event, citation) in (gc.scan)(&text) {
            check(Event { text: Some(citation.excerpt(text.as_bytes())), ..event }, input::count_lines(bytes));
        }
    }
}

/// No wrapper and no repair may add a line, or evidence would name the wrong one.
pub fn wrapper(bytes: &[u8]) {
    let (wrapping, lines) = (input::Wrapping::detect(bytes), input::count_lines(bytes));
    let mut streams = input::Streams::new(&wrapping.sample(bytes), None);
    input::oldest_first(input::Seekable::Held(bytes), &wrapping, 64, |record| streams.add(&record)).unwrap();
    input::backwards(input::Seekable::Held(bytes), &wrapping, 64, |block| {
        block.records().rev().for_each(|record| streams.add(&record));
        true
    })
    .unwrap();
    assert!(streams.all.iter().flat_map(|stream| &stream.line_numbers).all(|line| u64::from(*line) <= lines + 1));
    assert_eq!(input::count_lines(input::repair_paste(&input::decode_block(bytes)).as_bytes()), lines);
}
