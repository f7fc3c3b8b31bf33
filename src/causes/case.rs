//! What a cause gets to look at: one process during one episode of trouble.

use super::Check;
use crate::cluster::{Fact, Log, Presence, Process, Selection};
use crate::parse::{ErrorCode, Resource, System};
use crate::systems::{Attempt, BACK_TO_BACK, Observations, ProcessId, Sign, Signal, stall_threshold};
use crate::tables::Load;
use crate::time::{Millis, SECOND, Span, SpanSet};
use crate::words::{duration_range, list};

/// A fatal error ends the process within this long.
const FATAL_WITHIN: Millis = 60 * SECOND;

pub struct Case<'a> {
    pub observations: &'a Observations<'a>,
    pub id: ProcessId,
    pub process: &'a Process,
    pub window: Span,
    pub signals: Signals<'a>,
    /// The signals that no cause has explained yet.
    pub unexplained: Signals<'a>,
    /// The failed attempts that are blamed on this process.
    pub attempts: Vec<&'a Attempt<'a>>,
    pub load: Load,
}

impl<'a> Case<'a> {
    pub fn open(&self, signs: &[Sign]) -> Signals<'a> {
        self.unexplained.filter(|signal| signs.contains(&signal.sign))
    }

    pub fn seen(&self, signs: &[Sign]) -> Signals<'a> {
        self.signals.filter(|signal| signs.contains(&signal.sign))
    }

    /// What the process logged in the episode, but for pauses, send errors and changes to partitions.
    pub fn facts(&self) -> Selection<'a> {
        self.process.facts.others().within(self.reach())
    }

    pub fn pauses(&self) -> Selection<'a> {
        self.process.facts.pauses().within(self.reach())
    }

    fn reach(&self) -> Span {
        self.window.pad(SECOND, 2 * SECOND)
    }

    pub fn is_kafka(&self) -> bool {
        self.process.role.system() == Some(System::Kafka)
    }

    pub fn threshold(&self) -> Millis {
        stall_threshold(self.process.role)
    }

    pub fn setting(&self, key: &'static str) -> Option<&'static str> {
        self.process.server_setting(key, self.window.start)
    }

    pub fn covers(&self, log: Log) -> bool {
        self.process.coverage.covers(log, self.window)
    }

    /// A rival is only ruled out by a log that covers this episode.
    pub fn cleared_by(&self, log: Log, reason: String) -> Option<Check> {
        Some(if self.covers(log) { Check::RuledOut(reason) } else { Check::Needs(log) })
    }

    pub fn host_of(&self, id: ProcessId) -> &'a str {
        &self.observations.cluster.processes[id].host
    }

    pub fn errors(&self, wanted: impl Fn(ErrorCode) -> bool) -> Vec<&'a Attempt<'a>> {
        self.attempts.iter().copied().filter(|attempt| wanted(attempt.error.error)).collect()
    }

    /// "mq-1 had none in that time", for the peers whose `log` covers the episode.
    pub fn contrast_with_peers(&self, sign: Sign, log: Log) -> Option<String> {
        let is_peer =
            |process: &Process| process.presence == Presence::Logged && process.coverage.covers(log, self.window);
        let shows_it = |id: ProcessId| {
            let signals = &self.observations.signals[id];
            let from = signals.partition_point(|signal| signal.span.start < self.window.start);
            signals[from..]
                .iter()
                .take_while(|signal| signal.span.start <= self.window.end)
                .any(|signal| signal.sign == sign)
        };
        let peers = self
            .observations
            .processes(self.process.role)
            .filter(|(id, peer)| *id != self.id && is_peer(peer) && !shows_it(*id));
        Some(list(peers.map(|(_, peer)| &peer.host)))
            .filter(|hosts| !hosts.is_empty())
            .map(|hosts| format!("{hosts} had none in that time."))
    }

    /// A freeze lengthens whatever it interrupts. That is what these are if the silences mostly came without them.
    pub fn inflated_by_freezes(&self, slow: &Signals<'a>) -> bool {
        let silences = self.open(&[Sign::Silence, Sign::Starved]).spans().pad(2 * SECOND, SECOND);
        let stalls = slow.spans();
        let accompanied = silences.iter().filter(|silence| stalls.meets(*silence)).count();
        stalls.iter().all(|stall| silences.covers_most_of(stall)) && 2 * accompanied < silences.len()
    }

    /// The store's stalls, with the backlog, silences and waits for a safepoint that they bring about.
    pub fn store_trouble(&self, stalls: &SpanSet) -> Signals<'a> {
        let reach = stalls.pad(SECOND, SECOND);
        self.unexplained.filter(|signal| match signal.sign {
            Sign::Silence | Sign::Starved => reach.meets(signal.span) || signal.span.length() <= stalls.longest(),
            Sign::Collecting | Sign::OtherStop => reach.meets(signal.span),
            Sign::SlowFlush
            | Sign::FlushWindow
            | Sign::LockHeld
            | Sign::NewFileWait
            | Sign::DiskWait
            | Sign::SlowPut => true,
            Sign::PutTail | Sign::Backlog | Sign::SafepointWait => true,
            _ => false,
        })
    }

    /// What peers and the cluster said while the process was away during `spans`.
    pub fn fallout(&self, spans: &SpanSet) -> Signals<'a> {
        self.open(&[Sign::Expelled, Sign::CutOff, Sign::FellBehind, Sign::ReplicationBroken])
            .meeting(&spans.pad(SECOND, SECOND))
    }

    /// The errors of one resource, with the outages, failed starts and storage errors that they led to.
    pub fn failure(&self, resource: Resource) -> Option<(Signals<'a>, Signals<'a>)> {
        let errors = self.open(&[Sign::Failure(resource)]).some()?;
        let fatal = errors.spans().pad(5 * SECOND, FATAL_WITHIN);
        let outages = self.unexplained.filter(|signal| signal.sign.is_down() && fatal.contains(signal.span.start));
        let reach = fatal.union(&outages.spans());
        let secondary = self.open(&[Sign::FailedStart, Sign::Failure(Resource::Storage)]).meeting(&reach);
        Some((errors, outages.and(&secondary).and(&self.fallout(&reach))))
    }
}

