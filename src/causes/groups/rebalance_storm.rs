//! The group is shared out anew again and again, and not because it is being deployed.

use crate::episode::group::{GroupDetection, GroupView, Life, Spell, lives, rebalances};
use crate::episode::{Confidence, Reading, Rule};
use crate::model::{Cause, GroupSignal, Sign, Trigger};
use crate::phrase::{Arg, Phrase, phrase};
use crate::stats::commonest;
use crate::time::{Instant, MINUTE, Millis, SECOND, Span};

/// Fewest stays (a join, then a leave) in a row for a storm. A start, a deployment and its rollback make three.
const FEWEST_STAYS: usize = 4;
/// Least time per stay for a group that keeps emptying to count as a scheduled job, not a storm.
const JOB_INTERVAL: Millis = 30 * SECOND;
/// Rebalances that one change of members explains: two under the cooperative protocol, and sometimes a third.
const FOR_EACH_CHANGE: usize = 3;
const FEWEST_UNPROVOKED: usize = 10;
/// Fewest rebalances for a storm when no reason is logged: as many as the deployment of ten members takes.
const FEWEST_UNEXPLAINED: usize = 20;

/// Fewest rebalances for a storm when they block the group for long. A start and one dead member make two.
const FEWEST_LONG_ONES: usize = 3;
/// Least blocked time for such a storm: more than the one session of 45 s that a group waits for a dead member.
const LONG_BLOCKED: Millis = 60 * SECOND;
/// A rebalance waits for a member for `max.poll.interval.ms`. This is twice its default.
const LONGEST_REBALANCE: Millis = 10 * MINUTE;

pub static RULE: Rule = Rule { cause: Cause::RebalanceStorm, in_a_group, reading: Reading::IsBlocked, ..Rule::PLAIN };

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    rebalances(view).iter().filter_map(|spell| storm(view, spell)).collect()
}

fn storm<'a>(view: &GroupView<'a>, spell: &Spell<'a>) -> Option<GroupDetection<'a>> {
    let (times, span) = (spell.lines(), spell.span());
    let mut signals = view.signals(span.pad(SECOND, SECOND), |_| true);
    let overruns =
        signals.iter().filter(|signal| signal.sign.is_a_poll_overrun() || signal.sign == Sign::CameBack).count();
    signals.retain(|signal| signal.witness == spell.first().witness);
    let lives = lives(signals.iter().copied());
    let stays = stays_in_a_row(&lives);
    let emptied = signals.iter().filter(|signal| signal.sign == Sign::Emptied).count();
    let is_a_job = emptied >= stays.len() && span.length() >= JOB_INTERVAL * stays.len() as Millis;
    let reason = commonest(signals.iter().copied().filter_map(reason_of));
    let has_reasons = reason.is_some() || !lives.is_empty();

    let is_churn = stays.len() >= FEWEST_STAYS && !is_a_job;
    let changes: usize = lives.iter().map(|life| life.joined.iter().chain(&life.left).count()).sum();
    let fewest = if has_reasons { FEWEST_UNPROVOKED } else { FEWEST_UNEXPLAINED };
    let is_restless = times >= fewest && times > FOR_EACH_CHANGE * changes;
    // Then it is a slow consumer, and the rebalances are its doing.
    let is_for_slowness = overruns > 0 && 2 * overruns >= stays.len();
    let time_lost = time_lost(&view.signals(span.pad(SECOND, LONGEST_REBALANCE), |_| true), spell);
    let blocked = time_lost.unwrap_or(0);
    let is_mostly_blocked = times >= FEWEST_LONG_ONES && blocked >= LONG_BLOCKED && 2 * blocked >= span.length();
    if !(is_churn || is_restless || is_mostly_blocked) || is_for_slowness {
        return None;
    }

    let length = span.length();
    let found = view.detection(spell, phrase!("storm-gist", times, length), phrase!("storm-why", times, length));
    // A broker's trouble silences members. It does not make them leave in good order and come back as new ones.
    let may_be_a_victim = !(is_churn && reason == Some(Trigger::Leave));
    let found = GroupDetection { evidence: Vec::new(), ..found }
        .a_victim_if(may_be_a_victim)
        .because(time_lost.map(|length| phrase!("storm-time-lost", length)))
        .because(is_churn.then(|| who(&stays)))
        .because(reason.map(|trigger| phrase!("storm-reason", trigger = Arg::term(<&str>::from(trigger)))));
    let citable = |signal: &GroupSignal<'a>| Some(signal.line).filter(|line| line.is_citable());
    let comings_and_goings =
        [stays.iter().find_map(|stay| citable(stay.joined?)), stays.iter().find_map(|stay| citable(stay.left?))];
    let found = found.citing(comings_and_goings.into_iter().flatten()).citing([spell.last().line]);
    Some(if has_reasons { found } else { found.because(phrase!("storm-no-reasons")).at_most(Confidence::Low) })
}

/// The most stays that follow one another, each from a join to a leave.
fn stays_in_a_row<'a>(lives: &[Life<'a>]) -> Vec<Life<'a>> {
    let mut whole: Vec<&Life<'a>> = lives.iter().filter(|life| life.joined.is_some() && life.left.is_some()).collect();
    whole.sort_by_key(|life| life.span().end);
    let (mut stays, mut free_from) = (Vec::new(), Instant::MIN);
    for life in whole {
        if life.span().start >= free_from {
            free_from = life.span().end;
            stays.push(*life);
        }
    }
    stays
}

fn who(stays: &[Life<'_>]) -> Phrase {
    let client = commonest(stays.iter().filter_map(Life::client));
    let own = stays.iter().filter(|stay| stay.client() == client).count();
    if own >= FEWEST_STAYS {
        phrase!("storm-member", client, times = own)
    } else {
        phrase!("storm-member", client = None::<&str>, times = stays.len())
    }
}

/// The logged reason for a leave or a rebalance. Joins are ignored: one follows every leave, and gives no reason.
fn reason_of(signal: &GroupSignal<'_>) -> Option<Trigger> {
    match signal.sign {
        Sign::Left { trigger, .. } if trigger != Trigger::NotLogged => Some(trigger),
        Sign::Rebalancing { trigger: Trigger::Change, .. } => Some(Trigger::Change),
        _ => None,
    }
}

/// The total time spent rebalancing. `None` if no end of a rebalance is logged.
fn time_lost(signals: &[&GroupSignal<'_>], spell: &Spell<'_>) -> Option<Millis> {
    let (mut began, mut waits) = (None, Vec::new());
    for signal in signals.iter().filter(|signal| signal.witness == spell.first().witness) {
        match signal.sign {
            Sign::Rebalancing { .. } if signal.at() > spell.last().at() => break,
            Sign::Rebalancing { .. } => _ = began.get_or_insert(signal.at()),
            Sign::Rebalanced => waits.extend(began.take().map(|began| Span::new(began, signal.at()))),
            Sign::Emptied => began = None,
            _ => {}
        }
    }
    waits.into_iter().map(Span::length).reduce(|sum, length| sum + length)
}
