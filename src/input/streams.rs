//! Sorts unwrapped records into a stream of plain lines for each pod, host, program and file.

use foldhash::HashMap;
use memchr::memchr_iter;

use super::blocks::{Boundary, last_record_start};
use super::fields::spelled;
use super::limits::{LONGEST_RECORD, MOST_STREAMS};
use super::lines::{count_lines, date_in};
use super::peeled::Label;
use super::wrapping::{Record, Unwrapped};
use crate::time::{Clock, Instant, Local, Millis, Offset, SECOND};

/// The threads of a logger write their records a little out of order, which does no harm.
const JITTER: Millis = 2 * SECOND;
/// So many records are asked for a stream's zone. One that a shipper sent late would give a wrong one.
const ZONE_VOTERS: usize = 51;

#[derive(Default)]
pub struct Stream {
    key: String,
    /// In a file that brokers share, the one that its lines name.
    pub speaker: Option<String>,
    /// Lines that have not been taken away, and the line of the file that each came from.
    pub text: String,
    pub line_numbers: Vec<u32>,
    /// Its lines have no stamps, so the wrapper's are put in front of them.
    borrows_time: bool,
    is_in_a_partial_line: bool,
    latest: Option<Local>,
    /// The zone of the inner stamps, as the wrapper's own time shows it.
    offsets: Vec<(Instant, Option<Offset>)>,
}

#[derive(Default)]
pub struct Streams {
    pub all: Vec<Stream>,
    index_of: HashMap<String, usize>,
    /// Whether each source in the start of the file dates its own lines.
    is_dated: HashMap<String, bool>,
    /// For a file that brokers share: which one a line names.
    speaker_of: Option<fn(&str) -> Option<&str>>,
    /// The stream of the last record. `None` if that was left out.
    current: Option<usize>,
    /// Those of sources beyond [`MOST_STREAMS`].
    pub records_left_out: u64,
    /// Some stream has stepped back in time.
    pub is_out_of_order: bool,
}

impl Streams {
    pub fn new(sample: &Unwrapped, speaker_of: Option<fn(&str) -> Option<&str>>) -> Self {
        let mut streams = Self { speaker_of, ..Self::default() };
        for record in sample.records() {
            *streams.is_dated.entry(record.source.unwrap_or_default().into()).or_default() |=
                date_in(record.text).is_some();
        }
        streams
    }

    pub fn add(&mut self, record: &Record<'_>) {
        self.current = self.stream_for(record);
        let Some(index) = self.current else {
            self.records_left_out += 1;
            return;
        };
        let stream = &mut self.all[index];
        let allowance = if record.is_whole { JITTER } else { 0 };
        self.is_out_of_order |=
            record.order.zip(stream.latest).is_some_and(|(own, latest)| own.0 < latest.0 - allowance);
        stream.latest = stream.latest.max(record.order);
        stream.add(record);
    }

    fn stream_for(&mut self, record: &Record<'_>) -> Option<usize> {
        let source = record.source.unwrap_or_default();
        let (with_speaker, mut key, mut speaker);
        (key, speaker) = (source, None);
        match self.speaker_of {
            Some(speaker_of) if date_in(record.text).is_some() || self.all.is_empty() => {
                speaker = Some(speaker_of(record.text).unwrap_or_default());
                with_speaker = format!("{source}{}", speaker.unwrap_or_default());
                key = &with_speaker;
            }
            Some(_) => return self.current,
            None if record.source.is_none() && !self.all.is_empty() => return self.current,
            None => {}
        }
        if let Some(index) =
            self.current.filter(|index| self.all[*index].key == key).or_else(|| self.index_of.get(key).copied())
        {
            return Some(index);
        }
        if self.all.len() == MOST_STREAMS {
            return None;
        }
        let like_the_others = || self.is_dated.values().any(|is_dated| *is_dated);
        let is_dated = date_in(record.text).is_some()
            || Label::of_key(key).is_the_systems()
            || self.is_dated.get(source).copied().unwrap_or_else(like_the_others);
        self.index_of.insert(key.into(), self.all.len());
        self.all.push(Stream {
            key: key.into(),
            speaker: speaker.map(Into::into),
            borrows_time: !is_dated,
            ..Stream::default()
        });
        Some(self.all.len() - 1)
    }
}

