//! What the processes of one role are like, in terms that hold for any product.

use crate::model::{Aspect, Name, Role};
use crate::phrase::Phrase;
use crate::time::Millis;

#[derive(Debug)]
pub struct Program {
    pub role: Role,
    /// The `role` of a process in JSON.
    pub title: &'static str,
    /// The log that has its starts and stops.
    pub main_log: &'static str,
    /// Logs that it writes beside that, and which show none of its stops, stalls and errors.
    pub side_logs: &'static [&'static str],
    /// The host's name for one that must exist although no line names it.
    pub stand_in: Option<&'static str>,
    /// It goes by a number, which names no host.
    pub is_numbered: bool,
    /// The length from which a stall counts.
    pub stall_threshold: Millis,
    /// The length from which a single stall matters, even if no send failed.
    pub lone_stall: Millis,
    /// While a log covers this, a fault of the process would show.
    pub watched_by: Aspect,
    /// It logs how long its flushes and puts take, and its traffic.
    pub times_its_store: bool,
    /// An orderly stop always leaves a line.
    pub logs_its_shutdown: bool,
    /// It writes a line every second.
    pub has_pulse: bool,
    /// It holds a session with a coordinator, and logs timeouts for as long as it is cut off.
    pub holds_a_session: bool,
    /// Others take over its partitions while it is away.
    pub fails_over: bool,
    /// Its library's log does not show which sends finally failed.
    pub needs_application_log: bool,
    pub expected: &'static [ExpectedLog],
    /// The files to ask for if there are none.
    pub fetch: Option<fn() -> Phrase>,
    /// Settings that differ between any two of them.
    pub own_settings: &'static [&'static str],
    /// Two that differ in these do different work.
    pub work_settings: &'static [&'static str],
}

/// A log that a process should have, and the phrase for what goes unjudged without it.
pub type ExpectedLog = (Aspect, fn() -> Phrase);

impl Program {
    /// The length from which stalls that come back are a pattern.
    pub fn sizeable_stall(&self) -> Millis {
        2 * self.stall_threshold
    }

    /// The aspect in which a standstill of the process would leave its mark.
    pub fn shows_freezes_in(&self) -> Aspect {
        if self.fails_over { Aspect::Life } else { Aspect::Pulse }
    }

    /// What to call the host of a process that has this name, for want of anything better.
    pub fn host_name(&self, name: Name) -> String {
        if self.is_numbered { format!("broker-{name}") } else { name.to_string() }
    }
}
