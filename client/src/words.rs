//! What plain mode and the full screen both say, and the choices that both offer.

use parlor_protocol::{
    Game, Level, Listing, MatchState, Name, Occupant, Offer, OfferKind, Seat, Variant, Who,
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

pub const STORY: &str = "Rome's roads end at this desert, and beyond them lives your tribe. Three nights ago, invaders came \
    down from the stars, and no spear has marked them. The elders remember an artifact that can. Seven monsters keep the \
    desert's caves, and the seventh keeps the artifact. You are the one soldier who could be spared.";

/// A game's rules, in paragraphs.
pub fn rules(variant: Variant) -> &'static [&'static str] {
    const MILL: &str = "Three of your men along a line are a mill. Each time you close one, remove an opposing man.";
    const END: &str = "Once all are placed, you lose with only two men left, or with no move.";
    match (variant, variant.game()) {
        (Variant::Nine, _) => &[
            "Take turns to put your nine men on empty points. Then take turns to slide one along a line to the next point.",
            MILL,
            "A man in a mill is safe while its side has men outside mills. With three men left, you may fly anywhere.",
            END,
        ],
        (_, Game::Morris) => &[
            "Take turns to put your six men on empty points. Then take turns to slide one along a line to the next point.",
            MILL,
            END,
        ],
        (_, Game::Onitama) => &[
            "Capture the opposing master, or walk your own master onto the opposing temple, where that master began.",
            "Each turn, move one piece by one step of one of your two cards. The card's centre is the piece, and its marks are \
             where it may land. Pieces jump, and capture what they land on.",
            "The card that you use swaps with the spare, so your opponent gets it next. With no move at all, pass and swap a card.",
        ],
        (_, Game::Tribe) => &[
            "Defeat monster 7 to win the artifact. Step into a cave to fight, if you have its key; if not, its monster tells \
             you who has. Defeated monsters drop keys.",
            "Your blow takes 10. The monster's takes 10 less your defence. An elixir heals 15 to 20 and costs no blow. Escape, \
             and the monster heals.",
            "The spring heals you once. Where there is a merchant, a coin from a kill buys an elixir, and two buy a shield.",
        ],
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
