//! Picks the way through a text: in parallel pieces, as one stream, or unwrapped into several.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::Scope;

use super::digest::{Digest, ReadSettings};
use super::format::Formats;
use super::lane::Lane;
use super::pieces::read_in_pieces;
use super::sharing::Shared;
use crate::input::{
    Entry, Export, Failing, GLANCE, LONGEST_RECORD, Label, MOST_STREAMS, Origin, Stream, Text, Unread, Unwrapper,
    for_each_block, last_record_start, stream_origins,
};
use crate::phrase::{Arg, phrase};

/// Collects the digests of one source.
pub struct Reader<'a> {
    formats: Formats<'a>,
    settings: &'a ReadSettings,
    progress: &'a AtomicU64,
    shared: &'a Shared,
    reported: u64,
    digests: Vec<Digest>,
}

impl<'a> Reader<'a> {
    pub fn new(formats: Formats<'a>, settings: &'a ReadSettings, progress: &'a AtomicU64, shared: &'a Shared) -> Self {
        Self { formats, settings, progress, shared, reported: 0, digests: Vec::new() }
    }

    pub fn finish(self, size: u64) -> Vec<Digest> {
        self.progress.fetch_add(size.saturating_sub(self.reported), Ordering::Relaxed);
        self.digests
    }

    pub fn read(&mut self, Entry { origin, text }: Entry<'_>, scope: &Scope<'a>) {
        let text = match text {
            Ok(text) => text,
            Err(reason) => return self.refuse(origin, reason),
        };
        let unwrapper = Unwrapper::detect(&text.head);
        if let Some(export) = Export::detect(&text.head, &unwrapper) {
            self.read_export(origin, text, export);
        } else if unwrapper.is_needed() {
            let digests = self.unwrapped(&origin, &mut text.head.as_slice().chain(text.rest), unwrapper);
            self.digests.extend(digests);
        } else if text.is_all_in_head() {
            let failure = text.rest.read(&mut [0]).err();
            self.digests
                .push(Lane::short(origin, text.head, self.formats, self.settings).into_digest(failure.as_ref()));
        } else if text.file.is_none() && self.shared.has_room() {
            self.share_if_small(origin, text, scope);
        } else {
            self.read_plain(origin, text);
        }
    }

    fn refuse(&mut self, origin: Origin, reason: Unread) {
        self.digests.push(Digest { origin, unread: Some(reason), ..Digest::default() });
    }

    fn read_export(&mut self, origin: Origin, text: Text<'_>, export: Export) {
        match export.straighten(text.head.as_slice().chain(text.rest)) {
            Ok((lines, _)) if lines.is_empty() => {
                self.refuse(origin, Unread::Problem(phrase!("export-without-records")))
            }
            Ok((lines, numbers)) => {
                let digests = self.unwrapped(&origin, &mut lines.as_slice(), Unwrapper::detect(&lines));
                self.digests
                    .extend(digests.into_iter().map(|digest| Digest { line_numbers: numbers.clone(), ..digest }));
            }
            Err(error) => self.refuse(origin, Unread::Problem(phrase!("file-not-read", error = &error))),
        }
    }

    fn read_plain(&mut self, origin: Origin, text: Text<'_>) {
        let mut lane = Lane::new(origin, &text.head, false, self.formats, self.settings);
        let digest = match text.file {
            Some(file) if lane.profile.is_worth_reading() && !lane.profile.layout.is_the_hosts() => {
                let outcome = read_in_pieces(file, &mut lane, self.settings, self.progress);
                self.reported += outcome.as_ref().unwrap_or(&0);
                lane.into_digest(outcome.err().as_ref())
            }
            _ => lane.read_to_the_end(&mut text.head.as_slice().chain(text.rest), self.settings),
        };
        self.digests.push(digest);
    }

    fn share_if_small(&mut self, origin: Origin, text: Text<'_>, scope: &Scope<'a>) {
        let Self { formats, settings, .. } = *self;
        let mut held = text.head;
        let outcome = text.rest.take(settings.piece_bytes).read_to_end(&mut held);
        let read = move |rest: &mut dyn Read| {
            let lane = Lane::new(origin, &held[..GLANCE], false, formats, settings);
            lane.read_to_the_end(&mut held.as_slice().chain(rest), settings)
        };
        match outcome {
            Ok(length) if (length as u64) < settings.piece_bytes => {
                self.shared.hand_over(scope, self.digests.len(), move || read(&mut io::empty()));
                self.digests.push(Digest::default());
            }
            outcome => self.digests.push(read(&mut Failing { reader: text.rest, failure: outcome.err() })),
        }
    }

    fn unwrapped(&self, origin: &Origin, text: &mut dyn Read, mut unwrapper: Unwrapper) -> Vec<Digest> {
        let (formats, settings) = (self.formats, self.settings);
        let named = |label: &Label| origin.below(label.file.as_deref().unwrap_or_default());
        let mut lanes: Vec<Option<Lane<'_>>> = Vec::new();
        let outcome = for_each_block(text, settings.block_bytes, |_, _| true, &mut |block| {
            unwrapper.feed(block);
            lanes.resize_with(unwrapper.streams.len(), || None);
            for (stream, lane) in unwrapper.streams.iter_mut().zip(&mut lanes) {
                // The empty lines that stand for those of other streams show nothing of this one.
                if stream.bytes > GLANCE {
                    let lane = lane.get_or_insert_with(|| {
                        Lane::new(named(&stream.label), &stream.head(), false, formats, settings)
                    });
                    hand_over_whole_records(stream, lane);
                }
            }
        });
        let mut digests = Vec::new();
        if let lines @ 1.. = unwrapper.lines_left_out {
            let problem = phrase!("too-many-streams", most = Arg::term(MOST_STREAMS.to_string()), lines);
            digests.push(Digest {
                origin: origin.clone(),
                unread: Some(Unread::Problem(problem)),
                ..Digest::default()
            });
        }
        let labels: Vec<&Label> = unwrapper.streams.iter().map(|stream| &stream.label).collect();
        let origins = stream_origins(origin, &labels);
        let is_among_programs = labels.iter().map(|label| &label.program).collect::<BTreeSet<_>>().len() > 1;
        for ((stream, lane), origin) in unwrapper.streams.into_iter().zip(lanes).zip(origins) {
            let Stream { label, pending, offset_seen, .. } = stream;
            let lane = match lane {
                Some(mut lane) => {
                    lane.take(&pending);
                    lane
                }
                None => Lane::short(named(&label), pending, formats, settings),
            };
            digests.push(Digest { origin, offset_seen, is_among_programs, ..lane.into_digest(outcome.as_ref().err()) });
        }
        digests
    }
}

fn hand_over_whole_records(stream: &mut Stream, lane: &mut Lane<'_>) {
    let overgrown = (stream.pending.len() > LONGEST_RECORD).then_some(stream.pending.len());
    if let Some(cut) = last_record_start(&stream.pending, lane.profile.boundary()).or(overgrown) {
        lane.take(&stream.pending[..cut]);
        stream.pending.drain(..cut);
    }
}
