//! Failed sends, as the Java client, librdkafka, kafka-python, sarama and their applications log them.

use std::sync::LazyLock;

use regex::Regex;

use super::network::broker_of;
use crate::model::{ClientError, ErrorCode, Kind, LoggedBy, Name, Reason, Retrying, Writer};
use crate::read::{Found, Hit, Need, Table, after, integer, message, name, word_after};

/// Enough stack frames to tell a failed send from the same exception elsewhere.
const TELLING_FRAMES: usize = 12;

pub static SENDS: Table = Table {
    writer: Writer::KafkaClient,
    need: Need::Usual,
    messages: &[
        message("Got error produce response", retry),
        message("kafka.common.errors.", failed_send),
        // librdkafka
        message("Local: Message timed out", |hit| {
            found(hit, final_error(ErrorCode::RequestTimedOut, Some(Reason::Expired)))
        }),
        message("Local: Unknown topic", |hit| {
            undelivered(hit, ErrorCode::UnknownTopicOrPartition, Some(Reason::NoRoute))
        }),
        message("Broker: Unknown topic or partition", |hit| {
            undelivered(hit, ErrorCode::UnknownTopicOrPartition, Some(Reason::NoRoute))
        }),
        message("Broker: Topic authorization failed", |hit| {
            undelivered(hit, ErrorCode::TopicAuthorizationFailed, Some(Reason::NoPermission))
        }),
        message("Broker: Message size too large", |hit| {
            undelivered(hit, ErrorCode::MessageTooLarge, Some(Reason::OverBrokerLimit))
        }),
        message("Broker: Not enough in-sync replicas", |hit| undelivered(hit, ErrorCode::NotEnoughReplicas, None)),
        // kafka-python logs the second at DEBUG for a send that succeeded.
        message("Failed to produce messages to topic-partition", failed_batch),
        message("Produced messages to topic-partition", |hit| {
            failed_batch(hit).filter(|_| hit.before.contains("WARN"))
        }),
        // sarama
        message("state change to [retrying] on ", |hit| {
            let (partition, reason) = hit.rest.split_once(" because ")?;
            let code = IN_SARAMAS_WORDS
                .iter()
                .find(|(words, _)| reason.contains(words))
                .map_or(ErrorCode::Other, |(_, code)| *code);
            let error = ClientError::new(code, LoggedBy::Library).on_partition(name(&partition.replace('/', "-")));
            let broker = word_after(hit.before, "producer/broker/");
            Some(
                Kind::ClientError(Box::new(ClientError { broker, retrying: Retrying::Follows, ..error }))
                    .found()?
                    .citing(reason),
            )
        }),
        message("state change to [retrying-", |hit| {
            let partition = name(&after(hit.before, "producer/leader/")?.trim_end().replace('/', "-"));
            let retrying = Retrying::Countdown(0_u8.wrapping_sub(integer(hit.rest)? as u8));
            found(
                hit,
                ClientError {
                    retrying,
                    ..ClientError::new(ErrorCode::Other, LoggedBy::Library).on_partition(partition)
                },
            )
        }),
    ],
};

/// From sarama's errors.go. The first that a line holds counts.
const IN_SARAMAS_WORDS: [(&str, ErrorCode); 5] = [
    ("not the leader for some partition", ErrorCode::NotLeaderForPartition),
    ("middle of a leadership election", ErrorCode::LeaderNotAvailable),
    ("exceeded the user-specified time limit", ErrorCode::RequestTimedOut),
    ("are written to the log, but to fewer in-sync replicas", ErrorCode::NotEnoughReplicasAfterAppend),
    ("fewer in-sync replicas than required", ErrorCode::NotEnoughReplicas),
];

