//! Who is in the cluster and in each consumer group, as ZooKeeper, controllers and coordinators tell it.

use crate::model::{Identity, Kind, Name, Writer};
use crate::read::{
    Found, Hit, Need, Table, address, address_after, after, id_list, integer_after, message, small_integer, word,
    word_after,
};

pub static MEMBERSHIP: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        message("have not heard from server in ", session_timeout),
        message("Session expired.", |_| Kind::SessionExpired.found()),
        message("Socket error occurred: ", |hit| Kind::CoordinatorUnreachable { address: address(hit.rest) }.found()),
        message("Attempting reconnect except", lost_zookeeper),
        message("closing socket connection and attempting", lost_zookeeper),
        message("Unable to send a heartbeat because", |_| Kind::CoordinatorUnreachable { address: None }.found()),
        message("Fencing broker ", |hit| Kind::BrokerFenced { broker: word(hit.rest)? }.found()),
        message("maybeFenceReplicas: ", fencing_failed),
        message("maybeFenceStaleBroker: ", fencing_failed),
        message("Newly added brokers: ", |hit| {
            Kind::Membership { joined: id_list(hit.rest), left: id_list(after(hit.rest, "deleted brokers: ")?) }.found()
        }),
        message("to unfence has been granted", |hit| {
            Kind::Membership { joined: word_after(hit.before, "from broker ")?, left: Name::default() }.found()
        }),
        message("Currently active brokers in the cluster", |hit| {
            Kind::LiveBrokers { brokers: id_list(after(hit.rest, "(")?) }.found()
        }),
        message("Shutting down broker ", |hit| Kind::PlannedStop { broker: word(hit.rest)? }.found()),
        message("has requested and been granted a", |hit| {
            Kind::PlannedStop { broker: word_after(hit.before, "broker ")? }.found()
        }),
        message("successfully elected as the controller", |_| Kind::ControllerElected.found()),
        message("Becoming the active controller", |_| Kind::ControllerElected.found()),
    ],
};

pub static ZOOKEEPER: Table = Table {
    writer: Writer::ZooKeeper,
    need: Need::Usual,
    messages: &[
        message("Starting quorum peer", |_| Kind::Starting.found()),
        message("Server environment:host.name=", |_| Kind::Starting.found()),
        message("binding to port ", |hit| Kind::Started(Identity { broker: None, address: address(hit.rest) }).found()),
        message("Established session 0x", |_| Kind::Alive.found()),
        message("Expiring session 0x", |_| Kind::Alive.found()),
        message("fsync-ing the write ahead log", |hit| Kind::SlowSync.lasting(integer_after(hit.rest, "took ")?)),
    ],
};

/// Silences of days are real: a laptop or VM that slept.
fn session_timeout<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Kind::SessionTimeout.lasting(small_integer(hit.rest)?)
}

fn fencing_failed<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    Kind::FencingFailed.found_if(hit.rest.contains("failed with "))
}

