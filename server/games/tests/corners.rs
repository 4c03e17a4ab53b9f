//! The corners of the rules, one at a time.
#![cfg(test)]

use std::collections::BTreeSet;

use parlor_games::{AnyGame, Illegal, Start, Table};
use parlor_protocol::{
    Outcome, Play, Reason,
    Seat::{One, Two},
    Variant::{self, *},
    onitama::{Card, Cards},
};

fn at(variant: Variant, position: &str) -> Table {
    Table::new(AnyGame::parse(variant, position).unwrap(), false)
}

fn attempt(table: &mut Table, actions: &str) -> Result<String, Illegal> {
    for text in actions.split(',') {
        table.play(table.game().read(&Play::text(text))?)?;
    }
    Ok(table.game().position())
}

fn play(table: &mut Table, actions: &str) -> String {
    attempt(table, actions).unwrap()
}

fn refusal(table: &mut Table, actions: &str) -> String {
    attempt(table, actions).unwrap_err().to_string()
}

fn legal(table: &Table) -> String {
    table.view_at(table.ply(), true).legal_text().join(",")
}

#[test]
fn a_mill_closed_by_the_last_but_one_man_placed_removes_and_placing_goes_on() {
    let mut table = at(Six, "##.@@.#@.#@.#@.. 1 1 1");
    assert_eq!(play(&mut table, "c"), "###@@.#@.#@.#@.. 1 0 1 remove");
    assert_eq!(play(&mut table, "d"), "###.@.#@.#@.#@.. 2 0 1");
    assert!(legal(&table).starts_with("put d"));
}

#[test]
fn a_mill_closed_by_the_last_man_placed_removes_and_moving_begins() {
    let mut table = at(Six, "##.@@.#@.#@.#@.. 1 1 1");
    assert_eq!(play(&mut table, "p,f"), "##.@@@#@.#@.#@.# 2 0 0 remove");
    assert_eq!(play(&mut table, "a"), ".#.@@@#@.#@.#@.# 1 0 0");
    assert!(legal(&table).starts_with("move b a"));
}

#[test]
fn a_side_blocked_as_placing_ends_loses() {
    let mut table = at(Six, "#@#...@..@...#.# 2 0 1");
    assert_eq!(table.outcome(), None);
    play(&mut table, "o");
    assert_eq!(table.outcome(), Some(Outcome::win(Two, Reason::Blocked)));
}

#[test]
fn nobody_wins_while_placing_even_with_too_few_men_left() {
    let mut table = at(Six, "##.@@.#......... 1 1 1");
    play(&mut table, "c,d");
    assert_eq!(table.outcome(), None);
    play(&mut table, "p");
    assert_eq!(table.outcome(), None);
    play(&mut table, "g h");
    assert_eq!(table.outcome(), Some(Outcome::win(One, Reason::TwoMen)));
}

#[test]
fn two_mills_at_once_remove_one_man() {
    assert_eq!(
        play(&mut at(Six, ".##@@.#...@.@#.. 1 2 2"), "a,d"),
        "###.@.#...@.@#.. 2 1 2"
    );
}

#[test]
fn a_mill_protects_its_men_only_in_nine_and_only_while_others_are_exposed() {
    assert_eq!(
        legal(&at(Six, "###@@@.........@ 1 2 2 remove")),
        "remove d,remove e,remove f,remove p"
    );
    assert_eq!(
        legal(&at(Six, "###@@@.......... 1 3 3 remove")),
        "remove d,remove e,remove f"
    );
    let mut exposed = at(Nine, "###@@@.................@ 1 5 5 remove");
    assert_eq!(legal(&exposed), "remove x");
    assert_eq!(
        refusal(&mut exposed, "d"),
        "d stands in a mill, and other men do not"
    );
    assert_eq!(
        legal(&at(Nine, "###@@@.................. 1 6 6 remove")),
        "remove d,remove e,remove f"
    );
}

