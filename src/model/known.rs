//! How sure a fact about a process is.

use crate::phrase::Phrase;

/// Every fact starts as unknown.
#[derive(Clone, Copy, Debug, Default)]
pub enum Known<T> {
    /// A line says so.
    Shown(T),
    /// It follows from other lines, for this reason.
    Inferred(T, fn() -> Phrase),
    #[default]
    Unknown,
}

impl<T> Known<T> {
    pub fn value(self) -> Option<T> {
        match self {
            Self::Shown(value) | Self::Inferred(value, _) => Some(value),
            Self::Unknown => None,
        }
    }
}
