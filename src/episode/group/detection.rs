//! What a cause reports of a group, beyond what it reports of a process.

use crate::episode::{Detection, Weight};
use crate::model::{Name, ProcessId};
use crate::phrase::Phrase;
use crate::time::Span;

pub type GroupDetection<'a> = Detection<'a, OfGroup>;

#[derive(Clone)]
pub struct OfGroup {
    /// The process whose log shows it best.
    pub witness: ProcessId,
    pub topic: Option<Name>,
    /// Its main figure in a few words, for a table.
    pub gist: Phrase,
    /// Nothing shows that the group itself is to blame, so trouble on a host at that time would explain it.
    pub may_be_a_victim: bool,
}

impl GroupDetection<'_> {
    pub fn seen_by(witness: ProcessId, topic: Option<Name>, span: Span, gist: Phrase, why: Phrase) -> Self {
        Self::new(span.into(), Weight::Notable, why, OfGroup { witness, topic, gist, may_be_a_victim: false })
    }

    pub fn a_victim_if(mut self, may_be_a_victim: bool) -> Self {
        self.of.may_be_a_victim = may_be_a_victim;
        self
    }
}
