//! The actions that name Kafka's settings and tools. Each is given only where it works, and does no harm.

use super::commands::{Tool, known_brokers, may_run_kraft};
use crate::model::{Action, Cause, Role, Scope};
use crate::phrase::phrase;
use crate::products::patient::{Patient, Relief};

pub fn for_cause(cause: Cause, patient: &Patient<'_>) -> Vec<Action> {
    let (cluster, is_a_broker) = (patient.cluster(), patient.process.role() == Role::KafkaBroker);
    let topics = Tool::Topics.call(cluster, None);
    match cause {
        Cause::SlowConsumer => {
            for_slow_polls(patient.process.setting(Scope::Consumer, "max.poll.records", patient.trouble.start))
        }
        _ if !is_a_broker => Vec::new(),
        Cause::SlowDisk if matches!(patient.relief(|_| true), Relief::From(_)) => {
            let may_vote =
                patient.setting("process.roles").map_or(may_run_kraft(cluster), |roles| roles.contains("controller"));
            vec![
                Action::now(phrase!("kafka-stop-the-broker", topics, may_vote))
                    .undone_by(phrase!("kafka-start-it-again")),
            ]
        }
        Cause::DiskFull => vec![
            Action::prevent(phrase!("kafka-shorten-retention"))
                .by_running(phrase!("kafka-set-retention", configs = Tool::TopicSettings.call(cluster, None)))
                .undone_by(phrase!("kafka-set-retention-back")),
        ],
        Cause::StorageFailure if is_on_windows(patient) => vec![Action::prevent(phrase!("kafka-leave-windows"))],
        Cause::Restart if known_brokers(cluster) > 1 => {
            vec![Action::prevent(phrase!("kafka-restart-one-at-a-time", topics))]
        }
        _ => Vec::new(),
    }
}

/// Advice for slow polls. Only the Java client logs its `records`.
/// librdkafka has no such setting, and will not start with it.
pub fn for_slow_polls(records: Option<&str>) -> Vec<Action> {
    let smaller_polls = match records {
        Some(records) => Action::now(phrase!("kafka-smaller-polls", records)),
        None => Action::now(phrase!("kafka-quicker-polls")),
    };
    vec![smaller_polls.with_a_restart(), Action::prevent(phrase!("kafka-longer-interval")).with_a_restart()]
}

fn is_on_windows(patient: &Patient<'_>) -> bool {
    const WINDOWS_DRIVE: &str = ":\\";
    let mut texts = patient.process.events.others().within(patient.trouble).filter_map(|event| event.text.as_ref());
    patient.setting("log.dirs").is_some_and(|path| path.contains(WINDOWS_DRIVE))
        || texts.any(|text| text.contains(WINDOWS_DRIVE) || text.contains("atomicMoveWithFallback"))
}
