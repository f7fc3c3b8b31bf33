//! What CRI, kubectl, stern, compose, syslog, logcli, the AWS CLI, grep and colour terminals put around a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;
use serde_json::{Map, Value};

use super::json_line::label_in;
use super::peeled::{Label, Peeled, program_name};
use crate::time::Stamp;

fn split_once<'a>(text: &'a [u8], separator: &str) -> Option<(&'a [u8], &'a [u8])> {
    memmem::find(text, separator.as_bytes()).map(|at| (&text[..at], &text[at + separator.len()..]))
}

fn is_name(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(byte))
}

/// As Kubernetes wants the name of a pod or a container.
fn is_dns_name(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_lowercase)
        && text.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b".-".contains(byte))
}

fn owned(text: &[u8]) -> Option<String> {
    Some(String::from_utf8_lossy(text).into_owned())
}

/// A stamp with a zone, and what follows the space after it.
fn after_an_instant(line: &[u8]) -> Option<(Stamp, &[u8])> {
    let (time, length) = Stamp::at_start(line).filter(|(time, _)| time.instant().is_some())?;
    Some((time, line.get(length + 1..).unwrap_or_default()))
}

/// Escape codes, also as `less` and `cat -v` show them.
pub fn colours(line: &[u8]) -> Option<Peeled<'_>> {
    let (mut rest, mut text) = (line, Vec::new());
    let opening = |text: &'_ [u8]| {
        let length = |at: usize| {
            [b"\x1b[".as_slice(), b"^[["].into_iter().find(|code| text[at..].starts_with(code)).map(<[u8]>::len)
        };
        memchr::memchr2_iter(0x1b, b'^', text).find_map(|at| Some((at, at + length(at)?)))
    };
    while let Some((before, code)) = opening(rest).map(|(start, end)| (&rest[..start], &rest[end..])) {
        text.extend_from_slice(before);
        let parameters = code.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b';').count();
        rest = code.get(parameters + 1..).unwrap_or_default();
    }
    (rest.len() < line.len()).then(|| Peeled { text: Cow::Owned([&text, rest].concat()), ..Peeled::default() })
}

/// `2024-03-12T06:05:07.412000000Z stdout F text`.
pub fn cri(line: &[u8]) -> Option<Peeled<'_>> {
    let (time, length) = Stamp::at_start(line)?;
    let flagged = line[length..].strip_prefix(b" stdout ").or(line[length..].strip_prefix(b" stderr "))?;
    let text = flagged.get(2..).unwrap_or_default();
    Some(Peeled { time: Some(time), partial: flagged.starts_with(b"P"), ..Peeled::of(text) })
}

/// `2024-03-12T06:05:07.412000000Z text`. No Java layout prints nanoseconds.
pub fn kubectl_time(line: &[u8]) -> Option<Peeled<'_>> {
    let (time, text) = after_an_instant(line)?;
    const FRACTION: usize = "2024-03-12T06:05:07.".len();
    let has_nanoseconds = line.get(FRACTION..)?.first_chunk::<9>()?.iter().all(u8::is_ascii_digit);
    has_nanoseconds.then(|| Peeled { time: Some(time), ..Peeled::of(text) })
}

/// `[pod/kafka-0/kafka] text`.
pub fn kubectl_prefix(line: &[u8]) -> Option<Peeled<'_>> {
    let (path, text) = split_once(line.strip_prefix(b"[pod/")?, "] ")?;
    let mut names = path.split(|byte| *byte == b'/').filter_map(owned);
    Some(Peeled { label: Label { pod: names.next(), program: names.next(), ..Label::default() }, ..Peeled::of(text) })
}

/// `kafka-0 kafka text`. Every workload puts a hyphen into its pods' names.
pub fn stern(line: &[u8]) -> Option<Peeled<'_>> {
    let (pod, rest) = split_once(line, " ")?;
    let (container, text) = split_once(rest, " ").unwrap_or((rest, b""));
    if !is_dns_name(pod) || !pod.contains(&b'-') || !is_dns_name(container) {
        return None;
    }
    Some(Peeled { label: Label { pod: owned(pod), program: owned(container), ..Label::default() }, ..Peeled::of(text) })
}

