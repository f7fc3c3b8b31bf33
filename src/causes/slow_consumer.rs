//! The application took too long between polls.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, Figure, Symptom};
use crate::phrase::phrase;
use crate::time::{MINUTE, SpanSet};

pub static RULE: Rule = Rule {
    cause: Cause::SlowConsumer,
    roots: &[Symptom::PollOverrun],
    effects: &[&[Symptom::Evicted]],
    effects_within: MINUTE,
    errors: |_, _| false,
    confirm,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, overruns: SignalSet<'a>) -> Option<Detection<'a>> {
    let overruns = overruns.if_any()?;
    // The warning, the request to leave and the coordinator's line are one overrun.
    let times =
        SpanSet::bridging(overruns.iter().map(|signal| signal.span), 2 * episode.program().stall_threshold).len();
    let group =
        overruns.iter().find_map(|signal| if let Figure::Group(group) = signal.figure { Some(group) } else { None });
    let why = phrase!("slow-consumer-why", limit = episode.setup().poll_interval_ms, times, group);
    Some(Detection::of(&overruns, Weight::Notable, why))
}
