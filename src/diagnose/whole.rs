//! A cause that came in several incidents, weighed once more over all of them, so that its figures are totals.

use super::finding;
use super::gathering::Gathering;
use super::link::Linked;
use super::model::{ClientErrors, ClientImpact, Finding, Incident};
use super::suspect::Suspect;
use crate::episode::{Episode, SignalSet};
use crate::products::Observations;
use crate::time::Span;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

use crate::causes::detect;

pub fn wholes(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    linked: &Linked<'_>,
    gatherings: &[Gathering],
) -> Vec<Finding> {
    let mut alike: BTreeMap<_, (BTreeSet<usize>, Vec<usize>)> = BTreeMap::new();
    for (incident, gathering) in gatherings.iter().enumerate() {
        for &place in &gathering.members {
            let (incidents, places) = alike.entry((suspects[place].episode.id, suspects[place].cause())).or_default();
            incidents.insert(incident);
            places.push(place);
        }
    }
    let recurring = alike.into_par_iter().filter(|(_, (incidents, _))| incidents.len() > 1);
    recurring.filter_map(|(_, (_, places))| whole(observations, suspects, linked, &places)).collect()
}

fn whole(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    linked: &Linked<'_>,
    places: &[usize],
) -> Option<Finding> {
    let parts = Vec::from_iter(places.iter().map(|place| &suspects[*place]));
    let worst = &suspects[*places.iter().max_by_key(|place| linked[**place].len())?];
    let mut attempts = Vec::from_iter(places.iter().flat_map(|place| &linked[*place]).copied());
    attempts.sort_by_key(|(attempt, _)| attempt.end());
    let episode = Episode {
        window: Span::around(parts.iter().map(|part| part.episode.window))?,
        signals: SignalSet::of_all(parts.iter().map(|part| &part.episode.signals)),
        left: SignalSet::of_all(parts.iter().map(|part| &part.detection.explains)),
        attempts: attempts.iter().map(|(attempt, _)| *attempt).collect(),
        ..*worst.episode
    };
    let mut detection = detect(worst.rule, &episode)?;
    // What is safe to do depends on the cluster as it was last seen.
    let latest = parts.iter().max_by_key(|part| part.span.end)?;
    detection.actions.clone_from(&latest.detection.actions);
    let whole = Suspect {
        episode: &episode,
        detection,
        span: Span::around(parts.iter().map(|part| part.span))?,
        coincides_with: worst.coincides_with.clone(),
        ..*worst
    };
    let is_beside = |other: &&Suspect<'_>| other.stands && other.episode.id == episode.id;
    Some(finding::finding(observations, &whole, &Vec::from_iter(suspects.iter().filter(is_beside)), &attempts, 0))
}

impl Incident {
    /// Several incidents as one, under the id of the worst. They are in order of time.
    pub fn of_all(id: usize, incidents: &[&Self]) -> Self {
        let (first, last) = (incidents[0], incidents[incidents.len() - 1]);
        let names = |of: fn(&Self) -> &Vec<String>| {
            Vec::from_iter(BTreeSet::from_iter(incidents.iter().flat_map(|incident| of(incident)).cloned()))
        };
        let impact = incidents.iter().filter_map(|incident| incident.impact.clone()).reduce(ClientErrors::plus);
        let mut clients: BTreeMap<&String, ClientImpact> = BTreeMap::new();
        for client in incidents.iter().flat_map(|incident| &incident.clients) {
            clients.entry(&client.host).and_modify(|sum| sum.add(client)).or_insert_with(|| client.clone());
        }
        let losses = incidents.iter().map(|incident| &incident.data_loss);
        Self {
            id,
            start: first.start,
            end: last.end,
            local_time: first.local_time.clone(),
            ongoing: last.ongoing,
            planned: None,
            hosts: names(|incident| &incident.hosts),
            groups: names(|incident| &incident.groups),
            victims: incidents
                .iter()
                .filter(|incident| incident.id == id)
                .flat_map(|worst| worst.victims.clone())
                .collect(),
            client_errors: impact.as_ref().map(|impact| impact.attempts),
            impact,
            clients: clients.into_values().collect(),
            data_loss: losses.max_by_key(|loss| (loss.status, loss.records)).unwrap_or(&first.data_loss).clone(),
            times: incidents.len(),
        }
    }
}

impl ClientErrors {
    fn plus(self, more: Self) -> Self {
        fn summed<K: Ord>(mut counts: BTreeMap<K, usize>, more: BTreeMap<K, usize>) -> BTreeMap<K, usize> {
            more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
            counts
        }
        Self {
            attempts: self.attempts + more.attempts,
            final_failures: self.final_failures.into_iter().chain(more.final_failures).reduce(|a, b| a + b),
            saved_by_retry: self.saved_by_retry.zip(more.saved_by_retry).map(|(a, b)| a + b),
            possibly_stored: self.possibly_stored + more.possibly_stored,
            unconfirmed: self.unconfirmed + more.unconfirmed,
            explained: self.explained + more.explained,
            consistent: self.consistent + more.consistent,
            unexplained: self.unexplained + more.unexplained,
            by_error: summed(self.by_error, more.by_error),
            by_host: summed(self.by_host, more.by_host),
            by_topic: summed(self.by_topic, more.by_topic),
            by_host_and_error: summed(self.by_host_and_error, more.by_host_and_error),
        }
    }
}

impl ClientImpact {
    fn add(&mut self, more: &Self) {
        self.failed_attempts += more.failed_attempts;
        self.final_failures = self.final_failures.into_iter().chain(more.final_failures).reduce(|a, b| a + b);
        self.commit_failures += more.commit_failures;
        self.rebalances += more.rebalances;
        // Times that lie hours apart have no one length.
        self.affected_ms = 0;
    }
}
