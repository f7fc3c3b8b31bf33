//! All that the logs say, filed under the process that it is about.

use super::groups::Groups;
use super::kafka::Leaders;
use crate::cluster::Cluster;
use crate::model::{Attempt, ProcessId, Signal, Symptom};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// A chart that begins with a cluster's first start has its leaders this much later.
const LEADERS_SETTLE: Millis = 30 * SECOND;

pub struct Observations<'a> {
    pub cluster: &'a Cluster,
    /// For each process. They are sorted by start once every pass has run.
    pub signals: Vec<Vec<Signal<'a>>>,
    /// Sorted by time.
    pub attempts: Vec<Attempt<'a>>,
    pub groups: Groups<'a>,
    pub clock_steps: Vec<ClockStep>,
    pub(super) leaders: Leaders,
}

/// A stretch of time that a host's wall clock jumped over.
pub struct ClockStep {
    pub process: ProcessId,
    pub span: Span,
}

impl<'a> Observations<'a> {
    /// The signals of a process that begin in `span`.
    pub fn begun_in(&self, id: ProcessId, span: Span) -> impl Iterator<Item = &Signal<'a>> + Clone {
        let signals = &self.signals[id];
        let from = signals.partition_point(|signal| signal.span.start < span.start);
        signals[from..].iter().take_while(move |signal| signal.span.start <= span.end)
    }

    /// The places of the attempts that end in `span`.
    pub fn attempts_in(&self, span: Span) -> std::ops::Range<usize> {
        let first = self.attempts.partition_point(|attempt| attempt.end() < span.start);
        first..first + self.attempts[first..].partition_point(|attempt| attempt.end() <= span.end)
    }

    /// `None` unless the logs show who led most partitions as `period` begins.
    pub fn partitions_led(&self, id: ProcessId, at: Instant, period: Span) -> Option<usize> {
        let broker = &self.cluster.processes[id];
        let name = broker.name.filter(|_| broker.program.fails_over)?;
        self.leaders.are_mostly_known(period.start + LEADERS_SETTLE).then(|| self.leaders.led_by(name, at))
    }

    /// When a process shows any of these symptoms.
    pub fn spans(&self, id: ProcessId, wanted: impl Fn(Symptom) -> bool) -> SpanSet {
        self.signals[id].iter().filter(|signal| wanted(signal.symptom)).map(|signal| signal.span).collect()
    }

    /// The same, for every process.
    pub fn spans_of_each(&self, wanted: impl Fn(Symptom) -> bool) -> Vec<SpanSet> {
        (0..self.signals.len()).map(|id| self.spans(id, &wanted)).collect()
    }
}
