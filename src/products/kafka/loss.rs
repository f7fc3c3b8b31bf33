//! Truncation alone is routine, and its absence proves nothing until the old leader is back.

use super::producers::producers;
use super::settings::kafka_version;
use crate::cluster::{Presence, Process};
use crate::model::{DataLoss, Event, Kind, LossStatus, Name, ProcessId, Role, Symptom, topic_of};
use crate::phrase::{Arg, phrase};
use crate::products::observations::Observations;
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// A returning broker truncates as soon as it follows the new leader.
const TRUNCATES_WITHIN: Millis = 5 * MINUTE;

/// A leader that runs learns within this that it was replaced.
const HEARS_WITHIN: Millis = 10 * SECOND;

pub fn losses<'a>(observations: &Observations<'a>, id: ProcessId) -> Vec<DataLoss<'a>> {
    let process = &observations.cluster.processes[id];
    let mut losses: Vec<_> = process.events.others().filter_map(|event| stated(&process.host, event)).collect();
    let mut brokers = observations.cluster.with_role(Role::KafkaBroker);
    let has_peers = brokers.any(|(other, peer)| other != id && peer.presence != Presence::Implied);
    // An orderly stop counts too: it hands each partition to a follower without waiting for it.
    let (absences, down) = (observations.spans(id, Symptom::is_absence), observations.spans(id, Symptom::is_down));
    let still = observations.spans(id, Symptom::is_standstill);
    let leader_of = |partition, span: Span| observations.leaders.at(partition, span.start - SECOND);
    // Its store may come back in another container.
    let heir = observations.cluster.successor_of(id).map(|(_, heir)| heir);
    let has_ended = |absence: Span| process.logged_span().is_none_or(|logs| logs.end < absence.end);
    let returned = |absence| heir.filter(|_| has_ended(absence)).unwrap_or(process);
    for absence in absences.iter().filter(|_| process.role().is_broker()) {
        let led = |partition| leader_of(partition, absence).is_none_or(|leader| Some(leader) == process.name);
        // One that only stood still appends, as it wakes, what its clients have long since sent elsewhere.
        let loss = in_failover(observations, returned(absence), (absence, down.meets(absence)), led);
        losses.extend(loss.filter(|loss| has_peers || loss.status != LossStatus::Unknown));
    }
    // A leader can be replaced without having been away, and go on taking writes until it hears of that.
    let returning = absences.pad(0, TRUNCATES_WITHIN);
    let cuts = process.events.others().filter(|event| matches!(event.kind, Kind::Truncation { .. }));
    let other_cuts = cuts.map(Event::span).filter(|cut| !returning.meets(*cut));
    for handover in SpanSet::bridging(other_cuts, TRUNCATES_WITHIN).iter().map(|cuts| cuts.pad(HEARS_WITHIN, -1)) {
        let led = |partition| leader_of(partition, handover) == process.name;
        losses.extend(
            in_failover(observations, process, (handover, !still.meets(handover)), led)
                .filter(|loss| loss.status != LossStatus::Unknown),
        );
    }
    losses
}

fn stated<'a>(host: &str, event: &'a Event) -> Option<DataLoss<'a>> {
    let (status, reason) = match event.kind {
        Kind::Truncation { partition, offset, committed: true } => {
            let offset = Arg::term(offset.to_string());
            (LossStatus::Confirmed, phrase!("loss-committed-records-dropped", host, partition, offset))
        }
        Kind::UncleanElection { partition } => (LossStatus::Possible, phrase!("loss-unclean-election", partition)),
        _ => return None,
    };
    let (Kind::Truncation { partition, .. } | Kind::UncleanElection { partition }) = event.kind else { return None };
    Some(DataLoss { topics: vec![topic_of(partition.as_str())], ..DataLoss::shown_by(event, status, reason) })
}

/// `answered_all` if its producers got an answer for whatever it had appended.
fn in_failover<'a>(
    observations: &Observations<'a>,
    broker: &'a Process,
    (absence, answered_all): (Span, bool),
    led: impl Fn(Name) -> bool,
) -> Option<DataLoss<'a>> {
    let host = &broker.host;
    let all_producers = observations.cluster.processes.iter().flat_map(|client| producers(client, absence.end));
    let settings = Vec::from_iter(all_producers.filter_map(|producer| producer.setting("acks")));
    let some_wait_for_all = settings.iter().any(|acks| !matches!(*acks, "0" | "1"));
    // An application lists its producers' settings only as it starts.
    let is_unseen = |(_, client): (_, &Process)| {
        producers(client, absence.end).is_empty() && kafka_version(client, absence.end).is_none()
    };
    let has_unseen_producers = observations.cluster.with_logs_as(Role::KafkaClient).any(is_unseen);
    // Which producers wait for the leader alone.
    let acks = match (settings.contains(&"1"), some_wait_for_all) {
        _ if settings.contains(&"0") => "unanswered",
        (false, true) if !has_unseen_producers => return None,
        (true, false) => "all",
        (true, true) => "some",
        (false, _) => "unknown",
    };
    let cuts =
        truncations(broker, absence.pad(0, TRUNCATES_WITHIN), |partition| broker.name.is_some() && led(partition));
    if cuts.is_empty() {
        let is_back = broker.logged_span().is_some_and(|logged| logged.end > absence.end);
        return (!is_back)
            .then(|| DataLoss::new(LossStatus::Unknown, phrase!("loss-return-not-logged", host), absence));
    }

    let place =
        |cut: &Cut<'_>| phrase!("loss-place", partition = cut.partition, offset = Arg::term(cut.offset.to_string()));
    let (partitions, events) = (Arg::list(cuts.iter().map(place)), cuts.iter().map(|cut| cut.event));
    Some(match cuts.iter().filter_map(|cut| cut.records).reduce(u64::saturating_add) {
        Some(records) if acks == "all" && answered_all => {
            let reason = phrase!("loss-acknowledged-records-dropped", host, records, partitions);
            let topics = cuts.iter().map(|cut| topic_of(cut.partition.as_str())).collect();
            DataLoss {
                records: Some(records),
                topics,
                ..DataLoss::new(LossStatus::Confirmed, reason, absence).citing(events)
            }
        }
        _ => {
            let acks = Arg::term(acks);
            DataLoss::new(LossStatus::Possible, phrase!("loss-led-records-dropped", host, partitions, acks), absence)
                .citing(events)
        }
    })
}

struct Cut<'a> {
    event: &'a Event,
    partition: Name,
    offset: u64,
    /// Known when a restart logged where the partition ended.
    records: Option<u64>,
}

fn truncations(broker: &Process, span: Span, led: impl Fn(Name) -> bool) -> Vec<Cut<'_>> {
    let mut ends = std::collections::HashMap::new();
    let mut cuts = Vec::new();
    for event in broker.events.others().within(span) {
        match event.kind {
            Kind::LogEnd { partition, offset } => drop(ends.insert(partition, offset)),
            Kind::Truncation { partition, offset, .. } if led(partition) && !partition.starts_with("__") => {
                let records = ends.remove(&partition).map(|end| end.saturating_sub(offset));
                if records != Some(0) {
                    cuts.push(Cut { event, partition, offset, records });
                }
            }
            _ => {}
        }
    }
    cuts
}
