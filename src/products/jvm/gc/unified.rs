//! JDK 9 and later: a pause is the line `GC(n) Pause ... N.NNNms`, whatever decorators and tags surround it.

use super::place::{Place, Reading};
use super::{details, stamps};
use crate::input::lines;
use crate::model::{GcReason, Kind, Pause};
use crate::read::{decimal, find};

/// `User=` follows the end line directly, but for a concurrent thread's line or two.
const LINES_TO_TIMES: usize = 3;

/// What the earlier lines of the current pause said.
#[derive(Default)]
pub struct Pauses<'a> {
    begun: Option<Reading<'a>>,
    exhausted: bool,
}

impl<'a> Pauses<'a> {
    pub fn read(&mut self, place: &Place<'a>) -> Option<Reading<'a>> {
        let before = place.before();
        let generation = [b"y: ", b"Y: ", b"O: "].iter().find_map(|prefix| before.strip_suffix(*prefix));
        let id = generation.unwrap_or(before).strip_suffix(b") ")?;
        let digits = id.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let prefix = id[..id.len() - digits].strip_suffix(b"GC(")?;
        let (end, cited) = (stamps::of_prefix(prefix), place.line_from_needle());
        let text = place.decode(cited);
        let Some(duration_ms) = final_millis(&text) else {
            self.begun =
                Some(Reading { end, duration_ms: 0.0, kind: Kind::GcPauseUnfinished, cited, cited_at: place.at });
            return None;
        };
        let own_times = |line: &'a [u8]| {
            let at = find(line, ") User=")?;
            line[..at].ends_with(&id[prefix.len()..]).then(|| details::times(&place.decode(&line[at..])))
        };
        let times = lines(&place.block[place.line_end..]).take(LINES_TO_TIMES).find_map(own_times);
        let (cpu_ms, real_ms) = times.unwrap_or_default();
        let exhausted = std::mem::take(self).exhausted.then_some(GcReason::EvacuationFailure);
        let pause = Pause {
            full: text.starts_with("Pause Full"),
            reason: exhausted.or_else(|| details::reason(&text)),
            cpu_ms,
            real_ms,
            heap_after_percent: details::heap_after_percent(&text),
            jvm_start_second: stamps::jvm_start_second(prefix, end),
        };
        Some(Reading { end, duration_ms, kind: Kind::GcPause(pause), cited, cited_at: place.at })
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
    let prefix = place.before().strip_suffix(b"Allocation ").or(place.before().strip_suffix(b"Relocation "))?;
    let cited = place.block[place.line_start + prefix.len()..place.line_end].trim_ascii_end();
    let duration_ms = final_millis(&place.decode(cited))?;
    Some(Reading {
        end: stamps::of_prefix(prefix),
        duration_ms,
        kind: Kind::AllocationStall,
        cited,
        cited_at: place.at,
    })
}

fn final_millis(text: &str) -> Option<f64> {
    match decimal(details::last_word(text)) {
        Ok(("ms", millis)) => Some(millis),
        _ => None,
    }
}
