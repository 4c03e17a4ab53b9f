//! Finds the news between two states of a match.

use parlor_protocol::{MatchState, Name, Occupant, Seat};

use super::news::MatchNews;

/// In the order of telling: the people, the position, and whose turn it is.
pub fn between(before: &MatchState, after: &MatchState, me: &Name) -> Vec<MatchNews> {
    let mut news = Vec::new();
    if before.roster.seats != after.roster.seats {
        news.push(MatchNews::SeatsChanged);
    }
    for seat in Seat::ALL {
        news.extend(presence(before, after, seat, me));
    }
    if after.is_run_by(me) {
        if after.roster.claimable && !before.roster.claimable {
            news.push(MatchNews::Claimable);
        }
        if after.roster.spectators > before.roster.spectators {
            news.push(MatchNews::Watched);
        }
    }
    news.extend(position(before, after, me));
    if after.is_between_people() && after.awaits(me) && !before.awaits(me) {
        news.push(MatchNews::OurTurn);
    }
    let has_ended = before.now.result.is_none() && after.now.result.is_some();
    if has_ended && after.is_between_people() && after.is_run_by(me) {
        news.push(MatchNews::Ended);
    }
    news
}

fn presence(before: &MatchState, after: &MatchState, seat: Seat, me: &Name) -> Option<MatchNews> {
    let name = after.occupant(seat).and_then(Occupant::person)?;
    let matters = after.now.result.is_none() && !after.info.is_over_days();
    if name == me || !before.sits(name, seat) || !matters {
        return None;
    }
    match (before.is_connected(seat), after.is_connected(seat)) {
        (true, false) => Some(MatchNews::Away(name.clone())),
        (false, true) => Some(MatchNews::Back(name.clone())),
        (true, true) | (false, false) => None,
    }
}

fn position(before: &MatchState, after: &MatchState, me: &Name) -> Option<MatchNews> {
    let (from, to) = (before.now.ply, after.now.ply);
    let ended_in_place = from == to && after.now.result.is_some();
    if before.now.rev == after.now.rev || ended_in_place {
        return None;
    }
    Some(match after.now.view.last() {
        Some(action) if to.checked_sub(from) == Some(1) => MatchNews::Moved {
            before: before.now.view.clone().into(),
            action,
            by_us: before.awaits(me),
        },
        _ if to > from => MatchNews::CaughtUp,
        _ => MatchNews::Rewound,
    })
}
