//! What is left of a line when one wrapper is taken off.

use std::borrow::Cow;

use crate::time::Stamp;

/// The key of a label that names nothing.
const NO_NAMES: &str = "\0\0\0\0\0\0";

pub struct Peeled<'a> {
    pub text: Cow<'a, str>,
    pub envelope: Envelope<'a>,
}

/// What the wrappers say of a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Envelope<'a> {
    /// The key of its label, if its wrapper names a source or could have. Otherwise it belongs to the line before it.
    pub source: Option<&'a str>,
    pub is_the_systems: bool,
    pub time: Option<Stamp>,
    /// The line goes on in the next one.
    pub is_partial: bool,
    /// A logger wrote it as one record, with its trace.
    pub is_whole: bool,
    /// The wrapper could not be taken off, and is still in the text.
    pub is_damaged: bool,
}

impl<'a> Peeled<'a> {
    pub fn of(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), envelope: Envelope::default() }
    }

    /// Among JSON records, one that cannot be read. It is from any source, and must not join that of the line before it.
    pub fn damaged(line: &'a str) -> Option<Self> {
        let envelope = Envelope { source: Some(NO_NAMES), is_damaged: true, ..Envelope::default() };
        line.starts_with("{\"").then(|| Self { text: line.into(), envelope })
    }

    pub fn labelled(mut self, label: Label<'_>, key: &'a mut String) -> Self {
        label.write_key(key);
        (self.envelope.source, self.envelope.is_the_systems) = (Some(key.as_str()), label.is_the_systems());
        self
    }

    pub fn at(mut self, time: Stamp) -> Self {
        self.envelope.time = Some(time);
        self
    }
}

impl<'a> Envelope<'a> {
    /// What an outer wrapper says comes first. `joint_key` is room for what the two labels say together.
    #[inline]
    pub fn put_inside(&mut self, outer: &Self, joint_key: &'a mut String) {
        match (outer.source, self.source) {
            (None, _) => {}
            (Some(_), None | Some(NO_NAMES)) => self.source = outer.source,
            (Some(outer), Some(inner)) => {
                let label = Label::of_key(outer).or(Label::of_key(inner));
                label.write_key(joint_key);
                (self.source, self.is_the_systems) = (Some(joint_key.as_str()), label.is_the_systems());
            }
        }
        if outer.time.is_some() {
            self.time = outer.time;
        }
        self.is_partial |= outer.is_partial;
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
    pub fn write_key(&self, key: &mut String) {
        key.clear();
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
    pub fn is_the_systems(&self) -> bool {
        matches!(self.program, Some("kernel" | "systemd"))
    }
}
