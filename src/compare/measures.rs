//! The rows of a broker comparison.

use super::metric::Metric;
use crate::cluster::Process;
use crate::diagnose::Diagnosis;
use crate::model::{Aspect, BACK_TO_BACK, LineRef, Minute, Note, ProcessId, Symptom, count_attempts, is_one_burst};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, collections, minutes, notes, product_of};
use crate::stats::{binomial_test, maximum, mean, permutation_test};
use crate::time::{HOUR, Instant, MINUTE, Millis, Span, SpanSet};

/// Healthy brokers have the odd put of 100 ms, when a collection or a page fault catches one.
const FEWEST_SLOW_PUTS_A_MINUTE: f64 = 1.0;
/// Neighbouring minutes are alike, so long series are tested as this many block means.
const MOST_BLOCKS: Millis = 48;
/// With fewer blocks a side, no result can be significant.
const FEWEST_BLOCKS: usize = 4;
/// Far enough into the tail to be rare on a healthy broker, and near enough to be counted.
const TAIL_MS: u32 = 100;
/// One percent of the time.
const NOTICEABLE_MS_PER_MINUTE: f64 = 600.0;

pub struct Pair<'a> {
    pub observations: &'a Observations<'a>,
    pub sides: &'a [Subject; 2],
    /// Both sides are held to the period that both cover.
    pub same_period: bool,
}

impl<'a> Pair<'a> {
    /// Two brokers whose logs hardly overlap, as a machine's and its successor's, are each taken over their own time.
    pub fn of(observations: &'a Observations<'a>, sides: &'a [Subject; 2]) -> Self {
        let apart = Self { observations, sides, same_period: false };
        let [a, b] = sides.each_ref().map(|side| apart.period(side, Aspect::Life));
        let overlap_mostly = 2 * a.intersection(&b).total() >= a.total().min(b.total());
        Self { same_period: sides[0].window == sides[1].window && overlap_mostly, ..apart }
    }

    pub fn is_one_broker(&self) -> bool {
        self.sides[0].process == self.sides[1].process && !self.same_period
    }

    pub fn metrics(&self, diagnosis: &Diagnosis) -> Vec<Metric> {
        let program = self.process(&self.sides[0]).program;
        let mut metrics = Vec::from_iter(diagnosis.client_errors.is_some().then(|| self.send_errors(diagnosis)));
        if program.times_its_store {
            let is_timed = |side: &Subject| {
                product_of(self.process(side)).setup(self.process(side), side.window.end).flushes_synchronously
                    != Some(true)
            };
            let flushes = self.counts(Aspect::Store, |symptom| symptom == Symptom::SlowFlush);
            let flushes = [0, 1].map(|index| flushes[index].filter(|_| is_timed(&self.sides[index])));
            metrics.push(rate("slow-flushes", phrase!("measure-slow-flushes"), flushes));
        }
        let stalls = |side: &Subject| self.observations.spans(side.process, Symptom::is_stall);
        let silences = self.counts(program.shows_freezes_in(), |symptom| symptom == Symptom::Silence);
        metrics.extend([
            rate("stalls", phrase!("measure-stalls"), self.counts(program.watched_by, Symptom::is_stall)),
            self.time_in("time-stalled", phrase!("measure-time-stalled"), program.watched_by, stalls),
            rate("silences", phrase!("measure-silences"), silences),
        ]);
        metrics.extend(self.collector_metrics());
        if program.fails_over {
            metrics.extend(self.membership_metrics());
        }
        if program.times_its_store {
            metrics.extend(self.store_metrics());
        }
        metrics.push(rate("restarts", phrase!("measure-restarts"), self.counts(Aspect::Life, Symptom::is_down)));
        metrics
    }

