use std::collections::HashSet;

use mwmatching::{Matching, SENTINEL};
use parlor_protocol::{
    Code, Id, Occupant, Outcome, Reason, Seat, Variant,
    club::Terms,
    tournament::{Format, Plan, Stage, Status},
};
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::{NextGame, Scoring, Tournament};

const DRAW: Outcome = Outcome::no_winner(Reason::Agreed);

fn player(number: usize) -> Occupant {
    Occupant::Person(format!("p{number}").parse().unwrap())
}

fn open(format: Format, rounds: Option<u8>, games: u8) -> Tournament {
    let plan = Plan {
        title: None,
        season: None,
        format,
        terms: Terms::new(Variant::Six, None),
        rounds,
        players: None,
        games,
        size: None,
    };
    Tournament::new(Id::from_number(0, 3), plan, "ada".parse().unwrap()).unwrap()
}

fn started(mut event: Tournament, players: usize) -> Tournament {
    (0..players).for_each(|number| event.enter(player(number)).unwrap());
    event.start();
    event
}

fn swiss(players: usize, rounds: Option<u8>) -> Tournament {
    started(open(Format::Swiss, rounds, 1), players)
}

fn begin_games(event: &mut Tournament) -> Vec<NextGame> {
    let (first, mut begun) = (event.games().count(), Vec::new());
    let start = |game| {
        begun.push(game);
        Ok::<_, ()>(Id::from_number((first + begun.len()) as u128, 4))
    };
    event.begin_games(usize::MAX, start).unwrap();
    begun
}

fn pair(event: &mut Tournament) -> Vec<[usize; 2]> {
    let pairs = event.draw(|_| 1500)();
    event.begin_round(pairs.clone(), |_| true, rand::random);
    pairs
}

/// Plays the latest round to its end.
fn play(event: &mut Tournament, mut result: impl FnMut([usize; 2]) -> Outcome) {
    begin_games(event);
    let pending = event.games().filter(|(game, _)| game.result.is_none());
    let pending: Vec<_> = pending.map(|(game, players)| (game.id, players)).collect();
    for (id, players) in pending {
        let walkover = event.walkover(&players.map(player));
        let result = walkover.unwrap_or_else(|| result(players));
        event.record(id, result, result.reason != Reason::Abandoned);
    }
}

fn play_all(event: &mut Tournament, mut result: impl FnMut([usize; 2]) -> Outcome) {
    while event.stage == Stage::Running {
        pair(event);
        play(event, &mut result);
    }
}

fn earlier_wins([one, two]: [usize; 2]) -> Outcome {
    Outcome::win(Seat::ALL[usize::from(two < one)], Reason::Resigned)
}

fn toss(dice: &mut StdRng, draws: f64) -> Outcome {
    let win = Outcome::win(Seat::ALL[dice.random_range(0..2)], Reason::Resigned);
    if dice.random_bool(draws) { DRAW } else { win }
}

/// Points, Buchholz and Sonneborn-Berger, in order of entry.
fn rows(event: &Tournament) -> Vec<[f32; 3]> {
    let standings = event.view().standings;
    let row = |number| {
        standings
            .iter()
            .find(|row| row.player == player(number))
            .unwrap()
    };
    let rows = (0..standings.len()).map(row);
    rows.map(|row| [row.points, row.buchholz, row.sonneborn_berger])
        .collect()
}

fn seats_of(event: &Tournament, player: usize) -> Vec<usize> {
    let seat = |(_, players): (_, [usize; 2])| players.iter().position(|&it| it == player);
    event.games().filter_map(seat).collect()
}

#[test]
fn in_a_round_robin_everyone_meets_once_and_the_seats_are_even() {
    for players in 2..=33 {
        let mut event = started(open(Format::RoundRobin, None, 1), players);
        play_all(&mut event, earlier_wins);
        let met: HashSet<_> = event
            .games()
            .map(|(_, [a, b])| (a.min(b), a.max(b)))
            .collect();
        assert_eq!(
            [met.len(), event.games().count()],
            [players * (players - 1) / 2; 2]
        );
        for player in 0..players {
            let seats = seats_of(&event, player);
            assert!((2 * seats.iter().sum::<usize>()).abs_diff(seats.len()) <= 1);
        }
    }
}

