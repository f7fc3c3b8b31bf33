//! What building a cluster asks of a product.

use super::paths::UsualNames;
use super::process::Process;
use super::program::Program;
use crate::model::{Event, Events, Name, ParsedEvent, ProcessId, Role};
use crate::read::Format;
use crate::time::{Instant, Span};

/// Every product's deployment.
pub type Deployments<'a> = &'a [&'static dyn Deployment];

/// How a product's processes lie on their hosts, and how they show who they are.
pub trait Deployment: Format {
    fn programs(&self) -> &'static [&'static Program] {
        &[]
    }

    fn names(&self) -> &'static UsualNames;

    /// The roles whose start scripts give their GC log such a name.
    fn gc_log_writers(&self, _lower_case_name: &str) -> &'static [Role] {
        &[]
    }

    /// The role whose start script chooses this collector, where the scripts differ in that.
    fn role_with_collector(&self, _collector: Option<&str>) -> Option<Role> {
        None
    }

    /// The event tends to have a counterpart in another host's log, so it can align a clock.
    fn is_trouble(&self, event: &ParsedEvent) -> bool;

    /// The address that an event gives as its writer's, if that tells two brokers' files in one folder apart.
    fn boot_address(&self, _event: &ParsedEvent) -> Option<Name> {
        None
    }

    /// Of these indexed events, the ones that only say again what another does, in other words.
    fn repeats(&self, _events: &[(usize, &Event)]) -> Vec<usize> {
        Vec::new()
    }

    /// Takes from one event, in order of time, what it says about its own process.
    fn learn(&self, _process: &mut Process, _event: &Event) {}

    /// Settles who the process is, once it has learnt from all of `events` up to `until`.
    fn identify(&self, _process: &mut Process, _events: &Events, _until: Instant) {}

    /// Every time that a process speaks of another.
    fn mentions(&self, _processes: &[Process]) -> Vec<Mention> {
        Vec::new()
    }

    /// Another address of the same server, if the product has a rule for that.
    fn twin_of(&self, _address: Name) -> Option<Name> {
        None
    }

    /// When a broker's own lines show it holding up sends, or refusing them.
    fn holding_up_sends(&self, _broker: &Process) -> Vec<Span> {
        Vec::new()
    }

    /// The replica that a master waits for.
    fn replica_of(&self, _master: ProcessId, _processes: &[Process]) -> Option<Replica> {
        None
    }
}

pub struct Mention {
    pub by: ProcessId,
    pub role: Role,
    /// A name, an id or an address.
    pub label: Name,
    /// The address of a name, or the name of an address.
    pub alias: Option<Name>,
    /// When it was so. A name passes from a master to its successor.
    pub at: Instant,
    /// The second in which a send to it failed.
    pub failure: Option<Instant>,
}

impl Mention {
    pub fn new(by: ProcessId, role: Role, label: Name) -> Self {
        Self { by, role, label, alias: None, at: Instant::MAX, failure: None }
    }
}

pub enum Replica {
    Known(ProcessId),
    /// What to call its host.
    Absent(String),
}

pub fn program_of(deployments: Deployments<'_>, role: Role) -> &'static Program {
    let mut programs = deployments.iter().flat_map(|deployment| deployment.programs());
    programs.find(|program| program.role == role).expect("a test holds that every role has its program")
}
