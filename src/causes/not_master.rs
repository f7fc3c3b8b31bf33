//! Clients sent to a broker that was not a master.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Attempt, Cause, ErrorCode, Symptom, count_attempts};
use crate::phrase::phrase;
use crate::stats::is_nearly_all;
use crate::time::{SECOND, SpanSet};

pub static RULE: Rule = Rule { cause: Cause::NotMaster, roots: &[Symptom::Demoted], confirm, ..Rule::LAST_RESORT };

fn confirm<'a>(episode: &Episode<'a>, demotions: SignalSet<'a>) -> Option<Detection<'a>> {
    let is_a_replicas_answer = |attempt: &&Attempt<'_>| {
        matches!(attempt.code(), ErrorCode::RejectRequest | ErrorCode::ServiceNotAvailable)
            && episode.process.is_replica(attempt.end() + SECOND)
    };
    let attempts = count_attempts(episode.attempts.iter().copied().filter(is_a_replicas_answer));
    if episode.attempts.is_empty() {
        let found = Detection::of(&demotions.if_any()?, Weight::Notable, phrase!("not-master-demoted"));
        return Some(
            found.claiming(|who| phrase!("not-master-demoted-claim", who)).find_out(phrase!("not-master-check")),
        );
    }
    if !is_nearly_all(attempts, episode.attempt_count()) {
        return None;
    }
    let spans = SpanSet::bridging(episode.attempts.iter().map(|attempt| attempt.reach()), 10 * SECOND);
    let found = Detection::of(&demotions, Weight::Notable, phrase!("not-master-why", attempts));
    Some(Detection { spans, ..found }.find_out(phrase!("not-master-check")))
}