/// The most pairs that can be made of players who have not met.
fn most_new_pairs(players: usize, met: &HashSet<[usize; 2]>) -> usize {
    let pairs = (0..players).flat_map(|one| (0..one).map(move |two| [one, two]));
    let new = pairs.filter(|pair| !met.contains(pair));
    let mates = Matching::new(new.map(|[one, two]| (one, two, 1)).collect()).solve();
    mates.iter().filter(|&&mate| mate != SENTINEL).count() / 2
}

#[test]
fn no_swiss_has_a_rematch_that_could_be_avoided() {
    let mut dice = StdRng::seed_from_u64(2);
    for players in 4..=64 {
        // Up to 32 players, it goes on until everyone could have met.
        let mut event = swiss(players, Some(if players <= 32 { 99 } else { 9 }));
        let mut met = HashSet::new();
        while event.stage == Stage::Running {
            let pairs = pair(&mut event);
            let new = pairs.iter().filter(|pair| !met.contains(*pair));
            assert_eq!(pairs.len(), players / 2);
            assert_eq!(
                new.count(),
                most_new_pairs(players, &met),
                "{players} players"
            );
            met.extend(
                pairs
                    .into_iter()
                    .flat_map(|[one, two]| [[one, two], [two, one]]),
            );
            play(&mut event, |_| toss(&mut dice, 0.2));
        }
    }
}

#[test]
fn a_swiss_of_the_usual_length_keeps_the_seats_even_and_gives_nobody_two_byes() {
    let mut dice = StdRng::seed_from_u64(3);
    for players in 4..=64 {
        let mut event = swiss(players, None);
        play_all(&mut event, |_| toss(&mut dice, 0.2));
        let byes: Vec<_> = event.rounds.iter().flat_map(|round| &round.byes).collect();
        assert_eq!(HashSet::<_>::from_iter(&byes).len(), byes.len());
        // The leaders may have been let off in the last round.
        event.rounds.pop();
        for seats in (0..players).map(|player| seats_of(&event, player)) {
            assert!((2 * seats.iter().sum::<usize>()).abs_diff(seats.len()) <= 2);
            assert!(!seats.windows(3).any(|three| three == [three[0]; 3]));
        }
    }
}

#[test]
fn with_no_draws_a_swiss_of_a_power_of_two_has_one_winner() {
    const EVENTS: usize = 100;
    let mut dice = StdRng::seed_from_u64(4);
    for players in [4, 8, 16, 32, 64] {
        let has_one_winner = |_: &usize| {
            let mut event = swiss(players, None);
            play_all(&mut event, |_| toss(&mut dice, 0.0));
            let standings = event.view().standings;
            standings[0].points > standings[1].points
        };
        let decided = (0..EVENTS).filter(has_one_winner).count();
        println!("{players} players: {decided} of {EVENTS}");
        assert!(decided * 100 >= EVENTS * 95);
    }
}

#[test]
fn a_swiss_takes_256_players_and_no_tournament_more_than_4096_games() {
    let mut event = swiss(256, Some(3));
    assert_eq!(event.enter(player(256)).unwrap_err().code, Code::Limit);
    play_all(&mut event, earlier_wins);
    assert_eq!(event.games().count(), 3 * 128);

    let mut event = open(Format::RoundRobin, None, 100);
    let entered = (0..).take_while(|&number| event.enter(player(number)).is_ok());
    assert_eq!(entered.count(), 9);
}

#[test]
fn the_first_round_sets_the_stronger_half_against_the_weaker() {
    let ratings = [1400, 1900, 1500, 1700, 1300];
    let rating = |who: &Occupant| ratings[(0..5).position(|it| player(it) == *who).unwrap()];
    let mut event = swiss(5, None);
    event.begin_round(event.draw(rating)(), |_| true, || 0);
    let round = &event.rounds[0];
    let pairs: Vec<_> = round.pairings.iter().map(|it| it.players).collect();
    assert_eq!((pairs, &round.byes), (vec![[1, 2], [0, 3]], &vec![4]));
}

