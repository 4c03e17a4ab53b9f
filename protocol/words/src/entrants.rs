//! A tournament as one of its players follows it: their place, what comes next, and why they have no game.

use parlor_protocol::{
    Name, Occupant,
    tournament::{Board, Stage, Standing, Status, Tournament, Wait},
};

use crate::{counted, tournament_news};

/// Such as "1st", "12th" and "22nd".
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// Nobody has a place to speak of until somebody has scored.
fn placed<'a>(tournament: &'a Tournament, name: &Name) -> Option<&'a Standing> {
    let standings = &tournament.standings;
    let counts = !tournament.info.cancelled && standings.iter().any(|row| row.points > 0.0);
    let is_theirs = |row: &&Standing| counts && row.player.person() == Some(name);
    standings.iter().find(is_theirs)
}

/// Such as "2nd of 8".
pub fn entrant_rank(tournament: &Tournament, name: &Name) -> Option<String> {
    let place = ordinal(placed(tournament, name)?.place?);
    Some(format!("{place} of {}", tournament.standings.len()))
}

/// Such as "2nd of 8, with 1.5 points".
pub fn entrant_place(tournament: &Tournament, name: &Name) -> Option<String> {
    let points = counted(placed(tournament, name)?.points, "point");
    Some(format!(
        "{}, with {points}",
        entrant_rank(tournament, name)?
    ))
}

/// Why this player has no game, or how they have finished.
pub fn entrant_notice(tournament: &Tournament, name: &Name) -> Option<String> {
    let (me, info) = (Occupant::Person(name.clone()), &tournament.info);
    let notice = match (tournament.status_of(&me)?, info.stage) {
        (Status::Removed, _) => "An arbiter has removed you from the tournament.".into(),
        (_, Stage::Finished) => format!("You finished {}.", entrant_place(tournament, name)?),
        (Status::Withdrawn, _) | (_, Stage::Open) => return None,
        (Status::Away, Stage::Running) => {
            "You are marked as away, and are not paired until you come back.".into()
        }
        (Status::Playing, Stage::Running) => {
            let round = tournament.rounds.last()?;
            if round.byes.contains(&me) {
                let points = counted(tournament.games, "point");
                format!("You have a bye in round {}, for {points}.", info.round)
            } else if round.boards.iter().any(|board| board.seats.contains(&me)) {
                return None;
            } else if info.round < info.rounds {
                "You play from the next round. Your game will open by itself.".into()
            } else {
                "The last round is already paired, so there is no game left for you.".into()
            }
        }
    };
    Some(notice)
}

/// What a player must hear on whatever screen they are: their notice, a pause, or that it was called off.
pub fn entrant_alert(tournament: &Tournament, name: &Name) -> Option<String> {
    let info = &tournament.info;
    let status = tournament.status_of(&Occupant::Person(name.clone()))?;
    let is_concerned = matches!(status, Status::Playing | Status::Away);
    let news =
        tournament_news(tournament).filter(|_| is_concerned && (info.paused || info.cancelled));
    let sentences: Vec<_> = [entrant_notice(tournament, name), news]
        .into_iter()
        .flatten()
        .collect();
    (!sentences.is_empty()).then(|| format!("{}: {}", info.title, sentences.join(" ")))
}

/// What a running tournament waits for. If it has a [`Wait`], the time that is left ends the sentence.
pub fn outlook(tournament: &Tournament) -> Option<String> {
    let info = &tournament.info;
    match tournament.wait {
        Some(Wait::NextRound(_)) => Some(format!("Round {} begins in", info.round + 1)),
        Some(Wait::Players(_)) => Some("Too few are here to pair. It ends in".into()),
        None => {
            let round = tournament.rounds.last()?;
            let is_on = |board: &&Board| board.score().is_none();
            let games = round.boards.iter().filter(is_on).count();
            let verb = if games == 1 { "is" } else { "are" };
            (games > 0).then(|| format!("{} {verb} being played", counted(games, "game")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_end_as_they_are_spoken() {
        let written = [1, 2, 3, 4, 11, 12, 13, 21, 102, 111].map(ordinal);
        let expected = "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th";
        assert_eq!(written.join(" "), expected);
    }
}
