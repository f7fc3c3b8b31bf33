//! What the message store logs when something is slow, full or cut off (CommitLog, DefaultMessageStore, HAService).

use crate::model::{Awaited, Kind, Resource, Writer};
use crate::read::{
    Found, Hit, Need, Table, address, after, decimal, epoch_millis, integer, integer_after, large_integer_after,
    message, small_integer,
};

/// Commit log files are 1 GiB unless configured, and always a whole number of MiB.
const FILE_SIZE_UNIT: u64 = 1 << 20;

/// How releases before 4.7.0 word a slow put.
pub const OLD_WHOLE_PUT: &str = "not in lock eclipse time(ms)=";

pub static STORE: Table = Table {
    writer: Writer::RocketBroker,
    need: Need::Usual,
    messages: &[
        message("Flush data to disk costs ", |hit| Kind::SlowFlush.lasting(small_integer(hit.rest)?)),
        message("Flush data cost=", |hit| Kind::SlowFlush.lasting(small_integer(hit.rest)?)),
        message("Commit data to file costs ", |hit| Kind::SlowCommit.lasting(small_integer(hit.rest)?)),
        message("in lock cost time(ms)=", in_lock),
        message("putMessage in lock eclipse time(ms) ", in_lock),
        message(OLD_WHOLE_PUT, whole_put),
        message("not in lock elapsed time(ms)=", whole_put),
        message("CommitLog#putMessage cost ", whole_put),
        message("do groupcommit, wait for flush failed", |_| Kind::WaitTimeout { awaited: Awaited::Disk }.found()),
        message("to slave timeout", |_| Kind::WaitTimeout { awaited: Awaited::Replica }.found()),
        message("do sync transfer other node", |_| Kind::WaitTimeout { awaited: Awaited::Replica }.found()),
        message("occurred when force data to disk", |hit| {
            hit.found_with_reason(Kind::ResourceFailure { resource: Resource::Storage })
        }),
        message("when force data to disk", |_| Kind::FlushFailed.found()),
        message("length not matched message store", mismatched_file),
        message("load over, and the max phy offset = ", |hit| Kind::StoreEnd { offset: integer(hit.rest)? }.found()),
        message("HAClient - truncateOffset is ", |hit| Kind::StoreTruncation { offset: integer(hit.rest)? }.found()),
        message("cleanAtOnce: true", |_| Kind::DeletingByForce.found()),
        message("spacefull: true manualDelete", |_| Kind::ShortOfSpace { disk_percent: None }.found()),
        message("isUsageExceedsThreshold: true", |_| Kind::ShortOfSpace { disk_percent: None }.found()),
        message("so reclaim space, ", |hit| Kind::ShortOfSpace { disk_percent: Some(percent(hit.rest)?) }.found()),
        message("Slave fall behind master: ", |hit| replica_lag(hit, false)),
        message("slave fall behind master ", |hit| replica_lag(hit, true)),
        // A put waits this long for the next file: AllocateMappedFileService.waitTimeOut.
        message("create mmap timeout", |_| Kind::AllocationTimeout.lasting(5000)),
        message("mapped file warm-up done", |hit| Kind::FileWarmed.lasting(integer_after(hit.rest, "costTime=")?)),
        message("delete file[REF:", deletion),
        message("so mark disk full", disk_full),
        message("so mark disk ok", |_| Kind::DiskOk.found()),
        message("HAService receive new connection, ", |hit| {
            Kind::ReplicaConnected { address: address(hit.rest)? }.found()
        }),
        message("housekeeping, found this connection", |hit| {
            // A slave that has just closed the link prints the clock here.
            let silence = large_integer_after(hit.rest, "expired, ")?;
            Kind::ReplicaLinkExpired.lasting(u32::try_from(silence).unwrap_or(0))
        }),
        message("processReadEvent error", |_| Kind::ReplicaDisconnected.found()),
        message("master pushed offset not equal", |_| Kind::ReplicaDiverged.found()),
        message("update master address, OLD", |hit| {
            Kind::FollowingMaster { address: None }.found_if(!hit.rest.ends_with("null"))
        }),
        message("HAClient connect to master", |_| Kind::FollowingMaster { address: None }.found()),
        message("HAClient, master not response", |_| Kind::FollowingMaster { address: None }.found()),
        message("[HeartBeatTimeOut]", |_| Kind::LeaderSilent.found()),
        message("broker jstack", thread_dump),
    ],
};

