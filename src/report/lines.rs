//! `mqdoctor show`: the lines around a citation, or those of every host around a time.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cluster::{Cluster, LogFile};
use crate::read::{Digest, Place, SeenLine};
use crate::text::Quote;
use crate::time::{Instant, MINUTE, Millis, Moment};

/// Further from the time, a line is no neighbour even if none lies between.
const REACH: Millis = 10 * MINUTE;

#[derive(Serialize)]
pub struct ShownLine<'a> {
    pub host: Option<&'a str>,
    pub file: &'a str,
    pub line: u32,
    /// On the clock of the output.
    pub time: Option<Moment>,
    /// The stamp as the line has it.
    pub stamp: &'a Quote,
    /// The rest of the line, with `…` where it is cut.
    pub text: &'a Quote,
    pub known: bool,
    #[serde(skip)]
    pub of: &'a LogFile,
}

/// One for each clock among the files.
pub fn places_at(cluster: &Cluster, at: Instant) -> Vec<Place> {
    let readings = cluster.files.iter().filter_map(|file| Some(file.clock.as_ref()?.zone.local(at)));
    std::collections::BTreeSet::from_iter(readings).into_iter().map(|reading| Place::Time(at, reading)).collect()
}

/// `digests` were read for the one place of the citation.
pub fn around_a_line<'a>(cluster: &Cluster, files: &[&'a LogFile], digests: &'a [Digest]) -> Vec<ShownLine<'a>> {
    let of_file = |file: &&'a LogFile| {
        let view = digest_of(cluster, file, digests)?.views.first().filter(|view| !view.from.is_empty())?;
        Some(Vec::from_iter(view.before.iter().chain(&view.from).map(|line| shown(cluster, file, line))))
    };
    files.iter().filter_map(of_file).flatten().collect()
}

/// Of each host, the nearest lines on either side. `digests` were read for [`places_at`].
pub fn around_a_time<'a>(
    cluster: &'a Cluster,
    at: Instant,
    each_side: usize,
    digests: &'a [Digest],
) -> Vec<ShownLine<'a>> {
    let (places, mut by_host) = (places_at(cluster, at), BTreeMap::<_, Vec<ShownLine<'a>>>::new());
    let instant = |line: &ShownLine<'_>| line.time.map(|time| time.at);
    for file in &cluster.files {
        let own = file.clock.as_ref().map(|clock| Place::Time(at, clock.zone.local(at)));
        let place = places.iter().position(|place| Some(*place) == own);
        let Some(view) = place.and_then(|place| digest_of(cluster, file, digests)?.views.get(place)) else { continue };
        let lines = view.before.iter().chain(&view.from).map(|line| shown(cluster, file, line));
        let near = lines.filter(|line| instant(line).is_some_and(|own| (own - at).abs() <= REACH));
        by_host.entry(&file.host).or_default().extend(near);
    }
    let mut merged = Vec::new();
    for mut lines in by_host.into_values() {
        lines.sort_by_key(instant);
        let middle = lines.partition_point(|line| instant(line) < Some(at));
        lines.truncate(middle + each_side.max(1));
        merged.extend(lines.drain(middle.saturating_sub(each_side)..));
    }
    merged.sort_by_key(instant);
    merged
}

/// The streams of an export share its path, and come in the same order each time that it is read.
fn digest_of<'a>(cluster: &Cluster, file: &LogFile, digests: &'a [Digest]) -> Option<&'a Digest> {
    let stream = cluster.files.element_offset(file)? - cluster.files.partition_point(|other| other.path < file.path);
    let first = digests.partition_point(|digest| digest.origin.shown < file.path);
    digests.get(first + stream).filter(|digest| digest.origin.shown == file.path)
}

fn shown<'a>(cluster: &Cluster, file: &'a LogFile, line: &'a SeenLine) -> ShownLine<'a> {
    let time = file
        .clock
        .as_ref()
        .zip(line.stamp.filter(|stamp| stamp.has_date()))
        .and_then(|(clock, stamp)| Some(cluster.moment(clock.instant(stamp, None)?, clock.source.is_known())));
    let (host, stamp, text) = (file.host.as_deref(), &line.stamp_as_written, &line.rest);
    ShownLine { host, file: &file.path, line: line.number, time, stamp, text, known: line.is_known, of: file }
}
