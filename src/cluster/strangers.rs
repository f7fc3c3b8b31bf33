//! Adds the processes that others speak of but whose logs are absent, and identifies those whose logs do not.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;

use super::deployment::{Deployments, Mention, Replica, program_of};
use super::directory::Directory;
use super::process::{Presence, Process};
use super::program::Program;
use crate::model::{Identity, Known, Name, Part, ProcessId, Role, host_of, is_address};
use crate::phrase::{Phrase, phrase};
use crate::time::{Instant, Millis, SECOND, Span, SpanSet};

/// How near a broker's last line must be to when others lost it. Its connections break as it dies, and its last
/// periodic line is at most one or two periods old.
const MISSED_WITHIN: Millis = 5 * SECOND;

/// All that is said of one label.
struct Hearsay {
    role: Role,
    label: Name,
    alias: Option<Name>,
    /// Its alias is given by more than a failed send.
    is_a_known_peer: bool,
    /// When it was first spoken of.
    since: Instant,
    /// The seconds in which sends to it failed.
    failures: BTreeSet<Instant>,
    /// The processes that stalled in most of those seconds.
    stalled_then: Vec<ProcessId>,
    /// Processes that speak of it as another, and so are not it.
    by: BTreeSet<ProcessId>,
}

pub fn complete(processes: &mut Vec<Process>, deployments: Deployments<'_>) -> Directory {
    let mut directory = Directory::default();
    for (id, process) in processes.iter().enumerate() {
        directory.enter(id, process, None);
    }
    for (id, process) in processes.iter().enumerate() {
        for name in &process.former_names {
            if directory.known_as(process.role(), *name).is_empty() {
                directory.enter(id, process, Some(*name));
            }
        }
    }
    let stalls_of = |process: &Process| -> SpanSet {
        let stalls = deployments.iter().flat_map(|deployment| deployment.holding_up_sends(process));
        let is_unidentified = process.role().is_broker() && (process.name.is_none() || process.addresses.is_empty());
        if is_unidentified { stalls.map(|stall| stall.pad(SECOND, SECOND)).collect() } else { SpanSet::EMPTY }
    };
    let stalls = Vec::from_iter(processes.iter().map(stalls_of));
    let (hearsay, with_logs) = (hearsay(processes, &stalls, deployments), processes.len());
    for (index, said) in hearsay.iter().enumerate() {
        if is_known(said, processes, &directory) {
            continue;
        }
        let is_open =
            |other: &Hearsay| other.role == said.role && directory.known_as(other.role, other.label).is_empty();
        let mut later_names = hearsay[index + 1..].iter().take_while(|other| !is_address(other.label));
        // A number could be any node's, a controller's too.
        let is_last_name =
            !program_of(deployments, said.role).is_numbered && said.failures.is_empty() && !later_names.any(is_open);
        let twin = deployments.iter().find_map(|deployment| deployment.twin_of(said.label));
        let by_twin = twin.and_then(|twin| directory.known_as(said.role, twin).first().copied());
        let by_alias = said.alias.and_then(|name| master_known_as(said.role, name, said.since, processes, &directory));
        let heir = by_alias.filter(|id| by_twin.is_none() && took_over_from(said, &processes[*id]));
        let meant = match (heir, by_twin.or(by_alias)) {
            (Some(heir), _) => processes[heir].predecessor.map_or(Known::Unknown, Known::Shown),
            (None, Some(id)) => Known::Shown(id),
            (None, None) => unidentified(said, is_last_name, &processes[..with_logs]),
        };
        let id = identified(said, meant.value(), processes, deployments);
        if let Some(heir) = heir {
            processes[heir].predecessor = Some(id);
        }
        processes[id].took_writes |= !said.failures.is_empty();
        if let Known::Inferred(_, reason) = meant
            && processes[id].taken_for.value().is_none()
        {
            processes[id].taken_for = Known::Inferred(said.label, reason);
        }
        directory.enter(id, &processes[id], Some(said.label));
    }

    let mut programs: Vec<&Program> =
        deployments.iter().flat_map(|deployment| deployment.programs()).copied().collect();
    programs.sort_by_key(|program| program.role);
    for program in programs {
        if let Some(host) = program.stand_in {
            directory.unnamed.insert(program.role, add(processes, host, program, Presence::Implied));
        }
    }
    for master in 0..processes.len() {
        let replica = match deployments.iter().find_map(|deployment| deployment.replica_of(master, processes)) {
            Some(Replica::Known(id)) => id,
            Some(Replica::Absent(host)) => {
                let program = processes[master].program;
                add(processes, &host, program, Presence::Implied)
            }
            None => continue,
        };
        directory.replicas.insert(master, replica);
    }
    directory
}

