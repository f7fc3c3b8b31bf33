//! `mqdoctor explain`, and the reference page that is generated from the same words.

use std::collections::BTreeMap;

use super::document::cell;
use super::document::{Document, Line, Table, text_column, to_lines};
use super::notices::rating_word;
use super::words::plainly;
use crate::causes::{ErrorText, RULES, all_causes, error_text};
use crate::lookup::Explanation;
use crate::model::{Cause, Entry, ErrorCode};
use crate::phrase::{Arg, EntryPart, phrase};

/// Of the entries that merely hold the words asked for.
const MOST_IN_FULL: usize = 2;

pub fn document(explanations: &[Explanation]) -> Document {
    let mut document = Document::default();
    for explanation in explanations {
        match explanation {
            Explanation::Cause(cause) => add_cause(&mut document, *cause, 2),
            Explanation::Error(error) => add_error(&mut document, *error, 2),
            Explanation::Busy => add_busy_errors(&mut document),
            Explanation::Entry(entry) => add_entry(&mut document, entry),
            Explanation::Mentions(entries) => add_mentions(&mut document, entries),
            Explanation::Parsed(kind, meaning) => {
                document.heading(2, Arg::term(kind.clone()));
                document.fields([
                    (phrase!("field-means"), to_lines([meaning])),
                    (phrase!("field-check"), to_lines([phrase!("explain-event")])),
                ]);
            }
        }
    }
    document
}

fn add_entry(document: &mut Document, entry: &'static Entry) {
    let text = |text: Option<&'static String>| to_lines(text.map(|text| Arg::term(text.as_str())));
    document.heading(2, phrase!("heading-entry", id = Arg::term(&entry.id), rating = rating_word(entry.rating)));
    document.fields([
        (phrase!("field-means"), to_lines(entry.text(EntryPart::Meaning))),
        (phrase!("field-harmless-if"), to_lines(entry.text(EntryPart::Harmless))),
        (phrase!("field-check"), to_lines(entry.text(EntryPart::Check))),
        (phrase!("field-risk"), to_lines(entry.text(EntryPart::Risk))),
        (phrase!("field-logged-by"), text(entry.source.as_ref())),
        (phrase!("field-versions"), to_lines(entry.versions.as_deref().map(versions))),
    ]);
}

/// The catalogue writes them as `2.6 to 4.x` or `4.x and 5.x`.
fn versions(written: &'static str) -> Arg {
    if let Some((others, last)) = written.split_once(" and ") {
        return phrase!("list", others = versions(others), last = versions(last)).into();
    }
    match written.split_once(" to ") {
        Some((first, last)) => phrase!("length-range", least = Arg::term(first), most = Arg::term(last)).into(),
        None => Arg::term(written),
    }
}

fn add_mentions(document: &mut Document, entries: &[&'static Entry]) {
    document.lead(phrase!("explain-mentions", entries = entries.len()));
    if entries.len() <= MOST_IN_FULL {
        return entries.iter().for_each(|entry| add_entry(document, entry));
    }
    document.list(
        entries
            .iter()
            .map(|entry| phrase!("entry-in-brief", id = Arg::term(&entry.id), gist = entry.text(EntryPart::Gist))),
    );
    document.paragraph([phrase!("explain-by-id")]);
}

fn names(causes: &[Cause]) -> Vec<Line> {
    to_lines(
        (!causes.is_empty()).then(|| {
            Arg::commas(causes.iter().map(|cause| phrase!("cause-by-name", id = *cause, label = cause.label())))
        }),
    )
}

fn add_cause(document: &mut Document, cause: Cause, level: usize) {
    let text = |attribute| to_lines([cause.label().attribute(attribute)]);
    let rivals = RULES.iter().find(|rule| rule.cause == cause).map_or(&[][..], |rule| rule.rivals);
    document.heading(level, cause);
    document.fields([
        (phrase!("field-means"), text("meaning")),
        (phrase!("field-detected-by"), text("detected-by")),
        (phrase!("field-looks-like"), names(rivals)),
        (phrase!("field-what-to-do"), text("remedy")),
    ]);
}

fn add_error(document: &mut Document, error: ErrorCode, level: usize) {
    let text = error_text(error);
    document.heading(level, error);
    document.fields([
        (phrase!("field-means"), to_lines([text.meaning])),
        (phrase!("field-caused-by"), names(text.causes)),
        (phrase!("field-what-to-do"), to_lines([text.remedy])),
    ]);
}

/// For `broker busy` without its tag.
fn add_busy_errors(document: &mut Document) {
    document.lead(phrase!("explain-busy"));
    ErrorCode::ALL.iter().filter(|code| code.is_busy()).for_each(|code| add_error(document, *code, 2));
}

pub fn reference() -> Document {
    let mut document = Document::default();
    document.heading(1, phrase!("heading-reference"));
    document.paragraph([phrase!("explain-reference")]);
    document.heading(2, phrase!("heading-causes"));
    document.list(
        all_causes()
            .map(|cause| Line::Link { heading: cause.name(), text: cause.claim(phrase!("any-subject")).into() }),
    );
    all_causes().for_each(|cause| add_cause(&mut document, cause, 3));
    document.heading(2, phrase!("heading-client-errors"));
    let mut table = Table::new(
        [phrase!("column-error"), phrase!("field-means"), phrase!("field-caused-by"), phrase!("field-what-to-do")]
            .map(text_column),
    );
    let mut by_meaning: Vec<(Vec<ErrorCode>, ErrorText)> = Vec::new();
    for (error, text) in ErrorCode::ALL.iter().map(|error| (*error, error_text(*error))) {
        match by_meaning.iter_mut().find(|(_, known)| known.meaning == text.meaning) {
            Some((errors, _)) => errors.push(error),
            None => by_meaning.push((vec![error], text)),
        }
    }
    let mut first_with = BTreeMap::new();
    for (errors, text) in by_meaning {
        let first = *first_with.entry(plainly(&text.remedy)).or_insert(errors[0]);
        let remedy = if first == errors[0] { text.remedy } else { phrase!("as-for", error = first) };
        table.row(
            [Arg::commas(errors), text.meaning.into(), Arg::commas(text.causes.iter().copied()), remedy.into()]
                .map(cell),
        );
    }
    document.table(table);
    document
}
