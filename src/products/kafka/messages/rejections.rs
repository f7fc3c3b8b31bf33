//! A client is turned away: its own lines, and the broker's.

use super::network::is_client_line;
use crate::model::{Kind, Name, Reason, Rejection, Writer, topic_of};
use crate::read::{
    Found, Hit, Need, Table, address, address_after, after, before_logger, decimal_after, has_any, integer_after,
    message, name, word, word_after,
};

pub static REJECTED: Table = Table {
    writer: Writer::KafkaClient,
    need: Need::Usual,
    messages: &[
        message("=UNKNOWN_TOPIC_OR_PARTITION", |hit| {
            let topic = hit.before.rsplit(['{', ' ']).next().and_then(word);
            of_a_client(hit, Rejection { topic, ..Rejection::of(Reason::UnknownTopic) }, "{")
        }),
        message("Topic authorization failed for topics [", |hit| {
            of_a_client(hit, Rejection { topic: word(hit.rest), ..Rejection::of(Reason::NoPermission) }, "")
        }),
        message("Not authorized to access group", |hit| cited(Rejection::of(Reason::NoPermission), hit.from_needle)),
        message("failed authentication due to: ", |hit| at_a_node(hit, reason_of_a_failed_login(hit.rest)?)),
        message("terminated during authentication", |hit| at_a_node(hit, Reason::ClosedAtOnce)),
        message("could not be established", |hit| {
            at_a_node(hit, Reason::NoEntry).filter(|_| hit.before.contains("node -"))
        }),
        message("Error connecting to node ", |hit| at(hit, Reason::NoEntry).filter(|_| hit.rest.contains("(id: -"))),
        message("Bootstrap broker ", |hit| at(hit, Reason::ClosedAtOnce)),
        message(" is throttled for ", |hit| at_a_node(hit, Reason::Throttled)),
        message("|FAIL|", librdkafka),
    ],
};

pub static REJECTING: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        message("Failed authentication with ", |hit| {
            let rejection = Rejection { address: peer(hit.rest), ..Rejection::of(reason_of_a_failed_login(hit.rest)?) };
            cited(rejection, hit.from_needle).filter(|_| !is_client_line(hit))
        }),
        // Read as a size, the first bytes of a TLS hello are 0x1603….
        message("Invalid receive (size = 3692", |hit| on_a_connection(hit, Reason::TlsHandshake)),
        message("IllegalSaslStateException: Unexpected Kafka request", |hit| {
            on_a_connection(hit, Reason::WrongProtocol)
        }),
        message("is Denied operation = ", denial),
        message("is Denied Operation = ", denial),
        message("insufficient to satisfy the min.isr requirement of ", too_few_replicas),
        message("Changing PRODUCE quota for ", |hit| quota(hit, Some(decimal_after(hit.rest, " to ")? as u32))),
        message("Removing PRODUCE quota for ", |hit| quota(hit, None)),
    ],
};

fn cited(rejection: Rejection, text: &str) -> Option<Found<'_>> {
    Some(Kind::Rejection(Box::new(rejection)).found()?.citing(before_logger(text.trim_end()).unwrap_or(text)))
}

/// `from` is the text before the needle at which the quote begins.
fn of_a_client<'a>(hit: &Hit<'a>, rejection: Rejection, from: &str) -> Option<Found<'a>> {
    cited(rejection, &hit.line[hit.before.rfind(from)?..]).filter(|_| is_client_line(hit))
}

/// `Connection to node -1 (kafka-1/192.0.2.21:9092)` comes before the needle.
fn at_a_node<'a>(hit: &Hit<'a>, reason: Reason) -> Option<Found<'a>> {
    let address = address_after(after(hit.before, "Connection to node ")?, "(");
    of_a_client(hit, Rejection { address, ..Rejection::of(reason) }, "Connection to node ")
}

/// The address follows the needle.
fn at<'a>(hit: &Hit<'a>, reason: Reason) -> Option<Found<'a>> {
    of_a_client(hit, Rejection { address: address(hit.rest), ..Rejection::of(reason) }, "")
}

