//! When a RocketMQ broker may have lost messages that it had acknowledged. No line of its own ever proves that.

use std::collections::{BTreeMap, BTreeSet};

use super::store::forced_deletions;
use super::story::takeover;
use crate::cluster::{Cluster, Process};
use crate::model::{DataLoss, Ending, Event, HostFact, Kind, LossStatus, Name, ProcessId, Signal};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::observations::Observations;
use crate::products::{host_lines, minutes};
use crate::time::Instant;
use crate::time::{MINUTE, Millis, SECOND, Span};

/// Lines further apart than this tell of two losses.
const ONE_LOSS: Millis = 15 * MINUTE;
/// A returning master truncates as soon as it follows the new one.
const TRUNCATES_WITHIN: Millis = 5 * MINUTE;

pub fn losses<'a>(observations: &Observations<'a>, id: ProcessId) -> Vec<DataLoss<'a>> {
    let broker = &observations.cluster.processes[id];
    let host = &broker.host;
    let lines = |wanted: fn(&Kind) -> bool| broker.events.others().filter(move |event| wanted(&event.kind));
    let outages = observations.signals[id].iter().filter(|signal| signal.symptom.is_down());
    let mut losses = Vec::from_iter(outages.filter_map(|outage| in_an_outage(observations, id, outage)));
    losses.extend(each_run(lines(|kind| *kind == Kind::ReplicaDiverged), |_| phrase!("loss-replica-diverged", host)));
    losses.extend(each_run(lines(|kind| *kind == Kind::StoreFileIgnored), |_| phrase!("loss-file-ignored", host)));
    losses.extend(each_run(lines(|kind| *kind == Kind::FlushFailed), |run| failed_flushes(broker, run)));
    losses.extend(each_run(lines(|kind| matches!(kind, Kind::ConsumerOverrun { .. })), |run| unread(host, run)));
    losses.extend(each_run(forced_deletions(broker), |run| phrase!("loss-deleted-by-force", host, files = run.len())));
    losses
}

