//! What plain mode and the full screen both say, and the choices that both offer.

pub use parlor_json::rules::{STORY, paragraphs as rules};
use parlor_protocol::{
    Game, Level, Listing, MatchState, Name, Occupant, Offer, OfferKind, Outcome, Reason, Seat,
    Value, Variant, Who,
    club::{Board, Format, Played, Stage, Standing, TournamentInfo},
    family::tournaments::{Seen, Status},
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

    pub fn meaning(self) -> &'static str {
        match self {
            Self::HvH => "human v human",
            Self::HvR => "human v robot",
            Self::RvR => "robot v robot",
        }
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

/// How far a match has come.
pub fn progress(state: &MatchState) -> String {
    match state.now.ply {
        _ if state.is_waiting() => "waiting".into(),
        1 => "1 move".into(),
        moves => format!("{moves} moves"),
    }
}

/// What to call each seat. A level alone, such as "medium", would not read as a name.
pub fn names(state: &MatchState) -> [String; 2] {
    let mut names = state.names();
    for (name, occupant) in names.iter_mut().zip(&state.roster.seats) {
        if occupant.level().is_some_and(|level| level.as_str() == name) {
            *name = format!("Robot ({name})");
        }
    }
    names
}

/// Who won and why, for a reader who has the seat `mine` and no other.
pub fn ending(result: Outcome, names: &[String; 2], mine: Option<Seat>) -> String {
    let why = result.explain(names);
    let Some(winner) = result.winner else {
        return if result.is_draw() {
            format!("Draw. {why}")
        } else {
            why
        };
    };
    let (who, mark) = if mine == Some(winner) {
        ("You win".into(), '!')
    } else {
        (format!("{} wins", names[winner]), '.')
    };
    match result.reason {
        Reason::MasterCaptured => format!("{who} by capturing the master{mark}"),
        Reason::TempleReached => format!("{who} by reaching the temple{mark}"),
        Reason::Artifact if mine.is_none() => why,
        _ => format!("{who}{mark} {why}"),
    }
}

/// A game's rules in brief: how it is played, and how it is won.
pub fn summary(variant: Variant) -> &'static str {
    match variant.game() {
        Game::Morris => {
            "Put your men on the points, then slide them along the lines. Three in a line are a mill, which takes an \
             opposing man. You win when your opponent has only two men left, or cannot move."
        }
        Game::Onitama => {
            "Move a piece as one of your two cards shows. That card then swaps with the spare, so your opponent gets \
             it next. You win by capturing their master, or by bringing yours to their temple."
        }
        Game::Tribe => STORY,
    }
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

pub const STANDINGS_HEAD: &str = " #  Pts  Buch    SB  Player";

pub fn standing(place: usize, row: &Standing, seen: Seen<'_>) -> String {
    let (points, buchholz, sonneborn_berger) = (row.points, row.buchholz, row.sonneborn_berger);
    format!(
        "{place:>2} {points:>4} {buchholz:>5} {sonneborn_berger:>5}  {}",
        entrant(row, seen)
    )
}

/// A player's name, and why they are not paired.
pub fn entrant(row: &Standing, seen: Seen<'_>) -> String {
    match seen.status(row) {
        Status::Playing => row.player.to_string(),
        status => format!("{} ({})", row.player, status.as_str()),
    }
}

pub fn board(board: &Board, seen: Seen<'_>) -> String {
    let remark = match board.result {
        Some(_) if seen.is_ruled(board.id) => " (ruling)",
        Some(result) if result.reason == Reason::Abandoned => " (forfeit)",
        Some(_) | None => "",
    };
    let score = board.result.map_or("playing", |result| result.score());
    format!("{score:<7} {}{remark}", versus(&board.seats))
}

/// A tournament's line, with the settings that only its details have.
pub fn tournament_in_full(seen: Seen<'_>) -> String {
    let (info, options) = (&seen.tournament.info, seen.details.options);
    let mut parts = vec![tournament(info)];
    parts.extend(options.size.map(|size| format!("size {}", size.get())));
    parts.extend((options.games > 1).then(|| format!("{} games a pairing", options.games)));
    let start = options.players.filter(|_| info.stage == Stage::Open);
    parts.extend(start.map(|players| format!("starts at {players}")));
    parts.join(", ")
}

/// Who has won a tournament, or why it stands still.
pub fn tournament_news(seen: Seen<'_>) -> Option<String> {
    if let Some(Standing { player, points, .. }) = seen.winner() {
        let is_shared = seen
            .tournament
            .standings
            .get(1)
            .is_some_and(|next| next.points == *points);
        let how = if is_shared { ", on tie-breaks" } else { "" };
        let plural = if *points == 1.0 { "" } else { "s" };
        Some(format!("{player} wins with {points} point{plural}{how}."))
    } else if seen.details.cancelled {
        Some("It was called off.".into())
    } else {
        let paused = "Paused: the next round waits for the organiser.";
        seen.details.paused.then(|| paused.into())
    }
}

/// As the side to act sees it. A value counts the turns of both sides, and a player counts their own.
pub fn value(value: Value) -> String {
    match value {
        Value::Win(turns) => format!("win in {}", turns.div_ceil(2)),
        Value::Loss(turns) => format!("loss in {}", turns / 2),
        Value::Draw => "draw".into(),
        Value::Eval(0) => "0.00".into(),
        Value::Eval(score) => format!("{:+.2}", f32::from(score) / 100.0),
    }
}

/// What a puzzle asks for.
pub fn task(turns: u8) -> String {
    match turns {
        ..=1 => "win this turn".into(),
        _ => format!("win in {turns} turns"),
    }
}

/// At the start of a sentence.
pub fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    let mut letters = word.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}
