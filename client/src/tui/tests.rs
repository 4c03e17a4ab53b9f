//! The screens, driven by keys and clicks against a real server in this process.

use std::{rc::Rc, time::Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use parlor_protocol::{
    Command, Event, Game, Id, OfferKind, Play, Request, Setup, Variant, Who,
    club::{Format, Plan, Ranking, Terms, TournamentCommand},
    family::details,
};
use proptest::{prelude::*, test_runner::RngSeed};
use ratatui::{buffer::Buffer, layout::Rect, style::Color};
use unicode_width::UnicodeWidthStr;

use super::{
    app::{App, Click},
    boards::Spot,
    pages::{Context, Effect, FormKind, Intent, Location, Route, match_page::Message},
    widgets::{Hits, Theme},
};
use crate::{
    embedded,
    home::Home,
    model::KnownMatch,
    net::{AnyIncoming, Connection, Dialer, Link, Target},
};

/// Ada at the screen, and two others on bare connections.
struct Rig {
    runtime: tokio::runtime::Runtime,
    app: App,
    link: Link,
    others: [Connection; 2],
    size: (u16, u16),
    bells: usize,
}

impl Rig {
    fn new(location: Location) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let target = Target::Embedded(Rc::new(embedded::scratch(None).unwrap()));
        let dialer = |name: &str| Dialer {
            target: target.clone(),
            name: name.parse().unwrap(),
            password: None,
            home: Home("unused".into()),
        };
        let others =
            ["李小龍", "Zoe\u{308}"].map(|name| runtime.block_on(dialer(name).connect()).unwrap());
        let link = runtime.block_on(dialer("ada").link()).unwrap();
        let theme = Theme::new(false, true);
        let mut app = App::new(Context::new(link.name.clone(), theme, Instant::now()));
        app.arrived(link.name.clone(), location, Some("parlor join club".into()));
        let mut rig = Self {
            runtime,
            app,
            link,
            others,
            size: (80, 24),
            bells: 0,
        };
        rig.settle();
        rig
    }

    /// Exchanges requests and events until the screen has nothing more to ask.
    fn settle(&mut self) -> &mut Self {
        let barrier = Request::History {
            id: Id::from_number(0, 1),
            from: 0,
            limit: 0,
        };
        let mut effects = self.app.take_effects();
        loop {
            for effect in effects {
                if let Effect::Send(request) = effect {
                    self.link.send_any(request);
                } else if effect == Effect::Ring {
                    self.bells += 1;
                }
            }
            self.link.send(barrier.clone());
            loop {
                match self.runtime.block_on(self.link.next_any()).unwrap() {
                    AnyIncoming::Reply(request, _) if request == barrier.clone().into() => break,
                    incoming => self.app.receive(&incoming),
                }
            }
            effects = self.app.take_effects();
            if effects.is_empty() {
                return self;
            }
        }
    }

    /// The match in view.
    fn playing(&self) -> &KnownMatch {
        let id = self.app.route().match_id().unwrap();
        self.app.model().get(id).unwrap()
    }

    fn other(&mut self, who: usize, request: Request) -> Event {
        let reply = self
            .runtime
            .block_on(self.others[who].ask(&request))
            .unwrap();
        self.settle();
        reply
    }

    fn act(&mut self, intent: impl Into<Intent>) -> &mut Self {
        self.app.perform(intent.into());
        self.settle()
    }

    fn start(&mut self, setup: Setup) -> Id {
        self.act(Intent::send(Request::Create(
            Setup {
                private: true,
                ..setup
            }
            .into(),
        )));
        self.playing().id()
    }

    fn alone(variant: Variant, setup: impl FnOnce(Setup) -> Setup) -> Self {
        let mut rig = Self::new(Location::Local);
        rig.start(setup(Setup {
            seed: Some(4),
            ..Setup::new(variant).seated([Who::Me; 2])
        }));
        rig
    }

    /// A match against the first of the others, with the second watching.
    fn shared(variant: Variant) -> (Self, Id) {
        let mut rig = Self::new(Location::Remote("club".into()));
        let id = rig.start(Setup::new(variant));
        rig.other(0, Request::Match(id, Command::Join));
        rig.other(1, Request::Watch(id));
        (rig, id)
    }

    fn render(&self) -> (Buffer, Hits<Click>) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let hits = self.app.draw(&mut buffer);
        (buffer, hits)
    }

    fn text(&self) -> String {
        let buffer = self.render().0;
        let row = |cells: &[ratatui::buffer::Cell]| {
            let hidden = |x: usize| x > 0 && cells[x - 1].symbol().width() > 1;
            let line: String = cells
                .iter()
                .enumerate()
                .filter(|&(x, _)| !hidden(x))
                .map(|(_, cell)| cell.symbol())
                .collect();
            assert_eq!(line.width(), cells.len(), "{line}");
            line.trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(self.size.0.into()).map(row).collect()
    }

    fn input(&mut self, input: Input) -> &mut Self {
        let hits = self.render().1;
        self.app.input(input, &hits);
        self
    }

    /// Types without waiting for the server in between.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.input(Input::Key(KeyCode::Char(key).into()));
        }
        self.settle()
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.input(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
        .settle()
    }

    fn place_of(&self, what: &str) -> (u16, u16) {
        let named = |click: &Click| {
            let Click::Intent(Intent::Page(message)) = click else {
                return false;
            };
            match message.get() {
                Some(Message::Pick(Spot::Square(square))) => square.to_string() == what,
                Some(Message::Pick(Spot::Card(card))) => card.as_str() == what,
                _ => false,
            }
        };
        self.render()
            .1
            .middles()
            .find(|(.., click)| named(click))
            .map(|(x, y, _)| (x, y))
            .unwrap()
    }

    /// Clicks on squares and cards, by name.
    fn click(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            self.mouse(MouseEventKind::Down(MouseButton::Left), self.place_of(name));
        }
        self
    }

    /// Clicks where a text first stands.
    fn press(&mut self, label: &str) -> &mut Self {
        let text = self.text();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(label)?].width() as u16, row));
        let place = (0..).zip(text.lines()).find_map(place).unwrap();
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    fn colour_of(&self, what: &str) -> Color {
        let (x, y) = self.place_of(what);
        // A card shows its state in its name, two rows above its middle.
        self.render().0[(x, if what.len() > 2 { y - 2 } else { y })].fg
    }

    fn last(&self) -> Option<String> {
        self.playing()
            .state()
            .now
            .view
            .last()
            .map(|action| action.to_string())
    }
}

