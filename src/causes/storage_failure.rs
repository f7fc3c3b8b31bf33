//! Reading or writing the store failed outright.

use crate::episode::{Detection, Episode, Rule, Weight, outage_errors};
use crate::model::{Cause, Resource};
use crate::phrase::phrase;
use crate::products::exception_in;

pub static RULE: Rule =
    Rule { cause: Cause::StorageFailure, rivals: &[], detect, rule_out: |_, _| None, produces: outage_errors };

fn detect<'a>(episode: &Episode<'a>) -> Option<Detection<'a>> {
    let (errors, effects) = episode.failure(Resource::Storage)?;
    let thrown = errors.iter().find_map(|error| Some((exception_in(error.line)?, error.line)));
    let (exception, line) = thrown.unzip();
    let found = Detection::of(&errors, Weight::Outage, phrase!("storage-failure-why", exception = exception.as_ref()));
    let found = found.citing(line).ending_in(episode, &effects);
    Some(found.find_out(phrase!("storage-failure-look")).prevent(phrase!("storage-failure-replace")))
}
