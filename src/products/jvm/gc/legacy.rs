//! JDK 6 to 8: a pause is one outermost bracket, over any number of lines and with other threads' records inside it.

use std::num::NonZeroU32;

use memchr::{memchr3_iter, memrchr};
use wide::u8x16;

use super::place::{Place, Reading};
use super::{details, stamps};
use crate::input::lines;
use crate::model::{Kind, Pause};
use crate::read::{decimal, find};
use crate::time::{Stamp, rounded};

const LANES: usize = 16;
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
    /// The end of G1's indented lines right after it, in which there is nothing to search for.
    pub details_end: Option<usize>,
}

impl Record {
    pub fn at(place: &Place<'_>) -> Self {
        let (length, is_closed) = extent(&place.block[place.at..place.block.len().min(place.at + LONGEST_RECORD)]);
        let end = place.at + length;
        let after = &place.block[end..place.block.len().min(end + LONGEST_DETAILS)];
        // In a paste, every line may be indented.
        let is_followed_by_details = after.starts_with(b"\n   [Parallel") && place.block[place.line_start] != b' ';
        let details = if is_followed_by_details { indented_length(after) } else { None };
        Self { end, is_closed, details_end: details.map(|length| end + length) }
    }

    pub fn pause<'a>(&self, place: &Place<'a>) -> Option<Reading<'a>> {
        let start = stamps::of_prefix(place.before());
        if self.is_closed {
            return finished_pause(place, self, start);
        }
        let cited = place.line_from_needle();
        Some(Reading { end: start, duration_ms: 0.0, kind: Kind::GcPauseUnfinished, cited, cited_at: place.at })
    }
}

/// Up to a line feed that two spaces do not follow. These lines are most of a G1 log.
fn indented_length(text: &[u8]) -> Option<usize> {
    let [firsts, seconds, thirds] = [0, 1, 2].map(|shift| text[shift..].as_chunks::<LANES>().0);
    for (step, ((first, second), third)) in firsts.iter().zip(seconds).zip(thirds).enumerate() {
        let ends = (equal(first, b'\n') & !(equal(second, b' ') & equal(third, b' '))).to_bitmask();
        if ends != 0 {
            return Some(step * LANES + ends.trailing_zeros() as usize);
        }
    }
    None
}

fn finished_pause<'a>(place: &Place<'a>, extent: &Record, start: Stamp) -> Option<Reading<'a>> {
    let text = &place.block[place.at..extent.end];
    let record = place.decode(text);
    let duration_ms = own_duration(&record)?;
    let Trailer { heap, times } = trailer(place.block, extent);
    let (cpu_ms, real_ms) = times.map_or((None, None), |line| details::times(&place.decode(line)));
    let is_g1 = record.starts_with("[GC pause");
    let full = !is_g1
        && (record.starts_with("[Full GC") || record.starts_with("[Pause Full") || collects_old_generation(&record));
    let detailed_heap = heap.map(|line| place.decode(line));
    let heap = match &detailed_heap {
        Some(line) => &line[..find(&**line, "]").unwrap_or(line.len())],
        None => {
            let other_spaces = ["[Metaspace", "[CMS Perm", "[PSPermGen", "[Perm"];
            &record[..other_spaces.iter().filter_map(|space| find(&*record, space)).min().unwrap_or(record.len())]
        }
    };
    let pause = Pause {
        full,
        reason: details::reason(&record),
        cpu_ms,
        real_ms,
        heap_after_percent: details::heap_after_percent(heap),
        jvm_start_second: stamps::jvm_start_second(place.before(), start),
    };
    // Shenandoah alone stamps the end.
    let end = if record.starts_with("[Pause") { start } else { start.later_by(rounded(duration_ms)) };
    // A record that is split over lines ends in a bare figure. Its line of times is whole, and has the length too.
    let cited =
        if extent.end <= place.line_end { text } else { times.unwrap_or(&place.block[place.at..place.line_end]) };
    let cited_at = place.block.element_offset(cited.first()?)?;
    Some(Reading { end, duration_ms, kind: Kind::GcPause(pause), cited, cited_at })
}

/// How far the record reaches, and whether its bracket closes there.
fn extent(text: &[u8]) -> (usize, bool) {
    let mut depth = 0;
    let end = brackets_and_line_ends(text).find_map(|at| {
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

/// They lie too close together for a search to be begun anew for each.
fn brackets_and_line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let (steps, rest) = text.as_chunks::<LANES>();
    let in_steps = steps.iter().enumerate().flat_map(|(step, bytes)| {
        let mut lanes = (equal(bytes, b'[') | equal(bytes, b']') | equal(bytes, b'\n')).to_bitmask();
        std::iter::from_fn(move || {
            let lane = NonZeroU32::new(lanes)?.trailing_zeros() as usize;
            lanes &= lanes - 1;
            Some(step * LANES + lane)
        })
    });
    in_steps.chain(memchr3_iter(b'[', b']', b'\n', rest).map(|at| text.len() - rest.len() + at))
}

#[inline(always)]
fn equal(bytes: &[u8; LANES], byte: u8) -> u8x16 {
    u8x16::from(*bytes).simd_eq(u8x16::splat(byte))
}

/// The figure just before the closing bracket. Inner brackets have figures of their own.
fn own_duration(record: &str) -> Option<f64> {
    let seconds = record.strip_suffix(" secs]").map(|rest| (rest, 1000.0));
    let (rest, unit) = seconds.or_else(|| Some((record.strip_suffix(" ms]")?, 1.0)))?;
    match decimal(details::last_word(rest)) {
        Ok(("", value)) => Some(value * unit),
        _ => None,
    }
}

/// The lines of detail that follow a record.
struct Trailer<'a> {
    /// From G1's `[Eden: ... Heap: ...]` on.
    heap: Option<&'a [u8]>,
    times: Option<&'a [u8]>,
}

fn trailer<'a>(block: &'a [u8], record: &Record) -> Trailer<'a> {
    // Of G1's details, only the last line is wanted.
    let from = record.details_end.and_then(|end| memrchr(b'\n', &block[..end])).unwrap_or(record.end);
    let mut trailer = Trailer { heap: None, times: None };
    for line in lines(&block[from..block.len().min(record.end + LONGEST_DETAILS)]).map(<[u8]>::trim_ascii_start) {
        if line.starts_with(b"[Eden") {
            trailer.heap = Some(line);
        // A concurrent phase has times of its own, further along its line.
        } else if line.starts_with(b"[Times") {
            return Trailer { times: Some(line), ..trailer };
        } else if opens_pause(line) || (line[0].is_ascii_digit() && find(line, "Total time").is_some()) {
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
