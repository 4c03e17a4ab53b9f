//! The ending tables, against independent figures and against the rules, and the play that comes of them.

use std::{fs, ops::RangeInclusive};

use parlor_engine::{Budget, Engine, Question, solver::Prepared};
use parlor_games::{AnyGame, Dice, Stream, Table};
use parlor_protocol::{Level, Value, Variant};
use tempfile::TempDir;

use crate::{ENGINE, before, cli::run_in, merit, nine_rows, nodes};

const CARDS: [&str; 5] = ["boar", "ox", "elephant", "horse", "crab"];

/// Runs `parlor-engine solve`, and returns its output with an engine that has the table for `game`.
fn solve(arguments: &[&str], game: AnyGame) -> (TempDir, String, Engine) {
    let home = tempfile::tempdir().unwrap();
    let run = run_in(home.path(), &[&["solve"], arguments].concat(), b"");
    assert!(run.succeeded, "{}", run.errors);
    let engine = Engine::new(Some(home.path().into()));
    assert!(engine.tables().load(Question::new(game).ending().unwrap()));
    (home, run.out, engine)
}

fn value(engine: &Engine, game: AnyGame) -> Value {
    engine.analyse(&Question::new(game), &nodes(1)).value
}

fn nine(position: &str) -> AnyGame {
    AnyGame::parse(Variant::Nine, position).unwrap()
}

/// The pieces, and dots to make up `len`, in a random order.
fn scatter(pieces: &str, len: usize, dice: &mut Dice) -> Vec<char> {
    let mut board: Vec<char> = format!("{pieces:.<len$}").chars().collect();
    dice.shuffle(&mut board);
    board
}

fn random_nine([mover, other]: [usize; 2], dice: &mut Dice) -> Option<AnyGame> {
    let board = scatter(&("#".repeat(mover) + &"@".repeat(other)), 24, dice);
    Some(nine(&format!("{} 1 0 0", String::from_iter(board)))).filter(|it| it.outcome().is_none())
}

fn random_onitama(pieces: [usize; 2], dice: &mut Dice) -> Option<AnyGame> {
    let board = scatter(
        &[&"Xxx"[..pieces[0]], &"Yyy"[..pieces[1]]].concat(),
        25,
        dice,
    );
    let rows: Vec<String> = board.chunks(5).map(String::from_iter).collect();
    let mut cards = CARDS;
    dice.shuffle(&mut cards);
    let ([a, b, c, d, spare], seat) = (cards, 1 + dice.below(2));
    let position = format!("{} {seat} {a},{b} {c},{d} {spare}", rows.join("/"));
    let game = AnyGame::parse(Variant::Deck, &position).ok();
    game.filter(|it| it.outcome().is_none())
}

fn sample(mut make: impl FnMut(&mut Dice) -> Option<AnyGame>) -> impl Iterator<Item = AnyGame> {
    let mut dice = Dice::new(1, Stream::Rolls);
    std::iter::repeat_with(move || make(&mut dice)).flatten()
}

fn assert_follows_from_its_moves(engine: &Engine, game: AnyGame) {
    let worth = |action| {
        let next = game.play(action).unwrap();
        before(&next, value(engine, next))
    };
    let best = game
        .actions()
        .into_iter()
        .map(worth)
        .max_by_key(|&it| merit(it));
    let own = value(engine, game);
    assert!(!matches!(own, Value::Eval(_)), "{}", game.position());
    assert_eq!(Some(own), best, "{}", game.position());
}

fn is_won_in(engine: &Engine, turns: RangeInclusive<u16>) -> impl Fn(&AnyGame) -> bool {
    move |&game| matches!(value(engine, game), Value::Win(own) if turns.contains(&own))
}

