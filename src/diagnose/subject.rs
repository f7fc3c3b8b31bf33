//! Whose finding it is, and what a sentence calls it.

use crate::cluster::Cluster;
use crate::model::{ProcessId, System};
use crate::phrase::{Arg, Phrase, phrase};

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Host {
        name: String,
        process: ProcessId,
        /// `mq-2`, or `mq-2's name server` if that is beside a broker.
        label: Arg,
        /// `mq-2 (broker-b)`.
        in_full: Arg,
    },
    Group {
        name: String,
        system: System,
        /// It sends transactions, and reads nothing.
        is_a_producers: bool,
        /// The process whose log shows it best.
        witness: ProcessId,
        /// Its main figure in a few words.
        gist: Phrase,
    },
}

impl Subject {
    pub fn of_process(cluster: &Cluster, id: ProcessId) -> Self {
        let process = &cluster.processes[id];
        let (host, program) = (&process.host, process.program);
        // A host's processes lie side by side, its brokers first.
        let mut beside = cluster.processes[..id].iter().rev().take_while(|other| other.host == *host);
        let label: Arg = if !process.role().is_broker() && beside.any(|other| other.role().is_broker()) {
            phrase!("process-on-host", host, role = Arg::term(program.title)).into()
        } else {
            host.into()
        };
        let name = process.name.filter(|_| process.role().is_broker() && process.former_names.is_empty());
        let in_full = match name.filter(|name| program.host_name(*name) != *host) {
            Some(id) if program.is_numbered => phrase!("host-with-id", host, id = id.to_string()).into(),
            Some(name) => phrase!("host-with-name", host, name = name.to_string()).into(),
            None => label.clone(),
        };
        Self::Host { name: host.clone(), process: id, label, in_full }
    }

    pub fn name(&self) -> &str {
        let (Self::Host { name, .. } | Self::Group { name, .. }) = self;
        name
    }

    /// A key that is equal for the findings of one process or one group.
    pub fn identity(&self) -> (Option<ProcessId>, &str, Option<System>) {
        let system = if let Self::Group { system, .. } = self { Some(*system) } else { None };
        (self.process(), self.name(), system)
    }

    pub fn is_group(&self, name: &str, system: System) -> bool {
        self.identity() == (None, name, Some(system))
    }

    pub fn in_full(&self) -> Arg {
        if let Self::Host { in_full, .. } = self { in_full.clone() } else { self.label() }
    }

    pub fn host(&self) -> Option<&String> {
        match self {
            Self::Host { name, .. } => Some(name),
            Self::Group { .. } => None,
        }
    }

    pub fn process(&self) -> Option<ProcessId> {
        match self {
            Self::Host { process, .. } => Some(*process),
            Self::Group { .. } => None,
        }
    }

    /// `mq-2`, or `group billing`.
    pub fn label(&self) -> Arg {
        match self {
            Self::Host { label, .. } => label.clone(),
            Self::Group { name, is_a_producers: true, .. } => phrase!("producer-group-named", name).into(),
            Self::Group { name, .. } => phrase!("group-named", name).into(),
        }
    }

    /// A text that begins with its label, at the start of a sentence. A host's name keeps its own spelling.
    pub fn opening(&self, text: Phrase) -> Phrase {
        if self.host().is_some() { text } else { phrase!("capitalised", text) }
    }
}