fn reason_of_a_failed_login(text: &str) -> Option<Reason> {
    if has_any(text, &["SSL handshake", "Failed to process post-handshake"]) {
        Some(Reason::TlsHandshake)
    } else if has_any(text, &["during SASL handshake", "SASL mechanism", "Unexpected handshake request"])
        && !has_any(text, &["invalid credentials"])
    {
        Some(Reason::WrongProtocol)
    } else {
        has_any(text, &["Authentication failed", "invalid_token", "SaslException"]).then_some(Reason::WrongCredentials)
    }
}

/// The text of one of its FAIL lines, unless that only says that a known broker is out of reach.
pub fn reason_of_librdkafka(text: &str) -> Option<Reason> {
    if has_any(text, &["SASL authentication error"]) {
        Some(Reason::WrongCredentials)
    } else if has_any(text, &["SSL handshake failed"]) {
        Some(Reason::TlsHandshake)
    } else if has_any(text, &["incorrect security.protocol", "might require SASL", "security.protocol is correctly"]) {
        Some(Reason::ClosedAtOnce)
    } else {
        (has_any(text, &["/bootstrap: "]) && has_any(text, &["Connect to ipv", "Failed to resolve", "setup timed out"]))
            .then_some(Reason::NoEntry)
    }
}

fn librdkafka<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (_, text) = after(hit.rest, "[thrd:")?.split_once("]: ")?;
    let place = text.split(": ").next()?;
    let address = address(after(place, "://").unwrap_or(place));
    cited(Rejection { address, ..Rejection::of(reason_of_librdkafka(text)?) }, text)
}

/// `192.0.2.7` from `/192.0.2.7 (…` or `app-1/192.0.2.7; closing`.
fn peer(text: &str) -> Option<Name> {
    name(text.split([' ', ';']).next()?.rsplit('/').next()?)
}

/// The exception under `Unexpected error from /192.0.2.7; closing connection`.
fn on_a_connection<'a>(hit: &Hit<'a>, reason: Reason) -> Option<Found<'a>> {
    let address = peer(after(hit.header, "Unexpected error from ")?);
    cited(Rejection { address, ..Rejection::of(reason) }, hit.from_needle)
}

/// Only what keeps a client from its work. Monitors are denied other things all day, and brokers each other's.
fn denial<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let operation = word(hit.rest)?.to_ascii_lowercase().replace('_', "");
    let is_for_metadata = hit.rest.contains("request = Metadata") || hit.rest.contains("request = FindCoordinator");
    let stops_its_work = match operation.as_str() {
        "read" | "write" | "idempotentwrite" => true,
        "describe" => is_for_metadata,
        _ => false,
    };
    if !stops_its_work {
        return None;
    }
    let start = hit.before.rfind("Principal = ")?;
    let rejection = Rejection {
        principal: name(after(hit.before, "Principal = ")?.trim_end()),
        address: after(hit.rest, "from host = ").and_then(peer),
        topic: word_after(hit.rest, "Topic:LITERAL:"),
        ..Rejection::of(Reason::NoPermission)
    };
    cited(rejection, hit.line[start..].split(" for request").next()?)
}

/// `The size of the current ISR Set(1) is insufficient to satisfy the min.isr requirement of 2 for partition a-1`.
fn too_few_replicas<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let start = hit.before.rfind("The size of the current ISR")?;
    let in_sync = match after(&hit.before[start..], "Set(") {
        Some(ids) => Some(ids.split(',').count() as u32),
        None => integer_after(&hit.before[start..], "ISR :"),
    };
    let rejection = Rejection {
        topic: word_after(hit.rest, "for partition ").and_then(|partition| name(topic_of(&partition))),
        limit: integer_after(hit.from_needle, "requirement of "),
        in_sync,
        ..Rejection::of(Reason::TooFewReplicas)
    };
    cited(rejection, &hit.line[start..])
}

fn quota<'a>(hit: &Hit<'a>, limit: Option<u32>) -> Option<Found<'a>> {
    let principal = word_after(hit.rest, "client-id ").filter(|_| !hit.rest.contains("default client-id"));
    Kind::Quota { principal, limit }.found()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const REJECTED_EXAMPLES: &str = r"
