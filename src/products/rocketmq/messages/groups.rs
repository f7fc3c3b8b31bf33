//! What a broker logs about groups (ConsumerGroupInfo, ConsumerManager and the transaction checker).

use crate::model::{GroupNews, Name, Sign, Trigger, Writer};
use crate::products::common::group_news;
use crate::read::{Found, Hit, Need, Table, address, address_after, after, find, message, name, word, word_after};

pub static GROUPS: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message("new consumer connected, group: ", joined),
        message("unregister a consumer[", |hit| left(hit, word(hit.rest), connection(hit.rest)?, Trigger::Leave)),
        message("NETTY EVENT: remove not active channel[", |hit| {
            left(hit, word_after(hit.rest, "consumer group: "), connection(hit.rest)?, Trigger::ConnectionLost)
        }),
        message("remove expired channel from ConsumerManager consumerTable. channel=", |hit| {
            left(hit, word_after(hit.rest, "consumerGroup="), address(hit.rest)?, Trigger::Silence)
        }),
        message("no any connection, and remove consumer group, ", |hit| {
            group_news(GroupNews::of(word(hit.rest), Sign::Emptied), hit.from_needle)
        }),
        message("subscription changed, group: ", subscription),
        message("send msg to DLQ ", |hit| {
            let news = GroupNews::of(word_after(hit.rest, "%DLQ%"), Sign::DeadLetter);
            group_news(news.on(word_after(hit.rest, "originalTopic=")), hit.from_needle.split(',').next()?)
        }),
        message("TopicConfig [topicName=%DLQ%", |hit| {
            let text = &hit.line[hit.before.rfind("create new topic ")?..];
            group_news(GroupNews::of(word(hit.rest), Sign::FirstDeadLetter), text.split(',').next()?)
        }),
        message("has been checked too many times, so discard it", |hit| {
            let news = GroupNews::of(property(hit, "PGROUP="), Sign::TransactionDiscarded);
            group_news(news.on(property(hit, "REAL_TOPIC=")), hit.from_needle)
        }),
        message("transaction state, but it's pending status", |hit| {
            let news = GroupNews::of(word_after(hit.rest, "producerGroup="), Sign::TransactionUndecided);
            group_news(news, hit.from_needle.strip_suffix(hit.rest)?)
        }),
        message("Check transaction failed, channel is null. groupId=", |hit| {
            group_news(GroupNews::of(word(hit.rest), Sign::NobodyToAsk), hit.from_needle)
        }),
    ],
};

/// The client's end of the connection.
fn connection(text: &str) -> Option<Name> {
    address_after(text, " R:")
}

fn joined<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let client = name(after(hit.rest, "clientId=")?.split([',', ']']).next()?)?;
    let shares_by_client = !hit.rest.contains(" BROADCASTING ");
    let sign = Sign::Joined { member: connection(hit.rest)?, client, shares_by_client };
    group_news(GroupNews::of(word(hit.rest), sign), hit.from_needle.split(" channel: ").next()?)
}

fn left<'a>(hit: &Hit<'a>, group: Option<Name>, member: Name, trigger: Trigger) -> Option<Found<'a>> {
    group_news(
        GroupNews::of(group, Sign::Left { member, trigger }),
        find(hit.from_needle, ", language=").map_or(hit.from_needle, |end| &hit.from_needle[..end]),
    )
}

/// Every rebalance logs this with a new version and nothing else changed.
fn subscription<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let group = word(hit.rest);
    if let Some(topic) = word_after(hit.rest, " remove topic ") {
        let text = hit.from_needle.split(" SubscriptionData").next()?;
        return group_news(GroupNews::of(group, Sign::TopicDropped).on(Some(topic)), text);
    }
    let filter = |data: &'a str| after(data, "subString=")?.split(", tagsSet=").next();
    let (old, new) = hit.rest.split_once(" NEW: ")?;
    let (topic, old, new) = (word_after(new, "topic="), filter(old)?, filter(new)?);
    if old == new {
        return None;
    }
    let sign = Sign::FilterChanged { old: name(old)?, new: name(new)? };
    group_news(GroupNews::of(group, sign).on(topic), hit.from_needle.split(", tagsSet=").next()?)
}

