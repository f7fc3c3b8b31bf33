//! One program on one host, through all its runs: who it is, how it was set up, and what it logged.

use std::collections::{BTreeMap, BTreeSet};

use super::coverage::Coverage;
use super::program::Program;
use crate::model::{Event, Events, Identity, Known, Name, Notice, ProcessId, Role, Scope, Writer};
use crate::phrase::phrase;
use crate::time::{Instant, Span, in_force};

/// How a process is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Logged,
    /// Others name it, but its logs are not among the input.
    Named,
    /// It must exist, but no log names it.
    Implied,
}

#[derive(Debug)]
pub struct Process {
    pub host: String,
    pub presence: Presence,
    pub program: &'static Program,
    /// The latest broker name or id.
    pub name: Option<Name>,
    pub former_names: BTreeSet<Name>,
    /// Every address that it has had, the latest last.
    pub addresses: Vec<Name>,
    /// The name or address by which others speak of it, if its own logs do not give that.
    pub taken_for: Known<Name>,
    /// Those of its host, without a port, if a manifest gives them.
    pub host_addresses: Vec<Name>,
    /// What its settings file says.
    pub filed: BTreeMap<&'static str, Name>,
    pub events: Events,
    /// Those of the day before `--since`, and those after `--until`. They tell what was going on as the period began, and
    /// what an outage turned out to be.
    pub earlier: Events,
    pub later: Events,
    /// The last time at which it is known to have been logging, in the period or not.
    pub last_line: Option<Instant>,
    /// In order of time, the undated last.
    pub notices: Vec<Notice>,
    /// Its logs are too little for what they lack to mean anything.
    pub is_excerpt: bool,
    /// It is a broker or a coordinator with no GC log and no INFO lines, in which starts, stops and most stalls are told.
    pub has_only_warnings: bool,
    /// It is a broker of which there is only a GC log or a side log. Its main log would tell of its stops and errors.
    pub lacks_its_main_log: bool,
    pub coverage: Coverage,
    /// The last line of each file that is surely its own.
    pub file_ends: Vec<Instant>,
    pub collector: Option<&'static str>,
    /// How its GC log, which has only uptimes, was given dates.
    pub gc_anchor: Option<GcAnchor>,
    /// None of its stamps is in a zone that was only assumed.
    pub clock_known: bool,
    /// The end of the application's own logs, which would show final failures. `None` if it has none.
    pub application_log_end: Option<Instant>,
    /// One of its files, to tell which other processes it was collected with.
    pub path: String,
    /// From each instant on, whether it followed a master.
    pub was_replica: Vec<(Instant, bool)>,
    /// Its statistics or its clients show messages being sent to it.
    pub took_writes: bool,
    /// Its logs begin with the recovery of a store, which was left by a run that they do not have.
    pub begins_with_recovery: bool,
    /// The broker without logs that had its name and its store before, at another address.
    pub predecessor: Option<ProcessId>,
    /// The settings of each producer that it has made, and when. One application can have several.
    pub producers: Vec<(Instant, Dump)>,
    settings: BTreeMap<(Scope, &'static str), Vec<(Instant, Name)>>,
}

/// Keys and values, as a process listed them.
pub type Dump = Box<[(Name, Name)]>;

/// What gave dates to a GC log that has only uptimes.
#[derive(Clone, Copy, Debug)]
pub enum GcAnchor {
    FileName,
    RotationHeader,
    FirstLogLine,
}

impl Process {
    /// A process that has logged nothing, as is one that only others speak of.
    pub fn new(host: &str, program: &'static Program) -> Self {
        Self {
            host: host.into(),
            presence: Presence::Logged,
            program,
            name: None,
            former_names: BTreeSet::new(),
            addresses: Vec::new(),
            taken_for: Known::Unknown,
            took_writes: false,
            begins_with_recovery: false,
            predecessor: None,
            host_addresses: Vec::new(),
            filed: BTreeMap::new(),
            events: Events::default(),
            earlier: Events::default(),
            later: Events::default(),
            last_line: None,
            notices: Vec::new(),
            is_excerpt: false,
            has_only_warnings: false,
            lacks_its_main_log: false,
            coverage: Coverage::default(),
            file_ends: Vec::new(),
            producers: Vec::new(),
            collector: None,
            gc_anchor: None,
            clock_known: true,
            application_log_end: None,
            path: String::new(),
            was_replica: Vec::new(),
            settings: BTreeMap::new(),
        }
    }

    pub fn role(&self) -> Role {
        self.program.role
    }

    /// Whether the process logged no known message between `--since` and `--until`.
    pub fn is_silent(&self) -> bool {
        self.events.is_empty() && self.notices.is_empty()
    }

    /// From the first time at which it is known to have been logging to the last.
    pub fn logged_span(&self) -> Option<Span> {
        self.coverage.any().hull()
    }

