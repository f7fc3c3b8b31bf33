//! How RocketMQ's processes lie on their hosts, and show who they are.

use std::collections::BTreeSet;

use super::format::RocketMq;
use super::programs::PROGRAMS;
use super::repeats::{attempts_without_their_error, minutes_within_hours, partial_minutes, undone_changes};
use super::store::{SHORTEST_GAP, refusals_for_space};
use crate::cluster::{Deployment, Mention, Process, Program, Replica, UsualNames};
use crate::model::{Event, Events, Identity, Kind, Name, ParsedEvent, ProcessId, Role, Scope, Writer, host_of};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// `BrokerStartup` sets it, unless the settings file has a `listenPort`.
const DEFAULT_PORT: &str = "10911";

/// `pollNameServerInterval` by default.
const ROUTE_REFRESH: Millis = 30 * SECOND;

static NAMES: UsualNames = UsualNames {
    programs: &["broker", "namesrv", "nameserver", "proxy", "rocketmq", "store"],
    stems: &[
        "store|storeerror|stats|watermark|remoting|transaction|protection|filter|lock|commercial|pop|coldctr|proxy",
        "(?:broker|namesrv)(?:_default|_traffic)?",
    ],
    openings: &["(?:rmq_[a-z]+|mq)_gc", "rocketmq[_-]client"],
    labelled_stems: &["store", "broker", "stats", "watermark", "namesrv", "rocketmq_client"],
    log_directory: Some("rocketmqlogs"),
};

