//! What Kafka's processes are like.

use crate::cluster::Program;
use crate::model::{Aspect, Role};
use crate::phrase::phrase;
use crate::products::jvm::ANY_JVM;
use crate::time::SECOND;

pub static PROGRAMS: [&Program; 4] = [&BROKER, &CONTROLLER, &ENSEMBLE_MEMBER, &APPLICATION];

const ANY_SERVER: Program = Program {
    main_log: "server.log",
    // All of Kafka's timeouts are seconds.
    stall_threshold: SECOND,
    // Most of a session.
    lone_stall: 5 * SECOND,
    watched_by: Aspect::Life,
    holds_a_session: true,
    fetch: Some(|| phrase!("fetch-kafka-server")),
    ..ANY_JVM
};

static BROKER: Program = Program {
    role: Role::KafkaBroker,
    title: "broker",
    side_logs: &["controller.log", "state-change.log", "log-cleaner.log", "kafka-authorizer.log", "kafka-request.log"],
    stand_in: Some("unnamed-broker"),
    is_numbered: true,
    logs_its_shutdown: true,
    fails_over: true,
    expected: &[(Aspect::Gc, || phrase!("without-kafka-gc-log"))],
    own_settings: &["broker.id", "node.id", "listeners", "advertised.listeners"],
    work_settings: &["process.roles"],
    ..ANY_SERVER
};

pub static CONTROLLER: Program = Program {
    role: Role::KafkaController,
    title: "controller",
    stand_in: Some("coordinator"),
    is_numbered: true,
    ..ANY_SERVER
};

static ENSEMBLE_MEMBER: Program =
    Program { role: Role::ZooKeeper, title: "zookeeper", stand_in: Some("coordinator"), ..ANY_SERVER };

static APPLICATION: Program = Program {
    role: Role::KafkaClient,
    title: "client",
    holds_a_session: false,
    fetch: Some(|| phrase!("fetch-kafka-client")),
    ..ANY_SERVER
};
