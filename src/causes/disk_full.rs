//! The disk under the store filled up.

use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, Figure, Resource, Symptom};
use crate::phrase::phrase;
use crate::time::{SECOND, SpanSet};

/// Disk use down to which a broker that passed 90% still refuses writes (default `diskSpaceCleanForciblyRatio`).
const REFUSES_FROM_PERCENT: u8 = 85;

pub static RULE: Rule = Rule {
    cause: Cause::DiskFull,
    roots: &[Symptom::WritesRefused, Symptom::Failure(Resource::DiskSpace), Symptom::ForcedDeletion],
    confirm,
    ..Rule::FAILURE
};

fn confirm<'a>(episode: &Episode<'a>, roots: SignalSet<'a>) -> Option<Detection<'a>> {
    let (errors, deletions) =
        (roots.of(&[Symptom::Failure(Resource::DiskSpace)]), roots.of(&[Symptom::ForcedDeletion]));
    let deleted = (!deletions.is_empty()).then(|| phrase!("disk-full-deleted-early", files = deletions.len()));
    let no_space = || Some(Detection::of(&errors.clone().if_any()?, Weight::Outage, phrase!("disk-full-no-space")));
    let found = match marked_full(&roots.of(&[Symptom::WritesRefused]))
        .or_else(no_space)
        .or_else(|| quoted_by_clients(episode))
    {
        Some(found) => found.explaining(&errors).because(deleted),
        None => Detection::of(&deletions, Weight::Notable, deleted?).claiming(|who| phrase!("disk-nearly-full", who)),
    };
    Some(found.now(phrase!("disk-full-free-space")))
}

fn marked_full<'a>(refusing: &SignalSet<'a>) -> Option<Detection<'a>> {
    let percents = refusing.iter().filter_map(|signal| match signal.figure {
        Figure::DiskPercent(percent) => Some(percent),
        _ => None,
    });
    let why = phrase!("disk-full-marked", percent = percents.max()?, length = refusing.spans().total());
    Some(Detection::of(refusing, Weight::Outage, why))
}

fn quoted_by_clients<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    // A replica refuses in the same words, however full its disk is.
    if !episode.process.role().is_broker() || episode.process.is_replica(episode.window.end) {
        return None;
    }
    let refusals = episode.attempts.iter().filter(|attempt| attempt.error.disk_percent >= Some(REFUSES_FROM_PERCENT));
    let percent = refusals.clone().filter_map(|attempt| attempt.error.disk_percent).max()?;
    let spans = SpanSet::bridging(refusals.clone().map(|attempt| attempt.reach()), 10 * SECOND);
    let mut lines = refusals.map(|attempt| attempt.line);
    let found = Detection::during(spans, Weight::Outage, phrase!("disk-full-quoted", percent));
    Some(found.citing(lines.find(|line| line.is_citable())).at_most(Confidence::Medium))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::phrase::Arg;

    #[test]
    fn the_highest_mark_is_told() {
        let marked = |percent, at| {
            move |scene: Scene| scene.with_figure(Symptom::WritesRefused, Figure::DiskPercent(percent), &[(at, 10)])
        };
        let full = marked(91, 0)(marked(94, 30)(Scene::rocketmq()));
        assert_eq!(full.reason("disk-full-marked", "percent"), Some(Arg::Count(94)));
    }
}