    /// The errors of one stall are not independent, so it is their bursts that are tested.
    fn send_errors(&self, diagnosis: &Diagnosis) -> Metric {
        let counted = self.each(Aspect::Life, |side, period| {
            let blamed = self.observations.attempts.iter().zip(&diagnosis.blame);
            let own = blamed
                .filter(|(attempt, blamed)| **blamed == Some(side.process as u32) && period.contains(attempt.end()));
            let attempts = Vec::from_iter(own.map(|(attempt, _)| attempt));
            let bursts = attempts.chunk_by(|a, b| is_one_burst(a, b)).count() as u64;
            Some((count_attempts(attempts) as f64, bursts, period.total() as f64 / HOUR as f64))
        });
        let p = counted[0].zip(counted[1]).and_then(|(a, b)| binomial_test([a.1, b.1], [a.2, b.2]));
        let per_hour = counted.map(|side| side.map(|(errors, _, hours)| errors / hours));
        Metric::new("send-errors", phrase!("measure-send-errors"), "per hour", per_hour)
            .tested("binomial", p)
            .mattering_from(0.0)
    }

    fn collector_metrics(&self) -> [Metric; 2] {
        let pauses = |side: &Subject, span| collections(self.process(side), span).map(|(_, line)| line);
        let longest = self.each(Aspect::Gc, |side, period| {
            maximum(period.iter().flat_map(|span| pauses(side, span)).map(LineRef::duration_ms))
        });
        let collecting = |side: &Subject| pauses(side, Span::ALWAYS).map(LineRef::span).collect();
        [
            self.time_in("gc-time", phrase!("measure-gc-time"), Aspect::Gc, collecting),
            Metric::new("gc-max", phrase!("measure-gc-max"), "ms", longest).of_one_value(),
        ]
    }

    fn membership_metrics(&self) -> [Metric; 2] {
        let counts = |wanted| self.counts(Aspect::Life, |symptom| symptom == wanted);
        [
            rate("isr-shrinks", phrase!("measure-isr-shrinks"), counts(Symptom::FellBehind)),
            rate("fencings", phrase!("measure-fencings"), counts(Symptom::Expelled)),
        ]
    }

    fn store_metrics(&self) -> [Metric; 4] {
        let tail = self.block_means(Aspect::Store, |broker, block| {
            let slow_puts = |(note, _)| match note {
                Note::PutLatency { buckets, .. } => Some(buckets.over(TAIL_MS) as f64),
                _ => None,
            };
            notes(broker, block).filter_map(slow_puts).collect()
        });
        let [throughput, size] = [Minute::puts_per_second, Minute::message_bytes].map(|figure| {
            self.block_means(Aspect::Traffic, |broker, block| minutes(broker, block).filter_map(figure).collect())
        });
        let backlog = |side: &Subject| self.observations.spans(side.process, |symptom| symptom == Symptom::Backlog);
        [
            series("put-tail", phrase!("measure-put-tail"), "per minute", tail)
                .mattering_from(FEWEST_SLOW_PUTS_A_MINUTE),
            self.time_in("send-queue-wait", phrase!("measure-send-queue-wait"), Aspect::Pulse, backlog),
            series("throughput", phrase!("measure-throughput"), "puts/s", throughput),
            series("message-size", phrase!("measure-message-size"), "bytes", size),
        ]
    }

