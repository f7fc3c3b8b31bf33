//! A replica kept its synchronous master waiting.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight, stall_errors};
use crate::model::{Aspect, Cause, Signal, Symptom};
use crate::phrase::{Arg, phrase};
use crate::time::MINUTE;

pub static RULE: Rule = Rule {
    cause: Cause::SlowReplica,
    roots: &[Symptom::KeptMasterWaiting],
    errors: stall_errors,
    effects: &[&[Symptom::ReplicationBroken, Symptom::SlowPut]],
    effects_within: MINUTE,
    confirm,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, waits: SignalSet<'a>) -> Option<Detection<'a>> {
    let waits = waits.if_any()?;
    let (stalls, master) = (waits.spans(), Arg::list(episode.witnesses(&waits)));
    let why = phrase!(
        "slow-replica-why",
        master = master.clone(),
        longest = waits.iter().map(|wait| wait.span.length()).max().filter(|longest| *longest > 0)
    );
    let is_its_own_trouble = |signal: &Signal<'_>| signal.symptom.is_stall() || signal.symptom.is_down();
    let stalled_too = episode.signals.iter().any(|signal| is_its_own_trouble(signal) && stalls.meets(signal.span));
    let doubt =
        if episode.covers(Aspect::Life) { phrase!("slow-replica-or-link") } else { phrase!("slow-replica-no-logs") };
    Some(
        Detection::of(&waits, Weight::Stalls, why)
            .because((!stalled_too).then_some(doubt))
            .doubted_if(!stalled_too)
            .now(phrase!("slow-replica-fix", master))
            .prevent(phrase!("slow-replica-same-hardware")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::episode::Confidence;

    #[test]
    fn without_a_stall_of_its_own_the_link_may_be_at_fault() {
        let slow = || Scene::rocketmq().with(Symptom::KeptMasterWaiting, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(
            [slow().confidence(), slow().with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]).confidence()],
            [Confidence::Medium, Confidence::High]
        );
    }
}
