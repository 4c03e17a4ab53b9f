//! What a person may do in a match. The server enforces it and every client shows it, so that nothing is
//! offered and then refused.
//!
//! A client asks [`MatchState::check`]. The server asks the same two halves, [`check_access`] and [`check`], of its
//! own state.

use std::borrow::Cow;

use crate::{
    Access, Coach, Code, Game, Info, MatchState, Name, Occupant, Offer, OfferKind, Outcome,
    Refusal, Role, Seat, Variant, Voice,
};

/// Why a guest is refused.
pub const ONLY_WATCHES: &str = "a guest can only look and watch; choose a name first";
/// Why someone who is muted is refused.
pub const MUTED: &str = "a moderator has muted you";

/// Something to do in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ability {
    /// Play an action now.
    Move,
    /// Take the open seat.
    Join,
    /// Give the game up.
    Resign,
    /// Call the match off.
    Abort,
    /// Do this, offer it, or accept the offer of it.
    Propose(OfferKind),
    /// Turn down an offer or a challenge, or take one's own offer back.
    Decline,
    /// Change who sits in this seat.
    Seat(Seat),
    /// Take the win from an opponent who has stayed away, or has left their seat open.
    Claim,
    /// Write to the others in the match.
    Chat,
    /// Ask the coach.
    Analyse,
}

impl Ability {
    /// Every ability.
    pub const ALL: &[Self] = &[
        Self::Move,
        Self::Join,
        Self::Resign,
        Self::Abort,
        Self::Propose(OfferKind::Undo),
        Self::Propose(OfferKind::Reset),
        Self::Propose(OfferKind::Draw),
        Self::Propose(OfferKind::MoreTime),
        Self::Propose(OfferKind::Rematch),
        Self::Decline,
        Self::Seat(Seat::One),
        Self::Seat(Seat::Two),
        Self::Claim,
        Self::Chat,
        Self::Analyse,
    ];
}

/// Why someone may not. It is cheaper than the [`Refusal`] that it becomes, since most are never shown.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Denial {
    code: Code,
    message: Cow<'static, str>,
}

impl Denial {
    /// The code that the server refuses with.
    pub fn code(&self) -> Code {
        self.code
    }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Self {
        denial.code.because(denial.message)
    }
}

type Verdict<T = ()> = Result<T, Denial>;

fn deny<T>(code: Code, message: impl Into<Cow<'static, str>>) -> Verdict<T> {
    let message = message.into();
    Err(Denial { code, message })
}

fn require(holds: bool, code: Code, message: &'static str) -> Verdict {
    if holds { Ok(()) } else { deny(code, message) }
}

/// The facts about a match that permissions depend on.
pub trait Situation {
    /// What never changes about it.
    fn info(&self) -> &Info;
    /// One for each seat of the game.
    fn seats(&self) -> &[Occupant];
    /// Who has lent this seat to a computer.
    fn lender(&self, seat: Seat) -> Option<&Name>;
    /// The seat that acts next, if the game goes on.
    fn turn(&self) -> Seat;
    /// The actions played and not undone.
    fn ply(&self) -> u32;
    /// How it ended.
    fn result(&self) -> Option<Outcome>;
    /// The offer that stands.
    fn offer(&self) -> Option<&Offer>;
    /// Whether this seat is on turn, and its player has been away for so much of it that the other may end the game.
    fn has_stayed_away(&self, seat: Seat) -> bool;
}

/// Whether this connection's rights allow it, in any match of this variant.
///
/// # Errors
///
/// With the reason why not.
pub fn check_access(access: &Access, variant: Variant, ability: Ability) -> Verdict {
    let refuse = |message| deny(Code::NotAllowed, message);
    if access.role == Role::Guest {
        return refuse(ONLY_WATCHES);
    }
    let is_alike = |&other: &Variant| match (variant, other) {
        // With no man in hand, these are the same game.
        (Variant::Nine, Variant::Lasker) | (Variant::Lasker, Variant::Nine) => true,
        // Any position of Onitama can be given under any variant's name.
        _ if variant.game() == Game::Onitama => other.game() == Game::Onitama,
        _ => other == variant,
    };
    match (ability, access.voice, &access.coach) {
        (Ability::Chat, Voice::ChatOff, _) => refuse("chat is turned off on this server"),
        (Ability::Chat, Voice::Muted, _) => refuse(MUTED),
        (Ability::Analyse, _, Coach::Off) => refuse("this server has no coach (--no-coach)"),
        (Ability::Analyse, _, Coach::ClosedFor(closed)) if closed.iter().any(is_alike) => refuse(
            "there is no analysis of this game while you play it against a person, with a clock or in a tournament",
        ),
        _ => Ok(()),
    }
}

