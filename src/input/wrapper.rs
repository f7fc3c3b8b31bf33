//! Takes the wrappers off a file's lines, and sorts the lines into a stream for each pod, host, program and file.

use std::borrow::Cow;
use std::collections::HashMap;

use super::json_line::{fluent_bit, json_line, spelled};
use super::limits::{GLANCE, LONGEST_RECORD, MOST_STREAMS};
use super::lines::{lines, without_mark};
use super::peeled::{Label, Peeled};
use super::prefixes::{aws_tail, colours, compose, cri, grep, kubectl_prefix, kubectl_time, logcli, stern, syslog};
use crate::time::{Clock, Instant, Local, Offset, Stamp};

/// Lines looked at to recognise the wrappers.
pub const SAMPLE_LINES: usize = 60;
/// `kubectl logs --prefix --timestamps` of a JSON logger is three.
const MOST_LAYERS: usize = 4;

type Layer = for<'a> fn(&'a [u8]) -> Option<Peeled<'a>>;

/// What shows that a file has a layer.
#[derive(Clone, Copy)]
enum Proof {
    /// Colour is often only on the level, which the lines of a stack trace lack.
    AnyLine,
    MostLines,
    /// The prefix is only words, so a log line has to follow it too.
    MostLinesAndALog,
}

/// In the order in which they are tried.
const LAYERS: [(Layer, Proof); 12] = [
    (colours, Proof::AnyLine),
    (json_line, Proof::MostLines),
    (fluent_bit, Proof::MostLines),
    (cri, Proof::MostLines),
    (syslog, Proof::MostLines),
    (logcli, Proof::MostLines),
    (kubectl_time, Proof::MostLines),
    (kubectl_prefix, Proof::MostLines),
    (compose, Proof::MostLines),
    (grep, Proof::MostLines),
    (aws_tail, Proof::MostLinesAndALog),
    (stern, Proof::MostLinesAndALog),
];

/// The lines of one label, each at its line number in the file.
#[derive(Default)]
pub struct Stream {
    pub label: Label,
    /// Unwrapped lines that the reader has not yet taken away.
    pub pending: Vec<u8>,
    /// Of all its own lines so far.
    pub bytes: usize,
    /// The zone of the inner stamps, where the wrapper's own time shows it.
    pub offset_seen: Option<(Instant, Offset)>,
    /// Its lines have no stamps, so the wrapper's are put in front of them.
    borrows_time: bool,
    lines: u64,
    in_partial_line: bool,
}

#[derive(Default)]
pub struct Unwrapper {
    layers: Vec<Layer>,
    /// Whether each label of the sample dates its own lines.
    is_dated: HashMap<Label, bool>,
    lines: u64,
    pub streams: Vec<Stream>,
    index_of: HashMap<Label, usize>,
    /// The stream of the last line, which a line without a wrapper continues. `None` if that was left out.
    current: Option<usize>,
    /// Those of labels beyond [`MOST_STREAMS`].
    pub lines_left_out: u64,
}

impl Unwrapper {
    /// Learns the wrappers from the start of a file.
    pub fn detect(head: &[u8]) -> Self {
        let mut unwrapper = Self::default();
        let sample = || lines(head).take(SAMPLE_LINES);
        while unwrapper.layers.len() < MOST_LAYERS {
            let inner: Vec<Peeled<'_>> = sample().map(|line| unwrapper.peel(line)).collect();
            let texts: Vec<&[u8]> =
                inner.iter().filter(|line| !line.label.is_the_systems()).map(|line| &*line.text).collect();
            let Some((layer, _)) = LAYERS.iter().find(|(layer, proof)| proof.is_in(*layer, &texts)) else { break };
            unwrapper.layers.push(*layer);
        }
        if unwrapper.is_needed() {
            for line in sample() {
                let Peeled { label, text, .. } = unwrapper.peel(line);
                *unwrapper.is_dated.entry(label).or_default() |= has_a_date(&text);
            }
        }
        unwrapper
    }

    pub fn is_needed(&self) -> bool {
        !self.layers.is_empty()
    }

