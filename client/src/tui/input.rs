//! Keys, clicks and pastes, and the acts that they come down to.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use parlor_protocol::{Command, Id, ParseError, Request, club::TournamentCommand};

use super::{
    act::{Act, Effect},
    app::{App, Place, Screen},
    canvas::Hits,
    dialog::{Dialog, Field},
    help,
    pages::{Kind, Page},
    play::Play,
};

impl App {
    /// Returns whether the picture may have changed.
    pub fn input(&mut self, event: Event, hits: &Hits) -> bool {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => {
                let under = hits.at(mouse.column, mouse.row).cloned();
                let hover_changed = std::mem::replace(&mut self.hover, under.clone()) != under;
                match (mouse.kind, under) {
                    (MouseEventKind::Down(MouseButton::Left), Some(act)) => self.click(act),
                    (MouseEventKind::ScrollUp, _) => self.scroll(KeyCode::Up, KeyCode::PageUp),
                    (MouseEventKind::ScrollDown, _) => {
                        self.scroll(KeyCode::Down, KeyCode::PageDown)
                    }
                    _ => return hover_changed,
                }
            }
            // Pasted text goes into a field or nowhere.
            Event::Paste(text) => {
                match self.dialog.as_mut().filter(|dialog| dialog.field.is_some()) {
                    Some(dialog) => dialog.insert(&text),
                    None => return false,
                }
            }
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    fn click(&mut self, act: Act) {
        self.toast = None;
        match &mut self.screen {
            Screen::Page(_, focus) if self.dialog.is_none() => *focus = Some(act.clone()),
            Screen::Play(play) => play.use_mouse(),
            Screen::Page(..) => {}
        }
        self.act(act);
    }

    fn scroll(&mut self, on_page: KeyCode, in_match: KeyCode) {
        if self.dialog.is_none() {
            self.key(
                if self.page().is_some() {
                    on_page
                } else {
                    in_match
                }
                .into(),
            );
        }
    }

    fn key(
        &mut self,
        KeyEvent {
            code, modifiers, ..
        }: KeyEvent,
    ) {
        self.toast = None;
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let act = if modifiers.contains(KeyModifiers::CONTROL)
            && !modifiers.contains(KeyModifiers::ALT)
        {
            let again = self.dialog.is_some();
            (code == KeyCode::Char('c')).then_some(if again {
                Act::Do(Effect::Quit)
            } else {
                Act::leave(Effect::Quit)
            })
        } else if let Some(dialog) = &mut self.dialog {
            dialog.key(code)
        } else if matches!(code, KeyCode::Char('?') | KeyCode::F(1)) {
            Some(Act::Help)
        } else if self.page().is_some() {
            self.page_key(code)
        } else {
            self.play_key(code)
        };
        if let Some(act) = act {
            self.act(act);
        }
    }

    pub fn act(&mut self, act: Act) {
        let dialog = self.dialog.take();
        match act {
            Act::Back if dialog.is_some() => self.effects.push(Effect::Dismissed),
            Act::Back => self.back(),
            Act::Submit => self.dialog = dialog.and_then(|dialog| self.submit(dialog)),
            Act::Open(page) => self.open(page),
            Act::Help => {
                self.dialog = Some(help::dialog(
                    self.playing().map(|(_, sheet)| sheet.state.info.variant),
                ))
            }
            Act::Ask(field) => self.dialog = Some(Dialog::asking(field)),
            Act::Do(effect) => {
                if let (Effect::Connect(..), Some(Page::Servers { watching: true })) =
                    (&effect, self.page())
                {
                    self.on_arrival = Some(Act::Open(Page::Tv));
                }
                self.effects.push(effect);
            }
            Act::Send(request) => self.send(request),
            Act::Confirm(question, request) => {
                self.dialog = Some(Dialog::confirm(
                    "Are you sure?",
                    question,
                    Act::Send(request),
                ))
            }
            Act::Show(id) => self.show(id, false),
            Act::Choose(choice) => self.form.choose(choice),
            Act::Begin => self.begin(),
            Act::Bell => {
                self.bell = !self.bell;
                self.effects.push(Effect::SetBell(self.bell));
            }
            Act::Play(act) => self.play_act(act),
        }
    }

    /// Gives the dialog back, with the reason, if its text will not do.
    fn submit(&mut self, dialog: Dialog) -> Option<Dialog> {
        let typed = dialog.typed.trim();
        let act: Result<Act, ParseError> = match dialog.field? {
            Field::Chat(_) if typed.is_empty() => return None,
            Field::Chat(id) => Ok(Act::Send(Request::Chat(id, typed.into()))),
            Field::Name => typed.parse().map(|name| Act::Do(Effect::Rename(name))),
            Field::Password => Ok(Act::Do(Effect::Password(typed.into()))),
            Field::Address => typed
                .parse()
                .map(|address| Act::Do(Effect::Connect(address, self.tls))),
            Field::MatchId => typed.parse().map(|id| Act::Send(Request::Watch(id))),
        };
        match act {
            Ok(act) => {
                self.act(act);
                None
            }
            Err(error) => Some(dialog.with_error(error)),
        }
    }

    fn push(&mut self, screen: Screen) {
        let left = std::mem::replace(&mut self.screen, screen);
        match left {
            Screen::Play(play) => self.step_out(play.id),
            // Going back from a game leads home, not to the form that started it.
            Screen::Page(Page::Form(_) | Page::Tv, _) => {}
            page => self.behind.push(page),
        }
        self.hover = None;
    }

    pub fn open(&mut self, page: Page) {
        if let Page::Form(kind) = &page {
            self.form.prepare(kind);
        }
        self.fetch(&page);
        // Another tab or page of the same thing takes its place.
        match &mut self.screen {
            Screen::Page(old, _)
                if std::mem::discriminant(old) == std::mem::discriminant(&page) =>
            {
                *old = page
            }
            _ => self.push(Screen::Page(page, None)),
        }
    }

    fn fetch(&mut self, page: &Page) {
        match page {
            Page::Leaderboard(ranking) => self.send(Request::Leaderboard(*ranking)),
            Page::Profile(name, before) => self.send(Request::Profile {
                name: Some(name.clone()),
                before: *before,
            }),
            Page::Tournaments => self.send(Request::Tournaments),
            Page::Tournament(id) => self.send(Request::Tournament(*id, TournamentCommand::Follow)),
            Page::Tv => self.send(Request::Tv),
            Page::Home | Page::Form(_) | Page::Servers { .. } => {}
        }
    }

    pub fn show(&mut self, id: Id, tv: bool) {
        let Some(sheet) = self.visit.sheets.get(&id) else {
            return;
        };
        if self.playing().is_none_or(|(play, _)| play.id != id) {
            self.push(Screen::Play(Play::new(sheet, &self.me, tv).into()));
        }
        self.tv_due = None;
        self.attend();
    }

    /// Stops watching. A game of our own is kept, so that we are not counted as away from it.
    fn step_out(&mut self, id: Id) {
        let is_ours = |state: &parlor_protocol::MatchState| {
            state.now.result.is_none() && !state.seats_of(&self.me).is_empty()
        };
        if self
            .visit
            .sheets
            .get(&id)
            .is_some_and(|sheet| !is_ours(&sheet.state))
            && self.visit.place != Place::Replay
        {
            self.send(Request::Leave(id));
        }
    }

    pub fn back(&mut self) {
        self.tv_due = None;
        if self.visit.place == Place::Replay {
            return self.effects.push(Effect::Quit);
        }
        let Some(screen) = self.behind.pop() else {
            return;
        };
        match std::mem::replace(&mut self.screen, screen) {
            Screen::Play(play) => self.step_out(play.id),
            Screen::Page(Page::Tournament(id), _) => {
                self.send(Request::Tournament(id, TournamentCommand::Unfollow))
            }
            Screen::Page(..) => {}
        }
        if let Some(page) = self.page().cloned() {
            self.fetch(&page);
        }
    }

    fn begin(&mut self) {
        let Some(Page::Form(kind)) = self.page() else {
            return;
        };
        let is_local = self.visit.place == Place::Local;
        let request = self.form.request(kind, is_local);
        if *kind == Kind::Friend && is_local {
            self.on_arrival = Some(Act::Send(request));
            self.effects.push(Effect::Host);
        } else {
            self.send(request);
        }
    }
}

pub fn join(id: Id) -> Act {
    Act::Send(Request::Match(id, Command::Join))
}
