//! Who was in a group, and when.

use foldhash::HashMap;

use crate::model::{GroupSignal, Name, Sign};
use crate::time::{Instant, Span};

/// One stay of one member, as one process saw it.
#[derive(Clone, Copy)]
pub struct Life<'a> {
    /// `None` if it was there before the logs begin.
    pub joined: Option<&'a GroupSignal<'a>>,
    /// `None` if it is there when they end.
    pub left: Option<&'a GroupSignal<'a>>,
}

impl Life<'_> {
    pub fn span(&self) -> Span {
        let start = self.joined.map_or(Instant::MIN, |joined| joined.at());
        Span::new(start, self.left.map_or(Instant::MAX, |left| left.at()))
    }

    pub fn client(&self) -> Option<Name> {
        match self.joined?.sign {
            Sign::Joined { client, .. } => Some(client),
            _ => None,
        }
    }
}

/// Each member's stays in the group, from join to leave. Several lines about one join or leave count once.
pub fn lives<'a>(signals: impl IntoIterator<Item = &'a GroupSignal<'a>>) -> Vec<Life<'a>> {
    let mut lives: Vec<Life<'a>> = Vec::new();
    let mut latest: HashMap<Name, usize> = HashMap::default();
    for signal in signals {
        match signal.sign {
            Sign::Joined { member, .. } if latest.get(&member).is_none_or(|place| lives[*place].left.is_some()) => {
                latest.insert(member, lives.len());
                lives.push(Life { joined: Some(signal), left: None });
            }
            Sign::Left { member, .. } => {
                let place = *latest.entry(member).or_insert_with(|| {
                    lives.push(Life { joined: None, left: None });
                    lives.len() - 1
                });
                lives[place].left.get_or_insert(signal);
            }
            _ => {}
        }
    }
    lives
}