/// Whether the match, as it stands, allows this person that.
///
/// # Errors
///
/// With the reason why not.
pub fn check(situation: &impl Situation, who: &Name, ability: Ability) -> Verdict {
    let case = Case { situation, who };
    match ability {
        Ability::Move => case.check_move(),
        Ability::Join => case.check_join(),
        Ability::Resign => case.seat().and_then(|_| case.check_played()),
        Ability::Abort => case.check_abort(),
        Ability::Propose(kind) => case.check_proposal(kind),
        Ability::Decline => case.check_decline(),
        Ability::Seat(seat) => case.check_seat(seat),
        Ability::Claim => case.check_claim(),
        Ability::Chat => Ok(()),
        Ability::Analyse => case.check_analysis(),
    }
}

/// Whose seat this is: the person in it, or the one who lent it to a computer.
pub fn holder(situation: &impl Situation, seat: Seat) -> Option<&Name> {
    match situation.seats().get(seat as usize)? {
        Occupant::Person(name) => Some(name),
        Occupant::Computer(_) => situation.lender(seat),
        Occupant::Open => None,
    }
}

/// Whether the seats belong to two people, even if a computer stands in for one just now.
pub fn has_rivals(situation: &impl Situation) -> bool {
    let holders = Seat::ALL.map(|seat| holder(situation, seat));
    matches!(holders, [Some(first), Some(second)] if first != second)
}

/// One person in one match.
struct Case<'a, S> {
    situation: &'a S,
    who: &'a Name,
}

impl<S: Situation> Case<'_, S> {
    fn sits(&self, seat: Seat) -> bool {
        let occupant = self.situation.seats().get(seat as usize);
        occupant.and_then(Occupant::person) == Some(self.who)
    }

    /// The person's seat: the one on turn, if they have both.
    fn seat(&self) -> Verdict<Seat> {
        let turn = self.situation.turn();
        match [turn, !turn].into_iter().find(|&seat| self.sits(seat)) {
            Some(seat) => Ok(seat),
            None => deny(Code::NotAPlayer, "you have no seat in this match"),
        }
    }

    fn is_waiting(&self) -> bool {
        self.situation.result().is_none() && self.situation.seats().contains(&Occupant::Open)
    }

    fn is_between_people(&self) -> bool {
        matches!(self.situation.seats(), [Occupant::Person(a), Occupant::Person(b)] if a != b)
    }

    /// Whether the person's opponent has stayed away.
    fn is_deserted(&self) -> bool {
        let is_gone = |seat: Seat| self.situation.has_stayed_away(!seat);
        self.is_between_people() && self.seat().is_ok_and(is_gone)
    }

    /// Those who hold a seat control a match. With no such person, its creator does.
    fn check_control(&self) -> Verdict {
        let holders = Seat::ALL.map(|seat| holder(self.situation, seat));
        let is_creator = self.situation.info().owner.as_ref() == Some(self.who);
        let controls = holders.contains(&Some(self.who)) || (is_creator && holders == [None; 2]);
        require(controls, Code::NotAPlayer, "you have no seat in this match")
    }

    fn check_unfinished(&self) -> Verdict {
        let unfinished = self.situation.result().is_none();
        require(unfinished, Code::Finished, "the match is over")
    }

    fn check_begun(&self) -> Verdict {
        self.check_unfinished()?;
        require(!self.is_waiting(), Code::Waiting, "a seat is still open")
    }

    /// A game with moves in it can be ended, even if the other seat has been given up since.
    fn check_played(&self) -> Verdict {
        match self.situation.ply() {
            0 => self.check_begun(),
            _ => self.check_unfinished(),
        }
    }

    fn check_casual(&self) -> Verdict {
        let casual = self.situation.info().tournament.is_none();
        let message = "a tournament game must be played out";
        require(casual, Code::NotAllowed, message)
    }

    fn check_move(&self) -> Verdict {
        let seat = self.seat()?;
        self.check_begun()?;
        let turn = self.situation.turn();
        let message = ["it is player 1's turn", "it is player 2's turn"][turn];
        require(seat == turn, Code::NotYourTurn, message)
    }

    fn check_join(&self) -> Verdict {
        let free = self.situation.seats().contains(&Occupant::Open);
        let message = "every seat is taken, but you can watch";
        require(free, Code::MatchFull, message)?;
        self.check_unfinished()?;
        let message = "you have a seat already";
        require(self.seat().is_err(), Code::NotAllowed, message)?;
        match &self.situation.info().invited {
            Some(invited) if invited != self.who => deny(
                Code::MatchFull,
                format!("the open seat is kept for {invited}"),
            ),
            Some(_) | None => Ok(()),
        }
    }

    fn check_abort(&self) -> Verdict {
        self.check_control()?;
        self.check_unfinished()?;
        self.check_casual()?;
        // Lending one's own seat is no way out of a game, but nobody need play on against a stand-in.
        let faces_stand_in = self.seat().is_ok() && !self.is_between_people();
        let is_deserted = self.is_deserted() && !self.situation.info().absence_loses();
        let is_early = self.situation.ply() < 2;
        let harmless = !has_rivals(self.situation) || faces_stand_in || is_deserted || is_early;
        let message = "after two plies against a person, resign or offer a draw instead";
        require(harmless, Code::NotAllowed, message)
    }

    fn check_proposal(&self, kind: OfferKind) -> Verdict {
        self.check_control()?;
        let seats = self.situation.seats();
        // An expedition has no dice, so its map is worth a second try.
        let is_retry =
            kind == OfferKind::Reset && self.situation.info().variant == Variant::Expedition;
        if seats.len() == 1 && kind != OfferKind::Rematch && !is_retry {
            let game = self.situation.info().variant.game().title();
            return deny(Code::NotAllowed, format!("{game} has no {kind}"));
        }
        match kind {
            OfferKind::Rematch => {
                let finished = self.situation.result().is_some();
                let message = "a rematch follows a finished match";
                require(finished, Code::NotAllowed, message)?;
                let is_challenge = self.situation.info().invited.is_some();
                let is_untaken = is_challenge && seats.contains(&Occupant::Open);
                let message = "this challenge was not taken up; send another";
                require(!is_untaken, Code::NotAllowed, message)
            }
            OfferKind::Draw => self.check_begun(),
            OfferKind::MoreTime => {
                self.check_begun()?;
                self.check_casual()?;
                let has_use = self.situation.info().is_timed() && self.is_between_people();
                let message = "time is given to another person, on a clock in minutes";
                require(has_use, Code::NotAllowed, message)
            }
            OfferKind::Undo | OfferKind::Reset => {
                self.check_casual()?;
                // What two people have settled stays settled, whoever sits there now.
                if has_rivals(self.situation) || seats.contains(&Occupant::Open) {
                    self.check_begun()?;
                }
                Ok(())
            }
        }
    }

    fn check_decline(&self) -> Verdict {
        let is_invited = self.situation.info().invited.as_ref() == Some(self.who);
        if is_invited && self.is_waiting() && self.situation.ply() == 0 {
            return Ok(());
        }
        self.check_control()?;
        let offered = self.situation.offer().is_some();
        require(offered, Code::NotAllowed, "there is no offer to decline")
    }

    fn check_seat(&self, seat: Seat) -> Verdict {
        self.check_control()?;
        let holder = holder(self.situation, seat);
        let exists = (seat as usize) < self.situation.seats().len();
        require(exists, Code::BadRequest, "this game has one seat")?;
        if let Some(holder) = holder.filter(|&holder| holder != self.who) {
            // This is asked for each player after each move, where `format!` is too slow.
            let words = ["seat ", seat.as_str(), " is ", holder.as_str(), "'s"];
            return deny(Code::NotAllowed, words.concat());
        }
        self.check_unfinished()?;
        self.check_casual()
    }

    fn check_claim(&self) -> Verdict {
        self.seat()?;
        self.check_played()?;
        if self.is_waiting() {
            return Ok(());
        }
        let message =
            "a win is claimed only from an opponent who has stayed away on their own turn";
        require(self.is_deserted(), Code::NotAllowed, message)?;
        let message = "with no clock, nobody loses by staying away; abort calls the game off";
        require(
            self.situation.info().absence_loses(),
            Code::NotAllowed,
            message,
        )
    }

    fn check_analysis(&self) -> Verdict {
        let info = self.situation.info();
        match info.variant.game() {
            Game::Morris | Game::Onitama => {}
            // A hint costs the run its place on the leaderboard, so nobody else may ask for one.
            Game::Tribe if info.variant == Variant::Expedition => return self.check_control(),
            Game::Tribe => {
                let message = "Save the Tribe has no analysis, but the autopilot can take the seat";
                return deny(Code::NotAllowed, message);
            }
        }
        let contested = has_rivals(self.situation) || info.tournament.is_some();
        require(
            !contested || self.situation.result().is_some(),
            Code::NotAllowed,
            "a live game between two people, or in a tournament, is analysed for nobody",
        )
    }
}

