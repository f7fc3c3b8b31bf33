//! What one line says about a group, in words that hold for any product.

use std::collections::BTreeSet;

use serde::Serialize;

use super::name::Name;
use super::role::System;
use crate::time::Millis;

/// What one line says about a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct GroupNews {
    /// `None` if the line names only the topic.
    pub group: Option<Name>,
    pub topic: Option<Name>,
    #[serde(flatten)]
    pub sign: Sign,
}

/// A `member` is one connection or session, and its `client` the name that outlives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "sign", rename_all = "kebab-case")]
pub enum Sign {
    // Who is in it.
    Joined {
        member: Name,
        client: Name,
        /// The queues are shared out by that name, so no two members may have the same.
        #[serde(skip)]
        shares_by_client: bool,
    },
    Left {
        member: Name,
        trigger: Trigger,
    },
    /// A member that had left is back without a restart, as after a poll that took too long.
    CameBack,
    /// Its last member is gone.
    Emptied,
    Rebalancing {
        trigger: Trigger,
        /// Every member logs the same one.
        generation: Option<u32>,
    },
    Rebalanced,

    // What it subscribes to.
    TopicDropped,
    FilterChanged {
        old: Name,
        new: Name,
    },
    NoSuchTopic,
    Refused,

    // How it gets on.
    /// A member stops fetching from a queue, since `waiting` messages from `offset` on await its listener.
    BufferFull {
        queue: Name,
        offset: u64,
        waiting: u32,
    },
    /// The message at `offset` keeps a queue from moving on.
    Blocked {
        queue: Name,
        offset: u64,
        how: Blockage,
    },
    /// The last message that it fetched from a queue was this old.
    ReadsOldMessages {
        age_ms: Millis,
    },
    /// A member took too long between two polls.
    PollOverrun,
    /// A message was not finished in the time for which it was lent, and is delivered again.
    FinishedTooLate,
    ListenerThrew {
        exception: Option<Name>,
    },
    DeadLetter,
    FirstDeadLetter,

    // Where it reads.
    OutOfRange {
        queue: Name,
        offset: u64,
    },
    OffsetReset {
        queue: Name,
        offset: u64,
    },
    Skipped {
        queue: Option<Name>,
        offset: u64,
        count: u64,
    },

    // Transactions.
    TransactionUndecided,
    NobodyToAsk,
    TransactionDiscarded,
}

/// What set off a rebalance, or why a member left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trigger {
    Join,
    /// The member said that it was leaving.
    Leave,
    PollTimeout,
    /// Its heartbeats stopped.
    Silence,
    ConnectionLost,
    /// A member's subscription or its topics' partitions changed.
    Change,
    NotLogged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blockage {
    /// Thousands of later messages finished before it.
    Overtaken,
    /// The listener did not return within the consume timeout.
    TimedOut,
    /// An orderly listener failed on it, and tries again.
    Retried,
}

/// A group's backlog, as the product's own tool printed it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Lag {
    pub system: System,
    /// `None` if the output names only its topics.
    pub group: Option<Name>,
    pub topics: BTreeSet<Name>,
    pub messages: u64,
}

impl GroupNews {
    pub fn of(group: Option<Name>, sign: Sign) -> Self {
        Self { group, topic: None, sign }
    }

    pub fn on(self, topic: Option<Name>) -> Self {
        Self { topic, ..self }
    }
}

impl Sign {
    pub fn is_a_poll_overrun(self) -> bool {
        matches!(self, Self::PollOverrun | Self::Left { trigger: Trigger::PollTimeout, .. })
    }

    /// Transactions are a producer group's, and everything else a consumer group's.
    pub fn is_a_producers(self) -> bool {
        matches!(self, Self::TransactionUndecided | Self::NobodyToAsk | Self::TransactionDiscarded)
    }
}
