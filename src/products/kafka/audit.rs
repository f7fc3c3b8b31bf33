//! The settings that decide whether a broker's failure costs records, as logged or by that version's defaults.

use std::collections::BTreeMap;

use super::commands::{for_the_whole_cluster, known_brokers, may_run_kraft};
use super::producers::{Producer, producers};
use super::settings::{kafka_version, misreports_idempotence};
use crate::cluster::{Cluster, Process};
use crate::model::{Action, ProcessId, Role, Scope, WeakSetting};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::common::word;
use crate::products::observations::Observations;
use crate::time::{Instant, Millis, SECOND, Span};

struct Rule {
    scope: Scope,
    key: &'static str,
    /// The default for a version.
    default: fn((u32, u32)) -> Option<&'static str>,
    /// What the value risked, given the other settings and the outage; `None` if it is sound.
    /// Its message has the cost of the change as the attribute `cost`.
    risk: fn(&str, &Context<'_>) -> Option<Phrase>,
    change: &'static str,
}

struct Context<'a> {
    process: &'a Process,
    producer: Option<Producer<'a>>,
    at: Instant,
    /// How long some partition had no leader.
    leaderless: Millis,
    brokers: usize,
}

impl Context<'_> {
    fn value(&self, key: &'static str) -> Option<(&'static str, bool)> {
        let rule = RULES.iter().find(|rule| rule.key == key)?;
        let fits = rule.scope != Scope::Server || self.process.role() == Role::KafkaBroker;
        let produces = self.process.role() == Role::KafkaClient
            && self.process.settings(Scope::Consumer, self.at).next().is_none();
        let has_a_default = produces && !(key == "enable.idempotence" && misreports_idempotence(self.process));
        let logged = match self.producer.filter(|_| rule.scope == Scope::Producer) {
            Some(producer) => producer.setting(key),
            None => self.process.setting(rule.scope, key, self.at).filter(|_| fits),
        };
        let logged = logged.map(|value| (value, false));
        logged.or_else(|| {
            (rule.default)(kafka_version(self.process, self.at).filter(|_| has_a_default)?).map(|value| (value, true))
        })
    }

    fn is(&self, key: &'static str, wanted: &str) -> bool {
        self.value(key).is_some_and(|(value, _)| value == wanted)
    }

    fn gives_up_before_a_new_leader(&self, retries: Millis) -> bool {
        let logged = |key| self.producer?.setting(key)?.parse::<u32>().ok().map(Millis::from);
        let first = logged("retry.backoff.ms").unwrap_or(BACKOFF);
        let backs_off = kafka_version(self.process, self.at).is_none_or(|version| version >= (3, 7));
        let longest = logged("retry.backoff.max.ms").unwrap_or(if backs_off { LONGEST_BACKOFF } else { first });
        retries == 0 || time_of_retries(retries, first, longest) < self.leaderless
    }

    fn may_duplicate(&self) -> bool {
        self.is("enable.idempotence", "false") && !self.is("retries", "0")
    }
}

fn number(value: &str) -> Millis {
    value.parse().unwrap_or(Millis::MAX)
}

/// How long so many retries wait in all. From 3.7 each wait is twice the last, up to `longest`.
fn time_of_retries(retries: Millis, first: Millis, longest: Millis) -> Millis {
    let growing = std::iter::successors(Some(first.max(1)), |wait| Some(2 * wait)).take_while(|wait| *wait < longest);
    let growing = Vec::from_iter(growing.take(usize::try_from(retries).unwrap_or(0)));
    (retries - growing.len() as Millis).saturating_mul(longest).saturating_add(growing.iter().sum())
}

/// The defaults of `retry.backoff.ms` and, from 3.7, of `retry.backoff.max.ms`.
const BACKOFF: Millis = 100;
const LONGEST_BACKOFF: Millis = SECOND;

/// The `delivery.timeout.ms` that is advised. For a longer time without a leader, replicas are the remedy.
const LONGER_DELIVERY: Millis = 300 * SECOND;
/// Fewest brokers for advice on replicas. With fewer, three cannot be made, and two in sync leave none to spare.
const BROKERS_FOR_SAFETY: usize = 3;

