//! What the stages after the cluster ask of a product.

use super::groups::Register;
use super::names::Names;
use super::observations::Observations;
use super::patient::Patient;
use crate::cluster::{Cluster, Deployment, Process};
use crate::model::{
    Action, Attempt, Cause, DataLoss, ErrorCode, Event, Happening, Name, NameKind, Note, ProcessId, SettingChange,
    Setup, Turn, WeakSetting,
};
use crate::phrase::Phrase;
use crate::time::{Instant, Span};

pub trait Product: Deployment {
    /// The failed attempts of one of its clients, in order of time.
    fn attempts<'a>(&self, _cluster: &'a Cluster, _client: ProcessId) -> Vec<Attempt<'a>> {
        Vec::new()
    }

    /// Files what its processes logged under the ones that it is about. Their outages are known by then.
    fn add_signals(&self, _observations: &mut Observations<'_>) {}

    /// Adds the broker that an attempt waited for, where only other lines show that.
    fn trace_attempts(&self, _observations: &mut Observations<'_>) {}

    /// Adds what the servers' state says of an attempt, once the clients' clocks agree with theirs.
    fn add_reasons(&self, _observations: &mut Observations<'_>) {}

    /// How one broker's trouble makes sends to the others fail.
    fn collateral(&self) -> Option<Phrase> {
        None
    }

    fn note<'a>(&self, event: &'a Event) -> Option<Note<'a>>;

    /// How a timeline tells an event that is no symptom.
    fn happening(&self, _event: &Event, _observations: &Observations<'_>) -> Option<Happening> {
        None
    }

    /// The error's own part of a text in which an application logged a failed send.
    fn error_words<'a>(&self, _event: &Event, _text: &'a str) -> Option<&'a str> {
        None
    }

    /// A piece of the line of an event that is kept without its text, if its fields give one.
    fn as_logged(&self, _event: &Event) -> Option<String> {
        None
    }

    /// Files what a process logged about groups.
    fn add_groups<'a>(&self, _id: ProcessId, _process: &'a Process, _groups: &mut Register<'a>) {}

    /// The command that prints how far a group is behind.
    fn lag_command(&self, _patient: &GroupPatient<'_>) -> Option<Action> {
        None
    }

    fn group_advice(&self, _cause: Cause, _patient: &GroupPatient<'_>) -> Vec<Action> {
        Vec::new()
    }

    /// Adds the names that an event holds.
    fn add_names(&self, _event: &Event, _names: &mut Names) {}

    /// What the value of a setting names.
    fn named_by(&self, _key: &str) -> Option<NameKind> {
        None
    }

    /// Why sends fail after a setting of a running server was changed, if it is known to do that.
    fn effect_of(&self, _change: SettingChange) -> Option<Phrase> {
        None
    }

    /// `action`, with the command that takes back a change to a running server.
    fn undoing(&self, action: Action, _change: SettingChange, _patient: &Process, _cluster: &Cluster) -> Action {
        action
    }

    /// What in a broker's settings is known to lead to this error.
    fn suspect_setting(&self, _error: ErrorCode, _broker: &Process, _cluster: &Cluster) -> Option<Phrase> {
        None
    }

    /// The settings of a server that decide whether it turns a client away for this cause.
    fn settings_behind(&self, _cause: Cause) -> &'static [&'static str] {
        &[]
    }

    fn setup(&self, _process: &Process, _at: Instant) -> Setup {
        Setup::default()
    }

    /// The actions that are particular to the product. They follow those that the cause gives for any.
    fn advice(&self, _cause: Cause, _patient: &Patient<'_>) -> Vec<Action> {
        Vec::new()
    }

    /// What the rest of the cluster did while a broker was away or stalled.
    fn story(&self, _observations: &Observations<'_>, _id: ProcessId, _absence: Span) -> Vec<Turn> {
        Vec::new()
    }

    /// The settings that put messages at risk while a broker was away.
    fn weak_settings(&self, _observations: &Observations<'_>, _id: ProcessId, _absence: Span) -> Vec<WeakSetting> {
        Vec::new()
    }

    /// Every time that a process's lines show acknowledged messages lost or at risk.
    fn losses<'a>(&self, _observations: &Observations<'a>, _id: ProcessId) -> Vec<DataLoss<'a>> {
        Vec::new()
    }
}

/// The group that advice is for.
pub struct GroupPatient<'a> {
    pub cluster: &'a Cluster,
    pub group: Name,
    pub topic: Option<Name>,
    /// When its trouble began.
    pub at: Instant,
}
