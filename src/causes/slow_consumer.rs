//! The application took too long between polls.

use super::groups::{overruns, slow_consumer};
use crate::episode::{Detection, Episode, Reading, Rule, SignalSet, Weight};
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
    in_a_group: |view| overruns::detect(view).into_iter().chain(slow_consumer::detect(view)).collect(),
    reading: Reading::FallsBehind,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn the_eviction_that_follows_a_late_poll_is_its_effect() {
        let late = Scene::client().with(Symptom::PollOverrun, &[(0, 0)]).with(Symptom::Evicted, &[(20, 0), (30, 0)]);
        assert_eq!(late.causes(), [Cause::SlowConsumer]);
    }
}
