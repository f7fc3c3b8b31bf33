//! The actions that name RocketMQ's settings and tools. Each is given only where it works, and does no harm.

use super::commands::{Running, name_server};
use super::settings::{has_a_controller, runs_dledger};
use super::summaries::GAUGE_STEP;
use crate::cluster::Process;
use crate::model::{Action, Cause, Kind, Role};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::common::word;
use crate::products::patient::{Patient, Relief};

/// The `waitTimeMillsInSendQueue` that is advised: a third of a send's 3 s, to leave time for a retry.
const LONGER_WAIT_MS: u32 = 1000;

pub fn for_cause(cause: Cause, patient: &Patient<'_>) -> Vec<Action> {
    if patient.process.role() != Role::RocketBroker {
        return Vec::new();
    }
    let actions = match cause {
        Cause::SlowDisk => vec![stop_writing(patient), flush_asynchronously(patient), pool_for_a_disk(patient)],
        Cause::GcPause | Cause::Freeze => vec![stop_writing(patient).filter(|_| patient.sends_failed)],
        Cause::PageCacheStall => vec![stop_writing(patient), warm_files(patient), pool(patient)],
        Cause::StorageFailure => vec![stop_writing_to_memory(patient)],
        Cause::SlowReplica => vec![replicate_asynchronously(patient)],
        Cause::Crash => vec![replicate_asynchronously(patient).filter(|_| patient.is_still_down())],
        Cause::FileAllocation => vec![
            Some(Action::find_out(phrase!("rocketmq-time-allocation"))),
            stop_warming(patient),
            Some(Action::prevent(phrase!("rocketmq-own-disk"))),
        ],
        Cause::FileDeletion if is_short_of_space(patient) => vec![Some(Action::now(phrase!("rocketmq-make-room")))],
        Cause::FileDeletion => vec![Some(delete_later(patient)), delete_slowly(patient)],
        Cause::ColdReads => vec![read_from_the_slave(patient)],
        Cause::LargeMessages => vec![Some(Action::prevent(phrase!("rocketmq-limit-size")))],
        Cause::Overload => vec![wait_longer(patient)],
        Cause::DiskFull => vec![Some(shorten_retention(patient))],
        Cause::Restart => vec![drain_before_stopping(patient)],
        _ => Vec::new(),
    };
    actions.into_iter().flatten().collect()
}

fn running<'a>(patient: &Patient<'a>) -> Running<'a> {
    Running { cluster: patient.cluster(), broker: patient.process, at: patient.trouble.start }
}

fn is_on(patient: &Patient<'_>, key: &'static str) -> bool {
    patient.setting(key) == Some("true")
}

fn is_a_master(patient: &Patient<'_>) -> bool {
    !patient.process.is_replica(patient.trouble.start)
}

fn has_a_plain_store(patient: &Patient<'_>) -> bool {
    !runs_dledger(patient.process, patient.trouble.start)
}

/// The masters of other broker names. Its own slaves take no writes.
fn other_masters<'a>(patient: &Patient<'a>) -> Relief<'a> {
    let is_of_its_group = |other: &Process| other.name.is_some() && other.name == patient.process.name;
    patient.relief(|other| !other.is_replica(patient.trouble.start) && !is_of_its_group(other))
}

fn read_only(patient: &Patient<'_>, text: Phrase) -> Action {
    let action = running(patient).setting(Action::now(text), "brokerPermission", "4");
    action.undone_by(phrase!("rocketmq-set-back", old = Arg::term("6")))
}

fn stop_writing(patient: &Patient<'_>) -> Option<Action> {
    let text = match other_masters(patient) {
        _ if !is_a_master(patient) => return None,
        Relief::From(hosts) => phrase!("rocketmq-stop-writing", hosts = Arg::list(hosts)),
        Relief::Unknown => phrase!("rocketmq-stop-writing-if-not-alone"),
        Relief::None => return None,
    };
    Some(read_only(patient, text))
}

/// Advises making a master read-only, even the only one: a refused send is better than one acknowledged and lost.
fn stop_writing_to_memory(patient: &Patient<'_>) -> Option<Action> {
    is_a_master(patient).then(|| read_only(patient, phrase!("rocketmq-stop-writing-to-memory")))
}

/// Advises ASYNC_FLUSH with a restart. A broker started with ASYNC_FLUSH fails every send if SYNC_FLUSH is set live.
fn flush_asynchronously(patient: &Patient<'_>) -> Option<Action> {
    let would_help = patient.setting("flushDiskType") == Some("SYNC_FLUSH") && has_a_plain_store(patient);
    would_help.then(|| Action::prevent(phrase!("rocketmq-flush-asynchronously")).with_a_restart())
}

/// Whether to advise the transient store pool. Not under SYNC_MASTER: a slave gets only what has left the pool, so
/// each send would wait up to 200 ms.
fn pool_would_help(patient: &Patient<'_>) -> bool {
    patient.setting("flushDiskType") != Some("SYNC_FLUSH")
        && patient.setting("brokerRole") != Some("SYNC_MASTER")
        && !is_on(patient, "transientStorePoolEnable")
        && is_a_master(patient)
        && has_a_plain_store(patient)
}

