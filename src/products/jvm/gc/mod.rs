//! HotSpot GC logs from JDK 6 to 25. Every event is stamped at its end, whichever end its line marks.

mod details;
mod legacy;
mod place;
mod stamps;
mod start;
mod unified;

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};
use memchr::{memchr, memrchr};

pub use start::{looks_like_gc, read_header};

use crate::input::LineCounter;
use crate::model::{Event, Kind, ParsedEvent, Writer};
use crate::read::{Citation, after, decimal, decimal_after, find};
use place::{Place, Reading};

#[derive(Clone, Copy)]
enum Needle {
    LegacyPause,
    UnifiedPause,
    ToSpaceExhausted,
    Stopped,
    Safepoint,
    Stall,
}

const NEEDLES: [(&str, Needle); 8] = [
    ("[GC", Needle::LegacyPause),
    ("[Full GC", Needle::LegacyPause),
    ("[Pause ", Needle::LegacyPause),
    ("Pause ", Needle::UnifiedPause),
    ("To-space exhausted", Needle::ToSpaceExhausted),
    ("were stopped: ", Needle::Stopped),
    ("Safepoint \"", Needle::Safepoint),
    ("Stall (", Needle::Stall),
];

static SEARCHER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let texts = NEEDLES.map(|(text, _)| text);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(texts).expect("a few literals always build")
});

/// The lines of the block count from 0.
pub fn scan_pauses(block: &str) -> Vec<(ParsedEvent, Citation)> {
    let (bytes, mut lines, mut events) = (block.as_bytes(), LineCounter::new(block.as_bytes()), Vec::new());
    let mut emit = |Reading { end, duration_ms, kind, cited }| {
        let citation = Citation::of_piece(block, cited);
        let line = lines.at(citation.start());
        events.push((Event { when: end, duration_ms, line, writer: Writer::Collector, kind, text: None }, citation));
    };
    let mut pauses = unified::Pauses::default();
    let (mut from, mut record_end, mut line_start, mut line_end) = (0, 0, 0, 0);
    while let Some(hit) = SEARCHER.find(Input::new(block).range(from..)) {
        let (at, needle) = (hit.start(), NEEDLES[hit.pattern().as_usize()].1);
        from = hit.end();
        // A scavenge inside a CMS remark is part of the remark.
        if matches!(needle, Needle::LegacyPause) && (at < record_end || !legacy::is_opener(&bytes[at..])) {
            continue;
        }
        if at >= line_end {
            line_start = memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
            line_end = memchr(b'\n', &bytes[at..]).map_or(block.len(), |length| at + length);
        }
        let place = Place { block, line_start, at, line_end };
        let reading = match needle {
            Needle::LegacyPause => {
                let record = legacy::Record::at(&place);
                record_end = record.end;
                record.pause(&place)
            }
            Needle::UnifiedPause => pauses.read(&place),
            Needle::ToSpaceExhausted => pauses.note_exhaustion(),
            Needle::Stopped => stopped(&place),
            Needle::Safepoint => safepoint(&place),
            Needle::Stall => unified::stall(&place),
        };
        if let Some(reading) = reading {
            emit(reading);
        }
    }
    if let Some(reading) = pauses.unfinished() {
        emit(reading);
    }
    events
}

/// Blocks are only cut between the last line of one pause and the first of the next.
pub fn begins_record(previous: &[u8], line: &[u8]) -> bool {
    let has = |line: &[u8], text: &str| find(line, text).is_some();
    let previous = previous.trim_ascii_end();
    let ended = previous.ends_with(b"secs]") || previous.ends_with(b"seconds") || previous.ends_with(b" ns");
    let ended = ended || has(previous, "Real=") || (previous.ends_with(b"ms") && has(previous, "Pause "));
    ended && (legacy::opens_pause(line) || (has(line, "GC(") && has(line, " Pause ")))
}

fn stop<'a>(place: &Place<'a>, total_ms: f64, reaching_ms: Option<f64>, from: usize) -> Option<Reading<'a>> {
    Some(Reading {
        end: stamps::of_prefix(place.before()),
        duration_ms: total_ms,
        kind: Kind::JvmStop { reaching_safepoint_ms: reaching_ms.map(|millis| (millis + 0.5) as u32) },
        cited: &place.block[from..place.line_end],
    })
}

/// Up to JDK 12.
fn stopped<'a>(place: &Place<'a>) -> Option<Reading<'a>> {
    const OPENING: &str = "Total time for which application threads ";
    let text = place.line_from_needle();
    let (rest, seconds) = decimal(after(text, ": ")?).ok().filter(|(rest, _)| rest.starts_with(" sec"))?;
    let reaching = decimal_after(rest, "took: ").map(|seconds| 1000.0 * seconds);
    let from = if place.before().ends_with(OPENING) { place.at - OPENING.len() } else { place.at };
    stop(place, 1000.0 * seconds, reaching, from)
}

/// From JDK 13. The fields differ by version, so they are read by name.
fn safepoint<'a>(place: &Place<'a>) -> Option<Reading<'a>> {
    let text = place.line_from_needle();
    let millis = |field| Some(after(text, field)?.split_once(" ns")?.0.parse::<u64>().ok()?.min(1 << 52) as f64 / 1e6);
    stop(place, millis("Total: ")?, millis("Reaching safepoint: "), place.at)
}

#[cfg(test)]
mod tests;
