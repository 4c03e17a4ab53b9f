//! Tournaments, their standings and their games.

use parlor_protocol::{
    Reason, text,
    tournament::{Board, Format, Ruling, Stage, Standing, Status, Tournament, TournamentInfo},
};

use crate::{counted, versus};

pub fn format(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "Round robin",
        Format::Swiss => "Swiss",
    }
}

pub fn stage(info: &TournamentInfo) -> String {
    match info.stage {
        Stage::Open => "open for entries".into(),
        Stage::Running => format!("round {} of {}", info.round.max(1), info.rounds),
        Stage::Finished => "finished".into(),
    }
}

pub fn tournament(info: &TournamentInfo) -> String {
    let stage = stage(info);
    format!(
        "{}, {}, {} entered, {stage}",
        format(info.format),
        info.terms,
        info.players
    )
}

/// A tournament's line, with the settings that a list leaves out.
pub fn tournament_in_full(whole: &Tournament) -> String {
    let mut parts = vec![tournament(&whole.info)];
    parts.extend(whole.size.map(|size| format!("size {}", size.get())));
    parts.extend((whole.games > 1).then(|| format!("{} games a pairing", whole.games)));
    let start = whole.starts_at.filter(|_| whole.info.stage == Stage::Open);
    parts.extend(start.map(|players| format!("starts at {players}")));
    parts.join(", ")
}

/// Who has won a tournament, or why it stands still.
pub fn tournament_news(tournament: &Tournament) -> Option<String> {
    let (winners, standings) = (&tournament.winners, &tournament.standings);
    if let Some(Standing { points, .. }) = standings.first().filter(|_| !winners.is_empty()) {
        let next = standings.get(winners.len()).filter(|it| it.place.is_some());
        let how = match next.is_some_and(|next| next.points == *points) {
            true => ", on tie-breaks",
            false => "",
        };
        let who = match winners.as_slice() {
            [one] => format!("{one} wins"),
            [_, _] | [_, _, _] => format!("{} share first place", text::list(winners, "and")),
            _ => format!("{} players share first place", winners.len()),
        };
        Some(format!("{who} with {}{how}.", counted(points, "point")))
    } else if tournament.cancelled {
        Some("It was called off.".into())
    } else if tournament.info.stage == Stage::Finished {
        Some("It ended with no winner.".into())
    } else {
        let paused = "Paused: the next round waits for the organiser.";
        tournament.paused.then(|| paused.into())
    }
}

pub const STANDINGS_HEAD: &str = " #  Pts  Buch    SB  Player";

/// A row's place, or a dash.
pub fn place(row: &Standing) -> String {
    row.place.map_or("-".into(), |place| place.to_string())
}

pub fn standing(row: &Standing) -> String {
    let place = place(row);
    let (points, buchholz, sonneborn_berger) = (row.points, row.buchholz, row.sonneborn_berger);
    format!(
        "{place:>2} {points:>4} {buchholz:>5} {sonneborn_berger:>5}  {}",
        entrant(row)
    )
}

/// A player's name, and why they are not paired.
pub fn entrant(row: &Standing) -> String {
    match row.status {
        Status::Playing => row.player.to_string(),
        Status::Away | Status::Withdrawn if row.struck => {
            format!("{} ({}, struck)", row.player, row.status)
        }
        Status::Away | Status::Withdrawn | Status::Removed => {
            format!("{} ({})", row.player, row.status)
        }
    }
}

/// Why a game's score is not that of the board, if it is not.
pub fn board_remark(board: &Board) -> Option<&'static str> {
    match board.ruling {
        Some(Ruling::Win(_) | Ruling::Draw) => Some("ruling"),
        Some(Ruling::Forfeit(_)) => Some("forfeit"),
        None => (board.played?.reason == Reason::Abandoned).then_some("forfeit"),
    }
}

pub fn board(board: &Board) -> String {
    let remark = board_remark(board).map(|remark| format!(" ({remark})"));
    let score = board.score().unwrap_or("playing");
    format!(
        "{score:<7} {}{}",
        versus(&board.seats),
        remark.unwrap_or_default()
    )
}

/// What an arbiter has made a game count as.
pub fn ruling(ruling: Ruling, names: &[String; 2]) -> String {
    match ruling {
        Ruling::Win(seat) => format!("By a ruling, it counts as a win for {}.", names[seat]),
        Ruling::Draw => "By a ruling, it counts as a draw.".into(),
        Ruling::Forfeit(seat) => format!(
            "{} was removed, so it counts as a win for {}.",
            names[!seat], names[seat]
        ),
    }
}