fn pool(patient: &Patient<'_>) -> Option<Action> {
    pool_would_help(patient).then(|| Action::prevent(phrase!("rocketmq-pool")).with_a_restart())
}

fn pool_for_a_disk(patient: &Patient<'_>) -> Option<Action> {
    pool(patient).filter(|_| patient.lock_was_held)
}

fn warm_files(patient: &Patient<'_>) -> Option<Action> {
    let action = || running(patient).setting(Action::prevent(phrase!("rocketmq-warm-files")), WARMING, "true");
    (!is_on(patient, WARMING) && has_a_plain_store(patient)).then(action)
}

fn stop_warming(patient: &Patient<'_>) -> Option<Action> {
    let action = || running(patient).setting(Action::prevent(phrase!("rocketmq-stop-warming")), WARMING, "false");
    (is_on(patient, WARMING) && has_a_plain_store(patient)).then(action)
}

/// The setting that warms new files. The misspelling is RocketMQ's.
const WARMING: &str = "warmMapedFileEnable";

/// Advises ASYNC_MASTER, except under DLedger, which ignores the role, or a controller, which sets it at each election.
fn replicate_asynchronously(patient: &Patient<'_>) -> Option<Action> {
    let (master, at) = (&patient.cluster().processes[patient.waiting_master?], patient.trouble.start);
    if runs_dledger(master, at) || has_a_controller(master, at) {
        return None;
    }
    let action = Action::now(phrase!("rocketmq-go-asynchronous", master = &master.host));
    let action = Running { broker: master, ..running(patient) }.setting(action, "brokerRole", "ASYNC_MASTER");
    Some(action.undone_by(phrase!("rocketmq-go-synchronous")))
}

/// Whether the broker was short of disk space. It then deletes files every 10 s, whatever the hour.
fn is_short_of_space(patient: &Patient<'_>) -> bool {
    let mut events = patient.process.events.others().within(patient.trouble.pad(GAUGE_STEP, GAUGE_STEP));
    events.any(|event| matches!(event.kind, Kind::ShortOfSpace { .. } | Kind::DeletingByForce))
}

fn delete_later(patient: &Patient<'_>) -> Action {
    let action = Action::now(phrase!("rocketmq-delete-later", hour = patient.setting("deleteWhen")));
    running(patient).setting(action, "deleteWhen", "HH")
}

fn delete_slowly(patient: &Patient<'_>) -> Option<Action> {
    const KEY: &str = "deleteCommitLogFilesInterval";
    let is_as_shipped = patient.setting(KEY).is_none_or(|interval| interval == "100");
    let action = || running(patient).setting(Action::prevent(phrase!("rocketmq-delete-slowly")), KEY, "1000");
    (is_as_shipped && has_a_plain_store(patient)).then(action)
}

fn read_from_the_slave(patient: &Patient<'_>) -> Option<Action> {
    let action =
        || running(patient).setting(Action::prevent(phrase!("rocketmq-read-from-slave")), "slaveReadEnable", "true");
    (is_a_master(patient) && !is_on(patient, "slaveReadEnable")).then(action)
}

fn wait_longer(patient: &Patient<'_>) -> Option<Action> {
    const KEY: &str = "waitTimeMillsInSendQueue";
    let is_short =
        patient.setting(KEY).and_then(|wait| wait.parse().ok()).is_none_or(|wait: u32| wait < LONGER_WAIT_MS);
    is_short.then(|| running(patient).setting(Action::prevent(phrase!("rocketmq-wait-longer")), KEY, "1000"))
}

fn shorten_retention(patient: &Patient<'_>) -> Action {
    let action = Action::prevent(phrase!("rocketmq-shorten-retention", hours = patient.setting("fileReservedTime")));
    running(patient).setting(action, "fileReservedTime", "HOURS")
}

/// The command takes a broker's name, which a slave shares with its master. Where a master's role moves by itself,
/// the new one would be kept from writing too.
fn drain_before_stopping(patient: &Patient<'_>) -> Option<Action> {
    let at = patient.trouble.start;
    let has_other_masters = patient
        .cluster()
        .with_role(Role::RocketBroker)
        .any(|(_, other)| other.name.is_some() && other.name != patient.process.name && !other.is_replica(at));
    let fails_over = runs_dledger(patient.process, at) || has_a_controller(patient.process, at);
    if !is_a_master(patient) || !has_other_masters || fails_over {
        return None;
    }
    let (server, name) = (name_server(patient.cluster(), at), word(patient.process.name.as_deref(), "BROKER_NAME"));
    let action = Action::prevent(phrase!("rocketmq-drain-before-stopping"));
    Some(action.by_running(phrase!("rocketmq-wipe", server, name)).undone_by(phrase!("rocketmq-wipe-undo")))
}
