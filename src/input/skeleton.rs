//! What the JSON lines of one source have in common: their keys, their label, and the other values that never change.
//!
//! A line with a known skeleton is not parsed. It is cut at its changing values, and the gaps between them are looked up:
//!
//! ```text
//! {"time":"2024-03-05T10:15:01Z","log":"started","kubernetes":{"pod_name":"mq-1","labels":{"app":"mq"}}}
//! |--gap--|                    |--gap-|       |---------------------ending----------------------------|
//! ```
//!
//! Shippers describe the pod in each line, so this saves two thirds of the time on an export from Kubernetes.

use foldhash::HashMap;
use memchr::memmem::Finder;

use super::fields::{Column, Field, Fields, Provenance};
use super::limits::MOST_STREAMS;
use super::literals::{Literal, Placed, literals};
use super::peeled::Peeled;

/// The lines of one source differ by their channel, and by having a trace or a context.
const MOST_SKELETONS: usize = 4 * MOST_STREAMS;
const MOST_CUTS: usize = 6;
/// Once there are that many, the lines have too many shapes, and learning from each would cost more than it saves.
const LEARNS_ONE_IN: usize = 16;
/// No pod's description is this long, and such lines would fill the memory.
const LONGEST_SKELETON: usize = 8 * 1024;
/// A text with more is a list of records, not one.
const MOST_VALUES: usize = 500;
/// Stands for a changing value. JSON cannot hold it.
const HOLE: &str = "\0";

#[derive(Default)]
pub struct Skeletons {
    /// The latest to fit a line is the first.
    cuts: Vec<Cut>,
    /// For each source, the fixed text of its latest skeleton. A value that is not in it counts as changing.
    latest_of: HashMap<String, String>,
    parsed: usize,
    learnt: usize,
    line: CutLine,
}

/// The keys whose values change, and the skeletons that have those.
struct Cut {
    gaps: Vec<Gap>,
    skeletons: Vec<Skeleton>,
    /// By [`CutLine::lookup_key`].
    index_of: HashMap<String, usize>,
}

/// The text between two changing values, which ends with the key of the second.
struct Gap {
    first_seen: String,
    key: Finder<'static>,
}

#[derive(Default)]
struct CutLine {
    values: Vec<Literal>,
    unescaped: String,
    /// The line without its changing values, and without the gaps that are as they were first seen.
    lookup_key: String,
}

struct Skeleton {
    provenance: Provenance,
    /// In order of rank, so that a time under a lesser name is passed over without being parsed.
    parts: Vec<(Option<Column>, Part)>,
}

enum Part {
    /// Which of the changing values it is.
    Changing(usize),
    Fixed(String),
}

impl Skeletons {
    /// Cuts a line, and says which skeleton it has.
    pub fn find(&mut self, line: &str) -> Option<usize> {
        for place in 0..self.cuts.len() {
            if let Some(skeleton) = self.cuts[place].look_up(line, &mut self.line) {
                if place > 0 {
                    self.cuts[..=place].rotate_right(1);
                }
                return Some(skeleton);
            }
        }
        None
    }

    /// The record in the line that [`Self::find`] has just cut, which put its cut first.
    #[inline]
    pub fn peeled<'a>(&'a self, line: &'a str, skeleton: usize) -> Option<Peeled<'a>> {
        let (Skeleton { provenance, parts }, mut fields) = (&self.cuts[0].skeletons[skeleton], Fields::default());
        let CutLine { values, unescaped, .. } = &self.line;
        for (column, part) in parts {
            match part {
                Part::Changing(place) => values[*place].add_to(&mut fields, *column, line, unescaped),
                Part::Fixed(text) => fields.add_text(*column, text),
            }
        }
        fields.peeled(provenance)
    }

