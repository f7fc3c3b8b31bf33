//! `iostat -x -t`, `sar` and `vmstat -t`. Their columns differ between versions, so each is found by its title.

use super::record::Cited;
use super::times::{date, date_and_time, time_of_day, wall};
use crate::model::{HostFact, ParsedEvent, SOUND_WAIT_MS};
use crate::phrase::{Phrase, phrase};
use crate::read::{Head, LineReader, name};
use crate::time::{DAY, Local, Millis, Stamp};

const WAITS: [&str; 4] = ["await", "r_await", "w_await", "f_await"];
const REQUESTS: [&str; 3] = ["r/s", "w/s", "tps"];
/// Each title of what was written, and the bytes in its unit.
const WRITTEN: [(&str, f64); 4] = [("wkB/s", 1024.0), ("wMB/s", 1_048_576.0), ("wr_sec/s", 512.0), ("wsec/s", 512.0)];
/// Half of the steal that a cause cites. The text of a lower figure is not kept.
const WORTH_CITING_STEAL_PERCENT: u8 = 10;
const FULLY_BUSY: f64 = 99.0;

pub fn fits(head: &Head<'_>) -> bool {
    let has_a_banner = head.opens_with("Linux ") && head.opens_with(" CPU)");
    has_a_banner || head.opens_with("procs -") || head.opens_with(" %util")
}

#[derive(Default)]
pub struct Samples {
    titles: Vec<String>,
    /// That of the banner.
    first_day: Option<Local>,
    /// sar goes back to it for each kind of figure. It is the first since the banner or a reboot.
    section_start: Option<Stamp>,
    has_times_of_day: bool,
    /// A stamp ends its interval. The first sample of iostat and vmstat is an average since boot, and has none.
    previous: Option<Stamp>,
    now: Option<Stamp>,
    has_rows: bool,
}

/// A line of figures under its titles.
struct Row<'a> {
    titles: &'a [String],
    cells: Vec<&'a str>,
}

impl LineReader for Samples {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>) {
        if line.starts_with("Linux ") {
            *self = Self { first_day: line.split_whitespace().rev().find_map(date), ..Self::default() };
            return;
        }
        if let Some(stamp) = date_and_time(line) {
            return self.move_to(stamp);
        }
        let (time, rest) = time_of_day(line).map_or((None, line), |(time, rest)| (Some(time), rest));
        if let Some(time) = time.filter(|_| rest.contains("LINUX RESTART")) {
            (self.now, self.previous, self.section_start) = (self.on_its_day(time, false), None, None);
            return;
        }
        let cells: Vec<&str> = rest.split_whitespace().filter(|cell| *cell != "avg-cpu:").collect();
        let is_a_header = !cells.iter().any(|cell| figure(cell).is_some());
        if let Some(stamp) =
            time.and_then(|time| self.on_its_day(time, is_a_header)).or_else(|| stamp_at_the_end(&cells))
        {
            self.move_to(stamp);
        }
        if is_a_header {
            // sar's averages have a word in the place of the time, and are no sample.
            let is_of_averages = time.is_none() && self.has_times_of_day;
            self.titles = if is_of_averages { Vec::new() } else { cells.into_iter().map(Into::into).collect() };
        } else if time.is_some() || !self.has_times_of_day {
            self.has_rows = true;
            self.add(&Row { titles: &self.titles, cells }, (number, line), events);
        }
    }

    fn problem(&self) -> Option<Phrase> {
        (self.has_rows && self.now.is_none()).then(|| phrase!("samples-without-times"))
    }
}

impl Samples {
    fn move_to(&mut self, stamp: Stamp) {
        if self.now != Some(stamp) {
            self.previous = self.now.replace(stamp);
        }
    }

