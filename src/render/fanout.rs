//! `mqdoctor fanout`.

use super::document::{Cell, Document, Table, Tone};
use crate::fanout::{BrokerConnections, Fanout, WhatIf};
use crate::words::{bytes, count, duration, figure, list, number};

pub fn document(fanout: &Fanout) -> Document {
    let mut document = Document::default();
    let (connections, topic) =
        (&fanout.connections, fanout.topic.as_ref().map_or("the topic".into(), |topic| format!("topic {topic}")));
    let observed = connections.observed.map_or(String::new(), |open| format!(" The snapshots show {}.", number(open)));
    document.lead(format!(
        "{} has {} on {}. With {}, that makes {}.{observed}",
        super::document::capitalised(&topic),
        count(fanout.partitions, "partition"),
        count(fanout.leaders, "leader"),
        count(fanout.producers, "producer"),
        count(connections.to_leaders, "connection"),
    ));
    let mut table =
        Table::new(["Broker", "Leads>", "To leaders>", "Expected>", "Observed>", "Descriptors>", "Memory>"]);
    let figures = |broker: &BrokerConnections| {
        let observed = broker.observed.map_or("-".into(), number);
        [
            number(broker.partitions),
            number(broker.to_leaders),
            number(broker.expected),
            observed,
            number(broker.file_descriptors),
            bytes(broker.memory_bytes as f64),
        ]
    };
    for alike in fanout.brokers.chunk_by(|a, b| figures(a) == figures(b)) {
        let name = if alike.len() > 2 {
            format!("each of {}", alike.len())
        } else {
            list(alike.iter().map(|broker| &broker.broker))
        };
        table.row([name].into_iter().chain(figures(&alike[0])));
    }
    document.table(table);
    let mut clients: Vec<_> = fanout.clients.iter().collect();
    clients.sort_by_key(|(_, open)| std::cmp::Reverse(**open));
    let by_client = (!clients.is_empty()).then(|| {
        format!(
            "By client address: {}.",
            list(clients.iter().map(|(client, open)| format!("{client} holds {}", number(**open))))
        )
    });
    let facts = [
        format!(
            "Expect {} once things settle, and up to {} in the first minutes after a start.",
            number(connections.expected),
            number(connections.at_start)
        ),
        format!("Metadata requests: at least {} a second over all brokers.", figure(fanout.metadata_per_second)),
        "Memory is a rough ceiling. Connections matter once the descriptors near the broker's limit (`ulimit -n`)."
            .into(),
    ];
    document.list(facts.into_iter().chain(by_client).chain(fanout.notes.iter().cloned()));
    fanout.what_if.iter().for_each(|what_if| add_what_if(&mut document, what_if));
    document
}

fn add_what_if(document: &mut Document, what_if: &WhatIf) {
    document.heading(2, format!("With {}", count(what_if.partitions, "partition")));
    let change = match what_if.saved {
        0 => "no fewer: they follow leaders, not partitions".into(),
        saved @ 1.. => format!(
            "{} fewer. The drop begins {} later, when idle connections close",
            number(saved),
            duration(what_if.shows_after_seconds as i64 * 1000)
        ),
        saved => format!("{} more", number(-saved)),
    };
    let rate = what_if
        .records_per_second_per_partition
        .map_or(String::new(), |rate| format!(", {} records a second", figure(rate)));
    document.paragraph(format!(
        "{}, {change}. Each partition takes {} times its present load{rate}.",
        count(what_if.to_leaders, "connection"),
        figure(what_if.load_factor)
    ));
    let mut table = Table::new(["Before deleting and recreating it", "State", "Why"]);
    for check in &what_if.checks {
        let (text, tone) =
            check.ok.map_or(("check", Tone::Doubtful), |ok| if ok { ("ok", Tone::Good) } else { ("NO", Tone::Bad) });
        table.row([check.check.into(), Cell { text: text.into(), tone }, check.detail.as_str().into()]);
    }
    document.table(table);
}
