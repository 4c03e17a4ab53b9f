use std::time::{Duration, Instant};

use parlor_protocol::{
    Clock, Code, Command, Id, Level, Name, Occupant, OfferKind, Outcome, Play, Reason, Seat, Setup,
    Variant,
    Who::{self, Computer, Me, Open},
    permission::Ability,
};

use super::*;

const RANDOM: Who = Computer(Level::Random);
const PATIENCE: Duration = Duration::from_secs(120);
const UNDO: Command = Command::Propose(OfferKind::Undo);
const RESET: Command = Command::Propose(OfferKind::Reset);
const DRAW: Command = Command::Propose(OfferKind::Draw);

/// A match made by ada, with its log and a clock that the test moves.
struct Rig {
    state: Match,
    log: Vec<Entry>,
    now: Instant,
}

fn name(name: &str) -> Name {
    name.parse().unwrap()
}

fn fresh() -> Fresh {
    Fresh {
        id: Id::from_number(1, 4),
        seed: 1,
        today: Daily {
            day: 1,
            layout_seed: 1,
        },
        created: 0,
    }
}

fn step(text: &str, rev: Option<u32>) -> Command {
    Command::Move {
        play: Play::text(text),
        rev,
    }
}

impl Rig {
    fn new(setup: Setup) -> Self {
        let now = Instant::now();
        let state =
            Match::replay(Header::new(setup, &name("ada"), fresh()).unwrap(), &[], now).unwrap();
        Self {
            state,
            log: Vec::new(),
            now,
        }
    }

    fn morris(seats: [Who; 2]) -> Self {
        Self::new(Setup::new(Variant::Six).seated(seats))
    }

    fn joined(setup: Setup) -> Self {
        let mut rig = Self::new(setup);
        rig.send("bob", Command::Join).unwrap();
        rig
    }

    fn at(&self, now: Instant) -> Referee<'_> {
        Referee {
            state: &self.state,
            now,
            patience: PATIENCE,
        }
    }

    fn commit(&mut self, entry: Entry) {
        self.state.apply(&entry, self.now).unwrap();
        self.log.push(entry);
    }

    fn send(&mut self, who: &str, command: Command) -> Result<(), Code> {
        match self
            .at(self.now)
            .decide(&name(who), &command)
            .map_err(|refusal| refusal.code)?
        {
            Decision::Record(entry) => self.commit(entry),
            Decision::Turn(entry, removal) => {
                self.commit(entry);
                self.commit(self.state.entry(Change::Play(removal), self.now));
            }
            Decision::Offer(offer) => self.state.set_offer(offer),
            Decision::Rematch | Decision::Nothing => {}
        }
        Ok(())
    }

    /// Plays for whoever is on turn, computers too.
    fn play(&mut self, actions: &str) {
        for text in actions.split(',') {
            let action = self.state.table().game().read(&Play::text(text)).unwrap();
            self.commit(self.state.entry(Change::Play(action), self.now));
        }
    }

    fn timed(clock: &str) -> Self {
        Self::joined(Setup {
            clock: clock.parse().ok(),
            ..Setup::new(Variant::Six)
        })
    }

    fn in_tournament(clock: Option<Clock>) -> Self {
        let mut rig = Self::morris([Me, Open]);
        let mut header = rig.state.header().clone();
        header.seats[1] = Occupant::Person(name("bob"));
        (header.info.tournament, header.info.clock) = (Some(header.id), clock);
        rig.state = Match::replay(header, &[], rig.now).unwrap();
        rig
    }

    /// All but these names are in the match.
    fn set_away(&mut self, names: &str) {
        self.state
            .note_absences(|who| !names.contains(who.as_str()), self.now);
    }

    fn wait(&mut self, seconds: f64) {
        self.now += Duration::from_secs_f64(seconds);
    }

    fn clocks(&self) -> [u32; 2] {
        self.state.clocks_ms(self.now).unwrap()
    }

    fn summary(&self) -> String {
        let [first, second] = self.state.both_seats();
        format!(
            "{first} {second} ply {} rev {}",
            self.state.table().ply(),
            self.state.rev()
        )
    }
}

