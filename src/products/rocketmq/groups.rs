//! Files RocketMQ's lines and counts under their groups. The broker's own groups and topics are left out.

use crate::cluster::Process;
use crate::model::{Count, Event, Family, GroupNews, Kind, LineRef, Measure, ProcessId, Sign, System, Trigger};
use crate::products::groups::Register;

/// Mean messages per pull that count as full batches (32 at most).
/// A group that keeps up gets one or two, or what a producer sent in one batch.
const NEARLY_FULL_BATCH: u32 = 24;
const RETRIES: &str = "%RETRY%";
/// Prefixes of the names of RocketMQ's own groups, from its class MixAll.
const SYSTEM_GROUPS: [&str; 6] =
    ["CID_RMQ_SYS_", "CID_ONS", "SCHEDULE_CONSUMER", "TOOLS_CONSUMER", "SELF_TEST_", "CID_DefaultHeartBeatSyncer"];

pub fn add_groups<'a>(id: ProcessId, process: &'a Process, groups: &mut Register<'a>) {
    for event in process.others_so_far() {
        match event.kind {
            Kind::Group(ref news) => add_news(**news, event, id, groups),
            Kind::ConsumerOverrun { group, topic, offset, skipped } => {
                let sign = Sign::Skipped { queue: None, offset, count: skipped.into() };
                add_news(GroupNews::of(group, sign).on(topic), event, id, groups);
            }
            Kind::Statistic { family, key, value, mean, .. } => {
                let Some(measure) = measure(family, mean) else { continue };
                let count = |topic| Count { measure, topic, value, line: LineRef::of(event), witness: id };
                match key.split_once('@') {
                    None => groups.count_written(count(key)),
                    Some((topic, group)) if is_the_brokers_own(group) || topic.starts_with(RETRIES) => {}
                    Some((topic, group)) => groups.count(System::RocketMq, group.into(), count(topic.into())),
                }
            }
            _ => {}
        }
    }
}

fn add_news<'a>(news: GroupNews, event: &'a Event, id: ProcessId, groups: &mut Register<'a>) {
    let is_about_retries = news.topic.is_some_and(|topic| topic.starts_with(RETRIES));
    // A new group's retry topic does not exist yet, and retries are old by design.
    let is_routine = is_about_retries && matches!(news.sign, Sign::NoSuchTopic | Sign::ReadsOldMessages { .. });
    if is_routine || news.group.is_some_and(|group| is_the_brokers_own(&group)) {
        return;
    }
    groups.add(System::RocketMq, if is_about_retries { news.on(None) } else { news }, event, id);
    // The broker tells the members of every change, and each of them then rebalances.
    let trigger = match news.sign {
        Sign::Joined { shares_by_client: true, .. } => Trigger::Join,
        Sign::Left { trigger, .. } => trigger,
        _ => return,
    };
    groups.add(System::RocketMq, GroupNews::of(news.group, Sign::Rebalancing { trigger, generation: None }), event, id);
}

fn is_the_brokers_own(group: &str) -> bool {
    SYSTEM_GROUPS.iter().any(|start| group.starts_with(start))
}

fn measure(family: Family, mean: u32) -> Option<Measure> {
    Some(match family {
        Family::TopicPuts => Measure::Written,
        Family::GroupGets => Measure::Fetched { full_batches: mean >= NEARLY_FULL_BATCH },
        Family::GroupSendBacks => Measure::SentBack,
        Family::Pulled => Measure::Received,
        Family::ConsumeOk => Measure::Handled,
        Family::ConsumeFailed => Measure::Failed,
        Family::ConsumeMillis => Measure::Busy,
        Family::BrokerPuts | Family::TopicPutBytes | Family::GroupGetBytes | Family::GroupBehindBytes => return None,
    })
}

/// The start of a line of counts. There are too many of them to keep each one's text.
pub fn count_as_logged(event: &Event) -> Option<String> {
    let (family, key, value) = match event.kind {
        Kind::Statistic { family, key, value, .. } => (family, key, value),
        Kind::Traffic(ref traffic) => (Family::BrokerPuts, traffic.cluster?, traffic.puts?),
        _ => return None,
    };
    let family = match family {
        Family::BrokerPuts => "BROKER_PUT_NUMS",
        Family::TopicPuts => "TOPIC_PUT_NUMS",
        Family::GroupGets => "GROUP_GET_NUMS",
        Family::GroupSendBacks => "SNDBCK_PUT_NUMS",
        Family::ConsumeOk => "CONSUME_OK_TPS",
        Family::ConsumeFailed => "CONSUME_FAILED_TPS",
        _ => return None,
    };
    Some(format!("[{family}] [{key}] Stats In One Minute, SUM: {value}"))
}
