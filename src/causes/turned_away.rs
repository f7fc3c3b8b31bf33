//! What the causes have in common by which a sound cluster turns a client away.

use std::collections::BTreeSet;

use crate::episode::{Detection, Episode, Rejections, UNTIL_CLIENTS_KNOW, Weight};
use crate::model::{Cause, Note, count_attempts, first_citable};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{notes, product_of};
use crate::time::{MINUTE, SECOND, Span, SpanSet};

/// A detection of rejected requests. `why` gives the reason, and is followed by how often and what the brokers saw.
pub fn detection<'a>(episode: &Episode<'a>, rejections: &Rejections<'a>, why: Phrase) -> Detection<'a> {
    let Rejections { attempts, own, by_brokers, .. } = rejections;
    let signals = own.and(by_brokers);
    // The brokers' lines only date it if there are no others: they may be about another client.
    let dating = if attempts.is_empty() && own.is_empty() { by_brokers } else { own };
    let spans = SpanSet::bridging(
        attempts.iter().map(|attempt| attempt.reach()).chain(dating.iter().map(|signal| signal.span)),
        MINUTE,
    );
    let onset = spans.hull().unwrap_or(episode.window).start;

    let errors = Arg::list(attempts.iter().map(|attempt| attempt.code()).collect::<BTreeSet<_>>());
    let topics = Arg::list(rejections.topics());
    let failed = (!attempts.is_empty())
        .then(|| phrase!("turned-away-attempts", attempts = count_attempts(attempts.iter().copied()), errors, topics));
    let found = Detection { explains: signals, ..Detection::during(spans, Weight::Notable, why) };
    found
        .because(failed)
        .because(seen_by_brokers(episode, rejections))
        .because(change_before(episode, rejections.cause, Span::ending(onset + SECOND, UNTIL_CLIENTS_KNOW)))
        .citing(first_citable(attempts.iter().copied()))
        .citing(own.best_line())
        .citing(by_brokers.best_line())
}

/// Rates the detection an outage if the client logged rejections itself, even if it logged no failed send.
pub fn locked_out<'a>(found: Detection<'a>, rejections: &Rejections<'a>) -> Detection<'a> {
    if rejections.own.is_empty() { found } else { Detection { weight: Weight::Outage, ..found } }
}

fn seen_by_brokers<'a>(episode: &Episode<'a>, rejections: &Rejections<'a>) -> Option<Phrase> {
    let sources = Arg::list(rejections.sources());
    let (brokers, times) = (Arg::list(episode.witnesses(&rejections.by_brokers)), rejections.by_brokers.len());
    sources.is_known().then(|| phrase!("turned-away-by-brokers", brokers, sources, times))
}

fn change_before(episode: &Episode<'_>, cause: Cause, before: Span) -> Option<Phrase> {
    episode.watched_brokers().find_map(|broker| {
        notes(broker, before).find_map(|(note, line)| {
            let Note::SettingChanged(change) = note else { return None };
            if !product_of(broker).settings_behind(cause).contains(&change.key.as_str()) {
                return None;
            }
            let time = episode.observations.cluster.time_of_day(line.end());
            Some(phrase!("turned-away-after-change", host = &broker.host, time, change = change.phrase()))
        })
    })
}
