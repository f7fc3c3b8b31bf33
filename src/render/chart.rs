//! One SVG for each host or group on a shared time axis, with the errors drawn right under the stalls.

use super::escape::escaped;
use super::lanes::{Lane, SMALL_LANE, Scale};
use super::words::Words;
use crate::phrase::{Arg, Phrase, phrase};
use crate::report::{COLUMNS, FlowSeries, Series};
use crate::time::{DAY, HOUR, Instant, Local, MINUTE, Millis, SECOND, Span};

const LEFT: usize = 130;
const COLUMN_WIDTH: usize = 2;
const WIDTH: usize = LEFT + COLUMNS * COLUMN_WIDTH + 30;
const TOP: usize = 24;
const SMALL_GAP: usize = 12;
const LANE_GAP: usize = 4;
const MOST_TICKS: Millis = 8;
/// Marks closer than this many columns would write over each other.
const LABEL_ROOM: usize = 80;
const TICK_STEPS: [Millis; 14] = [
    SECOND,
    5 * SECOND,
    15 * SECOND,
    30 * SECOND,
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    DAY,
    7 * DAY,
    28 * DAY,
];

pub struct Chart {
    pub window: Span,
    /// The wall time at the window's start.
    pub local_start: Local,
    pub zone: Phrase,
    pub hosts: Vec<Series>,
    /// Drawn small and in one row, unless there is only one or nothing else to draw.
    pub peers: Vec<Series>,
    pub flows: Vec<FlowSeries>,
}

impl Chart {
    pub fn figure(&self, words: &Words) -> String {
        let all = Vec::from_iter(self.hosts.iter().chain(&self.peers));
        let scale = Scale::of(&all);
        let flow_keys = [("in", phrase!("legend-in")), ("out", phrase!("legend-out"))];
        let key = |(class, name): (&str, Phrase)| {
            let name = escaped(&words.phrase(&name));
            format!("<svg viewBox=\"0 0 1 1\"><rect class=\"{class}\" width=\"1\" height=\"1\"/></svg>{name}")
        };
        let legend: String =
            scale.legend().chain(flow_keys.into_iter().filter(|_| !self.flows.is_empty())).map(key).collect();

        let is_a_row = self.peers.len() > 1;
        let large = if is_a_row { &all[..self.hosts.len()] } else { &all };
        let mut charts: String =
            large.iter().map(|series| self.large(&title(series), &scale.lanes(series), &series.marks, words)).collect();
        charts.extend(is_a_row.then(|| self.row(&scale, words)));
        charts.extend(self.flows.iter().map(|flow| self.large(&flow.title(), &[Lane::of_flow(flow)], &[], words)));
        let caption = phrase!("chart-caption", zone = &self.zone, column = self.window.length() / COLUMNS as Millis);
        format!("<figure>\n{charts}<figcaption>{}{legend}</figcaption></figure>", escaped(&words.phrase(&caption)))
    }

    fn large(&self, title: &Phrase, lanes: &[Lane], marks: &[(usize, Phrase)], words: &Words) -> String {
        let say = |text: &Phrase| escaped(&words.phrase(text));
        let (drawn, bottom) = stacked(lanes);
        let mut parts =
            vec![format!("<text class=\"host\" x=\"0\" y=\"16\">{}</text>", say(title)), labels(lanes, words), drawn];
        parts.extend(self.grid(bottom));
        let mut free_from = 0;
        for (column, text) in marks {
            let x = LEFT + column * COLUMN_WIDTH;
            parts.push(format!(
                "<path class=\"mark\" d=\"M{x} {}V{bottom}\"><title>{}</title></path>",
                TOP - 4,
                say(text)
            ));
            if *column >= free_from {
                let anchor = if *column > COLUMNS - LABEL_ROOM { "end" } else { "middle" };
                parts.push(format!("<text class=\"{anchor}\" x=\"{x}\" y=\"{}\">{}</text>", TOP - 7, say(text)));
                free_from = column + LABEL_ROOM;
            }
        }
        picture(bottom, &say(&phrase!("chart-of", host = title)), &parts)
    }

