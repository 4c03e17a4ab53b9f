//! An arbiter's orders, and those that an organiser who also plays cannot give.

use parlor_protocol::{
    Code, Id, Occupant, Outcome, Reason, Refusal, Seat,
    tournament::{Ruling, Stage, Status},
};

use super::{round::Game, state::Tournament};

const MOST_REMOVED: usize = 256;

/// Where a player is in a list. A name is found in any spelling.
fn find<'a>(list: impl Iterator<Item = &'a Occupant> + Clone, who: &Occupant) -> Option<usize> {
    list.clone().position(|other| other == who).or_else(|| {
        let key = who.person()?.key();
        list.clone()
            .position(|other| other.person().is_some_and(|name| name.key() == key))
    })
}

fn seat_of(player: usize, players: [usize; 2]) -> Option<Seat> {
    Seat::ALL.into_iter().find(|&seat| players[seat] == player)
}

impl Tournament {
    /// The games that are being played count for nobody.
    pub fn cancel(&mut self) {
        for (game, _) in self.games_mut() {
            game.result
                .get_or_insert(Outcome::no_winner(Reason::Aborted));
        }
        self.cancelled = true;
        self.finish();
    }

    pub fn rule(&mut self, id: Id, winner: Option<Seat>) -> Result<(), Refusal> {
        let unknown =
            Code::NoSuchMatch.because(format!("{id} is no game of tournament {}", self.id));
        let (game, _) = self
            .games_mut()
            .find(|(game, _)| game.id == id)
            .ok_or(unknown)?;
        game.ruling = Some(winner.map_or(Ruling::Draw, Ruling::Win));
        Ok(())
    }

    pub fn rulings(&self) -> impl Iterator<Item = (Id, Ruling)> {
        self.games()
            .filter_map(|(game, _)| Some((game.id, game.ruling?)))
    }

    /// A game that they are playing is ruled a forfeit.
    pub fn remove(&mut self, who: &Occupant) -> Result<(), Refusal> {
        let unknown = || Code::NotFound.because(format!("{who} is not in this tournament"));
        let player = find(self.entrants.iter().map(|it| &it.who), who).ok_or_else(unknown)?;
        let who = self.entrants[player].who.clone();
        // A computer does not come back by itself.
        let needs_barring = who.person().is_some() || self.stage != Stage::Open;
        if needs_barring && !self.removed.contains(&who) {
            if self.removed.len() >= MOST_REMOVED {
                return Err(Code::Limit.because(format!("at most {MOST_REMOVED} can be removed")));
            }
            self.removed.push(who);
        }
        if self.stage == Stage::Open {
            self.entrants.remove(player);
            return Ok(());
        }
        self.entrants[player].status = Status::Removed;
        for (game, players) in self.games_mut().filter(|(game, _)| !game.is_decided()) {
            game.ruling = seat_of(player, players).map(|seat| Ruling::Forfeit(!seat));
        }
        Ok(())
    }

    /// One who was removed before the start must enter again.
    pub fn readmit(&mut self, who: &Occupant) -> Result<(), Refusal> {
        let unknown = || Code::NotFound.because(format!("{who} has not been removed"));
        let place = find(self.removed.iter(), who).ok_or_else(unknown)?;
        let who = self.removed.remove(place);
        if let Some(entrant) = self.entrants.iter_mut().find(|it| it.who == who) {
            entrant.status = Status::Playing;
        }
        Ok(())
    }

    /// The organiser's number as a player.
    fn organiser_playing(&self) -> Option<usize> {
        let mut entrants = self.entrants.iter();
        entrants.position(|entrant| entrant.who.person() == Some(&self.organiser))
    }

    /// The organiser's own game, while it is not decided.
    pub fn organisers_game(&self) -> Option<Id> {
        let organiser = self.organiser_playing()?;
        let is_theirs = |(game, players): &(&Game, [usize; 2])| {
            !game.is_decided() && players.contains(&organiser)
        };
        self.games().find(is_theirs).map(|(game, _)| game.id)
    }

    /// Refuses an order of the organiser's that would turn this tournament into `next`, if it judges a game of their
    /// own. `under_way` is their game, if both have had a turn in it.
    pub fn check_impartial(&self, next: &Self, under_way: Option<Id>) -> Result<(), Refusal> {
        let Some(organiser) = self.organiser_playing().filter(|_| !self.rounds.is_empty()) else {
            return Ok(());
        };
        let refuse =
            |why| Err(Code::NotAllowed.because(format!("{why}; only the server's owner can")));
        let (was_struck, is_struck) = (self.struck(), next.struck());
        let is_put_out = |player: usize| {
            let [before, after] =
                [self, next].map(|it| it.entrants[player].status == Status::Removed);
            after && !before
        };
        for ((before, players), (after, _)) in self.games().zip(next.games()) {
            let Some(seat) = seat_of(organiser, players) else {
                continue;
            };
            let (score, opponent) = (before.score(seat), players[!seat]);
            if after.score(seat).unwrap_or(0.0) > score.unwrap_or(0.0) {
                return refuse("you cannot decide a game in your own favour");
            }
            if under_way == Some(before.id) && after.is_decided() {
                return refuse(
                    "you cannot call off a game that you are playing, so finish it first",
                );
            }
            if is_put_out(opponent)
                && is_struck[opponent]
                && !was_struck[opponent]
                && score != Some(1.0)
            {
                return refuse("you cannot have a game struck that you did not win");
            }
        }
        // The rest of a pairing's games would be won by forfeit.
        for pairing in self.rounds.iter().flat_map(|round| &round.pairings) {
            let opponent = seat_of(organiser, pairing.players).map(|seat| pairing.players[!seat]);
            if pairing.games.len() < self.plan.games.into() && opponent.is_some_and(is_put_out) {
                return refuse("you cannot remove your own opponent");
            }
        }
        Ok(())
    }
}
