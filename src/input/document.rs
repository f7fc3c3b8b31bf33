//! An export as one JSON document: a reply of Elasticsearch, Loki or CloudWatch, or a bare list. Its records are the items
//! of its outermost lists, which are found by their brackets, so that it need not be held whole.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;
use serde_json::{Map, Value, json};

use super::fields::Field;
use super::json::Scratch;
use super::lines::decode;
use super::peeled::Peeled;
use super::skeleton::string_length;

/// Where the items of the document's first list begin.
pub fn detect(head: &[u8]) -> Option<usize> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        let reply = r#"\{\s*(?:"(?:took|hits|_scroll_id|pit_id|queryLanguage|status)"[^\[]*?)?"(?:hits|events|results|result)"\s*:\s*\["#;
        let list = r#"\[\s*\{[^\]]*?"(?:line|@message|message|content|log)"\s*:"#;
        Regex::new(&format!(r"(?-u)^\s*(?:{reply}|{list})")).expect("a fixed pattern")
    });
    OPENING.is_match(head).then(|| Some(1 + memchr::memchr(b'[', head)?))?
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
                (b'"', _) => at += string_length(&bytes[at - 1..])?.0 - 1,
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
pub fn for_each_record(bytes: &[u8], mut take: impl FnMut(Range<usize>, usize, Peeled<'_>)) {
    let mut scratch = Scratch::default();
    for item in items(bytes) {
        let (text, mut message_at) = (decode(&bytes[item.clone()]), item.start);
        let mut take_from = |scratch: &Scratch| {
            let (Some(peeled), Some(message)) = (scratch.fields.peeled(), scratch.fields.get(Field::Message)) else {
                return;
            };
            let unescaped = message.split(|c: char| !c.is_ascii() || c.is_ascii_control() || "\"\\/<>&'=".contains(c));
            let opening = unescaped.into_iter().find(|piece| !piece.is_empty()).unwrap_or_default();
            let next = (message_at + 1).min(item.end);
            message_at = memmem::find(&bytes[next..item.end], opening.as_bytes()).map_or(message_at, |at| next + at);
            take(item.clone(), message_at, peeled);
        };
        if scratch.read(&mut serde_json::Deserializer::from_str(&text)).is_some() {
            take_from(&scratch);
            continue;
        }
        for record in flattened(&serde_json::from_str(&text).unwrap_or_default()) {
            scratch.read(&record);
            take_from(&scratch);
        }
    }
}

/// The records in a row of CloudWatch Insights, or in a stream of Loki.
fn flattened(item: &Value) -> Vec<Value> {
    if let Value::Array(cells) = item {
        let field = |cell: &Value| Some((cell["field"].as_str()?.to_owned(), cell["value"].clone()));
        return vec![cells.iter().filter_map(field).collect::<Map<_, _>>().into()];
    }
    let values = item["values"].as_array().into_iter().flatten();
    values.map(|value| json!({"labels": item["stream"], "timestamp": value[0], "line": value[1]})).collect()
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
}
