//! Puts a file's notices on the shared time axis, and drops those that were handed over twice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::{Notice, Owner, Remark, WordingKey};
use crate::read::{LogKind, Tallied};
use crate::time::{Instant, Span, Stamp};

/// Turns one file's tallies into notices. `dated` gives the instant of a stamp, if it has a date.
pub fn placed(
    wordings: Vec<Tallied>,
    file: usize,
    log: Option<&LogKind>,
    dated: impl Fn(Stamp) -> Option<Instant>,
) -> Vec<Notice> {
    let is_an_applications = log.is_some_and(|log| log.is_an_applications);
    let mut notices = Vec::new();
    for Tallied { remark, tallies } in wordings {
        if is_an_applications && is_the_applications_own(&remark) {
            continue;
        }
        notices.extend(tallies.into_iter().map(|tally| Notice {
            remark: remark.clone(),
            count: tally.count,
            span: dated(tally.first).zip(dated(tally.last)).map(|(first, last)| Span::new(first.min(last), last)),
            file,
            line: tally.line,
            quotes: tally.quotes,
        }));
    }
    notices
}

/// Whether the remark is about the application itself: a refused connection in its log may be to its database.
fn is_the_applications_own(remark: &Remark) -> bool {
    remark.system.is_none() && remark.wording.owner() != Some(Owner::User)
}

/// The notices of one process that fall in `window`, without copies, in order of time. One without a date can be from
/// any of the time that is `logged`, so it is only kept if the window has all of that.
pub fn settled(mut notices: Vec<Notice>, window: Span, logged: Option<Span>) -> Vec<Notice> {
    let has_it_all = logged.is_none_or(|logged| window.intersect(logged) == Some(logged));
    notices.retain(|notice| notice.span.map_or(has_it_all, |span| span.meets(window)));
    notices.sort_by_key(|notice| Reverse(notice.count));
    // A copy may begin later or end earlier than the original, but hardly both within the hour.
    let mut by_end: BTreeMap<(WordingKey, Instant), (usize, Span)> = BTreeMap::new();
    notices.retain(|notice| {
        let Some(span) = notice.span else { return true };
        let ends = [span.start, span.end].map(|end| (notice.remark.wording.key(), end));
        let holds_it = |(file, whole): &(usize, Span)| *file != notice.file && whole.intersect(span) == Some(span);
        if ends.iter().filter_map(|end| by_end.get(end)).any(holds_it) {
            return false;
        }
        by_end.extend(ends.map(|end| (end, (notice.file, span))));
        true
    });
    notices.sort_by_key(|notice| (notice.span.is_none(), notice.span, notice.file, notice.line));
    notices
}
