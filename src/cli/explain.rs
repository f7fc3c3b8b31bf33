//! `mqdoctor explain`.

use std::io::{self};

use anyhow::{Context, Result, bail};

use super::output::{Format, OutputFlags};
use super::rules::RulesFlag;
use crate::input::{GLANCE, decode, read_at_most};
use crate::lookup::{Explanation, close_name, look_up};
use crate::model::Entry;
use crate::products::formats;
use crate::read::Catalogue;
use crate::render::explanation;

/// Say what a cause, an error or a log line means, and what to do
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor explain slow-disk\n  mqdoctor explain PCBUSY_CLEAN_QUEUE\n  mqdoctor explain \"found a illegal magic code 0x74657374\"\n  grep -A5 ERROR server.log | mqdoctor explain -"
)]
pub struct Arguments {
    /// A cause, an error or exception, a message's id, or log lines; - for standard input. Without one, all causes
    #[arg(value_name = "CAUSE-OR-ERROR")]
    words: Vec<String>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(Arguments { words, rules, output }: &Arguments) -> Result<()> {
    let format = output.format(&[Format::Text, Format::Markdown, Format::Html])?;
    let document = match words.as_slice() {
        [] => explanation::reference(),
        [only] if only == "-" => explanation::document(&explain(&standard_input()?, rules.entries(output)?)?),
        words => explanation::document(&explain(&words.join(" "), rules.entries(output)?)?),
    };
    output.show(format, &(), &output.unredacted_words(), |()| document)
}

fn standard_input() -> Result<String> {
    let Some(bytes) = read_at_most(io::stdin(), GLANCE).context("cannot read standard input")? else {
        bail!("that is over {} KiB. Give a whole log to `mqdoctor diagnose -`", GLANCE / 1024);
    };
    Ok(decode(&bytes).into_owned())
}

fn explain(text: &str, rules: Vec<Entry>) -> Result<Vec<Explanation>> {
    let catalogue = Catalogue::new(&formats(), rules);
    let explanations = look_up(text, catalogue);
    if explanations.is_empty() {
        let advice = match close_name(text, catalogue) {
            Some(name) => format!("Did you mean {name}?"),
            None => "Try the whole line with its stack trace, or give the log to `mqdoctor diagnose`".into(),
        };
        bail!("that is no cause, error or message that mqdoctor knows. {advice}");
    }
    Ok(explanations)
}
