//! An app on a real server in this process, with the means to work it and to look at it.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use crossterm::event::{
    Event as Input, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use parlor_protocol::{Command, Event, Id, MatchRequest, Play, Request, Setup, Variant, Who};
use ratatui::{buffer::Buffer, layout::Rect, style::Color};
use unicode_width::UnicodeWidthStr;

use crate::{
    embedded,
    home::Home,
    model::KnownMatch,
    net::{Caller, Connection, Destination, Incoming, Link},
    tui::{
        app::{App, Click},
        boards::Spot,
        pages::{Context, Effect, Intent, Location, Message},
        widgets::{Hits, Theme},
    },
};

const PATIENCE: Duration = Duration::from_secs(90);

/// Ada at the screen, and two others on bare connections.
pub struct Rig {
    runtime: tokio::runtime::Runtime,
    pub app: App,
    link: Link,
    others: [Connection; 2],
    pub size: (u16, u16),
    pub bells: usize,
    pub notifications: Vec<String>,
    /// The screen's time, which stands still until [`Rig::wait`].
    now: Instant,
}

impl Rig {
    pub fn new(location: Location) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let target = Destination::Embedded(Rc::new(embedded::scratch(None).unwrap()));
        let caller = |name: &str| Caller {
            destination: target.clone(),
            may_search: false,
            name: name.parse().unwrap(),
            password: None,
            home: Home("unused".into()),
        };
        let others =
            ["李小龍", "Zoe\u{308}"].map(|name| runtime.block_on(caller(name).connect()).unwrap());
        let link = runtime.block_on(caller("ada").link()).unwrap();
        let theme = Theme::new(false, true);
        let now = Instant::now();
        let mut context = Context::new(link.name.clone(), theme, now);
        context.settings.screen.motion = false;
        let mut app = App::new(context);
        app.arrived(link.name.clone(), location, Some("parlor join club".into()));
        let mut rig = Self {
            runtime,
            app,
            link,
            others,
            size: (80, 24),
            bells: 0,
            notifications: Vec::new(),
            now,
        };
        rig.settle();
        rig
    }

    /// Exchanges requests and events until the screen has nothing more to ask.
    pub fn settle(&mut self) -> &mut Self {
        let barrier = Request::Match(
            Id::from_number(0, 1),
            MatchRequest::History { from: 0, limit: 0 },
        );
        let mut effects = self.app.take_effects();
        loop {
            for effect in effects {
                if let Effect::Send(request) = effect {
                    self.link.send(request);
                } else if effect == Effect::Ring {
                    self.bells += 1;
                } else if let Effect::Notify(text) = effect {
                    self.notifications.push(text);
                }
            }
            self.link.send(barrier.clone());
            loop {
                match self.runtime.block_on(self.link.next()).unwrap() {
                    Incoming::Reply(request, _) if request == barrier => break,
                    incoming => self.app.receive(&incoming),
                }
            }
            effects = self.app.take_effects();
            if effects.is_empty() {
                return self;
            }
        }
    }

    /// Waits for whatever the server sends next.
    pub fn receive_next(&mut self) -> &mut Self {
        let next = async { tokio::time::timeout(PATIENCE, self.link.next()).await };
        let Ok(incoming) = self.runtime.block_on(next) else {
            panic!("nothing more comes after\n{}", self.text());
        };
        self.app.receive(&incoming.unwrap());
        self.settle()
    }

    /// Settles again and again, for something that the server does by itself.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self.settle()) {
            self.receive_next();
        }
        self
    }

    #[track_caller]
    pub fn until_it_shows(&mut self, text: &str) -> &mut Self {
        self.until(|rig| rig.text().contains(text))
    }

    pub fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self.app.tick(self.now);
        self.settle()
    }

    pub fn key(&mut self, key: KeyCode) -> &mut Self {
        self.input(Input::Key(key.into())).settle()
    }

    /// Fails with the whole screen, unless it has this text.
    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} is in\n{text}");
        self
    }

    /// The match in view.
    pub fn playing(&self) -> &KnownMatch {
        let id = self.app.route().match_id().unwrap();
        self.app.model().get(id).unwrap()
    }

    pub fn other(&mut self, who: usize, request: impl Into<Request>) -> Event {
        let reply = self
            .runtime
            .block_on(self.others[who].ask(&request.into()))
            .unwrap();
        self.settle();
        reply
    }

    pub fn act(&mut self, intent: impl Into<Intent>) -> &mut Self {
        self.app.perform(intent.into());
        self.settle()
    }

    pub fn start(&mut self, setup: Setup) -> Id {
        self.act(Intent::send(Request::create(Setup {
            private: true,
            ..setup
        })));
        self.playing().id()
    }

    pub fn alone(variant: Variant, setup: impl FnOnce(Setup) -> Setup) -> Self {
        let mut rig = Self::new(Location::Local);
        rig.start(setup(Setup {
            seed: Some(4),
            ..Setup::new(variant).seated([Who::Me; 2])
        }));
        rig
    }

    /// A match against the first of the others, with the second watching.
    pub fn shared(variant: Variant) -> (Self, Id) {
        Self::shared_from(Setup::new(variant))
    }

    pub fn shared_from(setup: Setup) -> (Self, Id) {
        let mut rig = Self::new(Location::Remote("club".into()));
        let id = rig.start(setup);
        rig.other(0, Request::command(id, Command::Join));
        rig.other(1, Request::watch(id));
        (rig, id)
    }

    pub fn render(&self) -> (Buffer, Hits<Click>) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let hits = self.app.draw(&mut buffer);
        (buffer, hits)
    }

    pub fn text(&self) -> String {
        let buffer = self.render().0;
        let row = |cells: &[ratatui::buffer::Cell]| {
            let hidden = |x: usize| x > 0 && cells[x - 1].symbol().width() > 1;
            let line: String = cells
                .iter()
                .enumerate()
                .filter(|&(x, _)| !hidden(x))
                .map(|(_, cell)| cell.symbol())
                .collect();
            assert_eq!(line.width(), cells.len(), "{line}");
            line.trim_end().to_owned() + "\n"
        };
        buffer.content.chunks(self.size.0.into()).map(row).collect()
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        let hits = self.render().1;
        self.app.input(input, &hits);
        self
    }

    /// Types without waiting for the server in between.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.input(Input::Key(KeyCode::Char(key).into()));
        }
        self.settle()
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.input(Input::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
        .settle()
    }

    pub fn place_of(&self, what: &str) -> (u16, u16) {
        let named = |click: &Click| {
            let Click::Intent(Intent::Page(Message::Pick(spot))) = click else {
                return false;
            };
            match spot {
                Spot::Square(square) => square.to_string() == what,
                Spot::Card(card) => card.as_str() == what,
                Spot::Point(point) => point.to_string() == what,
                Spot::Cell(cell) => cell.to_string() == what,
                Spot::Action(_) => false,
            }
        };
        self.render()
            .1
            .middles()
            .find(|(.., click)| named(click))
            .map(|(x, y, _)| (x, y))
            .unwrap()
    }

    /// Clicks on squares and cards, by name.
    pub fn click(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            self.mouse(MouseEventKind::Down(MouseButton::Left), self.place_of(name));
        }
        self
    }

    /// Clicks where a text first stands.
    #[track_caller]
    pub fn press(&mut self, label: &str) -> &mut Self {
        let text = self.shows(label).text();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(label)?].width() as u16, row));
        let place = (0..).zip(text.lines()).find_map(place).unwrap();
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    /// The background of a square's corner, or the colour of a card's title.
    pub fn colour_of(&self, what: &str) -> Color {
        let (x, y) = self.place_of(what);
        let (buffer, hits) = self.render();
        let area = hits.at((x, y).into()).unwrap().area;
        let corner = &buffer[(area.x as u16, area.y as u16)];
        if what.len() > 2 { corner.fg } else { corner.bg }
    }

    pub fn last(&self) -> Option<String> {
        self.playing()
            .state()
            .now
            .view
            .last()
            .map(|action| action.to_string())
    }
}

pub fn step(id: Id, text: &str) -> Request {
    Request::command(
        id,
        Command::Move {
            play: Play::text(text),
            rev: None,
        },
    )
}
