//! The words of each error that a send can end in.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{ClientError, ErrorCode, LoggedBy, Reason};
use crate::read::{address_after, after, decimal_after, find, integer_after, word, word_after};

/// The first that a line holds counts.
const OF_TROUBLE: [(&str, ErrorCode); 22] = [
    ("[TIMEOUT_CLEAN_QUEUE]", ErrorCode::TimeoutCleanQueue),
    ("[PCBUSY_CLEAN_QUEUE]", ErrorCode::PcBusyCleanQueue),
    ("[REJECTREQUEST]", ErrorCode::RejectRequest),
    ("[PC_SYNCHRONIZED]", ErrorCode::PcSynchronized),
    ("[OVERLOAD]", ErrorCode::Overload),
    ("service not available now", ErrorCode::ServiceNotAvailable),
    ("create mapped file failed", ErrorCode::CreateFileFailed),
    ("in-sync replicas not enough", ErrorCode::NotEnoughReplicas),
    ("FLUSH_DISK_TIMEOUT", ErrorCode::FlushDiskTimeout),
    ("FLUSH_SLAVE_TIMEOUT", ErrorCode::FlushSlaveTimeout),
    ("SLAVE_NOT_AVAILABLE", ErrorCode::SlaveNotAvailable),
    ("wait response", ErrorCode::Timeout),
    ("sendDefaultImpl call timeout", ErrorCode::Timeout),
    ("RemotingTooMuchRequestException", ErrorCode::Timeout),
    ("invokeSync call", ErrorCode::Timeout),
    ("RemotingSendRequestException", ErrorCode::SendFailed),
    ("send request failed", ErrorCode::SendFailed),
    ("RemotingConnectException", ErrorCode::ConnectFailed),
    ("sending message is forbidden", ErrorCode::NoPermission),
    // The gRPC client.
    ("DEADLINE_EXCEEDED", ErrorCode::Timeout),
    ("UNAVAILABLE: io exception", ErrorCode::ConnectFailed),
    ("response-code=42900", ErrorCode::TooManyRequests),
];

const OF_REJECTION: [(&str, ErrorCode, Reason); 21] = [
    ("No route info of this topic", ErrorCode::NoRouteInfo, Reason::NoRoute),
    ("route info not found", ErrorCode::NoRouteInfo, Reason::NoRoute),
    ("No name server address", ErrorCode::NoNameServer, Reason::NoEntry),
    ("not exist, apply first please", ErrorCode::TopicNotExist, Reason::NoRoute),
    ("the message body size over max value", ErrorCode::MessageIllegal, Reason::OverClientLimit),
    ("the message is illegal, maybe msg body", ErrorCode::MessageIllegal, Reason::OverBrokerLimit),
    ("is under flow control", ErrorCode::SystemError, Reason::Throttled),
    // ACL 1, whose refusals are plain exceptions to the broker.
    ("No accessKey is configured", ErrorCode::SystemError, Reason::WrongCredentials),
    ("No acl config for", ErrorCode::SystemError, Reason::WrongCredentials),
    ("Check signature failed", ErrorCode::SystemError, Reason::WrongCredentials),
    ("AclException: ", ErrorCode::SystemError, Reason::NoPermission),
    // ACL 2.
    ("check signature failed", ErrorCode::NoPermission, Reason::WrongCredentials),
    ("DESC: User:", ErrorCode::NoPermission, Reason::WrongCredentials),
    ("username cannot be null", ErrorCode::NoPermission, Reason::WrongCredentials),
    // The gRPC client.
    ("response-code=40100", ErrorCode::Unauthorized, Reason::WrongCredentials),
    ("response-code=40300", ErrorCode::Forbidden, Reason::NoPermission),
    ("response-code=40402", ErrorCode::TopicNotFound, Reason::NoRoute),
    ("response-code=41301", ErrorCode::MessageBodyTooLarge, Reason::OverBrokerLimit),
    ("Message body size exceeds the threshold", ErrorCode::MessageBodyTooLarge, Reason::OverClientLimit),
    // By their codes, if their words are new.
    ("CODE: 13 ", ErrorCode::MessageIllegal, Reason::OwnMistake),
    ("CODE: 215 ", ErrorCode::FlowControl, Reason::Throttled),
];

/// The error that a pasted line words.
pub fn error_in(text: &str) -> Option<ErrorCode> {
    read_error(text, LoggedBy::Application).map(|(error, _)| error.error)
}

