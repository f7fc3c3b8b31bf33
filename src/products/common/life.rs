//! One server's life as a state machine. Every outage and failed start comes from here.
//!
//! Down needs proof: a line of its own, or the word of a peer or coordinator. What is only bounded stays a bound.

use crate::model::{Downtime, Stop};
use crate::time::{HOUR, Instant, MINUTE, Millis, SECOND, Span};

/// A downtime is given as exact if its start is known to within a tenth of its length.
const EXACT_TO_ONE_IN: Millis = 10;
/// From a server's first line to its "started" line, unless it has a store to recover.
pub const STARTING_TIME: Millis = 2 * MINUTE;
/// Longest plausible shutdown. Supervisors kill a server much sooner: systemd after 90 s, Kubernetes after 30 s.
const LONGEST_SHUTDOWN: Millis = 10 * MINUTE;
/// A second stop within this long is the same shutdown: someone who waits for one that hangs sends the signal again.
const SIGNALLED_AGAIN: Millis = HOUR;
/// How long a failed start goes on logging while it stops what it had started.
const WINDING_DOWN: Millis = MINUTE;
/// Longest gap between tries to start, by a supervisor or a person. After it, the server is simply down.
const NEXT_TRY: Millis = 15 * MINUTE;
/// Tolerance between a server's last line and a peer's noticing, which may come a moment before the line is written.
const CLOCK_SLACK: Millis = 2 * SECOND;
/// How long after its shutdown began a broker can still register.
const LATE_REGISTRATION: Millis = 5 * SECOND;
/// A broker that runs registers again within this (`registerNameServerPeriod`).
pub const REGISTRATION_PERIOD: Millis = 30 * SECOND;
/// Longest time for others to notice that a broker is down. Peers and name servers try it at least every 30 s.
const NOTICED_WITHIN: Millis = MINUTE;
/// A client that was sending connects again within this long of losing its connection.
const FIRST_TRY: Millis = 5 * SECOND;
/// A healthy Kafka broker can write nothing for this long.
const LONGEST_IDLING: Millis = HOUR;
/// Fewest refused connections after a log's end that show the server to be down.
pub const FEWEST_REFUSALS: usize = 3;

/// Something that bears on whether a server was running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// The first line of a run. `follows_on` if its file has the run before, and so would have its shutdown.
    Begins {
        follows_on: bool,
    },
    /// A start says how the run before it ended.
    Recovers {
        was_clean: bool,
    },
    JoinsNewCluster,
    Ready,
    FailsToStart,
    /// A line that only a server in service writes. It shows it running for that long before.
    Serves {
        for_the_last: Millis,
    },
    /// The last of the lines that it writes every second.
    Pulse,
    Logs,
    /// `ends_a_start` if a failed start logs the same and nothing else.
    Stops {
        ends_a_start: bool,
    },
    Dies(Stop),

    // What others say.
    AnnouncesStop,
    /// Its host killed it, or had no such process. `would_have_said` if it logs every orderly stop.
    FoundGone {
        would_have_said: bool,
    },
    Refuses {
        witness: usize,
        is_a_server: bool,
    },
    /// It told a name server that it was leaving.
    Unregisters {
        witness: usize,
    },
    /// Its connection to a name server closed without that.
    Disconnects {
        witness: usize,
    },
    Rejoins,
}