impl Deployment for RocketMq {
    fn programs(&self) -> &'static [&'static Program] {
        &PROGRAMS
    }

    fn names(&self) -> &'static UsualNames {
        &NAMES
    }

    fn gc_log_writers(&self, name: &str) -> &'static [Role] {
        if name.contains("mq_") {
            &[Role::RocketBroker, Role::NameServer, Role::RocketController, Role::RocketProxy]
        } else {
            &[]
        }
    }

    /// On JDK 8 the stock scripts give the name server CMS and the broker G1.
    fn role_with_collector(&self, collector: Option<&str>) -> Option<Role> {
        Some(if collector == Some("CMS") { Role::NameServer } else { Role::RocketBroker })
    }

    fn is_trouble(&self, event: &ParsedEvent) -> bool {
        holds_up_sends(&event.kind) || matches!(event.kind, Kind::Watermarks | Kind::DiskFull { .. } | Kind::DiskOk)
    }

    fn boot_address(&self, event: &ParsedEvent) -> Option<Name> {
        match event.kind {
            Kind::Started(identity) if event.writer == Writer::RocketBroker => identity.address,
            _ => None,
        }
    }

    fn repeats(&self, events: &[(usize, &Event)]) -> Vec<usize> {
        partial_minutes(events)
            .chain(minutes_within_hours(events))
            .chain(undone_changes(events))
            .chain(attempts_without_their_error(events))
            .collect()
    }

    /// Tracks a broker's role from events. It changes under DLedger and controllers, and 5.x dumps often lack
    /// `brokerRole`.
    fn learn(&self, process: &mut Process, event: &Event) {
        // A 5.x dump is often cut before the name too.
        if let (Writer::RocketBroker, Kind::Started(Identity { broker: Some(name), .. })) = (event.writer, &event.kind)
        {
            process.set(Scope::Server, "brokerName", *name, event.end());
        }
        let role = match event.kind {
            Kind::RoleChange { master: true } => "SYNC_MASTER",
            Kind::RoleChange { master: false } | Kind::FollowingMaster { .. } => "SLAVE",
            _ => return,
        };
        // With no start in its logs, one that follows a master or is promoted has been a slave all along.
        if process.changes_of("brokerRole").next().is_none()
            && event.kind != (Kind::RoleChange { master: false })
            && process.changes_of("brokerName").next().is_none()
        {
            process.set(Scope::Server, "brokerRole", "SLAVE".into(), Instant::MIN);
        }
        process.set(Scope::Server, "brokerRole", role.into(), event.end());
    }

    fn identify(&self, process: &mut Process, events: &Events, _: Instant) {
        let setting = |key| process.server_setting(key, Instant::MAX).filter(|value| *value != "-1");
        let port = setting("listenPort").or(process.filed.contains_key("brokerIP1").then_some(DEFAULT_PORT));
        let address = setting("brokerIP1").zip(port).map(|(ip, port)| Name::from(&*format!("{ip}:{port}")));
        process.complete_identity(Identity { broker: setting("brokerName").map(Name::from), address });

        process.took_writes = events.traffic().chain(events.others()).any(|event| match &event.kind {
            Kind::Traffic(traffic) => traffic.puts > Some(0),
            kind => matches!(
                kind,
                Kind::PutLatency { puts: 1.., .. }
                    | Kind::PutInLock { .. }
                    | Kind::SlowPut { .. }
                    | Kind::SendQueue { .. }
            ),
        });
        let mut lives =
            events.others().filter(|event| matches!(event.kind, Kind::PreviousStop { .. } | Kind::Watermarks));
        process.begins_with_recovery =
            lives.next().is_some_and(|first| first.kind == Kind::PreviousStop { clean: false });
        let changes: BTreeSet<Instant> =
            process.changes_of("brokerRole").chain(process.changes_of("brokerId")).collect();
        process.was_replica = changes.into_iter().map(|at| (at, is_slave(process, at))).collect();
    }

    fn mentions(&self, processes: &[Process]) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for (id, process) in processes.iter().enumerate() {
            for event in process.events.others() {
                let mention =
                    |label, alias| Mention { alias, at: event.end(), ..Mention::new(id, Role::RocketBroker, label) };
                match event.kind {
                    Kind::Peer(Identity { broker: Some(name), address: Some(address) }) => {
                        mentions.extend([mention(name, Some(address)), mention(address, Some(name))])
                    }
                    Kind::BrokerUnregistered { address, .. } | Kind::BrokerDisconnected { address: Some(address) } => {
                        mentions.push(mention(address, None))
                    }
                    Kind::Unreachable { broker, .. } if process.role() == Role::RocketClient => {
                        mentions.push(mention(broker, None))
                    }
                    Kind::CoordinatorUnreachable { address: Some(address) } if process.role() == Role::RocketBroker => {
                        mentions.push(Mention::new(id, Role::NameServer, address));
                    }
                    _ => {}
                }
            }
        }
        mentions
    }

    /// Clients before 4.5 send to the VIP port, which is two below the broker's own.
    fn twin_of(&self, address: Name) -> Option<Name> {
        let (host, port) = address.rsplit_once(':')?;
        Some(Name::from(&*format!("{host}:{}", port.parse::<u16>().ok()?.checked_add(2)?)))
    }

    fn holding_up_sends(&self, broker: &Process) -> Vec<Span> {
        let lines = |wanted: fn(&Kind) -> bool| broker.events.others().filter(move |event| wanted(&event.kind));
        let pulse = SpanSet::bridging(lines(|kind| *kind == Kind::Watermarks).map(Event::span), SHORTEST_GAP - 1);
        let demotions = lines(|kind| *kind == Kind::RoleChange { master: false });
        let stale_routes = demotions.map(|demotion| demotion.span().pad(0, ROUTE_REFRESH));
        let full = refusals_for_space(0, broker).into_iter().map(|refusal| refusal.span);
        lines(holds_up_sends).map(Event::reach).chain(pulse.gaps()).chain(stale_routes).chain(full).collect()
    }

    fn replica_of(&self, master: ProcessId, processes: &[Process]) -> Option<Replica> {
        let own = &processes[master];
        let is_a_master = |broker: &Process| {
            broker.role() == Role::RocketBroker && broker.has_logs() && !broker.is_replica(Instant::MAX)
        };
        if !is_a_master(own) {
            return None;
        }
        let connected_from = own.others_so_far().rev().find_map(|event| match event.kind {
            Kind::ReplicaConnected { address } => Some(host_of(address)),
            _ => None,
        });
        let others = processes.iter().enumerate().filter(|(id, other)| *id != master && other.role() == own.role());
        let is_there =
            |other: &Process| other.addresses.iter().any(|address| Some(host_of(*address)) == connected_from);
        let follows_it =
            |other: &Process| master_address(other).is_some_and(|address| own.addresses.contains(&address));
        let is_namesake = |other: &Process| other.name.is_some() && other.name == own.name;
        let is_the_only_pair = |other: &Process| {
            let could_follow_it = own.addresses.is_empty() || master_address(other).is_none();
            other.is_replica(Instant::MAX)
                && could_follow_it
                && processes.iter().filter(|broker| is_a_master(broker)).count() == 1
        };
        let may_be_it = |other: &Process| {
            is_namesake(other)
                || follows_it(other)
                || (other.name.is_none() && (is_there(other) || is_the_only_pair(other)))
        };
        let likeliest = others
            .filter(|(_, other)| may_be_it(other))
            .min_by_key(|(_, other)| (!is_there(other), !is_namesake(other)));
        Some(match (likeliest, connected_from) {
            (Some((id, _)), _) => Replica::Known(id),
            (None, Some(host)) => Replica::Absent(host.into()),
            (None, None) => Replica::Absent(format!("replica-of-{}", own.host)),
        })
    }
}

fn master_address(slave: &Process) -> Option<Name> {
    slave.others_so_far().rev().find_map(|event| match event.kind {
        Kind::FollowingMaster { address } => address,
        _ => None,
    })
}

fn holds_up_sends(kind: &Kind) -> bool {
    matches!(kind, Kind::SlowFlush | Kind::PutInLock { .. } | Kind::SlowPut { .. } | Kind::SendQueue { .. })
}

fn is_slave(broker: &Process, at: Instant) -> bool {
    match broker.server_setting("brokerRole", at) {
        Some(role) => role == "SLAVE",
        None => broker.server_setting("brokerId", at).is_some_and(|id| id != "0" && id != "-1"),
    }
}