#[test]
fn tie_breaks_are_as_worked_out_on_paper() {
    let mut event = started(open(Format::RoundRobin, None, 1), 4);
    play_all(&mut event, |[one, two]| match one + two {
        3 => DRAW,
        _ => earlier_wins([one, two]),
    });
    let expected = [
        [2.5, 3.5, 3.25],
        [1.5, 4.5, 1.25],
        [1.5, 4.5, 1.25],
        [0.5, 5.5, 1.25],
    ];
    assert_eq!(rows(&event), expected);
}

#[test]
fn byes_forfeits_and_an_opponents_missed_rounds_count_in_the_tie_breaks() {
    let mut event = swiss(5, Some(2));
    // 0 beats 1, who then withdraws. 3 stays away from 2. 4 has the bye.
    event.begin_round(vec![[0, 1], [2, 3]], |_| true, || 0);
    play(&mut event, |[one, _]| match one {
        0 => Outcome::win(Seat::One, Reason::Resigned),
        _ => Outcome::win(Seat::One, Reason::Abandoned),
    });
    event.withdraw(&player(1));
    assert_eq!(event.entrants[3].status, Status::Away);
    // 0 alone has had no free point, and so sits out.
    assert_eq!(pair(&mut event), [[4, 2]]);
    play(&mut event, |_| DRAW);
    let expected = [
        [2.0, 0.5 + 2.0, 0.5 + 2.0],
        [0.0, 2.0, 0.0],
        [1.5, 1.5 + 1.5, 1.5 + 0.75],
        [0.0, 0.0, 0.0],
        [1.5, 1.5 + 1.5, 1.5 + 0.75],
    ];
    assert_eq!(rows(&event), expected);
}

#[test]
fn a_latecomer_is_paired_from_the_next_round_and_adds_no_round() {
    let mut event = swiss(4, None);
    pair(&mut event);
    (4..6).for_each(|late| event.enter(player(late)).unwrap());
    play(&mut event, earlier_wins);
    assert_eq!(pair(&mut event).len(), 3);
    play(&mut event, earlier_wins);
    assert_eq!(event.stage, Stage::Finished);
}

#[test]
fn a_pairings_games_swap_the_seats_on_one_deal_and_end_when_a_player_leaves() {
    let mut event = started(open(Format::Swiss, Some(1), 4), 3);
    pair(&mut event);
    let mut begun = Vec::new();
    for _ in 0..4 {
        assert_eq!(event.stage, Stage::Running);
        begun.extend(begin_games(&mut event));
        play(&mut event, |_| Outcome::win(Seat::One, Reason::Resigned));
    }
    let firsts: Vec<_> = begun.iter().map(|it| it.seats[0].clone()).collect();
    assert_eq!(firsts, [0, 1, 0, 1].map(player));
    let repeats: Vec<_> = begun
        .windows(2)
        .map(|two| two[0].seed == two[1].seed)
        .collect();
    assert_eq!(repeats, [true, false, true]);
    let points: Vec<_> = rows(&event).iter().map(|row| row[0]).collect();
    assert_eq!(
        (event.stage, points),
        (Stage::Finished, vec![2.0, 2.0, 4.0])
    );

    assert_eq!(event.walkover(&begun[0].seats), None);
    event.withdraw(&player(0));
    let forfeit = Outcome::win(Seat::Two, Reason::Abandoned);
    assert_eq!(event.walkover(&begun[0].seats), Some(forfeit));
}

#[test]
fn a_tournament_is_abandoned_after_a_fortnight_with_no_change_and_no_game() {
    const FORTNIGHT: u64 = 14 * 86_400;
    let mut event = swiss(2, None);
    event.changed = Some(5);
    assert!(!event.is_abandoned(4 + FORTNIGHT) && event.is_abandoned(5 + FORTNIGHT));
    pair(&mut event);
    begin_games(&mut event);
    assert!(!event.is_abandoned(5 + FORTNIGHT));
}

