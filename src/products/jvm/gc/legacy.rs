//! JDK 6 to 8: a pause is one outermost bracket, over any number of lines and with other threads' records inside it.

use memchr::memchr3_iter;

use super::place::{Place, Reading};
use super::{details, stamps};
use crate::input::lines;
use crate::model::{Kind, Pause};
use crate::read::{decimal, find};
use crate::time::{Stamp, rounded};

/// G1 writes about 30 lines of detail between a pause and its `[Times:`.
const LONGEST_DETAILS: usize = 8 * 1024;
/// With every diagnostic flag on, a record is a few KiB.
const LONGEST_RECORD: usize = 256 * 1024;

pub fn is_opener(text: &[u8]) -> bool {
    match text.strip_prefix(b"[GC") {
        Some(rest) => {
            ![b" concurrent".as_slice(), b" Worker", b" ref-proc"].iter().any(|other| rest.starts_with(other))
        }
        None => text.starts_with(b"[Full GC") || text.starts_with(b"[Pause "),
    }
}

/// Whether a line is nothing but stamps and then the start of a pause.
pub fn opens_pause(line: &[u8]) -> bool {
    let stamps = line
        .iter()
        .take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'T' | b':' | b'.' | b',' | b' ' | b'#'))
        .count();
    is_opener(&line[stamps..])
}

/// Where in its block a pause's record lies.
pub struct Record {
    pub end: usize,
    is_closed: bool,
}

impl Record {
    pub fn at(place: &Place<'_>) -> Self {
        let (length, is_closed) =
            extent(&place.block.as_bytes()[place.at..place.block.len().min(place.at + LONGEST_RECORD)]);
        Self { end: place.block.floor_char_boundary(place.at + length), is_closed }
    }

    pub fn pause<'a>(&self, place: &Place<'a>) -> Option<Reading<'a>> {
        let start = stamps::of_prefix(place.before());
        if self.is_closed {
            return finished_pause(place, self, start);
        }
        let cited = place.line_from_needle();
        Some(Reading { end: start, duration_ms: 0.0, kind: Kind::GcPauseUnfinished, cited })
    }
}

fn finished_pause<'a>(place: &Place<'a>, extent: &Record, start: Stamp) -> Option<Reading<'a>> {
    let record = &place.block[place.at..extent.end];
    let duration_ms = own_duration(record)?;
    let Trailer { heap, times } = trailer(place.block, extent);
    let (cpu_ms, real_ms) = times.and_then(|line| details::times(line).ok()).map(|(_, times)| times).unzip();
    let is_g1 = record.starts_with("[GC pause");
    let full = !is_g1
        && (record.starts_with("[Full GC") || record.starts_with("[Pause Full") || collects_old_generation(record));
    let heap = match heap {
        Some(line) => &line[..find(line, "]").unwrap_or(line.len())],
        None => {
            let other_spaces = ["[Metaspace", "[CMS Perm", "[PSPermGen", "[Perm"];
            &record[..other_spaces.iter().filter_map(|space| find(record, space)).min().unwrap_or(record.len())]
        }
    };
    let pause = Pause {
        full,
        reason: details::reason(record),
        cpu_ms,
        real_ms,
        heap_after_percent: heap.rsplit_once("->").and_then(|(_, after)| details::heap_after(after).ok()?.1),
        jvm_start_second: stamps::jvm_start_second(place.before(), start),
    };
    // Shenandoah alone stamps the end.
    let end = if record.starts_with("[Pause") { start } else { start.later_by(rounded(duration_ms)) };
    // A record that is split over lines ends in a bare figure. Its line of times is whole, and has the length too.
    let cited =
        if extent.end <= place.line_end { record } else { times.unwrap_or(&place.block[place.at..place.line_end]) };
    Some(Reading { end, duration_ms, kind: Kind::GcPause(pause), cited })
}

/// How far the record reaches, and whether its bracket closes there.
fn extent(text: &[u8]) -> (usize, bool) {
    let mut depth = 0;
    let end = memchr3_iter(b'[', b']', b'\n', text).find_map(|at| {
        match text[at] {
            // PrintHeapAtGC writes address ranges as `[0x1, 0x2)`.
            b'[' if text[at..].starts_with(b"[0x") => {}
            b'[' => depth += 1,
            b']' if depth == 1 => return Some((at + 1, true)),
            b']' => depth -= 1,
            _ if opens_pause(&text[at + 1..]) => return Some((at, false)),
            _ => {}
        }
        None
    });
    end.unwrap_or((text.len(), false))
}

/// The figure just before the closing bracket. Inner brackets have figures of their own.
fn own_duration(record: &str) -> Option<f64> {
    let seconds = record.strip_suffix(" secs]").map(|rest| (rest, 1000.0));
    let (rest, unit) = seconds.or_else(|| Some((record.strip_suffix(" ms]")?, 1.0)))?;
    match decimal(rest.rsplit(' ').next()?) {
        Ok(("", value)) => Some(value * unit),
        _ => None,
    }
}

/// The lines of detail that follow a record.
struct Trailer<'a> {
    /// From G1's `[Eden: ... Heap: ...]` on.
    heap: Option<&'a str>,
    times: Option<&'a str>,
}

fn trailer<'a>(block: &'a str, record: &Record) -> Trailer<'a> {
    let mut trailer = Trailer { heap: None, times: None };
    for line in
        lines(&block[record.end..block.floor_char_boundary(record.end + LONGEST_DETAILS)]).map(str::trim_ascii_start)
    {
        if line.starts_with("[Eden") {
            trailer.heap = Some(line);
        // A concurrent phase has times of its own, further along its line.
        } else if line.starts_with("[Times") {
            return Trailer { times: Some(line), ..trailer };
        } else if opens_pause(line.as_bytes())
            || (line.starts_with(|c: char| c.is_ascii_digit()) && line.contains("Total time"))
        {
            break;
        }
    }
    trailer
}

/// A full collection can open with a plain `[GC`.
fn collects_old_generation(record: &str) -> bool {
    let is_old = |name: &str| {
        name.starts_with("Tenured")
            || name.strip_prefix("CMS").is_some_and(|rest| !rest.starts_with('-') && !rest.starts_with(" Perm"))
    };
    memchr::memchr_iter(b'[', record.as_bytes()).any(|at| is_old(&record[at + 1..]))
}
