//! The parts of a diagnosis that the screen and the report word alike.

use super::document::{Line, capitalised};
use crate::causes::{self, Confidence};
use crate::diagnose::{ClientErrors, ClientImpact, Diagnosis, Evidence, Finding, RuledOut};
use crate::systems::LossStatus;
use crate::words::{bytes, count, duration, number};

pub fn cause_label(cause: &str) -> &'static str {
    causes::named(cause).map_or("", |cause| cause.label)
}

pub fn confidence(finding: &Finding) -> &'static str {
    match finding.confidence {
        Confidence::High => "high confidence",
        Confidence::Medium => "medium confidence",
        Confidence::Low => "low confidence",
    }
}

pub fn quotes(evidence: &[Evidence]) -> Vec<Line> {
    evidence
        .iter()
        .map(|item| Line::Quote { place: format!("{}:{}", item.short_file, item.line), text: item.text.clone() })
        .collect()
}

pub fn reasons(rivals: &[RuledOut]) -> impl Iterator<Item = String> {
    rivals.iter().map(|rival| format!("{}: {}.", capitalised(cause_label(rival.cause)), rival.reason))
}

/// How the failed attempts ended for the applications.
pub fn outcome(errors: &ClientErrors) -> String {
    let ended = match errors.final_failures.zip(errors.saved_by_retry) {
        Some((0, _)) => "No send finally failed: retries saved them all.".into(),
        Some((finals, 0)) => format!("{} finally failed.", count(finals, "send")),
        Some((finals, saved)) => format!("{} finally failed; retries saved {}.", count(finals, "send"), number(saved)),
        None => "How many sends finally failed is not in these logs.".into(),
    };
    match errors.possibly_stored {
        0 => ended,
        stored => format!(
            "{ended} {} got no answer and may have been stored all the same, and so twice if sent again.",
            count(stored, "attempt")
        ),
    }
}

pub fn client_sentence(client: &ClientImpact) -> String {
    let figures = [
        (client.failed_attempts, "failed attempt"),
        (client.commit_failures, "failed commit"),
        (client.rebalances, "rebalance"),
    ];
    let figures = crate::words::list(
        figures.into_iter().filter(|(amount, _)| *amount > 0).map(|(amount, noun)| count(amount, noun)),
    );
    let figures = if figures.is_empty() { "connection errors".into() } else { figures };
    let length = if client.affected_ms > 0 { format!(" over {}", duration(client.affected_ms)) } else { String::new() };
    format!("{}: {figures}{length}.", client.host)
}

/// "none seen. No log shows ...".
pub fn loss_status(diagnosis: &Diagnosis) -> String {
    let status = match diagnosis.data_loss.status {
        LossStatus::Confirmed => "confirmed",
        LossStatus::Possible => "possible",
        LossStatus::Unknown => "unknown",
        LossStatus::NoneSeen => "none seen",
    };
    format!("{status}. {}", diagnosis.data_loss.reason)
}

pub fn files_sentence(diagnosis: &Diagnosis) -> String {
    let read = || diagnosis.files.iter().filter(|file| file.skipped.is_none());
    let total = bytes(read().map(|file| file.bytes).sum::<u64>() as f64);
    let skipped = match diagnosis.files.len() - read().count() {
        0 => String::new(),
        skipped => format!("; skipped {} (--format json says why)", number(skipped)),
    };
    format!("Read {}, {total}{skipped}.", count(read().count(), "file"))
}
