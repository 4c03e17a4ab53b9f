//! The match screen's state, and what keys and clicks do to it.

mod grid;
mod morris;
mod onitama;
mod panel;
mod status;
mod tribe;

use std::collections::VecDeque;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Action, Command, Game, Id, Level, Name, Note, OfferKind, Request, Seat, Setup, View, Who,
};

use super::{
    act::{Act, PlayAct},
    app::{App, Place, Screen},
    canvas::{Area, Button, Canvas},
    dialog::Field,
    draw::KeyHint,
    sheet::Sheet,
};

/// How many inputs are kept while a move waits for its answer.
const TYPE_AHEAD: usize = 64;

/// What the player has picked on the way to a move. It goes when the position changes.
#[derive(Debug, Clone, Copy, Default)]
struct Picked {
    piece: Option<PlayAct>,
    card: Option<parlor_protocol::onitama::Card>,
    /// A destination that both cards reach.
    ambiguous: Option<parlor_protocol::onitama::Square>,
    invalid: Option<PlayAct>,
    hint: bool,
}

pub struct Play {
    pub id: Id,
    pub tv: bool,
    /// `None` for the live position.
    viewing: Option<u32>,
    /// Row and column on the screen; hidden until an arrow is pressed.
    cursor: Option<Cell>,
    picked: Picked,
    picked_at_rev: u32,
    flipped: bool,
    evaluating: bool,
    reviewing: bool,
    /// The button that Tab has reached.
    focus: Option<Act>,
    /// The latest requests for positions and for analysis, so that each is made once.
    asked_history: Option<(u32, u32)>,
    asked_analysis: Option<(u32, u32)>,
    /// A move is on its way, and these came after it.
    ahead: Option<VecDeque<Typed>>,
}

enum Typed {
    Key(KeyCode),
    Act(PlayAct),
}

/// What a game's picture and its handling of input both need.
struct Context<'a> {
    play: &'a Play,
    sheet: &'a Sheet,
    me: &'a Name,
    view: &'a View,
    notes: &'a [Note],
    ply: u32,
    /// The user can act in the position shown.
    active: bool,
}

/// A row and a column of the board as it is shown, or a step between two such places.
type Cell = (i32, i32);

/// What a key does on the board.
enum Keyed {
    Act(PlayAct),
    Cursor(Cell),
}

/// What a pick leads to.
enum Picking {
    Picked(Picked),
    Move(Action),
    Invalid(String),
}

impl Play {
    pub fn new(sheet: &Sheet, me: &Name, tv: bool) -> Self {
        Self {
            id: sheet.state.id(),
            tv,
            viewing: None,
            cursor: None,
            picked: Picked::default(),
            picked_at_rev: sheet.state.now.rev,
            // Player 1's side is the top one, unless that is the user's alone.
            flipped: sheet.state.seats_of(me) == [Seat::One],
            evaluating: false,
            reviewing: false,
            focus: None,
            asked_history: None,
            asked_analysis: None,
            ahead: None,
        }
    }

    pub fn use_mouse(&mut self) {
        (self.cursor, self.focus) = (None, None);
    }
}

impl<'a> Context<'a> {
    fn new(play: &'a Play, sheet: &'a Sheet, me: &'a Name) -> Self {
        let (view, notes) = sheet.at(play.viewing);
        let ply = play.viewing.unwrap_or(sheet.state.now.ply);
        Self {
            play,
            sheet,
            me,
            view,
            notes,
            ply,
            active: play.viewing.is_none() && sheet.state.awaits(me),
        }
    }

    /// The coach's action for the position shown, when it has been asked for.
    fn advice(&self) -> Option<Action> {
        self.sheet
            .analyses
            .get(&self.ply)
            .filter(|_| self.play.picked.hint)?
            .best
    }

    fn command(&self, command: Command) -> Act {
        Act::Send(Request::Match(self.play.id, command))
    }

    fn is_focused(&self, button: &Button) -> bool {
        self.play.focus.as_ref() == Some(&button.act)
    }

