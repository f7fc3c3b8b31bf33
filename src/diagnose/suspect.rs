//! A cause that was found, before it is known whether it is worth a finding.

use super::model::Verdict;
use crate::episode::{Detection, Episode, Rule};
use crate::model::{Cause, ProcessId, Symptom};
use crate::time::Span;

/// A cause found in an episode, before it is known whether it did any harm.
pub struct Suspect<'a> {
    pub episode: &'a Episode<'a>,
    pub rule: &'static Rule,
    pub detection: Detection<'a>,
    pub span: Span,
    /// Worth a finding.
    pub stands: bool,
    /// What it makes of its host, once its errors are linked.
    pub verdict: Verdict,
    /// The other hosts that stalled at the same moments.
    pub coincides_with: Vec<&'a str>,
}

impl Suspect<'_> {
    pub fn cause(&self) -> Cause {
        self.rule.cause
    }

    /// Whether the suspect's times come from the errors themselves, so that overlapping them proves nothing.
    pub fn is_timed_by_errors(&self) -> bool {
        matches!(self.cause(), Cause::Undetermined | Cause::Overload) || self.detection.explains.is_empty()
    }

    /// The master that it kept waiting, if it is a replica.
    pub fn master(&self) -> Option<ProcessId> {
        self.detection
            .explains
            .iter()
            .find(|signal| signal.symptom == Symptom::KeptMasterWaiting)
            .map(|signal| signal.witness)
    }
}
