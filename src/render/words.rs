//! Phrases to words. This is the one place where a sentence is finished, and where `--redact` meets it.

use serde::Deserialize;
use std::sync::{LazyLock, Mutex, PoisonError};

use fluent_bundle::{FluentArgs, FluentValue};
use serde_json::Value;

use super::breaks::is_wide;
use super::catalogue::in_chinese;
use super::figures::{Unit, bytes, duration, figure, number, p_value, percent};
use super::language::Language;
use super::redact::Redactor;
use crate::phrase::{Arg, Phrase, Shown, phrase};
use regex::Regex;

/// A longer list ends in "and 5 more".
const LISTED: usize = 4;
/// JSON values that are words of the contract, whatever a topic may be called.
const FIXED_WORDS: [&str; 34] = [
    "by",
    "scope",
    "sign",
    "trigger",
    "how",
    "id",
    "rating",
    "level",
    "downtime",
    "planned",
    "kind",
    "cause",
    "verdict",
    "confidence",
    "role",
    "system",
    "status",
    "error",
    "errors",
    "clock_source",
    "time_zone",
    "worse",
    "side",
    "mode",
    "when",
    "logged_by",
    "resource",
    "awaited",
    "counter",
    "reason",
    "unit",
    "test",
    "key",
    "change",
];
/// JSON objects whose keys are names.
const KEYED_BY_NAME: [&str; 3] = ["by_host", "by_topic", "clients"];

#[derive(Default)]
pub struct Words {
    pub language: Language,
    redactor: Option<Mutex<Redactor>>,
}

impl Words {
    pub fn new(language: Language) -> Self {
        Self { language, redactor: None }
    }

    pub fn redacted_by(self, redactor: Redactor) -> Self {
        Self { redactor: Some(Mutex::new(redactor)), ..self }
    }

    pub fn is_redacting(&self) -> bool {
        self.redactor.is_some()
    }

    pub fn say(&self, arg: &Arg) -> String {
        let each = |items: &[Arg]| items.iter().map(|item| self.say(item)).collect::<Vec<_>>();
        match arg {
            Arg::Count(count) => number(*count),
            Arg::Figure(value) => figure(*value),
            Arg::Share(share) => percent(*share),
            Arg::Length(millis) => match duration(*millis) {
                (amount, Unit::Days) => self.phrase(&phrase!("days", amount = Arg::term(amount))),
                (amount, Unit::Hours) => self.phrase(&phrase!("hours", amount = Arg::term(amount))),
                (amount, Unit::Minutes) => self.phrase(&phrase!("minutes", amount = Arg::term(amount))),
                (amount, Unit::Seconds) => amount + " s",
                (amount, Unit::Milliseconds) => amount + " ms",
            },
            Arg::Bytes(amount) => bytes(*amount),
            Arg::PValue(p) => p_value(*p),
            Arg::At(time, shown) => time.format(pattern(*shown)),
            Arg::Name(name) => self.name(name),
            Arg::Term(term) => term.to_string(),
            Arg::Entry { id, part, english } => match self.language {
                Language::English => english.to_string(),
                Language::Chinese => in_chinese(id, *part).unwrap_or(english).into(),
            },
            Arg::Private { instead, .. } if self.is_redacting() => self.say(instead),
            Arg::Private { text, .. } => text.clone(),
            Arg::Phrase(phrase) => self.phrase(phrase),
            Arg::List(items) => self.list(items),
            Arg::Commas(items) => each(items).join(self.language.comma()),
            Arg::Sentences(items) => run_on(each(items)),
            Arg::Lines(items) => each(items).join("\n"),
            Arg::Unknown => String::new(),
        }
    }

    pub fn phrase(&self, phrase: &Phrase) -> String {
        let mut args = FluentArgs::new();
        for (name, arg) in &phrase.args {
            let value = match arg {
                Arg::Count(count) => FluentValue::from(*count),
                Arg::Unknown => FluentValue::None,
                other => self.say(other).into(),
            };
            args.set(name.as_ref(), value);
        }
        self.language.format(&phrase.id, &args).map(without_spaces_in_chinese).unwrap_or_else(|errors| {
            // A test must fail on a broken text, and a user must still get the rest of the answer.
            assert_eq!(env!("PROFILE"), "release", "{phrase}: {errors:?}");
            phrase.id.to_string()
        })
    }

    /// Puts words in the place of every phrase in a serialised result.
    pub fn finish(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.name(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.finish(item)),
            Value::Object(_) if let Ok(phrase) = Phrase::deserialize(&*value) => *value = self.phrase(&phrase).into(),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| self.finish_field(key, field)),
            _ => {}
        }
    }

    /// The same for a row of data, which holds no phrase.
    pub fn finish_data(&self, value: &mut Value) {
        if self.is_redacting() {
            self.finish(value);
        }
    }

    fn finish_field(&self, key: &str, field: &mut Value) {
        match field {
            Value::Object(by_name) if KEYED_BY_NAME.contains(&key) => {
                *by_name = std::mem::take(by_name).into_iter().map(|(name, count)| (self.name(&name), count)).collect();
            }
            Value::String(_) | Value::Array(_) if FIXED_WORDS.contains(&key) => {}
            _ => self.finish(field),
        }
    }

    fn name(&self, name: &str) -> String {
        match &self.redactor {
            Some(redactor) => redactor.lock().unwrap_or_else(PoisonError::into_inner).redacted(name),
            None => name.into(),
        }
    }

    fn list(&self, items: &[Arg]) -> String {
        // Names in text order came from a set. People expect mq-2 before mq-10.
        let mut items = items.to_vec();
        if items.iter().all(|item| name_of(item).is_some()) && items.is_sorted_by_key(name_of) {
            items.sort_by(|a, b| {
                alphanumeric_sort::compare_str(name_of(a).unwrap_or_default(), name_of(b).unwrap_or_default())
            });
        }
        let (others, last) = match items.as_slice() {
            [] => return String::new(),
            [only] => return self.say(only),
            _ if items.len() > LISTED + 1 => {
                (&items[..LISTED], phrase!("list-more", more = items.len() - LISTED).into())
            }
            [others @ .., last] => (others, last.clone()),
        };
        self.phrase(&phrase!("list", others = Arg::Commas(others.into()), last))
    }
}

fn name_of(arg: &Arg) -> Option<&str> {
    if let Arg::Name(name) = arg { Some(name) } else { None }
}

/// A text leaves a space beside a value, which is right for `3.9 s` and wrong for `4 分钟`.
fn without_spaces_in_chinese(text: String) -> String {
    static BETWEEN_WIDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(分钟|小时|天) ([^ -~])").expect("a fixed pattern"));
    if text.is_ascii() { text } else { BETWEEN_WIDE.replace_all(&text, "$1$2").into_owned() }
}

/// Chinese sets no space after its own punctuation.
fn run_on(sentences: Vec<String>) -> String {
    let joined = sentences.into_iter().filter(|sentence| !sentence.is_empty()).reduce(|text, next| {
        let space = if text.ends_with(is_wide) { "" } else { " " };
        text + space + &next
    });
    joined.unwrap_or_default()
}

/// For the complaints about flags, which are in English as `--help` is.
pub fn plainly(value: impl Into<Arg>) -> String {
    Words::default().say(&value.into())
}

fn pattern(shown: Shown) -> &'static str {
    match shown {
        Shown::Day => "%F",
        Shown::DayAndMinute => "%F %H:%M",
        Shown::DayAndSecond => "%F %T",
        Shown::Minute => "%H:%M",
        Shown::Second => "%T",
    }
}
