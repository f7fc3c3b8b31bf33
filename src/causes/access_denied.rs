//! The brokers do not accept a client's login, or do not allow it what it asks for.

use super::groups::shut_out::refusals;
use super::turned_away::{detection, locked_out};
use crate::episode::{Detection, Episode, Reading, Rule, SignalSet};
use crate::model::{Cause, Reason, Rejection};
use crate::phrase::phrase;

pub static RULE: Rule =
    Rule { cause: Cause::AccessDenied, confirm, in_a_group: refusals, reading: Reading::IsBlocked, ..Rule::PLAIN };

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::episode::Weight;
    use crate::model::Symptom;

    #[test]
    fn a_client_that_cannot_log_in_is_out_of_service() {
        let (cause, found) =
            Scene::client().with(Symptom::Rejected(Reason::WrongCredentials), &[(0, 0)]).found().remove(0);
        assert_eq!((cause, found.weight), (Cause::AccessDenied, Weight::Outage));
    }
}
