//! `mqdoctor explain`.

use std::io;

use anyhow::{Context, Result, bail};

use super::output::{Format, OutputFlags, offering};
use super::rules::RulesFlag;
use crate::causes::all_causes;
use crate::input::{GLANCE, decode, read_at_most};
use crate::lookup::{Explanation, close_name, look_up, search};
use crate::model::{Cause, Entry};
use crate::phrase::{Arg, phrase};
use crate::products::formats;
use crate::read::Catalogue;
use crate::render::{Language, Words, explanation};

const FORMATS: &[Format] = &[Format::Text, Format::Markdown, Format::Html];

/// Say what a cause, an error or a log line means, and what to do
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor explain slow-disk\n  mqdoctor explain PCBUSY_CLEAN_QUEUE\n  mqdoctor explain \"found a illegal magic code 0x74657374\"\n  mqdoctor explain --list disk full\n  grep -A5 ERROR server.log | mqdoctor explain -"
)]
#[command(mut_arg("format", offering(FORMATS)))]
pub struct Arguments {
    /// A cause, an error or exception, a message's id, or log lines; - for standard input. Without one, all causes
    #[arg(value_name = "CAUSE-OR-ERROR")]
    words: Vec<String>,
    /// List the known messages, or those that have all of the words
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    output: OutputFlags,
}

/// More words than this are a line of a log, and no search.
const MOST_SEARCH_WORDS: usize = 3;

pub fn run(Arguments { words: asked, list, rules, output }: &Arguments) -> Result<()> {
    let (format, words) = (output.format(FORMATS)?, output.unredacted_words());
    let catalogue = Catalogue::new(&formats(), rules.entries(output)?);
    let document = match asked.as_slice() {
        _ if *list => explanation::document(&[Explanation::Mentions(searched(asked, catalogue))]),
        [] => explanation::reference(),
        [only] if only == "-" => explanation::document(&explain(&standard_input()?, catalogue)?),
        _ => explanation::document(&explain(&asked.join(" "), catalogue)?),
    };
    output.show(format, &(), &words, |()| document)
}

/// In either language.
fn searched(asked: &[String], catalogue: &'static Catalogue) -> Vec<&'static Entry> {
    let [english, chinese] = [Language::English, Language::Chinese].map(Words::new);
    search(asked, catalogue, |text| english.say(text) + &chinese.say(text))
}

fn standard_input() -> Result<String> {
    let Some(bytes) = read_at_most(io::stdin(), GLANCE).context("cannot read standard input")? else {
        bail!("that is over {} KiB. Give a whole log to `mqdoctor diagnose -`", GLANCE / 1024);
    };
    Ok(decode(&bytes).into_owned())
}

fn explain(text: &str, catalogue: &'static Catalogue) -> Result<Vec<Explanation>> {
    let (chinese, asked) = (Words::new(Language::Chinese), Vec::from_iter(text.split_whitespace().map(String::from)));
    // People leave out the particle that says "already", and write 磁盘满 for 磁盘已满.
    let plain = |name: String| name.replace([' ', '已'], "").to_lowercase();
    let is_named_so = |cause: &Cause| plain(chinese.phrase(&cause.label())) == plain(asked.concat());
    if let Some(cause) = all_causes().find(is_named_so) {
        return Ok(vec![Explanation::Cause(cause)]);
    }
    let explanations = look_up(text, catalogue);
    let (nearest, is_a_search) = (close_name(text, catalogue), (1..=MOST_SEARCH_WORDS).contains(&asked.len()));
    if !explanations.is_empty() {
        return Ok(explanations);
    }
    match searched(&asked, catalogue) {
        entries if is_a_search && nearest.is_none() && !entries.is_empty() => Ok(vec![Explanation::Mentions(entries)]),
        _ => Err(phrase!("explain-knows-nothing", nearest = nearest.map(Arg::term)).into()),
    }
}
