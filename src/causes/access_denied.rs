//! The brokers do not accept a client's login, or do not allow it what it asks for.

use super::turned_away::{detection, locked_out};
use crate::episode::{Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Reason, Rejection};
use crate::phrase::phrase;

pub static RULE: Rule = Rule { cause: Cause::AccessDenied, confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::AccessDenied)?;
    let Rejection { reason, topic, principal, address, .. } = rejections.gist;
    let found = if reason == Reason::WrongCredentials {
        detection(episode, &rejections, phrase!("access-denied-login", principal, address))
            .claiming(|who| phrase!("access-denied-login-claim", who))
    } else {
        detection(episode, &rejections, phrase!("access-denied-permission", principal, topic))
            .claiming(|who| phrase!("access-denied-permission-claim", who, topic))
    };
    Some(locked_out(found, &rejections))
}
