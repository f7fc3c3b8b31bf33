//! Exports that cannot be read as they come: a table, one JSON document, or lines with the newest first.
//!
//! Each is held in memory and written out again as a line for each record, the oldest first.

use std::io::{self, Read};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::json_line::{MESSAGE_KEYS, Record};
use super::limits::{LARGEST_EXPORT, read_at_most};
use super::lines::{lines, without_mark};
use super::wrapper::{SAMPLE_LINES, Unwrapper};
use crate::phrase::phrase;
use crate::time::Local;

/// Where the lists of records are in the replies of Elasticsearch, Loki, CloudWatch and its Insights, and in the
/// bare lists of Grafana and the AWS console.
const RECORD_LISTS: [&str; 5] = ["/hits/hits", "/data/result", "/events", "/results", ""];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Table,
    Document,
    NewestFirst,
}

/// The line in the file for each line of a text that was made from it. It is empty if they are the same.
#[derive(Clone, Debug, Default)]
pub struct LineNumbers(std::sync::Arc<[u32]>);

impl LineNumbers {
    pub fn in_the_file(&self, line: u32) -> u32 {
        self.0.get((line as usize).wrapping_sub(1)).copied().unwrap_or(line)
    }
}

/// A record as a line, and the number of the line on which it began.
type Numbered = (u32, Vec<u8>);

impl Export {
    pub fn detect(head: &[u8], unwrapper: &Unwrapper) -> Option<Self> {
        let first_line = without_mark(lines(head).next()?);
        if unwrapper.is_needed() {
            let times: Vec<Local> = lines(head).filter_map(|line| unwrapper.time_of(line)).collect();
            mostly_falls(&times).then_some(Self::NewestFirst)
        } else if is_a_header(first_line) {
            Some(Self::Table)
        } else {
            opens_a_document(without_mark(head)).then_some(Self::Document)
        }
    }

    pub fn straighten(self, reader: impl Read) -> io::Result<(Vec<u8>, LineNumbers)> {
        let Some(bytes) = read_at_most(reader, LARGEST_EXPORT)? else {
            return Err(io::Error::other(phrase!("export-too-large", mib = LARGEST_EXPORT >> 20)));
        };
        let records = match self {
            Self::Table => rows(&bytes)?,
            Self::Document => records(&String::from_utf8_lossy(without_mark(&bytes)))?,
            Self::NewestFirst => (1..).zip(bytes.split(|byte| *byte == b'\n').map(<[u8]>::to_vec)).collect(),
        };
        drop(bytes);
        let (numbers, texts): (Vec<u32>, Vec<Vec<u8>>) = oldest_first(records).into_iter().unzip();
        Ok((texts.join(&b'\n'), LineNumbers(numbers.into())))
    }
}

fn is_a_header(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    line.contains(',') && line.split(',').any(|title| MESSAGE_KEYS.contains(&title.trim_matches('"')))
}

fn opens_a_document(head: &[u8]) -> bool {
    static OPENING: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let reply = r#"\{\s*"(?:took|hits|events|results|queryLanguage|status)""#;
        let list = r#"\[\s*\{[^\]]*?"(?:line|@message|message)"\s*:"#;
        regex::bytes::Regex::new(&format!(r"(?-u)^\s*(?:{reply}|{list})")).expect("a fixed pattern")
    });
    OPENING.is_match(head)
}

fn mostly_falls(times: &[Local]) -> bool {
    let steps = |wanted| times.windows(2).filter(|pair| pair[1].cmp(&pair[0]) == wanted).count();
    steps(std::cmp::Ordering::Less) > steps(std::cmp::Ordering::Greater)
}

/// The lines of a trace share a time, so their order comes from the file's.
fn oldest_first(records: Vec<Numbered>) -> Vec<Numbered> {
    let sample: Vec<&[u8]> = records.iter().take(SAMPLE_LINES).map(|(_, text)| text.as_slice()).collect();
    let (unwrapper, mut last) = (Unwrapper::detect(&sample.join(&b'\n')), Local(0));
    let mut timed = Vec::new();
    for record in records {
        last = unwrapper.time_of(&record.1).unwrap_or(last);
        timed.push((last, record));
    }
    if mostly_falls(&timed.iter().map(|(time, _)| *time).collect::<Vec<_>>()) {
        timed.reverse();
    }
    timed.sort_by_key(|(time, _)| *time);
    timed.into_iter().map(|(_, record)| record).collect()
}

fn rows(bytes: &[u8]) -> io::Result<Vec<Numbered>> {
    let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(bytes);
    let titles = csv::StringRecord::from_byte_record_lossy(table.byte_headers()?.clone());
    let mut rows = Vec::new();
    for row in table.byte_records() {
        let row = row?;
        let cells = titles.iter().zip(&row).map(|(title, cell)| (title.into(), String::from_utf8_lossy(cell).into()));
        // The position is where the row before it ended, which under CRLF is still on that row's line.
        let (line, byte) = row.position().map_or((0, 0), |at| (at.line() as u32, at.byte() as usize));
        let line = line + u32::from(bytes.get(byte) == Some(&b'\n'));
        rows.push((line, serde_json::to_vec(&cells.collect::<Record>())?));
    }
    Ok(rows)
}

