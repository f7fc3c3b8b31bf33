//! Writes ask for more replicas than there are, although none is known to have failed.

use super::turned_away::detection;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Rejection};
use crate::phrase::phrase;

pub static RULE: Rule = Rule { cause: Cause::TooFewReplicas, confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::TooFewReplicas)?;
    let Rejection { topic, limit, in_sync, .. } = rejections.gist;
    let figures = limit.zip(in_sync).map(|(needed, in_sync)| phrase!("too-few-replicas-figures", needed, in_sync));
    Some(
        detection(episode, &rejections, phrase!("too-few-replicas-why", figures))
            .claiming(|who| phrase!("too-few-replicas-claim", who, topic))
            // A replica may have gone before the logs begin.
            .at_most(Confidence::Medium),
    )
}
