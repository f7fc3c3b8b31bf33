//! `mqdoctor fanout`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::value_parser;

use super::load::{self, ReadFlags};
use super::output::{DOCUMENT_OR_JSON, OutputFlags, offering};
use super::values;
use crate::fanout::{Flags, Listings, fanout};
use crate::input;
use crate::model::NameKind;
use crate::phrase::Arg;
use crate::read::Wanted;
use crate::render::{self, plainly};

/// Count the connections that Kafka producers hold, and what fewer partitions would save
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mqdoctor fanout --producers 3000 --brokers 16 --partitions 16 --what-if-partitions 2\n  mqdoctor fanout logs/ describe.txt ss.txt --topic metrics"
)]
#[command(mut_arg("format", offering(DOCUMENT_OR_JSON)))]
pub struct Arguments {
    /// Broker and client logs, and the output of kafka-topics --describe, ss -tan or netstat -an
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Producer instances that write the topic
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    producers: Option<u64>,
    /// Brokers in the cluster
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000))]
    brokers: Option<u64>,
    /// Partitions of the topic
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    partitions: Option<u64>,
    /// The topic, if the files show several
    #[arg(long)]
    topic: Option<String>,
    /// Records a second, over all producers
    #[arg(long, value_parser = values::rate)]
    rate: Option<f64>,
    /// The brokers' port in the socket snapshots [default: from their logs, or 9092]
    #[arg(long)]
    port: Option<u16>,
    /// Also work it out for this many partitions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    what_if_partitions: Option<u64>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments {
        ref paths,
        producers,
        brokers,
        partitions,
        ref topic,
        rate,
        port,
        what_if_partitions,
        ref read,
        ref output,
    } = arguments;
    let format = output.format(DOCUMENT_OR_JSON)?;
    let mut sources = input::discover(&load::arguments(paths))?;
    output.protect(&sources)?;
    sources.iter_mut().try_for_each(input::Source::hold_if_pipe)?;
    let listings = Listings::read(&sources);
    let cluster = load::run_pipeline(&sources, read, output, Wanted::default())?.observations.cluster;
    if !paths.is_empty() && cluster.with_logs().next().is_none() && listings.paths.is_empty() {
        bail!(
            "no Kafka log, topic description or socket snapshot in {}",
            plainly(Arg::list(paths.iter().map(PathBuf::as_path)))
        );
    }
    load::warn(cluster, output);
    let flags = Flags { producers, brokers, partitions, topic: topic.clone(), rate, port, what_if_partitions };
    let result = fanout(&flags, cluster, &listings)?;
    let topic: Vec<_> = result.topic.iter().map(|topic| (topic.as_str(), NameKind::Topic)).collect();
    output.show(format, &result, &output.words(Some(cluster), &topic)?, render::fanout::document)
}
