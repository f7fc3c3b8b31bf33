//! Chooses the causes of an episode, and weighs their rivals, by the signatures alone.

use super::effects::{fills, with_effects};
use super::host::with_the_hosts_reason;
use super::table::RULES;
use super::undetermined;
use crate::episode::group::{GroupDetection, GroupView};
use crate::episode::{Check, Detection, Episode, Reading, Rule, SignalSet, is_a_small_part};
use crate::model::Cause;
use crate::phrase::phrase;
use crate::time::{Millis, SpanSet};

/// Where two causes can each explain the other's symptoms, the later rule wins if it lasts over this many times as
/// long.
const TO_OUTWEIGH: Millis = 2;

/// Runs the rules in order. Each cause takes the symptoms that it explains, and the rest stay in the episode.
pub fn contest<'a>(episode: &mut Episode<'a>) -> Vec<(&'static Rule, Detection<'a>)> {
    let mut found = Vec::new();
    for (place, &rule) in RULES.iter().enumerate().filter(|(_, rule)| !rule.is_a_last_resort) {
        let roots = undisputed_roots(rule, &RULES[place + 1..], &episode.left);
        if let Some(detection) = confirmed(rule, episode, roots) {
            episode.left = episode.left.without(&detection.explains);
            found.push((rule, detection));
        }
    }
    found
}

/// The first cause that fits an episode of what the contest has left.
pub fn last_resort<'a>(episode: &Episode<'a>) -> Option<(&'static Rule, Detection<'a>)> {
    let mut rules = RULES.iter().copied().filter(|rule| rule.is_a_last_resort).chain([&undetermined::RULE]);
    rules.find_map(|rule| Some((rule, detect(rule, episode)?)))
}

/// Runs the rules in order on a group, and leaves out what an earlier one has brought about.
pub fn group_contest<'a>(view: &GroupView<'a>) -> Vec<(&'static Rule, GroupDetection<'a>)> {
    let mut found: Vec<(&Rule, GroupDetection<'a>)> = Vec::new();
    for &rule in RULES {
        let roots = found.iter().filter(|(root, _)| matches!(root.reading, Reading::Misses | Reading::IsBlocked));
        let held_up: SpanSet = roots.map(|(_, root)| root.span()).collect();
        let is_an_effect = |new: &GroupDetection<'_>| rule.reading == Reading::FallsBehind && held_up.meets(new.span());
        found.extend((rule.in_a_group)(view).into_iter().filter(|new| !is_an_effect(new)).map(|new| (rule, new)));
    }
    found
}

/// The detection of one cause, with its effects, its product's advice and its host's reason.
pub fn detect<'a>(rule: &Rule, episode: &Episode<'a>) -> Option<Detection<'a>> {
    confirmed(rule, episode, episode.unexplained(rule.roots))
}

fn confirmed<'a>(rule: &Rule, episode: &Episode<'a>, roots: SignalSet<'a>) -> Option<Detection<'a>> {
    let mut found = with_effects(rule, episode, (rule.confirm)(episode, roots)?);
    found.actions.splice(..0, episode.advice(rule.cause));
    let mut found = with_the_hosts_reason(rule.cause, episode, found);
    // Stopping the harm comes before finding out more.
    found.actions.sort_by_key(|action| (action.when, action.only_finds_out));
    Some(found)
}

/// The rule's root symptoms, except those that a far longer cause explains, such as a slow flush inside a freeze.
fn undisputed_roots<'a>(rule: &Rule, later: &[&Rule], left: &SignalSet<'a>) -> SignalSet<'a> {
    let mut roots = left.of(rule.roots);
    let own_time = roots.spans().total();
    let is_another_kind = |other: &&&Rule| !other.roots.iter().any(|root| rule.roots.contains(root));
    for other in
        later.iter().filter(is_another_kind).filter(|other| rule.roots.iter().any(|root| other.leads_to(*root)))
    {
        let stalls = left.of(other.roots).spans();
        if !other.is_logged_in_part && stalls.total() > TO_OUTWEIGH * own_time {
            roots = roots.filter(|root| !(other.leads_to(root.symptom) && fills(&stalls, root.span)));
        }
    }
    roots
}

/// Whether `rival` could be behind what another cause has `found`. `None` if the logs cannot say.
pub fn weigh_rival(rival: Cause, episode: &Episode<'_>, found: &Detection<'_>) -> Option<Check> {
    let rule = RULES.iter().find(|rule| rule.cause == rival)?;
    let stalls = episode.seen(rule.roots).filter(|root| root.symptom.is_stall()).meeting(&found.spans);
    if stalls.is_empty() {
        return (rule.rule_out)(episode, &found.spans);
    }
    let (part, total) =
        (stalls.without(&found.explains).spans().intersection(&found.spans).total(), found.spans.total());
    Some(if part == 0 {
        Check::RuledOut(phrase!("rival-is-an-effect"))
    } else if is_a_small_part(part, total) {
        Check::RuledOut(phrase!("rival-small-part", part, total))
    } else {
        Check::Possible(phrase!("rival-large-part", part, total))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::{Aspect, Symptom};

    #[test]
    fn a_flush_inside_one_of_many_freezes_is_no_slow_disk() {
        let frozen =
            Scene::rocketmq().with(Symptom::Silence, &[(0, 3), (20, 3), (40, 3)]).with(Symptom::SlowFlush, &[(20, 3)]);
        assert_eq!(frozen.causes(), [Cause::Freeze]);
    }

    #[test]
    fn silences_that_each_come_with_a_flush_are_the_disks() {
        let slow = Scene::rocketmq()
            .with(Symptom::Silence, &[(0, 3), (20, 3), (40, 3)])
            .with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(slow.causes(), [Cause::SlowDisk]);
    }

    #[test]
    fn two_faults_at_different_times_are_both_found() {
        let both = Scene::rocketmq()
            .with(Symptom::Collecting, &[(10, 4)])
            .with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]);
        assert_eq!(both.causes(), [Cause::GcPause, Cause::SlowDisk]);
    }

    #[test]
    fn a_rival_is_ruled_out_only_by_a_log_that_would_show_it() {
        let weighed = |scene: Scene| {
            let mut episode = scene.with(Symptom::SlowFlush, &[(0, 3), (20, 3), (40, 3)]).episode();
            let (_, found) = contest(&mut episode).remove(0);
            weigh_rival(Cause::GcPause, &episode, &found)
        };
        assert!(matches!(weighed(Scene::rocketmq()), Some(Check::RuledOut(_))));
        assert!(matches!(weighed(Scene::rocketmq().without(Aspect::Gc)), Some(Check::Open(_))));
    }
}
