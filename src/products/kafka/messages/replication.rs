//! Leaders, in-sync replicas and truncation (Partition, Log, ReplicaFetcherThread).

use std::borrow::Cow;

use super::server::own_id;
use crate::model::{Kind, Name, Writer};
use crate::read::{
    Found, Hit, Need, Table, after, id_list, ids_in, integer, large_integer_after, message, name, word, word_after,
};

pub static REPLICATION: Table = Table {
    writer: Writer::KafkaServer,
    need: Need::Usual,
    messages: &[
        message("Shrinking ISR from ", shrink),
        message("Shrinking ISR for partition [", old_shrink),
        message("Expanding ISR from ", |hit| Kind::IsrUpdate { brokers: id_list(after(hit.rest, " to ")?) }.found()),
        message("ISR updated to ", |hit| {
            Kind::IsrUpdate { brokers: id_list(hit.rest.trim_start_matches('[')) }.found()
        }),
        message("starts at Leader Epoch", leader),
        message("starts at leader epoch", leader),
        message("UNCLEAN partition change for ", |hit| Kind::UncleanElection { partition: word(hit.rest)? }.found()),
        message("Completed load of ", log_end),
        message("Truncating to offset ", |hit| truncation(word_after(hit.before, "partition=")?, hit.rest, false)),
        message("below high watermark", |hit| {
            // A `future` log is the copy that is being made in another directory.
            truncation(
                word_after(hit.before, "Truncating ").filter(|log| *log != "future")?,
                after(hit.before, "to offset ")?,
                true,
            )
        }),
        message("to current leader's latest offset ", |hit| {
            truncation(word_after(hit.before, "for partition ")?, hit.rest, true)
        }),
    ],
};

fn shrink<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let lag = || {
        let leader = after(hit.rest, "endOffset: ")?;
        let behind = integer(leader)?.saturating_sub(large_integer_after(leader, "endOffset: ")?);
        u32::try_from(behind).ok()?.try_into().ok()
    };
    Kind::IsrShrink {
        partition: word_after(hit.before, "[Partition ").unwrap_or_default(),
        broker: word_after(hit.before, " broker=").unwrap_or_default(),
        dropped: dropped_in(hit.rest)?,
        lag: lag(),
        partitions: 1,
    }
    .found()
}

/// Up to 0.10: `on broker 2: Shrinking ISR for partition [orders,18] from 2,0,1 to 2`.
fn old_shrink<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let (partition, lists) = hit.rest.split_once("] from ")?;
    let (partition, broker) = (name(&partition.replace(',', "-"))?, word_after(hit.before, "on broker ")?);
    Kind::IsrShrink { partition, broker, dropped: dropped_in(lists)?, lag: None, partitions: 1 }.found()
}

/// `0,1` from `2,0,1 to 2`.
fn dropped_in(lists: &str) -> Option<Name> {
    let (old, new) = (ids_in(lists), ids_in(after(lists, " to ")?));
    let mut gone = old.filter(|id| !new.clone().any(|kept| kept.bytes().eq(id.bytes())));
    let first = Cow::from(gone.next()?);
    name(&gone.fold(first, |ids, id| ids + "," + id))
}

fn leader<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    if let Some(partition) = word_after(hit.before, "] Follower ") {
        let offset = large_integer_after(hit.rest, "from offset ")?;
        return Kind::LogEnd { partition, offset }.found_if(offset > 0);
    }
    let partition = word_after(hit.before, "[Partition ").or_else(|| word_after(hit.before, "] Leader "))?;
    Kind::LeaderElected { partition, broker: own_id(hit.before)? }.found()
}

fn log_end<'a>(hit: &Hit<'a>) -> Option<Found<'a>> {
    let named = || name(&format!("{}-{}", word_after(hit.rest, " topic=")?, word_after(hit.rest, " partition=")?));
    let partition = word_after(hit.before, "partition=").or_else(named)?;
    let offset = integer(after(hit.rest, "logEndOffset=").or_else(|| after(hit.rest, "log end offset "))?)?;
    Kind::LogEnd { partition, offset }.found_if(offset > 0)
}

/// The metadata log is truncated at every start, and holds no records of the user's.
pub fn truncation<'a>(partition: Name, offset: &str, committed: bool) -> Option<Found<'a>> {
    Kind::Truncation { partition, offset: integer(offset)?, committed }
        .found_if(!partition.starts_with("__cluster_metadata"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::assert_examples;

    const REPLICATION_EXAMPLES: &str = r"
=> isr-shrink
[2026-12-25 14:41:27,424] INFO [Partition orders-1 broker=2] Shrinking ISR from 2,0,1 to 2,1. Leader: (highWatermark: 66, endOffset: 76). Out of sync replicas: (brokerId: 0, endOffset: 66). (kafka.cluster.Partition)
=> isr-shrink
[2026-03-12 14:05:09,417] INFO Partition [orders,18] on broker 2: Shrinking ISR for partition [orders,18] from 2,0,1 to 2 (kafka.cluster.Partition)
=> isr-update
[2026-12-25 11:58:02,324] INFO [Partition orders-4 broker=2] Expanding ISR from 2 to 2,0 (kafka.cluster.Partition)
=> isr-update
[2026-12-25 18:48:31,435] INFO [Partition orders-4 broker=2] ISR updated to 2,1  and version updated to 1 (kafka.cluster.Partition)
=> leader-elected
[2026-12-25 14:40:15,879] INFO [Partition orders-9 broker=0] orders-9 starts at Leader Epoch 0 from offset 0. Previous Leader Epoch was: -1 (kafka.cluster.Partition)
=> leader-elected
[2026-12-25 11:30:54,010] INFO [Broker id=0] Leader orders-0 starts at leader epoch 1 from offset 65
=> unclean-election
[2026-03-12 14:05:09,417] INFO [QuorumController id=1] UNCLEAN partition change for orders-3 with topic ID 9kq3XbT0RUe5mZc1v7HdLw: isr: [2] -> [1], leader: -1 -> 1, leaderEpoch: 4 -> 5, partitionEpoch: 7 -> 8
=> log-end
[2026-12-25 19:33:50,410] INFO [Log partition=orders-0, dir=/srv/kafka/data/kafka-logs] Completed load of log with 1 segments, log start offset 0 and log end offset 71 in 8 ms (kafka.log.Log)
=> truncation
[2026-12-25 11:35:07,316] INFO [Log partition=orders-3, dir=/srv/kafka/data/kafka-logs] Truncating to offset 99 (kafka.log.Log)
=> truncation
[2026-03-12 14:05:09,417] WARN [ReplicaFetcher replicaId=2, leaderId=1, fetcherId=0] Truncating orders-3 to offset 880 below high watermark 900 (kafka.server.ReplicaFetcherThread)
=> truncation
[2026-03-12 14:05:09,417] WARN [ReplicaFetcher replicaId=2, leaderId=1, fetcherId=0] Reset fetch offset for partition orders-3 from 900 to current leader's latest offset 880 (kafka.server.ReplicaFetcherThread)
";

    #[test]
    fn every_message_parses_its_example() {
        assert_examples(&REPLICATION, REPLICATION_EXAMPLES);
    }
}
