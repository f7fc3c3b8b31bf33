//! The whole result, and the ways in which the other stages look things up in it.

use super::everyday::Everyday;
use super::loss::LossReport;
use super::model::{ClientErrors, FileReport, Finding, GroupReport, Host, Incident, ProcessReport, Verdict};
use super::notices::NoticeReport;
use super::problems::Problem;
use super::subject::Subject;
use crate::model::WeakSetting;
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{Instant, Moment};
use schemars::JsonSchema;
use serde::Serialize;

use super::gap::Gap;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Diagnosis {
    pub schema: u32,
    /// The answer in a sentence or three.
    pub summary: Phrase,
    /// The zone of every time here. Null if no log gave one.
    pub time_zone: Option<String>,
    /// The id of the most harmful incident of the worst problem.
    pub headline_incident: Option<usize>,
    /// The worst first.
    pub problems: Vec<Problem>,
    pub incidents: Vec<Incident>,
    /// Worst first.
    pub hosts: Vec<Host>,
    /// Every consumer group that the logs name, and each producer group with a finding. Worst first.
    pub groups: Vec<GroupReport>,
    /// The warnings and errors that gave no event, by host and wording. The weightiest first.
    pub notices: Vec<NoticeReport>,
    /// Null when there is no client log.
    pub client_errors: Option<ClientErrors>,
    /// Null if there is none, or the logs cover less than an hour.
    pub background: Option<Everyday>,
    /// The worst of any incident, or of what happened outside them.
    pub data_loss: LossReport,
    /// Kafka settings that put records at risk when a broker went away.
    pub weak_settings: Vec<WeakSetting>,
    /// How zones were worked out, and any skew that remains.
    pub clocks: Vec<Phrase>,
    pub files: Vec<FileReport>,
    /// What could not be judged, and which file would settle it.
    pub missing: Vec<Gap>,
    /// A loss that is at least possible, and belongs to no incident.
    #[serde(skip)]
    pub other_loss: Option<LossReport>,
    /// Those of `clocks` that change how a time is to be read.
    #[serde(skip)]
    pub moved_clocks: Vec<Phrase>,
    /// What was looked for, by the kinds of log that were there.
    #[serde(skip)]
    pub checked: Vec<Phrase>,
    #[serde(skip)]
    pub logged: Option<(Moment, Moment)>,
    #[serde(skip)]
    pub since: Instant,
    /// The logs go on after `--until`.
    #[serde(skip)]
    pub is_cut_short: bool,
    /// For each failed attempt, the process to blame.
    #[serde(skip)]
    pub blame: Vec<Option<u32>>,
}

impl Diagnosis {
    /// Each fault once, though a host and its group can both have a finding for it.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> + Clone {
        let of_groups = self.groups.iter().flat_map(|group| &group.findings).filter(|finding| !finding.is_a_hosts_too);
        self.hosts.iter().flat_map(|host| &host.findings).chain(of_groups)
    }

    /// The finding that tells the worst problem.
    pub fn main_finding(&self) -> Option<&Finding> {
        self.finding_of(self.problems.first()?)
    }

    /// The finding that tells a problem: all of it, or else its worst time.
    pub fn finding_of<'a>(&'a self, problem: &'a Problem) -> Option<&'a Finding> {
        let of_its_subject = match &problem.whose {
            _ if let Some(whole) = &problem.whole => return Some(&whole.0),
            Subject::Host { name, .. } => &self.host(name)?.findings,
            subject => &self.groups.iter().find(|group| subject.is_group(&group.name, group.system))?.findings,
        };
        of_its_subject.iter().find(|finding| problem.owns(finding) && finding.incident == problem.worst)
    }

    pub fn problem_of(&self, finding: &Finding) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.owns(finding))
    }

    /// The findings of the problems whose worst incident this is, in their order.
    pub fn told_in(&self, incident: usize) -> Vec<&Finding> {
        let problems = self.problems.iter().filter(|problem| problem.worst == incident);
        problems.filter_map(|problem| self.finding_of(problem)).collect()
    }

    /// The incident with that id, together with the others of the problem that it is the worst of.
    pub fn whole_of(&self, incident: usize) -> &Incident {
        let whole =
            self.problems.iter().find(|problem| problem.worst == incident).and_then(|problem| problem.whole.as_ref());
        whole.map_or(&self.incidents[incident - 1], |whole| &whole.1)
    }

    /// What ends when the answer's knowledge does: "the logs", or "the chosen period".
    pub fn horizon(&self) -> Phrase {
        phrase!("horizon", is_cut_short = self.is_cut_short)
    }

    /// The findings of one incident, the most harmful first.
    pub fn findings_of(&self, incident: usize) -> Vec<&Finding> {
        let mut findings: Vec<&Finding> = self.findings().filter(|finding| finding.incident == incident).collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.harm()));
        findings
    }

    /// Nothing was found, and some host's logs were enough for that to mean something.
    pub fn is_all_clear(&self) -> bool {
        let mut judged = self.hosts.iter().filter(|host| host.processes.iter().any(ProcessReport::is_judged));
        let is_untroubled = self.hosts.iter().all(|host| host.verdict < Verdict::Warning);
        let is_understood = !self.notices.iter().any(NoticeReport::is_a_recurring_unknown_error);
        self.incidents.is_empty()
            && is_untroubled
            && is_understood
            && judged.any(|host| host.verdict == Verdict::Healthy)
    }

    /// Whether errors may have come from `start` on that were not counted: before `--since`, or on a clock that could
    /// not be set beside the servers'. Without a date, nothing says which errors came then.
    pub fn may_have_missed_errors(&self, start: Moment) -> bool {
        let is_unplaced = |finding: &Finding| finding.linked_errors > 0 && finding.start.offset.is_none();
        !start.at.is_dated() || start.at < self.since || self.time_zone.is_some() && self.findings().any(is_unplaced)
    }

    pub fn zone_name(&self) -> Phrase {
        phrase!("zone-name", zone = self.time_zone.clone().map(Arg::term))
    }

    /// A time from a clock whose zone is unknown is shown as its line gave it.
    pub fn zone_of(&self, moment: Moment) -> Phrase {
        phrase!("zone-name", zone = self.time_zone.clone().filter(|_| moment.offset.is_some()).map(Arg::term))
    }

    pub fn host(&self, name: &str) -> Option<&Host> {
        self.hosts.iter().find(|host| host.name == name)
    }

    /// `None` for a group's finding.
    pub fn host_of(&self, finding: &Finding) -> Option<&Host> {
        self.host(finding.subject.host()?)
    }

    pub fn group_of(&self, finding: &Finding) -> Option<&GroupReport> {
        self.groups.iter().find(|group| finding.subject.is_group(&group.name, group.system))
    }

    /// All the incidents of the worst problem, as one.
    pub fn headline(&self) -> Option<&Incident> {
        self.headline_incident.map(|id| self.whole_of(id))
    }
}
