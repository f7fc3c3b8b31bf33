//! Records that are JSON objects: a log line in the envelope of a runtime or a log store, or a JSON logger's own.
//!
//! serde_json walks a record once, and only the values are copied.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::fields::{Column, Fields, stamp_of_epoch};
use super::peeled::Peeled;
use super::skeleton::Skeleton;

/// Elasticsearch, Loki and Grafana keep a record's own fields under one of these.
const HOLDERS: [&str; 3] = ["_source", "labels", "fields"];

/// Records differ by having a trace, a context or some more labels.
const MOST_SKELETONS: usize = 6;

/// The memory that one record after another is read into.
#[derive(Default)]
pub struct Scratch {
    pub fields: Fields,
    /// The keys on the way to a value, joined by dots.
    path: String,
    /// The field of each value that was walked through.
    columns: Vec<Option<Column>>,
    /// Those of the latest lines that had to be parsed.
    skeletons: Vec<Skeleton>,
    unescaped: String,
}

pub fn json_line<'a>(line: &str, scratch: &'a mut Scratch) -> Option<Peeled<'a>> {
    line.starts_with('{').then_some(())?;
    if !scratch
        .skeletons
        .iter()
        .any(|skeleton| skeleton.read(line, &mut scratch.fields, &mut scratch.unescaped).is_some())
    {
        scratch.read(&mut serde_json::Deserializer::from_str(line))?;
        scratch.skeletons.truncate(MOST_SKELETONS - 1);
        scratch.skeletons.extend(Skeleton::of(line, &scratch.columns));
    }
    scratch.fields.peeled()
}

/// `tag: [1709633701.2, {…}]`, from Fluent Bit's `file` output.
pub fn fluent_bit<'a>(line: &str, scratch: &'a mut Scratch) -> Option<Peeled<'a>> {
    let (epoch, record) =
        line.split_once(' ').filter(|(tag, _)| tag.ends_with(':'))?.1.strip_prefix('[')?.split_once(',')?;
    let time = stamp_of_epoch(epoch.parse().ok()?);
    let peeled = json_line(record.trim_start(), scratch)?;
    Some(if peeled.envelope.time.is_some() { peeled } else { peeled.at(time) })
}

impl Scratch {
    pub fn read<'de>(&mut self, record: impl Deserializer<'de>) -> Option<Peeled<'_>> {
        self.fields.clear();
        self.path.clear();
        self.columns.clear();
        record.deserialize_map(Walk { scratch: self, column: None }).ok()?;
        self.fields.peeled()
    }
}

/// Visits a value, which is the field `column` if that has a usual name.
struct Walk<'a> {
    scratch: &'a mut Scratch,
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
        let scratch = self.scratch;
        if !scratch.path.is_empty() {
            scratch.path.push('.');
        }
        let parents = scratch.path.len();
        while map.next_key_seed(AppendTo(&mut scratch.path))?.is_some() {
            if scratch.path == "thrown" {
                scratch.fields.add_text(Column::named("stack_trace"), &trace_of(&map.next_value()?));
            } else {
                let column = Column::named(&scratch.path);
                if column.is_none() && HOLDERS.contains(&scratch.path.as_str()) {
                    scratch.path.clear();
                }
                map.next_value_seed(Walk { scratch, column })?;
            }
            scratch.path.truncate(parents);
        }
        Ok(())
    }

    /// Asked for `fields`, Elasticsearch gives each value as a list of one.
    fn visit_seq<List: SeqAccess<'de>>(self, mut list: List) -> Result<(), List::Error> {
        let own = self.scratch.path.len();
        while list.next_element_seed(Walk { scratch: self.scratch, column: self.column })?.is_some() {
            self.scratch.path.truncate(own);
        }
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.scratch.columns.push(self.column);
        self.scratch.fields.add_text(self.column, text);
        Ok(())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.scratch.columns.push(self.column);
        self.scratch.fields.add_number(self.column, number);
        Ok(())
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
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
    use super::*;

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

    #[test]
    fn a_line_reads_the_same_after_any_other() {
        let lines = [
            r#"{"date":1709633701.2,"log":"a\n","kubernetes":{"pod_name":"mq-1"}}"#,
            r#"{"date":1709633702,"log":"b \"q\" \\n","kubernetes":{"pod_name":"mq-22"}}"#,
            r#"{"date":1709633703,"log":"\t\/ \u003cx\u003e \ud83d\ude00\r\n","kubernetes":{"pod_name":"mq-1"}}"#,
            r#"{"date":"x","log":"","kubernetes":{"pod_name":"mq-3","x":[1,-2,null]}}"#,
            r#"{"log":"c","thrown":{"name":"a.B","message":"no"}}"#,
        ];
        let read = |line, scratch: &mut Scratch| {
            let Peeled { text, envelope } = json_line(line, scratch).unwrap();
            format!("{text:?} {:?} {:?}", envelope.label, envelope.time)
        };
        for (earlier, line) in lines.iter().flat_map(|earlier| lines.map(|line| (*earlier, line))) {
            let mut scratch = Scratch::default();
            read(earlier, &mut scratch);
            assert_eq!(read(line, &mut scratch), read(line, &mut Scratch::default()));
        }
    }

    #[test]
    fn only_docker_marks_a_partial_line_by_its_missing_end() {
        let is_partial = |line: &str| json_line(line, &mut Scratch::default()).unwrap().envelope.is_partial;
        assert!(is_partial(r#"{"log":"a","stream":"stdout","time":"2024-03-05T10:15:01Z"}"#));
        assert!(is_partial(r#"{"log":"a","stream":"stdout","logtag":"P","time":"2024-03-05T10:15:01Z"}"#));
        assert!(!is_partial(r#"{"log":"a","stream":"stdout","logtag":"F","time":"2024-03-05T10:15:01Z"}"#));
    }
}
