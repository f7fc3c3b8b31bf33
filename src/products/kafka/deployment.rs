//! How Kafka's processes lie on their hosts, and show who they are.

use super::format::Kafka;
use super::programs::{CONTROLLER, PROGRAMS};
use super::repeats::{echoed_poll_timeouts, late_environments, retries_without_a_reason, second_timeout_lines};
use crate::cluster::{Deployment, Mention, Process, Program, UsualNames};
use crate::model::{Event, Events, Identity, Kind, Name, ParsedEvent, Role, System, broker_ids};
use crate::time::{Instant, Span};

static NAMES: UsualNames = UsualNames {
    programs: &["controller", "kafka", "zookeeper", "zk"],
    stems: &["server", "controller", "sta[tg]e-change", "log-cleaner"],
    openings: &["kafkaServer", "zookeeper[-.]", r"kafka-(?:request|authorizer)\.", r"ss\.txt"],
    labelled_stems: &["server", "controller"],
    log_directory: None,
};

impl Deployment for Kafka {
    fn programs(&self) -> &'static [&'static Program] {
        &PROGRAMS
    }

    fn names(&self) -> &'static UsualNames {
        &NAMES
    }

    fn gc_log_writers(&self, name: &str) -> &'static [Role] {
        if name.contains("zookeeper") {
            &[Role::ZooKeeper]
        } else if name.contains("kafkaserver") {
            &[Role::KafkaBroker]
        } else {
            &[]
        }
    }

    fn is_trouble(&self, event: &ParsedEvent) -> bool {
        matches!(
            event.kind,
            Kind::SessionTimeout
                | Kind::BrokerFenced { .. }
                | Kind::Membership { .. }
                | Kind::IsrShrink { .. }
                | Kind::LeaderElected { .. }
                | Kind::Unreachable { .. }
                | Kind::CommitFailed
                | Kind::PollTimeout { .. }
                | Kind::Rebalance { .. }
                | Kind::ConsumerEvicted { .. }
        )
    }

    fn repeats(&self, events: &[(usize, &Event)]) -> Vec<usize> {
        second_timeout_lines(events)
            .chain(echoed_poll_timeouts(events))
            .chain(late_environments(events))
            .chain(retries_without_a_reason(events))
            .collect()
    }

    fn identify(&self, process: &mut Process, events: &Events, until: Instant) {
        let so_far = Span::new(Instant::MIN, until);
        let as_leader = latest_id_as_leader(events, so_far);
        if let Some((at, id)) = as_leader {
            let says_its_id = |event: &Event| matches!(event.kind, Kind::Started(identity) | Kind::Identity(identity) if identity.broker.is_some());
            if !events.others().within(so_far).any(|event| event.end() > at && says_its_id(event)) {
                process.name = Some(id);
            }
        }

        let setting = |key| process.server_setting(key, Instant::MAX).filter(|value| *value != "-1");
        let first_listener = |key| Some(setting(key)?.split(',').next()?.split_once("://")?.1);
        let address = first_listener("advertised.listeners")
            .or(first_listener("listeners"))
            .filter(|address| !address.starts_with(':'));
        let id = setting("node.id").or(setting("broker.id"));
        let is_only_a_controller = match setting("process.roles") {
            Some(roles) => roles.contains("controller") && !roles.contains("broker"),
            // In 4.0 only a node with a broker in it logs its settings, which it does late in its start.
            None => {
                let mut later =
                    events.others().within(so_far).skip_while(|event| event.kind != Kind::ControllerStarting);
                as_leader.is_none() && later.any(|event| matches!(event.kind, Kind::Started(_) | Kind::StartFailed))
            }
        };
        process.complete_identity(Identity { broker: id.map(Name::from), address: address.map(Name::from) });
        if is_only_a_controller {
            process.program = &CONTROLLER;
        }
    }

    fn mentions(&self, processes: &[Process]) -> Vec<Mention> {
        // A consumer that logged its own overrun needs no stand-in.
        let is_overrun = |event: &Event| matches!(event.kind, Kind::PollTimeout { .. });
        let consumers_logged =
            processes.iter().any(|process| process.role().is_client() && process.events.others().any(is_overrun));
        let mut mentions = Vec::new();
        for (by, process) in processes.iter().enumerate() {
            let broker = |id: &str| Mention::new(by, Role::KafkaBroker, id.into());
            for event in process.events.others() {
                match event.kind {
                    Kind::Unreachable { broker: id, address, .. } if process.role().system() == Some(System::Kafka) => {
                        mentions.push(Mention { alias: address, ..broker(&id) })
                    }
                    Kind::BrokerFenced { broker: ids }
                    | Kind::PlannedStop { broker: ids }
                    | Kind::Membership { left: ids, .. } => mentions.extend(broker_ids(ids).map(broker)),
                    Kind::PollTimeout { address: Some(address), .. } if !consumers_logged => {
                        mentions.push(Mention::new(by, Role::KafkaClient, address))
                    }
                    _ => {}
                }
            }
            let dropped = process.events.partition_changes().filter_map(|event| match event.kind {
                Kind::IsrShrink { dropped, .. } => Some(dropped),
                _ => None,
            });
            mentions.extend(dropped.collect::<foldhash::HashSet<_>>().into_iter().flat_map(broker_ids).map(broker));
        }
        mentions
    }
}

/// The lines about partitions name their writer, long after the lines of its start have rotated away.
fn latest_id_as_leader(events: &Events, span: Span) -> Option<(Instant, Name)> {
    events.partition_changes().within(span).rev().find_map(|event| match event.kind {
        Kind::IsrShrink { broker, .. } | Kind::LeaderElected { broker, .. } if !broker.is_empty() => {
            Some((event.end(), broker))
        }
        _ => None,
    })
}
