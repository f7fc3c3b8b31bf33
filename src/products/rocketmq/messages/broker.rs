//! Starts, stops, settings and roles (BrokerStartup, BrokerController, Configuration).

use super::keys::allowed;
use super::other_servers::boot_line;
use crate::model::{ClientId, HIDDEN, Identity, Kind, Name, Scope, Writer};
use crate::read::{
    Found, Hit, Need, Table, address, address_after, after, large_integer_after, message, name, word, word_after,
};

pub static IDENTITY: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Identity,
    messages: &[
        message(" main - ", dumped_setting),
        message(" - rocketmqHome=", release),
        message("The broker[", boot),
        // The boot line may have rotated away weeks ago; these three come round again and again.
        message("ClientChannelInfo [channel=", |hit| {
            Kind::Identity(Identity { broker: None, address: Some(address_after(hit.rest, " L:")?) }).found()
        }),
        message("TRANS_HALF_TOPIC, brokerName=", |hit| {
            Kind::Identity(Identity { broker: word(hit.rest), address: None }).found()
        }),
        message("Update slave consumer offset from master, ", |hit| {
            Kind::FollowingMaster { address: Some(address(hit.rest)?) }.found()
        }),
        message("Replace, key: ", changed_setting),
        // Only DLedger writes this, and a 5.x dump is cut before the setting.
        message("Begin handling broker role change", |_| {
            Kind::Settings { scope: Scope::Server, values: Box::new([allowed("enableDLegerCommitLog", "true")?]) }
                .found()
        }),
        message("Finish handling broker role change", |hit| {
            Kind::RoleChange { master: hit.rest.contains("role=LEADER") }.found()
        }),
        message("Begin to change to master", |_| Kind::RoleChange { master: true }.found()),
        message("Begin to change to slave", |_| Kind::RoleChange { master: false }.found()),
    ],
};

pub static LIFE_CYCLE: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message("last shutdown normally", |_| Kind::PreviousStop { clean: true }.found()),
        message("last shutdown abnormally", |_| Kind::PreviousStop { clean: false }.found()),
        message("Shutdown hook was invoked", |_| Kind::Stopping.found()),
        // With more words it is about one part, without which the broker goes on.
        message("Failed to initialize", |hit| {
            hit.found_with_reason(Kind::StartFailed).filter(|_| hit.thread() == "main" && hit.rest.trim().is_empty())
        }),
        message("#initialize: unexpected error", |hit| hit.found_with_reason(Kind::StartFailed)),
        message("main - load exception", |hit| hit.found_with_reason(Kind::StartFailed)),
        // A store that does not load makes BrokerStartup shut everything down, and broker.log has no other word of it.
        message("main - Try to shutdown service thread:PullRequestHold", |_| Kind::StartFailed.found()),
        message("behind commit log", |_| Kind::Alive.found()),
        message("]to name server ", |hit| Kind::CoordinatorReached { address: address(hit.rest)? }.found()),
        message("name server completed. TargetHost=", |hit| {
            Kind::CoordinatorReached { address: address(hit.rest)? }.found()
        }),
        message(" registerBroker Exception, ", |hit| {
            Kind::CoordinatorUnreachable { address: address(hit.rest) }.found()
        }),
        message("Failed to register current broker", |hit| {
            Kind::CoordinatorUnreachable { address: address_after(hit.rest, "TargetHost=") }.found()
        }),
        // 5.x asks the name server every 5 s, on the thread that writes the watermarks.
        message("ScheduledTask refresh metadata exception", |_| Kind::CoordinatorUnreachable { address: None }.found()),
        message("new producer connected", |hit| {
            Kind::ProducerConnected { address: word_after(hit.rest, "R:/"), client: client_id(hit.rest) }.found()
        }),
        message("the request offset too small", overrun),
    ],
};

fn dumped_setting<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    match hit.rest.split_once('=')? {
        // First in every dump, of brokers and name servers alike.
        ("rocketmqHome", _) => Kind::Starting.found(),
        (key, value) => Kind::Settings { scope: Scope::Server, values: Box::new([allowed(key, value)?]) }.found(),
    }
}

/// No line states it, but the name of the directory that it was unpacked to often does.
fn release<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let is_a_release = |word: &&str| word.split('.').map(|part| part.parse::<u8>().is_ok()).eq([true; 3]);
    let release = hit.rest[hit.rest.rfind("rocketmq")?..].trim_end().split(['/', '-', '_']).find(is_a_release)?;
    Kind::Settings { scope: Scope::Server, values: Box::new([("version".into(), release.into())]) }.found()
}

fn client_id(text: &str) -> Option<ClientId> {
    Some(after(text, "clientId=")?.split_once(',')?.0.into())
}

fn boot<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (broker, rest) = hit.rest.split_once(", ").filter(|(_, rest)| rest.contains("] boot success"))?;
    boot_line(hit, Identity { broker: name(broker), address: address(rest) })
}

/// At start-up the same line only means that the file overrides a default.
fn changed_setting<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (key, values) = hit.rest.split_once(", value: ").filter(|_| hit.thread() != "main")?;
    let (old, new) = values.split_once(" -> ")?;
    if let Some((key, new)) = allowed(key, new) {
        return Kind::SettingChanged { key, old: name(old).unwrap_or_default(), new }.found();
    }
    let (key, hidden) = (word(key)?, Name::from(HIDDEN));
    let up_to_the_value = hit.from_needle.split(", value: ").next()?;
    Some(Kind::SettingChanged { key, old: hidden, new: hidden }.found()?.citing(up_to_the_value))
}

