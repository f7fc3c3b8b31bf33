//! Records that are JSON objects: a log line in the envelope of a runtime or a log store, or a JSON logger's own.
//!
//! serde_json walks a record once, and only the values are copied.

use std::fmt;
use std::ops::Range;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::fields::{Column, Fields, Provenance, stamp_of_epoch};
use super::literals::with_controls_escaped;
use super::peeled::Peeled;
use super::skeleton::Skeletons;

/// Elasticsearch, Loki and Grafana keep a record's own fields under one of these.
const HOLDERS: [&str; 3] = ["_source", "labels", "fields"];
/// Where log4j2's JsonLayout has an exception.
const THROWN: &str = "thrown";

/// The memory that one record after another is read into.
#[derive(Default)]
pub struct Scratch {
    /// The key of the label that a prefix gave.
    pub key: String,
    pub parsed: Parsed,
    skeletons: Skeletons,
}

/// The strings and numbers of the record that was parsed last.
#[derive(Default)]
pub struct Parsed {
    /// The field of each value.
    columns: Vec<Option<Column>>,
    values: Vec<Scalar>,
    texts: String,
    pub provenance: Provenance,
    has_thrown: bool,
    /// The keys on the way to a value, joined by dots.
    path: String,
}

enum Scalar {
    /// Its place in `texts`.
    Text(Range<usize>),
    Number(f64),
}

pub fn json_line<'a>(line: &'a str, Scratch { parsed, skeletons, .. }: &'a mut Scratch) -> Option<Peeled<'a>> {
    line.starts_with('{').then_some(())?;
    if let Some(skeleton) = skeletons.find(line) {
        return skeletons.peeled(line, skeleton);
    }
    let mut parse = |line: &str| {
        parsed.read(&mut serde_json::Deserializer::from_str(line))?;
        if !parsed.has_thrown {
            skeletons.learn(line, &parsed.columns, &parsed.provenance);
        }
        Some(())
    };
    parse(line).or_else(|| parse(&with_controls_escaped(line)))?;
    parsed.peeled()
}

/// `tag: [1709633701.2, {…}]`, from Fluent Bit's `file` output.
pub fn fluent_bit<'a>(line: &'a str, scratch: &'a mut Scratch) -> Option<Peeled<'a>> {
    let (epoch, record) =
        line.split_once(' ').filter(|(tag, _)| tag.ends_with(':'))?.1.strip_prefix('[')?.split_once(',')?;
    let time = stamp_of_epoch(epoch.parse().ok()?);
    let peeled = json_line(record.trim_start(), scratch)?;
    Some(if peeled.envelope.time.is_some() { peeled } else { peeled.at(time) })
}

impl Parsed {
    pub fn read<'de>(&mut self, record: impl Deserializer<'de>) -> Option<()> {
        self.columns.clear();
        self.values.clear();
        self.texts.clear();
        self.path.clear();
        self.has_thrown = false;
        record.deserialize_map(Walk { parsed: self, column: None }).ok()?;
        let mut provenance = std::mem::take(&mut self.provenance);
        self.fields().write_provenance(&mut provenance);
        self.provenance = provenance;
        Some(())
    }

    pub fn peeled(&self) -> Option<Peeled<'_>> {
        self.fields().peeled(&self.provenance)
    }

    pub fn fields(&self) -> Fields<'_> {
        let mut fields = Fields::default();
        for (column, value) in self.columns.iter().zip(&self.values) {
            match value {
                Scalar::Text(place) => fields.add_text(*column, &self.texts[place.clone()]),
                Scalar::Number(number) => fields.add_number(*column, *number),
            }
        }
        fields
    }

    fn add_text(&mut self, column: Option<Column>, text: &str) {
        self.columns.push(column);
        self.values.push(Scalar::Text(self.texts.len()..self.texts.len() + text.len()));
        self.texts.push_str(text);
    }
}