fn step(id: Id, text: &str) -> Request {
    Request::Match(
        id,
        Command::Move {
            play: Play::text(text),
            rev: None,
        },
    )
}

fn page(route: Route) -> Rig {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.other(0, Request::Match(id, Command::Resign));
    rig.act(Intent::Back)
        .other(1, Request::Create(Setup::new(Variant::Deck).into()));
    rig.act(Intent::send(Request::List {
        page: Default::default(),
        follow: false,
    }));
    if route != Route::Home {
        rig.act(route);
    }
    rig
}

fn with(mut rig: Rig, script: impl FnOnce(&mut Rig) -> &mut Rig) -> Rig {
    script(&mut rig);
    rig
}

fn tournament() -> Rig {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let terms = Terms {
        variant: Variant::Six,
        clock: None,
    };
    rig.act(Intent::send(Request::OpenTournament(Plan {
        title: None,
        format: Format::Swiss,
        terms,
        rounds: None,
        players: None,
    })));
    let Route::Tournament(id) = *rig.app.route() else {
        panic!("the tournament is not in view");
    };
    rig.other(0, Request::Tournament(id, TournamentCommand::Enter));
    rig.other(1, Request::Tournament(id, TournamentCommand::Enter));
    rig
}

fn offer() -> Rig {
    let (mut rig, id) = Rig::shared(Variant::Classic);
    rig.click("c5 crab c4");
    rig.other(
        0,
        Request::Chat(
            id,
            "こんにちは, a long line with e\u{301} that must wrap".into(),
        ),
    );
    rig.other(0, Request::Match(id, Command::Propose(OfferKind::Draw)));
    rig
}

