//! How much room a broker has left, for logs without an incident. What no log measured is `None`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cluster::{Cluster, Process};
use crate::model::{Aspect, LATENCY_BUCKETS_MS, LineRef, Note};
use crate::products::{notes, product_of};
use crate::time::{DAY, Instant, MINUTE, Millis, Moment, Span};

/// How near the end a gauge must be logged to be current, or else it is back to normal. One is kept in ten minutes.
const STILL_CURRENT: Millis = 20 * MINUTE;
/// Period over which a trend is measured. Files expire day by day, so disk use has a daily cycle.
const TREND_OVER: Millis = DAY;
/// At most one put in this many may be slower than the reported tail latency.
const ONE_IN: u64 = 1000;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Headroom {
    pub last_line: Option<Moment>,
    /// The store's disk as the logs end. RocketMQ logs it only above `disk_below_percent`.
    pub disk_percent: Option<u8>,
    /// What it was `disk_trend_ms` earlier.
    pub earlier_disk_percent: Option<u8>,
    pub disk_trend_ms: Option<Millis>,
    /// The mark that the disk is under, since the broker does not complain of it.
    pub disk_below_percent: Option<u8>,
    /// 99.9% of puts took less than this.
    pub put_tail_ms: Option<Millis>,
    /// The most that a master's best slave was behind.
    pub replica_lag_bytes: Option<u64>,
}

impl Headroom {
    pub fn of(cluster: &Cluster, broker: &Process) -> Self {
        let last_line = broker.last_line_so_far().filter(|end| end.is_dated());
        let store_end = broker.coverage.of_aspect(Aspect::Store).hull().map(|logged| logged.end);
        let recent =
            |length| store_end.map_or(Vec::new(), |end| disk_use(broker, Span::ending(end, length).pad(0, MINUTE)));
        let (current, day) = (recent(STILL_CURRENT), recent(TREND_OVER));
        let readings = |uses: &[(Option<u8>, Instant)]| -> Vec<(u8, Instant)> {
            uses.iter().filter_map(|(percent, at)| Some(((*percent)?, *at))).collect()
        };
        let latest = readings(&current).pop();
        let trend = latest.zip(readings(&day).first().copied()).filter(|((_, now), (_, then))| now > then);
        let mark = product_of(broker).setup(broker, Instant::MAX).logs_disk_use_from;
        Self {
            last_line: last_line.map(|at| cluster.moment(at, broker.clock_known)),
            disk_percent: latest.map(|(percent, _)| percent),
            earlier_disk_percent: trend.map(|(_, (percent, _))| percent),
            disk_trend_ms: trend.map(|((_, now), (_, then))| now - then),
            disk_below_percent: mark.filter(|_| store_end.is_some() && current.is_empty()),
            put_tail_ms: put_tail(broker),
            replica_lag_bytes: replica_lag(cluster, broker),
        }
    }
}

fn disk_use(broker: &Process, span: Span) -> Vec<(Option<u8>, Instant)> {
    let reading = |(note, line): (Note<'_>, LineRef<'_>)| match note {
        Note::DiskUse { percent } => Some((percent, line.end())),
        _ => None,
    };
    notes(broker, span).filter_map(reading).collect()
}

fn put_tail(broker: &Process) -> Option<Millis> {
    let mut totals = [0; LATENCY_BUCKETS_MS.len()];
    for (note, _) in notes(broker, Span::ALWAYS) {
        if let Note::PutLatency { buckets, .. } = note {
            totals.iter_mut().zip(buckets.counts()).for_each(|(total, puts)| *total += u64::from(*puts));
        }
    }
    tail_bound(&totals)
}

/// The lowest bound that at most one put in a thousand reached.
fn tail_bound(totals: &[u64; LATENCY_BUCKETS_MS.len()]) -> Option<Millis> {
    let all: u64 = totals.iter().sum();
    let is_rare = |bucket: &usize| ONE_IN * totals[*bucket..].iter().sum::<u64>() <= all;
    let bucket = (0..totals.len()).filter(|bucket| LATENCY_BUCKETS_MS[*bucket] > 0).find(is_rare);
    bucket.filter(|_| all > 0).map(|bucket| LATENCY_BUCKETS_MS[bucket].into())
}

/// A slave's largest lag in bytes, from when one is known to have connected. Old masters log a lag even with no slave.
fn replica_lag(cluster: &Cluster, master: &Process) -> Option<u64> {
    let is_its_slave = |other: &Process| other.name == master.name && other.is_replica(Instant::MAX);
    let has_a_known_slave = cluster.with_role(master.role()).any(|(_, other)| is_its_slave(other));
    let mut all = notes(master, Span::ALWAYS).map(|(note, _)| note);
    let mut is_connected = has_a_known_slave && !all.clone().any(|note| note == Note::ReplicaConnected);
    let mut most = None;
    for note in &mut all {
        match note {
            Note::ReplicaConnected => is_connected = true,
            Note::ReplicaLag { bytes, has_a_slave } if has_a_slave || is_connected => most = most.max(Some(bytes)),
            _ => {}
        }
    }
    most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_leaves_out_one_put_in_a_thousand() {
        let with_slow = |slow| tail_bound(&[900, 99, 0, 0, slow, 0, 0, 0, 0, 0, 0, 0, 0]);
        assert_eq!([with_slow(1), with_slow(2)], [Some(10), Some(200)]);
        assert_eq!(tail_bound(&[0; 13]), None);
    }
}