fn records(text: &str) -> io::Result<Vec<Numbered>> {
    let (mut places, mut records) = (Places { text, at: 0, line: 1 }, Vec::new());
    // The pages of a long result are often saved one after the other.
    for page in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let page = page?;
        let list = RECORD_LISTS.iter().find_map(|pointer| page.pointer(pointer)?.as_array());
        for record in list.into_iter().flatten().flat_map(flattened) {
            let Some(message) = MESSAGE_KEYS.iter().find_map(|key| record.get(key)?.as_str()) else { continue };
            records.push((places.line_of(message), serde_json::to_vec(&record)?));
        }
    }
    Ok(records)
}

/// The records in one item of a reply's list.
fn flattened(item: &Value) -> Vec<Value> {
    if let Value::Array(cells) = item {
        let field = |cell: &Value| Some((cell["field"].as_str()?.to_owned(), cell["value"].clone()));
        vec![Value::Object(cells.iter().filter_map(field).collect())]
    } else if let Value::Array(values) = &item["values"] {
        values.iter().map(|value| json!({"labels": item["stream"], "timestamp": value[0], "line": value[1]})).collect()
    } else {
        vec![item.get("_source").unwrap_or(item).clone()]
    }
}

/// Finds the lines of a document's strings, which a parsed value does not keep. Only ever moves forward.
struct Places<'a> {
    text: &'a str,
    at: usize,
    line: u32,
}

impl Places<'_> {
    fn line_of(&mut self, wanted: &str) -> u32 {
        static STRING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("a fixed pattern"));
        while let Some(string) = STRING.find_at(self.text, self.at) {
            self.line += self.text[self.at..string.start()].matches('\n').count() as u32;
            self.at = string.end();
            if serde_json::from_str::<String>(string.as_str()).is_ok_and(|string| string == wanted) {
                break;
            }
        }
        self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line of the result, after the number of its line in the export.
    fn read(export: &str) -> Vec<String> {
        let form = Export::detect(export.as_bytes(), &Unwrapper::detect(export.as_bytes())).unwrap();
        let (text, numbers) = form.straighten(export.as_bytes()).unwrap();
        let mut unwrapper = Unwrapper::detect(&text);
        unwrapper.feed(&text);
        assert_eq!(unwrapper.streams[0].label.machine(), Some("mq-1"));
        let lines = String::from_utf8_lossy(&unwrapper.streams[0].pending).into_owned();
        let numbered = (1..).zip(lines.split('\n')).filter(|(_, line)| !line.is_empty());
        numbered.map(|(number, line)| format!("{} {line}", numbers.in_the_file(number))).collect()
    }

    #[test]
    fn a_trace_that_was_split_and_reversed_is_put_together() {
        let kibana = "\u{feff}\"@timestamp\",message,\"kubernetes.pod.name\"\r\n\
                      \"Mar 4, 2025 @ 10:00:02.000\",\"2025-03-04 10:00:02 later\",mq-1\r\n\
                      \"Mar 4, 2025 @ 10:00:01.200\",\"\tat a.B\",mq-1\r\n\
                      \"Mar 4, 2025 @ 10:00:01.200\",\"2025-03-04 10:00:01 failed\",mq-1\r\n";
        assert_eq!(read(kibana), ["4 2025-03-04 10:00:01 failed", "3 \tat a.B", "2 2025-03-04 10:00:02 later"]);
    }

    #[test]
    fn every_reply_gives_its_records_and_their_lines() {
        let line = "2025-03-04 10:00:01 x";
        for reply in [
            json!({"took": 1, "hits": {"hits": [{"_source": {"host": {"name": "mq-1"}, "message": line}}]}}),
            json!({"status": "success", "data": {"result": [{"stream": {"pod": "mq-1"}, "values": [["1741082401000000000", line]]}]}}),
            json!({"events": [{"logStreamName": "mq-1", "timestamp": 1_741_082_401_000_u64, "message": line}]}),
            json!({"results": [[{"field": "@logStream", "value": "mq-1"}, {"field": "@message", "value": line}]]}),
            json!([{"line": line, "timestamp": "1741082401000000000", "fields": {"pod": "mq-1"}}]),
        ] {
            let pretty = format!("{reply:#}");
            let number = pretty.lines().position(|each| each.contains(line)).unwrap() + 1;
            assert_eq!(read(&pretty), [format!("{number} {line}")]);
            assert_eq!(read(&reply.to_string()), [format!("1 {line}")]);
        }
    }
}