    /// A key that is not the same in every game.
    fn board_key(&self, key: KeyCode) -> Option<Keyed> {
        let heading = match key {
            KeyCode::Up => Some((-1, 0)),
            KeyCode::Down => Some((1, 0)),
            KeyCode::Left => Some((0, -1)),
            KeyCode::Right => Some((0, 1)),
            _ => None,
        };
        match self.view {
            View::Morris(scene) => morris::key(self, scene, key, heading),
            View::Onitama(scene) => onitama::key(self, scene, key, heading),
            View::Tribe(scene) => tribe::key(scene, key).map(Keyed::Act),
        }
    }

    fn pick(&self, act: PlayAct) -> Picking {
        match (self.view, act) {
            _ if self.play.viewing.is_some() => {
                Picking::Invalid("This is an earlier position. End returns to the live one.".into())
            }
            _ if !self.active => Picking::Invalid(status::why_inactive(self)),
            (_, PlayAct::Action(action)) => Picking::Move(action),
            (View::Morris(scene), PlayAct::Point(point)) => {
                morris::pick(self.play.picked, scene, point)
            }
            (View::Onitama(scene), PlayAct::Square(square)) => {
                onitama::pick_square(self.play.picked, scene, square)
            }
            (View::Onitama(scene), PlayAct::Card(card)) => {
                onitama::pick_card(self.play.picked, scene, card)
            }
            _ => Picking::Picked(self.play.picked),
        }
    }
}

