//! How the records of a container's log or an export are framed and wrapped, and the taking off of all that.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use memchr::{memchr_iter, memrchr};

use super::blocks::{Block, Blocks, Cutter};
use super::document;
use super::json::{Scratch, fluent_bit, json_line};
use super::limits::LARGEST_EXPORT;
use super::line_counter::LineCounter;
use super::lines::{Decoder, date_in};
use super::ordered::map_in_order;
use super::peeled::{Envelope, Label, Peeled};
use super::prefixes::heading;
use super::prefixes::{aws_tail, colours, compose, cri, grep, kubectl_prefix, kubectl_time, logcli, stern, syslog};
use super::table::Table;
use crate::time::{Local, Offset, Stamp};

/// Records looked at to recognise the wrappers.
const SAMPLE: usize = 60;
/// `kubectl logs --prefix --timestamps` of a JSON logger is three.
const MOST_LAYERS: usize = 4;

type Layer = for<'a> fn(&'a str, &'a mut Scratch) -> Option<Peeled<'a>>;

/// What shows that a file has a layer.
#[derive(Clone, Copy)]
enum Proof {
    /// A heading stands above many lines, and colour is often only on the level, which a stack trace lacks.
    AnyLine,
    MostLines,
    /// The prefix is only words, so a log line has to follow it too.
    MostLinesAndALog,
}

/// In the order in which they are tried.
const LAYERS: [(Layer, Proof); 13] = [
    (|line, _| colours(line), Proof::AnyLine),
    (|line, scratch| heading(line, &mut scratch.key), Proof::AnyLine),
    (|line, scratch| json_line(line, scratch).or_else(|| Peeled::damaged(line)), Proof::MostLines),
    (|line, scratch| fluent_bit(line, scratch), Proof::MostLines),
    (|line, _| cri(line), Proof::MostLines),
    (|line, scratch| syslog(line, &mut scratch.key), Proof::MostLines),
    (|line, scratch| logcli(line, &mut scratch.key), Proof::MostLines),
    (|line, _| kubectl_time(line), Proof::MostLines),
    (|line, scratch| kubectl_prefix(line, &mut scratch.key), Proof::MostLines),
    (|line, scratch| compose(line, &mut scratch.key), Proof::MostLines),
    (|line, scratch| grep(line, &mut scratch.key), Proof::MostLines),
    (|line, scratch| aws_tail(line, &mut scratch.key), Proof::MostLinesAndALog),
    (|line, scratch| stern(line, &mut scratch.key), Proof::MostLinesAndALog),
];

enum Framing {
    Lines,
    Table(Table),
    Document,
}

pub struct Wrapping {
    framing: Framing,
    /// Where in the file the first record begins, and on which line.
    pub start: (u64, u32),
    layers: Vec<Layer>,
    /// One for the framing and each layer, with what it has learnt from earlier blocks. Each thread takes its own.
    spare_scratches: Mutex<Vec<Vec<Scratch>>>,
}

/// One record without its wrappers.
pub struct Record<'a> {
    pub text: &'a str,
    /// The key of its label. `None` if it belongs to the record before it.
    pub source: Option<&'a str>,
    pub time: Option<Stamp>,
    /// When it was written, on some clock that only goes forward.
    pub order: Option<Local>,
    pub line: u32,
    /// Its line feeds are the file's own, as in a table's cell, and not escapes.
    pub spans_lines: bool,
    pub is_partial: bool,
    pub is_whole: bool,
}

/// The records of one block.
pub struct Unwrapped {
    texts: String,
    places: Vec<Place>,
    offset: u64,
    pub first_line: u32,
    lines: u32,
    is_of_a_table: bool,
}

struct Place {
    /// Its text and then its source's key, in `texts`.
    text: Range<usize>,
    key_end: usize,
    /// The bytes of the block that it was made from, and the lines of their start and of its message.
    bytes: Range<usize>,
    lines: [u32; 2],
    has_a_source: bool,
    time: Option<Stamp>,
    order: Option<Local>,
    is_partial: bool,
    is_whole: bool,
}

