//! The strings and numbers of a JSON text, found without parsing what is around them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memchr2;
use regex::{Captures, Regex};

use super::fields::{Column, Fields};

/// A time in nanoseconds has 19 digits. Far longer numbers are beyond a double, and serde_json refuses them.
const LONGEST_NUMBER: usize = 40;

/// A value, by its place in its line or among the strings that were unescaped.
pub enum Literal {
    Number(Range<usize>),
    Plain(Range<usize>),
    Unescaped(Range<usize>),
}

/// A value with its place in its line.
pub struct Placed {
    /// Where its key begins or, further on in a list, where the value before it ends.
    pub key: usize,
    /// Without a string's quotation marks.
    pub place: Range<usize>,
    pub value: Literal,
}

/// Each value of a line.
pub fn literals(line: &str, unescaped: &mut String) -> Option<Vec<Placed>> {
    let (mut values, mut key, mut done) = (Vec::new(), 0, 0);
    while let Some(gap) = line[done..].find(|c: char| matches!(c, '"' | '-' | '0'..='9')) {
        let marks = usize::from(line[done + gap..].starts_with('"'));
        let start = done + gap + marks;
        let (literal, end) = Literal::at(line, start, unescaped)?;
        done = end + marks;
        if line[done..].trim_ascii_start().starts_with(':') {
            key = start - marks;
        } else {
            values.push(Placed { key: std::mem::replace(&mut key, done), place: start..end, value: literal });
        }
    }
    Some(values)
}

impl Literal {
    /// The value at `start`, which is a string if a quotation mark is before it, and where it ends.
    #[inline(always)]
    pub fn at(line: &str, start: usize, unescaped: &mut String) -> Option<(Self, usize)> {
        let (before, rest) = line.as_bytes().split_at(start);
        if !before.ends_with(b"\"") {
            let end = start + number_length(rest)?;
            return Some((Self::Number(start..end), end));
        }
        let plain = memchr2(b'"', b'\\', rest)?;
        if rest[plain] == b'"' {
            return Some((Self::Plain(start..start + plain), start + plain));
        }
        let first = unescaped.len();
        let length = unescape(&line[start - 1..], 1 + plain, unescaped)?;
        Some((Self::Unescaped(first..unescaped.len()), start + length - 2))
    }

    #[inline]
    pub fn string<'a>(&self, line: &'a str, unescaped: &'a str) -> Option<&'a str> {
        match self {
            Self::Number(_) => None,
            Self::Plain(place) => Some(&line[place.clone()]),
            Self::Unescaped(place) => Some(&unescaped[place.clone()]),
        }
    }

    #[inline]
    pub fn add_to<'a>(&self, fields: &mut Fields<'a>, column: Option<Column>, line: &'a str, unescaped: &'a str) {
        if let Some(text) = self.string(line, unescaped) {
            fields.add_text(column, text);
        } else if let Self::Number(place) = self
            && fields.wants(column)
            && let Ok(number) = line[place.clone()].parse()
        {
            fields.add_number(column, number);
        }
    }
}

/// Appends the string that `text` begins with, whose first escape is `at`, and returns its length as it was written.
///
/// Docker ends each line in an escape, and to find the string's end on the way saves a quarter of the unwrapping.
fn unescape(text: &str, mut at: usize, unescaped: &mut String) -> Option<usize> {
    let (bytes, first, mut done) = (text.as_bytes(), unescaped.len(), 1);
    loop {
        unescaped.push_str(&text[done..at]);
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        match bytes.get(at + 1)? {
            b'n' => unescaped.push('\n'),
            b't' => unescaped.push('\t'),
            b'r' => unescaped.push('\r'),
            sign @ (b'"' | b'\\' | b'/') => unescaped.push(char::from(*sign)),
            _ => break,
        }
        done = at + 2;
        at = done + memchr2(b'"', b'\\', &bytes[done..])?;
    }
    let length = string_length(bytes)?;
    unescaped.truncate(first);
    unescaped.push_str(&serde_json::from_str::<String>(&text[..length]).ok()?);
    Some(length)
}

/// The length of the number that `bytes` begin with, up to any exponent.
fn number_length(bytes: &[u8]) -> Option<usize> {
    let digits_from = |start: usize| bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let sign = usize::from(bytes.starts_with(b"-"));
    let point = sign + if bytes[sign..].starts_with(b"0") { 1 } else { digits_from(sign) };
    let decimals = if bytes[point..].starts_with(b".") { digits_from(point + 1) } else { 0 };
    let length = if decimals > 0 { point + 1 + decimals } else { point };
    (point > sign && length <= LONGEST_NUMBER).then_some(length)
}

/// The length of the JSON string that `bytes` begin with, with its quotation marks.
pub fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// A logger with a JSON pattern of its own writes a tab as it is, which a parser refuses.
pub fn with_controls_escaped(line: &str) -> Cow<'_, str> {
    static STRING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*""#).expect("a fixed pattern"));
    if !line.contains(|c| c < ' ') {
        return line.into();
    }
    let escaped = |c: char| if c < ' ' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    STRING.replace_all(line, |string: &Captures<'_>| String::from_iter(string[0].chars().map(escaped)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_is_found_with_the_words_before_it() {
        let line = r#"{"a": "x\":", "b":{"c":[-1.5, 0, null]},"d":true}"#;
        let found = literals(line, &mut String::new())
            .unwrap()
            .into_iter()
            .map(|Placed { key, place, .. }| &line[key..place.end]);
        assert_eq!(Vec::from_iter(found), [r#""a": "x\":"#, r#""c":[-1.5"#, ", 0"]);
    }
}
