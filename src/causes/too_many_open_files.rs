//! The process ran out of file descriptors.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Action, Cause, Resource, Symptom};
use crate::phrase::phrase;

pub static RULE: Rule = Rule {
    cause: Cause::TooManyOpenFiles,
    roots: &[Symptom::Failure(Resource::FileDescriptors)],
    confirm,
    ..Rule::FAILURE
};

fn confirm<'a>(_: &Episode<'a>, errors: SignalSet<'a>) -> Option<Detection<'a>> {
    Some(
        Detection::of(&errors.if_any()?, Weight::Outage, phrase!("open-files-why"))
            .advising(Action::now(phrase!("open-files-raise-the-limit")).undone_by(phrase!("undo-by-restarting")))
            .find_out(phrase!("open-files-look"))
            .advising(Action::prevent(phrase!("open-files-unit")).with_a_restart()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn the_storage_error_that_follows_is_its_effect() {
        let failing = Scene::kafka()
            .with(Symptom::Failure(Resource::FileDescriptors), &[(0, 0)])
            .with(Symptom::Failure(Resource::Storage), &[(1, 0)]);
        assert_eq!(failing.causes(), [Cause::TooManyOpenFiles]);
    }
}
