//! Gives the records of an export in order of time, however they lie in it.
//!
//! Most exports that are out of order have the newest record first, and are read from their end. For any other, a first
//! pass notes where each few seconds are. Then one stretch of time after another is fetched, sorted and given.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;

use rayon::prelude::*;

use super::blocks::Block;
use super::lines::count_lines;
use super::ordered::map_in_order;
use super::wrapping::{Record, Unwrapped, Wrapping};
use crate::time::{Millis, SECOND};

/// Finer, and the notes on a sorted file would take room. Coarser, and one step of a storm would.
const STEP: Millis = 10 * SECOND;
/// A stretch ends with the step that makes it this many blocks long.
const BLOCKS_IN_A_STRETCH: u64 = 32;

/// A text that can be read again, from any place.
#[derive(Clone, Copy)]
pub enum Seekable<'a> {
    File(&'a File),
    Held(&'a [u8]),
}

/// Records that follow each other in the file, and are of one step.
struct Run {
    step: Millis,
    bytes: Range<u64>,
    first_line: u32,
}

/// Gives the blocks from the last to the first, for as long as `take` wants more. This saves 40% against sorting.
pub fn backwards(
    text: Seekable<'_>,
    wrapping: &Wrapping,
    block_bytes: usize,
    mut take: impl FnMut(&Unwrapped) -> bool,
) -> io::Result<()> {
    let (mut blocks, mut runs, mut first_line) =
        (wrapping.blocks(text.read_from(0), block_bytes)?, Vec::new(), wrapping.start.1);
    while let Some(Block { offset, bytes }) = blocks.next() {
        runs.push(Run { step: 0, bytes: offset..blocks.offset(), first_line });
        first_line = first_line.saturating_add(count_lines(&bytes) as u32);
    }
    let (wants_more, mut outcome) = (Cell::new(true), blocks.failure.map_or(Ok(()), Err));
    let take_in_turn = |block| match block {
        Ok(block) => wants_more.set(wants_more.get() && take(&block)),
        Err(error) => outcome = Err(error),
    };
    map_in_order(runs.iter().rev().take_while(|_| wants_more.get()), |run| run.unwrapped(text, wrapping), take_in_turn);
    outcome
}

pub fn oldest_first(
    text: Seekable<'_>,
    wrapping: &Wrapping,
    block_bytes: usize,
    mut take: impl FnMut(Record<'_>),
) -> io::Result<()> {
    let (mut runs, is_upside_down, outcome) = survey(text, wrapping, block_bytes);
    runs.sort_unstable_by_key(|run| (run.step, run.bytes.start));
    let mut rest = runs.as_mut_slice();
    while !rest.is_empty() {
        let (mut count, mut bytes) = (0, 0);
        for step in rest.chunk_by(|a, b| a.step == b.step) {
            count += step.len();
            bytes += step.iter().map(|run| run.bytes.end - run.bytes.start).sum::<u64>();
            if bytes >= BLOCKS_IN_A_STRETCH * block_bytes as u64 {
                break;
            }
        }
        let stretch;
        (stretch, rest) = rest.split_at_mut(count);
        let steps = stretch[0].step..=stretch[count - 1].step;
        let blocks = fetch(stretch, text, wrapping, block_bytes)?;
        let mut records = Vec::new();
        for (step, block) in &blocks {
            let mut order = step * STEP;
            records.extend(block.records().filter_map(|record| {
                order = record.order.map_or(order, |own| own.0);
                // One item of a document can hold the records of many stretches.
                steps.contains(&order.div_euclid(STEP)).then_some((order, record))
            }));
        }
        // The lines of a trace share a time, so their order comes from the file's.
        if is_upside_down {
            records.reverse();
        }
        records.sort_by_key(|(order, _)| *order);
        records.into_iter().for_each(|(_, record)| take(record));
    }
    outcome
}

/// The runs of the text up to any error, and whether the records of one moment have the last first.
fn survey(text: Seekable<'_>, wrapping: &Wrapping, block_bytes: usize) -> (Vec<Run>, bool, io::Result<()>) {
    let (mut runs, mut order, mut rises_less_falls) = (Vec::<Run>::new(), 0, 0_i64);
    let mut traces_upside_down = 0;
    let outcome = wrapping.for_each_block(text.read_from(0), block_bytes, |block| {
        traces_upside_down += block.traces_upside_down();
        for (record, (bytes, first_line)) in block.records().zip(block.origins()) {
            let previous = std::mem::replace(&mut order, 0);
            order = record.order.map_or(previous, |own| own.0);
            rises_less_falls += if previous == 0 { Ordering::Equal } else { order.cmp(&previous) } as i64;
            let step = order.div_euclid(STEP);
            match runs.last_mut() {
                Some(run) if run.step == step && bytes.end - run.bytes.start <= block_bytes as u64 => {
                    run.bytes.end = bytes.end
                }
                Some(run) if run.step == step && run.bytes == bytes => {}
                _ => runs.push(Run { step, bytes, first_line }),
            }
        }
        true
    });
    (runs, rises_less_falls < 0 && traces_upside_down >= 0, outcome)
}

/// The runs unwrapped in the order of the file, each with the step that it begins in.
fn fetch(
    runs: &mut [Run],
    text: Seekable<'_>,
    wrapping: &Wrapping,
    block_bytes: usize,
) -> io::Result<Vec<(Millis, Unwrapped)>> {
    runs.sort_unstable_by_key(|run| run.bytes.start);
    let mut joined: Vec<Run> = Vec::new();
    for Run { step, bytes, first_line } in runs {
        match joined.last_mut() {
            Some(last) if bytes.start < last.bytes.end => last.bytes.end = last.bytes.end.max(bytes.end),
            // The line feed of a CRLF may lie between two rows.
            Some(last) if bytes.start <= last.bytes.end + 1 && bytes.end - last.bytes.start <= block_bytes as u64 => {
                last.bytes.end = bytes.end;
            }
            _ => joined.push(Run { step: *step, bytes: bytes.clone(), first_line: *first_line }),
        }
    }
    joined.par_iter().map(|run| Ok((run.step, run.unwrapped(text, wrapping)?))).collect()
}

impl Run {
    fn unwrapped(&self, text: Seekable<'_>, wrapping: &Wrapping) -> io::Result<Unwrapped> {
        let mut bytes = vec![0; (self.bytes.end - self.bytes.start) as usize];
        text.read_from(self.bytes.start).read_exact(&mut bytes)?;
        let mut block = wrapping.unwrap(&Block { offset: self.bytes.start, bytes });
        block.first_line = self.first_line;
        Ok(block)
    }
}

impl<'a> Seekable<'a> {
    pub fn read_from(self, offset: u64) -> impl Read + use<'a> {
        ReadingAt { text: self, offset }
    }
}

struct ReadingAt<'a> {
    text: Seekable<'a>,
    offset: u64,
}

