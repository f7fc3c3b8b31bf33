//! A broker's stalls: the ones that its store logs, and the ones that show only as missing watermarks.

use crate::cluster::{Fact, Process};
use crate::parse::{Awaited, Counter, Kind, Writer, puts_over};
use crate::systems::{Observations, ProcessId, Sign, Signal};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// Watermark stamps this far apart mean that a tick was missed, not just rounded.
const SHORTEST_GAP: Millis = 3 * SECOND;
/// A longer gap is a lost file.
const LONGEST_GAP: Millis = 10 * MINUTE;
/// `registerBrokerTimeoutMills` is 6 s in 4.x and 24 s in 5.x, and a 3 s query can come before it.
const LONGEST_REGISTRATION: Millis = 30 * SECOND;
/// Half of the 200 ms after which requests are shed.
const BACKLOG_WAIT_MS: u32 = 100;
/// `waitTimeMillsInSendQueue` by default.
const SHEDDING_MS: u32 = 200;

pub fn add_silences<'a>(observations: &mut Observations<'a>, id: ProcessId, broker: &'a Process) {
    let runs: Vec<&Fact> = broker.facts.others().filter(|fact| fact.kind == Kind::Watermarks).collect();
    let ticking = SpanSet::bridging(runs.iter().map(|run| run.span()), SHORTEST_GAP - 1);
    let down = observations.spans(id, Sign::is_down);
    for gap in ticking.gaps().filter(|gap| gap.length() <= LONGEST_GAP && !down.meets(*gap)) {
        // The watermark's thread also writes to disk and waits for name servers. If another thread logged, only it was stuck.
        let inside = Span { start: gap.start + 2 * SECOND + 1, end: gap.end - SECOND - 1 };
        let others_ran =
            inside.start <= inside.end && broker.facts_in(inside).iter().any(|fact| fact.writer != Writer::Collector);
        let mut at_its_end = broker.facts.others().within(Span::point(gap.end).pad(SECOND, SECOND));
        let awaited_name_server = gap.length() <= LONGEST_REGISTRATION
            && at_its_end.any(|fact| matches!(fact.kind, Kind::CoordinatorUnreachable { .. }));
        let after =
            runs[runs.partition_point(|run| run.end() < gap.end)..].iter().find(|run| run.span().start == gap.end);
        if let (Some(first_tick), false) = (after, others_ran || awaited_name_server) {
            // The tick that was due a second after the last one came at some point of the next stamp's second.
            observations.signals[id]
                .push(Signal::of(Sign::Silence, first_tick, id).during(gap.pad(-3 * SECOND / 2, SECOND / 2)));
        }
    }
}

pub fn add_store_signals<'a>(observations: &mut Observations<'a>, id: ProcessId, broker: &'a Process) {
    let standstills = observations.spans(id, Sign::is_standstill).pad(SECOND, SECOND);
    let reach_of = |wanted: fn(&Kind) -> bool| -> SpanSet {
        broker.facts.others().filter(|fact| wanted(&fact.kind)).map(Fact::reach).collect()
    };
    let lock_held = reach_of(|kind| matches!(kind, Kind::PutInLock { .. }));
    let replica_timeouts = reach_of(|kind| matches!(kind, Kind::WaitTimeout { awaited: Awaited::Replica }));
    let mut full_since: Option<&Fact> = None;
    let mut signals = Vec::new();
    for fact in broker.facts.others() {
        let is_set = |key, value| broker.server_setting(key, fact.end()) == Some(value);
        let sign = match &fact.kind {
            Kind::SlowFlush | Kind::SlowCommit => Sign::SlowFlush,
            Kind::PutInLock { at_new_file: true, .. } | Kind::AllocationTimeout => Sign::NewFileWait,
            Kind::PutInLock { .. } => Sign::LockHeld,
            Kind::SlowPut { awaited, .. } | Kind::WaitTimeout { awaited } => {
                let held_up_here = lock_held.covers_most_of(fact.span()) || standstills.covers_most_of(fact.span());
                // Before 4.7.0 the send thread does all the waiting, so the settings have to say for what.
                let waits_for_replica = || {
                    replica_timeouts.meets(fact.reach())
                        || (is_set("brokerRole", "SYNC_MASTER") && is_set("flushDiskType", "ASYNC_FLUSH"))
                };
                match awaited {
                    Awaited::Disk => Sign::DiskWait,
                    Awaited::Replica if !held_up_here => Sign::KeptMasterWaiting,
                    Awaited::Unknown if !held_up_here && waits_for_replica() => Sign::KeptMasterWaiting,
                    Awaited::Unknown
                        if is_set("flushDiskType", "SYNC_FLUSH") && !is_set("brokerRole", "SYNC_MASTER") =>
                    {
                        Sign::DiskWait
                    }
                    _ => Sign::SlowPut,
                }
            }
            Kind::CounterWindow { max_ms, counter, .. } if *max_ms >= SHEDDING_MS => {
                if *counter == Counter::Flush {
                    Sign::FlushWindow
                } else {
                    Sign::PutTail
                }
            }
            Kind::PutLatency { buckets, .. } if puts_over(buckets, SHEDDING_MS) > 0 => {
                signals.push(Signal::of(Sign::PutTail, fact, id).during(fact.span().pad(MINUTE, SECOND)));
                continue;
            }
            Kind::SendQueue { queue_wait_ms, .. } if *queue_wait_ms >= BACKLOG_WAIT_MS => {
                signals.push(Signal::of(Sign::Backlog, fact, id).during(fact.reach()));
                continue;
            }
            Kind::ReplicaLinkExpired | Kind::ReplicaDiverged | Kind::LeaderSilent => Sign::ReplicationBroken,
            Kind::DiskFull { .. } => {
                full_since = full_since.or(Some(fact));
                continue;
            }
            Kind::DiskOk | Kind::Starting => {
                signals.extend(
                    full_since
                        .take()
                        .map(|full| Signal::of(Sign::WritesRefused, full, id).during(full.span().join(fact.reach()))),
                );
                continue;
            }
            _ => continue,
        };
        signals.push(Signal::of(sign, fact, id));
    }
    let end = Span::point(broker.coverage.any().hull().map_or(Instant::MIN, |logged| logged.end));
    signals.extend(
        full_since.map(|full| {
            Signal::of(Sign::WritesRefused, full, id).during(Span::new(full.end(), end.end.max(full.end())))
        }),
    );

    let replica = observations.directory.replicas.get(&id).copied();
    for signal in signals {
        let subject = replica.filter(|_| signal.sign == Sign::KeptMasterWaiting).unwrap_or(id);
        observations.signals[subject].push(signal);
    }
}
