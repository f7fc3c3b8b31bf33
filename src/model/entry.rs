//! One known message: a row of the catalogue, or of a rules file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kind::{Kind, Resource};
use super::role::System;
use crate::phrase::{Arg, EntryPart};

/// `docs/notices.md` describes the fields. Rules files hold them, so none may change its meaning.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub id: String,
    /// Any one of these is in one of the record's lines. `*` stands for any text.
    pub pattern: Vec<String>,
    /// If there are any, one of these is in the record as well.
    #[serde(default)]
    pub exception: Vec<String>,
    /// It says little by itself, so an entry for its exception is preferred.
    #[serde(default)]
    pub wrapper: bool,
    /// It counts below WARN too.
    #[serde(default)]
    pub info: bool,
    pub rating: Rating,
    pub raises: Option<Raised>,
    pub versions: Option<String>,
    /// The class that logs it.
    pub source: Option<String>,
    pub meaning: String,
    /// When it can be ignored.
    pub harmless: Option<String>,
    pub check: Option<String>,
    /// What else a change that `check` suggests can do.
    pub risk: Option<String>,
    pub example: Option<String>,
    #[serde(skip)]
    pub owner: Owner,
}

/// Whose message an entry is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    Product(System),
    /// The JVM or the operating system, under any program.
    Platform,
    /// It is from a rules file.
    #[default]
    User,
}

/// From the least alarming to the most.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Rating {
    /// Healthy clusters log it.
    Routine,
    /// No entry matches.
    #[serde(skip_deserializing)]
    Unknown,
    /// It deserves a look if it goes on.
    Notable,
    /// Something is broken, even if it was logged only once.
    Serious,
}

/// What a message proves of the server that logs it, and hands to the causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Raised {
    OutOfMemory,
    TooManyOpenFiles,
    DiskFull,
    StorageFailure,
    ReplicationBroken,
}

impl Raised {
    pub fn kind(self) -> Kind {
        let failure = |resource| Kind::ResourceFailure { resource };
        match self {
            Self::OutOfMemory => failure(Resource::Memory),
            Self::TooManyOpenFiles => failure(Resource::FileDescriptors),
            Self::DiskFull => failure(Resource::DiskSpace),
            Self::StorageFailure => failure(Resource::Storage),
            Self::ReplicationBroken => Kind::ReplicationFault,
        }
    }
}

impl Entry {
    /// `None` stands for a log that may be any product's.
    pub fn can_be_in(&self, log: Option<System>) -> bool {
        match (self.owner, log) {
            (Owner::Product(own), Some(system)) => own == system,
            _ => true,
        }
    }

    pub fn text(&'static self, part: EntryPart) -> Option<Arg> {
        let english = match part {
            EntryPart::Meaning => &self.meaning,
            EntryPart::Gist => self.meaning.split_inclusive(". ").next()?.trim_end(),
            EntryPart::Harmless => self.harmless.as_ref()?,
            EntryPart::Check => self.check.as_ref()?,
            EntryPart::Risk => self.risk.as_ref()?,
        };
        Some(match self.owner {
            Owner::User => Arg::term(english),
            _ => Arg::Entry { id: self.id.as_str().into(), part, english: english.into() },
        })
    }
}
