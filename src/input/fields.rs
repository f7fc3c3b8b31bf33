//! The fields of a record from a log store or a JSON logger, under any of their usual names.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::LazyLock;

use foldhash::HashMap;
use strum::EnumCount;

use super::peeled::{Envelope, Label, Peeled};
use crate::time::{Clock, Millis, Offset, SECOND, Stamp};

#[derive(Clone, Copy, PartialEq, Eq, EnumCount)]
pub enum Field {
    Message,
    Time,
    Nanoseconds,
    Level,
    Trace,
    Namespace,
    Pod,
    Host,
    Program,
    ProcessId,
    File,
    /// CRI's `P` or `F`.
    Ending,
    /// Docker's `stdout` or `stderr`.
    Channel,
}

impl Field {
    /// It tells where a record is from, and so has few values.
    pub fn is_provenance(self) -> bool {
        !matches!(self, Self::Message | Self::Time | Self::Nanoseconds | Self::Level | Self::Trace)
    }
}

/// Those of ECS, logstash, log4j2, Bunyan, logrus, zap, Fluent Bit, Loki, Grafana, CloudWatch, Alibaba Cloud's SLS, stern
/// and the journal. A name with dots may as well be nested. Of each list, the first that a record has is taken.
const NAMES: [(Field, &str); Field::COUNT] = [
    (Field::Message, "log message msg MESSAGE @message line Line content"),
    (
        Field::Time,
        "__REALTIME_TIMESTAMP @timestamp timestamp time tsNs ts timeMillis datetime date Time Date _time_ __time__ \
         instant.epochSecond",
    ),
    (Field::Nanoseconds, "instant.nanoOfSecond"),
    (Field::Level, "level log.level severity levelname"),
    (Field::Trace, "stack_trace error.stack_trace"),
    (Field::Namespace, "kubernetes.namespace kubernetes.namespace_name namespace _namespace_ __tag__:_namespace_"),
    (
        Field::Pod,
        "kubernetes.pod.name kubernetes.pod_name pod pod_name podName k8s_pod_name _pod_name_ __tag__:_pod_name_",
    ),
    (
        Field::Host,
        "_HOSTNAME host.name host.hostname hostname host @logStream logStreamName instance __tag__:__hostname__ \
         __source__",
    ),
    (
        Field::Program,
        "kubernetes.container.name kubernetes.container_name container containerName _container_name_ \
         __tag__:_container_name_ SYSLOG_IDENTIFIER _COMM",
    ),
    (Field::ProcessId, "_PID"),
    (Field::File, "log.file.path filename __tag__:__path__"),
    (Field::Ending, "logtag _p"),
    (Field::Channel, "stream"),
];

/// How the title of a column may end. People choose and rename a table's columns.
const LOOSE_TITLES: [(Field, &[&str]); 2] = [
    (Field::Pod, &["pod", "pod name", "pod_name", "pod.name"]),
    (Field::Host, &["host", "hostname", "host name", "node", "server", "instance", "source", "主机", "主机名"]),
];

/// One of the names of a field.
#[derive(Clone, Copy)]
pub struct Column {
    pub field: Field,
    /// Its place among them.
    pub rank: u8,
}

static COLUMNS: LazyLock<HashMap<&str, Column>> = LazyLock::new(|| {
    let of_field = |(field, names): (Field, &'static str)| {
        (0..).zip(names.split_whitespace()).map(move |(rank, name)| (name, Column { field, rank }))
    };
    NAMES.into_iter().flat_map(of_field).collect()
});

impl Column {
    pub fn named(name: &str) -> Option<Self> {
        COLUMNS.get(name).copied()
    }

    /// People and spreadsheets change the case of titles.
    pub fn titled(title: &str) -> Option<Self> {
        let title = title.trim().to_lowercase();
        let alike = COLUMNS.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&title));
        let loosely = LOOSE_TITLES.iter().find(|(_, endings)| endings.iter().any(|ending| title.ends_with(ending)));
        alike
            .map(|(_, column)| *column)
            .min_by_key(|column| column.rank)
            .or(loosely.map(|(field, _)| Self::guessed(*field)))
    }

    /// Any usual name of the field is preferred to it.
    pub fn guessed(field: Field) -> Self {
        Self { field, rank: u8::MAX }
    }
}

