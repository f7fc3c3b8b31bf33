//! How a group got on with one topic: what it was due to read in each minute, and what it did read.

use std::collections::BTreeSet;

use super::flow::Minute;
use crate::model::{GroupSignal, Name, SAMPLING_SHARE, Sign};
use crate::time::{Instant, MINUTE, Span, SpanSet};

/// Share by which a member's count and a broker's may differ, since they count on different clocks.
const SAMPLING_ACROSS_HOSTS: f64 = 0.1;
/// Fewest messages in a minute for counts to be compared. With fewer, a ratio is mostly chance.
const FEWEST_TO_COMPARE: u64 = 20;
/// A group that read all that was written for this many minutes in a row has no filter. More are kept before a shortfall.
const MINUTES_WITHOUT_A_FILTER: usize = 10;

/// A minute for which both ends are known.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub minute: Minute,
    pub due: f64,
    /// Finished if every member's count is there, and otherwise fetched.
    pub read: f64,
    /// Every member's count is there.
    pub is_whole: bool,
    /// Messages waited: a member's buffer was filling or full, or what it fetched was old.
    pub is_backed_up: bool,
}

impl Step {
    pub fn is_short(&self) -> bool {
        self.read < (1.0 - SAMPLING_SHARE) * self.due
    }

    /// Nothing shows that any member was at work.
    pub fn is_idle(&self) -> bool {
        let finished_any = self.minute.finished > Some(0) && self.minute.short_on.is_none();
        self.minute.fetched == Some(0) && !finished_any && !self.is_backed_up
    }
}

pub struct Progress {
    pub topic: Name,
    pub minutes: Vec<Minute>,
    pub steps: Vec<Step>,
    /// What it reads of each message written while it keeps up: under 1 with a filter, over 1 if it broadcasts.
    pub usual_share: Option<f64>,
}

impl Progress {
    pub fn of(topic: Name, minutes: Vec<Minute>, signals: &[GroupSignal<'_>]) -> Self {
        let shows_waiting = |signal: &&GroupSignal<'_>| {
            matches!(signal.sign, Sign::BufferFull { .. } | Sign::ReadsOldMessages { .. })
                && signal.topic == Some(topic)
        };
        let backed_up = signals.iter().filter(shows_waiting).map(GroupSignal::span).collect();
        Self::with_times(topic, minutes, &backed_up, &changes_of_members(signals))
    }

    /// `changes` are the times at which a member came or went.
    fn with_times(topic: Name, minutes: Vec<Minute>, backed_up: &SpanSet, changes: &SpanSet) -> Self {
        let usual_share = usual_share(&minutes, &backed_up.union(changes));
        let mut steps = Vec::new();
        for same_members in minutes.chunk_by(|_, next| !changes.meets(next.span())) {
            let has_every_member = same_members.iter().any(accounts_for_all_fetched);
            for minute in same_members {
                let (Some(written), Some(fetched)) = (minute.written, minute.fetched) else { continue };
                let finished = minute.finished.filter(|_| has_every_member && minute.short_on.is_none());
                steps.push(Step {
                    minute: *minute,
                    due: written as f64 * usual_share.unwrap_or(1.0),
                    read: finished.unwrap_or(fetched) as f64,
                    is_whole: finished.is_some(),
                    is_backed_up: backed_up.meets(minute.span()) || piles_up(minute),
                });
            }
        }
        Self { topic, minutes, steps, usual_share }
    }

    /// An estimate of the backlog that arose from `since` on and was left at `until`.
    pub fn behind(&self, since: Instant, until: Instant) -> u64 {
        let steps = self.steps.iter().filter(|step| step.minute.end > since && step.minute.end <= until);
        // What passes a filter varies by chance, which would add up to a backlog over days. Errors of sampling cancel.
        let reads_each_once = self.usual_share == Some(1.0);
        let telling =
            steps.clone().filter(|step| reads_each_once || (step.due - step.read).abs() > SAMPLING_SHARE * step.due);
        let behind = telling.fold(0.0, |behind: f64, step| (behind + step.due - step.read).max(0.0));
        if behind <= SAMPLING_SHARE * steps.map(|step| step.due).fold(0.0, f64::max) { 0 } else { behind as u64 }
    }

    pub fn ends_with(&self, steps: &[Step]) -> bool {
        steps.last().map(|step| step.minute.end) == self.steps.last().map(|step| step.minute.end)
    }

    pub fn has_no_filter(&self) -> bool {
        self.usual_share.is_some_and(|share| share >= 1.0)
    }
}

/// The times at which the members changed. Repeated joins, on each broker or after its restart, do not count.
fn changes_of_members(signals: &[GroupSignal<'_>]) -> SpanSet {
    let mut known = BTreeSet::new();
    let is_a_change = |signal: &&GroupSignal<'_>| match signal.sign {
        Sign::Joined { client, .. } => known.insert(client),
        Sign::Left { .. } => {
            known.clear();
            true
        }
        _ => false,
    };
    signals.iter().filter(|signal| signal.topic.is_none()).filter(is_a_change).map(GroupSignal::span).collect()
}

/// Whether the members logged as many messages as the brokers handed out. If so, no member's log is missing.
fn accounts_for_all_fetched(minute: &Minute) -> bool {
    let Some(fetched) = minute.fetched.filter(|fetched| *fetched >= FEWEST_TO_COMPARE) else { return false };
    let agrees = |counted: u64| counted.abs_diff(fetched) as f64 <= SAMPLING_ACROSS_HOSTS * fetched as f64;
    minute.received.is_some_and(agrees) || minute.finished.is_some_and(agrees)
}

