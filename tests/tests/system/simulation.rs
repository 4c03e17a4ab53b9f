//! The real server and the real client link on a simulated network, with simulated time.

use std::{
    cell::RefCell, collections::BTreeMap, io, net::IpAddr, path::PathBuf, rc::Rc, time::Duration,
};

use parlor::net::{Connection, Incoming, Link, NetError};
use parlor_games::{Dice, Stream};
use parlor_protocol::{
    Code, Command, Event, Id, LobbyRequest, Login, MatchEvent, MatchRequest, MatchState, Page,
    Play, Request, Setup, Variant, wire::Hello,
};
use parlor_server::{Listener, Policy};
use parlor_tests::bot;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep, timeout};
use turmoil::{
    Builder, Sim,
    net::{TcpListener, TcpStream},
};

const PLIES: u32 = 30;
const PEOPLE: [&str; 3] = ["ada", "bob", "cy"];

struct Simulated(TcpListener);

impl Listener for Simulated {
    async fn accept(&mut self) -> io::Result<(Box<dyn parlor_server::Stream>, IpAddr)> {
        self.0
            .accept()
            .await
            .map(|(stream, peer)| (Box::new(stream) as _, peer.ip()))
    }
}

fn simulation(seed: u64, folder: Option<PathBuf>, adjust: fn(&mut Policy)) -> Sim<'static> {
    let mut builder = Builder::new();
    builder
        .rng_seed(seed)
        .tick_duration(Duration::from_millis(25))
        .simulation_duration(Duration::from_secs(900));
    let mut sim = builder
        .max_message_latency(Duration::from_millis(400))
        .tcp_capacity(1024)
        .build();
    sim.host("server", move || {
        let folder = folder.clone();
        async move {
            let mut policy = Policy::standard()?;
            adjust(&mut policy);
            let listener = Simulated(TcpListener::bind(("0.0.0.0", 7847)).await?);
            Ok(parlor_server::serve_simulated(listener, folder.as_deref(), policy).await?)
        }
    });
    sim
}

async fn reach() -> Result<TcpStream, NetError> {
    Ok(
        timeout(Duration::from_secs(8), TcpStream::connect(("server", 7847)))
            .await
            .map_err(io::Error::from)??,
    )
}

async fn dial(name: &str) -> Result<Connection, NetError> {
    bot::over(reach().await?, name).await
}

/// What each person knows of each match, and every action that anyone has seen at each ply.
#[derive(Default)]
struct World {
    ids: Vec<Id>,
    known: BTreeMap<(&'static str, Id), MatchState>,
    seen: BTreeMap<(Id, usize), parlor_protocol::Action>,
    drops: u32,
}

fn is_done(state: &MatchState) -> bool {
    state.now.result.is_some() || state.now.ply >= PLIES
}

async fn person(name: &'static str, seed: u64, world: Rc<RefCell<World>>) -> turmoil::Result {
    let mut connection = dial(name).await?;
    let mut states = Vec::new();
    for (index, variant) in [Variant::Six, Variant::Deck, Variant::Generated]
        .into_iter()
        .enumerate()
    {
        while name != "ada" && world.borrow().ids.len() <= index {
            sleep(Duration::from_millis(100)).await;
        }
        let request = match (name, world.borrow().ids.get(index)) {
            (_, None) => Request::create(Setup {
                seed: Some(seed),
                ..Setup::new(variant)
            }),
            ("bob", Some(&id)) if variant != Variant::Generated => {
                Request::command(id, Command::Join)
            }
            (_, Some(&id)) => Request::watch(id),
        };
        states.push(bot::snapshot(connection.ask(&request).await?).id());
        world
            .borrow_mut()
            .ids
            .extend(states.last().filter(|_| name == "ada"));
    }
    let (mut link, mut moving) = (Link::new(connection, move || dial(name)), Vec::new());
    states.iter().for_each(|&id| link.send(Request::watch(id)));
    loop {
        let event = match link.next().await? {
            Incoming::Reply(_, Event::Error(refusal)) => return Err(refusal.into()),
            Incoming::Reply(request, event) => {
                moving.retain(|&id| !matches!(request, Request::Match(other, MatchRequest::Command(_)) if other == id));
                event
            }
            Incoming::Push(event) => event,
            Incoming::Down(_) | Incoming::Up => {
                world.borrow_mut().drops += 1;
                continue;
            }
        };
        let Event::Match(event) = event else { continue };
        let World { known, seen, .. } = &mut *world.borrow_mut();
        if let MatchEvent::Snapshot(state) = &event {
            known
                .entry((name, state.id()))
                .or_insert_with(|| (**state).clone());
        }
        for ((_, id), state) in known.iter_mut().filter(|((who, _), _)| *who == name) {
            let before = state.now.rev;
            state.apply(&event);
            assert!(
                state.now.rev >= before && state.now.rev as usize == state.actions.len(),
                "seed {seed}: {name} lost a ply"
            );
            for (ply, action) in state.actions.iter().enumerate() {
                assert_eq!(
                    seen.entry((*id, ply)).or_insert(*action),
                    action,
                    "seed {seed}"
                );
            }
            if state.awaits(&link.name) && !is_done(state) && !moving.contains(id) {
                let action = Dice::new(seed, Stream::Computer(state.now.ply))
                    .pick(&state.now.view.legal())
                    .unwrap();
                link.send(Request::command(
                    *id,
                    Command::Move {
                        play: Play::Action(action),
                        rev: Some(state.now.rev),
                    },
                ));
                moving.push(*id);
            }
        }
    }
}

/// Returns how often a connection went down or came up.
fn stormy_evening(seed: u64) -> u32 {
    let folder = tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .unwrap();
    let (mut sim, world) = (
        simulation(seed, Some(folder.path().into()), |_| {}),
        Rc::<RefCell<World>>::default(),
    );
    PEOPLE
        .into_iter()
        .for_each(|name| sim.client(name, person(name, seed, world.clone())));
    let step = |sim: &mut Sim<'_>| {
        assert_eq!(
            sim.step().err().map(|error| error.to_string()),
            None,
            "seed {seed}"
        )
    };
    while world.borrow().known.len() < 9 {
        step(&mut sim);
    }
    let mut dice = Dice::new(seed, Stream::Layout);
    for _ in 0..8 {
        let who = PEOPLE[dice.below(3)];
        match dice.below(6) {
            0 => sim.partition(who, "server"),
            1 => sim.partition_oneway("server", who),
            2 => sim.hold(who, "server"),
            3 => sim.crash("server"),
            _ => sim.bounce("server"),
        }
        let lasts = if dice.below(8) == 0 {
            800
        } else {
            dice.below(40)
        };
        (0..lasts).for_each(|_| step(&mut sim));
        sim.release(who, "server");
        sim.repair(who, "server");
        if !sim.is_host_running("server") {
            sim.bounce("server");
        }
        (0..dice.below(40)).for_each(|_| step(&mut sim));
    }
    let agree = |world: &World| {
        world
            .known
            .iter()
            .all(|((_, id), state)| is_done(state) && state.now == world.known[&("ada", *id)].now)
    };
    while !agree(&world.borrow()) {
        step(&mut sim);
    }
    world.borrow().drops
}