/// The turns in which the side to move wins, under the `repetition` option, if it does.
fn turns_to_win(engine: &Engine, game: AnyGame, levels: [Level; 2]) -> Option<u16> {
    let (mut table, mut dice) = (Table::new(game, true), Dice::new(1, Stream::Rolls));
    let mut turns = 0;
    while table.outcome().is_none() {
        let level = levels[usize::from(table.game().turn() != game.turn())];
        let question = Question::at(&table, table.ply());
        let action = engine.choose(level, &question, &Budget::default(), &mut dice);
        table.play(action.unwrap()).unwrap();
        turns += u16::from(!table.game().is_mid_turn());
    }
    (table.outcome()?.winner == Some(game.turn())).then_some(turns)
}

fn assert_best_wins_on_time(engine: &Engine, game: AnyGame) {
    let played = turns_to_win(engine, game, [Level::Best; 2]).map(Value::Win);
    assert_eq!(played, Some(value(engine, game)), "{}", game.position());
}

#[test]
fn a_table_is_wanted_from_two_pieces_before_its_ending() {
    let onitama = |rows: &str| {
        let position = format!("{rows} 1 crab,horse mantis,rooster dragon");
        AnyGame::parse(Variant::Deck, &position).unwrap()
    };
    for (game, is_wanted) in [
        (nine("######@@@@@@............ 1 0 0"), true),
        (nine("######@@@@@@............ 1 1 0"), false),
        (
            AnyGame::parse(Variant::Six, "###@@@.......... 1 0 0").unwrap(),
            false,
        ),
        (onitama("xxXx./...../...../...../.yYyy"), true),
        (onitama("xxXxx/...../...../...../.yYyy"), false),
        (
            onitama("...X.../......./......./......./......./......./...Y..."),
            false,
        ),
    ] {
        let ending = Question::new(game).ending();
        assert_eq!(ending.is_some(), is_wanted, "{}", game.position());
    }
}

#[test]
fn hard_finishes_long_wins_of_five_men_against_four_with_no_table() {
    for position in [
        "..@.#.......##@....##.@@ 1 0 0",
        "@#.......@#.@....#..#@.# 1 0 0",
        "@..##....@#.........#@@# 1 0 0",
    ] {
        let turns = turns_to_win(&ENGINE, nine(position), [Level::Hard; 2]);
        assert!(
            turns.is_some_and(|turns| turns <= 31),
            "{position}: {turns:?}"
        );
    }
}

#[test]
#[ignore = "builds the whole table"]
fn nine_mens_morris_endings_are_exact_and_are_won() {
    let start = nine(".#..#.....###.@..@@..@#. 1 0 0");
    let (home, out, engine) = solve(&["morris", "--variant", "nine"], start);
    let sectors = include_str!("../data/nine-sectors.tsv").lines();
    let sectors: Vec<&str> = sectors.filter(|line| !line.starts_with('#')).collect();
    assert_eq!(sectors.len(), 13);
    for sector in sectors {
        assert!(out.lines().any(|line| line == sector), "{sector}\n{out}");
    }
    assert_eq!(nine_rows().count(), 39);
    for (game, expected) in nine_rows() {
        assert_eq!(value(&engine, game), expected, "{}", game.position());
    }
    for men in (3..=7).flat_map(|mover| (3..=10 - mover).map(move |other| [mover, other])) {
        for game in sample(|dice| random_nine(men, dice)).take(100) {
            assert_follows_from_its_moves(&engine, game);
        }
    }

    let line = start.position().to_string();
    let analysed = run_in(
        home.path(),
        &["analyse", "morris", "--variant", "nine"],
        line.as_bytes(),
    );
    assert!(analysed.out.contains("\twin 39\t"), "{}", analysed.out);
    let won = sample(|dice| random_nine([6, 4], dice)).filter(is_won_in(&engine, 21..=55));
    for game in won.take(100).chain([start]) {
        assert_best_wins_on_time(&engine, game);
    }
    let won = sample(|dice| random_nine([5, 4], dice)).filter(is_won_in(&engine, 11..=255));
    let is_finished =
        |&game: &AnyGame| turns_to_win(&engine, game, [Level::Hard, Level::Best]).is_some();
    let finished = won.take(20).filter(is_finished).count();
    assert!(finished >= 19, "hard won {finished} of 20");
    assert_repetition_counts(&engine, start);
}

