//! Playing or watching one match at a prompt.

use std::time::Duration;

use anyhow::{Context, Result};
use parlor_protocol::{
    Code, Command, Game, Id, Level, MAX_PLIES, MatchState, OfferKind, Play, Request, Seat, Who,
    text,
};
use tokio::time::{Instant, timeout_at};

use super::{draw, narrate, session::Session};
use crate::words::{self, Mode};

/// At the end of a script, how long the other person gets to answer its last move.
const LAST_WORD: Duration = Duration::from_secs(1);

const HELP: &str = "\
moves            the legal actions
board, history   the position again; the actions so far
rules            how the game is played
undo, reset      take back a turn; go back to the start
resign, abort    give up; call the match off
draw, rematch    offer one
accept, decline  answer an offer
claim            take the win from an opponent who stays away
hint             ask the coach
mode M [LEVEL]   hvh, hvr or rvr: human or computer on each side
say TEXT         chat
quit             leave; the game is kept";

/// When a piped line that is no action may be carried out.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// Even while a seat is open.
    Always,
    /// While the other person thinks too.
    InPlay,
    OnTurn,
}

/// The first word in lower case, and the rest as it was typed.
pub fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (text::normalise(word), rest.trim())
}

fn timing(line: &str) -> Timing {
    match split(line).0.as_str() {
        "help" | "?" | "rules" | "say" | "quit" | "exit" | "abort" | "mode" => Timing::Always,
        "board" | "history" | "undo" | "reset" | "draw" | "accept" | "decline" | "claim" => {
            Timing::InPlay
        }
        _ => Timing::OnTurn,
    }
}

fn mode(state: &MatchState, words: &str) -> Option<Command> {
    let (name, level) = split(words);
    let level = (!level.is_empty())
        .then(|| level.parse())
        .transpose()
        .ok()?;
    let mode = match name.as_str() {
        "hvh" | "human" | "1" => Mode::HvH,
        "hvr" | "hvc" | "2" => Mode::HvR,
        "rvr" | "cvc" | "computer" | "3" => Mode::RvR,
        _ => return None,
    };
    Some(match (state.info.variant.game(), mode) {
        (Game::Tribe, Mode::HvH) => Command::Seat(Seat::One, Who::Me),
        (Game::Tribe, _) => Command::Seat(Seat::One, Who::Computer(level.unwrap_or(Level::Best))),
        _ => Command::Seats(mode.seats(state.now.view.seat(), level.unwrap_or(Level::Random))),
    })
}

