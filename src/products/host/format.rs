//! How to know each of the host's own records.

use super::cpu_stat::{self, CpuStat};
use super::crash_report::{self, CrashReport};
use super::kubernetes::{self, Kubernetes};
use super::manifest::{self, Manifest};
use super::samples::{self, Samples};
use super::settings_file::{self, SettingsFile};
use super::system_log::{self, SystemLog};
use crate::cluster::{Deployment, UsualNames};
use crate::model::{Event, Note, ParsedEvent};
use crate::products::product::Product;
use crate::read::{Format, Head, Keep, Layout, LineReader, LogKind, NoticesOf, Search, Table};

pub struct Host;

const fn read_by<Reader: LineReader + Default + 'static>(fits: fn(&Head<'_>) -> bool) -> Layout {
    Layout {
        fits,
        search: |_| Search::Only(Vec::new()),
        notices: NoticesOf::Nobody,
        system: |_| None,
        line_reader: Some(|| Box::new(Reader::default())),
        ..Layout::PLAIN
    }
}

static SYSTEM_LOG: Layout = read_by::<SystemLog>(system_log::fits);
static CRASH_REPORT: Layout = read_by::<CrashReport>(crash_report::fits);
static KUBERNETES: Layout = read_by::<Kubernetes>(kubernetes::fits);
static CPU_STAT: Layout = read_by::<CpuStat>(cpu_stat::fits);
static SAMPLES: Layout = read_by::<Samples>(samples::fits);

static MANIFEST: Layout = read_by::<Manifest>(manifest::fits);
static SETTINGS: Layout = read_by::<SettingsFile>(settings_file::fits);

static LAYOUTS: [&Layout; 7] = [&MANIFEST, &SETTINGS, &CRASH_REPORT, &SYSTEM_LOG, &KUBERNETES, &CPU_STAT, &SAMPLES];
static LOGS: [&LogKind; 7] = [
    &LogKind { id: "manifest", holds: |layout, _| layout == &MANIFEST, ..LogKind::PLAIN },
    &LogKind { id: "settings", holds: |layout, _| layout == &SETTINGS, ..LogKind::PLAIN },
    &LogKind { id: "system-log", holds: |layout, _| layout == &SYSTEM_LOG, ..LogKind::PLAIN },
    &LogKind { id: "hs-err", holds: |layout, _| layout == &CRASH_REPORT, ..LogKind::PLAIN },
    &LogKind { id: "kubernetes", holds: |layout, _| layout == &KUBERNETES, ..LogKind::PLAIN },
    &LogKind { id: "cpu-stat", holds: |layout, _| layout == &CPU_STAT, ..LogKind::PLAIN },
    &LogKind { id: "host-samples", holds: |layout, _| layout == &SAMPLES, ..LogKind::PLAIN },
];

const STEMS: &[&str] = &["dmesg", "journal", "iostat", "sar", "vmstat", "describe"];
static NAMES: UsualNames = UsualNames {
    programs: &[],
    stems: STEMS,
    openings: &[r"cpu\.stat", "mqdoctor-manifest"],
    labelled_stems: STEMS,
    log_directory: None,
};

impl Format for Host {
    fn layouts(&self) -> &'static [&'static Layout] {
        &LAYOUTS
    }

    fn logs(&self) -> &'static [&'static LogKind] {
        &LOGS
    }

    fn tables(&self) -> &'static [&'static Table] {
        &[]
    }

    fn keeping(&self, _: &ParsedEvent) -> Option<Keep> {
        None
    }
}

impl Deployment for Host {
    fn names(&self) -> &'static UsualNames {
        &NAMES
    }

    fn is_trouble(&self, _: &ParsedEvent) -> bool {
        false
    }
}

impl Product for Host {
    fn note<'a>(&self, _: &'a Event) -> Option<Note<'a>> {
        None
    }
}