/// A won game of Morris, with the coach's findings put in by hand so that they never vary.
fn review() -> Rig {
    let mut rig = Rig::alone(Variant::Six, |setup| Setup {
        position: Some("##.......#@@...@ 2 0 0".into()),
        ..setup
    });
    rig.keys("pojck").app.perform(Message::Review.into());
    rig.app.take_effects();
    let state = rig.playing().state().clone();
    let best = Some(
        parlor_protocol::morris::Position::start(parlor_protocol::morris::Shape::Six)
            .read_action("l m")
            .unwrap()
            .into(),
    );
    for (ply, value) in (0..).zip(["draw", "win 1", "win 1", "loss 0"]) {
        let (seat, value) = (rig.playing().at(Some(ply)).0.seat(), value.parse().unwrap());
        let analysis = parlor_protocol::Analysis {
            id: state.id(),
            rev: state.now.rev,
            ply,
            seat,
            value,
            best,
        };
        rig.app
            .receive(&AnyIncoming::Push(Event::Analysis(analysis).into()));
    }
    with(rig, |rig| rig.act(Message::ShowPly(1)))
}

type Scenery = (&'static str, fn() -> Rig);

const SCREENS: [Scenery; 20] = [
    ("home", || {
        with(Rig::alone(Variant::Six, |setup| setup), |rig| {
            rig.act(Intent::Back)
        })
    }),
    ("lobby", || page(Route::Home)),
    ("form", || page(Route::Form(FormKind::Computer))),
    ("servers", || page(Route::Servers { watching: false })),
    ("tv", || page(Route::Tv)),
    ("leaderboard", || {
        page(Route::Leaderboard(Ranking::Rating(Game::Morris)))
    }),
    ("profile", || {
        page(Route::profile(&"李小龍".parse().unwrap()))
    }),
    ("tournaments", || {
        with(tournament(), |rig| rig.act(Route::Tournaments))
    }),
    ("tournament", tournament),
    ("morris", || {
        with(Rig::alone(Variant::Six, |setup| setup), |rig| {
            rig.keys("dbeihof")
        })
    }),
    ("nine", || {
        with(
            Rig::alone(Variant::Nine, |setup| Setup {
                position: Some("##.@@@..#@.#...@..#..@#@ 1 0 0".into()),
                ..setup
            }),
            |rig| rig.keys("b"),
        )
    }),
    ("onitama", || {
        with(Rig::alone(Variant::Classic, |setup| setup), |rig| {
            rig.click("b5 crab")
        })
    }),
    ("onitama_15", || {
        Rig::alone(Variant::Deck, |setup| Setup {
            size: Some(15),
            ..setup
        })
    }),
    ("tribe", || {
        with(Rig::alone(Variant::Merchant, |setup| setup), |rig| {
            rig.keys("ssddwwddd1111111")
        })
    }),
    ("fight", || {
        with(Rig::alone(Variant::Merchant, |setup| setup), |rig| {
            rig.keys("ddd1")
        })
    }),
    ("shop", || {
        with(Rig::alone(Variant::Merchant, |setup| setup), |rig| {
            rig.keys("dsssssddddds")
        })
    }),
    ("waiting", || {
        Rig::alone(Variant::Six, |setup| setup.seated([Who::Me, Who::Open]))
    }),
    ("offer", offer),
    ("review", review),
    ("help", || {
        with(Rig::alone(Variant::Nine, |setup| setup), |rig| {
            rig.keys("?")
        })
    }),
];

#[test]
fn every_screen_at_both_sizes() {
    for (name, make) in SCREENS {
        let mut rig = make();
        let id = rig
            .app
            .route()
            .match_id()
            .map_or("no match".into(), |id| id.to_string());
        let today = crate::record::date(
            std::time::SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap()
                .as_secs(),
        );
        let pictures = [(80, 24), (120, 40)].map(|size| {
            rig.size = size;
            rig.text()
                .replace(&id, &"x".repeat(id.len()))
                .replace(&today, "YYYY.MM.DD")
        });
        insta::assert_snapshot!(name, pictures.join("\n"));

        rig.app.set_theme(Theme::new(true, false));
        assert!(rig.text().is_ascii(), "{name}");
        assert!(
            rig.render()
                .0
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
            "{name}"
        );
        rig.size = (79, 24);
        assert!(rig.text().starts_with("Too small"));
    }
}

#[test]
fn onitama_choices_turn_green_red_and_blue_in_either_order() {
    let mut rig = Rig::alone(Variant::Classic, |setup| Setup {
        position: Some("..X../...../..x../...../..Y.. 1 crab,horse mantis,rooster dragon".into()),
        ..setup
    });
    let reached = |rig: &Rig| {
        ["a3", "c2", "c4", "d3", "e3"].map(|square| rig.colour_of(square) == Color::LightBlue)
    };
    assert_eq!(rig.click("c1").colour_of("c1"), Color::Red);
    assert_eq!(rig.click("c3").colour_of("c3"), Color::Green);
    assert_eq!(reached(&rig), [true; 5]);
    assert_eq!(rig.click("mantis").colour_of("mantis"), Color::Red);
    assert_eq!(rig.click("crab").colour_of("crab"), Color::Green);
    assert_eq!(reached(&rig), [true, true, false, false, true]);
    assert_eq!(reached(rig.click("crab c3")), [false; 5]);

    assert!(rig.click("c3 c2").text().contains("both cards reach c2"));
    assert_eq!(rig.click("horse").last().as_deref(), Some("horse c3 c2"));
    assert_eq!(rig.click("c1 b2").last().as_deref(), Some("mantis c1 b2"));
    assert_eq!(
        rig.click("crab c2 e2").last().as_deref(),
        Some("crab c2 e2")
    );
}

#[test]
fn key_releases_and_pastes_play_nothing() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let release = KeyEvent::new_with_kind(
        KeyCode::Char('a'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    );
    assert_eq!(
        rig.input(Input::Key(release))
            .input(Input::Paste("abc\n".into()))
            .settle()
            .last(),
        None
    );
    rig.keys("/")
        .input(Input::Paste("one\r\u{1b}[2Jtwo".into()));
    assert!(
        rig.input(Input::Key(KeyCode::Enter.into()))
            .settle()
            .text()
            .contains("ada: one [2Jtwo")
    );
}

#[test]
fn the_bell_rings_for_your_turn_against_a_person_unless_it_is_off() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    let at_start = rig.bells;
    rig.keys("a").other(0, step(id, "b"));
    rig.act(Intent::ToggleBell)
        .keys("c")
        .other(0, step(id, "d"));
    assert_eq!(rig.bells, at_start + 1);
    assert_eq!(Rig::alone(Variant::Six, |setup| setup).keys("abc").bells, 0);
}

