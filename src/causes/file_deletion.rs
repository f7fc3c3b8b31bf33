//! Deleting expired commit log files stalled the store.

use super::detection::stall_errors;
use super::{Case, Cause, Confidence, Detection, Weight};
use crate::cluster::Fact;
use crate::parse::Kind;
use crate::systems::Sign;
use crate::time::{SECOND, SpanSet};
use crate::words::count;

/// ext4 and XFS write a deletion out with their next journal commit.
const JOURNAL_COMMIT: i64 = 5 * SECOND;
const FEWEST_TO_BE_SURE: usize = 3;

pub static CAUSE: Cause = Cause {
    name: "file-deletion",
    label: "file deletion",
    predicate: "stalled while deleting old files",
    meaning: "Removing 1 GiB files keeps the file system's journal busy, and flushes and puts wait behind it. It \
        comes at the hour set by deleteWhen, every day.",
    detected_by: "At least two thirds of the store's stalls overlap `delete file` lines. `begin to delete` alone \
        proves nothing.",
    remedy: "Delete at a quiet hour, and more slowly.",
    rivals: &["gc-pause", "overload"],
    detect,
    rule_out: |_| None,
    produces: stall_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let slow = case.open(&[Sign::SlowFlush, Sign::LockHeld, Sign::DiskWait, Sign::SlowPut]).some()?;
    let nearby = case.process.facts.others().within(case.window.pad(JOURNAL_COMMIT, JOURNAL_COMMIT));
    let deletions: Vec<&Fact> = nearby.filter(|fact| fact.kind == Kind::FileDeleted).collect();
    let deleting: SpanSet = deletions.iter().map(|fact| fact.reach().pad(0, JOURNAL_COMMIT)).collect();
    let stalls = slow.spans();
    let during = stalls.iter().filter(|stall| deleting.meets(*stall)).count();
    (3 * during >= 2 * stalls.len()).then_some(())?;
    let why = format!(
        "{during} of {} ({}) came while {} being deleted.",
        count(stalls.len(), "stall"),
        slow.lengths(),
        match deletions.len() {
            1 => "a commit log file was".into(),
            files => format!("{files} commit log files were"),
        }
    );
    let hour = case.setting("deleteWhen").map_or(String::new(), |hour| format!(" (now {hour}, in the JVM's own zone)"));
    Some(
        Detection::of(&slow, Weight::Stalls, why)
            .explaining(&case.store_trouble(&stalls))
            .citing(deletions.iter().copied().max_by_key(|fact| fact.length()))
            // Batch jobs tend to share that hour.
            .when(during < FEWEST_TO_BE_SURE, |found| found.at_most(Confidence::Medium))
            .now(format!("Move deleteWhen{hour} to an hour with little traffic."), "none")
            .prevent("Raise deleteCommitLogFilesInterval from 100 ms to a few seconds.", "space is freed more slowly"),
    )
}
