//! What the causes find in one group, whose trouble that is, and the finding that it makes.

use super::model::{Finding, Verdict, Victim};
use super::nearness::NEARBY;
use super::subject::Subject;
use super::suspect::Suspect;
use crate::causes::group_contest;
use crate::episode::group::{GroupDetection, GroupView};
use crate::episode::{Confidence, Reading, Rule, Weight};
use crate::model::{Action, Cause};
use crate::phrase::{Phrase, phrase};
use crate::products::{GroupPatient, product_of};
use crate::time::{Instant, MINUTE, Millis, Span};

/// How long a group's trouble may outlast the host fault behind it. The group reads again within a few heartbeats.
const RECOVERY: Millis = 5 * MINUTE;

pub struct GroupSuspect<'a> {
    pub view: &'a GroupView<'a>,
    pub rule: &'static Rule,
    pub detection: GroupDetection<'a>,
    pub blame: Blame<'a>,
}

/// Whose trouble it is.
pub enum Blame<'a> {
    Own,
    /// An application's host has the same finding.
    SharedWith(&'a Suspect<'a>),
    VictimOf(&'a Suspect<'a>),
}

impl<'a> GroupSuspect<'a> {
    pub fn all_of(view: &'a GroupView<'a>, of_hosts: &[&'a Suspect<'a>]) -> Vec<Self> {
        let blamed = |(rule, detection): (&'static Rule, _)| {
            let blame = of_hosts.iter().find_map(|suspect| blame(view, rule.cause, &detection, suspect));
            Self { view, rule, detection, blame: blame.unwrap_or(Blame::Own) }
        };
        let since = view.observations.cluster.window.start;
        let is_asked_about = |(_, found): &(_, GroupDetection<'_>)| {
            found.is_ongoing || found.span().end >= since || !found.span().end.is_dated()
        };
        group_contest(view).into_iter().filter(is_asked_about).map(blamed).collect()
    }

    /// What piled up in it. Its last minute is counted up to a minute after its last line.
    pub fn backlog(&self) -> Option<u64> {
        let span = self.detection.span();
        let end = if self.detection.is_ongoing { Instant::MAX } else { span.end + (MINUTE - 1) };
        let piles_up = matches!(self.rule.reading, Reading::IsBlocked | Reading::FallsBehind);
        self.view.backlog(Span::new(span.start, end)).filter(|messages| piles_up && *messages > 0)
    }

    pub fn victim(&self) -> Victim {
        Victim { group: self.view.group.name.to_string(), what: self.detection.of.gist.clone(), behind: self.backlog() }
    }

    pub fn finding(&self) -> Finding {
        let (cluster, group, cause) = (self.view.observations.cluster, self.view.group, self.rule.cause);
        let mut detection = self.detection.clone();
        let short_on = self.view.short_on(detection.of.topic, detection.span());
        detection.why.extend(short_on.map(|host| phrase!("group-counted-in-part", host)));
        detection.why.extend(self.about_the_backlog());
        detection.actions = self.actions();
        detection.is_ongoing &= detection.span().end.is_dated();
        let subject = Subject::Group {
            name: group.name.to_string(),
            system: group.system,
            is_a_producers: cause == Cause::UnresolvedTransactions,
            witness: detection.of.witness,
            gist: detection.of.gist.clone(),
        };
        let time = (detection.span(), cluster.processes[detection.of.witness].clock_known);
        let finding = Finding::new(subject, cause, &detection, time, cluster);
        let is_harmful =
            (finding.ongoing || detection.weight == Weight::Outage) && finding.confidence != Confidence::Low;
        let (verdict, is_a_hosts_too) = match self.blame {
            Blame::SharedWith(suspect) => (suspect.verdict, true),
            _ => (if is_harmful { Verdict::Faulty } else { Verdict::Warning }, false),
        };
        Finding { backlog: self.backlog(), verdict, is_a_hosts_too, ..finding }
    }

    fn about_the_backlog(&self) -> impl Iterator<Item = Phrase> {
        let (backlog, is_ongoing) = (self.backlog(), self.detection.is_ongoing);
        let left = self.view.backlog(Span { end: Instant::MAX, ..self.detection.span() });
        let sentences = [
            backlog.filter(|_| is_ongoing).map(|messages| phrase!("group-backlog-so-far", messages)),
            backlog.filter(|_| !is_ongoing).map(|messages| phrase!("group-backlog", messages)),
            backlog.filter(|_| left == Some(0)).map(|_| phrase!("group-caught-up")),
            self.view.group.listed_lag.map(|messages| phrase!("group-listed", messages)),
        ];
        sentences.into_iter().flatten()
    }

    fn actions(&self) -> Vec<Action> {
        let (cluster, group, cause) = (self.view.observations.cluster, self.view.group, self.rule.cause);
        let product = product_of(&cluster.processes[self.detection.of.witness]);
        let (topic, at) = (self.detection.of.topic, self.detection.span().start);
        let patient = GroupPatient { cluster, group: group.name, topic, at };
        let mut actions = product.group_advice(cause, &patient);
        let may_be_behind = !matches!(cause, Cause::UnresolvedTransactions | Cause::MissingTopic);
        if may_be_behind && group.listed_lag.is_none() {
            actions.extend(product.lag_command(&patient));
        }
        actions
    }
}

fn blame<'a>(
    view: &GroupView<'_>,
    cause: Cause,
    found: &GroupDetection<'_>,
    host: &'a Suspect<'a>,
) -> Option<Blame<'a>> {
    let (id, role, span) = (host.episode.id, host.episode.process.role(), found.span());
    if !host.span.pad(NEARBY, NEARBY).meets(span) {
        return None;
    }
    let is_of_its_system = role.system() == Some(view.group.system);
    if is_of_its_system && cause == Cause::SlowConsumer && host.cause() == cause {
        return Some(Blame::SharedWith(host));
    }
    let could_hold_it_up = if role.is_client() {
        matches!(host.cause(), Cause::GcPause | Cause::Freeze | Cause::OutOfMemory) && view.group.runs_in(id)
    } else {
        is_of_its_system && (host.verdict == Verdict::Faulty || host.downtime().is_some())
    };
    // A group's counts place the start of its trouble only to the minute.
    let reach = host.span.pad(MINUTE, RECOVERY);
    (found.of.may_be_a_victim && could_hold_it_up && reach.join(span) == reach).then_some(Blame::VictimOf(host))
}
