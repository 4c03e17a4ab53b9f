//! The whole hub, with no sockets, under random commands from people who come and go while time jumps.

use std::{collections::BTreeMap, rc::Rc, time::Duration};

use parlor_games::Dice;
use parlor_protocol::{
    Clock, Command, Event, Game, Id, Level, LobbyRequest, MatchEvent, MatchRequest, MatchState,
    Name, Occupant, OfferKind, PeopleEvent, PeopleRequest, Play, Request, Seat, Setup, Variant,
    Who,
    club::{Merit, Ranking, Terms},
    permission::{self, Ability},
    wire::Delivery,
};
use tokio::{
    task::LocalSet,
    time::{advance, sleep},
};

use super::Hub;
use crate::{
    config::Policy,
    pool::Pool,
    session::testing::{Client, name},
    store::{Db, Store},
};

const NAMES: [&str; 4] = ["ada", "bob", "cy", "di"];
const PATIENCE: Duration = Duration::from_secs(6);

/// A match as an onlooker last saw it.
#[derive(Debug, Clone)]
struct Sight {
    state: MatchState,
}

impl Sight {
    fn holders(&self) -> [Option<Name>; 2] {
        Seat::ALL.map(|seat| permission::holder(&self.state, seat).cloned())
    }

    fn is_running(&self) -> bool {
        self.state.now.result.is_none()
    }

    fn allows(&self, who: &str, ability: Ability) -> bool {
        permission::check(&self.state, &name(who), ability).is_ok()
    }
}

struct Club {
    hub: Rc<Hub>,
    dice: Dice,
    online: BTreeMap<&'static str, Client>,
    onlooker: Client,
    matches: BTreeMap<String, Sight>,
    /// The players of each game that both played in for the ratings, and that no takeback has unrated.
    rated: BTreeMap<String, [Name; 2]>,
}

