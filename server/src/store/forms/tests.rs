//! Golden bytes. The first release's server wrote those of version 1. All must read the same for ever.

use std::fmt::Debug;

use parlor_protocol::{
    Clock, Id, Info, Level, Name, Occupant, Outcome, Reason, Seat, Variant,
    club::{Played, Terms},
    onitama::{Card, Size},
    tournament::{Format, Plan, Stage, Status},
    tribe::{Cell, Lair, Map, Scenario},
};

use super::*;
use crate::{
    matches::{Change, Daily, Entry, Header},
    tournament::{Entrant, Game, Pairing, Round, Scoring, Tournament},
};

/// Reads golden bytes, and checks that the value is written as the same bytes. Once a form has a later version,
/// that check holds only for the later version's bytes.
#[track_caller]
fn read<T: Form>(golden: &str) -> T {
    let value = T::decode(&hex::decode(golden).unwrap()).unwrap();
    assert_eq!(hex::encode(value.encode()), golden);
    value
}

#[track_caller]
fn assert_reads<T: Form + Debug>(golden: &str, expected: T) {
    assert_eq!(format!("{:?}", read::<T>(golden)), format!("{expected:?}"));
}

/// For bytes of a version that is no longer written.
#[track_caller]
fn assert_still_reads<T: Form + Debug>(golden: &str, expected: T) {
    let value = T::decode(&hex::decode(golden).unwrap()).unwrap();
    assert_eq!(format!("{value:?}"), format!("{expected:?}"));
}

