//! What a host itself recorded: its kernel, its supervisor, a dying JVM, or a monitor.

use super::name::Name;

/// Even a busy spinning disk answers within this.
pub const SOUND_WAIT_MS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostRecord {
    pub fact: HostFact,
    /// The pod or host that the line names.
    pub about: Option<Name>,
    /// Syslog's stamps have none, so it is taken from the logs beside it.
    pub lacks_year: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HostFact {
    Ended(Ending),
    DiskError {
        device: Name,
    },
    /// A request or a thread waited for a device for this long.
    DiskHung {
        seconds: u32,
    },
    CpuStuck {
        seconds: u32,
    },
    LinkDown {
        interface: Name,
    },
    /// From its manifest.
    Address(Name),
    /// Against the host that collected its logs.
    ClockAhead {
        seconds: i32,
    },
    NoBrokerRunning,
    /// From a file, which says what was set and not what is running.
    Setting {
        key: Name,
        value: Name,
    },
    ConnectionTableFull,
    FileTableFull,
    /// Since the control group was made. No periods means no quota.
    Throttling {
        periods: u64,
        throttled: u64,
    },
    /// The slowest device of an interval. Rates are per second.
    Device {
        device: Name,
        wait_ms: u32,
        busy_percent: u8,
        written_bytes: u64,
    },
    Cpu {
        stolen_percent: u8,
        waiting_percent: u8,
    },
    Swapping {
        pages_in: u32,
    },
}

/// How a process ended. Where several records fit, the first here says most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ending {
    FailedProbe {
        container: Name,
    },
    Evicted,
    StopTimedOut {
        unit: Name,
    },
    /// The kernel killed some JVM whose control group was full.
    AtItsLimit {
        limit_bytes: Option<u64>,
        unit: Option<Name>,
    },
    /// The kernel killed some JVM because the whole host was full.
    HostFull {
        resident_bytes: Option<u64>,
    },
    /// The same, as systemd or Kubernetes tell it of a unit or a container.
    OutOfMemory {
        owner: Name,
    },
    NoNativeMemory,
    /// The JVM was told to end itself on an `OutOfMemoryError`.
    NoHeap,
    JvmCrashed {
        signal: Name,
    },
    Rebooted,
    Signalled {
        owner: Name,
        signal: Name,
    },
}

impl Ending {
    /// The kernel only says `java`, which may be any JVM on the host.
    pub fn is_of_any_jvm(self) -> bool {
        matches!(self, Self::AtItsLimit { .. } | Self::HostFull { .. })
    }

    /// Nobody asked it to stop. A reboot may follow an orderly stop.
    pub fn is_a_kill(self) -> bool {
        !self.was_asked_for() && self != Self::Rebooted
    }

    /// Someone asked it to stop, whether or not it did so in time.
    pub fn was_asked_for(self) -> bool {
        matches!(self, Self::FailedProbe { .. } | Self::Evicted | Self::StopTimedOut { .. })
    }
}

impl HostRecord {
    /// The names in it that are the user's own.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        let own = match self.fact {
            HostFact::Ended(Ending::AtItsLimit { unit, .. }) => unit,
            HostFact::Address(address) => Some(address),
            HostFact::Ended(
                Ending::FailedProbe { container: name }
                | Ending::StopTimedOut { unit: name }
                | Ending::OutOfMemory { owner: name }
                | Ending::Signalled { owner: name, .. },
            ) => Some(name),
            _ => None,
        };
        own.into_iter().chain(self.about)
    }
}