/// `kafka-1  | text`.
pub fn compose(line: &[u8]) -> Option<Peeled<'_>> {
    let (service, text) = split_once(line, " |")?;
    let service = service.trim_ascii_end();
    let is_level = [b"INFO".as_slice(), b"WARN", b"ERROR", b"DEBUG"].contains(&service);
    if !is_name(service) || is_level || service[0].is_ascii_digit() {
        return None;
    }
    let label = Label { host: owned(service), ..Label::default() };
    Some(Peeled { label, ..Peeled::of(text.strip_prefix(b" ").unwrap_or(text)) })
}

/// `Mar 12 06:05:07 mq-1 java[812]: text`, or the same after an ISO time.
pub fn syslog(line: &[u8]) -> Option<Peeled<'_>> {
    const DAY: usize = "Mar 12 ".len();
    let without_a_year = || {
        let (time, length) = Stamp::at_start(line.get(DAY..)?)?;
        let has_a_month = line[..3].iter().all(u8::is_ascii_alphabetic) && line[3] == b' ';
        has_a_month.then_some((time, line.get(DAY + length + 1..)?))
    };
    let (time, rest) = after_an_instant(line).or_else(without_a_year)?;
    let (host, rest) = split_once(rest, " ")?;
    let (tag, text) = split_once(rest, ":")?;
    let (program, process_id) = split_once(tag, "[").map_or((tag, None), |(name, id)| (name, id.strip_suffix(b"]")));
    if !is_name(host) || !is_name(program) || !host.iter().any(u8::is_ascii_lowercase) {
        return None;
    }
    let program = program_name(&owned(program)?, process_id.and_then(owned).as_deref());
    let label = Label { host: owned(host), program: Some(program), ..Label::default() };
    let text = if label.is_the_systems() { line } else { text.strip_prefix(b" ").unwrap_or(text) };
    Some(Peeled { text: without_rsyslog_escapes(text), label, time: Some(time), partial: false })
}

/// rsyslog writes a control character as `#` and its octal code.
fn without_rsyslog_escapes(text: &[u8]) -> Cow<'_, [u8]> {
    static ESCAPE: LazyLock<regex::bytes::Regex> =
        LazyLock::new(|| regex::bytes::Regex::new("#01([125])").expect("a fixed pattern"));
    ESCAPE.replace_all(text, |code: &regex::bytes::Captures<'_>| if &code[1] == b"1" { "\t" } else { "\r" })
}

/// `2024-03-12T06:05:07Z {container="kafka", pod="kafka-0"} text`. Labels that all lines share are left out.
pub fn logcli(line: &[u8]) -> Option<Peeled<'_>> {
    static PAIR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"([0-9A-Za-z_]+)="([^"]*)""#).expect("a fixed pattern"));
    let (time, rest) = after_an_instant(line)?;
    let (labels, text) = split_once(rest.strip_prefix(b"{")?, "}")?;
    let labels = String::from_utf8_lossy(labels);
    let pairs: Map<String, Value> = PAIR.captures_iter(&labels).map(|pair| (pair[1].into(), pair[2].into())).collect();
    if pairs.is_empty() && !labels.is_empty() {
        return None;
    }
    Some(Peeled { label: label_in(&pairs), time: Some(time), ..Peeled::of(text.trim_ascii_start()) })
}

/// `2024-03-12T06:05:07.412000+00:00 stream text`, from `aws logs tail`.
pub fn aws_tail(line: &[u8]) -> Option<Peeled<'_>> {
    let (time, rest) = after_an_instant(line)?;
    let (stream, text) = split_once(rest, " ")?;
    let is_a_stream = stream.split(|byte| *byte == b'/').all(is_name) && stream.iter().any(u8::is_ascii_lowercase);
    let label = Label { host: owned(stream), ..Label::default() };
    is_a_stream.then(|| Peeled { label, time: Some(time), ..Peeled::of(text) })
}

/// `mq-1/store.log:212:text`.
pub fn grep(line: &[u8]) -> Option<Peeled<'_>> {
    let (path, text) = split_once(line, ":")?;
    let is_log = memmem::find(path, b".log").or(memmem::find(path, b".out")).is_some();
    let is_a_path = path.split(|byte| *byte == b'/').all(|step| step.is_empty() || is_name(step));
    if !is_log || !is_a_path || text.starts_with(b" ") {
        return None;
    }
    let numbered = split_once(text, ":").filter(|(number, _)| number.iter().all(u8::is_ascii_digit));
    let label = Label { file: owned(path), ..Label::default() };
    Some(Peeled { label, ..Peeled::of(numbered.map_or(text, |(_, text)| text)) })
}