#[test]
fn whoever_misses_a_game_is_away_once_whether_it_is_forfeited_or_ruled() {
    let absentee = vec!["p0".parse().unwrap()];
    let mut event = started(open(Format::Swiss, None, 2), 2);
    pair(&mut event);
    let results = [
        Outcome::win(Seat::Two, Reason::Timeout),
        Outcome::win(Seat::One, Reason::Abandoned),
    ];
    let newly_away = results.map(|result| {
        begin_games(&mut event);
        event.record(event.pending()[0], result, false)
    });
    assert_eq!(newly_away, [absentee.clone(), Vec::new()]);

    let mut event = swiss(2, None);
    pair(&mut event);
    begin_games(&mut event);
    let game = event.pending()[0];
    event.rule(game, Some(Seat::Two)).unwrap();
    assert_eq!(
        event.record(game, Outcome::no_winner(Reason::Aborted), false),
        absentee
    );
}

fn round_robin(players: usize) -> Tournament {
    started(open(Format::RoundRobin, None, 1), players)
}

/// Each player's place and points, in order of entry.
fn places(event: &Tournament) -> Vec<(Option<u32>, f32)> {
    let mut rows = event.standings();
    rows.sort_by_key(|row| row.player);
    rows.iter().map(|row| (row.place, row.points)).collect()
}

/// The first of each of these pairs beats the second, and all other games are drawn.
fn wins(wins: &[[usize; 2]]) -> impl Fn([usize; 2]) -> Outcome {
    move |players| {
        let has_won = |&seat: &Seat| wins.contains(&[players[seat], players[!seat]]);
        let winner = Seat::ALL.into_iter().find(has_won);
        winner.map_or(DRAW, |seat| Outcome::win(seat, Reason::Resigned))
    }
}

/// In a round robin of six, player 0 wins so many games and then leaves. All other games are drawn.
fn with_leaver(games: usize, leave: impl Fn(&mut Tournament)) -> Tournament {
    let mut event = round_robin(6);
    for _ in 0..games {
        pair(&mut event);
        play(&mut event, wins(&[1, 2, 3, 4, 5].map(|other| [0, other])));
    }
    leave(&mut event);
    play_all(&mut event, |_| DRAW);
    event
}

#[test]
fn whoever_leaves_a_round_robin_before_half_is_struck_with_all_their_games() {
    let ways: [fn(&mut Tournament); 3] = [
        |event| event.withdraw(&player(0)),
        |event| event.remove(&player(0)).unwrap(),
        |event| event.entrants[0].status = Status::Away,
    ];
    for (games, leave) in (0..3).flat_map(|games| ways.map(|leave| (games, leave))) {
        let event = with_leaver(games, leave);
        assert_eq!(
            places(&event),
            [vec![(None, 0.0)], vec![(Some(1), 2.0); 5]].concat()
        );
        assert_eq!(event.info().winners, [1, 2, 3, 4, 5].map(player));
        let view = event.view();
        assert!(view.standings[5].struck);
        for board in view.rounds.iter().flat_map(|round| &round.boards) {
            assert_eq!(board.struck, board.seats.contains(&player(0)));
        }
    }
}

#[test]
fn a_projector_keeps_a_winner_until_another_tournament_is_played() {
    let at = |number, changed, mut event: Tournament| {
        (event.id, event.changed) = (Id::from_number(number, 3), Some(changed));
        event
    };
    let (mut won, mut cancelled) = (swiss(2, None), swiss(2, None));
    play_all(&mut won, earlier_wins);
    cancelled.cancel();
    let all = [
        at(1, 0, won),
        at(2, 9, cancelled),
        at(3, 9, open(Format::Swiss, None, 1)),
        at(4, 9, swiss(4, None)),
    ];
    let shown = |all: &[Tournament], minutes: u64| super::featured(all.iter(), minutes * 60);
    let id = |number| Some(Id::from_number(number, 3));
    assert_eq!(
        [1, 10, 100, 1000].map(|minutes| shown(&all, minutes)),
        [1, 4, 1, 3].map(id)
    );
    assert_eq!(shown(&all[..3], 10), id(1));
    assert_eq!(shown(&all[..2], 1000), None);
}

