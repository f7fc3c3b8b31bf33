//! `mqdoctor generate`: the files that would drift if they were written by hand.

use std::path::PathBuf;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::output::to_stdout;
use crate::compare::Comparison;
use crate::diagnose::Diagnosis;
use crate::fanout::Fanout;
use crate::probe::Measurement;
use crate::report::Entry;

/// Print shell completions or a JSON Schema, or write the man pages
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor generate completions bash\n  mqdoctor generate schema diagnose\n  mqdoctor generate man /usr/local/share/man/man1"
)]
pub struct Arguments {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Completions for a shell
    Completions { shell: clap_complete::Shell },
    /// The JSON Schema of a command's --format json
    Schema { command: WithSchema },
    /// A man page for each command, into an existing directory
    Man { directory: PathBuf },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WithSchema {
    Diagnose,
    Diff,
    Timeline,
    Probe,
    Fanout,
    #[cfg(feature = "query")]
    Stats,
}

pub fn run(arguments: &Arguments, mut program: clap::Command) -> Result<()> {
    let text = match &arguments.what {
        What::Man { directory } => {
            return clap_mangen::generate_to(program, directory)
                .with_context(|| format!("cannot write to {}", directory.display()));
        }
        What::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut program, "mqdoctor", &mut script);
            String::from_utf8(script)?
        }
        What::Schema { command: WithSchema::Diagnose } => schema::<Diagnosis>(),
        What::Schema { command: WithSchema::Diff } => schema::<Comparison>(),
        What::Schema { command: WithSchema::Timeline } => schema::<Vec<Entry>>(),
        What::Schema { command: WithSchema::Probe } => schema::<Measurement>(),
        What::Schema { command: WithSchema::Fanout } => schema::<Fanout>(),
        #[cfg(feature = "query")]
        What::Schema { command: WithSchema::Stats } => schema::<crate::sql::Throughput>(),
    };
    to_stdout(|out| out.write_all(text.as_bytes()))
}

fn schema<T: JsonSchema>() -> String {
    format!(
        "{:#}\n",
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
    )
}
