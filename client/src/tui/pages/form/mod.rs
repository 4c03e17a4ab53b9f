//! The new-game form. It remembers its choices from one game to the next.

mod cards;
mod choices;

use std::{cell::RefCell, rc::Rc};

use choices::{Choice, Choices};
use parlor_protocol::{
    Clock, Event, Game, Level, LobbyRequest, Request, Seat, Variant, morris::Shape, onitama::Cards,
};

use super::{
    context::{Context, Location},
    effect::Effect,
    intent::{Intent, Intents, Message, WrongPage},
    menu_page::MenuContent,
    prompts,
    route::{FormKind, Route},
    samples,
};
use crate::{
    tui::{
        boards::{Diagram, Marks},
        widgets::{Area, Button, Canvas, Menu, Row},
    },
    words,
};

pub use cards::CardPicker;
pub use choices::{CLOCKS, USUAL_DAYS};

/// The choices, which outlive each form.
pub type SharedChoices = Rc<RefCell<Choices>>;

pub struct Form {
    kind: FormKind,
    choices: SharedChoices,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FormMessage {
    Choose(Choice),
    Start,
    /// These two are for the page of cards.
    DealInOrder,
    DealAtRandom,
}

impl Form {
    pub fn new(kind: FormKind, choices: SharedChoices) -> Self {
        choices.borrow_mut().suit(kind.clone());
        Self { kind, choices }
    }

    fn row(
        &self,
        label: &'static str,
        options: impl IntoIterator<Item = Choice>,
    ) -> Vec<Row<Intent>> {
        let choices = self.choices.borrow();
        let buttons = options.into_iter().map(|choice| {
            let choose = Intent::from(FormMessage::Choose(choice));
            Button::new(name(choice), choose).current(choices.is_chosen(choice))
        });
        vec![Row::Choices(label, buttons.collect()), Row::Gap]
    }

    fn cards_row(&self) -> Vec<Row<Intent>> {
        let choices = self.choices.borrow();
        let chosen = match choices.cards() {
            None => "choose…".into(),
            Some(Cards::InOrder(cards)) => {
                Vec::from_iter(cards.iter().map(|it| it.as_str())).join(" ")
            }
            Some(Cards::Pool(cards)) => format!("a pool of {}…", cards.len()),
        };
        let usual = Choice::UsualCards;
        let buttons = vec![
            Button::new(name(usual), FormMessage::Choose(usual)).current(choices.is_chosen(usual)),
            Button::new(chosen, Route::Cards).current(!choices.is_chosen(usual)),
        ];
        vec![Row::Buttons("Cards", buttons), Row::Gap]
    }

    /// A row of clocks, with a button for any other.
    fn clock_row(
        &self,
        label: &'static str,
        clocks: Vec<Option<Clock>>,
        choice: fn(Option<Clock>) -> Choice,
    ) -> Vec<Row<Intent>> {
        let mut row = self.row(label, clocks.into_iter().map(choice));
        if let Some(Row::Choices(_, buttons)) = row.first_mut() {
            let choose = move |clock| FormMessage::Choose(choice(Some(clock))).into();
            let other = match choice(None) {
                Choice::Odds(_) => prompts::their_clock(choose),
                _ => prompts::clock(choose),
            };
            buttons.push(Button::new("other…", other));
        }
        row
    }

    fn tribe_rows(&self) -> Vec<Vec<Row<Intent>>> {
        let variants = Game::Tribe.variants().iter().copied().map(Choice::Variant);
        let daily = Variant::DAILY.map(Choice::Daily);
        vec![self.row("Variant", variants), self.row("Or daily", daily)]
    }

    fn two_player_rows(&self, game: Game) -> Vec<Vec<Row<Intent>>> {
        let kind = &self.kind;
        let is_paired_by_server = *kind == FormKind::Quick;
        let mut rows = vec![
            self.row(
                "Game",
                Game::ALL
                    .into_iter()
                    .filter(|it| it.seats() == 2)
                    .map(Choice::Game),
            ),
            self.row(
                "Variant",
                game.variants().iter().copied().map(Choice::Variant),
            ),
        ];
        if game == Game::Onitama && !is_paired_by_server {
            rows.push(self.row("Size", (5..=15).step_by(2).map(Choice::Size)));
            rows.push(self.cards_row());
        }
        if matches!(kind, FormKind::Computer | FormKind::FirstGame(_)) {
            rows.push(self.row("Opponent", Level::ALL.map(Choice::Level)));
        }
        if !is_paired_by_server && *kind != FormKind::Keyboard {
            rows.push(self.row(
                "You are",
                [Some(Seat::One), Some(Seat::Two), None].map(Choice::Seat),
            ));
        }
        let choices = self.choices.borrow();
        rows.push(self.clock_row("Clock", choices.clocks(), Choice::Clock));
        if choices.may_give_odds() {
            let label = if *kind == FormKind::Keyboard {
                "Player 2"
            } else {
                "They get"
            };
            rows.push(self.clock_row(label, choices.other_clocks(), Choice::Odds));
        }
        rows
    }

    /// Whether the friend comes to a server of ours, which may have to be opened to the internet.
    fn may_host(&self, cx: &Context) -> bool {
        self.kind == FormKind::Friend && !matches!(cx.location, Location::Remote(_))
    }

