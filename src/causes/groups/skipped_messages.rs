//! The group was moved past messages that it had not read.

use std::collections::{BTreeSet, HashMap};

use crate::episode::group::{GroupDetection, GroupView, Spell};
use crate::episode::{Rule, Weight};
use crate::model::{Cause, GroupSignal, Sign};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{MINUTE, Millis};

/// Longest time from a refused offset to its reset, which follows after one more request.
const UNTIL_RESET: Millis = MINUTE;

pub static RULE: Rule = Rule { cause: Cause::SkippedMessages, in_a_group, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let detection = |spell: Spell<'a>| {
        let once = each_once(spell.signals());
        let messages: u64 = once.iter().copied().map(count).fold(0, u64::saturating_add);
        let gist = phrase!("skipped-gist", messages, topics = spell.topics());
        // Equal lines that name no queue count once, and may be about several.
        let is_exact = once.iter().copied().all(names_its_queue);
        let found = view.detection(&spell, gist, phrase!("skipped-why", messages, is_exact));
        let resets = view.signals(spell.span().pad(0, UNTIL_RESET), |sign| is_reset_after(sign, spell.first().sign));
        GroupDetection { is_ongoing: false, weight: Weight::Outage, ..found }
            .because(phrase!("skipped-ranges", ranges = Arg::list(once.into_iter().filter_map(range))))
            .citing(resets.first().map(|reset| reset.line))
    };
    // Some are in no single line. They are few, and last as long as the signals that they are made from.
    let skips: &[GroupSignal<'a>] = skips(&view.group.signals).leak();
    Spell::split(&Vec::from_iter(skips)).into_iter().map(detection).collect()
}

fn is_reset_after(sign: Sign, skip: Sign) -> bool {
    matches!((sign, skip), (Sign::OffsetReset { queue, .. }, Sign::Skipped { queue: skipped, .. }) if Some(queue) == skipped)
}

/// The logged skips, and resets of a refused offset to a later one. A reset to an earlier offset skips nothing.
fn skips<'a>(signals: &[GroupSignal<'a>]) -> Vec<GroupSignal<'a>> {
    let (mut refused, mut skips) = (HashMap::new(), Vec::new());
    for signal in signals {
        match signal.sign {
            Sign::Skipped { .. } => skips.push(*signal),
            Sign::OutOfRange { queue, offset } => _ = refused.insert((signal.witness, queue), (offset, signal)),
            Sign::OffsetReset { queue, offset: new } => {
                let Some((offset, refusal)) = refused.remove(&(signal.witness, queue)) else { continue };
                if new > offset && signal.at() - refusal.at() <= UNTIL_RESET {
                    skips.push(GroupSignal {
                        sign: Sign::Skipped { queue: Some(queue), offset, count: new - offset },
                        ..*refusal
                    });
                }
            }
            _ => {}
        }
    }
    skips.sort_by_key(GroupSignal::at);
    skips
}

/// The skips without duplicates. Members' lines are preferred: a broker's name no queue, and may come twice.
fn each_once<'a>(skips: &[&'a GroupSignal<'a>]) -> Vec<&'a GroupSignal<'a>> {
    let has_members_lines = skips.iter().copied().any(names_its_queue);
    let mut seen = BTreeSet::new();
    let is_new = |skip: &&GroupSignal<'a>| match skip.sign {
        Sign::Skipped { queue, offset, .. } => seen.insert((skip.witness, skip.topic, queue, offset)),
        _ => false,
    };
    skips.iter().copied().filter(|skip| names_its_queue(skip) == has_members_lines).filter(is_new).collect()
}

fn names_its_queue(skip: &GroupSignal<'_>) -> bool {
    matches!(skip.sign, Sign::Skipped { queue: Some(_), .. })
}

fn count(skip: &GroupSignal<'_>) -> u64 {
    if let Sign::Skipped { count, .. } = skip.sign { count } else { 0 }
}

fn range(skip: &GroupSignal<'_>) -> Option<Phrase> {
    let Sign::Skipped { queue, offset, count } = skip.sign else { return None };
    let place: Arg = match (skip.topic, queue) {
        (Some(topic), Some(queue)) if !queue.starts_with(topic.as_str()) => {
            phrase!("skipped-place", topic, queue).into()
        }
        (topic, queue) => queue.or(topic)?.into(),
    };
    let [from, to] = [offset, offset.saturating_add(count) - 1].map(|offset| Arg::term(offset.to_string()));
    Some(phrase!("skipped-range", place, from, to))
}
