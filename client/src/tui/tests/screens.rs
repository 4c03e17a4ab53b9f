//! Every screen, as a snapshot.

use parlor_protocol::{
    Clock, Command, Game, LobbyRequest, MatchRequest, OfferKind, Request, Setup, TournamentCommand,
    TournamentRequest, Variant, Who,
    club::{Ranking, Terms},
    tournament::{Format, Plan},
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    style::Color,
};

use super::rig::{Rig, step};
use crate::tui::{
    pages::{FormKind, Intent, Location, Route},
    widgets::{Depth, Look, Theme},
};

fn page(route: Route) -> Rig {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.other(0, Request::command(id, Command::Resign));
    rig.act(Intent::Back)
        .other(1, Request::create(Setup::new(Variant::Deck)));
    rig.act(Intent::send(LobbyRequest::List {
        page: Default::default(),
        follow: false,
    }));
    if route != Route::Home {
        rig.act(route);
    }
    rig
}

fn local(route: Route) -> Rig {
    with(Rig::new(Location::Local), |rig| rig.act(route))
}

fn with(mut rig: Rig, script: impl FnOnce(&mut Rig) -> &mut Rig) -> Rig {
    script(&mut rig);
    rig
}

fn tournament() -> Rig {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let terms = Terms::new(Variant::Six, None);
    rig.act(Intent::send(TournamentRequest::Open(Plan::new(
        Format::Swiss,
        terms,
    ))));
    let Route::Tournament(id) = *rig.app.route() else {
        panic!("the tournament is not in view");
    };
    rig.other(0, TournamentRequest::Command(id, TournamentCommand::Enter));
    rig.other(1, TournamentRequest::Command(id, TournamentCommand::Enter));
    rig.until_it_shows("2 entered");
    rig
}

fn offer() -> Rig {
    let (mut rig, id) = Rig::shared(Variant::Classic);
    rig.click("c5 crab c4");
    rig.other(
        0,
        Request::Match(
            id,
            MatchRequest::Chat("こんにちは, a long line with e\u{301} that must wrap".into()),
        ),
    );
    rig.other(0, Request::command(id, Command::Propose(OfferKind::Draw)));
    rig
}

/// A lost game of Six Men's Morris, whose values never vary, at its first mistake.
fn review() -> Rig {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    rig.keys("akblckkgpnkkdibepoebkopbepoebl");
    rig.press("Review")
        .until_it_shows("Review ─")
        .keys("]=")
        .until_it_shows("proven");
    rig
}

fn editor() -> Rig {
    let mut rig = page(Route::board(Variant::Classic));
    rig.keys("=").press("Set up").click("crab");
    rig
}