#[test]
fn a_moves_refusals_come_in_the_documented_order() {
    let mut rig = Rig::morris([Me, Open]);
    assert_eq!(rig.send("bob", step("zz", Some(9))), Err(Code::NotAPlayer));
    assert_eq!(rig.send("ada", step("zz", Some(9))), Err(Code::Waiting));
    rig.send("bob", Command::Join).unwrap();
    assert_eq!(rig.send("cy", Command::Join), Err(Code::MatchFull));
    assert_eq!(rig.send("bob", step("zz", Some(9))), Err(Code::Stale));
    assert_eq!(rig.send("bob", step("zz", Some(0))), Err(Code::NotYourTurn));
    assert_eq!(rig.send("ada", step("zz", Some(0))), Err(Code::IllegalMove));
    assert_eq!(rig.summary(), "ada bob ply 0 rev 0");
    rig.send("bob", Command::Resign).unwrap();
    assert_eq!(rig.send("bob", step("zz", Some(9))), Err(Code::Finished));
}

#[test]
fn undo_against_a_computer_returns_to_the_humans_turn() {
    let mut rig = Rig::morris([RANDOM, Me]);
    rig.play("a,d,b,e,c,d");
    rig.send("ada", UNDO).unwrap();
    assert_eq!(rig.summary(), "random ada ply 3 rev 7");
    rig.send("ada", UNDO).unwrap();
    rig.send("ada", UNDO).unwrap();
    assert_eq!(rig.summary(), "random ada ply 1 rev 8");
    rig.send("ada", RESET).unwrap();
    assert_eq!(rig.summary(), "ada ada ply 0 rev 9");
}

#[test]
fn undo_between_computers_or_after_the_end_hands_both_seats_over() {
    let mut rig = Rig::morris([RANDOM, RANDOM]);
    rig.play("a,d,b,e,c,d");
    assert_eq!(rig.send("bob", UNDO), Err(Code::NotAPlayer));
    rig.send("ada", UNDO).unwrap();
    assert_eq!(rig.summary(), "ada ada ply 4 rev 7");

    let mut rig = Rig::morris([Me, RANDOM]);
    rig.play("a,d");
    rig.send("ada", Command::Resign).unwrap();
    rig.send("ada", UNDO).unwrap();
    assert_eq!(
        (rig.summary().as_str(), rig.state.result()),
        ("ada ada ply 1 rev 4", None)
    );
}

#[test]
fn between_two_people_an_offer_needs_the_other_and_lapses() {
    let mut rig = Rig::timed("5+0");
    rig.play("a,b");
    rig.send("ada", UNDO).unwrap();
    rig.send("ada", UNDO).unwrap();
    rig.play("c");
    rig.send("bob", UNDO).unwrap();
    assert_eq!(rig.summary(), "ada bob ply 3 rev 3");
    rig.send("ada", UNDO).unwrap();
    assert_eq!(
        rig.summary(),
        "ada bob ply 1 rev 4",
        "before bob's last turn"
    );
    rig.play("b");
    assert_eq!(rig.send("ada", Command::Abort), Err(Code::NotAllowed));
    rig.send("ada", DRAW).unwrap();
    rig.send("bob", DRAW).unwrap();
    assert_eq!(rig.state.result(), Some(Outcome::no_winner(Reason::Agreed)));
    assert_eq!(rig.send("ada", UNDO), Err(Code::Finished));
    assert!(!rig.state.is_ranked(), "an undo spoils the rating");
    assert_eq!(
        rig.state
            .rematch(&name("ada"), fresh())
            .unwrap()
            .seats
            .map(|seat| seat.to_string()),
        ["bob", "ada"]
    );
}

#[test]
fn a_seat_lent_to_a_computer_stays_its_owners_and_keeps_the_coach_quiet() {
    let mut rig = Rig::joined(Setup::new(Variant::Six));
    assert_eq!(
        rig.send("ada", Command::Seat(Seat::Two, RANDOM)),
        Err(Code::NotAllowed)
    );
    rig.send("bob", Command::Seat(Seat::Two, RANDOM)).unwrap();
    assert_eq!(
        rig.send("ada", Command::Seat(Seat::Two, Me)),
        Err(Code::NotAllowed)
    );
    assert!(
        rig.at(rig.now)
            .check(&name("ada"), Ability::Analyse)
            .is_err()
    );
    rig.send("bob", Command::Seat(Seat::Two, Me)).unwrap();
    assert_eq!(rig.summary(), "ada bob ply 0 rev 0");
}