#[test]
fn after_half_the_leavers_opponents_win_by_forfeit() {
    let event = with_leaver(3, |event| event.withdraw(&player(0)));
    let points: Vec<_> = places(&event).iter().map(|it| it.1).collect();
    assert_eq!(points, [3.0, 3.0, 2.0, 3.0, 2.0, 2.0]);
    assert_eq!(event.games().filter(|(game, _)| game.forfeited).count(), 2);
    assert!(event.rounds.iter().all(|round| round.byes.is_empty()));
}

#[test]
fn one_who_comes_back_to_a_round_robin_has_their_games_again() {
    let mut event = round_robin(4);
    pair(&mut event);
    play(&mut event, earlier_wins);
    event.withdraw(&player(0));
    assert_eq!(places(&event)[0], (None, 0.0));
    event.enter(player(0)).unwrap();
    assert_eq!(places(&event)[0], (Some(1), 1.0));
}

#[test]
fn of_two_tied_leaders_the_one_who_won_their_game_is_first() {
    // They are level on wins and on Sonneborn-Berger too.
    let mut event = round_robin(6);
    play_all(
        &mut event,
        wins(&[
            [1, 0],
            [0, 2],
            [0, 3],
            [0, 4],
            [5, 0],
            [1, 4],
            [1, 5],
            [2, 1],
            [3, 1],
            [4, 5],
        ]),
    );
    assert_eq!(places(&event)[..2], [(Some(2), 3.0), (Some(1), 3.0)]);
    assert_eq!(event.info().winners, [player(1)]);
}

#[test]
fn games_between_the_tied_decide_nothing_unless_all_have_met() {
    let mut event = swiss(4, Some(2));
    for pairs in [[[0, 1], [2, 3]], [[1, 2], [3, 0]]] {
        event.begin_round(pairs.into(), |_| true, || 0);
        play(&mut event, wins(&[[0, 1], [1, 2], [2, 3], [3, 0]]));
    }
    assert!(event.standings().iter().all(|row| row.head_to_head == 0.0));
    assert_eq!(places(&event), [(Some(1), 1.0); 4]);
}

#[test]
fn those_who_are_level_share_a_place_unless_it_began_under_the_old_rules() {
    let mut event = round_robin(10);
    play_all(&mut event, |_| DRAW);
    assert_eq!(places(&event), [(Some(1), 4.5); 10]);
    assert_eq!(event.info().winners.len(), 10);
    event.scoring = Scoring::EntryOrder;
    assert_eq!(event.info().winners, [player(0)]);

    let mut event = swiss(4, Some(1));
    play_all(&mut event, earlier_wins);
    assert_eq!(
        Vec::from_iter(places(&event).iter().flat_map(|it| it.0)),
        [1, 1, 3, 3]
    );
}

#[test]
fn a_removed_player_has_no_place_and_with_no_game_played_nobody_wins() {
    let mut event = swiss(4, Some(2));
    pair(&mut event);
    play(&mut event, wins(&[[0, 2]]));
    event.remove(&player(0)).unwrap();
    play_all(&mut event, |_| DRAW);
    assert_eq!(places(&event)[0], (None, 1.0));
    let view = event.view();
    assert!(view.standings[3].player == player(0) && !view.info.winners.contains(&player(0)));

    for winner in [None, Some(Seat::One)] {
        let (mut event, reason) = (swiss(2, None), Reason::Abandoned);
        play_all(&mut event, |_| Outcome { winner, reason });
        assert_eq!(event.info().winners, []);
    }
}

