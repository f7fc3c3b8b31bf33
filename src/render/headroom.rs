//! The table of how much room each broker has left.

use std::cmp::Reverse;

use super::document::{Column, Document, Table, cell, figure_column, measured, text_column};
use crate::diagnose::{Diagnosis, Headroom, Host};
use crate::phrase::{Arg, Phrase, Shown, at, phrase};

/// Rows. The fullest disks come first.
pub const ON_A_SCREEN: usize = 8;
pub const IN_A_REPORT: usize = 60;

type Measure = (fn() -> Column, fn(&Host, &Headroom) -> Option<Arg>);

const MEASURES: [Measure; 5] = [
    (|| text_column(phrase!("column-last-line")), |_, room| Some(at(room.last_line?, Shown::DayAndMinute))),
    (|| text_column(phrase!("column-disk-use")), |_, room| disk_use(room).map(Arg::from)),
    (|| figure_column(phrase!("column-peak-puts")), |host, _| host.figures.peak_puts_per_second.map(Arg::from)),
    (
        || figure_column(phrase!("column-put-tail")),
        |_, room| Some(phrase!("less-than", length = room.put_tail_ms?).into()),
    ),
    (|| figure_column(phrase!("column-replica-lag")), |_, room| Some(Arg::Bytes(room.replica_lag_bytes? as f64))),
];

fn disk_use(room: &Headroom) -> Option<Phrase> {
    let Some(percent) = room.disk_percent else {
        return Some(phrase!("disk-under", percent = room.disk_below_percent?));
    };
    let Some((earlier, length)) = room.earlier_disk_percent.zip(room.disk_trend_ms) else {
        return Some(phrase!("percent", percent));
    };
    Some(phrase!("disk-trend", percent, earlier, length))
}

pub fn add_headroom(document: &mut Document, diagnosis: &Diagnosis, most: usize) {
    let mut brokers = Vec::from_iter(diagnosis.hosts.iter().filter_map(|host| Some((host, host.headroom.as_ref()?))));
    brokers.sort_by_key(|(_, room)| Reverse(room.disk_percent));
    let has_values = |(_, value): &&Measure| brokers.iter().any(|(host, room)| value(host, room).is_some());
    let measures: Vec<&Measure> = MEASURES.iter().filter(has_values).collect();
    if measures.is_empty() {
        return;
    }
    let mut table = Table::new(
        [text_column(phrase!("column-host"))].into_iter().chain(measures.iter().map(|(column, _)| column())),
    );
    for (host, room) in brokers.iter().take(most) {
        table.row([cell(&host.name)].into_iter().chain(measures.iter().map(|(_, value)| measured(value(host, room)))));
    }
    document.heading(2, phrase!("heading-headroom"));
    document.table(table);
    let unmeasured = (measures.len() == 1).then(|| phrase!("headroom-not-logged"));
    let more = (brokers.len() > most).then(|| phrase!("headroom-more", brokers = brokers.len() - most));
    document.paragraph(unmeasured.into_iter().chain(more));
}