impl Club {
    fn open(seed: u64) -> Self {
        let policy = Policy {
            abandon_time: PATIENCE,
            ..Policy::standard().unwrap()
        };
        let (db, inline) = (Db::temporary().unwrap(), |db| Ok(Store::inline(db)));
        let hub = Hub::start(db, inline, None, Pool::new(None), policy);
        Self {
            hub: hub.unwrap(),
            dice: Dice::new(seed, parlor_games::Stream::Computer(0)),
            online: BTreeMap::new(),
            onlooker: Client::remote("onlooker"),
            matches: BTreeMap::new(),
            rated: BTreeMap::new(),
        }
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.dice.below(from.len())].clone()
    }

    async fn connect(&mut self, who: &'static str) {
        if !self.online.contains_key(who) {
            let client = Client::remote(who).through(|session| self.hub.connect(session));
            for id in self.hub.unfinished_matches(&client).await.unwrap() {
                self.hub.resume(&client, id).await;
            }
            self.online.insert(who, client);
        }
    }

    fn disconnect(&mut self, who: &str) {
        if let Some(client) = self.online.remove(who) {
            client.close(None);
            self.hub.disconnect(&client);
        }
    }

    /// Those who are online answer the heartbeat meanwhile.
    async fn wait(&self, seconds: u32) {
        for _ in 0..seconds {
            self.online.values().for_each(|client| client.note_heard());
            sleep(Duration::from_secs(1)).await;
        }
    }

    /// Returns the reply, and the ids of the matches in all that the asker was sent.
    async fn ask(&mut self, who: &'static str, request: Request) -> (Event, Vec<Id>) {
        self.connect(who).await;
        let client = &self.online[who];
        self.hub.handle(client, request).await;
        let (mut reply, mut ids) = (None, Vec::new());
        for (delivery, event) in client.deliveries() {
            if let Event::Match(MatchEvent::Snapshot(state)) = &event {
                ids.extend([state.id()].into_iter().chain(state.roster.next));
            }
            if delivery == Delivery::Reply {
                reply = Some(event);
            }
        }
        (reply.unwrap(), ids)
    }

    async fn look(&self, id: Id) -> Sight {
        for request in [MatchRequest::Watch, MatchRequest::Leave] {
            self.hub
                .handle(&self.onlooker, Request::Match(id, request))
                .await;
        }
        let sight = self
            .onlooker
            .events()
            .into_iter()
            .find_map(|event| match event {
                Event::Match(MatchEvent::Snapshot(state)) => Some(Sight { state: *state }),
                _ => None,
            });
        sight.unwrap()
    }

    fn setup(&mut self) -> Setup {
        let computer = Who::Computer(Level::Random);
        let seats = [[Who::Me, Who::Open], [Who::Open, Who::Me], [Who::Open; 2]];
        let seats = self.pick(&[&seats[..], &seats, &[[Who::Me, computer]]].concat());
        Setup {
            clock: self.pick(&[None, "0.2+1".parse::<Clock>().ok()]),
            pace_ms: Some(3000),
            ..Setup::new(Variant::Six).seated(seats)
        }
    }

    fn command(&mut self, sight: &Sight) -> Command {
        let legal = sight.state.now.view.legal();
        let (seat, level) = (self.pick(&Seat::ALL), Who::Computer(Level::Random));
        let kinds = [
            OfferKind::Undo,
            OfferKind::Reset,
            OfferKind::Draw,
            OfferKind::Rematch,
        ];
        match self.dice.below(20) {
            _ if sight.state.is_waiting() && self.dice.below(2) == 0 => Command::Join,
            0..10 if !legal.is_empty() => Command::Move {
                play: Play::Action(self.pick(&legal)),
                rev: None,
            },
            0..14 => Command::Propose(self.pick(&kinds)),
            14..17 => Command::Seat(seat, self.pick(&[Who::Me, Who::Open, level])),
            17 => Command::Seats([(); 2].map(|()| self.pick(&[Who::Me, Who::Open, level]))),
            _ => self.pick(&[
                Command::Resign,
                Command::Abort,
                Command::Claim,
                Command::Decline,
            ]),
        }
    }

    /// One of the newest matches, and mostly one of its own people.
    fn situation(&mut self) -> Option<(Sight, &'static str)> {
        let all = self.matches.values();
        let mut sights: Vec<Sight> = all.filter(|it| it.is_running()).cloned().collect();
        if sights.len() < 2 || self.dice.below(10) == 0 {
            sights = self.matches.values().cloned().collect();
        }
        let sight = (!sights.is_empty()).then(|| self.pick(&sights))?;
        let holders = sight.holders();
        let theirs = NAMES.iter().filter(|it| holders.contains(&Some(name(it))));
        let theirs: Vec<&str> = theirs.copied().collect();
        let is_anyone = sight.state.is_waiting() || theirs.is_empty() || self.dice.below(8) == 0;
        let who = self.pick(if is_anyone { &NAMES[..] } else { &theirs });
        Some((sight, who))
    }

    async fn step(&mut self) {
        self.online.values().for_each(|client| client.note_heard());
        let (mut actor, mut ids) = (self.pick(&NAMES), Vec::new());
        let running = self.matches.values().filter(|it| it.is_running()).count();
        match (self.dice.below(40), self.situation()) {
            (0, _) => self.disconnect(actor),
            (1, _) => {
                let seconds = self.pick(&[1, 4, 13, 30]);
                self.wait(seconds).await;
            }
            (2, _) => advance(Duration::from_secs(self.pick(&[1, 8, 3600]))).await,
            (3, _) if running < 4 => {
                let (variant, clock) = (Variant::Six, self.setup().clock);
                let seek = LobbyRequest::Seek(Some(Terms::new(variant, clock))).into();
                ids = self.ask(actor, seek).await.1;
            }
            (4, Some((sight, who))) => {
                ids = self
                    .ask(who, Request::Match(sight.state.id(), MatchRequest::Leave))
                    .await
                    .1
            }
            (5.., Some((sight, who))) if running > 1 || self.dice.below(2) == 0 => {
                let request = Request::command(sight.state.id(), self.command(&sight));
                (actor, ids) = (who, self.ask(who, request).await.1);
            }
            _ => {
                let create = Request::create(self.setup());
                ids = self.ask(actor, create).await.1;
            }
        }
        let running = self.matches.values().filter(|it| it.is_running());
        ids.extend(running.map(|sight| sight.state.id()));
        for id in ids {
            self.inspect(id, &name(actor)).await;
        }
    }

    async fn inspect(&mut self, id: Id, actor: &Name) {
        let (key, after) = (id.to_string(), self.look(id).await);
        if let Some(before) = self.matches.insert(key.clone(), after.clone()) {
            for (was, is) in before.holders().iter().zip(after.holders()) {
                let is_given_up = was.as_ref() == Some(actor) && is.is_none();
                assert!(
                    was.is_none() || *was == is || is_given_up,
                    "{actor} moved a seat that was another's:\n{before:?}\n{after:?}"
                );
            }
            if after.state.now.ply < before.state.now.ply && before.state.now.rated {
                self.rated.remove(&key);
            }
        }
        // In Morris from the start, the first two plies are the two sides' first turns.
        if let [Occupant::Person(first), Occupant::Person(second)] = &after.state.roster.seats[..]
            && after.state.now.rated
            && after.state.now.ply >= 2
        {
            self.rated.insert(key, [first.clone(), second.clone()]);
        }
    }

    /// Has someone who sits in each match that still runs end it, with no help from anyone.
    async fn end_all(&mut self) {
        let ids: Vec<Id> = self.matches.values().map(|it| it.state.id()).collect();
        for id in ids {
            let sight = self.look(id).await;
            let seated = NAMES
                .iter()
                .filter(|it| !sight.state.seats_of(&name(it)).is_empty());
            let seated: Vec<&str> = seated.copied().collect();
            if !sight.is_running() || seated.is_empty() {
                continue;
            }
            let who = self.pick(&seated);
            let can_resign = sight.allows(who, Ability::Resign);
            let ending = if can_resign {
                Command::Resign
            } else {
                Command::Abort
            };
            let (reply, _) = self.ask(who, Request::command(id, ending)).await;
            assert!(
                !self.look(id).await.is_running(),
                "{who}: {reply:?}\n{sight:?}"
            );
        }
    }

    async fn rated_games_by_person(&mut self) -> BTreeMap<Name, u32> {
        let request = PeopleRequest::Leaderboard(Ranking::Rating(Game::Morris)).into();
        let Event::People(PeopleEvent::Leaderboard(board)) = self.ask("ada", request).await.0
        else {
            panic!("no leaderboard");
        };
        let games = |(name, merit)| match merit {
            Merit::Rating(it) => (name, it.tally.wins + it.tally.draws + it.tally.losses),
            Merit::Run { .. } => panic!("a run among the ratings"),
        };
        board.rows.into_iter().map(games).collect()
    }
}

#[tokio::test(start_paused = true)]
async fn nobody_gains_anothers_seat_each_rated_game_counts_once_and_a_player_can_end_any_match() {
    let mut total = 0;
    for seed in 0..12 {
        let evening = async {
            let mut club = Club::open(seed);
            for _ in 0..400 {
                club.step().await;
            }
            club.end_all().await;
            let mut expected = BTreeMap::new();
            for player in club.rated.values().flatten() {
                *expected.entry(player.clone()).or_insert(0) += 1;
            }
            assert_eq!(club.rated_games_by_person().await, expected, "seed {seed}");
            club.rated.len()
        };
        total += LocalSet::new().run_until(evening).await;
    }
    assert!(total >= 50, "only {total} rated games were played");
}
