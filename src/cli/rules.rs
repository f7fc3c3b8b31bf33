//! `--rules`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::output::OutputFlags;
use crate::model::Entry;
use crate::read::rules_in;

#[derive(clap::Args, Debug)]
pub struct RulesFlag {
    /// Your own known messages, in the catalogue's format. Of two files with the same id, the later counts
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,
}

impl RulesFlag {
    pub fn entries(&self, output: &OutputFlags) -> Result<Vec<Entry>> {
        output.protect_paths(self.rules.iter().map(PathBuf::as_path))?;
        let mut entries: Vec<Entry> = Vec::new();
        for path in &self.rules {
            let more = entries_of(path).with_context(|| format!("cannot use the rules in {}", path.display()))?;
            entries.retain(|entry| more.iter().all(|later| later.id != entry.id));
            entries.extend(more);
        }
        Ok(entries)
    }
}

fn entries_of(path: &Path) -> Result<Vec<Entry>> {
    let mut text = String::new();
    let mut decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    decoded.read_to_string(&mut text).context("save it as UTF-8 text")?;
    Ok(rules_in(&text)?)
}
