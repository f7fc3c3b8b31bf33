//! What the later stages learn from RocketMQ's events.

use super::attempts::attempts_of;
use super::blame::shift_collateral_errors;
use super::commands::Running;
use super::format::RocketMq;
use super::messages::wording_only;
use super::proxy::merge_relayed_attempts;
use super::reasons::add_rocketmq_reasons;
use super::settings::{disk_mark, flushes_synchronously, suspect_setting};
use super::signals::add_name_server_signals;
use super::store::add_store_signals;
use super::story::story;
use super::withdrawals::add_withdrawals;
use super::{advice, group_advice, groups, loss, rejection_advice};
use crate::cluster::{Cluster, Process};
use crate::model::{
    Action, Attempt, Cause, Counter, DataLoss, ErrorCode, Event, Happening, Kind, Name, NameKind, Note, ProcessId,
    SettingChange, Setup, Turn, Writer,
};
use crate::phrase::{Phrase, phrase};
use crate::products::common::word;
use crate::products::groups::Register;
use crate::products::names::Names;
use crate::products::observations::Observations;
use crate::products::patient::Patient;
use crate::products::product::{GroupPatient, Product};
use crate::time::{Instant, Span};

impl Product for RocketMq {
    fn attempts<'a>(&self, cluster: &'a Cluster, client: ProcessId) -> Vec<Attempt<'a>> {
        attempts_of(cluster, client)
    }

    fn add_signals(&self, observations: &mut Observations<'_>) {
        add_store_signals(observations);
        add_name_server_signals(observations);
        add_withdrawals(observations);
    }

    fn trace_attempts(&self, observations: &mut Observations<'_>) {
        merge_relayed_attempts(observations);
        shift_collateral_errors(observations);
    }

    fn add_reasons(&self, observations: &mut Observations<'_>) {
        add_rocketmq_reasons(observations);
    }

    fn collateral(&self) -> Option<Phrase> {
        Some(phrase!("rocketmq-collateral"))
    }

    fn note<'a>(&self, event: &'a Event) -> Option<Note<'a>> {
        Some(match event.kind {
            Kind::SlowFlush => Note::SlowFlush,
            Kind::SlowPut { .. } | Kind::PutInLock { .. } => Note::SlowPut,
            Kind::CounterWindow { counter: Counter::Flush, max_ms } => Note::FlushWindow { longest: max_ms.into() },
            Kind::SendQueue { queue_size, .. } => Note::SendQueue { size: queue_size },
            Kind::DiskFull { disk_percent } => Note::DiskFull { percent: disk_percent },
            Kind::ShortOfSpace { disk_percent } => Note::DiskUse { percent: disk_percent },
            Kind::ReplicaLag { behind_bytes, has_a_slave } => Note::ReplicaLag { bytes: behind_bytes, has_a_slave },
            Kind::ReplicaConnected { .. } => Note::ReplicaConnected,
            Kind::FileWarmed => Note::FileWarmed,
            Kind::FileDeleted => Note::FileDeleted,
            Kind::ThreadDump { in_flush, in_page_write } => Note::ThreadDump { in_flush, in_page_write },
            Kind::StoreRate { puts_per_second } => Note::PutRate { per_second: puts_per_second },
            Kind::PutLatency { puts, ref buckets } => Note::PutLatency { puts: puts.into(), buckets },
            Kind::Statistic { family, key, value, seconds, .. } => Note::Statistic { family, key, value, seconds },
            Kind::ProducerConnected { .. } => Note::ClientConnected,
            Kind::LinesDiscarded { .. } => Note::LinesDiscarded,
            _ => return None,
        })
    }

    fn happening(&self, event: &Event, _: &Observations<'_>) -> Option<Happening> {
        match event.kind {
            Kind::RoleChange { master: true } => Some(Happening::State("happened-becomes-master")),
            Kind::RoleChange { master: false } => Some(Happening::State("happened-becomes-slave")),
            Kind::FileDeleted => Some(Happening::Lines("happened-commit-log-deletion")),
            _ => None,
        }
    }

    /// What an application adds after an error may be anything.
    fn error_words<'a>(&self, event: &Event, text: &'a str) -> Option<&'a str> {
        (event.writer == Writer::RocketClient && matches!(event.kind, Kind::ClientError(_))).then(|| wording_only(text))
    }

    fn as_logged(&self, event: &Event) -> Option<String> {
        groups::count_as_logged(event)
    }

    fn add_groups<'a>(&self, id: ProcessId, process: &'a Process, register: &mut Register<'a>) {
        groups::add_groups(id, process, register);
    }

    fn lag_command(&self, patient: &GroupPatient<'_>) -> Option<Action> {
        Some(group_advice::lag_command(patient))
    }

    fn group_advice(&self, cause: Cause, patient: &GroupPatient<'_>) -> Vec<Action> {
        group_advice::for_cause(cause, patient)
    }

    fn add_names(&self, event: &Event, names: &mut Names) {
        let mut add_key = |key: &Name| {
            key.split('@').zip([NameKind::Topic, NameKind::Group]).for_each(|(name, kind)| names.add(name, kind))
        };
        match &event.kind {
            Kind::Traffic(traffic) => {
                [traffic.topic, traffic.heaviest_topic, traffic.group].iter().flatten().for_each(add_key);
                traffic.cluster.iter().for_each(|cluster| names.add(cluster, NameKind::Cluster));
            }
            Kind::Statistic { key, .. } => add_key(key),
            Kind::ConsumerOverrun { group, topic, .. } => {
                group.iter().for_each(|group| names.add(group, NameKind::Group));
                topic.iter().for_each(|topic| names.add(topic, NameKind::Topic));
            }
            Kind::TopicRegistered { topic } => add_key(topic),
            Kind::ReplicaConnected { address } => names.add_those_in(address),
            _ => {}
        }
    }

    fn named_by(&self, key: &str) -> Option<NameKind> {
        match key {
            "brokerClusterName" => Some(NameKind::Cluster),
            "brokerName" => Some(NameKind::Broker),
            "brokerIP1" => Some(NameKind::Host),
            "storePathRootDir" | "storePathCommitLog" => Some(NameKind::Path),
            _ => None,
        }
    }

    fn setup(&self, process: &Process, at: Instant) -> Setup {
        let path = |key| process.server_setting(key, at).filter(|path| *path != "null")?.split(',').next();
        Setup {
            flushes_synchronously: flushes_synchronously(process, at),
            store_directory: path("storePathRootDir").or_else(|| path("storePathCommitLog")),
            logs_disk_use_from: disk_mark(process, at),
            largest_message: process.server_setting("maxMessageSize", at),
            ..Setup::default()
        }
    }

    fn advice(&self, cause: Cause, patient: &Patient<'_>) -> Vec<Action> {
        match patient.rejection {
            Some(rejection) => rejection_advice::for_rejection(rejection, patient),
            None => advice::for_cause(cause, patient),
        }
    }

    fn effect_of(&self, change: SettingChange) -> Option<Phrase> {
        match (change.key.as_str(), change.values?.1.as_str()) {
            ("brokerPermission", "0" | "4") => Some(phrase!("rocketmq-effect-read-only")),
            ("transientStorePoolEnable", "true") => Some(phrase!("rocketmq-effect-empty-pool")),
            _ => None,
        }
    }

    fn undoing(&self, action: Action, change: SettingChange, broker: &Process, cluster: &Cluster) -> Action {
        let Some((old, _)) = change.values else { return action };
        Running { cluster, broker, at: Instant::MAX }.set(action, change.key.as_str(), word(Some(&old), ""))
    }

    fn suspect_setting(&self, error: ErrorCode, broker: &Process, cluster: &Cluster) -> Option<Phrase> {
        suspect_setting(error, broker, cluster)
    }

    fn settings_behind(&self, cause: Cause) -> &'static [&'static str] {
        match cause {
            Cause::MissingTopic => &["autoCreateTopicEnable", "brokerPermission"],
            Cause::AccessDenied => &["aclEnable", "brokerPermission"],
            Cause::OversizedMessage => &["maxMessageSize"],
            Cause::TooFewReplicas => &["brokerRole", "inSyncReplicas", "minInSyncReplicas"],
            Cause::WrongAddress => &["brokerIP1", "listenPort", "namesrvAddr"],
            _ => &[],
        }
    }

    fn story(&self, observations: &Observations<'_>, id: ProcessId, trouble: Span) -> Vec<Turn> {
        story(observations, id, trouble)
    }

    fn losses<'a>(&self, observations: &Observations<'a>, id: ProcessId) -> Vec<DataLoss<'a>> {
        loss::losses(observations, id)
    }
}
