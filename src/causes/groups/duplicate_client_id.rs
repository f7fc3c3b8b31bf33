//! Two members go by the same name, and so take the same queues.

use std::collections::BTreeMap;

use crate::episode::group::{GroupDetection, GroupView, lives};
use crate::episode::{Reading, Rule};
use crate::model::{Cause, GroupSignal, Name, Note, Sign};
use crate::phrase::phrase;
use crate::products::notes;
use crate::time::{Millis, SECOND, Span};

/// Longest overlap that a dead connection explains: a broker keeps one for 120 s, and checks every 10 s.
const UNTIL_EXPIRY: Millis = 130 * SECOND;

pub static RULE: Rule = Rule { cause: Cause::DuplicateClientId, in_a_group, reading: Reading::Misses, ..Rule::PLAIN };

struct Connection<'a> {
    member: Name,
    joined: &'a GroupSignal<'a>,
    span: Span,
}

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    if !view.group.signals.iter().any(|signal| matches!(signal.sign, Sign::Joined { shares_by_client: true, .. })) {
        return Vec::new();
    }
    let mut by_client: BTreeMap<_, Vec<Connection<'a>>> = BTreeMap::new();
    for life in lives(&view.group.signals) {
        if let Some(joined @ &GroupSignal { sign: Sign::Joined { member, client, shares_by_client: true }, .. }) =
            life.joined
        {
            by_client.entry((client, joined.witness)).or_default().push(Connection {
                member,
                joined,
                span: life.span(),
            });
        }
    }
    let mut found: Vec<GroupDetection<'a>> = Vec::new();
    for ((client, _), connections) in by_client {
        for collision in connections.windows(2).filter_map(|pair| collision(view, client, &pair[0], &pair[1])) {
            // Every broker sees it.
            if found.iter().all(|known| !known.spans.meets(collision.span())) {
                found.push(collision);
            }
        }
    }
    found
}

fn collision<'a>(
    view: &GroupView<'a>,
    client: Name,
    first: &Connection<'a>,
    second: &Connection<'a>,
) -> Option<GroupDetection<'a>> {
    let witness = first.joined.witness;
    let broker = &view.observations.cluster.processes[witness];
    // The line that ended the first may be in a part of the log that is missing.
    let logged = broker.coverage.any().meeting(first.joined.span()).next()?;
    let both = first.span.intersect(second.span)?.intersect(logged).filter(|both| both.length() > UNTIL_EXPIRY)?;
    // A broker that dies logs no end to its connections.
    let restart = notes(broker, Span::new(first.span.start, both.end)).find(|(note, _)| *note == Note::Started);
    let span = Span::new(both.start, restart.map_or(both.end, |(_, line)| line.end()));
    if span.length() <= UNTIL_EXPIRY {
        return None;
    }
    let why = phrase!("duplicate-why", client, first = first.member, second = second.member, length = span.length());
    let found = GroupDetection::seen_by(witness, None, span, phrase!("duplicate-gist", client), why);
    Some(GroupDetection { is_ongoing: span.end == logged.end, ..found }.citing([first.joined.line, second.joined.line]))
}
