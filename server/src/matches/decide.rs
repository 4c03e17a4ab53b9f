//! Who may do what. Nothing here changes the match.

use std::time::{Duration, Instant};

use parlor_protocol::{
    Action, Code, Command, Name, Occupant, Offer, OfferKind, Outcome, Play, Reason, Refusal, Seat,
    Who,
};

use super::{Change, Entry, Match, create::occupant};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// To be committed, then applied.
    Record(Entry),
    /// The standing offer becomes this.
    Offer(Option<Offer>),
    Rematch,
    /// Allowed, but all is as asked already.
    Nothing,
}

type Decided = Result<Decision, Refusal>;

fn ensure(holds: bool, code: Code, message: &str) -> Result<(), Refusal> {
    if holds {
        Ok(())
    } else {
        Err(code.because(message))
    }
}

impl Match {
    /// `patience` is how long a player may be away before the other can claim the win.
    pub fn decide(
        &self,
        who: &Name,
        command: &Command,
        now: Instant,
        patience: Duration,
    ) -> Decided {
        let change = match command {
            Command::Move { play, rev } => Change::Play(self.check_move(who, play, *rev, now)?),
            Command::Join if self.is_seated(who) => return Ok(Decision::Nothing),
            Command::Join => self.join(who)?,
            Command::Resign => self.resign(who)?,
            Command::Abort => self.abort(who)?,
            Command::Propose(kind) => return self.propose(who, *kind, now),
            Command::Decline
                if self.is_waiting() && self.header.info.invited.as_ref() == Some(who) =>
            {
                Change::End(Outcome::no_winner(Reason::Aborted))
            }
            Command::Decline => return self.check_control(who).map(|()| Decision::Offer(None)),
            Command::Seat(seat, new) => return self.reseat(who, &[(*seat, *new)], now),
            Command::Seats([first, second]) => {
                return self.reseat(who, &[(Seat::One, *first), (Seat::Two, *second)], now);
            }
            Command::Claim => self.claim(who, now, patience)?,
        };
        Ok(Decision::Record(self.entry(change, now)))
    }

    /// A change together with the clocks as it leaves them.
    pub fn entry(&self, change: Change, now: Instant) -> Entry {
        let clocks_ms = self
            .clocks_ms(now)
            .zip(self.header.info.clock)
            .map(|(mut left, clock)| {
                let game = self.table.game();
                match change {
                    Change::Play(action)
                        if game.play(action).is_ok_and(|next| !next.is_mid_turn()) =>
                    {
                        left[game.turn()] = left[game.turn()].saturating_add(clock.increment_ms);
                    }
                    // A side whose flag has fallen could not play on.
                    Change::Rewind(ply, _) => {
                        left = left.map(|ms| {
                            if ply == 0 || ms == 0 {
                                clock.base_ms
                            } else {
                                ms
                            }
                        })
                    }
                    _ => {}
                }
                left
            });
        Entry { change, clocks_ms }
    }

    /// The ending that the clock has earned, if any.
    pub fn flag(&self, now: Instant) -> Option<Change> {
        let seat = self
            .due()
            .filter(|_| self.time_left(now) == Some(Duration::ZERO))?;
        Some(Change::End(Outcome::win(!seat, Reason::Timeout)))
    }

    pub fn has_stayed_away(&self, seat: Seat, now: Instant, patience: Duration) -> bool {
        self.due().is_some()
            && self.away[seat].is_some_and(|since| now.saturating_duration_since(since) >= patience)
    }

    /// The ending of a tournament game that a player stays away from.
    pub fn forfeit(&self, now: Instant, patience: Duration) -> Option<Change> {
        self.header.info.tournament?;
        let gone = Seat::ALL
            .into_iter()
            .find(|&seat| self.has_stayed_away(seat, now, patience))?;
        let outcome = Outcome {
            winner: self.away[!gone].is_none().then_some(!gone),
            reason: Reason::Abandoned,
        };
        Some(if self.table.ply() < 2 {
            Change::Forfeit(outcome)
        } else {
            Change::End(outcome)
        })
    }

