//! Gathers the events of many files into processes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::coverage::Coverage;
use super::deployment::{Deployments, program_of};
use super::files::LogFile;
use super::gc_log::{GcLog, ProcessKey};
use super::hosts::Home;
use super::place::PlacedFile;
use super::process::{GcAnchor, Process};
use super::program::Program;
use super::window::LOOK_BACK;
use super::{copies, merge, notices};
use crate::model::{Aspect, Event, Events, Part, Shelves, Writer};
use crate::read::Recognised;
use crate::time::{Instant, MINUTE, SECOND, Span};

/// Logs with fewer lines than this are an excerpt. A server writes more just to start.
const FEW_LINES: u64 = 20;

/// The processes whose files are still coming in.
pub struct Builders<'a> {
    deployments: Deployments<'a>,
    by_key: BTreeMap<ProcessKey, Builder>,
}

struct Builder {
    process: Process,
    /// Indexes into the cluster's files. Its GC logs are not among them.
    own_files: Vec<usize>,
    main_files: Vec<Span>,
    gc_files: Vec<Span>,
    /// The events of each file, joined only once their total is known.
    pieces: Vec<Vec<Event>>,
}

impl<'a> Builders<'a> {
    pub fn new(deployments: Deployments<'a>) -> Self {
        Self { deployments, by_key: BTreeMap::new() }
    }

    /// Hands a file's events to the processes that wrote them. Its pauses are returned, to wait until all are known.
    pub fn take(&mut self, mut file: PlacedFile, what: &Recognised, home: &Home) -> Option<GcLog> {
        let main = what.writer?;
        let clock_known = file.clock.source.is_known();
        let key = |writer: Writer| {
            let instance = if writer.role().is_broker() { home.instance.clone() } else { String::new() };
            (home.host.clone(), writer.role(), instance)
        };
        let pauses = file.by_writer.remove(&Writer::Collector);
        let is_one_programs = what.is_proven && file.by_writer.len() == 1;
        for (writer, events) in file.by_writer {
            let builder = self.builder(key(writer));
            let process = &mut builder.process;
            process.clock_known &= clock_known || events.is_empty() || file.span.is_none();
            if what.log.is_some_and(|log| log.is_an_applications) {
                let end = file.span.map_or(Instant::MAX, |span| span.end);
                process.application_log_end = process.application_log_end.max(Some(end));
            }
            if process.program.is_numbered {
                process.name = process.name.or(file.broker_id);
            }
            process.file_ends.extend(file.last_life.filter(|_| is_one_programs));
            if writer == main {
                process.notices.append(&mut file.notices);
            }
            builder.own_files.push(file.index);
            builder.main_files.extend(file.span);
            builder.pieces.push(events);
        }
        Some(GcLog {
            index: file.index,
            host: home.host.clone(),
            name: file.name,
            owner: (main != Writer::Collector).then(|| key(main)),
            header: file.gc.unwrap_or_default(),
            zone: file.clock.zone,
            clock_known,
            events: pauses?,
            span: OnceLock::new(),
        })
    }

    pub fn take_gc_log(&mut self, owner: ProcessKey, log: &mut GcLog, anchor: Option<GcAnchor>) {
        let Builder { process, gc_files, pieces, .. } = self.builder(owner);
        process.collector = process.collector.or(log.header.collector);
        process.gc_anchor = process.gc_anchor.or(anchor);
        process.clock_known &= log.clock_known || anchor.is_none();
        gc_files.extend(log.span());
        pieces.push(std::mem::take(&mut log.events));
    }

    /// Each process on a host, with the time of the first line of each of its runs.
    pub fn starts_on(&self, host: &str) -> Vec<(ProcessKey, Vec<Instant>)> {
        let starts = |builder: &Builder| {
            builder.pieces.par_iter().flatten().filter(|event| event.is_start()).map(Event::end).collect()
        };
        let on_host = self.by_key.iter().filter(|((own, ..), _)| own == host);
        on_host.map(|(key, builder)| (key.clone(), starts(builder))).collect()
    }

    /// What lies outside `window` still gives identity and settings, and is then dropped.
    pub fn finish(self, files: &[LogFile], window: Span) -> Vec<Process> {
        self.by_key.into_par_iter().map(|(_, builder)| builder.finish(files, window, self.deployments)).collect()
    }

