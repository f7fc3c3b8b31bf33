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
mod heaviest;
mod hit;
mod kept;
mod lane;
mod layout;
mod log_kind;
mod memory;
mod mixed;
mod needles;
mod pattern;
mod pieces;
mod profile;
mod reader;
mod recognise;
mod records;
mod remarks;
mod rules;
mod scan;
mod settings;
mod shapes;
mod sharing;
mod sweep;
mod tallies;
mod wording;

use std::sync::atomic::AtomicU64;

use rayon::prelude::*;

pub use catalogue::Catalogue;
pub use citation::{Citation, Sink, after_level, before_logger};
pub use digest::{Digest, ReadSettings};
pub use fields::{
    EPOCH_DIGITS, address, address_after, after, decimal, decimal_after, epoch_millis, find, has_any, id_list, ids_in,
    integer, integer_after, large_integer_after, leading_decimal, name, small_integer, word, word_after,
};
pub use format::{Format, Formats, Keep, Likeness, Summary};
pub use head::{GcText, Head, Hints};
pub use hit::{Found, Hit, Need, Table, Wanted, message};
pub use layout::{Layout, LineReader, NoticesOf, OWN_MARK, Search};
pub use log_kind::{Cover, LogKind};
pub use needles::Literals;
pub use recognise::{Recognised, by_its_events};
pub use records::told_lines;
pub use remarks::records_of_a_paste;
pub use rules::rules_in;
pub use scan::events_in;
pub use settings::AllowList;
pub use tallies::Tallied;

use crate::input::{self, Source};
use reader::Reader;
use sharing::Shared;

/// `progress` counts the bytes on disk that are done.
pub fn read(sources: &[Source], formats: Formats<'_>, settings: &ReadSettings, progress: &AtomicU64) -> Vec<Digest> {
    let digests_of = |source: &Source| {
        let shared = Shared::default();
        let mut digests = rayon::scope(|scope| {
            let mut reader = Reader::new(formats, settings, progress, &shared);
            input::open(source, &mut |entry| reader.read(entry, scope));
            reader.finish(source.size)
        });
        shared.put_in_place(&mut digests);
        digests
    };
    let mut digests: Vec<Digest> = sources.par_iter().with_max_len(1).flat_map_iter(digests_of).collect();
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

#[cfg(test)]
pub use {dense::Storm, examples::assert_examples};

// For the fuzz targets, which include this folder.
#[allow(unused_imports)]
pub use {lane::Lane, recognise::at_a_glance};
