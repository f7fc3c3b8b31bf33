//! From signals and failed attempts to suspects, each with the attempts that it is blamed for and its verdict.

use rayon::prelude::*;

use super::background::Background;
use super::episodes::{episodes, leftovers};
use super::link::{Link, link};
use super::model::Verdict;
use super::shared::note_shared_stalls;
use super::suspect::{Fit, Suspect};
use super::verdict::{keep_recurring, stands_alone, verdict_of};
use crate::causes::contest;
use crate::causes::last_resort;
use crate::episode::{Detection, Episode, Rule};
use crate::model::Cause;
use crate::products::Observations;

/// Gives `conclude` the suspects, and for each attempt its link. They borrow from episodes that end with this call.
pub fn inquire<T>(
    observations: &Observations<'_>,
    background: &Background,
    conclude: impl for<'a> FnOnce(&'a [Suspect<'a>], &[Link]) -> T,
) -> T {
    let mut episodes = episodes(observations, background);
    let found: Vec<_> = episodes.par_iter_mut().map(contest).collect();
    let found =
        episodes.iter().zip(found).flat_map(|(episode, all)| all.into_iter().map(move |one| suspect(episode, one)));
    let mut suspects = Vec::from_iter(found);
    let mut links = link(observations, &mut suspects);
    keep_recurring(observations, &mut suspects);

    let leftovers = leftovers(observations, &episodes, &suspects, &links, background);
    for mut last in leftovers.iter().filter_map(|episode| Some(suspect(episode, last_resort(episode)?))) {
        let fit = if last.cause() == Cause::Undetermined { Fit::Unexplained } else { Fit::Explained };
        for place in last.episode.attempts.iter().filter_map(|attempt| observations.attempts.element_offset(attempt)) {
            links[place] = Link { suspect: Some(suspects.len() as u32), fit };
            last.attempts.push((&observations.attempts[place], fit));
            last.stands = true;
        }
        suspects.push(last);
    }
    suspects.iter_mut().for_each(|suspect| suspect.verdict = verdict_of(suspect));
    note_shared_stalls(&mut suspects);
    conclude(&suspects, &links)
}

fn suspect<'a>(episode: &'a Episode<'a>, (rule, detection): (&'static Rule, Detection<'a>)) -> Suspect<'a> {
    let (span, stands) = (detection.spans.hull().unwrap_or(episode.window), stands_alone(episode, &detection));
    let (attempts, coincides_with) = Default::default();
    Suspect { episode, rule, detection, span, attempts, stands, verdict: Verdict::Warning, coincides_with }
}
