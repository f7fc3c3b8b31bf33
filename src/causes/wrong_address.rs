//! Nothing answers a client at an address, although the cluster runs.

use super::turned_away::detection;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, Reason, Rejection, Symptom};
use crate::phrase::phrase;

pub static RULE: Rule =
    Rule { cause: Cause::WrongAddress, effects: &[&[Symptom::Unreachable]], confirm, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::WrongAddress)?;
    let Rejection { reason, address, .. } = rejections.gist;
    let why = match reason {
        Reason::NoEntry => phrase!("wrong-address-entry", address),
        _ => phrase!("wrong-address-advertised", address),
    };
    let found = detection(episode, &rejections, why);
    Some(match episode.watched_brokers().next() {
        Some(_) => found.because(phrase!("wrong-address-brokers-ran")).at_most(Confidence::Medium),
        None => found
            .because(phrase!("wrong-address-unwatched"))
            .claiming(|who| phrase!("wrong-address-unproven-claim", who))
            .at_most(Confidence::Low),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn without_a_brokers_log_the_cluster_may_have_been_down() {
        assert_eq!(Scene::client().with(Symptom::Rejected(Reason::NoEntry), &[(0, 0)]).confidence(), Confidence::Low);
    }
}
