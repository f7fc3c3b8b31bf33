//! Values inside a message. Numbers allow the decimal comma of a JVM's locale.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::fast::FixedState;
use memchr::memchr_iter;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{char, digit1, space0, u16, u32, u64};
use nom::combinator::{fail, opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::model::Name;

/// Longer than any topic (249 bytes) or address. Names are kept for the whole run, so they must be bounded.
const LONGEST_NAME: usize = 300;
/// As many as a double holds.
const MOST_DIGITS: usize = 15;

#[inline]
pub fn after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    find(text, marker).map(|at| &text[at + marker.len()..])
}

/// A library's search prepares for each marker, which on one line is most of the work.
#[inline]
pub fn find(text: &(impl AsRef<[u8]> + ?Sized), marker: &str) -> Option<usize> {
    let (text, marker) = (text.as_ref(), marker.as_bytes());
    let (rare, last) = (marker.iter().position(|byte| *byte != b' ').unwrap_or(0), marker.len().checked_sub(1)?);
    let rare = marker.iter().position(|byte| !matches!(byte, b' ' | b'a'..=b'z')).unwrap_or(rare);
    let is_at =
        |at: &usize| text.get(at + last) == marker.last() && text[*at] == marker[0] && text[*at..].starts_with(marker);
    memchr_iter(marker[rare], text.get(rare..)?).find(is_at)
}

/// A parser that takes the text before a marker, and the marker too.
#[inline]
pub fn up_to<'a>(marker: &str) -> impl Fn(&'a str) -> IResult<&'a str, &'a str> {
    move |text| match find(text, marker) {
        Some(at) => Ok((&text[at + marker.len()..], &text[..at])),
        None => fail().parse(text),
    }
}

/// Whether the text holds any of the markers.
#[inline]
pub fn has_any(text: &str, markers: &[&str]) -> bool {
    markers.iter().any(|marker| text.contains(marker))
}

pub fn integer(text: &str) -> Option<u64> {
    let parsed: IResult<_, _> = preceded(space0, u64).parse(text);
    parsed.ok().map(|(_, value)| value)
}

/// Capped, so that a corrupt figure cannot overflow what is computed from it.
pub fn small_integer(text: &str) -> Option<u32> {
    integer(text).map(|value| u32::try_from(value).unwrap_or(u32::MAX))
}

#[inline]
pub fn integer_after(text: &str, marker: &str) -> Option<u32> {
    small_integer(after(text, marker)?)
}

#[inline]
pub fn large_integer_after(text: &str, marker: &str) -> Option<u64> {
    integer(after(text, marker)?)
}

/// Milliseconds since 1970 have this many digits from 2001 to 2286.
pub const EPOCH_DIGITS: usize = 13;

pub fn epoch_millis(text: &str) -> Option<i64> {
    integer(text).filter(|epoch| epoch.checked_ilog10() == Some(EPOCH_DIGITS as u32 - 1)).map(|epoch| epoch as i64)
}

pub fn decimal(text: &str) -> IResult<&str, f64> {
    let value = |(whole, digits): (u32, Option<&str>)| {
        let digits = digits.unwrap_or_default().bytes().take(MOST_DIGITS);
        let (fraction, scale) =
            digits.fold((0, 1_i64), |(sum, scale), digit| (10 * sum + i64::from(digit - b'0'), 10 * scale));
        f64::from(whole) + fraction as f64 / scale as f64
    };
    preceded(space0, (u32, opt(preceded(alt((char('.'), char(','))), digit1)))).map(value).parse(text)
}

#[inline]
pub fn decimal_after(text: &str, marker: &str) -> Option<f64> {
    decimal(after(text, marker)?).ok().map(|(_, value)| value)
}

pub fn name(text: &str) -> Option<Name> {
    (!text.is_empty() && text.len() <= LONGEST_NAME).then(|| interned(text))
}