/// Visits a value, which is the field `column` if that has a usual name.
struct Walk<'a> {
    parsed: &'a mut Parsed,
    column: Option<Column>,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<(), Map::Error> {
        let parsed = self.parsed;
        if !parsed.path.is_empty() {
            parsed.path.push('.');
        }
        let parents = parsed.path.len();
        while map.next_key_seed(AppendTo(&mut parsed.path))?.is_some() {
            if parsed.path == THROWN {
                parsed.has_thrown = true;
                parsed.add_text(Column::named("stack_trace"), &trace_of(&map.next_value()?));
            } else {
                let column = Column::named(&parsed.path);
                if column.is_none() && HOLDERS.contains(&parsed.path.as_str()) {
                    parsed.path.clear();
                }
                map.next_value_seed(Walk { parsed, column })?;
            }
            parsed.path.truncate(parents);
        }
        Ok(())
    }

    /// Asked for `fields`, Elasticsearch gives each value as a list of one.
    fn visit_seq<List: SeqAccess<'de>>(self, mut list: List) -> Result<(), List::Error> {
        let own = self.parsed.path.len();
        while list.next_element_seed(Walk { parsed: self.parsed, column: self.column })?.is_some() {
            self.parsed.path.truncate(own);
        }
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.parsed.add_text(self.column, text);
        Ok(())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.parsed.columns.push(self.column);
        self.parsed.values.push(Scalar::Number(number));
        Ok(())
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}

/// Visits a key.
struct AppendTo<'a>(&'a mut String);

impl<'de> DeserializeSeed<'de> for AppendTo<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<(), D::Error> {
        key.deserialize_str(self)
    }
}

impl Visitor<'_> for AppendTo<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("key")
    }

    fn visit_str<E>(self, key: &str) -> Result<(), E> {
        self.0.push_str(key);
        Ok(())
    }
}

