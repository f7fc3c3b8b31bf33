//! The host's lines about an episode, and how they join a detection.

use crate::episode::{Detection, Episode};
use crate::model::HostLine;
use crate::phrase::Phrase;
use crate::products::host_lines;
use crate::time::{Millis, SECOND, Span, SpanSet};

/// Tolerance when matching kernel lines to a server's. The clock is the same, but the kernel logs after a wait, or
/// late.
pub const SLACK: Millis = 15 * SECOND;

/// The lines whose own time meets one of `spans`.
pub fn during<'a>(episode: &Episode<'a>, spans: &SpanSet) -> Vec<HostLine<'a>> {
    /// Longest time that one sample of a host covers: sar's usual interval.
    const LONGEST_SAMPLE: Millis = 600 * SECOND;
    let Some(hull) = spans.hull().filter(|hull| hull.end.is_dated()) else { return Vec::new() };
    let lines = host_lines(episode.observations.cluster, episode.process, hull.pad(0, LONGEST_SAMPLE));
    lines.filter(|each| spans.meets(Span::ending(each.line.end(), each.line.length()))).collect()
}

pub fn undated<'a>(episode: &Episode<'a>) -> impl Iterator<Item = HostLine<'a>> + use<'a> {
    host_lines(episode.observations.cluster, episode.process, Span::ALWAYS)
        .take_while(|each| !each.line.end().is_dated())
}

impl<'a> Detection<'a> {
    /// Adds a reason, and puts the host's line second in the evidence, because only the first few lines are shown.
    pub(super) fn noting(mut self, why: Phrase, proof: HostLine<'a>) -> Self {
        if proof.line.is_citable() {
            self.evidence.insert(self.evidence.len().min(1), proof.line);
        }
        self.because(why)
    }

    /// The reason is known, so nobody need go and look for it.
    pub(super) fn settled_by(mut self, why: Phrase, proof: HostLine<'a>) -> Self {
        self.actions.retain(|action| !action.only_finds_out);
        self.noting(why, proof)
    }
}
