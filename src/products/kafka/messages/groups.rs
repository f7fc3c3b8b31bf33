//! Consumer groups: the coordinator's lines under both protocols, and where a consumer is put in a partition.

use crate::model::{GroupNews, Kind, Name, Sign, Trigger, Writer, topic_of};
use crate::products::common::group_news;
use crate::read::{Found, Hit, Need, Table, after, find, integer, message, name, word, word_after};

pub static COORDINATOR: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        // The classic protocol.
        message("Preparing to rebalance group ", rebalance),
        message("Stabilized group ", |hit| news(hit, word(hit.rest), Sign::Rebalanced)),
        message(" with generation ", |hit| {
            let text = &hit.line[hit.before.rfind("Group ").filter(|_| hit.rest.contains(" is now empty"))?..];
            group_news(GroupNews::of(word_after(text, " "), Sign::Emptied), text.split(" (").next()?)
        }),
        message("Created a new member id ", |hit| {
            news(hit, word_after(hit.before, "joins group "), joined(word(hit.rest)?))
        }),
        message("has failed, removing it from the group", |hit| {
            let (group, member) = (word_after(hit.before, "in group "), word_after(hit.before, "Member "));
            Kind::ConsumerEvicted { group, member }.found()
        }),
        message("has left group ", left_group),
        // The consumer protocol.
        message(" joins the consumer group using ", |hit| of_a_member(hit, joined)),
        message(" left the consumer group", |hit| {
            of_a_member(hit, |member| Sign::Left { member, trigger: Trigger::Leave })
        }),
        message(" fenced from the group because ", |hit| {
            let trigger = if hit.rest.contains("session expired") { Trigger::Silence } else { Trigger::NotLogged };
            of_a_member(hit, |member| Sign::Left { member, trigger })
        }),
        message("Bumped group epoch to ", |hit| {
            let group = word_after(hit.before, "[GroupId ");
            Kind::Rebalance { group, generation: None, trigger: Trigger::NotLogged, member: None }.found()
        }),
    ],
};

pub static POSITIONS: Table = Table {
    writer: Writer::KafkaClient,
    need: Need::Usual,
    messages: &[
        message(" is out of range for partition ", |hit| {
            let offset = after(hit.before, "{offset=").or_else(|| after(hit.before, "Fetch offset "))?;
            position(hit, Sign::OutOfRange { queue: word(hit.rest)?, offset: integer(offset)? })
        }),
        message("Resetting offset for partition ", |hit| {
            let offset = after(hit.rest, "{offset=").or_else(|| after(hit.rest, " to offset "))?;
            position(hit, Sign::OffsetReset { queue: word(hit.rest)?, offset: integer(offset)? })
        }),
    ],
};

/// What a rebalance's reason holds, and what the member's id follows in it. The first that fits is taken.
const REASONS: [(&str, Trigger, &str); 7] = [
    ("Adding new member ", Trigger::Join, "member "),
    ("poll timeout has expired", Trigger::PollTimeout, "member "),
    ("on heartbeat expiration", Trigger::Silence, "member "),
    (" on LeaveGroup", Trigger::Leave, "member "),
    ("`LeaveGroup` request for (", Trigger::Leave, "for ("),
    ("Updating metadata for ", Trigger::Change, "member "),
    ("re-joining group during ", Trigger::Change, "leader "),
];

/// A classic member's id is its client's id and a UUID.
pub fn joined(member: Name) -> Sign {
    const UUID_AND_DASH: usize = 37;
    let cut = member.len().saturating_sub(UUID_AND_DASH);
    let client =
        member.split_at_checked(cut).filter(|(_, uuid)| uuid.starts_with('-')).and_then(|(client, _)| name(client));
    Sign::Joined { member, client: client.unwrap_or(member), shares_by_client: false }
}

fn news<'a>(hit: &Hit<'a>, group: Option<Name>, sign: Sign) -> Option<Found<'a>> {
    group_news(GroupNews::of(group, sign), without_logger(hit.from_needle))
}

fn without_logger(text: &str) -> &str {
    &text[..text.as_bytes().array_windows().rposition(|two| two == b" (").unwrap_or(text.len())]
}

fn rebalance<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let reason = find(hit.rest, "reason: ").map_or(hit.from_needle, |at| &hit.rest[at..]);
    let known = REASONS.iter().find(|(words, ..)| find(reason, words).is_some());
    let trigger = known.map_or(Trigger::NotLogged, |(_, trigger, _)| *trigger);
    let member = known.and_then(|(.., marker)| word_after(reason, marker));
    let kind = Kind::Rebalance { group: word(hit.rest), generation: None, trigger, member };
    Some(kind.found()?.citing(without_logger(reason).trim_end_matches([')', '.'])))
}

