//! The match page's state, and what keys, clicks and the server's answers do to it.

use std::{mem, time::Instant};

use crossterm::event::KeyCode;
use parlor_protocol::{
    Command, Event, Id, Level, LobbyRequest, MatchEvent, MatchRequest, Occupant, Request,
    TournamentCommand, TournamentRequest, permission::Ability,
};

use super::{
    buttons, chat, ending, invitation,
    move_input::{BoardEvent, MoveInput, PendingInput},
    panel, run,
    state::{Sent, Shown, UiState},
    status,
};
use crate::{
    model::{KnownMatch, MatchNews, News, TvTimer},
    tui::{
        boards::{Animation, MoveChooser},
        pages::{
            complaints,
            context::Context,
            help,
            intent::{Intent, Intents, Message, WrongPage},
            page::{Page, Scroll},
            prompts,
            route::{Origin, Route},
        },
        widgets::{Area, Canvas, Dialog, KeyHint, lower, tabbed},
    },
    words,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MatchMessage {
    /// Shows the position after this many plies.
    ShowPly(u32),
    ShowLive,
    Flip,
    ToggleHint,
    ToggleEvaluation,
    Chat,
    /// Offers to report the match, or to block someone in it.
    Complain,
    TypeMove,
    HideEnding,
}

pub struct MatchPage {
    id: Id,
    ui: UiState,
    /// The revision of the match that the selection and the hint belong to.
    rev: u32,
    /// The latest requests for positions and for analysis, so that each is made once.
    asked_history: Option<Asked>,
    asked_analysis: Option<Asked>,
    /// The user has stepped to this position, and it has yet to arrive.
    awaited_ply: Option<u32>,
    pending: PendingInput,
    tv_timer: TvTimer,
    /// The match's tournament, if this page has asked to follow it.
    followed: Option<Id>,
}

#[derive(Clone, Copy, PartialEq)]
struct Asked {
    rev: u32,
    ply: u32,
}

impl MatchPage {
    pub fn new(id: Id, origin: Origin, cx: &Context) -> Self {
        let known = cx.model.get(id);
        let mut chooser = MoveChooser::new(cx.naming());
        if let Some(&[own]) = known.map(|it| it.state().seats_of(cx.me())).as_deref() {
            chooser.face(Some(own));
        }
        Self {
            id,
            ui: UiState {
                origin,
                read_only: known.is_some_and(KnownMatch::is_finished),
                earlier_ply: (origin == Origin::File).then_some(0),
                chooser,
                premove: None,
                sent: None,
                animation: Animation::default(),
                level: known.and_then(KnownMatch::level).unwrap_or(Level::Random),
                ending_hidden: false,
                hinting: false,
                evaluating: false,
                focus: None,
            },
            rev: known.map_or(0, |known| known.state().now.rev),
            asked_history: None,
            asked_analysis: None,
            awaited_ply: None,
            pending: PendingInput::default(),
            tv_timer: TvTimer::default(),
            followed: None,
        }
    }

    /// `None` if the server has put us out of the match.
    fn shown<'a>(&'a self, cx: &'a Context) -> Option<Shown<'a>> {
        Some(Shown {
            cx,
            known: cx.model.get(self.id)?,
            ui: &self.ui,
        })
    }

    fn clear_selection(&mut self) {
        self.ui.chooser.clear();
        self.ui.hinting = false;
    }

    fn move_input<'a>(
        &'a mut self,
        cx: &'a Context,
        out: &'a mut Intents,
    ) -> Option<MoveInput<'a>> {
        Some(MoveInput {
            cx,
            known: cx.model.get(self.id)?,
            ui: &mut self.ui,
            pending: &mut self.pending,
            out,
        })
    }

    /// Returns whether the board has a use for the input.
    fn board_input(&mut self, input: BoardEvent, cx: &Context, out: &mut Intents) -> bool {
        self.move_input(cx, out)
            .is_some_and(|mut move_input| move_input.input(input))
    }

    /// Puts away whatever is half done or in the way. Returns whether there was anything.
    fn cancel(&mut self) -> bool {
        let ui = &mut self.ui;
        let had_something = ui.focus.take().is_some()
            | ui.premove.take().is_some()
            | ui.chooser.has_selection()
            | self.pending.is_walking();
        self.pending.stop_walking();
        self.clear_selection();
        had_something
    }

    fn carry_out(&mut self, message: MatchMessage, cx: &Context, out: &mut Intents) {
        let Some(known) = cx.model.get(self.id) else {
            return;
        };
        let last = known.state().now.ply;
        let ui = &mut self.ui;
        match message {
            MatchMessage::ShowPly(ply) if ply < last && ply as usize >= known.plies().len() => {
                self.awaited_ply = Some(ply)
            }
            MatchMessage::ShowPly(ply) => {
                self.awaited_ply = None;
                let before = ui.earlier_ply.unwrap_or(last);
                ui.earlier_ply = (ply < last).then_some(ply);
                ui.ending_hidden = true;
                ui.animation = if ply == before + 1 && ply <= last {
                    cx.animation()
                } else {
                    Animation::default()
                };
                self.clear_selection();
            }
            MatchMessage::ShowLive => {
                self.awaited_ply = None;
                ui.earlier_ply = None;
                self.clear_selection();
            }
            MatchMessage::Flip => ui.chooser.flip(),
            MatchMessage::ToggleHint => ui.hinting = !ui.hinting,
            MatchMessage::ToggleEvaluation => ui.evaluating = !ui.evaluating,
            MatchMessage::HideEnding => ui.ending_hidden = true,
            MatchMessage::Complain if cx.is_shared() => {
                out.push(complaints::about_match(known, cx))
            }
            MatchMessage::Complain => {}
            MatchMessage::TypeMove => ask_move(known, "", cx, out),
            MatchMessage::Chat => match cx.model.check(self.id, Ability::Chat) {
                _ if ui.origin == Origin::File => {}
                Ok(()) => out.push(prompts::chat(self.id)),
                Err(refusal) => out.push(prompts::refused("Chat", &refusal)),
            },
        }
    }

    /// Asks for the positions and the analysis that the page lacks.
    fn fetch(&mut self, known: &KnownMatch, out: &mut Intents) {
        let (id, rev) = (self.id, self.rev);
        let is_new = |latest: &mut Option<Asked>, ply| {
            let asked = Asked { rev, ply };
            latest.replace(asked) != Some(asked)
        };
        if let Some(from) = known.missing()
            && is_new(&mut self.asked_history, from)
        {
            let limit = u32::MAX;
            out.send(Request::Match(id, MatchRequest::History { from, limit }));
        }
        let ui = &self.ui;
        let ply = ui.earlier_ply.unwrap_or(known.state().now.ply);
        let wants_analysis = ui.evaluating || ui.hinting;
        if wants_analysis
            && !known.analyses().contains_key(&ply)
            && is_new(&mut self.asked_analysis, ply)
        {
            let (from, to) = (ply, ply);
            out.send(Request::Match(id, MatchRequest::Analyse { from, to }));
        }
    }
}

