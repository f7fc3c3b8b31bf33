//! The parts of the result, as JSON gives it and every other format reads it. Keys and values may be added, never changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::aftermath::Aftermath;
use super::evidence::Evidence;
use super::figures::Figures;
use super::gc_figures::GcFigures;
use super::headroom::Headroom;
use super::loss::LossReport;
use super::subject::Subject;
use crate::cluster::{ClockSource, Cluster, LogFile, Program};
use crate::episode::Confidence;
use crate::model::{Action, Cause, Downtime, Part, ProcessId, System};
use crate::phrase::{Phrase, phrase};
use crate::time::{Instant, Millis, Moment, Span};

pub const SCHEMA: u32 = 1;
/// Who is to blame for an error that names no broker and meets no cause.
pub const UNKNOWN_HOST: &str = "unknown";

#[derive(Debug, Serialize, JsonSchema)]
pub struct Incident {
    pub id: usize,
    pub start: Moment,
    pub end: Moment,
    /// The start as the logs gave it, when its zone is unknown.
    pub local_time: Option<String>,
    /// Still going when the logs end.
    pub ongoing: bool,
    /// The routine work that it is, if any. Such an incident can overlap others.
    pub planned: Option<Planned>,
    /// Empty if the incident is only its groups'.
    pub hosts: Vec<String>,
    /// The groups with a finding in it.
    pub groups: Vec<String>,
    /// The groups that its hosts held up, and that are not at fault.
    pub victims: Vec<Victim>,
    pub client_errors: Option<usize>,
    pub impact: Option<ClientErrors>,
    pub clients: Vec<ClientImpact>,
    pub data_loss: LossReport,
    /// How many incidents it stands for.
    #[serde(skip)]
    pub times: usize,
}

