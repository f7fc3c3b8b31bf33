//! A cause that was found, before it is known whether it is worth a finding.

use super::model::Verdict;
use crate::episode::{Detection, Episode, Rule};
use crate::model::{Attempt, Cause, Downtime, ProcessId, Signal, Symptom};
use crate::time::Span;

/// How well a suspect accounts for a failed attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It meets a condition that can produce it.
    Explained,
    /// It falls in the same trouble, with no line of its own.
    Consistent,
    #[default]
    Unexplained,
}

pub struct Suspect<'a> {
    pub episode: &'a Episode<'a>,
    pub rule: &'static Rule,
    pub detection: Detection<'a>,
    pub span: Span,
    /// Those that are linked to it, in order of time.
    pub attempts: Vec<(&'a Attempt<'a>, Fit)>,
    /// Worth a finding.
    pub stands: bool,
    /// What it makes of its host, once its errors are linked.
    pub verdict: Verdict,
    /// The other hosts that stalled at the same moments.
    pub coincides_with: Vec<&'a str>,
}

impl<'a> Suspect<'a> {
    /// The attempts that fit it in such a way.
    pub fn linked(&self, wanted: fn(Fit) -> bool) -> impl DoubleEndedIterator<Item = &'a Attempt<'a>> + Clone {
        self.attempts.iter().filter(move |(_, fit)| wanted(*fit)).map(|(attempt, _)| *attempt)
    }

    pub fn downtime(&self) -> Option<Downtime> {
        // Where nothing else tells of it, the end of an expulsion without a return is only where it was cut off.
        let is_gone_for_good = |signal: &Signal<'_>| {
            self.cause() == Cause::Undetermined
                && signal.downtime() == Some(Downtime::NotBack)
                && self.episode.process.last_line.is_none_or(|last| last <= signal.span.end)
        };
        let outages =
            self.detection.explains.iter().filter(|signal| signal.symptom.is_down() || is_gone_for_good(signal));
        outages.filter_map(Signal::downtime).reduce(Downtime::plus)
    }

    pub fn cause(&self) -> Cause {
        self.rule.cause
    }

    /// Whether the suspect's times come from the errors themselves, so that overlapping them proves nothing.
    pub fn is_timed_by_errors(&self) -> bool {
        matches!(self.cause(), Cause::Undetermined | Cause::Overload) || self.detection.explains.is_empty()
    }

    /// Whether the zone of any log that gives its times is known.
    pub fn has_a_known_clock(&self) -> bool {
        let witnesses = self.detection.explains.iter().map(|signal| signal.witness);
        let mut writers = witnesses.chain(self.linked(|_| true).map(|attempt| attempt.client)).peekable();
        let processes = &self.episode.observations.cluster.processes;
        self.episode.process.clock_known && (writers.peek().is_none() || writers.any(|id| processes[id].clock_known))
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
