//! Tells the blips that every real broker has from trouble, by its own rate of them and its peers'.
//!
//! Background opens no episode and holds none open. What falls beside other trouble is still weighed with it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::addressees::addressee_in;
use super::blips::{Blip, Size, Sort, blips};
use super::recurrence::recurs_at_same_time_of_day;
use crate::cluster::Presence;
use crate::model::{Attempt, ProcessId, Role, Signal};
use crate::products::Observations;
use crate::stats::{binomial_test, poisson_at_least};
use crate::time::{HOUR, MINUTE, Millis, SECOND, Span, SpanSet};

/// Least length of logs from which to learn what is usual. Minutes are not enough.
const SHORTEST_WATCH: Millis = HOUR;
/// Lengths of the windows in which to look for an unusual number of blips.
const WINDOWS: [Millis; 3] = [MINUTE, 5 * MINUTE, 30 * MINUTE];
/// Fewest blips in a window that can count as trouble. One or two can be chance.
const FEWEST_IN_A_CLUSTER: usize = 3;
/// Accepted chance of mistaking any blips of a healthy cluster for trouble, over all its logs.
const FALSE_ALARMS: f64 = 0.01;
/// Blips this close are one: a pause, the backlog behind it, and the attempt that it failed.
const ONE_MOMENT: Millis = 2 * SECOND;
/// More than this many an hour of one sort, or of errors for each client, are chronic trouble and not a few a day.
const MOST_AN_HOUR: f64 = 2.0;
/// A host stands out if it has this many times its peers' rate, and chance does not explain that.
pub const TIMES_THE_PEERS: f64 = 3.0;

pub struct Background {
    /// For each process.
    pub blips: Vec<Vec<Blip>>,
    signals: Vec<Vec<bool>>,
    attempts: Vec<bool>,
}

/// The blips of one process, and for how long it could have logged them.
struct Record {
    role: Role,
    has_logs: bool,
    watched: Millis,
    blips: Vec<Blip>,
}

impl Background {
    pub fn of(observations: &Observations<'_>) -> Self {
        let records = records(observations);
        let clients = observations.cluster.clients().count();
        let norms = Norms::of(&records, clients);
        let blips: Vec<Vec<Blip>> = records.into_par_iter().map(|record| norms.usual_blips(record)).collect();

        let mut signals: Vec<Vec<bool>> = observations.signals.iter().map(|all| vec![false; all.len()]).collect();
        let mut attempts = vec![false; observations.attempts.len()];
        for (blips, signals) in blips.iter().zip(&mut signals) {
            for blip in blips {
                let marks = if blip.sort == Sort::Errors { &mut attempts } else { &mut *signals };
                blip.members.iter().for_each(|member| marks[*member] = true);
            }
        }
        Self { blips, signals, attempts }
    }

    pub fn has_signal(&self, subject: ProcessId, signal: &Signal<'_>) -> bool {
        self.signals[subject][signal.rank as usize]
    }

    pub fn has_attempt(&self, place: usize) -> bool {
        self.attempts[place]
    }
}

