//! The one gate through which text from a log leaves. A log may hold secrets and message bodies anywhere.
//!
//! Only this file can make a [`Quote`], and each way to make one filters. The less is known of who wrote a text, the
//! less of it is kept.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use arcstr::ArcStr;
use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

use super::harmless::printable;
use super::trace::exception_in;
use super::vocabulary::has_only_product_words;
use crate::time::Stamp;

/// Two lines of a terminal.
const LONGEST_QUOTE: usize = 160;
/// Enough to tell messages apart.
const LONGEST_OPENING: usize = 10;

/// What follows one of these may be a message body.
const BODY_LABELS: [&str; 10] =
    ["={\"", "msg={", "record=", "content=", "body=", "body:", "payload", "message{", "message:", "value="];
/// A text with one of these may hold a secret, after the word or before it.
const SECRET_WORDS: [&str; 7] = ["password", "secret", "token", "accesskey", "acl config for", "signature", "jaas"];
/// The products' own wordings in which such a word has nothing private beside it.
const HARMLESS: [&str; 4] = ["putmessage:", "username or password", "accesskey is", "signature failed"];
/// The next word may be the thing itself.
const CARRIERS: [&str; 18] = [
    "body",
    "content",
    "credential",
    "credentials",
    "data",
    "key",
    "message",
    "msg",
    "name",
    "password",
    "payload",
    "record",
    "secret",
    "string",
    "text",
    "token",
    "user",
    "value",
];
/// The JDK gives these no more than a path or an address, and the system's reason.
const OF_A_PLACE: [&str; 5] = [
    "java.nio.file.",
    "java.io.FileNotFoundException",
    "java.net.BindException",
    "java.net.ConnectException",
    "java.net.UnknownHostException",
];

/// One unbroken piece of a line that is safe to show, with `…` where it is cut.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Quote(Box<str>);

impl Quote {
    /// Of a message that a parser or the catalogue knows: its values too, up to anything private.
    pub fn of_message(text: &str) -> Self {
        Self::of_start(text, text.len())
    }

    /// The same for its first `length` bytes. The rest can still show that those hold a secret.
    pub fn of_start(text: &str, length: usize) -> Self {
        Self::cut(text, length.min(public_length(text)))
    }

    /// Of a known error as an application logged it, which may have added anything. `names` are the error's own.
    pub fn of_error(text: &str, names: &[&str]) -> Self {
        let is_own = |token: &&str| {
            let without_names = names.iter().fold(token.to_string(), |token, name| token.replace(name, " "));
            names_an_exception(token) || has_only_product_words(&without_names)
        };
        Self::of_start(text, text.split_inclusive(' ').take_while(is_own).map(str::len).sum())
    }

    /// Of a message that nothing knows: only the words that it opens with.
    pub fn of_unknown(text: &str) -> Self {
        Self::cut(text, opening_length(text))
    }

    /// Of an exception, from its package on: its name, and what may be shown of its message.
    pub fn of_exception(exception: &str) -> Self {
        let class = exception.split([':', ' ']).next().unwrap_or_default();
        let package = class.rfind('.').map_or(0, |dot| dot + 1);
        Self::cut(&exception[package..], public_length(exception).saturating_sub(package))
    }

    /// The same if a product threw it under a known message. Its names are kept, up to where it may quote a value.
    pub fn of_products_exception(exception: &str) -> Self {
        let named =
            &exception[exception.split([':', ' ']).next().unwrap_or_default().rfind('.').map_or(0, |dot| dot + 1)..];
        let lower = named.to_ascii_lowercase();
        let values = ["value", "key ", "'", "\"", "{"].iter().filter_map(|opening| lower.find(opening));
        Self::of_start(named, values.fold(named.len(), usize::min))
    }

    /// Of a line in an unknown layout: its stamp with `9` for each digit, and the words that follow.
    pub fn of_layout(line: &str) -> Self {
        const LONGEST_STAMP: usize = 40;
        let is_in_a_stamp = |c: &char| c.is_ascii_digit() || " -/:.,+[]TZ".contains(*c);
        let stamp: String = line.chars().take(LONGEST_STAMP).take_while(is_in_a_stamp).collect();
        let stamp = stamp.trim_end_matches(['T', 'Z']).replace(|c: char| c.is_ascii_digit(), "9");
        Self(format!("{stamp}{}", Self::of_unknown(&line[stamp.len()..])).into())
    }