/// A group that has no offset yet asks for 0, and has missed nothing.
fn overrun<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let field = |name| large_integer_after(hit.rest, name);
    let (offset, oldest) = (field("requestOffset=")?, field("brokerMinOffset=")?);
    let skipped = u32::try_from(oldest.saturating_sub(offset)).unwrap_or(u32::MAX);
    let (group, topic) = (word_after(hit.rest, "group="), word_after(hit.rest, "topic="));
    Kind::ConsumerOverrun { group, topic, offset, skipped }.found_if(offset > 0 && skipped > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const IDENTITY_EXAMPLES: &str = r"
=> settings
2026-12-26 17:13:55 INFO main - flushDiskType=ASYNC_FLUSH
=> settings
2026-03-12 14:05:09 INFO main - rocketmqHome=/opt/rocketmq-all-4.9.7-bin-release
=> started
2026-12-25 19:48:45 INFO main - The broker[broker-a, 192.0.2.11:10911] boot success. serializeType=JSON and name server is 192.0.2.5:9876
=> identity
2026-12-26 01:35:36 INFO HeartbeatThread_1 - new producer connected, group: batch channel: ClientChannelInfo [channel=[id: 0xe9741a73, L:/192.0.2.21:10911 - R:/192.0.2.102:59274]
=> identity
2026-12-26 17:15:03 INFO TransactionalMessageCheckService - Before check, the queue=MessageQueue [topic=RMQ_SYS_TRANS_HALF_TOPIC, brokerName=broker-a, queueId=0] msgOffset=0 opOffset=0
=> following-master
2026-03-12 14:05:09 INFO BrokerControllerScheduledThread1 - Update slave consumer offset from master, 192.0.2.23:10911
=> setting-changed
2026-12-26 00:23:28 INFO AdminBrokerThread_2 - Replace, key: fileReservedTime, value: 72 -> 0
=> settings
2026-12-26 01:30:16 INFO DLegerRoleChangeHandler_1 - Begin handling broker role change term=2 role=LEADER currStoreRole=SLAVE
=> role-change
2026-12-26 00:36:02 INFO DLegerRoleChangeHandler_1 - Finish handling broker role change succ=true term=1 role=LEADER currStoreRole=SYNC_MASTER cost=6
=> role-change
2026-12-26 01:30:17 INFO DLegerRoleChangeHandler_1 - Begin to change to master brokerName=broker-a
=> role-change
2026-12-26 01:28:06 INFO DLegerRoleChangeHandler_1 - Begin to change to slave brokerName=broker-a brokerId=1
";

    const LIFE_CYCLE_EXAMPLES: &str = r"
=> previous-stop
2026-12-26 17:13:56 INFO main - last shutdown normally
=> previous-stop
2026-12-25 21:51:30 INFO main - last shutdown abnormally
=> stopping
2026-12-25 21:54:35 INFO Thread-18 - Shutdown hook was invoked, 1
=> start-failed
2026-03-12 14:05:09 ERROR main - Failed to initialize
=> start-failed
2026-03-12 14:05:09 ERROR main - BrokerController#initialize: unexpected error occurs
=> start-failed
2026-03-12 14:05:09 ERROR main - load exception
=> start-failed
2026-03-12 14:05:09 INFO main - Try to shutdown service thread:PullRequestHoldService started:false lastThread:null
=> alive
2026-12-26 17:14:12 INFO BrokerControllerScheduledThread1 - dispatch behind commit log 0 bytes
=> coordinator-reached
2026-03-12 14:05:09 INFO brokerOutApi_thread_1 - register broker[0]to name server 192.0.2.5:9876 OK
=> coordinator-reached
2026-03-12 14:05:09 INFO brokerOutApi_thread_1 - Registering current broker to name server completed. TargetHost=192.0.2.5:9876
=> coordinator-unreachable
2026-12-26 00:52:10 WARN brokerOutApi_thread_1 - registerBroker Exception, 192.0.2.11:9876
=> coordinator-unreachable
2026-12-26 17:26:50 ERROR brokerOutApi_thread_1 - Failed to register current broker to name server. TargetHost=192.0.2.11:9876
=> coordinator-unreachable
2026-12-26 01:28:27 ERROR BrokerControllerScheduledThread1 - ScheduledTask refresh metadata exception
=> producer-connected
2026-12-26 01:35:36 INFO HeartbeatThread_1 - new producer connected, group: batch channel: ClientChannelInfo [channel=[id: 0xe9741a73, L:/192.0.2.21:10911 - R:/192.0.2.102:59274]
=> consumer-overrun
2026-03-12 14:05:09 INFO PullMessageThread_5 - the request offset too small. group=billing, topic=orders, requestOffset=880, brokerMinOffset=900, clientIp=/192.0.2.101:44198
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&IDENTITY, IDENTITY_EXAMPLES);
        assert_examples(&LIFE_CYCLE, LIFE_CYCLE_EXAMPLES);
    }
}
