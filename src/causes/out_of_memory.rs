//! The JVM ran out of memory.

use crate::episode::{Detection, Episode, Rule, SignalSet, Weight};
use crate::model::{Action, Cause, Note, Resource, Symptom};
use crate::phrase::phrase;
use crate::products::{Memory, notes, quote_of};
use crate::time::Span;

pub static RULE: Rule = Rule {
    cause: Cause::OutOfMemory,
    roots: &[Symptom::Failure(Resource::Memory)],
    errors: Rule::PLAIN.errors,
    confirm,
    ..Rule::FAILURE
};

fn confirm<'a>(episode: &Episode<'a>, errors: SignalSet<'a>) -> Option<Detection<'a>> {
    let since = Span { start: errors.spans().hull()?.end, ..Span::ALWAYS };
    let ran_on = !episode.observations.spans(episode.id, Symptom::is_down).meets(since)
        && !notes(episode.process, since).any(|(note, _)| note == Note::Started);
    // The collections that lead up to it are the same fault.
    let thrashing = episode.unexplained(&[Symptom::Collecting, Symptom::AllocationStall, Symptom::Silence]);
    let pauses = thrashing.of(&[Symptom::Collecting]);
    let named = errors.iter().find_map(|error| Some((Memory::named_in(&quote_of(error.line)?)?, error.line)));
    let memory = named.map(|(memory, _)| memory);
    // The JVM acts on these flags only for the errors that it throws itself.
    let can_exit = matches!(memory, None | Some(Memory::Heap | Memory::Metaspace));
    let mut found = Detection::of(&errors, Weight::Outage, phrase!("out-of-memory-why"));
    if let Some((_, line)) = named {
        found.evidence = vec![line];
    }
    Some(
        found
            .because(
                (!pauses.is_empty()).then(|| {
                    phrase!("out-of-memory-collections", times = pauses.len(), total = pauses.spans().total())
                }),
            )
            .explaining(&thrashing)
            .because(ran_on.then(|| phrase!("out-of-memory-ran-on")))
            .advising(more_of(memory))
            .now(ran_on.then(|| phrase!("out-of-memory-restart")))
            .advising(can_exit.then(|| Action::prevent(phrase!("out-of-memory-exit")).with_a_restart())),
    )
}

fn more_of(memory: Option<Memory>) -> Action {
    match memory {
        Some(Memory::Heap) => Action::now(phrase!("out-of-memory-more-heap")).with_a_restart(),
        Some(Memory::Direct) => Action::now(phrase!("out-of-memory-more-direct")).with_a_restart(),
        Some(Memory::Metaspace) => Action::now(phrase!("out-of-memory-more-metaspace")).with_a_restart(),
        Some(Memory::Threads) => Action::now(phrase!("out-of-memory-more-threads")).with_a_restart(),
        Some(Memory::Mappings) => Action::now(phrase!("out-of-memory-more-mappings")).undone_by(phrase!("undo-sysctl")),
        None => Action::now(phrase!("out-of-memory-more-of-something")).with_a_restart(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::tests::Scene;

    #[test]
    fn the_collections_before_it_are_the_same_fault() {
        let leaking = Scene::kafka()
            .with(Symptom::Collecting, &[(0, 3), (20, 3), (40, 3)])
            .with(Symptom::Failure(Resource::Memory), &[(50, 0)]);
        assert_eq!(leaking.causes(), [Cause::OutOfMemory]);
    }
}