/// Some of a case's signals, in order of their start. They lie in one sorted list, so that is the order of their addresses too.
#[derive(Clone, Default)]
pub struct Signals<'a>(pub Vec<&'a Signal<'a>>);

impl<'a> Signals<'a> {
    pub fn some(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Signal<'a>> + Clone + '_ {
        self.0.iter().copied()
    }

    pub fn filter(&self, keep: impl Fn(&Signal<'a>) -> bool) -> Self {
        Self(self.iter().filter(|signal| keep(signal)).collect())
    }

    pub fn meeting(&self, spans: &SpanSet) -> Self {
        self.filter(|signal| spans.meets(signal.span))
    }

    pub fn and(&self, more: &Self) -> Self {
        let mut both = [self.0.as_slice(), &more.without(self).0].concat();
        both.sort_by_key(|signal| std::ptr::from_ref(*signal));
        Self(both)
    }

    pub fn without(&self, others: &Self) -> Self {
        let mut others = others.iter().map(std::ptr::from_ref).peekable();
        let is_kept = |signal: &&Signal<'a>| {
            while others.next_if(|other| *other < std::ptr::from_ref(*signal)).is_some() {}
            others.peek() != Some(&std::ptr::from_ref(*signal))
        };
        Self(self.iter().filter(is_kept).collect())
    }

    /// Twelve lines can be two stalls, and two pauses one outage.
    pub fn spans(&self) -> SpanSet {
        SpanSet::bridging(self.iter().map(|signal| signal.span), BACK_TO_BACK)
    }

    /// "600 ms to 3.9 s", of the signals as logged.
    pub fn lengths(&self) -> String {
        duration_range(self.iter().map(|signal| signal.span.length()))
    }

    /// The line of the longest signal, or of the first among equals.
    pub fn best_line(&self) -> Option<&'a Fact> {
        let citable = self.iter().filter(|signal| signal.fact.text.is_some());
        citable.min_by_key(|signal| -signal.span.length()).map(|signal| signal.fact)
    }

    pub fn witnesses(&self, case: &Case<'a>) -> std::collections::BTreeSet<&'a str> {
        self.iter().map(|signal| case.host_of(signal.witness)).collect()
    }
}
