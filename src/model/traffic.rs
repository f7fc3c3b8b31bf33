//! What a broker counts by the minute.

use serde::{Serialize, Serializer};

use super::name::Name;
use crate::time::{Instant, MINUTE};

/// Factor over the usual put rate that counts as a surge. It is low because one-minute means hide bursts.
pub const SURGE: f64 = 2.0;

/// Lower bounds of the PAGECACHERT buckets.
pub const LATENCY_BUCKETS_MS: [u32; 13] = [0, 0, 10, 50, 100, 200, 500, 1000, 2000, 3000, 4000, 5000, 10_000];

/// The counts of a PAGECACHERT line, for the bounds in [`LATENCY_BUCKETS_MS`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Buckets {
    /// The first ones, if the rest are zero. Nearly every minute is like that, and needs no box.
    Quick([u32; 5]),
    All(Box<[u32; LATENCY_BUCKETS_MS.len()]>),
}

impl Buckets {
    pub fn new(counts: [u32; LATENCY_BUCKETS_MS.len()]) -> Self {
        match counts.split_first_chunk() {
            Some((quick, slow)) if slow.iter().all(|puts| *puts == 0) => Self::Quick(*quick),
            _ => Self::All(Box::new(counts)),
        }
    }

    /// Zeros at the end may be left out.
    pub fn counts(&self) -> &[u32] {
        match self {
            Self::Quick(counts) => counts,
            Self::All(counts) => &counts[..],
        }
    }

    /// How many puts took at least `millis`.
    pub fn over(&self, millis: u32) -> u64 {
        let bounded = self.counts().iter().zip(LATENCY_BUCKETS_MS);
        bounded.filter(|(_, bound)| *bound >= millis).map(|(puts, _)| u64::from(*puts)).sum()
    }
}

impl Serialize for Buckets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..LATENCY_BUCKETS_MS.len()).map(|bucket| self.counts().get(bucket).unwrap_or(&0)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    BrokerPuts,
    TopicPuts,
    TopicPutBytes,
    GroupGets,
    GroupGetBytes,
    GroupBehindBytes,
    GroupSendBacks,
    // A consumer's own.
    Pulled,
    ConsumeOk,
    ConsumeFailed,
    ConsumeMillis,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Traffic {
    pub puts: Option<u64>,
    pub put_bytes: u64,
    pub get_bytes: u64,
    /// The topic with the most messages.
    pub topic: Option<Name>,
    pub topic_puts: u64,
    /// The topic with the most bytes.
    pub heaviest_topic: Option<Name>,
    pub heaviest_topic_bytes: u64,
    /// The consumer furthest behind, as `topic@group`.
    pub group: Option<Name>,
    pub behind_bytes: u64,
    /// The name under which `puts` were counted.
    #[serde(skip)]
    pub cluster: Option<Name>,
    /// How long `puts` were counted for, which is less than a minute after a start.
    #[serde(skip)]
    pub seconds: u8,
    /// In a steady hour, the `puts`, `put_bytes` and `get_bytes` of each whole minute before this one.
    #[serde(skip)]
    pub earlier_minutes: Box<[[u32; 3]]>,
}

impl Traffic {
    /// Every minute that it stands for, given that its own ends at `end`.
    pub fn minutes(&self, end: Instant) -> impl Iterator<Item = Minute> + Clone {
        let Self { puts, put_bytes, get_bytes, seconds, .. } = *self;
        let first_end = end - self.earlier_minutes.len() as i64 * MINUTE;
        let earlier = (0..).zip(&self.earlier_minutes).map(move |(place, counts)| {
            let [puts, put_bytes, get_bytes] = counts.map(u64::from);
            Minute { end: first_end + place * MINUTE, puts: Some(puts), put_bytes, get_bytes, seconds }
        });
        earlier.chain([Minute { end, puts, put_bytes, get_bytes, seconds }])
    }
}

/// A broker's totals for one minute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minute {
    /// When they were printed.
    pub end: Instant,
    pub puts: Option<u64>,
    pub put_bytes: u64,
    pub get_bytes: u64,
    pub seconds: u8,
}

impl Minute {
    pub fn puts_per_second(self) -> Option<f64> {
        self.puts.map(|puts| self.per_second(puts))
    }

    pub fn per_second(self, count: u64) -> f64 {
        count as f64 / f64::from(self.seconds.max(1))
    }

    /// The mean size of a message.
    pub fn message_bytes(self) -> Option<f64> {
        self.puts.filter(|puts| *puts > 0).map(|puts| self.put_bytes as f64 / puts as f64)
    }
}