/// `T` is where it was read.
#[derive(Clone, Copy, Debug)]
pub struct Milestone<T> {
    pub at: Instant,
    pub sign: Sign,
    pub source: T,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outage<T> {
    pub stop: Stop,
    pub span: Span,
    pub downtime: Downtime,
    pub last_seen: Instant,
    pub source: T,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FailedStart<T> {
    /// Up to the next try.
    pub span: Span,
    /// A line says that it failed.
    pub is_stated: bool,
    pub source: T,
}

pub struct Life<T> {
    pub outages: Vec<Outage<T>>,
    pub failed_starts: Vec<FailedStart<T>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    NotKnown,
    Starting {
        since: Instant,
    },
    Running,
    /// Stopping or down.
    Stopped {
        since: Instant,
    },
    FailedToStart {
        at: Instant,
    },
}

/// An outage whose end is still to come.
#[derive(Clone, Copy)]
struct Open<T> {
    stop: Stop,
    source: T,
    last_seen: Option<Instant>,
    /// When it is known to have been down, before its next start.
    down_by: Option<Instant>,
    /// When that next start began.
    restarted: Option<Instant>,
    /// Later starts only know how the starts before them ended.
    is_judged: bool,
}

struct Machine<'m, T> {
    state: State,
    open: Option<Open<T>>,
    last_own: Option<&'m Milestone<T>>,
    /// Its first line, for as long as none has shown it in service.
    unproven_since: Option<Instant>,
    /// Those since its last line.
    refusals: Vec<&'m Milestone<T>>,
    /// When a server last failed to reach it although it went on to log.
    refused_while_alive: Option<Instant>,
    /// The same for anyone. A client whose clock is off, or that has a wrong address, is refused by a running server.
    missed_while_alive: Option<Instant>,
    /// The times of the lines that say how a start ended.
    outcomes: Vec<Instant>,
    life: Life<T>,
}

/// Works out a server's outages and failed starts. `milestones` are in order, and all the logs end at `horizon`.
pub fn follow<T: Copy>(milestones: &[Milestone<T>], horizon: Instant) -> Life<T> {
    let is_an_outcome = |sign| matches!(sign, Sign::Ready | Sign::FailsToStart | Sign::Stops { .. } | Sign::Dies(_));
    let mut machine = Machine {
        state: State::NotKnown,
        open: None,
        last_own: None,
        unproven_since: None,
        refusals: Vec::new(),
        refused_while_alive: None,
        missed_while_alive: None,
        outcomes: milestones.iter().filter(|each| is_an_outcome(each.sign)).map(|each| each.at).collect(),
        life: Life { outages: Vec::new(), failed_starts: Vec::new() },
    };
    milestones.iter().for_each(|milestone| machine.step(milestone));
    machine.finish(horizon)
}

impl<'m, T: Copy> Machine<'m, T> {
    fn step(&mut self, milestone: &'m Milestone<T>) {
        use State::{FailedToStart, NotKnown, Running, Starting, Stopped};
        let at = milestone.at;
        match (self.state, milestone.sign) {
            (_, Sign::Begins { follows_on }) => self.begin(milestone, follows_on),
            (_, Sign::Recovers { was_clean }) => self.recover(milestone, was_clean),
            (Starting { .. }, Sign::JoinsNewCluster) => self.leave_cluster(),
            (_, Sign::Ready) => self.become_ready(milestone),

            (FailedToStart { at: failed }, Sign::FailsToStart) if at - failed <= WINDING_DOWN => {}
            (_, Sign::FailsToStart) | (Starting { .. }, Sign::Dies(Stop::Halted)) => self.fail(milestone, true),
            (Starting { since }, Sign::Stops { ends_a_start: true }) if at - since <= STARTING_TIME => {
                self.fail(milestone, false);
            }
            // Stopped while it recovers from a crash, it has to begin that again.
            (Starting { .. }, Sign::Stops { .. }) if self.open.is_some_and(|open| open.stop == Stop::Unclean) => {
                self.fail(milestone, true)
            }
            (Starting { .. }, Sign::Stops { .. } | Sign::Dies(_)) => self.state = Stopped { since: at },

            (NotKnown | Running, Sign::Stops { .. } | Sign::AnnouncesStop) => self.stop(milestone, Stop::Orderly),
            (NotKnown | Running, Sign::Dies(stop)) => self.stop(milestone, stop),
            (Starting { .. }, Sign::FoundGone { .. }) => self.fail(milestone, false),
            (Running, Sign::FoundGone { would_have_said }) => {
                let stop = if would_have_said { Stop::BrokeOff } else { Stop::Unknown };
                (self.open, self.state) =
                    (Some(Open { restarted: None, ..self.unannounced(stop, milestone) }), Stopped { since: at });
            }
            (Stopped { since }, Sign::Stops { .. }) if at - since > SIGNALLED_AGAIN => {
                self.come_up(at - 1, Downtime::AtMost);
                self.stop(milestone, Stop::Orderly);
            }
            (FailedToStart { at: failed }, Sign::Stops { .. }) if at - failed > WINDING_DOWN => {
                self.outlive_failed_start(at - 1);
                self.stop(milestone, Stop::Orderly);
            }

            (NotKnown | Running, Sign::Serves { .. } | Sign::Pulse | Sign::Logs) => self.note_life(milestone),
            (_, Sign::Serves { .. } | Sign::Pulse) => self.serve_unannounced(milestone),

            (Stopped { since }, Sign::Rejoins) if at - since > LATE_REGISTRATION && !self.will_say_so(at) => {
                self.come_up(at, Downtime::Exact);
            }
            (NotKnown | Running, Sign::Rejoins) if !self.will_say_so(at) => self.refusals.clear(),
            (NotKnown | Running, Sign::Refuses { .. }) => self.refusals.push(milestone),
            _ => {}
        }
    }

