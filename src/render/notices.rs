//! The notices of a diagnosis: the telling ones in full or a line each, and the rest in one line.

use std::collections::BTreeSet;

use super::document::{Document, Line, to_lines};
use crate::diagnose::{Diagnosis, NoticeReport, Prominence};
use crate::episode::Confidence;
use crate::model::Rating;
use crate::phrase::{Arg, EntryPart, Phrase, period, phrase};

/// How many wordings are shown.
#[derive(Clone, Copy)]
pub struct Room {
    in_full: usize,
    in_brief: usize,
    /// The rest is counted even if all of it is routine.
    counts_routine: bool,
    /// Known messages that came with a cause which is already named.
    shows_echoes: bool,
}

pub const ON_A_SCREEN: Room = Room { in_full: 2, in_brief: 2, counts_routine: false, shows_echoes: false };
pub const IN_A_REPORT: Room = Room { in_full: 4, in_brief: 8, counts_routine: true, shows_echoes: true };

/// One wording on all the hosts that log it, the weightiest first.
type Alike<'a> = Vec<&'a NoticeReport>;

pub fn add_notices(document: &mut Document, diagnosis: &Diagnosis, room: Room) {
    let is_explained = diagnosis.main_finding().is_some_and(|main| main.confidence > Confidence::Low);
    let is_an_echo = |notice: &NoticeReport| {
        is_explained && notice.prominence == Prominence::WithIncident && !notice.lowers_the_verdict()
    };
    let has_room = |notice: &&NoticeReport| room.shows_echoes || !is_an_echo(notice);
    let notices = diagnosis.notices.iter().filter(has_room);
    let mut shown = by_wording(notices.clone().filter(|notice| notice.prominence > Prominence::Counted));
    // What the others log in an incident mostly echoes what its own hosts do.
    let is_at_fault =
        |notice: &&NoticeReport| diagnosis.headline().is_some_and(|incident| incident.hosts.contains(&notice.host));
    shown.sort_by_key(|alike| !(alike[0].lowers_the_verdict() || alike.iter().any(is_at_fault)));
    let (mut in_full, mut in_brief) = (Vec::new(), Vec::new());
    for alike in &shown {
        if alike.iter().any(|notice| notice.prominence == Prominence::InFull) && in_full.len() < room.in_full {
            in_full.push(alike);
        } else if in_brief.len() < room.in_brief {
            in_brief.push(alike);
        }
    }
    for alike in &in_full {
        add_in_full(document, alike);
    }
    if !in_brief.is_empty() {
        document.heading(2, phrase!("heading-notices"));
        let of_one_rating = in_brief.chunk_by(|a, b| a[0].rating == b[0].rating);
        document.fields(
            of_one_rating.map(|run| (rating(run[0][0]), run.iter().flat_map(|alike| lines_in_brief(alike)).collect())),
        );
    }
    let told: BTreeSet<_> = in_full
        .iter()
        .chain(&in_brief)
        .flat_map(|alike| alike.iter())
        .map(|notice| (&notice.host, &notice.key))
        .collect();
    let rest = notices.filter(|notice| !told.contains(&(&notice.host, &notice.key)));
    // Beside a problem, the messages that were not shown are mostly its echoes.
    let is_worth_a_line = |notice: &NoticeReport| {
        notice.lowers_the_verdict() || (notice.rating != Rating::Routine && diagnosis.problems.is_empty())
    };
    if room.counts_routine || rest.clone().any(is_worth_a_line) {
        document.paragraph(the_rest(rest));
    }
}

fn by_wording<'a>(notices: impl Iterator<Item = &'a NoticeReport>) -> Vec<Alike<'a>> {
    let mut groups: Vec<Alike<'a>> = Vec::new();
    let mut index_of = std::collections::BTreeMap::new();
    for notice in notices {
        let index = *index_of.entry(&notice.key).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(notice);
    }
    groups
}

pub fn rating_word(rating: Rating) -> Arg {
    phrase!("rating", rating = Arg::term(<&str>::from(rating))).into()
}

fn rating(notice: &NoticeReport) -> Phrase {
    phrase!("capitalised", text = rating_word(notice.rating))
}

fn hosts(alike: &Alike<'_>) -> Arg {
    Arg::list(alike.iter().map(|notice| &notice.host).collect::<BTreeSet<_>>())
}

fn count(alike: &Alike<'_>) -> u64 {
    alike.iter().map(|notice| notice.count).sum()
}

fn quote(notice: &NoticeReport) -> Line {
    let text = notice.text.as_ref().unwrap_or(&notice.wording);
    Line::Quote { place: place(notice, notice.line), text: text.into() }
}

fn place(notice: &NoticeReport, line: u32) -> Arg {
    format!("{}:{line}", notice.short_file).into()
}

fn add_in_full(document: &mut Document, alike: &Alike<'_>) {
    let main = alike[0];
    let first = alike.iter().filter_map(|notice| notice.first).min_by_key(|first| first.at);
    let last = alike.iter().filter_map(|notice| notice.last).max_by_key(|last| last.at);
    let period = first.zip(last).and_then(|(first, last)| period(first, last));
    document.heading(
        2,
        phrase!(
            "heading-notice",
            hosts = hosts(alike),
            rating = rating_word(main.rating),
            count = count(alike),
            period
        ),
    );
    let exception = main.exception.clone().map(|(line, text)| Line::Quote { place: place(main, line), text });
    document.fields([
        (phrase!("field-evidence"), [quote(main)].into_iter().chain(exception).collect()),
        (phrase!("field-means"), to_lines(&main.meaning)),
        (phrase!("field-harmless-if"), to_lines(&main.harmless)),
        (phrase!("field-check"), to_lines(&main.check)),
        (phrase!("field-risk"), to_lines(&main.risk)),
    ]);
}

fn lines_in_brief(alike: &Alike<'_>) -> Vec<Line> {
    let with_incident = alike.iter().all(|notice| notice.prominence == Prominence::WithIncident);
    let gist = alike[0].entry.and_then(|entry| entry.text(EntryPart::Gist));
    let who = phrase!("notice-in-brief", hosts = hosts(alike), count = count(alike), with_incident);
    vec![Arg::sentences([who.into()].into_iter().chain(gist)).into(), quote(alike[0])]
}

fn the_rest<'a>(notices: impl Iterator<Item = &'a NoticeReport> + Clone) -> Option<Phrase> {
    let of_rating = |rating: Rating| {
        let wordings: BTreeSet<_> =
            notices.clone().filter(|notice| notice.rating == rating).map(|notice| &notice.key).collect();
        (!wordings.is_empty())
            .then(|| phrase!("wordings-of-rating", wordings = wordings.len(), rating = rating_word(rating)))
    };
    let ratings = Arg::list(
        [Rating::Serious, Rating::Notable, Rating::Unknown, Rating::Routine].into_iter().filter_map(of_rating),
    );
    let records: u64 = notices.clone().map(|notice| notice.count).sum();
    let wordings = notices.clone().map(|notice| &notice.key).collect::<BTreeSet<_>>().len();
    ratings.is_known().then(|| phrase!("other-notices", records, ratings, wordings))
}
