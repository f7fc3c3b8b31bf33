//! Links each failed attempt to the suspect that accounts for it.

use rayon::prelude::*;

use super::suspect::{NEARBY, QUIET, Suspect};
use crate::episode::Weight;
use crate::model::{Attempt, ProcessId, count_attempts};
use crate::products::Observations;
use crate::time::{Millis, SECOND, Span};

/// A stall's start is only known to half a second.
pub const ONSET_SLACK: Millis = SECOND / 2;

/// Enough that catching up with the suspects is a small part of a task.
const ATTEMPTS_PER_TASK: usize = 1 << 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// It meets a condition that can produce it.
    Explained,
    /// It falls in the same trouble, with no line of its own.
    Consistent,
    #[default]
    Unexplained,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub suspect: Option<u32>,
    pub fit: Fit,
}

/// One for each attempt, in the same order.
pub struct Links(pub Vec<Link>);

/// For each suspect, the attempts that are linked to it.
pub type Linked<'a> = Vec<Vec<(&'a Attempt<'a>, Fit)>>;

/// How many of the linked attempts fit in such a way.
pub fn count_linked(attempts: &[(&Attempt<'_>, Fit)], wanted: fn(Fit) -> bool) -> usize {
    count_attempts(attempts.iter().filter(|(_, fit)| wanted(*fit)).map(|(attempt, _)| *attempt))
}

impl Links {
    /// Books attempts to a suspect that was found in them.
    pub fn book(&mut self, observations: &Observations<'_>, attempts: &[&Attempt<'_>], suspect: usize, fit: Fit) {
        for index in attempts.iter().filter_map(|attempt| observations.attempts.element_offset(attempt)) {
            self.0[index] = Link { suspect: Some(suspect as u32), fit };
        }
    }

    /// For each attempt, the process to blame. Every table, chart and query reads this.
    pub fn blame(&self, observations: &Observations<'_>, suspects: &[Suspect<'_>]) -> Vec<Option<u32>> {
        let blamed = |(attempt, link): (&Attempt<'_>, &Link)| {
            link.suspect.map(|suspect| suspects[suspect as usize].episode.id).or(attempt.blamed).map(|id| id as u32)
        };
        observations.attempts.iter().zip(&self.0).map(blamed).collect()
    }

    /// Stalls too short to be logged still shed requests, so the errors mark the true onset and end.
    pub fn widen(&self, observations: &Observations<'_>, suspects: &mut [Suspect<'_>]) {
        let consistent = observations
            .attempts
            .iter()
            .zip(&self.0)
            .filter(|(attempt, link)| link.fit == Fit::Consistent && attempt.end().is_dated());
        for (at, index) in consistent.filter_map(|(attempt, link)| Some((attempt.end(), link.suspect?))) {
            let suspect = &mut suspects[index as usize];
            if suspect.detection.weight == Weight::Stalls {
                suspect.span = suspect.span.join(Span::point(at));
            }
        }
    }

    pub fn by_suspect<'a>(&self, observations: &'a Observations<'a>, suspects: usize) -> Linked<'a> {
        let mut linked = vec![Vec::new(); suspects];
        for (attempt, link) in observations.attempts.iter().zip(&self.0) {
            if let Some(suspect) = link.suspect {
                linked[suspect as usize].push((attempt, link.fit));
            }
        }
        linked
    }
}