/// `stalls` are the times at which each process held up sends.
fn hearsay(processes: &[Process], stalls: &[SpanSet], deployments: Deployments<'_>) -> Vec<Hearsay> {
    let mut by_label: HashMap<(Role, Name), Hearsay> = HashMap::new();
    for Mention { by, role, label, alias, at, failure } in
        deployments.iter().flat_map(|deployment| deployment.mentions(processes))
    {
        let nothing_yet = || Hearsay {
            role,
            label,
            alias: None,
            is_a_known_peer: false,
            since: at,
            failures: BTreeSet::new(),
            stalled_then: Vec::new(),
            by: BTreeSet::new(),
        };
        let said = by_label.entry((role, label)).or_insert_with(nothing_yet);
        said.alias = said.alias.or(alias);
        said.is_a_known_peer |= alias.is_some() && failure.is_none();
        said.since = said.since.min(at);
        said.failures.extend(failure);
        said.by.insert(by);
    }
    // What is said of a broker's second port is said of its own, if anyone speaks of that.
    let twin_of =
        |&(role, label): &(Role, Name)| Some((role, deployments.iter().find_map(|each| each.twin_of(label))?));
    let has_a_twin = |key: &&(Role, Name)| twin_of(key).is_some_and(|twin| by_label.contains_key(&twin));
    let second_ports = BTreeSet::from_iter(by_label.keys().filter(has_a_twin).copied());
    for port in &second_ports {
        let Some([Some(second), Some(own)]) = twin_of(port).map(|twin| by_label.get_disjoint_mut([port, &twin])) else {
            continue;
        };
        own.failures.append(&mut second.failures);
        own.alias = own.alias.or(second.alias);
    }
    let mut hearsay: Vec<Hearsay> = by_label.into_values().collect();
    for said in &mut hearsay {
        let fits = |id: &ProcessId| {
            2 * said.failures.iter().filter(|at| stalls[*id].contains(**at)).count() > said.failures.len()
        };
        said.stalled_then = (0..stalls.len()).filter(fits).collect();
    }
    // Failed sends can tell which unidentified broker is meant, so those labels go first. A few also fail on a
    // healthy broker while another stalls.
    hearsay.sort_by_key(|said| {
        (
            second_ports.contains(&(said.role, said.label)),
            !processes.iter().any(|process| is_address(said.label) && process.host == host_of(said.label)),
            said.failures.is_empty(),
            is_address(said.label),
            said.stalled_then.is_empty(),
            Reverse(said.failures.len()),
            said.role,
            said.label,
        )
    });
    hearsay
}

fn is_known(said: &Hearsay, processes: &[Process], directory: &Directory) -> bool {
    if is_address(said.label) {
        !directory.known_as(said.role, said.label).is_empty()
    } else {
        master_known_as(said.role, said.label, said.since, processes, directory).is_some()
    }
}

/// Whether `broker` began on a store that was left unclean elsewhere: before its logs begin, others knew its name by
/// an address that it has never had.
fn took_over_from(old: &Hearsay, broker: &Process) -> bool {
    let is_another_address = is_address(old.label) && old.is_a_known_peer && !broker.addresses.is_empty();
    is_another_address && broker.begins_with_recovery && broker.logged_span().is_some_and(|logs| old.since < logs.start)
}

/// The master known by `label`. A replica that has logs must not be taken for its master that has none.
fn master_known_as(
    role: Role,
    label: Name,
    at: Instant,
    processes: &[Process],
    directory: &Directory,
) -> Option<ProcessId> {
    directory.known_as(role, label).iter().copied().find(|id| !processes[*id].is_replica(at))
}

/// Adds what other logs say about a process to the process `meant`, or else to a new one.
fn identified(
    said: &Hearsay,
    meant: Option<ProcessId>,
    processes: &mut Vec<Process>,
    deployments: Deployments<'_>,
) -> ProcessId {
    let (name, address) =
        if is_address(said.label) { (said.alias, Some(said.label)) } else { (Some(said.label), said.alias) };
    let id = meant.unwrap_or_else(|| {
        let program = program_of(deployments, said.role);
        let host = match (name, address) {
            (_, Some(address)) if program.is_numbered && !address.starts_with(|c: char| c.is_ascii_digit()) => {
                host_of(address).to_owned()
            }
            (Some(name), _) if !is_address(said.label) || said.is_a_known_peer => program.host_name(name),
            _ => said.label.to_string(),
        };
        // A coordinator does not log its address, so this may be one whose logs are here.
        let is_coordinator = said.role.part() == Part::Coordinator;
        add(processes, &host, program, if is_coordinator { Presence::Implied } else { Presence::Named })
    });
    if processes[id].role() == Role::Jvm {
        (processes[id].program, processes[id].lacks_its_main_log) = (program_of(deployments, said.role), true);
    }
    processes[id].complete_identity(Identity { broker: name.filter(|_| said.role.is_broker()), address });
    id
}

