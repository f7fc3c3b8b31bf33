//! The members of one group ask for different topics, or for different tags.

use std::collections::BTreeSet;

use crate::episode::group::{GroupDetection, GroupView, Life, Spell, lives};
use crate::episode::{Reading, Rule, Weight};
use crate::model::{Cause, Name, Sign};
use crate::phrase::{Arg, phrase};
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// Fewest drops of a topic for a mismatch. A change of topics drops it once, a mismatch at each heartbeat (30 s).
const FEWEST_DROPS: usize = 3;
const SHORTEST: Millis = MINUTE;
const HEARTBEAT: Millis = 30 * SECOND;
/// Longest mismatch that a rolling deployment explains. Old and new members disagree until it ends.
const LONGEST_DEPLOYMENT: Millis = 10 * MINUTE;
/// A member that joined more than this before a mismatch is an old one: a new one disagrees from its first heartbeat.
const JOINING: Millis = 5 * SECOND;

pub static RULE: Rule =
    Rule { cause: Cause::MismatchedSubscriptions, in_a_group, reading: Reading::Misses, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let drops = view.spells(|sign| sign == Sign::TopicDropped);
    let changes = view.spells(|sign| matches!(sign, Sign::FilterChanged { .. }));
    if drops.is_empty() && changes.is_empty() {
        return Vec::new();
    }
    let lives = lives(&view.group.signals);
    let of_topics = drops.iter().filter_map(|spell| different_topics(view, spell));
    let of_filters = changes.iter().filter_map(|spell| different_filters(view, spell, &lives));
    let with_members = |found: GroupDetection<'a>| {
        let present = lives.iter().filter(|life| life.span().meets(found.span()));
        let clients: BTreeSet<Name> = present.filter_map(Life::client).collect();
        let unread = view.unread(found.span().pad(0, MINUTE));
        found
            .because((clients.len() > 1).then(|| phrase!("mismatch-members", clients = Arg::list(clients))))
            .because(unread)
    };
    of_topics.chain(of_filters).filter(|found| !is_a_deployment(found, &lives)).map(with_members).collect()
}

fn different_topics<'a>(view: &GroupView<'a>, spell: &Spell<'a>) -> Option<GroupDetection<'a>> {
    let (first, length) = (spell.first(), spell.span().length());
    let same = spell.signals().iter().filter(|drop| (drop.topic, drop.witness) == (first.topic, first.witness));
    if same.count() < FEWEST_DROPS || length < SHORTEST {
        return None;
    }
    let why = phrase!("mismatch-topics-why", topics = spell.topics(), times = spell.lines(), length);
    let found = view.detection(spell, phrase!("mismatch-topics-gist", topics = spell.topics()), why);
    Some(found.citing([spell.last().line]))
}

/// The broker then falls silent, and the members go on disagreeing until one of them leaves.
fn different_filters<'a>(view: &GroupView<'a>, spell: &Spell<'a>, lives: &[Life<'a>]) -> Option<GroupDetection<'a>> {
    let first = spell.first();
    let Sign::FilterChanged { old, new } = first.sign else { return None };
    let undone = Sign::FilterChanged { old: new, new: old };
    let back = spell.signals().iter().find(|change| change.sign == undone && change.topic == first.topic)?;
    let leavings = lives.iter().filter_map(|life| Some(life.left?.at()));
    let over = leavings.filter(|left| *left + HEARTBEAT >= spell.last().at()).min();
    let logged = view.observations.cluster.processes[first.witness].logged_span();
    let end = over.or(logged.map(|logged| logged.end)).unwrap_or(Instant::MIN).max(spell.last().at());

    let filters = || Arg::list([old, new]);
    let why = phrase!("mismatch-filters-why", topics = spell.topics(), filters = filters());
    let found = view.detection(spell, phrase!("mismatch-filters-gist", filters = filters()), why).citing([back.line]);
    Some(GroupDetection {
        spans: Span::new(first.at(), end).into(),
        is_ongoing: over.is_none(),
        weight: Weight::Outage,
        ..found
    })
}

/// Whether a deployment explains the mismatch: it soon ended, and an older member left meanwhile.
fn is_a_deployment(found: &GroupDetection<'_>, lives: &[Life<'_>]) -> bool {
    let was_replaced =
        |life: Span| life.start < found.span().start - JOINING && found.span().pad(0, HEARTBEAT).contains(life.end);
    !found.is_ongoing && found.span().length() < LONGEST_DEPLOYMENT && lives.iter().map(Life::span).any(was_replaced)
}
