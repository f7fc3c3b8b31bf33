//! What a consumer logs about its own progress. Most of these lines go on with a message's body, which is never cited.

use crate::model::{Blockage, GroupNews, Name, Sign, Writer};
use crate::products::common::group_news;
use crate::read::{
    Found, Hit, Need, Table, after, has_any, integer, integer_after, large_integer_after, message, name, word,
    word_after,
};

pub static CONSUMERS: Table = Table {
    writer: Writer::RocketClient,
    need: Need::Usual,
    messages: &[
        message("the cached message ", |hit| {
            let (queue, offset) = (queue(hit.rest)?, large_integer_after(hit.rest, "so do flow control, minOffset=")?);
            of_a_pull(hit, Sign::BufferFull { queue, offset, waiting: integer_after(hit.rest, " count=")? })
        }),
        message("span too long, so do flow control, minOffset=", |hit| {
            of_a_pull(
                hit,
                Sign::Blocked { queue: queue(hit.rest)?, offset: integer(hit.rest)?, how: Blockage::Overtaken },
            )
        }),
        message("send expire msg back. topic=", timed_out),
        message("consumeMessage Orderly return not OK, Group: ", |hit| {
            let (queue, offset) = (queue(hit.rest)?, large_integer_after(hit.rest, "queueOffset=")?);
            let news = GroupNews::of(word(hit.rest), Sign::Blocked { queue, offset, how: Blockage::Retried });
            group_news(news.on(word_after(hit.rest, "topic='")), hit.from_needle.split(" Msgs: ").next()?)
        }),
        message("consumeMessage exception: ", listener_threw),
        // rocketmq-spring
        message("consume message failed. messageId:", |hit| {
            let exception = hit.root_exception().and_then(|line| word(line.trim_start_matches("Caused by: ")));
            let news = GroupNews::of(None, Sign::ListenerThrew { exception }).on(word_after(hit.rest, "topic:"));
            group_news(news, hit.from_needle)
        }),
        message("the pop message time out so abort consume", |hit| {
            let news = GroupNews::of(word_after(hit.rest, "group="), Sign::FinishedTooLate);
            group_news(news.on(word_after(hit.rest, "topic=")), hit.from_needle.split(" MessageQueue").next()?)
        }),
        message("isPopTimeout=true, ", |hit| {
            let news = GroupNews::of(None, Sign::FinishedTooLate).on(word_after(hit.rest, "topic="));
            group_news(news, hit.from_needle.split(',').next()?)
        }),
        message("the pull request offset illegal, ", skipped),
        message(", but the topic[", |hit| {
            let text = &hit.line[hit.before.rfind("doRebalance, ")?..];
            group_news(GroupNews::of(word_after(text, ", "), Sign::NoSuchTopic).on(word(hit.rest)), text)
        }),
        message("getConsumerIdListByGroup exception, ", |hit| {
            let is_refused = hit
                .continuation()
                .next()
                .is_some_and(|line| has_any(line, &["AuthenticationException", "AclException"]));
            let group = word(hit.rest.split_once(' ')?.1);
            group_news(GroupNews::of(group, Sign::Refused), hit.from_needle).filter(|_| is_refused)
        }),
        message("subscription group no permission, ", |hit| {
            group_news(GroupNews::of(word(hit.rest), Sign::Refused), hit.from_needle)
        }),
    ],
};

/// `broker-a/3`. Messages before 4.7 do not say which broker they are from, but the queue at the line's end does.
fn queue(text: &str) -> Option<Name> {
    let text = after(text, "MessageQueue [").unwrap_or(text);
    name(&format!("{}/{}", word_after(text, "brokerName=")?, large_integer_after(text, "queueId=")?))
}

fn of_a_pull<'a>(hit: &Hit<'a>, sign: Sign) -> Option<Found<'a>> {
    let news = GroupNews::of(word_after(hit.rest, "consumerGroup="), sign).on(word_after(hit.rest, "topic="));
    group_news(news, hit.from_needle.split(", pullRequest=").next()?)
}

/// The line has the broker's address in place of its name, and no group.
fn timed_out<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let broker = after(hit.rest, "storeHost=")?.split(',').next()?.trim_start_matches('/');
    let queue = name(&format!("{broker}/{}", large_integer_after(hit.rest, "queueId=")?))?;
    let sign = Sign::Blocked { queue, offset: large_integer_after(hit.rest, "queueOffset=")?, how: Blockage::TimedOut };
    group_news(GroupNews::of(None, sign).on(word(hit.rest)), hit.from_needle)
}

