//! What a broker logged about how it is set up.

use super::messages::OLD_WHOLE_PUT;
use crate::cluster::{Cluster, Process};
use crate::model::{Awaited, ErrorCode, Event, Kind};
use crate::phrase::{Phrase, phrase};
use crate::time::{DAY, Instant, Span};

/// Whether the broker uses DLedger, which writes files of its own and ignores most of the store's settings.
pub fn runs_dledger(broker: &Process, at: Instant) -> bool {
    let has_no_fixed_id = broker.server_setting("brokerId", at) == Some("-1");
    broker.server_setting("enableDLegerCommitLog", at) == Some("true")
        || (has_no_fixed_id && !has_a_controller(broker, at))
}

pub fn has_a_controller(broker: &Process, at: Instant) -> bool {
    broker.server_setting("enableControllerMode", at) == Some("true")
}

pub fn is_read_only(broker: &Process, at: Instant) -> bool {
    const PERM_WRITE: u8 = 2;
    let permission = broker.server_setting("brokerPermission", at).and_then(|bits| bits.parse::<u8>().ok());
    permission.is_some_and(|bits| bits & PERM_WRITE == 0)
}

/// The percentage from which it logs how full its disk is. The broker holds it between these bounds.
pub fn disk_mark(broker: &Process, at: Instant) -> Option<u8> {
    let mark: u8 = broker.server_setting("diskMaxUsedSpaceRatio", at)?.parse().ok()?;
    (!runs_dledger(broker, at)).then_some(mark.clamp(10, 95))
}

/// Whether the broker uses SYNC_FLUSH: by its setting, or else by its lines, as each mode has its own flush thread.
pub fn flushes_synchronously(broker: &Process, at: Instant) -> Option<bool> {
    let shown = |event: &Event| match event.kind {
        Kind::SlowFlush | Kind::SlowCommit => Some(false),
        Kind::PutInLock { .. } if ended_with_the_lock(broker, event) => Some(false),
        Kind::SlowPut { awaited: Awaited::Disk, .. } | Kind::WaitTimeout { awaited: Awaited::Disk } => Some(true),
        _ => None,
    };
    let as_set = broker.server_setting("flushDiskType", at).map(|mode| mode == "SYNC_FLUSH");
    as_set.or_else(|| broker.events.others().within(Span::point(at).pad(DAY, DAY)).find_map(shown))
}

/// Whether a put took no longer than its time in the lock. Before 4.7.0 a synchronous put would also wait for its
/// flush.
fn ended_with_the_lock(broker: &Process, in_lock: &Event) -> bool {
    let is_the_whole_put = |event: &Event| {
        let is_of_an_old_release = event.text.as_ref().is_some_and(|text| text.contains(OLD_WHOLE_PUT));
        is_of_an_old_release && (0..=1).contains(&(event.length() - in_lock.length()))
    };
    broker.events.others().within(Span::point(in_lock.end())).any(is_the_whole_put)
}

/// Buffers that the transient store pool needs: one for the file being written, and two for files allocated ahead.
const BUFFERS_IN_USE: u32 = 3;
/// Address prefixes that other hosts cannot reach: loopback, and Docker's default bridge.
const UNROUTED: [&str; 2] = ["127.", "172.17."];

pub fn suspect_setting(error: ErrorCode, broker: &Process, cluster: &Cluster) -> Option<Phrase> {
    let (host, setting) = (&broker.host, |key| broker.server_setting(key, Instant::MAX));
    match error {
        ErrorCode::RejectRequest if setting("transientStorePoolEnable") == Some("true") => {
            let size = setting("transientStorePoolSize")?.parse().ok().filter(|size: &u32| *size < BUFFERS_IN_USE)?;
            Some(phrase!("rocketmq-small-pool", host, size))
        }
        ErrorCode::ConnectFailed => {
            let address =
                setting("brokerIP1").filter(|address| UNROUTED.iter().any(|range| address.starts_with(range)))?;
            Some(phrase!("rocketmq-unrouted-address", host, address))
        }
        ErrorCode::SlaveNotAvailable if !broker.is_replica(Instant::MAX) => {
            let brokers = cluster.with_role(broker.role()).map(|(_, other)| other);
            let has_a_master = |slave: &Process| {
                brokers.clone().any(|other| other.name == slave.name && !other.is_replica(Instant::MAX))
            };
            let stray = brokers.clone().find(|other| other.is_replica(Instant::MAX) && !has_a_master(other))?;
            Some(phrase!(
                "rocketmq-stray-slave",
                host,
                name = broker.name?,
                slave = &stray.host,
                its_name = stray.name?
            ))
        }
        _ => None,
    }
}
