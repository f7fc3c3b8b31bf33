//! What each client error means, and which causes can be behind it.

use crate::parse::ErrorCode;

pub struct ErrorText {
    pub meaning: &'static str,
    pub causes: &'static [&'static str],
    pub remedy: &'static str,
}

const LOCK_HELD: &[&str] = &["slow-disk", "page-cache-stall", "file-allocation", "gc-pause"];
const NO_ANSWER: &[&str] = &["gc-pause", "freeze", "slow-disk", "slow-replica", "network-partition"];
const RETRY_ELSEWHERE: &str = "The message was not stored, so it is safe to send again. Java clients retry this code by themselves \
    only from 5.3.0. Raising a timeout on the broker changes which error appears, not the stall behind it.";
const MAYBE_STORED: &str = "The message may have been stored, so a retry can duplicate it. Find the cause on the broker that the first attempt went to.";

pub fn error_text(error: ErrorCode) -> ErrorText {
    use ErrorCode::*;
    let (meaning, causes, remedy): (_, &[&str], _) = match error {
        TimeoutCleanQueue => (
            "The request waited in the send queue for longer than waitTimeMillsInSendQueue (200 ms) and was dropped. A queue of a few \
             dozen means that puts stalled; hundreds mean that more arrived than the broker could take.",
            &["slow-disk", "page-cache-stall", "overload", "slow-replica"],
            RETRY_ELSEWHERE,
        ),
        PcBusyCleanQueue => (
            "One put had held the commit log's lock for longer than osPageCacheBusyTimeOutMills (1 s), so the broker emptied its send \
             queue. Despite the name, no figure about the page cache is read.",
            LOCK_HELD,
            RETRY_ELSEWHERE,
        ),
        RejectRequest => (
            "The request was refused on arrival: a put had held the lock for over 1 s, or no transient buffer was free. From 5.0 a slave \
             answers a send with it too.",
            LOCK_HELD,
            RETRY_ELSEWHERE,
        ),
        PcSynchronized => (
            "A send thread found that another put had held the lock for over 1 s. Under DLedger it also means too many entries waiting for the quorum.",
            LOCK_HELD,
            RETRY_ELSEWHERE,
        ),
        Overload => ("The send queue was full (sendThreadPoolQueueCapacity, 10,000).", &["overload"], RETRY_ELSEWHERE),
        ServiceNotAvailable => (
            "The store refused the write. With a CL ratio above 0.90 the disk is full. With lower ratios the broker is a slave, is \
             shutting down or is not the DLedger leader, whatever the text suggests.",
            &["disk-full", "restart", "storage-failure"],
            "The message was not stored. Read the ratios in the error before freeing any space.",
        ),
        CreateFileFailed => (
            "The next commit log file could not be created within 5 s.",
            &["file-allocation", "disk-full"],
            "The message was not stored. Check the store's disk.",
        ),
        FlushDiskTimeout => {
            ("Under SYNC_FLUSH, the flush took longer than syncFlushTimeout (5 s).", &["slow-disk"], MAYBE_STORED)
        }
        FlushSlaveTimeout => (
            "The master stored the message, but its slave did not confirm it in time.",
            &["slow-replica"],
            MAYBE_STORED,
        ),
        SlaveNotAvailable => (
            "The master stored the message, but has no slave that is near enough to wait for.",
            &["slow-replica", "crash"],
            MAYBE_STORED,
        ),
        Timeout => (
            "No reply came within sendMsgTimeout (3 s). A timeout of only a few milliseconds is a retry that had no time left, and says \
             nothing about the broker that it names.",
            NO_ANSWER,
            MAYBE_STORED,
        ),
        SendFailed => (
            "The connection closed with the request in flight. Clients close it themselves after any timeout, so the broker need not have gone down.",
            &["crash", "gc-pause", "freeze", "slow-disk"],
            MAYBE_STORED,
        ),
        ConnectFailed => (
            "No connection could be made, or no time was left to make one.",
            &["crash", "restart", "network-partition"],
            "The message was not stored. Check that the broker is running.",
        ),
        NotLeaderForPartition | NotLeaderOrFollower => (
            "The broker is running but no longer leads the partition. A short burst follows every change of leader.",
            &["restart", "gc-pause", "freeze"],
            "Let the producer retry: with retries=0 each of these is a failed send.",
        ),
        NetworkException => (
            "The connection closed before the reply came. Up to 3.4 the client's own timeout reads the same.",
            &["crash", "freeze", "network-partition"],
            MAYBE_STORED,
        ),
        RequestTimedOut => (
            "The leader waited too long for its followers, or the record ran out of time in the producer.",
            &["slow-disk", "freeze", "crash", "network-partition"],
            MAYBE_STORED,
        ),
        NotEnoughReplicas | NotEnoughReplicasAfterAppend => (
            "Fewer replicas were in sync than min.insync.replicas (in RocketMQ, inSyncReplicas) asks for. The leader that says so is healthy.",
            &["slow-disk", "crash", "network-partition", "slow-replica"],
            "Look at the replicas that are missing. AFTER_APPEND means that the leader did store the record.",
        ),
        KafkaStorageError => (
            "The leader's log directory failed.",
            &["disk-full", "storage-failure"],
            "The record was not stored. The broker's server.log has the I/O error.",
        ),
        Other => ("A failed attempt whose line names no error that mqdoctor knows.", &[], "Read the line itself."),
    };
    ErrorText { meaning, causes, remedy }
}
