//! Reads every file once, in parallel, into a digest whose size follows the time span and the rare events.
//!
//! Most lines mean nothing, so nothing is done for each line: whole blocks are searched for the literals of the
//! messages that a [`Format`] names. The result does not depend on the thread count or on where blocks are cut.

mod catalogue;
mod citation;
mod dense;
mod digest;
#[cfg(test)]
mod examples;
mod fields;
mod fold;
mod format;
mod head;
mod hit;
mod kept;
mod lane;
mod lanes;
mod layout;
mod log_kind;
mod mixed;
mod needles;
mod pattern;
mod profile;
mod reader;
mod recognise;
mod records;
mod remarks;
mod rules;
mod scan;
mod searcher;
mod settings;
mod tallies;
mod view;
mod wording;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use catalogue::Catalogue;
pub use citation::{Citation, after_level, before_logger};
pub use digest::{Digest, ReadSettings};
pub use fields::{
    EPOCH_DIGITS, address, address_after, after, decimal, decimal_after, epoch_millis, find, has_any, id_list, ids_in,
    integer, integer_after, large_integer_after, name, small_integer, up_to, word, word_after,
};
pub use format::{Format, Formats, Keep, Likeness, Summary};
pub use head::{GcText, Head, Hints, holds_any};
pub use hit::{Found, Hit, Need, Table, Wanted, message};
pub use layout::{Layout, LineReader, NoticesOf, OWN_MARK, Search};
pub use log_kind::{Cover, LogKind};
pub use recognise::{Recognised, by_its_events};
pub use records::told_lines;
pub use remarks::records_of_a_paste;
pub use rules::rules_in;
pub use searcher::events_in;
pub use settings::AllowList;
pub use tallies::Tallied;
pub use view::{Place, SeenLine, Sought};

use crate::input::{self, Source};
#[cfg(not(feature = "fuzzing"))]
use digest::Reading;

pub fn read(sources: &[Source], formats: Formats<'_>, settings: &ReadSettings) -> Vec<Digest> {
    let digests_of = |source| read_source(source, Reading::first(formats, settings));
    // In a scope even a single file is read inside the pool, whose other threads can then help with it.
    let mut digests: Vec<Digest> =
        rayon::scope(|_| sources.par_iter().with_max_len(1).flat_map_iter(digests_of).collect());
    if settings.storm.is_on() {
        for digest in digests.iter_mut().filter(|digest| digest.awaits_folding) {
            dense::fold_afterwards(&mut digest.events);
            digest.awaits_folding = false;
        }
    }
    // The order of an archive's members must not matter.
    digests.sort_by(|a, b| (&a.origin.shown, &a.origin.steps).cmp(&(&b.origin.shown, &b.origin.steps)));
    digests
}

/// That brokers share a file, that a collector writes to it too, or that it is a server's after all, may only show at its
/// end. It is then read again.
fn read_source(source: &Source, first: Reading<'_>) -> Vec<Digest> {
    let (mut digests, guessing) = (Vec::new(), Reading { may_guess: source.can_be_read_again(), ..first });
    input::open(source, &mut |entry| digests.extend(guessing.read(entry)));
    let mut again = BTreeMap::new();
    for digest in digests.iter().filter(|_| source.can_be_read_again()) {
        let is_shared = digest.profile.as_ref().is_some_and(|profile| profile.hints.broker_id.is_some())
            && mixed::mixed_brokers(first.formats, digest).is_some();
        if is_shared || digest.unread_pause.is_some() || digest.was_mistaken_for_an_applications() {
            let second = again.entry(digest.origin.shown.clone()).or_insert(first);
            let speaker_of = first.formats.iter().find_map(|format| format.speaker_of_a_line());
            second.speaker_of = second.speaker_of.or(speaker_of.filter(|_| is_shared));
            second.further_on = digest.unread_pause.unwrap_or(second.further_on);
        }
    }
    if !again.is_empty() {
        digests.retain(|digest| !again.contains_key(&digest.origin.shown));
        input::open(source, &mut |entry| {
            if let Some(second) = again.get(&entry.origin.shown) {
                digests.extend(second.read(entry));
            }
        });
    }
    digests
}

#[cfg(test)]
pub use {dense::Storm, examples::assert_examples};

#[cfg(feature = "fuzzing")]
pub use {digest::Reading, lane::Lane, recognise::at_a_glance};