/// The line words an error that is a broker's or the network's, and not a refusal.
pub fn words_known_trouble(line: &str) -> bool {
    trouble_in(line).is_some_and(|(error, _)| error != ErrorCode::NoPermission)
}

fn trouble_in(line: &str) -> Option<(ErrorCode, &str)> {
    OF_TROUBLE.iter().find_map(|(words, error)| Some((*error, &line[find(line, words)?..])))
}

/// The error that a line words, and the line from those words on.
pub fn read_error(line: &str, logged_by: LoggedBy) -> Option<(ClientError, &str)> {
    let Some((error, text)) = trouble_in(line) else {
        return read_rejection(line, logged_by);
    };
    let markers: &[&str] =
        if error.is_unanswered() { &["<", "addr[", "connect to ", "failed to "] } else { &["BROKER: "] };
    // Any of the store's three parts can lie on the disk that is full.
    let ratios = ["CL:", "CQ:", "INDEX:"].into_iter().filter_map(|part| decimal_after(text, part));
    let error = ClientError {
        broker: markers.iter().find_map(|marker| address_after(text, marker)),
        queue_size: integer_after(text, "size of queue:").map(|size| u16::try_from(size).unwrap_or(u16::MAX)),
        disk_percent: if error == ErrorCode::ServiceNotAvailable {
            ratios.map(|ratio| (100.0 * ratio).round() as u8).max()
        } else {
            None
        },
        ..ClientError::new(error, logged_by)
    };
    Some((error, text))
}

fn read_rejection(line: &str, logged_by: LoggedBy) -> Option<(ClientError, &str)> {
    let (error, reason, at) = match find(line, "has no permission to access") {
        Some(at) => (ErrorCode::NoPermission, Reason::NoPermission, at),
        None => OF_REJECTION.iter().find_map(|(words, error, reason)| Some((*error, *reason, find(line, words)?)))?,
    };
    let named = || after(line, "of this topic").and_then(|rest| word(rest.trim_start_matches([':', ',', ' '])));
    let topic = named().or_else(|| {
        ["the topic=", "topic[", "for topic:", "for the topic: ", "Topic:"]
            .iter()
            .find_map(|marker| word_after(line, marker))
    });
    let error = ClientError {
        reason: Some(reason),
        topic,
        broker: address_after(line, "BROKER: "),
        ..ClientError::new(error, logged_by)
    };
    Some((error, after(line, "DESC: ").unwrap_or(&line[at..])))
}

/// As much of `text` as is the error's own wording. What an application adds after it may be anything.
pub fn wording_only(text: &str) -> &str {
    static WORDING: LazyLock<Regex> = LazyLock::new(|| {
        let busy = r"\[[A-Z_]+\][a-z]+ busy(, start flow control for a while)?(, period in queue: [0-9]+ms, size of queue: [0-9]+)?";
        let refused = r"service not available now[a-zA-Z ,.:'\[]{0,90}CL: *[0-9.,-]+( *CQ: *[0-9.,-]+)?";
        let unanswered =
            r"[A-Za-z ]+:? ?[A-Za-z ]{0,30}([<\[]?/?[A-Za-z0-9.-]+:[0-9]+[>\]]? (failed|timeout(, [0-9]+\(ms\))?))";
        let exhausted = r"Send \[[0-9]+\] times, still failed, cost \[[0-9]+\]ms, Topic: [^ ]+ BrokersSent: \[[^\]]*\]";
        let too_large = r"the message (body size over max value, MAX: [0-9]+|is illegal[a-z ,.]+limit [0-9]+[A-Za-z]+)";
        let no_route = r"No route info of this topic[:,] [A-Za-z0-9%_|-]+";
        let plain_words = r"[A-Za-z0-9._\[\]:-]*([ ]+[A-Za-z0-9._\[\]:'%-]+){0,12}";
        Regex::new(&format!("^(?:{busy}|{refused}|{exhausted}|{too_large}|{no_route}|{unanswered}|{plain_words})"))
            .expect("a fixed pattern")
    });
    let text = text.strip_prefix("org.apache.rocketmq.acl.common.").unwrap_or(text);
    let text = text.split(" BROKER: ").next().unwrap_or(text);
    WORDING.find(text).map_or("", |wording| wording.as_str())
}