/// One possible loss for each run of lines.
fn each_run<'a>(lines: impl Iterator<Item = &'a Event>, reason: impl Fn(&[&'a Event]) -> Phrase) -> Vec<DataLoss<'a>> {
    let lines: Vec<&Event> = lines.collect();
    let loss = |run: &[&'a Event]| {
        DataLoss::new(LossStatus::Possible, reason(run), run[0].span().join(run[run.len() - 1].span())).citing([run[0]])
    };
    lines.chunk_by(|earlier, later| later.end() - earlier.end() <= ONE_LOSS).map(loss).collect()
}

fn failed_flushes(broker: &Process, failures: &[&Event]) -> Phrase {
    // A minute's figure that has not halved, half a minute after the first failure, counts puts that came after it.
    let puts_in = |span| {
        let timed = broker.events.others().within(span).filter_map(|event| match event.kind {
            Kind::PutLatency { puts, .. } => Some(u64::from(puts)),
            _ => None,
        });
        timed.chain(minutes(broker, span).filter_map(|minute| minute.puts)).max().unwrap_or(0)
    };
    let (first, last) = (failures[0].end(), failures[failures.len() - 1].end());
    let kept_taking =
        2 * puts_in(Span { start: first + MINUTE / 2, end: last + MINUTE }) > puts_in(Span::ending(first, MINUTE));
    phrase!("loss-flushes-failed", host = &broker.host, times = failures.len(), kept_taking)
}

/// Describes the messages deleted unread, for the group that missed most. No queue is named, so equal offsets count
/// once.
fn unread(host: &str, overruns: &[&Event]) -> Phrase {
    /// The messages skipped, by topic and offset.
    type Gaps = BTreeMap<(Option<Name>, u64), u64>;
    let mut gaps: BTreeMap<Option<Name>, Gaps> = BTreeMap::new();
    for event in overruns {
        if let Kind::ConsumerOverrun { group, topic, offset, skipped } = event.kind {
            gaps.entry(group).or_default().entry((topic, offset)).or_insert(skipped.into());
        }
    }
    let (group, gaps) = gaps.into_iter().max_by_key(|(_, gaps)| gaps.values().sum::<u64>()).unwrap_or_default();
    let topics = Arg::list(gaps.keys().filter_map(|(topic, _)| *topic).collect::<BTreeSet<_>>());
    phrase!("loss-deleted-unread", host, group, topics, messages = gaps.values().sum::<u64>())
}

fn in_an_outage<'a>(observations: &Observations<'a>, id: ProcessId, outage: &Signal<'a>) -> Option<DataLoss<'a>> {
    let (broker, before) = (&observations.cluster.processes[id], outage.span.start - SECOND);
    // A log that begins with the next start has only that start's settings.
    let setting = |key| broker.server_setting(key, before).or(broker.server_setting(key, outage.span.end));
    let is_set = |key, value| setting(key) == Some(value);
    // DLedger acknowledges only what a majority holds, and a slave acknowledges nothing.
    let is_under_dledger =
        |member: &Process| member.server_setting("enableDLegerCommitLog", Instant::MAX) == Some("true");
    if is_under_dledger(broker) || broker.is_replica(before) || !broker.role().is_broker() {
        return None;
    }
    let host = &broker.host;
    let possible = |reason, line| Some(DataLoss::new(LossStatus::Possible, reason, outage.span).citing([line]));
    let waited_for_slaves = is_set("allAckInSyncStateSet", "true");
    let came_back_as_a_slave = broker.is_replica(outage.span.end + TRUNCATES_WITHIN);
    match (cut_back(broker, outage.span), takeover(observations.cluster, id, outage.span)) {
        (Some((bytes @ 1.., line)), _) if !waited_for_slaves => {
            return possible(phrase!("loss-cut-back", host, bytes = Arg::Bytes(bytes as f64)), line);
        }
        // Its successor has all that it had.
        (Some(_), _) => return None,
        (None, Some((successor, _))) if waited_for_slaves || is_under_dledger(successor) => return None,
        (None, Some((successor, _))) => {
            return possible(phrase!("loss-failover-unseen", host, successor = &successor.host), outage.line.event());
        }
        (None, None) if came_back_as_a_slave && !waited_for_slaves => {
            return possible(phrase!("loss-failover-unseen", host, successor = None::<&str>), outage.line.event());
        }
        (None, None) => {}
    }
    if !outage.symptom.is_a_crash() {
        None
    } else if is_set("transientStorePoolEnable", "true") {
        possible(phrase!("loss-crash-with-pool", host), outage.line.event())
    } else if is_set("flushDiskType", "SYNC_FLUSH") || host_ran_on(observations.cluster, broker, outage.span) {
        None
    } else {
        possible(phrase!("loss-crash-before-flush", host), outage.line.event())
    }
}

/// Whether the host recorded how the process ended, and no reboot. Its page cache then kept what was not flushed.
fn host_ran_on(cluster: &Cluster, broker: &Process, outage: Span) -> bool {
    let facts = Vec::from_iter(host_lines(cluster, broker, outage.pad(MINUTE, 0)).map(|line| line.fact));
    facts.iter().any(|fact| matches!(fact, HostFact::Ended(_))) && !facts.contains(&HostFact::Ended(Ending::Rebooted))
}

/// How many bytes it dropped to match its new master, if it logged where its commit log ended and where it was to end.
fn cut_back(broker: &Process, outage: Span) -> Option<(u64, &Event)> {
    let mut end = None;
    for event in broker.events.others().within(outage.pad(0, TRUNCATES_WITHIN)) {
        match event.kind {
            Kind::StoreEnd { offset } => end = Some(offset),
            Kind::StoreTruncation { offset } => return Some((end?.saturating_sub(offset), event)),
            _ => {}
        }
    }
    None
}
