//! Study at a prompt: the value of every action, a game's review, and puzzles.

use std::mem;

use anyhow::{Result, bail};
use parlor_protocol::{
    Action, Event, Game, Invitation, ParseError, Play, Seat, StudyEvent, StudyRequest, Variant,
    View,
    morris::Naming,
    study::{Exploration, Judgement, Line, MAX_TEXT, Pick, Puzzle, Source, Status},
    text,
};

use super::{analysis, arguments::split, lesson, session::Session};
use crate::words;

/// What a line asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum StudyOrder {
    Explore(Source),
    Analyse(Source),
    Review(Source),
    Puzzle(Pick),
    Lesson(Variant),
    /// The saved studies.
    List,
}

/// A game's name, its variant if that follows, and the rest as it was typed.
fn read_variant(words: &str) -> Result<(Variant, &str), ParseError> {
    let (game, rest) = split(words);
    let game: Game = game.parse()?;
    let (word, after) = split(rest);
    Ok(match Variant::parse(game, Some(&word)) {
        Ok(variant) => (variant, after),
        Err(_) => (game.variants()[0], rest),
    })
}

/// A link to a study or a position, a match's id, or a game's name, or a position or a list of moves with or without that name.
pub fn read_source(words: &str) -> Result<Source, ParseError> {
    if words.len() > MAX_TEXT {
        return Err(ParseError::new(format!(
            "a game to study has at most {MAX_TEXT} bytes"
        )));
    }
    if let Some(source) = words
        .parse::<Invitation>()
        .ok()
        .and_then(|link| link.landing.studied())
    {
        return Ok(source);
    }
    let pasted = |variant, text: &str| Source::Text {
        variant,
        text: text.into(),
    };
    Ok(match (read_variant(words), words.parse()) {
        (Ok((variant, "")), _) => Source::Moves {
            variant,
            position: None,
            moves: Vec::new(),
        },
        (Ok((variant, rest)), _) => pasted(Some(variant), rest),
        (Err(_), Ok(id)) => Source::Match(id),
        (Err(error), Err(_)) if words.is_empty() => return Err(error),
        (Err(_), Err(_)) => pasted(None, words),
    })
}

pub fn read_lesson(words: &str) -> Result<StudyOrder, ParseError> {
    match read_variant(if words.is_empty() { "morris" } else { words })? {
        (variant, "") => Ok(StudyOrder::Lesson(variant)),
        (_, rest) => Err(ParseError::expected("a variant", rest)),
    }
}

pub fn read_pick(words: &str) -> Result<Pick, ParseError> {
    let (variant, kind) = read_variant(if words.is_empty() { "morris" } else { words })?;
    match text::normalise(kind).as_str() {
        "" => Ok(Pick::Next(variant)),
        "daily" => Ok(Pick::Daily(variant)),
        "missed" => Ok(Pick::Missed(variant)),
        _ => Err(ParseError::expected("a variant, daily or missed", kind)),
    }
}

pub async fn carry_out(session: &mut Session<'_>, order: StudyOrder) -> Result<()> {
    match order {
        StudyOrder::Explore(source) => {
            if let Some(line) = open(session, StudyRequest::Open(source)).await? {
                let end = line.plies.last().unwrap_or(&line.start);
                explore(session, line.variant, &end.view).await?;
            }
            Ok(())
        }
        StudyOrder::Analyse(source) => analysis::run(session, source).await,
        StudyOrder::Lesson(variant) => lesson::run(session, variant).await,
        StudyOrder::List => list(session).await,
        StudyOrder::Review(source) => review(session, source).await,
        StudyOrder::Puzzle(pick) => puzzles(session, pick).await,
    }
}

async fn list(session: &mut Session<'_>) -> Result<()> {
    if let Some(StudyEvent::Studies(all)) = ask(session, StudyRequest::List).await? {
        if all.is_empty() {
            session
                .console
                .say("No studies yet. On the analysis board, type: save TITLE");
        }
        let lines = all
            .iter()
            .map(|it| format!("  {}  {}  ({})", it.id, it.title, words::study(it)));
        session.console.say_all(lines);
    }
    Ok(())
}