impl Page for MatchPage {
    fn title(&self, cx: &Context) -> String {
        let Some(known) = cx.model.get(self.id) else {
            return String::new();
        };
        let info = &known.state().info;
        let mut parts = vec![words::title(known.state()).to_owned()];
        if self.ui.origin == Origin::Tv {
            parts.insert(0, "TV".into());
        }
        if !info.private {
            parts.push(self.id.to_string());
        }
        if known.state().is_between_people() && self.ui.origin != Origin::File {
            let now = &known.state().now;
            let is_rated = now.rated || now.rating_changes.is_some();
            parts.push(words::rated(is_rated).into());
        }
        if let Some(clock) = info.clock.filter(|clock| clock.is_days()) {
            parts.push(words::time_control(clock) + " a turn");
        }
        if info.commentary {
            parts.push("commentary".into());
        }
        if known.state().roster.seats.len() == 1 {
            parts.extend(words::stakes(known.state()).map(String::from));
            parts.push(format!("actions: {}", known.state().now.ply));
        }
        parts.join(" · ")
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let Some(shown) = self.shown(cx) else {
            return Vec::new();
        };
        let controls = shown.with_board(|board| board.keys(cx.naming()));
        let mut hints = Vec::new();
        let is_seated = shown.has_controls() && !shown.state().seats_of(cx.me()).is_empty();
        if is_seated && !shown.known.is_finished() && !shown.is_inviting() {
            hints.push(KeyHint::new(controls.keys, controls.meaning));
            if !shown.is_solo() {
                hints.push(KeyHint::clickable(":", "notation", MatchMessage::TypeMove));
            }
        }
        if controls.can_flip {
            hints.push(KeyHint::clickable("v", "flip", MatchMessage::Flip));
        }
        hints.push(KeyHint::new("Tab", "buttons"));
        hints.push(KeyHint::new(", .", "step").spare());
        if shown.may(Ability::Chat) {
            hints.push(KeyHint::clickable("/", "chat", MatchMessage::Chat));
        }
        if cx.is_shared() {
            hints.push(KeyHint::clickable("#", "report", MatchMessage::Complain).spare());
        }
        hints
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let Some(shown) = self.shown(cx) else {
            return canvas.centred(area, "This match is gone.", cx.theme.strong);
        };
        if shown.is_inviting() && cx.invitation.is_some() {
            let room = area.with_height(area.h - 1);
            canvas.inert(|canvas| shown.draw_board(canvas, room));
            invitation::draw(canvas, room, shown);
            return status::draw(canvas, area.foot(1), shown);
        }
        let margin = i32::from(area.h >= 30);
        let upper = area.with_height(area.h - 1).inset(2 * margin, margin);
        let board = if shown.is_solo() {
            chat::draw_beside(canvas, upper, shown)
        } else {
            let board = upper.with_width(upper.w - (area.w / 4).clamp(25, 42));
            panel::draw(canvas, upper.right_of(board.right()), shown);
            board.with_width(board.w - margin)
        };
        canvas.nested(Intent::from, |canvas| shown.draw_board(canvas, board));
        ending::draw(canvas, board, shown);
        status::draw(canvas, area.foot(1), shown);
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        let key = lower(key);
        let Some(shown) = self.shown(cx) else {
            return out.push(Intent::Back);
        };
        let pressable = buttons::pressable(shown);
        let focus = pressable
            .iter()
            .position(|intent| Some(intent) == self.ui.focus.as_ref());
        if let (KeyCode::Enter | KeyCode::Char(' '), Some(focus)) = (key, focus) {
            return out.push(pressable[focus].clone());
        }
        if let Some(intent) = shortcut(key, shown, &pressable) {
            return out.push(intent);
        }
        match key {
            KeyCode::Esc => {
                if !self.cancel() {
                    out.push(Intent::Back);
                }
            }
            KeyCode::Tab | KeyCode::BackTab => {
                self.ui.focus = tabbed(&pressable, focus, key).cloned()
            }
            _ => {
                self.ui.focus = None;
                let is_used = self.board_input(BoardEvent::Key(key), cx, out);
                if !is_used && key == KeyCode::Char('q') {
                    out.push(Intent::Back);
                }
            }
        }
    }