#[test]
fn the_tv_moves_on_when_its_match_ends_and_an_idle_screen_needs_no_redraw() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let mut begin = || {
        rig.other(
            0,
            Request::Create(Setup::new(Variant::Six).seated([Who::Me; 2]).into()),
        )
        .match_id()
        .unwrap()
    };
    let (watched, next) = (begin(), begin());
    rig.other(1, Request::Watch(watched));
    assert_eq!(rig.act(Route::Tv).playing().id(), watched);
    assert_eq!(rig.app.next_change(), None);
    rig.other(0, Request::Match(watched, Command::Resign));
    let due = rig.app.next_change().unwrap();
    rig.app.tick(due);
    assert_eq!(rig.settle().playing().id(), next);
}

/// The labels of the match's buttons that can be pressed.
fn offered(rig: &Rig) -> Vec<&'static str> {
    let text = rig.text();
    let mut labels = vec!["HvH", "Undo", "Reset", "Hint", "Resign", "Draw", "Eval"];
    labels.retain(|label| text.contains(&format!("[{label}]")));
    labels
}

#[test]
fn the_coach_is_offered_only_while_the_server_allows_it() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    assert!(offered(&rig).contains(&"Hint"));
    let mut access = details::Access::default();
    access.coach = details::Coach::Off;
    let closed = details::Event::Access(access);
    rig.app.receive(&AnyIncoming::Push(closed.into()));
    assert_eq!(offered(&rig), ["HvH", "Undo", "Reset", "Resign", "Draw"]);
    for key in ['!', '='] {
        rig.input(Input::Key(KeyCode::Char(key).into()));
    }
    assert_eq!(rig.app.take_effects(), []);
}

