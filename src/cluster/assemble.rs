//! The steps from digests to a cluster.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::builder::Builders;
use super::deployment::Deployments;
use super::file_clock::{FileClock, brokers_zone};
use super::files::LogFile;
use super::hosts::{self, Home};
use super::place::{PlacedFile, place};
use super::whole::Cluster;
use super::window::TimeSettings;
use super::{clocks, gc_join, host_records, strangers};
use crate::model::Writer;
use crate::read::{Digest, Format, Formats, Recognised, by_its_events};
use crate::time::{Millis, Span};

/// The period begins `lead_in` before the one that `settings` ask for.
pub fn assemble(
    mut digests: Vec<Digest>,
    deployments: Deployments<'_>,
    settings: &TimeSettings,
    lead_in: Millis,
) -> Cluster {
    let formats: Vec<&dyn Format> = deployments.iter().map(|deployment| *deployment as _).collect();
    let mut recognised: Vec<Recognised> =
        digests.par_iter_mut().with_max_len(1).map(|digest| by_its_events(&formats, digest)).collect();
    let has_logs = recognised.iter().any(|what| what.writer.is_some());
    for (what, digest) in recognised.iter_mut().zip(&digests) {
        what.by_its_notices(&formats, digest, has_logs);
    }
    let lags = digests.iter().flat_map(Digest::lags).cloned().collect();
    let homes = hosts::assign(&digests, &recognised, deployments);
    adopt_neighbours(&mut recognised, &homes, &digests, &formats);

    let of_hosts = host_records::taken(&mut digests, &recognised);
    let clocks = clocks::settle(&digests, &recognised, &homes, &settings.zones, deployments);
    let zone = settings.display_zone.clone().or_else(|| brokers_zone(&clocks, &recognised));
    let (mut files, placed) = place_all(digests, clocks, &recognised, &homes);

    let (mut builders, mut gc_logs) = (Builders::new(deployments), Vec::new());
    for ((placed, what), home) in placed.into_iter().zip(&recognised).zip(&homes) {
        if let (Some(placed), Some(home)) = (placed, home) {
            gc_logs.extend(builders.take(placed, what, home));
        }
    }
    let stray_gc_logs = gc_join::join(gc_logs, &mut builders, deployments);
    let logged = Span::around(files.iter().filter_map(|file| file.span).filter(|span| span.end.is_dated()));
    let asked = settings.window(zone.as_ref(), logged);
    let window = Span { start: asked.start - lead_in, ..asked };
    let mut processes = builders.finish(&files, window);
    hosts::name_from_logs(&homes, &mut processes, &mut files);
    let host_records = host_records::by_host(of_hosts, &mut files, &processes);
    host_records::apply(&host_records, &mut processes, deployments);
    let directory = strangers::complete(&mut processes, deployments);
    Cluster {
        files,
        processes,
        directory,
        zone,
        logged,
        window,
        lead_in,
        now: settings.now(),
        stray_gc_logs,
        lags,
        host_records,
    }
}

fn adopt_neighbours(recognised: &mut [Recognised], homes: &[Option<Home>], digests: &[Digest], formats: Formats<'_>) {
    let mut by_host: BTreeMap<&str, BTreeSet<Writer>> = BTreeMap::new();
    for (what, home) in recognised.iter().zip(homes) {
        if let Some(home) = home {
            by_host.entry(&home.host).or_default().extend(what.sure_writer());
        }
    }
    for ((what, home), digest) in recognised.iter_mut().zip(homes).zip(digests) {
        if let (Some(home), Some(profile)) = (home, &digest.profile) {
            what.among(&by_host[home.host.as_str()], formats, profile);
        }
    }
}

/// A file that has no clock is not used, and is not placed.
fn place_all(
    digests: Vec<Digest>,
    clocks: Vec<Option<FileClock>>,
    recognised: &[Recognised],
    homes: &[Option<Home>],
) -> (Vec<LogFile>, Vec<Option<PlacedFile>>) {
    let place_one = |(index, (digest, clock)): (usize, (Digest, Option<FileClock>))| {
        let (what, path, bytes) = (&recognised[index], digest.origin.shown.clone(), digest.bytes);
        let (lines, hints) = (digest.lines, digest.profile.as_ref().map(|profile| &profile.hints));
        let (is_paste, has_only_warnings) =
            hints.map_or((false, false), |hints| (hints.is_paste, hints.has_only_warnings));
        let is_a_pods = digest.origin.is_a_pods;
        let is_unreadable =
            digest.unread.as_ref().is_some_and(|unread| unread.problem().is_some()) && what.skipped.is_some();
        let placed = clock.as_ref().map(|clock| place(digest, index, clock, what));
        let file = LogFile {
            path,
            host: homes[index].as_ref().map(|home| home.host.clone()),
            log: what.log,
            span: placed.as_ref().and_then(|placed| placed.span),
            clock,
            is_a_pods,
            is_unreadable,
            lines,
            bytes,
            is_paste,
            has_only_warnings,
            skipped: what.skipped.clone(),
            warning: what.warning.clone(),
        };
        (file, placed)
    };
    digests.into_par_iter().zip(clocks).with_max_len(1).enumerate().map(place_one).unzip()
}