impl Read for ReadingAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match self.text {
            Seekable::File(file) => file.read_at(buffer, self.offset)?,
            Seekable::Held(bytes) => bytes.get(self.offset as usize..).unwrap_or_default().read(buffer)?,
        };
        self.offset += read as u64;
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;

    fn sorted(export: &str, block_bytes: usize) -> Vec<(u32, String)> {
        let (bytes, mut records) = (export.as_bytes(), Vec::new());
        let take = |record: Record<'_>| records.push((record.line, record.text.to_owned()));
        oldest_first(Seekable::Held(bytes), &Wrapping::detect(bytes), block_bytes, take).unwrap();
        records
    }

    #[test]
    fn a_trace_that_was_split_and_reversed_is_put_together() {
        let kibana = "\"@timestamp\",message\r\n\"Mar 4, 2025 @ 10:00:32.000\",later\r\n\
                      \"Mar 4, 2025 @ 10:00:01.200\",\"\tat a.B\"\r\n\"Mar 4, 2025 @ 10:00:01.200\",failed\r\n";
        assert_eq!(sorted(kibana, 999), [(4, "failed".into()), (3, "\tat a.B".into()), (2, "later".into())]);
    }

    #[test]
    fn any_order_of_records_gives_each_once_and_in_its_place() {
        proptest!(seeded(60), |(seconds in Just(Vec::from_iter(0..150_u32)).prop_shuffle(), block_bytes in 1..400_usize)| {
            let line = |second: &u32| format!("{{\"time\":{},\"message\":\"{second}\"}}\n", 1_741_082_401 + second);
            let line_of = |wanted| 1 + seconds.iter().position(|second| *second == wanted).unwrap() as u32;
            let wanted = Vec::from_iter((0..150).map(|second| (line_of(second), second.to_string())));
            prop_assert_eq!(sorted(&String::from_iter(seconds.iter().map(line)), block_bytes), wanted);
        });
    }

    #[test]
    fn a_table_that_is_read_from_its_end_keeps_its_line_numbers() {
        let table = b"pod,message\na,third\nb,\"second\n\tat x\"\na,first\n";
        let mut records = Vec::new();
        let take = |block: &Unwrapped| {
            records.extend(block.records().rev().map(|record| format!("{} {}", record.line, record.text)));
            true
        };
        backwards(Seekable::Held(table), &Wrapping::detect(table), 8, take).unwrap();
        assert_eq!(records, ["5 first", "3 second\n\tat x", "2 third"]);
    }
}
