//! All that makes a cause.

use super::detection::{Check, Detection};
use super::scope::Episode;
use crate::model::{Cause, ErrorCode};
use crate::time::{Millis, SpanSet};

/// Half of a client's 3 s: two such stalls, or one after some queueing, use up a send's time.
pub const LONG_ENOUGH_TO_TIME_OUT: Millis = 1500;

/// Its words are in the message named for its cause: `claim`, `meaning`, `detected-by` and `remedy`.
pub struct Rule {
    pub cause: Cause,
    /// Causes that look the same from outside. Confidence is only high when all of them are ruled out.
    pub rivals: &'static [Cause],
    pub detect: for<'a> fn(&Episode<'a>) -> Option<Detection<'a>>,
    /// Whether this could be behind the stalls that another cause has taken. `None` if the question does not arise.
    pub rule_out: fn(&Episode<'_>, &SpanSet) -> Option<Check>,
    /// Whether a condition of that length can make a send fail in that way.
    pub produces: fn(ErrorCode, Millis) -> bool,
}

/// The errors that a stall of that length can cause.
pub fn stall_errors(error: ErrorCode, length: Millis) -> bool {
    match error {
        ErrorCode::ServiceNotAvailable | ErrorCode::KafkaStorageError => false,
        error if error.is_unanswered() => length >= LONG_ENOUGH_TO_TIME_OUT,
        _ => true,
    }
}

/// A server that is away can cause anything but a reply that it is busy.
pub fn outage_errors(error: ErrorCode, _: Millis) -> bool {
    !error.is_busy()
}

pub fn any_error(_: ErrorCode, _: Millis) -> bool {
    true
}
