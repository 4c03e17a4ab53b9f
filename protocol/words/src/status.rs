//! How a match stands, for one reader: an offer, the ending, or whose turn it is.

use std::fmt;

use parlor_protocol::{
    Challenge, Clock, Info, Lapse, MatchState, Name, Occupant, Offer, OfferKind, Outcome, Reason,
    Seat,
};

use crate::{HAS_COMMENTARY, name, names};

pub const WAIT_ENDED: &str = "Your wait for a quick match ended while you were disconnected.";

/// What a status means for its reader. A screen chooses a colour by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Someone else is to act.
    Quiet,
    /// The reader is to move.
    Turn,
    /// A seat is open, or its player has stayed away.
    Call,
    /// The reader has won.
    Won,
    /// It has ended in any other way.
    Over,
}

impl Tone {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Quiet => "quiet",
            Self::Turn => "turn",
            Self::Call => "call",
            Self::Won => "won",
            Self::Over => "over",
        }
    }
}

/// It displays as whole sentences, on one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Status {
    /// A headline, with no full stop.
    pub title: String,
    /// A sentence that says more.
    pub detail: Option<String>,
    pub tone: Tone,
}

impl Status {
    fn new(tone: Tone, title: impl Into<String>) -> Self {
        let (title, detail) = (title.into(), None);
        Self {
            title,
            detail,
            tone,
        }
    }

    fn with(self, detail: impl Into<String>) -> Self {
        let detail = Some(detail.into());
        Self { detail, ..self }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = if self.title.ends_with(['!', '…']) {
            ""
        } else {
            "."
        };
        write!(f, "{}{stop}", self.title)?;
        self.detail
            .iter()
            .try_for_each(|detail| write!(f, " {detail}"))
    }
}

/// The ending, the open seat or the turn. It is the same for all readers who have no seat, and `None` stands for any of them.
pub fn status(state: &MatchState, reader: Option<&Name>) -> Status {
    let sits = |seat| reader.is_some_and(|reader| state.sits(reader, seat));
    let only_seat = Seat::ALL
        .into_iter()
        .find(|&seat| sits(seat) && !sits(!seat));
    if let Some(status) = lapse(state).or_else(|| missed_start(state)) {
        status
    } else if let Some(result) = state.now.result {
        ending(result, &names(state), only_seat)
    } else if state.is_waiting() {
        of_open_seat(state, Seat::ALL.into_iter().any(sits))
    } else {
        let seat = state.now.view.seat();
        match only_seat {
            None if sits(seat) && state.roster.unseated != [None; 2] => {
                Status::new(Tone::Call, "The computer has left").with("You play both sides now.")
            }
            Some(mine) if mine == seat => Status::new(Tone::Turn, "Your turn"),
            None if sits(seat) => Status::new(Tone::Turn, name(state, seat) + " is to move"),
            Some(_) if state.roster.claimable => {
                Status::new(Tone::Call, of_others_turn(state, seat))
                    .with(format!("You can {}.", remedy(&state.info)))
            }
            Some(_) | None => Status::new(Tone::Quiet, of_others_turn(state, seat)),
        }
    }
}

/// What a player can do once the other has stayed away.
pub fn remedy(info: &Info) -> &'static str {
    if info.absence_loses() {
        "claim the win"
    } else {
        "call the game off"
    }
}

/// A game that was called off because a first turn ran out.
fn missed_start(state: &MatchState) -> Option<Status> {
    let seat = state.now.view.seat();
    let is_missed = state.now.result?.reason == Reason::Aborted && state.now.clocks_ms?[seat] == 0;
    let why = || format!("{} made no first move in time.", name(state, seat));
    is_missed.then(|| Status::new(Tone::Over, "Called off").with(why()))
}

/// What became of a challenge that its receiver did not take up.
pub fn lapse(state: &MatchState) -> Option<Status> {
    let invited = state.info.invited.as_ref()?;
    Some(match state.roster.lapse? {
        Lapse::Declined => Status::new(Tone::Over, format!("{invited} has declined")),
        Lapse::Expired => Status::new(Tone::Over, "The challenge has run out").with(format!(
            "{invited} gave no answer in {} days.",
            Challenge::DAYS
        )),
    })
}

/// What a challenge is to.
pub fn challenge(
    Challenge {
        terms,
        size,
        chosen,
        seat,
        ..
    }: &Challenge,
) -> String {
    let size = size.map(|size| format!(", {size}×{size}"));
    let chosen = chosen.map(|it| format!(", {}", it.phrase()));
    let odds = terms.clock.filter(|clock| clock.has_odds());
    let share = odds.map(|clock| format!(", with {} for you", clock.of(*seat)));
    format!(
        "{terms}{}{}{}",
        size.unwrap_or_default(),
        chosen.unwrap_or_default(),
        share.unwrap_or_default()
    )
}

pub fn offer(Offer { kind, from }: &Offer) -> String {
    let wish = match kind {
        OfferKind::Undo => "asks to take back a turn",
        OfferKind::Reset => "asks to start again",
        OfferKind::Draw => "offers a draw",
        OfferKind::MoreTime => &format!("offers to give {} seconds", Clock::GIFT.as_secs()),
        OfferKind::Rematch => "offers a rematch",
    };
    format!("{from} {wish}.")
}

fn of_open_seat(state: &MatchState, is_seated: bool) -> Status {
    let title: String = match (state.now.ply, &state.info.invited) {
        (1.., _) if is_seated => "Your opponent has given up their seat".into(),
        (1.., _) => "A player has given up their seat".into(),
        (0, Some(invited)) => {
            let status = Status::new(Tone::Call, format!("Waiting for {invited}…"));
            return status.with(format!("A challenge stands for {} days.", Challenge::DAYS));
        }
        (0, None) => "Waiting for an opponent…".into(),
    };
    Status {
        detail: state.info.commentary.then(|| HAS_COMMENTARY.into()),
        ..Status::new(Tone::Call, title)
    }
}

fn of_others_turn(state: &MatchState, seat: Seat) -> String {
    let doing = match state.occupant(seat) {
        Some(Occupant::Computer(_)) if state.roster.seats.len() == 1 => {
            return "The autopilot is playing".into();
        }
        Some(Occupant::Computer(_)) => " is thinking…",
        _ if state.is_connected(seat) || state.info.is_over_days() => " is to move",
        _ => " is disconnected",
    };
    name(state, seat) + doing
}

/// Who won and why, for a reader who has the seat `mine` and no other.
pub fn ending(result: Outcome, names: &[String; 2], mine: Option<Seat>) -> Status {
    let why = result.explain(names);
    let Some(winner) = result.winner else {
        let title = if result.is_draw() {
            "Draw"
        } else {
            "Game over"
        };
        return Status::new(Tone::Over, title).with(why);
    };
    let headline = |how: &str| {
        if mine == Some(winner) {
            Status::new(Tone::Won, format!("You win{how}!"))
        } else {
            Status::new(Tone::Over, format!("{} wins{how}", names[winner]))
        }
    };
    match result.reason {
        Reason::MasterCaptured => headline(" by capturing the master"),
        Reason::TempleReached => headline(" by reaching the temple"),
        _ => headline("").with(why),
    }
}
