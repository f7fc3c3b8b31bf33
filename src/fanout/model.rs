//! How many connections the Java producer keeps open, by its version.

use super::situation::Situation;

/// Up to 2.2 a metadata request goes to a random broker, connected or not. In a measurement with 100 producers,
/// each broker that led nothing held 59 or 60 of their connections after the first idle close.
const STRAY_SHARE: f64 = 0.6;
/// Those clients keep about this many such connections each, however many brokers there are.
const MOST_STRAYS: f64 = 2.0;

fn is_old(situation: &Situation) -> bool {
    situation.client_version.is_some_and(|version| version <= (2, 2))
}

/// Connections to a broker that leads `partitions` of the topic, in the steady state.
pub fn expected_connections(situation: &Situation, partitions: u64, leaders: u64) -> u64 {
    let idle_brokers = situation.leaders.len() as f64 - leaders as f64;
    let connected = match (partitions, situation.rate) {
        (0, _) if is_old(situation) => STRAY_SHARE.min(MOST_STRAYS / idle_brokers),
        (0, _) => 0.0,
        (_, None) => 1.0,
        (_, Some(rate)) => {
            let share = partitions as f64 / situation.partitions() as f64;
            let choices_before_idle = rate / situation.producers as f64 * situation.idle_seconds;
            // Round robin up to 2.3, a random partition for each batch after.
            let round_robin = situation.client_version.is_some_and(|version| version <= (2, 3));
            let used = if round_robin {
                (share * choices_before_idle).min(1.0)
            } else {
                1.0 - (1.0 - share).powf(choices_before_idle)
            };
            // Even an idle producer keeps one connection, for metadata.
            used.max(1.0 / leaders as f64)
        }
    };
    (situation.producers as f64 * connected).round() as u64
}

/// Bootstrap and metadata connections of each producer until the first idle close: measured as 3.7 to 5.8 on 2.2.1,
/// and as 2.0 to 2.5 on 4.1.0.
pub fn extra_at_start(situation: &Situation) -> u64 {
    if is_old(situation) || situation.client_version.is_none() { 6 } else { 3 }
}
