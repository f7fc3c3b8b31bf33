//! What a cause gets to look at: one process during one episode of trouble.

use super::{Check, Signals};
use crate::cluster::{Fact, Log, Presence, Process, Selection};
use crate::parse::{ErrorCode, Kind, Resource, System, Traffic};
use crate::systems::{Attempt, Observations, ProcessId, Sign, stall_threshold};
use crate::tables::Load;
use crate::time::{Millis, SECOND, Span, SpanSet};
use crate::words::{duration, list};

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

    /// The minutes of stats.log that end in `span`.
    pub fn traffic(&self, span: Span) -> impl Iterator<Item = (&'a Fact, &'a Traffic)> + Clone + use<'a> {
        self.process.facts.others().within(span).filter_map(|fact| match &fact.kind {
            Kind::Traffic(traffic) => Some((fact, &**traffic)),
            _ => None,
        })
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

    /// "41 s", or a bound on it if the logs do not show the return that ends one of the outages.
    pub fn downtime(&self, outages: &SpanSet, length: Millis) -> String {
        let shows_return = |outage: &Span| {
            let mut around = self.process.facts.others().within(Span::point(outage.end));
            self.process.presence != Presence::Logged
                || around.any(|fact| matches!(fact.kind, Kind::Started(_) | Kind::Starting | Kind::PreviousStop { .. }))
        };
        let lasts = |outage: Span| self.observations.cluster.span().is_some_and(|logs| outage.end >= logs.end);
        let bound = match outages.iter().find(|outage| !shows_return(outage)) {
            None => "",
            Some(outage) if lasts(outage) => "at least ",
            Some(_) => "up to ",
        };
        format!("{bound}{}", duration(length))
    }

    /// What peers and the cluster said while the process was away during `spans`.
    pub fn fallout(&self, spans: &SpanSet) -> Signals<'a> {
        self.open(&[Sign::Expelled, Sign::CutOff, Sign::FellBehind, Sign::ReplicationBroken, Sign::Evicted])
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
