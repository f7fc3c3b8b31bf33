//! A time ready to be shown.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::instant::{DAY, Instant, Local, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub at: Instant,
    /// In the zone of the output.
    pub local: Local,
    /// `None` if the zone is a guess.
    pub offset: Option<Offset>,
}

impl Moment {
    pub fn rfc3339(self) -> Option<String> {
        Some(format!("{}{}", self.format("%FT%T%.3f")?, self.offset?))
    }

    /// The wall time, given only when [`Self::rfc3339`] is not.
    pub fn local_time(self) -> Option<String> {
        self.format("%F %T%.3f").filter(|_| self.offset.is_none())
    }

    /// Days since 1970 in the zone of the output.
    pub fn day(self) -> Option<i64> {
        self.at.is_dated().then(|| self.local.0.div_euclid(DAY))
    }

    /// `None` for an event without a date.
    pub fn format(self, pattern: &str) -> Option<String> {
        self.at.is_dated().then(|| self.local.format(pattern))
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rfc3339().serialize(serializer)
    }
}

impl JsonSchema for Moment {
    fn schema_name() -> Cow<'static, str> {
        "Moment".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "null"], "format": "date-time", "description": "Null when the instant is unknown."})
    }
}