/// A suspect that explains an error aimed at its own process stands, however small it is.
pub fn link(observations: &Observations<'_>, suspects: &mut [Suspect<'_>]) -> Links {
    let mut links = vec![Link::default(); observations.attempts.len()];
    let masters: Vec<Option<ProcessId>> = suspects.iter().map(Suspect::master).collect();
    let longest: Vec<Millis> = suspects.iter().map(|suspect| suspect.detection.spans.longest()).collect();
    let is_aimed_at = |index: usize, suspect: &Suspect<'_>, attempt: &Attempt<'_>| {
        let id = Some(suspect.episode.id);
        let from_it = id == Some(attempt.client) && attempt.code().is_unanswered();
        id == attempt.blamed
            || (id == attempt.target && suspect.detection.weight.is_an_absence())
            || from_it
            || (masters[index].is_some() && masters[index] == attempt.blamed)
    };
    // A harmless stall in the midst of a real fault does not take that fault's errors.
    for stands_alone in [true, false] {
        sweep(observations, suspects, &mut links, Fit::Explained, |index, suspect, attempt| {
            suspect.stands == stands_alone && is_aimed_at(index, suspect, attempt) && meets(suspect, attempt)
        });
    }
    let is_a_pattern: Vec<bool> =
        suspects.iter().map(|suspect| suspect.stands || suspect.detection.spans.len() > 1).collect();
    links.iter().filter_map(|link| link.suspect).for_each(|index| suspects[index as usize].stands = true);

    let same_system = |suspect: &Suspect<'_>, attempt: &Attempt<'_>| {
        let of_client = observations.cluster.processes[attempt.client].role().system();
        suspect.stands && suspect.episode.process.role().system().is_none_or(|own| Some(own) == of_client)
    };
    let may_be_collateral = |attempt: &Attempt<'_>| attempt.blamed.is_none() || attempt.may_be_collateral;
    sweep(observations, suspects, &mut links, Fit::Explained, |_, suspect, attempt| {
        same_system(suspect, attempt) && may_be_collateral(attempt) && meets(suspect, attempt)
    });
    sweep(observations, suspects, &mut links, Fit::Consistent, |index, suspect, attempt| {
        // Leaders move back at the next preferred-leader check.
        let after = if attempt.code().is_not_leader() { QUIET } else { NEARBY };
        // Brief stalls give no reason to take an error from the broker that it names, unless it fell in one.
        let is_lasting = suspect.detection.weight != Weight::Stalls;
        let may_be_its = is_aimed_at(index, suspect, attempt)
            || attempt.blamed.is_none()
            || (attempt.may_be_collateral && is_lasting);
        is_a_pattern[index]
            && same_system(suspect, attempt)
            && may_be_its
            && suspect.span.pad(NEARBY, after).meets(attempt.reach())
            && (suspect.rule.errors)(
                attempt.code(),
                if is_lasting { Millis::MAX } else { attempt.as_felt(longest[index]) },
            )
    });
    // An error pasted without a time belongs with whatever was pasted beside it.
    for (attempt, link) in
        observations.attempts.iter().zip(&mut links).take_while(|(attempt, _)| !attempt.end().is_dated())
    {
        let fits = |(index, suspect): &(usize, &Suspect<'_>)| {
            same_system(suspect, attempt)
                && is_of_its_kind(suspect, attempt)
                && (attempt.blamed.is_none() || is_aimed_at(*index, suspect, attempt))
                && (suspect.rule.errors)(attempt.code(), Millis::MAX)
        };
        if let (None, Some((index, _))) = (link.suspect, suspects.iter().enumerate().find(fits)) {
            *link = Link { suspect: Some(index as u32), fit: Fit::Consistent };
        }
    }
    Links(links)
}

/// No stall makes a password wrong, and one client's wrong password fails no other send.
fn is_of_its_kind(suspect: &Suspect<'_>, attempt: &Attempt<'_>) -> bool {
    match attempt.own_fault() {
        Some(cause) => suspect.cause() == cause && suspect.episode.id == attempt.client,
        None => !suspect.cause().is_a_rejection(),
    }
}

fn meets(suspect: &Suspect<'_>, attempt: &Attempt<'_>) -> bool {
    // A client's own stalls are on its own clock.
    let failed = if suspect.episode.id == attempt.client { attempt.line.reach() } else { attempt.reach() };
    let reach = failed.pad(suspect.detection.lingers, ONSET_SLACK + suspect.detection.unnoticed);
    suspect
        .detection
        .spans
        .meeting(reach)
        .any(|span| (suspect.rule.errors)(attempt.code(), attempt.as_felt(span.length())))
}

/// Links each attempt that is still free to the first suspect near it in time that `fits`.
fn sweep(
    observations: &Observations<'_>,
    suspects: &[Suspect<'_>],
    links: &mut [Link],
    fit: Fit,
    fits: impl Fn(usize, &Suspect<'_>, &Attempt<'_>) -> bool + Sync,
) {
    let mut by_start: Vec<usize> = (0..suspects.len()).collect();
    by_start.sort_by_key(|index| suspects[*index].span.start);
    observations.attempts.par_chunks(ATTEMPTS_PER_TASK).zip(links.par_chunks_mut(ATTEMPTS_PER_TASK)).for_each(
        |(attempts, links)| {
            let (mut coming, mut near) = (by_start.iter().copied().peekable(), Vec::<usize>::new());
            for (attempt, link) in attempts.iter().zip(links).filter(|(_, link)| link.suspect.is_none()) {
                let at = attempt.end();
                let has_begun = |index: &usize| suspects[*index].span.start <= at + NEARBY + SECOND;
                let is_recent = |index: &usize| suspects[*index].span.end + QUIET >= at;
                for index in std::iter::from_fn(|| coming.next_if(has_begun)).filter(is_recent) {
                    near.insert(near.partition_point(|other| *other < index), index);
                }
                near.retain(is_recent);
                if let Some(index) = near.iter().find(|index| {
                    is_of_its_kind(&suspects[**index], attempt) && fits(**index, &suspects[**index], attempt)
                }) {
                    *link = Link { suspect: Some(*index as u32), fit };
                }
            }
        },
    );
}