    /// How much of the start of a line is its stamp. No word is longer than the name of a month.
    pub fn length_of_stamp(line: &str) -> usize {
        let has_no_words = |stamp: &&str| stamp.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 3);
        Stamp::of_line(line.as_bytes()).and_then(|(_, end)| line.get(..end)).filter(has_no_words).map_or(0, str::len)
    }

    pub fn of_stamp(line: &str) -> Self {
        Self(printable(&line[..Self::length_of_stamp(line)]).into())
    }

    /// Of a line after its stamp, for `mqdoctor show`: the level and thread of its header, and then what is `known` of
    /// its message, or else the opening. A product's own log also keeps the brackets in which it names the writer.
    pub fn of_line(
        (header, message): (&str, &str),
        levels: &[&str],
        known: Option<&Self>,
        is_a_products: bool,
    ) -> Self {
        let spaced = |text: &str, quote: Self| {
            let (start, end) =
                (text.len() - text.trim_start().len(), if text.ends_with(' ') && text != " " { " " } else { "" });
            format!("{}{quote}{end}", " ".repeat(start))
        };
        let brackets =
            message.find("] ").filter(|_| is_a_products && message.starts_with('[')).map_or(0, |end| end + 2);
        let place = known.and_then(|known| message.find(known.trim_end_matches('…')));
        let (writer, rest) = message.split_at(brackets.min(place.unwrap_or(usize::MAX)));
        let said = match (known, place) {
            (Some(known), Some(place)) => {
                let (before, after) = message.split_at(place);
                let is_cut = !known.ends_with('…') && after.trim_end().len() > known.len();
                let before = &before[writer.len()..];
                format!("{}{known}{}", spaced(before, Self::of_unknown(before)), if is_cut { "…" } else { "" })
            }
            (Some(known), None) => format!("… {known}"),
            (None, _) if is_a_plain_frame(rest) => spaced(rest, Self::cut(rest, rest.len())),
            (None, _) => match exception_in(rest) {
                Some(exception) if rest.starts_with("Caused by") => {
                    format!("Caused by: {}", Self::of_exception(exception))
                }
                Some(exception) => Self::of_exception(exception).to_string(),
                None => spaced(rest, Self::of_unknown(rest)),
            },
        };
        let [header, writer] = [header, writer].map(|text| spaced(text, Self::of_error(text, levels)));
        Self((header + &writer + &said).into())
    }

    /// Of a record that says `self`, and ends in an exception.
    pub fn with_cause(&self, exception: &Self) -> Self {
        Self(format!("{self} ({exception})").into())
    }

    /// From the name of the exception in it on.
    pub fn exception(&self) -> Option<Self> {
        let class_end = ["Exception: ", "Error: ", "Exception…", "Error…"].map(|ending| self.find(ending));
        let class_end = class_end.into_iter().flatten().min()?;
        Some(Self(self[self[..class_end].rfind(['.', ' ']).map_or(0, |before| before + 1)..].replace('`', "'").into()))
    }

    fn cut(text: &str, length: usize) -> Self {
        let kept = text[..text.floor_char_boundary(length.min(LONGEST_QUOTE))].trim_end();
        let is_cut = kept.len() < text.trim_end().len();
        let kept = if is_cut { kept.trim_end_matches(':') } else { kept };
        Self((printable(kept.trim_start()) + if is_cut { "…" } else { "" }).into())
    }
}

impl Deref for Quote {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A piece of a line as it was read. Few are ever shown, so it is filtered only then, and cannot be printed as it is.
#[derive(Clone, Debug)]
pub struct Excerpt(ArcStr);

impl Excerpt {
    /// It keeps more than a quote can hold, since a word beyond the cut can show that a secret lies before it.
    pub fn new(text: &str) -> Self {
        let text = text.trim_ascii();
        Self(text[..text.ceil_char_boundary(2 * LONGEST_QUOTE)].into())
    }

    pub fn contains(&self, words: &str) -> bool {
        self.0.contains(words)
    }

    pub fn quoted(&self, gate: impl FnOnce(&str) -> Quote) -> Quote {
        gate(&self.0)
    }
}

/// It names code, and nothing else.
fn is_a_plain_frame(line: &str) -> bool {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)^\s*(at [\w.$/<>@-]+\([\w.$ ]+(:\d+)?\)|\.\.\. \d+ more)\s*$").expect("a fixed pattern")
    });
    FRAME.is_match(line)
}

/// How much of a known message can hold neither a body nor a secret.
fn public_length(text: &str) -> usize {
    static TELLING: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let words = HARMLESS.iter().chain(&BODY_LABELS).chain(&SECRET_WORDS);
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostFirst).build(words).expect("a few literals")
    });
    let private = TELLING.find_iter(text).filter_map(|word| {
        let (at, kind) = (word.start(), word.pattern().as_usize().checked_sub(HARMLESS.len())?);
        let is_a_label = kind < BODY_LABELS.len()
            || text[at..].trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.').starts_with('=');
        // As in `Invalid value hunter2 for configuration ssl.key.password`.
        Some(if is_a_label { at } else { at.min(opening_length(text)) })
    });
    private.chain(login_in_a_url(text)).chain(free_text_of_an_exception(text)).fold(text.len(), usize::min)
}

/// Where the first URL begins that has a user or a query.
fn login_in_a_url(text: &str) -> Option<usize> {
    let has_a_login = |at: &usize| text[*at..].split(' ').next().is_some_and(|url| url.contains(['@', '?']));
    text.match_indices("://").map(|(at, _)| at).find(has_a_login)
}