    /// Whether leaving calls the match off: it has never begun, and is this person's.
    pub fn is_cancelled_by_leaving(&self, who: &Name) -> bool {
        self.is_waiting() && self.table.ply() == 0 && self.check_control(who).is_ok()
    }

    fn seat_of(&self, who: &Name) -> Result<Seat, Refusal> {
        let turn = self.table.game().turn();
        let seat = [turn, !turn]
            .into_iter()
            .find(|&seat| self.seats[seat].person() == Some(who));
        seat.ok_or_else(|| Code::NotAPlayer.because("you have no seat in this match"))
    }

    /// Players control a match. With none seated, its creator does, and whoever handed a seat over.
    fn check_control(&self, who: &Name) -> Result<(), Refusal> {
        let stands_by = self
            .header
            .info
            .owner
            .iter()
            .chain(self.keepers.iter().flatten())
            .any(|name| name == who);
        if stands_by && self.people().next().is_none() {
            Ok(())
        } else {
            self.seat_of(who).map(drop)
        }
    }

    fn check_unfinished(&self) -> Result<(), Refusal> {
        ensure(self.result().is_none(), Code::Finished, "the match is over")
    }

    fn check_begun(&self) -> Result<(), Refusal> {
        self.check_unfinished()?;
        ensure(!self.is_waiting(), Code::Waiting, "a seat is still open")
    }

    fn check_casual(&self) -> Result<(), Refusal> {
        ensure(
            self.header.info.tournament.is_none(),
            Code::NotAllowed,
            "a tournament game must be played out",
        )
    }

    fn check_move(
        &self,
        who: &Name,
        play: &Play,
        rev: Option<u32>,
        now: Instant,
    ) -> Result<Action, Refusal> {
        let (seat, game) = (self.seat_of(who)?, self.table.game());
        self.check_begun()?;
        ensure(self.flag(now).is_none(), Code::Finished, "time has run out")?;
        if let Some(rev) = rev.filter(|&rev| rev != self.rev) {
            return Err(Code::Stale.because(format!(
                "the move is for rev {rev}, but the match is at {}",
                self.rev
            )));
        }
        if seat != game.turn() {
            return Err(Code::NotYourTurn.because(format!("it is player {}'s turn", game.turn())));
        }
        let action = game
            .read(play)
            .and_then(|action| self.table.preview(action).map(|_| action));
        action.map_err(|illegal| Code::IllegalMove.because(illegal))
    }

    fn join(&self, who: &Name) -> Result<Change, Refusal> {
        let open = self.seats().iter().position(|seat| *seat == Occupant::Open);
        let open =
            open.ok_or_else(|| Code::MatchFull.because("every seat is taken, but you can watch"))?;
        self.check_unfinished()?;
        if let Some(invited) = self
            .header
            .info
            .invited
            .as_ref()
            .filter(|&invited| invited != who)
        {
            return Err(Code::MatchFull.because(format!("the open seat is kept for {invited}")));
        }
        let mut seats = self.seats.clone();
        seats[open] = Occupant::Person(who.clone());
        Ok(Change::Sit(seats))
    }

    fn resign(&self, who: &Name) -> Result<Change, Refusal> {
        let seat = self.seat_of(who)?;
        self.check_begun()?;
        Ok(Change::End(Outcome {
            winner: (self.seats().len() == 2).then_some(!seat),
            reason: Reason::Resigned,
        }))
    }

    fn abort(&self, who: &Name) -> Result<Change, Refusal> {
        self.check_control(who)?;
        self.check_unfinished()?;
        self.check_casual()?;
        let harmless = !self.is_between_people() || self.table.ply() < 2;
        ensure(
            harmless,
            Code::NotAllowed,
            "after two plies against a person, resign or offer a draw instead",
        )?;
        Ok(Change::End(Outcome::no_winner(Reason::Aborted)))
    }

