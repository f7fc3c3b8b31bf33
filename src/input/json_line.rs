//! Lines that are JSON objects: a log line in the envelope of a runtime or a log store, or a JSON logger's record.
//!
//! Line breaks inside them become `\r`, which keeps the line numbers right.

use std::borrow::Cow;

use memchr::memmem;
use serde_json::{Map, Value};

use super::peeled::{Label, Peeled, program_name};
use crate::time::{Clock, Local, Offset, Stamp};

pub type Record = Map<String, Value>;

// A key with dots may as well be nested. The names are those of ECS, logstash, log4j2, Bunyan, logrus, zap, Fluent
// Bit, Loki, Grafana, CloudWatch, stern and the journal. Of each list, the first that is there is taken.
pub const MESSAGE_KEYS: [&str; 7] = ["log", "message", "msg", "MESSAGE", "@message", "line", "Line"];
const TIME_KEYS: [&str; 11] = [
    "__REALTIME_TIMESTAMP",
    "@timestamp",
    "timestamp",
    "time",
    "tsNs",
    "ts",
    "timeMillis",
    "datetime",
    "date",
    "Time",
    "Date",
];
const LEVEL_KEYS: [&str; 4] = ["level", "log.level", "severity", "levelname"];
const POD_KEYS: [&str; 6] =
    ["kubernetes.pod.name", "kubernetes.pod_name", "pod", "pod_name", "podName", "k8s_pod_name"];
const NAMESPACE_KEYS: [&str; 3] = ["kubernetes.namespace", "kubernetes.namespace_name", "namespace"];
const HOST_KEYS: [&str; 8] =
    ["_HOSTNAME", "host.name", "host.hostname", "hostname", "host", "@logStream", "logStreamName", "instance"];
const PROGRAM_KEYS: [&str; 6] = [
    "kubernetes.container.name",
    "kubernetes.container_name",
    "container",
    "containerName",
    "SYSLOG_IDENTIFIER",
    "_COMM",
];
const FILE_KEYS: [&str; 2] = ["log.file.path", "filename"];
/// Loki and Grafana keep their labels under one of these.
const LABEL_SETS: [&str; 2] = ["labels", "fields"];
const TRACE_KEYS: [&str; 2] = ["stack_trace", "error.stack_trace"];
const DOCKER_KEYS: [&str; 4] = ["log", "stream", "time", "attrs"];

/// An epoch below this counts seconds: as milliseconds it would be in 1973. Each finer unit begins 1,000 times higher.
const FIRST_EPOCH_MILLIS: f64 = 1e11;

pub fn json_line(line: &[u8]) -> Option<Peeled<'_>> {
    if !line.starts_with(b"{") {
        return None;
    }
    let mut record: Record = serde_json::from_slice(line).ok()?;
    if let Some(Value::Object(source)) = record.shift_remove("_source") {
        record = source;
    }
    peel(record)
}

/// `tag: [1709633701.2, {…}]`, from Fluent Bit's `file` output.
pub fn fluent_bit(line: &[u8]) -> Option<Peeled<'_>> {
    let opening = memmem::find(line, b": [").filter(|at| !line[..*at].contains(&b' '))?;
    let (epoch, record): (f64, Record) = serde_json::from_slice(&line[opening + 2..]).ok()?;
    let peeled = peel(record)?;
    Some(Peeled { time: peeled.time.or(Some(stamp_of_epoch(epoch))), ..peeled })
}

fn peel(mut record: Record) -> Option<Peeled<'static>> {
    let is_dockers = record.contains_key("time") && record.keys().all(|key| DOCKER_KEYS.contains(&key.as_str()));
    let key = MESSAGE_KEYS.into_iter().find(|key| record.get(*key).is_some_and(Value::is_string))?;
    let Value::String(message) = record.shift_remove(key)? else { return None };
    let (label, time) = (label_in(&record), time_in(&record));
    // CRI's mark, as Fluent Bit's two parsers name it.
    let is_marked_partial = text_at(&record, &["logtag", "_p"]) == Some("P");
    let partial = is_marked_partial || (is_dockers && !message.ends_with('\n'));
    let message = message.strip_suffix('\n').unwrap_or(&message);

    let is_a_whole_line = key == "log" || message.starts_with('{') || Stamp::at_start(unbracketed(message)).is_some();
    let text = match text_at(&record, &LEVEL_KEYS).filter(|_| !is_a_whole_line) {
        Some(level) => as_a_text_logger_would(&record, time, level, message),
        None => [message].into_iter().chain(text_at(&record, &TRACE_KEYS)).collect::<Vec<_>>().join("\r"),
    };
    let peeled = Peeled { text: Cow::Owned(text.replace('\n', "\r").into_bytes()), label, time, partial };
    Some(if peeled.label.is_the_systems() { with_syslog_prefix(peeled) } else { peeled })
}

