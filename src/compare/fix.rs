//! Whether a fault has stayed away for long enough, at a like load, to be called fixed.

use schemars::JsonSchema;
use serde::Serialize;

use super::measures::{Pair, Subject};
use crate::cluster::Process;
use crate::diagnose::{Diagnosis, Finding, quiet_needed};
use crate::model::{BACK_TO_BACK, Cause, Minute};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::minutes;
use crate::stats::median;
use crate::time::{HOUR, MINUTE, Millis, Span, SpanSet};

/// However quick the fault's rhythm was. A restart alone hides many faults for a few minutes.
const LEAST_QUIET: Millis = 5 * MINUTE;
/// With fewer bouts it has no rhythm, and only how seldom it came can be used.
const FEWEST_FOR_A_RHYTHM: usize = 3;
/// Something that comes at random once in a period stays away for three of them one time in twenty.
const PERIODS_OF_QUIET: Millis = 3;
/// Steady traffic varies by less than this from minute to minute.
const LIKE_LOAD: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FixStatus {
    Fixed,
    NotFixed,
    TooEarly,
    /// Quiet for long enough, but not at the load under which it failed.
    LighterLoad,
    /// Quiet for long enough, but the logs do not show the load.
    LoadUnknown,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Fix {
    pub status: FixStatus,
    /// The fault of the earlier side.
    #[schemars(with = "String")]
    pub cause: Cause,
    /// How much of the later side's time a log covers that would show it.
    pub watched_ms: Millis,
    /// How much longer it has to stay quiet at a like load. Null once the matter is settled.
    pub wait_ms: Option<Millis>,
    /// Puts a second while it failed, and the median afterwards.
    pub load_before: Option<f64>,
    pub load_after: Option<f64>,
}

/// `None` if the earlier side had no fault.
pub fn judge_fix(pair: &Pair<'_>, diagnosis: &Diagnosis, earlier: &Subject, later: &Subject) -> Option<Fix> {
    let watched = |side: &Subject| pair.period(side, pair.process(side).program.watched_by);
    let began_before = |finding: &Finding| finding.cause != Cause::Restart && finding.start.at <= earlier.window.end;
    let cause = ranked_findings(diagnosis, earlier).find(|finding| began_before(finding))?.cause;
    let findings = |side| ranked_findings(diagnosis, side).filter(|finding| finding.cause == cause);
    let [before, after] = [earlier, later].map(|side| bouts(pair, side, findings(side)));
    let goes_on = findings(later).any(|finding| finding.ongoing && finding.span().meets(later.window));

    let load_before = load_during(pair.process(earlier), before.hull()?);
    // A full disk or an outage can last beyond the change that ends it.
    let quiet = Span { start: later.window.start.max(before.hull()?.end), ..later.window };
    let loads_after = rates(pair.process(later), quiet);
    let watched_ms = watched(later).within(quiet).total();
    let needed = needed(&before, &watched(earlier));
    let minutes_like = |load: f64| loads_after.iter().filter(|rate| **rate >= LIKE_LOAD * load).count() as Millis;
    let at_a_like_load = load_before.filter(|_| !loads_after.is_empty()).map(|load| MINUTE * minutes_like(load));
    let wait = needed - at_a_like_load.map_or(watched_ms, |quiet| quiet.min(watched_ms));
    let status = match at_a_like_load {
        _ if goes_on || !after.is_empty() => FixStatus::NotFixed,
        _ if watched_ms < needed => FixStatus::TooEarly,
        None => FixStatus::LoadUnknown,
        Some(_) if wait > 0 => FixStatus::LighterLoad,
        Some(_) => FixStatus::Fixed,
    };
    let wait_ms = matches!(status, FixStatus::TooEarly | FixStatus::LighterLoad).then_some(wait);
    Some(Fix { status, cause, watched_ms, wait_ms, load_before, load_after: median(&loads_after) })
}

/// The findings of a side's process, in the order in which `diagnose` tells its problems.
pub fn ranked_findings<'a>(diagnosis: &'a Diagnosis, side: &Subject) -> impl Iterator<Item = &'a Finding> + use<'a> {
    let process = Some(side.process);
    let problems = diagnosis.problems.iter().filter(move |problem| problem.whose.process() == process);
    problems.flat_map(|problem| diagnosis.findings().filter(|finding| problem.owns(finding)))
}

/// The times at which these findings showed, of those that began on that side.
fn bouts<'a>(pair: &Pair<'_>, side: &Subject, findings: impl Iterator<Item = &'a Finding>) -> SpanSet {
    let mut spans = Vec::new();
    for finding in findings {
        let signals = pair.observations.begun_in(side.process, finding.span());
        let timed = Vec::from_iter(signals.filter(|signal| !signal.symptom.is_summary()).map(|signal| signal.span));
        spans.extend(if timed.is_empty() { vec![finding.span()] } else { timed });
    }
    SpanSet::bridging(spans.into_iter().filter(|span| side.window.contains(span.start)), BACK_TO_BACK)
}

fn needed(bouts: &SpanSet, watched: &SpanSet) -> Millis {
    if bouts.len() < FEWEST_FOR_A_RHYTHM {
        return LEAST_QUIET.max(PERIODS_OF_QUIET * watched.total() / bouts.len().max(1) as Millis);
    }
    // If it had already paused when the change was made, that pause is part of its rhythm.
    let change: SpanSet = watched.hull().map(|watched| Span::point(watched.end)).into_iter().collect();
    LEAST_QUIET.max(quiet_needed(&bouts.union(&change)))
}

fn rates(process: &Process, span: Span) -> Vec<f64> {
    minutes(process, span).filter_map(Minute::puts_per_second).collect()
}

/// A fault lowers the rate, so the hour before it counts if that was higher.
fn load_during(process: &Process, trouble: Span) -> Option<f64> {
    let loads = [trouble.pad(0, MINUTE), Span::ending(trouble.start, HOUR)].map(|span| median(&rates(process, span)));
    loads.into_iter().flatten().reduce(f64::max)
}

impl Fix {
    /// `later` names the later side, unless it is the same broker.
    pub fn in_words(&self, later: Option<Arg>) -> Phrase {
        let (cause, quiet) = (self.cause.label(), self.watched_ms);
        let (wait, before, after) = (self.wait_ms, self.load_before, self.load_after);
        let absence = phrase!("fix-absence", cause = &cause, later = later.clone(), quiet);
        match self.status {
            FixStatus::Fixed => phrase!("fix-fixed", absence, before, after),
            FixStatus::NotFixed => phrase!("fix-not-fixed", cause, later),
            FixStatus::TooEarly if quiet == 0 => phrase!("fix-unwatched", cause),
            FixStatus::TooEarly => phrase!("fix-too-early", absence, wait),
            FixStatus::LighterLoad => phrase!("fix-lighter-load", absence, before, after, wait),
            FixStatus::LoadUnknown => phrase!("fix-load-unknown", absence),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Instant;

    #[test]
    fn a_rare_fault_has_to_stay_away_for_longer_than_a_frequent_one() {
        let at = |minute: Millis| Instant(minute * MINUTE);
        let hour: SpanSet = [Span::new(at(0), at(60))].into_iter().collect();
        let needed_after =
            |minutes: &[Millis]| needed(&minutes.iter().map(|minute| Span::point(at(*minute))).collect(), &hour);
        assert_eq!(needed_after(&[57, 58, 59]), 5 * MINUTE);
        assert_eq!(needed_after(&[37, 38, 40]), 60 * MINUTE);
        assert_eq!(needed_after(&[59]), 180 * MINUTE);
    }
}
