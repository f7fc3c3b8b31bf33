//! From events to signals and failed attempts.

use rayon::prelude::*;

use super::common::{add_outages, add_rejections, correct_skew, drop_start_up_noise, merged};
use super::groups::{Groups, Register};
use super::jvm::{drop_clock_steps, jvm_signals};
use super::kafka::{
    Leaders, add_expulsions, add_kafka_reasons, add_own_signals, add_replication_signals, add_session_signals,
    blame_leaders,
};
use super::observations::Observations;
use super::registry::product_of;
use super::rocketmq::{
    add_name_server_signals, add_rocketmq_reasons, add_store_signals, add_withdrawals, blame_unnamed_refusals,
    drop_relayed_rejections, merge_relayed_attempts, shift_collateral_errors,
};
use crate::cluster::Cluster;
use crate::model::Attempt;

/// Each pass may read what the ones before it found.
const PASSES: [fn(&mut Observations<'_>); 19] = [
    merge_relayed_attempts,
    // A server that is down is not also silent, cut off or behind.
    add_outages,
    // A put that the JVM or the lock held up did not wait for a replica.
    add_store_signals,
    add_name_server_signals,
    add_withdrawals,
    // Whether a timeout was the broker's own trouble depends on whether the cluster had expelled it.
    add_expulsions,
    add_session_signals,
    // A broker that was away or stood still accuses its healthy followers.
    add_replication_signals,
    add_own_signals,
    drop_start_up_noise,
    drop_clock_steps,
    shift_collateral_errors,
    blame_unnamed_refusals,
    // It matches errors with the trouble of the broker to blame, and who led a partition depends on the time.
    correct_skew,
    blame_leaders,
    // An error is only the client's own while no server is in trouble, so all of that has to be known.
    add_kafka_reasons,
    add_rocketmq_reasons,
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