impl Session<'_> {
    fn state(&self, id: Id) -> Result<MatchState> {
        self.matches.get(&id).cloned().context("the match is gone")
    }

    /// Follows a match, and then its rematches. It returns false if the user typed `quit`.
    pub async fn play(&mut self, mut id: Id) -> Result<bool> {
        let stayed = loop {
            self.summons.take_if(|summons| *summons == id);
            self.introduce(id)?;
            self.current = Some(id);
            let stayed = self.run(id).await?;
            let next = self.state(id)?.roster.next;
            match self
                .summons
                .filter(|&summons| stayed && Some(summons) == next)
            {
                Some(next) => id = next,
                None => break stayed,
            }
        };
        self.current = None;
        Ok(stayed)
    }

    fn introduce(&mut self, id: Id) -> Result<()> {
        let state = self.state(id)?;
        if !self.target.is_local() {
            self.console.say(format!(
                "Match {id}: {}   {}",
                state.info.variant.title(),
                narrate::players(&state)
            ));
        }
        if state.info.variant.game() == Game::Tribe && state.now.ply == 0 {
            self.console.paragraph(words::STORY);
            self.console
                .say("S is you, M a cave, @ the spring and $ the merchant. Type help for more.");
        } else if self.console.interactive {
            self.console
                .say("Type help to see what you can do, or rules to learn the game.");
        }
        if state.now.ply > 0 {
            self.console
                .paragraph(&narrate::actions_so_far(&state, self.style));
        }
        self.console.say_all(narrate::position(&state, self.style));
        if let Some(invitation) = self
            .target
            .invitations(Some(id))
            .first()
            .filter(|_| state.is_waiting())
        {
            self.console.say(format!(
                "Waiting for an opponent, who can type: {invitation}"
            ));
        }
        Ok(())
    }

    async fn run(&mut self, id: Id) -> Result<bool> {
        let mut last_word = None;
        loop {
            let (state, me) = (self.state(id)?, self.me().clone());
            if state.now.result.is_some() {
                return match Box::pin(self.aftermath(&state)).await? {
                    Some(stayed) => Ok(stayed),
                    None => continue,
                };
            }
            let (seated, on_turn) = (!state.seats_of(&me).is_empty(), state.awaits(&me));
            let computer_next = !state.is_waiting() && !on_turn && !state.is_between_people();
            if on_turn {
                self.console.prompt(&self.style.prompt(&state.now.view));
            }
            // A script's lines wait for their turn, so that it plays the same game however fast the other side is.
            let is_due = |line: &str| match timing(line) {
                _ if on_turn || !seated || self.console.interactive => true,
                _ if computer_next => false,
                Timing::Always => true,
                Timing::InPlay => !state.is_waiting(),
                Timing::OnTurn => false,
            };
            if self.console.peek().is_some_and(is_due) {
                if !self.obey(&state).await? {
                    return Ok(false);
                }
            } else if seated && self.console.is_exhausted() && !computer_next {
                let deadline = *last_word.get_or_insert_with(|| Instant::now() + LAST_WORD);
                if on_turn
                    || state.is_waiting()
                    || timeout_at(deadline, self.step())
                        .await
                        .ok()
                        .transpose()?
                        .is_none()
                {
                    return Ok(false);
                }
            } else {
                self.step().await?;
            }
        }
    }

    /// Tells the result and takes what may follow it. `None` if the game goes on after all.
    async fn aftermath(&mut self, state: &MatchState) -> Result<Option<bool>> {
        let (id, stays) = (
            state.id(),
            self.console.interactive && state.is_run_by(self.me()),
        );
        if stays {
            self.console
                .say("Type rematch or undo, or press Enter to go on.");
        }
        self.console.say_all(
            state
                .now
                .result
                .into_iter()
                .flat_map(|result| narrate::ending(state, result)),
        );
        loop {
            self.console.settle().await;
            let state = self.state(id)?;
            let offered = state
                .offer
                .as_ref()
                .is_some_and(|offer| offer.from == *self.me());
            let follows = |line: &str| {
                ["undo", "reset", "rematch", "accept", "decline", "say"]
                    .contains(&split(line).0.as_str())
            };
            match self.console.peek() {
                _ if state.now.result.is_none() => return Ok(None),
                _ if self.summons.is_some() => return Ok(Some(true)),

                Some(line) if follows(line) || (stays && !line.is_empty()) => {
                    if !self.obey(&state).await? {
                        return Ok(Some(false));
                    }
                    // A rematch's state follows its reply.
                    self.require(Request::History {
                        id,
                        from: 0,
                        limit: 0,
                    })
                    .await?;
                }
                Some(_) if stays => return Ok(self.console.take().map(|_| true)),
                _ if (stays || offered) && !self.console.is_exhausted() => drop(self.step().await?),
                _ => return Ok(Some(true)),
            }
        }
    }

    /// Carries out the next line, and says whether to go on.
    async fn obey(&mut self, state: &MatchState) -> Result<bool> {
        let line = self.console.take().unwrap_or_default();
        let (id, view, (word, rest)) = (state.id(), &state.now.view, split(&line));
        let on_match = |command| Some(Request::Match(id, command));
        let mut tell = |lines: Vec<String>| {
            self.console.say_all(lines);
            None
        };
        let request = match (word.as_str(), rest) {
            ("", _) => None,
            ("quit" | "exit", "") => return Ok(false),
            ("help" | "?", "") => {
                let example = view.legal().first().map(|&action| format!("Type an action, such as: {}", self.style.answer(action, view)));
                tell(example.into_iter().chain(HELP.lines().map(str::to_owned)).collect())
            }
            ("rules", "") => tell(words::rules(state.info.variant).iter().flat_map(|rule| crate::wrap::wrap(rule, 78)).collect()),
            ("board", "") => tell(narrate::position(state, self.style)),
            ("history", "") => tell(vec![narrate::actions_so_far(state, self.style)]),
            ("moves", "") => {
                let mut legal: Vec<String> = view.legal().into_iter().map(|action| self.style.action(action, view)).collect();
                legal.sort();
                tell(vec![legal.join(", ")])
            }
            ("undo" | "reset" | "draw" | "rematch", "") => on_match(Command::Propose(word.parse::<OfferKind>()?)),
            ("accept", "") => match &state.offer {
                Some(offer) => on_match(Command::Propose(offer.kind)),
                None => tell(vec!["There is no offer to accept.".into()]),
            },
            ("decline", "") => on_match(Command::Decline),
            ("resign", "") => on_match(Command::Resign),
            ("abort", "") => on_match(Command::Abort),
            ("claim", "") => on_match(Command::Claim),
            ("mode", _) => match mode(state, rest) {
                Some(command) => on_match(command),
                None => tell(vec!["Type mode hvh, mode hvr or mode rvr, and if you like a level: random, easy, medium, hard, best.".into()]),
            },
            ("say", _) if rest.chars().count() > text::MAX_CHAT => {
                tell(vec![format!("Sorry, a chat message has at most {} characters.", text::MAX_CHAT)])
            }
            ("say", _) => Some(Request::Chat(id, rest.into())),
            ("hint", "") => return self.hint(id).await.map(|()| true),
            _ => return self.act(state, &line).await.map(|()| true),
        };
        if let Some(request) = request {
            self.attempt(request).await?;
        }
        Ok(true)
    }

    async fn hint(&mut self, id: Id) -> Result<()> {
        self.hinted = false;
        let rev = self.state(id)?.now.rev;
        if self
            .attempt(Request::Analyse {
                id,
                from: MAX_PLIES,
                to: MAX_PLIES,
            })
            .await?
            .is_some()
        {
            // A script's next line must not overtake the answer.
            while !self.console.interactive && !self.hinted && self.state(id)?.now.rev == rev {
                self.step().await?;
            }
        }
        Ok(())
    }

    async fn act(&mut self, state: &MatchState, line: &str) -> Result<()> {
        let command = Command::Move {
            play: Play::text(line),
            rev: Some(state.now.rev),
        };
        match self.ask(Request::Match(state.id(), command)).await? {
            Ok(_) => {}
            Err(refusal) if refusal.code == Code::IllegalMove => {
                self.console
                    .say(format!("{} ({refusal})", draw::refusal(&state.now.view)));
            }
            Err(refusal) => self.console.say(format!("Sorry, {refusal}.")),
        }
        Ok(())
    }
}
