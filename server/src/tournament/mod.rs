//! A tournament as plain data. `store::forms` turns it into bytes.

mod pairing;

use parlor_protocol::{
    Clock, Code, Id, Name, Occupant, Outcome, Refusal, Seat,
    club::{self, Board, Format, Plan, Stage, Standing, TournamentCommand, TournamentInfo},
};

const MAX_PLAYERS: usize = 64;
const MAX_TITLE: usize = 40;
/// Every tournament has a clock, or one idle player could hold up everyone.
const DEFAULT_CLOCK: Clock = Clock::new(300, 3);

#[derive(Debug, Clone)]
pub struct Entrant {
    pub who: Occupant,
    pub withdrawn: bool,
}

#[derive(Debug, Clone)]
pub struct Pairing {
    pub id: Id,
    pub players: [usize; 2],
    pub result: Option<Outcome>,
}

#[derive(Debug, Clone)]
pub struct Round {
    pub games: Vec<Pairing>,
    /// Each scores a point.
    pub byes: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Tournament {
    pub id: Id,
    pub plan: Plan,
    pub organiser: Name,
    pub stage: Stage,
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
}

impl Tournament {
    pub fn new(id: Id, mut plan: Plan, organiser: Name) -> Result<Self, Refusal> {
        let wrong = if plan.terms.variant.game().seats() != 2 {
            "a tournament needs a game for two"
        } else if plan
            .title
            .as_ref()
            .is_some_and(|title| title.as_str().chars().count() > MAX_TITLE)
        {
            "a title has at most 40 characters"
        } else if plan
            .players
            .is_some_and(|players| !(2..=MAX_PLAYERS).contains(&players.into()))
        {
            "a tournament has 2 to 64 players"
        } else if plan
            .rounds
            .is_some_and(|rounds| rounds == 0 || plan.format == Format::RoundRobin)
        {
            "only a Swiss has a number of rounds to choose, from 1"
        } else {
            plan.terms.clock = Some(plan.terms.clock.unwrap_or(DEFAULT_CLOCK).checked()?);
            return Ok(Self {
                id,
                plan,
                organiser,
                stage: Stage::Open,
                entrants: Vec::new(),
                rounds: Vec::new(),
            });
        };
        Err(Code::BadRequest.because(wrong))
    }

    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.entrants
            .iter()
            .filter_map(|entrant| entrant.who.person())
    }

    pub fn apply(&mut self, who: &Name, command: TournamentCommand) -> Result<(), Refusal> {
        use TournamentCommand::*;
        let refuse = |message: &str| Err(Code::NotAllowed.because(message));
        let me = Occupant::Person(who.clone());
        let mine = self.entrants.iter().position(|entrant| entrant.who == me);
        match (command, self.stage, mine) {
            (Follow | Unfollow, ..) => {}
            (_, Stage::Finished, _) => return Err(Code::Finished.because("the tournament is over")),
            (Withdraw, _, None) => return refuse("you have not entered"),
            (Withdraw, Stage::Open, Some(index)) => drop(self.entrants.remove(index)),
            (Withdraw | Enter, _, Some(index)) => {
                self.entrants[index].withdrawn = command == Withdraw
            }
            (_, Stage::Running, _) => return refuse("the tournament has started"),
            (Enter, ..) => self.enter(me)?,
            _ if *who != self.organiser => return refuse("only the organiser can do that"),
            (Add(level), ..) => self.enter(Occupant::Computer(level))?,
            (Start, ..) if self.entrants.len() < 2 => {
                return refuse("a tournament needs two players");
            }
            (Start, ..) => self.stage = Stage::Running,
            (Cancel, ..) => self.stage = Stage::Finished,
        }
        Ok(())
    }

    fn enter(&mut self, who: Occupant) -> Result<(), Refusal> {
        if self.entrants.iter().any(|entrant| entrant.who == who) {
            return Err(Code::NotAllowed.because(format!("{who} has entered already")));
        }
        if self.entrants.len() >= MAX_PLAYERS {
            return Err(Code::Limit.because("a tournament has at most 64 players"));
        }
        self.entrants.push(Entrant {
            who,
            withdrawn: false,
        });
        if self
            .plan
            .players
            .is_some_and(|players| self.entrants.len() == usize::from(players))
        {
            self.stage = Stage::Running;
        }
        Ok(())
    }

