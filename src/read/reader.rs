//! Picks the way through a text: as it is, or unwrapped into streams, and then in order of time if it is not.

use std::io::{self, Read};

use super::digest::{Digest, Reading};
use super::lane::Lane;
use super::lanes::Lanes;
use crate::input::{
    Entry, LARGEST_EXPORT, Origin, Seekable, Streams, Text, Wrapping, backwards, decode_block, oldest_first,
};

/// A packed or piped export cannot be read again, so up to this size it is held in case it turns out to need sorting.
const HELD_IN_CASE: u64 = 32 << 20;

impl Reading<'_> {
    pub fn read(self, Entry { origin, text }: Entry<'_>) -> Vec<Digest> {
        let text = match text {
            Ok(text) => text,
            Err(reason) => return vec![Digest::unread(origin, reason)],
        };
        let wrapping = Wrapping::detect(&text.head);
        if !wrapping.is_plain_text() || self.speaker_of.is_some() {
            return self.unwrapped(&origin, text, &wrapping);
        }
        let (is_short, start) = (text.is_all_in_head(), &text.head[wrapping.start.0 as usize..]);
        let head = decode_block(start);
        vec![if is_short {
            Lane::short(origin, &head, None, self).into_digest(text.rest.read(&mut [0]).err().as_ref())
        } else {
            let lane = Lane::new(origin, &head, false, self);
            lane.read_to_the_end(start.chain(text.rest), self.settings.block_bytes)
        }]
    }

    fn unwrapped(self, origin: &Origin, text: Text<'_>, wrapping: &Wrapping) -> Vec<Digest> {
        let (sample, block_bytes) = (wrapping.sample(&text.head), self.settings.block_bytes);
        let new_lanes = || Lanes::new(origin, Streams::new(&sample, self.speaker_of), self);
        let (mut held, mut failure) = (text.head, None);
        let mut is_all_held = false;
        if text.file.is_none() {
            let mut of_the_sample = Streams::new(&sample, None);
            sample.records().for_each(|record| of_the_sample.add(&record));
            let most = if of_the_sample.is_out_of_order { LARGEST_EXPORT as u64 } else { HELD_IN_CASE };
            let outcome = (&mut *text.rest).take(most).read_to_end(&mut held);
            (is_all_held, failure) = (!outcome.as_ref().is_ok_and(|length| *length as u64 == most), outcome.err());
        }
        let seekable = text.file.map(Seekable::File).or(is_all_held.then_some(Seekable::Held(&held)));

        let mut lanes = new_lanes();
        let rest: &mut dyn Read = if failure.is_none() { text.rest } else { &mut io::empty() };
        let mut outcome = wrapping.for_each_block(held.as_slice().chain(rest), block_bytes, |block| {
            block.records().for_each(|record| lanes.add(&record));
            !lanes.is_out_of_order() || seekable.is_none()
        });
        if let Some(text) = seekable.filter(|_| lanes.is_out_of_order()) {
            let (mut is_reversed, mut traces_upside_down) = (true, 0);
            lanes = new_lanes();
            outcome = backwards(text, wrapping, block_bytes, |block| {
                block.records().rev().for_each(|record| lanes.add(&record));
                traces_upside_down += block.traces_upside_down();
                is_reversed = !lanes.is_out_of_order() && traces_upside_down >= 0;
                is_reversed
            });
            if !is_reversed {
                lanes = new_lanes();
                outcome = oldest_first(text, wrapping, block_bytes, |record| lanes.add(&record));
            }
        }
        lanes.finish(failure.or(outcome.err()).as_ref(), seekable.is_some())
    }
}
