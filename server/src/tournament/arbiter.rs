//! An arbiter's orders, and those that an arbiter who also plays cannot give.

use parlor_protocol::{
    Code, Id, Name, Occupant, Outcome, Reason, Refusal, Seat,
    tournament::{Format, Ruling, Stage, Status},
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

    /// An arbiter's number as a player.
    fn number_of(&self, name: &Name) -> Option<usize> {
        let mut entrants = self.entrants.iter();
        entrants.position(|entrant| entrant.who.person() == Some(name))
    }

    /// An arbiter's own game, while it is not decided.
    pub fn game_of(&self, name: &Name) -> Option<Id> {
        let arbiter = self.number_of(name)?;
        let is_theirs = |(game, players): &(&Game, [usize; 2])| {
            !game.is_decided() && players.contains(&arbiter)
        };
        self.games().find(is_theirs).map(|(game, _)| game.id)
    }

    /// Refuses an order of an arbiter's that would turn this tournament into `next`, if it judges a game of their
    /// own. `under_way` is their game, if both have had a turn in it.
    pub fn check_impartial(
        &self,
        name: &Name,
        next: &Self,
        under_way: Option<Id>,
    ) -> Result<(), Refusal> {
        let Some(arbiter) = self.number_of(name).filter(|_| self.stage != Stage::Open) else {
            return Ok(());
        };
        for ((before, players), (after, _)) in self.games().zip(next.games()) {
            let Some(seat) = seat_of(arbiter, players) else {
                continue;
            };
            if after.score(seat).unwrap_or(0.0) > before.score(seat).unwrap_or(0.0) {
                return refuse("you cannot decide a game in your own favour");
            }
            if under_way == Some(before.id) && after.is_decided() {
                return refuse(
                    "you cannot call off a game that you are playing, so finish it first",
                );
            }
        }
        let mut games = self.games().zip(next.games());
        let overturns = games.any(|((before, _), (after, _))| {
            before.is_decided() && before.score(Seat::One) != after.score(Seat::One)
        });
        if overturns && next.rank(arbiter) < self.rank(arbiter) {
            return refuse("you cannot change a result so that it lifts your own place");
        }
        let is_put_out = |&player: &usize| {
            let [before, after] =
                [self, next].map(|it| it.entrants[player].status == Status::Removed);
            player != arbiter && after && !before
        };
        match (0..self.entrants.len()).find(is_put_out) {
            Some(player) => self.check_removal(next, arbiter, player),
            None => Ok(()),
        }
    }

    /// A player's place, and how many share it. Less is better.
    fn rank(&self, player: usize) -> (u32, usize) {
        let standings = self.standings();
        let own = standings.iter().find(|row| row.player == player);
        let own = own.and_then(|row| row.place).unwrap_or(u32::MAX);
        let places = standings.iter().filter_map(|row| row.place);
        (own, places.filter(|&place| place == own).count())
    }

    /// Refuses a removal that would bring the arbiter a win by forfeit, wipe out a loss, or lift them a place.
    fn check_removal(&self, next: &Self, arbiter: usize, player: usize) -> Result<(), Refusal> {
        let is_theirs =
            |players: &[usize; 2]| players.contains(&arbiter) && players.contains(&player);
        let mut pairings = self.rounds.iter().flat_map(|round| &round.pairings);
        let has_games_to_come = match pairings.rfind(|pairing| is_theirs(&pairing.players)) {
            Some(pairing) => pairing.games.len() < self.plan.games.into(),
            None => self.plan.format == Format::RoundRobin,
        };
        if has_games_to_come {
            return refuse("you cannot remove someone whom you have still to play");
        }

        let mut games = self.games().filter(|(_, players)| is_theirs(players));
        let has_dropped_points = games.any(|(game, players)| {
            seat_of(arbiter, players).and_then(|seat| game.score(seat)) != Some(1.0)
        });
        if has_dropped_points && next.struck()[player] && !self.struck()[player] {
            return refuse("you cannot have a game struck that you did not win");
        }

        let standings = self.standings();
        let place = |player| standings.iter().find(|row| row.player == player)?.place;
        if place(player).is_some_and(|theirs| theirs < place(arbiter).unwrap_or(u32::MAX)) {
            return refuse("you cannot remove someone who is ahead of you");
        }
        let most = standings.iter().map(|row| row.points).fold(0.0, f32::max);
        let leads = |player| {
            standings
                .iter()
                .any(|row| row.player == player && row.points == most)
        };
        if most > 0.0 && leads(player) && leads(arbiter) {
            return refuse("you cannot remove someone who shares the lead with you");
        }
        Ok(())
    }
}

fn refuse(why: &str) -> Result<(), Refusal> {
    Err(Code::NotAllowed.because(format!("{why}; only the server's owner can")))
}
