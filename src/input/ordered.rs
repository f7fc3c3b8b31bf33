//! The one way in which reading uses more than one core.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

/// Results that may wait for an earlier one, for each thread.
const WAITING_PER_THREAD: usize = 4;

/// Does `work` on the items side by side, and gives the results to `take` in their order.
///
/// The items are made and taken on this thread. While other files keep the other threads busy it does the work too, so
/// that a block is searched while it is still in this core's cache.
pub fn map_in_order<Item: Send, Done: Send>(
    items: impl Iterator<Item = Item>,
    work: impl Fn(Item) -> Done + Sync,
    mut take: impl FnMut(Done),
) {
    let (work, threads) = (&work, rayon::current_num_threads());
    let wait_for = |result: Receiver<Done>| {
        // If no other thread has taken the job, it is the last in this one's queue.
        result.try_recv().ok().or_else(|| {
            rayon::yield_local();
            result.recv().ok()
        })
    };
    rayon::in_place_scope(|scope| {
        let mut results: VecDeque<Receiver<Done>> = VecDeque::new();
        for item in items {
            let (sender, result) = sync_channel(1);
            let job = move || drop(sender.send(work(item)));
            if threads > 1 && rayon_core::current_thread_has_pending_tasks() == Some(false) {
                scope.spawn(|_| job());
            } else {
                job();
            }
            results.push_back(result);
            while let Some(done) = results.front().and_then(|result| result.try_recv().ok()) {
                results.pop_front();
                take(done);
            }
            if results.len() > WAITING_PER_THREAD * threads {
                results.pop_front().and_then(wait_for).into_iter().for_each(&mut take);
            }
        }
        results.into_iter().filter_map(wait_for).for_each(take);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_the_order_of_their_items() {
        for threads in 1..5 {
            let (pool, mut squares) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), vec![]);
            pool.install(|| map_in_order(0..5000_u64, |number| number * number, |square| squares.push(square)));
            assert!(squares.into_iter().eq((0..5000).map(|number| number * number)));
        }
    }
}
