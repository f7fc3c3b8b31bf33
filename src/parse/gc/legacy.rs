//! JDK 6 to 8: a pause is one outermost bracket, over any number of lines and with other threads' records inside it.

use memchr::{memchr_iter, memchr3_iter, memmem, memrchr};

use super::{Place, Reading, details, stamps};
use crate::input::decode;
use crate::parse::fields::{decimal, find};
use crate::parse::{Kind, Pause};

/// G1 writes about 30 lines of detail between a pause and its `[Times:`.
const LONGEST_DETAILS: usize = 8 * 1024;
/// With every diagnostic flag on, a record is a few KiB.
const LONGEST_RECORD: usize = 256 * 1024;

fn is_opener(text: &[u8]) -> bool {
    match text.strip_prefix(b"[GC") {
        Some(rest) => {
            ![b" concurrent".as_slice(), b" Worker", b" ref-proc"].iter().any(|other| rest.starts_with(other))
        }
        None => text.starts_with(b"[Full GC") || text.starts_with(b"[Pause "),
    }
}

/// Whether a line is nothing but stamps and then the start of a pause.
pub fn opens_pause(line: &[u8]) -> bool {
    let stamps = line.iter().take_while(|byte| byte.is_ascii_digit() || b"-+T:., #".contains(byte)).count();
    is_opener(&line[stamps..])
}

/// Reads the pause that opens at `place`, and moves `record_end` past it.
pub fn pause<'a>(place: &Place<'a>, record_end: &mut usize) -> Option<Reading<'a>> {
    let text = &place.block[place.at..place.block.len().min(place.at + LONGEST_RECORD)];
    if !is_opener(text) {
        return None;
    }
    let start = stamps::of_prefix(place.before());
    let (length, closed) = extent(text);
    *record_end = place.at + length;
    if !closed {
        let cited = place.line_from_needle();
        return Some(Reading {
            end: start,
            duration_ms: 0.0,
            kind: Kind::GcPauseUnfinished,
            cited,
            cited_at: place.at,
        });
    }
    let record = decode(&text[..length]);
    let duration_ms = own_duration(&record)?;
    let Trailer { heap, times } = trailer(&text[length..]);
    let (cpu_ms, real_ms) = times.map_or((None, None), |line| details::times(&decode(line)));
    let is_g1 = record.starts_with("[GC pause");
    let full = !is_g1
        && (record.starts_with("[Full GC") || record.starts_with("[Pause Full") || collects_old_generation(&record));
    let detailed_heap = heap.map(decode);
    let heap = match &detailed_heap {
        Some(line) => &line[..find(line, "]").unwrap_or(line.len())],
        None => {
            let other_spaces = ["[Metaspace", "[CMS Perm", "[PSPermGen", "[Perm"];
            &record[..other_spaces.iter().filter_map(|space| find(&record, space)).min().unwrap_or(record.len())]
        }
    };
    let pause = Pause {
        full,
        reason: details::reason(&record),
        cpu_ms,
        real_ms,
        heap_after_percent: details::heap_after_percent(heap),
    };
    // Shenandoah alone stamps the end.
    let end = if record.starts_with("[Pause") { start } else { start.later_by(duration_ms.round() as i64) };
    // The duration is on the record's last line, which may be its only one.
    let last_line = memrchr(b'\n', &text[..length]).map_or(0, |end| end + 1);
    Some(Reading {
        end,
        duration_ms,
        kind: Kind::GcPause(pause),
        cited: &text[last_line..length],
        cited_at: place.at + last_line,
    })
}

/// How far the record reaches, and whether its bracket closes there.
fn extent(text: &[u8]) -> (usize, bool) {
    let mut depth = 0;
    for at in memchr3_iter(b'[', b']', b'\n', text) {
        match text[at] {
            // PrintHeapAtGC writes address ranges as `[0x1, 0x2)`.
            b'[' if text[at..].starts_with(b"[0x") => {}
            b'[' => depth += 1,
            b']' if depth == 1 => return (at + 1, true),
            b']' => depth -= 1,
            _ if opens_pause(&text[at + 1..]) => return (at, false),
            _ => {}
        }
    }
    (text.len(), false)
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
#[derive(Default)]
struct Trailer<'a> {
    /// G1's `[Eden: ... Heap: ...]`.
    heap: Option<&'a [u8]>,
    times: Option<&'a [u8]>,
}

fn trailer(text: &[u8]) -> Trailer<'_> {
    let text = &text[..text.len().min(LONGEST_DETAILS)];
    let (mut trailer, mut start) = (Trailer::default(), 0);
    for end in memchr_iter(b'\n', text).chain([text.len()]) {
        let line = text[std::mem::replace(&mut start, end)..end].trim_ascii_start();
        match line {
            _ if line.starts_with(b"[Times") => return Trailer { times: Some(line), ..trailer },
            _ if line.starts_with(b"[Eden") => trailer.heap = Some(line),
            [b'0'..=b'9', ..] if opens_pause(line) || memmem::find(line, b"Total time").is_some() => break,
            [b'[', ..] if is_opener(line) => break,
            _ => {}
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
    record.split('[').any(is_old)
}
