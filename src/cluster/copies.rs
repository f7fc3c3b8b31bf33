//! Drops lines that were handed over twice: in a backup, in standard output, or pasted again further down.

use std::collections::HashMap;

use super::deployment::Deployments;
use super::files::LogFile;
use crate::model::{Event, OUT_OF_ORDER, Shelf};
use crate::time::Millis;

/// Threads stamp a line and then wait their turn to write it, which hardly takes this long.
const BETWEEN_THREADS: Millis = 100;

/// Drops events that were read twice. `events` are those of one shelf, in order.
/// Equal lines in one stretch of one file are real repeats and all stay.
pub fn drop_copies(events: &mut Vec<Event>, files: &[LogFile], deployments: Deployments<'_>) {
    let mut is_copy = Vec::with_capacity(events.len());
    let mut originals = Vec::new();
    for moment in events.chunk_by(|a, b| a.end() == b.end()) {
        mark_copies(moment, files, &mut is_copy);
    }
    if events.first().is_some_and(|event| matches!(event.shelf(), Shelf::SendErrors | Shelf::Traffic | Shelf::Others)) {
        originals.extend(events.iter().enumerate().filter(|(index, _)| !is_copy[*index]));
    }
    for index in deployments.iter().flat_map(|deployment| deployment.repeats(&originals)) {
        is_copy[index] = true;
    }
    if is_copy.contains(&true) {
        let mut is_copy = is_copy.into_iter();
        events.retain(|_| is_copy.next() == Some(false));
    }
}

/// One stretch of one file, with how often it holds some event and how many of those are kept.
struct Holder {
    file: u32,
    stretch: u16,
    held: usize,
    kept: usize,
}

/// Appends to `is_copy`, for each event of one moment, whether it is a copy.
fn mark_copies(moment: &[Event], files: &[LogFile], is_copy: &mut Vec<bool>) {
    let source = |event: &Event| (event.when.file, event.when.stretch);
    let has_one_source = moment[1..].iter().all(|event| source(event) == source(&moment[0]));
    if has_one_source || matches!(moment, [a, b] if a.content() != b.content()) {
        is_copy.resize(is_copy.len() + moment.len(), false);
        return;
    }
    let mut by_content: HashMap<_, Vec<Holder>> = HashMap::new();
    for event in moment {
        let (holders, (file, stretch)) = (by_content.entry(event.content()).or_default(), source(event));
        if holders.last().is_none_or(|last| (last.file, last.stretch) != (file, stretch)) {
            holders.push(Holder { file, stretch, held: 0, kept: 0 });
        }
        let Some((own, others)) = holders.split_last_mut() else { continue };
        let overlapping =
            others.iter().filter(|other| may_copy(&files[other.file as usize], &files[file as usize], event));
        own.held += 1;
        let is_new = own.held > overlapping.map(|other| other.kept).sum();
        own.kept += usize::from(is_new);
        is_copy.push(!is_new);
    }
}

/// Whether two files overlap enough to be copies. If they only touch, apart from lines out of order, the log rotated.
fn may_copy(a: &LogFile, b: &LogFile, event: &Event) -> bool {
    let touching = if event.when.whole_seconds { OUT_OF_ORDER } else { BETWEEN_THREADS };
    match (a.span, b.span) {
        (Some(a), Some(b)) => a.intersect(b).is_some_and(|both| both == a || both == b || both.length() > touching),
        _ => true,
    }
}
