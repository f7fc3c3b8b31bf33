//! Whether errors fall in stalls more often than by chance.

use super::link::Fit;
use super::model::Correlation;
use super::suspect::Suspect;
use crate::model::{Attempt, is_one_burst};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::Observations;
use crate::stats::{SIGNIFICANT, shift_test};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// The test window reaches this far beyond the incident.
const MARGIN: Millis = 30 * MINUTE;

/// When each burst of errors began, less the time that its first attempt had waited.
fn bursts(attempts: &[(&Attempt<'_>, Fit)]) -> Vec<Instant> {
    let began = |first: &Attempt<'_>| {
        let rounding = if first.line.is_in_whole_seconds() { SECOND / 2 } else { 0 };
        first.end() - first.line.length() / 2 + rounding
    };
    attempts.chunk_by(|a, b| is_one_burst(a.0, b.0)).map(|burst| began(burst[0].0)).collect()
}

/// The figures, and a sentence that gives them.
pub fn correlate(
    observations: &Observations<'_>,
    suspect: &Suspect<'_>,
    attempts: &[(&Attempt<'_>, Fit)],
) -> Option<(Correlation, Option<Phrase>)> {
    let cluster = observations.cluster;
    let (first, _) = attempts.first().filter(|(first, _)| first.end().is_dated() && suspect.span.end.is_dated())?;
    let bursts = bursts(attempts);
    let logged = |id: usize| cluster.processes[id].logged_span().unwrap_or(Span::ALWAYS);
    let around = suspect.span.join(Span::new(bursts[0], *bursts.last()?));
    let window = [suspect.episode.id, first.client]
        .into_iter()
        .fold(around.pad(MARGIN, MARGIN), |window, id| window.intersect(logged(id).join(around)).unwrap_or(window));
    let overlap = shift_test(&bursts, &suspect.detection.spans, window);
    let was_fitted = |attempt: &Attempt<'_>| {
        attempt.skew_seconds != 0 || cluster.file_of(attempt.line).clock.as_ref().is_some_and(|clock| clock.fitted)
    };
    let aligned = attempts.iter().any(|(attempt, _)| was_fitted(attempt));
    let p = overlap.p.filter(|_| !aligned);
    // An overlap that chance would give as well is no reason, though it is none against direct evidence either.
    let is_a_reason = bursts.len() > 1 && 2 * overlap.hits >= bursts.len() && p.is_none_or(|p| p < SIGNIFICANT);
    let sentence = is_a_reason.then(|| {
        let (share, hits) = (Arg::Share(overlap.stalled_share), overlap.hits);
        let covered = match p.map(Arg::PValue) {
            Some(p) if overlap.periodic => phrase!("stalls-cover-periodic", share, p),
            Some(p) => phrase!("stalls-cover-tested", share, p),
            None if aligned => phrase!("stalls-cover-fitted", share),
            None => phrase!("stalls-cover", share),
        };
        phrase!("bursts-in-stalls", hits, bursts = bursts.len(), covered)
    });
    Some((Correlation { bursts: bursts.len(), hits: overlap.hits, p }, sentence))
}
