//! The known lines around a cited one. Others are never shown: they may hold anything.

use std::collections::BTreeMap;

use crate::cluster::Cluster;
use crate::diagnose::Evidence;
use crate::products::lines_of_file;
use crate::time::{MINUTE, Millis, Moment, Span};

const EACH_SIDE: usize = 3;
/// Further away, a line is no neighbour even if none lies between.
const REACH: Millis = 2 * MINUTE;

/// By the file and the number of the cited line.
pub type Surroundings = BTreeMap<(String, u32), Vec<(Moment, Evidence)>>;

pub fn surroundings<'a>(cluster: &Cluster, cited: impl Iterator<Item = &'a Evidence>) -> Surroundings {
    let with_neighbours = cited.map(|line| ((line.file.clone(), line.line), around(cluster, line)));
    with_neighbours.filter(|(_, lines)| lines.len() > 1).collect()
}

fn around(cluster: &Cluster, cited: &Evidence) -> Vec<(Moment, Evidence)> {
    let (file, at) = cited.origin;
    let near = lines_of_file(cluster, file, Span::point(at).pad(REACH, REACH));
    let mut lines: Vec<_> = near.filter(|line| line.is_citable()).collect();
    lines.sort_by_key(|line| line.number());
    lines.dedup_by_key(|line| line.number());
    let own = lines.partition_point(|line| line.number() < cited.line);
    let shown = &lines[own.saturating_sub(EACH_SIDE)..lines.len().min(own + EACH_SIDE + 1)];
    shown.iter().filter_map(|line| Some((cluster.moment(line.end(), true), Evidence::cite(cluster, *line)?))).collect()
}
