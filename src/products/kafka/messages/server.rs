//! A broker's starts and stops, identity, settings and storage (KafkaServer, BrokerServer, LogManager).

use super::dumps::settings_dump;
use crate::model::{Identity, Kind, Name, Resource, Scope, Writer};
use crate::read::{
    Found, Hit, Need, Table, address_after, after, epoch_millis, integer_after, message, name, small_integer, word,
    word_after,
};

/// Kafka has no limit of its own for a slow sync; this is the length from which a stall counts.
const SLOW_SYNC_MS: u32 = 1000;

pub static IDENTITY: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Identity,
    messages: &[
        message("KafkaConfig values:", |hit| settings_dump(hit, Scope::Server)),
        message("] Starting controller", |hit| {
            Kind::ControllerStarting.found_if(hit.before.contains("[ControllerServer"))
        }),
        message("Registered broker ", registered),
        message("Kafka startTimeMs: ", clock_reading),
        message("Kafka version: ", version),
        message("Kafka version : ", version),
        message("INFO Cluster ID = ", |hit| {
            let values = Box::new([(Name::from("cluster.id"), word(hit.rest)?)]);
            Kind::Settings { scope: Scope::Server, values }.found()
        }),
        message("negotiated timeout = ", |hit| Kind::SessionOpened { timeout_ms: small_integer(hit.rest)? }.found()),
    ],
};

pub static LIFE_CYCLE: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        message("type=kafka.Log4jController", |_| Kind::Starting.found()),
        message("[KafkaServer id=", |hit| if hit.rest.contains("] started") { started(hit) } else { None }),
        message("Kafka Server started", started),
        message("Terminating process due to signal", |_| Kind::Stopping.found()),
        message("Starting controlled shutdown", |_| Kind::Stopping.found()),
        message("Beginning controlled shutdown", |_| Kind::Stopping.found()),
        message("Fatal error during ", |hit| failed_start(hit).filter(|_| hit.rest.contains("tartup"))),
        message("Exiting Kafka due to fatal exception", failed_start),
        message("unable to register with the controller quorum", |_| Kind::StartFailed.found()),
        message("Unable to start acceptor", |hit| failed_start(hit).filter(|_| hit.before.contains("ERROR"))),
        message("clean shutdown file was found", |hit| {
            Kind::PreviousStop { clean: !hit.before.ends_with("no ") }.found()
        }),
        // The metadata log is recovered after a clean stop too.
        message("Recovering unflushed segment", |hit| {
            Kind::PreviousStop { clean: false }.found_if(!hit.line.contains("__cluster_metadata"))
        }),
        message("Loaded 0 logs in", |_| Kind::LogsLoaded { partitions: 0 }.found()),
        message("LogDirFailureChannel)", storage_failure),
        message("Stopping serving replicas in dir", storage_failure),
        message("Shutdown broker because all log dirs", storage_failure),
        message("because all log dirs in ", |_| Kind::Halted.found()),
        message("Rolled new log segment", slow_sync),
        message("Wrote producer snapshot", slow_sync),
    ],
};

/// The id in a prefix that names the writer.
pub fn own_id(text: &str) -> Option<Name> {
    const PREFIXES: [&str; 9] = [
        "[KafkaServer id=",
        "[BrokerServer id=",
        "[KafkaRaftServer nodeId=",
        "[ReplicaFetcher replicaId=",
        "[Broker id=",
        "[Controller id=",
        "[QuorumController id=",
        "[GroupMetadataManager brokerId=",
        " broker=",
    ];
    PREFIXES.iter().find_map(|prefix| word_after(text, prefix).filter(|id| id.parse::<u32>().is_ok()))
}

/// The same for one line, and only from the bracket that opens its message: further on, an id may be a peer's.
pub fn id_in_the_prefix(line: &str) -> Option<&str> {
    let mut brackets = line.match_indices('[').map(|(at, _)| &line[at..]).take(MOST_BRACKETS_TO_THE_PREFIX);
    let registered = || word_after(line, "INFO Registered broker ").filter(|_| line.contains(" at path "));
    brackets.find_map(|bracket| own_id(bracket.split(']').next()?)).or_else(registered).map(|id| id.as_str())
}

/// The stamp and the thread may be in brackets too.
const MOST_BRACKETS_TO_THE_PREFIX: usize = 3;

fn started<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Kind::Started(Identity { broker: own_id(hit.line), address: None }).found()
}

fn registered<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let addresses = after(hit.rest, "with addresses: ")?;
    let endpoint = || {
        let mut fields = after(addresses, "EndPoint(")?.split(',');
        name(&format!("{}:{}", fields.next()?, fields.next()?))
    };
    Kind::Identity(Identity { broker: word(hit.rest), address: address_after(addresses, "://").or_else(endpoint) })
        .found()
}

/// Clients log this line and the next too, so the table's writer is corrected by the rest of the file.
pub fn clock_reading<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Kind::ClockReading { epoch_ms: epoch_millis(hit.rest)? }.found()
}

pub fn version<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let values = Box::new([(Name::from("version"), word(hit.rest)?)]);
    Some(Kind::Settings { scope: Scope::Server, values }.found()?.citing(hit.from_needle))
}

fn storage_failure<'a>(_: &Hit<'a>) -> Option<Found<'a>> {
    Kind::ResourceFailure { resource: Resource::Storage }.found()
}

fn failed_start<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let is_still_registered = hit.root_exception().is_some_and(|exception| exception.contains("NodeExists"));
    hit.found_with_reason(if is_still_registered { Kind::IdTaken } else { Kind::StartFailed })
}

