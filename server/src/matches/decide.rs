//! What a command comes to. Nothing here changes the match, and who may do what is for
//! [`permission`] to say.

use std::time::{Duration, Instant};

use parlor_protocol::{
    Action, Code, Command, Info, Lapse, Name, Occupant, Offer, OfferKind, Outcome, Play, Reason,
    Refusal, Seat, Who, millis,
    permission::{self, Ability, Situation},
};

use super::{
    create::occupant,
    log::{Change, Entry},
    state::Match,
};

/// A log may be this much longer than its game, which bounds the time that it takes to replay.
const MOST_DETOURS: u32 = 10_000;
/// Each offer, gift of time or change of seat is pushed to the rival, so one person makes at most this many in one position.
const MOST_REQUESTS: u8 = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// To be committed, then applied.
    Record(Entry),
    /// A whole turn that was sent as one text: the entry, and then this removal.
    Turn(Entry, Action),
    /// The standing offer becomes this.
    Offer(Option<Offer>),
    Rematch,
    /// Allowed, but all is as asked already.
    Nothing,
}

type Decided = Result<Decision, Refusal>;

/// Judges a match at one moment.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub state: &'a Match,
    pub now: Instant,
    /// How long a player may be away before the other can claim the win.
    pub patience: Duration,
}

impl Situation for Referee<'_> {
    fn info(&self) -> &Info {
        &self.state.header().info
    }

    fn seats(&self) -> &[Occupant] {
        self.state.seats()
    }

    fn lender(&self, seat: Seat) -> Option<&Name> {
        self.state.lender(seat)
    }

    fn turn(&self) -> Seat {
        self.state.table().game().turn()
    }

    fn ply(&self) -> u32 {
        self.state.table().ply()
    }

    fn result(&self) -> Option<Outcome> {
        self.state.result()
    }

    fn offer(&self) -> Option<&Offer> {
        self.state.offer()
    }

    fn has_stayed_away(&self, seat: Seat) -> bool {
        self.until_claimable(seat) == Some(Duration::ZERO)
    }
}

