//! JDK 9 and later: a pause is the line `GC(n) Pause ... N.NNNms`, whatever decorators and tags surround it.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{eof, opt};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::place::{Place, Reading};
use super::{details, stamps};
use crate::input::lines;
use crate::model::{GcReason, Kind, Pause};
use crate::read::{decimal, find};

/// `User=` follows the end line directly, but for a concurrent thread's line or two.
const LINES_TO_TIMES: usize = 3;

/// `GC(7) `, and after it the generation that ZGC names.
fn collection(text: &str) -> IResult<&str, &str> {
    terminated(delimited(tag("GC("), digit1, tag(") ")), opt((one_of("yYO"), tag(": ")))).parse(text)
}

/// What a line gives after its name. The one that begins a pause has neither figure.
#[derive(Clone, Copy, Default)]
struct Figures {
    heap_after_percent: Option<u8>,
    duration_ms: Option<f64>,
}

/// `Pause Young (Normal) (G1 Evacuation Pause) 4975M->830M(8192M) 12.125ms`. The words differ by collector and version.
fn figures(text: &str) -> IResult<&str, Figures> {
    let heap = preceded((details::size, tag("->")), details::heap_after);
    let word = alt((
        heap.map(|heap_after_percent| Figures { heap_after_percent, duration_ms: None }),
        terminated(decimal, (tag("ms"), eof))
            .map(|millis| Figures { heap_after_percent: None, duration_ms: Some(millis) }),
        alt((delimited(char('('), take_till1(|c| c == ')'), char(')')), take_till1(|c| c == ' ')))
            .map(|_| Figures::default()),
    ));
    let join = |earlier: Figures, word: Figures| Figures {
        heap_after_percent: word.heap_after_percent.or(earlier.heap_after_percent),
        ..word
    };
    fold_many0(terminated(word, space0), Figures::default, join).parse(text)
}

/// What the earlier lines of the current pause said.
#[derive(Default)]
pub struct Pauses<'a> {
    begun: Option<Reading<'a>>,
    exhausted: bool,
}

impl<'a> Pauses<'a> {
    pub fn read(&mut self, place: &Place<'a>) -> Option<Reading<'a>> {
        let (prefix, label) = place.before().split_at(find(place.before(), "GC(")?);
        let (_, id) = terminated(collection, eof).parse(label).ok()?;
        let (end, cited) = (stamps::of_prefix(prefix), place.line_from_needle());
        let (_, Figures { heap_after_percent, duration_ms }) = figures(cited).ok()?;
        let Some(duration_ms) = duration_ms else {
            self.begun = Some(Reading { end, duration_ms: 0.0, kind: Kind::GcPauseUnfinished, cited });
            return None;
        };
        let own_times = |line: &str| {
            let (rest, own_id) = collection(&line[find(line, "GC(")?..]).ok()?;
            details::times(rest).ok().filter(|_| own_id == id).map(|(_, times)| times)
        };
        let (cpu_ms, real_ms) = lines(&place.block[place.line_end..]).take(LINES_TO_TIMES).find_map(own_times).unzip();
        let exhausted = std::mem::take(self).exhausted.then_some(GcReason::EvacuationFailure);
        let pause = Pause {
            full: cited.starts_with("Pause Full"),
            reason: exhausted.or_else(|| details::reason(cited)),
            cpu_ms,
            real_ms,
            heap_after_percent,
            jvm_start_second: stamps::jvm_start_second(prefix, end),
        };
        Some(Reading { end, duration_ms, kind: Kind::GcPause(pause), cited })
    }

    pub fn note_exhaustion(&mut self) -> Option<Reading<'a>> {
        self.exhausted = true;
        None
    }

    pub fn unfinished(self) -> Option<Reading<'a>> {
        self.begun
    }
}

/// ZGC's `Allocation Stall (thread) 18.316ms`, or its `Relocation Stall`.
pub fn stall<'a>(place: &Place<'a>) -> Option<Reading<'a>> {
    let prefix = place.before().strip_suffix("Allocation ").or(place.before().strip_suffix("Relocation "))?;
    let cited = place.block[place.line_start + prefix.len()..place.line_end].trim_ascii_end();
    let duration_ms = figures(cited).ok()?.1.duration_ms?;
    Some(Reading { end: stamps::of_prefix(prefix), duration_ms, kind: Kind::AllocationStall, cited })
}
