//! What `mqdoctor explain` finds for a name or for some log lines.

use crate::causes::all_causes;
use crate::model::{Cause, Entry, ErrorCode};
use crate::phrase::{Arg, EntryPart, Phrase};
use crate::products::{error_in, event_meaning, formats};
use crate::read::{Catalogue, events_in, records_of_a_paste, told_lines};

/// Two slips in ten letters. Anything further is another word.
const CLOSE: f64 = 0.8;
/// Shorter words are in too many messages to mean one of them.
const SHORTEST_FRAGMENT: usize = 8;

#[derive(Clone)]
pub enum Explanation {
    Cause(Cause),
    Error(ErrorCode),
    /// `broker busy` without its tag.
    Busy,
    Entry(&'static Entry),
    /// Entries that hold the words asked for, which are too few to be a line.
    Mentions(Vec<&'static Entry>),
    /// A line that a parser reads, by the kind of its event and what that means.
    Parsed(String, Phrase),
}

impl Explanation {
    fn name(&self) -> &str {
        match self {
            Self::Cause(cause) => cause.name(),
            Self::Error(error) => error.name(),
            Self::Entry(entry) => &entry.id,
            Self::Parsed(kind, _) => kind,
            Self::Busy | Self::Mentions(_) => "",
        }
    }
}

/// Empty if nothing is known.
pub fn look_up(text: &str, catalogue: &'static Catalogue) -> Vec<Explanation> {
    let text = text.trim();
    if let Some(named) = by_name(text, catalogue) {
        return vec![named];
    }
    let mut found: Vec<Explanation> = Vec::new();
    for explanation in records_of_a_paste(text.as_bytes()).flat_map(|record| of_record(&text[record], catalogue)) {
        if found.iter().all(|earlier| earlier.name() != explanation.name()) {
            found.push(explanation);
        }
    }
    if found.is_empty() {
        found.extend(mentions(text, catalogue));
    }
    found
}

/// The entries that have every one of `words` in their id, patterns or texts.
pub fn search(
    words: &[String],
    catalogue: &'static Catalogue,
    in_words: impl Fn(&Arg) -> String,
) -> Vec<&'static Entry> {
    let has_them_all = |entry: &&'static Entry| {
        let texts = [EntryPart::Meaning, EntryPart::Check].into_iter().filter_map(|part| entry.text(part));
        let own = [&entry.id].into_iter().chain(&entry.pattern).chain(&entry.exception).cloned();
        let all = Vec::from_iter(own.chain(texts.map(|text| in_words(&text)))).join("\n").to_lowercase();
        words.iter().all(|word| all.contains(&word.to_lowercase()))
    };
    catalogue.entries.iter().filter(has_them_all).collect()
}

/// The name that `text` is a slip for.
pub fn close_name(text: &str, catalogue: &'static Catalogue) -> Option<&'static str> {
    let causes = all_causes().map(Cause::name);
    let names = causes
        .chain(ErrorCode::ALL.iter().map(|error| error.name()))
        .chain(catalogue.entries.iter().map(|entry| entry.id.as_str()));
    let likeness = |name| (strsim::normalized_damerau_levenshtein(&letters(text), &letters(name)), name);
    names
        .map(likeness)
        .filter(|(likeness, _)| *likeness >= CLOSE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

fn by_name(text: &str, catalogue: &'static Catalogue) -> Option<Explanation> {
    let is_named = |name: &str| letters(name) == letters(text);
    let cause = all_causes().find(|cause| is_named(cause.name())).map(Explanation::Cause);
    let error = ErrorCode::ALL.iter().copied().find(|error| is_named(error.name())).map(Explanation::Error);
    // `overload` is a cause, and `OVERLOAD` an error.
    let named = if text == text.to_uppercase() { error.or(cause) } else { cause.or(error) };
    named.or_else(|| catalogue.entries.iter().find(|entry| entry.id == text).map(Explanation::Entry))
}

fn of_record(record: &str, catalogue: &'static Catalogue) -> Vec<Explanation> {
    let lines = told_lines(record);
    let text = lines.join("\n");
    let entry = catalogue.best_match(&lines, |_| true).map(|found| found.entry);
    // A wrapper says no more than that something failed.
    let error = error_of(&text).filter(|_| entry.is_none_or(|entry| entry.wrapper) || error_in(&text).is_some());
    let entry = entry.filter(|entry| error.is_none() || !entry.wrapper).map(Explanation::Entry);
    let found: Vec<Explanation> = error.into_iter().chain(entry).collect();
    if !found.is_empty() {
        return found;
    }
    let events = events_in(&formats(), record);
    events.iter().map(event_meaning).map(|(kind, meaning)| Explanation::Parsed(kind, meaning)).take(1).collect()
}

fn error_of(text: &str) -> Option<Explanation> {
    // Kafka's exceptions are its error names in another spelling. Such a name is one word, never a run of prose.
    let words = Vec::from_iter(text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').map(letters));
    let is_mentioned = |error: &ErrorCode| {
        let name = letters(error.name());
        error.name().contains('_')
            && words.iter().any(|word| word.strip_suffix("exception").unwrap_or(word) == name || *word == name)
    };
    let mentioned = ErrorCode::ALL.iter().copied().filter(is_mentioned);
    let is_busy = ["brokerbusy", "systembusy"].iter().any(|busy| letters(text).contains(busy));
    let error = error_in(text).or(mentioned.max_by_key(|error| error.name().len()));
    error.map(Explanation::Error).or(is_busy.then_some(Explanation::Busy))
}

/// By a piece of a message, or by the name of an exception with or without its package.
fn mentions(text: &str, catalogue: &'static Catalogue) -> Option<Explanation> {
    let is_one_word = !text.contains(char::is_whitespace);
    let wanted = if is_one_word { text.trim_end_matches(':').rsplit('.').next()? } else { text }.to_lowercase();
    if wanted.len() < SHORTEST_FRAGMENT {
        return None;
    }
    let holds_it = |text: &String| text.to_lowercase().contains(&wanted);
    let is_about_it =
        |entry: &&Entry| holds_it(&entry.id) || entry.pattern.iter().chain(&entry.exception).any(holds_it);
    let (mut entries, others): (Vec<_>, Vec<_>) = catalogue.entries.iter().partition(is_about_it);
    if entries.is_empty() {
        entries.extend(others.into_iter().filter(|entry| entry.example.iter().any(holds_it)));
    }
    (!entries.is_empty()).then_some(Explanation::Mentions(entries))
}
