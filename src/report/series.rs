//! One process over time, in a fixed number of columns, whether the period is five minutes or a week.

use std::ops::Range;

use crate::diagnose::Diagnosis;
use crate::model::{HIDDEN, HostFact, Note, ProcessId, SettingChange, Symptom};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, collections, host_lines, minutes, notes};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

pub const COLUMNS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    Disk,
    Put,
    Gc,
    Freeze,
    /// Down, dropped from the cluster, or refusing writes.
    Away,
    /// Dropped from the in-sync replicas.
    OutOfSync,
}

impl Band {
    pub const ALL: [Self; 6] = [Self::OutOfSync, Self::Away, Self::Disk, Self::Put, Self::Freeze, Self::Gc];

    /// It says what the process was, and not how long something took.
    pub fn is_a_state(self) -> bool {
        matches!(self, Self::Away | Self::OutOfSync)
    }

    fn of(symptom: Symptom) -> Option<Self> {
        match symptom {
            Symptom::SlowFlush | Symptom::DiskWait => Some(Self::Disk),
            Symptom::LockHeld
            | Symptom::NewFileWait
            | Symptom::SlowPut
            | Symptom::KeptMasterWaiting
            | Symptom::Backlog => Some(Self::Put),
            Symptom::Starved | Symptom::Silence | Symptom::SafepointWait | Symptom::OtherStop => Some(Self::Freeze),
            Symptom::Down(_) | Symptom::Expelled | Symptom::WritesRefused | Symptom::Abandoned => Some(Self::Away),
            Symptom::FellBehind => Some(Self::OutOfSync),
            _ => None,
        }
    }
}

/// What the host's own samples measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    /// In milliseconds, of the slowest device.
    DiskWait,
    /// In percent of the CPU's time, as is the next.
    IoWait,
    Steal,
}

impl Gauge {
    pub const ALL: [Self; 3] = [Self::DiskWait, Self::IoWait, Self::Steal];

    fn of(self, fact: HostFact) -> Option<u32> {
        match (self, fact) {
            (Self::DiskWait, HostFact::Device { wait_ms, .. }) => Some(wait_ms),
            (Self::IoWait, HostFact::Cpu { waiting_percent, .. }) => Some(waiting_percent.into()),
            (Self::Steal, HostFact::Cpu { stolen_percent, .. }) => Some(stolen_percent.into()),
            _ => None,
        }
    }
}

pub struct Series {
    /// Several share a series, which then has the highest value of any.
    pub hosts: Vec<String>,
    /// For each band, the longest thing under way in each column.
    pub longest: [Vec<Millis>; Band::ALL.len()],
    /// Failed attempts that are blamed on it.
    pub errors: Vec<usize>,
    /// The highest rate of any minute that the column lies in.
    pub puts_per_second: Vec<Option<f64>>,
    /// For each gauge, its highest value in each column. It is empty if the host has no such samples.
    pub gauges: [Vec<u32>; 3],
    /// How many partitions it led. It is empty unless the logs show who led them all along.
    pub partitions_led: Vec<usize>,
    pub marks: Vec<(usize, Phrase)>,
}

impl Series {
    pub fn shared_with(mut self, other: Self) -> Self {
        fn keep_highest<T: PartialOrd + Clone + Default>(own: &mut Vec<T>, other: Vec<T>) {
            own.resize(own.len().max(other.len()), T::default());
            own.iter_mut().zip(other).filter(|(own, other)| other > own).for_each(|(own, other)| *own = other);
        }
        self.longest.iter_mut().zip(other.longest).for_each(|(own, other)| keep_highest(own, other));
        self.gauges.iter_mut().zip(other.gauges).for_each(|(own, other)| keep_highest(own, other));
        keep_highest(&mut self.errors, other.errors);
        keep_highest(&mut self.puts_per_second, other.puts_per_second);
        keep_highest(&mut self.partitions_led, other.partitions_led);
        self.hosts.extend(other.hosts);
        // A mark would not say whose it is.
        Self { marks: Vec::new(), ..self }
    }
}