fn unbracketed(message: &str) -> &[u8] {
    message.trim_start_matches('[').as_bytes()
}

fn with_syslog_prefix(peeled: Peeled<'_>) -> Peeled<'_> {
    let program = peeled.label.program.as_deref().unwrap_or_default();
    let (time, host) = (peeled.time.map_or(String::new(), spelled), peeled.label.machine().unwrap_or("-"));
    let prefix = format!("{time}{host} {program}: ");
    Peeled { text: Cow::Owned([prefix.as_bytes(), &peeled.text].concat()), ..peeled }
}

fn value_at<'a>(record: &'a Record, key: &str) -> Option<&'a Value> {
    let nested = |(dot, _)| value_at(record.get(&key[..dot])?.as_object()?, &key[dot + 1..]);
    record.get(key).or_else(|| key.match_indices('.').find_map(nested))
}

/// Kibana's CSV has `-` for a field that a record lacks.
fn text_at<'a>(record: &'a Record, keys: &[&str]) -> Option<&'a str> {
    keys.iter().filter_map(|key| value_at(record, key)?.as_str()).find(|text| !matches!(*text, "" | "-"))
}

pub fn label_in(record: &Record) -> Label {
    let field = |keys: &[&str]| text_at(record, keys).map(str::to_owned);
    // A container's path on its node says nothing that its pod and name do not.
    let is_a_programs_own = |path: &String| !path.contains("/containers/") && !path.contains("/pods/");
    let own = Label {
        namespace: field(&NAMESPACE_KEYS),
        pod: field(&POD_KEYS),
        host: field(&HOST_KEYS),
        program: text_at(record, &PROGRAM_KEYS).map(|name| program_name(name, text_at(record, &["_PID"]))),
        file: field(&FILE_KEYS).filter(is_a_programs_own),
    };
    LABEL_SETS.iter().filter_map(|key| record.get(*key)?.as_object()).map(label_in).fold(own, Label::or)
}

fn time_in(record: &Record) -> Option<Stamp> {
    let of_log4j2 = || {
        let part = |key| value_at(record, key)?.as_f64();
        Some(stamp_of_epoch(part("instant.epochSecond")? + part("instant.nanoOfSecond")? / 1e9))
    };
    let stamp = |value: &Value| match value {
        Value::String(text) if let Ok(epoch) = text.parse() => Some(stamp_of_epoch(epoch)),
        // Kibana writes `Mar 4, 2025 @ 10:00:01.200`.
        Value::String(text) => Stamp::at_start(text.replace(" @ ", " ").as_bytes()).map(|(stamp, _)| stamp),
        other => other.as_f64().map(stamp_of_epoch),
    };
    TIME_KEYS.iter().find_map(|key| stamp(record.get(*key)?)).or_else(of_log4j2)
}

fn stamp_of_epoch(epoch: f64) -> Stamp {
    let mut millis = epoch * 1e3;
    while millis >= FIRST_EPOCH_MILLIS * 1e3 && millis.is_finite() {
        millis /= 1e3;
    }
    Stamp { clock: Clock::Zoned(Offset::UTC), ..Stamp::epoch(millis.round().clamp(0.0, 1e14) as i64) }
}

/// A stamp as text that reads back as the same, with a space after it.
pub fn spelled(stamp: Stamp) -> String {
    let time = Local::format(stamp.at, if stamp.has_date() { "%FT%T%.3f" } else { "%T%.3f" });
    match stamp.clock {
        Clock::Zoned(offset) => format!("{time}{offset} "),
        _ => time + " ",
    }
}

