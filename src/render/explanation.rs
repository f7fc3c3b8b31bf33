//! `mqdoctor explain`, and the reference page that is generated from the same words.

use super::document::{Document, lines};
use crate::causes::{self, Cause, error_text};
use crate::parse::ErrorCode;

pub fn add_cause(document: &mut Document, cause: &Cause, level: usize) {
    document.heading(level, cause.name);
    document.fields([
        ("Means", lines([cause.meaning])),
        ("Detected by", lines([cause.detected_by])),
        ("Looks like", lines((!cause.rivals.is_empty()).then(|| cause.rivals.join(", ")))),
        ("What to do", lines([cause.remedy])),
    ]);
}

pub fn add_error(document: &mut Document, error: ErrorCode, level: usize) {
    let text = error_text(error);
    document.heading(level, error.name());
    document.fields([
        ("Means", lines([text.meaning])),
        ("Caused by", lines((!text.causes.is_empty()).then(|| text.causes.join(", ")))),
        ("What to do", lines([text.remedy])),
    ]);
}

pub fn reference() -> Document {
    let mut document = Document::default();
    document.heading(1, "Causes and errors");
    document.paragraph("This page is the output of `mqdoctor explain --format markdown`. Causes are listed in the order in which they are tried.");
    document.heading(2, "Causes");
    causes::all().for_each(|cause| add_cause(&mut document, cause, 3));
    document.heading(2, "Client errors");
    ErrorCode::ALL.iter().for_each(|error| add_error(&mut document, *error, 3));
    document
}