fn column(window: Span, at: Instant) -> usize {
    let column = i128::from(at - window.start) * COLUMNS as i128 / (i128::from(window.length()) + 1);
    column.clamp(0, COLUMNS as i128 - 1) as usize
}

pub fn columns(window: Span, span: Span) -> Range<usize> {
    if window.meets(span) { column(window, span.start)..column(window, span.end) + 1 } else { 0..0 }
}

fn peaks(observations: &Observations<'_>, id: ProcessId, window: Span, gauge: Gauge) -> Vec<u32> {
    let mut peaks = Vec::new();
    for each in host_lines(observations.cluster, &observations.cluster.processes[id], window) {
        if let Some(value) = gauge.of(each.fact) {
            peaks.resize(COLUMNS, 0);
            let covered = columns(window, Span::ending(each.line.end(), each.line.length()));
            peaks[covered].iter_mut().for_each(|peak| *peak = value.max(*peak));
        }
    }
    peaks
}

pub fn series(observations: &Observations<'_>, diagnosis: &Diagnosis, id: ProcessId, window: Span) -> Series {
    let process = &observations.cluster.processes[id];
    let (column, columns) = (|at| column(window, at), |span| columns(window, span));
    let mut series = Series {
        hosts: vec![process.host.clone()],
        longest: Band::ALL.map(|_| vec![0; COLUMNS]),
        errors: vec![0; COLUMNS],
        puts_per_second: vec![None; COLUMNS],
        gauges: Gauge::ALL.map(|gauge| peaks(observations, id, window, gauge)),
        partitions_led: (1..=COLUMNS as Millis)
            .map(|column| {
                observations.partitions_led(id, window.start + window.length() * column / COLUMNS as Millis, window)
            })
            .collect::<Option<_>>()
            .unwrap_or_default(),
        marks: Vec::new(),
    };
    let reach = window.pad(0, MINUTE);
    let collecting = observations.spans(id, |symptom| symptom == Symptom::Collecting).pad(SECOND, SECOND);
    let signals = observations.signals[id]
        .iter()
        .filter(|signal| signal.symptom != Symptom::Silence || !collecting.covers_most_of(signal.span));
    let pauses = collections(process, reach).filter(|(pause, line)| !pause.is_starved(line.duration_ms()));
    for (band, span) in signals
        .filter_map(|signal| Some((Band::of(signal.symptom)?, signal.span)))
        .chain(pauses.map(|(_, line)| (Band::Gc, line.span())))
    {
        series.longest[band as usize][columns(span)]
            .iter_mut()
            .for_each(|longest| *longest = span.length().max(*longest));
    }
    let places = observations.attempts_in(window);
    for (attempt, blamed) in observations.attempts[places.clone()].iter().zip(&diagnosis.blame[places]) {
        if *blamed == Some(id as u32) {
            series.errors[column(attempt.end())] += usize::from(attempt.count);
        }
    }
    for (note, line) in notes(process, reach) {
        let mut mark = |text| series.marks.extend(window.contains(line.end()).then(|| (column(line.end()), text)));
        match note {
            Note::Started => mark(phrase!("happened-started")),
            Note::SettingChanged(SettingChange { key, values }) => {
                let value = values.map_or(HIDDEN, |(_, new)| new.as_str());
                mark(phrase!("setting", key = Arg::term(key.as_str()), value));
            }
            _ => {}
        }
    }
    for minute in minutes(process, reach) {
        let Some(rate) = minute.puts_per_second() else { continue };
        series.puts_per_second[columns(Span::ending(minute.end, MINUTE))]
            .iter_mut()
            .for_each(|peak| *peak = Some(peak.map_or(rate, |peak| peak.max(rate))));
    }
    series
}