/// The exception's own text is the application's, and may hold anything.
fn listener_threw<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let exception = hit.rest.split([':', ',', ' ']).next()?;
    let news = GroupNews::of(word_after(hit.rest, " Group: "), Sign::ListenerThrew { exception: name(exception) });
    let cited = &hit.from_needle[..hit.from_needle.len() - hit.rest.len() + exception.len()];
    group_news(news.on(word_after(hit.rest, "topic='")), cited)
}

/// A group that has no offset yet asks for 0, and has missed nothing.
fn skipped<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let offset = large_integer_after(hit.rest, "nextOffset=").filter(|offset| *offset > 0)?;
    let count = large_integer_after(hit.rest, "nextBeginOffset=")?.checked_sub(offset).filter(|count| *count > 0)?;
    of_a_pull(hit, Sign::Skipped { queue: queue(hit.rest), offset, count })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const EXAMPLES: &str = r"
=> group
2026-12-26 17:27:25,375 WARN RocketmqClient - the cached message count exceeds the threshold 1000, so do flow control, minOffset=1695, maxOffset=2696, count=1002, size=0 MiB, pullRequest=PullRequest [consumerGroup=billing, messageQueue=MessageQueue [topic=orders, brokerName=broker-b, queueId=1], nextOffset=2697], flowControlTimes=1
=> group
2026-12-26 16:39:23,666 WARN RocketmqClient - the queue's messages, span too long, so do flow control, minOffset=3, maxOffset=2005, maxSpan=2002, pullRequest=PullRequest [consumerGroup=billing, messageQueue=MessageQueue [topic=orders, brokerName=broker-a, queueId=0], nextOffset=2006], flowControlTimes=1
=> group
2026-12-26 16:40:07,640 INFO RocketmqClient - send expire msg back. topic=orders, msgId=C000021F73134E0E2F2A8450E9010043, storeHost=/192.0.2.11:10911, queueId=0, queueOffset=3
=> group
2026-12-26 16:39:30,001 WARN RocketmqClient - consumeMessage Orderly return not OK, Group: billing Msgs: [MessageExt [brokerName=broker-a, queueId=0, storeSize=221, queueOffset=0, toString()=Message{topic='orders', flag=0, body=[0]}]] MQ: MessageQueue [topic=orders, brokerName=broker-a, queueId=0]
=> group
2026-12-26 16:39:35,303 WARN RocketmqClient - consumeMessage exception: java.lang.IllegalStateException: boom, B.main(B.java:30) Group: billing Msgs: [MessageExt [queueId=3, toString()=Message{topic='orders', flag=0, body=[1]}]] MQ: MessageQueue [topic=orders, brokerName=broker-a, queueId=3]
=> group
2026-03-12 14:05:09.417  WARN 409 --- [MessageThread_1] o.a.r.s.s.DefaultRocketMQListenerContainer : consume message failed. messageId:C000021F, topic:orders, reconsumeTimes:0
=> group
2026-12-26 16:39:46,701 INFO RocketmqClient - the pop message time out so abort consume. popTime=1798274381010 invisibleTime=5000, group=billing MessageQueue [topic=orders, brokerName=broker-a, queueId=-1]
=> group
2026-12-26 16:39:39,694 WARN RocketmqClient - processQueue invalid or popTimeout. isDropped=false, isPopTimeout=true, messageQueue=MessageQueue [topic=orders, brokerName=broker-a, queueId=-1], msgs=[]
=> group
2026-12-26 16:38:09,146 WARN RocketmqClient - the pull request offset illegal, PullRequest [consumerGroup=billing, messageQueue=MessageQueue [topic=orders, brokerName=broker-a, queueId=3], nextOffset=4] PullResult [pullStatus=OFFSET_ILLEGAL, nextBeginOffset=10, minOffset=10, maxOffset=15, msgFoundList=0]
=> group
2026-12-26 16:38:11,970 WARN RocketmqClient - doRebalance, billing, but the topic[refunds] not exist.
=> group
2026-03-12 14:05:09,417 WARN RocketmqClient - getConsumerIdListByGroup exception, 192.0.2.11:10911 billing
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 1  DESC: org.apache.rocketmq.acl.common.AclException: No accessKey is configured
=> group
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 16  DESC: subscription group no permission, billing BROKER: 192.0.2.11:10911
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&CONSUMERS, EXAMPLES);
    }
}
