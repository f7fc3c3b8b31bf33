//! What CRI, kubectl, stern, compose, syslog, logcli, the AWS CLI, grep and colour terminals put around a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::fields::{Column, Fields};
use super::peeled::{Label, Peeled};
use crate::time::Stamp;

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-'))
}

/// As Kubernetes wants the name of a pod or a container.
fn is_dns_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-'))
}

fn has_a_small_letter(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_lowercase())
}

/// A stamp, and what follows the space after it.
fn after_a_stamp(line: &str) -> Option<(Stamp, &str)> {
    Stamp::at_start(line.as_bytes()).map(|(time, length)| (time, line.get(length + 1..).unwrap_or_default()))
}

fn after_an_instant(line: &str) -> Option<(Stamp, &str)> {
    after_a_stamp(line).filter(|(time, _)| time.instant().is_some())
}

/// Escape codes, also as `less` and `cat -v` show them.
pub fn colours(line: &str) -> Option<Peeled<'_>> {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\x1b|\^\[)\[[0-9;]*[A-Za-z]?").expect("a fixed pattern"));
    memchr::memchr2(0x1b, b'^', line.as_bytes())?;
    Some(CODE.replace_all(line, "")).filter(|plain| plain.len() < line.len()).map(Peeled::of)
}

/// `2024-03-12T06:05:07.412000000Z stdout F text`.
pub fn cri(line: &str) -> Option<Peeled<'_>> {
    let (time, rest) = after_a_stamp(line)?;
    let flagged = rest.strip_prefix("stdout ").or(rest.strip_prefix("stderr "))?;
    let mut peeled = Peeled::of(flagged.get(2..).unwrap_or_default()).at(time);
    peeled.envelope.is_partial = flagged.starts_with('P');
    Some(peeled)
}

/// `2024-03-12T06:05:07.412000000Z text`. No Java layout prints nanoseconds.
pub fn kubectl_time(line: &str) -> Option<Peeled<'_>> {
    const FRACTION: usize = "2024-03-12T06:05:07.".len();
    let (time, text) = after_an_instant(line)?;
    let has_nanoseconds = line.as_bytes().get(FRACTION..)?.first_chunk::<9>()?.iter().all(u8::is_ascii_digit);
    has_nanoseconds.then(|| Peeled::of(text).at(time))
}

/// `[pod/kafka-0/kafka] text`.
pub fn kubectl_prefix<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (path, text) = line.strip_prefix("[pod/")?.split_once(']')?;
    let mut names = path.split('/');
    Some(
        Peeled::of(text.strip_prefix(' ').unwrap_or(text))
            .labelled(Label { pod: names.next(), program: names.next(), ..Label::default() }, key),
    )
}

/// `kafka-0 kafka text`. Every workload puts a hyphen into its pods' names.
pub fn stern<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (pod, rest) = line.split_once(' ')?;
    let (container, text) = rest.split_once(' ').unwrap_or((rest, ""));
    let label = Label { pod: Some(pod), program: Some(container), ..Label::default() };
    (is_dns_name(pod) && pod.contains('-') && is_dns_name(container)).then(|| Peeled::of(text).labelled(label, key))
}

/// `kafka-1  | text`.
pub fn compose<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (service, text) = line.split_once('|')?;
    let service = service.strip_suffix(' ')?.trim_ascii_end();
    let is_a_level = ["INFO", "WARN", "ERROR", "DEBUG"].contains(&service);
    let is_a_service = is_name(service) && !is_a_level && !service.starts_with(|c: char| c.is_ascii_digit());
    is_a_service.then(|| {
        Peeled::of(text.strip_prefix(' ').unwrap_or(text))
            .labelled(Label { host: Some(service), ..Label::default() }, key)
    })
}

/// `Mar 12 06:05:07 mq-1 java[812]: text`, or the same after an ISO time.
pub fn syslog<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let without_a_year = || {
        let (day, rest) = line.split_at_checked("Mar 12 ".len())?;
        let has_a_month = day.as_bytes()[..3].iter().all(u8::is_ascii_alphabetic) && day.as_bytes()[3] == b' ';
        after_a_stamp(rest).filter(|_| has_a_month)
    };
    let (time, rest) = after_an_instant(line).or_else(without_a_year)?;
    let (host, rest) = rest.split_once(' ')?;
    let (tag, text) = rest.split_once(':')?;
    let (program, process_id) = tag.split_once('[').map_or((tag, None), |(name, id)| (name, id.strip_suffix(']')));
    if !is_name(host) || !is_name(program) || !has_a_small_letter(host) {
        return None;
    }
    let label = Label { host: Some(host), program: Some(program), process_id, ..Label::default() };
    let text = if label.is_the_systems() { line } else { text.strip_prefix(' ').unwrap_or(text) };
    // rsyslog writes a control character as `#` and its octal code.
    let unescaped = || text.replace("#011", "\t").replace("#012", "\n").replace("#015", "");
    Some(
        Peeled::of(if text.contains("#01") { Cow::from(unescaped()) } else { text.into() })
            .labelled(label, key)
            .at(time),
    )
}

/// `2024-03-12T06:05:07Z {container="kafka", pod="kafka-0"} text`. Labels that all lines share are left out.
pub fn logcli<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (time, rest) = after_an_instant(line)?;
    let (labels, text) = rest.strip_prefix('{')?.split_once('}')?;
    let mut fields = Fields::default();
    for pair in labels.split_terminator("\", ") {
        let (name, value) = pair.split_once("=\"")?;
        fields.add_text(Column::named(name), value.trim_end_matches('"'));
    }
    Some(Peeled::of(text.trim_ascii_start()).labelled(fields.label(), key).at(time))
}

/// `2024-03-12T06:05:07.412000+00:00 stream text`, from `aws logs tail`.
pub fn aws_tail<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (time, rest) = after_an_instant(line)?;
    let (stream, text) = rest.split_once(' ')?;
    let is_a_stream = stream.split('/').all(is_name) && has_a_small_letter(stream);
    is_a_stream.then(|| Peeled::of(text).labelled(Label { host: Some(stream), ..Label::default() }, key).at(time))
}

/// `==> mq-1/store.log <==`, which `tail` and `head` put above the lines of each file.
pub fn heading<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let path = line.strip_prefix("==> ")?.strip_suffix(" <==")?;
    Some(Peeled::of("").labelled(Label { file: Some(path), ..Label::default() }, key))
}

/// `mq-1/store.log:212:text`.
pub fn grep<'a>(line: &'a str, key: &'a mut String) -> Option<Peeled<'a>> {
    let (path, text) = line.split_once(':')?;
    let is_a_path = path.split('/').all(|step| step.is_empty() || is_name(step));
    if !is_a_path || !(path.contains(".log") || path.contains(".out")) || text.starts_with(' ') {
        return None;
    }
    let numbered = text.split_once(':').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    Some(
        Peeled::of(numbered.map_or(text, |(_, text)| text))
            .labelled(Label { file: Some(path), ..Label::default() }, key),
    )
}