impl Wrapping {
    /// Learns them from the start of a file.
    pub fn detect(head: &[u8]) -> Self {
        let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
        let table = || Table::detect(text).map(|(table, start)| (Framing::Table(table), start));
        let document = document::detect(text).map(|start| (Framing::Document, start));
        let (framing, start) = document.or_else(table).unwrap_or((Framing::Lines, 0));
        let start = start + head.len() - text.len();
        let first_line = 1 + LineCounter::new(head).at(start);
        let start = (start as u64, first_line);
        let mut wrapping = Self { framing, start, layers: Vec::new(), spare_scratches: Mutex::default() };
        while wrapping.layers.len() < MOST_LAYERS {
            let sample = wrapping.sample(head);
            let is_wrappable = |record: &Record<'_>| {
                !record.text.trim_ascii().is_empty()
                    && !Label::of_key(record.source.unwrap_or_default()).is_the_systems()
            };
            let texts = Vec::from_iter(sample.records().filter(is_wrappable).take(SAMPLE).map(|record| record.text));
            let Some((layer, _)) = LAYERS.iter().find(|(layer, proof)| proof.is_in(*layer, &texts)) else { break };
            wrapping.layers.push(*layer);
        }
        wrapping
    }

    pub fn is_plain_text(&self) -> bool {
        matches!(self.framing, Framing::Lines) && self.layers.is_empty()
    }

    /// The records in the start of the file.
    pub fn sample(&self, head: &[u8]) -> Unwrapped {
        let records = &head[self.start.0 as usize..];
        // Every file is asked, and most have no wrapper.
        let few_lines = memchr_iter(b'\n', records).nth(2 * SAMPLE).filter(|_| matches!(self.framing, Framing::Lines));
        self.unwrap(&Block { offset: 0, bytes: records[..few_lines.unwrap_or(records.len())].into() })
    }

    /// Gives the blocks of `file` in order, for as long as `take` wants more.
    pub fn for_each_block(
        &self,
        file: impl Read,
        block_bytes: usize,
        mut take: impl FnMut(&Unwrapped) -> bool,
    ) -> io::Result<()> {
        let mut blocks = self.blocks(file, block_bytes)?;
        let (wants_more, mut next_line) = (Cell::new(true), self.start.1);
        let take_in_turn = |mut block: Unwrapped| {
            block.first_line = next_line;
            next_line = next_line.saturating_add(block.lines);
            wants_more.set(wants_more.get() && take(&block));
        };
        map_in_order(blocks.by_ref().take_while(|_| wants_more.get()), |block| self.unwrap(&block), take_in_turn);
        blocks.failure.map_or(Ok(()), Err)
    }

    /// Cuts `file` between its records.
    pub fn blocks<R: Read>(&self, mut file: R, block_bytes: usize) -> io::Result<Blocks<R, impl Cutter>> {
        io::copy(&mut file.by_ref().take(self.start.0), &mut io::sink())?;
        let blocks = Blocks::new(file, block_bytes, |bytes: &[u8]| self.last_record_end(bytes)).after(self.start.0);
        Ok(if matches!(self.framing, Framing::Document) {
            blocks.with_whole_records_up_to(LARGEST_EXPORT)
        } else {
            blocks
        })
    }

    fn last_record_end(&self, bytes: &[u8]) -> Option<usize> {
        match self.framing {
            Framing::Lines => memrchr(b'\n', bytes).map(|end| end + 1),
            Framing::Table(_) => Table::last_row_end(bytes),
            Framing::Document => document::items(bytes).last().map(|item| item.end),
        }
    }

    pub fn unwrap(&self, block: &Block) -> Unwrapped {
        let (bytes, mut lines) = (block.bytes.as_slice(), LineCounter::new(&block.bytes));
        let (mut texts, mut places) = (String::with_capacity(bytes.len()), Vec::new());
        let spare_scratches = || self.spare_scratches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratches = spare_scratches().pop().unwrap_or_default();
        scratches.resize_with(1 + self.layers.len(), Scratch::default);
        let (of_the_framing, of_the_layers) = scratches.split_at_mut(1);
        let mut add = |bytes: Range<usize>, lines: [u32; 2], outer: &Peeled<'_>| {
            peel(&self.layers, of_the_layers, &outer.text, &outer.envelope, &mut |text, envelope| {
                let place = texts.len()..texts.len() + text.len();
                texts.push_str(text);
                texts.push_str(envelope.source.unwrap_or_default());
                let (order, Envelope { source, time, is_partial, is_whole, .. }) =
                    (self.order_of(text, envelope), *envelope);
                let (key_end, bytes, has_a_source) = (texts.len(), bytes.clone(), source.is_some());
                places.push(Place {
                    text: place,
                    key_end,
                    bytes,
                    lines,
                    has_a_source,
                    time,
                    order,
                    is_partial,
                    is_whole,
                });
            });
        };
        match &self.framing {
            Framing::Lines => {
                let (mut start, unfinished) = (0, (!bytes.ends_with(b"\n")).then_some(bytes.len()));
                let decoder = Decoder::of(bytes);
                for (line, end) in (0..).zip(memchr_iter(b'\n', bytes).chain(unfinished)) {
                    let text = decoder.text_of(&bytes[start..end]);
                    add(
                        start..bytes.len().min(end + 1),
                        [line; 2],
                        &Peeled::of(text.strip_suffix('\r').unwrap_or(&text)),
                    );
                    start = end + 1;
                }
            }
            Framing::Table(table) => {
                table.for_each_row(bytes, |row, peeled| add(row.clone(), [lines.at(row.start); 2], peeled))
            }
            Framing::Document => {
                // One counter would go back to the start of a long item for each of its records.
                let mut of_messages = LineCounter::new(bytes);
                document::for_each_record(bytes, &mut of_the_framing[0], |item, message, peeled| {
                    add(item.clone(), [lines.at(item.start), of_messages.at(message)], peeled);
                });
            }
        }
        spare_scratches().push(scratches);
        let is_of_a_table = matches!(self.framing, Framing::Table(_));
        Unwrapped { texts, places, is_of_a_table, offset: block.offset, first_line: 0, lines: lines.at(bytes.len()) }
    }

    /// A spreadsheet spoils a table's own times, but not those in its messages.
    fn order_of(&self, text: &str, envelope: &Envelope<'_>) -> Option<Local> {
        match envelope.time.filter(|time| time.has_date()) {
            Some(time) => Some(time.instant().map_or(time.at, |instant| instant.at(Offset::UTC))),
            None if matches!(self.framing, Framing::Table(_)) => date_in(text).map(|stamp| stamp.at),
            None => None,
        }
    }
}

