//! What each plain value is taken for when it is given to a phrase.

use std::io;
use std::path::Path;

use super::sentence::{Arg, Phrase, phrase};
use crate::text::Quote;
use crate::time::Millis;

macro_rules! conversions {
    ($($from:ty => $convert:expr,)*) => {
        $(impl From<$from> for Arg {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        })*
    };
}

// Text is taken for a name unless it is marked as a term, so what is forgotten is redacted, not given away.
conversions! {
    u8 => |count: u8| Arg::Count(count.into()),
    u32 => |count: u32| Arg::Count(count.into()),
    u64 => Arg::Count,
    usize => |count: usize| Arg::Count(count as u64),
    Millis => Arg::Length,
    f64 => Arg::Figure,
    bool => |holds| Arg::term(if holds { "yes" } else { "no" }),
    String => Arg::Name,
    &String => |name: &String| Arg::Name(name.clone()),
    &str => |name: &str| Arg::Name(name.into()),
    &Quote => |quote: &Quote| Arg::Name(quote.to_string()),
    &Path => |path: &Path| Arg::Name(path.display().to_string()),
    Phrase => Arg::Phrase,
    &Phrase => |phrase: &Phrase| Arg::Phrase(phrase.clone()),
}

impl<T: Into<Arg>> From<Option<T>> for Arg {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Into::into)
    }
}

/// Our own phrase if the error carries one, or the system's words. A library's words may quote what it was reading.
impl From<&io::Error> for Arg {
    fn from(error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Phrase>()) {
            Some(phrase) => phrase.into(),
            None if error.raw_os_error().is_some() => error.to_string().into(),
            None if error.kind() == io::ErrorKind::UnexpectedEof => phrase!("file-is-cut-off").into(),
            None => phrase!("file-is-damaged").into(),
        }
    }
}
