//! Dates what the hosts themselves recorded, and files it under the hosts that have logs.

use std::collections::{BTreeMap, BTreeSet};

use chrono::Datelike;

use super::deployment::Deployments;
use super::file_clock::FileClock;
use super::files::LogFile;
use super::process::Process;
use crate::model::{Event, HostFact, Name, ParsedEvent, Placed};
use crate::phrase::phrase;
use crate::read::{Digest, Recognised};
use crate::time::{Instant, Local};

/// Moves the events of the hosts' own logs out of their digests, each list with the index of its file.
pub fn taken(digests: &mut [Digest], recognised: &[Recognised]) -> Vec<(usize, Vec<ParsedEvent>)> {
    let of_hosts = digests.iter_mut().enumerate().filter(|(index, _)| recognised[*index].is_the_hosts);
    of_hosts.map(|(index, digest)| (index, std::mem::take(&mut digest.events))).collect()
}

/// For each host, in order of time. A file that belongs to no host is marked as skipped.
pub fn by_host(
    taken: Vec<(usize, Vec<ParsedEvent>)>,
    files: &mut [LogFile],
    processes: &[Process],
) -> BTreeMap<String, Vec<Event>> {
    let hosts: BTreeSet<&str> = processes.iter().map(|process| process.host.as_str()).collect();
    let latest = files.iter().filter_map(|file| file.span).map(|span| span.end).max();
    let known = |name: Name| {
        [name.as_str(), name.split('.').next().unwrap_or_default()]
            .into_iter()
            .find_map(|name| hosts.get(name).copied())
    };
    let mut by_host: BTreeMap<String, Vec<Event>> = BTreeMap::new();
    for (index, events) in taken {
        let file = &mut files[index];
        let about = |event: &ParsedEvent| event.host_record()?.about;
        // A file that speaks of several pods or hosts is not about the one whose directory it lies in.
        let is_about_one = events.iter().filter_map(about).collect::<BTreeSet<_>>().len() <= 1;
        let home = file.host.as_deref().filter(|host| is_about_one && hosts.contains(host));
        let of_another_host = |event: &ParsedEvent| about(event).and_then(known);
        let (had_any, mut used) = (!events.is_empty(), false);
        for event in events {
            let Some(host) = of_another_host(&event).or(home) else { continue };
            let end = instant(&event, file.clock.as_ref(), latest).unwrap_or(Instant(0));
            let placed = Placed { end, file: index as u32, stretch: 0, whole_seconds: event.when.whole_seconds };
            by_host.entry(host.into()).or_default().push(event.at(placed));
            used = true;
        }
        if !used && home.is_none() {
            file.skipped = Some(phrase!("record-of-no-host"));
            file.warning = file.skipped.clone().filter(|_| had_any);
        }
    }
    by_host.values_mut().for_each(|events| events.sort_by_key(Event::end));
    by_host
}

/// Gives each broker its host's addresses, and the settings of its file that its own logs do not show.
pub fn apply(records: &BTreeMap<String, Vec<Event>>, processes: &mut [Process], deployments: Deployments<'_>) {
    for of_a_host in processes.chunk_by_mut(|a, b| a.host == b.host) {
        let Some(records) = records.get(&of_a_host[0].host) else { continue };
        let facts = records.iter().filter_map(|event| Some((event.when.file, event.host_record()?.fact)));
        let settings = Vec::from_iter(facts.clone().filter_map(|(file, fact)| match fact {
            HostFact::Setting { key, value } => Some((file, key.as_str(), value)),
            _ => None,
        }));
        let mut brokers = Vec::from_iter(of_a_host.iter_mut().filter(|process| process.role().is_broker()));
        for broker in &mut brokers {
            broker.host_addresses.extend(
                facts
                    .clone()
                    .filter_map(|(_, fact)| if let HostFact::Address(address) = fact { Some(address) } else { None }),
            );
        }
        // Of several files or several brokers, nothing says which goes with which.
        if let ([broker], true) = (&mut brokers[..], settings.chunk_by(|a, b| a.0 == b.0).count() == 1) {
            // The last line with a key counts.
            settings.iter().rev().for_each(|(_, key, value)| broker.take_from_a_file(key, *value));
            let events = std::mem::take(&mut broker.events);
            deployments.iter().for_each(|deployment| deployment.identify(broker, &events, Instant::MAX));
            broker.events = events;
        }
    }
}

fn instant(event: &ParsedEvent, clock: Option<&FileClock>, latest: Option<Instant>) -> Option<Instant> {
    if !event.when.has_date() {
        return None;
    }
    let local =
        if event.host_record()?.lacks_year { in_the_year_nearest(event.when.at, latest?)? } else { event.when.at };
    event.when.instant().or_else(|| Some(clock?.zone.instant(local, None)))
}

fn in_the_year_nearest(local: Local, logs_end: Instant) -> Option<Local> {
    let (civil, year) = (local.civil(), Local(logs_end.0).civil().year());
    let in_year = |year| Some(Local(civil.with_year(year)?.and_utc().timestamp_millis()));
    (year - 1..=year + 1).filter_map(in_year).min_by_key(|local| (local.0 - logs_end.0).abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_syslog_line_of_december_belongs_to_the_year_before_logs_of_january() {
        let (line, logs_end) =
            (Local::midnight(2000, 12, 31).unwrap(), Instant(Local::midnight(2027, 1, 1).unwrap().0));
        assert_eq!(in_the_year_nearest(line, logs_end), Local::midnight(2026, 12, 31));
    }
}
