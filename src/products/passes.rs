//! From events to signals and failed attempts.

use rayon::prelude::*;

use super::common::{add_outages, add_rejections, correct_skew, drop_start_up_noise, merged};
use super::groups::{Groups, Register};
use super::jvm::{drop_clock_steps, jvm_signals};
use super::kafka::Leaders;
use super::observations::Observations;
use super::registry::{PRODUCTS, product_of};
use super::rocketmq::drop_relayed_rejections;
use crate::cluster::Cluster;
use crate::model::Attempt;

/// Each pass may read what the ones before it found.
const PASSES: [fn(&mut Observations<'_>); 9] = [
    // A server that is down is not also silent, cut off or behind.
    add_outages,
    |observations| PRODUCTS.iter().for_each(|product| product.add_signals(observations)),
    drop_start_up_noise,
    drop_clock_steps,
    |observations| PRODUCTS.iter().for_each(|product| product.trace_attempts(observations)),
    // It matches errors with the trouble of the broker that they were traced to.
    correct_skew,
    // An error is only the client's own while no server is in trouble, so all of that has to be known.
    |observations| PRODUCTS.iter().for_each(|product| product.add_reasons(observations)),
    add_rejections,
    drop_relayed_rejections,
];

pub fn observe(cluster: &Cluster) -> Observations<'_> {
    let processes = cluster.processes.par_iter().with_max_len(1).enumerate();
    let ((attempts, leaders), (signals, groups)) = rayon::join(
        || rayon::join(|| failed_attempts(cluster), || Leaders::of(cluster)),
        || (processes.map(|(id, process)| jvm_signals(id, process)).collect(), groups(cluster)),
    );
    let mut observations = Observations { cluster, leaders, signals, attempts, groups, clock_steps: Vec::new() };
    for pass in PASSES {
        pass(&mut observations);
    }
    for signals in &mut observations.signals {
        signals.sort_by_key(|signal| signal.span);
        signals.iter_mut().zip(0..).for_each(|(signal, rank)| signal.rank = rank);
    }
    observations
}

fn failed_attempts(cluster: &Cluster) -> Vec<Attempt<'_>> {
    let clients = cluster.processes.par_iter().with_max_len(1).enumerate();
    merged(clients.map(|(id, process)| product_of(process).attempts(cluster, id)).collect::<Vec<_>>())
}

fn groups(cluster: &Cluster) -> Groups<'_> {
    let mut register = Register::default();
    for (id, process) in cluster.with_logs() {
        product_of(process).add_groups(id, process, &mut register);
    }
    register.finish(&cluster.lags)
}
