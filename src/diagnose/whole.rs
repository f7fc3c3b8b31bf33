//! A cause that came in several incidents, weighed once more over all of them, so that its figures are totals.

use super::finding::finding;
use super::model::Finding;
use super::suspect::Suspect;
use crate::causes::detect;
use crate::episode::{Detection, Episode, SignalSet};
use crate::model::{Cause, ProcessId};
use crate::time::Span;

/// `None` if its rule does not hold for all the times together.
pub fn whole(standing: &[&Suspect<'_>], process: ProcessId, cause: Cause) -> Option<Finding> {
    let beside = Vec::from_iter(standing.iter().copied().filter(|suspect| suspect.episode.id == process));
    let parts = beside.iter().filter(|suspect| suspect.cause() == cause);
    let worst = parts.clone().max_by_key(|part| part.attempts.len())?;
    let mut attempts = Vec::from_iter(parts.clone().flat_map(|part| &part.attempts).copied());
    attempts.sort_by_key(|(attempt, _)| attempt.end());
    let episode = Episode {
        window: Span::around(parts.clone().map(|part| part.episode.window))?,
        signals: SignalSet::of_all(parts.clone().map(|part| &part.episode.signals)),
        left: SignalSet::of_all(parts.clone().map(|part| &part.detection.explains)),
        attempts: attempts.iter().map(|(attempt, _)| *attempt).collect(),
        ..*worst.episode
    };
    // What is safe to do depends on the cluster as it was last seen.
    let actions = parts.clone().max_by_key(|part| part.span.end)?.detection.actions.clone();
    let detection = Detection { actions, ..detect(worst.rule, &episode)? };
    let (span, coincides_with) = (Span::around(parts.map(|part| part.span))?, worst.coincides_with.clone());
    Some(finding(&Suspect { episode: &episode, detection, span, attempts, coincides_with, ..**worst }, &beside))
}