    /// Whether all that it has logged may be the opening of the start that it makes `at` that time.
    fn is_only_starting(&self, at: Instant, within: Millis) -> bool {
        self.unproven_since.is_some_and(|first| first.is_dated() && at - first <= within)
    }

    fn note_life(&mut self, milestone: &'m Milestone<T>) {
        let first_line = if self.state == State::NotKnown { Some(milestone.at) } else { self.unproven_since };
        self.unproven_since = first_line.filter(|_| milestone.sign == Sign::Logs);
        let refuted = self.refusals.partition_point(|refusal| refusal.at < milestone.at - CLOCK_SLACK);
        self.missed_while_alive = self.refusals[..refuted].last().map(|refusal| refusal.at).or(self.missed_while_alive);
        let by_servers = self.refusals.drain(..refuted).filter(|refusal| is_from_a_server(refusal));
        self.refused_while_alive = by_servers.map(|refusal| refusal.at).next_back().or(self.refused_while_alive);
        // Other lines of the same moment do not make a pulse less exact.
        if self.last_own.is_none_or(|last| last.sign != Sign::Pulse || milestone.at - last.at > CLOCK_SLACK) {
            self.last_own = Some(milestone);
        }
        self.state = State::Running;
    }

    fn stop(&mut self, milestone: &Milestone<T>, stop: Stop) {
        let (source, at) = (milestone.source, Some(milestone.at));
        self.open = Some(Open { stop, source, last_seen: at, down_by: at, restarted: None, is_judged: false });
        self.state = State::Stopped { since: milestone.at };
    }

    fn begin(&mut self, milestone: &Milestone<T>, follows_on: bool) {
        if self.is_only_starting(milestone.at, CLOCK_SLACK) {
            self.last_own = None;
        } else if self.state == State::Running {
            self.open = Some(self.unannounced(if follows_on { Stop::BrokeOff } else { Stop::Unknown }, milestone));
        }
        if let Some(open) = &mut self.open {
            open.restarted.get_or_insert(milestone.at);
        }
        self.end_failed_start(milestone.at);
        self.state = State::Starting { since: milestone.at };
    }

    /// An outage that only the next start shows.
    fn unannounced(&self, stop: Stop, start: &Milestone<T>) -> Open<T> {
        let last_seen = self.last_own.map(|last| last.at);
        let by_pulse = self.last_own.filter(|last| last.sign == Sign::Pulse).map(|last| last.at);
        let down_by = by_pulse.or(self.first_refusal().map(|refusal| refusal.at.max(last_seen.unwrap_or(refusal.at))));
        Open { stop, source: start.source, last_seen, down_by, restarted: Some(start.at), is_judged: false }
    }

    /// The first of the latest run of refused connections. A server's is preferred to a client's, for its clock.
    fn first_refusal(&self) -> Option<&'m Milestone<T>> {
        let latest = self.refusals.chunk_by(|earlier, later| later.at - earlier.at <= NEXT_TRY).next_back()?;
        latest.iter().find(|refusal| is_from_a_server(refusal)).or(latest.first()).copied()
    }

