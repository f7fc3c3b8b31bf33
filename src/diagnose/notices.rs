//! The warnings and errors that gave no event: one row for each host and wording, and which of them deserve space.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cluster::{Cluster, Process};
use crate::model::{Entry, Level, MOST_UNKNOWN_WORDINGS, Notice, Rating, System, Wording, WordingKey};
use crate::phrase::{Arg, EntryPart, Phrase};
use crate::time::{Moment, Span};

/// Fewest times that an unknown error must be logged to count as recurring. Once or twice may be an accident.
const RECURRING: u64 = 3;

#[derive(Debug, Serialize, JsonSchema)]
pub struct NoticeReport {
    pub host: String,
    /// That of its entry in the catalogue or the rules. Null if it has none.
    pub id: Option<&'static str>,
    pub rating: Rating,
    /// The worst of its records. Null if their lines have no level.
    pub level: Option<Level>,
    pub count: u64,
    /// A known message with `…` for its values, or the opening words of an unknown one.
    pub wording: Phrase,
    pub meaning: Option<Phrase>,
    /// When it can be ignored.
    pub harmless: Option<Phrase>,
    pub check: Option<Phrase>,
    /// What else happens if `check` is followed. Null if that only looks.
    pub risk: Option<Phrase>,
    pub first: Option<Moment>,
    pub last: Option<Moment>,
    /// Where its first record is.
    pub file: String,
    pub line: u32,
    /// The product's words in that record. Null for an unknown wording, which may hold anything.
    pub text: Option<Phrase>,
    /// The root exception of that record, and its line.
    #[serde(skip)]
    pub exception: Option<(u32, Arg)>,
    #[serde(skip)]
    pub short_file: String,
    #[serde(skip)]
    pub key: WordingKey,
    #[serde(skip)]
    pub entry: Option<&'static Entry>,
    #[serde(skip)]
    pub system: Option<System>,
    /// The hours or minutes in which it was logged.
    #[serde(skip)]
    pub spans: Vec<Span>,
    #[serde(skip)]
    pub prominence: Prominence,
}

/// How much room it gets, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    Counted,
    Listed,
    /// It came with the headline incident, or only a host of that incident logs it.
    WithIncident,
    /// It is all that there is to say about a host or a paste.
    InFull,
}

impl NoticeReport {
    pub fn lowers_the_verdict(&self) -> bool {
        self.rating == Rating::Serious || self.is_a_recurring_unknown_error()
    }

    /// Whether this is an unknown error that recurs. If so, its host cannot be called healthy.
    pub fn is_a_recurring_unknown_error(&self) -> bool {
        self.rating == Rating::Unknown && self.level >= Some(Level::Error) && self.count >= RECURRING
    }

    /// A key that sorts notices from the least to the most important.
    pub fn weight(&self) -> impl Ord + use<> {
        (self.rating == Rating::Serious, self.is_a_recurring_unknown_error(), self.rating, self.level, self.count)
    }
}

/// The weightiest first. `with_asides` adds what only a paste is told.
pub fn reports(cluster: &Cluster, with_asides: bool) -> Vec<NoticeReport> {
    let mut by_host: BTreeMap<&str, Vec<(&Process, &Notice)>> = BTreeMap::new();
    for process in &cluster.processes {
        let told = process.notices.iter().filter(|notice| with_asides || !notice.remark.is_aside);
        by_host.entry(&process.host).or_default().extend(told.map(|notice| (process, notice)));
    }
    let mut reports: Vec<_> = by_host.into_values().flat_map(|notices| of_host(cluster, notices)).collect();
    reports.sort_by_key(|report| Reverse(report.weight()));
    reports
}

fn of_host(cluster: &Cluster, mut notices: Vec<(&Process, &Notice)>) -> Vec<NoticeReport> {
    notices.sort_by_key(|(_, notice)| (notice.span.is_none(), notice.span, notice.file, notice.line));
    let mut reports: Vec<NoticeReport> = Vec::new();
    let mut index_of: BTreeMap<WordingKey, usize> = BTreeMap::new();
    let mut unknown_wordings = 0;
    for (process, notice) in notices {
        let wording = &notice.remark.wording;
        let is_new_and_unknown = wording.entry().is_none() && !index_of.contains_key(&wording.key());
        let wording =
            if is_new_and_unknown && unknown_wordings >= MOST_UNKNOWN_WORDINGS { &Wording::Others } else { wording };
        unknown_wordings += usize::from(is_new_and_unknown);
        let index = *index_of.entry(wording.key()).or_insert_with(|| {
            reports.push(begun_with(cluster, process, notice, wording));
            reports.len() - 1
        });
        let report = &mut reports[index];
        report.count += notice.count;
        report.level = report.level.max(notice.remark.level);
        if let Some(span) = notice.span {
            report.spans.push(span);
            let end = report.last.map_or(span.end, |last| last.at.max(span.end));
            report.last = Some(cluster.moment(end, process.clock_known));
        }
    }
    reports
}

fn begun_with(cluster: &Cluster, process: &Process, first: &Notice, wording: &Wording) -> NoticeReport {
    let (entry, file) = (wording.entry(), &cluster.files[first.file]);
    let text_of = |part| entry?.text(part).map(Phrase::of);
    let exception = first.quotes.as_ref().and_then(|quotes| quotes.exception.as_ref()).map(|(line, text)| {
        let name = text.split([':', ' ', '…']).next().unwrap_or_default();
        (*line, Arg::private(text, Arg::term(name.to_owned())))
    });
    NoticeReport {
        host: process.host.clone(),
        id: entry.map(|entry| entry.id.as_str()),
        rating: wording.rating(),
        level: None,
        count: 0,
        wording: wording.shown(),
        meaning: text_of(EntryPart::Meaning),
        harmless: text_of(EntryPart::Harmless),
        check: text_of(EntryPart::Check),
        risk: text_of(EntryPart::Risk),
        first: first.span.map(|span| cluster.moment(span.start, process.clock_known)),
        last: None,
        file: file.path.clone(),
        line: first.line,
        text: first.quotes.as_ref().map(|quotes| Phrase::of(Arg::private(&quotes.message, wording.shown()))),
        exception,
        short_file: file.short_name(),
        key: wording.key(),
        entry,
        system: first.remark.system,
        spans: Vec::new(),
        prominence: Prominence::Counted,
    }
}