impl MatchState {
    /// Whether to offer this person that now: the server would let them, and it could come to something.
    ///
    /// # Errors
    ///
    /// With the reason why not.
    pub fn check(&self, who: &Name, access: &Access, ability: Ability) -> Verdict {
        check_access(access, self.info.variant, ability)?;
        check(self, who, ability)?;
        let has_computer = self.roster.seats.iter().any(|it| it.level().is_some());
        let is_futile =
            ability == Ability::Propose(OfferKind::Draw) && has_computer && !has_rivals(self);
        require(
            !is_futile,
            Code::NotAllowed,
            "the computer never agrees to a draw",
        )
    }
}

impl Situation for MatchState {
    fn info(&self) -> &Info {
        &self.info
    }

    fn seats(&self) -> &[Occupant] {
        &self.roster.seats
    }

    fn lender(&self, seat: Seat) -> Option<&Name> {
        self.roster.lenders[seat].as_ref()
    }

    fn turn(&self) -> Seat {
        self.now.view.seat()
    }

    fn ply(&self) -> u32 {
        self.now.ply
    }

    fn result(&self) -> Option<Outcome> {
        self.now.result
    }

    fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    fn has_stayed_away(&self, seat: Seat) -> bool {
        self.roster.claimable && !self.is_connected(seat)
    }
}
