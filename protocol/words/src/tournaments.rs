//! Tournaments, their standings and their games.

use parlor_protocol::{
    Reason, text,
    tournament::{
        Board, Format, Ruling, Stage, Standing, Status, Tournament, TournamentInfo, most_rounds,
    },
};

use crate::{counted, date, versus};

pub fn format(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "Round robin",
        Format::Swiss => "Swiss",
    }
}

pub fn stage(info: &TournamentInfo) -> String {
    match info.stage {
        Stage::Open => "open for entries".into(),
        Stage::Running => {
            let paused = if info.paused { ", paused" } else { "" };
            format!("round {} of {}{paused}", info.round.max(1), info.rounds)
        }
        Stage::Finished if info.cancelled => "called off".into(),
        Stage::Finished => "finished".into(),
    }
}

pub fn tournament(info: &TournamentInfo) -> String {
    let untimed = info.terms.clock.map_or(", no clock", |_| "");
    format!(
        "{}, {}{untimed}, {} entered, {}",
        format(info.format),
        info.terms,
        info.players,
        stage(info)
    )
}

/// Such as "won by ada".
pub fn won_by(info: &TournamentInfo) -> Option<String> {
    match info.winners.len() {
        0 => None,
        1..=3 => Some(format!("won by {}", text::list(&info.winners, "and"))),
        many => Some(format!("won by {many} players")),
    }
}

/// A tournament's date, title and winner.
pub fn tournament_heading(info: &TournamentInfo) -> String {
    let day = info.date.map(|time| format!("{}  ", date(time)));
    let winner = won_by(info).map(|winner| format!(", {winner}"));
    let (day, winner) = (day.unwrap_or_default(), winner.unwrap_or_default());
    format!("{day}{}{winner}", info.title)
}

/// Says that a Swiss of so many players is shorter than was chosen, if it is.
pub fn fewer_rounds(chosen: u8, players: usize) -> Option<String> {
    let most = most_rounds(players);
    (most < chosen.into()).then(|| {
        let (players, rounds) = (players.max(2), counted(most, "round"));
        format!("{players} players have {rounds}, not {chosen}, since nobody meets twice.")
    })
}

/// The same for those who have entered, or are to.
pub fn tournament_shortfall(whole: &Tournament) -> Option<String> {
    let entered = whole.info.players as usize;
    let players = match whole.info.stage {
        Stage::Open => whole.starts_at.map_or(entered, usize::from),
        Stage::Running => entered,
        Stage::Finished => return None,
    };
    fewer_rounds(whole.rounds_chosen.filter(|_| players >= 2)?, players)
}

/// The settings that a tournament's line leaves out, if it has any.
pub fn tournament_settings(whole: &Tournament) -> Option<String> {
    let mut parts = Vec::new();
    parts.extend(whole.size.map(|size| format!("size {}", size.get())));
    parts.extend((whole.games > 1).then(|| format!("{} games a pairing", whole.games)));
    let start = whole.starts_at.filter(|_| whole.info.stage == Stage::Open);
    parts.extend(start.map(|players| format!("starts at {players}")));
    let season = whole.info.season.as_ref();
    parts.extend(season.map(|season| format!("season {season}")));
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Who has won a tournament, or why it stands still.
pub fn tournament_news(tournament: &Tournament) -> Option<String> {
    let (winners, standings) = (&tournament.info.winners, &tournament.standings);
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
    } else if tournament.info.cancelled {
        Some("It was called off.".into())
    } else if tournament.info.stage == Stage::Finished {
        Some("It ended with no winner.".into())
    } else {
        let paused = "Paused: the next round waits for the organiser.";
        tournament.info.paused.then(|| paused.into())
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
        _ if board.struck => Some("struck"),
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
