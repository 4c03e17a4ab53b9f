//! From a match, a list of moves, pasted text or a saved study to a game whose every action has been checked.

use parlor_games::{AnyGame, Illegal, Start, Table};
use parlor_protocol::{
    Code, Id, Outcome, Play, Ply, Refusal, Text, Variant,
    study::{Line, MAX_PLIES, Saved, Source},
    text,
};

use super::{
    asker::{Asker, check_game},
    saved,
    variations::Variations,
};
use crate::worker;

pub struct Opened {
    pub variant: Variant,
    pub table: Table,
    players: [Option<Text>; 2],
    result: Option<Outcome>,
    title: Option<Text>,
    variations: Variations,
    saved: Option<Saved>,
}

impl Opened {
    fn new(variant: Variant, table: Table) -> Self {
        Self {
            variant,
            result: table.outcome(),
            table,
            players: [None, None],
            title: None,
            variations: Variations::default(),
            saved: None,
        }
    }

    /// Gives itself back beside its line, which can take long.
    pub async fn with_line(self) -> Result<(Line, Self), Refusal> {
        worker::answer(move || Ok((self.line(), self))).await
    }

    fn line(&self) -> Line {
        let start = Ply {
            ply: 0,
            view: self.table.view_at(0, true),
            notes: Vec::new(),
        };
        let mut line = Line::new(self.variant, start);
        line.plies = self.table.plies(1).collect();
        line.players.clone_from(&self.players);
        line.result = self.result;
        line.title.clone_from(&self.title);
        line.branches.clone_from(&self.variations.branches);
        line.annotations.clone_from(&self.variations.annotations);
        line.saved.clone_from(&self.saved);
        line
    }
}

pub async fn open(asker: &Asker, source: Source) -> Result<Opened, Refusal> {
    let opened = match source {
        Source::Match(id) => of_match(asker, id).await?,
        Source::Moves {
            variant,
            position,
            moves,
        } => worker::answer(move || of_moves(variant, position.as_deref(), &moves)).await?,
        Source::Text { variant, text } => worker::answer(move || of_text(variant, &text)).await?,
        Source::Study(id) => {
            let (saved, list) = saved::load(asker, id).await?;
            Opened {
                title: Some(saved.title.clone()),
                saved: Some(saved),
                ..worker::answer(move || of_text(None, &list)).await?
            }
        }
    };
    check_game(opened.variant)?;
    if opened.table.ply() > MAX_PLIES {
        return Err(Code::Limit.because(format!("a game to study has at most {MAX_PLIES} plies")));
    }
    Ok(opened)
}

async fn of_match(asker: &Asker, id: Id) -> Result<Opened, Refusal> {
    let room = asker.context.runner.room(id).await?;
    let state = room.state();
    let name = |seat: usize| Some(state.seats().get(seat)?.to_string().into());
    Ok(Opened {
        players: [0, 1].map(name),
        result: state.result(),
        ..Opened::new(state.header().info.variant, state.table().clone())
    })
}

fn begin(variant: Variant, position: Option<&str>, repetition: bool) -> Result<Table, Refusal> {
    check_game(variant)?;
    let start = Start {
        position,
        ..Start::new(variant, rand::random())
    };
    Ok(Table::new(AnyGame::new(start)?, repetition))
}

fn play(table: &mut Table, play: &Play) -> Result<(), Illegal> {
    let (action, removal) = table.game().read_turn(play)?;
    table.play(action)?;
    removal.map_or(Ok(()), |removal| table.play(removal))
}

fn of_moves(variant: Variant, position: Option<&str>, moves: &[Play]) -> Result<Opened, Refusal> {
    let mut table = begin(variant, position, false)?;
    for (number, written) in (1..).zip(moves) {
        play(&mut table, written).map_err(|illegal| match moves.len() {
            1 => Code::IllegalMove.because(illegal),
            _ => Code::IllegalMove.because(format!("move {number}: {illegal}")),
        })?;
    }
    Ok(Opened::new(variant, table))
}

