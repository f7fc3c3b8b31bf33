//! The process was stopped in good order.

use super::detection::outage_errors;
use super::{Case, Cause, Check, Detection, Weight};
use crate::cluster::Log;
use crate::parse::Kind;
use crate::systems::{Sign, Stop};
use crate::words;

pub static CAUSE: Cause = Cause {
    name: "restart",
    label: "restart",
    predicate: "was restarted",
    meaning: "Someone or something stopped the process, and it shut down properly. Clients that retry lose \
        nothing.",
    detected_by: "A shutdown hook, a signal line or a controlled shutdown, with no recovery on the next start. It is a \
        warning, and a fault only if sends finally failed.",
    remedy: "If it was planned, make sure that clients retry. In RocketMQ, take the broker out of writing first.",
    rivals: &["crash"],
    detect,
    rule_out,
    produces: outage_errors,
};

fn detect<'a>(case: &Case<'a>) -> Option<Detection<'a>> {
    let stops = case.open(&[Sign::Down(Stop::Orderly)]).some()?;
    let down = stops.spans();
    let times = if stops.len() > 1 { format!(" {}", words::times(stops.len())) } else { String::new() };
    let why = format!("It was stopped in good order{times}, and was down for {}.", case.downtime(&down, down.total()));
    let (prevention, cost) = match case.is_kafka() {
        true => (
            "Keep retries on in every producer, and restart one broker at a time once all replicas are in sync.",
            "slower roll-outs",
        ),
        false => (
            "Take the broker out of writing (`mqadmin wipeWritePerm`) 40 s before stopping it, so that clients have moved away.",
            "slower roll-outs",
        ),
    };
    Some(
        Detection::of(&stops, Weight::Planned, why)
            .explaining(&case.fallout(&down))
            .now(
                "If nobody planned it, find who sent the signal: a deployment, a liveness probe or a node drain.",
                "none",
            )
            .prevent(prevention, cost),
    )
}

fn rule_out(case: &Case<'_>) -> Option<Check> {
    let announced = case.facts().any(|fact| fact.kind == Kind::Stopping);
    let reason =
        if announced { "a shutdown began but was cut short" } else { "no signal or shutdown line precedes it" };
    case.cleared_by(Log::Main, reason.into())
}
