//! What both formats say about a pause: why it ran, what it cost in CPU, and how full it left the heap.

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
    if record.starts_with("[GC pause (G1 Evacuation Pause) (young), ") {
        return None;
    }
    // Each is in parentheses or follows the pause's name, so only those places are looked at.
    let starts = memchr::memchr_iter(b'(', record.as_bytes()).map(|at| at + 1).chain([0, "Pause ".len()]);
    // Most are sizes, G1's routine cause, or the headings of its ergonomics lines.
    let is_routine = |text: &[u8]| {
        text.first().is_none_or(u8::is_ascii_digit)
            || matches!(text.first_chunk(), Some(b"CSet" | b"youn" | b"Youn" | b"Norm" | b"[GC " | b"Paus" | b"mixe"))
            || text.starts_with(b"G1 Evacuation Pause")
    };
    let rank = |text: &[u8]| {
        let text = text.strip_prefix(b"G1 ").unwrap_or(text);
        REASONS
            .iter()
            .position(|(words, _)| text.first() == words.as_bytes().first() && text.starts_with(words.as_bytes()))
    };
    let texts = starts.filter_map(|start| record.as_bytes().get(start..));
    texts.filter(|text| !is_routine(text)).filter_map(rank).min().map(|rank| REASONS[rank].1)
}

pub fn last_word(text: &str) -> &str {
    &text[text.bytes().rposition(|byte| byte == b' ').map_or(0, |space| space + 1)..]
}

/// CPU and wall milliseconds from `user=0.44 sys=0.02, real=3.49`, in either case.
pub fn times(text: &str) -> (Option<u32>, Option<u32>) {
    let mut rest = text;
    let mut millis = |name: &[u8; 3]| {
        let at = rest.as_bytes().array_windows().position(|[a, b, c]| *c == b'=' && [*a, *b, *c] == *name)?;
        let seconds;
        (rest, seconds) = decimal(&rest[at + name.len()..]).ok()?;
        Some(u32::try_from(rounded(1000.0 * seconds)).unwrap_or(u32::MAX))
    };
    let (user, system, real) = (millis(b"er="), millis(b"ys="), millis(b"al="));
    (user.zip(system).map(|(user, system)| user.saturating_add(system)), real)
}

/// From the last `->after(capacity)` in the text.
pub fn heap_after_percent(text: &str) -> Option<u8> {
    let arrow = text.bytes().rposition(|byte| byte == b'>').filter(|at| text[..*at].ends_with('-'))?;
    let (rest, after) = size(&text[arrow + 1..])?;
    let (rest, capacity) = size(rest.strip_prefix('(')?)?;
    (rest.starts_with(')') && capacity > 0.0).then(|| (100.0 * after / capacity + 0.5) as u8)
}

/// In bytes, and what follows it.
fn size(text: &str) -> Option<(&str, f64)> {
    let (rest, amount) = decimal(text).ok()?;
    let shift = match rest.bytes().next()? {
        b'B' => 0,
        b'K' => 10,
        b'M' => 20,
        b'G' => 30,
        _ => return None,
    };
    Some((&rest[1..], amount * f64::from(1 << shift)))
}
