//! What a chart's lanes show. A lane that is empty on every host is left out.

use crate::phrase::{Arg, Phrase, phrase};
use crate::report::{Band, FlowSeries, Gauge, Series};
use crate::time::{Millis, SECOND};

const STALL_LANE: usize = 64;
pub const SMALL_LANE: usize = 32;
const STATE_LANE: usize = 16;
/// Less than this share of the CPU's time, in percent, is not worth a lane.
const NOTABLE_PERCENT: u32 = 10;

pub struct Lane {
    pub name: Phrase,
    /// What a bar of its full height stands for.
    pub tallest: Arg,
    pub height: usize,
    /// Drawn over each other: a class of the style sheet, and each column's share of the height.
    pub layers: Vec<(&'static str, Vec<f64>)>,
}

impl Lane {
    /// What was read is drawn over what was due, so what shows of the latter is the backlog's growth.
    pub fn of_flow(flow: &FlowSeries) -> Self {
        let tallest = flow.due.iter().chain(&flow.read).copied().fold(1.0, f64::max);
        let layers = [("in", &flow.due), ("out", &flow.read)]
            .map(|(class, rates)| (class, shares(rates.iter().copied(), tallest)));
        Self { name: phrase!("lane-messages"), tallest: tallest.into(), height: STALL_LANE, layers: layers.into() }
    }
}

/// The tallest value of each lane, which all hosts share so that they can be compared by eye.
pub struct Scale {
    bands: Vec<Band>,
    stall: Millis,
    errors: usize,
    puts: f64,
    partitions: usize,
    gauges: [u32; 3],
}

impl Scale {
    pub fn of(all: &[&Series]) -> Self {
        let longest =
            |band: &Band| all.iter().flat_map(|series| &series.longest[*band as usize]).copied().max().unwrap_or(0);
        let highest = |values: fn(&Series) -> &Vec<usize>| {
            all.iter().flat_map(|series| values(series)).copied().max().unwrap_or(0)
        };
        Self {
            bands: Band::ALL.into_iter().filter(|band| longest(band) > 0).collect(),
            stall: Band::ALL.iter().filter(|band| !band.is_a_state()).map(longest).fold(SECOND, Millis::max),
            errors: highest(|series| &series.errors),
            puts: all.iter().flat_map(|series| series.puts_per_second.iter().flatten()).copied().fold(0.0, f64::max),
            partitions: highest(|series| &series.partitions_led),
            gauges: Gauge::ALL
                .map(|gauge| all.iter().flat_map(|series| &series.gauges[gauge as usize]).copied().max().unwrap_or(0)),
        }
    }

    pub fn legend(&self) -> impl Iterator<Item = (&'static str, Phrase)> {
        self.bands.iter().copied().map(style).chain((self.errors > 0).then(|| ("errors", phrase!("legend-errors"))))
    }

    pub fn lanes(&self, series: &Series) -> Vec<Lane> {
        let layer = |band: &Band| {
            let full = match band {
                _ if band.is_a_state() => 1,
                // A put held up by a flush is as long as the flush, and would hide it.
                Band::Put => 2 * self.stall,
                _ => self.stall,
            };
            (style(*band).0, shares(series.longest[*band as usize].iter().map(|length| *length as f64), full as f64))
        };
        let layers =
            |is_a_state| Vec::from_iter(self.bands.iter().filter(|band| band.is_a_state() == is_a_state).map(layer));
        let small = |name, tallest: Arg, class, values| Lane {
            name,
            tallest,
            height: SMALL_LANE,
            layers: vec![(class, values)],
        };
        let counts = |counts: &[usize], most: usize| shares(counts.iter().map(|count| *count as f64), most as f64);
        let gauge = |gauge: Gauge| {
            shares(series.gauges[gauge as usize].iter().copied().map(f64::from), self.gauges[gauge as usize].into())
        };
        let [disk_wait, io_wait, steal] = self.gauges;
        let puts = shares(series.puts_per_second.iter().map(|rate| rate.unwrap_or(0.0)), self.puts);
        let percent = |percent: u32| phrase!("percent", percent).into();
        let lanes = [
            (
                self.bands.iter().any(|band| band.is_a_state()),
                Lane { name: phrase!("lane-state"), tallest: Arg::Unknown, height: STATE_LANE, layers: layers(true) },
            ),
            (
                true,
                Lane {
                    name: phrase!("lane-stalls"),
                    tallest: self.stall.into(),
                    height: STALL_LANE,
                    layers: layers(false),
                },
            ),
            (
                self.errors > 0,
                small(phrase!("lane-errors"), self.errors.into(), "errors", counts(&series.errors, self.errors)),
            ),
            (self.puts > 0.0, small(phrase!("lane-puts"), self.puts.into(), "puts", puts)),
            (
                self.partitions > 0,
                small(
                    phrase!("lane-leader"),
                    self.partitions.into(),
                    "puts",
                    counts(&series.partitions_led, self.partitions),
                ),
            ),
            (
                disk_wait > 0,
                small(phrase!("lane-disk-wait"), Millis::from(disk_wait).into(), "disk", gauge(Gauge::DiskWait)),
            ),
            // A device's own wait says more than the CPU's.
            (
                disk_wait == 0 && io_wait >= NOTABLE_PERCENT,
                small(phrase!("lane-io-wait"), percent(io_wait), "disk", gauge(Gauge::IoWait)),
            ),
            (steal >= NOTABLE_PERCENT, small(phrase!("lane-steal"), percent(steal), "freeze", gauge(Gauge::Steal))),
        ];
        // A lane of zeros would deny what its host did not measure.
        let is_measured =
            |lane: &Lane| lane.layers.is_empty() || lane.layers.iter().any(|(_, shares)| !shares.is_empty());
        lanes.into_iter().filter(|(is_shown, lane)| *is_shown && is_measured(lane)).map(|(_, lane)| lane).collect()
    }
}

fn shares(values: impl Iterator<Item = f64>, tallest: f64) -> Vec<f64> {
    values.map(|value| value / tallest).collect()
}

/// Its class in the style sheet, and its name in the legend.
fn style(band: Band) -> (&'static str, Phrase) {
    match band {
        Band::Disk => ("disk", phrase!("legend-disk")),
        Band::Put => ("put", phrase!("legend-put")),
        Band::Gc => ("gc", phrase!("legend-gc")),
        Band::Freeze => ("freeze", phrase!("legend-freeze")),
        Band::Away => ("away", phrase!("legend-away")),
        Band::OutOfSync => ("behind", phrase!("legend-out-of-sync")),
    }
}
