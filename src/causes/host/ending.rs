//! Who or what ended a process.

use super::lines::{SLACK, during, undated};
use crate::episode::{Confidence, Detection, Episode};
use crate::model::{Cause, Ending, HostFact, HostLine, Signal};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{MINUTE, Millis, Span, SpanSet};

/// How far from an outage to look for kernel lines about it: `dmesg -T` is minutes off after months of uptime.
const LARGEST_DRIFT: Millis = 30 * MINUTE;

type Ended<'a> = (Ending, HostLine<'a>);

pub fn explain<'a>(cause: Cause, episode: &Episode<'a>, found: Detection<'a>) -> Detection<'a> {
    // An orderly stop is not what a kill leaves behind.
    let fits =
        |(ending, _): &Ended<'a>| cause != Cause::Restart || ending.was_asked_for() || *ending == Ending::Rebooted;
    let outages = found.explains.filter(|signal| signal.symptom.is_down());
    let of_an_outage = outages.iter().flat_map(|outage| endings_of(episode, outage));
    if let Some((ending, proof)) = of_an_outage.filter(fits).min_by_key(|(ending, _)| *ending) {
        let time = episode.observations.cluster.time_of_day(proof.line.end());
        let found = if cause == Cause::Crash && ending.is_a_kill() { confirmed(found) } else { found };
        let why = phrase!("ended-at", time, how = how(ending));
        return match remedy(ending) {
            Some(remedy) => found.settled_by(why, proof).now(remedy),
            None => found.noting(why, proof),
        };
    }
    let nearby = endings(during(episode, &outages.spans().pad(LARGEST_DRIFT, LARGEST_DRIFT)));
    let doubtful = nearby.filter(|(ending, _)| ending.is_of_any_jvm()).chain(endings(undated(episode)));
    match doubtful.filter(|ended| fits(ended) && ended.0 != Ending::Rebooted).last().filter(|_| !outages.is_empty()) {
        Some((ending, proof)) => found
            .noting(phrase!("ended-at-some-time", how = how(ending), is_dated = proof.line.end().is_dated()), proof),
        None => found,
    }
}

/// The host shows that nobody asked the process to stop.
pub fn was_killed(episode: &Episode<'_>, outages: &SpanSet) -> bool {
    let down = episode.signals.filter(|signal| signal.symptom.is_down()).meeting(outages);
    let telling = down.iter().flat_map(|outage| endings_of(episode, outage)).map(|(ending, _)| ending).min();
    telling.is_some_and(Ending::is_a_kill)
}

fn endings<'a>(lines: impl IntoIterator<Item = HostLine<'a>>) -> impl Iterator<Item = Ended<'a>> {
    lines
        .into_iter()
        .filter_map(|each| if let HostFact::Ended(ending) = each.fact { Some((ending, each)) } else { None })
}

/// The kill of some JVM is this one's only if this one's logs stop then.
fn endings_of<'a>(episode: &Episode<'a>, outage: &Signal<'_>) -> impl Iterator<Item = Ended<'a>> + use<'a> {
    let away = Span::new(outage.last_seen().min(outage.span.start), outage.span.end).pad(SLACK, SLACK);
    let its_end: SpanSet = [outage.last_seen(), outage.span.start].map(Span::point).into_iter().collect();
    // The cluster notices only after a session has run out.
    let its_end = its_end.pad(SLACK, SLACK).union(&Span::ending(outage.span.start, 2 * SLACK).into());
    let is_its_own = move |(ending, each): &Ended<'a>| !ending.is_of_any_jvm() || its_end.contains(each.line.end());
    endings(during(episode, &away.into())).filter(is_its_own)
}

fn confirmed(found: Detection<'_>) -> Detection<'_> {
    Detection { claim: None, confidence: Confidence::High, doubt: None, ..found }
}

fn how(ending: Ending) -> Phrase {
    let bytes = |bytes: Option<u64>| bytes.map(|bytes| Arg::Bytes(bytes as f64));
    match ending {
        Ending::FailedProbe { container } => phrase!("ended-by-probe", container),
        Ending::Evicted => phrase!("ended-by-eviction"),
        Ending::StopTimedOut { unit } => phrase!("ended-by-stop-timeout", unit),
        Ending::AtItsLimit { limit_bytes, unit } => phrase!("ended-at-its-limit", limit = bytes(limit_bytes), unit),
        Ending::HostFull { resident_bytes } => phrase!("ended-host-full", resident = bytes(resident_bytes)),
        Ending::OutOfMemory { owner } => phrase!("ended-out-of-memory", owner),
        Ending::NoNativeMemory => phrase!("ended-without-native-memory"),
        Ending::NoHeap => phrase!("ended-without-heap"),
        Ending::JvmCrashed { signal } => phrase!("ended-by-jvm-crash", signal = Arg::term(signal.as_str())),
        Ending::Rebooted => phrase!("ended-by-reboot"),
        Ending::Signalled { owner, signal } => phrase!("ended-by-signal", owner, signal = Arg::term(signal.as_str())),
    }
}

/// Advice for the way that the process ended. `None` if the record does not say who ended it.
fn remedy(ending: Ending) -> Option<Phrase> {
    Some(match ending {
        Ending::FailedProbe { .. } => phrase!("host-ease-the-probe"),
        Ending::Evicted => phrase!("host-reserve-resources"),
        Ending::StopTimedOut { .. } => phrase!("host-allow-a-longer-stop"),
        Ending::AtItsLimit { .. } | Ending::OutOfMemory { .. } => phrase!("host-raise-the-memory-limit"),
        Ending::HostFull { .. } => phrase!("host-free-memory"),
        Ending::NoNativeMemory => phrase!("host-free-native-memory"),
        Ending::NoHeap => phrase!("out-of-memory-more-of-something"),
        Ending::JvmCrashed { .. } => phrase!("host-read-the-crash-report"),
        Ending::Rebooted => phrase!("host-find-why-it-rebooted"),
        Ending::Signalled { .. } => return None,
    })
}