/// The exceptions that only a send can end in, by their name less `Exception`.
const ONLY_OF_SENDS: [(&str, ErrorCode, Option<Reason>); 10] = [
    ("NotLeaderForPartition", ErrorCode::NotLeaderForPartition, None),
    ("NotLeaderOrFollower", ErrorCode::NotLeaderOrFollower, None),
    ("Network", ErrorCode::NetworkException, None),
    ("NotEnoughReplicas", ErrorCode::NotEnoughReplicas, None),
    ("NotEnoughReplicasAfterAppend", ErrorCode::NotEnoughReplicasAfterAppend, None),
    ("KafkaStorage", ErrorCode::KafkaStorageError, None),
    ("RecordTooLarge", ErrorCode::MessageTooLarge, Some(Reason::OverBrokerLimit)),
    ("RecordBatchTooLarge", ErrorCode::RecordListTooLarge, Some(Reason::OverBrokerLimit)),
    ("OutOfOrderSequence", ErrorCode::OutOfOrderSequenceNumber, None),
    ("UnknownProducerId", ErrorCode::UnknownProducerId, None),
];
const OF_ANY_REQUEST: [(&str, ErrorCode, Option<Reason>); 16] = [
    ("Timeout", ErrorCode::RequestTimedOut, None),
    ("TopicAuthorization", ErrorCode::TopicAuthorizationFailed, Some(Reason::NoPermission)),
    ("ClusterAuthorization", ErrorCode::ClusterAuthorizationFailed, Some(Reason::NoPermission)),
    ("TransactionalIdAuthorization", ErrorCode::TransactionalIdAuthorizationFailed, Some(Reason::NoPermission)),
    ("SaslAuthentication", ErrorCode::SaslAuthenticationFailed, Some(Reason::WrongCredentials)),
    ("SslAuthentication", ErrorCode::SslAuthentication, Some(Reason::TlsHandshake)),
    ("UnsupportedSaslMechanism", ErrorCode::UnsupportedSaslMechanism, Some(Reason::WrongProtocol)),
    ("IllegalSaslState", ErrorCode::IllegalSaslState, Some(Reason::WrongProtocol)),
    ("UnknownTopicOrPartition", ErrorCode::UnknownTopicOrPartition, Some(Reason::NoRoute)),
    ("LeaderNotAvailable", ErrorCode::LeaderNotAvailable, None),
    ("ProducerFenced", ErrorCode::ProducerFenced, Some(Reason::OwnMistake)),
    ("InvalidProducerEpoch", ErrorCode::InvalidProducerEpoch, Some(Reason::OwnMistake)),
    ("InvalidTopic", ErrorCode::InvalidTopic, Some(Reason::OwnMistake)),
    ("CorruptRecord", ErrorCode::CorruptMessage, Some(Reason::OwnMistake)),
    ("InvalidTimestamp", ErrorCode::InvalidRecord, Some(Reason::OwnMistake)),
    ("Serialization", ErrorCode::Other, Some(Reason::OwnMistake)),
];

/// As much of `text` as is the exception's own. An application may add its record, as `, msg=…` or in braces.
pub fn wording_only(text: &str) -> &str {
    static ADDITION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[,;]? *(?:[A-Za-z_.]+ ?=|[{"])|\. "#).expect("a fixed pattern"));
    let text = text.strip_prefix("kafka.common.errors.").unwrap_or(text);
    // A serialiser may quote what it could not write.
    let own = if text.starts_with("Serialization") { text.split(':').next().unwrap_or(text) } else { text };
    &own[..ADDITION.find(own).map_or(own.len(), |addition| addition.start())]
}

fn final_error(error: ErrorCode, reason: Option<Reason>) -> ClientError {
    ClientError { reason, ..ClientError::new(error, LoggedBy::Application) }
}

/// What comes before the needle is the application's, and may hold anything.
fn found<'a>(hit: &Hit<'a>, error: ClientError) -> Option<Found<'a>> {
    let broker = after(hit.rest, "from node ").and_then(broker_of);
    Some(Kind::ClientError(Box::new(ClientError { broker, ..error })).found()?.citing(hit.from_needle))
}

fn retry<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let named = word_after(hit.rest, "Error: ");
    let by_name = ErrorCode::ALL.iter().copied().find(|code| named.is_some_and(|named| code.name() == named.as_str()));
    let code = by_name.or_else(|| by_python_class(hit.rest)).or(named.map(|_| ErrorCode::Other))?;
    let left = after(hit.rest, "retrying (").and_then(integer);
    let error = ClientError {
        reason: (code == ErrorCode::MessageTooLarge).then_some(Reason::OverBrokerLimit),
        retrying: left.map_or(Retrying::Follows, |left| Retrying::Countdown(left as u8)),
        ..ClientError::new(code, LoggedBy::Library)
            .on_partition(python_partition(hit.rest).or_else(|| word_after(hit.rest, "topic-partition ")))
    };
    found(hit, error)
}

