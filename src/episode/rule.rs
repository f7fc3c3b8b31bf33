//! The signature of a cause: one row of the table that the contest reads.

use super::detection::{Check, Detection};
use super::group::{GroupDetection, GroupView};
use super::scope::Episode;
use super::signal_set::SignalSet;
use crate::model::{Cause, ErrorCode, Symptom};
use crate::time::{Millis, SECOND, SpanSet};

/// Shortest stall that can time out a send: half of a client's 3 s. Two of them, or one after queueing, are enough.
pub const LONG_ENOUGH_TO_TIME_OUT: Millis = 1500;

/// Its words are in the message named for its cause: `claim`, `meaning`, `detected-by` and `remedy`.
pub struct Rule {
    pub cause: Cause,
    /// What the logs show of the cause itself. Some causes show only in the clients' errors, and have none.
    pub roots: &'static [Symptom],
    /// What it brings about.
    pub effects: &'static [&'static [Symptom]],
    /// An effect begins at most this long after a root.
    pub effects_within: Millis,
    /// Short occurrences are not logged, so an effect can come without a root beside it.
    pub is_logged_in_part: bool,
    /// Whether a condition of that length can make a send fail in that way.
    pub errors: fn(ErrorCode, Millis) -> bool,
    /// Causes that look the same from outside. Confidence is only high when all of them are ruled out.
    pub rivals: &'static [Cause],
    /// It is named only on its own evidence, and never as a candidate for trouble that nothing explains.
    pub is_rare: bool,
    /// It is tried only on what the other causes have left, once the errors are linked to those.
    pub is_a_last_resort: bool,
    /// Checks what else the cause needs beside these roots, and gives its reasons and its advice.
    pub confirm: for<'a> fn(&Episode<'a>, SignalSet<'a>) -> Option<Detection<'a>>,
    /// What the logs say of it at times when it has no stall of its own. `None` if they cannot say.
    pub rule_out: fn(&Episode<'_>, &SpanSet) -> Option<Check>,
    /// One detection for each time that a group had it.
    pub in_a_group: for<'a> fn(&GroupView<'a>) -> Vec<GroupDetection<'a>>,
    pub reading: Reading,
}

/// What a cause does to a group's reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The rest of the group's work goes on.
    GoesOn,
    /// Some messages do not reach their listener, and do not wait for it either.
    Misses,
    /// Messages pile up behind it.
    IsBlocked,
    /// Messages pile up, as they do behind any cause that misses or blocks. Beside such a one, it is the effect.
    FallsBehind,
}

impl Rule {
    /// Default values for the fields that a rule does not set.
    pub const PLAIN: Self = Self {
        cause: Cause::Undetermined,
        roots: &[],
        effects: &[],
        effects_within: SECOND,
        is_logged_in_part: false,
        errors: |_, _| true,
        rivals: &[],
        is_rare: false,
        is_a_last_resort: false,
        confirm: |_, _| None,
        rule_out: |_, _| None,
        in_a_group: |_| Vec::new(),
        reading: Reading::GoesOn,
    };

    /// Puts were held up in the store. RocketMQ drops requests from 200 ms on, but logs stalls only from 500 ms.
    pub const STORE_STALL: Self = Self {
        roots: &Symptom::STORE_STALLS,
        effects: &[Symptom::HELD_UP, Symptom::FROZEN],
        is_logged_in_part: true,
        errors: stall_errors,
        ..Self::PLAIN
    };

    /// A resource ran out or broke, which can end the process.
    pub const FAILURE: Self = Self {
        effects: &[Symptom::ENDINGS, Symptom::MISSED],
        effects_within: 60 * SECOND,
        errors: outage_errors,
        is_rare: true,
        ..Self::PLAIN
    };

    pub const LAST_RESORT: Self = Self { is_rare: true, is_a_last_resort: true, ..Self::PLAIN };

    pub fn leads_to(&self, symptom: Symptom) -> bool {
        self.effects.iter().any(|effects| effects.contains(&symptom))
    }
}

/// The errors that a stall of that length can cause.
pub fn stall_errors(error: ErrorCode, length: Millis) -> bool {
    match error {
        ErrorCode::ServiceNotAvailable | ErrorCode::KafkaStorageError => false,
        error if error.is_unanswered() => length >= LONG_ENOUGH_TO_TIME_OUT,
        _ => true,
    }
}

/// Whether an outage can cause this error. A server that is down can cause any but a reply that it is busy.
pub fn outage_errors(error: ErrorCode, _: Millis) -> bool {
    !error.is_busy()
}
