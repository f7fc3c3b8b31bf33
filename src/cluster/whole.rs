//! The cluster as the later stages see it. Nothing changes it once it is built.

use std::collections::BTreeMap;

use super::directory::Directory;
use super::files::LogFile;
use super::process::Process;
use super::window::Bound;
use crate::model::{Event, Lag, LineRef, Name, ProcessId, Role};
use crate::phrase::{Arg, Phrase, period, time_of_day};
use crate::time::{Instant, Moment, Span, Zone};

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
    /// The period that was asked about.
    pub window: Span,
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

    pub fn with_logs_as(&self, role: Role) -> impl Iterator<Item = (ProcessId, &Process)> + Clone {
        self.with_logs().filter(move |(_, process)| process.role() == role)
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

    /// All that was handed over is a few lines, so each of them is a question.
    pub fn is_paste(&self) -> bool {
        self.files.iter().all(|file| file.is_paste || file.skipped.is_some())
    }

    /// From the first dated line of any process to the last.
    pub fn span(&self) -> Option<Span> {
        Span::around(self.with_logs().filter_map(|(_, process)| process.logged_span()))
    }
}