=> rejection
2026-12-26 08:37:35.320 WARN NetworkClient : [Producer clientId=producer-2] Error while fetching metadata with correlation id 1 : {ordres=UNKNOWN_TOPIC_OR_PARTITION}
=> rejection
2026-12-26 08:36:40.507 ERROR Metadata : [Producer clientId=producer-4] Topic authorization failed for topics [orders]
=> rejection
org.apache.kafka.common.errors.GroupAuthorizationException: Not authorized to access group: billing
=> rejection
2026-12-26 08:36:00.612 ERROR NetworkClient : [Producer clientId=producer-2] Connection to node -1 (kafka-1/192.0.2.22:9094) failed authentication due to: Authentication failed: Invalid username or password
=> rejection
2026-12-26 22:24:06.020 WARN NetworkClient : [Producer clientId=producer-2] Connection to node -1 (kafka-0/192.0.2.21:9092) terminated during authentication.
=> rejection
2026-03-12 14:05:09.417 WARN NetworkClient : [Producer clientId=producer-1] Connection to node -1 (kafka-1/192.0.2.21:9092) could not be established.
=> rejection
2026-03-12 14:05:09.417 WARN NetworkClient : [Producer clientId=producer-1] Error connecting to node kafka-9:9092 (id: -1 rack: null)
=> rejection
2026-12-26 02:44:52.346 WARN NetworkClient : [Producer clientId=producer-2] Bootstrap broker kafka-0:9094 (id: -1 rack: null) disconnected
=> rejection
2026-03-12 14:05:09.417 WARN NetworkClient : [Producer clientId=bulk] Connection to node 1 is throttled for 4758 ms until timestamp 1773324314175
=> rejection
%3|1773324309.417|FAIL|rdkafka#producer-1| [thrd:sasl_plaintext://kafka-1:9094/bootstrap]: sasl_plaintext://kafka-1:9094/bootstrap: SASL authentication error: Authentication failed: Invalid username or password
";

    const REJECTING_EXAMPLES: &str = r"
=> rejection
[2026-12-26 05:19:10,777] INFO [SocketServer nodeId=0] Failed authentication with /192.0.2.101 (Authentication failed: Invalid username or password) (org.apache.kafka.common.network.Selector)
=> rejection
[2026-12-26 22:24:06,015] WARN [SocketServer brokerId=0] Unexpected error from /192.0.2.101; closing connection (org.apache.kafka.common.network.Selector)
org.apache.kafka.common.network.InvalidReceiveException: Invalid receive (size = 369296128 larger than 104857600)
=> rejection
[2026-03-12 14:05:09,417] WARN [SocketServer nodeId=0] Unexpected error from /192.0.2.101 (channelId=192.0.2.21:9094-192.0.2.101:48030-1); closing connection (org.apache.kafka.common.network.Selector)
org.apache.kafka.common.errors.IllegalSaslStateException: Unexpected Kafka request of type METADATA during SASL handshake.
=> rejection
[2026-12-26 20:58:58,339] INFO Principal = User:refund-service is Denied operation = DESCRIBE from host = 192.0.2.101 on resource = Topic:LITERAL:orders for request = Metadata with resourceRefCount = 1 based on rule DefaultDeny (kafka.authorizer.logger)
=> rejection
[2026-03-12 14:05:09,417] INFO Principal = User:billing is Denied Operation = Read from host = 192.0.2.40 on resource = Topic:LITERAL:orders (kafka.authorizer.logger)
=> rejection
org.apache.kafka.common.errors.NotEnoughReplicasException: The size of the current ISR Set(0, 2) is insufficient to satisfy the min.isr requirement of 3 for partition orders-3
=> quota
[2026-12-26 18:01:47,945] INFO Changing PRODUCE quota for client-id order-service to 4096.0 (kafka.server.ClientQuotaManager)
=> quota
[2026-12-26 18:02:40,928] INFO Removing PRODUCE quota for client-id order-service (kafka.server.ClientQuotaManager)
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&REJECTED, REJECTED_EXAMPLES);
        assert_examples(&REJECTING, REJECTING_EXAMPLES);
    }
}
