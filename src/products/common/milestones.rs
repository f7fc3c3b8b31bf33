//! Which lines bear on a server's life: its own, and what others say of it.

use super::life::{FEWEST_REFUSALS, Milestone, REGISTRATION_PERIOD, STARTING_TIME, Sign};
use crate::cluster::{Cluster, Process};
use crate::model::{ErrorCode, Event, Events, HostFact, Kind, Name, ProcessId, Stop, Writer, broker_ids};
use crate::products::host_lines;
use crate::time::{DAY, Instant, MINUTE, Millis, SECOND, Span};

/// Kafka says how many partitions it loaded within this long of beginning to recover them.
const LOADING_NOTHING: Millis = 30 * SECOND;

/// A connection that takes longer to fail has timed out, which it also does on a broker that only stands still.
const REFUSED_WITHIN: Millis = SECOND;
/// How long after a broker's last line "no broker running" still shows that it died.
/// Logs that ended earlier may be copies, or those of a broker that was moved.
const FRESH_LOGS: Millis = DAY;
/// A kill this soon after a broker's last line is its own. A later one may be another JVM's, after the logs were copied.
const KILLED_WITHIN: Millis = 2 * SECOND;

/// A line and the process that wrote it. The end of a file or of a GC log has none.
pub type Source<'a> = Option<(&'a Event, ProcessId)>;
pub type Milestones<'a> = Vec<Milestone<Source<'a>>>;

/// What the others say of each process.
pub fn hearsay(cluster: &Cluster) -> Vec<Milestones<'_>> {
    let mut hearsay: Vec<Milestones<'_>> = vec![Vec::new(); cluster.processes.len()];
    for (witness, process) in cluster.processes.iter().enumerate() {
        let refusal = Sign::Refuses { witness, is_a_server: !process.role().is_client() };
        for event in process.of_all_times().flat_map(|events| events.others().chain(events.send_errors())) {
            let mut say = |label: Name, sign| {
                let subject = cluster.resolve(label, witness, event.end()).filter(|subject| *subject != witness);
                let milestone = Milestone { at: event.end(), sign, source: Some((event, witness)) };
                subject.into_iter().for_each(|subject| hearsay[subject].push(milestone));
            };
            let mut lost_replica = None;
            match event.kind {
                Kind::ClientError(ref error) if error.error == ErrorCode::SlaveNotAvailable => {
                    let master = error.broker.and_then(|master| cluster.resolve(master, witness, event.end()));
                    lost_replica = master.and_then(|master| cluster.directory.replicas.get(&master));
                }
                Kind::ReplicaDisconnected => lost_replica = cluster.directory.replicas.get(&witness),
                Kind::Unreachable { broker, timed_out: false, .. } => say(broker, refusal),
                Kind::BrokerDisconnected { address: Some(address) } => say(address, departure(process, event, witness)),
                Kind::BrokerUnregistered { address, expired: false, .. } => {
                    say(address, departure(process, event, witness))
                }
                Kind::ClientError(ref error)
                    if error.error == ErrorCode::ConnectFailed && was_refused(process, event) =>
                {
                    error.broker.into_iter().for_each(|broker| say(broker, refusal));
                }
                Kind::PlannedStop { broker } => say(broker, Sign::AnnouncesStop),
                Kind::BrokerRegistered { address } => say(address, Sign::Rejoins),
                Kind::Membership { joined, .. } => broker_ids(joined).for_each(|id| say(id.into(), Sign::Rejoins)),
                _ => {}
            }
            if let Some(replica) = lost_replica {
                hearsay[*replica].push(Milestone { at: event.end(), sign: refusal, source: Some((event, witness)) });
            }
        }
    }
    for (id, absent) in cluster.processes.iter().enumerate().filter(|(_, process)| !process.has_logs()) {
        let last_refusal =
            hearsay[id].iter().filter(|word| matches!(word.sign, Sign::Refuses { .. })).map(|word| word.at).max();
        hearsay[id].extend(last_refusal.and_then(|since| back_in_sync(cluster, absent, since)));
    }
    hearsay
}

/// Whether a failure to connect shows that nothing listened.
pub fn was_refused(client: &Process, failure: &Event) -> bool {
    let mut meanwhile = client.others_within(failure.reach().pad(SECOND, 0));
    failure.length() < REFUSED_WITHIN && !meanwhile.any(|event| event.kind == Kind::ConnectionSnatched)
}

