//! The process ran on, but could not reach the others.

use crate::cluster::LARGEST_SKEW;
use crate::episode::{
    Check, Detection, Episode, Rule, SignalSet, Weight, is_a_small_part, outage_errors, stall_errors,
};
use crate::model::{Aspect, Cause, ErrorCode, Figure, Note, Signal, Symptom};
use crate::phrase::phrase;
use crate::products::notes;
use crate::time::{Millis, SECOND, Span, SpanSet};

/// Longest gap between timeouts of one silence. A client that avoids a failed broker still retries it within this.
const BETWEEN_TIMEOUTS: Millis = 10 * SECOND;

pub static RULE: Rule = Rule {
    cause: Cause::NetworkPartition,
    roots: &[Symptom::CutOff],
    effects: &[Symptom::MISSED],
    errors: outage_errors,
    rivals: &[Cause::GcPause, Cause::Freeze, Cause::Crash],
    confirm,
    rule_out,
    ..Rule::PLAIN
};

fn confirm<'a>(episode: &Episode<'a>, timeouts: SignalSet<'a>) -> Option<Detection<'a>> {
    let timeouts = timeouts.if_any()?;
    let spans = timeouts.spans();
    let expelled = episode.unexplained(&[Symptom::Expelled]).meeting(&spans);
    let towards_peers = timeouts.filter(|signal| signal.figure == Figure::Peer);
    let unanswered = unanswered_sends(episode, &spans);
    // With no other broker's log, its coordinator may as well have been down.
    // A broker that stood still times out on its coordinator too, as it wakes.
    let stood_still = !is_a_small_part(
        episode.unexplained(&[Symptom::Silence]).spans().total(),
        spans.union(&expelled.spans()).total(),
    );
    let is_alone_in_it = !stood_still
        && episode.peers().any(|(_, peer)| !peer.lacks_its_main_log)
        && (!expelled.is_empty() || timeouts.len() > 1);
    if towards_peers.is_empty() && unanswered.is_empty() && !is_alone_in_it {
        return None;
    }

    let mut found =
        Detection::of(&timeouts, Weight::Notable, phrase!("network-partition-why", timeouts = timeouts.len()));
    found.spans = found.spans.union(&unanswered);
    Some(
        found
            .because(
                (!unanswered.is_empty())
                    .then(|| phrase!("network-partition-unanswered", length = unanswered.longest())),
            )
            .citing(towards_peers.best_line())
            .citing(expelled.filter(|signal| signal.witness != episode.id).best_line())
            .doubted_if(expelled.is_empty())
            .find_out(phrase!("network-partition-check"))
            .prevent(phrase!("network-partition-redundant-links")),
    )
}

/// When it answered no send, around the times that it could not reach its coordinator.
fn unanswered_sends(episode: &Episode<'_>, cut_off: &SpanSet) -> SpanSet {
    let timeouts = episode.attempts.iter().filter(|attempt| attempt.waited_in_full);
    let silences = SpanSet::bridging(timeouts.map(|attempt| attempt.span()), BETWEEN_TIMEOUTS);
    // A client can stay stuck long after the network is back, which a new connection shows that it is.
    let until_reached = |silence: Span| {
        let since = cut_off.meeting(silence).last()?.end;
        let reached =
            notes(episode.process, Span::new(since, silence.end)).find(|(note, _)| *note == Note::ClientConnected);
        Some(Span::new(silence.start, reached.map_or(silence.end, |(_, line)| line.end())))
    };
    let unanswered: SpanSet = silences.iter().filter_map(until_reached).collect();
    let could_time_out = |signal: &Signal<'_>| {
        signal.symptom.is_down()
            || (signal.symptom.is_stall() && stall_errors(ErrorCode::Timeout, signal.span.length()))
    };
    if !unanswered.is_empty() || episode.signals.iter().any(could_time_out) {
        return unanswered;
    }
    // One timeout on the broker is too little to set a client's clock by, and nothing else explains a long silence.
    let near = cut_off.pad(LARGEST_SKEW, LARGEST_SKEW);
    silences.iter().filter(|silence| silence.length() >= BETWEEN_TIMEOUTS && near.meets(*silence)).collect()
}

fn rule_out(episode: &Episode<'_>, stalls: &SpanSet) -> Option<Check> {
    if !episode.program().holds_a_session {
        return None;
    }
    let timeouts = episode.seen(&[Symptom::CutOff]).meeting(stalls).len();
    if timeouts > 0 {
        return Some(Check::Possible(phrase!("maybe-partition", timeouts)));
    }
    episode.cleared_by(Aspect::Life, phrase!("no-partition-no-timeouts"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn timeouts_towards_the_coordinator_alone_prove_no_partition() {
        let cut_off =
            |figure| Scene::kafka().with_figure(Symptom::CutOff, figure, &[(0, 3), (20, 3), (40, 3)]).causes();
        assert_eq!([cut_off(Figure::Peer), cut_off(Figure::None)], [[Cause::NetworkPartition], [Cause::Undetermined]]);
    }
}
