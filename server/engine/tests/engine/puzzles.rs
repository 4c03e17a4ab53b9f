//! Puzzles, against the Six Men's Morris table and a plain search that shares nothing with the engine.

use std::collections::HashSet;

use parlor_engine::{
    Budget, Question,
    puzzle::{Answer, Puzzle, PuzzleError},
};
use parlor_games::{AnyGame, Dice, Rules, Stream, Table};
use parlor_protocol::{Action, Play, Seat, Value, Variant};
use rustc_hash::FxHashMap;

use crate::{ENGINE, before, cancelled};

const VARIANTS: [Variant; 7] = [
    Variant::Six,
    Variant::Nine,
    Variant::Twelve,
    Variant::Lasker,
    Variant::Classic,
    Variant::Deck,
    Variant::Path,
];

/// Minimax on single actions, by the rules alone.
struct PlainSearch<R: Rules> {
    player: Seat,
    /// The answers so far, by position and turns left.
    known: FxHashMap<(R, u8), bool>,
    /// By turns left: the actions that last settled a position, to try first.
    killers: FxHashMap<u8, R::Action>,
}

impl<R: Rules> PlainSearch<R> {
    /// Whether the player wins within `turns` turns of both sides, if `action` is played.
    fn wins_after(&mut self, game: &R, action: R::Action, turns: u8) -> bool {
        let next = game.after(action);
        self.wins(&next, turns - u8::from(next.turn() != game.turn()))
    }

    fn wins(&mut self, game: &R, turns: u8) -> bool {
        if let Some(outcome) = game.outcome() {
            return outcome.winner == Some(self.player);
        }
        if turns == 0 {
            return false;
        }
        if turns == 1 {
            let mut wins = false;
            game.for_each_action(|action| wins = wins || self.wins_after(game, action, 1));
            return wins;
        }
        if let Some(&known) = self.known.get(&(*game, turns)) {
            return known;
        }
        let wanted = game.turn() == self.player;
        let mut actions = game.actions();
        let killer = self.killers.get(&turns).copied();
        actions
            .sort_by_cached_key(|&it| (game.after(it).turn() != game.turn(), Some(it) != killer));
        let settling = actions
            .into_iter()
            .find(|&it| self.wins_after(game, it, turns) == wanted);
        self.killers.extend(settling.map(|action| (turns, action)));
        let wins = settling.is_some() == wanted;
        self.known.insert((*game, turns), wins);
        wins
    }
}

/// The actions after which `player` wins within `turns`.
fn winners(game: &AnyGame, player: Seat, turns: u8) -> Vec<Action> {
    fn list<R: Rules>(game: &R, player: Seat, turns: u8) -> Vec<Action> {
        let mut search = PlainSearch {
            player,
            known: FxHashMap::default(),
            killers: FxHashMap::default(),
        };
        let mut actions = game.actions();
        actions.retain(|&action| search.wins_after(game, action, turns));
        actions.into_iter().map(Into::into).collect()
    }
    match game {
        AnyGame::Morris(game) => list(game, player, turns),
        AnyGame::Onitama(game) => list(game, player, turns),
        AnyGame::LargeOnitama(_) | AnyGame::Tribe(_) => unreachable!(),
    }
}

fn make(variant: Variant, seed: u64, rating: Option<i32>) -> Puzzle {
    ENGINE
        .make_puzzle(variant, seed, rating, &Budget::default())
        .unwrap()
}

/// Returns the lengths that it came across.
fn check_puzzles(variant: Variant, seeds: impl Iterator<Item = u64>) -> HashSet<u8> {
    let mut lengths = HashSet::new();
    for seed in seeds {
        // Long puzzles are rare unless they are asked for.
        let rating = (seed % 25 == 24).then_some(800 + 300 * (seed / 25 % 5) as i32);
        let puzzle = make(variant, seed, rating);
        let Puzzle { game, answer, .. } = puzzle;
        let name = format!("{variant} {seed}: {}", game.position());
        let turns = 2 * puzzle.turns - 1;
        lengths.insert(puzzle.turns);
        if variant == Variant::Six {
            for action in game.actions() {
                let next = game.play(action).unwrap();
                let verdict = ENGINE.analyse(&Question::new(next), &Budget::default());
                let value = before(&next, verdict.value);
                assert_eq!(matches!(value, Value::Win(_)), action == answer, "{name}");
                assert_eq!(value == puzzle.value(), action == answer, "{name}");
            }
        } else {
            assert_eq!(winners(&game, game.turn(), turns), [answer], "{name}");
            assert_eq!(winners(&game, game.turn(), turns - 2), [], "{name}");
        }
    }
    lengths
}

fn check_a_thousand(variant: Variant) {
    let cores = parlor_engine::cores();
    let lengths: HashSet<u8> = std::thread::scope(|scope| {
        let share =
            |first| scope.spawn(move || check_puzzles(variant, (first..1000).step_by(cores)));
        let shares: Vec<_> = (0..cores as u64).map(share).collect();
        shares
            .into_iter()
            .flat_map(|share| share.join().unwrap())
            .collect()
    });
    assert_eq!(lengths, (2..=6).collect());
}

#[test]
fn a_sample_of_puzzles_have_one_solution() {
    for variant in VARIANTS {
        assert!(check_puzzles(variant, 0..12).len() > 1);
    }
}

#[test]
#[ignore = "slow"]
fn a_thousand_puzzles_of_six_mens_morris_have_one_solution() {
    check_a_thousand(Variant::Six);
}

