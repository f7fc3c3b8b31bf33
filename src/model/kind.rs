//! Every kind of event, with its fields as `mqdoctor events` prints them.

use nonmax::NonMaxU32;
use serde::Serialize;

use super::client_error::ClientError;
use super::group_news::{GroupNews, Lag, Trigger};
use super::host::HostRecord;
use super::name::{ClientId, Name};
use super::pause::Pause;
use super::rejection::Rejection;
use super::traffic::{Buckets, Family, Traffic};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Kind {
    // Any JVM.
    GcPause(Pause),
    /// A collection that began and has no end in the log.
    GcPauseUnfinished,
    JvmStop {
        reaching_safepoint_ms: Option<u32>,
    },
    AllocationStall,
    ResourceFailure {
        resource: Resource,
    },

    // Any server.
    Starting,
    Started(Identity),
    Stopping,
    PreviousStop {
        clean: bool,
    },
    StartFailed,
    /// A start failed because its id was still registered.
    #[serde(rename = "start-failed")]
    IdTaken,
    /// An error that would keep a server from starting, from a line that does not say whether one was.
    StartError,
    /// It ends itself at once, without its shutdown steps.
    Halted,
    /// The shell of its start script says so.
    Killed,
    /// The last line that a file has of the run before a start, whatever it says.
    LastLine,
    /// The writer says who it is.
    Identity(Identity),
    /// The writer says who another server is.
    Peer(Identity),
    Settings {
        scope: Scope,
        values: Box<[(Name, Name)]>,
    },
    SettingChanged {
        key: Name,
        old: Name,
        new: Name,
    },
    /// A line that only shows that the process ran.
    Alive,
    /// An epoch printed beside a local stamp.
    ClockReading {
        epoch_ms: i64,
    },
    /// ZooKeeper or a name server did not answer.
    CoordinatorUnreachable {
        address: Option<Name>,
    },
    CoordinatorReached {
        address: Name,
    },
    /// A catalogue entry says that its replication does not work.
    ReplicationFault,

    /// A client was turned away. Clients log this too.
    Rejection(Box<Rejection>),

    /// Something about a group, from a broker or a client.
    Group(Box<GroupNews>),
    /// The output of a command that lists how far groups are behind.
    Listing {
        lags: Box<[Lag]>,
    },

    /// No process wrote it, so it is among no process's events.
    #[serde(skip)]
    Host(Box<HostRecord>),

    // RocketMQ servers.
    SlowFlush,
    SlowCommit,
    PutInLock {
        at_new_file: bool,
        body_bytes: u32,
        locked_at_ms: Option<i64>,
    },
    SlowPut {
        awaited: Awaited,
        body_bytes: u32,
    },
    /// A synchronous put gave up on the disk or the replica.
    WaitTimeout {
        awaited: Awaited,
    },
    PutLatency {
        puts: u32,
        buckets: Buckets,
    },
    StoreRate {
        puts_per_second: u32,
    },
    /// A PERF_COUNTER window with a slow sample in it, or one that closed late.
    CounterWindow {
        counter: Counter,
        max_ms: u32,
    },
    /// An unbroken run of once-a-second watermark lines.
    Watermarks,
    SendQueue {
        queue_size: u32,
        queue_wait_ms: u32,
    },
    /// One line of stats.log, or its like in a consumer's log.
    Statistic {
        family: Family,
        key: Name,
        value: u64,
        /// For each request or call.
        mean: u32,
        /// How long it counted, which is less than a minute when its key is new.
        #[serde(skip)]
        seconds: u8,
    },
    /// A minute of stats.log, or the last one of a steady hour.
    Traffic(Box<Traffic>),
    /// A `broker jstack` dump, written when requests were shed.
    ThreadDump {
        in_flush: bool,
        in_page_write: bool,
    },
    AllocationTimeout,
    /// Every page of a new commit log file was touched and flushed.
    FileWarmed,
    FileDeleted,
    /// The disk is full enough that expired files go at once. It stands for ten minutes of such lines.
    ShortOfSpace {
        disk_percent: Option<u8>,
    },
    /// The most that its best slave was behind in ten minutes.
    ReplicaLag {
        behind_bytes: u64,
        /// The line's wording is that of 5.x, which prints it only for a slave that is connected.
        #[serde(skip)]
        has_a_slave: bool,
    },
    /// The disk is so full that old files go whatever their age.
    DeletingByForce,
    FlushFailed,
    /// A commit log file of another size than the configured one was left out at the start.
    StoreFileIgnored,
    /// Where the commit log ended when it was loaded.
    StoreEnd {
        offset: u64,
    },
    /// A slave was told to cut its commit log back to here.
    StoreTruncation {
        offset: u64,
    },
    DiskFull {
        disk_percent: u8,
    },
    DiskOk,
    /// A consumer asked for messages that were already deleted.
    ConsumerOverrun {
        group: Option<Name>,
        topic: Option<Name>,
        offset: u64,
        skipped: u32,
    },
    ReplicaConnected {
        address: Name,
    },
    /// The replica's end of the link was closed or reset, which a replica that only stands still does not do.
    ReplicaDisconnected,
    ReplicaLinkExpired,
    ReplicaDiverged,
    /// Only a slave writes this.
    FollowingMaster {
        #[serde(skip)]
        address: Option<Name>,
    },
    RoleChange {
        master: bool,
    },
    /// A DLedger follower stopped hearing from its leader.
    LeaderSilent,
    ProducerConnected {
        /// Without the port, which is a new one each time.
        address: Option<Name>,
        #[serde(skip)]
        client: Option<ClientId>,
    },
    BrokerRegistered {
        address: Name,
    },
    /// A broker's connection to a name server closed while it was registered.
    BrokerDisconnected {
        address: Option<Name>,
    },
    /// A name server has a writable route for it, or a client was given a route.
    TopicRegistered {
        topic: Name,
    },
    /// A name server lost a broker.
    BrokerUnregistered {
        address: Name,
        expired: bool,
        /// For how long it had not heard from it.
        #[serde(skip)]
        limit_ms: Option<u32>,
    },

    // Kafka servers. A broker is its id, and several are ids joined by commas.
    LogsLoaded {
        partitions: u32,
    },
    SessionOpened {
        timeout_ms: u32,
    },
    SessionTimeout,
    SessionExpired,
    BrokerFenced {
        broker: Name,
    },
    /// The controller could not write the fencing that it had just announced.
    FencingFailed,
    Membership {
        joined: Name,
        left: Name,
    },
    /// A new controller lists the brokers that it found.
    LiveBrokers {
        brokers: Name,
    },
    PlannedStop {
        broker: Name,
    },
    /// A KRaft node starts its controller half, which may be all of it.
    ControllerStarting,
    ControllerElected,
    LeaderElected {
        partition: Name,
        broker: Name,
    },
    UncleanElection {
        partition: Name,
    },
    IsrShrink {
        partition: Name,
        broker: Name,
        dropped: Name,
        lag: Option<NonMaxU32>,
        /// How many partitions of that topic it stands for, which is one but in a storm.
        #[serde(skip)]
        partitions: u16,
    },
    IsrUpdate {
        brokers: Name,
    },
    /// A request outlived its timeout by far, so the thread that enforces it was not running.
    RequestOverdue,
    /// The quota on what a client may produce. Without a client it is a user's, or the default.
    Quota {
        principal: Option<Name>,
        /// In bytes a second. `None` lifts it.
        limit: Option<u32>,
    },
    SlowSync,
    LogEnd {
        partition: Name,
        offset: u64,
    },
    Truncation {
        partition: Name,
        offset: u64,
        committed: bool,
    },

    // Clients, and Kafka servers as clients of each other.
    /// `client` is the id that it gives to the brokers.
    ClientStarted {
        #[serde(skip)]
        client: ClientId,
    },
    ClientError(Box<ClientError>),
    Unreachable {
        broker: Name,
        address: Option<Name>,
        timed_out: bool,
    },
    /// A connection was made, but another thread closed it at once. The client reports that as a failure to connect.
    ConnectionSnatched,
    LinesDiscarded {
        lines: u32,
    },
    CommitFailed,
    Rebalance {
        group: Option<Name>,
        /// Only a member logs it.
        generation: Option<u32>,
        trigger: Trigger,
        member: Option<Name>,
    },
    PollTimeout {
        group: Option<Name>,
        address: Option<Name>,
    },
    ConsumerEvicted {
        group: Option<Name>,
        member: Option<Name>,
    },
    GroupCoordinator {
        broker: Name,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resource {
    Memory,
    FileDescriptors,
    DiskSpace,
    /// An I/O error of any other kind.
    Storage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Identity {
    pub broker: Option<Name>,
    pub address: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Server,
    Producer,
    Consumer,
}

/// What a slow put was waiting for last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Awaited {
    Disk,
    Replica,
    /// The lock or a page; before 4.7.0, anything.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counter {
    Flush,
    PageWrite,
    NewFile,
}
