//! Time in a match: its clocks, its pauses, and who is absent.

use std::time::{Duration, Instant};

use parlor_protocol::{Clock, Name, Occupant, Seat, millis};

use super::Match;
use crate::matches::{Change, Entry, clocks::FREE_TIME};

impl Match {
    /// A player is absent only on their own turn, and only from the later of its start and their leaving. In a game over
    /// days, nobody is.
    pub fn absent_since(&self, seat: Seat) -> Option<Instant> {
        self.away[seat].filter(|_| self.due() == Some(seat) && !self.header.info.is_over_days())
    }

    /// Whether the game waits for someone who is not there.
    pub fn has_absentee(&self) -> bool {
        Seat::ALL
            .into_iter()
            .any(|seat| self.absent_since(seat).is_some())
    }

    /// Whether this seat's player has been in the match at any time.
    pub fn has_come(&self, seat: Seat) -> bool {
        self.has_come[seat] || (self.table.ply() > 0 && seat != self.table.game().turn())
    }

    /// Notes which of the people seated have a connection in the match.
    pub fn note_absences(&mut self, is_present: impl Fn(&Name) -> bool, now: Instant) {
        for seat in Seat::ALL {
            let person = self.seats[seat].person();
            let is_absent = person.is_some_and(|name| !is_present(name));
            self.away[seat] = is_absent.then(|| self.away[seat].unwrap_or(now));
            self.has_come[seat] |= !is_absent;
        }
        if self.awaits_player && self.due().is_none_or(|seat| self.away[seat].is_none()) {
            self.awaits_player = false;
            self.set_free_time(self.free_time(now).min(self.free_time_of_turn()), now);
        }
    }

    /// Lets the clock on turn stand until its player is back, for this long at the most.
    pub fn await_player(&mut self, patience: Duration, now: Instant) {
        self.awaits_player = true;
        self.set_free_time(self.free_time(now).max(patience), now);
    }

    /// What the present turn began with.
    pub(super) fn free_time_of_turn(&self) -> Duration {
        FREE_TIME * u32::from(!self.have_both_played())
    }

    fn set_free_time(&mut self, free: Duration, now: Instant) {
        let running = self.running();
        if let Some(clocks) = &mut self.clocks {
            clocks.set(clocks.read(running, now), free, now);
        }
    }

    /// A change together with the clocks as it leaves them.
    pub fn entry(&self, change: Change, now: Instant) -> Entry {
        let (Some(clocks), Some(clock)) = (&self.clocks, self.header.info.clock) else {
            let clocks_ms = None;
            return Entry { change, clocks_ms };
        };
        let (game, mut left) = (self.table.game(), clocks.read(self.running(), now));
        if let Change::Rewind(ply, _) = change {
            left = clocks.at_ply(ply);
        } else if let Change::Sit(seats) = &change {
            // Whoever is first to play a side has all of its time, whoever sat there before.
            for seat in Seat::ALL {
                if self.seats[seat] == Occupant::Open
                    && seats[seat] != Occupant::Open
                    && !self.has_had_turn(seat)
                {
                    left[seat] = clock.base_ms(seat);
                }
            }
        } else if let Change::Gift(seat) = change {
            left[seat] = left[seat].saturating_add(millis(Clock::GIFT));
        } else if let Change::Play(action) = change
            && game.play(action).is_ok_and(|after| !after.is_mid_turn())
        {
            left[game.turn()] = clock.after_turn(game.turn(), left[game.turn()]);
        }
        let clocks_ms = Some(left);
        Entry { change, clocks_ms }
    }

    /// The seat whose clock runs.
    fn running(&self) -> Option<Seat> {
        self.due().filter(|_| !self.paused)
    }

    pub fn clocks_ms(&self, now: Instant) -> Option<[u32; 2]> {
        Some(self.clocks.as_ref()?.read(self.running(), now))
    }

    /// How long until the running clock's flag falls.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        Some(self.clocks.as_ref()?.until_flag(self.running()?, now))
    }

    /// How much longer the clock on turn stands still.
    pub fn free_time(&self, now: Instant) -> Duration {
        let clocks = self.clocks.as_ref();
        clocks.map_or(Duration::ZERO, |clocks| clocks.free(self.running(), now))
    }

    /// Has the flag on turn fall after this long, for a turn that began before the match was replayed.
    pub fn set_time_left(&mut self, left: Duration, now: Instant) {
        if let Some((seat, clocks)) = self.due().zip(self.clocks.as_mut()) {
            let mut left_ms = clocks.read(None, now);
            left_ms[seat] = left_ms[seat].min(millis(left));
            let free = left.saturating_sub(Duration::from_millis(left_ms[seat].into()));
            clocks.set(left_ms, free, now);
        }
    }

    /// Starts the present turn's clock afresh, after a wait that nobody is to pay for.
    pub fn restart_clock(&mut self, now: Instant) {
        self.clocks.iter_mut().for_each(|it| it.restart(now));
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        if paused != self.paused {
            self.set_free_time(self.free_time(now), now);
        }
        self.paused = paused;
    }

    /// Gives this seat's player back the time that their actions spend on the network.
    pub fn allow_for(&mut self, seat: Seat, round_trip: Duration) {
        if let Some(clocks) = &mut self.clocks {
            clocks.allow_for(seat, round_trip);
        }
    }
}
