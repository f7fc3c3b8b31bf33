//! Failed sends, as the Java, gRPC, Spring and Go clients and their applications log them.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use foldhash::quality::FixedState;

use super::wordings::{read_error, words_known_trouble};
use crate::model::{ClientError, ErrorCode, Identity, Kind, LoggedBy, Name, Reason, Retrying, Writer};
use crate::read::{Found, Hit, Need, Table, address, after, find, has_any, integer_after, message, word, word_after};

/// The exception follows its header within this many lines.
const LINES_TO_EXCEPTION: usize = 3;
/// Enough stack frames to leave the network layer and show what kind of request failed.
const TELLING_FRAMES: usize = 8;
/// The same exceptions end requests that are not sends, and a broker's requests to its peers.
const OTHER_REQUESTS: [&str; 11] = [
    "pull",
    "Pull",
    "heart beat",
    "Heartbeat",
    "Offset",
    "RouteInfo",
    "registerBroker",
    "ConsumerIdList",
    "ockBatchMQ",
    "rocketmq.broker.",
    "storage.dledger.",
];

pub static CLIENT: Table = Table {
    writer: Writer::RocketClient,
    need: Need::Usual,
    messages: &[
        message("sendKernelImpl exception", |hit| attempt(hit, LoggedBy::Library, Retrying::NotSaid)),
        message("async send msg by retry", |hit| attempt(hit, LoggedBy::Library, Retrying::Follows)),
        message("would attempt to resend", |hit| attempt(hit, LoggedBy::Library, Retrying::Follows)),
        message("Failed to send message(s) finally", |hit| attempt(hit, LoggedBy::Framework, Retrying::NotSaid)),
        message(" messages due to full event buffer", |hit| {
            Kind::LinesDiscarded { lines: integer_after(hit.before, "Discarded ")? }.found()
        }),
        message("send heart beat to broker[", heartbeat),
        message("the client factory [", |hit| {
            Kind::ClientStarted { client: hit.rest.split_once("] start OK")?.0.into() }.found()
        }),
        message("] times, still failed", exhausted),
        message("[TIMEOUT_CLEAN_QUEUE]", outcome),
        message("[PCBUSY_CLEAN_QUEUE]", outcome),
        message("[REJECTREQUEST]", outcome),
        message("[PC_SYNCHRONIZED]", outcome),
        message("[OVERLOAD]system", outcome),
        message("service not available now", outcome),
        message("create mapped file failed, server", outcome),
        message("in-sync replicas not enough", outcome),
        message("sendStatus=FLUSH_DISK_TIMEOUT", outcome),
        message("sendStatus=FLUSH_SLAVE_TIMEOUT", outcome),
        message("sendStatus=SLAVE_NOT_AVAILABLE", outcome),
        message("DefaultImpl call timeout", outcome),
        message("wait response on the channel", outcome),
        message("wait response timeout", outcome),
        message("invokeSync call", outcome),
        message("RemotingSendRequestException", outcome),
        message("RemotingConnectException", outcome),
        message("RemotingTooMuchRequestException", outcome),
        message("No route info of this topic", outcome),
        message("client.exception.MQ", any_exception),
        // A proxy's refusal, as the gRPC client throws it.
        message(", response-code=4", |hit| outcome(hit).filter(|_| !has_frame(hit, &["Consumer"]))),
        // The Go client's consumers add that it may not exist.
        message(" route info not found", |hit| outcome(hit).filter(|_| !hit.rest.starts_with(','))),
    ],
};

/// The library's own line. Its exception follows; clients before 4.8 name the broker only here.
fn attempt<'a>(hit: &Hit<'a>, logged_by: LoggedBy, retrying: Retrying) -> Option<Found<'a>> {
    if find(hit.before, "Discarded").is_some() {
        return None;
    }
    let exception = hit.continuation().take(LINES_TO_EXCEPTION).find_map(|line| {
        let (error, text) = read_error(line, logged_by).or_else(|| unworded(line, logged_by))?;
        let from = line.len() - text.len();
        Some((error, line, from))
    });
    let in_header =
        || read_error(hit.rest, logged_by).map_or(ClientError::new(ErrorCode::Other, logged_by), |(error, _)| error);
    let mut error = ClientError { retrying, ..exception.as_ref().map_or_else(in_header, |(error, ..)| *error) };
    // The line of an asynchronous retry names the broker that is tried next.
    let named = word_after(hit.rest, "brokerName=").filter(|_| retrying != Retrying::Follows);
    (error.broker, error.broker_name) = (error.broker.or(named), named.filter(|_| error.broker.is_some()));
    error.topic = word_after(hit.rest, "topic=");
    error.send = send_in(hit.rest);
    let budget = || integer_after(exception.as_ref()?.1, "> timeout,");
    let found = Kind::ClientError(error.into()).lasting(integer_after(hit.rest, "RT:").or_else(budget).unwrap_or(0))?;
    Some(match exception {
        Some((_, line, from)) => found.citing(&line[from..]),
        None => found.citing(hit.from_needle),
    })
}