#[test]
fn everyone_agrees_after_partitions_delays_and_restarts() {
    let seeds = std::env::var("PARLOR_SIM_SEEDS").map_or(200, |count| count.parse().unwrap());
    let cores = parlor_engine::cores();
    let share = |first: usize| {
        (0..seeds)
            .skip(first)
            .step_by(cores)
            .map(stormy_evening)
            .sum::<u32>()
    };
    let drops: u32 = std::thread::scope(|scope| {
        let shares: Vec<_> = (0..cores)
            .map(|first| scope.spawn(move || share(first)))
            .collect();
        shares.into_iter().map(|share| share.join().unwrap()).sum()
    });
    assert!(u64::from(drops) > seeds, "the faults must bite");
}

#[test]
fn a_dead_peer_is_found_within_20_seconds_and_an_idle_one_is_kept() {
    let mut sim = simulation(1, None, |_| {});
    sim.host("bob", || async {
        let mut bob = dial("bob").await?;
        bob.ask(&Request::create(Setup::new(Variant::Merchant)))
            .await?;
        while bob.next().await.is_ok() {}
        Ok(())
    });
    sim.client("ada", async {
        let mut ada = dial("ada").await?;
        sleep(Duration::from_secs(3)).await;
        ada.ask(&LobbyRequest::Tv.into()).await?;
        assert!(timeout(Duration::from_secs(60), ada.next()).await.is_err());
        turmoil::hold("bob", "server");
        let (_, event) = timeout(Duration::from_secs(20), ada.next()).await??;
        assert!(matches!(event, Event::Match(MatchEvent::Roster(_, roster)) if roster.connected == [false]));
        turmoil::hold("ada", "server");
        assert!(timeout(Duration::from_secs(20), ada.next()).await?.is_err());
        Ok(())
    });
    sim.run().unwrap();
}

#[test]
fn a_fast_client_is_slowed_and_an_address_has_few_connections() {
    let mut sim = simulation(1, None, |policy| {
        (policy.max_rate, policy.max_per_address) = (10, 1)
    });
    sim.client("ada", async {
        let (mut ada, started) = (dial("ada").await?, Instant::now());
        assert_eq!(
            dial("bob").await.err().and_then(|error| error.code()),
            Some(Code::Limit)
        );
        while ada.next().await?.1 != Event::Ready {}
        (0..110).for_each(|_| {
            ada.send(
                &LobbyRequest::List {
                    page: Page::default(),
                    follow: false,
                }
                .into(),
            )
        });
        for _ in 0..110 {
            assert!(matches!(ada.next().await?, (_, Event::Lobby(_))));
        }
        assert!((10..14).contains(&started.elapsed().as_secs()));
        Ok(())
    });
    sim.run().unwrap();
}

