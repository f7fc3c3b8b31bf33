//! The ways in which a process can be behind a failed attempt.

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

impl Route {
    /// The attempt itself is evidence against the process.
    pub fn is_direct(self) -> bool {
        self <= Self::OwnClient
    }
}