#[test]
fn a_bye_is_only_for_someone_who_comes_while_its_round_lasts() {
    for format in Format::ALL {
        let mut event = started(open(format, None, 1), 3);
        event.begin_round(event.draw(|_| 1500)(), |_| false, || 0);
        let absent = event.unclaimed_bye.unwrap();
        event.claim_bye();
        assert_eq!(
            (event.entrants[absent].status, places(&event)[absent].1),
            (Status::Away, 0.0)
        );

        let mut in_time = event.clone();
        in_time.enter(player(absent)).unwrap();
        (0..2).for_each(|_| in_time.claim_bye());
        assert_eq!(in_time.rounds[0].byes, [absent]);

        play(&mut event, earlier_wins);
        pair(&mut event);
        event.enter(player(absent)).unwrap();
        event.claim_bye();
        assert_eq!(places(&event)[absent].1, 0.0);
    }
}

#[test]
fn in_a_round_robin_whoever_has_played_need_not_stay_for_their_bye() {
    let mut event = round_robin(3);
    for round in 0..3 {
        event.begin_round(event.draw(|_| 1500)(), |_| round == 0, || 0);
        play(&mut event, |_| DRAW);
    }
    assert_eq!(places(&event), [(Some(1), 2.0); 3]);
}

#[test]
fn the_last_bye_of_a_round_robin_is_also_for_one_who_has_gone_home_or_lost_their_connection() {
    for status in [Status::Withdrawn, Status::Away] {
        let mut event = round_robin(5);
        for _ in 0..4 {
            pair(&mut event);
            play(&mut event, |_| DRAW);
        }
        let last = event.games_played().iter().position(|&it| it == 4).unwrap();
        event.entrants[last].status = status;
        play_all(&mut event, |_| DRAW);
        assert_eq!(places(&event), [(Some(1), 3.0); 5]);
    }
}

#[test]
fn a_round_that_was_won_by_forfeit_is_not_one_that_was_missed() {
    let mut event = round_robin(4);
    let no_show =
        |players: [usize; 2], absent: usize| match players.iter().position(|&it| it == absent) {
            Some(seat) => Outcome::win(!Seat::ALL[seat], Reason::Abandoned),
            None => DRAW,
        };
    pair(&mut event);
    play(&mut event, |_| DRAW);
    let hers = pair(&mut event)
        .into_iter()
        .find(|it| it.contains(&0))
        .unwrap();
    let opponent = hers[0] + hers[1];
    play(&mut event, |players| no_show(players, opponent));
    event.enter(player(opponent)).unwrap();
    play_all(&mut event, |players| no_show(players, 0));
    assert_eq!(event.entrants[0].status, Status::Away);
    assert_eq!((event.struck()[0], places(&event)[0].1), (false, 1.5));
}

/// Whether player 0, as the organiser, may make this change.
fn is_impartial(event: &Tournament, order: impl Fn(&mut Tournament)) -> bool {
    let mut event = event.clone();
    event.organiser = "p0".parse().unwrap();
    let mut next = event.clone();
    order(&mut next);
    event.check_impartial(&event.organiser, &next, None).is_ok()
}

#[test]
fn an_organiser_gains_nothing_in_a_game_of_their_own_by_an_order() {
    let mut event = started(open(Format::RoundRobin, None, 2), 4);
    let removing = |who| move |it: &mut Tournament| it.remove(&player(who)).unwrap();
    assert!(!is_impartial(&event, removing(3)));
    assert_eq!(pair(&mut event), [[0, 3], [1, 2]]);
    assert!(!is_impartial(&event, removing(3)) && !is_impartial(&event, removing(2)));

    play(&mut event, |_| DRAW);
    let ids: Vec<Id> = event.games().map(|(game, _)| game.id).collect();
    let may_rule = |game: usize| {
        [Some(Seat::One), None, Some(Seat::Two)]
            .map(|winner| is_impartial(&event, |it| it.rule(ids[game], winner).unwrap()))
    };
    assert_eq!([may_rule(0), may_rule(1)], [[false, true, true], [true; 3]]);

    // Striking player 3 would wipe out the organiser's draws.
    play(&mut event, |_| DRAW);
    assert!(!is_impartial(&event, removing(3)));
    let own: Vec<Id> = event.games().take(2).map(|(game, _)| game.id).collect();
    for (game, seat) in own.into_iter().zip(Seat::ALL) {
        event.rule(game, Some(seat)).unwrap();
    }
    assert!(is_impartial(&event, removing(3)));

    // In a Swiss, 1 leads, 0 and 2 are level, and 3 is last.
    let mut event = swiss(4, None);
    pair(&mut event);
    play(&mut event, wins(&[[1, 3]]));
    assert_eq!(
        [1, 2, 3].map(|who| is_impartial(&event, removing(who))),
        [false, true, true]
    );
    event.remove(&player(0)).unwrap();
    assert!(
        !is_impartial(&event, removing(1)),
        "they could readmit themselves"
    );
}