/// kafka-python names most of its exceptions after the codes: `NotLeaderForPartitionError`.
fn by_python_class(text: &str) -> Option<ErrorCode> {
    let mut classes = text.split(|c: char| !c.is_ascii_alphabetic()).filter_map(|word| word.strip_suffix("Error"));
    classes.find_map(|class| match class {
        "KafkaConnection" => Some(ErrorCode::NetworkException),
        "KafkaTimeout" => Some(ErrorCode::RequestTimedOut),
        "MessageSizeTooLarge" => Some(ErrorCode::MessageTooLarge),
        _ => ErrorCode::ALL.iter().copied().find(|code| code.name().replace('_', "").eq_ignore_ascii_case(class)),
    })
}

/// `TopicPartition(topic='orders', partition=3)`.
fn python_partition(text: &str) -> Option<Name> {
    let (topic, rest) = after(text, "TopicPartition(topic='")?.split_once("', partition=")?;
    name(&format!("{topic}-{}", integer(rest)?))
}

fn failed_batch<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let code = by_python_class(hit.rest).unwrap_or(ErrorCode::Other);
    let reason = if code == ErrorCode::MessageTooLarge {
        Some(Reason::OverBrokerLimit)
    } else {
        hit.rest.contains("record(s)").then_some(Reason::Expired)
    };
    let error = ClientError { reason, ..ClientError::new(code, LoggedBy::Framework) };
    found(hit, error.on_partition(python_partition(hit.rest)))
}

/// librdkafka's consumers are told these too.
fn undelivered<'a>(hit: &Hit<'a>, error: ErrorCode, reason: Option<Reason>) -> Option<Found<'a>> {
    found(hit, final_error(error, reason)).filter(|_| speaks_of_sending(hit.before))
}

fn speaks_of_sending(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["send", "produc", "publish", "deliver"].iter().any(|word| text.contains(word)) && !text.contains("consum")
}

/// The library's own lines carry its client id. A server's are known by its logger, its prefix or its thread.
fn is_kafkas_own(hit: &Hit<'_>) -> bool {
    const SIGNS: [&str; 12] = [
        "clientId=",
        "(kafka.",
        "(state.change",
        "[ReplicaFetcher",
        "[ReplicaManager",
        "[Partition ",
        "[GroupCoordinator",
        "[TransactionCoordinator",
        "[Broker id=",
        "[Controller id=",
        "[KafkaApi-",
        "kafka-request-handler",
    ];
    // These send for someone else, as an application does.
    const SENDERS: [&str; 4] = [".ErrorLoggingCallback", ".kafka.connect.", ".kafka.streams.", ".kafka.tools."];
    let has_any = |signs: &[&str]| signs.iter().any(|sign| hit.header_has(sign));
    has_any(&SIGNS) || (hit.header_has("(org.apache.kafka.") && !has_any(&SENDERS))
}