#[test]
fn a_hello_that_a_slow_link_holds_up_gets_a_refusal_that_is_worth_another_try() {
    let mut sim = simulation(1, None, |_| {});
    sim.client("ada", async {
        let stream = reach().await?;
        sleep(Policy::standard()?.handshake_time + Duration::from_millis(450)).await;
        let refused = bot::over(stream, "ada").await.err().unwrap();
        assert_eq!(refused.code(), Some(Code::Limit), "{refused}");
        assert!(refused.may_pass());
        Ok(())
    });
    sim.run().unwrap();
}

#[test]
fn a_hello_that_no_login_follows_is_told_that_it_took_too_long() {
    let mut sim = simulation(1, None, |_| {});
    sim.client("ada", async {
        let (mut stream, mut said) = (reach().await?, Vec::new());
        stream.write_all(&Hello::CURRENT.frame()).await?;
        stream.read_to_end(&mut said).await?;
        assert!(String::from_utf8_lossy(&said).contains("took too long"));
        Ok(())
    });
    sim.run().unwrap();
}

#[test]
fn wrong_passwords_are_slowed_even_side_by_side() {
    let mut sim = simulation(1, None, |policy| policy.password = Some("sesame".into()));
    sim.client("eve", async {
        let guess = async |number: u32| {
            let login = Login {
                password: Some(number.to_string()),
                ..bot::login("eve")
            };
            parlor::net::Greeted::over(Box::new(reach().await?), true)
                .await?
                .log_in(&login)
                .await
        };
        let started = Instant::now();
        let outcomes = futures_util::future::join_all((0..8).map(guess)).await;
        assert!(
            outcomes
                .iter()
                .all(|outcome| outcome.as_ref().err().and_then(NetError::code)
                    == Some(Code::Password))
        );
        assert!(started.elapsed() >= Duration::from_secs(7));
        Ok(())
    });
    sim.run().unwrap();
}

/// Answers each turn after `thought`, and returns the clocks as they stand after the twelfth ply.
async fn play_timed(
    mut connection: Connection,
    mut state: MatchState,
    thought: Duration,
) -> turmoil::Result<[u32; 2]> {
    let mut answered = None;
    while state.now.ply < 12 {
        if state.awaits(&connection.name) && answered != Some(state.now.rev) {
            sleep(thought).await;
            answered = Some(state.now.rev);
            let play = Play::Action(state.now.view.legal()[0]);
            let rev = answered;
            connection.send(&Request::command(state.id(), Command::Move { play, rev }));
        }
        if let (_, Event::Match(event)) = connection.next().await? {
            state.apply(&event);
        }
    }
    Ok(state.now.clocks_ms.unwrap())
}

/// What the clocks of one who moves at once and one who thinks for a second have lost, after five timed moves each.
fn time_lost(one_way: Duration) -> [u32; 2] {
    let mut sim = Builder::new()
        .simulation_duration(Duration::from_secs(120))
        .min_message_latency(one_way)
        .max_message_latency(one_way)
        .build();
    sim.host("server", || async {
        let listener = Simulated(TcpListener::bind(("0.0.0.0", 7847)).await?);
        Ok(parlor_server::serve_simulated(listener, None, Policy::standard()?).await?)
    });
    let lost = Rc::new(RefCell::new([0; 2]));
    let noted = lost.clone();
    sim.client("players", async move {
        let (mut ada, mut bob) = (dial("ada").await?, dial("bob").await?);
        let setup = Setup {
            clock: Some("1+0".parse()?),
            ..Setup::new(Variant::Nine)
        };
        let hers = bot::snapshot(ada.ask(&Request::create(setup)).await?);
        let join = Request::command(hers.id(), Command::Join);
        let his = async {
            let his = bot::snapshot(bob.ask(&join).await?);
            play_timed(bob, his, Duration::from_secs(1)).await
        };
        let (left, _) = tokio::try_join!(play_timed(ada, hers, Duration::ZERO), his)?;
        noted.replace(left.map(|left| 60_000 - left));
        Ok(())
    });
    sim.run().unwrap();
    lost.take()
}

#[test]
fn a_slow_link_costs_almost_no_time_up_to_its_allowance() {
    for one_way in [100, 200] {
        let [at_once, thinking] = time_lost(Duration::from_millis(one_way));
        assert!(at_once <= 25, "{at_once} ms at {one_way} ms each way");
        assert!((4975..=5025).contains(&thinking), "{thinking} ms");
    }
    // Of a round trip of 800 ms, half a second comes back.
    let [at_once, _] = time_lost(Duration::from_millis(400));
    assert!((1475..=1525).contains(&at_once), "{at_once} ms");
}
