//! What a cause reports when it finds itself in an episode.

use schemars::JsonSchema;
use serde::Serialize;

use super::signal_set::SignalSet;
use crate::model::{Action, BACK_TO_BACK, Cause, LineRef, Signal, Symptom};
use crate::phrase::{Arg, Phrase};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// How long client errors outlast a fault: until the next route or metadata refresh, 30 s at most.
pub const UNTIL_CLIENTS_KNOW: Millis = 35 * SECOND;
/// Longest time for peers to log a fault: a follower is refused at its next fetch, then backs off once or twice.
const UNTIL_PEERS_KNOW: Millis = 10 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    /// Symptoms only.
    Low,
    /// A rival is still possible or could not be checked, or the cause is reached by elimination.
    Medium,
    /// Direct evidence, and the rivals ruled out.
    High,
}

/// How much a detection matters if no send failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Only worth a finding if the stalls recur or are long.
    Stalls,
    Notable,
    /// An orderly stop, which only final failures make a fault.
    Planned,
    /// A process left the cluster or stopped serving, unplanned, or a group lost messages.
    Outage,
}

impl Weight {
    /// The process stopped serving, whether or not on purpose.
    pub fn is_an_absence(self) -> bool {
        matches!(self, Self::Planned | Self::Outage)
    }
}

/// What the logs say of a rival cause.
#[derive(Clone)]
pub enum Check {
    RuledOut(Phrase),
    /// They cover it, and it fits too.
    Possible(Phrase),
    /// No log covers it.
    Open(Phrase),
}

/// Whether `part` is zero or under a quarter of `whole`. Such a cause leaves most of the lost time to another.
pub fn is_a_small_part(part: Millis, whole: Millis) -> bool {
    4 * part < whole || part == 0
}

/// Whether the JVM waited a second or more for a CPU, which no healthy host makes it do.
pub fn is_starved_for_long(signal: &Signal<'_>) -> bool {
    signal.symptom == Symptom::Starved && signal.span.length() >= SECOND
}

/// `Of` is what only a group's detection has.
#[derive(Clone)]
pub struct Detection<'a, Of = ()> {
    /// How to put it, if its cause's own claim would say too much or too little. Its `who` is filled in later.
    pub claim: Option<Phrase>,
    /// When the condition held.
    pub spans: SpanSet,
    /// Errors this long after a span are still its doing.
    pub lingers: Millis,
    /// So are errors this long before one, since it is dated by when others noticed.
    pub unnoticed: Millis,
    /// Its end is an act that was logged, so no quiet time is needed to call it over.
    pub is_undone: bool,
    /// Its lines show that it goes on when the logs end.
    pub is_ongoing: bool,
    pub explains: SignalSet<'a>,
    pub evidence: Vec<LineRef<'a>>,
    pub why: Vec<Phrase>,
    /// What else would leave the same lines. The host's own records can settle it.
    pub doubt: Option<Phrase>,
    pub confidence: Confidence,
    pub weight: Weight,
    pub actions: Vec<Action>,
    pub rivals: Vec<(Cause, Check)>,
    pub of: Of,
}

impl<'a> Detection<'a> {
    /// A detection that rests on `signals`, and cites the strongest of them.
    pub fn of(signals: &SignalSet<'a>, weight: Weight, why: Phrase) -> Self {
        Self::during(SpanSet::default(), weight, why).citing(signals.best_line()).explaining(signals)
    }

    /// One that rests on no signal.
    pub fn during(spans: SpanSet, weight: Weight, why: Phrase) -> Self {
        Self::new(spans, weight, why, ())
    }

    /// Takes `signals` as further effects of the same cause.
    pub fn explaining(mut self, signals: &SignalSet<'a>) -> Self {
        if signals.is_empty() {
            return self;
        }
        // A minute's histogram says that something was slow, but not when.
        let timed = signals.filter(|signal| !signal.symptom.is_summary());
        // An expulsion is dated back by a whole session, which can be before the cause began.
        let onset = self.spans.hull().map_or(Instant::MIN, |spans| spans.start);
        let from_onset = |signal: &Signal<'_>| match signal.symptom {
            Symptom::Expelled => Span::new(signal.span.start.max(onset), signal.span.end),
            _ => signal.span,
        };
        let added = if timed.is_empty() && self.spans.is_empty() { signals } else { &timed };
        self.spans = self.spans.union(&SpanSet::bridging(added.iter().map(from_onset), BACK_TO_BACK));
        self.explains = self.explains.and(signals);
        if self.weight == Weight::Stalls && signals.iter().any(|signal| signal.symptom == Symptom::Evicted) {
            self.weight = Weight::Notable;
        }
        if signals.iter().any(|signal| signal.symptom.is_absence()) {
            let unnoticed = signals.iter().map(|signal| signal.span.start - signal.last_seen()).max().unwrap_or(0);
            self.unnoticed = self.unnoticed.max(unnoticed.min(UNTIL_PEERS_KNOW));
            self.lingers = UNTIL_CLIENTS_KNOW;
            self.weight = if self.weight == Weight::Planned { self.weight } else { Weight::Outage };
        }
        self
    }
}

impl<'a, Of> Detection<'a, Of> {
    pub(super) fn new(spans: SpanSet, weight: Weight, why: Phrase, of: Of) -> Self {
        Self {
            claim: None,
            spans,
            lingers: SECOND,
            unnoticed: 0,
            is_undone: false,
            is_ongoing: false,
            explains: SignalSet::default(),
            evidence: Vec::new(),
            why: vec![why],
            doubt: None,
            confidence: Confidence::High,
            weight,
            actions: Vec::new(),
            rivals: Vec::new(),
            of,
        }
    }

    /// From its first moment to its last.
    pub fn span(&self) -> Span {
        self.spans.hull().unwrap_or(Span::ALWAYS)
    }

    pub fn against(mut self, rival: Cause, check: Check) -> Self {
        self.rivals.push((rival, check));
        self
    }

    pub fn claiming(self, claim: impl FnOnce(Arg) -> Phrase) -> Self {
        Self { claim: Some(claim(Arg::Unknown)), ..self }
    }

    pub fn citing(mut self, lines: impl IntoIterator<Item = LineRef<'a>>) -> Self {
        for line in lines {
            if line.is_citable() && !self.evidence.contains(&line) {
                self.evidence.push(line);
            }
        }
        self
    }

    pub fn because(mut self, why: impl Into<Option<Phrase>>) -> Self {
        self.why.extend(why.into());
        self
    }

    pub fn doubting(self, doubt: Phrase) -> Self {
        Self { doubt: Some(doubt), ..self }
    }

    /// Lowers the confidence to medium if `holds` is true.
    pub fn doubted_if(self, holds: bool) -> Self {
        if holds { self.at_most(Confidence::Medium) } else { self }
    }

    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.confidence = self.confidence.min(confidence);
        self
    }

    pub fn advising(mut self, action: impl Into<Option<Action>>) -> Self {
        self.actions.extend(action.into());
        self
    }

    pub fn now(mut self, action: impl Into<Option<Phrase>>) -> Self {
        self.actions.extend(action.into().map(Action::now));
        self
    }

    pub fn find_out(mut self, action: impl Into<Option<Phrase>>) -> Self {
        self.actions.extend(action.into().map(Action::find_out));
        self
    }

    pub fn prevent(mut self, action: impl Into<Option<Phrase>>) -> Self {
        self.actions.extend(action.into().map(Action::prevent));
        self
    }
}
