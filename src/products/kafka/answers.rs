//! What the later stages learn from Kafka's events.

use super::attempts::attempts_of;
use super::audit::audit;
use super::format::Kafka;
use super::fragile_topics::topics_that_stopped;
use super::membership::add_expulsions;
use super::messages::{joined, wording_only};
use super::reasons::add_kafka_reasons;
use super::replication::add_replication_signals;
use super::sessions::add_session_signals;
use super::signals::{add_own_signals, blame_leaders};
use super::story::story;
use super::{advice, group_advice, groups, loss, rejection_advice};
use crate::cluster::{Cluster, Process};
use crate::model::{
    Action, Attempt, Cause, DataLoss, Event, Happening, Kind, LoggedBy, NameKind, Note, ProcessId, Scope, Setup, Sign,
    Turn, WeakSetting, Writer, topic_of,
};
use crate::phrase::{Phrase, phrase};
use crate::products::groups::Register;
use crate::products::names::Names;
use crate::products::observations::Observations;
use crate::products::patient::Patient;
use crate::products::product::{GroupPatient, Product};
use crate::time::{Instant, Span};

impl Product for Kafka {
    fn attempts<'a>(&self, cluster: &'a Cluster, client: ProcessId) -> Vec<Attempt<'a>> {
        attempts_of(cluster, client)
    }

    fn add_signals(&self, observations: &mut Observations<'_>) {
        // Whether a timeout was the broker's own trouble depends on whether the cluster had expelled it.
        add_expulsions(observations);
        add_session_signals(observations);
        // A broker that was away or stood still accuses its healthy followers.
        add_replication_signals(observations);
        add_own_signals(observations);
    }

    fn add_reasons(&self, observations: &mut Observations<'_>) {
        blame_leaders(observations);
        add_kafka_reasons(observations);
    }

    fn collateral(&self) -> Option<Phrase> {
        Some(phrase!("kafka-collateral"))
    }

    fn note<'a>(&self, event: &'a Event) -> Option<Note<'a>> {
        match event.kind {
            Kind::CommitFailed => Some(Note::CommitFailed),
            Kind::Rebalance { .. } => Some(Note::Rebalance),
            Kind::PollTimeout { .. } | Kind::ConsumerEvicted { .. } | Kind::Unreachable { .. } => {
                Some(Note::Disconnected)
            }
            _ => None,
        }
    }

    fn happening(&self, event: &Event, observations: &Observations<'_>) -> Option<Happening> {
        let had_another_leader =
            |partition, leader| observations.leaders.at(partition, event.end() - 1).is_some_and(|last| last != leader);
        Some(match event.kind {
            Kind::ControllerElected => Happening::State("happened-becomes-the-controller"),
            Kind::LeaderElected { partition, broker } if had_another_leader(partition, broker) => {
                Happening::Lines("happened-partition-takeover")
            }
            Kind::Truncation { .. } => Happening::Lines("happened-truncation"),
            Kind::CommitFailed => Happening::State("happened-offset-commits-fail"),

            _ => return None,
        })
    }

    /// What an application adds after an error may be anything.
    fn error_words<'a>(&self, event: &Event, text: &'a str) -> Option<&'a str> {
        let is_an_exception = matches!(&event.kind, Kind::ClientError(error) if error.logged_by != LoggedBy::Library);
        (event.writer == Writer::KafkaClient && is_an_exception).then(|| wording_only(text))
    }

    fn add_groups<'a>(&self, id: ProcessId, process: &'a Process, register: &mut Register<'a>) {
        groups::add_groups(id, process, register);
    }

    fn lag_command(&self, patient: &GroupPatient<'_>) -> Option<Action> {
        Some(group_advice::lag_command(patient))
    }

    fn group_advice(&self, cause: Cause, _: &GroupPatient<'_>) -> Vec<Action> {
        group_advice::for_cause(cause)
    }

    fn add_names(&self, event: &Event, names: &mut Names) {
        match &event.kind {
            Kind::LeaderElected { partition, .. }
            | Kind::IsrShrink { partition, .. }
            | Kind::Truncation { partition, .. }
            | Kind::LogEnd { partition, .. }
            | Kind::UncleanElection { partition } => names.add(topic_of(partition), NameKind::Topic),
            Kind::Rebalance { group, member, .. } | Kind::ConsumerEvicted { group, member } => {
                group.iter().for_each(|group| names.add(group, NameKind::Group));
                if let Some(Sign::Joined { member, client, .. }) = member.map(joined) {
                    [member, client].iter().for_each(|name| names.add(name, NameKind::Client));
                }
            }
            Kind::PollTimeout { group: Some(group), .. } => names.add(group, NameKind::Group),
            Kind::Quota { principal: Some(client), .. } => names.add(client, NameKind::Client),
            Kind::Unreachable { address: Some(address), .. } => names.add_those_in(address),
            _ => {}
        }
    }

    fn named_by(&self, key: &str) -> Option<NameKind> {
        match key {
            "group.id" => Some(NameKind::Group),
            "client.id" => Some(NameKind::Client),
            "log.dirs" | "log.dir" => Some(NameKind::Path),
            _ => None,
        }
    }

    fn setup(&self, process: &Process, at: Instant) -> Setup {
        let directories = process.server_setting("log.dirs", at).filter(|paths| *paths != "null");
        Setup {
            store_directory: directories.and_then(|paths| paths.split(',').next()),
            largest_message: process.server_setting("message.max.bytes", at).or(process.setting(
                Scope::Producer,
                "max.request.size",
                at,
            )),
            poll_interval_ms: process.setting(Scope::Consumer, "max.poll.interval.ms", at),
            ..Setup::default()
        }
    }

    fn advice(&self, cause: Cause, patient: &Patient<'_>) -> Vec<Action> {
        match patient.rejection {
            Some(rejection) => rejection_advice::for_rejection(rejection, patient),
            None => advice::for_cause(cause, patient),
        }
    }

    fn story(&self, observations: &Observations<'_>, id: ProcessId, absence: Span) -> Vec<Turn> {
        story(observations, id, absence)
    }

    fn weak_settings(&self, observations: &Observations<'_>, id: ProcessId, absence: Span) -> Vec<WeakSetting> {
        let mut weak = topics_that_stopped(observations, absence);
        // The brokers' default is beside the point when a topic's own, higher value did the harm.
        let mut others = audit(observations, id, absence);
        others.retain(|other| weak.iter().all(|own| own.key != other.key));
        weak.append(&mut others);
        weak
    }

    fn losses<'a>(&self, observations: &Observations<'a>, id: ProcessId) -> Vec<DataLoss<'a>> {
        loss::losses(observations, id)
    }
}