/// log4j2's JsonLayout takes an exception apart.
fn trace_of(thrown: &Value) -> String {
    if let Some(trace) = thrown["extendedStackTrace"].as_str() {
        return trace.into();
    }
    let part = |fields: &Value, key| fields[key].as_str().unwrap_or_default().to_owned();
    let mut trace = format!("{}: {}", part(thrown, "name"), part(thrown, "message"));
    for frame in thrown["extendedStackTrace"].as_array().into_iter().flatten() {
        trace += &format!("\n\tat {}.{}({})", part(frame, "class"), part(frame, "method"), part(frame, "file"));
    }
    if thrown["cause"].is_object() { format!("{trace}\nCaused by: {}", trace_of(&thrown["cause"])) } else { trace }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::seeded::seeded;

    fn text(line: &str) -> String {
        json_line(line, &mut Scratch::default()).unwrap().text.into_owned()
    }

    #[test]
    fn the_exceptions_of_json_loggers_become_traces() {
        let log4j2 = r#"{"instant":{"epochSecond":1709633701,"nanoOfSecond":200000000},"level":"ERROR","message":"lost",
            "thrown":{"name":"a.B","message":"no","extendedStackTrace":[{"class":"c.D","method":"e","file":"D.java"}],
            "cause":{"name":"f.G","message":"why"}}}"#;
        let ecs = r#"{"@timestamp":"2024-03-05T10:15:01.200+00:00","message":"lost","log":{"level":"error"},
            "error":{"type":"a.B","stack_trace":"a.B: no\n\tat c.D.e(D.java)\nCaused by: f.G: why"}}"#;
        let wanted = "2024-03-05T10:15:01.200+00:00 ERROR lost\na.B: no\n\tat c.D.e(D.java)\nCaused by: f.G: why";
        assert_eq!([text(log4j2), text(ecs)], [wanted; 2]);
    }

    /// Keys from a few, so that skeletons recur, and values that are hard to find the end of, or are not JSON.
    fn line() -> impl Strategy<Value = String> {
        let value = select(vec![
            r#""mq-1""#,
            r#""""#,
            r#""-""#,
            r#""2024-03-05T10:15:01Z""#,
            r#""a \"log\":\"b\" \\""#,
            r#""\t\/\r\n""#,
            r#""\n\u003c \ud83d\ude00""#,
            "\"\t\0\"",
            r#""\x""#,
            "1709633701.2",
            "-1",
            "01",
            "1e9",
            "null",
            r#"["x","mq-2"]"#,
            r#"{"log":"inner","pod_name":"mq-3"}"#,
        ]);
        let shape = select(vec![
            r#"{"log":$,"stream":$,"time":$}"#,
            r#"{"date":$,"kubernetes":$,"log":"a","time":$}"#,
            r#"{"thread": $, "message": "a", "level": "warn", "id": $, "pod": $}"#,
            r#"{"message":$,"level":$,"thrown":$}"#,
        ]);
        (shape, vec(value, 3)).prop_map(|(shape, values)| {
            values.iter().fold(shape.into(), |line: String, value| line.replacen('$', value, 1))
        })
    }

    #[test]
    fn a_line_reads_the_same_after_any_others() {
        let read = |line: &str, scratch: &mut Scratch| {
            let Peeled { text, envelope } = json_line(line, scratch)?;
            Some(format!("{text:?} {envelope:?}"))
        };
        proptest!(seeded(30), |(lines in vec(line(), 400))| {
            let mut scratch = Scratch::default();
            for line in lines.iter().flat_map(|line| [line; 2]) {
                prop_assert_eq!(read(line, &mut scratch), read(line, &mut Scratch::default()), "{}", line);
            }
        });
    }

    #[test]
    fn lines_of_many_pods_are_not_parsed_once_their_changing_values_are_known() {
        let line = |pod: u32, id: u32| {
            format!(
                r#"{{"id":"{id}","kubernetes":{{"labels":{{"k{pod}":"v"}},"pod_name":"p{pod}"}},"log":"line {id}"}}"#
            )
        };
        let mut scratch = Scratch::default();
        (0..100).for_each(|id| drop(json_line(&line(id % 50, id), &mut scratch)));
        assert!((100..200).all(|id| scratch.skeletons.find(&line(id % 50, id)).is_some()));
    }

    #[test]
    fn the_code_that_logged_is_no_source_of_its_own() {
        let source = |name: &str| {
            let line = format!(r#"{{"filename":"{name}","message":"a"}}"#);
            json_line(&line, &mut Scratch::default()).unwrap().envelope.source.unwrap().replace('\0', "")
        };
        assert_eq!(["Send.java", "send.go:12", "store.log.1"].map(source), ["", "", "store.log.1"]);
    }

    #[test]
    fn a_tab_that_was_not_escaped_is_read() {
        assert_eq!(text("{\"log\":\t\"\tat a.B\"}"), "\tat a.B");
    }

    #[test]
    fn nanoseconds_are_not_added_to_a_time_that_has_them() {
        let line = r#"{"time":"2024-03-05T10:15:01.200Z","instant":{"nanoOfSecond":200000000},"log":"a"}"#;
        assert_eq!(json_line(line, &mut Scratch::default()).unwrap().envelope.time.unwrap().at.0 % 1000, 200);
    }

    #[test]
    fn only_docker_marks_a_partial_line_by_its_missing_end() {
        let is_partial = |line: &str| json_line(line, &mut Scratch::default()).unwrap().envelope.is_partial;
        assert!(is_partial(r#"{"log":"a","stream":"stdout","time":"2024-03-05T10:15:01Z"}"#));
        assert!(is_partial(r#"{"log":"a","stream":"stdout","logtag":"P","time":"2024-03-05T10:15:01Z"}"#));
        assert!(!is_partial(r#"{"log":"a","stream":"stdout","logtag":"F","time":"2024-03-05T10:15:01Z"}"#));
    }
}