type Screen = (&'static str, fn() -> Rig);

pub const SCREENS: &[Screen] = &[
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
    ("new_tournament", || {
        with(tournament(), |rig| rig.act(Route::NewTournament))
    }),
    ("wall", super::club::wall),
    ("winner", super::club::winner),
    ("moderation", super::club::moderation),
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
            |rig| rig.keys("d7"),
        )
    }),
    ("twelve", || {
        with(Rig::alone(Variant::Twelve, |setup| setup), |rig| {
            rig.keys("a7g1b6d1c5g1")
        })
    }),
    ("cards", || {
        with(local(Route::Form(FormKind::Keyboard)), |rig| {
            rig.press("Onitama")
                .press("Sensei's Path")
                .press("choose…")
                .press("dog")
                .press("crab")
                .press("fox")
        })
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
    ("expedition", super::expedition::on_the_lessons_map),
    ("expedition_fight", || {
        with(super::expedition::on_the_lessons_map(), |rig| {
            rig.keys("dd121")
        })
    }),
    ("waiting", || {
        Rig::alone(Variant::Six, |setup| setup.seated([Who::Me, Who::Open]))
    }),
    ("offer", offer),
    ("review", review),
    ("editor", editor),
    ("first_home", || Rig::new(Location::Local)),
    ("lessons", || local(Route::Lessons)),
    ("lesson_morris", || {
        with(local(Route::Lesson(Variant::Six)), |rig| {
            rig.keys("a").wait(900)
        })
    }),
    ("lesson_onitama", || {
        with(local(Route::Lesson(Variant::Classic)), |rig| rig.keys(" "))
    }),
    ("lesson_tribe", || local(Route::Lesson(Variant::Merchant))),
    ("lesson_expedition", || {
        with(local(Route::Lesson(Variant::Expedition)), |rig| {
            rig.keys(" dd12")
        })
    }),
    ("files", || local(Route::Files)),
    ("quick", || page(Route::Form(FormKind::Quick))),
    ("settings", || local(Route::Settings)),
    // No move is played, so the clocks stand in the first turn's free time.
    ("clocks", || {
        let (rig, _) = Rig::shared_from(Setup {
            clock: Some(Clock::new(900, 10)),
            position: Some("...##@....#..@....#@.... 1 5 6 remove".into()),
            ..Setup::new(Variant::Nine)
        });
        rig
    }),
    ("ending", || {
        let (mut rig, id) = Rig::shared(Variant::Classic);
        rig.click("c5 crab c4").other(0, step(id, "mantis b1 a2"));
        rig.other(0, Request::command(id, Command::Resign));
        rig
    }),
    ("help", || {
        with(Rig::alone(Variant::Nine, |setup| setup), |rig| {
            rig.keys("?")
        })
    }),
];

#[test]
fn every_screen_at_both_sizes() {
    for &(name, make) in SCREENS {
        let mut rig = make();
        let id = rig
            .app
            .route()
            .match_id()
            .map_or("no match".into(), |id| id.to_string());
        let today = crate::words::date(
            std::time::SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap()
                .as_secs(),
        );
        let listed = rig
            .app
            .model()
            .tournaments()
            .programme()
            .tournaments
            .first()
            .map(|info| info.id);
        let tournament = match *rig.app.route() {
            Route::Tournament(id) => Some(id),
            _ => listed,
        };
        let tournament = tournament.map_or("no tournament".into(), |id| id.to_string());
        let pictures = [(80, 24), (120, 40)].map(|size| {
            rig.size = size;
            // Without colour, the text tells all. The larger picture is the painted one.
            rig.app.set_theme(Theme::new(false, size.0 > 80));
            let is_on_screen = |(x, y, _)| x < size.0 && y < size.1;
            assert!(rig.render().1.middles().all(is_on_screen), "{name}");
            rig.text()
                .replace(&id, &"x".repeat(id.len()))
                .replace(&format!("{tournament}  ada"), "xxx  ada")
                .replace(&format!("· {tournament}"), "· xxx")
                .replace(&today, "YYYY.MM.DD")
                .replace(&format!("{tournament}  YYYY"), "xxx  YYYY")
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

/// With `PARLOR_PICTURES` set to a folder, each picture is written there, for `cat` to show.
#[test]
#[ignore = "it draws every screen in every look, which takes a while"]
fn every_screen_fits_each_size_in_each_palette() {
    let folder = std::env::var_os("PARLOR_PICTURES").map(std::path::PathBuf::from);
    let looks = [
        ("dark", Depth::True, false),
        ("light", Depth::True, true),
        ("dark256", Depth::Indexed, false),
        ("light256", Depth::Indexed, true),
        ("dark16", Depth::Basic, false),
        ("light16", Depth::Basic, true),
        ("mono", Depth::None, false),
    ];
    for &(name, make) in SCREENS {
        let mut rig = make();
        for (palette, depth, light) in looks {
            rig.app.set_theme(Theme::of(Look {
                ascii: false,
                depth,
                light,
                colour_blind: false,
            }));
            let sizes = [(80, 24), (120, 40), (200, 55)];
            for &size in &sizes[..if depth == Depth::True { 3 } else { 1 }] {
                rig.size = size;
                let (buffer, hits) = rig.render();
                let is_on_screen = |(x, y, _)| x < size.0 && y < size.1;
                assert!(hits.middles().all(is_on_screen), "{name} at {size:?}");
                if let Some(folder) = &folder {
                    let file =
                        std::fs::File::create(folder.join(format!("{name}-{palette}-{}", size.0)));
                    let mut backend = CrosstermBackend::new(std::io::BufWriter::new(file.unwrap()));
                    let blank = ratatui::buffer::Buffer::empty(buffer.area);
                    backend.draw(blank.diff(&buffer).into_iter()).unwrap();
                }
            }
        }
    }
}