/// `None` after a refusal, which is printed.
pub async fn ask(session: &mut Session<'_>, request: StudyRequest) -> Result<Option<StudyEvent>> {
    match session.attempt(request).await? {
        Some(Event::Study(event)) => Ok(Some(event)),
        Some(_) => bail!("the server's answer is about something else"),
        None => Ok(None),
    }
}

pub async fn open(session: &mut Session<'_>, request: StudyRequest) -> Result<Option<Line>> {
    let Some(StudyEvent::Line(line)) = ask(session, request).await? else {
        return Ok(None);
    };
    Ok(Some(*line))
}

/// The next line that is not blank; `None` after `quit`, at the end of input, or once a match is to be played.
pub async fn next_line(session: &mut Session<'_>, prompt: &str) -> Result<Option<String>> {
    while !session.console.is_exhausted() && !session.is_match_due() {
        session.console.prompt(prompt);
        match session.console.take() {
            Some(line) if ["quit", "exit"].contains(&text::normalise(&line).as_str()) => {
                return Ok(None);
            }
            Some(line) if !line.is_empty() => return Ok(Some(line)),
            Some(_) => {}
            None => session.step().await?,
        }
    }
    if session.is_match_due() && session.console.is_interactive() {
        // The terminal holds whatever was being typed, and that must not be played in the match.
        session.console.ring();
        while !session.console.is_exhausted() && session.console.take().is_none() {
            session
                .console
                .prompt("Your match has begun. Press Enter to go to it. ");
            session.step().await?;
        }
    }
    Ok(None)
}

pub fn show(session: &mut Session<'_>, view: &View) {
    let board = session.style.board(view);
    session.console.say_all(board);
    session.console.say(view.position());
}

/// Prints every legal action with its value.
pub async fn explore(session: &mut Session<'_>, variant: Variant, view: &View) -> Result<()> {
    let position = view.position();
    let request = StudyRequest::Explore {
        variant,
        position,
        follow: false,
    };
    if let Some(StudyEvent::Explored(exploration)) = ask(session, request).await? {
        session.console.say_all(values(&exploration));
    }
    Ok(())
}

fn values(exploration: &Exploration) -> Vec<String> {
    let Some(best) = exploration.candidates.first() else {
        return vec!["The game is over.".into()];
    };
    let mut lines = vec![format!("Values for player {}:", exploration.seat)];
    for candidate in &exploration.candidates {
        lines.push(format!(
            "  {:<12}{}",
            words::value(candidate.value),
            candidate.action
        ));
    }
    let line: Vec<String> = best.line.iter().map(Action::to_string).collect();
    lines.push(format!("Best line: {}", line.join(", ")));
    lines.extend(
        exploration
            .building
            .map(|it| format!("{}. Ask again for sharper values.", words::building(it))),
    );
    lines
}

/// Prints each mistake as it is found, and then each side's accuracy.
async fn review(session: &mut Session<'_>, source: Source) -> Result<()> {
    let (mut names, mut asked_on, mut told) = (Default::default(), None, 0);
    loop {
        // A new connection knows nothing of the review, though the server remembers how far it was.
        if asked_on != Some(session.reconnects()) {
            let Some(line) = open(session, StudyRequest::Review(source.clone())).await? else {
                return Ok(());
            };
            (names, asked_on) = (line.names(), Some(session.reconnects()));
            session.judged.clear();
        }
        let Some(judgement) = session.judged.pop_front() else {
            if session.begun.is_some() {
                return Ok(());
            }
            session.step().await?;
            continue;
        };
        if judgement.ply == told {
            told += 1;
            session.console.say_all(mistake(&judgement, &names));
        }
        if judgement.ply == judgement.plies {
            for seat in Seat::ALL {
                let accuracy = judgement.accuracy[seat].map_or("-".into(), |it| format!("{it}%"));
                session
                    .console
                    .say(format!("Accuracy of {}: {accuracy}", names[seat]));
            }
            return Ok(());
        }
    }
}