#[test]
fn a_reopened_mill_counts_again_and_undo_takes_the_whole_turn() {
    let mut table = at(Six, "###.......@@.@.@ 1 0 0");
    assert!(play(&mut table, "b e,n o,e b").ends_with("remove"));
    play(&mut table, "k");
    assert_eq!(table.turn_starts().collect::<Vec<_>>(), [2, 1, 0]);
}

#[test]
fn three_men_fly_only_in_nine() {
    assert_eq!(
        refusal(&mut at(Six, "##.#......@@.@.@ 1 0 0"), "d c"),
        "c is not a neighbour of d"
    );
    assert!(play(&mut at(Nine, "##.#......@@.@.@........ 1 0 0"), "b6 g7").ends_with("remove"));
}

#[test]
fn the_third_occurrence_draws_only_under_the_option_and_undo_forgets_it() {
    let shuffle = "a b,p o,b a,o p";
    let mut table = Table::new(AnyGame::parse(Six, "#..#.#....@.@..@ 1 0 0").unwrap(), true);
    play(&mut table, shuffle);
    table.rewind(0);
    play(&mut table, shuffle);
    assert_eq!(table.outcome(), None);
    play(&mut table, shuffle);
    assert_eq!(
        table.outcome(),
        Some(Outcome::no_winner(Reason::Repetition))
    );

    let mut endless = at(Six, "#..#.#....@.@..@ 1 0 0");
    while endless.outcome().is_none() {
        play(&mut endless, shuffle);
    }
    assert_eq!(
        (endless.ply(), endless.outcome()),
        (5000, Some(Outcome::no_winner(Reason::MoveLimit)))
    );
}

#[test]
fn a_hundred_turns_without_a_removal_draw() {
    let mut table = Table::new(
        AnyGame::parse(Nine, "#.#.............@.@..@.# 2 0 0").unwrap(),
        true,
    );
    while table.outcome().is_none() {
        let seen = table.before(table.ply());
        let is_fresh = |next: AnyGame| !next.is_mid_turn() && !seen.contains(&next);
        let game = *table.game();
        table
            .play(
                game.actions()
                    .into_iter()
                    .find(|&a| is_fresh(game.play(a).unwrap()))
                    .unwrap(),
            )
            .unwrap();
    }
    assert_eq!(
        (table.ply(), table.outcome()),
        (100, Some(Outcome::no_winner(Reason::NoProgress)))
    );
}

#[test]
fn a_stuck_onitama_player_passes_and_still_swaps_a_card() {
    let mut table = at(
        Classic,
        "....X/....x/....x/....x/Y...x 1 horse,tiger crab,ox boar",
    );
    assert_eq!(legal(&table), "horse pass,tiger pass");
    assert!(play(&mut table, "tiger pass").ends_with("2 boar,horse crab,ox tiger"));
    assert_eq!(
        refusal(&mut table, "ox pass"),
        "you may pass only when you have no move at all"
    );
}

#[test]
fn capturing_the_master_on_its_temple_is_a_capture() {
    let mut both = at(
        Classic,
        "..X../..Y../...../...../..... 2 frog,horse boar,ox dragon",
    );
    assert_eq!(
        refusal(&mut both, "c4 c5"),
        "both boar and ox lead from c4 to c5, so name the card"
    );
    play(&mut both, "ox c4 c5");
    assert_eq!(
        both.outcome(),
        Some(Outcome::win(Two, Reason::MasterCaptured))
    );
    let mut temple = at(
        Classic,
        "X..../.yY../...../...../..... 2 frog,horse mantis,ox dragon",
    );
    play(&mut temple, "mantis b4 c5");
    assert_eq!(temple.outcome(), None, "a monk on the temple wins nothing");
    temple.rewind(0);
    play(&mut temple, "c4 c5");
    assert_eq!(
        temple.outcome(),
        Some(Outcome::win(Two, Reason::TempleReached))
    );
}

