//! Settings that were changed around a fault, and whether that helped.

use std::collections::BTreeSet;

use super::suspect::Suspect;
use crate::model::{Attempt, Cause, ErrorCode, LineRef, Note, count_attempts};
use crate::phrase::{Arg, Phrase, Shown, at, phrase, time_of_day};
use crate::products::notes;
use crate::time::{DAY, HOUR, Instant, MINUTE, Millis, SECOND, Span};

/// A change this long before the trouble may have brought it on.
const RECENT_CHANGE: Millis = 15 * MINUTE;
/// Most changes to list, keeping the latest. `mqdoctor timeline` has the earlier ones.
const MOST_CHANGES: usize = 3;
/// Trouble that lasts this long after a change was not ended by it.
pub const ENOUGH_AFTERWARDS: Millis = 15 * SECOND;

pub fn changes(suspect: &Suspect<'_>) -> Vec<Phrase> {
    // Its own reasons tell the change, and no setting brings on or ends a stop.
    if matches!(suspect.cause(), Cause::ChangedSetting | Cause::Restart) {
        return Vec::new();
    }
    let describe = |(note, line): (Note<'_>, LineRef<'_>)| {
        let Note::SettingChanged(change) = note else { return None };
        let moment = suspect.episode.observations.cluster.moment(line.end(), true);
        let time = if suspect.span.length() > DAY / 2 { at(moment, Shown::DayAndMinute) } else { time_of_day(moment) };
        Some(phrase!("change-and-effect", time, change = change.phrase(), effect = effect(line.end(), suspect)))
    };
    // A script may make the same change again and again.
    let mut made = BTreeSet::new();
    let is_new = |(note, _): &(Note<'_>, _)| matches!(note, Note::SettingChanged(change) if made.insert(*change));
    let changes =
        Vec::from_iter(notes(suspect.episode.process, suspect.span.pad(RECENT_CHANGE, MINUTE)).filter(is_new));
    changes[changes.len().saturating_sub(MOST_CHANGES)..].iter().copied().filter_map(describe).collect()
}

fn effect(at: Instant, suspect: &Suspect<'_>) -> Phrase {
    // Trouble that comes and goes for hours is judged over all of them.
    let is_chronic = suspect.span.length() > 4 * RECENT_CHANGE;
    let judged = if is_chronic { suspect.span } else { Span::point(at).pad(RECENT_CHANGE, RECENT_CHANGE) };
    let near =
        suspect.linked(|_| true).filter(|attempt| judged.join(Span::point(at)).pad(0, SECOND).contains(attempt.end()));
    let (before, after): (Vec<_>, Vec<_>) = near.partition(|attempt| attempt.end() <= at);
    let common = |attempts: &[&Attempt<'_>]| -> BTreeSet<ErrorCode> {
        let with = |code| count_attempts(attempts.iter().copied().filter(|attempt| attempt.code() == code));
        let in_all = count_attempts(attempts.iter().copied());
        ErrorCode::ALL.iter().copied().filter(|code| 10 * with(*code) > in_all).collect()
    };
    let logs_end = suspect.episode.observations.cluster.span().map(|logs| logs.end);
    let went_on = suspect.span.end > at + ENOUGH_AFTERWARDS;
    if at < suspect.span.start {
        phrase!("change-came-first")
    } else if is_chronic && !before.is_empty() && !after.is_empty() {
        let a_day = |attempts, length: Millis| count_attempts(attempts) as f64 * DAY as f64 / length.max(HOUR) as f64;
        let errors = Arg::list(common(&after).difference(&common(&before)).copied());
        let (before, after) = (a_day(before, at - judged.start), a_day(after, judged.end - at));
        phrase!(
            "change-and-rates",
            helped = 2.0 * after < before,
            before = before.round(),
            after = after.round(),
            errors
        )
    } else if !after.is_empty() && common(&before) != common(&after) {
        phrase!("change-altered-the-errors", errors = Arg::list(common(&after)))
    } else if !after.is_empty() {
        phrase!("change-did-not-help")
    } else if logs_end.is_some_and(|end| end < at + ENOUGH_AFTERWARDS) {
        phrase!("change-too-soon")
    } else if !went_on {
        phrase!("change-at-the-end")
    } else if before.is_empty() {
        phrase!("change-left-the-stalls")
    } else {
        phrase!("change-ended-the-errors")
    }
}