/// The first line from `since` on that lists a broker among the in-sync replicas.
fn back_in_sync<'a>(cluster: &'a Cluster, broker: &Process, since: Instant) -> Option<Milestone<Source<'a>>> {
    let name = broker.name.filter(|_| broker.program.is_numbered)?;
    let lists_it =
        |event: &&Event| matches!(event.kind, Kind::IsrUpdate { brokers } if broker_ids(brokers).any(|id| name == id));
    let first_of = |(witness, process): (ProcessId, &'a Process)| {
        let line = process.events.but_pauses().within(Span::new(since, Instant::MAX)).find(lists_it)?;
        Some(Milestone { at: line.end(), sign: Sign::Rejoins, source: Some((line, witness)) })
    };
    cluster.with_logs().filter_map(first_of).min_by_key(|milestone| milestone.at)
}

/// Why a name server dropped a broker, by its lines of that second. It closes an expired connection itself.
fn departure(server: &Process, line: &Event, witness: ProcessId) -> Sign {
    let lines = || server.others_within(line.span().pad(SECOND, 0));
    if lines().any(|event| matches!(event.kind, Kind::BrokerUnregistered { expired: true, .. })) {
        Sign::Refuses { witness, is_a_server: true }
    } else if lines().any(|event| matches!(event.kind, Kind::BrokerDisconnected { .. })) {
        Sign::Disconnects { witness }
    } else {
        Sign::Unregisters { witness }
    }
}

/// All milestones of a process, from its own logs and from others' (`hearsay`), in order of time.
pub fn milestones<'a>(cluster: &'a Cluster, id: ProcessId, hearsay: Milestones<'a>) -> Milestones<'a> {
    let process = &cluster.processes[id];
    let mut all = own_lines(cluster, id);
    let logs_end = process.last_line;
    let ends = process.file_ends.iter().copied().chain(logs_end);
    all.extend(ends.map(|at| Milestone { at, sign: Sign::Logs, source: None }));
    all.extend(hearsay.iter().map(|word| Milestone { sign: weighed(word, &hearsay, logs_end), ..*word }));
    all.extend(found_gone(cluster, id));
    // A line without a date, as in nohup.out, cannot be put in order with those that have one.
    if process.has_dated_events() {
        all.retain(|milestone| milestone.at.is_dated());
    }
    all.sort_by_key(|milestone| milestone.at);
    // A quick start fits into one stamp, and its lines are in several files.
    for moment in all.chunk_by_mut(|a, b| a.at == b.at).filter(|moment| moment.iter().any(|it| it.sign == Sign::Ready))
    {
        moment.sort_by_key(|milestone| !matches!(milestone.sign, Sign::Begins { .. } | Sign::Recovers { .. }));
    }
    all
}

/// A name server drops a broker for many reasons. If the broker has no later line of its own, and then refuses its
/// clients, the name server's line tells how it ended.
fn weighed<T>(word: &Milestone<T>, hearsay: &[Milestone<T>], logs_end: Option<Instant>) -> Sign {
    let (Sign::Disconnects { witness } | Sign::Unregisters { witness }) = word.sign else { return word.sign };
    let soon_after = Span::point(word.at).pad(SECOND, REGISTRATION_PERIOD);
    let is_refused =
        |other: &&Milestone<T>| matches!(other.sign, Sign::Refuses { .. }) && soon_after.contains(other.at);
    let is_unlogged = logs_end.is_none_or(|end| end <= word.at + SECOND);
    match word.sign {
        Sign::Unregisters { .. } if logs_end.is_none() => Sign::AnnouncesStop,
        Sign::Disconnects { .. }
            if is_unlogged && hearsay.iter().filter(is_refused).nth(FEWEST_REFUSALS - 1).is_some() =>
        {
            Sign::Dies(Stop::BrokeOff)
        }
        _ => Sign::Refuses { witness, is_a_server: true },
    }
}

/// Its host recorded a kill just as its logs end, or had no broker running afterwards.
fn found_gone(cluster: &Cluster, id: ProcessId) -> Option<Milestone<Source<'_>>> {
    let process = &cluster.processes[id];
    let last_line = process.last_line.filter(|_| process.role().is_broker())?;
    let afterwards = Span::new(last_line, last_line + FRESH_LOGS).intersect(cluster.window)?;
    let killed = host_lines(cluster, process, Span::point(last_line).pad(SECOND, KILLED_WITHIN))
        .find(|each| each.is_surely_timed && matches!(each.fact, HostFact::Ended(ending) if ending.is_a_kill()));
    let absent = || host_lines(cluster, process, afterwards).find(|each| each.fact == HostFact::NoBrokerRunning);
    let line = killed.or_else(absent)?.line;
    let sign = Sign::FoundGone { would_have_said: process.program.logs_its_shutdown && cluster.has_main_log(process) };
    Some(Milestone { at: line.end().max(last_line), sign, source: Some((line.event(), id)) })
}

