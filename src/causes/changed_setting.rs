//! A broker began to fail sends as one of its settings was changed.

use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, UNTIL_CLIENTS_KNOW, Weight};
use crate::model::{Action, Cause, LineRef, Note, SettingChange, Symptom};
use crate::phrase::{Arg, phrase};
use crate::products::{notes, product_of};
use crate::time::{Span, SpanSet};

/// Fewest failed attempts needed to blame a changed setting. One or two can be chance.
const FEWEST_ERRORS: usize = 3;

pub static RULE: Rule = Rule {
    cause: Cause::ChangedSetting,
    roots: &[Symptom::ReadOnly],
    confirm: |episode, times| failing_sends(episode).or_else(|| read_only(times)),
    ..Rule::LAST_RESORT
};

fn read_only(times: SignalSet<'_>) -> Option<Detection<'_>> {
    let times = times.if_any()?;
    let found = Detection::of(&times, Weight::Notable, phrase!("read-only-why", length = times.spans().total()));
    // One that is still read-only is so until the logs end, and has no time after it.
    let found = Detection { is_undone: true, ..found };
    Some(found.claiming(|who| phrase!("read-only-claim", who)).find_out(phrase!("read-only-check")))
}

fn failing_sends<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let (first, last) = (episode.attempts.first()?.end(), episode.attempts.last()?.end());
    if episode.attempt_count() < FEWEST_ERRORS {
        return None;
    }
    let product = product_of(episode.process);
    let just_before = changes(episode, Span::ending(first, UNTIL_CLIENTS_KNOW));
    let (change, line) = just_before.max_by_key(|(change, _)| product.effect_of(*change).is_some())?;
    let mut since = changes(episode, Span::new(line.end(), last + UNTIL_CLIENTS_KNOW));
    let undone = since.find(|(later, its_line)| later.key == change.key && *its_line != line).map(|(_, line)| line);
    if undone.is_some_and(|undone| undone.end() + UNTIL_CLIENTS_KNOW < last) {
        return None;
    }
    let effect = product.effect_of(change);
    // An operator also changes settings because of trouble that has not reached the clients yet.
    let is_sure = effect.is_some() || undone.is_some();

    let time = |line: LineRef<'_>| episode.observations.cluster.time_of_day(line.end());
    let why =
        phrase!("changed-setting-why", attempts = episode.attempt_count(), time = time(line), change = change.phrase());
    let set_it_back = Action::now(phrase!("changed-setting-undo"));
    let set_it_back = product.undoing(set_it_back, change, episode.process, episode.observations.cluster);
    let spans = SpanSet::bridging(episode.attempts.iter().map(|attempt| attempt.reach()), UNTIL_CLIENTS_KNOW);
    Some(
        Detection { is_undone: undone.is_some(), ..Detection::during(spans, Weight::Notable, why) }
            .claiming(|who| phrase!("changed-setting-claim", who, key = Arg::term(change.key.as_str())))
            .because(effect)
            .because(undone.map(|line| phrase!("changed-setting-undone", time = time(line))))
            .citing([line].into_iter().chain(undone))
            .at_most(if is_sure { Confidence::High } else { Confidence::Low })
            .advising((is_sure && undone.is_none()).then_some(set_it_back)),
    )
}

fn changes<'a>(episode: &Episode<'a>, span: Span) -> impl Iterator<Item = (SettingChange, LineRef<'a>)> {
    notes(episode.process, span).filter_map(|(note, line)| match note {
        Note::SettingChanged(change) => Some((change, line)),
        _ => None,
    })
}
