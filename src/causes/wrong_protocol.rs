//! A client and a listener do not agree on TLS or SASL.

use super::turned_away::{detection, locked_out};
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Reason, Rejection};
use crate::phrase::phrase;

pub static RULE: Rule = Rule { cause: Cause::WrongProtocol, confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::WrongProtocol)?;
    let Rejection { reason, address, .. } = rejections.gist;
    let found = match reason {
        Reason::TlsHandshake => detection(episode, &rejections, phrase!("wrong-protocol-tls", address))
            .claiming(|who| phrase!("wrong-protocol-tls-claim", who)),
        // A proxy with nothing behind it closes connections too.
        Reason::ClosedAtOnce if rejections.by_brokers.is_empty() => {
            detection(episode, &rejections, phrase!("wrong-protocol-closed", address))
                .claiming(|who| phrase!("wrong-protocol-closed-claim", who))
                .at_most(Confidence::Low)
        }
        _ => detection(episode, &rejections, phrase!("wrong-protocol-why", address)),
    };
    Some(locked_out(found, &rejections))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::Symptom;

    #[test]
    fn connections_that_only_close_prove_little() {
        let refused = |reason| Scene::client().with(Symptom::Rejected(reason), &[(0, 0)]).confidence();
        assert_eq!([refused(Reason::TlsHandshake), refused(Reason::ClosedAtOnce)], [Confidence::High, Confidence::Low]);
    }
}
