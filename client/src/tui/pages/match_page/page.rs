//! The match page's state, and what keys, clicks and the server's answers do to it.

use std::{
    mem,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use parlor_protocol::{
    Command, Id, Level, Occupant, OfferKind, Play, Request, Seat, Setup,
    family::{AnyEvent, AnyRequest},
    permission::Ability,
};

use super::{
    buttons, invitation,
    message::{self, Message},
    panel,
    state::{Shown, Viewpoint},
    status,
};
use crate::{
    model::KnownMatch,
    tui::{
        boards::{KeyUse, MoveChooser, Pick, Spot},
        pages::{
            context::{Context, Location},
            help,
            intent::{Intent, Outbox, PageMessage},
            page::{Page, Scroll},
            prompts,
            route::{Route, Source},
        },
        widgets::{Area, Canvas, Dialog, KeyHint},
    },
    words::Mode,
};

/// How many inputs are kept while a move waits for its answer.
const TYPE_AHEAD: usize = 64;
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
    /// While a move is on its way: the input that came after it, so that fast typing loses nothing.
    type_ahead: Option<Vec<BoardInput>>,
    /// When the TV moves on from this match, which has ended.
    tv_due: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
struct Asked {
    rev: u32,
    ply: u32,
}

#[derive(Clone, Copy)]
enum BoardInput {
    Key(KeyCode),
    Pick(Spot),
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
                hinting: false,
                evaluating: false,
                reviewing: false,
                focus: None,
            },
            rev: known.map_or(0, |known| known.state().now.rev),
            asked_history: None,
            asked_analysis: None,
            type_ahead: None,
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

    /// Returns whether the board has a use for the input.
    fn board_input(&mut self, input: BoardInput, cx: &Context, out: &mut Outbox) -> bool {
        if let Some(waiting) = &mut self.type_ahead {
            if waiting.len() < TYPE_AHEAD {
                waiting.push(input);
            }
            return true;
        }
        let Some(known) = cx.model.get(self.id) else {
            return false;
        };
        let (view, _) = known.at(self.viewpoint.earlier_ply);
        let spot = match input {
            BoardInput::Pick(spot) => spot,
            BoardInput::Key(key) => match self.viewpoint.chooser.key(view, key) {
                KeyUse::Picks(spot) => spot,
                KeyUse::Used => return true,
                KeyUse::Unused => return false,
            },
        };
        self.pick(spot, known, cx, out);
        true
    }

    fn pick(&mut self, spot: Spot, known: &KnownMatch, cx: &Context, out: &mut Outbox) {
        if let Some(shown) = self.shown(cx).filter(|shown| !shown.may_move()) {
            out.warn(status::why_no_move(shown));
            return self.viewpoint.chooser.refuse(spot);
        }
        let now = &known.state().now;
        match self.viewpoint.chooser.pick(&now.view, spot) {
            Pick::Partial => {}
            Pick::Refused(why) => out.warn(why),
            Pick::Move(action) => {
                self.clear_selection();
                self.type_ahead = Some(Vec::new());
                let (play, rev) = (Play::Action(action), Some(now.rev));
                out.push(Intent::command(self.id, Command::Move { play, rev }));
            }
        }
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
            out.send(Request::History {
                id,
                from,
                limit: u32::MAX,
            });
        }
        let viewpoint = &self.viewpoint;
        let ply = viewpoint.earlier_ply.unwrap_or(known.state().now.ply);
        let wants_analysis = (viewpoint.evaluating || viewpoint.hinting) && !viewpoint.reviewing;
        if wants_analysis
            && !known.analyses().contains_key(&ply)
            && is_new(&mut self.asked_analysis, ply)
        {
            out.send(Request::Analyse {
                id,
                from: ply,
                to: ply,
            });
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
        parts.join(" · ")
    }

    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>> {
        let Some(shown) = self.shown(cx) else {
            return Vec::new();
        };
        let controls = shown.board().controls();
        let mut hints = vec![KeyHint::new(controls.keys, controls.meaning)];
        if controls.can_flip {
            hints.push(KeyHint::clickable("v", "flip", Message::Flip));
        }
        hints.push(KeyHint::new("Tab", "buttons"));
        hints.push(KeyHint::new(", .", "step"));
        if shown.may(Ability::Chat) {
            hints.push(KeyHint::clickable("/", "chat", Message::Chat));
        }
        hints
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let Some(shown) = self.shown(cx) else {
            return canvas.centred(area, "This match is gone.", cx.theme.strong);
        };
        let upper = area.with_height(area.h - 1);
        let board = upper.with_width(area.w - (area.w / 4).clamp(25, 40));
        canvas.nested(message::pick, |canvas| shown.diagram().draw(canvas, board));
        panel::draw(canvas, upper.right_of(board.right()), shown);
        invitation::draw(canvas, board, shown);
        status::draw(canvas, area.row(upper.h), shown);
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
            KeyCode::Esc if focus.is_none() && !self.viewpoint.chooser.has_selection() => {
                out.push(Intent::Back);
            }
            KeyCode::Esc => {
                self.viewpoint.focus = None;
                self.clear_selection();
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
                let is_used = self.board_input(BoardInput::Key(key), cx, out);
                if !is_used && key == KeyCode::Char('q') {
                    out.push(Intent::Back);
                }
            }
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
        let (Some(&message), Some(known)) = (message.get(), cx.model.get(self.id)) else {
            return;
        };
        let last = known.state().now.ply;
        let viewpoint = &mut self.viewpoint;
        match message {
            Message::Pick(spot) => {
                self.board_input(BoardInput::Pick(spot), cx, out);
            }
            Message::ShowPly(ply) => {
                let has_arrived = (ply as usize) < known.plies().len();
                viewpoint.earlier_ply = (ply < last && has_arrived).then_some(ply);
                self.clear_selection();
            }
            Message::ShowLive => {
                viewpoint.earlier_ply = None;
                self.clear_selection();
            }
            Message::Flip => viewpoint.chooser.flip(),
            Message::ToggleHint => viewpoint.hinting = !viewpoint.hinting,
            Message::ToggleEvaluation => viewpoint.evaluating = !viewpoint.evaluating,
            Message::Review => {
                viewpoint.reviewing = true;
                viewpoint.evaluating = true;
                viewpoint.focus = None;
                out.send(Request::Analyse {
                    id: self.id,
                    from: 0,
                    to: last,
                });
            }
            Message::PlayOn => out.send(play_on(known, viewpoint.earlier_ply, cx)),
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
            && let Some(leave) = cx.model.step_out(self.id)
        {
            out.send(leave);
        }
    }

    /// Lets the input that waited for a move's answer go on.
    fn reply(&mut self, request: &AnyRequest, _reply: &AnyEvent, cx: &Context, out: &mut Outbox) {
        if let AnyRequest::Core(Request::Match(id, Command::Move { .. })) = request
            && *id == self.id
        {
            self.refresh(cx, out);
            for input in self.type_ahead.take().unwrap_or_default() {
                self.board_input(input, cx, out);
            }
        }
    }

    fn refresh(&mut self, cx: &Context, out: &mut Outbox) {
        let Some(known) = cx.model.get(self.id) else {
            return;
        };
        let now = &known.state().now;
        if mem::replace(&mut self.rev, now.rev) != now.rev {
            self.clear_selection();
        }
        let viewpoint = &mut self.viewpoint;
        let has_coach = cx.model.may(self.id, Ability::Analyse);
        viewpoint.earlier_ply = viewpoint.earlier_ply.filter(|&ply| ply < now.ply);
        viewpoint.read_only &= known.is_finished();
        viewpoint.reviewing &= known.is_finished();
        viewpoint.evaluating &= has_coach;
        viewpoint.hinting &= has_coach;
        self.fetch(known, out);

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
        self.tv_due.or_else(|| {
            let left = known.time_left_ms(known.state().ticking()?, cx.now)?;
            let to_next_second = left.checked_sub(1)? % 1000 + 1;
            Some(cx.now + Duration::from_millis(to_next_second.into()))
        })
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
        KeyCode::Left if is_finished => back,
        KeyCode::Right if is_finished => on,
        KeyCode::Home => Message::ShowPly(0),
        KeyCode::End => Message::ShowLive,
        KeyCode::Char('/') => Message::Chat,
        KeyCode::Char('z') => return press(shown.command(Command::Propose(OfferKind::Undo))),
        KeyCode::Char('!') => return press(Message::ToggleHint.into()),
        KeyCode::Char('=') => return press(Message::ToggleEvaluation.into()),
        KeyCode::Char('y') => return buttons::accept(shown),
        _ => return None,
    };
    Some(message.into())
}

/// A new game from the position after `ply`, with the user on the side that is to move.
fn play_on(known: &KnownMatch, ply: Option<u32>, cx: &Context) -> Request {
    let state = known.state();
    let (view, _) = known.at(ply);
    let level = state.roster.seats.iter().find_map(Occupant::level);
    let seats = Mode::HvR.seats(view.seat(), level.unwrap_or(Level::Hard));
    let mut setup = Setup::new(state.info.variant).seated(seats);
    setup.position = Some(view.position());
    setup.private = cx.location == Location::Local;
    Request::Create(setup.into())
}
