//! A process's trouble, cut into the pieces that could each be an everyday blip: a stall, a drop, a burst of errors.

use crate::causes::JOURNAL_COMMIT;
use crate::cluster::Process;
use crate::episode::{SignalSet, is_starved_for_long};
use crate::model::{Attempt, BACK_TO_BACK, Note, Signal, Symptom, count_attempts, is_one_burst};
use crate::products::{minutes, notes};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// Attempts that one lost connection can fail: Kafka's `max.in.flight.requests.per.connection` is 5.
const IN_FLIGHT: usize = 5;
/// Longest backlog that counts as slight. The send queue is sampled once a second, and a short stall can show twice.
const LONGEST_BRIEF_BACKLOG: Millis = 2 * SECOND;
/// How far back to look for a broker's traffic, which is logged every minute unless the broker is idle.
const RECENT_TRAFFIC: Millis = 5 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    StoreStall,
    Pause,
    Backlog,
    ReplicaDrop,
    Errors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Barely a stall, and no sign of anything however often it comes.
    Slight,
    /// Harmless unless there are many.
    Small,
    /// Never part of the background.
    Large,
}

#[derive(Clone, Debug)]
pub struct Blip {
    pub sort: Sort,
    pub size: Size,
    pub span: Span,
    /// The ranks of its signals or, for errors, the places of its attempts among all of them.
    pub members: Vec<usize>,
}

/// A process's blips, in order of time. `attempts` are those that it is blamed for, each with its index.
pub fn blips(process: &Process, signals: &[Signal<'_>], attempts: &[(usize, &Attempt<'_>)]) -> Vec<Blip> {
    let mut blips = Vec::with_capacity(signals.len());
    let mut add = |wanted: fn(Symptom) -> bool, blip: &dyn Fn(Span, &SignalSet<'_>) -> Blip| {
        let signals = signals.iter().filter(|signal| wanted(signal.symptom));
        for_each_overlap(signals, |span, signals| blips.push(blip(span, signals)));
    };
    add(|symptom| symptom.is_stall() || symptom == Symptom::AllocationStall, &|span, signals| {
        stall(process, span, signals)
    });
    add(|symptom| symptom == Symptom::Backlog, &|span, signals| {
        let size = if span.length() <= LONGEST_BRIEF_BACKLOG { Size::Slight } else { Size::Large };
        Blip::of(Sort::Backlog, size, span, signals)
    });
    add(|symptom| symptom == Symptom::FellBehind, &|span, signals| {
        Blip::of(Sort::ReplicaDrop, if signals.is_one_blip() { Size::Small } else { Size::Large }, span, signals)
    });
    blips.extend(attempts.chunk_by(|a, b| is_one_burst(a.1, b.1)).map(|attempts| burst(process, attempts)));
    blips.sort_by_key(|blip| blip.span);
    blips
}

/// The most attempts that a brief stall can fail: one second of the broker's traffic, and at least `IN_FLIGHT`.
pub fn most_stray_attempts(process: &Process, at: Instant) -> usize {
    let recent = minutes(process, Span::point(at).pad(RECENT_TRAFFIC, MINUTE));
    let busiest = recent.filter_map(|minute| minute.puts).max().unwrap_or(0);
    IN_FLIGHT.max((busiest / 60) as usize)
}

impl Blip {
    fn of(sort: Sort, size: Size, span: Span, signals: &SignalSet<'_>) -> Self {
        Self { sort, size, span, members: signals.iter().map(|signal| signal.rank as usize).collect() }
    }
}

/// Hands over each run of signals that overlap or come back to back, with its span.
fn for_each_overlap<'a>(signals: impl Iterator<Item = &'a Signal<'a>>, mut take: impl FnMut(Span, &SignalSet<'a>)) {
    let (mut signals, mut run) = (signals.peekable(), SignalSet::default());
    while let Some(first) = signals.next() {
        let mut span = first.span;
        run.0.clear();
        run.0.push(first);
        while let Some(next) = signals.next_if(|next| next.span.start - span.end <= BACK_TO_BACK) {
            span = span.join(next.span);
            run.0.push(next);
        }
        take(span, &run);
    }
}

fn stall(process: &Process, span: Span, signals: &SignalSet<'_>) -> Blip {
    let is_pause = |signal: &Signal<'_>| signal.symptom.is_standstill() || signal.symptom == Symptom::AllocationStall;
    let sort = if signals.iter().any(is_pause) { Sort::Pause } else { Sort::StoreStall };
    let mut nearby = notes(process, span.pad(JOURNAL_COMMIT, JOURNAL_COMMIT));
    let has_known_cause = signals.iter().any(is_starved_for_long)
        || (sort == Sort::StoreStall && nearby.any(|(note, _)| note == Note::FileDeleted));
    let size = if has_known_cause || 2 * span.length() >= process.program.lone_stall {
        Size::Large
    } else if span.length() >= process.program.sizeable_stall() {
        Size::Small
    } else {
        Size::Slight
    };
    Blip::of(sort, size, span, signals)
}

fn burst(process: &Process, attempts: &[(usize, &Attempt<'_>)]) -> Blip {
    let (first, last) = (attempts[0].1, attempts[attempts.len() - 1].1);
    let span = Span::new(first.end(), last.end());
    let is_one_connection = span.length() < SECOND && attempts.iter().all(|(_, other)| other.client == first.client);
    let count = count_attempts(attempts.iter().map(|(_, attempt)| *attempt));
    let is_few = || count <= IN_FLIGHT || count <= most_stray_attempts(process, span.start);
    let is_stray = attempts.iter().all(|(_, attempt)| !attempt.is_final())
        && span.length() <= process.program.lone_stall
        && (is_one_connection || is_few());
    if is_stray {
        let members = attempts.iter().map(|(place, _)| *place).collect();
        Blip { sort: Sort::Errors, size: Size::Small, span, members }
    } else {
        Blip { sort: Sort::Errors, size: Size::Large, span, members: Vec::new() }
    }
}
