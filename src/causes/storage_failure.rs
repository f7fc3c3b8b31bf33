//! Reading or writing the store failed outright.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Cause, Note, Resource, Symptom};
use crate::phrase::phrase;
use crate::products::{exception_in, notes};
use crate::time::Span;

pub static RULE: Rule =
    Rule { cause: Cause::StorageFailure, roots: &[Symptom::Failure(Resource::Storage)], confirm, ..Rule::FAILURE };

fn confirm<'a>(episode: &Episode<'a>, errors: SignalSet<'a>) -> Option<Detection<'a>> {
    let errors = errors.if_any()?;
    let thrown = errors.iter().find_map(|error| Some((exception_in(error.line)?, error.line)));
    let (exception, line) = thrown.unzip();
    let found = Detection::of(&errors, Weight::Outage, phrase!("storage-failure-why", exception = exception.as_ref()));
    // A broker that fails over takes a failed directory offline until it is started again.
    let mut later = notes(episode.process, Span { start: found.span().end, ..Span::ALWAYS });
    let found = Detection {
        is_ongoing: episode.program().fails_over && !later.any(|(note, _)| note == Note::Started),
        ..found
    };
    Some(found.citing(line).find_out(phrase!("storage-failure-look")).prevent(phrase!("storage-failure-replace")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;
    use crate::model::Stop;

    #[test]
    fn the_halt_that_follows_is_no_crash() {
        let failing = Scene::kafka()
            .with(Symptom::Failure(Resource::Storage), &[(0, 0)])
            .with(Symptom::Down(Stop::Halted), &[(1, 60)]);
        assert_eq!(failing.causes(), [Cause::StorageFailure]);
    }
}
