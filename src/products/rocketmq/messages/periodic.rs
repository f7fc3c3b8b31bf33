//! The lines that a broker writes by the clock (StoreStatsService, PerfCounter, BrokerStatsManager, the watermark).

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{char, space0, u32, u64};
use nom::combinator::opt;
use nom::multi::fill;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::model::{Buckets, Counter, Family, GroupNews, Kind, LATENCY_BUCKETS_MS, SHORTEST_STALL, Sign, Writer};
use crate::products::common::group_news;
use crate::read::{Found, Hit, Need, Table, decimal, find, integer_after, message, name, small_integer, up_to};
use crate::time::{MINUTE, Millis};

/// Windows close after 10 s, and the flush thread looks every 500 ms.
const LATE_WINDOW_MS: u32 = 11_500;
/// PerfCounter prints this as the maximum when every sample was 0.
const NO_MAXIMUM: u32 = 99_999_999;

const WHOLE_MINUTE: u8 = 60;
/// Sums of such counts cannot overflow.
const LARGEST_COUNT: u64 = 1 << 50;
/// A group that keeps up fetches messages that are under a second old.
const OLD_MESSAGE: Millis = MINUTE;

pub static STORE_PERIODIC: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message("[PAGECACHERT] TotalPut ", histogram),
        message("[STORETPS] put_tps ", |hit| {
            let rate: f64 = hit.rest.split(' ').next()?.parse().ok()?;
            Kind::StoreRate { puts_per_second: rate.round() as u32 }.found()
        }),
        message("PERF_COUNTER_FLUSH_DATA", |hit| counter(hit, Counter::Flush)),
        message("PERF_COUNTER_WRITE_MEMORY", |hit| counter(hit, Counter::PageWrite)),
        message("PERF_COUNTER_WAIT_MAPFILE", |hit| counter(hit, Counter::NewFile)),
    ],
};

pub static WATERMARK: Table =
    Table { writer: Writer::RocketBroker, need: Need::Usual, messages: &[message("] Send Queue Size: ", send_queue)] };

pub static STATISTICS: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message("[BROKER_PUT_NUMS] [", |hit| statistic(hit, Family::BrokerPuts)),
        message("[TOPIC_PUT_NUMS] [", |hit| statistic(hit, Family::TopicPuts)),
        message("[TOPIC_PUT_SIZE] [", |hit| statistic(hit, Family::TopicPutBytes)),
        message("[GROUP_GET_SIZE] [", |hit| statistic(hit, Family::GroupGetBytes)),
        message("[GROUP_GET_FALL_SIZE] [", |hit| statistic(hit, Family::GroupBehindBytes)),
        message("[GROUP_GET_NUMS] [", |hit| statistic(hit, Family::GroupGets)),
        message("[SNDBCK_PUT_NUMS] [", |hit| unless_zero(statistic(hit, Family::GroupSendBacks)?)),
        message("[GROUP_GET_FALL_TIME] [", old_messages),
    ],
};

pub static CONSUMER_STATISTICS: Table = Table {
    writer: Writer::RocketClient,
    need: Need::Usual,
    messages: &[
        message(" - [PULL_TPS] [", |hit| unless_zero(statistic(hit, Family::Pulled)?)),
        message("[CONSUME_OK_TPS] [", |hit| statistic(hit, Family::ConsumeOk)),
        message("[CONSUME_FAILED_TPS] [", |hit| unless_zero(statistic(hit, Family::ConsumeFailed)?)),
        message(" [CONSUME_RT] [", |hit| unless_zero(statistic(hit, Family::ConsumeMillis)?)),
    ],
};

/// `2406, PutMessageDistributeTime [<=0ms]:2196 [0~10ms]:198 … [10s~]:0`.
fn histogram_line(text: &str) -> IResult<&str, Kind> {
    let bucket = |text| preceded((space0, delimited(char('['), take_till(|c| c == ']'), tag("]:"))), u32).parse(text);
    let mut counts = [0; LATENCY_BUCKETS_MS.len()];
    let (rest, puts) = terminated(u32, (take_till(|c| c == '['), fill(bucket, &mut counts))).parse(text)?;
    Ok((rest, Kind::PutLatency { puts, buckets: Buckets::new(counts) }))
}

