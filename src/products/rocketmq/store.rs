//! A broker's stalls: the ones that its store logs, and the ones that show only as missing watermarks.

use super::logs::LONGEST_WATERMARK_GAP;
use crate::cluster::Process;
use crate::model::{
    Awaited, Counter, Event, Figure, Kind, Notice, ProcessId, Role, SHORTEST_STALL, Signal, Symptom, Writer,
};
use crate::products::minutes;
use crate::products::observations::Observations;
use crate::stats::is_nearly_all;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// Watermark stamps this far apart mean that a tick was missed, not just rounded.
pub const SHORTEST_GAP: Millis = 3 * SECOND;

/// Longest watermark gap that a wait for a name server explains.
/// `registerBrokerTimeoutMills` is 6 s in 4.x and 24 s in 5.x, and a 3 s query can come before it.
const LONGEST_REGISTRATION: Millis = 30 * SECOND;
/// `cleanResourceInterval` by default.
const CLEANING_PERIOD: Millis = 10 * SECOND;
/// The catalogue's entry for a slave's requests to its master, which wait 3 s each on the watermark's thread.
const FAILED_SYNC: &str = "rocketmq/slave-metadata-sync-failed";
/// Longest gap that one such request leaves without failing: its 3 s and a tick.
const ONE_SYNC: Millis = 4 * SECOND;
/// Wait in the send queue from which requests are shed: the default `waitTimeMillsInSendQueue`.
const SHEDS_FROM_MS: u32 = 200;
/// Wait in the send queue that counts as a backlog: half of the 200 ms after which requests are shed.
const BACKLOG_WAIT_MS: u32 = 100;

pub fn add_store_signals(observations: &mut Observations<'_>) {
    for (id, broker) in observations.cluster.with_role(Role::RocketBroker) {
        add_silences(observations, id, broker);
        let waits = Waits::of(broker, observations.spans(id, Symptom::is_standstill));
        let stalls = broker.events.others().filter_map(|event| stall(event, id, &waits));
        let replica = observations.cluster.directory.replicas.get(&id).copied();
        for signal in stalls
            .chain(refusals_for_space(id, broker))
            .chain(forced_deletions(broker).map(|event| Signal::of(Symptom::ForcedDeletion, event, id)))
        {
            let subject = replica.filter(|_| signal.symptom == Symptom::KeptMasterWaiting).unwrap_or(id);
            observations.signals[subject].push(signal);
        }
    }
}

fn add_silences<'a>(observations: &mut Observations<'a>, id: ProcessId, broker: &'a Process) {
    let runs: Vec<&Event> = broker.events.others().filter(|event| event.kind == Kind::Watermarks).collect();
    let ticking = SpanSet::bridging(runs.iter().map(|run| run.span()), SHORTEST_GAP - 1);
    let down = observations.spans(id, Symptom::is_down);
    for gap in ticking.gaps().filter(|gap| gap.length() <= LONGEST_WATERMARK_GAP && !down.meets(*gap)) {
        let mut at_its_end = broker.events.others().within(Span::point(gap.end).pad(SECOND, SECOND));
        let awaited_name_server = gap.length() <= LONGEST_REGISTRATION
            && at_its_end.any(|event| matches!(event.kind, Kind::CoordinatorUnreachable { .. }));
        let after =
            runs[runs.partition_point(|run| run.end() < gap.end)..].iter().find(|run| run.span().start == gap.end);
        // The watermark's thread also waits for the disk, the name servers and a slave's master.
        if let (Some(first_tick), Some(still)) = (after, without_a_line(broker, gap))
            && !awaited_name_server
            && !awaited_its_master(broker, gap)
        {
            // The tick that was due a second after the last one came at some point of the next stamp's second.
            observations.signals[id]
                .push(Signal::of(Symptom::Silence, first_tick, id).during(still.pad(-3 * SECOND / 2, SECOND / 2)));
        }
    }
}

/// The part of a gap in the watermarks in which no other thread logged either, if that is nearly all of it.
fn without_a_line(broker: &Process, gap: Span) -> Option<Span> {
    let inside = Span { start: gap.start + 2 * SECOND + 1, end: gap.end - SECOND - 1 };
    if inside.start > inside.end {
        return Some(gap);
    }
    let lines = broker.events.but_pauses().within(inside).filter(|event| event.writer != Writer::Collector);
    let counted = minutes(broker, inside).map(|minute| minute.end);
    let noticed = broker.notices.iter().filter_map(|notice| notice.span).flat_map(|span| [span.start, span.end]);
    let logged = lines.map(Event::end).chain(counted).chain(noticed.filter(|at| inside.contains(*at)));
    let moments: SpanSet = logged.chain([gap.start, gap.end]).map(Span::point).collect();
    let longest = moments.gaps().max_by_key(|still| still.length())?;
    is_nearly_all(longest.length() as usize, gap.length() as usize).then_some(longest)
}

fn awaited_its_master(slave: &Process, gap: Span) -> bool {
    let is_a_failed_sync =
        |notice: &&Notice| notice.remark.wording.entry().is_some_and(|entry| entry.id == FAILED_SYNC);
    let mut failing = slave.notices.iter().filter(is_a_failed_sync).filter_map(|notice| notice.span);
    failing.any(|span| span.pad(SECOND, SECOND).meets(gap)) || (slave.is_replica(gap.start) && gap.length() <= ONE_SYNC)
}

