//! Saved results of `mqdoctor probe` among the paths of `diff` and `report`.

use super::output::OutputFlags;
use crate::compare::{Comparison, compare_probes};
use crate::input::{self, Argument};
use crate::probe::Measurement;
use anyhow::{Context, Result, bail};
use std::io::Read;
use std::path::Path;

/// A day of live probing is smaller.
const LARGEST_PROBE_RESULT: u64 = 32 << 20;

type Probes = Vec<(Argument, Measurement)>;

/// The results, and the other paths. Only a path that `may_be_one` is looked into.
pub fn among(
    arguments: Vec<Argument>,
    output: &OutputFlags,
    may_be_one: fn(&Path) -> bool,
) -> Result<(Probes, Vec<Argument>)> {
    let (mut probes, mut others) = (Vec::new(), Vec::new());
    for argument in arguments {
        match if may_be_one(&argument.path) { read(&argument, output)? } else { None } {
            Some(result) => probes.push((argument, result)),
            None => others.push(argument),
        }
    }
    Ok((probes, others))
}

fn read(file: &Argument, output: &OutputFlags) -> Result<Option<Measurement>> {
    let (sources, mut bytes) = (input::discover(std::slice::from_ref(file))?, Vec::new());
    output.protect(&sources)?;
    let is_a_result =
        |head: &[u8]| ["probe_format", "force time"].iter().any(|sign| input::decode(head).contains(sign));
    input::open(&sources[0], &mut |entry| {
        if let Some(text) = entry.text.ok().filter(|text| is_a_result(&text.head)) {
            bytes.extend(text.head);
            // A result that breaks off is reported as damaged below.
            let _ = text.rest.take(LARGEST_PROBE_RESULT).read_to_end(&mut bytes);
        }
    });
    Measurement::read(&input::decode(&bytes)).with_context(|| format!("cannot read {}", file.path.display()))
}

pub fn compared(probes: Probes) -> Result<Option<Comparison>> {
    match <[_; 2]>::try_from(probes) {
        Ok([(a, of_a), (b, of_b)]) => {
            let is_ambiguous = name_of(&a) == name_of(&b);
            let names = [a, b].map(|side| if is_ambiguous { side.path.display().to_string() } else { name_of(&side) });
            Ok(Some(compare_probes(names, &[of_a, of_b])?))
        }
        Err(probes) if probes.is_empty() => Ok(None),
        Err(_) => bail!("a probe result can only be compared with another probe result. Give two"),
    }
}

pub fn name_of(side: &Argument) -> String {
    side.host.clone().unwrap_or_else(|| side.path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}