fn histogram<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let cited = find(hit.rest, "[200~500ms]").map_or(hit.from_needle, |tail| &hit.rest[tail..]);
    Some(histogram_line(hit.rest).ok()?.1.found()?.citing(cited))
}

fn counter<'a>(hit: &Hit<'a>, counter: Counter) -> Option<Found<'a>> {
    let window = integer_after(hit.rest, "cost:")?;
    let max_ms = integer_after(hit.rest, "max:").map(|max| if max == NO_MAXIMUM { 0 } else { max })?;
    // Only the flush thread runs without traffic, so only its windows can be late.
    let is_late = counter == Counter::Flush && window >= LATE_WINDOW_MS;
    if Millis::from(max_ms) < SHORTEST_STALL && !is_late {
        return None;
    }
    let cited = hit.from_needle.split(" tp50").next()?;
    Some(Kind::CounterWindow { counter, max_ms }.lasting(window)?.citing(cited))
}

fn send_queue<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let queue_size = small_integer(hit.rest)?;
    let queue_wait_ms = if queue_size == 0 { 0 } else { integer_after(hit.rest, "SlowTimeMills:")? };
    Some(Kind::SendQueue { queue_size, queue_wait_ms }.found()?.citing(hit.line))
}

/// What a line of stats.log says of one key.
struct Figures {
    sum: u64,
    per_second: Option<f64>,
}

/// `orders] Stats In One Minute, SUM: 3300 TPS: 55.00`, or the same for a gauge or a time. The hourly and daily lines
/// repeat the same traffic, and are left out.
fn statistics_line(text: &str) -> IResult<&str, (&str, Figures)> {
    let count = (tag("Stats In One Minute, SUM: "), u64, opt(preceded(tag(" TPS:"), decimal)))
        .map(|(_, sum, per_second)| Figures { sum, per_second });
    // Newer clients print the calls and their mean milliseconds, where older ones print the sum.
    let time = (tag("Stats In One Minute, TIMES: "), u64, tag(" AVGRT:"), decimal)
        .map(|(_, calls, _, mean)| Figures { sum: (calls as f64 * mean) as u64, per_second: None });
    let gauge = preceded((tag("Stats Every"), take_till(|c| c == ','), tag(", Value:"), space0), u64)
        .map(|sum| Figures { sum, per_second: None });
    (up_to("] "), alt((count, time, gauge))).parse(text)
}

fn statistic<'a>(hit: &Hit<'a>, family: Family) -> Option<Found<'a>> {
    let (rest, (key, Figures { sum, per_second })) = statistics_line(hit.rest).ok()?;
    let key = if family == Family::GroupBehindBytes { key.split_once('@')?.1 } else { key };
    let mean =
        rest.strip_prefix(" AVGPT:").filter(|_| family == Family::GroupGets).and_then(small_integer).unwrap_or(0);
    // The counter is sampled every ten seconds, and its rate is over the samples that there are.
    let seconds = match per_second.filter(|rate| *rate > 0.0) {
        Some(rate) => 10 * ((sum as f64 / (10.0 * rate) + 0.5) as u8).clamp(1, 6),
        None => WHOLE_MINUTE,
    };
    let kind = Kind::Statistic { family, key: name(key)?, value: sum.min(LARGEST_COUNT), mean, seconds };
    Some(kind.found()?.citing(hit.from_needle.trim_start()))
}