fn id(text: &str) -> Id {
    text.parse().unwrap()
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn person(text: &str) -> Occupant {
    Occupant::Person(name(text))
}

/// A public match that `owner` has opened with no further wishes.
fn plain(match_id: &str, variant: Variant, owner: &str, seed: u64, created: u64) -> Header {
    Header {
        id: id(match_id),
        info: Info {
            variant,
            first: Seat::One,
            private: false,
            repetition: false,
            clock: None,
            owner: Some(name(owner)),
            invited: None,
            tournament: None,
            commentary: false,
        },
        size: None,
        cards: None,
        position: None,
        scenario: None,
        daily: None,
        seed,
        seats: [person(owner), Occupant::Open],
        pace_ms: 500,
        ranked: true,
        created,
    }
}

#[test]
fn headers_of_games_for_two() {
    let mut header = plain(
        "vt38qaq4fmg82g",
        Variant::Nine,
        "ada",
        0x6746_1c9a_010e_895f,
        1_798_224_973,
    );
    header.info.private = true;
    header.info.repetition = true;
    assert_still_reads(
        "0e7674333871617134666d6738326701000101000103616461000000000000fd5f890e019a1c4667010361646100fbf40101fc4dbc2e6b",
        header,
    );

    let mut header = plain(
        "vsdz",
        Variant::Classic,
        "ada",
        0x4132_93d3_8382_d8ce,
        1_798_225_025,
    );
    header.info.clock = Some(Clock::new(5400, 30));
    header.size = Some(Size::try_from(7).unwrap());
    header.ranked = false;
    assert_still_reads(
        "047673647a0200000001fcc0655200fb3075010361646100000107000000fdced88283d3933241010361646100fbf40100fc81bc2e6b",
        header,
    );

    let mut header = plain(
        "2nfq",
        Variant::Six,
        "Åsa",
        0x073e_0783_7b20_cf7e,
        1_798_225_025,
    );
    header.position = Some("###.@@.......... 1 3 4 remove".into());
    header.seats[1] = person("Åsa");
    header.ranked = false;
    assert_still_reads(
        "04326e667100000000000104c3857361000000011d2323232e40402e2e2e2e2e2e2e2e2e2e2031203320342072656d6f76650000\
        fd7ecf207b83073e070104c38573610104c3857361fbf40100fc81bc2e6b",
        header,
    );

    let mut header = plain(
        "cbk5",
        Variant::Classic,
        "ada",
        0x210b_a1a4_715c_77b7,
        1_798_225_025,
    );
    header.info.invited = Some(name("bob"));
    assert_still_reads(
        "0463626b35020000000001036164610103626f620000000000fdb7775c71a4a10b21010361646100fbf40101fc81bc2e6b",
        header,
    );

    let mut header = plain(
        "5fdw",
        Variant::Deck,
        "bob",
        0x1f20_1a2c_f5ec_12da,
        1_798_224_973,
    );
    header.info.first = Seat::Two;
    header.info.clock = Some(Clock::new(300, 3));
    assert_still_reads(
        "04356664770301000001fce0930400fbb80b0103626f62000000000000fdda12ecf52c1a201f0103626f6200fbf40101fc4dbc2e6b",
        header,
    );

    let mut header = plain(
        "9ctv",
        Variant::Six,
        "ada",
        0xc4e0_3665_c95d_1633,
        1_798_224_974,
    );
    header.info.repetition = true;
    header.info.clock = Some(Clock::new(300, 3));
    header.info.owner = None;
    header.info.tournament = Some(id("tr9"));
    header.seats[1] = person("bob");
    assert_still_reads(
        "04396374760000000101fce0930400fbb80b0000010374723900000000fd33165dc96536e0c401036164610103626f62fbf40101fc4ebc2e6b",
        header,
    );
}

#[test]
fn a_header_with_commentary() {
    let mut header = plain("k7qm", Variant::Nine, "ada", 9, 77);
    header.info.commentary = true;
    assert_still_reads(
        "046b37716dff020100000000010361646100000100000000090103616461\
        00fbf401014d",
        header,
    );
}

#[test]
fn a_header_with_odds_and_a_pool_of_cards() {
    let mut header = plain("k7qm", Variant::Path, "ada", 9, 77);
    header.info.clock = Some(Clock::Odds {
        base_ms: [5, 1],
        increment_ms: [3, 0],
    });
    header.cards = Some(parlor_protocol::onitama::Cards::Pool(vec![
        Card::Tiger,
        Card::Bear,
    ]));
    assert_reads(
        "ff02046b37716dff020900000001000005010300010361646100000000000000090103616461\
        00fbf401014d0101020f10",
        header,
    );
    assert_reads("0801", Change::Gift(Seat::Two));
}

#[test]
fn a_clock_in_days() {
    assert_reads("000e", Clock::Days(14));
}

#[test]
fn headers_of_runs() {
    let mut header = plain(
        "myj2",
        Variant::Merchant,
        "ada",
        0xaa9f_ac59_9e42_9b9b,
        1_798_224_973,
    );
    header.seats[0] = Occupant::Computer(Level::Best);
    header.pace_ms = 0;
    assert_still_reads(
        "046d796a3204000000000103616461000000000000fd9b9b429e59ac9faa0204000001fc4dbc2e6b",
        header,
    );

    let mut header = plain(
        "xnpf",
        Variant::Generated,
        "Åsa",
        0x3665_64c9_22f4_2af9,
        1_798_224_973,
    );
    header.daily = Some(Daily {
        day: 20_812,
        layout_seed: 0x0e01_4ce4_1b65_bcdc,
    });
    assert_still_reads(
        "04786e706606000000000104c3857361000000000001fb4c51fddcbc651be44c010efdf92af422c96465360104c385736100\
        fbf40101fc4dbc2e6b",
        header,
    );

    let cell = |text: &str| text.parse::<Cell>().unwrap();
    let mut lairs = [Lair::default(); 7];
    lairs[0].strength = Some(50);
    lairs[0].drops = "2,4,6".parse().unwrap();
    let mut header = plain(
        "vk6y",
        Variant::Generated,
        "ada",
        0x8c65_ce08_cb23_bf6a,
        1_798_225_057,
    );
    header.ranked = false;
    header.scenario = Some(Scenario {
        map: Map {
            caves: ["4,3", "5,4", "2,3", "3,7", "5,7", "5,3", "4,2"].map(cell),
            spring: cell("3,2"),
            merchant: Some(cell("6,3")),
        },
        lairs,
        heals: vec![15, 20],
        chart: None,
    });
    assert_still_reads(
        "04766b3679060000000001036164610000000001171f0914221e160f012501322a00000000000000000000000000000000000000\
        020f1400fd6abf23cb08ce658c010361646100fbf40100fca1bc2e6b",
        header,
    );
}

#[test]
fn entries_of_actions() {
    let cases = [
        ("0000000e00", "put o"),
        ("0000010f0900", "move p j"),
        ("0000020a00", "remove k"),
        ("000102413100", "crab b5 b4"),
        ("00020100", "down"),
        ("00020400", "attack"),
    ];
    for (golden, expected) in cases {
        let entry = read::<Entry>(golden);
        let Change::Play(action) = entry.change else {
            panic!("{entry:?} is no action");
        };
        assert_eq!(action.to_string(), expected);
        assert_eq!(entry.clocks_ms, None);
    }
}

#[test]
fn entries_of_other_changes() {
    let cases = [
        (
            "010103626f62020000",
            Change::Sit([person("bob"), Occupant::Computer(Level::Random)]),
            None,
        ),
        (
            "02040103626f62010361646100",
            Change::Rewind(4, [person("bob"), person("ada")]),
            None,
        ),
        (
            "03000a00",
            Change::End(Outcome::no_winner(Reason::Agreed)),
            None,
        ),
        (
            "0401010d01fc2d880400fce0930400",
            Change::Forfeit(Outcome::win(Seat::Two, Reason::Abandoned)),
            Some([297_005, 300_000]),
        ),
        (
            "070000",
            Change::Lapse(parlor_protocol::Lapse::Declined),
            None,
        ),
        (
            "070100",
            Change::Lapse(parlor_protocol::Lapse::Expired),
            None,
        ),
        ("0504796b623700", Change::Rematch(id("ykb7")), None),
    ];
    for (golden, change, clocks_ms) in cases {
        assert_reads(golden, Entry { change, clocks_ms });
    }
}

#[test]
fn lines_of_history() {
    assert_reads(
        "0468366e7502020103626f62020101010900fc81bc2e6b",
        Played {
            id: id("h6nu"),
            variant: Variant::Classic,
            seats: vec![person("bob"), Occupant::Computer(Level::Easy)],
            result: Outcome::win(Seat::Two, Reason::Resigned),
            plies: 0,
            ended: 1_798_225_025,
            ruling: None,
        },
    );
    assert_reads(
        "0473746d72040101036164610100042afc4dbc2e6b",
        Played {
            id: id("stmr"),
            variant: Variant::Merchant,
            seats: vec![person("ada")],
            result: Outcome::win(Seat::One, Reason::Artifact),
            plies: 42,
            ended: 1_798_224_973,
            ruling: None,
        },
    );
}

const RUNNING_SWISS: &str = "03796b6200010201fcc0655200fb307501020003626f6201030103616461000103626f62000104c385736100\
    010104707a706a0001000102";

fn entrant(who: &str) -> Entrant {
    Entrant {
        who: person(who),
        status: Status::Playing,
        is_late: false,
    }
}

fn round(match_id: &str, players: [usize; 2], result: Option<Outcome>, bye: usize) -> Round {
    let forfeited = result.is_some_and(|result| result.reason == Reason::Abandoned);
    let games = vec![Game {
        result,
        forfeited,
        ..Game::new(id(match_id))
    }];
    Round {
        pairings: vec![Pairing {
            players,
            seed: 0,
            games,
        }],
        byes: vec![bye],
    }
}

fn running_swiss() -> Tournament {
    let plan = Plan {
        title: None,
        format: Format::Swiss,
        terms: Terms::new(Variant::Classic, Some(Clock::new(5400, 30))),
        rounds: Some(2),
        players: None,
        games: 1,
        size: None,
        season: None,
    };
    Tournament {
        stage: Stage::Running,
        entrants: ["ada", "bob", "Åsa"].map(entrant).into(),
        rounds: vec![round("pzpj", [0, 1], None, 2)],
        ..Tournament::new(id("ykb"), plan, name("bob")).unwrap()
    }
}

#[test]
fn tournaments_of_version_1() {
    let decode = |golden| Tournament::decode(&hex::decode(golden).unwrap()).unwrap();
    let win = |seat, reason| Some(Outcome::win(seat, reason));
    let plan = Plan {
        title: Some("Winter cup".to_owned().into()),
        format: Format::RoundRobin,
        terms: Terms::new(Variant::Six, Some(Clock::new(300, 3))),
        rounds: None,
        players: Some(3),
        games: 1,
        size: None,
        season: None,
    };
    assert_eq!(
        decode(
            "03747239010a57696e74657220637570000001fce0930400fbb80b0001030361646102030103646565000103616461000103626f6200\
        03010439637476010201010009010001046537766b02000101000d010101046b32786100010101010d0102"
        ),
        Tournament {
            stage: Stage::Finished,
            entrants: ["dee", "ada", "bob"].map(entrant).into(),
            rounds: vec![
                round("9ctv", [1, 2], win(Seat::One, Reason::Resigned), 0),
                round("e7vk", [2, 0], win(Seat::One, Reason::Abandoned), 1),
                round("k2xa", [0, 1], win(Seat::Two, Reason::Abandoned), 2),
            ],
            scoring: Scoring::Legacy,
            ..Tournament::new(id("tr9"), plan, name("ada")).unwrap()
        },
    );
    let scoring = Scoring::Legacy;
    assert_eq!(
        decode(RUNNING_SWISS),
        Tournament {
            scoring,
            ..running_swiss()
        }
    );
}

#[test]
fn tournaments_of_later_versions() {
    let mut tournament = running_swiss();
    tournament.plan.games = 2;
    tournament.plan.size = Size::try_from(7).ok();
    tournament.plan.players = Some(256);
    tournament.rounds[0].pairings[0].seed = 9;
    tournament.enter(person("cy")).unwrap();
    tournament.remove(&person("bob")).unwrap();
    tournament.entrants[2].status = Status::Away;
    (tournament.paused, tournament.changed) = (true, Some(77));
    (tournament.scoring, tournament.date) = (Scoring::EntryOrder, Some(77));
    let version_2 = hex::decode(
        "ff0203796b6200010201fcc0655200fb3075010201fb000102010703626f62010100040103616461000001\
        03626f6202000104c3857361010001026379000101010362\
        6f6201010001090104707a706a00000101000d010200014d",
    );
    assert_eq!(Tournament::decode(&version_2.unwrap()).unwrap(), tournament);

    tournament.plan.terms.rated = false;
    (tournament.scoring, tournament.unclaimed_bye) = (Scoring::SharedPlaces, Some(2));
    assert_still_reads(
        "ff0303796b6200010201fcc0655200fb3075010201fb000102010703626f62010100040103616461000001\
        03626f6203000104c3857361010001026379000101010362\
        6f6201010001090104707a706a00000101000d010202014d010200",
        tournament.clone(),
    );

    tournament.plan.terms.commentary = true;
    (tournament.plan.season, tournament.date) = (Some("Fall".into()), Some(70));
    assert_reads(
        "ff0403796b6200010201fcc0655200fb3075010201fb000102010703626f62010100040103616461000001\
        03626f6203000104c3857361010001026379000101010362\
        6f6201010001090104707a706a00000101000d010202014d01020001010446616c6c0146",
        tournament,
    );
}

#[test]
fn a_tournament_with_a_bye_for_nobody_is_damaged() {
    let mut bytes = hex::decode(RUNNING_SWISS).unwrap();
    *bytes.last_mut().unwrap() = 3;
    assert!(matches!(
        Tournament::decode(&bytes),
        Err(StoreError::Damaged(_))
    ));
}

#[test]
fn credentials() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/schema-2.db");
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.db");
    std::fs::copy(fixture, &copy).unwrap();
    let golden: String = rusqlite::Connection::open(copy)
        .unwrap()
        .query_row("SELECT lower(hex(credentials)) FROM server", [], |row| {
            row.get(0)
        })
        .unwrap();
    let credentials = read::<Credentials>(&golden);
    assert_eq!(
        hex::encode(crate::sha256(&credentials.certificate)),
        "8703eeaafec09db67b329f54cd238295091380b5411b4fc595d896606283625e"
    );
    assert_eq!(credentials.key.len(), 185);
}

