//! What became of each file.

use super::file_clock::FileClock;
use crate::model::Aspect;
use crate::phrase::{Phrase, phrase};
use crate::read::LogKind;
use crate::time::Span;

#[derive(Debug)]
pub struct LogFile {
    pub path: String,
    pub host: Option<String>,
    pub log: Option<&'static LogKind>,
    pub span: Option<Span>,
    pub clock: Option<FileClock>,
    /// A wrapper names the pod that wrote it.
    pub is_a_pods: bool,
    /// It could not be opened or unpacked.
    pub is_unreadable: bool,
    pub lines: u64,
    pub bytes: u64,
    /// It is short enough to have been picked out by hand.
    pub is_paste: bool,
    pub has_only_warnings: bool,
    /// Why nothing of it is used.
    pub skipped: Option<Phrase>,
    /// Something about it that the user should look at.
    pub warning: Option<Phrase>,
}

impl LogFile {
    pub fn warning_with_path(&self) -> Option<Phrase> {
        Some(phrase!("file-warning", path = &self.path, warning = self.warning.as_ref()?))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit(['/', '!']).next().unwrap_or_default()
    }

    /// The parts of its path, each without the endings of an archive.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.path.split(['/', '!']).map(|step| {
            [".tar", ".tgz", ".zip"].iter().fold(step, |step, ending| step.split(ending).next().unwrap_or(step))
        })
    }

    /// `host/name`.
    pub fn short_name(&self) -> String {
        let name = self.name();
        match &self.host {
            Some(host) if !name.starts_with(host) => format!("{host}/{name}"),
            _ => name.into(),
        }
    }

    pub fn covers(&self, aspect: Aspect) -> bool {
        self.log.is_some_and(|log| log.covers(aspect))
    }
}