    /// Each has the whole period and the lanes of a large chart, in a share of its width.
    fn row(&self, scale: &Scale, words: &Words) -> String {
        let step = (COLUMNS * COLUMN_WIDTH + SMALL_GAP) as f64 / self.peers.len() as f64;
        let shrink = (step - SMALL_GAP as f64) / (COLUMNS * COLUMN_WIDTH) as f64;
        let lanes = |series| {
            Vec::from_iter(
                scale.lanes(series).into_iter().map(|lane| Lane { height: lane.height.min(SMALL_LANE), ..lane }),
            )
        };
        let (mut parts, mut bottom) = (vec![labels(&lanes(&self.peers[0]), words)], TOP);
        for (place, series) in self.peers.iter().enumerate() {
            let x = LEFT as f64 + place as f64 * step;
            let name = match &series.hosts[..] {
                [only] => Phrase::of(only),
                several => phrase!("chart-others", hosts = several.len()),
            };
            let drawn;
            (drawn, bottom) = stacked(&lanes(series));
            parts.push(format!("<text class=\"host\" x=\"{x:.0}\" y=\"16\">{}</text>", escaped(&words.phrase(&name))));
            parts.push(format!(
                "<g class=\"small\" transform=\"translate({x:.0}) scale({shrink:.3} 1) translate(-{LEFT})\">{drawn}</g>"
            ));
        }
        let hosts = Arg::list(self.peers.iter().flat_map(|series| &series.hosts));
        picture(bottom, &escaped(&words.phrase(&phrase!("chart-of", host = hosts))), &parts)
    }

    fn grid(&self, bottom: usize) -> impl Iterator<Item = String> {
        self.ticks().map(move |(x, label)| {
            let y = bottom + 13;
            format!("<path class=\"grid\" d=\"M{x} {TOP}V{bottom}\"/><text class=\"middle\" x=\"{x}\" y=\"{y}\">{label}</text>")
        })
    }

    fn ticks(&self) -> impl Iterator<Item = (usize, String)> {
        let length = self.window.length().max(1);
        let step = TICK_STEPS.into_iter().find(|step| length / step <= MOST_TICKS).unwrap_or(length / MOST_TICKS);
        let pattern = match step {
            ..MINUTE => "%H:%M:%S",
            DAY.. => "%m-%d",
            _ if length > DAY / 2 => "%m-%d %H:%M",
            _ => "%H:%M",
        };
        let (start, first) = (self.local_start.0, (Instant(self.local_start.0).floor(step) + step).0);
        let x =
            move |at: Millis| LEFT + ((at - start) as f64 / length as f64 * (COLUMNS * COLUMN_WIDTH) as f64) as usize;
        (first..=start + length).step_by(step as usize).map(move |at| (x(at), Local(at).format(pattern)))
    }
}

fn title(series: &Series) -> Phrase {
    Phrase::of(Arg::list(&series.hosts))
}

fn picture(bottom: usize, label: &str, parts: &[String]) -> String {
    format!(
        "<svg viewBox=\"0 0 {WIDTH} {}\" role=\"img\" aria-label=\"{label}\">{}</svg>\n",
        bottom + 22,
        parts.concat()
    )
}

fn tops(lanes: &[Lane]) -> impl Iterator<Item = (usize, &Lane)> {
    lanes.iter().scan(TOP, |top, lane| Some((std::mem::replace(top, *top + lane.height + LANE_GAP), lane)))
}

/// The lanes with their bars, and where the last one ends.
fn stacked(lanes: &[Lane]) -> (String, usize) {
    let draw = |(top, lane): (usize, &Lane)| {
        let (width, height) = (COLUMNS * COLUMN_WIDTH, lane.height);
        let layers: String =
            lane.layers.iter().map(|(class, shares)| bars(class, top, height, shares.iter().copied())).collect();
        format!("<rect class=\"lane\" x=\"{LEFT}\" y=\"{top}\" width=\"{width}\" height=\"{height}\"/>{layers}")
    };
    (tops(lanes).map(draw).collect(), tops(lanes).last().map_or(TOP, |(top, lane)| top + lane.height))
}

fn labels(lanes: &[Lane], words: &Words) -> String {
    let label = |(top, lane): (usize, &Lane)| {
        let (name, tallest) = (escaped(&words.phrase(&lane.name)), escaped(&words.say(&lane.tallest)));
        let (middle, x) = (top + lane.height / 2 + 4, LEFT - 6);
        format!(
            "<text x=\"0\" y=\"{middle}\">{name}</text><text class=\"end\" x=\"{x}\" y=\"{}\">{tallest}</text>",
            top + 9
        )
    };
    tops(lanes).map(label).collect()
}

/// One path for all the bars of a lane. Anything above zero is at least a pixel tall.
fn bars(class: &str, top: usize, height: usize, shares: impl Iterator<Item = f64>) -> String {
    let heights: Vec<usize> = shares.map(|share| (share.clamp(0.0, 1.0) * height as f64).ceil() as usize).collect();
    let (mut x, mut path) = (LEFT, String::new());
    for equal in heights.chunk_by(|a, b| a == b) {
        let width = equal.len() * COLUMN_WIDTH;
        if equal[0] > 0 {
            path += &format!("M{x} {}v-{}h{width}v{}z", top + height, equal[0], equal[0]);
        }
        x += width;
    }
    if path.is_empty() { path } else { format!("<path class=\"{class}\" d=\"{path}\"/>") }
}