    /// sar dates only its banner, and its rows run on past midnight.
    fn on_its_day(&mut self, time: Millis, is_a_header: bool) -> Option<Stamp> {
        let first_day = self.first_day?;
        let is_again = |start: &Stamp| is_a_header && start.at.0.rem_euclid(DAY) == time;
        let near = self.section_start.filter(is_again).or(self.now).map_or(first_day.0 + time, |near| near.at.0);
        let days = (near - (first_day.0 + time) + DAY / 2).div_euclid(DAY);
        let stamp = wall(Local(first_day.0 + days * DAY + time));
        (self.section_start, self.has_times_of_day) = (self.section_start.or(Some(stamp)), true);
        Some(stamp)
    }

    fn add(&self, row: &Row<'_>, (number, line): (u32, &str), events: &mut Vec<ParsedEvent>) {
        let Some((previous, now)) = self.previous.zip(self.now).filter(|(previous, now)| previous.at < now.at) else {
            return;
        };
        let interval = now.at.0 - previous.at.0;
        for fact in [row.device(interval), row.cpu(), row.swapping()].into_iter().flatten() {
            let cited = if is_worth_citing(fact) { Cited::new(number, line) } else { Cited { number, text: None } };
            let event = ParsedEvent { duration_ms: interval as f64, ..cited.event(now, fact) };
            match events.last_mut().filter(|last| last.when == now && wait_of(last).is_some()) {
                Some(rival) if wait_of(&event) > wait_of(rival) => *rival = event,
                Some(_) if wait_of(&event).is_some() => {}
                _ => events.push(event),
            }
        }
    }
}

impl Row<'_> {
    fn cell(&self, title: &str) -> Option<&str> {
        self.cells.get(self.titles.iter().position(|own| own == title)?).copied()
    }

    fn figure(&self, titles: &[&str]) -> Option<f64> {
        titles.iter().filter_map(|title| figure(self.cell(title)?)).reduce(f64::max)
    }

    fn device(&self, interval: Millis) -> Option<HostFact> {
        let busy = self.figure(&["%util"])?;
        // Only requests that completed have a wait, so a device that hangs shows none.
        let is_hung = busy >= FULLY_BUSY && self.figure(&REQUESTS) == Some(0.0);
        let wait = if is_hung { interval as f64 } else { self.figure(&WAITS)? };
        let written = WRITTEN.iter().find_map(|(title, unit)| Some(self.figure(&[title])? * unit)).unwrap_or(0.0);
        let device = name(self.cell("DEV").or(self.cells.first().copied())?)?;
        Some(HostFact::Device { device, wait_ms: wait as u32, busy_percent: busy as u8, written_bytes: written as u64 })
    }

    fn cpu(&self) -> Option<HostFact> {
        let (stolen, waiting) = (self.figure(&["%steal", "st"])?, self.figure(&["%iowait", "wa"])?);
        let is_of_all = self.cell("CPU").is_none_or(|cpu| cpu == "all");
        is_of_all.then_some(HostFact::Cpu { stolen_percent: stolen as u8, waiting_percent: waiting as u8 })
    }

    fn swapping(&self) -> Option<HostFact> {
        // vmstat counts KiB.
        let pages = self.figure(&["pswpin/s"]).or(self.figure(&["si"]).map(|kib| kib / 4.0))?;
        (pages >= 1.0).then_some(HostFact::Swapping { pages_in: pages as u32 })
    }
}

fn figure(cell: &str) -> Option<f64> {
    cell.starts_with(|c: char| c.is_ascii_digit()).then(|| cell.replace(',', ".").parse().ok())?
}

fn stamp_at_the_end(cells: &[&str]) -> Option<Stamp> {
    date_and_time(&cells.last_chunk::<2>()?.join(" "))
}

fn wait_of(event: &ParsedEvent) -> Option<u32> {
    match event.host_record()?.fact {
        HostFact::Device { wait_ms, .. } => Some(wait_ms),
        _ => None,
    }
}

