//! A producer group never says how its transactions ended, so their messages are discarded.

use crate::episode::group::{GroupDetection, GroupView, Spell};
use crate::episode::{Rule, Weight};
use crate::model::{Cause, Sign};
use crate::phrase::phrase;
use crate::time::{MINUTE, Millis, Span};

/// How long a broker checks a transaction before it discards it: 15 checks, a minute apart at most.
const CHECKING: Millis = 15 * MINUTE;

pub static RULE: Rule = Rule { cause: Cause::UnresolvedTransactions, in_a_group, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let detection = |spell: Spell<'a>| {
        let checks = |answer| view.signals(spell.span().pad(CHECKING, 0), |sign| sign == answer);
        let (undecided, unanswered) = (checks(Sign::TransactionUndecided), checks(Sign::NobodyToAsk));
        let messages = spell.lines();
        let why = phrase!("unresolved-why", messages, topics = spell.topics());
        GroupDetection { weight: Weight::Outage, ..view.detection(&spell, phrase!("unresolved-gist", messages), why) }
            .because(undecided.first().map(|_| phrase!("unresolved-undecided", checks = undecided.len())))
            .because(unanswered.first().map(|_| phrase!("unresolved-nobody", checks = unanswered.len())))
            .citing(undecided.first().into_iter().chain(unanswered.first()).map(|check| check.line))
    };
    let discards = view.signals(Span::ALWAYS, |sign| sign == Sign::TransactionDiscarded);
    Spell::split_at(&discards, CHECKING).into_iter().map(detection).collect()
}
