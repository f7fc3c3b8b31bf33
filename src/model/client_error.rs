//! A failed attempt to send, as one line gives it.

use std::num::NonZeroU32;

use serde::Serialize;

use super::error_code::ErrorCode;
use super::name::{Name, topic_of};
use super::rejection::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ClientError {
    pub error: ErrorCode,
    pub logged_by: LoggedBy,
    /// A name, an address or a Kafka id.
    pub broker: Option<Name>,
    /// The name too, if `broker` is an address and the line has both.
    #[serde(skip)]
    pub broker_name: Option<Name>,
    /// The partition, if the line names one.
    pub topic: Option<Name>,
    #[serde(skip)]
    pub names_a_partition: bool,
    #[serde(skip)]
    pub reason: Option<Reason>,
    /// Its wording is used only for what was never sent.
    #[serde(skip)]
    pub never_left: bool,
    #[serde(skip)]
    pub retrying: Retrying,
    /// Equal for the attempts of one send, if the line has an id.
    #[serde(skip)]
    pub send: Option<NonZeroU32>,
    pub queue_size: Option<u16>,
    pub disk_percent: Option<u8>,
    /// How many lines it stands for, which is one but in a storm.
    #[serde(skip)]
    pub lines: u16,
    /// In a storm, how many of those were the first failure of their send.
    #[serde(skip)]
    pub first_tries: Option<u16>,
}

impl ClientError {
    pub fn new(error: ErrorCode, logged_by: LoggedBy) -> Self {
        Self {
            error,
            logged_by,
            broker: None,
            broker_name: None,
            topic: None,
            names_a_partition: false,
            reason: None,
            never_left: false,
            retrying: Retrying::NotSaid,
            send: None,
            queue_size: None,
            disk_percent: None,
            lines: 1,
            first_tries: None,
        }
    }

    pub fn on_partition(self, partition: Option<Name>) -> Self {
        Self { topic: partition, names_a_partition: partition.is_some(), ..self }
    }

    pub fn topic_name(&self) -> Option<&'static str> {
        let named = self.topic?.as_str();
        Some(if self.names_a_partition { topic_of(named) } else { named })
    }
}

/// What a line says of the other attempts of its send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Retrying {
    NotSaid,
    /// Another attempt follows.
    Follows,
    /// Another follows, and its line will have one less. Only the lowest byte of the count is kept.
    Countdown(u8),
    GaveUpAfter(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LoggedBy {
    /// The client library: one attempt, which may be retried.
    Library,
    /// A framework between the two, which repeats what the application is about to be told.
    Framework,
    /// The application: the send has failed for good.
    Application,
}
