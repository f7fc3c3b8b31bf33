//! The parts of a diagnosis that the screen and the report word alike.

use super::document::Line;
use crate::diagnose::{ClientErrors, ClientImpact, Diagnosis, Evidence, Finding, LossReport, RuledOut};
use crate::episode::Confidence;
use crate::model::LossStatus;
use crate::phrase::{Arg, Phrase, phrase};

pub fn confidence(finding: &Finding) -> Phrase {
    match finding.confidence {
        Confidence::High => phrase!("confidence-high"),
        Confidence::Medium => phrase!("confidence-medium"),
        Confidence::Low => phrase!("confidence-low"),
    }
}

pub fn quote(evidence: &Evidence) -> Line {
    Line::Quote { place: format!("{}:{}", evidence.short_file, evidence.line).into(), text: Arg::from(&evidence.text) }
}

pub fn quotes<'a>(evidence: impl IntoIterator<Item = &'a Evidence>) -> Vec<Line> {
    evidence.into_iter().map(quote).collect()
}

pub fn reasons(rivals: &[RuledOut]) -> impl Iterator<Item = Phrase> {
    rivals.iter().map(|rival| phrase!("rival", cause = rival.cause.label(), reason = &rival.reason))
}

/// How the failed attempts ended for the applications.
pub fn outcome(errors: &ClientErrors) -> Phrase {
    let ended = match (errors.final_failures, errors.saved_by_retry) {
        (Some(0), _) => phrase!("sends-none-failed"),
        (Some(failed), Some(saved @ 1..)) => phrase!("sends-failed-and-saved", failed, saved),
        (Some(failed), _) => phrase!("sends-failed", failed),
        (None, _) => phrase!("sends-unknown"),
    };
    let unconfirmed = (errors.unconfirmed > 0).then(|| phrase!("sends-unconfirmed", sends = errors.unconfirmed));
    let attempts = errors.possibly_stored.saturating_sub(errors.unconfirmed);
    let stored = (attempts > 0).then(|| phrase!("sends-possibly-stored", attempts));
    Phrase::of(Arg::sentences([ended].into_iter().chain(unconfirmed).chain(stored)))
}

pub fn client_sentence(client: &ClientImpact) -> Phrase {
    let errors = [
        (client.failed_attempts > 0).then(|| phrase!("client-attempts", count = client.failed_attempts)),
        (client.commit_failures > 0).then(|| phrase!("client-commits", count = client.commit_failures)),
    ];
    let rebalances = (client.rebalances > 0).then(|| phrase!("client-rebalances", count = client.rebalances));
    let errors = Some(Arg::list(errors.into_iter().flatten())).filter(Arg::is_known);
    let errors = errors.or(rebalances.is_none().then(|| phrase!("client-connections").into()));
    let length = Some(client.affected_ms).filter(|length| *length > 0);
    let errors = errors.map(|errors| phrase!("client-errors", errors, length));
    phrase!("client-impact", host = &client.host, troubles = Arg::commas(errors.into_iter().chain(rebalances)))
}

/// "none seen. No log shows ...".
pub fn loss_status(loss: &LossReport) -> Phrase {
    let status = match loss.status {
        LossStatus::Confirmed => phrase!("status-confirmed"),
        LossStatus::Possible => phrase!("status-possible"),
        LossStatus::Unknown => phrase!("unknown"),
        LossStatus::NoneSeen => phrase!("status-none-seen"),
    };
    phrase!("status-and-reason", status, reason = &loss.reason)
}

pub fn files_sentence(diagnosis: &Diagnosis) -> Phrase {
    let read = diagnosis.files.iter().filter(|file| file.skipped.is_none());
    let (files, bytes) = (read.clone().count(), Arg::Bytes(read.map(|file| file.bytes).sum::<u64>() as f64));
    match diagnosis.files.len() - files {
        0 => phrase!("files-read", files, bytes),
        skipped => phrase!("files-read-and-skipped", files, bytes, skipped),
    }
}
