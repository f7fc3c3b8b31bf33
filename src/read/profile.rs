//! What the start of a file makes of it.

use super::head::Hints;
use super::layout::{Layout, NoticesOf, Search, UNSTAMPED};
use crate::input::Boundary;
use crate::time::{Clock, Stamp};

/// PuTTY and Xshell stamp a saved session with the time at which it was saved.
const TERMINAL_MARKS: [&str; 3] = ["=~=~=", "[BEGIN] ", "[END] "];

#[derive(Clone, Debug)]
pub struct Profile {
    pub layout: &'static Layout,
    pub hints: Hints,
}

impl Profile {
    fn may_hold_other_layouts(&self) -> bool {
        self.layout.own_name.is_some() && !self.hints.has_its_layouts_name
    }

    pub fn search(&self) -> Search {
        if self.may_hold_other_layouts() { Search::Everything } else { (self.layout.search)(&self.hints) }
    }

    pub fn notices(&self) -> NoticesOf {
        if self.may_hold_other_layouts() { NoticesOf::Anyone } else { self.layout.notices }
    }

    /// A log in a pattern of its own that says nothing of a server is hardly ever one's.
    pub fn seems_an_applications(&self, may_guess: bool) -> bool {
        let Hints { has_client, is_short, system, is_named_for_a_server, .. } = self.hints;
        self.layout.is_custom() && !is_short && (has_client || may_guess && system.is_none() && !is_named_for_a_server)
    }

    /// The stamp of a line, unless it is a stray: a time in a request's body, or a start script's.
    pub fn own_stamp(&self, line: &str) -> Option<Stamp> {
        let usual = self.hints.usual_stamp.map(|usual| usual.clock);
        let is_usual = |stamp: &Stamp| {
            !matches!((usual, stamp.clock), (Some(Clock::Wall), Clock::Zoned(_)) | (Some(Clock::Zoned(_)), Clock::Wall))
        };
        let is_a_terminals = TERMINAL_MARKS.iter().any(|mark| line.starts_with(mark));
        Stamp::of_line(line.as_bytes()).map(|(stamp, _)| stamp).filter(|stamp| is_usual(stamp) && !is_a_terminals)
    }

    pub fn boundary(&self) -> Boundary {
        if self.layout.is_the_hosts() {
            return |_, _| true;
        }
        let among_pauses = self.hints.gc.as_ref().map(|gc| gc.boundary);
        self.layout.boundary.or(among_pauses).unwrap_or(|_, line| Stamp::of_line(line).is_some())
    }

    /// A long text with no stamp and no word of a broker at its start is no log of ours.
    pub fn is_foreign(&self) -> bool {
        self.layout == &UNSTAMPED && self.hints.system.is_none()
    }

    pub fn is_worth_reading(&self) -> bool {
        self.layout.skipped.is_none() && !self.is_foreign()
    }
}
