//! The first and last steps in the story of an absence, said no more exactly than the logs show them.

use crate::model::{Downtime, Signal, Stop, Symptom, Turn};
use crate::phrase::phrase;

pub fn going_down(outage: &Signal<'_>) -> Option<Turn> {
    let is_its_own_word = matches!(outage.symptom, Symptom::Down(Stop::Orderly | Stop::Halted));
    let what = match outage.downtime()? {
        Downtime::Unknown => return None,
        _ if is_its_own_word && outage.line.end() == outage.span.start => phrase!("story-went-down"),
        Downtime::Exact => phrase!("story-went-down"),
        Downtime::AtLeast => phrase!("story-found-gone"),
        _ if outage.last_seen() < outage.span.start || outage.line.end() == outage.span.start => {
            phrase!("story-found-gone")
        }
        _ => phrase!("story-last-logged"),
    };
    Some(Turn { at: outage.span.start, what, is_derived: false })
}

pub fn coming_back(absence: &Signal<'_>) -> Option<Turn> {
    let what = match absence.downtime()? {
        Downtime::NotBack | Downtime::Replaced => return None,
        Downtime::AtMost => phrase!("story-running-again"),
        _ => phrase!("story-came-back"),
    };
    Some(Turn { at: absence.span.end, what, is_derived: false })
}