#[test]
fn a_challenge_cannot_be_declined_once_it_has_been_played() {
    let mut rig = Rig::morris([Me, Open]);
    let mut header = rig.state.header().clone();
    header.info.invited = Some(name("bob"));
    rig.state = Match::replay(header, &[], rig.now).unwrap();
    rig.send("bob", Command::Join).unwrap();
    rig.play("a,b");
    rig.send("bob", Command::Seat(Seat::Two, Open)).unwrap();
    let _ = rig.send("bob", Command::Decline);
    assert_eq!((rig.state.is_waiting(), rig.state.result()), (true, None));
}

#[test]
fn whoever_is_first_to_play_a_side_has_all_of_its_time() {
    let mut rig = Rig::timed("5+0");
    rig.play("a");
    rig.wait(280.0);
    rig.send("bob", Command::Seat(Seat::Two, Open)).unwrap();
    rig.send("cy", Command::Join).unwrap();
    rig.wait(5.0);
    assert_eq!(rig.state.clocks_ms(rig.now), Some([300_000; 2]));

    rig.play("b,c");
    rig.wait(100.0);
    rig.send("cy", Command::Seat(Seat::Two, Open)).unwrap();
    rig.send("cy", Command::Join).unwrap();
    assert_eq!(rig.state.clocks_ms(rig.now), Some([300_000, 200_000]));
}

#[test]
fn computers_decline_draws_and_tribe_has_no_undo() {
    let mut rig = Rig::morris([Me, RANDOM]);
    rig.send("ada", DRAW).unwrap();
    assert_eq!(
        (rig.state.result(), &rig.state.offer().cloned()),
        (None, &None)
    );
    let mut run = Rig::new(Setup::new(Variant::Merchant));
    assert_eq!(
        [UNDO, RESET, DRAW].map(|command| run.send("ada", command)),
        [Err(Code::NotAllowed); 3]
    );
}

#[test]
fn clocks_charge_the_mover_add_one_increment_a_turn_and_skip_downtime() {
    let mut rig = Rig::joined(Setup {
        clock: "1+2".parse().ok(),
        ..Setup::new(Variant::Six)
    });
    rig.now += Duration::from_secs(15 + 10);
    rig.play("a,d,b,e,c,d");
    assert_eq!(rig.state.clocks_ms(rig.now), Some([56_000, 64_000]));

    rig.now += Duration::from_secs(3600);
    rig.state = Match::replay(rig.state.header().clone(), &rig.log, rig.now).unwrap();
    assert_eq!(rig.summary(), "ada bob ply 6 rev 6");
    assert_eq!(rig.at(rig.now + Duration::from_millis(63_999)).flag(), None);
    rig.now += Duration::from_secs(64);
    assert_eq!(rig.send("bob", step("p", None)), Err(Code::Finished));
    assert_eq!(
        rig.at(rig.now).flag(),
        Some(Change::End(Outcome::win(Seat::One, Reason::Timeout)))
    );
}

#[test]
fn absence_counts_only_on_ones_own_turn_and_from_the_later_of_its_start_and_the_leaving() {
    for leaves_after_the_move in [false, true] {
        let mut rig = Rig::timed("60+0");
        rig.play("a,b");
        rig.set_away(if leaves_after_the_move { "" } else { "bob" });
        rig.wait(600.0);
        assert_eq!(rig.send("ada", Command::Claim), Err(Code::NotAllowed));
        rig.play("c");
        if leaves_after_the_move {
            rig.wait(600.0);
            rig.set_away("bob");
        }
        rig.now += PATIENCE - Duration::from_millis(1);
        assert_eq!(rig.send("ada", Command::Claim), Err(Code::NotAllowed));
        rig.now += Duration::from_millis(1);
        assert_eq!(rig.send("ada", Command::Abort), Err(Code::NotAllowed));
        rig.send("ada", Command::Claim).unwrap();
        let won = Outcome::win(Seat::One, Reason::Abandoned);
        assert_eq!(
            (rig.state.result(), rig.state.is_ranked()),
            (Some(won), true)
        );
    }
}