/// Each is stored as its place in this list.
#[test]
fn words_keep_their_numbers() {
    fn assert_numbered<T: Form + Debug>(words: &[T]) {
        for (number, word) in (0u8..).zip(words) {
            assert_eq!(word.encode(), [number], "{word:?}");
        }
    }
    use {Level::*, Reason::*, Variant::*};
    assert_numbered(&[
        Six, Nine, Classic, Deck, Merchant, NoMerchant, Generated, Twelve, Lasker, Path,
    ]);
    assert_numbered(&[Random, Easy, Medium, Hard, Best]);
    assert_numbered(&[
        TwoMen,
        Blocked,
        MasterCaptured,
        TempleReached,
        Artifact,
        Died,
        Repetition,
        NoProgress,
        MoveLimit,
        Resigned,
        Agreed,
        Aborted,
        Timeout,
        Abandoned,
        BoardFull,
    ]);
    let cards = "boar cobra crab crane dragon eel elephant frog goose horse mantis monkey ox rabbit rooster tiger \
        bear dog fox giraffe iguana kirin mouse otter panda phoenix rat sable seasnake tanuki turtle viper";
    assert_numbered::<Card>(&Vec::from_iter(
        cards.split(' ').map(|it| it.parse().unwrap()),
    ));
    let actions =
        "up,down,left,right,attack,escape,elixir,buy elixir,buy shield,leave,block,bash,buy sword";
    let actions = actions.split(',').map(|it| it.parse().unwrap());
    assert_numbered::<parlor_protocol::tribe::Action>(&Vec::from_iter(actions));
    assert_numbered(&[Format::RoundRobin, Format::Swiss]);
    assert_numbered(&[Stage::Open, Stage::Running, Stage::Finished]);
}