    /// When the wrappers say that a line was written, on some clock that only goes forward.
    pub fn time_of(&self, line: &[u8]) -> Option<Local> {
        let time = self.peel(line).time.filter(|time| time.has_date())?;
        Some(time.instant().map_or(time.at, |instant| instant.at(Offset::UTC)))
    }

    /// Unwraps a block of whole lines into the streams.
    pub fn feed(&mut self, block: &[u8]) {
        for line in block.split_inclusive(|byte| *byte == b'\n') {
            self.feed_line(line.strip_suffix(b"\n").unwrap_or(line));
            self.lines += 1;
        }
    }

    fn peel<'a>(&self, line: &'a [u8]) -> Peeled<'a> {
        let mut outer = Peeled::of(without_mark(line));
        for layer in &self.layers {
            if outer.label.is_the_systems() {
                break;
            }
            if let Some(Peeled { text, label, time, partial }) = layer(&outer.text) {
                let (text, time, partial) = (text.into_owned(), outer.time.or(time), outer.partial || partial);
                outer = Peeled { text: Cow::Owned(text), label: outer.label.or(label), time, partial };
            }
        }
        outer
    }

    fn feed_line(&mut self, line: &[u8]) {
        let Peeled { text, label, time, partial } = self.peel(line);
        self.current = self.stream_for(label, &text);
        let Some(index) = self.current else {
            self.lines_left_out += 1;
            return;
        };
        let stream = &mut self.streams[index];
        if !stream.in_partial_line {
            stream.pending.resize(stream.pending.len() + (self.lines - stream.lines) as usize, b'\n');
            stream.lines = self.lines;
            stream.note_time(time, &text);
        }
        stream.pending.extend_from_slice(&text);
        stream.bytes += text.len() + 1;
        stream.in_partial_line = partial && stream.pending.len() < LONGEST_RECORD;
    }

    fn stream_for(&mut self, label: Label, first_line: &[u8]) -> Option<usize> {
        if label == Label::default() && !self.streams.is_empty() {
            return self.current;
        }
        if let Some(index) = self.index_of.get(&label) {
            return Some(*index);
        }
        if self.streams.len() == MOST_STREAMS {
            return None;
        }
        let like_the_sample = || has_a_date(first_line) || self.is_dated.values().any(|is_dated| *is_dated);
        let is_dated = label.is_the_systems() || self.is_dated.get(&label).copied().unwrap_or_else(like_the_sample);
        self.index_of.insert(label.clone(), self.streams.len());
        self.streams.push(Stream { label, borrows_time: !is_dated, ..Stream::default() });
        Some(self.streams.len() - 1)
    }
}

impl Proof {
    fn is_in(self, layer: Layer, sample: &[&[u8]]) -> bool {
        let inner: Vec<Peeled<'_>> = sample.iter().filter_map(|line| layer(line)).collect();
        let is_a_log = |line: &Peeled<'_>| has_a_date(&line.text) || line.text.starts_with(b"{\"");
        match self {
            Self::AnyLine => !inner.is_empty(),
            Self::MostLines => inner.len() > sample.len() / 2,
            Self::MostLinesAndALog => inner.len() > sample.len() / 2 && inner.iter().any(is_a_log),
        }
    }
}

fn has_a_date(line: &[u8]) -> bool {
    Stamp::of_line(line).is_some_and(|(stamp, _)| stamp.has_date())
}