#[test]
fn ill_formed_onitama_positions_are_refused_with_the_reason() {
    for (rows, cards, reason) in [
        ("xx.xx/...../...../...../yy.yy", "dragon", "no master"),
        ("xXXxx/...../...../...../yyYyy", "dragon", "two masters"),
        ("..Y../...../...../...../..X..", "dragon", "both masters"),
        ("xxXx/..../..../yyYy", "dragon", "odd, from 5 to 15"),
        ("xxXxx/..../...../...../yyYyy", "dragon", "must be square"),
        (
            "xxXxx/...../...../...../yyYyy",
            "crab",
            "crab is there twice",
        ),
    ] {
        let error = AnyGame::parse(
            Classic,
            &format!("{rows} 1 crab,horse mantis,rooster {cards}"),
        )
        .unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

fn run(variant: Variant) -> Table {
    Table::new(AnyGame::new(Start::new(variant, 1)).unwrap(), false)
}

fn told(table: &Table) -> String {
    table
        .notes_at(table.ply())
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn fight(table: &mut Table) {
    while table.game().position().contains("fight") {
        play(table, "attack");
    }
}

#[test]
fn a_locked_cave_gives_its_hint_and_blocks_the_way() {
    let mut table = run(Merchant);
    assert_eq!(play(&mut table, "s,s,d,d"), "3,2 100 2 0 0 1,5 explore");
    assert_eq!(
        told(&table),
        "Cave 2 is locked. Its key is with monster 1 or 5."
    );
}

#[test]
fn escape_restores_the_monster_and_an_elixir_costs_no_blow() {
    let mut table = run(Merchant);
    let met = play(&mut table, "d,d,d");
    assert_eq!(play(&mut table, "1,2,d"), met.replace("100", "90"));
    assert_eq!(play(&mut table, "3"), met.replace("100 2", "100 1"));
    assert_eq!(refusal(&mut table, "3,3"), "you have no elixir left");
}

#[test]
fn a_kill_gives_keys_and_a_coin_except_in_classic() {
    for (variant, loot) in [
        (Merchant, "1 1,2,5,6 explore"),
        (NoMerchant, "0 1,2,5,6 explore"),
    ] {
        let mut table = run(variant);
        play(&mut table, "d,d,d");
        fight(&mut table);
        assert!(play(&mut table, "d").ends_with(loot));
        assert!(told(&table).contains("cleared"));
    }
}

#[test]
fn the_first_visit_spends_the_spring_and_the_merchant_shows_the_poor_out() {
    let mut table = run(Merchant);
    play(&mut table, "d,s,s,s,s,s,d,d,s");
    assert!(told(&table).contains("heals"));
    play(&mut table, "s");
    assert!(told(&table).contains("dry"));
    assert_eq!(play(&mut table, "d,d,d,s"), "6,7 100 2 0 0 1,5 shop");
    assert_eq!(play(&mut table, "buy shield"), "6,7 100 2 0 0 1,5 explore");
    assert!(told(&table).contains("cannot afford"));
    assert!(play(&mut run(NoMerchant), "d,s,s,s,s,s,d,d,d,d,d,s").starts_with("7,7"));
}

#[test]
fn a_soldier_who_keeps_escaping_dies() {
    let mut table = run(Merchant);
    play(&mut table, &format!("d,d,{}d,1", "d,1,2,".repeat(9)));
    assert_eq!(table.game().position(), "1,3 0 2 0 0 1,5 over");
    assert_eq!(table.outcome(), Some(Outcome::no_winner(Reason::Died)));
}

#[test]
fn twelve_has_mills_and_moves_along_the_diagonals() {
    let position = "#..#.......@@........... 1 7 7";
    assert!(play(&mut at(Twelve, position), "g").ends_with("remove"));
    assert!(!play(&mut at(Nine, position), "g").ends_with("remove"));
    let placed = "#.#........@@.@.@.#....# 1 0 0";
    assert!(attempt(&mut at(Twelve, placed), "a d").is_ok());
    assert_eq!(
        refusal(&mut at(Nine, placed), "a d"),
        "d is not a neighbour of a"
    );
}

#[test]
fn a_full_board_is_a_draw_unless_the_last_man_closes_a_mill() {
    let mut table = at(Twelve, "#@#@#@@#@#@##@#@##@#@#@. 2 0 1");
    play(&mut table, "x");
    assert_eq!(table.outcome(), Some(Outcome::no_winner(Reason::BoardFull)));
    assert!(table.outcome().unwrap().is_draw());
    let mut table = at(Twelve, "#@#@#@@#@#@##@#@###@#@@. 2 0 1");
    assert!(play(&mut table, "x").ends_with("remove"));
    assert_eq!(table.outcome(), None);
}

#[test]
fn in_lasker_men_move_at_once_and_those_in_hand_count() {
    let mut table = at(Lasker, "#......................@ 1 9 9");
    assert_eq!(play(&mut table, "a b,w"), ".#....................@@ 1 9 8");
    assert_eq!(at(Lasker, "#....................@@@ 1 2 0").outcome(), None);
    assert_eq!(
        at(Lasker, "#....................@@@ 1 1 0").outcome(),
        Some(Outcome::win(Two, Reason::TwoMen))
    );
    let mut with_one_in_hand = at(Lasker, "#.#.#................@@@ 1 1 0");
    assert_eq!(
        refusal(&mut with_one_in_hand, "a p"),
        "p is not a neighbour of a"
    );
}

#[test]
fn in_lasker_a_move_counts_towards_no_progress_and_a_put_does_not() {
    let game = AnyGame::parse(Lasker, "#......................@ 1 9 9").unwrap();
    let counts = |text| {
        let action = game.read(&Play::text(text)).unwrap();
        game.counts_towards_no_progress(&game.play(action).unwrap())
    };
    assert_eq!([counts("a b"), counts("b")], [true, false]);
}

#[test]
fn a_seed_always_deals_the_same_cards() {
    let deal = |variant| AnyGame::new(Start::new(variant, 7)).unwrap().position();
    assert_eq!(
        [deal(Deck), deal(Path)],
        [
            "xxXxx/...../...../...../yyYyy 1 crab,frog goose,rabbit eel",
            "xxXxx/...../...../...../yyYyy 1 giraffe,kirin eel,otter ox"
        ]
    );
}

#[test]
fn a_refusal_calls_the_points_as_the_player_did() {
    let game = AnyGame::parse(Nine, "#.#.............@.@..@.# 1 0 0").unwrap();
    let refusal = |text| game.read_turn(&Play::text(text)).unwrap_err().to_string();
    assert_eq!(refusal("a7-g7"), "g7 is taken");
    assert_eq!(refusal("a c"), "c is taken");
    assert_eq!(
        refusal("a7-d6xd3"),
        "a7-d6 closes no mill, so it removes no man"
    );
}

#[test]
fn chosen_cards_are_dealt_in_order_or_from_their_pool() {
    let list = Cards::read_list("tiger,fox,ox,dog,kirin,crab").unwrap();
    let start = |variant, cards: &Cards, seed| {
        let game = AnyGame::new(Start {
            cards: Some(cards),
            ..Start::new(variant, seed)
        });
        game.map(|game| game.position())
            .unwrap_or_else(|error| error.to_string())
    };
    let five = Cards::InOrder(list[..5].into());
    assert!(start(Classic, &five, 0).ends_with(" 1 fox,tiger dog,ox kirin"));
    assert!(start(Deck, &five, 0).ends_with(" 2 fox,tiger dog,ox kirin"));
    assert_eq!(start(Nine, &five, 0), "morris has no cards");

    let deals = (0..20).map(|seed| start(Deck, &Cards::Pool(list.clone()), seed));
    let spares = deals.map(|deal| deal.rsplit(' ').next().unwrap().parse().unwrap());
    assert_eq!(
        spares.collect::<BTreeSet<Card>>(),
        list.iter().copied().collect()
    );
}
