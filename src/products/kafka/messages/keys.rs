//! The settings that are kept from a dump. None of them can hold a secret.

use std::sync::LazyLock;

use crate::model::Name;
use crate::read::AllowList;

pub const KEYS: &str = "
    broker.id node.id process.roles listeners advertised.listeners log.dirs log.dir zookeeper.session.timeout.ms
    broker.session.timeout.ms broker.heartbeat.interval.ms replica.lag.time.max.ms min.insync.replicas
    default.replication.factor offsets.topic.replication.factor unclean.leader.election.enable num.partitions
    auto.create.topics.enable delete.topic.enable auto.leader.rebalance.enable controlled.shutdown.enable
    num.io.threads num.network.threads num.replica.fetchers num.recovery.threads.per.data.dir queued.max.requests
    log.retention.hours log.retention.ms log.retention.bytes log.segment.bytes log.flush.interval.messages
    log.flush.interval.ms message.max.bytes max.connections max.connections.per.ip connections.max.idle.ms
    compression.type acks retries delivery.timeout.ms request.timeout.ms enable.idempotence batch.size linger.ms
    max.in.flight.requests.per.connection metadata.max.age.ms enable.auto.commit auto.offset.reset
    max.poll.interval.ms max.poll.records session.timeout.ms group.id client.id bootstrap.servers max.request.size
    retry.backoff.ms retry.backoff.max.ms zookeeper.connect inter.broker.listener.name controller.listener.names
    control.plane.listener.name";

pub fn allowed(key: &str, value: &str) -> Option<(Name, Name)> {
    static ALLOWED: LazyLock<AllowList> = LazyLock::new(|| AllowList::of(KEYS));
    ALLOWED.setting(key, value)
}
