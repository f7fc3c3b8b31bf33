//! One message keeps a queue from moving on.

use std::collections::{BTreeMap, BTreeSet};

use crate::episode::group::{GroupDetection, GroupView, Spell, Step, runs};
use crate::episode::{Reading, Rule};
use crate::model::{Blockage, Cause, GroupSignal, Name, Sign};
use crate::phrase::{Arg, Phrase, phrase};
use crate::time::{MINUTE, Millis, SECOND, Span, SpanSet};

/// How long retries must go on to count as stuck. An orderly listener retries every second, and brief faults end
/// sooner.
const RETRIED_FOR: Millis = 30 * SECOND;
/// How long an offset must stay unchanged to count as stuck.
/// A full buffer is logged every 52 s, and the slowest working listener finishes a message between three such lines.
const UNMOVED_FOR: Millis = 100 * SECOND;
/// Longest gap between lines about one blockage. The consume timeout is checked only this often.
const ONE_BLOCKAGE: Millis = 15 * MINUTE;

pub static RULE: Rule = Rule { cause: Cause::StuckConsumer, in_a_group, reading: Reading::IsBlocked, ..Rule::PLAIN };

/// The lines about one message. `how` is `None` if they only say that it is first in a full buffer.
struct Held<'a> {
    queue: Name,
    offset: u64,
    how: Option<Blockage>,
    spell: Spell<'a>,
}

impl Held<'_> {
    fn is_stuck(&self) -> bool {
        match self.how {
            Some(Blockage::TimedOut) => true,
            Some(Blockage::Overtaken | Blockage::Retried) => self.spell.span().length() >= RETRIED_FOR,
            None => self.spell.span().length() >= UNMOVED_FOR,
        }
    }

    fn in_words(&self) -> Phrase {
        let length = self.spell.span().length();
        match self.how {
            Some(Blockage::Overtaken) => phrase!("stuck-overtaken"),
            Some(Blockage::Retried) => phrase!("stuck-retried", times = self.spell.lines(), length),
            Some(Blockage::TimedOut) => phrase!("stuck-timed-out"),
            None => phrase!("stuck-unmoved", length),
        }
    }
}

fn in_a_group<'a>(view: &GroupView<'a>) -> Vec<GroupDetection<'a>> {
    let mut stuck = held_messages(&view.group.signals);
    stuck.retain(|held| held.is_stuck() || shortfall_after(view, held).is_some());
    // A timeout's line names its queue by the broker's address, and so comes last.
    stuck.sort_by_key(|held| (held.how == Some(Blockage::TimedOut), held.how.is_none(), held.spell.span()));
    let periods = SpanSet::bridging(stuck.iter().map(|held| held.spell.span()), ONE_BLOCKAGE);
    let detection = |span| {
        let together: Vec<&Held<'a>> = stuck.iter().filter(|held| held.spell.span().meets(span)).collect();
        let Held { queue, offset, how, spell } = together[0];
        let alike = together.iter().filter(|other| other.how == *how);
        let others = alike.map(|other| (other.spell.first().topic, other.queue)).collect::<BTreeSet<_>>().len() - 1;
        let offset = || Arg::term(offset.to_string());
        let why = phrase!("stuck-why", queue = *queue, offset = offset(), topic = spell.first().topic);
        let found = view.detection(spell, phrase!("stuck-gist", queue = *queue, offset = offset()), why);
        let shortfall = shortfall_after(view, together[0]);
        let is_ongoing =
            together.iter().any(|held| view.is_ongoing(&held.spell)) || shortfall.is_some_and(|(_, goes_on)| goes_on);
        let span = shortfall.map_or(span, |(short, _)| Span::new(span.start, short.end.max(span.end)));
        GroupDetection { spans: span.into(), is_ongoing, ..found }
            .because(together[0].in_words())
            .because((others > 0).then(|| phrase!("stuck-others", queues = others)))
            .citing([spell.last().line])
    };
    periods.iter().map(detection).collect()
}

/// The period in which the group fell behind after a message was overtaken, and whether it lasts to the end.
/// The queue of such a message is not fetched from.
fn shortfall_after(view: &GroupView<'_>, held: &Held<'_>) -> Option<(Span, bool)> {
    if held.how != Some(Blockage::Overtaken) {
        return None;
    }
    let line = held.spell.first();
    let progress = view.progress.iter().find(|progress| Some(progress.topic) == line.topic)?;
    let is_its_doing =
        |short: Span| short.length() >= UNMOVED_FOR && line.span().pad(MINUTE, MINUTE).contains(short.start);
    let (short, steps) = runs(&progress.steps, Step::is_short).into_iter().find(|(short, _)| is_its_doing(*short))?;
    Some((short, progress.ends_with(steps)))
}

fn held_messages<'a>(signals: &'a [GroupSignal<'a>]) -> Vec<Held<'a>> {
    let mut by_message: BTreeMap<_, Vec<&'a GroupSignal<'a>>> = BTreeMap::new();
    for signal in signals {
        let (queue, offset, how) = match signal.sign {
            Sign::Blocked { queue, offset, how } => (queue, offset, Some(how)),
            Sign::BufferFull { queue, offset, .. } => (queue, offset, None),
            _ => continue,
        };
        by_message.entry((signal.topic, queue, offset, how)).or_default().push(signal);
    }
    let mut held = Vec::new();
    for ((_, queue, offset, how), lines) in by_message {
        // The queues of one process share the counter that decides which line is logged, so pauses can be long.
        held.extend(Spell::split_at(&lines, ONE_BLOCKAGE).into_iter().map(|spell| Held { queue, offset, how, spell }));
    }
    held
}