/// An epoch below this counts seconds: as milliseconds it would be in 1973. Each finer unit begins 1,000 times higher.
const FIRST_EPOCH_MILLIS: f64 = 1e11;

/// The fields of one record.
#[derive(Default)]
pub struct Fields<'a> {
    texts: [&'a str; Field::COUNT],
    /// The rank of the name that gave each field.
    ranks: [Option<u8>; Field::COUNT],
    time: Option<Stamp>,
    /// What a time in whole seconds leaves out.
    millis: Millis,
    /// The values under other names.
    others: Vec<&'a str>,
}

/// What a record's fields say of where it is from. It is the same for many records.
#[derive(Clone, Default)]
pub struct Provenance {
    /// The key of its label.
    pub key: String,
    is_the_systems: bool,
    /// What CRI's flag says.
    is_partial: Option<bool>,
    /// It has a channel, and nothing that a shipper would add.
    may_be_docker: bool,
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn add_text(&mut self, column: Option<Column>, text: &'a str) {
        match column {
            None => self.others.push(text),
            Some(_) if !self.wants(column) => {}
            Some(column @ Column { field: Field::Time, .. }) => self.add_time(column, text),
            // Kibana's CSV has `-` for a field that a record lacks.
            Some(column) if column.field != Field::Message && matches!(text, "" | "-") => {}
            Some(Column { field: Field::File, .. }) if is_source_code(text) => {}
            Some(column) => self.set(column, text),
        }
    }

    #[inline(always)]
    fn add_time(&mut self, column: Column, text: &'a str) {
        match Stamp::at_start(text.as_bytes()) {
            Some((time, length)) => self.set_time(column, time, &text[..length]),
            None if let Ok(epoch) = text.parse() => self.add_number(Some(column), epoch),
            // Kibana writes `Mar 4, 2025 @ 10:00:01.200`.
            None => Stamp::at_start(text.replace(" @ ", " ").as_bytes())
                .into_iter()
                .for_each(|(time, _)| self.set_time(column, time, "")),
        }
    }

    pub fn add_number(&mut self, column: Option<Column>, number: f64) {
        match column.filter(|_| self.wants(column) && number >= 0.0) {
            Some(column @ Column { field: Field::Time, .. }) => self.set_time(column, stamp_of_epoch(number), ""),
            Some(Column { field: Field::Nanoseconds, .. }) => self.millis = (number / 1e6).min(999.0) as Millis,
            _ => {}
        }
    }

    /// It is a usual name, and no better one has given its field.
    #[inline]
    pub fn wants(&self, column: Option<Column>) -> bool {
        column.is_some_and(|column| self.ranks[column.field as usize].is_none_or(|rank| column.rank < rank))
    }

    fn set(&mut self, column: Column, text: &'a str) {
        (self.texts[column.field as usize], self.ranks[column.field as usize]) = (text, Some(column.rank));
    }

    fn set_time(&mut self, column: Column, time: Stamp, as_written: &'a str) {
        self.time = Some(time);
        self.set(column, as_written);
    }

