//! Drops lines that were handed over twice: in a backup, in standard output, or pasted again further down.

use std::collections::HashMap;

use super::place::OUT_OF_ORDER;
use super::{Fact, LogFile};
use crate::parse::Kind;
use crate::time::{Instant, MINUTE, Millis, SECOND};

/// `facts` are sorted by their end. Equal lines in one stretch of one file are real repeats and all stay.
pub fn drop_copies(facts: &mut Vec<Fact>, files: &[LogFile]) {
    let source = |fact: &Fact| (fact.when.file, fact.when.stretch);
    // Files that only touch, give or take lines out of order, are one log that rotated.
    let may_copy = |a: u32, b: u32| match (files[a as usize].span, files[b as usize].span) {
        (Some(a), Some(b)) => a.intersect(b).is_some_and(|both| both == a || both == b || both.length() > OUT_OF_ORDER),
        _ => true,
    };
    let mut is_copy = Vec::with_capacity(facts.len());
    for moment in facts.chunk_by(|a, b| a.end() == b.end()) {
        if moment.iter().all(|fact| source(fact) == source(&moment[0])) {
            is_copy.resize(is_copy.len() + moment.len(), false);
            continue;
        }
        // For each event, the sources that hold it, with how often each does and how many of those are kept.
        let mut seen: HashMap<_, Vec<(_, usize, usize)>> = HashMap::new();
        for fact in moment {
            let counts = seen.entry((&fact.kind, fact.duration_ms.to_bits())).or_default();
            if counts.last().is_none_or(|(last, ..)| *last != source(fact)) {
                counts.push((source(fact), 0, 0));
            }
            let Some(((_, held, kept), others)) = counts.split_last_mut() else { continue };
            let overlapping = others.iter().filter(|((file, _), ..)| may_copy(*file, fact.when.file));
            *held += 1;
            let is_new = *held > overlapping.map(|(.., kept)| kept).sum();
            *kept += usize::from(is_new);
            is_copy.push(!is_new);
        }
    }
    let mut is_copy = is_copy.into_iter();
    facts.retain(|_| !is_copy.next().unwrap_or(false));
    drop_second_timeout_lines(facts);
    drop_partial_minutes(facts);
}

/// A copy that begins within a minute of stats.log sums fewer of its lines, so it does not equal the original.
fn drop_partial_minutes(facts: &mut Vec<Fact>) {
    let minute = |fact: &Fact| match &fact.kind {
        Kind::Traffic(traffic) => {
            Some(((fact.end().0 / MINUTE, traffic.puts?), traffic.put_bytes.saturating_add(traffic.get_bytes)))
        }
        _ => None,
    };
    let mut fullest = HashMap::new();
    for (key, bytes) in facts.iter().filter_map(minute) {
        fullest.entry(key).and_modify(|most: &mut u64| *most = bytes.max(*most)).or_insert(bytes);
    }
    facts.retain(|fact| {
        minute(fact).is_none_or(|(key, bytes)| fullest.get(&key) == Some(&bytes) && fullest.remove(&key).is_some())
    });
}

/// ZooKeeper's client up to 3.5 logs each timeout twice, as a warning and as information. On a starved host the second
/// line can be most of a minute late, but it is still the next one.
fn drop_second_timeout_lines(facts: &mut Vec<Fact>) {
    let mut first: Option<(Instant, Millis, u32, u32)> = None;
    facts.retain(|fact| {
        if fact.kind != Kind::SessionTimeout {
            return true;
        }
        let is_second = first.is_some_and(|(end, silence, file, line)| {
            let is_next_line = fact.when.file == file && fact.line.saturating_sub(line) == 1;
            silence == fact.length() && (is_next_line || fact.end() - end <= SECOND)
        });
        first = (!is_second).then(|| (fact.end(), fact.length(), fact.when.file, fact.line));
        !is_second
    });
}