/// Names recur line after line, and the table of all names is behind locks that the threads would fight over.
fn interned(text: &str) -> Name {
    const RECENT_NAMES: usize = 1024;
    thread_local!(static RECENT: [Cell<Option<Name>>; RECENT_NAMES] = const { [const { Cell::new(None) }; RECENT_NAMES] });
    let hash = FixedState::default().hash_one(text) as usize;
    RECENT.with(|recent| {
        let slot = &recent[hash % RECENT_NAMES];
        let name = slot.get().filter(|name| name.as_str() == text).unwrap_or_else(|| Name::from(text));
        slot.set(Some(name));
        name
    })
}

/// The name that `text` begins with: a topic, group, broker or id.
pub fn word(text: &str) -> Option<Name> {
    // A table needs no branch for each kind of byte, and nearly all names are ASCII.
    static IS_PLAIN: LazyLock<[bool; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| byte < 128 && is_in_a_name(char::from(byte as u8))));
    let is_plain = &*IS_PLAIN;
    let plain = text.bytes().take_while(|byte| is_plain[usize::from(*byte)]).count();
    let end = text[plain..].find(|c| !is_in_a_name(c)).map_or(text.len(), |more| plain + more);
    name(text[..end].trim_end_matches(['.']))
}

fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | '%' | '@' | '|' | '#')
}

#[inline]
pub fn word_after(text: &str, marker: &str) -> Option<Name> {
    word(after(text, marker)?)
}

/// The `host:port` that `text` begins with. Of Java's `name/192.0.2.1:9092` it keeps the name, if there is one.
pub fn address(text: &str) -> Option<Name> {
    let host = || {
        let ipv6 = recognize(delimited(char('['), take_while1(|c: char| c.is_ascii_hexdigit() || c == ':'), char(']')));
        alt((ipv6, take_while1(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_'))))
    };
    let resolved = opt(preceded(char('/'), alt((host(), tag("<unresolved>")))));
    let text = text.strip_prefix('/').unwrap_or(text);
    let parsed: IResult<_, _> = (host(), resolved, preceded(char(':'), recognize(u16))).parse(text);
    let (rest, (host, resolved, port)) = parsed.ok()?;
    if resolved.is_some() { name(&format!("{host}:{port}")) } else { name(&text[..text.len() - rest.len()]) }
}

pub fn address_after(text: &str, marker: &str) -> Option<Name> {
    address(after(text, marker)?)
}

/// The ids at the start of `1, 2, 3) and so on`.
#[inline]
pub fn ids_in(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let start = text.bytes().take_while(|byte| matches!(byte, b',' | b' ')).count();
        let id;
        (id, text) = text[start..].split_at(text[start..].bytes().take_while(u8::is_ascii_digit).count());
        Some(id).filter(|id| !id.is_empty())
    })
}

/// The same, joined by commas.
pub fn id_list(text: &str) -> Name {
    let plain = text.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b',').count();
    match text.split_at(plain) {
        (list, rest) if !list.ends_with(',') && ids_in(rest).next().is_none() => interned(list),
        _ => interned(&Vec::from_iter(ids_in(text)).join(",")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;

    #[test]
    fn addresses_in_every_java_spelling() {
        for (text, wanted) in [
            ("192.0.2.1:10911> timeout", "192.0.2.1:10911"),
            ("/192.0.2.1:10911>", "192.0.2.1:10911"),
            ("kafka-2/192.0.2.3:9092) could", "kafka-2:9092"),
            ("kafka-2/<unresolved>:9092)", "kafka-2:9092"),
            ("[2001:db8::1]:9092 ", "[2001:db8::1]:9092"),
        ] {
            assert_eq!(address(text).as_deref(), Some(wanted));
        }
    }

    #[test]
    fn find_agrees_with_the_standard_search() {
        proptest!(seeded(2000), |(text in "[abé]{1,70}", marker in "[abé]{1,6}")| {
            prop_assert_eq!(find(&text, &marker), text.find(&marker));
        });
    }

    #[test]
    fn a_decimal_comma_is_not_a_list_comma() {
        assert_eq!(decimal_after("sys=0,05, real=0,08", "sys="), Some(0.05));
        assert_eq!(decimal_after("user=3, real=1", "user="), Some(3.0));
    }
}
