//! The streams of one file on their way to a digest each.

use std::collections::BTreeSet;
use std::io;

use super::digest::{Digest, ReadSettings};
use super::format::Formats;
use super::lane::Lane;
use crate::input::{
    GLANCE, LONGEST_RECORD, MOST_STREAMS, Origin, Record, Stream, Streams, Unread, count_lines, last_record_start,
    stream_origins,
};
use crate::model::Name;
use crate::phrase::{Arg, phrase};

pub struct Lanes<'a> {
    origin: &'a Origin,
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    streams: Streams,
    /// For each stream, its lane once there has been enough to tell its layout, and the length at which it next gets more.
    lanes: Vec<(Option<Lane<'a>>, usize)>,
}

impl<'a> Lanes<'a> {
    pub fn new(origin: &'a Origin, streams: Streams, formats: Formats<'a>, settings: &'a ReadSettings) -> Self {
        Self { origin, formats, settings, streams, lanes: Vec::new() }
    }

    pub fn is_out_of_order(&self) -> bool {
        self.streams.is_out_of_order
    }

    pub fn add(&mut self, record: Record<'_>) {
        let Some(index) = self.streams.add(record) else { return };
        self.lanes.resize_with(self.streams.all.len(), || (None, GLANCE));
        let (stream, (lane, due)) = (&mut self.streams.all[index], &mut self.lanes[index]);
        if stream.text.len() < *due {
            return;
        }
        let lane = lane.get_or_insert_with(|| {
            let head = &stream.text[..stream.text.floor_char_boundary(GLANCE)];
            Lane::new(named(self.origin, stream), head, false, self.formats, self.settings)
        });
        let overgrown =
            (stream.text.len() > LONGEST_RECORD).then(|| stream.text.rfind('\n')).flatten().map(|end| end + 1);
        if let Some(cut) = last_record_start(stream.text.as_bytes(), lane.profile().boundary()).or(overgrown) {
            lane.take(&stream.text[..cut], Some(&stream.line_numbers));
            stream.line_numbers.drain(..count_lines(&stream.text.as_bytes()[..cut]) as usize);
            stream.text.drain(..cut);
        }
        *due = (GLANCE / 2).max(2 * stream.text.len());
    }

    pub fn finish(self, failure: Option<&io::Error>, was_sorted: bool) -> Vec<Digest> {
        let Self { origin, formats, settings, streams, lanes } = self;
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
        let programs = BTreeSet::from_iter(labels.iter().map(|label| (label.program, label.process_id)));
        let machines = BTreeSet::from_iter(labels.iter().filter_map(|label| label.machine()));
        let a_speaker = streams.all.iter().filter_map(|stream| stream.speaker.as_deref()).find(|id| !id.is_empty());
        for ((stream, (lane, _)), own_origin) in streams.all.iter().zip(lanes).zip(stream_origins(origin, &labels)) {
            let (text, line_numbers) = (&stream.text, Some(stream.line_numbers.as_slice()));
            let lane = match lane {
                Some(mut lane) => {
                    lane.take(text, line_numbers);
                    lane
                }
                None => Lane::short(named(origin, stream), text, line_numbers, formats, settings),
            };
            let (offset_seen, is_among_programs) = (stream.offset_seen(), programs.len() > 1);
            let mut digest = Digest { origin: own_origin, offset_seen, is_among_programs, ..lane.into_digest(failure) };
            if machines.len() > 1 && stream.label().machine().is_none() && digest.ends.is_some() {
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
