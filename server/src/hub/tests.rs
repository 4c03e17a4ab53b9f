//! The whole hub, with no sockets, under random commands from players and organisers, who come and go while time jumps.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
    time::Duration,
};

use parlor_games::Dice;
use parlor_protocol::{
    Command, Event, Game, Id, Level, LobbyRequest, MatchEvent, MatchRequest, MatchState, Name,
    Occupant, OfferKind, PeopleEvent, PeopleRequest, Play, Reason, Request, Seat, Setup,
    TournamentCommand, TournamentEvent, TournamentRequest, Variant, Who,
    club::{Merit, Ranking, Terms},
    permission::{self, Ability},
    tournament::{Format, Plan, Ruling, Stage, Status, Tournament},
    wire::Delivery,
};
use tokio::{
    task::{LocalSet, yield_now},
    time::{Instant, advance, sleep},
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
    seen: Instant,
    /// The last moment at which the player on turn may have been present, or not yet on turn.
    excused: Instant,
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
    /// The newest, as it was last seen.
    tournament: Option<Tournament>,
    /// Those who have been out of it, and so may have lost a game unplayed.
    leavers: BTreeSet<Name>,
    inspected: Instant,
    /// Who has done what since the matches were last inspected.
    deed: Option<(Name, Request)>,
    /// How often each kind of case has come up.
    cases: BTreeMap<&'static str, u32>,
}

impl Club {
    fn open(seed: u64) -> Self {
        let policy = Policy {
            abandon_time: PATIENCE,
            round_break: Duration::ZERO,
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
            tournament: None,
            deed: None,
            leavers: BTreeSet::new(),
            inspected: Instant::now(),
            cases: BTreeMap::new(),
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
    async fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.online.values().for_each(|client| client.note_heard());
            sleep(Duration::from_secs(1)).await;
            self.inspect_all(Vec::new()).await;
        }
    }

