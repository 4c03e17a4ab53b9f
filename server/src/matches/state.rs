use std::time::{Duration, Instant};

use parlor_games::{AnyGame, Illegal, Table};
use parlor_protocol::{
    Id, Level, Name, Occupant, Offer, Outcome, Ply, Reason, Record, Refusal, Seat, Update,
};

use super::{
    create::Fresh,
    log::{Change, Entry, Header},
};

/// A history reply stops at about this many bytes.
const HISTORY_BYTES: usize = 512 * 1024;

#[derive(Debug, Clone)]
pub struct Match {
    header: Header,
    table: Table,
    seats: [Occupant; 2],
    /// The last person in each seat. They alone may take it back from a computer.
    keepers: [Option<Name>; 2],
    rev: u32,
    /// A result that the rules did not give: a resignation, an agreement, a clock.
    ending: Option<Outcome>,
    ranked: bool,
    next: Option<Id>,
    /// As they stood at `since`.
    clocks_ms: Option<[u32; 2]>,
    since: Instant,
    /// Offers are not logged; one that a restart loses can be made again.
    offer: Option<Offer>,
    /// Since when each seat's person has had no connection in the match.
    away: [Option<Instant>; 2],
}

impl Match {
    /// Builds a match from its log. The clock on turn starts again at `now`, so downtime costs nobody.
    pub fn replay(header: Header, entries: &[Entry], now: Instant) -> Result<Self, Illegal> {
        let mut state = Self {
            table: Table::new(AnyGame::new(header.start())?, header.info.repetition),
            seats: header.seats.clone(),
            keepers: header.seats.each_ref().map(|seat| seat.person().cloned()),
            rev: 0,
            ending: None,
            ranked: header.ranked,
            next: None,
            clocks_ms: header.info.clock.map(|clock| [clock.base_ms; 2]),
            since: now,
            offer: None,
            away: [None; 2],
            header,
        };
        state.ranked &= state.seats.iter().all(|seat| seat.level().is_none())
            && state.table.outcome().is_none();
        entries
            .iter()
            .try_for_each(|entry| state.apply(entry, now))?;
        Ok(state)
    }

    /// Makes a change. It fails only on an entry that was not decided for this state.
    pub fn apply(&mut self, entry: &Entry, now: Instant) -> Result<(), Illegal> {
        let before = (self.table.ply(), self.result());
        match &entry.change {
            Change::Play(action) => self.table.play(*action)?,
            Change::Sit(seats) => self.sit(seats),
            Change::Rewind(ply, seats) => {
                self.table.rewind(*ply);
                self.ending = None;
                self.ranked = false;
                self.sit(seats);
            }
            Change::End(outcome) => self.ending = Some(*outcome),
            Change::Forfeit(outcome) => (self.ending, self.ranked) = (Some(*outcome), false),
            Change::Rematch(id) => self.next = Some(*id),
        }
        self.rev += u32::from(before != (self.table.ply(), self.result()));
        (self.clocks_ms, self.since, self.offer) = (entry.clocks_ms, now, None);
        Ok(())
    }

    fn sit(&mut self, seats: &[Occupant; 2]) {
        for seat in Seat::ALL
            .into_iter()
            .filter(|&seat| self.seats[seat] != seats[seat])
        {
            self.ranked &= self.seats[seat] == Occupant::Open && seats[seat].person().is_some();
            if let Some(name) = seats[seat].person() {
                self.keepers[seat] = Some(name.clone());
            }
        }
        self.seats.clone_from(seats);
    }

    pub fn id(&self) -> Id {
        self.header.id
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn rev(&self) -> u32 {
        self.rev
    }

    pub fn next(&self) -> Option<Id> {
        self.next
    }

    /// One for each seat of the game.
    pub fn seats(&self) -> &[Occupant] {
        &self.seats[..self.header.info.variant.game().seats()]
    }

    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.seats.iter().filter_map(Occupant::person)
    }

    pub fn is_seated(&self, name: &Name) -> bool {
        self.people().any(|person| person == name)
    }

    pub fn result(&self) -> Option<Outcome> {
        self.ending.or(self.table.outcome())
    }

    pub fn is_waiting(&self) -> bool {
        self.result().is_none() && self.seats().contains(&Occupant::Open)
    }

    /// The seat that must act now: none while a seat is open, or once there is a result.
    pub fn due(&self) -> Option<Seat> {
        (self.result().is_none() && !self.is_waiting()).then(|| self.table.game().turn())
    }

    pub fn is_between_people(&self) -> bool {
        matches!(&self.seats, [Occupant::Person(a), Occupant::Person(b)] if a != b)
    }

    pub fn is_between_computers(&self) -> bool {
        self.seats().iter().all(|seat| seat.level().is_some())
    }

    /// The second is open for ever in a game for one.
    pub fn both_seats(&self) -> &[Occupant; 2] {
        &self.seats
    }

    /// Who has lent this seat to a computer.
    pub fn lender(&self, seat: Seat) -> Option<&Name> {
        self.seats[seat].level().and(self.keepers[seat].as_ref())
    }

    /// The computer that must act now.
    pub fn computer_due(&self) -> Option<Level> {
        self.seats[self.due()?].level()
    }

