//! A match: its seats, its game and its result, as its log has made them.

mod timing;
mod views;

use std::time::Instant;

use parlor_games::{AnyGame, Illegal, Table};
use parlor_protocol::{Id, Lapse, Level, Name, Occupant, Offer, Outcome, Reason, Refusal, Seat};

use super::{
    clocks::Clocks,
    create::Fresh,
    log::{Change, Entry, Header},
};
use crate::{
    rating::BestRuns,
    store::{Form, Renaming},
};

/// A rated game in which one player gave up their seat, and so lost it in the ratings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Concession {
    pub players: [Name; 2],
    pub loser: Seat,
}

/// The players' ratings before a game, and what it did to them if it was rated. Both are by seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameRatings {
    pub before: [Option<i32>; 2],
    pub changes: Option<[i32; 2]>,
}

#[derive(Debug, Clone)]
pub struct Match {
    header: Header,
    table: Table,
    seats: [Occupant; 2],
    /// Whose each seat is: the person in it, or the one who lent it to a computer.
    holders: [Option<Name>; 2],
    rev: u32,
    /// The length of its log.
    entries: u32,
    /// A result that the rules did not give: a resignation, an agreement, a clock.
    ending: Option<Outcome>,
    ranked: bool,
    concession: Option<Box<Concession>>,
    next: Option<Id>,
    lapse: Option<Lapse>,
    /// The computers that an undo or a reset has taken out of their seats, until the next action.
    unseated: [Option<Level>; 2],
    clocks: Option<Clocks>,
    /// The rest is not logged. While it is paused, no clock runs.
    paused: bool,
    /// One that a restart loses can be made again.
    offer: Option<Offer>,
    /// For each seat: who has made offers and changes of seat from it since the last action, and how many.
    requests: [Option<(Name, u8)>; 2],
    /// After a restart, until the player on turn is back.
    awaits_player: bool,
    /// Since when each seat's person has had no connection in the match, or since the turn began if that is later.
    away: [Option<Instant>; 2],
    has_come: [bool; 2],
    /// Stored beside the log.
    ratings: Option<GameRatings>,
    /// For a finished run, from the leaderboard.
    best: Option<Box<BestRuns>>,
}

impl Match {
    /// Builds a match from its log. The clock on turn starts again at `now`, so downtime costs nobody.
    pub fn replay(header: Header, entries: &[Entry], now: Instant) -> Result<Self, Illegal> {
        let mut state = Self {
            table: Table::new(AnyGame::new(header.start())?, header.info.repetition),
            seats: header.seats.clone(),
            holders: header.seats.each_ref().map(|seat| seat.person().cloned()),
            rev: 0,
            entries: 0,
            ending: None,
            ranked: header.ranked,
            concession: None,
            next: None,
            lapse: None,
            unseated: [None; 2],
            clocks: header.info.clock.map(|clock| Clocks::new(clock, now)),
            paused: false,
            offer: None,
            requests: [None, None],
            awaits_player: false,
            away: [None; 2],
            has_come: [false; 2],
            ratings: None,
            best: None,
            header,
        };
        state.ranked &= state.seats.iter().all(|seat| seat.level().is_none())
            && state.table.outcome().is_none()
            && !state.is_open_to_scouting();
        entries
            .iter()
            .try_for_each(|entry| state.apply(entry, now))?;
        Ok(state)
    }

    /// Makes a change. It fails only on an entry that was not decided for this state.
    pub fn apply(&mut self, entry: &Entry, now: Instant) -> Result<(), Illegal> {
        let before = (self.table.ply(), self.result());
        let (was_due, mut free) = (self.due(), self.free_time(now));
        match &entry.change {
            Change::Play(action) => {
                self.table.play(*action)?;
                self.unseated = [None; 2];
                self.requests = [None, None];
            }
            Change::Sit(seats) => self.sit(seats),
            Change::Practise(seats) => {
                self.ranked = false;
                self.sit(seats);
            }
            Change::Rewind(ply, seats) => {
                // A game that has ended stays on the records as a copy, and its concession with it.
                self.concession.take_if(|_| before.1.is_some());
                self.table.rewind(*ply);
                self.ending = None;
                self.ranked = false;
                let before = self.seats.each_ref().map(Occupant::level);
                self.sit(seats);
                for seat in Seat::ALL {
                    if before[seat].is_some() && seats[seat].level().is_none() {
                        self.unseated[seat] = before[seat];
                    }
                }
            }
            Change::End(outcome) => {
                self.ending = Some(*outcome);
                self.requests = [None, None];
            }
            Change::Forfeit(outcome) => (self.ending, self.ranked) = (Some(*outcome), false),
            Change::Gift(_) => self.ranked = false,
            Change::Rematch(id) => self.next = Some(*id),
            Change::Lapse(lapse) => {
                self.ending = Some(Outcome::no_winner(Reason::Aborted));
                self.lapse = Some(*lapse);
            }
        }
        self.rev += u32::from(before != (self.table.ply(), self.result()));
        self.entries = self.entries.saturating_add(1);
        self.offer = None;
        if self.due() != was_due || self.table.ply() < before.0 {
            self.away = self.away.map(|since| since.and(Some(now)));
        }

        let has_moved = matches!(entry.change, Change::Play(_) | Change::Rewind(..));
        let is_taken_up = was_due.is_none() && matches!(entry.change, Change::Sit(_));
        if (has_moved || is_taken_up) && self.clocks.is_some() && !self.table.game().is_mid_turn() {
            free = self.free_time_of_turn();
        }
        if let (Some(clocks), Some(left_ms)) = (&mut self.clocks, entry.clocks_ms) {
            clocks.set(left_ms, free, now);
            if has_moved {
                clocks.mark(self.table.ply());
            }
        }
        Ok(())
    }

