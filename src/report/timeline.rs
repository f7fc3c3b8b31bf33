//! What happened, in order, with repeats folded: a storm is one entry.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnose::{Diagnosis, Finding, Subject};
use crate::model::{Cause, Downtime, ErrorCode, Happening, ProcessId, Signal, Symptom};
use crate::phrase::{Phrase, phrase};
use crate::products::{Observations, happenings};
use crate::time::{MINUTE, Millis, Moment, Span, SpanSet};

/// Of the hosts with a finding, so many keep rows of their own.
const MOST_TOLD_APART: usize = 3;
/// Like things this close together are one entry. The gap doubles until the entries fit.
const FOLDING_GAP: Millis = MINUTE / 2;

/// In a report, what happens on more hosts than this is told once for all but those with a finding.
const MOST_ALIKE: usize = 3;

/// Of the groups' findings, the worst get an entry.
const MOST_GROUP_ENTRIES: usize = 12;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Entry {
    pub start: Moment,
    pub end: Moment,
    pub host: String,
    /// In a report, the other hosts on which the same happened.
    #[serde(skip)]
    pub more_hosts: Vec<String>,
    /// The group whose finding it is. `host` is then the one that logged it.
    pub group: Option<String>,
    pub what: Phrase,
    /// For failed attempts, the names of their errors.
    pub errors: Vec<&'static str>,
    /// How many lines or stalls were folded into it.
    pub count: usize,
    #[serde(skip)]
    pub states_its_length: bool,
    /// It held all that time, and is no count of things within it.
    #[serde(skip)]
    pub is_a_state: bool,
    /// An outage's length may be only a bound.
    #[serde(skip)]
    pub downtime: Downtime,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clients {
    /// An entry has one host, as the JSON promises.
    Apart,
    Folded,
}

/// One time that something happened.
struct Item {
    process: ProcessId,
    span: Span,
    /// For failed attempts, their error and their number.
    attempts: Option<(ErrorCode, u16)>,
    /// How exact its span is.
    downtime: Downtime,
}

/// At most `most` entries for `window`, if folding can get them that few, and those of the groups' findings: of one
/// `incident`, if it is given.
pub fn timeline(
    observations: &Observations<'_>,
    diagnosis: &Diagnosis,
    incident: Option<usize>,
    clients: Clients,
    window: Span,
    most: usize,
) -> Vec<Entry> {
    let mut topics = items(observations, diagnosis, window);
    if let Some(incident) = incident {
        let suspects = diagnosis.findings_of(incident).into_iter().filter_map(|finding| finding.subject.process());
        topics = with_hosts_folded(topics, &suspects.take(MOST_TOLD_APART).collect());
    } else if clients == Clients::Folded {
        let servers = observations.cluster.with_logs().filter(|(_, process)| !process.role().is_client());
        topics = with_hosts_folded(topics, &servers.map(|(id, _)| id).collect());
    }
    let fold =
        |gap| topics.iter().flat_map(move |(key, items)| folded(items, gap).into_iter().map(move |close| (key, close)));
    let gap = (0..24)
        .map(|doublings| FOLDING_GAP << doublings)
        .find(|gap| fold(*gap).count() <= most.max(topics.len()))
        .unwrap_or(Millis::MAX);
    let mut entries: Vec<Entry> =
        fold(gap).filter_map(|((_, topic), items)| entry(observations, topic, items)).collect();
    let of_groups = diagnosis
        .groups
        .iter()
        .flat_map(|group| &group.findings)
        .filter(|finding| incident.is_none_or(|id| finding.incident == id));
    entries.extend(of_groups.take(MOST_GROUP_ENTRIES).filter_map(|finding| group_entry(observations, finding)));
    entries.sort_by_key(|entry| entry.start.at);
    entries
}

type Topics = BTreeMap<(ProcessId, Happening), Vec<Item>>;

/// What many processes have in common is filed under the first of them.
fn with_hosts_folded(topics: Topics, kept_apart: &BTreeSet<ProcessId>) -> Topics {
    let mut alike: BTreeMap<Happening, Vec<ProcessId>> = BTreeMap::new();
    for (id, happening) in topics.keys().filter(|(id, _)| !kept_apart.contains(id)) {
        alike.entry(*happening).or_default().push(*id);
    }
    let mut folded = Topics::new();
    for ((id, happening), items) in topics {
        let many = alike.get(&happening).filter(|ids| ids.len() > MOST_ALIKE && !kept_apart.contains(&id));
        folded.entry((many.map_or(id, |ids| ids[0]), happening)).or_default().extend(items);
    }
    folded.values_mut().for_each(|items| items.sort_by_key(|item| item.span));
    folded
}

fn group_entry(observations: &Observations<'_>, finding: &Finding) -> Option<Entry> {
    let Subject::Group { name, witness, gist, .. } = &finding.subject else { return None };
    Some(Entry {
        start: finding.start,
        end: finding.end,
        host: observations.cluster.processes[*witness].host.clone(),
        more_hosts: Vec::new(),
        group: Some(name.clone()),
        what: phrase!("happened-to-a-group", group = finding.subject.label(), cause = finding.cause.label(), gist),
        errors: Vec::new(),
        count: 1,
        is_a_state: true,
        downtime: Downtime::Exact,
        states_its_length: finding.cause == Cause::RebalanceStorm,
    })
}

fn items(observations: &Observations<'_>, diagnosis: &Diagnosis, window: Span) -> Topics {
    let mut items = Topics::new();
    let mut add = |id, happening, span: Span, attempts, downtime| {
        if window.meets(span) {
            items.entry((id, happening)).or_default().push(Item { process: id, span, attempts, downtime });
        }
    };
    for (id, process) in observations.cluster.processes.iter().enumerate() {
        let begun = observations.signals[id].iter().take_while(|signal| signal.span.start <= window.end);
        for signal in begun.filter(|signal| window.meets(signal.span)) {
            if let Some(happening) = signal.symptom.happening() {
                add(
                    id,
                    happening,
                    as_logged(signal),
                    None,
                    signal
                        .downtime()
                        .filter(|downtime| signal.symptom.is_down() || *downtime == Downtime::NotBack)
                        .unwrap_or(Downtime::Exact),
                );
            }
        }
        for (happening, at) in happenings(observations, process, window) {
            add(id, happening, Span::point(at), None, Downtime::Exact);
        }
    }
    for (witness, at) in diagnosis.groups.iter().flat_map(|group| &group.rebalances) {
        add(*witness, Happening::Lines("happened-group-rebalance"), Span::point(*at), None, Downtime::Exact);
    }
    for attempt in &observations.attempts[observations.attempts_in(window)] {
        add(
            attempt.client,
            Happening::Lines("happened-send-error"),
            Span::point(attempt.end()),
            Some((attempt.code(), attempt.count)),
            Downtime::Exact,
        );
    }
    items.values_mut().for_each(|items| items.sort_by_key(|item| item.span));
    items
}

/// These two are dated back to when the trouble must have begun. A timeline shows when it was noticed.
fn as_logged(signal: &Signal<'_>) -> Span {
    match signal.symptom {
        Symptom::Expelled => Span::new(signal.line.end(), signal.span.end.max(signal.line.end())),
        Symptom::FellBehind => Span::point(signal.span.end),
        _ => signal.span,
    }
}

fn folded(items: &[Item], gap: Millis) -> Vec<&[Item]> {
    let folded = SpanSet::bridging(items.iter().map(|item| item.span), gap);
    let mut rest = items;
    folded
        .iter()
        .filter_map(|span| rest.split_off(..rest.partition_point(|item| item.span.start <= span.end)))
        .collect()
}

fn entry(observations: &Observations<'_>, happening: &Happening, items: &[Item]) -> Option<Entry> {
    let ids: BTreeSet<ProcessId> = items.iter().map(|item| item.process).collect();
    let mut processes = ids.into_iter().map(|id| &observations.cluster.processes[id]);
    let (process, span) = (processes.next()?, Span::around(items.iter().map(|item| item.span))?);
    let stalls: SpanSet = items.iter().map(|item| item.span).collect();
    let errors: BTreeSet<&str> = items.iter().filter_map(|item| item.attempts).map(|(error, _)| error.name()).collect();
    let lines: usize = items.iter().map(|item| item.attempts.map_or(1, |(_, count)| count.into())).sum();
    let with_the_longest = |id: &'static str, count: usize, longest: Millis| {
        (phrase!("stalls-in-a-timeline", count, stalls = phrase!(id, count), longest), count)
    };
    let (what, count) = match *happening {
        Happening::Timed(id) => with_the_longest(id, lines, items.iter().map(|item| item.span.length()).max()?),
        Happening::Stall(id) => with_the_longest(id, stalls.len(), stalls.longest()),
        Happening::Lines(id) | Happening::State(id) => (phrase!(id, count = lines), lines),
        Happening::Setting(change) => (change.phrase(), lines),
    };
    let moment = |at| observations.cluster.moment(at, process.clock_known);
    Some(Entry {
        start: moment(span.start),
        end: moment(span.end),
        host: process.host.clone(),
        more_hosts: processes.map(|other| other.host.clone()).collect(),
        group: None,
        what,
        errors: errors.into_iter().collect(),
        count,
        downtime: items.iter().map(|item| item.downtime).reduce(Downtime::plus)?,
        is_a_state: matches!(happening, Happening::State(_)) && stalls.len() == 1,
        states_its_length: matches!(happening, Happening::Timed(_) | Happening::Stall(_)) && count == 1,
    })
}
