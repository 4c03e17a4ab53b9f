//! Leaderboards, profiles and tournaments as lines of text.

use parlor_protocol::{
    Event,
    club::{Profile, Tournament},
};

use crate::words;

pub fn tournament(
    Tournament {
        info,
        standings,
        rounds,
    }: &Tournament,
) -> Vec<String> {
    let mut lines = vec![
        format!(
            "Tournament {}: {}. {}",
            info.id,
            info.title,
            words::tournament(info)
        ),
        words::STANDINGS_HEAD.into(),
    ];
    lines.extend(
        (1..)
            .zip(standings)
            .map(|(place, row)| words::standing(place, row)),
    );
    if let Some(round) = rounds.last() {
        lines.extend(
            round
                .boards
                .iter()
                .map(|board| format!("  {}  {}", board.id, words::board(board))),
        );
        lines.extend(
            round
                .byes
                .iter()
                .map(|player| format!("  {player} has a bye")),
        );
    }
    lines
}

pub fn profile(profile: &Profile) -> Vec<String> {
    let mut lines = vec![profile.name.to_string()];
    lines.extend(
        profile
            .merits
            .iter()
            .map(|(ranking, merit)| format!("  {:<20}{merit}", ranking.title())),
    );
    lines.extend(
        profile
            .head_to_head
            .iter()
            .map(|(name, tally)| format!("  {tally} against {name}")),
    );
    lines.extend(
        profile
            .history
            .iter()
            .map(|played| format!("  {}  {}", played.id, words::played(played))),
    );
    lines.extend((lines.len() == 1).then(|| "  No finished matches yet.".into()));
    lines.extend(
        profile
            .next
            .map(|_| "  Type older for the matches before these.".into()),
    );
    lines
}

/// The lines for a reply that is only to be read.
pub fn report(event: &Event) -> Vec<String> {
    match event {
        Event::Leaderboard(board) => {
            let rows = (1..)
                .zip(&board.rows)
                .map(|(place, (name, merit))| format!("{place:>3}. {merit}  {name}"));
            let empty = board
                .rows
                .is_empty()
                .then(|| "  Nobody is ranked yet.".into());
            [board.ranking.title().to_owned()]
                .into_iter()
                .chain(rows)
                .chain(empty)
                .collect()
        }
        Event::Tournaments(all) if all.is_empty() => {
            vec!["No tournaments yet. Open one with: open swiss morris 5+3".into()]
        }
        Event::Tournaments(all) => all
            .iter()
            .map(|info| format!("  {}  {}. {}", info.id, info.title, words::tournament(info)))
            .collect(),
        _ => Vec::new(),
    }
}
