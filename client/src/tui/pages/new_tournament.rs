//! The form that opens a tournament.

use std::str::FromStr;

use parlor_protocol::{
    Clock, Game, ParseError, Text, TournamentRequest, Variant,
    club::Terms,
    onitama::Size,
    tournament::{Format, Plan},
};

use super::{
    context::Context,
    intent::{Intent, Outbox, PageMessage},
    menu_page::MenuContent,
};
use crate::{
    tui::widgets::{Button, Dialog, Field, Menu, Row},
    words,
};

const CLOCKS: [Clock; 4] = [
    Clock::new(60, 1),
    Clock::new(180, 2),
    Clock::new(300, 3),
    Clock::new(900, 10),
];

pub struct NewTournament {
    title: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Clock,
    rounds: Option<u8>,
    players: Option<u16>,
    games: u8,
    size: Option<Size>,
}

#[derive(Debug, Clone, PartialEq)]
enum Choice {
    Title(Text),
    Game(Game),
    Variant(Variant),
    Size(Size),
    Format(Format),
    Clock(Clock),
    Rounds(Option<u8>),
    Players(Option<u16>),
    Games(u8),
}

/// A setting that can be typed.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Typed {
    Title,
    Clock,
    Rounds,
    Players,
    Games,
}

#[derive(Debug, PartialEq)]
struct Open;

impl Default for NewTournament {
    fn default() -> Self {
        Self {
            title: None,
            format: Format::Swiss,
            variant: Variant::Six,
            clock: CLOCKS[2],
            rounds: None,
            players: None,
            games: 1,
            size: None,
        }
    }
}

impl Choice {
    fn label(&self) -> String {
        match self {
            Self::Title(title) => title.to_string(),
            Self::Game(game) => game.title().into(),
            Self::Variant(variant) => variant.to_string(),
            Self::Size(size) => size.get().to_string(),
            Self::Format(format) => words::format(*format).into(),
            Self::Clock(clock) => clock.to_string(),
            Self::Rounds(None) => "enough for one winner".into(),
            Self::Players(None) => "any number".into(),
            Self::Rounds(Some(count)) | Self::Games(count) => count.to_string(),
            Self::Players(Some(count)) => count.to_string(),
        }
    }
}

impl Typed {
    fn dialog(self) -> Dialog<Intent> {
        fn number<T: FromStr>(text: &str) -> Result<T, ParseError> {
            text.parse()
                .map_err(|_| ParseError::expected("a small whole number", text))
        }
        let read = move |text: &str| {
            let choice = match self {
                Self::Title => Choice::Title(text.into()),
                Self::Clock => Choice::Clock(text.parse()?),
                Self::Rounds => Choice::Rounds(Some(number(text)?)),
                Self::Players => Choice::Players(Some(number(text)?)),
                Self::Games => Choice::Games(number(text)?),
            };
            Ok::<_, ParseError>(Intent::page(choice))
        };
        let (title, question) = match self {
            Self::Title => ("Title", "What is this tournament called?"),
            Self::Clock => ("Clock", "Minutes plus seconds a turn, such as 10+5."),
            Self::Rounds => ("Rounds", "How many rounds?"),
            Self::Players => (
                "Players",
                "It starts by itself when this many have entered.",
            ),
            Self::Games => ("Games", "How many games does each pairing play?"),
        };
        Dialog::new(title, [question]).field("OK", Field::parsed(read))
    }
}

impl NewTournament {
    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Title(title) => self.title = Some(title),
            Choice::Game(game) => self.variant = game.variants()[0],
            Choice::Variant(variant) => self.variant = variant,
            Choice::Size(size) => self.size = (size != Size::STANDARD).then_some(size),
            Choice::Format(format) => self.format = format,
            Choice::Clock(clock) => self.clock = clock,
            Choice::Rounds(rounds) => self.rounds = rounds,
            Choice::Players(players) => self.players = players,
            Choice::Games(games) => self.games = games,
        }
    }

    fn has_size(&self) -> bool {
        self.variant.game() == Game::Onitama
    }

    fn open(&self) -> Intent {
        let plan = Plan {
            title: self.title.clone(),
            format: self.format,
            terms: Terms::new(self.variant, Some(self.clock)),
            rounds: self.rounds.filter(|_| self.format == Format::Swiss),
            players: self.players,
            games: self.games,
            size: self.size.filter(|_| self.has_size()),
        };
        Intent::send(TournamentRequest::Open(plan))
    }
}

/// The usual values, and the present one if it is another. Moving onto one chooses it.
fn row<T: PartialEq + Copy>(
    label: &'static str,
    usual: &[T],
    present: T,
    choice: impl Fn(T) -> Choice,
) -> Row<Intent> {
    let other = (!usual.contains(&present)).then_some(present);
    let buttons = usual.iter().copied().chain(other).map(|value| {
        let choice = choice(value);
        Button::new(choice.label(), Intent::page(choice)).current(value == present)
    });
    Row::Choices(label, buttons.collect())
}

fn or_typed(mut row: Row<Intent>, typed: Typed) -> Row<Intent> {
    if let Row::Choices(_, buttons) = &mut row {
        buttons.push(Button::new("other…", Intent::page(typed)));
    }
    row
}

impl MenuContent for NewTournament {
    fn title(&self, _cx: &Context) -> String {
        "Open a tournament".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let game = self.variant.game();
        let title = self
            .title
            .as_ref()
            .map_or(format!("{}'s tournament", cx.me()), Text::to_string);
        let games: Vec<Game> = Game::ALL
            .into_iter()
            .filter(|game| game.seats() == 2)
            .collect();
        let mut rows = vec![
            Row::Buttons(
                "Title",
                vec![Button::new(title, Intent::page(Typed::Title))],
            ),
            row("Game", &games, game, Choice::Game),
            row("Variant", game.variants(), self.variant, Choice::Variant),
        ];
        if self.has_size() {
            let sizes: Vec<Size> = (5..=15)
                .filter_map(|side| Size::try_from(side).ok())
                .collect();
            rows.push(row(
                "Size",
                &sizes,
                self.size.unwrap_or(Size::STANDARD),
                Choice::Size,
            ));
        }
        rows.push(or_typed(
            row("Clock", &CLOCKS, self.clock, Choice::Clock),
            Typed::Clock,
        ));
        rows.push(row("Format", &Format::ALL, self.format, Choice::Format));
        if self.format == Format::Swiss {
            let usual = [None, Some(3), Some(4), Some(5), Some(7)];
            rows.push(or_typed(
                row("Rounds", &usual, self.rounds, Choice::Rounds),
                Typed::Rounds,
            ));
        }
        let usual = [None, Some(4), Some(8), Some(16), Some(32)];
        rows.push(or_typed(
            row("Players", &usual, self.players, Choice::Players),
            Typed::Players,
        ));
        rows.push(or_typed(
            row("Games", &[1, 2, 4], self.games, Choice::Games),
            Typed::Games,
        ));
        rows.push(Row::Buttons(
            " ",
            vec![Button::new("   Open   ", Intent::page(Open))],
        ));

        let mut menu = Menu::single(rows.into_iter().map(|row| vec![row, Row::Gap]));
        menu.start = Some(Intent::page(Open));
        menu.submit = Some(Intent::page(Open));
        menu
    }

    fn update(&mut self, message: &PageMessage, _cx: &Context, out: &mut Outbox) {
        if let Some(choice) = message.get::<Choice>() {
            self.choose(choice.clone());
        } else if let Some(typed) = message.get::<Typed>() {
            out.ask(typed.dialog());
        } else if let Some(Open) = message.get() {
            out.push(self.open());
        }
    }
}