    /// Returns the reply, and the ids of the matches in all that the asker was sent.
    async fn ask(&mut self, who: &'static str, request: Request) -> (Event, Vec<Id>) {
        self.connect(who).await;
        let client = &self.online[who];
        self.deed = Some((name(who), request.clone()));
        self.hub.handle(client, request, Instant::now()).await;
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
                .handle(&self.onlooker, Request::Match(id, request), Instant::now())
                .await;
        }
        let sight = self
            .onlooker
            .events()
            .into_iter()
            .find_map(|event| match event {
                Event::Match(MatchEvent::Snapshot(state)) => Some(Sight {
                    state: *state,
                    seen: Instant::now(),
                    excused: Instant::now(),
                }),
                _ => None,
            });
        sight.unwrap()
    }

    fn setup(&mut self) -> Setup {
        let computer = Who::Computer(Level::Random);
        let seats = [[Who::Me, Who::Open], [Who::Open, Who::Me], [Who::Open; 2]];
        let seats = self.pick(&[&seats[..], &seats, &[[Who::Me, computer]]].concat());
        Setup {
            clock: self
                .pick(&["", "0.2+1", "0.2+1", "60+0", "60+0"])
                .parse()
                .ok(),
            rated: self.dice.below(8) > 0,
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
            _ if sight.state.is_waiting() && sight.state.now.ply > 0 => Command::Claim,
            _ if sight.state.roster.claimable && self.dice.below(2) == 0 => {
                self.pick(&[Command::Claim, Command::Abort])
            }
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

    fn terms(&mut self) -> Terms {
        let Setup {
            variant,
            clock,
            rated,
            ..
        } = self.setup();
        Terms {
            rated,
            ..Terms::new(variant, clock)
        }
    }

    async fn ask_of_tournament(&mut self, who: &'static str, request: TournamentRequest) {
        if let Event::Tournament(TournamentEvent::State(state)) =
            self.ask(who, request.into()).await.0
        {
            self.tournament = Some(*state);
        }
    }

    /// Opens a tournament that its organiser plays in, or gives an order in the one that is running.
    async fn organise(&mut self, actor: &'static str) {
        let Some(running) = self
            .tournament
            .clone()
            .filter(|it| it.info.stage != Stage::Finished)
        else {
            self.leavers.clear();
            let format = self.pick(&Format::ALL);
            let plan = Plan {
                players: Some(4),
                ..Plan::new(format, self.terms())
            };
            self.ask_of_tournament(actor, TournamentRequest::Open(plan))
                .await;
            let id = self.tournament.as_ref().unwrap().info.id;
            for who in NAMES {
                self.ask_of_tournament(
                    who,
                    TournamentRequest::Command(id, TournamentCommand::Enter),
                )
                .await;
            }
            return;
        };
        let organiser = NAMES
            .into_iter()
            .find(|it| name(it) == running.info.organiser)
            .unwrap();
        let boards: Vec<_> = running
            .rounds
            .iter()
            .flat_map(|round| &round.boards)
            .collect();
        let (who, command) = match self.dice.below(12) {
            0..6 if !boards.is_empty() => {
                let (game, winner) = (
                    self.pick(&boards).id,
                    self.pick(&[None, Some(Seat::One), Some(Seat::Two)]),
                );
                (organiser, TournamentCommand::Result { game, winner })
            }
            0..8 => (
                organiser,
                TournamentCommand::Remove(Occupant::Person(name(actor))),
            ),
            8 => (organiser, TournamentCommand::Cancel),
            9 => (actor, TournamentCommand::Withdraw),
            _ => (actor, TournamentCommand::Enter),
        };
        self.ask_of_tournament(who, TournamentRequest::Command(running.info.id, command))
            .await;
    }

    /// One of two players leaves, on their turn or not, and after a while the other tries to profit by it.
    async fn desert(&mut self, state: &MatchState) {
        let (id, on_turn) = (state.id(), state.now.view.seat());
        let seat = self.pick(&[on_turn, on_turn, !on_turn]);
        let sitter = |seat| {
            NAMES
                .into_iter()
                .find(|it| state.sits(&name(it), seat))
                .unwrap()
        };
        self.ask(sitter(seat), Request::Match(id, MatchRequest::Leave))
            .await;
        let seconds = self.pick(&[5, 7, 7]);
        self.wait(seconds).await;
        for command in [Command::Claim, Command::Abort] {
            self.ask(sitter(!seat), Request::command(id, command)).await;
            self.inspect_all(Vec::new()).await;
        }
    }

    async fn step(&mut self) {
        self.online.values().for_each(|client| client.note_heard());
        let (actor, mut ids) = (self.pick(&NAMES), Vec::new());
        let running = self.matches.values().filter(|it| it.is_running()).count();
        match (self.dice.below(40), self.situation()) {
            (0 | 1, _) => self.disconnect(actor),
            (2 | 3, _) => {
                let seconds = self.pick(&[1, 4, 7, 13]);
                self.wait(seconds).await;
            }
            (4, _) => advance(Duration::from_secs(self.pick(&[1, 8, 3600]))).await,
            (5, _) if running < 4 => {
                let seek = LobbyRequest::Seek(Some(self.terms())).into();
                ids = self.ask(actor, seek).await.1;
            }
            (6, _) => self.organise(actor).await,
            (7, Some((sight, who))) => {
                let leave = Request::Match(sight.state.id(), MatchRequest::Leave);
                ids = self.ask(who, leave).await.1;
            }
            (8..11, Some((sight, _))) if sight.is_running() && sight.state.is_between_people() => {
                self.desert(&sight.state).await;
            }
            (8.., Some((sight, who))) if running > 1 || self.dice.below(2) == 0 => {
                let request = Request::command(sight.state.id(), self.command(&sight));
                ids = self.ask(who, request).await.1;
            }
            _ => {
                let create = Request::create(self.setup());
                ids = self.ask(actor, create).await.1;
            }
        }
        self.inspect_all(ids).await;
    }

    /// These matches, those that were running, and the tournament with its games.
    async fn inspect_all(&mut self, mut ids: Vec<Id>) {
        // The store answers at once, so the hub's own tasks run only when this gives way.
        for _ in 0..16 {
            yield_now().await;
        }
        if let Some(id) = self.tournament.as_ref().map(|it| it.info.id) {
            let look = TournamentRequest::Command(id, TournamentCommand::Unfollow);
            self.hub
                .handle(&self.onlooker, look.into(), Instant::now())
                .await;
            let Some(Event::Tournament(TournamentEvent::State(state))) =
                self.onlooker.events().pop()
            else {
                panic!("no tournament");
            };
            let organiser = Occupant::Person(state.info.organiser.clone());
            for board in state.rounds.iter().flat_map(|round| &round.boards) {
                if let Some(Ruling::Win(seat)) = board.ruling {
                    let has_won = board
                        .played
                        .is_some_and(|played| played.winner == Some(seat));
                    assert!(
                        board.seats[seat] != organiser || has_won,
                        "the organiser's own ruling: {state:?}"
                    );
                }
                ids.extend((!self.matches.contains_key(board.id.as_str())).then_some(board.id));
            }
            let is_out = |who: &Name| {
                state.status_of(&Occupant::Person(who.clone())) != Some(Status::Playing)
            };
            self.leavers
                .extend(NAMES.map(name).into_iter().filter(is_out));
            self.tournament = Some(*state);
        }
        let running = self.matches.values().filter(|it| it.is_running());
        ids.extend(running.map(|sight| sight.state.id()));
        for id in ids {
            self.inspect(id).await;
        }
        (self.deed, self.inspected) = (None, Instant::now());
    }

    /// Whether the person in this seat has just sent this command about this match.
    fn has_sent(&self, state: &MatchState, seat: Seat, command: Command) -> bool {
        self.deed.as_ref().is_some_and(|(who, request)| {
            state.sits(who, seat) && *request == Request::command(state.id(), command)
        })
    }

    /// Says how a match that has just ended came to end so, and panics if that was not earned.
    fn justify(&self, before: &Sight, after: &Sight) -> &'static str {
        let (was, is) = (&before.state, &after.state);
        let (result, on_turn) = (is.now.result.unwrap(), is.now.view.seat());
        let (has_clock, in_tournament) = (is.info.clock.is_some(), is.info.tournament.is_some());
        let is_absent = was.now.ply == is.now.ply && after.seen - before.excused >= PATIENCE;
        let loser = result.winner.map(|winner| !winner);
        let (kind, is_earned) = match (result.reason, loser) {
            (Reason::Resigned, Some(loser)) => {
                ("resigned", self.has_sent(was, loser, Command::Resign))
            }
            (Reason::Timeout, Some(loser)) => (
                "timeout",
                loser == on_turn && is.now.clocks_ms.is_some_and(|it| it[loser] == 0),
            ),
            (Reason::Abandoned, Some(loser)) if was.is_waiting() => (
                "seat given up",
                was.occupant(loser) == Some(&Occupant::Open),
            ),
            (Reason::Abandoned, Some(loser))
                if in_tournament
                    && is.now.ply < 2
                    && self.leavers.iter().any(|who| is.sits(who, loser)) =>
            {
                ("walkover", true)
            }
            (Reason::Abandoned, Some(loser)) if in_tournament => {
                ("forfeit", loser == on_turn && is_absent)
            }
            (Reason::Abandoned, Some(loser)) => {
                let is_claimed = self.has_sent(was, !loser, Command::Claim);
                (
                    "claim",
                    loser == on_turn && is_absent && has_clock && is_claimed,
                )
            }
            (Reason::Aborted, None) if was.is_between_people() && was.now.ply >= 2 => {
                if in_tournament {
                    let is_own = |(who, _): &(Name, _)| !was.seats_of(who).is_empty();
                    (
                        "overruled",
                        self.deed.as_ref().is_some_and(|deed| !is_own(deed)),
                    )
                } else {
                    (
                        "called off",
                        is_absent && !has_clock && self.has_sent(was, !on_turn, Command::Abort),
                    )
                }
            }
            (reason, Some(_)) => ("other", reason.is_by_rule()),
            (_, None) => ("other", true),
        };
        assert!(
            is_earned,
            "{kind} after {:?}:\n{before:?}\n{after:?}",
            self.deed
        );
        kind
    }

    async fn inspect(&mut self, id: Id) {
        let (key, mut after) = (id.to_string(), self.look(id).await);
        let state = &after.state;
        assert!(!state.now.rated || state.info.clock.is_some(), "{state:?}");
        if let Some(before) = self.matches.remove(&key) {
            let actor = self.deed.as_ref().map(|(who, _)| who);
            for (was, is) in before.holders().iter().zip(after.holders()) {
                let is_given_up = was.as_ref() == actor && is.is_none();
                assert!(
                    was.is_none() || *was == is || is_given_up,
                    "{actor:?} moved a seat that was another's:\n{before:?}\n{after:?}"
                );
            }
            let mut is_unrated = state.now.ply < before.state.now.ply;
            if before.is_running() && !after.is_running() {
                let kind = self.justify(&before, &after);
                *self.cases.entry(kind).or_default() += 1;
                is_unrated |= kind == "overruled";
            }
            if is_unrated && before.state.now.rated {
                self.rated.remove(&key);
            }
            let is_on_turn =
                |client: &Client| state.awaits(client.name()) && client.matches().contains(id);
            if !self.online.values().any(is_on_turn) {
                let is_same_turn =
                    state.turn() == before.state.turn() && !before.state.is_waiting();
                after.excused = if is_same_turn {
                    before.excused
                } else {
                    before.seen
                };
            }
        } else {
            after.excused = self.inspected;
        }
        self.matches.insert(key.clone(), after.clone());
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
async fn no_win_is_unearned_no_seat_is_stolen_each_rated_game_counts_once_and_a_player_can_end_any_match()
 {
    let (mut total, mut cases) = (0, BTreeMap::new());
    for seed in 0..20 {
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
            for (kind, count) in &club.cases {
                *cases.entry(*kind).or_insert(0) += count;
            }
            club.rated.len()
        };
        total += LocalSet::new().run_until(evening).await;
    }
    assert!(total >= 50, "only {total} rated games were played");
    let kinds = [
        "resigned",
        "timeout",
        "forfeit",
        "claim",
        "overruled",
        "called off",
    ];
    assert!(
        kinds.iter().all(|kind| cases.contains_key(kind)),
        "{cases:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_move_is_timed_from_its_arrival_however_long_it_then_waits() {
    let test = async {
        let mut club = Club::open(0);
        let terms = Terms::new(Variant::Six, "1+0".parse().ok());
        let id = club.ask("ada", Request::create(Setup::on(terms))).await.1[0];
        let step = |text| {
            Request::command(
                id,
                Command::Move {
                    play: Play::text(text),
                    rev: None,
                },
            )
        };
        club.ask("bob", Request::command(id, Command::Join)).await;
        club.ask("ada", step("a")).await;
        club.ask("bob", step("k")).await;
        club.wait(1).await;
        let arrived = Instant::now();
        club.wait(3).await;
        club.hub
            .handle(&club.online["ada"], step("b"), arrived)
            .await;
        assert_eq!(
            club.look(id).await.state.now.clocks_ms,
            Some([59_000, 60_000])
        );
    };
    LocalSet::new().run_until(test).await;
}