/// An exception that reached the application from a send.
fn failed_send<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (class, text) = hit.rest.split_once("Exception")?;
    if is_kafkas_own(hit) {
        return None;
    }
    let has_no_route = text.contains("not present in metadata") || text.contains("Failed to update metadata");
    let has_expired = text.contains("record(s) for");
    let of_a_send = ONLY_OF_SENDS.iter().find(|(name, ..)| *name == class);
    if of_a_send.is_none() && !has_no_route && !has_expired && !is_from_a_send(hit, class) {
        return None;
    }
    let known = of_a_send.or(OF_ANY_REQUEST.iter().find(|(name, ..)| *name == class));
    let mut error = known.map_or(final_error(ErrorCode::Other, None), |(_, code, reason)| final_error(*code, *reason));
    if has_expired {
        // Before 2.1 only a batch that is not being retried expires in these words.
        let never_left = text.contains("since last append") || text.contains("plus linger time");
        error = ClientError {
            reason: Some(Reason::Expired),
            never_left,
            ..error.on_partition(word_after(text, "record(s) for "))
        };
    } else if has_no_route {
        let is_unknown = hit.root_exception().is_some_and(|cause| cause.contains("UnknownTopicOrPartition"));
        error.error = if is_unknown { ErrorCode::UnknownTopicOrPartition } else { error.error };
        (error.reason, error.topic) = (Some(Reason::NoRoute), word_after(text, "opic "));
    } else if text.contains("when serialized which is larger") {
        error.reason = Some(Reason::OverClientLimit);
    } else if text.contains("Failed to allocate") {
        error.reason = Some(Reason::Expired);
    }
    error.topic = error.topic.or_else(|| word_after(text, "topics: ["));
    if hit.header_has("Exception thrown when sending a message") {
        error.logged_by = LoggedBy::Framework;
    }
    found(hit, error)
}

/// An exception that the broker sent has no frames, so then only the application's own words can tell.
fn is_from_a_send(hit: &Hit<'_>, class: &str) -> bool {
    let has_frame = |package| hit.continuation().take(TELLING_FRAMES).any(|frame| frame.contains(package));
    let own_words = if hit.borrows_a_stamp() { hit.header } else { hit.before };
    // Any call of any client can time out.
    has_frame(".producer.")
        || (class != "Timeout" && !has_frame(".consumer.") && !has_frame(".admin.") && speaks_of_sending(own_words))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const SENDS_EXAMPLES: &str = r"
=> client-error
2026-12-25 11:30:39.010  WARN 409 --- [ad | producer-1] o.a.k.clients.producer.internals.Sender  : [Producer clientId=producer-1] Got error produce response with correlation id 911 on topic-partition orders-0, retrying (2147483645 attempts left). Error: NETWORK_EXCEPTION
=> client-error
2026-12-25 20:02:31.566 ERROR 12625 --- [ order-sender-0] com.example.orders.OrderService          : Failed to send order 2372
java.util.concurrent.ExecutionException: org.apache.kafka.common.errors.NotLeaderForPartitionException: This server is not the leader for that topic-partition.
=> client-error
% Message delivery failed: Local: Message timed out
=> client-error
% Message delivery failed: Local: Unknown topic
=> client-error
% Message delivery failed: Broker: Unknown topic or partition
=> client-error
% Message delivery failed: Broker: Topic authorization failed
=> client-error
% Message delivery failed: Broker: Message size too large
=> client-error
% Message delivery failed: Broker: Not enough in-sync replicas
=> client-error
WARNING:kafka.producer.record_accumulator:Failed to produce messages to topic-partition TopicPartition(topic='orders', partition=3) with base offset -1: [Error 7] RequestTimedOutError
=> client-error
WARNING:kafka.producer.record_accumulator:Produced messages to topic-partition TopicPartition(topic='orders', partition=3) with base offset -1 log start offset None and error None.
=> client-error
[Sarama] 2026/03/12 14:05:09 producer/broker/1 state change to [retrying] on orders/3 because kafka server: Request exceeded the user-specified time limit in the request
=> client-error
[Sarama] 2026/03/12 14:05:09 producer/leader/orders/3 state change to [retrying-1]
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&SENDS, SENDS_EXAMPLES);
    }

    #[test]
    fn kafka_python_names_its_errors_and_partitions_in_its_own_way() {
        let retry = "TopicPartition(topic='orders', partition=3), retrying (2 attempts left). Error: <class 'kafka.errors.NotLeaderForPartitionError'>";
        assert_eq!(by_python_class(retry), Some(ErrorCode::NotLeaderForPartition));
        assert_eq!(python_partition(retry), Some("orders-3".into()));
    }

    #[test]
    fn a_record_after_the_exception_is_not_quoted() {
        let logged =
            r#"kafka.common.errors.TimeoutException: Expiring 1 record(s) for a-1:30 ms has passed, msg={"card": 4}"#;
        assert_eq!(wording_only(logged), "TimeoutException: Expiring 1 record(s) for a-1:30 ms has passed");
    }
}
