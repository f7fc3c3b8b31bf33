//! The streams of one file on their way to a digest each.

use std::collections::BTreeSet;
use std::io;

use rayon::prelude::*;

use super::digest::{Digest, Reading};
use super::lane::Lane;
use crate::input::{GLANCE, MOST_STREAMS, Origin, Record, Stream, Streams, Unread, stream_origins};
use crate::model::Name;
use crate::phrase::{Arg, phrase};

/// The streams are scanned side by side each time that they have a block each, or this many between them.
const MOST_BLOCKS_AT_ONCE: usize = 32;

pub struct Lanes<'a> {
    origin: &'a Origin,
    reading: Reading<'a>,
    streams: Streams,
    /// For each stream, its lane once there has been enough to tell its layout.
    lanes: Vec<Option<Lane<'a>>>,
    /// How much text the streams have been given since the lanes last took theirs.
    waiting: usize,
}

impl<'a> Lanes<'a> {
    pub fn new(origin: &'a Origin, streams: Streams, reading: Reading<'a>) -> Self {
        Self { origin, reading, streams, lanes: Vec::new(), waiting: 0 }
    }

    pub fn is_out_of_order(&self) -> bool {
        self.streams.is_out_of_order
    }

    pub fn add(&mut self, record: &Record<'_>) {
        self.streams.add(record);
        self.waiting += record.text.len();
        if self.waiting >= self.streams.all.len().min(MOST_BLOCKS_AT_ONCE) * self.reading.settings.block_bytes {
            self.take_whole_records();
        }
    }

    fn take_whole_records(&mut self) {
        self.waiting = 0;
        self.lanes.resize_with(self.streams.all.len(), || None);
        let streams = self.streams.all.par_iter_mut().zip(&mut self.lanes);
        streams.filter(|(stream, lane)| lane.is_some() || stream.text.len() >= GLANCE).for_each(|(stream, lane)| {
            let head = &stream.text[..stream.text.floor_char_boundary(GLANCE)];
            let lane = lane.get_or_insert_with(|| Lane::new(named(self.origin, stream), head, false, self.reading));
            stream.hand_over(lane.profile().boundary(), |text, line_numbers| lane.take(text, Some(line_numbers)));
        });
    }

    pub fn finish(mut self, failure: Option<&io::Error>, was_sorted: bool) -> Vec<Digest> {
        self.take_whole_records();
        let Self { origin, reading, streams, lanes, .. } = self;
        let problem = |reason| Digest::unread(origin.clone(), Unread::Problem(reason));
        let mut digests = Vec::new();
        if let lines @ 1.. = streams.records_left_out {
            digests.push(problem(phrase!("too-many-streams", most = Arg::term(MOST_STREAMS.to_string()), lines)));
        }
        if streams.is_out_of_order && !was_sorted {
            digests.push(problem(phrase!("export-not-sorted")));
        }
        if streams.all.is_empty() {
            digests.push(problem(
                failure.map_or(phrase!("export-without-records"), |error| phrase!("file-not-read", error)),
            ));
        }

        let labels = Vec::from_iter(streams.all.iter().map(Stream::label));
        let named_ones = labels.iter().filter(|label| label.program.or(label.machine()).is_some());
        let programs = BTreeSet::from_iter(named_ones.map(|label| (label.program, label.process_id)));
        let machines = BTreeSet::from_iter(labels.iter().filter_map(|label| label.machine()));
        let a_speaker = streams.all.iter().filter_map(|stream| stream.speaker.as_deref()).find(|id| !id.is_empty());
        for ((stream, lane), own_origin) in streams.all.iter().zip(lanes).zip(stream_origins(origin, &labels)) {
            let (text, line_numbers) = (&stream.text, Some(stream.line_numbers.as_slice()));
            let lane = match lane {
                Some(mut lane) => {
                    lane.take(text, line_numbers);
                    lane
                }
                None => Lane::short(named(origin, stream), text, line_numbers, reading),
            };
            let (offset_seen, is_among_programs) = (stream.offset_seen(), programs.len() > 1);
            let mut digest = Digest { origin: own_origin, offset_seen, is_among_programs, ..lane.into_digest(failure) };
            let is_a_log = digest.ends.is_some() || !digest.events.is_empty();
            if machines.len() > 1 && stream.label().machine().is_none() && is_a_log {
                digest = problem(phrase!("records-without-a-host", lines = digest.lines));
            } else if let (Some(own), Some(any)) = (stream.speaker.as_deref(), a_speaker) {
                // A guess at whose start or stop such a line is could invent a crash. Its warnings are the host's anyway.
                if own.is_empty() {
                    digest.events.clear();
                    digest.unread = Some(Unread::Problem(phrase!("lines-without-a-broker", lines = digest.lines)));
                }
                digest.speaker = Some(Name::from(if own.is_empty() { any } else { own }));
            }
            digests.push(digest);
        }
        digests
    }
}

/// Where a stream would lie, as far as its name tells what it is.
fn named(file: &Origin, stream: &Stream) -> Origin {
    file.below(stream.label().file.unwrap_or_default())
}