/// 5.1.0 to 5.2.0 print a literal `%s` for the id. The gRPC client has the message's.
fn send_in(text: &str) -> Option<NonZeroU32> {
    let (id, end) = match after(text, "InvokeID: ") {
        Some(id) => (id, ","),
        None => (after(text, "messageId(s)=[")?, "]"),
    };
    let id = Some(&id[..find(id, end).unwrap_or(id.len())]).filter(|id| !id.starts_with('%'))?;
    NonZeroU32::new(FixedState::default().hash_one(id) as u32)
}

/// One of the library's exceptions, in words that are not known. Without a code, no broker had a part in it.
fn unworded(line: &str, logged_by: LoggedBy) -> Option<(ClientError, &str)> {
    let exception = after(line, ".exception.")?;
    let is_the_clients_own =
        exception.starts_with("MQClientException") && !exception.contains("CODE: ") && !exception.contains("unknow");
    let error = match integer_after(exception, "CODE: ") {
        Some(1) => ErrorCode::SystemError,
        Some(16) => ErrorCode::NoPermission,
        _ => ErrorCode::Other,
    };
    let reason = is_the_clients_own.then_some(Reason::OwnMistake).filter(|_| !exception.contains("The broker["));
    let broker = after(exception, "BROKER: ").and_then(address);
    Some((
        ClientError { reason, broker, ..ClientError::new(error, logged_by) },
        after(exception, "DESC: ").unwrap_or(exception),
    ))
}

/// Any other exception of the library is a failed send if a producer threw it, or if its words fit nothing else.
fn any_exception<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    // Each of these has a needle of its own, which follows on this line.
    if words_known_trouble(hit.line) || find(hit.rest, "] times, still failed").is_some() || is_from_the_library(hit) {
        return None;
    }
    let (mut error, text) = read_error(hit.line, logged_by(hit)).or_else(|| unworded(hit.line, logged_by(hit)))?;
    let is_worded_by_a_send =
        matches!(error.reason, Some(Reason::OverClientLimit | Reason::OverBrokerLimit | Reason::Throttled));
    let is_thrown_by_a_send = || has_frame(hit, &["DefaultMQProducerImpl.send", "processSendResponse"]);
    if !(is_worded_by_a_send || is_thrown_by_a_send()) {
        return None;
    }
    error.topic = error.topic.or(destination(hit));
    Some(Kind::ClientError(error.into()).found()?.citing(text))
}

fn has_frame(hit: &Hit<'_>, names: &[&str]) -> bool {
    hit.continuation().take(TELLING_FRAMES).any(|frame| has_any(frame, names))
}

fn is_from_the_library(hit: &Hit<'_>) -> bool {
    (hit.header_has("Rocketmq") && (hit.header_has("RocketmqClient") || hit.header_has("RocketmqRemoting"))) || hit.header_has("o.a.r.c.")
        // A broker's layout does not name the logger.
        || hit.before.ends_with("invokeSync: ")
}

fn destination(hit: &Hit<'_>) -> Option<Name> {
    word_after(hit.header, "destination:")
}

/// An exception that reached the application.
fn outcome<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    if is_from_the_library(hit) || hit.header_has("pull request") {
        return None;
    }
    let (mut error, text) = read_error(hit.line, logged_by(hit))?;
    let other_request =
        || OTHER_REQUESTS.iter().any(|request| hit.header_has(request)) || has_frame(hit, &OTHER_REQUESTS);
    // Only a request to the name servers has no address.
    let is_to_a_name_server = || has_any(text, &["connect to <null>", "connect to null"]);
    if error.error.is_unanswered() && (is_to_a_name_server() || other_request()) {
        return None;
    }
    error.topic = error.topic.or(destination(hit));
    let waited = integer_after(text, "timeout,").or_else(|| integer_after(text, "timeout "));
    Some(Kind::ClientError(error.into()).lasting(waited.unwrap_or(0))?.citing(text))
}