    fn recover(&mut self, milestone: &Milestone<T>, was_clean: bool) {
        if !matches!(self.state, State::Starting { .. }) {
            self.begin(milestone, false);
        }
        let is_first_start = self.last_own.is_none() && self.life.failed_starts.is_empty();
        if self.open.is_none() && is_first_start && !was_clean {
            self.open = Some(self.unannounced(Stop::Unknown, milestone));
        }
        let Some(open) = self.open.as_mut().filter(|open| !open.is_judged) else { return };
        open.is_judged = true;
        let stop = if was_clean { Stop::Orderly } else { Stop::Unclean };
        if open.stop != stop && !matches!(open.stop, Stop::Halted | Stop::Killed) {
            (open.stop, open.source) = (stop, milestone.source);
        }
    }

    fn become_ready(&mut self, milestone: &'m Milestone<T>) {
        let says_it_again = self.state == State::Running
            && self.outcomes[..self.outcomes.partition_point(|at| *at < milestone.at)]
                .last()
                .is_some_and(|before| milestone.at - *before <= CLOCK_SLACK);
        if self.state == State::Running && !says_it_again && !self.is_only_starting(milestone.at, STARTING_TIME) {
            // Without its first line, the lines of this start cannot be told from those of the run before.
            self.open = Some(Open { last_seen: None, down_by: None, ..self.unannounced(Stop::Unknown, milestone) });
        }
        self.come_up(milestone.at, Downtime::Exact);
        self.last_own = Some(milestone);
    }

    /// Handles a sign that the server is in service although the lines about its start are in a missing file.
    fn serve_unannounced(&mut self, milestone: &'m Milestone<T>) {
        let at = milestone.at;
        let since = if let Sign::Serves { for_the_last } = milestone.sign { at - for_the_last } else { at };
        match self.state {
            _ if self.will_say_so(at) => return,
            State::Starting { since } => self.come_up(since, Downtime::AtLeast),
            State::Stopped { since: stop } if at - stop > LONGEST_SHUTDOWN => {
                self.come_up(if since > stop { since } else { at }, Downtime::AtMost);
            }
            State::FailedToStart { at: failed } if at - failed > WINDING_DOWN => self.outlive_failed_start(at),
            _ => return,
        }
        self.last_own = Some(milestone);
    }

    /// Marks the server as running again. If nothing showed it stopping, the failed start was a second copy beside it.
    fn outlive_failed_start(&mut self, at: Instant) {
        self.open.take_if(|open| matches!(open.stop, Stop::Unclean | Stop::BrokeOff | Stop::Unknown));
        self.state = State::Running;
        self.come_up(at, Downtime::AtMost);
    }

    fn will_say_so(&self, at: Instant) -> bool {
        self.outcomes.get(self.outcomes.partition_point(|outcome| *outcome < at)).is_some_and(|next| {
            // A shutdown that soon may as well end a run that was up.
            *next - at <= STARTING_TIME
        })
    }

    fn fail(&mut self, milestone: &Milestone<T>, is_stated: bool) {
        let began = if let State::Starting { since } = self.state { since } else { milestone.at };
        let span = Span::new(began, milestone.at);
        self.life.failed_starts.push(FailedStart { span, is_stated, source: milestone.source });
        self.open.iter_mut().for_each(|open| open.is_judged = true);
        self.state = State::FailedToStart { at: milestone.at };
    }

    fn end_failed_start(&mut self, next_try: Instant) {
        if let (State::FailedToStart { at }, Some(failed)) = (self.state, self.life.failed_starts.last_mut())
            && next_try - at <= NEXT_TRY
        {
            failed.span.end = next_try;
        }
    }

    fn leave_cluster(&mut self) {
        if let Some(open) = self.open.take() {
            let went = open.down_by.or(open.last_seen).or(open.restarted).unwrap_or_default();
            self.close(open, Span::point(went), Downtime::Replaced);
        }
    }

