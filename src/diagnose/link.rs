//! Decides, once, which suspect each failed attempt is blamed on.

use rayon::prelude::*;

use super::nearness::{NEARBY, QUIET};
use super::route::Route;
use super::suspect::{Fit, Suspect};
use crate::episode::Weight;
use crate::model::{Attempt, ProcessId};
use crate::products::Observations;
use crate::time::{Millis, SECOND, Span};

/// Tolerance when matching an attempt to a stall, whose start is only known to half a second.
pub const ONSET_SLACK: Millis = SECOND / 2;

/// Attempts in each parallel task: enough that catching up with the suspects is a small part of its work.
const ATTEMPTS_PER_TASK: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub suspect: Option<u32>,
    pub fit: Fit,
}

/// The process to blame for an attempt. Every table, chart and query reads this.
pub fn blamed(attempt: &Attempt<'_>, link: Link, suspects: &[Suspect<'_>]) -> Option<u32> {
    // An error that names no broker and meets no cause is told under its client, and blamed on nobody.
    let is_placed = link.fit != Fit::Unexplained || attempt.likeliest().is_some();
    let suspect = link.suspect.map(|suspect| suspects[suspect as usize].episode.id);
    suspect.filter(|id| is_placed || *id != attempt.client).or(attempt.likeliest()).map(|id| id as u32)
}

/// A suspect as the attempts are held against it.
struct Contender<'s, 'a> {
    suspect: &'s Suspect<'a>,
    /// The master that it kept waiting.
    master: Option<ProcessId>,
    /// A replica takes no sends, so no client waits for it unless its master does.
    is_waited_for: bool,
    longest: Millis,
    /// It matters by itself, or explains an error that points to it.
    stands: bool,
}

/// Each attempt goes to the suspect that fits it best. One that explains an error which points to it stands, however
/// small it is, and can then take the errors that do not.
pub fn link<'a>(observations: &'a Observations<'a>, suspects: &mut [Suspect<'a>]) -> Vec<Link> {
    let mut links = vec![Link::default(); observations.attempts.len()];
    let mut contenders = Vec::from_iter(suspects.iter().map(Contender::of));
    choose(observations, &contenders, &mut links, |(fit, route)| fit == Fit::Explained && route.is_direct());
    links.iter().filter_map(|link| link.suspect).for_each(|place| contenders[place as usize].stands = true);
    choose(observations, &contenders, &mut links, |_| true);
    for (attempt, link) in observations.attempts.iter().zip(&links) {
        let Some(suspect) = link.suspect.map(|place| &mut suspects[place as usize]) else { continue };
        suspect.stands = true;
        suspect.attempts.push((attempt, link.fit));
        // Stalls too short to be logged still shed requests.
        if link.fit == Fit::Consistent && suspect.detection.weight == Weight::Stalls && attempt.end().is_dated() {
            suspect.span = suspect.span.join(Span::point(attempt.end()));
        }
    }
    links
}

impl<'s, 'a> Contender<'s, 'a> {
    fn of(suspect: &'s Suspect<'a>) -> Self {
        let Suspect { episode, detection, stands, .. } = suspect;
        let master = suspect.master();
        let is_waited_for = master.is_some() || !episode.process.is_replica(suspect.span.start - SECOND);
        Self { suspect, master, is_waited_for, longest: detection.spans.longest(), stands: *stands }
    }

    fn route_from(&self, attempt: &Attempt<'_>) -> Option<Route> {
        let (id, is_away) = (self.suspect.episode.id, self.suspect.detection.weight.is_an_absence());
        Some(match attempt.likeliest() {
            _ if is_away && attempt.target == Some(id) => Route::SentToTheAbsent,
            Some(named) if named == id => Route::Named,
            Some(named) if Some(named) == self.master => Route::Replica,
            _ if id == attempt.client && attempt.code().is_unanswered() => Route::OwnClient,
            None => Route::Unnamed,
            Some(_) if attempt.may_be_collateral && self.is_waited_for => Route::ThroughAnother,
            Some(_) => return None,
        })
    }