impl Incident {
    pub fn span(&self) -> Span {
        Span::new(self.start.at, self.end.at)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Planned {
    /// Several brokers were stopped in good order, one after another.
    RollingRestart,
    /// Every harmless stall that came with the deletion of old files.
    FileDeletion,
}

impl Planned {
    /// The cause of the findings that make it up. Any others are its side effects.
    pub fn cause(self) -> Cause {
        match self {
            Self::RollingRestart => Cause::Restart,
            Self::FileDeletion => Cause::FileDeletion,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Victim {
    pub group: String,
    pub what: Phrase,
    /// An estimate of the messages by which it fell behind.
    pub behind: Option<u64>,
}

/// What one application went through in an incident.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ClientImpact {
    pub host: String,
    pub failed_attempts: usize,
    pub final_failures: Option<usize>,
    pub commit_failures: usize,
    pub rebalances: usize,
    /// From its first complaint to its last. A sender can stall without logging, so this is a lower bound.
    pub affected_ms: i64,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Healthy,
    Unknown,
    Warning,
    Faulty,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Host {
    pub name: String,
    pub verdict: Verdict,
    /// False for a host that is known only from what others logged.
    pub has_logs: bool,
    pub processes: Vec<ProcessReport>,
    /// The main cause first.
    pub findings: Vec<Finding>,
    /// Over the worst problem from its first time to its last, or over all the logs if there is none.
    pub figures: Figures,
    /// For a broker whose logs are here, if there is no incident.
    pub headroom: Option<Headroom>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GroupReport {
    pub name: String,
    pub system: System,
    pub topics: Vec<String>,
    /// `healthy` only if counts show that it keeps up, which Kafka's logs never do.
    pub verdict: Verdict,
    /// In messages, when the logs end. An estimate of what piled up in its findings, unless `behind_is_exact`.
    pub behind: Option<u64>,
    /// `behind` is from a listing among the files, and as old as that.
    pub behind_is_exact: bool,
    /// The main cause first.
    pub findings: Vec<Finding>,
    /// For the topic of its main finding.
    #[serde(skip)]
    pub rates: Option<Rates>,
    /// Each once, with the process that logged it, unless a finding tells of it.
    #[serde(skip)]
    pub rebalances: Vec<(ProcessId, Instant)>,
}

#[derive(Debug)]
pub struct Rates {
    pub topic: String,
    /// Each minute, with the messages a second that the group was due to read and did read.
    pub minutes: Vec<(Span, f64, f64)>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProcessReport {
    pub system: Option<System>,
    /// `master`, `slave`, `broker`, `controller`, `name-server`, `zookeeper`, `proxy`, `client` or `jvm`: what it was
    /// when the headline incident began.
    pub role: &'static str,
    pub name: Option<String>,
    pub address: Option<String>,
    /// As it logged it. RocketMQ logs none, so there it is the one in the name of its home directory, if any.
    pub version: Option<&'static str>,
    pub gc: Option<GcFigures>,
    #[serde(skip)]
    pub id: ProcessId,
    #[serde(skip)]
    pub program: &'static Program,
    #[serde(skip)]
    pub is_replica: bool,
    /// At the end of the logs.
    #[serde(skip)]
    pub is_replica_now: bool,
}

impl ProcessReport {
    pub fn is_broker(&self) -> bool {
        self.program.role.is_broker()
    }

    /// It is known only by its GC log.
    pub fn is_jvm(&self) -> bool {
        self.program.role.part() == Part::Unknown
    }

    /// An all-clear speaks for it, and a report charts it.
    pub fn is_judged(&self) -> bool {
        self.is_broker() || self.is_jvm()
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Finding {
    #[schemars(with = "String")]
    pub cause: Cause,
    pub incident: usize,
    pub confidence: Confidence,
    pub start: Moment,
    pub end: Moment,
    /// The start as the logs gave it, when its zone is unknown.
    pub local_time: Option<String>,
    /// Still going when the logs end.
    pub ongoing: bool,
    /// If the process was down, how `start` and `end` bound that.
    pub downtime: Option<Downtime>,
    pub summary: Phrase,
    /// The failed attempts that it explains. Null when there is no client log, and for a group.
    pub client_errors: Option<usize>,
    pub correlation: Option<Correlation>,
    /// The other hosts that stalled at the same moments.
    pub coincides_with: Vec<String>,
    pub evidence: Vec<Evidence>,
    pub ruled_out: Vec<RuledOut>,
    /// Rival causes that the logs cover, and that fit too.
    pub still_possible: Vec<RuledOut>,
    /// Rival causes that no log covers.
    pub not_checked: Vec<RuledOut>,
    /// Settings changed during it, and whether that helped.
    pub changes: Vec<Phrase>,
    /// For a broker that went away or was replaced, what the cluster did about it.
    pub story: Vec<Step>,
    /// Each action as one text, with its cost.
    pub advice: Vec<Phrase>,
    /// The advice again, in its parts.
    pub actions: Vec<Action>,
    #[serde(skip)]
    pub subject: Subject,
    /// A group's finding that a host's already tells.
    #[serde(skip)]
    pub is_a_hosts_too: bool,
    /// By how many messages a group fell behind in it.
    #[serde(skip)]
    pub backlog: Option<u64>,
    #[serde(skip)]
    pub own_claim: Option<Phrase>,
    /// What the host's verdict would be on this finding alone.
    #[serde(skip)]
    pub verdict: Verdict,
    /// Its incident is planned work.
    #[serde(skip)]
    pub is_planned: bool,
    /// Failed attempts that are explained by it or consistent with it.
    #[serde(skip)]
    pub linked_errors: usize,
    /// After how many of those the application was told that the send failed.
    #[serde(skip)]
    pub final_failures: usize,
    #[serde(skip)]
    pub why: Vec<Phrase>,
    /// How much of the time its stalls cover, and the result of the test against chance.
    #[serde(skip)]
    pub chance: Option<Phrase>,
    /// How long the logs go on without it, if it had ended.
    #[serde(skip)]
    pub aftermath: Option<Aftermath>,
    #[serde(skip)]
    pub is_failover: bool,
    /// Among findings of equal harm: a root cause before its effects, then the longer one.
    #[serde(skip)]
    pub precedence: (Option<Reverse<usize>>, Millis),
}

impl Finding {
    pub fn harm(&self) -> impl Ord + use<> {
        // Errors that merely fit do not rank it.
        (self.gravity(), self.client_errors, self.backlog, self.precedence, self.incident)
    }

    /// What ranks it before any figure does.
    pub fn gravity(&self) -> impl Ord + use<> {
        (self.verdict, self.subject.host().is_some(), self.cause != Cause::Undetermined, !self.is_planned)
    }

    /// Its cause in a word or two. A restart that never came back is only a stop.
    pub fn label(&self) -> Phrase {
        let stayed_away =
            self.cause == Cause::Restart && matches!(self.downtime, Some(Downtime::NotBack | Downtime::Replaced));
        if stayed_away { phrase!("label-stop") } else { self.cause.label() }
    }

    /// "mq-2 (broker-b) has a slow disk".
    pub fn claim(&self) -> Phrase {
        let who = self.subject.in_full();
        self.own_claim.clone().map_or_else(|| self.cause.claim(who.clone()), |claim| claim.with("who", who.clone()))
    }

    pub fn span(&self) -> Span {
        Span::new(self.start.at, self.end.at)
    }
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Correlation {
    pub bursts: usize,
    /// Bursts of errors that began in a stall.
    pub hits: usize,
    /// From the circular shift test. Null for under five bursts, or if those bursts set the client's clock.
    pub p: Option<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RuledOut {
    #[schemars(with = "String")]
    pub cause: Cause,
    pub reason: Phrase,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Step {
    pub at: Moment,
    pub what: Phrase,
    #[serde(skip)]
    pub is_derived: bool,
}

/// Each failed attempt is counted once, however many lines and files repeat it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct ClientErrors {
    pub attempts: usize,
    /// Sends that the application was told had failed. Null without an application's own log.
    pub final_failures: Option<usize>,
    /// Sends that failed at first and succeeded in the end; for Kafka, batches. Null if the lines do not show it.
    pub saved_by_retry: Option<usize>,
    /// Attempts that may have been stored although they failed, so that sending again could duplicate them.
    pub possibly_stored: usize,
    /// The final failures in which the master took the message, but not with the flush or the copy that it waits for.
    pub unconfirmed: usize,
    pub explained: usize,
    pub consistent: usize,
    pub unexplained: usize,
    pub by_error: BTreeMap<&'static str, usize>,
    /// By the host to blame.
    pub by_host: BTreeMap<String, usize>,
    pub by_topic: BTreeMap<String, usize>,
    /// By host, then by error.
    #[serde(skip)]
    pub by_host_and_error: BTreeMap<(Option<String>, &'static str), usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FileReport {
    pub path: String,
    pub host: Option<String>,
    pub kind: Option<&'static str>,
    pub first: Option<Moment>,
    pub last: Option<Moment>,
    pub clock_source: Option<ClockSource>,
    /// Bytes read, after unpacking.
    pub bytes: u64,
    /// Why it was not used.
    pub skipped: Option<Phrase>,
    pub warning: Option<Phrase>,
}

impl FileReport {
    pub fn of(cluster: &Cluster, file: &LogFile) -> Self {
        let clock_source = file.clock.as_ref().map(|clock| clock.source).filter(|_| file.span.is_some());
        let moment = |at| cluster.moment(at, clock_source.is_some_and(ClockSource::is_known));
        Self {
            path: file.path.clone(),
            host: file.host.clone(),
            kind: file.log.map(|log| log.id),
            first: file.span.map(|span| moment(span.start)),
            last: file.span.map(|span| moment(span.end)),
            clock_source,
            bytes: file.bytes,
            skipped: file.skipped.clone(),
            warning: file.warning.clone(),
        }
    }
}