const RULES: [Rule; 9] = [
    Rule {
        scope: Scope::Producer,
        key: "acks",
        default: |version| Some(if version < (3, 0) { "1" } else { "-1" }),
        risk: |value, _| matches!(value, "0" | "1").then(|| phrase!("risk-acks")),
        change: "acks=all",
    },
    Rule {
        scope: Scope::Producer,
        key: "retries",
        default: |version| Some(if version < (2, 1) { "0" } else { "2147483647" }),
        risk: |value, it| it.gives_up_before_a_new_leader(number(value)).then(|| phrase!("risk-retries")),
        change: "retries=2147483647",
    },
    Rule {
        scope: Scope::Producer,
        key: "delivery.timeout.ms",
        default: |version| (version >= (2, 1)).then_some("120000"),
        risk: |value, it| {
            let would_have_helped = (number(value)..LONGER_DELIVERY).contains(&it.leaderless);
            would_have_helped.then(|| phrase!("risk-delivery-timeout", leaderless = it.leaderless))
        },
        change: "delivery.timeout.ms=300000",
    },
    Rule {
        scope: Scope::Producer,
        key: "enable.idempotence",
        default: |version| Some(if version < (3, 0) { "false" } else { "true" }),
        risk: |_, it| it.may_duplicate().then(|| phrase!("risk-duplicates")),
        change: "enable.idempotence=true",
    },
    Rule {
        scope: Scope::Producer,
        key: "max.in.flight.requests.per.connection",
        default: |_| Some("5"),
        risk: |value, it| (number(value) > 1 && it.may_duplicate()).then(|| phrase!("risk-reordering")),
        change: "max.in.flight.requests.per.connection=1",
    },
    Rule {
        scope: Scope::Server,
        key: "default.replication.factor",
        default: |_| None,
        risk: |value, it| (number(value) < 3 && it.brokers >= BROKERS_FOR_SAFETY).then(|| phrase!("risk-few-copies")),
        change: "default.replication.factor=3",
    },
    Rule {
        scope: Scope::Server,
        key: "default.replication.factor",
        default: |_| None,
        risk: |value, it| (number(value) < 2 && it.brokers == 2).then(|| phrase!("risk-few-copies")),
        change: "default.replication.factor=2",
    },
    Rule {
        scope: Scope::Server,
        key: "min.insync.replicas",
        default: |_| None,
        risk: |value, it| (number(value) < 2 && it.brokers > 1).then(|| phrase!("risk-one-replica")),
        change: "min.insync.replicas=2",
    },
    Rule {
        scope: Scope::Server,
        key: "unclean.leader.election.enable",
        default: |_| None,
        risk: |value, _| (value == "true").then(|| phrase!("risk-unclean-leader")),
        change: "unclean.leader.election.enable=false",
    },
];

/// The weak settings in force as a broker went away.
pub fn audit(observations: &Observations<'_>, id: ProcessId, absence: Span) -> Vec<WeakSetting> {
    let (cluster, at) = (observations.cluster, absence.start);
    let (leaderless, brokers) = (leaderless(observations, id, absence), known_brokers(cluster));
    let mut contexts = Vec::new();
    for process in &cluster.processes {
        let own = producers(process, absence.end);
        let each = own.iter().copied().map(Some).chain(own.is_empty().then_some(None));
        contexts.extend(each.map(|producer| Context { process, producer, at, leaderless, brokers }));
    }
    let mut weak = Vec::new();
    for rule in &RULES {
        let mut by_value: BTreeMap<&str, (bool, Phrase, Vec<String>)> = BTreeMap::new();
        for context in &contexts {
            let Some((value, by_default)) = context.value(rule.key) else { continue };
            let Some(risk) = (rule.risk)(value, context) else { continue };
            let (.., hosts) = by_value.entry(value).or_insert((by_default, risk, Vec::new()));
            if hosts.last() != Some(&context.process.host) {
                hosts.push(context.process.host.clone());
            }
        }
        for (value, (by_default, risk, hosts)) in by_value {
            let was = phrase!("weak-setting-was", value, by_default, risk = &risk);
            let action = change(rule, &hosts, value, was, risk.attribute("cost"), cluster);
            let (key, change, cost, value) = (rule.key, rule.change, action.cost.clone(), value.to_owned());
            weak.push(WeakSetting { hosts, topic: None, key, value, by_default, risk, change, cost, action });
        }
    }
    weak
}

fn change(rule: &Rule, hosts: &[String], old: &str, was: Phrase, cost: Phrase, cluster: &Cluster) -> Action {
    let change = Arg::term(rule.change);
    let is_live = rule.scope == Scope::Server && rule.key != "default.replication.factor";
    if !is_live {
        // In KRaft the controllers' value decides for the topics that tools and admin clients create.
        let with_controllers = rule.scope == Scope::Server && may_run_kraft(cluster);
        let text = phrase!("weak-setting", change, hosts = Arg::list(hosts), with_controllers, was);
        return Action { cost, ..Action::prevent(text) }.with_a_restart();
    }
    let needs_replicas = rule.key == "min.insync.replicas";
    let lacks_a_broker = known_brokers(cluster) < BROKERS_FOR_SAFETY;
    let text = phrase!("weak-setting-of-the-cluster", change, needs_replicas, lacks_a_broker, was);
    let action = Action { cost, ..Action::prevent(text) };
    // With eligible leader replicas, taking the default away again is refused.
    let undo = phrase!("kafka-set-default-back", key = Arg::term(rule.key), old = word(Some(old), ""));
    for_the_whole_cluster(action, cluster, rule.change).undone_by(undo)
}

/// Time from a broker's loss until its last partition had a new leader, or the last send failed without one.
fn leaderless(observations: &Observations<'_>, id: ProcessId, absence: Span) -> Millis {
    let name = observations.cluster.processes[id].name;
    let handovers = name.map_or(Vec::new(), |name| observations.leaders.taken_from(name, absence));
    let failures = observations.attempts.iter().filter(|attempt| attempt.is_final() && absence.contains(attempt.end()));
    let last = handovers.into_iter().chain(failures.map(|attempt| attempt.end())).max();
    last.map_or(0, |last| last - absence.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_last_longer_where_their_waits_double() {
        assert_eq!([time_of_retries(50, 100, 100), time_of_retries(50, 100, 1000)], [5000, 47_500]);
        assert_eq!(time_of_retries(2, 100, 1000), 300);
    }
}