impl Stream {
    pub fn label(&self) -> Label<'_> {
        Label::of_key(&self.key)
    }

    /// The zone that most of its first records show.
    pub fn offset_seen(&self) -> Option<(Instant, Offset)> {
        let votes = |wanted| self.offsets.iter().filter(|(_, offset)| *offset == wanted).count();
        let (at, offset) = self.offsets.iter().find(|(_, offset)| 2 * votes(*offset) > self.offsets.len())?;
        Some((*at, (*offset)?))
    }

    /// Gives away the records that are known to be whole, and the numbers of their lines.
    pub fn hand_over(&mut self, boundary: Boundary, take: impl FnOnce(&str, &[u32])) {
        self.text.shrink_to(2 * self.text.len());
        let last_line = || self.text.rfind('\n').filter(|_| self.text.len() > LONGEST_RECORD).map(|end| end + 1);
        let Some(cut) = last_record_start(self.text.as_bytes(), boundary).or_else(last_line) else { return };
        take(&self.text[..cut], &self.line_numbers);
        self.text.drain(..cut);
        let lines_left = count_lines(self.text.as_bytes()) as usize + usize::from(self.is_in_a_partial_line);
        self.line_numbers.drain(..self.line_numbers.len() - lines_left);
    }

    fn add(&mut self, record: &Record<'_>) {
        if !self.is_in_a_partial_line {
            self.line_numbers.push(record.line);
            self.note_time(record);
        }
        self.text.push_str(record.text);
        let further_lines = memchr_iter(b'\n', record.text.as_bytes()).zip(1..);
        self.line_numbers
            .extend(further_lines.map(|(_, below)| record.line + if record.spans_lines { below } else { 0 }));
        self.is_in_a_partial_line = record.is_partial && self.text.len() < LONGEST_RECORD;
        if !self.is_in_a_partial_line {
            self.text.push('\n');
        }
    }

    fn note_time(&mut self, record: &Record<'_>) {
        let Some(outer) = record.time.filter(|time| time.has_date()) else { return };
        if self.borrows_time && !record.text.starts_with('\t') {
            self.text += &spelled(outer);
        } else if self.offsets.len() < ZONE_VOTERS
            && let Some(instant) = outer.instant()
            && !record.is_whole
            && let Some(inner) = date_in(record.text).filter(|inner| inner.clock == Clock::Wall)
        {
            self.offsets.push((instant, Offset::between(inner.at, instant)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Wrapping;

    fn streams(file: &str) -> Streams {
        let sample = Wrapping::detect(file.as_bytes()).sample(file.as_bytes());
        let mut streams = Streams::new(&sample, None);
        sample.records().for_each(|record| streams.add(&record));
        streams
    }

    fn texts(file: &str) -> Vec<(String, Vec<u32>)> {
        streams(file).all.into_iter().map(|stream| (stream.text, stream.line_numbers)).collect()
    }

    #[test]
    fn partial_lines_join_and_later_lines_keep_their_numbers() {
        let at = "2024-03-12T06:05:09.000000000Z stdout";
        let file = format!("{at} P 2024-03-12 14:05:09 a\n{at} F b\n{at} F c\n");
        assert_eq!(texts(&file), [("2024-03-12 14:05:09 ab\nc\n".into(), vec![0, 2])]);
    }

    #[test]
    fn interleaved_services_come_apart() {
        let wanted = [("one\nthree\n".into(), vec![0, 2]), ("two\n".into(), vec![1])];
        assert_eq!(texts("a-1  | one\nb-1  | two\na-1  | three\n"), wanted);
    }

    #[test]
    fn the_wrapper_lends_its_time_to_unstamped_lines() {
        assert_eq!(texts("2024-03-12T06:05:09.120000000Z stderr F boom")[0].0, "2024-03-12T06:05:09.120+00:00 boom\n");
    }

    #[test]
    fn the_lines_in_a_cell_keep_their_numbers() {
        let table = "time,message\n2024-03-12T06:05:09Z,\"2024-03-12 14:05:09 a\nb\"\n2024-03-12T06:05:10Z,c\n";
        assert_eq!(texts(table)[0].1, [0, 1, 2]);
    }

    #[test]
    fn a_stream_that_begins_with_a_stamp_borrows_none_although_the_sample_had_only_its_trace() {
        let sample = |file: &str| Wrapping::detect(file.as_bytes()).sample(file.as_bytes());
        let mut streams = Streams::new(&sample("2024-03-12T06:05:09.120000000Z stderr F Caused by: x"), None);
        let first = sample("2024-03-12T06:05:09.120000000Z stderr F 2024-03-12 14:05:09 a");
        first.records().for_each(|record| streams.add(&record));
        assert_eq!(streams.all[0].text, "2024-03-12 14:05:09 a\n");
    }

    #[test]
    fn one_record_that_was_shipped_late_does_not_give_the_zone() {
        let line = |written: &str| format!("2024-03-12T06:05:09.000000000Z stdout F 2024-03-12 {written}:09 a\n");
        let file = ["13:05", "14:05", "14:05"].map(line).concat();
        assert_eq!(streams(&file).all[0].offset_seen().map(|(_, offset)| offset), Some(Offset(8 * 60)));
    }
}
