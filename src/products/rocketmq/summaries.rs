//! Watermarks become runs, stats.log becomes minutes, and a gauge becomes its highest values.

use crate::model::{Event, Family, Kind, Name, ParsedEvent, Traffic};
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
    let (kind, keeps_original) = match line.kind {
        Kind::SendQueue { queue_size, queue_wait_ms } => {
            (Kind::Watermarks, queue_size >= NOTABLE_QUEUE_SIZE || queue_wait_ms >= NOTABLE_QUEUE_WAIT_MS)
        }
        Kind::Statistic { family, key, value, seconds, .. } => {
            let traffic = Traffic { seconds, ..traffic_of(family, key, value)? };
            (Kind::Traffic(Box::new(traffic)), wanted.topics || family == Family::TopicPuts)
        }
        _ => return None,
    };
    Some(Summary { event: Event { duration_ms: 0.0, kind, text: None, ..*line }, keeps_original })
}

fn traffic_of(family: Family, key: Name, value: u64) -> Option<Traffic> {
    let (none, key) = (Traffic::default(), Some(key));
    Some(match family {
        Family::BrokerPuts => Traffic { puts: Some(value), cluster: key, ..none },
        Family::TopicPuts => Traffic { topic: key, topic_puts: value, ..none },
        Family::TopicPutBytes => Traffic { put_bytes: value, heaviest_topic: key, heaviest_topic_bytes: value, ..none },
        Family::GroupGetBytes => Traffic { get_bytes: value, ..none },
        Family::GroupBehindBytes => Traffic { group: key, behind_bytes: value, ..none },
        _ => return None,
    })
}

pub fn extend_watermarks(run: &mut ParsedEvent, next: &ParsedEvent) -> bool {
    let later_by = next.when.at.0 - run.when.at.0;
    let continues = (later_by - next.duration_ms as Millis).abs() <= WATERMARK_SLACK;
    if continues && later_by > 0 {
        run.when = next.when;
        run.duration_ms += later_by as f64;
    }
    continues
}

pub fn extend_traffic(minute: &mut ParsedEvent, next: &ParsedEvent) -> bool {
    let (Kind::Traffic(sum), Kind::Traffic(more)) = (&mut minute.kind, &next.kind) else { return false };
    if minute.when.at.0 / MINUTE != next.when.at.0 / MINUTE {
        return false;
    }
    // The broker's own total is the line to cite.
    if more.puts.is_some() && sum.puts.is_none() {
        (sum.puts, sum.cluster, sum.seconds) = (more.puts, more.cluster, more.seconds);
        minute.line = next.line;
    }
    sum.put_bytes = sum.put_bytes.saturating_add(more.put_bytes);
    sum.get_bytes = sum.get_bytes.saturating_add(more.get_bytes);
    if more.topic_puts > sum.topic_puts {
        (sum.topic, sum.topic_puts) = (more.topic, more.topic_puts);
    }
    if more.heaviest_topic_bytes > sum.heaviest_topic_bytes {
        (sum.heaviest_topic, sum.heaviest_topic_bytes) = (more.heaviest_topic, more.heaviest_topic_bytes);
    }
    if more.behind_bytes > sum.behind_bytes {
        (sum.group, sum.behind_bytes) = (more.group, more.behind_bytes);
    }
    true
}

pub fn extend_gauge(highest: &mut ParsedEvent, next: &ParsedEvent) -> bool {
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