fn stall<'a>(event: &'a Event, id: ProcessId, waits: &Waits<'_>) -> Option<Signal<'a>> {
    let signal = |symptom| Signal::of(symptom, event, id);
    Some(match event.kind {
        Kind::SlowFlush | Kind::SlowCommit => signal(Symptom::SlowFlush),
        Kind::PutInLock { at_new_file: true, .. } | Kind::AllocationTimeout => signal(Symptom::NewFileWait),
        Kind::PutInLock { .. } => signal(Symptom::LockHeld),
        Kind::SlowPut { awaited, .. } | Kind::WaitTimeout { awaited } => signal(waits.symptom_of(event, awaited)),
        Kind::CounterWindow { max_ms, .. } if Millis::from(max_ms) < SHORTEST_STALL => return None,
        Kind::CounterWindow { counter: Counter::Flush, .. } => signal(Symptom::FlushWindow),
        Kind::CounterWindow { .. } => signal(Symptom::PutTail),
        Kind::PutLatency { ref buckets, .. } => match buckets.over(SHORTEST_STALL as u32) {
            0 => return None,
            slow => signal(Symptom::PutTail).during(event.span().pad(MINUTE, SECOND)).with(Figure::SlowPuts(slow)),
        },
        Kind::SendQueue { queue_wait_ms: wait @ BACKLOG_WAIT_MS.., queue_size: size } => {
            let limit = waits
                .broker
                .server_setting("waitTimeMillsInSendQueue", event.end())
                .and_then(|limit| limit.parse().ok());
            let sheds = wait >= limit.unwrap_or(SHEDS_FROM_MS);
            signal(Symptom::Backlog).during(event.reach()).with(Figure::Queue { size, sheds })
        }
        Kind::ReplicaLinkExpired | Kind::ReplicaDiverged | Kind::LeaderSilent => signal(Symptom::ReplicationBroken),
        _ => return None,
    })
}

/// Tells what a slow put was waiting for.
struct Waits<'a> {
    broker: &'a Process,
    standstills: SpanSet,
    lock_held: SpanSet,
    replica_timeouts: SpanSet,
}

impl<'a> Waits<'a> {
    fn of(broker: &'a Process, standstills: SpanSet) -> Self {
        let reach_of = |wanted: fn(&Kind) -> bool| {
            broker.events.others().filter(|event| wanted(&event.kind)).map(Event::reach).collect()
        };
        Self {
            broker,
            standstills: standstills.pad(SECOND, SECOND),
            lock_held: reach_of(|kind| matches!(kind, Kind::PutInLock { .. })),
            replica_timeouts: reach_of(|kind| matches!(kind, Kind::WaitTimeout { awaited: Awaited::Replica })),
        }
    }

    fn symptom_of(&self, put: &Event, awaited: Awaited) -> Symptom {
        let is_set = |key, value| self.broker.server_setting(key, put.end()) == Some(value);
        let held_up_here = self.lock_held.covers_most_of(put.span()) || self.standstills.covers_most_of(put.span());
        // Before 4.7.0 the send thread does all the waiting, so the settings have to say for what.
        let is_sync_master = || is_set("brokerRole", "SYNC_MASTER");
        let waits_for_replica =
            || self.replica_timeouts.meets(put.reach()) || (is_sync_master() && is_set("flushDiskType", "ASYNC_FLUSH"));
        match awaited {
            Awaited::Disk => Symptom::DiskWait,
            Awaited::Replica if !held_up_here => Symptom::KeptMasterWaiting,
            Awaited::Unknown if !held_up_here && waits_for_replica() => Symptom::KeptMasterWaiting,
            Awaited::Unknown if is_set("flushDiskType", "SYNC_FLUSH") && !is_sync_master() => Symptom::DiskWait,
            _ => Symptom::SlowPut,
        }
    }
}

/// The line that announces it comes every 10 s whether or not there is a file to delete.
pub fn forced_deletions(broker: &Process) -> impl Iterator<Item = &Event> {
    let is_announced = |deletion: &&Event| {
        let mut before = broker.events.others().within(deletion.span().pad(CLEANING_PERIOD, 0));
        before.any(|event| event.kind == Kind::DeletingByForce)
    };
    broker.events.others().filter(|event| event.kind == Kind::FileDeleted).filter(is_announced)
}

/// From each time that the disk was marked full to when it was marked well again, or to the end of the log.
pub fn refusals_for_space(id: ProcessId, broker: &Process) -> Vec<Signal<'_>> {
    let (mut refusals, mut open) = (Vec::new(), None);
    for event in broker.events.others() {
        match event.kind {
            Kind::DiskFull { disk_percent } if open.is_none() => {
                open = Some(Signal::of(Symptom::WritesRefused, event, id).with(Figure::DiskPercent(disk_percent)))
            }
            Kind::DiskOk | Kind::Starting => {
                refusals.extend(open.take().map(|full| full.during(full.span.join(event.reach()))))
            }
            _ => {}
        }
    }
    let logs_end = broker.logged_span().map_or(Instant::MIN, |logged| logged.end);
    refusals.extend(open.map(|full| full.during(Span::new(full.span.end, logs_end.max(full.span.end)))));
    refusals
}
