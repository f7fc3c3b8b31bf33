//! A phrase, and the values that it can hold.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::text::Quote;
use crate::time::{Local, Millis};

/// `phrase!("slow-disk-flushes", flushes = slow.len(), host)`: an id, and a value for each variable of its text.
macro_rules! phrase {
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::phrase::Phrase {
            id: $id.into(),
            args: vec![$((stringify!($name).into(), $crate::phrase::phrase!(@value $name $($value)?))),*],
        }
    };
    (@value $name:ident) => { $crate::phrase::Arg::from($name) };
    (@value $name:ident $value:expr) => { $crate::phrase::Arg::from($value) };
}
pub(crate) use phrase;

/// In a serialised result it is an object with the key `$phrase`, which `render/` replaces by its words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    /// `message`, or `message.attribute`.
    #[serde(rename = "$phrase")]
    pub id: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Count(u64),
    /// A measurement, shown with no more digits than it deserves.
    Figure(f64),
    /// Of one, shown as a percentage.
    Share(f64),
    Length(Millis),
    Bytes(f64),
    PValue(f64),
    At(Local, Shown),
    /// Anything that came from the user's files: a host, a topic, a path, a value. `--redact` applies.
    Name(String),
    /// The same for every user and in every language: a setting's key, an error's name, a choice in the text.
    Term(Cow<'static, str>),
    /// A text of the built-in catalogue, which has its translations under the entry's id.
    Entry {
        id: Cow<'static, str>,
        part: EntryPart,
        english: Cow<'static, str>,
    },
    /// Text from a log that may hold names which nothing has picked out. `--redact` puts `instead` in its place.
    Private {
        text: String,
        instead: Box<Arg>,
    },
    Phrase(Phrase),
    /// `a, b and c`, cut short if it is long.
    List(Vec<Arg>),
    /// `a, b, c`, in full.
    Commas(Vec<Arg>),
    /// One after the other.
    Sentences(Vec<Arg>),
    /// One under the other.
    Lines(Vec<Arg>),
    /// What `KNOWN` in a text says no to.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EntryPart {
    Meaning,
    /// The first sentence of the meaning.
    Gist,
    Harmless,
    Check,
    Risk,
}

/// How much of a time is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shown {
    Day,
    DayAndMinute,
    DayAndSecond,
    Minute,
    Second,
}

impl Phrase {
    /// A value where a phrase is wanted.
    pub fn of(value: impl Into<Arg>) -> Self {
        phrase!("as-it-is", value = value.into())
    }

    /// The same with another value for one argument.
    pub fn with(mut self, name: &str, value: Arg) -> Self {
        self.args.retain(|(own, _)| own != name);
        self.args.push((name.to_owned().into(), value));
        self
    }

    /// Another text of the same message, such as an action's `cost`.
    pub fn attribute(&self, name: &str) -> Self {
        Self { id: format!("{}.{name}", self.id).into(), args: self.args.clone() }
    }
}

impl Arg {
    pub fn term(text: impl Into<Cow<'static, str>>) -> Self {
        Self::Term(text.into())
    }

    pub fn private(text: &Quote, instead: impl Into<Self>) -> Self {
        Self::Private { text: text.to_string(), instead: Box::new(instead.into()) }
    }

    /// An empty list is [`Self::Unknown`].
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<Self> = items.into_iter().map(Into::into).collect();
        if items.is_empty() { Self::Unknown } else { Self::List(items) }
    }

    pub fn commas<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Commas(items.into_iter().map(Into::into).collect())
    }

    pub fn sentences<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Sentences(items.into_iter().map(Into::into).collect())
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown)
    }
}

/// A stage that refuses its input says why in a phrase, like everything else that it says.
impl std::error::Error for Phrase {}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.id, self.args)
    }
}

/// By the time that JSON is printed, it is a string.
impl JsonSchema for Phrase {
    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