fn peel(
    layers: &[Layer],
    scratches: &mut [Scratch],
    text: &str,
    outer: &Envelope<'_>,
    take: &mut impl FnMut(&str, &Envelope<'_>),
) {
    let ([layer, inner_layers @ ..], [scratch, inner_scratches @ ..]) = (layers, scratches) else {
        return take(text, outer);
    };
    let mut joint_key = String::new();
    match &mut layer(text, scratch) {
        Some(inner) if !outer.is_the_systems => {
            inner.envelope.put_inside(outer, &mut joint_key);
            peel(inner_layers, inner_scratches, &inner.text, &inner.envelope, take);
        }
        _ => peel(inner_layers, inner_scratches, text, outer, take),
    }
}

impl Unwrapped {
    pub fn records(&self) -> impl DoubleEndedIterator<Item = Record<'_>> {
        self.places.iter().map(|place| Record {
            text: &self.texts[place.text.clone()],
            source: place.has_a_source.then(|| &self.texts[place.text.end..place.key_end]),
            time: place.time,
            order: place.order,
            line: self.first_line.saturating_add(place.lines[1]),
            spans_lines: self.is_of_a_table,
            is_partial: place.is_partial,
            is_whole: place.is_whole,
        })
    }

    /// How many more of its traces stand above their record's first line than below it. They share that line's time, so
    /// sorting by time may have left them either way.
    pub fn traces_upside_down(&self) -> i64 {
        let is_dated = |place: &Place| i64::from(date_in(&self.texts[place.text.clone()]).is_some());
        let ties = self.places.chunk_by(|a, b| a.order == b.order).filter(|tie| tie.len() > 1);
        ties.map(|tie| is_dated(&tie[tie.len() - 1]) - is_dated(&tie[0])).sum()
    }

    /// For each record, the bytes of the file that give it again, and their first line.
    pub fn origins(&self) -> impl Iterator<Item = (Range<u64>, u32)> {
        self.places.iter().map(|Place { bytes, lines, .. }| {
            (self.offset + bytes.start as u64..self.offset + bytes.end as u64, self.first_line.saturating_add(lines[0]))
        })
    }
}

