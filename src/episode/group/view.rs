//! One group over all of the logs, with the questions that several causes ask.

use std::collections::BTreeSet;

use super::detection::GroupDetection;
use super::flow::{Flows, Minute};
use super::progress::Progress;
use crate::model::{Aspect, Count, Group, GroupSignal, Measure, Name, Sign};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::Observations;
use crate::stats::commonest;
use crate::time::{Instant, MINUTE, Millis, Span, SpanSet};

/// Longest gap between the lines of one spell. The rarest line that recurs is logged about once a minute.
const BETWEEN_LINES: Millis = 2 * MINUTE;
/// In a longer gap in the brokers' counts, a group may have caught up or fallen far behind.
const LONGEST_UNCOUNTED: Millis = 15 * MINUTE;

pub struct GroupView<'a> {
    pub observations: &'a Observations<'a>,
    pub group: &'a Group<'a>,
    /// One for each topic that has counts.
    pub progress: Vec<Progress>,
}

/// Like lines with no long pause between them. It is never empty.
pub struct Spell<'a>(Vec<&'a GroupSignal<'a>>);

impl<'a> Spell<'a> {
    /// Splits `signals`, which are in order of time, into spells at each gap longer than `BETWEEN_LINES`.
    pub fn split(signals: &[&'a GroupSignal<'a>]) -> Vec<Self> {
        Self::split_at(signals, BETWEEN_LINES)
    }

    pub fn split_at(signals: &[&'a GroupSignal<'a>], pause: Millis) -> Vec<Self> {
        signals.chunk_by(|a, b| b.at() - a.at() <= pause).map(|close| Self(close.to_vec())).collect()
    }

    /// The same as `split`, for lines that each begin something. The gap after one counts from the `end` of that.
    pub fn split_after(signals: &[&'a GroupSignal<'a>], end: impl Fn(Span) -> Instant) -> Vec<Self> {
        let is_close =
            |a: &&GroupSignal<'_>, b: &&GroupSignal<'_>| b.at() - end(Span::new(a.at(), b.at())) <= BETWEEN_LINES;
        signals.chunk_by(is_close).map(|close| Self(close.to_vec())).collect()
    }

    pub fn signals(&self) -> &[&'a GroupSignal<'a>] {
        &self.0
    }

    pub fn lines(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> &'a GroupSignal<'a> {
        self.0[0]
    }

    pub fn last(&self) -> &'a GroupSignal<'a> {
        self.0[self.0.len() - 1]
    }

    pub fn span(&self) -> Span {
        self.first().span().join(self.last().span())
    }

    pub fn topics(&self) -> Arg {
        Arg::list(self.0.iter().filter_map(|signal| signal.topic).collect::<BTreeSet<_>>())
    }
}

impl<'a> GroupView<'a> {
    pub fn of(observations: &'a Observations<'a>, group: &'a Group<'a>, flows: Flows) -> Self {
        let progress = flows.into_iter().map(|(topic, minutes)| Progress::of(topic, minutes, &group.signals));
        Self { observations, group, progress: progress.collect() }
    }

    pub fn signals(&self, span: Span, wanted: impl Fn(Sign) -> bool) -> Vec<&'a GroupSignal<'a>> {
        let all = &self.group.signals;
        let since = all[all.partition_point(|signal| signal.at() < span.start)..].iter();
        since.take_while(|signal| signal.at() <= span.end).filter(|signal| wanted(signal.sign)).collect()
    }

    pub fn spells(&self, wanted: impl Fn(Sign) -> bool) -> Vec<Spell<'a>> {
        Spell::split(&self.signals(Span::ALWAYS, wanted))
    }

    /// A detection that lasts as long as a spell, and cites its first line.
    pub fn detection(&self, spell: &Spell<'a>, gist: Phrase, why: Phrase) -> GroupDetection<'a> {
        let first = spell.first();
        let found = GroupDetection::seen_by(first.witness, first.topic, spell.span(), gist, why).citing([first.line]);
        GroupDetection { is_ongoing: self.is_ongoing(spell), ..found }
    }

    /// Whether the spell may still be going on: its log ends before two more lines were due.
    pub fn is_ongoing(&self, spell: &Spell<'_>) -> bool {
        let gaps = spell.signals().windows(2).map(|pair| pair[1].at() - pair[0].at());
        let (last, longest_gap) = (spell.last(), gaps.max().unwrap_or(0));
        let logged = self.observations.cluster.processes[last.witness].logged_span();
        logged.is_some_and(|logged| last.at() + 2 * longest_gap >= logged.end)
    }

    /// The largest of the counts that make up one of a minute's figures.
    pub fn count(&self, topic: Name, minute: &Minute, wanted: fn(Measure) -> bool) -> Option<&'a Count<'a>> {
        let written = self.observations.groups.written.get(&topic).into_iter().flatten();
        let counts = self.group.counts.iter().chain(written);
        counts
            .filter(|count| count.topic == topic && wanted(count.measure) && minute.holds(count))
            .max_by_key(|count| count.value)
    }

    /// An estimate of what piled up from the start of `span` on, and was left at its end. `None` without counts.
    pub fn backlog(&self, span: Span) -> Option<u64> {
        let brokers = self.observations.cluster.with_logs();
        let logged: SpanSet =
            brokers.flat_map(|(_, broker)| broker.coverage.of_aspect(Aspect::Traffic).iter()).collect();
        if logged.within(span).gaps().any(|gap| gap.length() > LONGEST_UNCOUNTED) {
            return None;
        }
        let counted =
            self.progress.iter().filter(|progress| progress.steps.iter().any(|step| step.minute.span().meets(span)));
        counted.map(|progress| progress.behind(span.start, span.end)).reduce(u64::saturating_add).map(to_three_digits)
    }

    /// The host on which the group fell furthest short, if most counts of `topic` in `span` are not of all brokers.
    pub fn short_on(&self, topic: Option<Name>, span: Span) -> Option<&'a String> {
        let minutes = &self.progress.iter().find(|progress| Some(progress.topic) == topic)?.minutes;
        let brokers = minutes.iter().filter(|minute| span.contains(minute.end)).map(|minute| minute.short_on);
        Some(&self.observations.cluster.processes[commonest(brokers)??].host)
    }

    /// How much less it fetched than was written, of the topics of which it missed a tenth or more.
    pub fn unread(&self, span: Span) -> Option<Phrase> {
        let (mut topics, mut written, mut fetched) = (Vec::new(), 0, 0);
        for progress in &self.progress {
            let minutes = progress.steps.iter().map(|step| step.minute).filter(|minute| span.contains(minute.end));
            let sum = |figure: fn(Minute) -> Option<u64>| minutes.clone().filter_map(figure).sum::<u64>();
            let (own_written, own_fetched) = (sum(|minute| minute.written), sum(|minute| minute.fetched));
            if own_written > 0 && 10 * own_fetched <= 9 * own_written {
                topics.push(progress.topic);
                (written, fetched) = (written + own_written, fetched + own_fetched);
            }
        }
        (written > 0).then(|| phrase!("group-unread", topics = Arg::list(topics), written, fetched))
    }
}

fn to_three_digits(estimate: u64) -> u64 {
    let unit = 10_u64.pow(estimate.checked_ilog10().unwrap_or(0).saturating_sub(2));
    (estimate + unit / 2) / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_three_digits() {
        assert_eq!([0, 7, 999, 1004, 28_614, 28_650].map(to_three_digits), [0, 7, 999, 1000, 28_600, 28_700]);
    }
}
