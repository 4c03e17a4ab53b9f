//! The full screen's state. Input and events change it and may leave effects; drawing only reads it.

mod answer;
mod chrome;
mod dialogs;
mod history;
mod input;
mod interruption;
mod mouse;
mod notification;
mod reactions;

use std::{mem, path::PathBuf, time::Instant};

use answer::TypedAnswer;
use history::History;
use interruption::Interruption;
use mouse::Mouse;
use parlor_protocol::{Invitation, LobbyRequest, Name, Request};
use ratatui::buffer::Buffer;

use super::{
    pages::{Context, Effect, Intent, Intents, Location, Origin, Page, Route, prompts},
    widgets::{Canvas, Dialog, Hits, KeyHint, Toast},
};
use crate::{
    embedded::Reach,
    model::Model,
    net::{Incoming, NetError, lan::Listed},
    record::Titled,
    tui::pages::WrongPage,
    turns::Turns,
};

/// What a click on the screen stands for.
#[derive(Debug, Clone)]
pub enum Click {
    Intent(Intent),
    DialogButton(usize),
}

pub struct App {
    context: Context,
    history: History,
    dialog: Option<Dialog<Intent>>,
    toast: Option<Toast>,
    mouse: Mouse<Click>,
    typed_answer: TypedAnswer,
    interruption: Interruption,
    /// As far as the terminal has said. One that says nothing gets no notifications.
    is_focused: bool,
    /// The last key was Ctrl-C.
    is_quitting: bool,
    /// The connection is new, and our unfinished matches have yet to be seen to.
    is_arriving: bool,
    /// The address that is being connected to.
    connecting: Option<String>,
    /// What to do once a connection is made.
    on_arrival: Option<Intent>,
    after_replay: Effect,
    /// The requests that were sent quietly, and have had no reply.
    quiet: Vec<Request>,
    effects: Vec<Effect>,
}

/// What the shell asks.
impl App {
    pub fn new(context: Context) -> Self {
        Self {
            history: History::new(&context),
            context,
            dialog: None,
            toast: None,
            mouse: Mouse::default(),
            typed_answer: TypedAnswer::default(),
            interruption: Interruption::default(),
            is_focused: true,
            is_quitting: false,
            is_arriving: false,
            connecting: None,
            on_arrival: None,
            after_replay: Effect::Quit,
            quiet: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.context.model
    }

    /// The page in view.
    pub fn route(&self) -> &Route {
        self.history.route()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }

    /// Whether a list of servers is in view, so that the LAN is worth listening to.
    pub fn lists_servers(&self) -> bool {
        let is_local = self.context.location == Location::Local && self.connecting.is_none();
        matches!(self.route(), Route::Servers { .. }) || (*self.route() == Route::Home && is_local)
    }

    /// Whether the games that wait on other servers are in view.
    pub fn lists_turns(&self) -> bool {
        self.lists_servers() && *self.route() == Route::Home
    }

    /// When the picture next changes by itself. With no clock running, it never does.
    pub fn next_change(&self) -> Option<Instant> {
        let cx = &self.context;
        let is_home = *self.route() == Route::Home;
        let deadlines = cx
            .model
            .matches()
            .filter(|it| is_home && it.deadline().is_some());
        let header =
            chrome::other_clock(self.route(), cx).and_then(|known| known.next_tick(cx.now));
        self.history
            .page()
            .next_change(cx)
            .into_iter()
            .chain(header)
            .chain(deadlines.filter_map(|known| known.next_tick(cx.now)))
            .min()
    }

    /// A header, the page in view, a footer, and any dialog on top.
    pub fn draw(&self, buffer: &mut Buffer) -> Hits<Click> {
        let mut canvas = Canvas::new(buffer, &self.context.theme, self.mouse.pointer());
        canvas.wash(canvas.area(), self.context.theme.page);
        if !chrome::fits(canvas.area()) {
            chrome::draw_too_small(&mut canvas);
        } else if let Some(dialog) = &self.dialog {
            canvas.inert(|canvas| self.draw_page(canvas));
            canvas.nested(Click::DialogButton, |canvas| dialog.draw(canvas));
        } else {
            canvas.nested(Click::Intent, |canvas| self.draw_page(canvas));
        }
        canvas.finish()
    }

    fn draw_page(&self, canvas: &mut Canvas<'_, Intent>) {
        let cx = &self.context;
        let page = self.history.page();
        page.draw(canvas, canvas.area().inset(0, 1), cx);
        chrome::draw_header(
            canvas,
            &page.title(cx),
            self.connecting.as_deref(),
            self.route(),
            cx,
        );
        let next_game = chrome::next_game(self.route(), cx)
            .map(|game| KeyHint::clickable(">", "next game", game));
        chrome::draw_footer(
            canvas,
            next_game.into_iter().chain(page.key_hints(cx)).collect(),
            self.route(),
            self.toast.as_ref(),
        );
    }

    #[cfg(test)]
    pub fn set_theme(&mut self, theme: super::widgets::Theme) {
        self.context.theme = theme;
    }
}

/// What the shell tells.
impl App {
    pub fn tick(&mut self, now: Instant) {
        self.context.now = now;
        self.with_page(|page, cx, out| page.refresh(cx, out));
    }

