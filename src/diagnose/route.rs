//! The ways in which a process can be behind a failed attempt.

use crate::model::{Attempt, ProcessId};

/// From the most direct to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    /// It was sent there while that process was away, so it would have failed whatever else was wrong.
    SentToTheAbsent,
    /// The attempt's own lines point to it: it was sent there, or it had used up the send's time.
    Named,
    /// The master that the lines point to was waiting for this replica.
    Replica,
    /// It made the attempt, and did not run to read the answer.
    OwnClient,
    /// The lines point to nobody.
    Unnamed,
    /// Healthy brokers give this error when another is in trouble.
    ThroughAnother,
}

/// What is known of a process with a condition at the time of an attempt.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub id: ProcessId,
    /// The master that it kept waiting.
    pub master: Option<ProcessId>,
    pub is_away: bool,
    /// A replica takes no sends, so no client waits for it unless its master does.
    pub is_waited_for: bool,
}

impl Route {
    pub fn between(attempt: &Attempt<'_>, Candidate { id, master, is_away, is_waited_for }: Candidate) -> Option<Self> {
        let likeliest = attempt.likeliest();
        Some(match likeliest {
            _ if is_away && attempt.target == Some(id) => Self::SentToTheAbsent,
            _ if likeliest == Some(id) => Self::Named,
            Some(_) if likeliest == master => Self::Replica,
            _ if id == attempt.client && attempt.code().is_unanswered() => Self::OwnClient,
            None => Self::Unnamed,
            Some(_) if attempt.may_be_collateral && is_waited_for => Self::ThroughAnother,
            Some(_) => return None,
        })
    }

    /// The attempt itself is evidence against the process.
    pub fn is_direct(self) -> bool {
        self <= Self::OwnClient
    }
}