pub fn of_text(assumed: Option<Variant>, text: &str) -> Result<Opened, Refusal> {
    let saved = parlor_records::read_one(text, assumed)?;
    let setup = &saved.setup;
    let repetition = setup.repetition.unwrap_or(setup.variant.draws_by_default());
    let mut table = begin(setup.variant, setup.position.as_deref(), repetition)?;
    for (line, action) in &saved.actions {
        play(&mut table, &Play::text(action)).map_err(|illegal| {
            Code::IllegalMove.because(format!("line {line}: {}: {illegal}", text::quote(action)))
        })?;
    }
    Ok(Opened {
        result: saved.settle(table.outcome())?,
        variations: Variations::of(&saved, &table)?,
        players: saved.players.map(|name| name.map(Text::from)),
        title: saved.title.map(Text::from),
        ..Opened::new(saved.setup.variant, table)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply and the position that a text ends at, or why it is refused.
    fn end_of(text: &str) -> Result<(u32, String), String> {
        let opened = of_text(None, text).map_err(|refusal| refusal.to_string())?;
        Ok((opened.table.ply(), opened.table.game().position()))
    }

    #[test]
    fn every_form_of_a_list_reaches_the_same_position() {
        let end = Ok((8, "###......@.@..........#. 2 5 6".to_owned()));
        for list in [
            "1. a7 a4 2. d7 b4 3. g7xb4 c4 4. d1",
            "1. 1 10 2. 2 11 3.\n3x11\n12 4. 23",
            "[White \"ada\"]\r\n1.A7 a4?! 2.d7 {a threat} 2... b4?? (2... g7 (2... d6) 3. d6) 3.g7 x b4! c4 $1 4.d1 *",
            "[Game \"morris\"]\n[Variant \"nine\"]\n1. a7 a4\n2. d7 b4\n3. g7 xb4 c4\n4. d1",
            "a7 a4 d7 b4 g7xb4 c4 d1",
            "a7\na4\nd7\nb4\ng7xb4\nc4\nd1",
            "1) put a\n2) put j\n3) b\n4) k\n5) c\n6) k\n7) l\n8) w",
        ] {
            assert_eq!(end_of(list), end, "{list}");
        }
    }

    /// The moves of the list that a text is written as, which must be read back as the same game.
    fn rewritten(text: &str) -> String {
        let list = parlor_records::write_line(&of_text(None, text).unwrap().line());
        let again = of_text(None, &list).unwrap().line();
        assert_eq!(parlor_records::write_line(&again), list);
        let (_, moves) = list.split_once("\n\n").unwrap();
        moves.trim_end_matches(['*', '\n']).replace('\n', " ")
    }

    #[test]
    fn variations_comments_and_marks_are_written_as_they_were_read() {
        for list in [
            "{Before.} 1. d6! {a; b % c # d // e (f) [g \"h\"] 1-0} 1... f4?! 2. d2",
            "1. d6 (1. d7 a1 (1... a4 2. g7 (2. a7!!)) (1... g1) 2. g4) (1. d5) 1... f4",
            "1. a7 a4 2. d7 b4 3. g7xb4! {one} (3. g7xa4? {other} 3... c4) (3. c4) 3... c4",
            "1. a7 a4 2. d7 b4 3. c4 (3. g7xb4) (3. g7xa4)",
            "1. a7 a4 2. d7 b4 3. g7 {which?}",
            "1. d6 f4 (1... f4 2. d2 {the same move, and more})",
            "1. Crab c5c4?? (1. Horse a5a4 {Søren's}) 1... Rooster c1d2",
        ] {
            assert_eq!(rewritten(list), list);
        }
    }

    #[test]
    fn annotations_are_read_as_other_programs_write_them() {
        for (list, clean) in [
            (
                "1.d6 $1 f4 $6 $14 ; even\r\n2.d2 !?",
                "1. d6! f4?! {$14 even} 2. d2!?",
            ),
            (
                "1. d6 {two\n  lines} {and {more} f4",
                "1. d6 {two lines and (more} 1... f4",
            ),
            (
                "1. d6 f4 ( {First.} 1...b4\n{Second.} * )",
                "1. d6 f4 (1... b4 {First. Second.})",
            ),
            (
                "1. a7 a4 2. d7 b4 3. g7 {mill} xb4 (xa4)",
                "1. a7 a4 2. d7 b4 3. g7xb4 {mill} (3. g7xa4)",
            ),
            (
                "put e {c} ( put b put w ) put n",
                "1. d6 {c} (1. d7 d1) 1... f4",
            ),
        ] {
            assert_eq!(rewritten(&format!("[Variant \"nine\"]\n{list}")), clean);
        }
    }

    #[test]
    fn what_cannot_be_played_in_a_variation_becomes_a_comment() {
        for (list, clean) in [
            (
                "1. d6 f4 (White resigns)",
                "1. d6 f4 {(Not playable: white resigns)}",
            ),
            (
                "1. d6 f4 (1... b4 2. b4?? {why})",
                "1. d6 f4 (1... b4 {why (Not playable: put b4)})",
            ),
            ("(1. d7) 1. d6 f4 ()", "{(Not playable: put d7)} 1. d6 f4"),
        ] {
            assert_eq!(rewritten(list), clean);
        }
    }

    #[test]
    fn variations_may_be_nested_as_deep_as_a_study_is_long() {
        let nested = |depth| format!("1. d6 {}{}", "(1. d7 ".repeat(depth), ")".repeat(depth));
        assert_eq!(rewritten(&nested(1999)).matches("d7").count(), 1999);
        assert!(
            end_of(&nested(2000))
                .unwrap_err()
                .contains("at most 2000 plies")
        );
    }

    #[test]
    fn slides_are_read_with_or_without_a_dash_and_after_sanmills_position() {
        let fen = "[FEN \"********/@*@*@*@*/O*O*O*O* b m s 4 0 4 0 0 0 1\"]\n";
        for list in [
            "1... d6-d5 2. d7-d6",
            "1. ... d6d5 2. d7 - d6",
            "1. 5-8\n2-5",
        ] {
            let end = (2, "....#..@.#@..@#....@..#. 2 0 0".to_owned());
            assert_eq!(end_of(&format!("{fen}{list}")), Ok(end), "{list}");
        }
    }

    #[test]
    fn onitama_is_read_as_its_players_write_it() {
        let end = end_of("1. crab c5 c4\n2. rooster c1 d2\n3. horse a5 a4");
        assert_eq!(end.as_ref().unwrap().0, 3);
        for list in [
            "1. Crab c5c4 Rooster c1d2 2. Horse\na5a4",
            "1. crab c5-c4 rooster c1-d2 2. horse a5-a4",
            "crab:c5c4 rooster:c1d2 horse:a5a4",
        ] {
            assert_eq!(end_of(list), end, "{list}");
        }
    }

    #[test]
    fn a_game_that_stops_with_play_still_possible_keeps_its_score() {
        let moves = "1. d6 f4\n2. d2 b4\n3. g7";
        let sanmill = |score| {
            let tags =
                "[Event \"Sanmill-Game\"]\n[White \"ada\"]\n[Variant \"Custom\"]\n[PlyCount \"5\"]";
            format!("{tags}\n[Result \"{score}\"]\n\n{moves} {score}")
        };
        let on_time = format!("[Termination \"Time forfeit\"]\n{moves} 0-1");
        for (text, result) in [
            (sanmill("1-0"), Some("1-0 resigned")),
            (sanmill("1/2-1/2"), Some("1/2-1/2 agreed")),
            (sanmill("*"), None),
            (format!("{moves} 0-1"), Some("0-1 resigned")),
            (on_time, Some("0-1 timeout")),
        ] {
            let opened = of_text(None, &text).unwrap();
            assert_eq!((opened.variant, opened.table.ply()), (Variant::Nine, 5));
            let found = opened
                .result
                .map(|it| format!("{} {}", it.score(), it.reason));
            assert_eq!(found.as_deref(), result, "{text}");
        }
    }

    #[test]
    fn a_bare_position_tells_its_variant() {
        for (position, variant) in [
            (" ###.@@.......... 1 3 4 remove\n", Variant::Six),
            ("********/********/******** w p p 0 9 0 9", Variant::Nine),
            (
                "xxXxx/...../...../...../yyYyy 1 boar,ox crab,eel frog",
                Variant::Deck,
            ),
        ] {
            assert_eq!(of_text(None, position).unwrap().variant, variant);
        }
    }

    #[test]
    fn the_later_variants_are_read_by_their_players_names_for_them() {
        let twelve = "[Variant \"Morabaraba\"]\n1. a7 g1 2. b6 d1 3. c5xg1";
        assert_eq!(
            end_of(twelve),
            Ok((6, "#..#..#...............@. 2 9 10".into()))
        );
        let lasker = "[Variant \"Lasker Morris\"]\n1. a7 g1 2. a7-d7 d1";
        assert_eq!(
            end_of(lasker),
            Ok((4, ".#....................@@ 1 9 8".into()))
        );
        let path = "xxXxx/...../...../...../yyYyy 1 dog,fox ox,rat tiger";
        assert_eq!(of_text(None, path).unwrap().variant, Variant::Path);
    }

    #[test]
    fn what_is_illegal_or_ambiguous_is_refused_with_its_line_and_cause() {
        for (list, cause) in [
            ("1. d6 f4\n2. d6 b4", "line 2: \"put d6\": d6 is taken"),
            (
                "1. d6 f4\n2. d9 b4",
                "line 2: \"d9\" is not a point (a7 to g1, or a to x)",
            ),
            (
                "1. d6 f4\n2. d2\n3. b4 a1",
                "line 2: move 2 needs one turn for each player, but has 1",
            ),
            ("1. d6 f4\n3. d2 b4", "line 2: move 3 follows move 1"),
            (
                "1. a7 a4 2. d7 b4\n3. g7 b4",
                "line 2: \"put b4\": you closed a mill, so remove",
            ),
            (
                "1. d6 f4\n2. d2xf4",
                "line 2: \"xf4\": a man is removed only after closing a mill",
            ),
            (
                "1. d6 f4 (1... b4\n2. d2",
                "line 1: this variation is never closed",
            ),
            (
                "1. a b 2. c d",
                "line 1: these letters fit both boards of Morris",
            ),
            (
                "[Variant \"Russian Mill\"]\n1. d6 f4",
                "line 1: tag Variant: ",
            ),
            (
                "1. d6 f4 2. d2\n1. a1 a4",
                "line 2: a second game starts here",
            ),
            (
                "1. Crab c5c4 Rooster c1d9",
                "line 1: \"d9\" is not a square",
            ),
            ("##.@@.......... 1 4 4", "this board has 24 points, not 15"),
            ("hello", "this is not an exported game"),
        ] {
            let error = end_of(list).unwrap_err();
            assert!(error.starts_with(cause), "{list}: {error}");
        }
    }
}
