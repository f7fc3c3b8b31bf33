//! Lines as they are cited.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cluster::Cluster;
use crate::model::LineRef;
use crate::products::quote_of;
use crate::text::Quote;
use crate::time::Instant;

/// Most lines to cite as evidence. A reader checks only a few, and the rest would repeat them.
const MOST_EVIDENCE: usize = 4;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Evidence {
    pub file: String,
    pub line: u32,
    /// One unbroken piece of the line, with `…` where it is cut.
    pub text: Quote,
    /// The file as `host/name`.
    #[serde(skip)]
    pub short_file: String,
    /// The index of its file, and its time.
    #[serde(skip)]
    pub origin: (usize, Instant),
}

impl Evidence {
    pub fn of<'a>(cluster: &Cluster, lines: impl IntoIterator<Item = LineRef<'a>>) -> Vec<Self> {
        lines.into_iter().filter_map(|line| Self::cite(cluster, line)).take(MOST_EVIDENCE).collect()
    }

    /// `None` if its text was not kept.
    pub fn cite(cluster: &Cluster, line: LineRef<'_>) -> Option<Self> {
        let file = cluster.file_of(line);
        Some(Self {
            file: file.path.clone(),
            line: line.number(),
            text: quote_of(line)?,
            short_file: file.short_name(),
            origin: (line.file(), line.end()),
        })
    }
}