#[test]
fn reset_asks_nothing_when_there_is_nothing_to_discard() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    assert!(
        rig.keys("ab")
            .press("[Reset]")
            .text()
            .contains("Are you sure?")
    );
    assert_eq!(rig.keys("y").last(), None);
    assert!(!rig.press("[Reset]").text().contains("Are you sure?"));
}

#[test]
fn a_match_that_is_opened_after_its_end_is_read_only() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let id = rig.keys("ab").playing().id();
    rig.act(Intent::command(id, Command::Resign));
    assert_eq!(offered(&rig), ["HvH", "Undo", "Reset", "Eval"]);
    rig.act(Intent::Back).act(Intent::send(Request::Watch(id)));
    assert_eq!(offered(&rig), ["HvH", "Eval"]);
    assert_eq!(rig.keys("z").last().as_deref(), Some("put b"));
}

#[test]
fn a_field_scrolls_to_its_cursor() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let line = format!("first {} last", "李".repeat(60));
    let text = rig.keys("/").input(Input::Paste(line)).text();
    assert!(text.contains("李 last") && !text.contains("first"));
    let text = rig
        .input(Input::Key(KeyCode::Home.into()))
        .keys("the ")
        .text();
    assert!(text.contains("> the first 李") && !text.contains("last"));
}

#[derive(Debug, Clone)]
enum Poke {
    Key(KeyCode),
    Mouse(MouseEventKind, u16, u16),
    Target(prop::sample::Index),
    Resize(u16, u16),
}

fn poke() -> impl Strategy<Value = Poke> {
    use KeyCode::*;
    let named = vec![
        Enter, Enter, Esc, Tab, BackTab, Up, Down, Left, Right, Home, End, PageUp, PageDown,
        Backspace,
    ];
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::ScrollUp,
    ];
    prop_oneof![
        4 => prop::sample::select(named).prop_map(Poke::Key),
        4 => prop::sample::select("abcdefghswvzy123,./?!=q 李\u{301}".chars().collect::<Vec<_>>()).prop_map(|c| Poke::Key(Char(c))),
        2 => (prop::sample::select(kinds), 0..130u16, 0..45u16).prop_map(|(kind, x, y)| Poke::Mouse(kind, x, y)),
        4 => any::<prop::sample::Index>().prop_map(Poke::Target),
        1 => prop_oneof![(1..90u16, 1..30u16), (80..200u16, 24..70u16), Just((1, 1))].prop_map(|(w, h)| Poke::Resize(w, h)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `text` checks that every row keeps the terminal's width.
    #[test]
    fn no_input_at_any_size_panics_or_breaks_a_row(pokes in prop::collection::vec(poke(), 40)) {
        for (_, make) in SCREENS {
            let mut rig = make();
            for poke in &pokes {
                match *poke {
                    Poke::Key(key) => rig.input(Input::Key(key.into())).settle(),
                    Poke::Mouse(kind, x, y) => rig.mouse(kind, (x, y)),
                    Poke::Target(index) => {
                        let places: Vec<_> = rig.render().1.middles().map(|(x, y, _)| (x, y)).chain([(0, 0)]).collect();
                        rig.mouse(MouseEventKind::Down(MouseButton::Left), *index.get(&places))
                    }
                    Poke::Resize(columns, rows) => {
                        rig.size = (columns, rows);
                        rig.input(Input::Resize(columns, rows))
                    }
                };
                prop_assert_eq!(rig.text().lines().count(), usize::from(rig.size.1));
            }
        }
    }
}