/// `Send [3] times, still failed`. The cause shown is the last attempt's; the broker to blame is the first one's.
fn exhausted<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let cause = |line: &str| {
        let is_a_cause = line.starts_with("Caused by") && line.contains("MQBrokerException");
        Some(read_error(line, logged_by(hit)).or_else(|| unworded(line, logged_by(hit)).filter(|_| is_a_cause))?.0)
    };
    let mut causes = hit.continuation().filter(|line| !line.trim_start().starts_with("at "));
    let last = cause(hit.rest).or_else(|| causes.find_map(cause));
    let error = ClientError {
        // The Rust client writes no brackets, and no space before the topic.
        broker: after(hit.rest, "BrokersSent: ").and_then(|sent| word(sent.trim_start_matches('['))),
        topic: after(hit.rest, "Topic:").and_then(|topic| word(topic.trim_start())),
        retrying: integer_after(hit.before, "Send [")
            .map_or(Retrying::NotSaid, |tries| Retrying::GaveUpAfter(tries as u8)),
        ..last.unwrap_or(ClientError::new(ErrorCode::Other, logged_by(hit)))
    };
    let start = hit.before.rfind("Send [").unwrap_or(hit.before.len());
    Some(
        Kind::ClientError(error.into())
            .lasting(integer_after(hit.rest, "cost [").unwrap_or(0))?
            .citing(&hit.line[start..]),
    )
}

/// rocketmq-spring logs `syncSend failed.` and the like, then throws the same error on.
fn logged_by(hit: &Hit<'_>) -> LoggedBy {
    if hit.header_has("failed. destination:") { LoggedBy::Framework } else { LoggedBy::Application }
}

/// `send heart beat to broker[broker-a 0 192.0.2.11:10911]` gives a master's name and address.
fn heartbeat<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (broker, rest) = hit.rest.split_once(" 0 ")?;
    Kind::Peer(Identity { broker: word(broker), address: address(rest) }).found()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const CLIENT_EXAMPLES: &str = r"