fn is_worth_citing(fact: HostFact) -> bool {
    match fact {
        HostFact::Device { wait_ms, .. } => wait_ms >= SOUND_WAIT_MS,
        HostFact::Cpu { stolen_percent, .. } => stolen_percent >= WORTH_CITING_STEAL_PERCENT,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::products::host::record::read;

    fn device(device: &str, wait_ms: u32, busy_percent: u8, written_bytes: u64) -> HostFact {
        HostFact::Device { device: device.into(), wait_ms, busy_percent, written_bytes }
    }

    #[test]
    fn iostat_drops_its_first_sample_and_keeps_the_slowest_device() {
        let sample =
            |time: &str, rows: &str| format!("12/26/2026 {time} PM\nDevice: r/s w/s wkB/s await %util\n{rows}\n");
        let text = [
            sample("08:46:24", "sda 1.00 9.00 4.00 700.00 50.00"),
            sample("08:46:25", "sda 1.00 9.00 4.00 2.00 1.00\nsdb 0.00 3.00 8.00 2900.00 98.00\nsdc 1 1 1 1 1"),
            sample("08:46:27", "sdb 0.00 0.00 0.00 0.00 100.00"),
        ];
        let wanted = [
            (7, "2026-12-26 20:46:25".into(), device("sdb", 2900, 98, 8192)),
            (11, "2026-12-26 20:46:27".into(), device("sdb", 2000, 100, 0)),
        ];
        assert_eq!(read::<Samples>(&text.concat()), wanted);
    }

    #[test]
    fn sar_runs_past_midnight_and_goes_back_for_each_section() {
        let text = "Linux 6.1.0 (mq-1) \t2026年12月26日 \t_x86_64_\t(2 CPU)\n\
                    23时59分58秒 CPU %user %iowait %steal\n23时59分59秒 all 1.00 2.00 3.00\n00时00分00秒 all 1.00 4.00 50.00\n\
                    平均时间: all 1.00 3.00 26.50\n\
                    23时59分58秒 DEV tps wkB/s await %util\n23时59分59秒 vda 5.00 1.00 7.00 3.00";
        let wanted = [
            (3, "2026-12-26 23:59:59".into(), HostFact::Cpu { stolen_percent: 3, waiting_percent: 2 }),
            (4, "2026-12-27 00:00:00".into(), HostFact::Cpu { stolen_percent: 50, waiting_percent: 4 }),
            (7, "2026-12-26 23:59:59".into(), device("vda", 7, 3, 1024)),
        ];
        assert_eq!(read::<Samples>(text), wanted);
    }

    #[test]
    fn vmstat_is_dated_by_its_last_columns() {
        let text = "procs ---swap-- ------cpu----- -----timestamp-----\n r  b 交换 si so wa st UTC\n\
                    2 0 0 9 0 0 0 2026-12-29 10:44:01\n3 0 0 400 0 7 20 2026-12-29 10:44:02";
        let facts: Vec<HostFact> = read::<Samples>(text).into_iter().map(|(.., fact)| fact).collect();
        assert_eq!(
            facts,
            [HostFact::Cpu { stolen_percent: 20, waiting_percent: 7 }, HostFact::Swapping { pages_in: 100 }]
        );
    }

    #[test]
    fn sar_starts_each_section_again_from_a_reboot() {
        let text = "Linux 5.15.0 (mq-2) \t2026-12-25 \t_x86_64_\t(2 CPU)\n00:00:01 CPU %iowait %steal\n00:10:01 all 1.00 0.00\n\
            02:03:12 LINUX RESTART (2 CPU)\n02:10:01 CPU %iowait %steal\n12:00:01 all 1.00 0.00\n19:30:01 all 1.00 0.00\n\
            02:10:01 tps wkB/s await %util DEV\n02:20:01 5.00 10.00 900.00 99.00 vda";
        assert_eq!(read::<Samples>(text).pop().unwrap().1, "2026-12-25 02:20:01");
    }
}