    /// The same, up to the end of the period.
    pub fn last_line_so_far(&self) -> Option<Instant> {
        self.logged_span().map(|logged| logged.end).or(self.last_line.filter(|_| self.later.is_empty()))
    }

    /// Its events before the period, in it and after it.
    pub fn of_all_times(&self) -> impl DoubleEndedIterator<Item = &Events> {
        [&self.earlier, &self.events, &self.later].into_iter()
    }

    /// Its events of no other shelf, with those of the day before `--since`.
    pub fn others_so_far(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.earlier.others().chain(self.events.others())
    }

    /// Its events of no other shelf in `span`, in the period or not. They tell what a line at the period's edge means.
    pub fn others_within(&self, span: Span) -> impl Iterator<Item = &Event> {
        self.of_all_times().flat_map(move |events| events.others().within(span))
    }

    pub fn has_dated_events(&self) -> bool {
        self.of_all_times().flat_map(Events::all).next_back().is_some_and(|event| event.end().is_dated())
    }

    pub fn has_undated_gc_log(&self) -> bool {
        self.events.all().next().is_some_and(|event| event.writer == Writer::Collector && !event.end().is_dated())
    }

    /// Whether this process replaced `retired`: same name and replica role, another host, and logs that begin after its
    /// end.
    pub fn succeeds(&self, retired: &Self) -> bool {
        let begins_later =
            || self.logged_span().zip(retired.logged_span()).is_some_and(|(own, old)| own.start > old.end);
        self.name.is_some()
            && self.name == retired.name
            && self.host != retired.host
            && self.is_replica(Instant::MAX) == retired.is_replica(Instant::MAX)
            && begins_later()
    }

    pub fn has_application_log(&self) -> bool {
        self.application_log_end.is_some()
    }

    pub fn has_info_lines(&self) -> bool {
        !self.has_only_warnings && !self.lacks_its_main_log
    }

    /// Its logs were going on then, and would show a stop or an error.
    pub fn is_watched_in(&self, span: Span) -> bool {
        !self.lacks_its_main_log && self.coverage.any().meets(span)
    }

    pub fn has_logs(&self) -> bool {
        self.presence == Presence::Logged
    }

    /// The value in force at an instant. What the logs do not show is unknown, not the default.
    pub fn setting(&self, scope: Scope, key: &'static str, at: Instant) -> Option<&'static str> {
        in_force(self.settings.get(&(scope, key))?, at).map(|value| value.as_str())
    }

    pub fn server_setting(&self, key: &'static str, at: Instant) -> Option<&'static str> {
        self.setting(Scope::Server, key, at)
    }

    pub fn follows_a_master(&self, at: Instant) -> Known<bool> {
        match in_force(&self.was_replica, at) {
            Some(follows) => Known::Shown(follows),
            None if self.took_writes => Known::Inferred(false, || phrase!("because-it-took-writes")),
            None => Known::Unknown,
        }
    }

    /// Whether the process is known to follow a master at that time.
    pub fn is_replica(&self, at: Instant) -> bool {
        self.follows_a_master(at).value() == Some(true)
    }

    /// When a server's setting got a new value.
    pub fn changes_of(&self, key: &'static str) -> impl Iterator<Item = Instant> {
        self.settings.get(&(Scope::Server, key)).into_iter().flatten().map(|(from, _)| *from)
    }

    pub fn settings(&self, scope: Scope, at: Instant) -> impl Iterator<Item = (Name, &'static str)> {
        self.settings
            .keys()
            .filter(move |(of, _)| *of == scope)
            .filter_map(move |(_, key)| Some((Name::from(*key), self.setting(scope, key, at)?)))
    }

    pub fn set(&mut self, scope: Scope, key: &'static str, value: Name, from: Instant) {
        let history = self.settings.entry((scope, key)).or_default();
        if history.last().is_none_or(|(_, last)| *last != value) {
            history.push((from, value));
        }
    }

    /// What it logged of a setting holds over what its file says.
    pub fn take_from_a_file(&mut self, key: &'static str, value: Name) {
        self.filed.entry(key).or_insert(value);
        self.settings.entry((Scope::Server, key)).or_insert_with(|| vec![(Instant::MIN, value)]);
    }

    /// What it says of itself replaces what it said before.
    pub fn take_identity(&mut self, Identity { broker, address }: Identity) {
        self.former_names.extend(self.name.filter(|name| broker.is_some_and(|new| new != *name)));
        self.name = broker.or(self.name);
        if let Some(address) = address.filter(|address| !address.starts_with("0.0.0.0")) {
            self.addresses.retain(|known| *known != address);
            self.addresses.push(address);
        }
    }

    /// What is only inferred fills what is missing.
    pub fn complete_identity(&mut self, Identity { broker, address }: Identity) {
        let address = address.filter(|_| self.addresses.is_empty());
        self.take_identity(Identity { broker: self.name.or(broker), address });
    }
}
