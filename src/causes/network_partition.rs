//! The process ran on, but could not reach the others.

use super::detection::outage_errors;
use super::{Case, Cause, Check, Confidence, Detection, Weight};
use crate::cluster::{Log, Presence};
use crate::parse::Kind;
use crate::systems::Sign;
use crate::words::{count, duration};

pub static CAUSE: Cause = Cause {
    name: "network-partition",
    label: "network partition",
    predicate: "was cut off from the network",
    meaning: "The broker kept running, but its packets did not reach its peers or its coordinator. From outside \
        this looks exactly like a freeze.",
    detected_by: "Only its own log tells: it goes on writing timeouts, on time and towards everyone, while the others \
        lose only it.",
    remedy: "Look at that host's link, switch port, firewall rules and overlay network.",
    rivals: &["gc-pause", "freeze", "crash"],
    detect,
    rule_out,
    produces: outage_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let timeouts = case.open(&[Sign::CutOff]).some()?;
    let spans = timeouts.spans();
    let expelled = case.open(&[Sign::Expelled]).meeting(&spans);
    let of_peers = timeouts.filter(|signal| matches!(signal.fact.kind, Kind::Unreachable { .. }));
    let others = case
        .observations
        .processes(case.process.role)
        .filter(|(id, peer)| *id != case.id && peer.presence == Presence::Logged);
    // With no other broker's log, its coordinator may as well have been down.
    (!of_peers.is_empty() || (others.count() > 0 && (!expelled.is_empty() || timeouts.len() > 1))).then_some(())?;
    let why =
        format!("It kept running and logged {} towards the rest of the cluster.", count(timeouts.len(), "timeout"));
    let lost = (!expelled.is_empty()).then(|| {
        format!(
            "The others, who could reach each other, counted it as gone for {}.",
            duration(expelled.spans().longest())
        )
    });
    let fallout = case.fallout(&spans.union(&expelled.spans()));
    Some(
        Detection::of(&timeouts, Weight::Notable, why)
            .because(lost)
            .explaining(&fallout)
            .citing(of_peers.best_line().into_iter().chain(expelled.filter(|signal| signal.witness != case.id).best_line()))
            .when(expelled.is_empty(), |found| found.at_most(Confidence::Medium))
            .now("Check that host's network at that time: link flaps in `dmesg`, `ip -s link`, conntrack, firewall and overlay changes.", "none")
            .prevent("Give brokers redundant links, and spread the replicas of each partition over racks.", "more network hardware"),
    )
}

fn rule_out(case: &Case<'_>) -> Option<Check> {
    let kept_complaining = !case.seen(&[Sign::CutOff]).is_empty();
    (case.is_kafka() && !kept_complaining).then(|| {
        case.cleared_by(
            Log::Main,
            "a broker that is cut off keeps logging timeouts, and it wrote none until it woke".into(),
        )
    })?
}