/// The properties come before the body, which can be longer than a parser sees.
fn property(hit: &Hit<'_>, key: &str) -> Option<Name> {
    word_after(hit.header, key).or_else(|| word_after(hit.before, key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const EXAMPLES: &str = r"
=> group
2026-12-26 17:25:33 INFO HeartbeatThread_1 - new consumer connected, group: billing CONSUME_PASSIVELY CLUSTERING channel: ClientChannelInfo [channel=[id: 0x68685f77, L:/192.0.2.21:10911 - R:/192.0.2.101:32974], clientId=192.0.2.101@360, language=JAVA, version=407, lastUpdateTimestamp=1798277133095]
=> group
2026-12-26 00:25:15 INFO ClientManageThread_1 - unregister a consumer[billing] from consumerGroupInfo ClientChannelInfo [channel=[id: 0x8001e44b, L:/192.0.2.21:10911 - R:/192.0.2.102:58118], clientId=192.0.2.102@773, language=JAVA, version=407, lastUpdateTimestamp=1798215886322]
=> group
2026-12-26 16:43:04 WARN NettyEventExecutor - NETTY EVENT: remove not active channel[ClientChannelInfo [channel=[id: 0x247c5d51, L:/192.0.2.11:10911 ! R:/192.0.2.31:38484], clientId=192.0.2.31@other, language=JAVA, version=513, lastUpdateTimestamp=1798274559726]] from ConsumerGroupInfo groupChannelTable, consumer group: billing
=> group
2026-03-12 14:05:09 WARN ClientHousekeepingScheduledThread1 - SCAN: remove expired channel from ConsumerManager consumerTable. channel=192.0.2.31:38484, consumerGroup=billing
=> group
2026-12-26 17:36:11 INFO NettyEventExecutor - unregister consumer ok, no any connection, and remove consumer group, billing
=> group
2026-12-26 16:38:09 INFO HeartbeatThread_2 - subscription changed, group: billing OLD: SubscriptionData [classFilterMode=false, topic=orders, subString=A, tagsSet=[A], codeSet=[65], subVersion=1798274289331, expressionType=TAG] NEW: SubscriptionData [classFilterMode=false, topic=orders, subString=B, tagsSet=[B], codeSet=[66], subVersion=1798274289810, expressionType=TAG]
=> group
2026-12-26 16:39:46 INFO SendMessageThread_1 - send msg to DLQ %DLQ%billing, owner=null, originalTopic=orders, consumerId=billing, msgUniqKey=C000021F73134E0E2F2A84521795101D, storeTimestamp=1798274376703
=> group
2026-12-26 16:39:46 INFO SendMessageThread_1 - create new topic TopicConfig [topicName=%DLQ%billing, readQueueNums=1, writeQueueNums=1, perm=RW-]
=> group
2026-12-26 16:39:19 ERROR TransactionalMessageCheckService - MsgExt:MessageExt [queueId=0, toString()=Message{topic='RMQ_SYS_TRANS_HALF_TOPIC', flag=0, properties={PGROUP=payments, REAL_TOPIC=orders, REAL_QID=2}, body=[0], transactionId='null'}] has been checked too many times, so discard it by moving it to system topic TRANS_CHECK_MAXTIME_TOPIC
=> group
2026-12-26 16:38:29 WARN EndTransactionThread_2 - Check producer[192.0.2.31:44198] transaction state, but it's pending status.RequestHeader: EndTransactionRequestHeader{producerGroup=payments, tranStateTableOffset=1} Remark: null
=> group
2026-03-12 14:05:09 WARN Transaction-msg-check-thread - Check transaction failed, channel is null. groupId=payments
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&GROUPS, EXAMPLES);
    }
}
