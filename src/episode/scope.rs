//! What a cause gets to look at: one process during one episode of trouble.

use std::collections::BTreeSet;

use super::detection::Check;
use super::load::Load;
use super::rejections::Rejections;
use super::signal_set::SignalSet;
use crate::cluster::{Process, Program};
use crate::model::{
    Action, Aspect, Attempt, Cause, Downtime, ErrorCode, LineRef, Note, Pause, ProcessId, Resource, Setup, Signal,
    Symptom, count_attempts,
};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, Patient, collections, notes, product_of};
use crate::time::{Millis, SECOND, Span, SpanSet};

/// A fatal error ends the process within this long.
const FATAL_WITHIN: Millis = 60 * SECOND;

#[derive(Clone)]
pub struct Episode<'a> {
    pub observations: &'a Observations<'a>,
    pub id: ProcessId,
    pub process: &'a Process,
    pub window: Span,
    pub signals: SignalSet<'a>,
    /// The signals that no cause has explained yet.
    pub left: SignalSet<'a>,
    /// The failed attempts that are blamed on this process.
    pub attempts: Vec<&'a Attempt<'a>>,
    pub load: Load,
}

impl<'a> Episode<'a> {
    pub fn unexplained(&self, symptoms: &[Symptom]) -> SignalSet<'a> {
        self.among(&self.left, symptoms)
    }

    pub fn seen(&self, symptoms: &[Symptom]) -> SignalSet<'a> {
        self.among(&self.signals, symptoms)
    }

    fn among(&self, signals: &SignalSet<'a>, symptoms: &[Symptom]) -> SignalSet<'a> {
        let may_show =
            |is_wanted| self.observations.may_show(self.id, |symptom| symptoms.contains(&symptom) == is_wanted);
        match (may_show(true), may_show(false)) {
            (false, _) => SignalSet::default(),
            (true, false) => signals.clone(),
            (true, true) => signals.of(symptoms),
        }
    }

    /// What the process logged in the episode that is no symptom.
    pub fn notes(&self) -> impl Iterator<Item = (Note<'a>, LineRef<'a>)> + Clone + use<'a> {
        notes(self.process, self.reach())
    }

    /// Every collection in the episode, however short.
    pub fn collections(&self) -> impl Iterator<Item = (&'a Pause, LineRef<'a>)> + Clone + use<'a> {
        collections(self.process, self.reach())
    }

    fn reach(&self) -> Span {
        self.window.pad(SECOND, 2 * SECOND)
    }

    pub fn program(&self) -> &'static Program {
        self.process.program
    }

    pub fn setup(&self) -> Setup {
        product_of(self.process).setup(self.process, self.window.start)
    }

    /// What the process's own product advises for a cause.
    pub fn advice(&self, cause: Cause) -> Vec<Action> {
        let rejections = Rejections::among(&self.signals, &self.attempts, self.id, cause);
        let patient = Patient {
            observations: self.observations,
            id: self.id,
            process: self.process,
            trouble: self.window,
            lock_was_held: !self.seen(&[Symptom::LockHeld]).is_empty(),
            sends_failed: !self.attempts.is_empty(),
            waiting_master: self.seen(&[Symptom::KeptMasterWaiting]).iter().next().map(|wait| wait.witness),
            rejection: rejections.map(|rejections| rejections.gist),
        };
        product_of(self.process).advice(cause, &patient)
    }

    /// The times that the process was turned away for a cause, if it was.
    pub fn rejections(&self, cause: Cause) -> Option<Rejections<'a>> {
        Rejections::among(&self.left, &self.attempts, self.id, cause)
    }

    /// The brokers that the process deals with, and whose logs reach into the episode.
    pub fn watched_brokers(&self) -> impl Iterator<Item = &'a Process> {
        let brokers =
            self.process.role().broker().into_iter().flat_map(|role| self.observations.cluster.with_logs_as(role));
        brokers.map(|(_, broker)| broker).filter(|broker| broker.coverage.any().meets(self.window))
    }

    pub fn covers(&self, aspect: Aspect) -> bool {
        self.process.coverage.covers(aspect, self.window)
    }

    /// A fault of the process would have shown in its logs.
    pub fn is_watched(&self) -> bool {
        self.covers(self.program().watched_by)
    }

    /// A rival is only ruled out by a log that covers this episode.
    pub fn cleared_by(&self, aspect: Aspect, reason: Phrase) -> Option<Check> {
        Some(if self.covers(aspect) { Check::RuledOut(reason) } else { Check::Needs(aspect) })
    }

    /// The other processes of its role whose logs are here.
    pub fn peers(&self) -> impl Iterator<Item = (ProcessId, &'a Process)> {
        self.observations.cluster.with_logs_as(self.process.role()).filter(|(id, _)| *id != self.id)
    }

    /// The hosts that logged these signals.
    pub fn witnesses(&self, signals: &SignalSet<'a>) -> BTreeSet<&'a str> {
        let mut hosts = BTreeSet::new();
        hosts.extend(signals.0.chunk_by(|a, b| a.witness == b.witness).map(|run| self.host_of(run[0].witness)));
        hosts
    }

    pub fn host_of(&self, id: ProcessId) -> &'a str {
        &self.observations.cluster.processes[id].host
    }

    pub fn attempt_count(&self) -> usize {
        count_attempts(self.attempts.iter().copied())
    }

    pub fn errors(&self, wanted: impl Fn(ErrorCode) -> bool) -> Vec<&'a Attempt<'a>> {
        self.attempts.iter().copied().filter(|attempt| wanted(attempt.code())).collect()
    }

    /// Most of the requests that it turned away as busy came in `spans`.
    pub fn shed_mostly_in(&self, spans: &SpanSet) -> bool {
        let shed = self.errors(ErrorCode::is_busy);
        2 * count_attempts(shed.iter().copied().filter(|attempt| spans.meets(attempt.reach()))) > count_attempts(shed)
    }

    /// "mq-1 had none in that time", for the peers whose logs would have shown it.
    pub fn contrast_with_peers(&self, symptom: Symptom, aspect: Aspect) -> Option<Phrase> {
        let shows_it = |id| self.observations.begun_in(id, self.window).any(|signal| signal.symptom == symptom);
        let spared = self.peers().filter(|(id, peer)| peer.coverage.covers(aspect, self.window) && !shows_it(*id));
        let hosts = Arg::list(spared.map(|(_, peer)| &peer.host));
        hosts.is_known().then(|| phrase!("peers-had-none", hosts))
    }

    /// Leaves out what a freeze lengthened: a stall inside a silence, if most silences came without one.
    pub fn outside_freezes(&self, slow: &SignalSet<'a>) -> SignalSet<'a> {
        let silences = self.unexplained(&[Symptom::Silence, Symptom::Starved]).spans().pad(2 * SECOND, SECOND);
        let stalls = slow.spans();
        let accompanied = silences.iter().filter(|silence| stalls.meets(*silence)).count();
        if 2 * accompanied >= silences.len() {
            return slow.clone();
        }
        slow.meeting(&stalls.iter().filter(|stall| !silences.covers_most_of(*stall)).collect())
    }

    /// The store's stalls, with the backlog, silences and waits for a safepoint that they bring about.
    pub fn store_trouble(&self, stalls: &SpanSet) -> SignalSet<'a> {
        const PUTS: &[Symptom] =
            &[Symptom::LockHeld, Symptom::NewFileWait, Symptom::DiskWait, Symptom::SlowPut, Symptom::SafepointWait];
        let reach = stalls.pad(SECOND, SECOND);
        // Stalls under 500 ms are not logged. If the logged ones brought most of an effect, those brought the rest.
        let effects = |alike: SignalSet<'a>| {
            let during = alike.meeting(&reach);
            if 2 * during.len() >= alike.len() { alike } else { during }
        };
        let silences = self.unexplained(&[Symptom::Silence, Symptom::Starved]);
        let short_enough =
            |silence: &Signal<'_>| reach.meets(silence.span) || silence.span.length() <= stalls.longest();
        self.unexplained(&[Symptom::SlowFlush, Symptom::Collecting, Symptom::OtherStop])
            .meeting(&reach)
            .and(&effects(silences).filter(short_enough))
            .and(&effects(self.unexplained(PUTS)))
            .and(&effects(self.unexplained(&[Symptom::Backlog])))
            .and(&effects(self.unexplained(&[Symptom::PutTail, Symptom::FlushWindow])))
    }

    /// The parts of it that are at least `gap` apart, each as an episode of its own.
    pub fn split(&self, gap: Millis) -> Vec<Self> {
        // A slow put in a minute's histogram is too common to start or prolong an episode.
        let timed = self.signals.iter().filter(|signal| !signal.symptom.is_summary()).map(|signal| signal.span);
        let windows = SpanSet::bridging(timed.chain(self.attempts.iter().map(|attempt| attempt.reach())), gap);
        let signals = self.signals.meeting(&windows);
        let (mut signals, mut attempts) = (signals.0.as_slice(), self.attempts.as_slice());
        let part = |window: Span| {
            let begun = signals.partition_point(|signal| signal.span.start <= window.end);
            let signals = SignalSet(signals.split_off(..begun).unwrap_or_default().to_vec());
            let failed = attempts.partition_point(|attempt| attempt.end() <= window.end);
            let attempts = attempts.split_off(..failed).unwrap_or_default().to_vec();
            Self { window, left: signals.clone(), signals, attempts, ..*self }
        };
        windows.iter().map(part).collect()
    }

    /// The outages that came straight out of long collections: someone gave up on a JVM that did nothing else.
    pub fn outages_after_collections(&self) -> SignalSet<'a> {
        let collecting = self.seen(&[Symptom::Collecting]).spans();
        let was_stuck = |outage: &Signal<'_>| {
            let last_moments = Span::ending(outage.last_seen(), 2 * self.program().lone_stall);
            outage.symptom.is_a_crash() && collecting.covers_most_of(last_moments)
        };
        self.left.filter(was_stuck)
    }

    /// The starts after a crash that failed only because the dead process's session had not yet run out.
    pub fn starts_that_met_the_old_session(&self) -> SignalSet<'a> {
        let is_a_crash =
            |signal: &Signal<'_>| signal.symptom.is_a_crash() && signal.downtime().is_some_and(Downtime::is_measured);
        let starts = self.unexplained(&[Symptom::FailedStart]).meeting(&self.left.filter(is_a_crash).spans());
        starts.filter(|start| product_of(self.process).meets_its_old_session(start.line))
    }

    /// What peers and the cluster said while the process was away during `spans`.
    pub fn fallout(&self, spans: &SpanSet) -> SignalSet<'a> {
        self.unexplained(&[
            Symptom::Expelled,
            Symptom::CutOff,
            Symptom::FellBehind,
            Symptom::ReplicationBroken,
            Symptom::Evicted,
        ])
        .meeting(&spans.pad(SECOND, SECOND))
    }

    /// The errors of one resource, with the outages, failed starts and storage errors that they led to.
    pub fn failure(&self, resource: Resource) -> Option<(SignalSet<'a>, SignalSet<'a>)> {
        let errors = self.unexplained(&[Symptom::Failure(resource)]).if_any()?;
        let fatal = errors.spans().pad(5 * SECOND, FATAL_WITHIN);
        let is_its_end = |outage: &Signal<'_>| fatal.contains(outage.span.start) || fatal.contains(outage.last_seen());
        let outages = self.left.filter(|signal| signal.symptom.is_down() && is_its_end(signal));
        let reach = fatal.union(&outages.spans());
        let secondary = self.unexplained(&[Symptom::FailedStart, Symptom::Failure(Resource::Storage)]).meeting(&reach);
        Some((errors, outages.and(&secondary).and(&self.fallout(&reach))))
    }
}