#[test]
#[ignore = "slow"]
fn a_thousand_puzzles_of_nine_mens_morris_have_one_solution() {
    check_a_thousand(Variant::Nine);
}

#[test]
#[ignore = "slow"]
fn a_thousand_puzzles_of_onitama_have_one_solution() {
    check_a_thousand(Variant::Deck);
}

/// Plays a puzzle out with right actions picked at random, and tries every action on the way.
fn play_out(puzzle: Puzzle, dice: &mut Dice) {
    let (mut game, mut turns) = (puzzle.game, 2 * puzzle.turns - 1);
    let player = game.turn();
    let check = |game: &AnyGame, action| {
        ENGINE
            .check_answer(game, action, &Budget::default())
            .unwrap()
    };
    loop {
        let right = winners(&game, player, turns);
        for action in game.actions() {
            assert_eq!(
                check(&game, action) != Answer::Wrong,
                right.contains(&action)
            );
        }
        match check(&game, dice.pick(&right).unwrap()) {
            Answer::Right {
                defence,
                game: next,
                ..
            } => {
                game = next;
                if !defence.is_empty() {
                    turns -= 2;
                    // No defence can hold out longer, and this one does not lose sooner.
                    assert!(turns == 1 || winners(&game, player, turns - 2).is_empty());
                }
            }
            Answer::Solved { game, .. } => {
                assert_eq!((turns, game.outcome().unwrap().winner), (1, Some(player)));
                return;
            }
            other => panic!("{other:?} in {}", game.position()),
        }
    }
}

#[test]
fn every_action_that_wins_as_soon_is_right_and_the_defence_is_the_most_stubborn() {
    for variant in VARIANTS {
        for seed in 0..6 {
            let puzzle = make(variant, seed, Some(900 + 100 * seed as i32));
            play_out(puzzle, &mut Dice::new(seed, Stream::Rolls));
        }
    }
}

#[test]
fn the_solution_wins_in_the_stated_turns_and_a_seed_repeats_its_puzzle() {
    for variant in VARIANTS {
        let puzzle = make(variant, 7, Some(1500));
        assert_eq!(puzzle, make(variant, 7, Some(1500)));
        let line = ENGINE
            .puzzle_solution(&puzzle.game, &Budget::default())
            .unwrap();
        assert_eq!(line[0], puzzle.answer);
        let turns = line
            .iter()
            .filter(|action| !action.continues_turn())
            .count();
        assert_eq!(Value::Win(turns as u16), puzzle.value());
        let end = line
            .iter()
            .fold(puzzle.game, |game, &action| game.play(action).unwrap());
        assert_eq!(end.outcome().unwrap().winner, Some(puzzle.game.turn()));
    }
}

#[test]
fn a_win_is_missed_by_the_seat_that_played_another_action() {
    for variant in VARIANTS {
        let puzzle = make(variant, 3, Some(1200));
        let seat = puzzle.game.turn();
        for action in puzzle.game.actions() {
            let mut table = Table::new(puzzle.game, false);
            table.play(action).unwrap();
            let missed = |seat| ENGINE.missed_wins(&table, &[seat], &Budget::default());
            let expected = (action != puzzle.answer).then_some((0, puzzle));
            assert_eq!(missed(seat), Vec::from_iter(expected));
            assert_eq!(missed(!seat), []);
        }
    }
}

#[test]
fn a_puzzle_is_made_near_the_rating_that_is_asked_for() {
    for rating in [800, 1200, 1500, 1900, 2200] {
        assert!(make(Variant::Six, 1, Some(rating)).rating.abs_diff(rating) <= 300);
    }
    assert_eq!(make(Variant::Six, 1, Some(i32::MIN)).turns, 2);
    assert_eq!(make(Variant::Six, 1, Some(i32::MAX)).turns, 6);
}

#[test]
fn what_is_no_puzzle_is_refused() {
    let budget = Budget::default();
    assert_eq!(
        ENGINE.make_puzzle(Variant::Merchant, 0, None, &budget),
        None
    );
    assert_eq!(
        ENGINE.make_puzzle(Variant::Nine, 0, None, &cancelled()),
        None
    );

    let drawn = AnyGame::parse(Variant::Six, "@..........#.... 1 5 5").unwrap();
    let check = |text| ENGINE.check_answer(&drawn, drawn.read(&Play::text(text)).unwrap(), &budget);
    assert_eq!(check("b"), Err(PuzzleError::NoPuzzle));
    assert_eq!(check("a").unwrap_err().to_string(), "a is taken");

    let puzzle = make(Variant::Deck, 0, Some(1500));
    let stopped = ENGINE.check_answer(&puzzle.game, puzzle.answer, &cancelled());
    assert_eq!(stopped, Err(PuzzleError::Stopped));
}

#[test]
fn a_slow_win_is_told_from_an_answer_that_does_not_win() {
    let position = "x..../...Xx/.y.../y.Y../..... 2 crab,ox boar,tiger dragon";
    let game = AnyGame::parse(Variant::Deck, position).unwrap();
    let wins = |text| {
        let next = game.play(game.read(&Play::text(text)).unwrap()).unwrap();
        ENGINE
            .refute(Seat::Two, &next, &Budget::default())
            .is_none()
    };
    let answers = ["boar a2 b2", "boar b3 c3", "boar c2 d2", "tiger c2 c4"];
    assert_eq!(answers.map(wins), [true, true, false, false]);
}
