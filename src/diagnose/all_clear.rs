//! The answer when no cause was found, which is not yet to say that all is well.

use std::collections::BTreeSet;

use super::diagnosis::Diagnosis;
use super::model::{ProcessReport, Verdict};
use super::notices::NoticeReport;
use super::summary::{dated, loss};
use crate::model::Rating;
use crate::phrase::{Arg, EntryPart, Phrase, phrase};

/// Most brokers to name one by one. Nobody reads a longer list.
const MOST_NAMED: usize = 4;

pub fn summary(diagnosis: &Diagnosis, is_paste: bool) -> Phrase {
    let mut sentences: Vec<Phrase> = loss(diagnosis).into_iter().collect();
    match diagnosis.notices.first() {
        Some(weightiest) if is_paste && !diagnosis.is_all_clear() => sentences.push(of_a_paste(weightiest)),
        _ => {
            sentences.extend(serious(diagnosis));
            sentences.extend(not_understood(diagnosis));
            sentences.extend(cleared(diagnosis, sentences.is_empty()));
        }
    }
    sentences.extend(listed_backlog(diagnosis));
    if let Some(attempts @ 1..) = diagnosis.client_errors.as_ref().map(|errors| errors.attempts) {
        sentences.push(phrase!("summary-stray-errors", attempts));
    }
    Phrase::of(Arg::sentences(sentences))
}

fn listed_backlog(diagnosis: &Diagnosis) -> Option<Phrase> {
    let group = diagnosis.groups.iter().filter(|group| group.behind_is_exact).max_by_key(|group| group.behind)?;
    Some(phrase!("summary-listed", name = &group.name, messages = group.behind?))
}

fn gist(notice: &NoticeReport) -> Option<Arg> {
    notice.entry?.text(EntryPart::Gist)
}

fn of_a_paste(notice: &NoticeReport) -> Phrase {
    let gist = gist(notice);
    match notice.rating {
        Rating::Serious => phrase!("summary-paste-serious", gist),
        Rating::Notable => phrase!("summary-paste-notable", gist),
        Rating::Unknown => phrase!("summary-paste-unknown"),
        Rating::Routine => phrase!("summary-paste-routine", gist),
    }
}

fn serious(diagnosis: &Diagnosis) -> Vec<Phrase> {
    let mut serious = diagnosis.notices.iter().filter(|notice| notice.rating == Rating::Serious);
    let Some(worst) = serious.next() else { return Vec::new() };
    let others: BTreeSet<&String> = serious.map(|notice| &notice.host).filter(|host| **host != worst.host).collect();
    let hosts = Arg::list(others);
    let first = phrase!("summary-serious", host = &worst.host, count = worst.count, gist = gist(worst));
    [first].into_iter().chain(hosts.is_known().then(|| phrase!("summary-more-serious", hosts))).collect()
}

fn not_understood(diagnosis: &Diagnosis) -> Option<Phrase> {
    let unknown = diagnosis.notices.iter().filter(|notice| notice.is_a_recurring_unknown_error());
    let hosts = Arg::list(unknown.clone().map(|notice| &notice.host).collect::<BTreeSet<_>>());
    let errors: u64 = unknown.map(|notice| notice.count).sum();
    hosts.is_known().then(|| phrase!("summary-not-understood", hosts, errors))
}

/// Sentences on which hosts are healthy, and which have too few logs to be judged.
fn cleared(diagnosis: &Diagnosis, is_all_there_is: bool) -> Vec<Phrase> {
    let is_told = |host: &str| {
        diagnosis.notices.iter().any(|notice| notice.host == host && notice.is_a_recurring_unknown_error())
    };
    let judged = diagnosis.hosts.iter().filter(|host| {
        (host.processes.is_empty() || host.processes.iter().any(ProcessReport::is_judged)) && !is_told(&host.name)
    });
    let named = |verdict| Arg::list(judged.clone().filter(|host| host.verdict == verdict).map(|host| &host.name));
    let (healthy, unknown) = (named(Verdict::Healthy), named(Verdict::Unknown));
    let brokers = judged.clone().count();
    let is_a_healthy_fleet = brokers > MOST_NAMED
        && judged
            .clone()
            .all(|host| host.verdict == Verdict::Healthy && host.processes.iter().any(ProcessReport::is_broker));
    let healthy = if is_a_healthy_fleet { phrase!("all-brokers", brokers).into() } else { healthy };
    let dated = |clause| dated(clause, diagnosis.logged, diagnosis);
    if !healthy.is_known() && is_all_there_is {
        return vec![phrase!("summary-clears-nobody", no_fault = dated(phrase!("no-fault-shown")))];
    }
    let healthy =
        healthy.is_known().then(|| phrase!("summary-claim", claim = dated(phrase!("no-fault-on", hosts = healthy))));
    healthy.into_iter().chain(unknown.is_known().then(|| phrase!("summary-too-little", hosts = unknown))).collect()
}
