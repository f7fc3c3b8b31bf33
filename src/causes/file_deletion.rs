//! Deleting expired commit log files stalled the store.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, LineRef, Note};
use crate::phrase::phrase;
use crate::products::notes;
use crate::time::{Millis, SECOND, SpanSet};

/// How long after a deletion the disk can stall: ext4 and XFS write it out with their next journal commit.
pub const JOURNAL_COMMIT: Millis = 5 * SECOND;
const FEWEST_TO_BE_SURE: usize = 3;

pub static RULE: Rule = Rule {
    cause: Cause::FileDeletion,
    rivals: &[Cause::GcPause, Cause::Overload],
    is_rare: true,
    confirm,
    ..Rule::STORE_STALL
};

fn confirm<'a>(episode: &Episode<'a>, slow: SignalSet<'a>) -> Option<Detection<'a>> {
    let slow = slow.if_any()?;
    let nearby = notes(episode.process, episode.window.pad(JOURNAL_COMMIT, JOURNAL_COMMIT));
    let deletions: Vec<LineRef<'a>> =
        nearby.filter(|(note, _)| *note == Note::FileDeleted).map(|(_, line)| line).collect();
    let deleting: SpanSet = deletions.iter().map(|line| line.reach().pad(0, JOURNAL_COMMIT)).collect();
    let stalls = slow.spans();
    let during = stalls.iter().filter(|stall| deleting.meets(*stall)).count();
    if 3 * during < 2 * stalls.len() {
        return None;
    }
    let why =
        phrase!("file-deletion-why", during, stalls = stalls.len(), lengths = slow.lengths(), files = deletions.len());
    Some(
        Detection::of(&slow, Weight::Stalls, why)
            .citing(deletions.into_iter().max_by_key(|line| line.length()))
            // Batch jobs tend to share that hour.
            .doubted_if(during < FEWEST_TO_BE_SURE),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::{Kind, Symptom};

    #[test]
    fn most_stalls_have_to_come_with_a_deletion() {
        let one =
            || Scene::rocketmq().with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]).logging(Kind::FileDeleted, 1);
        assert_eq!(one().causes(), [Cause::SlowDisk]);
        assert_eq!(one().logging(Kind::FileDeleted, 21).causes(), [Cause::FileDeletion]);
    }
}
