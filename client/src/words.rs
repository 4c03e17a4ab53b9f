//! What plain mode and the full screen both say, and the choices that both offer.

pub use parlor_json::rules::{STORY, paragraphs as rules};
use parlor_protocol::{
    Level, Listing, MatchState, Name, Occupant, Offer, OfferKind, Seat, Who,
    club::{Board, Format, Played, Stage, Standing, TournamentInfo},
    text,
};

use crate::record;

/// Who plays: human or computer on each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    HvH,
    HvR,
    RvR,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::HvH, Self::HvR, Self::RvR];

    pub fn of(state: &MatchState) -> Self {
        Self::ALL[state
            .roster
            .seats
            .iter()
            .filter_map(Occupant::level)
            .count()
            .min(2)]
    }

    /// Against a computer, the human keeps the side that is on turn.
    pub fn seats(self, turn: Seat, level: Level) -> [Who; 2] {
        Seat::ALL.map(|seat| {
            if self == Self::HvH || (self == Self::HvR && seat == turn) {
                Who::Me
            } else {
                Who::Computer(level)
            }
        })
    }
}

/// "ada v bob", or one name for a run.
pub fn versus(seats: &[Occupant]) -> String {
    seats
        .iter()
        .map(Occupant::to_string)
        .collect::<Vec<_>>()
        .join(" v ")
}

pub fn listing(listing: &Listing) -> String {
    let clock = listing
        .clock
        .map(|clock| format!(" {clock}"))
        .unwrap_or_default();
    let watched = if listing.spectators > 0 {
        format!(", {} watching", listing.spectators)
    } else {
        String::new()
    };
    format!(
        "{}  {}{clock}{watched}",
        versus(&listing.seats),
        listing.variant.title()
    )
}

pub fn saved(state: &MatchState, me: &Name) -> String {
    let standing = if state.awaits(me) { ", your turn" } else { "" };
    format!(
        "{}  {}, ply {}{standing}",
        versus(&state.roster.seats),
        state.info.variant.title(),
        state.now.ply
    )
}

pub fn played(played: &Played) -> String {
    let score = match played.result.winner {
        _ if played.seats.len() == 2 => played.result.score(),
        Some(_) => "won",
        None => "lost",
    };
    format!(
        "{}  {score}  {}  {}",
        record::date(played.ended),
        versus(&played.seats),
        played.variant.title()
    )
}

pub fn offer(Offer { kind, from }: &Offer) -> String {
    let wish = match kind {
        OfferKind::Undo => "asks to take back a turn",
        OfferKind::Reset => "asks to start again",
        OfferKind::Draw => "offers a draw",
        OfferKind::Rematch => "offers a rematch",
    };
    format!("{from} {wish}.")
}

pub fn watchers(state: &MatchState) -> String {
    let named = state.roster.watchers.iter().map(Name::to_string);
    let more = (state.roster.spectators as usize).saturating_sub(named.len());
    text::list(
        named.chain((more > 0).then(|| format!("{more} more"))),
        "and",
    )
}

/// Minutes and seconds, rounded up so that 0:00 means that time is out.
pub fn clock(millis: u32) -> String {
    let seconds = millis.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn format(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "Round robin",
        Format::Swiss => "Swiss",
    }
}

pub fn tournament(info: &TournamentInfo) -> String {
    let stage = match info.stage {
        Stage::Open => "open for entries".into(),
        Stage::Running => format!("round {} of {}", info.round.max(1), info.rounds),
        Stage::Finished => "finished".into(),
    };
    format!(
        "{}, {}, {} entered, {stage}",
        format(info.format),
        info.terms,
        info.players
    )
}

pub const STANDINGS_HEAD: &str = " #  Pts  Buch    SB  Player";

pub fn standing(place: usize, row: &Standing) -> String {
    let gone = if row.withdrawn { " (withdrawn)" } else { "" };
    format!(
        "{place:>2} {:>4} {:>5} {:>5}  {}{gone}",
        row.points, row.buchholz, row.sonneborn_berger, row.player
    )
}

pub fn board(board: &Board) -> String {
    format!(
        "{:<7} {}",
        board.result.map_or("playing", |result| result.score()),
        versus(&board.seats)
    )
}
