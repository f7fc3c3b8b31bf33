//! A JVM that is known only by its GC log.

use super::format::Jvm;
use crate::cluster::{Deployment, Program, UsualNames};
use crate::model::{Aspect, Kind, ParsedEvent, Role, SHORTEST_STALL};
use crate::time::SECOND;

/// What holds for any process that does not say otherwise.
pub const ANY_JVM: Program = Program {
    role: Role::Jvm,
    title: "jvm",
    main_log: "standard output",
    side_logs: &[],
    stand_in: None,
    is_numbered: false,
    stall_threshold: SHORTEST_STALL,
    // A RocketMQ client's whole timeout, the shortest of any client.
    lone_stall: 3 * SECOND,
    watched_by: Aspect::Store,
    times_its_store: false,
    logs_its_shutdown: false,
    has_pulse: false,
    holds_a_session: false,
    fails_over: false,
    needs_application_log: false,
    expected: &[],
    fetch: None,
    own_settings: &[],
    work_settings: &[],
};

static NAMES: UsualNames =
    UsualNames { programs: &[], stems: &["gc"], openings: &[], labelled_stems: &["gc"], log_directory: None };

impl Deployment for Jvm {
    fn programs(&self) -> &'static [&'static Program] {
        &[&ANY_JVM]
    }

    fn names(&self) -> &'static UsualNames {
        &NAMES
    }

    fn is_trouble(&self, event: &ParsedEvent) -> bool {
        matches!(event.kind, Kind::GcPause(_) | Kind::JvmStop { .. }) && event.is_long_enough_to_stall()
    }
}
