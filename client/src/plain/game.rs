//! Playing or watching one match at a prompt.

use std::time::Duration;

use anyhow::Result;
use parlor_protocol::{
    Code, Command, Event, Id, Landing, Level, LobbyRequest, MAX_PLIES, MatchEvent, MatchRequest,
    MatchState, OfferKind, PeopleRequest, Play, Request, Seat, Setup, Variant, Who, club::Ranking,
    permission::Ability, study::Source,
};
use tokio::time::{Instant, timeout_at};

use super::{
    commands::{self, Timing},
    draw, narrate,
    orders::GameOrder,
    report,
    session::Session,
    study::{self, StudyOrder},
};
use crate::{mode::Mode, model::TvTimer, words};

/// At the end of a script, how long the other person gets to answer its last move.
const LAST_WORD: Duration = Duration::from_secs(1);

/// How the user came to leave a match.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// It was over, or the TV has moved on.
    Finished,
    /// By `quit`, or at the end of input.
    Quit,
}

/// Follows a match, and then its rematches, and steps out of each.
pub async fn play(session: &mut Session<'_>, id: Id) -> Result<Exit> {
    follow(session, id, false).await
}

/// The same, but a board on which nothing happens gives way to a livelier one.
pub async fn show_on_tv(session: &mut Session<'_>, id: Id) -> Result<Exit> {
    follow(session, id, true).await
}

async fn follow(session: &mut Session<'_>, mut id: Id, is_tv: bool) -> Result<Exit> {
    loop {
        session.begun.take_if(|begun| *begun == id);
        session.in_view = Some(id);
        let read_only = session.state(id)?.now.result.is_some();
        let mut game = GamePrompt {
            session,
            id,
            read_only,
            next: None,
            tv_timer: is_tv.then(TvTimer::default),
        };
        let exit = game.run().await?;
        let next = game.next;
        let rematch = session.state(id)?.roster.next;
        session.in_view = None;
        session.step_out(id);
        let rematch = rematch.filter(|_| exit == Exit::Finished && rematch == session.begun);
        match next.or(rematch) {
            Some(next) => id = next,
            None => return Ok(exit),
        }
    }
}

struct GamePrompt<'s, 'c> {
    session: &'s mut Session<'c>,
    id: Id,
    /// It was over when it was opened, so it is a page of the record.
    read_only: bool,
    /// The game that the user leaves it for.
    next: Option<Id>,
    /// Only while the TV chooses the match.
    tv_timer: Option<TvTimer>,
}

impl GamePrompt<'_, '_> {
    fn state(&self) -> Result<MatchState> {
        self.session.state(self.id).cloned()
    }

    fn may(&self, ability: Ability) -> bool {
        let rewinds = matches!(
            ability,
            Ability::Propose(OfferKind::Undo | OfferKind::Reset)
        );
        !(self.read_only && rewinds) && self.session.model().may(self.id, ability)
    }

    async fn run(&mut self) -> Result<Exit> {
        // A game over days may have been known for hours.
        let mut state = self.state()?;
        if let Some(known) = self
            .session
            .model()
            .get(self.id)
            .filter(|it| it.deadline().is_some())
        {
            let left = |seat| {
                known
                    .time_left_ms(seat, Instant::now().into_std())
                    .unwrap_or(0)
            };
            state.now.clocks_ms = Some(Seat::ALL.map(left));
        }
        self.introduce(&state);
        let earlier = narrate::earlier_chat(self.id, self.session.model());
        self.session.console.say_all(earlier);
        loop {
            if let Some(exit) = self.play_to_result().await? {
                return Ok(exit);
            }
            if let Some(exit) = self.after_result().await? {
                return Ok(exit);
            }
        }
    }

    fn introduce(&mut self, state: &MatchState) {
        let event = narrate::event(state, self.session.model());
        let Session {
            console,
            style,
            target,
            ..
        } = self.session;
        if !target.is_local() {
            console.say(format!("Match {}: {}", self.id, narrate::heading(state)));
        }
        console.say_all(event);
        if state.now.ply == 0
            && let Some(story) = draw::story(state.info.variant.game())
        {
            console.paragraph(story);
            console.say(format!(
                "{} Type help for more.",
                draw::legend(state.info.variant.game())
            ));
        } else if console.is_interactive() {
            console.say("Type help to see what you can do, or rules to learn the game.");
        }
        if state.info.variant == Variant::Expedition && state.now.ply == 0 {
            console.say("Each monster shows its health, its moves and what it keeps. Type rules to learn more.");
        }
        match state.run().filter(|_| state.now.result.is_none()) {
            Some(run) if run.counts => console.say(format!(
                "{}: this run counts for the leaderboard.",
                words::title(state)
            )),
            Some(_) => console.say(format!("{}: this run is practice.", words::title(state))),
            None => {}
        }
        if state.now.ply > 0 {
            console.paragraph(&narrate::actions_so_far(state, *style));
        }
        console.say_all(narrate::position(state, *style));
        console.say_all(state.offer.as_ref().map(words::offer));
        if state.is_waiting()
            && let Some(invitation) = target.invitations(Some(self.id)).first()
        {
            console.say(format!(
                "Waiting for an opponent, who can type: {invitation}"
            ));
            let link = target.link().map(|link| link.to(Landing::Match(self.id)));
            console.say_all(link.map(|link| format!("Or send this link: {link}")));
            console.say_all(target.link_warning());
        }
    }

