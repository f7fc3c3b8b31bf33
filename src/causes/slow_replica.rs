//! A replica kept its synchronous master waiting.

use crate::episode::{Detection, Episode, Rule, Weight, stall_errors};
use crate::model::{Aspect, Cause, Signal, Symptom};
use crate::phrase::{Arg, phrase};

pub static RULE: Rule =
    Rule { cause: Cause::SlowReplica, rivals: &[], detect, rule_out: |_, _| None, produces: stall_errors };

fn detect<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let waits = episode.unexplained(&[Symptom::KeptMasterWaiting]).if_any()?;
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
            .explaining(&episode.unexplained(&[Symptom::ReplicationBroken]))
            .because((!stalled_too).then_some(doubt))
            .doubted_if(!stalled_too)
            .now(phrase!("slow-replica-fix", master))
            .prevent(phrase!("slow-replica-same-hardware")),
    )
}