fn lost_zookeeper<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let timed_out = hit.before.contains("have not heard")
        || hit.continuation().take(1).any(|cause| cause.contains("have not heard"));
    Kind::CoordinatorUnreachable { address: address_after(hit.before, "for server ") }.found_if(!timed_out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const MEMBERSHIP_EXAMPLES: &str = r"
=> session-timeout 4002 ms
[2026-12-25 20:21:42,445] WARN Client session timed out, have not heard from server in 4002ms for sessionid 0x10000dcfae20001 (org.apache.zookeeper.ClientCnxn)
=> session-expired
[2026-12-25 20:05:49,677] INFO [ZooKeeperClient] Session expired. (kafka.zookeeper.ZooKeeperClient)
=> coordinator-unreachable
[2026-03-12 14:05:09,417] INFO Socket error occurred: zk-1/192.0.2.11:2181: Connection refused (org.apache.zookeeper.ClientCnxn)
=> coordinator-unreachable
[2026-03-12 14:05:09,417] WARN Session 0x100002450f20001 for server zk-1/192.0.2.11:2181, Closing socket connection. Attempting reconnect except it is a SessionExpiredException. (org.apache.zookeeper.ClientCnxn)
java.net.ConnectException: Connection refused
=> coordinator-unreachable
[2026-03-12 14:05:09,417] INFO Unable to read additional data from server sessionid 0x100002450f20001, likely server has closed socket, closing socket connection and attempting reconnect (org.apache.zookeeper.ClientCnxn)
=> coordinator-unreachable
[2026-12-25 13:38:13,891] INFO [BrokerLifecycleManager id=2] Unable to send a heartbeat because the RPC got timed out before it could be sent. (kafka.server.BrokerLifecycleManager)
=> broker-fenced
[2026-12-26 01:13:48,180] INFO [QuorumController id=1] Fencing broker 3 because its session has timed out. (org.apache.kafka.controller.ReplicationControlManager)
=> fencing-failed
[2026-03-12 14:05:09,417] WARN [Controller 1] maybeFenceReplicas: failed with unknown server exception RuntimeException at epoch 2 in 491068 us.
=> fencing-failed
[2026-12-25 07:31:11,205] INFO [QuorumController id=2] maybeFenceStaleBroker: event failed with NotLeaderException (treated as NotControllerException) at epoch 2 in 491068 microseconds.
=> membership
[2026-12-25 20:01:18,142] INFO [Controller id=1] Newly added brokers: 2, deleted brokers: , bounced brokers: , all live brokers: 1,2 (kafka.controller.KafkaController)
=> membership
[2026-12-25 18:36:38,702] INFO [Controller 2] The request from broker 3 to unfence has been granted
=> live-brokers
[2026-12-25 20:01:06,347] INFO [Controller id=1] Currently active brokers in the cluster: Set(1) (kafka.controller.KafkaController)
=> planned-stop
[2026-12-25 20:02:31,232] INFO [Controller id=1] Shutting down broker 1 (kafka.controller.KafkaController)
=> planned-stop
[2026-12-25 18:37:48,600] INFO [Controller 2] Unfenced broker 2 has requested and been granted a controlled shutdown. (org.apache.kafka.controller.BrokerHeartbeatManager)
=> controller-elected
[2026-12-25 20:01:06,067] INFO [Controller id=1] 1 successfully elected as the controller. Epoch incremented to 1 and epoch zk version is now 1 (kafka.controller.KafkaController)
=> controller-elected
[2026-12-25 13:17:05,613] INFO [QuorumController id=2] Becoming the active controller at epoch 1, next write offset 1. (org.apache.kafka.controller.QuorumController)
";

    const ZOOKEEPER_EXAMPLES: &str = r"
=> starting
2024-03-12 10:00:00,570 [myid:2] - INFO  [main:o.a.z.s.q.QuorumPeerMain@152] - Starting quorum peer, myid=2
=> starting
[2026-12-25 20:01:02,324] INFO Server environment:host.name=zk-1 (org.apache.zookeeper.server.ZooKeeperServer)
=> started
[2026-12-25 20:01:02,357] INFO binding to port /192.0.2.11:2181 (org.apache.zookeeper.server.NIOServerCnxnFactory)
=> alive
[2026-12-25 20:01:04,451] INFO Established session 0x100002bc41b0000 with negotiated timeout 6000 for client /192.0.2.22:58026 (org.apache.zookeeper.server.ZooKeeperServer)
=> alive
[2026-12-25 14:41:20,573] INFO Expiring session 0x100002f0baf0000, timeout of 6000ms exceeded (org.apache.zookeeper.server.ZooKeeperServer)
=> slow-sync 2480 ms
[2026-03-12 14:05:09,417] WARN fsync-ing the write ahead log in SyncThread:1 took 2480ms which will adversely effect operation latency.
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&MEMBERSHIP, MEMBERSHIP_EXAMPLES);
        assert_examples(&ZOOKEEPER, ZOOKEEPER_EXAMPLES);
    }
}