#[test]
fn with_no_clock_absence_only_lets_the_other_call_the_game_off() {
    let mut rig = Rig::joined(Setup::new(Variant::Six));
    rig.play("a,b");
    rig.set_away("bob");
    rig.now += PATIENCE;
    assert_eq!(rig.send("ada", Command::Abort), Err(Code::NotAllowed));
    rig.play("c");
    rig.now += PATIENCE;
    assert_eq!(rig.send("ada", Command::Claim), Err(Code::NotAllowed));
    assert_eq!(rig.send("bob", Command::Abort), Err(Code::NotAllowed));
    rig.send("ada", Command::Abort).unwrap();
    assert_eq!(
        rig.state.result(),
        Some(Outcome::no_winner(Reason::Aborted))
    );
}

#[test]
fn a_game_is_rated_only_with_a_clock_and_unless_it_was_opened_as_casual_and_so_is_its_rematch() {
    for (clock, rated, expected) in [
        ("5+0", true, true),
        ("5+0", false, false),
        ("", true, false),
    ] {
        let rig = Rig::joined(Setup {
            clock: clock.parse().ok(),
            rated,
            ..Setup::new(Variant::Six)
        });
        assert_eq!(rig.state.is_rated(), expected);
        assert_eq!(
            rig.state.rematch(&name("ada"), fresh()).unwrap().ranked,
            expected
        );
    }
    let mut old = Rig::morris([Me, Open]).state.header().clone();
    old.ranked = true;
    let old = Match::replay(old, &[], Instant::now()).unwrap();
    assert!(!old.rematch(&name("ada"), fresh()).unwrap().ranked);
}

#[test]
fn repetition_is_on_by_default_only_in_nine_and_between_strong_computers() {
    let on = |variant, seats| {
        Rig::new(Setup::new(variant).seated(seats))
            .state
            .header()
            .info
            .repetition
    };
    let hard = Computer(Level::Hard);
    assert!(on(Variant::Nine, [Me, Me]) && on(Variant::Classic, [hard, hard]));
    assert!(!on(Variant::Six, [Me, hard]) && !on(Variant::Six, [RANDOM, hard]));
}

#[test]
fn the_start_of_each_sides_first_turn_is_free_and_a_flag_by_then_aborts() {
    let mut rig = Rig::timed("1+0");
    rig.wait(14.0);
    rig.play("a");
    rig.wait(20.0);
    assert_eq!(rig.clocks(), [60_000, 55_000]);
    let late = rig.at(rig.now + Duration::from_secs(55)).flag();
    assert_eq!(late, Some(Change::End(Outcome::no_winner(Reason::Aborted))));
    rig.play("b");
    rig.wait(1.0);
    assert_eq!(rig.clocks(), [59_000, 55_000]);
}

#[test]
fn lag_is_given_back_up_to_half_a_second() {
    let mut rig = Rig::timed("1+0");
    rig.play("a,b");
    rig.state.allow_for(Seat::One, Duration::from_millis(200));
    rig.state.allow_for(Seat::Two, Duration::from_secs(9));
    rig.wait(0.25);
    rig.play("c");
    rig.wait(9.0);
    assert_eq!(rig.clocks(), [59_950, 51_500]);
    rig.play("d");
    rig.wait(60.125);
    assert_eq!(rig.at(rig.now).flag(), None, "her move may be on its way");
}

#[test]
fn a_paused_clock_keeps_what_was_spent_and_spends_no_more() {
    let mut rig = Rig::timed("1+0");
    rig.play("a,b");
    rig.wait(5.0);
    rig.state.set_paused(true, rig.now);
    rig.wait(500.0);
    assert_eq!(rig.at(rig.now).flag(), None);
    rig.state.set_paused(false, rig.now);
    rig.wait(1.0);
    assert_eq!(rig.clocks(), [54_000, 60_000]);
}

