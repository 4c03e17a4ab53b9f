//! Mistakes and accuracy.

use parlor_engine::{
    Budget, Question,
    review::{self, Review},
};
use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::{
    Level, Play, Seat,
    Value::*,
    Variant,
    study::{Judgement, Severity},
};

use crate::{ENGINE, nodes};

#[test]
fn severity_follows_the_chances_that_were_given_away() {
    let game = AnyGame::new(Start::new(Variant::Classic, 0)).unwrap();
    for (best, played, severity) in [
        (Eval(10), Eval(0), None),
        (Eval(0), Eval(80), None),
        (Eval(0), Eval(-35), Some(Severity::Inaccuracy)),
        (Eval(0), Eval(-65), Some(Severity::Mistake)),
        (Eval(0), Eval(-100), Some(Severity::Blunder)),
        (Eval(-500), Eval(-600), None),
        (Win(5), Win(7), None),
        (Win(1), Win(21), Some(Severity::Inaccuracy)),
        (Win(41), Draw, Some(Severity::Blunder)),
        (Draw, Loss(60), Some(Severity::Blunder)),
        (Loss(20), Loss(2), None),
    ] {
        assert_eq!(
            review::severity(&game, best, played),
            severity,
            "{best} to {played}"
        );
    }
}

#[test]
fn estimates_are_doubted_while_men_are_in_hand() {
    let empty = AnyGame::new(Start::new(Variant::Twelve, 0)).unwrap();
    let placed = AnyGame::parse(Variant::Twelve, "#.#.#.#.#.#.#.......@@@@ 1 0 0").unwrap();
    let judge = |best, played| [empty, placed].map(|game| review::severity(&game, best, played));
    assert_eq!(judge(Eval(99), Eval(31)), [None, Some(Severity::Mistake)]);
    assert_eq!(judge(Eval(99), Eval(-70)), [Some(Severity::Blunder); 2]);
    assert_eq!(judge(Eval(20), Loss(9)), [Some(Severity::Blunder); 2]);
}

#[test]
fn a_first_move_and_its_mirror_image_are_both_sound() {
    for (variant, points) in [
        (Variant::Twelve, ["a7", "g1"]),
        (Variant::Lasker, ["d6", "f4"]),
    ] {
        for point in points {
            let mut table = Table::new(AnyGame::new(Start::new(variant, 0)).unwrap(), true);
            let action = table.game().read(&Play::text(point)).unwrap();
            table.play(action).unwrap();
            let step = Review::new(table).next_step().unwrap();
            let judged = ENGINE.judge(&step, &nodes(150_000));
            assert_eq!(judged.severity, None, "{variant} {point}");
        }
    }
}

#[test]
fn perfect_play_has_no_mistake_and_the_loser_to_it_has_a_blunder() {
    for seed in 0..10 {
        let mut table = Table::new(AnyGame::new(Start::new(Variant::Six, 0)).unwrap(), true);
        let mut dice = Dice::new(seed, Stream::Computer(0));
        let budget = Budget::default();
        while table.outcome().is_none() {
            let asked = Question::at(&table, table.ply());
            let level = [Level::Best, Level::Random][asked.game.turn()];
            let action = ENGINE.choose(level, &asked, &budget, &mut dice).unwrap();
            table.play(action).unwrap();
        }
        let judged = judge_all(table, &budget);
        let worst = |seat| {
            let own = judged.iter().filter(|it| it.seat == seat);
            own.filter_map(|it| it.severity).max()
        };
        assert_eq!(Seat::ALL.map(worst), [None, Some(Severity::Blunder)]);
        let last = judged.last().unwrap();
        assert_eq!((last.value, last.best, last.played), (Loss(0), None, None));
        assert_eq!(judged[0].accuracy, [Some(100), None]);
        assert!(last.accuracy[0] == Some(100) && last.accuracy[1] < Some(85));
    }
}

fn judge_all(table: Table, budget: &Budget) -> Vec<Judgement> {
    let mut review = Review::new(table);
    while let Some(step) = review.next_step() {
        review.add(ENGINE.judge(&step, budget));
    }
    review.judgements().to_vec()
}

#[test]
fn a_searched_game_has_its_blunder_and_the_better_move() {
    let start = AnyGame::parse(Variant::Nine, "##.....@...........@.... 2 7 7").unwrap();
    let mut table = Table::new(start, true);
    for text in ["x", "c"] {
        let action = table.game().read(&Play::text(text)).unwrap();
        table.play(action).unwrap();
    }
    let judged = judge_all(table, &nodes(50_000));
    assert_eq!(judged[0].best.unwrap().to_string(), "put c");
    assert!(judged[0].severity.is_some());
    assert_eq!((judged[1].severity, judged.len()), (None, 3));
}

#[test]
fn a_game_that_repetition_has_ended_is_a_draw() {
    let start = AnyGame::parse(Variant::Nine, "#.#.#.#.#.#.#.......@@@@ 1 0 0").unwrap();
    let mut table = Table::new(start, true);
    for text in ["a b", "u n", "b a", "n u"].repeat(2) {
        table
            .play(table.game().read(&Play::text(text)).unwrap())
            .unwrap();
    }
    assert!(table.outcome().unwrap().is_draw());
    let verdict = |ply| ENGINE.analyse(&Question::at(&table, ply), &Budget::depth(2));
    assert_eq!((verdict(8).value, verdict(8).best), (Draw, None));
    assert!(verdict(7).best.is_some());
}

#[test]
fn a_second_occurrence_is_no_draw_but_a_third_is() {
    let start = AnyGame::parse(Variant::Nine, "###.#.#.#.#..#.@..@.@..@ 2 0 0").unwrap();
    let review = |plies: usize, repetition| {
        let mut table = Table::new(start, repetition);
        for text in ["p q", "i m", "q p", "m i"].into_iter().cycle().take(plies) {
            let action = table.game().read(&Play::text(text)).unwrap();
            table.play(action).unwrap();
        }
        let judged = judge_all(table, &nodes(150_000));
        Vec::from_iter(judged.iter().map(|it| it.severity))
    };
    let twice = review(6, true);
    assert!(!twice.contains(&Some(Severity::Blunder)), "{twice:?}");
    assert_eq!(twice, review(6, false));
    assert_eq!(review(8, true)[7], Some(Severity::Blunder));
}