    pub fn receive(&mut self, incoming: &Incoming) {
        // A question that our own request has settled needs no more answer.
        let was_asking =
            matches!(incoming, Incoming::Push(_)) && self.history.page().is_asking(&self.context);
        let before = self.route().clone();
        let showed_alert = self.shows_alert();
        let news = self.context.model.receive(incoming, self.context.now);
        if showed_alert && !self.shows_alert() {
            self.toast = None;
        }
        // A game that begins on our turn is one thing to tell.
        let notification = news
            .iter()
            .find_map(|it| notification::text(it, self.model()));
        if let Some(text) = notification.filter(|_| !self.is_focused) {
            self.effects.push(Effect::Notify(text));
        }
        for news in news {
            self.with_route(|route, cx, out| reactions::to_news(&news, route, cx, out));
            self.with_page(|page, cx, out| page.news(&news, cx, out));
        }
        if let Incoming::Reply(request, reply) = incoming {
            match self.quiet.iter().position(|quiet| quiet == request) {
                Some(place) => drop(self.quiet.remove(place)),
                None => self.with_route(|route, cx, out| {
                    reactions::to_reply(request, reply, route, cx, out)
                }),
            }
            self.with_page(|page, cx, out| page.reply(request, reply, cx, out));
            if matches!(request, Request::Lobby(LobbyRequest::List { .. }))
                && mem::take(&mut self.is_arriving)
            {
                self.with_route(reactions::to_arrival);
            }
        }
        self.with_page(|page, cx, out| page.refresh(cx, out));
        if was_asking && !self.history.page().is_asking(&self.context) {
            self.typed_answer.question_gone(self.context.now);
        }
        // An open dialog stays, and goes on taking the keys.
        let is_unasked = !matches!(incoming, Incoming::Reply(..));
        if is_unasked && *self.route() != before && self.dialog.is_none() {
            self.interruption.happen();
        }
    }

    /// Whether the toast tells of something that can lapse, and has not yet.
    fn shows_alert(&self) -> bool {
        matches!(&self.toast, Some(Toast::Info(text)) if reactions::still_holds(text, self.model()))
    }

    /// A connection is being made: to this address, or within this process.
    pub fn connecting(&mut self, address: Option<String>) {
        self.connecting = address;
    }

    /// Sets what to do once the next connection is made, and returns what it was.
    pub fn on_arrival(&mut self, intent: Option<Intent>) -> Option<Intent> {
        mem::replace(&mut self.on_arrival, intent)
    }

    pub fn arrived(&mut self, me: Name, location: Location, invitation: Option<String>) {
        // A first connection keeps the page that the user has opened meanwhile.
        let keeps_page = !self.model().is_settled() && location == Location::Local;
        self.connecting = None;
        self.is_arriving = true;
        self.context.model = Model::new(me);
        self.quiet.clear();
        self.context.location = location;
        self.context.invitation = invitation;
        if !keeps_page {
            self.history.restart(&self.context);
        }
        let page = parlor_protocol::Page::default();
        self.perform(Intent::send(LobbyRequest::List { page, follow: true }));
        if let Some(intent) = self.on_arrival.take() {
            self.perform(intent);
        }
    }

    /// A connection waits until the user has said what to call them.
    pub fn ask_first_name(&mut self) {
        self.dialog = Some(prompts::first_name(self.context.me()));
    }

    /// An effect has failed, or a connection could not be made.
    pub fn failed(&mut self, error: &anyhow::Error) {
        self.connecting = None;
        self.dialog = error.downcast_ref().and_then(dialogs::remedy);
        if self.dialog.is_none() {
            self.on_arrival = None;
            self.dialog = Some(Dialog::message("Sorry", [format!("{error:#}")]));
        }
    }

    /// The connection has ended for good.
    pub fn disconnected(&mut self, error: &NetError) {
        self.interruption.happen();
        // The pages close with the connection, so there is no asking.
        let rescues = self.history.rescues();
        let saved = "Your unsaved study is written to a file in the current folder.";
        let saved = (!rescues.is_empty()).then(|| saved.into());
        let lines = [error.to_string()].into_iter().chain(saved);
        self.dialog = Some(Dialog::message("Disconnected", lines));
        self.effects.extend(rescues);
        self.effects.push(Effect::GoLocal);
    }