impl Referee<'_> {
    pub fn check(&self, who: &Name, ability: Ability) -> Result<(), Refusal> {
        Ok(permission::check(self, who, ability)?)
    }

    pub fn decide(&self, who: &Name, command: &Command) -> Decided {
        let change = match command {
            Command::Move { play, rev } => return self.play(who, play, *rev),
            Command::Join if self.state.is_seated(who) => return Ok(Decision::Nothing),
            Command::Join => self.join(who)?,
            Command::Resign => self.resign(who)?,
            Command::Abort => self.check(who, Ability::Abort).map(|()| Change::ABORTED)?,
            Command::Propose(kind) => return self.propose(who, *kind),
            Command::Decline => return self.decline(who),
            Command::Seat(seat, new) => return self.reseat(who, &[(*seat, *new)]),
            Command::Seats([first, second]) => {
                return self.reseat(who, &[(Seat::One, *first), (Seat::Two, *second)]);
            }
            Command::Claim => {
                self.check(who, Ability::Claim)?;
                Change::End(Outcome::win(self.seat_of(who), Reason::Abandoned))
            }
        };
        Ok(self.record(change))
    }

    /// What leaving does to the match: it calls off one that has never begun, and is this person's.
    pub fn on_leaving(&self, who: &Name) -> Option<Entry> {
        let is_unplayed = self.state.is_waiting() && self.ply() == 0;
        let aborts = is_unplayed && self.check(who, Ability::Abort).is_ok();
        aborts.then(|| self.state.entry(Change::ABORTED, self.now))
    }

    /// What makes a run practice, if it still counts.
    pub fn unrank(&self) -> Option<Change> {
        let change = Change::Practise(self.state.both_seats().clone());
        self.state.is_ranked_run().then_some(change)
    }

    /// The ending that the clock has earned, if any.
    pub fn flag(&self) -> Option<Change> {
        let seat = self.state.due()?;
        if !self.state.time_left(self.now)?.is_zero() {
            return None;
        }
        if self.info().tournament.is_some() {
            let has_anyone_come = Seat::ALL.into_iter().any(|seat| self.state.has_come(seat));
            if !has_anyone_come && !self.info().is_over_days() {
                return Some(Change::Forfeit(Outcome::no_winner(Reason::Abandoned)));
            }
        } else if self.state.is_between_people() && !self.state.have_both_played() {
            return Some(Change::ABORTED);
        }
        Some(Change::End(Outcome::win(!seat, Reason::Timeout)))
    }

    /// The ending of a tournament game that the player on turn stays away from. It is no win for one who never came.
    pub fn forfeit(&self) -> Option<Change> {
        self.info().tournament?;
        let gone = self
            .state
            .due()
            .filter(|&seat| self.has_stayed_away(seat))?;
        let outcome = Outcome {
            winner: self.state.has_come(!gone).then_some(!gone),
            reason: Reason::Abandoned,
        };
        Some(if self.state.have_both_played() {
            Change::End(outcome)
        } else {
            Change::Forfeit(outcome)
        })
    }

    /// Whether one of two people has stayed away for so long that the other may end the game.
    pub fn is_claimable(&self) -> bool {
        let is_gone = |seat| self.has_stayed_away(seat);
        self.state.is_between_people() && Seat::ALL.into_iter().any(is_gone)
    }

    /// For a seat whose player is absent: how long until the other may end the game.
    pub fn claimable_in_ms(&self) -> [Option<u32>; 2] {
        let left = |seat| {
            self.until_claimable(seat)
                .filter(|_| self.state.is_between_people())
        };
        Seat::ALL.map(|seat| left(seat).map(millis))
    }

    /// `None` unless this seat's player is absent.
    fn until_claimable(&self, seat: Seat) -> Option<Duration> {
        let since = self.state.absent_since(seat)?;
        let away = self.now.saturating_duration_since(since);
        Some(self.patience.saturating_sub(away))
    }

    fn record(&self, change: Change) -> Decision {
        Decision::Record(self.state.entry(change, self.now))
    }

    /// A player's seat: the one on turn, if they have both.
    fn seat_of(&self, who: &Name) -> Seat {
        let turn = self.turn();
        let sits_there = self.state.both_seats()[turn].person() == Some(who);
        if sits_there { turn } else { !turn }
    }

    fn play(&self, who: &Name, play: &Play, rev: Option<u32>) -> Decided {
        // A move that was sent twice is stale before it is out of turn, so that its sender can tell.
        let in_turn = match self.check(who, Ability::Move) {
            Err(refusal) if refusal.code != Code::NotYourTurn => return Err(refusal),
            in_turn => in_turn,
        };
        if self.flag().is_some() {
            return Err(Code::Finished.because("time has run out"));
        }
        let current = self.state.rev();
        if let Some(rev) = rev.filter(|&rev| rev != current) {
            return Err(Code::Stale.because(format!(
                "the move is for rev {rev}, but the match is at {current}"
            )));
        }
        in_turn?;
        let turn = self.state.table().game().read_turn(play);
        let (action, removal) = turn.map_err(|illegal| Code::IllegalMove.because(illegal))?;
        let entry = self.state.entry(Change::Play(action), self.now);
        Ok(match removal {
            Some(removal) => Decision::Turn(entry, removal),
            None => Decision::Record(entry),
        })
    }

    fn join(&self, who: &Name) -> Result<Change, Refusal> {
        self.check(who, Ability::Join)?;
        let mut seats = self.state.both_seats().clone();
        if let Some(open) = seats.iter_mut().find(|seat| **seat == Occupant::Open) {
            *open = Occupant::Person(who.clone());
        }
        Ok(Change::Sit(seats))
    }

    fn resign(&self, who: &Name) -> Result<Change, Refusal> {
        self.check(who, Ability::Resign)?;
        Ok(Change::End(Outcome {
            winner: (self.seats().len() == 2).then_some(!self.seat_of(who)),
            reason: Reason::Resigned,
        }))
    }

    fn decline(&self, who: &Name) -> Decided {
        if self.state.challenged() == Some(who) {
            return Ok(self.record(Change::Lapse(Lapse::Declined)));
        }
        match self.check(who, Ability::Decline) {
            // An offer can lapse while its answer is on the way.
            Err(refusal) if refusal.code != Code::NotAllowed => Err(refusal),
            Ok(()) | Err(_) => Ok(Decision::Offer(None)),
        }
    }

    fn reseat(&self, who: &Name, wishes: &[(Seat, Who)]) -> Decided {
        let before = self.state.both_seats();
        let mut seats = before.clone();
        for &(seat, new) in wishes {
            seats[seat] = occupant(new, who);
        }
        let allowed = |&(seat, _): &(Seat, Who)| self.check(who, Ability::Seat(seat));
        if seats == *before {
            // Naming another's seat as it is does no harm, from someone who may change one of them.
            let checks = Seat::ALL.map(|seat| self.check(who, Ability::Seat(seat)));
            let exists = |&(seat, _): &(Seat, Who)| (seat as usize) < self.seats().len();
            if checks.iter().all(Result::is_err) || !wishes.iter().all(exists) {
                wishes.iter().try_for_each(allowed)?;
            }
            return Ok(Decision::Nothing);
        }
        let changed = wishes
            .iter()
            .filter(|(seat, _)| seats[*seat] != before[*seat]);
        changed.clone().try_for_each(allowed)?;
        // Whoever has lent their seat can always take it back.
        if changed.into_iter().any(|&(_, new)| new != Who::Me) {
            self.check_log_length()?;
            self.check_requests(who)?;
        }
        Ok(self.record(Change::Sit(seats)))
    }

    fn propose(&self, who: &Name, kind: OfferKind) -> Decided {
        self.check(who, Ability::Propose(kind))?;
        let has_rivals = self.state.rivals().is_some();
        let standing = self.offer().filter(|offer| offer.kind == kind);
        let asker = standing.map_or(who, |offer| &offer.from);
        let has_computer = self.seats().iter().any(|seat| seat.level().is_some());
        let decision = match kind {
            OfferKind::Rematch if self.state.next().is_some() => return Ok(Decision::Nothing),
            OfferKind::Rematch => Decision::Rematch,
            OfferKind::Draw if has_computer && !has_rivals => return Ok(Decision::Offer(None)),
            OfferKind::Draw => self.record(Change::End(Outcome::no_winner(Reason::Agreed))),
            OfferKind::MoreTime => {
                if self.flag().is_some() {
                    return Err(Code::Finished.because("time has run out"));
                }
                self.check_log_length()?;
                let gift = self.record(Change::Gift(!self.seat_of(asker)));
                // Unasked, it would let a player who is losing take the game out of the ratings.
                if !self.state.may_count() {
                    return self.check_requests(who).map(|()| gift);
                }
                gift
            }
            OfferKind::Undo | OfferKind::Reset => {
                let Some(change) = self.rewind(asker, kind) else {
                    return Ok(Decision::Nothing);
                };
                self.check_log_length()?;
                self.record(change)
            }
        };
        if !has_rivals || asker != who {
            return Ok(decision);
        }
        if standing.is_none() {
            self.check_requests(who)?;
        }
        let from = who.clone();
        Ok(Decision::Offer(Some(Offer { kind, from })))
    }

    /// Where an undo or a reset leads, or `None` if that is where the match stands.
    fn rewind(&self, asker: &Name, kind: OfferKind) -> Option<Change> {
        let (state, table) = (self.state, self.state.table());
        let has_rivals = state.rivals().is_some();
        let is_stopped = state.result().is_some() || state.is_between_computers();
        let is_askers = |ply: &u32| {
            let seat = table.game_at(*ply).turn();
            if has_rivals {
                state.holder(seat) == Some(asker)
            } else {
                state.both_seats()[seat].person().is_some()
            }
        };
        let ply = if kind == OfferKind::Reset {
            0
        } else if is_stopped && !has_rivals {
            table.turn_starts().next().unwrap_or(0)
        } else {
            table.turn_starts().find(is_askers)?
        };
        let has_nothing_to_undo = table.ply() == 0 && !state.was_ended_by_decision();
        if kind == OfferKind::Undo && has_nothing_to_undo {
            return None;
        }
        let hands_over = !has_rivals && (is_stopped || kind == OfferKind::Reset);
        let seats = if hands_over {
            Seat::ALL.map(|seat| match self.seats().get(seat as usize) {
                Some(_) => Occupant::Person(asker.clone()),
                None => Occupant::Open,
            })
        } else {
            state.both_seats().clone()
        };
        let changes = !has_nothing_to_undo || seats != *state.both_seats();
        changes.then_some(Change::Rewind(ply, seats))
    }

    fn check_log_length(&self) -> Result<(), Refusal> {
        if self.state.detours() < MOST_DETOURS {
            return Ok(());
        }
        Err(Code::Limit.because(format!(
            "a match keeps at most {MOST_DETOURS} undone moves and changes of seat; play on, or start another"
        )))
    }

    fn check_requests(&self, who: &Name) -> Result<(), Refusal> {
        if self.state.rivals().is_none() || self.state.requests_of(who) < MOST_REQUESTS {
            return Ok(());
        }
        Err(Code::Limit.because(format!(
            "you can make {MOST_REQUESTS} offers and changes of seat in one position"
        )))
    }
}
