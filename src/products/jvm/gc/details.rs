//! What both formats say about a pause: why it ran, what it cost in CPU, and how full it left the heap.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::model::GcReason;
use crate::read::decimal;
use crate::time::rounded;

/// In order of how much each explains.
const REASONS: [(&str, GcReason); 12] = [
    ("System", GcReason::Explicit),
    ("Heap Dump", GcReason::HeapDump),
    ("Heap Inspection", GcReason::HeapDump),
    ("concurrent mode failure", GcReason::ConcurrentFailure),
    ("Degenerated", GcReason::ConcurrentFailure),
    ("to-space", GcReason::EvacuationFailure),
    ("Evacuation Failure", GcReason::EvacuationFailure),
    ("promotion failed", GcReason::EvacuationFailure),
    ("[GC--", GcReason::EvacuationFailure),
    ("Humongous Allocation", GcReason::Humongous),
    ("Metadata GC", GcReason::Metaspace),
    ("Last ditch", GcReason::Metaspace),
];

pub fn reason(record: &str) -> Option<GcReason> {
    // Each is in parentheses or follows the pause's name, so only those places are looked at.
    let starts = memchr::memchr_iter(b'(', record.as_bytes()).map(|at| at + 1).chain([0, "Pause ".len()]);
    let rank = |text: &[u8]| {
        let text = text.strip_prefix(b"G1 ").unwrap_or(text);
        REASONS
            .iter()
            .position(|(words, _)| text.first() == words.as_bytes().first() && text.starts_with(words.as_bytes()))
    };
    let texts = starts.filter_map(|start| record.as_bytes().get(start..));
    texts.filter_map(rank).min().map(|rank| REASONS[rank].1)
}

/// CPU and wall milliseconds from `user=0.44 sys=0.02, real=3.49`, or from `User=0.44s Sys=0.02s Real=3.49s`.
pub fn times(text: &str) -> IResult<&str, (u32, u32)> {
    let millis = |legacy, unified| {
        let seconds =
            delimited(alt((tag(unified), tag(legacy))), decimal, (opt(alt((char('s'), char(',')))), opt(char(' '))));
        seconds.map(|seconds| u32::try_from(rounded(1000.0 * seconds)).unwrap_or(u32::MAX))
    };
    let all = (millis("user=", "User="), millis("sys=", "Sys="), millis("real=", "Real="));
    preceded(opt(tag("[Times: ")), all).map(|(user, system, real)| (user.saturating_add(system), real)).parse(text)
}

/// How full the heap was left, from the `830M(8192M)` after an arrow.
pub fn heap_after(text: &str) -> IResult<&str, Option<u8>> {
    let percent = |(used, capacity): (f64, f64)| (capacity > 0.0).then(|| (100.0 * used / capacity + 0.5) as u8);
    (size, delimited(char('('), size, char(')'))).map(percent).parse(text)
}

/// In bytes.
pub fn size(text: &str) -> IResult<&str, f64> {
    let unit = |letter, bytes: u32| char(letter).map(move |_| f64::from(bytes));
    (decimal, alt((unit('M', 1 << 20), unit('K', 1 << 10), unit('G', 1 << 30), unit('B', 1))))
        .map(|(amount, unit)| amount * unit)
        .parse(text)
}