    /// Learns from a line that had to be parsed, and whose strings and numbers were the fields `columns`.
    pub fn learn(&mut self, line: &str, columns: &[Option<Column>], provenance: &Provenance) -> Option<()> {
        self.parsed += 1;
        let is_worth_it = self.cuts.len() < MOST_CUTS || self.parsed.is_multiple_of(LEARNS_ONE_IN);
        (is_worth_it && columns.len() <= MOST_VALUES).then_some(())?;
        let unescaped = &mut String::new();
        let values = literals(line, unescaped).filter(|values| values.len() == columns.len())?;
        let latest = self.latest_of.get(&provenance.key);
        // Values under no usual name are added to the text only of a record with a level.
        let keeps_other_values = columns.iter().flatten().any(|column| column.field == Field::Level);

        let (mut parts, mut gaps, mut done) = (Vec::new(), Vec::new(), 0);
        for (Placed { key, place, value }, column) in values.into_iter().zip(columns.iter().copied()) {
            let string = value.string(line, unescaped);
            let has_changed = || string.is_none() || latest.is_some_and(|gaps| !gaps.contains(&line[key..=place.end]));
            if column.map_or_else(has_changed, |column| !column.field.is_provenance()) {
                parts.extend((column.is_some() || keeps_other_values).then_some((column, Part::Changing(gaps.len()))));
                gaps.push(Gap { first_seen: line[done..place.start].into(), key: finder(&line[key..place.start]) });
                done = place.end;
            } else if column.is_none() && keeps_other_values {
                parts.push((None, Part::Fixed(string?.into())));
            }
        }
        parts.sort_by_key(|(column, _)| column.map(|column| column.rank));
        self.keep(Skeleton { provenance: provenance.clone(), parts }, gaps, &line[done..])
    }

    fn keep(&mut self, skeleton: Skeleton, gaps: Vec<Gap>, ending: &str) -> Option<()> {
        let texts = Vec::from_iter(gaps.iter().map(|gap| gap.first_seen.clone()).chain([ending.into()]));
        let whole = Some(texts.join(HOLE)).filter(|whole| whole.len() <= LONGEST_SKELETON)?;
        if self.learnt == MOST_SKELETONS {
            *self = Self::default();
        }
        self.learnt += 1;
        self.latest_of.insert(skeleton.provenance.key.clone(), whole);

        let has_these_keys = |cut: &Cut| cut.gaps.iter().map(Gap::key).eq(gaps.iter().map(Gap::key));
        let mut cut = match self.cuts.iter().position(has_these_keys) {
            Some(place) => self.cuts.remove(place),
            None => Cut { gaps, skeletons: Vec::new(), index_of: HashMap::default() },
        };
        let unless_as_first_seen =
            |(gap, text): (&Gap, &String)| if gap.first_seen == *text { HOLE.into() } else { text.clone() + HOLE };
        let lookup_key = String::from_iter(cut.gaps.iter().zip(&texts).map(unless_as_first_seen)) + ending;
        cut.index_of.insert(lookup_key, cut.skeletons.len());
        cut.skeletons.push(skeleton);
        self.cuts.truncate(MOST_CUTS - 1);
        self.cuts.insert(0, cut);
        Some(())
    }
}

impl Cut {
    #[inline]
    fn look_up(&self, line: &str, CutLine { values, unescaped, lookup_key }: &mut CutLine) -> Option<usize> {
        values.clear();
        unescaped.clear();
        lookup_key.clear();
        let mut done = 0;
        for gap in &self.gaps {
            let mut start = done + gap.first_seen.len();
            if !line[done..].starts_with(&gap.first_seen) {
                start = done + gap.key.find(&line.as_bytes()[done..])? + gap.key().len();
                lookup_key.push_str(&line[done..start]);
            }
            lookup_key.push_str(HOLE);
            let value;
            (value, done) = Literal::at(line, start, unescaped)?;
            values.push(value);
        }
        lookup_key.push_str(&line[done..]);
        self.index_of.get(lookup_key).copied()
    }
}

impl Gap {
    fn key(&self) -> &[u8] {
        self.key.needle()
    }
}

fn finder(key: &str) -> Finder<'static> {
    Finder::new(key).into_owned()
}