=> client-error 282 ms
2026-12-25 19:36:50,663 WARN RocketmqClient - sendKernelImpl exception, resend at once, InvokeID: 745329907723339, RT: 282ms, Broker: MessageQueue [topic=exports, brokerName=broker-a, queueId=0]
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 251ms, size of queue: 339 BROKER: 192.0.2.21:10911
=> client-error
2026-03-12 14:05:09,417 WARN RocketmqClient - async send msg by retry 1 times. topic=orders, brokerAddr=192.0.2.11:10911, brokerName=broker-a
org.apache.rocketmq.client.exception.MQClientException: wait response timeout 3000ms
=> client-error
2026-03-12 14:05:09.417 WARN  [71] [RocketmqClientAsyncWorker-0-14] [o.a.r.c.j.i.p.ProducerImpl#onFailure:564] - Failed to send message due to too many requests, would attempt to resend after PT0.01S, maxAttempts=3, attempt=1, topic=orders
org.apache.rocketmq.client.java.exception.TooManyRequestsException: [request-id=5f0c2b1e-7d43-4a9b-8c16-2e9a4d7b3f10, response-code=42900] [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while
=> client-error
2026-03-12 14:05:09.417 ERROR [71] [RocketmqClientAsyncWorker-0-14] [o.a.r.c.j.i.p.ProducerImpl#onFailure:564] - Failed to send message(s) finally, run out of attempt times, maxAttempts=3, attempt=3, topic=orders
org.apache.rocketmq.client.java.exception.TooManyRequestsException: [request-id=5f0c2b1e-7d43-4a9b-8c16-2e9a4d7b3f10, response-code=42900] [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while
=> lines-discarded
2026-12-25 12:11:57,057 WARN RocketmqClient - Discarded 882 messages due to full event buffer including: sendKernelImpl exception
=> peer
2026-12-26 04:14:16,949 INFO RocketmqClient - send heart beat to broker[broker-b 0 192.0.2.22:10911] success
=> client-started
2026-12-26 09:37:40,630 INFO RocketmqClient - the client factory [192.0.2.101@360#4408036432231] start OK
=> client-error 86 ms
2026-12-26 00:48:02.388 ERROR 499 --- [io-8080-exec-24] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7005108 to topic orders
org.apache.rocketmq.client.exception.MQClientException: Send [3] times, still failed, cost [86]ms, Topic: orders, BrokersSent: [broker-a, broker-a, broker-a]
=> client-error
2026-12-25 05:26:03.480 ERROR 289 --- [nio-8080-exec-9] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7010925 to topic orders
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 205ms, size of queue: 9
=> client-error
2026-12-25 19:29:44.743 ERROR 283 --- [io-8080-exec-27] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7016929 to topic orders
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [PCBUSY_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 2ms, size of queue: 0
=> client-error
2026-12-25 19:28:57.686 ERROR 283 --- [io-8080-exec-45] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7011803 to topic orders
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [REJECTREQUEST]system busy, start flow control for a while
=> client-error
2026-03-12 14:05:09.417 ERROR 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : Failed to send order 2372
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [PC_SYNCHRONIZED]broker busy, start flow control for a while BROKER: 192.0.2.11:10911
=> client-error
2026-03-12 14:05:09.417 ERROR 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : Failed to send order 2372
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 2  DESC: [OVERLOAD]system busy, start flow control for a while BROKER: 192.0.2.11:10911
=> client-error
2026-12-26 00:48:02.065 ERROR 499 --- [io-8080-exec-44] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7005015 to topic orders
Caused by: org.apache.rocketmq.client.exception.MQBrokerException: CODE: 14  DESC: service not available now. It may be caused by one of the following reasons: the broker's disk is full [CL:  0.01 CQ:  0.01 INDEX:  0.01]
=> client-error
2026-03-12 14:05:09.417 ERROR 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : Failed to send order 2372
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 1  DESC: create mapped file failed, server is busy or broken. BROKER: 192.0.2.11:10911
=> client-error
2026-03-12 14:05:09.417 ERROR 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : Failed to send order 2372
org.apache.rocketmq.client.exception.MQBrokerException: CODE: 1  DESC: in-sync replicas not enough BROKER: 192.0.2.11:10911
=> client-error
2026-03-12 14:05:09.417  WARN 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : SendResult [sendStatus=FLUSH_DISK_TIMEOUT, msgId=C0000265011B18B4AAC23B9F1A290007
=> client-error
2026-03-12 14:05:09.417  WARN 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : SendResult [sendStatus=FLUSH_SLAVE_TIMEOUT, msgId=C0000265011B18B4AAC23B9F1A290007
=> client-error
2026-03-12 14:05:09.417  WARN 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : SendResult [sendStatus=SLAVE_NOT_AVAILABLE, msgId=C0000265011B18B4AAC23B9F1A290007
=> client-error
2026-12-25 06:42:12.402 ERROR 317 --- [io-8080-exec-43] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7013579 to topic orders
org.apache.rocketmq.remoting.exception.RemotingTooMuchRequestException: sendDefaultImpl call timeout
=> client-error 2 ms
2026-12-25 11:34:08.809 ERROR 320 --- [io-8080-exec-36] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7015903 to topic orders
Caused by: org.apache.rocketmq.remoting.exception.RemotingTimeoutException: wait response on the channel <192.0.2.11:10911> timeout, 2(ms)
=> client-error 3000 ms
2026-03-12 14:05:09.417 ERROR 283 --- [nio-8080-exec-9] com.example.orders.OrderService          : Failed to send order 2372
org.apache.rocketmq.client.exception.MQClientException: wait response timeout 3000ms
=> client-error
2026-12-25 06:42:12.722 ERROR 317 --- [io-8080-exec-20] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7013610 to topic orders
Caused by: org.apache.rocketmq.remoting.exception.RemotingTimeoutException: invokeSync call the addr[192.0.2.12:10921] timeout
=> client-error
2026-12-25 06:42:12.777 ERROR 317 --- [io-8080-exec-39] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7013629 to topic orders
Caused by: org.apache.rocketmq.remoting.exception.RemotingSendRequestException: send request to <192.0.2.12:10921> failed
=> client-error
2026-12-25 06:42:12.786 ERROR 317 --- [io-8080-exec-46] c.example.shop.order.OrderEventPublisher : Failed to publish order event 7013605 to topic orders
Caused by: org.apache.rocketmq.remoting.exception.RemotingConnectException: connect to 192.0.2.12:10921 failed
=> client-error
2026-12-26 16:41:39.825 ERROR [callback] com.example.App - send failed
org.apache.rocketmq.remoting.exception.RemotingTooMuchRequestException: invokeAsync call the addr[192.0.2.12:10921] timeout
=> client-error
org.apache.rocketmq.client.exception.MQClientException: No route info of this topic: refunds
=> client-error
org.apache.rocketmq.client.exception.MQClientException: CODE: 13  DESC: the message body size over max value, MAX: 4194304
=> client-error
org.apache.rocketmq.client.java.exception.NotFoundException: [request-id=185507a2, response-code=40402] CODE: 17  DESC: No topic route info in name server for the topic: refunds
=> client-error
2026/03/12 14:05:09 send message error: the topic=refunds route info not found
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&CLIENT, CLIENT_EXAMPLES);
    }
}
