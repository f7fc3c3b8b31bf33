//! ZooKeeper, the controller quorum or the name servers were out of reach.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight, outage_errors};
use crate::model::{Cause, Symptom};
use crate::phrase::{Arg, phrase};
use crate::time::{MINUTE, SpanSet};

pub static RULE: Rule = Rule {
    cause: Cause::CoordinatorLoss,
    roots: &[Symptom::Abandoned],
    effects: &[&[Symptom::CutOff]],
    errors: outage_errors,
    confirm,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, timeouts: SignalSet<'a>) -> Option<Detection<'a>> {
    let timeouts = timeouts.if_any()?;
    let spans = SpanSet::bridging(timeouts.spans().iter(), MINUTE);
    let why =
        phrase!("coordinator-loss-why", brokers = Arg::list(episode.witnesses(&timeouts)), length = spans.longest());
    // The errors come when it is back and leaders move.
    let found = Detection { spans, lingers: MINUTE, ..Detection::of(&timeouts, Weight::Outage, why) };
    Some(found.find_out(phrase!("coordinator-loss-check")).prevent(phrase!("coordinator-loss-run-three")))
}
