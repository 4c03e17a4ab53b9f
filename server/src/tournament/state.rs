//! A tournament's state and its changes. Who may ask for which is for the protocol's `Tournament::check` to say.

use std::{cmp::Reverse, time::Duration};

use parlor_protocol::{
    self as protocol, Clock, Code, Id, Name, Occupant, Outcome, Reason, Refusal, Seat, Text, text,
    tournament::{Format, Plan, Ruling, Stage, Status, most_rounds},
};

use super::{
    round::{Game, Pairing, Round},
    round_robin,
    standings::{Scoring, Totals},
    swiss::{self, Card},
};

const MOST_GAMES_A_PAIRING: u8 = 100;
/// It keeps a tournament's event below what a connection may leave unread.
const MOST_GAMES: usize = 4096;
const LONGEST_TITLE: usize = 40;
/// An unfinished tournament in which nothing has happened for this long is abandoned.
const LONGEST_IDLE: Duration = Duration::from_secs(14 * 86_400);

const fn most_players(format: Format) -> usize {
    match format {
        Format::RoundRobin => 64,
        Format::Swiss => 256,
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entrant {
    pub who: Occupant,
    pub status: Status,
    /// They entered after the first round was paired.
    pub is_late: bool,
}

impl Entrant {
    pub(super) fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }
}

/// A game that is to begin.
pub struct NextGame {
    pub seats: [Occupant; 2],
    pub seed: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tournament {
    pub id: Id,
    pub plan: Plan,
    pub organiser: Name,
    pub stage: Stage,
    pub paused: bool,
    pub cancelled: bool,
    pub entrants: Vec<Entrant>,
    /// Those whom an arbiter has put out.
    pub removed: Vec<Occupant>,
    pub rounds: Vec<Round>,
    /// Who sits the latest round out, but gets its bye only by coming while it lasts.
    pub unclaimed_bye: Option<usize>,
    pub scoring: Scoring,
    /// When it last changed, in seconds since 1970. The oldest stored ones do not have it.
    pub changed: Option<u64>,
    /// When it started, or else was opened. Nor do they have this.
    pub date: Option<u64>,
}

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Result<(), Refusal> {
    holds
        .then_some(())
        .ok_or_else(|| Code::BadRequest.because(otherwise))
}

/// A blank one is none.
fn checked_title(title: Option<Text>, what: &str) -> Result<Option<Text>, Refusal> {
    let title = title.filter(|title| !title.as_str().trim().is_empty());
    let fits = |title: &Text| title.as_str().chars().count() <= LONGEST_TITLE;
    require(
        title.as_ref().is_none_or(fits),
        format_args!("{what} has at most {LONGEST_TITLE} characters"),
    )?;
    Ok(title)
}

/// How it is made, and who is in it.
impl Tournament {
    pub fn new(id: Id, mut plan: Plan, organiser: Name) -> Result<Self, Refusal> {
        let (game, most) = (plan.terms.variant.game(), most_players(plan.format));
        require(game.seats() == 2, "a tournament needs a game for two")?;
        require(
            plan.players
                .is_none_or(|players| (2..=most).contains(&players.into())),
            format_args!("this format has 2 to {most} players"),
        )?;
        require(
            plan.rounds
                .is_none_or(|rounds| rounds > 0 && plan.format == Format::Swiss),
            "only a Swiss has a number of rounds to choose, from 1",
        )?;
        require(
            (1..=MOST_GAMES_A_PAIRING).contains(&plan.games),
            format_args!("a pairing has 1 to {MOST_GAMES_A_PAIRING} games"),
        )?;
        require(
            plan.size.is_none() || game == protocol::Game::Onitama,
            "only Onitama has a board size to choose",
        )?;
        plan.terms.clock.map(Clock::checked_even).transpose()?;
        let (title, season) = (plan.title.take(), plan.season.take());
        let mut tournament = Self {
            id,
            plan,
            organiser,
            stage: Stage::Open,
            paused: false,
            cancelled: false,
            entrants: Vec::new(),
            removed: Vec::new(),
            rounds: Vec::new(),
            unclaimed_bye: None,
            scoring: Scoring::SharedPlaces,
            changed: None,
            date: None,
        };
        tournament.retitle(title)?;
        tournament.set_season(season)?;
        tournament.check_size(tournament.plan.players.map_or(2, usize::from))?;
        Ok(tournament)
    }

    fn check_size(&self, players: usize) -> Result<(), Refusal> {
        let most = most_players(self.plan.format);
        if players > most {
            return Err(Code::Limit.because(format!("this format has at most {most} players")));
        }
        let games =
            self.rounds_for(players, players) * (players / 2) * usize::from(self.plan.games);
        if games > MOST_GAMES {
            return Err(Code::Limit.because(format!(
                "a tournament has at most {MOST_GAMES} games, and {players} players would make {games}"
            )));
        }
        Ok(())
    }

    pub fn retitle(&mut self, title: Option<Text>) -> Result<(), Refusal> {
        self.plan.title = checked_title(title, "a title")?;
        Ok(())
    }

    pub fn set_season(&mut self, name: Option<Text>) -> Result<(), Refusal> {
        let name = name.map(|name| text::squeeze(name.as_str()).into());
        self.plan.season = checked_title(name, "a season's name")?;
        Ok(())
    }

    /// Adds a player, or brings one back.
    pub fn enter(&mut self, who: Occupant) -> Result<(), Refusal> {
        if let Some(entrant) = self.entrants.iter_mut().find(|it| it.who == who) {
            if who.person().is_none() {
                return Err(Code::NotAllowed.because(format!("{who} has entered already")));
            }
            entrant.status = Status::Playing;
            return Ok(());
        }
        self.check_size(self.entrants.len() + 1)?;
        self.entrants.push(Entrant {
            who,
            status: Status::Playing,
            is_late: !self.rounds.is_empty(),
        });
        if self.plan.players.map(usize::from) == Some(self.entrants.len()) {
            self.start();
        }
        Ok(())
    }

    pub fn withdraw(&mut self, who: &Occupant) {
        if self.stage == Stage::Open {
            self.entrants.retain(|entrant| entrant.who != *who);
        } else if let Some(entrant) = self.entrants.iter_mut().find(|it| it.who == *who) {
            entrant.status = Status::Withdrawn;
        }
    }

    pub fn start(&mut self) {
        self.stage = Stage::Running;
    }

    /// Gives those who have one status, and who pass the test, another.
    pub fn mark(&mut self, from: Status, to: Status, test: impl Fn(&Name) -> bool) {
        for entrant in &mut self.entrants {
            if entrant.status == from && entrant.who.person().is_some_and(&test) {
                entrant.status = to;
            }
        }
    }
}

/// How it runs.
impl Tournament {
    pub fn people(&self) -> impl Iterator<Item = &Name> {
        let entrants = self.entrants.iter();
        entrants.filter_map(|entrant| entrant.who.person())
    }

    pub fn count(&self, status: Status) -> usize {
        let entrants = self.entrants.iter();
        entrants.filter(|it| it.status == status).count()
    }

    fn rounds_for(&self, players: usize, starters: usize) -> usize {
        let all_play_all = most_rounds(players);
        let for_one_winner = starters.max(2).next_power_of_two().ilog2() as usize;
        match self.plan.format {
            Format::RoundRobin => all_play_all,
            Format::Swiss => self
                .plan
                .rounds
                .map_or(for_one_winner, usize::from)
                .min(all_play_all),
        }
    }

    /// Latecomers do not make a Swiss longer, unless it was too small for the rounds that were chosen.
    pub(super) fn total_rounds(&self) -> usize {
        let starters = self.entrants.iter().filter(|entrant| !entrant.is_late);
        self.rounds_for(self.entrants.len(), starters.count())
    }

    pub fn games(&self) -> impl Iterator<Item = (&Game, [usize; 2])> {
        self.rounds.iter().flat_map(Round::games)
    }

    pub(super) fn games_mut(&mut self) -> impl Iterator<Item = (&mut Game, [usize; 2])> {
        let pairings = self.rounds.iter_mut().flat_map(|round| &mut round.pairings);
        pairings.flat_map(|pairing| {
            let seats = [0, 1].map(|game| pairing.seats(game));
            pairing.games.iter_mut().zip(seats.into_iter().cycle())
        })
    }

    /// The matches whose own results are still to come.
    pub fn pending(&self) -> Vec<Id> {
        let games = self.games().filter(|(game, _)| game.result.is_none());
        games.map(|(game, _)| game.id).collect()
    }

    /// Whether it is running, and every game of its latest round is over.
    pub fn is_between_rounds(&self) -> bool {
        let is_over = |pairing: &Pairing| {
            !pairing.is_playing() && pairing.games.len() >= self.plan.games.into()
        };
        let is_round_over = |round: &Round| round.pairings.iter().all(is_over);
        self.stage == Stage::Running && self.rounds.last().is_none_or(is_round_over)
    }

    /// `now` is in seconds since 1970.
    pub fn is_abandoned(&self, now: u64) -> bool {
        let is_stale = |changed| now.saturating_sub(changed) >= LONGEST_IDLE.as_secs();
        self.changed.is_some_and(is_stale) && self.pending().is_empty()
    }

    /// Takes a match's own result, and ends the tournament with its last one. It returns the people who have
    /// missed the game, and were not away before.
    pub fn record(&mut self, id: Id, result: Outcome, have_both_played: bool) -> Vec<Name> {
        let Some((game, players)) = self.games_mut().find(|(game, _)| game.id == id) else {
            return Vec::new();
        };
        let is_abandoned = result.reason == Reason::Abandoned;
        let was_removed = matches!(game.ruling, Some(Ruling::Forfeit(_)));
        game.result = Some(result);
        game.forfeited =
            !have_both_played && (is_abandoned || was_removed || result.reason == Reason::Timeout);
        let has_missed = |&seat: &Seat| match game.ruling {
            // An arbiter need not wait for a no-show's forfeit.
            Some(_) if !have_both_played => game.score(seat) == Some(0.0),
            Some(_) | None => (game.forfeited || is_abandoned) && result.winner != Some(seat),
        };
        let absent: Vec<Seat> = Seat::ALL.into_iter().filter(has_missed).collect();
        let absent = absent.into_iter().map(|seat| &self.entrants[players[seat]]);
        let newly = absent.filter(|entrant| entrant.is_playing());
        let away: Vec<Name> = newly.filter_map(|it| it.who.person().cloned()).collect();
        self.mark(Status::Playing, Status::Away, |name| away.contains(name));
        self.finish_if_complete();
        away
    }

    fn finish_if_complete(&mut self) {
        if self.is_between_rounds() && self.rounds.len() >= self.total_rounds() {
            self.finish();
        }
    }

    pub fn finish(&mut self) {
        (self.stage, self.paused) = (Stage::Finished, false);
    }

    /// The work of pairing the next round, which may be long. It needs two players, and ratings for a first round.
    pub fn draw(
        &self,
        rating: impl Fn(&Occupant) -> i32,
    ) -> Box<dyn FnOnce() -> Vec<[usize; 2]> + Send> {
        let (players, round) = (self.entrants.len(), self.rounds.len());
        match self.plan.format {
            Format::RoundRobin => Box::new(move || round_robin::pair(players, round)),
            Format::Swiss if round == 0 => {
                let mut seeds: Vec<usize> = self.playing().collect();
                seeds.sort_by_key(|&player| Reverse(rating(&self.entrants[player].who)));
                Box::new(move || swiss::seed(&seeds))
            }
            Format::Swiss => {
                let (cards, is_last) = (self.cards(), round + 1 >= self.total_rounds());
                Box::new(move || swiss::pair(&cards, is_last))
            }
        }
    }

    fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&player| self.entrants[player].is_playing())
    }

    /// Of those who are playing, best first.
    fn cards(&self) -> Vec<Card> {
        let mut cards = vec![Card::default(); self.entrants.len()];
        for round in &self.rounds {
            for &player in &round.byes {
                cards[player].had_free_point = true;
            }
            for Pairing { players, .. } in &round.pairings {
                for seat in Seat::ALL {
                    let card = &mut cards[players[seat]];
                    card.met.push(players[!seat]);
                    // An even number of games evens the seats out by itself.
                    card.seats
                        .extend((self.plan.games % 2 == 1).then_some(seat));
                }
            }
        }
        for (game, players) in self.games().filter(|(game, _)| game.counts_as_forfeit()) {
            for seat in Seat::ALL {
                cards[players[seat]].had_free_point |= game.score(seat) == Some(1.0);
            }
        }
        let rows = self.standings().into_iter();
        let rows = rows.filter(|row| self.entrants[row.player].is_playing());
        let complete = |Totals { player, points, .. }| Card {
            player,
            points,
            ..std::mem::take(&mut cards[player])
        };
        rows.map(complete).collect()
    }

    /// Adds a round with the pairs that [`draw`](Self::draw) found. A round robin keeps its pairs whoever has left, and
    /// [`walkover`](Self::walkover) then decides their games.
    pub fn begin_round(
        &mut self,
        mut pairs: Vec<[usize; 2]>,
        is_online: impl Fn(&Name) -> bool,
        mut seed: impl FnMut() -> u64,
    ) {
        let is_round_robin = self.plan.format == Format::RoundRobin;
        let may_sit_out = |player: &usize| match self.entrants[*player].status {
            Status::Playing => true,
            Status::Away | Status::Withdrawn => is_round_robin,
            Status::Removed => false,
        };
        let mut players = (0..self.entrants.len()).filter(may_sit_out);
        let sits_out = players.find(|player| !pairs.as_flattened().contains(player));
        pairs.retain(|pair| {
            pair.iter()
                .any(|&player| self.entrants[player].is_playing())
        });
        // In a round robin the bye is everyone's due, so whoever has played need not stay for it.
        let is_owed = |player: usize| is_round_robin && self.games_played()[player] > 0;
        let is_here = |player: usize| {
            let entrant = &self.entrants[player];
            entrant.is_playing() && entrant.who.person().is_none_or(&is_online)
        };
        let bye = sits_out.filter(|&player| is_here(player) || is_owed(player));
        self.unclaimed_bye = sits_out.filter(|_| bye.is_none());
        if let Some(player) = self
            .unclaimed_bye
            .filter(|&it| self.entrants[it].is_playing())
        {
            self.entrants[player].status = Status::Away;
        }
        let pairing = |players| Pairing {
            players,
            seed: seed(),
            games: Vec::new(),
        };
        self.rounds.push(Round {
            pairings: pairs.into_iter().map(pairing).collect(),
            byes: bye.into_iter().collect(),
        });
        self.finish_if_complete();
    }

    /// Gives the latest round's bye to its player, if they have come since it began.
    pub fn claim_bye(&mut self) {
        let has_come = |player: &mut usize| self.entrants[*player].is_playing();
        if let Some((player, round)) = self
            .unclaimed_bye
            .take_if(has_come)
            .zip(self.rounds.last_mut())
        {
            round.byes.push(player);
        }
    }

    /// Has `start` make the next match of each pairing that is ready for one, but only so many between computers. It
    /// says whether any is left waiting.
    pub fn begin_games<E>(
        &mut self,
        mut most_between_computers: usize,
        mut start: impl FnMut(NextGame) -> Result<Id, E>,
    ) -> Result<bool, E> {
        let round = self
            .rounds
            .last_mut()
            .filter(|_| self.stage == Stage::Running);
        let mut is_any_waiting = false;
        for pairing in round.into_iter().flat_map(|round| &mut round.pairings) {
            let number = pairing.games.len();
            if pairing.is_playing() || number >= self.plan.games.into() {
                continue;
            }
            let seats = pairing
                .seats(number)
                .map(|it| self.entrants[it].who.clone());
            if seats.iter().all(|who| who.person().is_none()) {
                let Some(left) = most_between_computers.checked_sub(1) else {
                    is_any_waiting = true;
                    continue;
                };
                most_between_computers = left;
            }
            let seed = pairing.deal(number);
            pairing
                .games
                .push(Game::new(start(NextGame { seats, seed })?));
        }
        Ok(is_any_waiting)
    }

    fn are_computers(&self, players: [usize; 2]) -> bool {
        players
            .iter()
            .all(|&player| self.entrants[player].who.person().is_none())
    }

    /// Whether two computers meet in the latest round.
    pub fn has_computers_paired(&self) -> bool {
        let mut pairings = self
            .rounds
            .last()
            .into_iter()
            .flat_map(|round| &round.pairings);
        pairings.any(|pairing| self.are_computers(pairing.players))
    }

    /// How many of the games that are being played have no person in them.
    pub fn computer_games(&self) -> usize {
        let pending = self.games().filter(|(game, _)| game.result.is_none());
        pending
            .filter(|&(_, players)| self.are_computers(players))
            .count()
    }

    /// How a game between these two ends unplayed, if one of them has left.
    pub fn walkover(&self, seats: &[Occupant]) -> Option<Outcome> {
        let is_playing = |who: &Occupant| {
            self.entrants
                .iter()
                .any(|it| it.who == *who && it.is_playing())
        };
        let winner = Seat::ALL
            .into_iter()
            .zip(seats)
            .find(|(_, who)| is_playing(who));
        (!seats.iter().all(is_playing)).then_some(Outcome {
            winner: winner.map(|(seat, _)| seat),
            reason: Reason::Abandoned,
        })
    }
}