fn add(processes: &mut Vec<Process>, host: &str, program: &'static Program, presence: Presence) -> ProcessId {
    let mut process = Process::new(host, program);
    process.presence = presence;
    processes.push(process);
    processes.len() - 1
}

/// Which of the brokers whose logs never say who they are is meant. `is_last_name` if no other name is left for them.
fn unidentified(said: &Hearsay, is_last_name: bool, processes: &[Process]) -> Known<ProcessId> {
    if !said.role.is_broker() {
        return Known::Unknown;
    }
    let brokers = processes.iter().enumerate().filter(|(_, process)| process.role() == said.role && process.has_logs());
    let lacks_label =
        |broker: &Process| if is_address(said.label) { broker.addresses.is_empty() } else { broker.name.is_none() };
    let has_another_name =
        |broker: &Process| is_address(said.label) && said.alias.zip(broker.name).is_some_and(|(said, own)| said != own);
    let may_be_it = |(id, broker): &(ProcessId, &Process)| {
        lacks_label(broker) && !has_another_name(broker) && !said.by.contains(id) && !broker.is_replica(said.since)
    };
    let candidates: Vec<_> = brokers.clone().filter(may_be_it).collect();
    let first = |fits: &dyn Fn(&Process) -> bool| candidates.iter().find(|(_, broker)| fits(broker)).map(|(id, _)| *id);

    let is_so_named = |broker: &Process| {
        [said.label].into_iter().chain(said.alias).any(|label| {
            host_of(label) == broker.host || broker.host_addresses.iter().any(|own| *own == host_of(label))
        })
    };
    let stalled_then =
        |broker: &Process| processes.element_offset(broker).is_some_and(|id| said.stalled_then.contains(&id));
    let is_the_only_one = |broker: &Process| {
        brokers.clone().count() == 1
            && !broker.events.is_empty()
            && broker.name.is_none()
            && broker.addresses.is_empty()
            && !said.failures.is_empty()
    };
    let ends_then = |broker: &Process| {
        broker
            .logged_span()
            .is_some_and(|logs| Span::point(logs.end).pad(MISSED_WITHIN, MISSED_WITHIN).contains(said.since))
    };
    let is_alone_in_ending = processes.iter().filter(|process| ends_then(process)).count() == 1 && processes.len() > 1;
    // A host can have several addresses, but it takes more than elimination to say so.
    let is_elsewhere = |broker: &Process| {
        let mut addresses =
            [said.label].into_iter().chain(said.alias).filter_map(|label| host_of(label).parse::<IpAddr>().ok());
        broker.host.parse::<IpAddr>().is_ok_and(|own| addresses.any(|other| other != own))
    };
    let inferred =
        |fits: &dyn Fn(&Process) -> bool, reason: fn() -> Phrase| Some(Known::Inferred(first(fits)?, reason));
    first(&is_so_named)
        .map(Known::Shown)
        .or_else(|| {
            let host = host_named_alike(said.label, brokers.clone().map(|(_, broker)| broker))?;
            let is_only_a_jvm = |(_, process): &(ProcessId, &Process)| process.role() == Role::Jvm;
            let mut open = candidates.iter().copied().chain(processes.iter().enumerate().filter(is_only_a_jvm));
            let (id, _) = open.find(|(_, process)| process.host == host)?;
            Some(Known::Inferred(id, || phrase!("because-hosts-are-named-so")))
        })
        .or_else(|| {
            inferred(&|broker| is_last_name && candidates.len() == 1 && !is_elsewhere(broker), || {
                phrase!("because-no-other-is-left")
            })
        })
        .or_else(|| {
            inferred(&|broker| is_alone_in_ending && ends_then(broker), || phrase!("because-its-logs-end-then"))
        })
        .or_else(|| inferred(&stalled_then, || phrase!("because-it-stalled-then")))
        .or_else(|| {
            inferred(&|broker| is_the_only_one(broker) && !is_elsewhere(broker), || phrase!("because-no-other-is-left"))
        })
        .unwrap_or_default()
}

/// What the host of the broker `name` is called, if all the others are named after their brokers in one way.
fn host_named_alike<'a>(name: Name, brokers: impl Iterator<Item = &'a Process>) -> Option<String> {
    let patterns = BTreeSet::from_iter(brokers.filter_map(|broker| Some(broker.host.rsplit_once(&*broker.name?))));
    let (before, after) = (*patterns.first().filter(|_| patterns.len() == 1)?)?;
    Some(format!("{before}{name}{after}"))
}
