//! Writes a host's manifest. `docs/collecting.md` has the format, and `products/host/manifest.rs` reads it.

use super::answer::Answer;
use crate::products::MANIFEST_HEADING;
use crate::text::printable;
use crate::time::SECOND;
use chrono::{DateTime, FixedOffset, SecondsFormat};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const NAME: &str = "mqdoctor-manifest.txt";
const VERSION: u32 = 1;

/// `None` if the host did not say what time it was.
pub fn manifest(answer: &Answer, places: &BTreeMap<&str, PathBuf>) -> Option<String> {
    let ((time, ahead), zone) = (answer.clock?, answer.zone.parse::<FixedOffset>().ok()?);
    let stamp =
        DateTime::from_timestamp_millis(time.0)?.with_timezone(&zone).to_rfc3339_opts(SecondsFormat::Secs, false);
    let running = match &answer.running[..] {
        [] if answer.sees_processes => "none".into(),
        [] => "unknown".into(),
        servers => servers.join(" "),
    };
    let mut facts = vec![format!("{MANIFEST_HEADING}{VERSION}"), format!("name {}", answer.name)];
    facts.extend([format!("clock-ahead-seconds {}", ahead / SECOND), format!("running {running}")]);
    facts.extend(answer.addresses.iter().map(|address| format!("address {address}")));
    facts.extend(places.iter().map(|(path, place)| format!("file {} {path}", place.display())));
    facts.extend(answer.unreadable.iter().map(|path| format!("unreadable {path}")));
    Some(facts.iter().map(|fact| format!("{stamp} {}\n", printable(fact))).collect())
}
