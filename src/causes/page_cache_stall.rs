//! Puts stalled in memory, with no sign of a slow disk.

use super::overload::LONG_QUEUE;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Aspect, Cause, ErrorCode, Note, SURGE, Symptom, median_queue_size};
use crate::phrase::phrase;

pub static RULE: Rule = Rule {
    cause: Cause::PageCacheStall,
    roots: &[Symptom::LockHeld],
    rivals: &[Cause::SlowDisk, Cause::GcPause, Cause::Overload],
    confirm,
    rule_out: |episode, _| episode.cleared_by(Aspect::Store, phrase!("no-page-cache-stall")),
    ..Rule::STORE_STALL
};

fn confirm<'a>(episode: &Episode<'a>, held: SignalSet<'a>) -> Option<Detection<'a>> {
    let found = lock_held(episode, held).or_else(|| short_stalls(episode))?;
    let in_copy = episode.notes().find(|(note, _)| matches!(note, Note::ThreadDump { in_page_write: true, .. }));
    Some(
        found
            .citing(in_copy.map(|(_, line)| line))
            .because(in_copy.map(|_| phrase!("page-cache-stall-dump")))
            .find_out(phrase!("page-cache-stall-check-memory")),
    )
}

fn lock_held<'a>(episode: &Episode<'a>, held: SignalSet<'a>) -> Option<Detection<'a>> {
    let held = held.if_any()?;
    let why = phrase!("page-cache-stall-why", puts = held.len(), lengths = held.lengths());
    let flushes_are_timed = episode.covers(Aspect::Store) && episode.setup().flushes_synchronously == Some(false);
    let was_seen_copying =
        episode.notes().any(|(note, _)| matches!(note, Note::ThreadDump { in_page_write: true, in_flush: false }));
    // Otherwise a slow disk would have left the same lines.
    let is_told_apart = episode.setup().flushes_synchronously.is_some() || was_seen_copying;
    let found = is_told_apart.then(|| Detection::of(&held, Weight::Stalls, why).doubted_if(!flushes_are_timed))?;
    let may_be_a_collection = !episode.covers(Aspect::Gc) && !was_seen_copying;
    Some(if may_be_a_collection { found.claiming(|who| phrase!("page-cache-stall-likely", who)) } else { found })
}

fn short_stalls<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let standstills = episode.seen(&[Symptom::Collecting, Symptom::Starved, Symptom::Silence]).spans();
    let minutes = episode.unexplained(&[Symptom::PutTail]).filter(|tail| !standstills.meets(tail.span)).if_any()?;
    let queue = median_queue_size(&episode.errors(ErrorCode::is_from_a_long_queue));
    if !episode.covers(Aspect::Gc)
        || !episode.unexplained(&[Symptom::LockHeld, Symptom::SlowPut]).is_empty()
        || !episode.shed_mostly_in(&minutes.spans())
        || queue.is_some_and(|size| size >= LONG_QUEUE)
        || episode.load.rise(|rates| rates.puts, SURGE).is_some()
    {
        return None;
    }
    Some(Detection::of(&minutes, Weight::Notable, phrase!("page-cache-stall-short")).at_most(Confidence::Medium))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn a_held_lock_is_the_page_caches_only_if_the_flush_mode_is_known() {
        let held = || Scene::rocketmq().with(Symptom::LockHeld, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(held().set("flushDiskType", "ASYNC_FLUSH").causes(), [Cause::PageCacheStall]);
        assert_eq!(held().causes(), [Cause::Undetermined]);
    }

    #[test]
    fn without_a_gc_log_it_is_told_as_an_inference() {
        let held = || Scene::rocketmq().with(Symptom::LockHeld, &[(0, 2)]).set("flushDiskType", "ASYNC_FLUSH");
        let is_hedged = |scene: Scene| scene.found()[0].1.claim.is_some();
        assert_eq!([held(), held().without(Aspect::Gc)].map(is_hedged), [false, true]);
    }
}