    /// `None` once there is a result.
    async fn play_to_result(&mut self) -> Result<Option<Exit>> {
        let mut last_word = None;
        loop {
            let state = self.state()?;
            if state.now.result.is_some() {
                return Ok(None);
            }
            let seated = !state.seats_of(self.session.me()).is_empty();
            if !seated && self.session.is_called_to_board() {
                return Ok(Some(Exit::Quit));
            }
            let on_turn = state.awaits(self.session.me());
            let computer_next = !state.is_waiting() && !on_turn && !state.is_between_people();
            let console = &mut *self.session.console;
            if on_turn {
                console.prompt(&self.session.style.prompt(&state.now.view));
            }
            // A script's lines wait for their turn, so that it plays the same game however fast the other side is.
            let takes_any = on_turn || !seated || console.is_interactive();
            let is_due = |line| takes_any || (!computer_next && may_come_early(line, &state));
            if console.peek().is_some_and(is_due) {
                if let Some(exit) = self.take_line(&state).await? {
                    return Ok(Some(exit));
                }
            } else if seated && console.is_exhausted() && !computer_next {
                if on_turn || state.is_waiting() || state.info.is_over_days() {
                    return Ok(Some(Exit::Quit));
                }
                let deadline = *last_word.get_or_insert_with(|| Instant::now() + LAST_WORD);
                match timeout_at(deadline, self.session.step()).await {
                    Ok(stepped) => stepped?,
                    Err(_) => return Ok(Some(Exit::Quit)),
                }
            } else if seated {
                self.session.step().await?;
            } else if let Some(livelier) = self.watch().await? {
                self.next = Some(livelier);
                return Ok(Some(Exit::Finished));
            }
        }
    }

    /// Waits for the next thing to happen. Returns the match that the TV moves on to, if it does.
    async fn watch(&mut self) -> Result<Option<Id>> {
        let (session, now) = (&mut *self.session, Instant::now().into_std());
        let mut on_tv = self.tv_timer.as_mut().zip(session.model().get(self.id));
        if on_tv
            .as_mut()
            .is_some_and(|(tv_timer, known)| tv_timer.moves_on(known, now))
        {
            let Ok(Event::Match(MatchEvent::Snapshot(state))) =
                session.ask(LobbyRequest::Tv).await?
            else {
                return Ok(None);
            };
            return Ok(Some(state.id()).filter(|&id| id != self.id));
        }
        match self.tv_timer.as_ref().and_then(|tv_timer| tv_timer.due) {
            Some(due) => timeout_at(due.into(), session.step())
                .await
                .unwrap_or(Ok(()))?,
            None => session.step().await?,
        }
        Ok(None)
    }

    /// Tells the result and takes what may follow it. `None` if the game goes on after all.
    async fn after_result(&mut self) -> Result<Option<Exit>> {
        let state = self.state()?;
        let me = self.session.me().clone();
        let stays = self.session.console.is_interactive() && state.is_run_by(&me);
        if stays {
            let can_undo = self.may(Ability::Propose(OfferKind::Undo));
            let line = if state.info.tournament.is_some() {
                "Press Enter for the standings. Your next game starts by itself."
            } else if !self.may(Ability::Propose(OfferKind::Rematch)) {
                "Press Enter to go on."
            } else if state.next_level(&me).is_some() {
                "Type harder for the next level, or rematch, or press Enter to go on."
            } else if state.run().is_some() && self.may(Ability::Propose(OfferKind::Reset)) {
                "Type rematch for a new map or reset for this one, or press Enter to go on."
            } else if state.run().is_some() {
                "Type rematch for another run, or press Enter to go on."
            } else if can_undo {
                "Type rematch or undo, or press Enter to go on."
            } else {
                "Type rematch, or press Enter to go on."
            };
            self.session.console.say(line);
            let daily = words::next_daily(&state).map(|it| Ranking::Daily(it).title());
            let offer = daily.map(|title| format!("{title}: type today."));
            self.session.console.say_all(offer);
        }
        self.session.console.say_all(narrate::ending(&state));
        loop {
            self.session.console.settle().await;
            let state = self.state()?;
            if state.now.result.is_none() {
                return Ok(None);
            }
            if self.session.begun.is_some() {
                return Ok(Some(Exit::Finished));
            }
            let has_offered = state.offer.as_ref().is_some_and(|offer| offer.from == me);
            let console = &mut *self.session.console;
            match console.peek() {
                Some(line) if follows_result(line) || (stays && !line.is_empty()) => {
                    if let Some(exit) = self.take_line(&state).await? {
                        return Ok(Some(exit));
                    }
                    // A rematch's state follows its reply, so one more round trip brings it.
                    let nothing =
                        Request::Match(self.id, MatchRequest::History { from: 0, limit: 0 });
                    self.session.require(nothing).await?;
                }
                Some(_) if stays => {
                    console.take();
                    return Ok(Some(Exit::Finished));
                }
                _ if (stays || has_offered) && !console.is_exhausted() => {
                    self.session.step().await?;
                }
                _ => return Ok(Some(Exit::Finished)),
            }
        }
    }

