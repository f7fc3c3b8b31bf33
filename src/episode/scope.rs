//! What a cause gets to look at: one process during one episode of trouble.

use std::collections::BTreeSet;

use super::detection::Check;
use super::load::Load;
use super::rejections::Rejections;
use super::signal_set::SignalSet;
use crate::cluster::{Process, Program};
use crate::model::{
    Action, Aspect, Attempt, Cause, ErrorCode, LineRef, Note, ProcessId, Setup, Symptom, count_attempts,
};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, Patient, log_name, notes, product_of};
use crate::time::{SECOND, Span, SpanSet};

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
        self.left.of(symptoms)
    }

    pub fn seen(&self, symptoms: &[Symptom]) -> SignalSet<'a> {
        self.signals.of(symptoms)
    }

    /// What the process logged in the episode that is no symptom.
    pub fn notes(&self) -> impl Iterator<Item = (Note<'a>, LineRef<'a>)> + Clone + use<'a> {
        notes(self.process, self.window.pad(SECOND, 2 * SECOND))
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
        brokers.map(|(_, broker)| broker).filter(|broker| broker.is_watched_in(self.window))
    }

    pub fn covers(&self, aspect: Aspect) -> bool {
        self.process.coverage.covers(aspect, self.window)
    }

    /// Whether the logs that would show a fault of the process cover this episode.
    pub fn is_watched(&self) -> bool {
        self.covers(self.program().watched_by)
    }

    /// Rules out a rival cause if the log of `aspect` covers this episode, and otherwise asks for that log.
    pub fn cleared_by(&self, aspect: Aspect, reason: Phrase) -> Option<Check> {
        Some(if self.covers(aspect) { Check::RuledOut(reason) } else { self.needs(aspect) })
    }

    pub fn needs(&self, aspect: Aspect) -> Check {
        Check::Open(phrase!("no-log-covers-it", log = log_name(aspect, self.program())))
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

    /// Whether most of the requests that the process refused as busy came in `spans`.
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
}
