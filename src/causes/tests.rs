//! A broker with made-up signals, for the tests beside each cause, and what must hold of the table as a whole.

use strum::VariantArray;

use super::{RULES, all_causes, contest, last_resort};
use crate::cluster::{Cluster, Coverage, Process};
use crate::episode::{Confidence, Detection, Episode, Load, SignalSet};
use crate::model::{Aspect, Cause, Event, Events, Figure, Kind, Placed, Role, Scope, Shelf, Signal, Symptom};
use crate::phrase::{Arg, Phrase};
use crate::products::{observe, program};
use crate::read::Cover;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span, SpanSet};

/// 2026-03-12 00:00 UTC.
pub const START: Instant = Instant(1_773_273_600_000);

/// Times are in seconds from its start. Every log covers it, unless it is taken away.
pub struct Scene {
    process: Process,
    logs: Vec<Aspect>,
    signals: Vec<Signal<'static>>,
    events: Vec<Event>,
}

impl Scene {
    pub fn of(role: Role) -> Self {
        let logs = vec![Aspect::Store, Aspect::Pulse, Aspect::Traffic, Aspect::Gc];
        Self { process: Process::new("mq-1", program(role)), logs, signals: Vec::new(), events: Vec::new() }
    }

    pub fn rocketmq() -> Self {
        Self::of(Role::RocketBroker)
    }

    pub fn kafka() -> Self {
        Self::of(Role::KafkaBroker)
    }

    pub fn client() -> Self {
        Self::of(Role::KafkaClient)
    }

    /// Each time is a start and a length.
    pub fn with(self, symptom: Symptom, times: &[(Millis, Millis)]) -> Self {
        self.with_figure(symptom, Figure::None, times)
    }

    pub fn with_figure(mut self, symptom: Symptom, figure: Figure<'static>, times: &[(Millis, Millis)]) -> Self {
        for (start, length) in times {
            let span = Span::ending(START + (start + length) * SECOND, length * SECOND);
            let event = Box::leak(Box::new(line(span.end, Kind::Alive)));
            self.signals.push(Signal::of(symptom, event, 0).during(span).with(figure));
        }
        self
    }

    pub fn logging(mut self, kind: Kind, second: Millis) -> Self {
        self.events.push(line(START + second * SECOND, kind));
        self
    }

    pub fn without(mut self, log: Aspect) -> Self {
        self.logs.retain(|kept| *kept != log);
        self
    }

    pub fn set(mut self, key: &'static str, value: &str) -> Self {
        self.process.set(Scope::Server, key, value.into(), Instant::MIN);
        self
    }

    pub fn causes(self) -> Vec<Cause> {
        self.found().into_iter().map(|(cause, _)| cause).collect()
    }

    pub fn confidence(self) -> Confidence {
        self.found()[0].1.confidence
    }

    /// The value of an argument in one of the first finding's reasons.
    pub fn reason(self, id: &str, argument: &str) -> Option<Arg> {
        let why: Phrase = self.found().remove(0).1.why.into_iter().find(|why| why.id == id)?;
        why.args.into_iter().find(|(name, _)| name == argument).map(|(_, value)| value)
    }

    /// What the contest finds, and then what is made of the rest.
    pub fn found(self) -> Vec<(Cause, Detection<'static>)> {
        let mut episode = self.episode();
        let mut found = Vec::from_iter(contest(&mut episode).into_iter().map(|(rule, found)| (rule.cause, found)));
        found.extend(last_resort(&episode).map(|(rule, found)| (rule.cause, found)));
        found
    }

    pub fn episode(mut self) -> Episode<'static> {
        let cover = |aspect: &Aspect| Cover { aspect: *aspect, name: || Arg::Unknown, when: |_, _| logged() };
        let (covers, files) = (Vec::from_iter(self.logs.iter().map(cover)), Vec::from_iter(logged().iter()));
        self.process.coverage = Coverage::of(covers.iter(), &Events::default(), &files, &[], Span::ALWAYS);
        let on_shelf = |shelf| self.events.iter().filter(|event| event.shelf() == shelf).cloned().collect();
        self.process.events = Events::new(Shelf::ALL.map(on_shelf));
        let cluster = Box::leak(Box::new(Cluster::of_one(self.process)));

        self.signals.sort_by_key(|signal| signal.span);
        self.signals.iter_mut().zip(0..).for_each(|(signal, rank)| signal.rank = rank);
        let window = Span::around(self.signals.iter().map(|signal| signal.span)).unwrap();
        let mut observations = observe(cluster);
        observations.signals = vec![self.signals];
        let observations = &*Box::leak(Box::new(observations));
        let (process, signals) = (&cluster.processes[0], SignalSet(observations.signals[0].iter().collect()));
        let load = Load::of(process, window);
        Episode { observations, id: 0, process, window, left: signals.clone(), signals, attempts: Vec::new(), load }
    }
}

fn logged() -> SpanSet {
    [Span::point(START).pad(10 * MINUTE, 10 * MINUTE)].into_iter().collect()
}

fn line(end: Instant, kind: Kind) -> Event {
    Event { kind, ..Event::placeholder(Placed { end, file: 0, stretch: 0, whole_seconds: false }) }
}

#[test]
fn every_cause_has_one_rule_and_is_not_its_own_rival() {
    let mut causes: Vec<Cause> = all_causes().collect();
    causes.sort();
    assert_eq!(causes, Cause::VARIANTS);
    assert!(RULES.iter().all(|rule| !rule.rivals.contains(&rule.cause)));
}