#[test]
fn a_version_is_told_from_its_mark() {
    let mut log = vec![0, 2, 1, 0];
    put_version(&mut log, 200);
    let mut rest = log.as_slice();
    Entry::take(&mut rest).unwrap();
    let error = Entry::take(&mut rest).unwrap_err();
    assert!(error.to_string().contains("unknown version 200"), "{error}");
}

#[test]
fn an_expeditions_map() {
    use parlor_protocol::tribe::{Chart, Foe, Item, Tactic};

    let moves = ["howl 4", "sting 18", "rest", "crush 30"].map(|it| it.parse().unwrap());
    let loot = Some(Item::Sword);
    let scenario = Scenario {
        map: Map {
            caves: [2, 3, 4, 5, 6, 7, 8].map(|index| Cell::try_from(index).unwrap()),
            spring: Cell::new(7, 7),
            merchant: None,
        },
        lairs: [Lair::default(); 7],
        heals: Vec::new(),
        chart: Some(Chart {
            foes: [Foe { moves, loot }; 7],
            prices: [2, 3, 2],
            par: 274,
        }),
    };
    let (lairs, foes) = ("000000".repeat(7), "040401120600021e0102".repeat(7));
    assert_reads(
        &format!("ff02020304050607083000{lairs}0001{foes}020302fb1201"),
        scenario,
    );
    assert_eq!(Tactic::ALL.map(|it| it.encode()[0]), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(Item::ALL.map(|it| it.encode()[0]), [0, 1, 2, 3]);
    assert_eq!(Variant::Expedition.encode(), [10]);
}