    async fn take_line(&mut self, state: &MatchState) -> Result<Option<Exit>> {
        let line = self.session.console.take().unwrap_or_default();
        match commands::game_order(&line) {
            Some(Ok(order)) => return self.carry_out(order, state).await,
            Some(Err(error)) => self.session.console.apologise(error),
            None if line.is_empty() => {}
            None => self.play_action(&line, state).await?,
        }
        Ok(None)
    }

    async fn ask(&mut self, request: PeopleRequest) -> Result<()> {
        let reply = self.session.attempt(request).await?;
        self.session
            .console
            .say_all(reply.iter().flat_map(report::reply));
        Ok(())
    }

    async fn carry_out(&mut self, order: GameOrder, state: &MatchState) -> Result<Option<Exit>> {
        let style = self.session.style;
        let is_help = matches!(order, GameOrder::Mode(Mode::HvR | Mode::RvR, _))
            || (matches!(order, GameOrder::Hint) && self.may(Ability::Analyse));
        if is_help && is_at_stake(state) && !self.agrees_to_practise().await? {
            return Ok(None);
        }
        let console = &mut *self.session.console;
        match order {
            GameOrder::Quit => return Ok(Some(Exit::Quit)),
            GameOrder::Next => {
                self.next = self.session.next_turn();
                return Ok(self.next.map(|_| Exit::Quit));
            }
            GameOrder::Help => self.help(state),
            GameOrder::Rules => {
                for rule in words::rules(state.info.variant) {
                    console.paragraph(rule);
                }
            }
            GameOrder::Board => console.say_all(narrate::position(state, style)),
            GameOrder::History => console.say(narrate::actions_so_far(state, style)),
            GameOrder::Moves => console.say(narrate::legal_actions(state, style)),
            GameOrder::Hint => self.hint(state).await?,
            GameOrder::Explore => {
                self.study(StudyOrder::Explore(Source::Match(self.id)))
                    .await?
            }
            GameOrder::Review => {
                self.study(StudyOrder::Review(Source::Match(self.id)))
                    .await?
            }
            GameOrder::Harder => {
                self.next = self.harder(state).await?;
                return Ok(self.next.map(|_| Exit::Finished));
            }
            GameOrder::Today => {
                self.next = self.today(state).await?;
                return Ok(self.next.map(|_| Exit::Finished));
            }
            GameOrder::Undo | GameOrder::Reset if self.read_only => {
                console.apologise("a game from the record can be read, but not changed");
            }
            GameOrder::Undo => self.send(Command::Propose(OfferKind::Undo)).await?,
            GameOrder::Reset => self.reset(state).await?,
            GameOrder::Accept => match &state.offer {
                Some(offer) => self.send(Command::Propose(offer.kind)).await?,
                None => console.say("There is no offer to accept."),
            },
            GameOrder::Mode(mode, level) => self.send(reseat(state, mode, level)).await?,
            GameOrder::Say(message) => {
                let chat = Request::Match(self.id, MatchRequest::Chat(message.into()));
                self.session.attempt(chat).await?;
            }
            GameOrder::Report(text) => {
                self.ask(PeopleRequest::Report(self.id, text.into()))
                    .await?
            }
            GameOrder::Ask(request) => self.ask(request).await?,
            GameOrder::Send(command) => self.send(command).await?,
        }
        Ok(None)
    }

    /// Starts a game against the next level, and returns its id.
    async fn harder(&mut self, state: &MatchState) -> Result<Option<Id>> {
        let Some(level) = state.next_level(self.session.me()) else {
            self.session
                .console
                .apologise("that is for after a win against a computer below the best");
            return Ok(None);
        };
        let reply = self
            .session
            .attempt(Request::create(state.against(level)))
            .await?;
        let id = reply.and_then(|reply| reply.match_id());
        self.session
            .console
            .say_all(id.map(|_| format!("Now against {level}.")));
        Ok(id)
    }