fn own_lines(cluster: &Cluster, id: ProcessId) -> Milestones<'_> {
    let process = &cluster.processes[id];
    let mut lines: Milestones<'_> = Vec::new();
    let mut reader = Reader { process, files_that_follow_on: Vec::new(), cluster_id: None };
    for event in process.of_all_times().flat_map(Events::but_pauses).filter(|event| event.writer != Writer::Collector) {
        let Some(sign) = reader.sign_of(event) else { continue };
        if let (Sign::Begins { .. } | Sign::Recovers { .. }, Some(last)) = (sign, lines.last()) {
            let collected = last_collection(cluster, process, Span::new(last.at, event.end()));
            lines.extend(collected.map(|at| Milestone { at, sign: Sign::Logs, source: None }));
        }
        let milestone = Milestone { at: event.end(), sign, source: Some((event, id)) };
        match lines.as_mut_slice() {
            // Two a minute say as much as thousands.
            [.., first, last]
                if is_plain(sign) && [first.sign, last.sign] == [sign; 2] && milestone.at - first.at < MINUTE =>
            {
                *last = milestone;
            }
            _ => lines.push(milestone),
        }
    }
    lines
}

fn is_plain(sign: Sign) -> bool {
    matches!(sign, Sign::Logs | Sign::Serves { .. })
}

/// The last GC pause in a quiet period, since a JVM that only collects writes nothing else.
/// Pauses just before a start are skipped if they may be the next JVM's, in a new file.
fn last_collection(cluster: &Cluster, process: &Process, quiet: Span) -> Option<Instant> {
    let is_the_old_jvms = |pause: &&Event| {
        let file = cluster.files[pause.when.file as usize].span;
        quiet.end - pause.end() > STARTING_TIME
            || file.is_some_and(|file| file.start <= quiet.start && file.end < quiet.end)
    };
    process.of_all_times().flat_map(|events| events.pauses().within(quiet)).rev().find(is_the_old_jvms).map(Event::end)
}

struct Reader<'a> {
    process: &'a Process,
    /// The files that have shown the end of a run since the last start.
    files_that_follow_on: Vec<u32>,
    cluster_id: Option<Name>,
}

impl Reader<'_> {
    fn sign_of(&mut self, event: &Event) -> Option<Sign> {
        Some(match &event.kind {
            Kind::LastLine => {
                self.files_that_follow_on.push(event.when.file);
                Sign::Logs
            }
            // Only brokers log their shutdown, so for the others its absence says nothing.
            Kind::Starting => {
                let follows_on = std::mem::take(&mut self.files_that_follow_on).contains(&event.when.file);
                Sign::Begins { follows_on: follows_on && self.process.program.logs_its_shutdown }
            }
            Kind::PreviousStop { .. } if self.found_nothing_to_recover(event) => return None,
            Kind::PreviousStop { clean } => Sign::Recovers { was_clean: *clean },
            Kind::Settings { values, .. } => {
                let (_, id) = values.iter().find(|(key, _)| *key == "cluster.id")?;
                self.cluster_id.replace(*id).filter(|earlier| earlier != id).map(|_| Sign::JoinsNewCluster)?
            }
            Kind::Started(_) => Sign::Ready,
            Kind::StartFailed | Kind::IdTaken => Sign::FailsToStart,
            // RocketMQ prints why `start` failed to standard error, and logs only the hook that its exit runs.
            Kind::Stopping => Sign::Stops { ends_a_start: event.writer == Writer::RocketBroker },
            Kind::Halted => Sign::Dies(Stop::Halted),
            Kind::Killed => Sign::Dies(Stop::Killed),
            Kind::Watermarks => Sign::Pulse,
            Kind::SessionTimeout => Sign::Serves { for_the_last: event.length() },
            Kind::PutLatency { .. } | Kind::IsrShrink { .. } | Kind::IsrUpdate { .. } | Kind::Alive => {
                Sign::Serves { for_the_last: 0 }
            }
            Kind::Group(_) | Kind::Rebalance { .. } if event.writer == Writer::KafkaServer => {
                Sign::Serves { for_the_last: 0 }
            }
            Kind::Identity(_)
            | Kind::StoreEnd { .. }
            | Kind::ClockReading { .. }
            | Kind::SessionOpened { .. }
            | Kind::StartError => {
                return None;
            }
            _ => Sign::Logs,
        })
    }

    /// Whether the recovery loaded no partitions. Kafka 2.6 to 3.4 also "recover" an empty directory.
    fn found_nothing_to_recover(&self, recovery: &Event) -> bool {
        let mut soon = self.process.others_within(recovery.span().pad(0, LOADING_NOTHING));
        soon.any(|next| matches!(next.kind, Kind::LogsLoaded { partitions: 0 }))
    }
}
