//! One thing that a log says.

use super::{Citation, Kind};
use crate::time::Stamp;

/// A short string that repeats (a topic, an address, a key), stored once.
pub type Name = ustr::Ustr;

/// `When` is a [`Stamp`] until the file's clock is known. Either way it marks the event's end.
#[derive(Clone, Debug)]
pub struct Event<When> {
    pub when: When,
    /// Zero for an event that has no length.
    pub duration_ms: f64,
    pub line: u32,
    pub writer: Writer,
    pub kind: Kind,
    /// A piece of the line, to be shown only through `quote`. Of many like events in a minute, only those that could be cited keep it.
    pub text: Option<Box<str>>,
}

/// The kind of program that writes a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writer {
    RocketBroker,
    NameServer,
    KafkaServer,
    ZooKeeper,
    RocketClient,
    KafkaClient,
    /// Any of them: the rest of the file decides.
    Jvm,
    Collector,
}

/// Where parsers put events. `text` is borrowed, so a sink that drops it pays nothing.
pub trait Sink {
    fn push(&mut self, event: Event<Stamp>, text: Citation<'_>);
}
