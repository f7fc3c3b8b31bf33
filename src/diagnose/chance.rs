//! Whether errors fall in stalls more often than by chance.

use super::model::Correlation;
use super::suspect::Suspect;
use crate::model::{Attempt, is_one_burst};
use crate::phrase::{Arg, Phrase, phrase};
use crate::stats::{SIGNIFICANT, shift_test};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// The test window reaches this far beyond the incident.
const MARGIN: Millis = 30 * MINUTE;

/// When each burst of errors began, less the time that its first attempt had waited.
fn bursts(attempts: &[&Attempt<'_>]) -> Vec<Instant> {
    let began = |first: &Attempt<'_>| {
        let rounding = if first.line.is_in_whole_seconds() { SECOND / 2 } else { 0 };
        first.end() - first.line.length() / 2 + rounding
    };
    attempts.chunk_by(|a, b| is_one_burst(a, b)).map(|burst| began(burst[0])).collect()
}

pub struct Chance {
    pub correlation: Correlation,
    /// That the errors came in the stalls, if chance would not have done as well.
    pub reason: Option<Phrase>,
    pub figures: Phrase,
}

/// Takes every error that could be the suspect's, linked to it or not: the linked ones were picked for meeting a stall.
pub fn correlate(suspect: &Suspect<'_>) -> Option<Chance> {
    let (observations, linked) = (suspect.episode.observations, &suspect.attempts);
    let (cluster, id, master) = (observations.cluster, suspect.episode.id, suspect.master());
    let (first, _) = linked.first().filter(|(first, _)| first.end().is_dated() && suspect.span.end.is_dated())?;
    if suspect.is_timed_by_errors() {
        return None;
    }
    let around = suspect.span.join(first.reach()).join(linked.last()?.0.reach());
    let logged = |id: usize| cluster.processes[id].logged_span().unwrap_or(Span::ALWAYS).join(around);
    let window = [id, first.client]
        .into_iter()
        .try_fold(around.pad(MARGIN, MARGIN), |window, id| window.intersect(logged(id)))?;
    let could_be_its = |attempt: &&Attempt<'_>| {
        let is_aimed_at_it = attempt.likeliest().is_none_or(|broker| broker == id || Some(broker) == master);
        attempt.own_fault().is_none() && (is_aimed_at_it || attempt.may_be_collateral || attempt.client == id)
    };
    let attempts = Vec::from_iter(observations.attempts[observations.attempts_in(window)].iter().filter(could_be_its));
    let bursts = bursts(&attempts);
    let overlap = shift_test(&bursts, &suspect.detection.spans, window);
    let was_fitted = |attempt: &&Attempt<'_>| {
        attempt.skew_seconds != 0 || cluster.file_of(attempt.line).clock.as_ref().is_some_and(|clock| clock.fitted)
    };
    let aligned = attempts.iter().any(was_fitted);
    let (bursts, hits, p) = (bursts.len(), overlap.hits, overlap.p.filter(|_| !aligned));
    // An overlap that chance would give as well is no reason, though it is none against direct evidence either.
    let is_a_reason = !aligned && bursts > 1 && 2 * hits >= bursts && p.is_none_or(|p| p < SIGNIFICANT);
    let share = Arg::Share(overlap.stalled_share);
    let figures = match p.map(Arg::PValue) {
        Some(p) if overlap.periodic => phrase!("stalls-cover-periodic", share, p),
        Some(p) => phrase!("stalls-cover-tested", share, p),
        None if aligned => phrase!("stalls-cover-fitted", share),
        None => phrase!("stalls-cover", share),
    };
    let reason = is_a_reason.then(|| phrase!("bursts-in-stalls", hits, bursts, are_all = hits == bursts));
    Some(Chance { correlation: Correlation { bursts, hits, p }, reason, figures })
}