/// Up to 3.9 the group follows the needle and the client's address is given. From 4.0 the group comes first.
fn left_group<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let group = word_after(hit.before, "[Group ").or_else(|| word(hit.rest));
    let at = hit.rest.find("client reason: consumer poll timeout")?;
    let client = after(hit.before, "clientHost=/").and_then(|host| name(host.split(',').next()?));
    Some(Kind::PollTimeout { group, address: client }.found()?.citing(without_logger(&hit.rest[at..])))
}

fn of_a_member<'a>(hit: &Hit<'a>, sign: impl FnOnce(Name) -> Sign) -> Option<Found<'a>> {
    let text = &hit.line[hit.before.rfind("[GroupId ")?..];
    let news = GroupNews::of(word_after(text, " "), sign(word_after(text, "ember ")?));
    group_news(news, without_logger(text))
}

fn position<'a>(hit: &Hit<'a>, sign: Sign) -> Option<Found<'a>> {
    let group = word_after(hit.before, "groupId=").filter(|group| *group != "null");
    let news = GroupNews::of(group, sign).on(name(topic_of(&word(hit.rest)?)));
    group_news(news, hit.from_needle.trim_start().split(", offsetEpoch").next()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const COORDINATOR_EXAMPLES: &str = r"
=> rebalance
[2026-12-25 20:01:33,470] INFO [GroupCoordinator 1]: Preparing to rebalance group billing in state PreparingRebalance
=> group
[2026-12-25 19:32:20,004] INFO [GroupCoordinator 2]: Stabilized group billing generation 1 (__consumer_offsets-9) (kafka.coordinator.group.GroupCoordinator)
=> group
[2026-12-26 08:34:46,049] INFO [GroupCoordinator 2]: Group billing with generation 2 is now empty (__consumer_offsets-1) (kafka.coordinator.group.GroupCoordinator)
=> group
[2026-12-25 18:36:57,016] INFO [GroupCoordinator 2]: Dynamic member with unknown member id joins group billing in Empty state. Created a new member id consumer-billing-1-f9e9f881-8204-44b8-b217-da76961810b4 and request the member to rejoin with this id. (kafka.coordinator.group.GroupCoordinator)
=> consumer-evicted
[2026-12-25 11:58:29,800] INFO [GroupCoordinator 1]: Member consumer-1-b2406446-2966-476d-8553-9411cdeccd7f in group shipping has failed, removing it from the group (kafka.coordinator.group.GroupCoordinator)
=> poll-timeout
[2026-12-25 11:47:20,336] INFO [GroupCoordinator 1]: Member MemberMetadata(memberId=consumer-billing-1-91e39862-2fe8-4d0d-b6b1-1ea7f9930ba1, groupInstanceId=None, clientId=consumer-billing-1, clientHost=/192.0.2.102, sessionTimeoutMs=45000, rebalanceTimeoutMs=15000, supportedProtocols=List(range, cooperative-sticky)) has left group billing through explicit `LeaveGroup`; client reason: consumer poll timeout has expired.
=> group
[2026-12-26 08:44:30,752] INFO [GroupCoordinator id=1 topic=__consumer_offsets partition=0] [GroupId billing] Member 0bq22Sv6S1eUzsoG9WFYKw joins the consumer group using the consumer protocol. (org.apache.kafka.coordinator.group.GroupMetadataManager)
=> group
[2026-12-26 08:44:37,200] INFO [GroupCoordinator id=1 topic=__consumer_offsets partition=0] [GroupId billing] Member 0bq22Sv6S1eUzsoG9WFYKw left the consumer group. (org.apache.kafka.coordinator.group.GroupMetadataManager)
=> group
[2026-03-12 14:05:09,417] INFO [GroupCoordinator id=1 topic=__consumer_offsets partition=0] [GroupId billing] Member 0bq22Sv6S1eUzsoG9WFYKw fenced from the group because the member session expired. (org.apache.kafka.coordinator.group.GroupMetadataManager)
=> rebalance
[2026-12-26 08:44:37,208] INFO [GroupCoordinator id=1 topic=__consumer_offsets partition=0] [GroupId billing] Bumped group epoch to 3 with metadata hash 0. (org.apache.kafka.coordinator.group.GroupMetadataManager)
";

    const POSITIONS_EXAMPLES: &str = r"
=> group
2026-12-26 08:37:16.583  INFO [main] o.a.k.c.c.i.FetchCollector : [Consumer clientId=consumer-4, groupId=archiver] Fetch position FetchPosition{offset=100, offsetEpoch=Optional[0]} is out of range for partition audit-0, resetting offset
=> group
2026-12-25 19:32:20.630  INFO [main] o.a.k.c.c.i.SubscriptionState : [Consumer clientId=consumer-1, groupId=billing] Resetting offset for partition orders-9 to offset 0.
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&COORDINATOR, COORDINATOR_EXAMPLES);
        assert_examples(&POSITIONS, POSITIONS_EXAMPLES);
    }
}
