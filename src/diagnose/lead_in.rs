//! A period that begins in the middle of an incident hides how it began, which is often all that tells its cause.

use super::diagnosis::Diagnosis;
use super::model::Finding;
use super::nearness::{NEARBY, QUIET};
use crate::cluster::Cluster;
use crate::phrase::{Phrase, phrase};
use crate::time::{Instant, MINUTE, Millis, Span};

/// What leads up to an incident comes this long before it. Statistics are logged once a minute.
const RUN_UP: Millis = MINUTE;

/// How much earlier the period has to begin. That is 0 unless it would change who is at fault or why.
///
/// `with_lead_in` diagnoses the period with so much time added before it.
pub fn needed_lead_in(with_lead_in: impl Fn(Millis) -> Diagnosis) -> Millis {
    let wider = with_lead_in(QUIET);
    let since = wider.since + QUIET;
    let Some(start) = start_of_the_cut(wider.incidents.iter().map(|incident| incident.span()), since) else { return 0 };
    let asked = with_lead_in(0);
    let is_misjudged = asked.findings().any(|finding| !has_the_same(&wider, finding));
    let mut lasting = wider.findings().filter(|finding| finding.ongoing || finding.end.at >= since);
    let is_missed = lasting.any(|finding| !has_the_same(&asked, finding));
    if is_misjudged || is_missed { QUIET.min(since - start + RUN_UP) } else { 0 }
}

fn has_the_same(diagnosis: &Diagnosis, finding: &Finding) -> bool {
    diagnosis.findings().any(|other| other.cause == finding.cause && other.subject.name() == finding.subject.name())
}

/// When the incident began that `since` cuts in two.
fn start_of_the_cut(incidents: impl Iterator<Item = Span>, since: Instant) -> Option<Instant> {
    incidents.filter(|span| span.start < since && since <= span.end + NEARBY).map(|span| span.start).min()
}

/// Tells the user that the period was extended, if it was.
pub fn remark(cluster: &Cluster) -> Option<Phrase> {
    let start = cluster.window.start;
    (cluster.lead_in > 0).then(|| {
        phrase!(
            "summary-lead-in",
            start = cluster.time_of_day(start),
            asked = cluster.time_of_day(start + cluster.lead_in)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_incident_that_is_under_way_is_cut() {
        let at = |minute: Millis| Instant(minute * MINUTE);
        let cut_at = |since| start_of_the_cut([Span::new(at(10), at(12))].into_iter(), at(since));
        assert_eq!([10, 11, 20].map(cut_at), [None, Some(at(10)), None]);
    }
}
