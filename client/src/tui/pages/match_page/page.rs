//! The match page's state, and what keys, clicks and the server's answers do to it.

use std::{
    mem,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use parlor_protocol::{
    Command, Event, Id, Level, MatchRequest, Occupant, Request, Seat, Who, permission::Ability,
};

use super::{
    buttons, chat, ending, invitation,
    message::{self, Message},
    mover::{Backlog, Input, Mover},
    panel,
    state::{Sent, Shown, Viewpoint},
    status,
};
use crate::{
    model::{KnownMatch, MatchNews, News},
    tui::{
        boards::{Glide, MoveChooser},
        pages::{
            context::Context,
            help,
            intent::{Intent, Outbox, PageMessage},
            invite,
            page::{Page, Scroll},
            prompts,
            route::{Route, Source},
        },
        widgets::{Answer, Area, Canvas, Dialog, KeyHint},
    },
};

/// How long the TV shows a result.
const TV_LINGER: Duration = Duration::from_secs(4);

pub struct MatchPage {
    id: Id,
    viewpoint: Viewpoint,
    /// The revision of the match that the selection and the hint belong to.
    rev: u32,
    /// The latest requests for positions and for analysis, so that each is made once.
    asked_history: Option<Asked>,
    asked_analysis: Option<Asked>,
    backlog: Backlog,
    /// When the TV moves on from this match, which has ended.
    tv_due: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
struct Asked {
    rev: u32,
    ply: u32,
}

impl MatchPage {
    pub fn new(id: Id, source: Source, cx: &Context) -> Self {
        let known = cx.model.get(id);
        // Player 1's side is the top one, unless that is the user's alone.
        let flipped = known.is_some_and(|known| known.state().seats_of(cx.me()) == [Seat::One]);
        Self {
            id,
            viewpoint: Viewpoint {
                source,
                read_only: known.is_some_and(KnownMatch::is_finished),
                earlier_ply: (source == Source::File).then_some(0),
                chooser: MoveChooser::new(flipped),
                premove: None,
                sent: None,
                glide: Glide::default(),
                level: known.and_then(KnownMatch::level).unwrap_or(Level::Random),
                ending_hidden: false,
                hinting: false,
                evaluating: false,
                focus: None,
            },
            rev: known.map_or(0, |known| known.state().now.rev),
            asked_history: None,
            asked_analysis: None,
            backlog: Backlog::default(),
            tv_due: None,
        }
    }

    /// `None` if the server has put us out of the match.
    fn shown<'a>(&'a self, cx: &'a Context) -> Option<Shown<'a>> {
        Some(Shown {
            cx,
            known: cx.model.get(self.id)?,
            viewpoint: &self.viewpoint,
        })
    }

    fn clear_selection(&mut self) {
        self.viewpoint.chooser.clear();
        self.viewpoint.hinting = false;
    }

    fn mover<'a>(&'a mut self, cx: &'a Context, out: &'a mut Outbox) -> Option<Mover<'a>> {
        Some(Mover {
            cx,
            known: cx.model.get(self.id)?,
            viewpoint: &mut self.viewpoint,
            backlog: &mut self.backlog,
            out,
        })
    }

    /// Returns whether the board has a use for the input.
    fn board_input(&mut self, input: Input, cx: &Context, out: &mut Outbox) -> bool {
        self.mover(cx, out)
            .is_some_and(|mut mover| mover.input(input))
    }

    /// Puts away whatever is half done or in the way. Returns whether there was anything.
    fn cancel(&mut self) -> bool {
        let viewpoint = &mut self.viewpoint;
        let had_something = viewpoint.focus.take().is_some()
            | viewpoint.premove.take().is_some()
            | viewpoint.chooser.has_selection()
            | self.backlog.is_walking();
        self.backlog.stop_walking();
        self.clear_selection();
        had_something
    }

    /// Asks for the positions and the analysis that the page lacks.
    fn fetch(&mut self, known: &KnownMatch, out: &mut Outbox) {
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
        let viewpoint = &self.viewpoint;
        let ply = viewpoint.earlier_ply.unwrap_or(known.state().now.ply);
        let wants_analysis = viewpoint.evaluating || viewpoint.hinting;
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
        let mut parts = vec![info.variant.title().to_owned()];
        if self.viewpoint.source == Source::Tv {
            parts.insert(0, "TV".into());
        }
        if !info.private {
            parts.push(self.id.to_string());
        }
        if known.state().is_between_people() && self.viewpoint.source != Source::File {
            let now = &known.state().now;
            let is_rated = now.rated || now.rating_changes.is_some();
            parts.push(if is_rated { "rated" } else { "casual" }.into());
        }
        if known.state().roster.seats.len() == 1 {
            parts.push(format!("actions: {}", known.state().now.ply));
        }
        parts.join(" · ")
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let Some(shown) = self.shown(cx) else {
            return Vec::new();
        };
        let controls = shown.with_board(|board| board.controls());
        let mut hints = Vec::new();
        let is_seated = shown.has_controls() && !shown.state().seats_of(cx.me()).is_empty();
        if is_seated && !shown.known.is_finished() && !shown.is_inviting() {
            hints.push(KeyHint::new(controls.keys, controls.meaning));
            if !shown.is_solo() {
                hints.push(KeyHint::clickable(":", "notation", Message::TypeMove));
            }
        }
        if controls.can_flip {
            hints.push(KeyHint::clickable("v", "flip", Message::Flip));
        }
        hints.push(KeyHint::new("Tab", "buttons"));
        hints.push(KeyHint::new(", .", "step").spare());
        if shown.may(Ability::Chat) {
            hints.push(KeyHint::clickable("/", "chat", Message::Chat));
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
        canvas.nested(message::pick, |canvas| shown.draw_board(canvas, board));
        ending::draw(canvas, board, shown);
        status::draw(canvas, area.foot(1), shown);
    }

    fn key(&mut self, mut key: KeyCode, cx: &Context, out: &mut Outbox) {
        if let KeyCode::Char(letter) = &mut key {
            letter.make_ascii_lowercase();
        }
        let Some(shown) = self.shown(cx) else {
            return out.push(Intent::Back);
        };
        let pressable = buttons::pressable(shown);
        let focus = pressable
            .iter()
            .position(|intent| Some(intent) == self.viewpoint.focus.as_ref());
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
            // After the last button, the focus goes back to the board.
            KeyCode::Tab => {
                let next = focus.map_or(0, |focus| focus + 1);
                self.viewpoint.focus = pressable.get(next).cloned();
            }
            KeyCode::BackTab => {
                let before = &pressable[..focus.unwrap_or(pressable.len())];
                self.viewpoint.focus = before.last().cloned();
            }
            _ => {
                self.viewpoint.focus = None;
                let is_used = self.board_input(Input::Key(key), cx, out);
                if !is_used && key == KeyCode::Char('q') {
                    out.push(Intent::Back);
                }
            }
        }
    }

    fn paste(&mut self, text: &str, cx: &Context, out: &mut Outbox) {
        if let Some(shown) = self.shown(cx).filter(|shown| !shown.is_solo()) {
            ask_move(shown.known, text.trim(), cx, out);
        }
    }

    fn scroll(&mut self, scroll: Scroll, cx: &Context, out: &mut Outbox) {
        let key = match scroll {
            Scroll::Up => KeyCode::PageUp,
            Scroll::Down => KeyCode::PageDown,
        };
        self.key(key, cx, out);
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.viewpoint.chooser.hide_cursor();
        self.viewpoint.focus = None;
    }

    fn update(&mut self, message: &PageMessage, cx: &Context, out: &mut Outbox) {
        invite::update(message, out);
        let (Some(&message), Some(known)) = (message.get(), cx.model.get(self.id)) else {
            return;
        };
        let last = known.state().now.ply;
        let viewpoint = &mut self.viewpoint;
        match message {
            Message::Pick(spot) => {
                self.board_input(Input::Pick(spot), cx, out);
            }
            Message::ShowPly(ply) => {
                let has_arrived = (ply as usize) < known.plies().len();
                let before = viewpoint.earlier_ply.unwrap_or(last);
                viewpoint.earlier_ply = (ply < last && has_arrived).then_some(ply);
                viewpoint.ending_hidden = true;
                viewpoint.glide = if ply == before + 1 && ply <= last {
                    cx.glide()
                } else {
                    Glide::default()
                };
                self.clear_selection();
            }
            Message::ShowLive => {
                viewpoint.earlier_ply = None;
                self.clear_selection();
            }
            Message::Flip => viewpoint.chooser.flip(),
            Message::ToggleHint => viewpoint.hinting = !viewpoint.hinting,
            Message::ToggleEvaluation => viewpoint.evaluating = !viewpoint.evaluating,
            Message::HideEnding => viewpoint.ending_hidden = true,
            Message::AskLevel => out.ask(ask_level()),
            Message::SetLevel(level) => {
                viewpoint.level = level;
                let is_computer = |seat| {
                    known
                        .state()
                        .occupant(seat)
                        .and_then(Occupant::level)
                        .is_some()
                };
                if Seat::ALL.into_iter().any(is_computer) {
                    let who = |seat| {
                        if is_computer(seat) {
                            Who::Computer(level)
                        } else {
                            Who::Me
                        }
                    };
                    out.push(Intent::command(self.id, Command::Seats(Seat::ALL.map(who))));
                }
            }
            Message::TypeMove => ask_move(known, "", cx, out),
            Message::Chat => match cx.model.check(self.id, Ability::Chat) {
                _ if viewpoint.source == Source::File => {}
                Ok(()) => out.ask(prompts::chat(self.id)),
                Err(refusal) => out.warn(format!("Sorry, {refusal}.")),
            },
        }
        self.refresh(cx, out);
    }

    fn enter(&mut self, cx: &Context, out: &mut Outbox) {
        self.refresh(cx, out);
    }

    fn close(&mut self, cx: &Context, out: &mut Outbox) {
        if self.viewpoint.source != Source::File
            && let Some(leave) = cx.model.step_out(self.id).or(cx.model.pause(self.id))
        {
            out.send(leave);
        }
    }

    /// Lets the input that waited for a move's answer go on.
    fn reply(&mut self, request: &Request, _reply: &Event, cx: &Context, out: &mut Outbox) {
        if let Request::Match(id, MatchRequest::Command(Command::Move { .. })) = request
            && *id == self.id
        {
            self.refresh(cx, out);
            if let Some(mut mover) = self.mover(cx, out) {
                mover.answered();
            }
        }
    }

    fn news(&mut self, news: &News, cx: &Context, _out: &mut Outbox) {
        let viewpoint = &mut self.viewpoint;
        match news {
            News::Match(id, MatchNews::Moved { .. })
                if *id == self.id && viewpoint.earlier_ply.is_none() =>
            {
                viewpoint.glide = cx.glide();
            }
            News::Match(id, MatchNews::Rewound | MatchNews::SeatsChanged) if *id == self.id => {
                viewpoint.premove = None
            }
            _ => {}
        }
    }

    fn is_asking(&self, cx: &Context) -> bool {
        self.shown(cx).and_then(buttons::accept).is_some()
    }

    fn refresh(&mut self, cx: &Context, out: &mut Outbox) {
        let Some(known) = cx.model.get(self.id) else {
            return;
        };
        let now = &known.state().now;
        if mem::replace(&mut self.rev, now.rev) != now.rev {
            // What was refused, or half chosen as a premove, is judged again in the new position.
            out.withdraw_warning();
            self.viewpoint.hinting = false;
            if self.viewpoint.sent.is_none() && known.state().awaits(cx.me()) {
                self.viewpoint.chooser.carry_over(&now.view);
            } else {
                self.viewpoint.chooser.clear();
            }
        }
        let viewpoint = &mut self.viewpoint;
        let level = known.state().roster.seats.iter().find_map(Occupant::level);
        viewpoint.level = level.unwrap_or(viewpoint.level);
        viewpoint.ending_hidden &= known.is_finished();
        viewpoint.premove.take_if(|_| known.is_finished());
        let has_coach = cx.model.may(self.id, Ability::Analyse);
        viewpoint.earlier_ply = viewpoint.earlier_ply.filter(|&ply| ply < now.ply);
        viewpoint.read_only &= known.is_finished();
        viewpoint.evaluating &= has_coach;
        viewpoint.hinting &= has_coach;
        self.fetch(known, out);
        if let Some(mut mover) = self.mover(cx, out) {
            mover.go_on();
        }

        if self.viewpoint.source == Source::Tv && known.is_finished() {
            let due = *self.tv_due.get_or_insert(cx.now + TV_LINGER);
            if due <= cx.now {
                out.push(Route::Tv);
            }
        } else {
            self.tv_due = None;
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let known = cx.model.get(self.id)?;
        let viewpoint = &self.viewpoint;
        let overdue = viewpoint
            .sent
            .map(Sent::overdue)
            .filter(|&due| due > cx.now);
        let changes = [
            self.tv_due,
            overdue,
            viewpoint.glide.next_frame(cx.now),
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
    let back = Message::ShowPly(shown.ply().saturating_sub(1));
    let on = Message::ShowPly(shown.ply() + 1);
    let is_finished = shown.known.is_finished();
    let press = |intent: Intent| pressable.contains(&intent).then_some(intent);
    let message = match key {
        KeyCode::Char(',') | KeyCode::PageUp => back,
        KeyCode::Char('.') | KeyCode::PageDown => on,
        KeyCode::Char(':') => Message::TypeMove,
        KeyCode::Left if is_finished => back,
        KeyCode::Right if is_finished => on,
        KeyCode::Home => Message::ShowPly(0),
        KeyCode::End => Message::ShowLive,
        KeyCode::Char('/') => Message::Chat,
        KeyCode::Esc if shown.announced_result().is_some() => Message::HideEnding,
        KeyCode::Char('z') => return press(buttons::undo(shown).target),
        KeyCode::Char('!') => return press(Message::ToggleHint.into()),
        KeyCode::Char('=') => return press(Message::ToggleEvaluation.into()),
        KeyCode::Char('y') => return buttons::accept(shown),
        KeyCode::Char('n') => {
            return buttons::accept(shown).map(|_| shown.command(Command::Decline));
        }
        _ => return None,
    };
    Some(message.into())
}

/// Opens the line for a move in players' notation, with `text` in it.
fn ask_move(known: &KnownMatch, text: &str, cx: &Context, out: &mut Outbox) {
    match cx.model.check(known.id(), Ability::Move) {
        Ok(()) => {
            let mut dialog = prompts::typed_move(known.id(), known.state().now.rev);
            dialog.paste(text);
            out.ask(dialog);
        }
        Err(refusal) => out.warn(format!("Sorry, {refusal}.")),
    }
}

fn ask_level() -> Dialog<Intent> {
    let mut dialog = Dialog::new(
        "Level",
        ["How well should the computer play? 1 to 5 choose, weakest first."],
    );
    for (level, key) in Level::ALL.into_iter().zip(["1", "2", "3", "4", "5"]) {
        dialog = dialog.button(
            level.as_str(),
            key,
            Answer::Given(Message::SetLevel(level).into()),
        );
    }
    dialog
}
