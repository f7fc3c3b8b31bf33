//! `diagnose --fail-on`: what a scheduled check has to say. Nothing, if all is well.

use super::hosts::verdict_cell;
use crate::diagnose::{Diagnosis, Host, Verdict};
use crate::phrase::{Arg, Phrase, phrase};

/// One sentence for each problem that reaches `limit`, and for each host that reaches it without one.
pub fn alarms(diagnosis: &Diagnosis, limit: Verdict) -> Vec<Phrase> {
    // Kafka's logs never show that a group keeps up, so a group that is unknown is no news.
    let reaches_it = |subject_is_a_host: bool, verdict: Verdict| {
        verdict >= limit && (subject_is_a_host || verdict != Verdict::Unknown)
    };
    let problems =
        diagnosis.problems.iter().filter(|problem| reaches_it(problem.whose.host().is_some(), problem.verdict));
    let is_untold = |host: &&Host| host.verdict >= limit && host.findings.iter().all(|finding| finding.verdict < limit);
    let sentence = |host: &Host| {
        let notice = diagnosis.notices.iter().find(|notice| notice.host == host.name && notice.lowers_the_verdict());
        let verdict: Arg = verdict_cell(host.verdict).text;
        phrase!("alarm", host = &host.name, verdict, wording = notice.map(|notice| notice.wording.clone()))
    };
    problems
        .map(|problem| problem.summary.clone())
        .chain(diagnosis.hosts.iter().filter(is_untold).map(sentence))
        .collect()
}