fn in_lock<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let cost = small_integer(hit.rest)?;
    let field = |name| large_integer_after(hit.rest, name);
    let hardly_copied = field("pagecacheRT=").is_some_and(|copy| 10 * u128::from(copy) < u128::from(cost));
    let kind = Kind::PutInLock {
        at_new_file: hardly_copied && field("wroteOffset=").is_some_and(|offset| offset % FILE_SIZE_UNIT == 0),
        body_bytes: integer_after(hit.rest, "bodyLength=").unwrap_or(0),
        locked_at_ms: after(hit.rest, "storeTimestamp=").and_then(epoch_millis),
    };
    let start = hit.before.find("[NOTIFYME]").unwrap_or(hit.before.len());
    let message = &hit.line[start..];
    Some(kind.lasting(cost)?.citing(message.split(" AppendMessageResult").next().unwrap_or(message)))
}

/// From 4.7.0 the thread that finishes a put is the one it waited for last.
fn whole_put<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let awaited = match hit.before {
        before if before.contains("GroupCommit") || before.contains("FlushDiskWatcher") => Awaited::Disk,
        before if before.contains("GroupTransfer") => Awaited::Replica,
        _ => Awaited::Unknown,
    };
    let body_bytes = integer_after(hit.rest, "bodyLength=").unwrap_or(0);
    Kind::SlowPut { awaited, body_bytes }.lasting(small_integer(hit.rest)?)
}

/// Only a commit log file with data in it: a stop also deletes the empty one that was allocated ahead.
fn deletion<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let written = after(hit.rest, " OK, W:")?;
    // A start deletes what it could not recover.
    if integer(written)? == 0 || hit.rest.contains("consumequeue") || hit.thread() == "main" {
        return None;
    }
    Kind::FileDeleted.lasting(integer_after(written, ", ")?)
}

/// Some versions go on without the file, and the others refuse to start.
fn mismatched_file<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    if hit.rest.contains("ignore it") {
        Kind::StoreFileIgnored.found_if(hit.before.to_ascii_lowercase().contains("commitlog"))
    } else {
        Kind::StartFailed.found()
    }
}

fn disk_full<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let figure = after(hit.before, "full soon")?;
    Kind::DiskFull { disk_percent: percent(figure.strip_prefix(", used").unwrap_or(figure))? }.found()
}

/// A ratio of -1 means that the path is missing, and does not parse.
fn percent(ratio: &str) -> Option<u8> {
    let (_, ratio) = decimal(ratio).ok()?;
    Some((100.0 * ratio).round() as u8)
}

fn replica_lag<'a>(hit: &Hit<'a>, has_a_slave: bool) -> Option<Found<'a>> {
    Kind::ReplicaLag { behind_bytes: integer(hit.rest)?, has_a_slave }.found()
}