/// Whether the members took in far more than they finished. A buffer takes minutes to fill, and only then logs that.
fn piles_up(minute: &Minute) -> bool {
    let counts = minute.received.zip(minute.finished).filter(|(received, _)| *received >= FEWEST_TO_COMPARE);
    counts.is_some_and(|(received, finished)| (finished as f64) < (1.0 - SAMPLING_ACROSS_HOSTS) * received as f64)
}

/// `unusual` are the times at which messages waited, or a member came or went.
fn usual_share(minutes: &[Minute], unusual: &SpanSet) -> Option<f64> {
    let share = |minute: &Minute| {
        let written = minute.written.filter(|written| *written >= FEWEST_TO_COMPARE)?;
        Some(minute.fetched.filter(|fetched| *fetched > 0)? as f64 / written as f64)
    };
    let at_ease = minutes.iter().filter(|minute| !minute.in_full_batches && !unusual.meets(minute.span()));
    let mut shares = Vec::from_iter(at_ease.filter_map(share));
    let is_all = |share: f64| (share - 1.0).abs() <= SAMPLING_SHARE;
    if shares.split(|share| !is_all(*share)).any(|in_a_row| in_a_row.len() >= MINUTES_WITHOUT_A_FILTER) {
        return Some(1.0);
    }
    shares.sort_by(f64::total_cmp);
    // Of two in the middle it is the higher, since a minute of falling behind has a lower one.
    let usual = *shares.get(shares.len() / 2)?;
    Some(if is_all(usual) { 1.0 } else { usual })
}

/// The unbroken runs of steps for which `holds`, each with its period.
pub fn runs(steps: &[Step], holds: impl Fn(&Step) -> bool) -> Vec<(Span, &[Step])> {
    let runs = steps.chunk_by(|a, b| b.minute.end - a.minute.end <= MINUTE && holds(a) == holds(b));
    let period = |run: &[Step]| run[0].minute.span().join(run[run.len() - 1].minute.span());
    runs.filter(|run| holds(&run[0])).map(|run| (period(run), run)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each minute's messages written, fetched and finished.
    fn progress(counts: &[(u64, u64, u64)], joins: &SpanSet) -> Progress {
        let minute = |(place, (written, fetched, finished)): (usize, &(u64, u64, u64))| Minute {
            end: Instant((place as i64 + 1) * MINUTE),
            written: Some(*written),
            fetched: Some(*fetched),
            finished: Some(*finished),
            ..Minute::default()
        };
        Progress::with_times("orders".into(), counts.iter().enumerate().map(minute).collect(), &SpanSet::EMPTY, joins)
    }

    fn behind(counts: &[(u64, u64, u64)]) -> u64 {
        progress(counts, &SpanSet::EMPTY).behind(Instant::MIN, Instant::MAX)
    }

    #[test]
    fn a_filter_and_a_broadcast_leave_no_backlog() {
        assert_eq!(behind(&[(600, 200, 200); 4]), 0);
        assert_eq!(behind(&[(600, 1800, 600); 4]), 0);
    }

    #[test]
    fn neither_a_surge_nor_the_minute_in_which_a_member_left_is_taken_for_a_filter() {
        assert_eq!(behind(&[(600, 600, 600), (6000, 600, 600)]), 5400);
        let left = [Span::point(Instant(MINUTE / 2))].into_iter().collect();
        assert_eq!(progress(&[(600, 300, 300), (600, 0, 0)], &left).behind(Instant::MIN, Instant::MAX), 900);
    }

    #[test]
    fn a_filter_that_now_and_then_lets_all_pass_is_still_one() {
        assert_eq!(behind(&[(600, 200, 200), (600, 200, 200), (20, 20, 20)].repeat(12)) / 100, 0);
    }

    #[test]
    fn a_backlog_grows_and_shrinks() {
        assert_eq!(behind(&[(600, 600, 600), (600, 600, 100), (600, 600, 100)]), 1000);
        assert_eq!(behind(&[(600, 600, 600), (600, 600, 100), (600, 600, 900)]), 200);
        assert_eq!(behind(&[[(600, 600, 400)].as_slice(), &[(600, 620, 620); 10]].concat()), 0);
    }

    #[test]
    fn a_member_that_never_kept_up_is_judged_by_what_it_received() {
        let minute = |place: i64| Minute {
            end: Instant(place * MINUTE),
            written: Some(600),
            fetched: Some(600),
            received: Some(590),
            finished: Some(200),
            ..Minute::default()
        };
        let minutes = Vec::from_iter((1..=3).map(minute));
        let progress = Progress::with_times("orders".into(), minutes, &SpanSet::EMPTY, &SpanSet::EMPTY);
        assert!(progress.steps.iter().all(|step| step.is_backed_up));
        assert_eq!(progress.behind(Instant::MIN, Instant::MAX), 1200);
    }

    #[test]
    fn a_member_that_shares_the_work_with_a_new_one_is_not_short() {
        let joins = [Span::point(Instant(MINUTE + 1))].into_iter().collect();
        let progress = progress(&[(600, 600, 600), (600, 600, 300), (600, 600, 300)], &joins);
        assert!(runs(&progress.steps, Step::is_short).is_empty());
    }
}