    fn builder(&mut self, key: ProcessKey) -> &mut Builder {
        self.by_key.entry(key).or_insert_with_key(|(host, role, _)| Builder {
            process: Process::new(host, program_of(self.deployments, *role)),
            own_files: Vec::new(),
            main_files: Vec::new(),
            gc_files: Vec::new(),
            pieces: Vec::new(),
        })
    }
}

impl Builder {
    fn finish(self, files: &[LogFile], window: Span, deployments: Deployments<'_>) -> Process {
        let is_excerpt = self.is_excerpt(files);
        let Self { mut process, own_files, main_files, gc_files, pieces, .. } = self;
        process.is_excerpt = is_excerpt;
        process.has_only_warnings = matches!(process.role().part(), Part::Broker | Part::Coordinator)
            && gc_files.is_empty()
            && own_files.iter().all(|file| files[*file].has_only_warnings);
        let logged = Span::around(main_files.iter().chain(&gc_files).copied());
        process.notices = notices::settled(process.notices, window, logged);
        process.last_line = logged.map(|logged| logged.end);
        let events = Events::new(merge::shelved_in_order(pieces).map(|mut events| {
            copies::drop_copies(&mut events, files, deployments);
            events
        }));

        for event in events.others().within(Span::new(Instant::MIN, window.end)) {
            deployments.iter().for_each(|deployment| deployment.learn(&mut process, event));
        }
        for deployment in deployments {
            deployment.identify(&mut process, &events, window.end);
        }
        let covers = deployments.iter().flat_map(|deployment| deployment.logs()).filter_map(|log| log.cover.as_ref());
        process.coverage = Coverage::of(covers, &events, &main_files, &gc_files, window);
        if has_only_side_logs(&process, &own_files, files) {
            process.lacks_its_main_log = true;
            process.coverage.forget(Aspect::Life);
        }
        process.path =
            events.all().next().map(|event| files[event.when.file as usize].path.clone()).unwrap_or_default();
        [process.earlier, process.events, process.later] = parted(events, window);
        process
    }

    /// Whether the logs are an excerpt: a few lines, or a few stack traces from one moment.
    fn is_excerpt(&self, files: &[LogFile]) -> bool {
        let own = self.own_files.iter().map(|index| &files[*index]);
        let is_brief = Span::around(self.main_files.iter().copied()).is_none_or(|span| span.length() < MINUTE);
        let has_few_lines = own.clone().map(|file| file.lines).sum::<u64>() < FEW_LINES;
        let has_gc_log = !self.gc_files.is_empty() || self.own_files.is_empty();
        !has_gc_log && (has_few_lines || (is_brief && own.clone().all(|file| file.is_paste)))
    }
}

/// An empty main log counts as given, since a healthy Kafka broker can write nothing for hours.
fn has_only_side_logs(process: &Process, own_files: &[usize], files: &[LogFile]) -> bool {
    let Program { side_logs, main_log, .. } = process.program;
    let is_a_side_log = |file: &usize| side_logs.iter().any(|name| files[*file].name().contains(name));
    let is_the_main_log = |file: &LogFile| {
        file.name() == *main_log && Path::new(&file.path).parent() == Path::new(&files[own_files[0]].path).parent()
    };
    !own_files.is_empty() && own_files.iter().all(is_a_side_log) && !files.iter().any(is_the_main_log)
}

/// The events before `window`, in it and after it.
fn parted(events: Events, window: Span) -> [Events; 3] {
    if window == Span::ALWAYS {
        return [Events::default(), events, Events::default()];
    }
    let time = |event: &Event| event.end() - if event.counts_the_minute_before() { SECOND } else { 0 };
    let (mut earlier, mut inside, mut later) =
        (Shelves::<Vec<Event>>::default(), events.into_shelves(), Shelves::<Vec<Event>>::default());
    for ((events, earlier), later) in inside.iter_mut().zip(&mut earlier).zip(&mut later) {
        let mut rests_of_runs = Vec::new();
        for run in events.iter_mut().filter(|event| event.is_run()) {
            let Some(part) = run.span().intersect(window) else { continue };
            rests_of_runs.extend((run.end() > window.end).then(|| run.clone()));
            (run.when.end, run.duration_ms) = (part.end, part.length() as f64);
        }
        later.extend(
            events.extract_if(.., |event| time(event) > window.end && event.end().is_dated()).chain(rests_of_runs),
        );
        later.sort_by_key(Event::place);
        let before = events.extract_if(.., |event| time(event) < window.start && event.end().is_dated());
        earlier.extend(before.filter(|event| window.start - event.end() <= LOOK_BACK));
    }
    [earlier, inside, later].map(Events::new)
}