    fn claim(&self, who: &Name, now: Instant, patience: Duration) -> Result<Change, Refusal> {
        let seat = self.seat_of(who)?;
        self.check_begun()?;
        if !self.is_between_people() || !self.has_stayed_away(!seat, now, patience) {
            let seconds = patience.as_secs();
            return Err(Code::NotAllowed.because(format!(
                "a win is claimed from an opponent away for {seconds} s"
            )));
        }
        Ok(Change::End(Outcome::win(seat, Reason::Abandoned)))
    }

    fn reseat(&self, who: &Name, wishes: &[(Seat, Who)], now: Instant) -> Decided {
        let mut seats = self.seats.clone();
        for &(seat, new) in wishes {
            let kept_by = self.keepers[seat]
                .as_ref()
                .filter(|_| self.seats[seat] != Occupant::Open);
            if kept_by != Some(who) {
                self.check_control(who)?;
            }
            ensure(
                (seat as usize) < self.seats().len(),
                Code::BadRequest,
                "this game has one seat",
            )?;
            seats[seat] = occupant(new, who);
            if let Some(keeper) =
                kept_by.filter(|&keeper| keeper != who && seats[seat] != self.seats[seat])
            {
                return Err(Code::NotAllowed.because(format!("seat {seat} is {keeper}'s")));
            }
        }
        self.check_unfinished()?;
        self.check_casual()?;
        Ok(if seats == self.seats {
            Decision::Nothing
        } else {
            Decision::Record(self.entry(Change::Sit(seats), now))
        })
    }

    fn propose(&self, who: &Name, kind: OfferKind, now: Instant) -> Decided {
        self.check_control(who)?;
        let shared = self.is_between_people();
        if self.seats().len() == 1 && kind != OfferKind::Rematch {
            return Err(Code::NotAllowed.because(format!("Save the Tribe has no {kind}")));
        }
        let record = |change| Decision::Record(self.entry(change, now));
        let decision = match kind {
            OfferKind::Rematch if self.next.is_some() && self.result().is_some() => {
                Decision::Nothing
            }
            OfferKind::Rematch => {
                ensure(
                    self.result().is_some(),
                    Code::NotAllowed,
                    "a rematch follows a finished match",
                )?;
                Decision::Rematch
            }
            OfferKind::Draw => {
                self.check_begun()?;
                if self.seats.iter().any(|seat| seat.level().is_some()) {
                    return Ok(Decision::Offer(None));
                }
                record(Change::End(Outcome::no_winner(Reason::Agreed)))
            }
            OfferKind::Undo | OfferKind::Reset => {
                self.check_casual()?;
                // What two people have settled stays settled, whoever sits there now.
                if self.has_rivals() || self.seats.contains(&Occupant::Open) {
                    self.check_begun()?;
                }
                self.rewind(who, kind).map_or(Decision::Nothing, record)
            }
        };
        let accepts = self
            .offer
            .as_ref()
            .is_some_and(|offer| offer.kind == kind && offer.from != *who);
        let immediate = !shared || accepts || decision == Decision::Nothing;
        Ok(if immediate {
            decision
        } else {
            Decision::Offer(Some(Offer {
                kind,
                from: who.clone(),
            }))
        })
    }

    /// Where an undo or a reset leads, or `None` if that is where the match stands.
    fn rewind(&self, who: &Name, kind: OfferKind) -> Option<Change> {
        let stopped = self.result().is_some() || self.is_between_computers();
        let is_human = |ply: &u32| {
            self.seats[self.table.game_at(*ply).turn()]
                .person()
                .is_some()
        };
        let ply = match kind {
            OfferKind::Reset => 0,
            _ if stopped => self.table.turn_starts().next().or(self.ending.map(|_| 0))?,
            _ => self.table.turn_starts().find(is_human)?,
        };
        let hand_over = !self.is_between_people() && (stopped || kind == OfferKind::Reset);
        let seats = if hand_over {
            Seat::ALL.map(|_| Occupant::Person(who.clone()))
        } else {
            self.seats.clone()
        };
        (ply < self.table.ply() || self.ending.is_some() || seats != self.seats)
            .then_some(Change::Rewind(ply, seats))
    }
}
