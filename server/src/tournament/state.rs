//! A tournament's state and its changes. Who may ask for which is for the protocol's `Tournament::check` to say.

use std::{cmp::Reverse, time::Duration};

use parlor_protocol::{
    self as protocol, Clock, Code, Id, Name, Occupant, Outcome, Reason, Refusal, Seat, Text,
    tournament::{
        self as shown, Board, Format, Plan, Ruling, Stage, Standing, Status, TournamentInfo,
    },
};

use super::{
    round::{Game, Pairing, Round},
    round_robin,
    standings::{Crosstable, TieBreaks, Totals},
    swiss::{self, Card},
};

const MOST_GAMES_A_PAIRING: u8 = 100;
/// It keeps a tournament's event below what a connection may leave unread.
const MOST_GAMES: usize = 4096;
const MOST_REMOVED: usize = 256;
const LONGEST_TITLE: usize = 40;
/// Every tournament has a clock, or one idle player could hold up everyone.
const DEFAULT_CLOCK: Clock = Clock::new(300, 3);
/// An unfinished tournament in which nothing has happened for this long is abandoned.
const LONGEST_IDLE: Duration = Duration::from_secs(14 * 86_400);

const fn most_players(format: Format) -> usize {
    match format {
        Format::RoundRobin => 64,
        Format::Swiss => 256,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    Playing,
    /// They have missed a round, and are not back.
    Away,
    /// By their own wish, or an arbiter's.
    Withdrawn,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entrant {
    pub who: Occupant,
    pub attendance: Attendance,
    /// They entered after the first round was paired.
    pub is_late: bool,
}

impl Entrant {
    fn is_playing(&self) -> bool {
        self.attendance == Attendance::Playing
    }
}

/// A game that is to begin.
pub struct Fixture {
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
    pub tie_breaks: TieBreaks,
    /// When it last changed, in seconds since 1970. Parlor 0.1 did not keep this.
    pub changed: Option<u64>,
}

fn require(holds: bool, otherwise: impl std::fmt::Display) -> Result<(), Refusal> {
    holds
        .then_some(())
        .ok_or_else(|| Code::BadRequest.because(otherwise))
}

/// Where a player is in a list. A name is found in any spelling.
fn find<'a>(list: impl Iterator<Item = &'a Occupant> + Clone, who: &Occupant) -> Option<usize> {
    list.clone().position(|other| other == who).or_else(|| {
        let key = who.person()?.key();
        list.clone()
            .position(|other| other.person().is_some_and(|name| name.key() == key))
    })
}

/// What its players and arbiters do.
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
        plan.terms.clock = Some(plan.terms.clock.unwrap_or(DEFAULT_CLOCK).checked()?);
        let title = plan.title.take();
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
            tie_breaks: TieBreaks::CountUnplayed,
            changed: None,
        };
        tournament.retitle(title)?;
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
        let title = title.filter(|title| !title.as_str().trim().is_empty());
        let length = title
            .as_ref()
            .map_or(0, |title| title.as_str().chars().count());
        require(
            length <= LONGEST_TITLE,
            format_args!("a title has at most {LONGEST_TITLE} characters"),
        )?;
        self.plan.title = title;
        Ok(())
    }

    /// Adds a player, or brings one back.
    pub fn enter(&mut self, who: Occupant) -> Result<(), Refusal> {
        if let Some(entrant) = self.entrants.iter_mut().find(|it| it.who == who) {
            if who.person().is_none() {
                return Err(Code::NotAllowed.because(format!("{who} has entered already")));
            }
            entrant.attendance = Attendance::Playing;
            return Ok(());
        }
        self.check_size(self.entrants.len() + 1)?;
        self.entrants.push(Entrant {
            who,
            attendance: Attendance::Playing,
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
            entrant.attendance = Attendance::Withdrawn;
        }
    }

    pub fn start(&mut self) {
        self.stage = Stage::Running;
    }

    /// The games that are being played count for nobody.
    pub fn cancel(&mut self) {
        for (game, _) in self.games_mut() {
            game.result
                .get_or_insert(Outcome::no_winner(Reason::Aborted));
        }
        (self.stage, self.cancelled, self.paused) = (Stage::Finished, true, false);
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
            self.removed.push(who.clone());
        }
        self.withdraw(&who);
        for (game, players) in self.games_mut().filter(|(game, _)| !game.is_decided()) {
            let theirs = Seat::ALL.into_iter().find(|&seat| players[seat] == player);
            game.ruling = theirs.map(|seat| Ruling::Forfeit(!seat));
        }
        Ok(())
    }

    /// One who was removed before the start must enter again.
    pub fn readmit(&mut self, who: &Occupant) -> Result<(), Refusal> {
        let unknown = || Code::NotFound.because(format!("{who} has not been removed"));
        let place = find(self.removed.iter(), who).ok_or_else(unknown)?;
        let who = self.removed.remove(place);
        if let Some(entrant) = self.entrants.iter_mut().find(|it| it.who == who) {
            entrant.attendance = Attendance::Playing;
        }
        Ok(())
    }

    /// Gives those who have one attendance, and who pass the test, another.
    pub fn mark(&mut self, from: Attendance, to: Attendance, test: impl Fn(&Name) -> bool) {
        for entrant in &mut self.entrants {
            if entrant.attendance == from && entrant.who.person().is_some_and(&test) {
                entrant.attendance = to;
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

    pub fn count(&self, attendance: Attendance) -> usize {
        let entrants = self.entrants.iter();
        entrants.filter(|it| it.attendance == attendance).count()
    }

    fn rounds_for(&self, players: usize, starters: usize) -> usize {
        let all_play_all = players.max(2).next_multiple_of(2) - 1;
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
    fn total_rounds(&self) -> usize {
        let starters = self.entrants.iter().filter(|entrant| !entrant.is_late);
        self.rounds_for(self.entrants.len(), starters.count())
    }

    pub fn games(&self) -> impl Iterator<Item = (&Game, [usize; 2])> {
        self.rounds.iter().flat_map(Round::games)
    }

    fn games_mut(&mut self) -> impl Iterator<Item = (&mut Game, [usize; 2])> {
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
    pub fn record(&mut self, id: Id, result: Outcome, plies: u32) -> Vec<Name> {
        let Some((game, players)) = self.games_mut().find(|(game, _)| game.id == id) else {
            return Vec::new();
        };
        game.result = Some(result);
        game.forfeited =
            result.reason == Reason::Abandoned || (result.reason == Reason::Timeout && plies < 2);
        // An arbiter need not wait for a no-show's forfeit.
        let was_ruled_unplayed = game.ruling.is_some() && plies < 2;
        let has_missed = |&seat: &Seat| match was_ruled_unplayed {
            true => game.score(seat) == Some(0.0),
            false => game.forfeited && result.winner != Some(seat),
        };
        let absent: Vec<Seat> = Seat::ALL.into_iter().filter(has_missed).collect();
        let absent = absent.into_iter().map(|seat| &self.entrants[players[seat]]);
        let newly = absent.filter(|entrant| entrant.is_playing());
        let away: Vec<Name> = newly.filter_map(|it| it.who.person().cloned()).collect();
        self.mark(Attendance::Playing, Attendance::Away, |name| {
            away.contains(name)
        });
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

    /// Adds a round with the pairs that [`draw`](Self::draw) found. Whoever is left without an opponent has a bye.
    pub fn begin_round(&mut self, mut pairs: Vec<[usize; 2]>, mut seed: impl FnMut() -> u64) {
        pairs.retain(|pair| {
            pair.iter()
                .all(|&player| self.entrants[player].is_playing())
        });
        let is_unpaired = |player: &usize| !pairs.as_flattened().contains(player);
        let byes = self.playing().filter(is_unpaired).collect();
        let pairing = |players| Pairing {
            players,
            seed: seed(),
            games: Vec::new(),
        };
        let pairings = pairs.into_iter().map(pairing).collect();
        self.rounds.push(Round { pairings, byes });
        self.finish_if_complete();
    }

    /// Has `start` make the next match of each pairing that is ready for one.
    pub fn begin_games<E>(
        &mut self,
        mut start: impl FnMut(Fixture) -> Result<Id, E>,
    ) -> Result<(), E> {
        let round = self
            .rounds
            .last_mut()
            .filter(|_| self.stage == Stage::Running);
        for pairing in round.into_iter().flat_map(|round| &mut round.pairings) {
            let number = pairing.games.len();
            if pairing.is_playing() || number >= self.plan.games.into() {
                continue;
            }
            let id = start(Fixture {
                seats: pairing
                    .seats(number)
                    .map(|it| self.entrants[it].who.clone()),
                seed: pairing.deal(number),
            })?;
            pairing.games.push(Game::new(id));
        }
        Ok(())
    }

    /// How a game between these two ends unplayed, if one of them has left in the course of their pairing.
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

/// How it is shown.
impl Tournament {
    fn standings(&self) -> Vec<Totals> {
        let crosstable = Crosstable {
            format: self.plan.format,
            rounds: &self.rounds,
            games: self.plan.games,
            tie_breaks: self.tie_breaks,
            has_left: self.entrants.iter().map(|it| !it.is_playing()).collect(),
        };
        crosstable.standings()
    }

    pub fn default_title(&self) -> Text {
        format!("{}'s tournament", self.organiser).into()
    }

    pub fn info(&self) -> TournamentInfo {
        let title = self.plan.title.clone();
        TournamentInfo {
            id: self.id,
            title: title.unwrap_or_else(|| self.default_title()),
            organiser: self.organiser.clone(),
            format: self.plan.format,
            terms: self.plan.terms,
            stage: self.stage,
            players: self.entrants.len() as u32,
            round: self.rounds.len() as u32,
            rounds: self.total_rounds() as u32,
        }
    }

    pub fn view(&self) -> shown::Tournament {
        let who = |player: usize| self.entrants[player].who.clone();
        let standing = |row: Totals| Standing {
            player: who(row.player),
            points: row.points,
            buchholz: row.buchholz,
            sonneborn_berger: row.sonneborn_berger,
            wins: row.wins,
            status: self.status(&self.entrants[row.player]),
        };
        let board = |(game, players): (&Game, [usize; 2])| Board {
            id: game.id,
            seats: players.map(who),
            played: game.result,
            ruling: game.ruling,
        };
        let round = |round: &Round| shown::Round {
            boards: round.games().map(board).collect(),
            byes: round.byes.iter().copied().map(who).collect(),
        };
        shown::Tournament {
            info: self.info(),
            standings: self.standings().into_iter().map(standing).collect(),
            rounds: self.rounds.iter().map(round).collect(),
            games: self.plan.games,
            size: self.plan.size,
            starts_at: self.plan.players,
            paused: self.paused,
            cancelled: self.cancelled,
            removed: self.removed.clone(),
        }
    }

    fn status(&self, entrant: &Entrant) -> Status {
        match entrant.attendance {
            Attendance::Playing => Status::Playing,
            Attendance::Away => Status::Away,
            Attendance::Withdrawn if self.removed.contains(&entrant.who) => Status::Removed,
            Attendance::Withdrawn => Status::Withdrawn,
        }
    }
}
