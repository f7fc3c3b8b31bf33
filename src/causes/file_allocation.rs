//! Puts or flushes were held up by the making of the next commit log file.

use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, LineRef, Note, Symptom};
use crate::phrase::phrase;
use crate::products::notes;
use crate::time::{Millis, SECOND, SpanSet};

/// Longest file warm-up that counts as a cause. A healthy disk warms 1 GiB in a few seconds.
/// On a slow disk the warm-up is an effect, and lasts through every stall.
const LONGEST_WARM_UP: Millis = 10 * SECOND;

pub static RULE: Rule = Rule {
    cause: Cause::FileAllocation,
    roots: &[Symptom::NewFileWait, Symptom::SlowFlush, Symptom::LockHeld, Symptom::DiskWait, Symptom::SlowPut],
    rivals: &[Cause::GcPause],
    is_rare: true,
    confirm: |episode, stalls| waits_for_a_file(&stalls).or_else(|| stalls_while_warming(episode, stalls)),
    ..Rule::STORE_STALL
};

fn stalls_while_warming<'a>(episode: &Episode<'a>, slow: SignalSet<'a>) -> Option<Detection<'a>> {
    let slow = slow.if_any()?;
    let nearby = notes(episode.process, episode.window.pad(SECOND, LONGEST_WARM_UP));
    let warm_ups = nearby.filter(|(note, line)| *note == Note::FileWarmed && line.length() <= LONGEST_WARM_UP);
    let warm_ups: Vec<LineRef<'a>> = warm_ups.map(|(_, line)| line).collect();
    let (warming, stalls): (SpanSet, _) = (warm_ups.iter().map(|line| line.reach()).collect(), slow.spans());
    if !stalls.iter().all(|stall| warming.meets(stall)) {
        return None;
    }
    let why = phrase!("file-allocation-while-warming", stalls = stalls.len(), lengths = slow.lengths());
    Some(
        Detection::of(&slow, Weight::Stalls, why)
            .claiming(|who| phrase!("file-allocation-warming-claim", who))
            .citing(warm_ups.first().copied())
            // The lines show that the two coincide, not that one made the other.
            .at_most(Confidence::Medium),
    )
}

fn waits_for_a_file<'a>(stalls: &SignalSet<'a>) -> Option<Detection<'a>> {
    let waits = stalls.of(&[Symptom::NewFileWait]).if_any()?;
    let reach = waits.spans().pad(SECOND, SECOND);
    let elsewhere = stalls.of(&[Symptom::SlowFlush, Symptom::LockHeld]).filter(|stall| !reach.meets(stall.span));
    if elsewhere.spans().total() >= waits.spans().total() {
        return None;
    }
    let why = phrase!("file-allocation-why", puts = waits.spans().len(), lengths = waits.lengths());
    Some(Detection::of(&waits, Weight::Stalls, why))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn a_disk_that_is_slow_in_the_middle_of_files_too_is_just_slow() {
        let waiting = || Scene::rocketmq().with(Symptom::NewFileWait, &[(10, 2)]);
        assert_eq!(waiting().causes(), [Cause::FileAllocation]);
        assert_eq!(waiting().with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]).causes(), [Cause::SlowDisk]);
    }
}