    pub fn get(&self, field: Field) -> Option<&'a str> {
        self.ranks[field as usize].map(|_| self.texts[field as usize])
    }

    fn time(&self) -> Option<Stamp> {
        match self.time {
            Some(time) if self.millis > 0 && time.at.0 % SECOND == 0 => Some(time.later_by(self.millis)),
            _ => self.time,
        }
    }

    fn time_as_written(&self) -> Option<&'a str> {
        self.get(Field::Time).filter(|text| !text.is_empty())
    }

    #[inline]
    pub fn label(&self) -> Label<'a> {
        Label {
            namespace: self.get(Field::Namespace),
            pod: self.get(Field::Pod),
            host: self.get(Field::Host),
            program: self.get(Field::Program),
            process_id: self.get(Field::ProcessId),
            file: self.get(Field::File),
        }
    }

    pub fn write_provenance(&self, provenance: &mut Provenance) {
        let label = self.label();
        label.write_key(&mut provenance.key);
        provenance.is_the_systems = label.is_the_systems();
        provenance.is_partial = self.get(Field::Ending).map(|ending| ending == "P");
        provenance.may_be_docker =
            self.get(Field::Channel).is_some() && label.machine().is_none() && self.others.is_empty();
    }

    /// The record as lines of a text log. `None` if it has no message.
    #[inline]
    pub fn peeled(&self, provenance: &'a Provenance) -> Option<Peeled<'a>> {
        let (message, time) = (self.get(Field::Message)?, self.time());
        let is_a_runtimes = self.ranks[Field::Message as usize] == Some(0);
        // Docker marks a line that goes on by leaving out its line feed. Shippers, which add to the record, drop it always.
        let is_dockers = is_a_runtimes && provenance.may_be_docker && self.time_as_written().is_some();
        let is_partial = provenance.is_partial.unwrap_or(is_dockers && !message.ends_with('\n'));
        let message = message.strip_suffix('\n').unwrap_or(message);

        let is_a_log_line = || {
            is_a_runtimes
                || message.starts_with('{')
                || Stamp::at_start(message.trim_start_matches('[').as_bytes()).is_some()
        };
        let level = self.get(Field::Level).filter(|_| !is_a_log_line());
        let text = match (level, self.get(Field::Trace)) {
            _ if provenance.is_the_systems => Cow::from(self.as_syslog_would(Label::of_key(&provenance.key), message)),
            (Some(level), _) => self.as_a_text_logger_would(level, message).into(),
            (None, Some(trace)) => [message, trace].join("\n").into(),
            (None, None) => message.into(),
        };
        let (source, is_the_systems) = (Some(provenance.key.as_str()), provenance.is_the_systems);
        Some(Peeled {
            text,
            envelope: Envelope {
                source,
                is_the_systems,
                time,
                is_partial,
                is_whole: level.is_some(),
                is_damaged: false,
            },
        })
    }

    fn as_syslog_would(&self, label: Label<'_>, message: &str) -> String {
        let (host, program) = (label.machine().unwrap_or("-"), label.program.unwrap_or_default());
        format!("{}{host} {program}: {message}", self.time().map_or(String::new(), spelled))
    }

    /// The time, the level and the message; then the exception, and the other values a line each.
    fn as_a_text_logger_would(&self, level: &str, message: &str) -> String {
        let trace = self.get(Field::Trace);
        let mut text = String::with_capacity(self.texts.iter().chain(&self.others).map(|text| text.len() + 2).sum());
        match self.time_as_written() {
            Some(as_written) => text.extend([as_written, " "]),
            None => text.extend(self.time().map(spelled)),
        }
        text.extend(level.chars().map(|letter| letter.to_ascii_uppercase()));
        text.extend([" ", message]);
        // ECS has the exception's class and message once more beside its trace.
        let is_told = |value: &&str| trace.is_some_and(|trace| trace.contains(value.trim_end()));
        let others = self.others.iter().copied().filter(|value| !is_told(value));
        text.extend(trace.map(str::trim_end).into_iter().chain(others).flat_map(|value| ["\n", value]));
        text
    }
}

/// A logger's `filename` is the code that logged, where a shipper's is the log.
fn is_source_code(path: &str) -> bool {
    let without_a_line = path.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':');
    [".java", ".kt", ".scala", ".py", ".go", ".js", ".ts", ".c", ".cpp", ".cs", ".rs"]
        .iter()
        .any(|ending| without_a_line.ends_with(ending))
}

pub fn stamp_of_epoch(epoch: f64) -> Stamp {
    let mut millis = epoch * 1e3;
    while millis >= FIRST_EPOCH_MILLIS * 1e3 && millis.is_finite() {
        millis /= 1e3;
    }
    Stamp { clock: Clock::Zoned(Offset::UTC), ..Stamp::epoch((millis + 0.5).clamp(0.0, 1e14) as i64) }
}

/// A stamp as text that reads back as the same, with a space after it.
pub fn spelled(stamp: Stamp) -> String {
    let mut text = stamp.at.format(if stamp.has_date() { "%FT%T%.3f" } else { "%T%.3f" });
    if let Clock::Zoned(offset) = stamp.clock {
        write!(text, "{offset}").expect("a string takes any text");
    }
    text + " "
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_is_read_in_any_unit() {
        for epoch in [1_709_633_701.2, 1_709_633_701_200.0, 1.709_633_701_2e15, 1.709_633_701_2e18] {
            assert_eq!(spelled(stamp_of_epoch(epoch)), "2024-03-05T10:15:01.200+00:00 ");
        }
    }
}
