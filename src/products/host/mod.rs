//! What the host itself recorded. None of it is a symptom: it only gives a finding its reason.

mod cpu_stat;
mod crash_report;
mod format;
mod kubernetes;
mod manifest;
mod record;
mod samples;
mod settings_file;
mod system_log;
mod times;

pub use format::Host;
pub use manifest::MANIFEST_HEADING;
