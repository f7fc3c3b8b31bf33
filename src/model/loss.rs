//! Were acknowledged messages lost?

use schemars::JsonSchema;
use serde::Serialize;

use super::event::Event;
use super::line::LineRef;
use crate::phrase::Phrase;
use crate::time::Span;

/// From the least alarming to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LossStatus {
    NoneSeen,
    Unknown,
    Possible,
    Confirmed,
}

pub struct DataLoss<'a> {
    pub status: LossStatus,
    pub reason: Phrase,
    pub records: Option<u64>,
    /// Those of the lost records, where the lines name them.
    pub topics: Vec<&'static str>,
    pub evidence: Vec<LineRef<'a>>,
    /// From what led to it to the line that shows it.
    pub span: Span,
}

impl<'a> DataLoss<'a> {
    pub fn new(status: LossStatus, reason: Phrase, span: Span) -> Self {
        Self { status, reason, records: None, topics: Vec::new(), evidence: Vec::new(), span }
    }

    /// One that a single line shows.
    pub fn shown_by(event: &'a Event, status: LossStatus, reason: Phrase) -> Self {
        Self::new(status, reason, event.span()).citing([event])
    }

    pub fn citing(self, events: impl IntoIterator<Item = &'a Event>) -> Self {
        Self { evidence: events.into_iter().map(LineRef::of).collect(), ..self }
    }
}