    /// Starts a daily map, or goes on with it, and returns its id.
    async fn today(&mut self, state: &MatchState) -> Result<Option<Id>> {
        let Some(variant) = state.now.result.and(words::next_daily(state)) else {
            let why = "that is for after a run of Save the Tribe, other than today's expedition";
            self.session.console.apologise(why);
            return Ok(None);
        };
        let setup = Setup {
            daily: true,
            private: state.info.private,
            ..Setup::new(variant)
        };
        let reply = self.session.attempt(Request::create(setup)).await?;
        Ok(reply.and_then(|reply| reply.match_id()))
    }

    /// A script means what it says, and has no line for an answer.
    async fn agrees_to_practise(&mut self) -> Result<bool> {
        if !self.session.console.is_interactive() {
            self.session.console.say(words::UNRANKS);
            return Ok(true);
        }
        let question = format!("{} Go on?", words::UNRANKS);
        self.session.confirm(&question).await
    }

    async fn send(&mut self, command: Command) -> Result<()> {
        let request = Request::command(self.id, command);
        self.session.attempt(request).await?;
        Ok(())
    }

    fn help(&mut self, state: &MatchState) {
        let view = &state.now.view;
        if let Some(&action) = view.legal().first() {
            let example = self.session.style.answer(action, view);
            let line = format!("Type an action, such as: {example}");
            self.session.console.say(line);
        }
        let rows = commands::game_help(state.info.variant.game(), |ability| self.may(ability));
        self.session.console.help(&rows);
    }

    /// A script means what it says, and has no line for an answer.
    async fn reset(&mut self, state: &MatchState) -> Result<()> {
        let discards = state.now.ply > 0 && self.may(Ability::Propose(OfferKind::Reset));
        if discards && is_at_stake(state) {
            if !self.agrees_to_practise().await? {
                return Ok(());
            }
        } else if discards && self.session.console.is_interactive() {
            let question = "Go back to the start, and discard the moves so far?";
            if !self.session.confirm(question).await? {
                return Ok(());
            }
        }
        self.send(Command::Propose(OfferKind::Reset)).await
    }

    async fn hint(&mut self, state: &MatchState) -> Result<()> {
        let session = &mut *self.session;
        let earlier_hints = session.hints();
        let request = Request::Match(
            self.id,
            MatchRequest::Analyse {
                from: MAX_PLIES,
                to: MAX_PLIES,
            },
        );
        if session.attempt(request).await?.is_none() || session.console.is_interactive() {
            return Ok(());
        }
        // A script's next line must not overtake the answer.
        while session.hints() == earlier_hints && session.state(self.id)?.now.rev == state.now.rev {
            session.step().await?;
        }
        Ok(())
    }

    async fn study(&mut self, order: StudyOrder) -> Result<()> {
        match self.session.model().check(self.id, Ability::Analyse) {
            Ok(()) => study::carry_out(self.session, order).await?,
            Err(refusal) => self.session.console.apologise(refusal),
        }
        Ok(())
    }

    async fn play_action(&mut self, line: &str, state: &MatchState) -> Result<()> {
        let command = Command::Move {
            play: Play::text(line),
            rev: Some(state.now.rev),
        };
        match self.session.ask(Request::command(self.id, command)).await? {
            Ok(_) => {}
            Err(refusal) if refusal.code == Code::IllegalMove => {
                let invalid = draw::refusal(&state.now.view);
                self.session.console.say(format!("{invalid} ({refusal})"));
            }
            Err(refusal) => self.session.console.apologise(refusal),
        }
        Ok(())
    }
}

/// Whether a piped line may be carried out while we wait for another person.
fn may_come_early(line: &str, state: &MatchState) -> bool {
    commands::game_entry(line).is_some_and(|entry| match entry.timing {
        Timing::Always => true,
        Timing::InPlay => !state.is_waiting(),
        Timing::OnTurn => false,
    })
}

fn follows_result(line: &str) -> bool {
    commands::game_entry(line).is_some_and(|entry| entry.follows_result)
}

/// Whether it is a run that is on its way to a leaderboard.
fn is_at_stake(state: &MatchState) -> bool {
    state.now.result.is_none() && state.run().is_some_and(|run| run.counts)
}

fn reseat(state: &MatchState, mode: Mode, level: Option<Level>) -> Command {
    if state.info.variant.game().seats() > 1 {
        let level = level.unwrap_or(Level::Random);
        return Command::Seats(mode.seats(state.now.view.seat(), level));
    }
    let who = match mode {
        Mode::HvH => Who::Me,
        Mode::HvR | Mode::RvR => Who::Computer(level.unwrap_or(Level::Best)),
    };
    Command::Seat(Seat::One, who)
}