    fn sit(&mut self, seats: &[Occupant; 2]) {
        for seat in Seat::ALL {
            if self.seats[seat] == seats[seat] {
                continue;
            }
            self.unseated[seat] = None;
            if let [Occupant::Person(first), Occupant::Person(second)] = &self.seats
                && first != second
                && self.ranked
                && self.have_both_played()
            {
                self.concession = Some(Box::new(Concession {
                    players: [first.clone(), second.clone()],
                    loser: seat,
                }));
            }
            // A game is for the ratings only if each side is played by one person throughout.
            self.ranked &= match (&self.seats[seat], &seats[seat]) {
                (Occupant::Open, Occupant::Person(_)) => true,
                (Occupant::Person(_), Occupant::Open) => !self.has_had_turn(seat),
                _ => false,
            };
            match &seats[seat] {
                Occupant::Person(name) => self.holders[seat] = Some(name.clone()),
                Occupant::Open => self.holders[seat] = None,
                Occupant::Computer(_) => {}
            }
        }
        self.seats.clone_from(seats);
        self.ranked &= !self.is_open_to_scouting();
    }

    /// Whether a seat is this person's, also while it is lent to a computer.
    pub fn is_holder(&self, name: &Name) -> bool {
        Seat::ALL
            .into_iter()
            .any(|seat| self.holder(seat) == Some(name))
    }

    fn has_had_turn(&self, seat: Seat) -> bool {
        self.have_both_played() || (self.table.ply() > 0 && seat != self.table.game().turn())
    }

    /// Whoever takes an expedition's open seat may have solved a copy first. A daily one is hidden from them.
    fn is_open_to_scouting(&self) -> bool {
        self.header.expedition().is_some()
            && self.header.daily.is_none()
            && self.seats[Seat::One] == Occupant::Open
    }

    /// Whether a [`rename`](Self::rename) of this name would change it.
    pub fn mentions(&self, name: &Name) -> bool {
        let Header { info, seats, .. } = &self.header;
        let first = seats.iter().filter_map(Occupant::person);
        let named = self
            .holders
            .iter()
            .chain([&info.owner, &info.invited])
            .flatten();
        let conceded = self.concession.iter().flat_map(|it| &it.players);
        first.chain(named).chain(conceded).any(|it| it == name)
    }

    /// Does here what the store has done to its header and its log.
    pub fn rename(&mut self, renaming: &Renaming) {
        self.header.rename(renaming);
        self.seats.rename(renaming);
        self.holders.rename(renaming);
        self.concession
            .iter_mut()
            .for_each(|it| it.players.rename(renaming));
        self.offer
            .iter_mut()
            .for_each(|it| it.from.rename(renaming));
        self.requests
            .iter_mut()
            .flatten()
            .for_each(|it| it.0.rename(renaming));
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

    pub fn lapse(&self) -> Option<Lapse> {
        self.lapse
    }

    pub fn unseated(&self) -> [Option<Level>; 2] {
        self.unseated
    }

    /// Whether a seat is open, and nothing has been played.
    pub fn is_unbegun(&self) -> bool {
        self.table.ply() == 0 && self.seats().contains(&Occupant::Open)
    }

    /// The person whose answer to a challenge is awaited.
    pub fn challenged(&self) -> Option<&Name> {
        let invited = self.header.info.invited.as_ref()?;
        let stands = self.is_unbegun() && self.result().is_none() && !self.is_seated(invited);
        stands.then_some(invited)
    }

    /// One for each seat of the game.
    pub fn seats(&self) -> &[Occupant] {
        &self.seats[..self.header.info.variant.game().seats()]
    }

    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.seats.iter().filter_map(Occupant::person)
    }

    /// Those who sit in it, while it is being played.
    pub fn playing(&self) -> impl Iterator<Item = &Name> {
        self.people().filter(|_| self.due().is_some())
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
        self.seats[seat].level().and(self.holder(seat))
    }

