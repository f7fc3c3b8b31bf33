//! The process that advice is for, and who could take its work.

use super::observations::Observations;
use crate::cluster::{Cluster, Process};
use crate::model::{Aspect, Downtime, ProcessId, Rejection, Signal};
use crate::time::Span;

pub struct Patient<'a> {
    pub observations: &'a Observations<'a>,
    pub id: ProcessId,
    pub process: &'a Process,
    pub trouble: Span,
    /// A put held the lock that all writers need.
    pub lock_was_held: bool,
    pub sends_failed: bool,
    /// For a replica, the master that it held up.
    pub waiting_master: Option<ProcessId>,
    /// For a client that is turned away, all that is known of why.
    pub rejection: Option<Rejection>,
}

/// Who could take a broker's load.
#[derive(Debug, PartialEq)]
pub enum Relief<'a> {
    /// The logs of these hosts cover the trouble, and show none of their own.
    From(Vec<&'a str>),
    /// No other broker's logs are here.
    Unknown,
    /// Every other broker with logs is in trouble too.
    None,
}

impl<'a> Patient<'a> {
    pub fn cluster(&self) -> &'a Cluster {
        self.observations.cluster
    }

    /// Its own, as the trouble began.
    pub fn setting(&self, key: &'static str) -> Option<&'static str> {
        self.process.server_setting(key, self.trouble.start)
    }

    pub fn is_still_down(&self) -> bool {
        self.observations.signals[self.id]
            .iter()
            .any(|signal| signal.symptom.is_down() && signal.downtime() == Some(Downtime::NotBack))
    }

    /// From among the other processes of its role that `could_help`.
    pub fn relief(&self, could_help: impl Fn(&Process) -> bool) -> Relief<'a> {
        let alike = self.cluster().with_role(self.process.role());
        let others = alike.filter(|(id, other)| *id != self.id && other.has_logs() && could_help(other));
        let others: Vec<(ProcessId, &Process)> = others.collect();
        let is_not_judged =
            |(id, other): &(ProcessId, &Process)| !self.is_watched(other) && self.observations.signals[*id].is_empty();
        let well = others.iter().filter(|(id, other)| self.is_well(*id, other));
        match Vec::from_iter(well.map(|(_, other)| other.host.as_str())) {
            _ if others.iter().all(is_not_judged) => Relief::Unknown,
            hosts if hosts.is_empty() => Relief::None,
            hosts => Relief::From(hosts),
        }
    }

    fn is_watched(&self, other: &Process) -> bool {
        let has_its_store =
            !other.program.times_its_store || other.coverage.of_aspect(Aspect::Store).meets(self.trouble);
        other.is_watched_in(self.trouble) && has_its_store
    }

    fn is_well(&self, id: ProcessId, other: &Process) -> bool {
        let is_long_stall =
            |signal: &Signal<'_>| signal.symptom.is_stall() && signal.span.length() >= other.program.sizeable_stall();
        let is_out = |signal: &Signal<'_>| signal.symptom.keeps_it_from_serving() && signal.span.meets(self.trouble);
        self.is_watched(other)
            && !self.observations.begun_in(id, self.trouble).any(is_long_stall)
            && !self.observations.begun_in(id, Span { end: self.trouble.end, ..Span::ALWAYS }).any(is_out)
    }
}
