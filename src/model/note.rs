//! What a process logged that is no symptom, in words that hold for any product.

use super::happening::SettingChange;
use super::name::Name;
use super::pause::Pause;
use super::traffic::{Buckets, Family};
use crate::time::Millis;

/// Context for a cause, or a measurement for a table. Its line says when it was, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note<'a> {
    // Any server.
    Started,
    Stopping,
    SettingChanged(SettingChange),
    ClientConnected,

    // A store.
    SlowFlush,
    SlowPut,
    /// The flush thread's summary of a few seconds, with the longest flush in it.
    FlushWindow {
        longest: Millis,
    },
    SendQueue {
        size: u32,
    },
    DiskFull {
        percent: u8,
    },
    /// It is logged only from the mark on at which old files are deleted early.
    DiskUse {
        percent: Option<u8>,
    },
    /// Without a slave, the figure is the whole length of the log.
    ReplicaLag {
        bytes: u64,
        has_a_slave: bool,
    },
    ReplicaConnected,
    FileWarmed,
    FileDeleted,
    ThreadDump {
        in_flush: bool,
        in_page_write: bool,
    },

    // By the minute.
    /// A rate from a log that gives no topics.
    PutRate {
        per_second: u32,
    },
    PutLatency {
        puts: u64,
        buckets: &'a Buckets,
    },
    /// `key` is a topic, or `topic@group`.
    Statistic {
        family: Family,
        key: Name,
        value: u64,
        seconds: u8,
    },

    // A client.
    LinesDiscarded,
    CommitFailed,
    Rebalance,
    /// It lost a connection, or its place in its group.
    Disconnected,

    // A collector.
    Collection(&'a Pause),
    CollectionUnfinished,
    JvmStopped,
    AllocationStall,
}

/// The settings that causes ask about. What the logs do not show is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// A put waits for its flush, and no flush is timed by itself.
    pub flushes_synchronously: Option<bool>,
    pub store_directory: Option<&'static str>,
    /// From this percentage on, the use of its disk is in its log.
    pub logs_disk_use_from: Option<u8>,
    /// In bytes, as it was logged.
    pub largest_message: Option<&'static str>,
    /// A consumer's limit between two polls, as it was logged.
    pub poll_interval_ms: Option<&'static str>,
}