fn records(observations: &Observations<'_>) -> Vec<Record> {
    let cluster = observations.cluster;
    let all_logs = cluster.span().map_or(0, Span::length);
    let mut attempts: Vec<Vec<(usize, &Attempt<'_>)>> = vec![Vec::new(); cluster.processes.len()];
    if all_logs >= SHORTEST_WATCH {
        let addressee_of = addressee_in(observations.cluster);
        let dated = observations.attempts.iter().enumerate().filter(|(_, attempt)| attempt.end().is_dated());
        dated.for_each(|(place, attempt)| attempts[addressee_of(attempt)].push((place, attempt)));
    }
    let record = |(id, attempts): (ProcessId, Vec<_>)| {
        let process = &cluster.processes[id];
        let watched = match process.presence {
            Presence::Logged => process.coverage.any().total(),
            // Those who name it watch it.
            _ => all_logs,
        };
        let blips =
            if watched >= SHORTEST_WATCH { blips(process, &observations.signals[id], &attempts) } else { Vec::new() };
        Record { role: process.role(), has_logs: process.has_logs(), watched, blips }
    };
    attempts.into_par_iter().enumerate().map(record).collect()
}

/// What the whole cluster shows to be usual.
struct Norms {
    small_blips: BTreeMap<(Role, Sort), usize>,
    watched: BTreeMap<Role, Millis>,
    /// Each blip is one more chance of a false alarm, and so is each process.
    blips: usize,
    processes: usize,
    clients: usize,
}

impl Norms {
    fn of(records: &[Record], clients: usize) -> Self {
        let (mut small_blips, mut watched) = (BTreeMap::new(), BTreeMap::new());
        for record in records.iter().filter(|record| record.has_logs && record.watched >= SHORTEST_WATCH) {
            *watched.entry(record.role).or_default() += record.watched;
            for blip in record.blips.iter().filter(|blip| blip.size == Size::Small) {
                *small_blips.entry((record.role, blip.sort)).or_default() += 1;
            }
        }
        let blips = records.iter().map(|record| record.blips.len()).sum();
        let processes = records.iter().filter(|record| !record.blips.is_empty()).count();
        Self { small_blips, watched, blips, processes, clients }
    }

    fn usual_blips(&self, record: Record) -> Vec<Blip> {
        let sorts = [Sort::StoreStall, Sort::Pause, Sort::ReplicaDrop, Sort::Errors];
        if record.blips.iter().all(|blip| blip.size == Size::Large) {
            return Vec::new();
        }
        let unusual: Vec<Sort> = sorts.into_iter().filter(|sort| self.has_too_many(&record, *sort)).collect();
        // Slight blips can be so common that they would hide a cluster of the others.
        let not_slight = record.blips.iter().filter(|blip| blip.size != Size::Slight);
        let clusters =
            self.clusters(record.blips.iter(), record.watched).union(&self.clusters(not_slight, record.watched));
        let is_usual = |blip: &Blip| match blip.size {
            _ if !blip.span.end.is_dated() || clusters.meets(blip.span) => false,
            Size::Slight => true,
            Size::Small => !unusual.contains(&blip.sort),
            Size::Large => false,
        };
        record.blips.into_iter().filter(is_usual).collect()
    }

    fn has_too_many(&self, record: &Record, sort: Sort) -> bool {
        let small = record.blips.iter().filter(|blip| blip.sort == sort && blip.size == Size::Small);
        let starts: Vec<_> = small.map(|blip| blip.span.start).collect();
        if starts.len() < FEWEST_IN_A_CLUSTER {
            return false;
        }
        let an_hour = starts.len() as f64 * HOUR as f64 / record.watched as f64;
        if sort == Sort::Errors {
            return an_hour > MOST_AN_HOUR * self.clients as f64;
        }
        an_hour > MOST_AN_HOUR
            || recurs_at_same_time_of_day(&starts)
            || (record.has_logs && self.stands_out(record, sort, starts.len()))
    }

    fn stands_out(&self, record: &Record, sort: Sort, own: usize) -> bool {
        let counts = [own, self.small_blips[&(record.role, sort)] - own].map(|count| count as u64);
        let watched = [record.watched, self.watched[&record.role] - record.watched].map(|length| length as f64);
        let has_more = counts[0] as f64 * watched[1] > TIMES_THE_PEERS * counts[1] as f64 * watched[0];
        has_more && binomial_test(counts, watched).is_some_and(|p| p * self.processes as f64 <= FALSE_ALARMS)
    }

    /// Where blips come closer together than their rate in the rest of the logs allows: a scan statistic.
    fn clusters<'a>(&self, blips: impl Iterator<Item = &'a Blip>, watched: Millis) -> SpanSet {
        let moments: Vec<Span> = SpanSet::bridging(blips.map(|blip| blip.span), ONE_MOMENT).iter().collect();
        let mut clusters = Vec::new();
        for window in WINDOWS {
            let mut end = 0;
            for (index, first) in moments.iter().enumerate() {
                end += moments[end..].iter().take_while(|later| later.start - first.start <= window).count();
                let inside = end - index;
                let elsewhere = (moments.len() - inside).max(1);
                let expected = elsewhere as f64 * window as f64 / (watched - window) as f64;
                // The window begins at a blip, so only the ones after it are a surprise.
                let is_unlikely = || poisson_at_least(inside - 1, expected) * self.blips as f64 <= FALSE_ALARMS;
                if inside >= FEWEST_IN_A_CLUSTER && inside as f64 > 2.0 * expected && is_unlikely() {
                    clusters.push(first.join(moments[index + inside - 1]));
                }
            }
        }
        clusters.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{DAY, Instant};

    const START: Instant = Instant(1_800_000_000_000);

    fn broker(size: Size, times: impl IntoIterator<Item = Millis>) -> Record {
        let blip = |at| Blip {
            sort: Sort::StoreStall,
            size,
            span: Span::ending(START + at, 600),
            members: Default::default(),
        };
        let mut blips: Vec<Blip> = times.into_iter().map(blip).collect();
        blips.sort_by_key(|blip| blip.span);
        Record { role: Role::RocketBroker, has_logs: true, watched: 3 * DAY, blips }
    }

    fn every(period: Millis) -> impl Iterator<Item = Millis> {
        (1..3 * DAY / period).map(move |step| step * period)
    }

    /// How many blips of each record are not background.
    fn left_over<const N: usize>(records: [Record; N]) -> [usize; N] {
        let norms = Norms::of(&records, 1);
        records.map(|record| record.blips.len() - norms.usual_blips(record).len())
    }

    #[test]
    fn a_few_scattered_stalls_a_day_are_background_unless_the_peers_have_none() {
        let scattered = || broker(Size::Small, every(5 * HOUR));
        assert_eq!(left_over([scattered(), scattered(), broker(Size::Large, [DAY])]), [0, 0, 1]);
        assert_eq!(left_over([scattered(), broker(Size::Small, [])]), [13, 0]);
    }

    #[test]
    fn a_run_of_stalls_stands_out_from_the_same_stalls_scattered() {
        let run = (0..5).map(|step| DAY + 2 * HOUR + step * 20 * SECOND);
        assert_eq!(left_over([broker(Size::Small, every(5 * HOUR).chain(run))]), [5]);
    }

    #[test]
    fn stalls_all_day_long_are_trouble_unless_they_are_slight() {
        assert_eq!(left_over([broker(Size::Small, every(10 * MINUTE))]), [431]);
        assert_eq!(left_over([broker(Size::Slight, every(10 * MINUTE))]), [0]);
    }

    #[test]
    fn a_stall_at_the_same_hour_each_day_is_no_chance() {
        assert_eq!(left_over([broker(Size::Small, [4 * HOUR, DAY + 4 * HOUR, 2 * DAY + 4 * HOUR])]), [3]);
    }
}