    fn paste(&mut self, text: &str, cx: &Context, out: &mut Intents) {
        if let Some(shown) = self.shown(cx).filter(|shown| !shown.is_solo()) {
            ask_move(shown.known, text.trim(), cx, out);
        }
    }

    fn scroll(&mut self, scroll: Scroll, cx: &Context, out: &mut Intents) {
        let key = match scroll {
            Scroll::Up => KeyCode::PageUp,
            Scroll::Down => KeyCode::PageDown,
        };
        self.key(key, cx, out);
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.ui.chooser.hide_cursor();
        self.ui.focus = None;
    }

    fn update(
        &mut self,
        message: Message,
        cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        match message {
            Message::Pick(spot) => {
                self.board_input(BoardEvent::Pick(spot), cx, out);
            }
            Message::Match(message) => self.carry_out(message, cx, out),
            _ => return Err(WrongPage),
        }
        self.refresh(cx, out);
        Ok(())
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        // An entrant is told of their tournament unasked.
        let is_told = |id: &Id| {
            cx.model
                .tournament(*id)
                .is_some_and(|it| it.has_entered(cx.me()))
        };
        let tournament = cx
            .model
            .get(self.id)
            .and_then(|it| it.state().info.tournament);
        self.followed = tournament.filter(|id| !is_told(id));
        if let Some(id) = self.followed {
            let follow = TournamentRequest::Command(id, TournamentCommand::Follow);
            out.push(Intent::Quietly(follow.into()));
        }
        self.refresh(cx, out);
    }

    fn close(&mut self, cx: &Context, out: &mut Intents) {
        if let Some(id) = self.followed {
            out.send(TournamentRequest::Command(id, TournamentCommand::Unfollow));
        }
        if self.ui.origin != Origin::File
            && let Some(leave) = cx.model.step_out(self.id).or(cx.model.pause(self.id))
        {
            out.send(leave);
        }
    }

    fn reply(&mut self, request: &Request, reply: &Event, cx: &Context, out: &mut Intents) {
        match (request, reply) {
            (Request::Lobby(LobbyRequest::Tv), Event::Match(MatchEvent::Snapshot(state)))
                if state.id() != self.id =>
            {
                out.push(Route::Match(state.id(), Origin::Tv));
            }
            _ if request.match_id() != Some(self.id) => {}
            // The input that waited for this answer goes on.
            (Request::Match(_, MatchRequest::Command(Command::Move { .. })), _) => {
                self.refresh(cx, out);
                if let Some(mut move_input) = self.move_input(cx, out) {
                    move_input.answered();
                }
            }
            // The coach has said why not, and is not asked again with each move.
            (Request::Match(_, MatchRequest::Analyse { .. }), Event::Error(_)) => {
                (self.ui.evaluating, self.ui.hinting) = (false, false);
                self.asked_analysis = None;
            }
            _ => {}
        }
    }

    fn news(&mut self, news: &News, cx: &Context, _out: &mut Intents) {
        let ui = &mut self.ui;
        match news {
            News::Match(id, MatchNews::Moved { .. })
                if *id == self.id && ui.earlier_ply.is_none() =>
            {
                ui.animation = cx.animation();
            }
            News::Match(id, MatchNews::Rewound | MatchNews::SeatsChanged) if *id == self.id => {
                ui.premove = None
            }
            _ => {}
        }
    }

