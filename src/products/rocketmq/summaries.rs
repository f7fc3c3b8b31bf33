//! Watermarks become runs, stats.log becomes minutes, and a gauge becomes its highest values.

use crate::model::{Family, Kind, ParsedEvent};
use crate::read::{Summary, Wanted};
use crate::time::{MINUTE, Millis, SECOND};

/// Watermarks come every second and are stamped in whole seconds, so stamps 2 s apart can still be on time.
const WATERMARK_SLACK: Millis = 2 * SECOND;
/// A send queue that is shorter and younger than this is ordinary.
const NOTABLE_QUEUE_SIZE: u32 = 32;
const NOTABLE_QUEUE_WAIT_MS: u32 = 50;

/// One reading of disk use or a slave's lag is kept per step of this length, which is enough to show a trend.
pub const GAUGE_STEP: Millis = 10 * MINUTE;

pub fn summary_of(line: &ParsedEvent, wanted: Wanted) -> Option<Summary> {
    use Family::{BrokerPuts, GroupBehindBytes, GroupGetBytes, TopicPutBytes, TopicPuts};
    Some(match line.kind {
        Kind::SendQueue { queue_size, queue_wait_ms } => Summary {
            begin: |_| Kind::Watermarks,
            extend: extend_watermarks,
            is_cited: true,
            keeps_original: queue_size >= NOTABLE_QUEUE_SIZE || queue_wait_ms >= NOTABLE_QUEUE_WAIT_MS,
        },
        Kind::Statistic {
            family: family @ (BrokerPuts | TopicPuts | TopicPutBytes | GroupGetBytes | GroupBehindBytes),
            ..
        } => Summary {
            begin: |_| Kind::Traffic(Box::default()),
            extend: extend_traffic,
            is_cited: false,
            keeps_original: wanted.topics || family == TopicPuts,
        },
        Kind::ShortOfSpace { .. } | Kind::ReplicaLag { .. } => {
            Summary { begin: Kind::clone, extend: extend_gauge, is_cited: true, keeps_original: false }
        }
        _ => return None,
    })
}

fn extend_watermarks(run: &mut ParsedEvent, next: &ParsedEvent) -> bool {
    let later_by = next.when.at.0 - run.when.at.0;
    let continues = later_by.abs() <= WATERMARK_SLACK;
    if continues && later_by > 0 {
        run.when = next.when;
        run.duration_ms += later_by as f64;
    }
    continues
}

fn extend_traffic(minute: &mut ParsedEvent, next: &ParsedEvent) -> bool {
    let (Kind::Traffic(sum), &Kind::Statistic { family, key, value, seconds, .. }) = (&mut minute.kind, &next.kind)
    else {
        return false;
    };
    if minute.when.at.0 / MINUTE != next.when.at.0 / MINUTE {
        return false;
    }
    if sum.seconds == 0 {
        sum.seconds = seconds;
    }
    match family {
        // The broker's own total is the line to cite.
        Family::BrokerPuts if sum.puts.is_none() => {
            (sum.puts, sum.cluster, sum.seconds, minute.line) = (Some(value), Some(key), seconds, next.line);
        }
        Family::TopicPuts if value > sum.topic_puts => (sum.topic, sum.topic_puts) = (Some(key), value),
        Family::TopicPutBytes => {
            sum.put_bytes = sum.put_bytes.saturating_add(value);
            if value > sum.heaviest_topic_bytes {
                (sum.heaviest_topic, sum.heaviest_topic_bytes) = (Some(key), value);
            }
        }
        Family::GroupGetBytes => sum.get_bytes = sum.get_bytes.saturating_add(value),
        Family::GroupBehindBytes if value > sum.behind_bytes => (sum.group, sum.behind_bytes) = (Some(key), value),
        _ => {}
    }
    true
}

fn extend_gauge(highest: &mut ParsedEvent, next: &ParsedEvent) -> bool {
    let value = |event: &ParsedEvent| match event.kind {
        Kind::ShortOfSpace { disk_percent } => disk_percent.map(u64::from),
        Kind::ReplicaLag { behind_bytes, .. } => Some(behind_bytes),
        _ => None,
    };
    let is_same_step = highest.when.at.0 / GAUGE_STEP == next.when.at.0 / GAUGE_STEP;
    if is_same_step && value(next) > value(highest) {
        (highest.kind, highest.when, highest.line) = (next.kind.clone(), next.when, next.line);
    }
    is_same_step
}