/// Where the message of an exception goes beyond its opening words. Any code may have worded it.
fn free_text_of_an_exception(text: &str) -> Option<usize> {
    let mut word_starts = std::iter::once(0).chain(text.match_indices(' ').map(|(at, _)| at + 1));
    word_starts.find_map(|start| {
        let exception = exception_in(&text[start..]).filter(|exception| exception.len() == text.len() - start)?;
        let is_of_a_place = OF_A_PLACE.iter().any(|class| exception.starts_with(class));
        (!is_of_a_place).then(|| start + opening_length(exception))
    })
}

/// A statement begins with its own words. They end at a word that no product uses, at a figure or a quotation mark, and
/// after a label or a word such as `message`.
fn opening_length(text: &str) -> usize {
    let mut length = 0;
    for token in text.split_inclusive(' ').take(LONGEST_OPENING) {
        if length == 0 && names_an_exception(token) {
            length = token.len();
            continue;
        }
        let bare = token.trim_start_matches(['[', '(']).trim_end_matches([']', ')', ',', '.', ':', ';', '!', '?', ' ']);
        let is_in_a_word = |c: char| c.is_ascii_alphabetic() || matches!(c, '\'' | '#' | '_' | '-' | '/');
        if bare.starts_with(['\'', '/']) || !bare.chars().all(is_in_a_word) || !has_only_product_words(bare) {
            break;
        }
        length += token.len();
        let ends_in =
            |word: &&str| bare.len() >= word.len() && bare[bare.len() - word.len()..].eq_ignore_ascii_case(word);
        if token.trim_end().ends_with(':') || CARRIERS.iter().any(ends_in) {
            break;
        }
    }
    length
}

fn names_an_exception(token: &str) -> bool {
    let class = token.trim_end().trim_end_matches(':');
    (class.ends_with("Exception") || class.ends_with("Error") && class != "Error")
        && class.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '$'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_quotes<const N: usize>(gate: fn(&str) -> Quote, cases: [(&str, &str); N]) {
        assert_eq!(cases.map(|(text, _)| gate(text).to_string()), cases.map(|(_, wanted)| wanted));
    }

    #[test]
    fn a_known_message_is_cut_before_a_body_or_a_secret() {
        assert_quotes(
            Quote::of_message,
            [
                ("broker busy, Message{topic='a', body=[1]}", "broker busy,…"),
                ("Store#putMessage: cost 5ms, bodyLength=96", "Store#putMessage: cost 5ms, bodyLength=96"),
                ("costs 3000 ms password=hunter2 token=***", "costs 3000 ms…"),
                ("Invalid value hunter2 for configuration ssl.key.password", "Invalid value…"),
                ("Cannot reach https://svc:hunter2@idp.example.com/", "Cannot reach https…"),
                (
                    "Gave up on a-1 java.io.IOException: Cannot send hunter2",
                    "Gave up on a-1 java.io.IOException: Cannot send…",
                ),
            ],
        );
    }

    #[test]
    fn an_exception_keeps_its_name_and_only_the_jdks_keep_their_place() {
        assert_quotes(
            Quote::of_exception,
            [
                (
                    "java.lang.IllegalArgumentException: Value not specified for key 'x' in JAAS config",
                    "IllegalArgumentException: Value…",
                ),
                ("com.shop.OrderException: card of Jane Roe", "OrderException…"),
                ("java.io.IOException: Input/output error", "IOException: Input/output error"),
                ("java.nio.file.AccessDeniedException: /srv/data", "AccessDeniedException: /srv/data"),
                ("java.lang.NullPointerException", "NullPointerException"),
            ],
        );
    }

    #[test]
    fn a_products_exception_keeps_its_partition_and_no_value() {
        assert_quotes(
            Quote::of_products_exception,
            [
                (
                    "kafka.KafkaException: Error for partition payroll-3",
                    "KafkaException: Error for partition payroll-3",
                ),
                ("kafka.ConfigException: Invalid value tulip for x", "ConfigException: Invalid…"),
            ],
        );
    }

    #[test]
    fn of_an_unknown_message_only_the_opening_is_kept() {
        assert_quotes(
            Quote::of_unknown,
            [
                ("Failed to move billing-7 to the archive", "Failed to move…"),
                ("Failed to store correct horse battery staple", "Failed to store correct…"),
                ("Dropped message send the new key to the old server", "Dropped message…"),
                ("Cannot store: open the file", "Cannot store…"),
                ("Cannot store 'open the file' now", "Cannot store…"),
                ("Cannot store 你好", "Cannot store…"),
                ("Unable to start", "Unable to start"),
            ],
        );
    }

    #[test]
    fn an_error_ends_where_the_applications_words_begin() {
        let quote = Quote::of_error("Expiring 1 record(s) for payroll-0:30 ms has passed dear Alice", &["payroll"]);
        assert_eq!(&*quote, "Expiring 1 record(s) for payroll-0:30 ms has passed…");
    }

    #[test]
    fn a_layout_shows_no_digit() {
        assert_eq!(&*Quote::of_layout("12/03/26 14:05 INFO Loaded 4111"), "99/99/99 99:99 INFO Loaded…");
    }
}