fn mistake(judgement: &Judgement, names: &[String; 2]) -> Option<String> {
    let (severity, (played, worth)) = judgement.severity.zip(judgement.played)?;
    Some(format!(
        "{}. {} by {}: {played} ({}). Better: {} ({}).",
        judgement.ply + 1,
        words::capitalised(severity),
        names[judgement.seat],
        words::value(worth),
        judgement.best?,
        words::value(judgement.value)
    ))
}

async fn puzzles(session: &mut Session<'_>, pick: Pick) -> Result<()> {
    let Some(StudyEvent::Puzzle(mut puzzle)) = ask(session, StudyRequest::Puzzle(pick)).await?
    else {
        return Ok(());
    };
    session
        .console
        .say("Type an action, moves, hint, solution, next or quit.");
    tell(session, &puzzle);
    let mut shown_on = session.reconnects();
    while let Some(typed) = next_line(session, "puzzle> ").await? {
        let is_behind = mem::replace(&mut shown_on, session.reconnects()) != session.reconnects();
        let request = match (text::normalise(&typed).as_str(), pick) {
            ("next", Pick::Missed(_)) => StudyRequest::Puzzle(pick),
            ("next", _) => StudyRequest::Puzzle(Pick::Next(puzzle.variant)),
            // A new connection does not know where the puzzle stood.
            _ if is_behind => {
                session
                    .console
                    .say("The connection was made again, so the puzzle starts afresh.");
                StudyRequest::Puzzle(Pick::Again(puzzle.id))
            }
            ("hint", _) => StudyRequest::Hint(puzzle.id),
            ("solution", _) => StudyRequest::Reveal(puzzle.id),
            ("moves", _) => {
                session
                    .console
                    .paragraph(&puzzle.view.legal_text().join(", "));
                continue;
            }
            _ => StudyRequest::Answer(puzzle.id, Play::text(&typed)),
        };
        if let Some(StudyEvent::Puzzle(now)) = ask(session, request).await? {
            puzzle = now;
            tell(session, &puzzle);
        }
    }
    Ok(())
}

fn tell(session: &mut Session<'_>, puzzle: &Puzzle) {
    let played = puzzle.plies.iter().filter_map(|ply| ply.view.last());
    let played: Vec<String> = played.map(|action| action.to_string()).collect();
    let played = played.join(", ");
    if !matches!(puzzle.status, Some(Status::Wrong | Status::Hinted)) {
        show(session, &puzzle.view);
    }
    let task = format!("Player {} to {}.", puzzle.seat, words::task(puzzle.turns));
    session.console.say(match puzzle.status {
        None => format!("Puzzle {}, rated {}. {task}", puzzle.id, puzzle.rating),
        Some(Status::Right) => format!("Right: {played}. {task}"),
        Some(Status::Solved) => "Solved!".into(),
        Some(Status::Shown) => format!("The solution: {played}."),
        Some(Status::Wrong) if puzzle.also_wins => words::ALSO_WINS.into(),
        Some(Status::Wrong) => words::WRONG_ANSWER.into(),
        Some(Status::Hinted) => format!(
            "{} {}",
            words::hint(puzzle, Naming::Letters).unwrap_or_default(),
            words::UNRATED
        ),
    });
    session
        .console
        .say_all(words::refutation(puzzle, Naming::Letters));
    if let Some(change) = puzzle.rating_change {
        session.console.say(format!(
            "Your puzzle rating: {} ({change:+})",
            puzzle.your_rating
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_named_by_its_id_its_name_or_its_text() {
        let pasted = |variant, text: &str| {
            Ok(Source::Text {
                variant,
                text: text.into(),
            })
        };
        assert_eq!(
            read_source("K7QM"),
            Ok(Source::Match("k7qm".parse().unwrap()))
        );
        assert_eq!(read_source("1. d6 f4"), pasted(None, "1. d6 f4"));
        assert_eq!(
            read_source("morris Nine 1. a b"),
            pasted(Some(Variant::Nine), "1. a b")
        );
        assert!(matches!(
            read_source("onitama"),
            Ok(Source::Moves {
                variant: Variant::Classic,
                ..
            })
        ));
        assert!(read_source("").is_err());
    }
}
