//! One value of a row.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
    /// A list, or any other JSON.
    Nested(Box<Value>),
}

impl<'a> From<&'a Value> for Cell<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(holds) => Self::Boolean(*holds),
            Value::String(text) => Self::Text(text.into()),
            _ if let Some(integer) = value.as_i64() => Self::Integer(integer),
            _ if let Some(float) = value.as_f64() => Self::Float(float),
            _ => Self::Nested(value.clone().into()),
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Boolean(holds) => holds.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
            Self::Float(float) => Value::from(*float).fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Nested(value) => value.fmt(f),
        }
    }
}