    /// How well it accounts for the attempt, and by which route. `None` if it cannot.
    fn fit(&self, attempt: &Attempt<'_>) -> Option<(Fit, Route)> {
        let Suspect { episode, rule, detection, span, stands: stands_alone, .. } = self.suspect;
        let route = self.route_from(attempt).filter(|_| self.is_of_its_kind(attempt))?;
        let system = episode.observations.cluster.processes[attempt.client].role().system();
        let can_take_others = self.stands && episode.process.role().system().is_none_or(|own| Some(own) == system);
        if (route.is_direct() || can_take_others) && self.meets(attempt) {
            return Some((Fit::Explained, route));
        }
        let is_lasting = detection.weight != Weight::Stalls;
        // Leaders move back at the next preferred-leader check.
        let after = if attempt.code().is_not_leader() { QUIET } else { NEARBY };
        let is_more_of_the_same = if attempt.end().is_dated() {
            // Brief stalls give no reason to take an error from the broker that it names, unless it fell in one.
            (*stands_alone || detection.spans.len() > 1)
                && (route < Route::ThroughAnother || is_lasting)
                && span.pad(NEARBY, after).meets(attempt.reach())
                && (rule.errors)(attempt.code(), if is_lasting { Millis::MAX } else { attempt.as_felt(self.longest) })
        } else {
            // An error pasted without a time belongs with whatever was pasted beside it.
            route < Route::ThroughAnother && (rule.errors)(attempt.code(), Millis::MAX)
        };
        (can_take_others && is_more_of_the_same).then_some((Fit::Consistent, route))
    }

    /// Whether the suspect is the right kind for the error: a client's own fault, such as a wrong password, explains
    /// only that client's errors of that kind, and nothing else explains those.
    fn is_of_its_kind(&self, attempt: &Attempt<'_>) -> bool {
        match attempt.own_fault() {
            Some(cause) => self.suspect.cause() == cause && self.suspect.episode.id == attempt.client,
            None => !self.suspect.cause().is_a_rejection(),
        }
    }

    /// Whether the suspect's trouble overlaps the attempt's wait, and can produce its error.
    fn meets(&self, attempt: &Attempt<'_>) -> bool {
        let Suspect { rule, detection, .. } = self.suspect;
        // A client's own stalls are on its own clock.
        let failed = if self.suspect.episode.id == attempt.client { attempt.line.reach() } else { attempt.reach() };
        let reach = failed.pad(detection.lingers, ONSET_SLACK + detection.unnoticed);
        detection.spans.meeting(reach).any(|span| (rule.errors)(attempt.code(), attempt.as_felt(span.length())))
    }
}

/// Links each attempt that is still free to the best of the contenders near it in time whose fit is `allowed`.
fn choose(
    observations: &Observations<'_>,
    contenders: &[Contender<'_, '_>],
    links: &mut [Link],
    allowed: fn((Fit, Route)) -> bool,
) {
    let span = |place: usize| contenders[place].suspect.span;
    let mut by_start = Vec::from_iter(0..contenders.len());
    by_start.sort_by_key(|place| span(*place).start);
    let tasks = observations.attempts.par_chunks(ATTEMPTS_PER_TASK).zip(links.par_chunks_mut(ATTEMPTS_PER_TASK));
    tasks.for_each(|(attempts, links)| {
        let (mut coming, mut near) = (by_start.iter().copied().peekable(), Vec::new());
        for (attempt, link) in attempts.iter().zip(links).filter(|(_, link)| link.suspect.is_none()) {
            let at = attempt.end();
            near.extend(std::iter::from_fn(|| coming.next_if(|place| span(*place).start <= at + NEARBY + SECOND)));
            near.retain(|place| span(*place).end + QUIET >= at);
            let ranked = |place: &usize| {
                let (fit, route) = contenders[*place].fit(attempt).filter(|fit| allowed(*fit))?;
                // A harmless stall in the midst of a real fault does not take that fault's errors.
                Some((
                    fit,
                    !route.is_direct(),
                    !contenders[*place].suspect.stands,
                    route != Route::SentToTheAbsent,
                    *place,
                ))
            };
            if let Some((fit, .., place)) =
                if at.is_dated() { &near } else { &by_start }.iter().filter_map(ranked).min()
            {
                *link = Link { suspect: Some(place as u32), fit };
            }
        }
    });
}