fn unless_zero(found: Found<'_>) -> Option<Found<'_>> {
    if matches!(found.kind, Kind::Statistic { value: 0, .. }) { None } else { Some(found) }
}

/// The key is `queue@topic@group`.
fn old_messages<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (_, (key, age)) = statistics_line(hit.rest).ok()?;
    let age_ms = age.sum.min(u32::MAX.into()) as Millis;
    if age_ms < OLD_MESSAGE {
        return None;
    }
    let (topic, group) = key.split_once('@')?.1.split_once('@')?;
    let news = GroupNews::of(name(group), Sign::ReadsOldMessages { age_ms }).on(name(topic));
    group_news(news, hit.from_needle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const STORE_PERIODIC_EXAMPLES: &str = r"
=> put-latency
2026-12-26 17:29:29 INFO StoreStatsService - [PAGECACHERT] TotalPut 2406, PutMessageDistributeTime [<=0ms]:2196 [0~10ms]:198 [10~50ms]:0 [50~100ms]:0 [100~200ms]:0 [200~500ms]:0 [500ms~1s]:0 [1~2s]:12 [2~3s]:0 [3~4s]:0 [4~5s]:0 [5~10s]:0 [10s~]:0
=> store-rate
2026-12-26 01:40:33 INFO StoreStatsService - [STORETPS] put_tps 32.85078878542038 get_found_tps 0.0 get_miss_tps 0.0 get_transfered_tps 0.0
=> counter-window 12029 ms
2026-12-26 17:28:26 INFO FlushRealTimeService - PERF_COUNTER_FLUSH_DATA_TIME_MS[2026-12-26 10:28:26.77] num:20 cost:12029 tps:1.6710 min:0 max:2010
=> counter-window 10017 ms
2026-12-26 17:29:45 INFO SendMessageThread_3 - PERF_COUNTER_WRITE_MEMORY_TIME_MS[2026-12-26 10:29:45.26] num:401 cost:10017 tps:40.0419 min:0 max:380
=> counter-window 18874 ms
2026-03-12 14:05:09 INFO SendMessageThread_2 - PERF_COUNTER_WAIT_MAPFILE_TIME_MS[2026-03-12 14:05:09.417] num:2 cost:18874 tps:0.1113 min:0 max:840
";

    const WATERMARK_EXAMPLES: &str = r"
=> send-queue
2026-12-26 17:16:28 - [WATERMARK] Send Queue Size: 1 SlowTimeMills: 146
";

    const STATISTICS_EXAMPLES: &str = r"
=> statistic
2026-12-25 19:49:00 INFO - [BROKER_PUT_NUMS] [DefaultCluster] Stats In One Minute, SUM: 31 TPS: 3.10 AVGPT: 0.00
=> statistic
2026-12-25 19:49:00 INFO - [TOPIC_PUT_NUMS] [orders] Stats In One Minute, SUM: 31 TPS: 3.10 AVGPT: 1.00
=> statistic
2026-12-26 00:53:00 INFO - [TOPIC_PUT_SIZE] [orders] Stats In One Minute, SUM: 2288 TPS: 38.13 AVGPT: 286.00
=> statistic
2026-12-26 00:47:00 INFO - [GROUP_GET_SIZE] [orders@billing] Stats In One Minute, SUM: 286 TPS: 28.60 AVGPT: 286.00
=> statistic
2026-12-25 19:49:00 INFO - [GROUP_GET_FALL_SIZE] [1@orders@billing] Stats Every 5 Minutes, Value: 335
=> statistic
2026-12-25 19:49:00 INFO - [GROUP_GET_NUMS] [orders@billing] Stats In One Minute, SUM: 28 TPS: 2.80 AVGPT: 1.27
=> statistic
2026-12-26 16:40:00 INFO - [SNDBCK_PUT_NUMS] [orders@billing] Stats In One Minute, SUM: 22 TPS: 0.73 AVGPT: 1.00
=> group
2026-12-26 16:42:00 INFO - [GROUP_GET_FALL_TIME] [0@orders@billing] Stats Every 5 Minutes, Value: 125239
";

    const CONSUMER_STATISTICS_EXAMPLES: &str = r"
=> statistic
2026-12-26 17:28:00,007 INFO RocketmqClient - [PULL_TPS] [orders@billing] Stats In One Minute, SUM: 612 TPS: 10.20 AVGPT: 1.02
=> statistic
2026-12-26 17:28:00,007 INFO RocketmqClient - [CONSUME_OK_TPS] [orders@billing] Stats In One Minute, SUM: 600 TPS: 10.00 AVGPT: 1.00
=> statistic
2026-12-26 17:28:00,007 INFO RocketmqClient - [CONSUME_FAILED_TPS] [orders@billing] Stats In One Minute, SUM: 8 TPS: 0.27 AVGPT: 1.00
=> statistic
2026-12-26 17:28:00,007 INFO RocketmqClient - [CONSUME_RT] [orders@billing] Stats In One Minute, TIMES: 600 AVGRT: 400.21
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&STORE_PERIODIC, STORE_PERIODIC_EXAMPLES);
        assert_examples(&WATERMARK, WATERMARK_EXAMPLES);
        assert_examples(&STATISTICS, STATISTICS_EXAMPLES);
        assert_examples(&CONSUMER_STATISTICS, CONSUMER_STATISTICS_EXAMPLES);
    }
}