fn thread_dump<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (mut flushing, mut writing) = (None, None);
    for line in hit.continuation() {
        let frame = line.trim_start();
        if (frame.starts_with("FlushRealTime") || frame.starts_with("GroupCommit")) && frame.contains(".force0") {
            flushing = Some(line);
        } else if frame.starts_with("SendMessageThread") && frame.contains("Unsafe.copyMemory") {
            writing = Some(line);
        }
    }
    let kind = Kind::ThreadDump { in_flush: flushing.is_some(), in_page_write: writing.is_some() };
    Some(Found { cited: flushing.or(writing), ..kind.found()? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const STORE_EXAMPLES: &str = r"
=> slow-flush 997 ms
2026-12-26 17:25:16 INFO FlushRealTimeService - Flush data to disk costs 997 ms
=> slow-flush 7608 ms
2026-12-26 01:30:16 INFO DLedgerFlushDataService - Flush data cost=7608 ms
=> slow-commit 612 ms
2026-03-12 14:05:09 INFO CommitRealTimeService - Commit data to file costs 612 ms
=> put-in-lock 998 ms
2026-12-26 17:24:23 WARN SendMessageThread_2 - [NOTIFYME]putMessage in lock cost time(ms)=998, bodyLength=96 AppendMessageResult=AppendMessageResult{status=PUT_OK, wroteOffset=1305876, wroteBytes=286, msgId='null', storeTimestamp=1798277062921, logicsOffset=1144, pagecacheRT=998
=> put-in-lock 1411 ms
2026-03-12 14:05:09 WARN SendMessageThread_2 - putMessage in lock eclipse time(ms) 1411
=> slow-put 858 ms
2026-03-12 14:05:09 WARN SendMessageThread_2 - putMessage not in lock eclipse time(ms)=858, bodyLength=96
=> slow-put 858 ms
2026-12-25 19:41:53 WARN GroupCommitService - putMessage not in lock elapsed time(ms)=858, bodyLength=96
=> slow-put 5000 ms
2026-12-25 21:44:22 WARN FlushDiskWatcher - DefaultMessageStore#putMessage: CommitLog#putMessage cost 5000ms, topic=orders, bodyLength=96
=> wait-timeout
2026-03-12 14:05:09 ERROR SendMessageThread_2 - do groupcommit, wait for flush failed, topic: orders tags: null client address: 192.0.2.101
=> wait-timeout
2026-12-25 19:47:04 WARN GroupTransferService - transfer messsage to slave timeout, 1689039
=> wait-timeout
2026-03-12 14:05:09 ERROR SendMessageThread_2 - do sync transfer other node, wait return, but failed, topic: orders tags: null client address: 192.0.2.101
=> resource-failure
2026-12-26 17:38:24 ERROR FlushRealTimeService - Error occurred when force data to disk.
=> flush-failed
2026-12-26 17:38:24 ERROR FlushRealTimeService - Error occurred when force data to disk.
=> store-file-ignored
2026-03-12 14:05:09 WARN main - /srv/rocketmq/store/commitlog/00000000000000000000	268435456 length not matched message store config value, ignore it
=> store-end
2026-12-26 17:11:25 INFO main - load over, and the max phy offset = 1236480
=> store-truncation
2026-03-12 14:05:09 INFO AutoSwitchHAClient - truncateOffset is 97654
=> deleting-by-force
2026-03-12 14:05:09 INFO StoreScheduledThread1 - begin to delete before 72 hours file. isTimeUp: false isUsageExceedsThreshold: true manualDeleteFileSeveralTimes: 0 cleanAtOnce: true
=> short-of-space
2026-03-12 14:05:09 INFO StoreScheduledThread1 - begin to delete before 72 hours file. timeup: false spacefull: true manualDeleteFileSeveralTimes: 0 cleanAtOnce: false
=> short-of-space
2026-03-12 14:05:09 INFO StoreScheduledThread1 - begin to delete before 72 hours file. isTimeUp: false isUsageExceedsThreshold: true manualDeleteFileSeveralTimes: 0 cleanAtOnce: false
=> short-of-space
2026-03-12 14:05:09 INFO StoreScheduledThread1 - physic disk maybe full soon, so reclaim space, 0.78
=> replica-lag
2026-03-12 14:05:09 INFO BrokerControllerScheduledThread1 - Slave fall behind master: 34452 bytes
=> replica-lag
2026-03-12 14:05:09 INFO BrokerControllerScheduledThread1 - CommitLog: slave fall behind master 0bytes
=> allocation-timeout 5000 ms
2026-03-12 14:05:09 WARN SendMessageThread_2 - create mmap timeout /srv/rocketmq/store/commitlog/00000000001073741824 1073741824
=> file-warmed 1260 ms
2026-03-12 14:05:09 INFO AllocateMappedFileService - mapped file warm-up done. mappedFile=/srv/rocketmq/store/commitlog/00000000001073741824, costTime=1260
=> file-deleted
2026-12-26 00:23:31 INFO StoreScheduledThread1 - delete file[REF:0] /srv/rocketmq/data/store/commitlog/00000000000010485760 OK, W:2097152 M:2097152, 0,7934
=> disk-full
2026-12-25 21:33:46 ERROR StoreScheduledThread1 - physic disk maybe full soon 0.93, so mark disk full, storePathPhysic=/srv/rocketmq/store/commitlog
=> disk-ok
2026-12-25 21:34:36 INFO StoreScheduledThread1 - physic disk space OK 0.01, so mark disk ok, storePathPhysic=/srv/rocketmq/store/commitlog
=> replica-connected
2026-12-26 01:38:41 INFO AcceptSocketService - HAService receive new connection, /192.0.2.22:46674
=> replica-link-expired 20019 ms
2026-03-12 14:05:09 WARN ReadSocketService - ha housekeeping, found this connection[/192.0.2.22:46674] expired, 20019
=> replica-disconnected
2027-01-02 21:04:54 ERROR ReadSocketService - processReadEvent error
=> replica-diverged
2026-03-12 14:05:09 ERROR HAClient - master pushed offset not equal the max phy offset in slave, SLAVE: 1689039 MASTER: 1721807
=> following-master
2026-12-26 17:11:31 INFO main - update master address, OLD: null NEW: 192.0.2.22:10911
=> following-master
2026-12-25 21:28:08 INFO DefaultHAClient - HAClient connect to master 192.0.2.11:10912
=> following-master
2026-03-12 14:05:09 WARN HAClient - HAClient, master not response some time, so close connection
=> leader-silent
2026-12-26 00:46:37 INFO StateMaintainer - [n0][HeartBeatTimeOut] lastLeaderHeartBeatTime: 2026-12-26 00:46:31.04 heartBeatTimeIntervalMs: 2000 lastLeader=n1
=> thread-dump
2026-12-26 00:45:08 WARN BrokerFastFailureScheduledThread1 - broker jstack
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&STORE, STORE_EXAMPLES);
    }
}