    fn is_asking(&self, cx: &Context) -> bool {
        self.shown(cx).and_then(buttons::accept).is_some()
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        let Some(known) = cx.model.get(self.id) else {
            return;
        };
        if let Some(ply) = self.awaited_ply.take() {
            self.carry_out(MatchMessage::ShowPly(ply), cx, out);
        }
        let now = &known.state().now;
        if mem::replace(&mut self.rev, now.rev) != now.rev {
            // What was refused, or half chosen as a premove, is judged again in the new position.
            out.push(Intent::WithdrawWarning);
            // In a run, hints stay on until they are turned off.
            self.ui.hinting &= now.run.is_some() && now.result.is_none();
            if self.ui.sent.is_none() && known.state().awaits(cx.me()) {
                self.ui.chooser.carry_over(&now.view);
            } else {
                self.ui.chooser.clear();
            }
        }
        let ui = &mut self.ui;
        let level = known.state().roster.seats.iter().find_map(Occupant::level);
        ui.level = level.unwrap_or(ui.level);
        ui.ending_hidden &= known.is_finished();
        ui.premove.take_if(|_| known.is_finished());
        let has_coach = cx.model.may(self.id, Ability::Analyse);
        ui.earlier_ply = ui.earlier_ply.filter(|&ply| ply < now.ply);
        ui.read_only &= known.is_finished();
        ui.evaluating &= has_coach;
        ui.hinting &= has_coach;
        self.fetch(known, out);
        if let Some(mut move_input) = self.move_input(cx, out) {
            move_input.go_on();
        }

        if self.ui.origin == Origin::Tv && self.tv_timer.moves_on(known, cx.now) {
            out.push(match known.is_finished() {
                true => Route::Tv.into(),
                false => Intent::Quietly(LobbyRequest::Tv.into()),
            });
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let known = cx.model.get(self.id)?;
        let ui = &self.ui;
        let overdue = ui.sent.map(Sent::overdue).filter(|&due| due > cx.now);
        let changes = [
            self.tv_timer.due,
            known
                .state()
                .info
                .tournament
                .and_then(|id| cx.model.tournaments().next_tick(id, cx.now)),
            overdue,
            ui.animation.next_frame(cx.now),
            known.next_tick(cx.now),
        ];
        changes.into_iter().flatten().min()
    }

    fn help(&self, cx: &Context) -> Dialog<Intent> {
        cx.model
            .get(self.id)
            .map_or_else(help::general, help::for_match)
    }
}

/// The keys that are the same in every game. One for a button works only while the button does.
fn shortcut(key: KeyCode, shown: Shown<'_>, pressable: &[Intent]) -> Option<Intent> {
    let back = MatchMessage::ShowPly(shown.ply().saturating_sub(1));
    let on = MatchMessage::ShowPly(shown.ply() + 1);
    let is_finished = shown.known.is_finished();
    let press = |intent: Intent| pressable.contains(&intent).then_some(intent);
    let message = match key {
        KeyCode::Char(',') | KeyCode::PageUp => back,
        KeyCode::Char('.') | KeyCode::PageDown => on,
        KeyCode::Char(':') => MatchMessage::TypeMove,
        KeyCode::Left if is_finished => back,
        KeyCode::Right if is_finished => on,
        KeyCode::Home => MatchMessage::ShowPly(0),
        KeyCode::End => MatchMessage::ShowLive,
        KeyCode::Char('#') => MatchMessage::Complain,
        KeyCode::Char('/') => MatchMessage::Chat,
        KeyCode::Esc if shown.announced_result().is_some() => MatchMessage::HideEnding,
        KeyCode::Char('z') => return press(buttons::undo(shown).target),
        KeyCode::Char('!') if shown.is_solo() => return press(run::hints(shown).target),
        KeyCode::Char('!') => return press(MatchMessage::ToggleHint.into()),
        KeyCode::Char('=') => return press(MatchMessage::ToggleEvaluation.into()),
        KeyCode::Char('y') => return buttons::accept(shown),
        KeyCode::Char('n') => {
            return buttons::accept(shown).map(|_| shown.command(Command::Decline));
        }
        _ => return None,
    };
    Some(message.into())
}

/// Opens the line for a move in players' notation, with `text` in it.
fn ask_move(known: &KnownMatch, text: &str, cx: &Context, out: &mut Intents) {
    match cx.model.check(known.id(), Ability::Move) {
        Ok(()) => {
            let mut dialog = prompts::typed_move(known.id(), known.state().now.rev);
            dialog.paste(text);
            out.push(dialog);
        }
        Err(refusal) => out.push(prompts::refused("Your move", &refusal)),
    }
}
