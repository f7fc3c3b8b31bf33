//! The cluster as the later stages see it. Nothing changes it once it is built.

use std::collections::{BTreeMap, BTreeSet};

use super::directory::Directory;
use super::files::LogFile;
use super::process::Process;
use super::window::Bound;
use crate::model::{Event, Lag, LineRef, Name, ProcessId, Role};
use crate::phrase::{Arg, Phrase, period, time_of_day};
use crate::time::{Instant, Millis, Moment, Span, Zone};

/// More unfiltered files than this were collected, and are short only because the cluster was quiet.
const MOST_PASTED_FILES: usize = 4;

#[derive(Debug)]
pub struct Cluster {
    /// Every file that was found. An event refers to its file by the index here.
    pub files: Vec<LogFile>,
    /// Those with logs first, then those that are only named or implied.
    pub processes: Vec<Process>,
    pub directory: Directory,
    /// The zone of the output. `None` if no log gave one: times are then shown as the lines gave them.
    pub zone: Option<Zone>,
    /// From the first dated line of any file to the last.
    pub logged: Option<Span>,
    /// The period that is judged.
    pub window: Span,
    /// How much earlier that begins than the one that was asked about.
    pub lead_in: Millis,
    /// Up to when a running server would have logged, if that is known: the period runs up to now.
    pub now: Option<Instant>,
    /// GC logs that could belong to more than one process, and so count for none.
    pub stray_gc_logs: Vec<usize>,
    /// From the listings among the files, in their order.
    pub lags: Vec<Lag>,
    /// What each host itself recorded, in order of time.
    pub host_records: BTreeMap<String, Vec<Event>>,
}

impl Cluster {
    pub fn file_of(&self, line: LineRef<'_>) -> &LogFile {
        &self.files[line.file()]
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (ProcessId, &Process)> + Clone {
        self.processes.iter().enumerate().filter(move |(_, process)| process.role() == role)
    }

    pub fn with_logs(&self) -> impl Iterator<Item = (ProcessId, &Process)> + Clone {
        self.processes.iter().enumerate().take_while(|(_, process)| process.has_logs())
    }

    pub fn clients(&self) -> impl Iterator<Item = (ProcessId, &Process)> + Clone {
        self.with_logs().filter(|(_, process)| process.role().is_client())
    }

    pub fn with_logs_as(&self, role: Role) -> impl Iterator<Item = (ProcessId, &Process)> + Clone {
        self.with_logs().filter(move |(_, process)| process.role() == role)
    }

    pub fn has_main_log(&self, process: &Process) -> bool {
        self.files
            .iter()
            .any(|file| file.host.as_ref() == Some(&process.host) && file.name() == process.program.main_log)
    }

    /// The broker on another host that took this one's name after it had gone.
    pub fn successor_of(&self, id: ProcessId) -> Option<(ProcessId, &Process)> {
        let retired = &self.processes[id];
        retired.name.filter(|_| retired.role().is_broker())?;
        self.with_logs_as(retired.role()).find(|(_, other)| other.predecessor == Some(id) || other.succeeds(retired))
    }

    /// The period over which a process is judged. A successor did not exist during `trouble`, and has its own time.
    pub fn period_for(&self, process: &Process, trouble: Option<Span>) -> Option<Span> {
        let came_later = |trouble: &Span| process.logged_span().is_some_and(|logs| logs.start > trouble.start);
        let is_a_successor = || {
            process.predecessor.is_some()
                || self.with_logs_as(process.role()).any(|(_, retired)| process.succeeds(retired))
        };
        let own = trouble.filter(|trouble| !(process.role().is_broker() && came_later(trouble) && is_a_successor()));
        // An outage can have begun before `--since`.
        own.map(|trouble| trouble.intersect(self.window).unwrap_or(trouble))
    }

    /// The process that `asker` meant by a name, an id or an address.
    pub fn resolve(&self, label: Name, asker: ProcessId, at: Instant) -> Option<ProcessId> {
        self.directory.resolve(&self.processes, label, asker, at)
    }

    /// An instant as the output shows it. `known` is false if the clock that gave it was only assumed.
    pub fn moment(&self, at: Instant, known: bool) -> Moment {
        let offset = self.zone.as_ref().map(|zone| zone.offset_at(at));
        Moment { at, local: at.at(offset.unwrap_or_default()), offset: offset.filter(|_| known) }
    }

    pub fn instant(&self, bound: Bound) -> Instant {
        bound.instant(self.zone.as_ref(), self.logged)
    }

    pub fn period(&self, span: Span) -> Option<Phrase> {
        period(self.moment(span.start, true), self.moment(span.end, true))
    }

    pub fn time_of_day(&self, at: Instant) -> Arg {
        time_of_day(self.moment(at, true))
    }

    /// The hosts of which nothing could be read. They are named where the paths of the others name theirs.
    pub fn unread_hosts(&self) -> BTreeSet<&str> {
        let is_a_host = |name: &str| self.with_logs().any(|(_, process)| process.host == name);
        let depth = self.files.iter().find_map(|file| file.steps().position(|step| Some(step) == file.host.as_deref()));
        let unread = self.files.iter().filter(|file| file.is_unreadable && !file.steps().any(is_a_host));
        unread.filter_map(|file| file.steps().nth(depth?)).collect()
    }

    /// Whether the input is only a few pasted lines. If so, the user is asking about each of them.
    pub fn is_paste(&self) -> bool {
        let mut used = self.files.iter().filter(|file| file.skipped.is_none());
        used.clone().filter(|file| !file.has_only_warnings).count() <= MOST_PASTED_FILES
            && used.all(|file| file.is_paste)
    }

    /// From the first dated line of any process to the last.
    pub fn span(&self) -> Option<Span> {
        Span::around(self.with_logs().filter_map(|(_, process)| process.logged_span()))
    }
}

#[cfg(test)]
impl Cluster {
    pub fn of_one(process: Process) -> Self {
        let (files, directory, stray_gc_logs, lags, host_records) = Default::default();
        let (processes, window) = (vec![process], Span::ALWAYS);
        Self {
            files,
            processes,
            directory,
            zone: None,
            logged: None,
            window,
            lead_in: 0,
            now: None,
            stray_gc_logs,
            lags,
            host_records,
        }
    }
}