fn slow_sync<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Kind::SlowSync.lasting(integer_after(hit.rest, " in ").filter(|took| *took >= SLOW_SYNC_MS)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const IDENTITY_EXAMPLES: &str = r"
=> settings
[2026-12-25 13:37:09,140] INFO KafkaConfig values: 
	broker.id = 0
=> controller-starting
[2026-12-25 13:17:00,047] INFO [ControllerServer id=2] Starting controller (kafka.server.ControllerServer)
=> identity
[2026-12-25 11:29:21,813] INFO Registered broker 0 at path /brokers/ids/0 with addresses: PLAINTEXT://kafka-0:9092, czxid (broker epoch): 24 (kafka.zk.KafkaZkClient)
=> clock-reading
[2026-12-25 13:36:59,568] INFO Kafka startTimeMs: 1798205819555 (org.apache.kafka.common.utils.AppInfoParser)
=> settings
[2026-12-25 13:36:59,568] INFO Kafka version: 3.9.1 (org.apache.kafka.common.utils.AppInfoParser)
=> settings
[2026-03-12 14:05:09,417] INFO Kafka version : 2.1.1 (org.apache.kafka.common.utils.AppInfoParser)
=> settings
[2026-03-12 14:05:09,417] INFO Cluster ID = 9kq3XbT0RUe5mZc1v7HdLw (kafka.server.KafkaServer)
=> session-opened
[2026-12-25 20:01:14,377] INFO Session establishment complete on server zk-1/192.0.2.11:2181, sessionid = 0x100002bc41b0003, negotiated timeout = 6000 (org.apache.zookeeper.ClientCnxn)
";

    const LIFE_CYCLE_EXAMPLES: &str = r"
=> starting
[2026-12-25 13:36:57,050] INFO Registered kafka:type=kafka.Log4jController MBean (kafka.utils.Log4jControllerRegistration$)
=> started
[2026-12-25 20:01:19,285] INFO [KafkaServer id=0] started (kafka.server.KafkaServer)
=> started
[2026-12-25 13:37:09,320] INFO [KafkaRaftServer nodeId=0] Kafka Server started (kafka.server.KafkaRaftServer)
=> stopping
[2026-12-25 20:02:31,199] INFO Terminating process due to signal SIGTERM (org.apache.kafka.common.utils.LoggingSignalHandler)
=> stopping
[2026-12-25 20:02:31,202] INFO [KafkaServer id=1] Starting controlled shutdown (kafka.server.KafkaServer)
=> stopping
[2026-12-25 18:37:48,599] INFO [BrokerLifecycleManager id=2] Beginning controlled shutdown. (kafka.server.BrokerLifecycleManager)
=> start-failed
[2026-03-12 14:05:09,417] ERROR [KafkaServer id=1] Fatal error during KafkaServer startup. Prepare to shutdown (kafka.server.KafkaServer)
=> start-failed
[2026-03-12 14:05:09,417] ERROR Exiting Kafka due to fatal exception during startup. (kafka.Kafka$)
=> start-failed
[2024-03-04 12:58:04,000] ERROR [BrokerLifecycleManager id=1] Shutting down because we were unable to register with the controller quorum. (kafka.server.BrokerLifecycleManager)
=> start-failed
[2026-03-12 14:05:09,417] ERROR Unable to start acceptor for ListenerName(PLAINTEXT) (kafka.network.DataPlaneAcceptor)
=> previous-stop
[2026-12-25 13:18:57,460] INFO Recovering 62 logs from /srv/kafka/data/kafka-logs since no clean shutdown file was found (kafka.log.LogManager)
=> previous-stop
[2026-12-25 11:31:23,157] INFO [Log partition=orders-7, dir=/srv/kafka/data/kafka-logs] Recovering unflushed segment 0 (kafka.log.Log)
=> logs-loaded
[2026-12-25 13:37:08,847] INFO Loaded 0 logs in 95ms (kafka.log.LogManager)
=> resource-failure
[2026-12-25 11:30:38,497] ERROR Error while rolling log segment for orders-1 in dir /srv/kafka/data/kafka-logs (kafka.server.LogDirFailureChannel)
=> resource-failure
[2026-12-25 11:30:38,501] WARN [ReplicaManager broker=1] Stopping serving replicas in dir /srv/kafka/data/kafka-logs (kafka.server.ReplicaManager)
=> resource-failure
[2026-12-25 11:30:38,604] ERROR Shutdown broker because all log dirs in /srv/kafka/data/kafka-logs have failed (kafka.log.LogManager)
=> halted
[2026-12-25 11:30:38,604] ERROR Shutdown broker because all log dirs in /srv/kafka/data/kafka-logs have failed (kafka.log.LogManager)
=> slow-sync 2480 ms
[2026-03-12 14:05:09,417] INFO [LocalLog partition=orders-3, dir=/srv/kafka/data] Rolled new log segment at offset 900 in 2480 ms. (kafka.log.LocalLog)
=> slow-sync 1730 ms
[2026-03-12 14:05:09,417] INFO [ProducerStateManager partition=orders-3] Wrote producer snapshot at offset 900 with 1 producer ids in 1730 ms. (kafka.log.ProducerStateManager)
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&IDENTITY, IDENTITY_EXAMPLES);
        assert_examples(&LIFE_CYCLE, LIFE_CYCLE_EXAMPLES);
    }
}
