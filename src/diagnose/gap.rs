//! One thing that the logs lack.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::phrase::{Arg, Phrase, phrase};
use crate::text::shell_word;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Gap {
    pub text: Phrase,
    #[serde(skip)]
    pub could_change_the_answer: bool,
    /// The hosts from which `mqdoctor collect` would fetch it.
    #[serde(skip)]
    pub hosts: Vec<String>,
}

impl From<Phrase> for Gap {
    fn from(text: Phrase) -> Self {
        Self { text, could_change_the_answer: true, hosts: Vec::new() }
    }
}

/// Most hosts to list by name. More do not fit on a line.
const MOST_TARGETS: usize = 3;

pub fn collect_command(gaps: &[&Gap]) -> Option<Phrase> {
    let hosts = BTreeSet::from_iter(gaps.iter().flat_map(|gap| &gap.hosts));
    let targets = if hosts.len() > MOST_TARGETS {
        vec![Arg::term("HOST...")]
    } else {
        hosts.iter().map(|host| shell_word(host).into()).collect()
    };
    (!hosts.is_empty()).then(|| phrase!("missing-collect", targets = Arg::Sentences(targets)))
}