    /// Ends any outage at `back`. `end` is how its length would be bounded if its start were exact.
    fn come_up(&mut self, back: Instant, end: Downtime) {
        self.end_failed_start(back);
        self.state = State::Running;
        self.unproven_since = None;
        self.refusals.clear();
        let Some(open) = self.open.take() else { return };
        let is_close =
            |seen: Instant, down_by: Instant| down_by - seen <= CLOCK_SLACK + (back - down_by) / EXACT_TO_ONE_IN;
        let (went, start) = match (open.last_seen, open.down_by) {
            (Some(seen), Some(down_by)) if is_close(seen, down_by) => (down_by, Downtime::Exact),
            (_, Some(down_by)) if end != Downtime::AtMost => (down_by, Downtime::AtLeast),
            (Some(seen), _) => (seen, Downtime::AtMost),
            (None, _) => (open.restarted.unwrap_or(back), Downtime::Unknown),
        };
        // A start takes seconds, which hardly changes an upper bound.
        let downtime = if start == Downtime::Exact { end } else { start };
        self.close(open, Span::new(went, back), downtime);
    }

    fn close(&mut self, open: Open<T>, span: Span, downtime: Downtime) {
        let last_seen = open.last_seen.unwrap_or(span.start);
        self.life.outages.push(Outage { stop: open.stop, span, downtime, last_seen, source: open.source });
    }

    fn finish(mut self, horizon: Instant) -> Life<T> {
        self.end_failed_start(horizon);
        if let Some(open) = self.open.take().or_else(|| self.lost_at_the_end(horizon)).or_else(|| self.lost_unlogged())
        {
            let went = open.down_by.or(open.last_seen).or(open.restarted).unwrap_or(horizon);
            self.close(open, Span::new(went, horizon.max(went)), Downtime::NotBack);
        }
        self.life
    }

    /// A server that left no log is down if two of its peers kept being refused, and nobody saw it afterwards.
    fn lost_unlogged(&self) -> Option<Open<T>> {
        let first = self.first_refusal().filter(|_| self.state == State::NotKnown)?;
        let by_peers = self.refusals.iter().filter(|refusal| refusal.at >= first.at && is_from_a_server(refusal));
        let by_others = by_peers.filter(|refusal| refusal.sign != first.sign);
        (by_others.count() >= FEWEST_REFUSALS)
            .then(|| Open { restarted: None, ..self.unannounced(Stop::Unknown, first) })
    }

    /// The end of a log is an outage only if others lost the server just then, and had not before.
    fn lost_at_the_end(&self, horizon: Instant) -> Option<Open<T>> {
        let last = self.last_own.filter(|_| self.state == State::Running)?;
        let (first, has_pulse) = (self.first_refusal()?, last.sign == Sign::Pulse);
        let witness =
            |refusal: &Milestone<T>| if let Sign::Refuses { witness, .. } = refusal.sign { witness } else { 0 };
        let several_say_so = self.refusals.iter().any(|other| witness(other) != witness(first));
        let is_borne_out = self.refusals.len() >= FEWEST_REFUSALS
            && self.refusals.last().is_some_and(|latest| latest.at - last.at > 2 * CLOCK_SLACK);
        let was_always_refused = self.refused_while_alive.is_some_and(|then| last.at - then <= NOTICED_WITHIN);
        // A log is hardly copied in the very second in which a server loses its writer for good.
        let ends_with_its_pulse = has_pulse
            && is_from_a_server(first)
            && first.at - last.at <= CLOCK_SLACK
            && horizon - first.at > LATE_REGISTRATION;
        let was_reached_until_then = first.at - last.at <= FIRST_TRY
            && self.missed_while_alive.is_none_or(|then| last.at - then > NOTICED_WITHIN);
        let clients_agree = has_pulse && (several_say_so || was_reached_until_then);
        let is_proven = ends_with_its_pulse || ((is_from_a_server(first) || clients_agree) && is_borne_out);
        let is_timely = first.at - last.at <= if has_pulse { NOTICED_WITHIN } else { LONGEST_IDLING };
        if !is_proven || !is_timely || was_always_refused {
            return None;
        }
        // If it had been quiet for long, its log may have been copied before a shutdown.
        let stop = if first.at - last.at <= NOTICED_WITHIN { Stop::BrokeOff } else { Stop::Unknown };
        Some(Open { restarted: None, ..self.unannounced(stop, first) })
    }
}

fn is_from_a_server<T>(refusal: &Milestone<T>) -> bool {
    matches!(refusal.sign, Sign::Refuses { is_a_server: true, .. })
}

#[cfg(test)]
mod tests;