impl App {
    fn context(&self) -> Option<Context<'_>> {
        self.playing()
            .map(|(play, sheet)| Context::new(play, sheet, &self.me))
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if let Screen::Play(play) = &mut self.screen {
            Some(play)
        } else {
            None
        }
    }

    /// Keeps board input that comes before the last move's answer, so that fast typing loses nothing.
    fn defer(&mut self, typed: Typed) -> bool {
        let ahead = self.play_mut().and_then(|play| play.ahead.as_mut());
        ahead
            .map(|ahead| ahead.extend((ahead.len() < TYPE_AHEAD).then_some(typed)))
            .is_some()
    }

    pub(super) fn play_key(&mut self, key: KeyCode) -> Option<Act> {
        let key = if let KeyCode::Char(letter) = key {
            KeyCode::Char(letter.to_ascii_lowercase())
        } else {
            key
        };
        let Some(cx) = self.context() else {
            return Some(Act::Back);
        };
        let mut buttons: Vec<Act> = status::buttons(&cx, &self.visit)
            .into_iter()
            .chain(panel::buttons(&cx, &self.visit).concat())
            .filter(Button::is_usable)
            .map(|button| button.act)
            .collect();
        let focus = cx
            .play
            .focus
            .clone()
            .filter(|focus| buttons.contains(focus));
        let offered = |act: Act| buttons.contains(&act).then_some(act);
        let has_pick = cx.play.picked.piece.is_some() || cx.play.picked.card.is_some();
        let view = |ply: u32| Some(PlayAct::View(ply).into());
        match key {
            KeyCode::Enter | KeyCode::Char(' ') if focus.is_some() => return focus,
            KeyCode::Char(',') | KeyCode::PageUp => return view(cx.ply.saturating_sub(1)),
            KeyCode::Char('.') | KeyCode::PageDown => return view(cx.ply + 1),
            KeyCode::Left if cx.sheet.state.turn().is_none() => {
                return view(cx.ply.saturating_sub(1));
            }
            KeyCode::Right if cx.sheet.state.turn().is_none() => return view(cx.ply + 1),
            KeyCode::Home => return view(0),
            KeyCode::End => return view(u32::MAX),
            KeyCode::Char('/') => return Some(Act::Ask(Field::Chat(cx.play.id))),
            KeyCode::Char('z') => return offered(cx.command(Command::Propose(OfferKind::Undo))),
            KeyCode::Char('!') => return offered(PlayAct::Hint.into()),
            KeyCode::Char('=') => return offered(PlayAct::Evaluate.into()),
            KeyCode::Char('y') => {
                let offer = cx
                    .sheet
                    .state
                    .offer
                    .as_ref()
                    .filter(|offer| offer.from != self.me)?;
                return offered(cx.command(Command::Propose(offer.kind)));
            }
            KeyCode::Esc if focus.is_none() && !has_pick => return Some(Act::Back),
            KeyCode::Esc => {
                let play = self.play_mut()?;
                (play.focus, play.picked) = (None, Picked::default());
            }
            KeyCode::Tab | KeyCode::BackTab => {
                if key == KeyCode::BackTab {
                    buttons.reverse();
                }
                // An offer's Accept is also a button of the panel, and is visited once.
                let firsts = buttons
                    .iter()
                    .enumerate()
                    .filter(|&(place, act)| !buttons[..place].contains(act));
                let buttons: Vec<Act> = firsts.map(|(_, act)| act.clone()).collect();
                let next = focus
                    .and_then(|focus| buttons.iter().position(|act| *act == focus))
                    .map_or(0, |place| place + 1);
                self.play_mut()?.focus = buttons.into_iter().nth(next);
            }
            _ => {
                if self.defer(Typed::Key(key)) {
                    return None;
                }
                let keyed = self.context()?.board_key(key);
                let play = self.play_mut()?;
                play.focus = None;
                match keyed {
                    Some(Keyed::Act(act)) => return Some(act.into()),
                    Some(Keyed::Cursor(cell)) => play.cursor = Some(cell),
                    None => return (key == KeyCode::Char('q')).then_some(Act::Back),
                }
            }
        }
        None
    }

    pub(super) fn play_act(&mut self, act: PlayAct) {
        let is_pick = matches!(
            act,
            PlayAct::Point(_) | PlayAct::Square(_) | PlayAct::Card(_) | PlayAct::Action(_)
        );
        if is_pick && self.defer(Typed::Act(act)) {
            return;
        }
        let Some(cx) = self.context() else { return };
        let (id, rev, last) = (cx.play.id, cx.sheet.state.now.rev, cx.sheet.state.now.ply);
        let (known, picking) = (cx.sheet.plies.len() as u32, is_pick.then(|| cx.pick(act)));
        let sequel =
            (act == PlayAct::PlayOn).then(|| play_on(&cx, self.visit.place == Place::Local));
        let Some(play) = self.play_mut() else { return };
        match (act, picking) {
            (_, Some(Picking::Picked(picked))) => {
                play.picked = Picked {
                    invalid: None,
                    ..picked
                }
            }
            (_, Some(Picking::Invalid(why))) => {
                play.picked = Picked {
                    invalid: Some(act),
                    ambiguous: None,
                    ..play.picked
                };
                self.warn(why);
            }
            (_, Some(Picking::Move(action))) => {
                (play.picked, play.ahead) = (Picked::default(), Some(VecDeque::new()));
                self.send(Request::Match(
                    id,
                    Command::Move {
                        play: parlor_protocol::Play::Action(action),
                        rev: Some(rev),
                    },
                ));
            }
            (PlayAct::View(ply), _) => {
                (play.viewing, play.picked) = (
                    (ply < last && ply < known).then_some(ply),
                    Picked::default(),
                )
            }
            (PlayAct::Flip, _) => (play.flipped, play.cursor) = (!play.flipped, None),
            (PlayAct::Hint, _) => play.picked.hint = !play.picked.hint,
            (PlayAct::Evaluate, _) => play.evaluating = !play.evaluating,
            (PlayAct::Review, _) => {
                (play.reviewing, play.evaluating, play.focus) = (true, true, None);
                self.send(Request::Analyse {
                    id,
                    from: 0,
                    to: last,
                });
            }
            _ => sequel
                .into_iter()
                .for_each(|setup| self.send(Request::Create(setup.into()))),
        }
        self.attend();
    }

    /// Lets the input that waited for a move's answer go on.
    pub(super) fn play_answered(&mut self, request: &Request) {
        let Request::Match(id, Command::Move { .. }) = request else {
            return;
        };
        self.attend();
        let ahead = self
            .play_mut()
            .filter(|play| play.id == *id)
            .and_then(|play| play.ahead.take());
        for typed in ahead.into_iter().flatten() {
            let act = match typed {
                Typed::Key(key) => self.play_key(key),
                Typed::Act(act) => Some(act.into()),
            };
            if let Some(Act::Play(act)) = act {
                self.play_act(act);
            }
        }
    }

    /// Brings the screen in line with its match, and asks for the positions and the analysis that it lacks.
    pub(super) fn attend(&mut self) {
        let Screen::Play(play) = &mut self.screen else {
            return;
        };
        let Some(sheet) = self.visit.sheets.get(&play.id) else {
            return;
        };
        let (id, state) = (play.id, &sheet.state);
        if std::mem::replace(&mut play.picked_at_rev, state.now.rev) != state.now.rev {
            play.picked = Picked::default();
            play.reviewing &= state.now.result.is_some();
            play.viewing = play.viewing.filter(|&ply| ply < state.now.ply);
        }
        play.evaluating &= !(state.is_between_people() && state.now.result.is_none());
        let mut requests = Vec::new();
        let mut once = |asked: &mut Option<(u32, u32)>, ply: u32, request| {
            requests.extend(
                (asked.replace((state.now.rev, ply)) != Some((state.now.rev, ply)))
                    .then_some(request),
            );
        };
        if let Some(from) = sheet.missing() {
            once(
                &mut play.asked_history,
                from,
                Request::History {
                    id,
                    from,
                    limit: u32::MAX,
                },
            );
        }
        let ply = play.viewing.unwrap_or(state.now.ply);
        if (play.evaluating || play.picked.hint)
            && !play.reviewing
            && !sheet.analyses.contains_key(&ply)
        {
            once(
                &mut play.asked_analysis,
                ply,
                Request::Analyse {
                    id,
                    from: ply,
                    to: ply,
                },
            );
        }
        requests.into_iter().for_each(|request| self.send(request));
    }

    pub(super) fn draw_match(
        &self,
        canvas: &mut Canvas<'_>,
        body: Area,
        play: &Play,
        sheet: &Sheet,
    ) -> (String, Vec<KeyHint>) {
        let cx = Context::new(play, sheet, &self.me);
        let panel_width = (body.w / 4).clamp(25, 40);
        let board = Area::new(body.x, body.y, body.w - panel_width, body.h - 1);
        match cx.view {
            View::Morris(scene) => morris::draw(canvas, board, &cx, scene),
            View::Onitama(scene) => onitama::draw(canvas, board, &cx, scene),
            View::Tribe(scene) => tribe::draw(canvas, board, &cx, scene),
        }
        panel::draw(
            canvas,
            Area::new(board.right(), body.y, panel_width, board.h),
            &cx,
            self,
        );
        status::draw_invitation(canvas, board, &cx, &self.visit);
        status::draw(canvas, body.row(body.h - 1), &cx, &self.visit);

        let info = &sheet.state.info;
        let mut hints: Vec<KeyHint> = match info.variant.game() {
            Game::Morris => vec![("a b c…", "point", None)],
            Game::Onitama => vec![
                ("1 2", "card", None),
                ("v", "flip", Some(PlayAct::Flip.into())),
            ],
            Game::Tribe => vec![("WASD", "move", None)],
        };
        hints.extend([
            ("Tab", "buttons", None),
            (", .", "step", None),
            ("/", "chat", Some(Act::Ask(Field::Chat(play.id)))),
        ]);
        let id = if info.private {
            String::new()
        } else {
            format!(" · {}", play.id)
        };
        (
            format!(
                "{}{}{id}",
                if play.tv { "TV · " } else { "" },
                info.variant.title()
            ),
            hints,
        )
    }
}

/// A new game from the position shown, with the user on the side that is to move.
fn play_on(cx: &Context<'_>, private: bool) -> Setup {
    let level = cx
        .sheet
        .state
        .roster
        .seats
        .iter()
        .find_map(|seat| seat.level())
        .unwrap_or(Level::Hard);
    let seats = Seat::ALL.map(|seat| {
        if seat == cx.view.seat() {
            Who::Me
        } else {
            Who::Computer(level)
        }
    });
    Setup {
        position: Some(cx.view.position()),
        private,
        ..Setup::new(cx.sheet.state.info.variant).seated(seats)
    }
}