    /// Whose seat this is: the person in it, or the one who lent it to a computer.
    pub fn holder(&self, seat: Seat) -> Option<&Name> {
        self.holders[seat].as_ref()
    }

    /// The holders of the seats, if they are two people.
    pub fn rivals(&self) -> Option<[&Name; 2]> {
        let (first, second) = (self.holder(Seat::One)?, self.holder(Seat::Two)?);
        (first != second).then_some([first, second])
    }

    pub fn concession(&self) -> Option<&Concession> {
        self.concession.as_deref()
    }

    /// Whether each side has finished a turn.
    pub fn have_both_played(&self) -> bool {
        let begun = self.table.turn_starts().take(3).count();
        begun >= 2 + usize::from(self.table.game().is_mid_turn())
    }

    /// How much longer the log is than the game that stands.
    pub fn detours(&self) -> u32 {
        self.entries.saturating_sub(self.table.ply())
    }

    /// The offers and changes of seat that this person has made since the last action.
    pub fn requests_of(&self, who: &Name) -> u8 {
        let mut counts = self.requests.iter().flatten();
        counts.find(|it| it.0 == *who).map_or(0, |it| it.1)
    }

    pub fn count_request(&mut self, who: &Name) {
        if let Some(seat) = self.seat_held_by(who) {
            let count = self.requests_of(who).saturating_add(1);
            self.requests[seat] = Some((who.clone(), count));
        }
    }

    fn seat_held_by(&self, who: &Name) -> Option<Seat> {
        let mut seats = Seat::ALL.into_iter();
        seats.find(|&seat| self.holder(seat) == Some(who))
    }

    /// The person who must act now.
    pub fn awaited(&self) -> Option<&Name> {
        self.seats[self.due()?].person()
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

    /// The players' ratings, once the game has changed them or has ended.
    pub fn ratings(&self) -> Option<GameRatings> {
        self.ratings
    }

    pub fn set_ratings(&mut self, ratings: GameRatings) {
        self.ratings = Some(ratings);
    }

    pub fn set_best(&mut self, best: BestRuns) {
        self.best = Some(Box::new(best));
    }

    /// Whether the result would count, as things stand.
    pub(super) fn may_count(&self) -> bool {
        self.ranked
    }

    /// Whether it is a run that is still on its way to a leaderboard.
    pub fn is_ranked_run(&self) -> bool {
        self.ranked && self.seats().len() == 1 && self.result().is_none()
    }

    /// Whether the result goes into the ratings, as things stand.
    pub fn is_rated(&self) -> bool {
        match self.result() {
            Some(_) => self.is_between_people() && self.is_ranked(),
            None if self.is_waiting() => self.ranked && self.seats().len() == 2,
            None => self.ranked && self.is_between_people(),
        }
    }

    /// The same game again, with new dice and the seats swapped. Two rivals both play it in person.
    pub fn rematch(&self, asker: &Name, fresh: Fresh) -> Result<Header, Refusal> {
        let mut seats = match self.rivals() {
            Some(rivals) => rivals.map(|name| Occupant::Person(name.clone())),
            None => self.seats.clone(),
        };
        // A run that was lent to the autopilot is its player's again.
        if self.seats().len() == 1 && self.seat_held_by(asker).is_some() {
            seats[Seat::One] = Occupant::Person(asker.clone());
        }
        seats[..self.seats().len()].reverse();
        let mut header = self.header.again(seats, fresh)?;
        // A creator who has given up their seat is not to answer for what others go on to play.
        if let Some(owner) = &mut header.info.owner
            && self.seat_held_by(owner).is_none()
        {
            *owner = asker.clone();
        }
        Ok(header)
    }

    /// Whether the result goes into the ratings or, for a run, the leaderboard.
    pub fn is_ranked(&self) -> bool {
        let Some(result) = self.result().filter(|_| self.ranked) else {
            return false;
        };
        match self.seats().len() {
            1 => result.reason == Reason::Artifact,
            _ => {
                let is_decided = result.winner.is_some() || result.is_draw();
                is_decided && self.is_between_people() && self.have_both_played()
            }
        }
    }

    /// Whether a change would alter more than the position: who plays, or whether the match is over.
    pub fn has_effects(&self, change: &Change) -> bool {
        match change {
            Change::Play(action) => self
                .table
                .preview(*action)
                .is_ok_and(|outcome| outcome.is_some()),
            Change::Rewind(_, seats) => self.result().is_some() || *seats != self.seats,
            Change::Rematch(_) | Change::Gift(_) => false,
            Change::Sit(_)
            | Change::Practise(_)
            | Change::End(_)
            | Change::Forfeit(_)
            | Change::Lapse(_) => true,
        }
    }
}
