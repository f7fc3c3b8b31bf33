//! Sums up the suspects and the failed attempts of an incident, or of all the incidents of one problem.

use std::collections::BTreeSet;

use super::background::Background;
use super::gathering::Gathering;
use super::group_findings::Blame;
use super::impact::{Ledger, client_errors, clients};
use super::loss::Losses;
use super::model::{Finding, Incident};
use super::nearness::QUIET;
use crate::time::{MINUTE, SECOND, Span, SpanSet};

pub struct Incidents<'a> {
    ledger: Ledger<'a>,
    gatherings: &'a [Gathering<'a>],
    /// For each gathering, the places of its attempts.
    attempts: Vec<Vec<usize>>,
    losses: &'a Losses<'a>,
}

impl<'a> Incidents<'a> {
    /// An incident has the attempts that are linked to its suspects, and the unlinked ones near it but for the background.
    pub fn new(
        ledger: Ledger<'a>,
        gatherings: &'a [Gathering<'a>],
        background: &Background,
        losses: &'a Losses<'a>,
    ) -> Self {
        let all = &ledger.observations.attempts;
        let is_loose = |place: &usize| ledger.links[*place].suspect.is_none() && !background.has_attempt(*place);
        let is_the_only_one = gatherings.iter().filter(|gathering| !gathering.members.is_empty()).count() == 1;
        let undated = 0..if is_the_only_one { all.partition_point(|attempt| !attempt.end().is_dated()) } else { 0 };
        let mut taken = BTreeSet::new();
        let places = |Gathering { period, planned, members, .. }: &Gathering<'_>| {
            let linked = members.iter().flat_map(|suspect| suspect.linked(|_| true));
            // Most incidents are a quiet period apart, so each can have half of it on either side. Planned work spans
            // hours in which nothing is its doing.
            let near = ledger.observations.attempts_in(period.pad(QUIET / 2, QUIET / 2)).filter(|_| planned.is_none());
            let loose = near
                .chain(undated.clone())
                .filter(|place| !members.is_empty() && is_loose(place) && taken.insert(*place));
            let mut places = Vec::from_iter(linked.filter_map(|attempt| all.element_offset(attempt)).chain(loose));
            places.sort();
            places.dedup();
            places
        };
        Self { ledger, gatherings, attempts: gatherings.iter().map(places).collect(), losses }
    }

    /// The incidents `ids` as one, under the id of the `worst`. `findings` are those of each incident.
    pub fn summed(&self, worst: usize, ids: &[usize], findings: &[Vec<Finding>]) -> Incident {
        let (cluster, last) = (self.ledger.observations.cluster, ids[ids.len() - 1]);
        let gatherings = ids.iter().map(|id| &self.gatherings[id - 1]);
        let members = Vec::from_iter(gatherings.clone().flat_map(|gathering| &gathering.members));
        let periods: SpanSet = gatherings.map(|gathering| gathering.period).collect();
        let period = periods.hull().unwrap_or(Span::ALWAYS);
        let own = ids.iter().flat_map(|id| &findings[id - 1]);
        let moment = |at| cluster.moment(at, own.clone().any(|finding| finding.start.offset.is_some()));
        let names = |is_a_host: bool| {
            let subjects =
                own.clone().map(|finding| &finding.subject).filter(|subject| subject.host().is_some() == is_a_host);
            Vec::from_iter(BTreeSet::from_iter(subjects.map(|subject| subject.name().to_owned())))
        };
        // A group's own fault fails no send.
        let places = ids.iter().flat_map(|id| &self.attempts[id - 1]).copied();
        let impact = client_errors(self.ledger, places.clone()).filter(|_| !members.is_empty());
        let under_way = SpanSet::bridging(members.iter().map(|suspect| suspect.span), QUIET);
        let victims =
            self.gatherings[worst - 1].groups.iter().filter(|group| matches!(group.blame, Blame::VictimOf(_)));
        Incident {
            id: worst,
            start: moment(period.start),
            end: moment(period.end),
            local_time: moment(period.start).local_time(),
            ongoing: findings[last - 1].iter().any(|finding| finding.ongoing && !finding.is_a_hosts_too),
            planned: self.gatherings[worst - 1].planned.filter(|_| ids.len() == 1),
            hosts: names(true),
            groups: names(false),
            victims: victims.map(|group| group.victim()).collect(),
            times: ids.len(),
            client_errors: impact.as_ref().map(|impact| impact.attempts),
            impact,
            data_loss: self
                .losses
                .in_incident(&periods, &Vec::from_iter(members.iter().map(|suspect| suspect.episode.process))),
            clients: clients(self.ledger.observations, places, &under_way.pad(5 * SECOND, MINUTE)),
        }
    }
}