#[test]
fn an_organiser_takes_no_title_through_the_games_of_others() {
    let mut event = swiss(4, None);
    let second = pair(&mut event)[1];
    play(&mut event, wins(&[[0, 2], [1, 3]]));
    assert!(!is_impartial(&event, |it| it.remove(&player(1)).unwrap()));

    // Player 1 shares the lead unless that win is taken away.
    let rivals = event.games().last().unwrap().0.id;
    let may_rule = [None, Seat::ALL.into_iter().find(|&seat| second[seat] == 1)]
        .map(|winner| is_impartial(&event, |it| it.rule(rivals, winner).unwrap()));
    assert_eq!(may_rule, [false, true]);
}

#[test]
fn no_run_of_an_organisers_orders_gives_them_more_than_the_board_did() {
    let mut dice = StdRng::seed_from_u64(5);
    for _ in 0..300 {
        let (format, players) = (
            Format::ALL[dice.random_range(0..2)],
            dice.random_range(2..7),
        );
        let mut event = started(open(format, None, dice.random_range(1..3)), players);
        event.organiser = "p0".parse().unwrap();
        while event.stage == Stage::Running && event.count(Status::Playing) >= 2 {
            if event.is_between_rounds() {
                pair(&mut event);
            }
            begin_games(&mut event);
            for (game, players) in event.clone().games().filter(|it| it.0.result.is_none()) {
                if let Some(walkover) = event.walkover(&players.map(player)) {
                    event.record(game.id, walkover, false);
                }
            }
            let ids: Vec<Id> = event.games().map(|(game, _)| game.id).collect();
            let under_way = event
                .game_of(&event.organiser)
                .filter(|_| dice.random_bool(0.5));
            for _ in 0..3 {
                let (mut next, who) = (event.clone(), player(dice.random_range(0..players)));
                let winner = [None, Some(Seat::One), Some(Seat::Two)][dice.random_range(0..3)];
                let _refused = match dice.random_range(0..20) {
                    0 => {
                        next.cancel();
                        Ok(())
                    }
                    1..4 => next.remove(&who),
                    4..8 => next.readmit(&who),
                    _ => next.rule(ids[dice.random_range(0..ids.len())], winner),
                };
                if event
                    .check_impartial(&event.organiser, &next, under_way)
                    .is_ok()
                {
                    event = next;
                }
            }
            assert!(under_way.is_none() || under_way == event.game_of(&event.organiser));
            // As on a server, a game that an order has decided is called off. The organiser loses all others.
            for (game, players) in event.clone().games().filter(|it| it.0.result.is_none()) {
                let loss = Outcome::win(Seat::ALL[usize::from(players[0] == 0)], Reason::Resigned);
                let result = game
                    .ruling
                    .map_or(loss, |_| Outcome::no_winner(Reason::Aborted));
                event.record(game.id, result, true);
            }
        }
        for (game, players) in event.games() {
            for seat in Seat::ALL.into_iter().filter(|&seat| players[seat] == 0) {
                assert_eq!(game.score(seat), Some(0.0), "{event:?}");
            }
        }
    }
}
