//! Gathers the facts of many files into processes.

use std::collections::BTreeMap;

use super::gc_join::GcLog;
use super::hosts::Seat;
use super::place::PlacedFile;
use super::recognise::{APPLICATION, Recognised};
use super::{Coverage, Fact, Facts, LogFile, Process, Role, copies, merge};
use crate::parse::{Kind, Writer};
use crate::time::Span;

/// Host, role and instance.
pub type Key = (String, Role, String);

/// A process whose files are still coming in.
pub struct Builder {
    pub process: Process,
    pub main_files: Vec<Span>,
    pub gc_files: Vec<Span>,
    /// The facts of each file, joined only once their total is known.
    pub pieces: Vec<Vec<Fact>>,
}

impl Builder {
    pub fn new(host: &str, role: Role) -> Self {
        Self { process: Process::new(host, role), main_files: Vec::new(), gc_files: Vec::new(), pieces: Vec::new() }
    }

    /// What lies outside `window` still gives identity and settings, and is then dropped.
    pub fn finish(self, files: &[LogFile], window: Span) -> Process {
        let Self { mut process, main_files, gc_files, pieces } = self;
        let mut facts = merge::in_order(pieces);
        copies::drop_copies(&mut facts, files);
        let mut facts = Facts::new(facts);
        process.learn(&facts, window.end);
        process.coverage = Coverage::of(&facts, &main_files, &gc_files, window);
        process.path = facts.first().map(|fact| files[fact.when.file as usize].path.clone()).unwrap_or_default();
        if window != Span::ALWAYS {
            let mut all = facts.into_vec();
            all.retain_mut(|fact| !fact.end().is_dated() || clip(fact, window));
            facts = Facts::new(all);
        }
        process.facts = facts;
        process
    }
}

fn clip(fact: &mut Fact, window: Span) -> bool {
    if let (Kind::Watermarks, Some(inside)) = (&fact.kind, fact.span().intersect(window)) {
        (fact.when.end, fact.duration_ms) = (inside.end, inside.length() as f64);
    }
    window.contains(fact.end())
}

/// Takes a file's facts. Standard output can hold those of several programs.
pub fn by_writer(file: &mut PlacedFile, what: &Recognised) -> BTreeMap<Writer, Vec<Fact>> {
    let (mut own, mut by_writer) = (std::mem::take(&mut file.facts), BTreeMap::<_, Vec<_>>::new());
    if let Some(main) = what.main {
        let is_anothers = |fact: &mut Fact| fact.writer != main && fact.writer != Writer::Jvm && what.proven;
        own.extract_if(.., is_anothers).for_each(|fact| by_writer.entry(fact.writer).or_default().push(fact));
        by_writer.insert(main, own);
    }
    by_writer
}

/// Hands a file's facts to the processes that wrote them. Pauses wait in `gc_logs` until all processes are known.
pub fn distribute(
    mut by_writer: BTreeMap<Writer, Vec<Fact>>,
    mut file: PlacedFile,
    what: &Recognised,
    seat: &Seat,
    builders: &mut BTreeMap<Key, Builder>,
    gc_logs: &mut Vec<GcLog>,
) {
    let Some(main) = what.main else { return };
    let clock_known = file.clock.source.is_known();
    let key = |writer| {
        let instance = if writer == Writer::RocketBroker { seat.instance.clone() } else { String::new() };
        (seat.host.clone(), Role::of(writer), instance)
    };
    if let Some(facts) = by_writer.remove(&Writer::Collector) {
        let owner = (main != Writer::Collector).then(|| key(main));
        let (name, header, zone) = (file.name.clone(), file.gc.take().unwrap_or_default(), file.clock.zone.clone());
        gc_logs.push(GcLog {
            index: file.index,
            host: seat.host.clone(),
            name,
            owner,
            header,
            zone,
            clock_known,
            facts,
            span: Default::default(),
        });
    }
    for (writer, facts) in by_writer {
        let builder = builders.entry(key(writer)).or_insert_with(|| Builder::new(&seat.host, Role::of(writer)));
        builder.main_files.extend(file.span);
        builder.process.clock_known &= clock_known || facts.is_empty();
        builder.process.has_application_log |= what.kind == Some(APPLICATION);
        builder.process.name = builder.process.name.or(file.broker_id.filter(|_| writer == Writer::KafkaServer));
        builder.pieces.push(facts);
    }
}