impl Stream {
    /// A glance at what is pending, without its empty lines.
    pub fn head(&self) -> Vec<u8> {
        lines(&self.pending).flat_map(|line| line.iter().chain(b"\n")).copied().take(GLANCE).collect()
    }
    fn note_time(&mut self, outer: Option<Stamp>, text: &[u8]) {
        let Some(outer) = outer.filter(|time| time.has_date()) else { return };
        if self.borrows_time && !text.starts_with(b"\t") {
            self.pending.extend(spelled(outer).bytes());
        } else if self.offset_seen.is_none()
            && let Some(instant) = outer.instant()
            && let Some((Stamp { at, clock: Clock::Wall, .. }, _)) = Stamp::of_line(text)
        {
            self.offset_seen = Offset::between(at, instant).map(|offset| (instant, offset));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The machine and the text of each stream.
    fn unwrap(text: &str) -> Vec<(String, String)> {
        let mut unwrapper = Unwrapper::detect(text.as_bytes());
        unwrapper.feed(text.as_bytes());
        let shown = |stream: Stream| {
            (stream.label.machine().unwrap_or_default().to_owned(), String::from_utf8(stream.pending).unwrap())
        };
        unwrapper.streams.into_iter().map(shown).collect()
    }

    const LINE: &str = "2024-03-12 14:05:09 INFO main - x";

    #[test]
    fn every_wrapper_gives_back_the_line() {
        for wrapped in [
            format!("2024-03-12T06:05:09.000000000Z stdout F {LINE}"),
            format!("mq-1/store.log:212:{LINE}"),
            format!(r#"{{"log":"{LINE}\n","stream":"stdout","time":"2024-03-12T06:05:09.0Z"}}"#),
            format!("2024-03-12T06:05:09Z {{}} {LINE}"),
            LINE.replace("INFO", "^[[32mINFO^[[m"),
        ] {
            assert_eq!(unwrap(&wrapped), [(String::new(), LINE.into())], "{wrapped}");
        }
    }

    #[test]
    fn every_label_names_the_machine() {
        for wrapped in [
            format!("[pod/mq-1/broker] 2024-03-12T06:05:09.000000000Z {LINE}"),
            format!("\x1b[36mmq-1  |\x1b[0m {LINE}"),
            format!("Mar  2 06:05:09 mq-1 java[812]: {LINE}"),
            format!("2024-03-12T06:05:09+0000 mq-1 sh: {LINE}"),
            format!("mq-1 broker {LINE}"),
            format!(r#"2024-03-12T06:05:09Z {{container="broker", pod="mq-1"}}   {LINE}"#),
            format!("2024-03-12T06:05:09.000000+00:00 mq-1 {LINE}"),
            format!(r#"kube.x: [1710223509.0, {{"log":"{LINE}","kubernetes":{{"pod_name":"mq-1","host":"node"}}}}]"#),
            format!(r#"{{"_source":{{"message":"{LINE}","log":{{"level":"INFO"}},"host":{{"name":"mq-1"}}}}}}"#),
            format!(r#"{{"labels":{{"pod":"mq-1"}},"line":"{LINE}","timestamp":"2024-03-12T06:05:09Z"}}"#),
            format!(r#"{{"message":"{LINE}","nodeName":"node","podName":"mq-1","containerName":"broker"}}"#),
        ] {
            assert_eq!(unwrap(&wrapped), [("mq-1".into(), LINE.into())], "{wrapped}");
        }
    }

    #[test]
    fn a_table_is_not_taken_for_the_output_of_stern() {
        assert!(!Unwrapper::detect(b"my-group orders 0 100\nmy-group orders 1 90\n").is_needed());
    }

    #[test]
    fn partial_lines_join_and_later_lines_keep_their_numbers() {
        let at = "2024-03-12T06:05:09.000000000Z stdout";
        let text = format!("{at} P 2024-03-12 14:05:09 a\n{at} F b\n{at} F c\n");
        assert_eq!(unwrap(&text)[0].1, "2024-03-12 14:05:09 ab\n\nc");
    }

    #[test]
    fn interleaved_services_come_apart() {
        let streams = unwrap("a-1  | one\nb-1  | two\na-1  | three\n");
        assert_eq!(streams, [("a-1".into(), "one\n\nthree".into()), ("b-1".into(), "\ntwo".into())]);
    }

    #[test]
    fn the_wrapper_lends_its_time_to_unstamped_lines() {
        let streams = unwrap("2024-03-12T06:05:09.120000000Z stderr F boom");
        assert_eq!(streams[0].1, "2024-03-12T06:05:09.120+00:00 boom");
    }
}