#[test]
fn a_tournament_game_is_forfeited_only_on_ones_own_turn() {
    let mut rig = Rig::in_tournament(None);
    rig.set_away("");
    rig.play("a,b");
    rig.set_away("bob");
    rig.wait(600.0);
    assert_eq!(rig.at(rig.now).forfeit(), None);
    rig.play("c");
    rig.set_away("ada bob");
    rig.wait(119.0);
    assert_eq!(rig.at(rig.now).forfeit(), None);
    rig.wait(1.0);
    let won = Outcome::win(Seat::One, Reason::Abandoned);
    assert_eq!(rig.at(rig.now).forfeit(), Some(Change::End(won)));
}

#[test]
fn if_neither_ever_comes_neither_scores_whether_the_wait_or_the_clock_runs_out() {
    let mut rig = Rig::in_tournament("1+0".parse().ok());
    rig.set_away("ada bob");
    rig.now += PATIENCE;
    let endings =
        |rig: &Rig| [rig.at(rig.now).forfeit(), rig.at(rig.now).flag()].map(Option::unwrap);
    let nobody = Change::Forfeit(Outcome::no_winner(Reason::Abandoned));
    assert_eq!(endings(&rig), [nobody.clone(), nobody]);

    rig.set_away("ada");
    rig.set_away("ada bob");
    let [absent, late] =
        [Reason::Abandoned, Reason::Timeout].map(|why| Outcome::win(Seat::Two, why));
    assert_eq!(endings(&rig), [Change::Forfeit(absent), Change::End(late)]);
}

#[test]
fn a_log_has_a_limit_past_which_the_game_can_still_be_played_and_ended() {
    let mut rig = Rig::morris([Me, Me]);
    let mut undone = 0;
    let refusal = loop {
        rig.play("a");
        match rig.send("ada", UNDO) {
            Ok(()) => undone += 1,
            Err(code) => break code,
        }
    };
    assert_eq!((refusal, undone), (Code::Limit, 5000));
    rig.send("ada", step("b", None)).unwrap();
    rig.send("ada", Command::Resign).unwrap();
}

#[test]
fn after_a_restart_the_clock_waits_a_while_for_its_player() {
    for (back_after, left) in [(4.0, 59_000), (12.0, 57_000)] {
        let mut rig = Rig::timed("1+0");
        rig.play("a,b");
        rig.state.await_player(Duration::from_secs(10), rig.now);
        rig.state.note_absences(|_| false, rig.now);
        rig.wait(back_after);
        rig.state.note_absences(|_| true, rig.now);
        rig.wait(1.0);
        assert_eq!(rig.clocks(), [left, 60_000]);
    }
}

#[test]
fn odds_give_each_seat_its_own_clock_and_follow_the_players_into_a_rematch() {
    let mut rig = Rig::timed("5+3/1+0");
    assert!(!rig.state.may_count());
    rig.play("a,b");
    assert_eq!(rig.log.last().unwrap().clocks_ms, Some([303_000, 60_000]));
    rig.send("bob", Command::Resign).unwrap();
    let again = rig.state.rematch(&name("ada"), fresh()).unwrap();
    assert_eq!(again.seats[Seat::One], Occupant::Person(name("bob")));
    assert_eq!(again.info.clock, "1+0/5+3".parse().ok());
}

#[test]
fn time_is_given_at_once_in_a_casual_game_and_only_by_consent_in_a_rated_one() {
    const GIVE: Command = Command::Propose(OfferKind::MoreTime);
    let mut rig = Rig::timed("1+0");
    let clocks = |rig: &Rig| rig.log.last().unwrap().clocks_ms.unwrap();
    rig.send("ada", GIVE).unwrap();
    rig.send("ada", GIVE).unwrap();
    assert_eq!((clocks(&rig), rig.state.may_count()), ([60_000; 2], true));
    rig.send("bob", GIVE).unwrap();
    assert_eq!(
        (clocks(&rig), rig.state.may_count()),
        ([60_000, 75_000], false)
    );
    rig.send("bob", GIVE).unwrap();
    assert_eq!(clocks(&rig), [75_000; 2]);
    assert_eq!(rig.send("eve", GIVE), Err(Code::NotAPlayer));
    assert_eq!(Rig::timed("3d").send("ada", GIVE), Err(Code::NotAllowed));
}