/// `won` is a win in which no man can be removed within five turns.
fn assert_repetition_counts(engine: &Engine, won: AnyGame) {
    let best = engine.analyse(&Question::new(won), &nodes(1)).best.unwrap();
    let worth = |history| {
        let explored = engine.explore(&Question { game: won, history }, &nodes(10_000));
        let candidate = explored.candidates.iter().find(|it| it.action == best);
        candidate.unwrap().value
    };
    let next = won.play(best).unwrap();
    assert_eq!(worth(vec![next]), value(engine, won));
    assert_eq!(worth(vec![next; 2]), Value::Draw);

    let others = sample(|dice| random_nine([6, 4], dice));
    let history: Vec<AnyGame> = others.take(95).collect();
    for game in [won, next] {
        let history = history.clone();
        let verdict = engine.analyse(&Question { game, history }, &nodes(100_000));
        assert!(
            matches!(verdict.value, Value::Eval(-50..=50)),
            "{verdict:?}"
        );
    }
}

#[test]
#[ignore = "builds the whole table"]
fn onitama_endings_are_exact_and_are_won() {
    let start = sample(|dice| random_onitama([3, 3], dice)).next().unwrap();
    let line = start.position().to_string();
    let (_home, out, engine) = solve(
        &["onitama", "--variant", "deck", "--position", &line],
        start,
    );
    // The draws and the longest game are those that github.com/L0laapk3/onitama-tb finds for these cards.
    assert!(
        out.contains(" 89506 draws, ") && out.contains("longest 92 turns"),
        "{out}"
    );
    for pieces in (1..=3).flat_map(|first| (1..=3).map(move |second| [first, second])) {
        for game in sample(|dice| random_onitama(pieces, dice)).take(2000) {
            assert_follows_from_its_moves(&engine, game);
        }
    }
    for game in sample(|dice| random_onitama([3, 3], dice)).take(300) {
        let searched = ENGINE
            .analyse(&Question::new(game), &Budget::depth(7))
            .value;
        if !matches!(searched, Value::Eval(_)) {
            assert_eq!(value(&engine, game), searched, "{}", game.position());
        }
    }
    let won = sample(|dice| random_onitama([3, 3], dice)).filter(is_won_in(&engine, 41..=53));
    won.take(100)
        .for_each(|game| assert_best_wins_on_time(&engine, game));
}

#[test]
#[ignore = "builds the whole table"]
fn a_damaged_table_is_not_loaded_and_is_built_again_for_the_search_to_probe() {
    let start = sample(|dice| random_onitama([3, 3], dice)).next().unwrap();
    let (ending, home) = (
        Question::new(start).ending().unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let fresh = || Engine::new(Some(home.path().into()));
    let engine = fresh();
    let path = engine.tables().path(ending).unwrap();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(
        &path,
        format!("Parlor table, format 2: {ending}\nno checksum"),
    )
    .unwrap();
    assert!(!engine.tables().load(ending));
    assert!(matches!(
        engine.tables().prepare(ending),
        Prepared::Built(Ok(()))
    ));
    assert!(matches!(fresh().tables().prepare(ending), Prepared::Found));

    // With a fourth piece, a long win can be proven only by finding the table behind a capture.
    let with_fourth = sample(|dice| {
        let position = random_onitama([3, 3], dice)?.position().to_string();
        AnyGame::parse(Variant::Deck, &position.replacen('.', "x", 1)).ok()
    });
    let is_long_win = |engine: &Engine, game| {
        matches!(
            engine
                .analyse(&Question::new(game), &Budget::depth(3))
                .value,
            Value::Win(20..)
        )
    };
    let proven: Vec<AnyGame> = with_fourth
        .take(500)
        .filter(|&it| is_long_win(&engine, it))
        .collect();
    assert!(!proven.is_empty());
    assert!(!proven.into_iter().any(|game| is_long_win(&ENGINE, game)));
}
