//! What is left of a line when one wrapper is taken off.

use std::borrow::Cow;

use crate::time::Stamp;

pub struct Peeled<'a> {
    pub text: Cow<'a, str>,
    pub envelope: Envelope<'a>,
}

/// What the wrappers say of a line.
#[derive(Clone, Copy, Default)]
pub struct Envelope<'a> {
    pub label: Label<'a>,
    pub time: Option<Stamp>,
    /// The line goes on in the next one.
    pub is_partial: bool,
    /// A logger wrote it as one record, with its trace.
    pub is_whole: bool,
    /// Its wrapper names a source, or could have. A line without one belongs to the line before it.
    pub has_a_source: bool,
}

impl<'a> Peeled<'a> {
    pub fn of(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), envelope: Envelope::default() }
    }

    pub fn labelled(mut self, label: Label<'a>) -> Self {
        (self.envelope.label, self.envelope.has_a_source) = (label, true);
        self
    }

    pub fn at(mut self, time: Stamp) -> Self {
        self.envelope.time = Some(time);
        self
    }
}

impl Envelope<'_> {
    /// What an inner wrapper says fills what is missing.
    pub fn around(self, inner: Self) -> Self {
        Self {
            label: if self.has_a_source { self.label.or(inner.label) } else { inner.label },
            time: self.time.or(inner.time),
            is_partial: self.is_partial || inner.is_partial,
            is_whole: inner.is_whole,
            has_a_source: self.has_a_source || inner.has_a_source,
        }
    }
}

/// Where a wrapper says that a line came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label<'a> {
    pub namespace: Option<&'a str>,
    pub pod: Option<&'a str>,
    /// A machine, a service of compose or a stream of CloudWatch. For a pod it is only the node.
    pub host: Option<&'a str>,
    /// A container, or the name that syslog gives.
    pub program: Option<&'a str>,
    pub process_id: Option<&'a str>,
    /// A path.
    pub file: Option<&'a str>,
}

impl<'a> Label<'a> {
    fn or(self, inner: Self) -> Self {
        Self {
            namespace: self.namespace.or(inner.namespace),
            pod: self.pod.or(inner.pod),
            host: self.host.or(inner.host),
            program: self.program.or(inner.program),
            process_id: self.process_id.or(inner.process_id),
            file: self.file.or(inner.file),
        }
    }

    /// A key is the whole label as one text, which can be kept and looked up.
    pub fn write_key(self, key: &mut String) {
        // Any JVM may be called `java`, so only there does the process id tell two sources apart.
        let process_id = self.process_id.filter(|_| self.program == Some("java"));
        // A container's path on its node says nothing that its pod and name do not.
        let file =
            self.file.filter(|path| !path.starts_with("/var/log/containers/") && !path.starts_with("/var/log/pods/"));
        for part in [self.namespace, self.pod, self.host, self.program, process_id, file] {
            key.extend(part);
            key.push('\0');
        }
    }

    pub fn of_key(key: &'a str) -> Self {
        let mut parts = key.split('\0');
        let [namespace, pod, host, program, process_id, file] =
            [(); 6].map(|()| parts.next().filter(|part| !part.is_empty()));
        Self { namespace, pod, host, program, process_id, file }
    }

    /// The pod or host.
    pub fn machine(self) -> Option<&'a str> {
        self.pod.or(self.host)
    }

    /// The kernel and systemd speak of the host, and their lines are read with syslog's prefix on.
    pub fn is_the_systems(self) -> bool {
        matches!(self.program, Some("kernel" | "systemd"))
    }
}