/// The time, the level and the message; then the exception, and the other values a line each.
fn as_a_text_logger_would(record: &Record, time: Option<Stamp>, level: &str, message: &str) -> String {
    let mut text = format!("{}{} {message}\r", time.map_or(String::new(), spelled), level.to_uppercase());
    text.extend(text_at(record, &TRACE_KEYS).into_iter().flat_map(|trace| [trace, "\r"]));
    if let Some(Value::Object(thrown)) = record.get("thrown") {
        append_thrown(thrown, &mut text);
    }
    let is_told = |key: &str| key == "thrown" || [&TIME_KEYS[..], &LEVEL_KEYS, &TRACE_KEYS].concat().contains(&key);
    let has_a_trace = text_at(record, &TRACE_KEYS).is_some();
    let repeats_the_trace = |key: &str| has_a_trace && key.starts_with("error");
    for (_, value) in record.iter().filter(|(key, _)| !is_told(key) && !repeats_the_trace(key)) {
        append(value, &mut text);
    }
    text
}

/// log4j2's JsonLayout takes an exception apart.
fn append_thrown(thrown: &Record, text: &mut String) {
    let part = |fields: &Record, key| text_at(fields, &[key]).unwrap_or_default().to_owned();
    match thrown.get("extendedStackTrace") {
        Some(Value::String(trace)) => return text.extend([trace, "\r"]),
        frames => {
            *text += &format!("{}: {}\r", part(thrown, "name"), part(thrown, "message"));
            for frame in frames.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_object) {
                *text += &format!("\tat {}.{}({})\r", part(frame, "class"), part(frame, "method"), part(frame, "file"));
            }
        }
    }
    if let Some(Value::Object(cause)) = thrown.get("cause") {
        *text += "Caused by: ";
        append_thrown(cause, text);
    }
}

fn append(value: &Value, text: &mut String) {
    match value {
        Value::String(string) => text.extend([string, "\r"]),
        Value::Array(items) => items.iter().for_each(|item| append(item, text)),
        Value::Object(fields) => fields.values().for_each(|field| append(field, text)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(line: &str) -> String {
        String::from_utf8(json_line(line.as_bytes()).unwrap().text.into_owned()).unwrap()
    }

    #[test]
    fn an_epoch_is_read_in_any_unit() {
        for epoch in [1_709_633_701.2, 1_709_633_701_200.0, 1.709_633_701_2e15, 1.709_633_701_2e18] {
            assert_eq!(spelled(stamp_of_epoch(epoch)), "2024-03-05T10:15:01.200+00:00 ");
        }
    }

    #[test]
    fn the_exceptions_of_json_loggers_become_traces() {
        let log4j2 = r#"{"instant":{"epochSecond":1709633701,"nanoOfSecond":200000000},"level":"ERROR","message":"lost",
            "thrown":{"name":"a.B","message":"no","extendedStackTrace":[{"class":"c.D","method":"e","file":"D.java"}],
            "cause":{"name":"f.G","message":"why"}}}"#;
        let logstash = r#"{"@timestamp":"2024-03-05T10:15:01.200Z","message":"lost","level":"ERROR",
            "stack_trace":"a.B: no\n\tat c.D.e(D.java)\nCaused by: f.G: why"}"#;
        let wanted = "2024-03-05T10:15:01.200+00:00 ERROR lost\ra.B: no\r\tat c.D.e(D.java)\rCaused by: f.G: why\r";
        assert_eq!([text(log4j2), text(logstash)], [wanted; 2]);
    }

    #[test]
    fn only_docker_marks_a_partial_line_by_its_missing_end() {
        let is_partial = |line: &str| json_line(line.as_bytes()).unwrap().partial;
        assert!(is_partial(r#"{"log":"a","stream":"stdout","time":"2024-03-05T10:15:01Z"}"#));
        assert!(is_partial(r#"{"log":"a","stream":"stdout","logtag":"P","time":"2024-03-05T10:15:01Z"}"#));
        assert!(!is_partial(r#"{"log":"a","stream":"stdout","logtag":"F","time":"2024-03-05T10:15:01Z"}"#));
    }
}
