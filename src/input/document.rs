//! An export as one JSON document: a reply of Elasticsearch, Loki or CloudWatch, or a bare list. Its records are the items
//! of its outermost lists, which are found by their brackets, so that it need not be held whole.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::{memchr, memchr_iter};
use regex::bytes::Regex;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fields::Column;
use super::json::{Parsed, Scratch, json_line};
use super::lines::{Decoder, decode};
use super::literals::{Placed, literals, string_length};
use super::peeled::Peeled;
use crate::time::Stamp;

/// A prompt, a remark or a code fence may stand above a document.
const MOST_LINES_ABOVE: usize = 10;
/// So much of a message tells it from the other values of its record.
const TELLING_BYTES: usize = 40;

/// Where the items of the document's first list begin.
pub fn detect(head: &[u8]) -> Option<usize> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        let reply = r#"\{\s*(?:"(?:took|hits|_scroll_id|_shards|pit_id|queryLanguage|status)"[^\[]*?|"data"\s*:\s*\{\s*)?"(?:hits|events|results|result)"\s*:\s*\["#;
        let list = r#"\[\s*\{[^\]]*?"(?:line|@message|message|content|log)"\s*:"#;
        Regex::new(&format!(r"(?-u)^\s*(?:{reply}|{list})")).expect("a fixed pattern")
    });
    let above = head.split_inclusive(|byte| *byte == b'\n').take(MOST_LINES_ABOVE);
    let ends =
        above.take_while(|line| !line.starts_with(b"{") && Stamp::of_line(line).is_none()).scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
    let start = [0].into_iter().chain(ends).find(|start| OPENING.is_match(&head[*start..]))?;
    Some(start + 1 + memchr(b'[', &head[start..])?)
}

/// The whole items in bytes that begin inside a list. Further lists may follow, as pages saved one after the other do.
pub fn items(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut at, mut is_in_a_list) = (0, true);
    std::iter::from_fn(move || {
        let (mut start, mut depth) = (at, 0_usize);
        loop {
            let byte = *bytes.get(at)?;
            at += 1;
            match (byte, depth) {
                (b'"', _) => at += string_length(&bytes[at - 1..])? - 1,
                (b'[', 0) if !is_in_a_list => is_in_a_list = true,
                (b']', 0) => is_in_a_list = false,
                (b'[' | b'{', 0) if is_in_a_list => (start, depth) = (at - 1, 1),
                (b'[' | b'{', 1..) => depth += 1,
                (b']' | b'}', 1) => return Some(start..at),
                (b']' | b'}', 2..) => depth -= 1,
                _ => {}
            }
        }
    })
}

/// Gives each record with the place of its item, and that of its message, which decides its line.
pub fn for_each_record(bytes: &[u8], scratch: &mut Scratch, mut take: impl FnMut(Range<usize>, usize, &Peeled<'_>)) {
    let (decoder, mut done) = (Decoder::of(bytes), 0);
    for item in items(bytes) {
        let (written, text) = (&bytes[item.clone()], decoder.text_of(&bytes[item.clone()]));
        let mut take = |message: usize, peeled: &Peeled<'_>| take(item.clone(), item.start + message, peeled);
        if let Some(peeled) = &json_line(&text, scratch) {
            take(place_of_message(written, peeled), peeled);
        } else if let Ok(cells) = serde_json::from_str::<Vec<InsightsCell>>(&text)
            && scratch.parsed.read(Map::from_iter(cells.into_iter().map(|cell| (cell.field, cell.value)))).is_some()
            && let Some(peeled) = &scratch.parsed.peeled()
        {
            take(place_of_message(written, peeled), peeled);
        } else {
            for_each_of_a_loki_stream(written, &mut scratch.parsed, take);
        }
        done = item.end;
    }
    // A reply that was cut short ends inside an item, and one of Loki's is all the records of a pod.
    let take = |message: usize, peeled: &Peeled<'_>| take(done..bytes.len(), done + message, peeled);
    for_each_of_a_loki_stream(&bytes[done..], &mut scratch.parsed, take);
}

/// Where an item has the first words of its record's message that no writer of JSON would escape.
fn place_of_message(item: &[u8], record: &Peeled<'_>) -> usize {
    // The time and the level that were put before a logger's message are not beside it in the item.
    let after_the_level = || {
        let after_the_time = Stamp::at_start(record.text.as_bytes()).map_or(0, |(_, length)| length);
        Some(record.text.get(after_the_time..)?.trim_start().split_once(' ')?.1)
    };
    let message = if record.envelope.is_whole { after_the_level() } else { Some(&*record.text) };
    let start = message.unwrap_or_default().as_bytes();
    let may_be_escaped = |byte: &u8| !matches!(byte, b' '..=b'~') || b"\"\\/<>&'=".contains(byte);
    let words = start[..start.len().min(TELLING_BYTES)].split(may_be_escaped).find(|words| !words.is_empty());
    words.and_then(|words| memchr_iter(words[0], item).find(|at| item[*at..].starts_with(words))).unwrap_or(0)
}

/// A row of CloudWatch Insights is a list of these.
#[derive(Deserialize)]
struct InsightsCell {
    field: String,
    #[serde(default)]
    value: Value,
}

/// `{"stream": {labels}, "values": [[time, line], …]}`, as far as it goes.
fn for_each_of_a_loki_stream(item: &[u8], parsed: &mut Parsed, mut take: impl FnMut(usize, &Peeled<'_>)) -> Option<()> {
    static KEYS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r#"(?-u)"values"\s*:\s*\["#, r#"(?-u)"stream"\s*:"#].map(|key| Regex::new(key).expect("a fixed pattern"))
    });
    let (start, labels) = (KEYS[0].find(item)?.end(), KEYS[1].find(item)?.end());
    parsed.read(&mut serde_json::Deserializer::from_slice(&item[labels..]))?;
    let mut unescaped = String::new();
    for pair in items(&item[start..]) {
        let text = decode(&item[start..][pair.clone()]);
        unescaped.clear();
        let values = literals(&text, &mut unescaped).unwrap_or_default();
        let [Placed { value: time, .. }, Placed { value: line, place, .. }, ..] = values.as_slice() else { continue };
        let mut fields = parsed.fields();
        time.add_to(&mut fields, Column::named("timestamp"), &text, &unescaped);
        line.add_to(&mut fields, Column::named("line"), &text, &unescaped);
        if let Some(peeled) = &fields.peeled(&parsed.provenance) {
            // Bytes that are not UTF-8 are longer as text.
            take(start + pair.end.min(pair.start + place.start), peeled);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_found_across_pages_and_not_in_strings() {
        let bytes = br#"{"a":"]\"}"}, [1]], "more": {"b": 1}} {"hits": [{"c": [2]}, {"cut": "#;
        let found = Vec::from_iter(items(bytes).map(|item| decode(&bytes[item])));
        assert_eq!(found, [r#"{"a":"]\"}"}"#, "[1]", r#"{"c": [2]}"#]);
    }

    #[test]
    fn a_line_of_lokis_after_damaged_bytes_is_placed_in_its_own_pair() {
        let item = [br#"{"stream":{},"values":[[""#.as_slice(), &[0xff; 20], br#"","lost"]]}"#].concat();
        let mut records = Vec::new();
        for_each_record(&item, &mut Scratch::default(), |_, place, record| {
            records.push((place, record.text.to_string()))
        });
        assert_eq!(records, [(item.len() - "]}".len(), "lost".into())]);
    }
}
