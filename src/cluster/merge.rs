//! Puts the events of a process's files into one order.

use rayon::prelude::*;

use crate::model::{Event, Shelf, Shelves};

/// Events of one moment stay in the order in which they were read, which in an export is not that of their lines.
pub fn shelved_in_order(files: Vec<Vec<Event>>) -> Shelves<Vec<Event>> {
    let mut counts = Shelf::ALL.map(|_| 0);
    files.iter().flatten().for_each(|event| counts[event.shelf() as usize] += 1);
    let mut shelves = counts.map(Vec::with_capacity);
    files.into_iter().flatten().for_each(|event| shelves[event.shelf() as usize].push(event));
    shelves.par_iter_mut().for_each(|events| events.sort_by_key(|event| (event.end(), event.when.file)));
    shelves
}