    fn total_rounds(&self) -> usize {
        let players = self.entrants.len().max(2);
        let all_play_all = players - 1 + players % 2;
        match self.plan.format {
            Format::RoundRobin => all_play_all,
            Format::Swiss => self
                .plan
                .rounds
                .map_or(players.next_power_of_two().ilog2() as usize, usize::from)
                .min(all_play_all),
        }
    }

    /// The matches whose results are still to come.
    pub fn pending(&self) -> Vec<Id> {
        self.games()
            .filter(|game| game.result.is_none())
            .map(|game| game.id)
            .collect()
    }

    pub fn has_begun(&self) -> bool {
        !self.rounds.is_empty()
    }

    fn games(&self) -> impl Iterator<Item = &Pairing> {
        self.rounds.iter().flat_map(|round| &round.games)
    }

    /// Takes a result, and ends the tournament with its last one.
    pub fn record(&mut self, id: Id, result: Outcome) {
        for game in self
            .rounds
            .iter_mut()
            .flat_map(|round| &mut round.games)
            .filter(|game| game.id == id)
        {
            game.result = Some(result);
        }
        if self.pending().is_empty() && self.rounds.len() >= self.total_rounds() {
            self.stage = Stage::Finished;
        }
    }

    /// Pairs the next round, and has `start` make each of its matches.
    pub fn pair<E>(
        &mut self,
        mut start: impl FnMut([Occupant; 2]) -> Result<Id, E>,
    ) -> Result<(), E> {
        let present: Vec<usize> = self
            .ranking()
            .into_iter()
            .filter(|&p| !self.entrants[p].withdrawn)
            .collect();
        if present.len() < 2 || self.rounds.len() >= self.total_rounds() {
            self.stage = Stage::Finished;
            return Ok(());
        }
        let mut pairs = match self.plan.format {
            Format::RoundRobin => pairing::round_robin(self.entrants.len(), self.rounds.len()),
            Format::Swiss => pairing::swiss(
                &present
                    .iter()
                    .map(|&player| self.card(player))
                    .collect::<Vec<_>>(),
            ),
        };
        pairs.retain(|pair| pair.iter().all(|player| present.contains(player)));
        let byes = present
            .into_iter()
            .filter(|player| !pairs.as_flattened().contains(player))
            .collect();
        let games = pairs.into_iter().map(|players| {
            Ok(Pairing {
                id: start(self.seats(players))?,
                players,
                result: None,
            })
        });
        let games = games.collect::<Result<_, E>>()?;
        self.rounds.push(Round { games, byes });
        Ok(())
    }

    fn seats(&self, players: [usize; 2]) -> [Occupant; 2] {
        players.map(|player| self.entrants[player].who.clone())
    }

    /// A player's finished games: their seat, their opponent and their score.
    fn results(&self, player: usize) -> impl Iterator<Item = (Seat, usize, f32)> {
        self.games().filter_map(move |game| {
            let (seat, result) = (
                Seat::ALL
                    .into_iter()
                    .find(|&seat| game.players[seat] == player)?,
                game.result?,
            );
            let score = if result.is_draw() {
                0.5
            } else {
                f32::from(result.winner == Some(seat))
            };
            Some((seat, game.players[!seat], score))
        })
    }

    fn byes(&self, player: usize) -> u32 {
        self.rounds
            .iter()
            .filter(|round| round.byes.contains(&player))
            .count() as u32
    }

    fn card(&self, player: usize) -> pairing::Card {
        let mut card = pairing::Card {
            player,
            byes: self.byes(player),
            ..Default::default()
        };
        for (seat, opponent, _) in self.results(player) {
            card.met.push(opponent);
            card.balance += [1, -1][seat];
            card.was_first = seat == Seat::One;
        }
        card
    }

    /// In order of entry.
    fn standings(&self) -> Vec<Standing> {
        // Folding from 0 keeps an empty sum from being the -0 that `sum` gives.
        let total = |player, worth: &dyn Fn(usize, f32) -> f32| {
            self.results(player).fold(0.0, |sum, (_, opponent, score)| {
                sum + worth(opponent, score)
            })
        };
        let points: Vec<f32> = (0..self.entrants.len())
            .map(|p| total(p, &|_, score| score) + self.byes(p) as f32)
            .collect();
        let standing = |(player, entrant): (usize, &Entrant)| Standing {
            player: entrant.who.clone(),
            points: points[player],
            buchholz: total(player, &|opponent, _| points[opponent]),
            sonneborn_berger: total(player, &|opponent, score| score * points[opponent]),
            wins: total(player, &|_, score| score.floor()) as u32,
            withdrawn: entrant.withdrawn,
        };
        self.entrants.iter().enumerate().map(standing).collect()
    }

