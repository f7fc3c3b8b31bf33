//! The vocabulary that causes are written in.

use super::happening::Happening;
use super::kind::Resource;
use super::rejection::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// A GC pause in which the collector was at work.
    Collecting,
    /// A GC pause that got hardly any CPU.
    Starved,
    /// The JVM waited for a thread to reach a safepoint.
    SafepointWait,
    /// The JVM was stopped for something other than a collection.
    OtherStop,
    AllocationStall,
    /// The process wrote nothing where it should have.
    Silence,

    SlowFlush,
    /// A ten-second window that holds a slow flush somewhere.
    FlushWindow,
    /// A put held the lock that all writers need.
    LockHeld,
    NewFileWait,
    /// A synchronous put waited for the disk.
    DiskWait,
    /// A put was slow, for a reason that its line does not give.
    SlowPut,
    /// A minute or window that holds a slow put somewhere.
    PutTail,
    Backlog,

    Down(Stop),
    FailedStart,
    /// A start after a crash failed only because the dead process's session had not run out.
    EarlyRestart,
    Failure(Resource),
    /// The broker refused writes for want of space.
    WritesRefused,
    /// The broker deleted messages before their time, for want of space.
    ForcedDeletion,

    /// The cluster declared it dead.
    Expelled,
    /// It was running, and could not reach its peers or the coordinator.
    CutOff,
    /// The brokers could not reach this coordinator.
    Abandoned,
    /// A leader dropped it from the in-sync replicas.
    FellBehind,
    /// Its master's puts waited for it.
    KeptMasterWaiting,
    /// Replication broke in a way that could be either end's fault, or the network's.
    ReplicationBroken,

    /// It was the master, and was made a slave.
    Demoted,
    /// Someone set it to refuse writes.
    ReadOnly,
    /// A client kept failing to connect to it, and its own logs are not here.
    Unreachable,
    /// A client was turned away.
    Rejected(Reason),
    PollOverrun,
    Evicted,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Orderly,
    /// The next start had to recover.
    Unclean,
    /// It ended itself, because of an error.
    Halted,
    /// Its shell saw it die of SIGKILL.
    Killed,
    /// Its log goes straight on to the next start, or ends as others lose it, with no shutdown in it.
    BrokeOff,
    /// The lines that would say are not there, or it writes none.
    Unknown,
}

impl Stop {
    pub fn is_a_crash(self) -> bool {
        !matches!(self, Self::Orderly | Self::Unknown)
    }
}

impl Symptom {
    /// A flush or a put that was logged as slow.
    pub const STORE_STALLS: [Self; 4] = [Self::SlowFlush, Self::LockHeld, Self::DiskWait, Self::SlowPut];
    /// What the store logs when anything holds it up.
    pub const HELD_UP: &[Self] = &[
        Self::SlowFlush,
        Self::LockHeld,
        Self::NewFileWait,
        Self::DiskWait,
        Self::SlowPut,
        Self::Backlog,
        Self::PutTail,
        Self::FlushWindow,
    ];
    /// The process stood still, and not for a collection.
    pub const FROZEN: &[Self] = &[Self::Silence, Self::Starved, Self::SafepointWait, Self::OtherStop];
    /// What follows when the others miss a process.
    pub const MISSED: &[Self] = &[
        Self::Expelled,
        Self::CutOff,
        Self::FellBehind,
        Self::ReplicationBroken,
        Self::Evicted,
        Self::Unreachable,
        Self::EarlyRestart,
    ];
    pub const CRASHES: &[Self] =
        &[Self::Down(Stop::Killed), Self::Down(Stop::Unclean), Self::Down(Stop::Halted), Self::Down(Stop::BrokeOff)];
    /// What follows a fatal error.
    pub const ENDINGS: &[Self] = &[
        Self::Down(Stop::Killed),
        Self::Down(Stop::Unclean),
        Self::Down(Stop::Halted),
        Self::Down(Stop::BrokeOff),
        Self::Down(Stop::Orderly),
        Self::Down(Stop::Unknown),
        Self::FailedStart,
        Self::Failure(Resource::Storage),
    ];

    pub fn is_a_crash(self) -> bool {
        matches!(self, Self::Down(stop) if stop.is_a_crash())
    }
    /// The whole JVM stood still.
    pub fn is_standstill(self) -> bool {
        matches!(self, Self::Collecting | Self::Starved | Self::SafepointWait | Self::OtherStop | Self::Silence)
    }

    /// Writes could not proceed, for exactly the signal's span.
    pub fn is_stall(self) -> bool {
        self.is_standstill()
            || matches!(self, Self::SlowFlush | Self::LockHeld | Self::NewFileWait | Self::DiskWait | Self::SlowPut)
    }

    pub fn is_down(self) -> bool {
        matches!(self, Self::Down(_))
    }

    pub fn keeps_it_from_serving(self) -> bool {
        self.is_absence() || matches!(self, Self::WritesRefused | Self::FailedStart | Self::Failure(_))
    }

    /// It was down, or the cluster counted it as gone.
    pub fn is_absence(self) -> bool {
        self.is_down() || self == Self::Expelled
    }

    /// A window of time that held something slow, without saying when.
    pub fn is_summary(self) -> bool {
        matches!(self, Self::PutTail | Self::FlushWindow)
    }

    /// How a timeline tells it.
    pub fn happening(self) -> Option<Happening> {
        use super::happening::Happening::{Stall, State, Timed};
        Some(match self {
            Self::Collecting => Timed("happened-gc-pause"),
            Self::Starved => Timed("happened-starved-gc-pause"),
            Self::SafepointWait | Self::OtherStop => Stall("happened-jvm-stop"),
            Self::AllocationStall => Stall("happened-allocation-stall"),
            Self::Silence => Stall("happened-silence"),
            Self::SlowFlush => Timed("happened-slow-flush"),
            Self::LockHeld | Self::NewFileWait | Self::DiskWait | Self::SlowPut => Stall("happened-put-stall"),
            Self::KeptMasterWaiting => Stall("happened-replication-stall"),
            Self::Backlog => State("happened-send-queue-backs-up"),
            Self::Down(Stop::Orderly) => State("happened-stopped-in-good-order"),
            Self::Down(Stop::Unknown) => State("happened-down"),
            Self::Down(_) => State("happened-down-without-a-shutdown"),
            Self::FailedStart | Self::EarlyRestart => State("happened-fails-to-start"),
            Self::Failure(Resource::Memory) => State("happened-out-of-memory"),
            Self::Failure(Resource::FileDescriptors) => State("happened-out-of-descriptors"),
            Self::Failure(Resource::DiskSpace) | Self::WritesRefused => State("happened-disk-full"),
            Self::Failure(Resource::Storage) => State("happened-storage-error"),
            Self::ForcedDeletion => State("happened-forced-deletion"),
            Self::Expelled => State("happened-counted-as-gone"),
            Self::CutOff => State("happened-cannot-reach-the-others"),
            Self::Abandoned => State("happened-out-of-reach"),
            Self::FellBehind => State("happened-dropped-from-replicas"),
            Self::ReplicationBroken => State("happened-replication-breaks-down"),
            Self::Rejected(Reason::UnderQuota) => return None,
            Self::Rejected(_) => State("happened-turned-away"),
            Self::PollOverrun => State("happened-consumer-overruns"),
            Self::Evicted => State("happened-consumer-dropped"),
            Self::Unreachable => State("happened-out-of-reach"),
            Self::PutTail | Self::FlushWindow | Self::Demoted | Self::ReadOnly => return None,
        })
    }
}
