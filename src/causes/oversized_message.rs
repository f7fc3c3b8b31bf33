//! Messages are larger than the client or the brokers allow.

use super::turned_away::detection;
use crate::episode::{Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Reason};
use crate::phrase::phrase;
use crate::products::product_of;

pub static RULE: Rule = Rule { cause: Cause::OversizedMessage, confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::OversizedMessage)?;
    let why = if rejections.gist.reason == Reason::OverClientLimit {
        phrase!("oversized-message-client", limit = episode.setup().largest_message)
    } else {
        let limit_of = |broker| product_of(broker).setup(broker, episode.window.end).largest_message;
        phrase!("oversized-message-broker", limit = episode.watched_brokers().find_map(limit_of))
    };
    Some(detection(episode, &rejections, why))
}
