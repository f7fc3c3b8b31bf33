//! A client sends faster than it is allowed to.

use super::turned_away::detection;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Figure, Reason};
use crate::phrase::{Arg, phrase};

pub static RULE: Rule = Rule { cause: Cause::Throttled, confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::Throttled)?;
    let quota = rejections.by_brokers.iter().find_map(|signal| match signal.figure {
        Figure::Quota { client, limit } => Some(phrase!("throttled-quota", client, limit = Arg::Bytes(limit.into()))),
        _ => None,
    });
    if rejections.gist.reason == Reason::Throttled || !rejections.own.is_empty() {
        return Some(detection(episode, &rejections, phrase!("throttled-why")).because(quota));
    }
    let found = detection(episode, &rejections, phrase!("throttled-unproven")).because(quota);
    Some(found.claiming(|who| phrase!("throttled-unproven-claim", who)).at_most(Confidence::Low))
}