impl Proof {
    fn is_in(self, layer: Layer, sample: &[&str]) -> bool {
        let mut scratch = Scratch::default();
        let holds_a_log = |line: Peeled<'_>| date_in(&line.text).is_some() || line.text.starts_with("{\"");
        let peeled =
            Vec::from_iter(sample.iter().filter_map(|line| {
                layer(line, &mut scratch).filter(|line| !line.envelope.is_damaged).map(holds_a_log)
            }));
        match self {
            Self::AnyLine => !peeled.is_empty(),
            Self::MostLines => peeled.len() > sample.len() / 2,
            Self::MostLinesAndALog => peeled.len() > sample.len() / 2 && peeled.contains(&true),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const LINE: &str = "2024-03-12 14:05:09 INFO main - x";

    /// The line number, the machine and the text of each record.
    fn read(file: &str) -> Vec<String> {
        let mut records = Vec::new();
        let take = |block: &Unwrapped| {
            let machine = |record: &Record<'_>| {
                Label::of_key(record.source.unwrap_or_default()).machine().unwrap_or("-").to_owned()
            };
            records
                .extend(block.records().map(|record| format!("{} {} {}", record.line, machine(&record), record.text)));
            true
        };
        Wrapping::detect(file.as_bytes()).for_each_block(file.as_bytes(), 50, take).unwrap();
        records
    }

    #[test]
    fn every_wrapper_gives_back_the_line() {
        for wrapped in [
            format!("2024-03-12T06:05:09.000000000Z stdout F {LINE}"),
            format!("mq-1/store.log:212:{LINE}"),
            format!(r#"{{"log":"{LINE}\n","stream":"stdout","time":"2024-03-12T06:05:09.0Z"}}"#),
            format!("2024-03-12T06:05:09Z {{}} {LINE}"),
            LINE.replace("INFO", "^[[32mINFO^[[m"),
        ] {
            assert_eq!(read(&wrapped), [format!("1 - {LINE}")], "{wrapped}");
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
            format!(
                r#"{{"__source__":"192.0.2.1","__tag__:__hostname__":"mq-1","__time__":"1710223509","content":"{LINE}"}}"#
            ),
        ] {
            assert_eq!(read(&wrapped), [format!("1 mq-1 {LINE}")], "{wrapped}");
        }
    }

    #[test]
    fn every_reply_gives_its_records_and_their_lines() {
        for reply in [
            json!({"took": 1, "hits": {"hits": [{"_source": {"host": {"name": "mq-1"}, "message": LINE}}]}}),
            json!({"_scroll_id": "x", "hits": {"hits": [{"fields": {"host.name": ["mq-1"], "message": [LINE]}}]}}),
            json!({"status": "success", "data": {"result": [{"stream": {"pod": "mq-1"}, "values": [["1741082401000000000", LINE]]}]}}),
            json!({"_shards": {"failed": 0}, "hits": {"hits": [{"_source": {"host": "mq-1", "message": LINE}}]}}),
            json!({"data": {"result": [{"stream": {"pod": "mq-1"}, "values": [["1741082401000000000", LINE]]}]}}),
            json!({"results": [[{"field": "host", "value": "mq-1"}, {"field": "@ptr"}, {"field": "@message", "value": LINE}]]}),
            json!({"events": [{"logStreamName": "mq-1", "timestamp": 1_741_082_401_000_u64, "message": LINE}]}),
            json!({"results": [[{"field": "@logStream", "value": "mq-1"}, {"field": "@message", "value": LINE}]]}),
            json!([{"line": LINE, "timestamp": "1741082401000000000", "fields": {"pod": "mq-1"}}]),
        ] {
            let pretty = format!("{reply:#}");
            let number = pretty.lines().position(|each| each.contains(LINE)).unwrap() + 1;
            assert_eq!(read(&pretty), [format!("{number} mq-1 {LINE}")]);
            assert_eq!(read(&reply.to_string()), [format!("1 mq-1 {LINE}")]);
        }
    }

    #[test]
    fn each_record_of_a_loki_stream_has_its_own_line() {
        let values = json!([["1741082402000000000", "<b>", {"id": "x"}], ["1741082401000000000", "<b>"]]);
        let reply = json!({"status": "success", "data": {"result": [{"stream": {"pod": "mq-1"}, "values": values}]}});
        let pretty = format!("{reply:#}");
        assert_eq!(read(&pretty), ["12 mq-1 <b>", "19 mq-1 <b>"]);
        assert_eq!(read(&pretty[..pretty.rfind("<b>").unwrap()]), ["12 mq-1 <b>"], "cut short");
    }

    #[test]
    fn a_loggers_record_in_a_list_is_cited_by_its_message() {
        let list = json!([{"message": "lost", "level": "warn", "time": "2024-03-12 06:05:09"}]);
        assert_eq!(read(&format!("{list:#}")), ["3 - 2024-03-12 06:05:09 WARN lost"]);
    }

    #[test]
    fn a_document_may_have_lines_above_it() {
        let list = json!([{"line": LINE, "fields": {"pod": "mq-1"}}]);
        assert_eq!(read(&format!("$ cat logs [1].json\n```json\n{list}\n```\n")), [format!("3 mq-1 {LINE}")]);
    }

    #[test]
    fn a_row_of_insights_may_have_one_cell() {
        let reply = json!({"results": [[{"field": "@message", "value": LINE}]]});
        assert_eq!(read(&reply.to_string()), [format!("1 - {LINE}")]);
    }

    #[test]
    fn a_row_is_cited_by_its_first_line() {
        let table = format!("Export\r\npod;message\r\nmq-1;\"{LINE}\n\tat a.B\"\r\n\r\nmq-2;{LINE}\r\n");
        assert_eq!(read(&table), [format!("3 mq-1 {LINE}\n\tat a.B"), format!("6 mq-2 {LINE}")]);
    }

    #[test]
    fn a_listing_is_not_taken_for_the_output_of_stern() {
        assert!(Wrapping::detect(b"my-group orders 0 100\nmy-group orders 1 90\n").is_plain_text());
    }
}
