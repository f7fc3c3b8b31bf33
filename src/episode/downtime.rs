//! How long a process was down, in words that claim no more than the logs show.

use super::detection::Detection;
use super::scope::Episode;
use super::signal_set::SignalSet;
use crate::model::{Downtime, Signal};
use crate::phrase::{Phrase, Shown, at, phrase};
use crate::time::{Instant, Millis};

/// A length of downtime with its qualifier, such as "at most 23 s".
pub fn bounded(length: Millis, downtime: Downtime) -> Phrase {
    match downtime {
        Downtime::Exact => Phrase::of(length),
        Downtime::AtMost => phrase!("at-most", length),
        Downtime::About => phrase!("about", length),
        _ => phrase!("at-least", length),
    }
}

impl<'a> Detection<'a> {
    /// Says how long these outages lasted.
    pub fn down_for(mut self, episode: &Episode<'a>, outages: &SignalSet<'a>) -> Self {
        let has = |downtime| outages.iter().any(|outage| outage.downtime() == Some(downtime));
        let measured = outages.filter(|outage| outage.downtime().is_some_and(Downtime::is_measured));
        let length = match measured.0[..] {
            [] => has(Downtime::Unknown).then(|| phrase!("down-since-unknown")),
            [only] => Some(length_of(only, episode)),
            _ => {
                let downtime = measured.iter().filter_map(Signal::downtime).fold(Downtime::Exact, Downtime::plus);
                Some(phrase!(
                    "down-several-times",
                    times = measured.len(),
                    length = bounded(measured.spans().total(), downtime)
                ))
            }
        };
        self.why.extend(length);
        let not_back =
            if episode.process.later.is_empty() { phrase!("down-not-back") } else { phrase!("down-at-the-end") };
        self.because(has(Downtime::Replaced).then(|| phrase!("down-replaced")))
            .because((has(Downtime::NotBack) && !measured.is_empty()).then(|| phrase!("down-once-more")))
            .because(has(Downtime::NotBack).then_some(not_back))
    }
}

fn length_of(outage: &Signal<'_>, episode: &Episode<'_>) -> Phrase {
    let moment = |instant: Instant| episode.observations.cluster.moment(instant, true);
    let day = |instant: Instant| moment(instant).day();
    let shown = if day(outage.last_seen()) == day(outage.span.end) { Shown::Second } else { Shown::DayAndSecond };
    let [last_seen, gone, back] =
        [outage.last_seen(), outage.span.start, outage.span.end].map(|it| at(moment(it), shown));
    let length = outage.span.length();
    match outage.downtime() {
        Some(Downtime::AtMost) => phrase!("down-at-most", length, last_seen, back),
        Some(Downtime::AtLeast) if last_seen != gone => phrase!("down-at-least", length, last_seen, gone),
        Some(Downtime::AtLeast) => phrase!("down-for-at-least", length),
        _ => phrase!("down-exactly", length),
    }
}
