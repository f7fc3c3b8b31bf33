//! Members are slower than a limit that the group has set itself: the poll interval, or a message's invisible time.

use std::collections::BTreeSet;

use crate::episode::Confidence;
use crate::episode::group::{GroupDetection, GroupView, Spell};
use crate::model::{GroupSignal, Sign};
use crate::phrase::phrase;
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// Lines this close together, from the member or the coordinator, are about one overrun of the poll interval.
const ONE_OVERRUN: Millis = 2 * SECOND;
/// Longest gap between overruns of one episode. The poll interval is five minutes by default.
const BETWEEN_OVERRUNS: Millis = 15 * MINUTE;
/// Fewest returns of a member to report when no overrun is logged. A single one may be a change of subscription.
const FEWEST_RETURNS: usize = 2;
/// Fewest late batches worth reporting. One pause of the JVM makes one or two late.
const FEWEST_LATE: usize = 5;
const LATE_FOR: Millis = 30 * SECOND;

pub fn detect<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let polls = view.signals(Span::ALWAYS, |sign| sign.is_a_poll_overrun() || sign == Sign::CameBack);
    let polls = Spell::split_at(&polls, BETWEEN_OVERRUNS).into_iter().filter_map(|spell| late_polls(view, &spell));
    let leases =
        view.spells(|sign| sign == Sign::FinishedTooLate).into_iter().filter_map(|spell| late_messages(view, &spell));
    polls.chain(leases).map(|found| found.claiming(|who| phrase!("overrun-claim", who))).collect()
}

fn late_polls<'a>(view: &GroupView<'a>, spell: &Spell<'a>) -> Option<GroupDetection<'a>> {
    let logged: Vec<&GroupSignal<'a>> =
        spell.signals().iter().copied().filter(|signal| signal.sign.is_a_poll_overrun()).collect();
    let Some(first) = logged.first() else {
        let times = spell.lines();
        let found =
            view.detection(spell, phrase!("overrun-returns-gist", times), phrase!("overrun-returns-why", times));
        return (times >= FEWEST_RETURNS).then(|| found.at_most(Confidence::Medium));
    };
    // Two hosts' clocks need not agree, so the one that saw most of them counts.
    let seen_by = |witness| {
        let own = logged.iter().filter(|signal| signal.witness == witness);
        SpanSet::bridging(own.map(|signal| signal.span()), ONE_OVERRUN).len()
    };
    let witnesses: BTreeSet<_> = logged.iter().map(|signal| signal.witness).collect();
    let times = witnesses.into_iter().map(seen_by).max()?;
    let found = view.detection(spell, phrase!("overrun-polls-gist", times), phrase!("overrun-polls-why", times));
    Some(found.citing([first.line]))
}

fn late_messages<'a>(view: &GroupView<'a>, spell: &Spell<'a>) -> Option<GroupDetection<'a>> {
    let (times, length) = (spell.lines(), spell.span().length());
    if times < FEWEST_LATE || length < LATE_FOR {
        return None;
    }
    Some(view.detection(spell, phrase!("overrun-leases-gist", times), phrase!("overrun-leases-why", times, length)))
}
