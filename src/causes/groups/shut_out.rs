//! The group may not read, or its topic does not exist. Its members idle, and tell the application nothing.

use crate::episode::Confidence;
use crate::episode::group::{GroupDetection, GroupView, Spell};
use crate::model::Sign;
use crate::phrase::phrase;
use crate::time::{MINUTE, Millis};

/// Fewest failures worth reporting. Members retry every 20 or 30 s, and fail once or twice as they or a broker start.
const FEWEST_LINES: usize = 3;
const SHORTEST: Millis = MINUTE;
/// Shortest past wait for a missing topic to report: consumers often start before the first message creates the topic.
const UNTIL_FIRST_MESSAGE: Millis = 10 * MINUTE;

fn persists(spell: &Spell<'_>) -> bool {
    spell.lines() >= FEWEST_LINES && spell.span().length() >= SHORTEST
}

pub fn refusals<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let detection = |spell: Spell<'a>| {
        let why = phrase!("group-refused-why", times = spell.lines(), length = spell.span().length());
        let found = view.detection(&spell, phrase!("group-refused-gist"), why);
        found.claiming(|who| phrase!("group-refused-claim", who))
    };
    view.spells(|sign| sign == Sign::Refused).into_iter().filter(persists).map(detection).collect()
}

pub fn missing_topics<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let detection = |spell: Spell<'a>| {
        let why = phrase!("group-without-topic-why", times = spell.lines(), length = spell.span().length());
        let found = view.detection(&spell, phrase!("group-without-topic-gist", topics = spell.topics()), why);
        found
            .a_victim_if(true)
            .claiming(|who| phrase!("group-without-topic-claim", who, topics = spell.topics()))
            .at_most(Confidence::Medium)
    };
    let found = view.spells(|sign| sign == Sign::NoSuchTopic).into_iter().filter(persists).map(detection);
    found.filter(|found| found.is_ongoing || found.span().length() >= UNTIL_FIRST_MESSAGE).collect()
}