    /// Whether it has a result that the rules did not give.
    pub fn was_ended_by_decision(&self) -> bool {
        self.ending.is_some()
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    pub fn set_offer(&mut self, offer: Option<Offer>) {
        self.offer = offer;
    }

    pub fn away_since(&self, seat: Seat) -> Option<Instant> {
        self.away[seat]
    }

    /// Notes which of the people seated have a connection in the match.
    pub fn note_absences(&mut self, is_present: impl Fn(&Name) -> bool, now: Instant) {
        for seat in Seat::ALL {
            let person = self.seats[seat].person();
            let is_absent = person.is_some_and(|name| !is_present(name));
            self.away[seat] = is_absent.then(|| self.away[seat].unwrap_or(now));
        }
    }

    /// Whether the result goes into the ratings, as things stand.
    pub fn is_rated(&self) -> bool {
        match self.result() {
            Some(_) => self.is_between_people() && self.is_ranked(),
            None if self.is_waiting() => self.ranked && self.seats().len() == 2,
            None => self.ranked && self.is_between_people(),
        }
    }

    /// A change together with the clocks as it leaves them.
    pub fn entry(&self, change: Change, now: Instant) -> Entry {
        let mut clocks_ms = self.clocks_ms(now);
        if let (Some(left), Some(clock)) = (&mut clocks_ms, self.header.info.clock) {
            let game = self.table.game();
            match change {
                Change::Play(action) if game.play(action).is_ok_and(|it| !it.is_mid_turn()) => {
                    left[game.turn()] = left[game.turn()].saturating_add(clock.increment_ms);
                }
                // A side whose flag has fallen could not play on.
                Change::Rewind(ply, _) => {
                    *left = left.map(|ms| {
                        if ply == 0 || ms == 0 {
                            clock.base_ms
                        } else {
                            ms
                        }
                    });
                }
                _ => {}
            }
        }
        Entry { change, clocks_ms }
    }

    /// The same game again, with new dice and the seats swapped.
    pub fn rematch(&self, fresh: Fresh) -> Result<Header, Refusal> {
        let mut seats = self.seats.clone();
        seats[..self.seats().len()].reverse();
        self.header.again(seats, fresh)
    }

    /// Whether the result goes into the ratings or, for a run, the leaderboard.
    pub fn is_ranked(&self) -> bool {
        self.ranked
            && self
                .result()
                .is_some_and(|result| match self.seats().len() {
                    1 => result.reason == Reason::Artifact,
                    _ => self.is_between_people() && (result.winner.is_some() || result.is_draw()),
                })
    }

    /// Whether a change would alter more than the position: who plays, or whether the match is over.
    pub fn alters_standing(&self, change: &Change) -> bool {
        match change {
            Change::Play(action) => self
                .table
                .preview(*action)
                .is_ok_and(|outcome| outcome.is_some()),
            Change::Rewind(_, seats) => self.result().is_some() || *seats != self.seats,
            Change::Rematch(_) => false,
            Change::Sit(_) | Change::End(_) | Change::Forfeit(_) => true,
        }
    }

    pub fn clocks_ms(&self, now: Instant) -> Option<[u32; 2]> {
        let mut clocks = self.clocks_ms?;
        if let Some(seat) = self.due() {
            let spent = now.saturating_duration_since(self.since).as_millis();
            clocks[seat] = clocks[seat].saturating_sub(spent.try_into().unwrap_or(u32::MAX));
        }
        Some(clocks)
    }

    /// The time left on the clock that is running.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        Some(Duration::from_millis(
            self.clocks_ms(now)?[self.due()?].into(),
        ))
    }

    /// Starts the present turn's clock afresh, after a pause that nobody is to pay for.
    pub fn restart_clock(&mut self, now: Instant) {
        self.since = now;
    }

    pub fn update(&self, now: Instant) -> Update {
        let (ply, result) = (self.table.ply(), self.result());
        Update {
            id: self.id(),
            rev: self.rev,
            ply,
            view: self.table.view_at(ply, result.is_none()),
            notes: if self.ending.is_some() {
                Vec::new()
            } else {
                self.table.notes_at(ply)
            },
            result,
            clocks_ms: self.clocks_ms(now),
        }
    }

    pub fn history(&self, from: u32, limit: u32) -> Vec<Ply> {
        let mut bytes = 0;
        let fits = |ply: &Ply| {
            bytes += 48 + 3 * ply.view.legal().len();
            bytes <= HISTORY_BYTES
        };
        self.table
            .plies(from)
            .take(limit as usize)
            .take_while(fits)
            .collect()
    }

    pub fn record(&self) -> Record {
        let scenario = if let AnyGame::Tribe(run) = self.table.game() {
            Some(run.scenario())
        } else {
            None
        };
        Record {
            id: self.id(),
            variant: self.header.info.variant,
            created: self.header.created,
            players: self
                .seats()
                .iter()
                .map(|seat| seat.to_string().into())
                .collect(),
            start: scenario
                .is_none()
                .then(|| self.table.game_at(0).position().into()),
            scenario,
            repetition: self.header.info.repetition,
            clock: self.header.info.clock,
            actions: self.table.actions().collect(),
            result: self.result(),
        }
    }
}
