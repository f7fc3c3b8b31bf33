//! Reads a plain file side by side, in pieces that are taken in order and joined as they finish.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::digest::ReadSettings;
use super::fold::Fold;
use super::lane::Lane;
use crate::input::{for_each_block, split_points};

/// Reads up to the size that the file has now, so one that is still growing has an end. Returns that size.
pub fn read_in_pieces(
    file: &File,
    lane: &mut Lane<'_>,
    settings: &ReadSettings,
    progress: &AtomicU64,
) -> io::Result<u64> {
    let (size, boundary) = (file.metadata()?.len(), lane.profile.boundary());
    let Lane { scanner, fold, .. } = lane;
    let blank = fold.for_a_piece();
    fold.size = size;
    let joined = Mutex::new(Joined { fold: Some(fold), next: 0, early: BTreeMap::new(), outcome: Ok(()) });
    let lock = || joined.lock().unwrap_or_else(PoisonError::into_inner);
    let points = split_points(file, size, settings.piece_bytes, boundary);
    points.windows(2).enumerate().par_bridge().for_each(|(index, range)| {
        let read_into = |fold: &mut Fold<'_>| {
            let mut piece = Piece { file, at: range[0], end: range[1] };
            for_each_block(&mut piece, settings.block_bytes, boundary, &mut |block| fold.take(block, scanner))
        };
        // While the other threads have files of their own, no piece is early, and nothing has to be appended.
        let files_own = lock().lend_for(index);
        if let Some(fold) = files_own {
            let outcome = read_into(fold);
            lock().take_back(fold, outcome);
        } else {
            let mut fold = blank.for_a_piece();
            let outcome = read_into(&mut fold);
            lock().add(index, fold, outcome);
        }
        progress.fetch_add(range[1] - range[0], Ordering::Relaxed);
    });
    joined.into_inner().unwrap_or_else(PoisonError::into_inner).outcome.map(|()| size)
}

/// The pieces of a file so far, up to the first that failed.
struct Joined<'a, 'b> {
    /// `None` while a piece is read straight into it.
    fold: Option<&'b mut Fold<'a>>,
    next: usize,
    early: BTreeMap<usize, (Fold<'a>, io::Result<()>)>,
    outcome: io::Result<()>,
}

impl<'a, 'b> Joined<'a, 'b> {
    fn lend_for(&mut self, index: usize) -> Option<&'b mut Fold<'a>> {
        self.fold.take_if(|_| index == self.next && self.outcome.is_ok())
    }

    fn take_back(&mut self, fold: &'b mut Fold<'a>, outcome: io::Result<()>) {
        (self.fold, self.next, self.outcome) = (Some(fold), self.next + 1, outcome);
        self.append_what_follows();
    }

    fn add(&mut self, index: usize, fold: Fold<'a>, outcome: io::Result<()>) {
        self.early.insert(index, (fold, outcome));
        self.append_what_follows();
    }

    fn append_what_follows(&mut self) {
        let Some(fold) = &mut self.fold else { return };
        while let Some((piece, outcome)) = self.early.remove(&self.next).filter(|_| self.outcome.is_ok()) {
            fold.append(piece);
            (self.next, self.outcome) = (self.next + 1, outcome);
        }
    }
}

struct Piece<'a> {
    file: &'a File,
    at: u64,
    end: u64,
}

impl Read for Piece<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(usize::try_from(self.end - self.at).unwrap_or(usize::MAX));
        self.file.read_at(&mut buffer[..room], self.at).inspect(|read| self.at += *read as u64)
    }
}