    /// Asks whether to go on with `effect`, if it would stop any matches of our guests.
    pub fn mind_guests(&mut self, matches: usize, effect: Effect) {
        if matches == 0 {
            self.effects.push(effect);
        } else {
            self.dialog = Some(dialogs::stop_hosting(matches, effect));
        }
    }

    pub fn found_servers(&mut self, servers: Vec<Listed>) {
        self.context.servers = servers;
    }

    pub fn found_turns(&mut self, turns: Vec<Turns>) {
        self.context.turns = turns;
    }

    pub fn found_files(&mut self, files: Vec<PathBuf>) {
        self.context.files = files;
    }

    /// The ways of bringing a friend here, which change with the server's addresses.
    pub fn reachable(
        &mut self,
        invitation: Option<String>,
        link: Option<Invitation>,
        reach: Option<Reach>,
    ) {
        self.context.invitation = invitation;
        self.context.link = link;
        self.context.reach = reach;
    }

    /// The server that we visit is at this address now.
    pub fn moved_to(&mut self, address: String) {
        self.context.location = Location::Remote(address);
    }

    /// Leaving a replay leads to the menu from now on, and not out of the program.
    pub fn return_from_replays(&mut self) {
        self.after_replay = Effect::GoLocal;
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.toast = Some(Toast::Info(text.to_string()));
    }

    /// Shows a file's game, or the list of its games.
    pub fn replay(&mut self, games: Vec<Titled>) {
        let cx = &mut self.context;
        cx.location = Location::Replay;
        let mut titles = Vec::new();
        for Titled {
            title,
            replay,
            annotated,
        } in games
        {
            cx.annotated
                .extend(annotated.map(|text| (replay.state.id(), text)));
            titles.push((replay.state.id(), title));
            cx.model.add_replay(replay.state, &replay.plies, cx.now);
        }
        let route = match titles[..] {
            [(only, _)] => Route::Match(only, Origin::File),
            _ => Route::Games(titles.into()),
        };
        self.perform(route.into());
    }
}

/// What the user asks for.
impl App {
    pub fn perform(&mut self, intent: Intent) {
        match intent {
            Intent::Open(route) => self.navigate(|history, cx, out| history.open(route, cx, out)),
            Intent::Back if self.history.page().has_unsaved_work() => {
                self.dialog = Some(dialogs::unsaved("Leave this page", Intent::Discard));
            }
            Intent::Back | Intent::Discard
                if self.context.location == Location::Replay && self.history.is_first() =>
            {
                self.effects.push(self.after_replay.clone());
            }
            Intent::Back | Intent::Discard => self.navigate(History::back),
            Intent::Help => self.dialog = Some(self.history.page().help(&self.context)),
            Intent::Ask(dialog) => self.dialog = Some(*dialog),
            Intent::Tell(toast) => self.toast = Some(toast),
            Intent::WithdrawWarning => {
                drop(self.toast.take_if(|toast| matches!(toast, Toast::Error(_))))
            }
            Intent::All(intents) => intents.into_iter().for_each(|intent| self.perform(intent)),
            Intent::Set(setting) => {
                self.context.set(setting);
                self.effects.push(Effect::SaveSetting(setting));
            }
            Intent::Effect(effect) => self.effects.push(effect),
            Intent::Quietly(request) => {
                self.quiet.push(request.clone());
                self.effects.push(Effect::Send(request));
            }
            Intent::ConnectThen(effect, then) => {
                self.on_arrival = Some(*then);
                self.effects.push(effect);
            }
            Intent::Page(message) => self.with_page(|page, cx, out| {
                if let Err(WrongPage) = page.update(message, cx, out) {
                    out.warn("Sorry, the page that asked is no longer open.");
                }
            }),
        }
    }

    fn navigate(&mut self, go: impl FnOnce(&mut History, &Context, &mut Intents)) {
        self.mouse = Mouse::default();
        self.with_history(go);
    }

    fn with_page(&mut self, run: impl FnOnce(&mut dyn Page, &Context, &mut Intents)) {
        self.with_history(|history, cx, out| run(history.page_mut(), cx, out));
    }

    fn with_route(&mut self, run: impl FnOnce(&Route, &Context, &mut Intents)) {
        self.with_history(|history, cx, out| run(history.route(), cx, out));
    }

    /// Lends out the pages, and then does what they have asked for.
    fn with_history(&mut self, run: impl FnOnce(&mut History, &Context, &mut Intents)) {
        let mut intents = Intents::default();
        run(&mut self.history, &self.context, &mut intents);
        self.perform(Intent::All(intents.0));
    }
}
