//! Whether acknowledged messages were lost, in each incident and in all the logs.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::evidence::Evidence;
use super::nearness::NEARBY;
use crate::cluster::{Cluster, Presence, Process};
use crate::model::{Action, DataLoss, LossStatus};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};
use crate::products::{Observations, log_name, product_of};
use crate::time::MINUTE;
use crate::time::{Moment, Span, SpanSet};

/// Most losses to tell one by one. An unclean election can make one for each partition.
const MOST_TOLD: usize = 3;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LossReport {
    pub status: LossStatus,
    pub reason: Phrase,
    pub records: Option<u64>,
    /// Those of the lost records, as far as the lines name them.
    pub topics: Vec<&'static str>,
    pub evidence: Vec<Evidence>,
    #[serde(skip)]
    pub times: Vec<Moment>,
}

impl LossReport {
    /// How to get lost records back.
    pub fn remedy(&self) -> Option<Action> {
        let times = self.times.iter().map(|time| at(*time, Shown::DayAndSecond)).filter(Arg::is_known);
        let (topics, time) = (Arg::list(self.topics.iter().copied()), Arg::list(times));
        let is_known = self.status == LossStatus::Confirmed && topics.is_known() && time.is_known();
        is_known.then(|| Action::now(phrase!("loss-resend", topics, time)))
    }

    pub fn is_alarming(&self) -> bool {
        self.status >= LossStatus::Possible
    }
}

pub struct Losses<'a> {
    cluster: &'a Cluster,
    all: Vec<DataLoss<'a>>,
}

impl<'a> Losses<'a> {
    pub fn of(observations: &Observations<'a>) -> Self {
        let processes = observations.cluster.processes.iter().enumerate();
        let all = processes.flat_map(|(id, process)| product_of(process).losses(observations, id)).collect();
        Self { cluster: observations.cluster, all }
    }

    /// The report on data loss for an incident. `troubled` are the processes that have a finding in it.
    pub fn in_incident(&self, periods: &SpanSet, troubled: &[&Process]) -> LossReport {
        let near = periods.pad(NEARBY, NEARBY);
        self.worst(|loss| near.meets(loss.span)).unwrap_or_else(|| self.none_shown(troubled.iter().copied(), &near))
    }

    pub fn in_all<'r>(&self, incidents: impl Iterator<Item = &'r LossReport>) -> LossReport {
        let in_doubt = incidents.filter(|incident| incident.status == LossStatus::Unknown);
        self.worst(|_| true)
            .or(in_doubt.map(|incident| report(incident.status, incident.reason.clone())).next())
            .unwrap_or_else(|| {
                self.none_shown(
                    self.cluster.processes.iter().filter(|process| process.has_logs()),
                    &Span::ALWAYS.into(),
                )
            })
    }

    /// The worst of those that are at least possible, and belong to none of these periods.
    pub fn outside(&self, periods: &[Span]) -> Option<LossReport> {
        let is_apart = |loss: &DataLoss<'_>| !periods.iter().any(|period| period.pad(NEARBY, NEARBY).meets(loss.span));
        self.worst(is_apart).filter(LossReport::is_alarming)
    }

    fn worst(&self, wanted: impl Fn(&DataLoss<'a>) -> bool) -> Option<LossReport> {
        let losses = self.all.iter().filter(|loss| wanted(loss));
        let records = losses.clone().filter_map(|loss| loss.records).reduce(u64::saturating_add);
        let topics = Vec::from_iter(BTreeSet::from_iter(losses.clone().flat_map(|loss| loss.topics.iter().copied())));
        let status = losses.clone().map(|loss| loss.status).max()?;
        let mut gravest = Vec::from_iter(losses.filter(|loss| loss.status == status));
        gravest.sort_by_key(|loss| Reverse(loss.records));
        gravest.truncate(if status >= LossStatus::Possible { usize::MAX } else { 1 });
        let mut told: Vec<Phrase> = gravest.iter().take(MOST_TOLD).map(|loss| loss.reason.clone()).collect();
        told.dedup();
        let more = Some(gravest.len() - told.len()).filter(|more| *more > 0).map(|times| phrase!("loss-more", times));
        let starts = SpanSet::bridging(gravest.iter().map(|loss| Span::point(loss.span.start)), MINUTE);
        Some(LossReport {
            records,
            topics,
            evidence: Evidence::of(self.cluster, gravest.iter().flat_map(|loss| loss.evidence.iter().copied())),
            times: starts.iter().map(|together| self.cluster.moment(together.start, true)).collect(),
            ..report(status, Phrase::of(Arg::sentences(told.into_iter().chain(more))))
        })
    }

    /// The report when no loss was found: "none seen" only if these brokers' logs could have shown one, or else
    /// unknown.
    fn none_shown<'p>(&self, processes: impl Iterator<Item = &'p Process>, periods: &SpanSet) -> LossReport {
        if !self.cluster.with_logs().any(|(_, process)| process.role().is_broker()) {
            return report(LossStatus::Unknown, phrase!("loss-no-broker-log"));
        }
        let read_in_part = self.cluster.files.iter().filter(|file| file.warning.is_some());
        let is_unwatched = |broker: &&Process| {
            read_in_part
                .clone()
                .any(|file| file.host.as_ref() == Some(&broker.host) && file.name() == broker.program.main_log)
                || !periods.iter().all(|period| broker.coverage.of_aspect(broker.program.watched_by).meets(period))
        };
        let brokers = processes.filter(|process| process.role().is_broker() && process.presence != Presence::Implied);
        let unwatched: Vec<&Process> = brokers.filter(is_unwatched).collect();
        let Some(first) = unwatched.first() else { return report(LossStatus::NoneSeen, phrase!("loss-none-seen")) };
        let hosts = Arg::list(unwatched.iter().map(|broker| &broker.host).collect::<BTreeSet<_>>());
        report(
            LossStatus::Unknown,
            phrase!("loss-not-covered", hosts, log = log_name(first.program.watched_by, first.program)),
        )
    }
}

fn report(status: LossStatus, reason: Phrase) -> LossReport {
    LossReport { status, reason, records: None, topics: Vec::new(), evidence: Vec::new(), times: Vec::new() }
}
