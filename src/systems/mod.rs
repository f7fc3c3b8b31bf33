//! From each system's events to neutral signals: who saw what about whom, and when.
//!
//! Most errors are written by healthy hosts about the faulty one, so a signal is filed under its subject.

mod attempts;
mod directory;
mod jvm;
pub mod kafka;
mod loss;
mod outages;
pub mod rocketmq;
mod signal;

pub use attempts::Attempt;
pub use directory::Directory;
pub use jvm::BACK_TO_BACK;
pub use loss::{LossStatus, data_loss};
pub use signal::{Sign, Signal, Stop};

use rayon::prelude::*;

use crate::cluster::{Cluster, Process, Role};
use crate::parse::System;
use crate::time::{Millis, SECOND, SpanSet};

/// An index into the cluster's processes.
pub type ProcessId = usize;

/// All that the logs say, filed under the process that it is about.
pub struct Observations<'a> {
    pub cluster: &'a Cluster,
    pub directory: &'a Directory,
    pub leaders: kafka::Leaders,
    /// For each process, sorted by start.
    pub signals: Vec<Vec<Signal<'a>>>,
    /// Sorted by time.
    pub attempts: Vec<Attempt<'a>>,
}

impl<'a> Observations<'a> {
    pub fn gather(cluster: &'a Cluster, directory: &'a Directory) -> Self {
        let processes = cluster.processes.par_iter().with_max_len(1).enumerate();
        let ((attempts, leaders), signals) = rayon::join(
            || rayon::join(|| attempts::gather(cluster, directory), || kafka::Leaders::of(cluster)),
            || processes.map(|(id, process)| jvm::signals(id, process)).collect(),
        );
        let mut observations = Self { cluster, directory, leaders, signals, attempts };
        outages::add(&mut observations);
        rocketmq::add(&mut observations);
        kafka::add(&mut observations);
        outages::drop_start_up_noise(&mut observations);
        observations.signals.par_iter_mut().for_each(|signals| {
            signals.par_sort_by_key(|signal| signal.span);
            signals.iter_mut().zip(0..).for_each(|(signal, rank)| signal.rank = rank);
        });
        observations
    }

    pub fn processes(&self, role: Role) -> impl Iterator<Item = (ProcessId, &'a Process)> + use<'a> {
        self.cluster.processes.iter().enumerate().filter(move |(_, process)| process.role == role)
    }

    /// When a process shows any of these signs.
    pub fn spans(&self, id: ProcessId, wanted: impl Fn(Sign) -> bool) -> SpanSet {
        self.signals[id].iter().filter(|signal| wanted(signal.sign)).map(|signal| signal.span).collect()
    }
}

/// The length from which a stall counts: RocketMQ sheds requests after 200 ms, and Kafka's timeouts are all seconds.
pub fn stall_threshold(role: Role) -> Millis {
    if role.system() == Some(System::Kafka) || role == Role::NameServer { SECOND } else { 200 }
}
