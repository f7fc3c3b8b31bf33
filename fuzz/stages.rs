//! The stages that meet raw bytes, built from their own source so that fuzzing need not build polars.

#![allow(dead_code, unused_imports, reason = "the later stages, which use the rest, are left out")]

#[path = "../src/input/mod.rs"]
mod input;
#[path = "../src/parse/mod.rs"]
mod parse;
#[path = "../src/time/mod.rs"]
mod time;
#[path = "../src/words.rs"]
mod words;

use parse::{Citation, Event, Profile, Scanner, Sink, Wanted};
use time::Stamp;

/// Checks what must hold of any event.
struct Checker {
    lines: u64,
}

impl Sink for Checker {
    fn push(&mut self, mut event: Event<Stamp>, text: Citation<'_>) {
        event.text = Some(text.excerpt());
        assert!((1..=self.lines).contains(&event.line.into()));
        assert!(event.duration_ms >= 0.0 && event.duration_ms.is_finite());
        assert!(!event.quote().unwrap_or_default().contains(char::is_control));
    }
}

fn checker(bytes: &[u8]) -> Checker {
    Checker { lines: input::count_lines(bytes) + 1 }
}

pub fn line(bytes: &[u8]) {
    let wanted = Wanted { warnings: true, topics: true };
    Scanner::new(&Profile::read("", bytes, true), wanted).scan(bytes, 1, &mut checker(bytes));
    parse::sample_line(bytes);
}

pub fn stamp(bytes: &[u8]) {
    assert!(Stamp::of_line(bytes).is_none_or(|(_, end)| end <= bytes.len()));
}

pub fn gc(bytes: &[u8]) {
    parse::gc::Header::read(&String::from_utf8_lossy(bytes));
    parse::gc::scan(bytes, &mut input::LineCounter::new(bytes, 1), &mut checker(bytes));
}

/// No wrapper and no repair may add a line, or evidence would name the wrong one.
pub fn wrapper(bytes: &[u8]) {
    let mut unwrapper = input::Unwrapper::detect(bytes);
    unwrapper.feed(bytes);
    let lines = input::count_lines(bytes);
    assert!(unwrapper.streams.iter().all(|stream| input::count_lines(&stream.pending) <= lines));
    assert_eq!(input::count_lines(&input::repair_paste(bytes.into())), lines);
}
