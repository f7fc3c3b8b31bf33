//! The name server's view of the brokers (RouteInfoManager), and the lines that show a controller or a proxy.

use crate::model::{Identity, Kind, Name, Writer};
use crate::read::{Found, Hit, Need, Table, address, address_after, integer_after, message, small_integer, word};

/// `PermName.PERM_WRITE`.
const WRITABLE: u32 = 2;

pub static NAME_SERVER: Table = Table {
    writer: Writer::NameServer,
    need: Need::Usual,
    messages: &[
        message("The Name Server boot success", started),
        message(" - shutdown hook was invoked, ", |_| Kind::Stopping.found()),
        message("configTable SIZE", |_| Kind::Alive.found()),
        message("new broker registered, ", |hit| Kind::BrokerRegistered { address: broker_in(hit)? }.found()),
        message("The broker channel expired, ", |hit| unregistered(hit, true)),
        message("remove from brokerLiveTable OK, ", |hit| unregistered(hit, false)),
        message("new topic registered, ", |hit| {
            Kind::TopicRegistered { topic: word(hit.rest)? }.found_if(integer_after(hit.rest, "perm=")? & WRITABLE != 0)
        }),
        // 5.x gives the address only in the next line.
        message("the broker's channel destroyed, ", |hit| Kind::BrokerDisconnected { address: broker_in(hit) }.found()),
    ],
};

pub static CONTROLLER: Table = Table {
    writer: Writer::RocketController,
    need: Need::Usual,
    messages: &[
        message("The Controller Server boot success", started),
        message("Event queue run event ", |_| Kind::Identity(Identity::default()).found()),
    ],
};

pub static PROXY: Table = Table {
    writer: Writer::RocketProxy,
    need: Need::Usual,
    messages: &[message("rocketmq-proxy startup successfully", started)],
};

fn started<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    boot_line(hit, Identity::default())
}

/// Each server prints it to standard output too, without a stamp.
pub fn boot_line<'a>(hit: &Hit<'a>, identity: Identity) -> Option<Found<'a>> {
    if hit.borrows_a_stamp() { Kind::Identity(identity) } else { Kind::Started(identity) }.found()
}

fn broker_in(hit: &Hit<'_>) -> Option<Name> {
    address_after(hit.rest, "brokerAddr=").or_else(|| address(hit.rest))
}

fn unregistered<'a>(hit: &Hit<'a>, expired: bool) -> Option<Found<'a>> {
    let limit = hit.rest.trim_end().strip_suffix("ms").and_then(|rest| small_integer(rest.rsplit(' ').next()?));
    Kind::BrokerUnregistered { address: broker_in(hit)?, expired, limit_ms: limit.filter(|_| expired) }.found()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const NAME_SERVER_EXAMPLES: &str = r"
=> started
2026-12-26 17:13:50 INFO main - The Name Server boot success. serializeType=JSON
=> stopping
2026-03-12 14:05:09 INFO ShutdownHook - shutdown hook was invoked, 1 times.
=> alive
2026-12-25 19:49:33 INFO NSScheduledThread - configTable SIZE: 0
=> broker-registered
2026-12-25 21:51:32 INFO RemotingExecutorThread_1 - new broker registered, 192.0.2.11:10911 HAServer: 192.0.2.11:10912
=> broker-unregistered
2026-03-12 14:05:09 WARN NSScheduledThread1 - The broker channel expired, 192.0.2.11:10911 120000ms
=> broker-unregistered
2026-12-25 19:51:34 INFO RemotingExecutorThread_4 - unregisterBroker, remove from brokerLiveTable OK, 192.0.2.11:10911
=> topic-registered
2026-12-25 19:48:49 INFO RemotingExecutorThread_3 - new topic registered, orders QueueData [brokerName=broker-a, readQueueNums=4, writeQueueNums=4, perm=6, topicSysFlag=0]
=> broker-disconnected
2026-12-25 21:51:09 INFO NettyEventExecutor - the broker's channel destroyed, 192.0.2.11:10911, clean it's data structure at once
";

    const CONTROLLER_EXAMPLES: &str = r"
=> started
2026-03-12 14:05:09 INFO main - The Controller Server boot success. serializeType=JSON
=> identity
2026-12-26 16:40:20 INFO org.apache.rocketmq.controller.impl.DLedgerController$EventScheduler - Event queue run event getReplicaInfo
";

    const PROXY_EXAMPLES: &str = r"
=> started
2026-03-12 14:05:09 INFO main - Thu Mar 12 14:05:09 CST 2026 rocketmq-proxy startup successfully
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&NAME_SERVER, NAME_SERVER_EXAMPLES);
        assert_examples(&CONTROLLER, CONTROLLER_EXAMPLES);
        assert_examples(&PROXY, PROXY_EXAMPLES);
    }
}
