//! A client is turned away: its own lines, and the broker's.

use crate::model::{Kind, Reason, Rejection, Writer};
use crate::read::{Found, Hit, Need, Table, address, after, message, name, word, word_after};

/// Every client asks for these, whether or not they exist.
const SYSTEM_TOPICS: [&str; 4] = ["TBW102", "%RETRY%", "RMQ_SYS_", "AUTO_CREATE_TOPIC_KEY"];

/// A broker's usual port, and its VIP channel.
const BROKER_PORTS: [&str; 2] = [":10911", ":10909"];

pub static REJECTED: Table = Table {
    writer: Writer::RocketClient,
    need: Need::Usual,
    messages: &[
        message("No topic route info in name server for the topic: ", |hit| unknown_topic(hit.rest, hit.from_needle)),
        message("] RouteInfoFromNameServer is not exist value", |hit| {
            let text = &hit.line[hit.before.rfind("get Topic [")?..];
            unknown_topic(after(text, "[")?, text)
        }),
        message("] route info changed, old[", |hit| {
            Kind::TopicRegistered { topic: name(after(hit.before, "the topic[")?)? }.found()
        }),
        // Only a request to the name servers has no address, or a list of them.
        message("RemotingConnectException: connect to ", |hit| {
            let is_to_name_servers = ["<null>", "null", "["].iter().any(|start| hit.rest.starts_with(start));
            let address = address(hit.rest.trim_start_matches('['));
            cited(Rejection { address, ..Rejection::of(Reason::NoEntry) }, hit.from_needle)
                .filter(|_| is_to_name_servers && is_a_clients(hit))
        }),
        // Up to 4.9 only this line has the address.
        message("createChannel: connect remote host[", |hit| {
            let (address, message) = (address(hit.rest)?, hit.from_needle.split_once(" failed,")?.0);
            if hit.rest.trim_ascii_end().ends_with("(success)") {
                return Kind::ConnectionSnatched.found();
            }
            if BROKER_PORTS.iter().any(|port| address.ends_with(port)) {
                let refusal =
                    Kind::Unreachable { broker: address, address: None, timed_out: !hit.rest.contains("ConnectExc") };
                return Some(refusal.found_if(hit.header_has("Rocketmq"))?.citing(message));
            }
            cited(Rejection { address: Some(address), ..Rejection::of(Reason::NoEntry) }, message)
                .filter(|_| hit.header_has("Rocketmq"))
        }),
    ],
};

pub static REJECTING: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message(" is authenticated failed", |hit| {
            let text = &hit.line[hit.before.rfind("[AUTHENTICATION] ")?..];
            let principal = name(after(hit.before, "[AUTHENTICATION] ")?);
            cited(Rejection { principal, ..Rejection::of(Reason::WrongCredentials) }, text)
        }),
        message("[AUTHORIZATION] Subject = ", |hit| {
            let (principal, denied) = hit.rest.split_once(" is Deny ")?;
            let (address, topic) = (word_after(denied, "sourceIp = "), word_after(denied, "Topic:"));
            cited(
                Rejection { principal: name(principal), address, topic, ..Rejection::of(Reason::NoPermission) },
                hit.from_needle,
            )
        }),
        message("Clients intend to establish an", |hit| cited(Rejection::of(Reason::TlsHandshake), hit.from_needle)),
    ],
};

fn cited(rejection: Rejection, text: &str) -> Option<Found<'_>> {
    Some(Kind::Rejection(Box::new(rejection)).found()?.citing(text))
}

fn unknown_topic<'a>(from_topic: &str, text: &'a str) -> Option<Found<'a>> {
    let topic = word(from_topic).filter(|topic| !SYSTEM_TOPICS.iter().any(|own| topic.starts_with(own)))?;
    cited(Rejection { topic: Some(topic), ..Rejection::of(Reason::UnknownTopic) }, text)
}

/// A broker that cannot reach its name servers throws the same.
fn is_a_clients(hit: &Hit<'_>) -> bool {
    hit.header_has("updateTopicRouteInfoFromNameServer")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const REJECTED_EXAMPLES: &str = r"
=> rejection
org.apache.rocketmq.client.exception.MQClientException: CODE: 17  DESC: No topic route info in name server for the topic: refunds
=> rejection
2026-03-12 14:05:09,417 WARN RocketmqClient - get Topic [refunds] RouteInfoFromNameServer is not exist value
=> topic-registered
2026-12-26 13:20:41,402 INFO RocketmqClient - the topic[orders] route info changed, old[null] ,new[TopicRouteData [orderTopicConf=null
=> rejection
2026-12-26 13:20:57,057 WARN RocketmqClient - updateTopicRouteInfoFromNameServer Exception
org.apache.rocketmq.remoting.exception.RemotingConnectException: connect to <null> failed
=> rejection
2026-12-26 13:20:57,057 WARN RocketmqRemoting - createChannel: connect remote host[192.0.2.11:9867] failed, DefaultChannelPromise@761b8783
";

    const REJECTING_EXAMPLES: &str = r"
=> rejection
2026-12-27 05:03:59 INFO SendMessageThread_2 - [AUTHENTICATION] User:order-service is authenticated failed with Signature = AAAA.
=> rejection
2026-03-12 14:05:09 INFO AuthorizationThread_1 - [AUTHORIZATION] Subject = User:billing is Deny Action = Pub from sourceIp = 192.0.2.31 on resource = Topic:orders for request = 310.
=> rejection
2026-03-12 14:05:09 WARN NettyServerCodecThread_1 - Clients intend to establish an insecure connection while this server is running in SSL enforcing mode
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&REJECTED, REJECTED_EXAMPLES);
        assert_examples(&REJECTING, REJECTING_EXAMPLES);
    }
}