    fn start(&self, cx: &Context) -> Intent {
        let is_local = cx.location == Location::Local;
        let choices = self.choices.borrow();
        let mut send = Intent::send(choices.request(is_local));
        if self.may_host(cx) && choices.is_chosen(Choice::Far(true)) {
            send = Intent::All(vec![Effect::AskRouter.into(), send]);
            let is_open = cx.link.as_ref().is_some_and(|link| link.password.is_none());
            if cx.reach.is_some() && is_open {
                send = send.confirmed("The server gets a password, which those who are here will need to reconnect. Go on?");
            }
        }
        if self.kind == FormKind::Friend && is_local {
            Intent::ConnectThen(Effect::Host, send.into())
        } else {
            send
        }
    }
}

impl MenuContent for Form {
    fn title(&self, _cx: &Context) -> String {
        match &self.kind {
            FormKind::Computer | FormKind::FirstGame(_) => "Play the computer".into(),
            FormKind::Keyboard => "Play at this keyboard".into(),
            FormKind::Tribe => "Save the Tribe".into(),
            FormKind::Friend => "Play a friend".into(),
            FormKind::Open => "Open a match".into(),
            FormKind::Quick => "Quick match".into(),
            FormKind::Challenge(name) => format!("Challenge {name}"),
        }
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let variant = self.choices.borrow().variant();
        let mut parts = match variant.game() {
            Game::Tribe => self.tribe_rows(),
            game @ (Game::Morris | Game::Onitama) => self.two_player_rows(game),
        };
        if self.choices.borrow().may_count() {
            parts.push(self.row("Play", [true, false].map(Choice::Rated)));
        } else if self.kind.is_between_people()
            && let Some(why) = self.choices.borrow().why_casual()
        {
            parts.push(vec![
                Row::text(format!("With {why}, the game is casual."), cx.theme.faint),
                Row::Gap,
            ]);
        }
        if self.choices.borrow().may_have_commentary() {
            parts.push(self.row("Watchers", [false, true].map(Choice::Commentary)));
        }
        if self.may_host(cx) && self.choices.borrow().is_over_days() {
            let warning = "Your friend can move only while you are hosting.";
            parts.push(vec![Row::text(warning, cx.theme.notice)]);
        }
        if self.may_host(cx) {
            parts.push(self.row("Friend is", [false, true].map(Choice::Far)));
        }
        let learn = Button::new("Learn it first", Route::Lesson(variant));
        let start = Intent::from(FormMessage::Start);
        parts.push(vec![
            Row::Buttons(" ", vec![Button::new("   Start   ", start.clone()), learn]),
            Row::Gap,
            Row::Heading(variant.title().into()),
        ]);
        parts.push(Row::paragraph(words::summary(variant), cx.theme.plain));
        let mut menu = Menu::single(parts);
        menu.start = Some(start.clone());
        menu.submit = Some(start);
        menu
    }

    fn update(
        &mut self,
        message: Message,
        cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        match message {
            Message::Form(FormMessage::Choose(choice)) => self.choices.borrow_mut().choose(choice),
            Message::Form(FormMessage::Start) => out.push(self.start(cx)),
            _ => return Err(WrongPage),
        }
        Ok(())
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, _cx: &Context) {
        let choices = self.choices.borrow();
        let view = match choices.variant() {
            Variant::Six => samples::morris(Shape::Six),
            Variant::Nine => samples::morris(Shape::Nine),
            Variant::Twelve => samples::morris(Shape::Twelve),
            Variant::Lasker => samples::morris(Shape::Lasker),
            Variant::Classic | Variant::Deck | Variant::Path => samples::onitama(choices.size()),
            Variant::Merchant => samples::of(Game::Tribe),
            Variant::NoMerchant | Variant::Generated | Variant::Expedition => None,
        };
        let room = room.inset(0, 1);
        if let Some(view) = view.as_ref().filter(|_| room.h >= 10) {
            let marks = Marks {
                bare: true,
                ..Marks::default()
            };
            canvas.inert(|canvas| {
                Diagram { view, marks }.draw(canvas, room.with_height(room.h.min(25)))
            });
        }
    }

    /// The wait for a quick match is shown in the lobby.
    fn reply(&mut self, request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        if let (Request::Lobby(LobbyRequest::Seek(_)), Event::Done) = (request, reply) {
            out.push(Intent::Back);
        }
    }
}

fn name(choice: Choice) -> String {
    match choice {
        Choice::Game(game) => game.title().into(),
        Choice::Variant(variant) => words::variant_choice(variant).into(),
        Choice::Far(false) => "nearby".into(),
        Choice::Far(true) => "far away: ask my router for a port".into(),
        Choice::Rated(rated) => words::rated(rated).into(),
        Choice::Commentary(is_on) => words::commentary(is_on).into(),
        Choice::Daily(Variant::Expedition) => "today's expedition".into(),
        Choice::Daily(_) => "today's map".into(),
        Choice::Size(size) => size.to_string(),
        Choice::Level(level) => level.to_string(),
        Choice::Seat(Some(seat)) => format!("Player {seat}"),
        Choice::Seat(None) => "random".into(),
        Choice::Clock(Some(clock)) => words::time_control(clock),
        Choice::Odds(Some(clock)) => clock.to_string(),
        Choice::Odds(None) => "the same".into(),
        Choice::UsualCards => "as usual".into(),
        Choice::Clock(None) => "none".into(),
    }
}
