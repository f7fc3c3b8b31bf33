//! What the JSON lines of one writer have in common: all but their values.
//!
//! A line with the skeleton of an earlier one is not parsed. Only the ends of its values are looked for.

use memchr::memchr2;

use super::fields::{Column, Fields};

pub struct Skeleton {
    /// The text before each value, and the field that the value is.
    slots: Vec<(Box<str>, Option<Column>)>,
    ending: Box<str>,
}

impl Skeleton {
    /// Of a line that has been parsed, whose strings and numbers were the fields `columns`.
    pub fn of(line: &str, columns: &[Option<Column>]) -> Option<Self> {
        let (mut slots, mut columns, mut done, mut at) = (Vec::new(), columns.iter(), 0, 0);
        while let Some(start) = line[at..].find(|c: char| c == '"' || c.is_ascii_digit()).map(|more| at + more) {
            at = start + value_at(&line[start..])?.0.len();
            if !line[at..].trim_start().starts_with(':') {
                slots.push((line[done..start].into(), *columns.next()?));
                done = at;
            }
        }
        columns.next().is_none().then(|| Self { slots, ending: line[done..].into() })
    }

    /// `None` if the line has another skeleton.
    pub fn read(&self, mut line: &str, fields: &mut Fields, scratch: &mut String) -> Option<()> {
        fields.clear();
        for (before, column) in &self.slots {
            line = line.strip_prefix(&**before)?;
            let (value, has_escapes) = value_at(line)?;
            line = &line[value.len()..];
            match value.strip_prefix('"') {
                Some(quoted) if !has_escapes => fields.add_text(*column, &quoted[..quoted.len() - 1]),
                Some(quoted) => fields.add_text(*column, unescaped(&quoted[..quoted.len() - 1], scratch)?),
                None if fields.wants(*column) => fields.add_number(*column, value.parse().ok()?),
                None => {}
            }
        }
        (line == &*self.ending).then_some(())
    }
}

fn unescaped<'a>(text: &str, scratch: &'a mut String) -> Option<&'a str> {
    scratch.clear();
    for piece in json_escape::explicit::unescape(text) {
        let piece = piece.ok()?;
        // Taken from `text`, it need not be checked for being UTF-8 again.
        let start = piece.literal().first().and_then(|first| text.as_bytes().element_offset(first)).unwrap_or(0);
        scratch.push_str(text.get(start..start + piece.literal().len())?);
        scratch.extend(piece.unescaped());
    }
    Some(scratch)
}

/// The string or number that `text` begins with, and whether it has escapes.
fn value_at(text: &str) -> Option<(&str, bool)> {
    if !text.starts_with('"') {
        let length =
            text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')).count();
        return (length > 0).then(|| (&text[..length], false));
    }
    let (length, has_escapes) = string_length(text.as_bytes())?;
    Some((&text[..length], has_escapes))
}

/// That of the JSON string that `bytes` begin with, with its quotation marks, and whether it has escapes.
pub fn string_length(bytes: &[u8]) -> Option<(usize, bool)> {
    let (mut at, mut has_escapes) = (1, false);
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some((at + 1, has_escapes));
        }
        (at, has_escapes) = (at + 2, true);
    }
}