    /// The players, best first. In a round robin, Buchholz only mirrors the points, and so decides nothing.
    fn ranking(&self) -> Vec<usize> {
        let standings = self.standings();
        let mut order: Vec<usize> = (0..standings.len()).collect();
        order.sort_by_key(|&player| {
            let Standing {
                points,
                buchholz,
                sonneborn_berger,
                wins,
                ..
            } = standings[player];
            let buchholz = if self.plan.format == Format::Swiss {
                buchholz
            } else {
                0.0
            };
            std::cmp::Reverse((
                [points, buchholz, sonneborn_berger].map(|score| (score * 4.0) as u32),
                wins,
            ))
        });
        order
    }

    pub fn info(&self) -> TournamentInfo {
        let Plan {
            title,
            format,
            terms,
            ..
        } = &self.plan;
        TournamentInfo {
            id: self.id,
            title: title
                .clone()
                .unwrap_or_else(|| format!("{}'s tournament", self.organiser).into()),
            organiser: self.organiser.clone(),
            format: *format,
            terms: *terms,
            stage: self.stage,
            players: self.entrants.len() as u32,
            round: self.rounds.len() as u32,
            rounds: self.total_rounds() as u32,
        }
    }

    pub fn view(&self) -> club::Tournament {
        let board = |game: &Pairing| Board {
            id: game.id,
            seats: self.seats(game.players),
            result: game.result,
        };
        let round = |round: &Round| club::Round {
            boards: round.games.iter().map(board).collect(),
            byes: round
                .byes
                .iter()
                .map(|&player| self.entrants[player].who.clone())
                .collect(),
        };
        let standings = self.standings();
        club::Tournament {
            info: self.info(),
            standings: self
                .ranking()
                .into_iter()
                .map(|player| standings[player].clone())
                .collect(),
            rounds: self.rounds.iter().map(round).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Reason, Variant, club::Terms};

    use super::*;

    /// A whole tournament in which the earlier entrant always wins, unless `draws` names the pair.
    fn played(format: Format, players: u8, draws: &[[usize; 2]]) -> Tournament {
        let name = |n: u8| format!("p{n}").parse::<Name>().unwrap();
        let terms = Terms {
            variant: Variant::Six,
            clock: None,
        };
        let plan = Plan {
            title: None,
            format,
            terms,
            rounds: None,
            players: Some(players),
        };
        let mut event = Tournament::new(Id::from_number(0, 4), plan, name(0)).unwrap();
        (0..players).for_each(|n| event.apply(&name(n), TournamentCommand::Enter).unwrap());
        let mut ids = (0..).map(|n| Id::from_number(n, 4));
        while event.stage == Stage::Running {
            event.pair(|_| ids.next().ok_or(())).unwrap();
            for Pairing {
                id,
                players: [a, b],
                ..
            } in event.rounds.last().unwrap().games.clone()
            {
                let win = Outcome::win(if a < b { Seat::One } else { Seat::Two }, Reason::Resigned);
                event.record(
                    id,
                    if draws.contains(&[a.min(b), a.max(b)]) {
                        Outcome::no_winner(Reason::Agreed)
                    } else {
                        win
                    },
                );
            }
        }
        event
    }

    #[test]
    fn nobody_meets_twice_rests_twice_or_keeps_one_seat() {
        for (format, players) in Format::ALL
            .into_iter()
            .flat_map(|format| (2..=33).map(move |n| (format, n)))
        {
            let event = played(format, players, &[]);
            assert_eq!(event.ranking()[0], 0);
            for player in 0..usize::from(players) {
                let mut card = event.card(player);
                card.met.sort();
                card.met.dedup();
                assert_eq!(
                    card.met.len() + card.byes as usize,
                    event.total_rounds(),
                    "{format} of {players}"
                );
                assert!(
                    card.byes <= 1 && card.balance.abs() <= 1,
                    "{format} of {players}: {card:?}"
                );
            }
        }
    }

    #[test]
    fn tie_breaks_are_as_worked_out_on_paper() {
        let view = played(Format::RoundRobin, 4, &[[0, 3], [1, 2]]).view();
        let rows: Vec<_> = view
            .standings
            .iter()
            .map(|row| (row.points, row.buchholz, row.sonneborn_berger))
            .collect();
        assert_eq!(
            rows,
            [
                (2.5, 3.5, 3.25),
                (1.5, 4.5, 1.25),
                (1.5, 4.5, 1.25),
                (0.5, 5.5, 1.25)
            ]
        );
    }
}