    pub fn process(&self, side: &Subject) -> &'a Process {
        &self.observations.cluster.processes[side.process]
    }

    /// The time in which an aspect of a side can be compared.
    pub fn period(&self, side: &Subject, aspect: Aspect) -> SpanSet {
        let covered = |side: &Subject| {
            let coverage = &self.process(side).coverage;
            // A silent Kafka broker's GC log shows that it was there.
            let by_log = if aspect == Aspect::Life { coverage.any() } else { coverage.of_aspect(aspect) };
            by_log.intersection(coverage.any()).within(side.window)
        };
        if self.same_period { covered(&self.sides[0]).intersection(&covered(&self.sides[1])) } else { covered(side) }
    }

    fn each<T>(&self, aspect: Aspect, measure: impl Fn(&Subject, &SpanSet) -> Option<T>) -> [Option<T>; 2] {
        self.sides.each_ref().map(|side| {
            Some(self.period(side, aspect))
                .filter(|period| period.total() > 0)
                .and_then(|period| measure(side, &period))
        })
    }

    /// How many merged stalls each side had, and in how many hours.
    fn counts(&self, aspect: Aspect, wanted: impl Fn(Symptom) -> bool) -> [Option<(u64, f64)>; 2] {
        self.each(aspect, |side, period| {
            let stalls = SpanSet::bridging(self.observations.spans(side.process, &wanted).iter(), BACK_TO_BACK);
            Some((
                stalls.iter().filter(|stall| period.meets(*stall) && side.window.contains(stall.start)).count() as u64,
                period.total() as f64 / HOUR as f64,
            ))
        })
    }

    fn time_in(
        &self,
        name: &'static str,
        label: Phrase,
        aspect: Aspect,
        spans: impl Fn(&Subject) -> SpanSet,
    ) -> Metric {
        let blocks = self.each(aspect, |side, period| {
            let spans = spans(side);
            Some(blocks(period).map(|block| (spans.overlap(block) * MINUTE) as f64 / block.length() as f64).collect())
        });
        series(name, label, "ms per minute", blocks).mattering_from(NOTICEABLE_MS_PER_MINUTE)
    }

    fn block_means(&self, aspect: Aspect, values: impl Fn(&Process, Span) -> Vec<f64>) -> [Option<Vec<f64>>; 2] {
        let block_mean = |side: &Subject, block: Span| mean(&values(self.process(side), block.pad(-1, 0)));
        self.each(aspect, |side, period| Some(blocks(period).filter_map(|block| block_mean(side, block)).collect()))
    }
}

/// Rare events, weighted by how long each side was watched.
fn rate(name: &'static str, label: Phrase, counts: [Option<(u64, f64)>; 2]) -> Metric {
    let p = counts[0].zip(counts[1]).and_then(|(a, b)| binomial_test([a.0, b.0], [a.1, b.1]));
    let per_hour = counts.map(|side| side.map(|(events, hours)| events as f64 / hours));
    Metric::new(name, label, "per hour", per_hour).tested("binomial", p).mattering_from(0.0)
}

/// Blocks of about equal length, and of at least a minute if the period allows.
fn blocks(period: &SpanSet) -> impl Iterator<Item = Span> {
    let length = MINUTE.max(period.total() / MOST_BLOCKS);
    period.iter().filter(|span| span.length() > 0).flat_map(move |span| {
        let parts = (span.length() / length).max(1);
        (0..parts).map(move |part| {
            Span::new(span.start + span.length() * part / parts, span.start + span.length() * (part + 1) / parts)
        })
    })
}

fn series(name: &'static str, label: Phrase, unit: &'static str, blocks: [Option<Vec<f64>>; 2]) -> Metric {
    let p = match &blocks {
        [Some(a), Some(b)] if a.len().min(b.len()) >= FEWEST_BLOCKS => permutation_test(a, b),
        _ => None,
    };
    Metric::new(name, label, unit, blocks.map(|side| mean(&side?))).tested("permutation", p)
}

/// One side of a comparison.
pub struct Subject {
    /// In JSON.
    pub name: String,
    /// In a sentence.
    pub label: Arg,
    pub process: ProcessId,
    pub window: Span,
}

impl Subject {
    pub fn named(name: &str, process: ProcessId, window: Span) -> Self {
        Self { name: name.into(), label: name.into(), process, window }
    }

    /// One process before an instant, and from it on.
    pub fn split(process: ProcessId, at: Instant) -> [Self; 2] {
        let side = |name: &str, label: Phrase, window| Self { name: name.into(), label: label.into(), process, window };
        [
            side("before", phrase!("side-before"), Span::new(Instant::MIN, at - 1)),
            side("after", phrase!("side-after"), Span::new(at, Instant::MAX)),
        ]
    }
}
