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
    form::{CLOCKS, USUAL_CLOCK},
    intent::{Intent, Intents, Message, WrongPage},
    menu_page::MenuContent,
    prompts,
};
use crate::{
    tui::widgets::{Button, Dialog, Field, Menu, Row},
    words,
};

pub struct NewTournament {
    title: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Clock,
    rated: bool,
    rounds: Option<u8>,
    players: Option<u16>,
    games: u8,
    size: Option<Size>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PlanChoice {
    Title(Text),
    Game(Game),
    Variant(Variant),
    Size(Size),
    Format(Format),
    Clock(Clock),
    Rated(bool),
    Rounds(Option<u8>),
    Players(Option<u16>),
    Games(u8),
}

impl Default for NewTournament {
    fn default() -> Self {
        Self {
            title: None,
            format: Format::Swiss,
            variant: Variant::Six,
            clock: USUAL_CLOCK,
            rated: true,
            rounds: None,
            players: None,
            games: 1,
            size: None,
        }
    }
}

impl PlanChoice {
    fn label(&self) -> String {
        match self {
            Self::Title(title) => title.to_string(),
            Self::Game(game) => game.title().into(),
            Self::Variant(variant) => variant.to_string(),
            Self::Size(size) => size.get().to_string(),
            Self::Format(format) => words::format(*format).into(),
            Self::Clock(clock) => clock.to_string(),
            Self::Rated(rated) => words::rated(*rated).into(),
            Self::Rounds(None) => "enough for one winner".into(),
            Self::Players(None) => "any number".into(),
            Self::Rounds(Some(count)) | Self::Games(count) => count.to_string(),
            Self::Players(Some(count)) => count.to_string(),
        }
    }
}

fn ask_number<T: FromStr + 'static>(
    title: &str,
    question: &str,
    choice: fn(T) -> PlanChoice,
) -> Dialog<Intent> {
    let field = Field::parsed(move |text| match text.parse() {
        Ok(number) => Ok(choice(number).into()),
        Err(_) => Err(ParseError::expected("a small whole number", text)),
    });
    Dialog::new(title, [question]).field("OK", field)
}

impl NewTournament {
    fn choose(&mut self, choice: PlanChoice) {
        match choice {
            PlanChoice::Title(title) => self.title = Some(title),
            PlanChoice::Game(game) => self.variant = game.variants()[0],
            PlanChoice::Variant(variant) => self.variant = variant,
            PlanChoice::Size(size) => self.size = (size != Size::STANDARD).then_some(size),
            PlanChoice::Format(format) => self.format = format,
            PlanChoice::Clock(clock) => self.clock = clock,
            PlanChoice::Rated(rated) => self.rated = rated,
            PlanChoice::Rounds(rounds) => self.rounds = rounds,
            PlanChoice::Players(players) => self.players = players,
            PlanChoice::Games(games) => self.games = games,
        }
    }

    fn has_size(&self) -> bool {
        self.variant.game() == Game::Onitama
    }

    fn open(&self) -> Intent {
        let plan = Plan {
            title: self.title.clone(),
            season: None,
            format: self.format,
            terms: Terms {
                rated: self.rated,
                ..Terms::new(self.variant, Some(self.clock))
            },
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
    choice: impl Fn(T) -> PlanChoice,
) -> Row<Intent> {
    let other = (!usual.contains(&present)).then_some(present);
    let buttons = usual.iter().copied().chain(other).map(|value| {
        let choice = choice(value);
        Button::new(choice.label(), choice).current(value == present)
    });
    Row::Choices(label, buttons.collect())
}

fn or_typed(mut row: Row<Intent>, dialog: Dialog<Intent>) -> Row<Intent> {
    if let Row::Choices(_, buttons) = &mut row {
        buttons.push(Button::new("other…", dialog));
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
                vec![Button::new(
                    title,
                    prompts::title(|title| PlanChoice::Title(title).into()),
                )],
            ),
            row("Game", &games, game, PlanChoice::Game),
            row(
                "Variant",
                game.variants(),
                self.variant,
                PlanChoice::Variant,
            ),
        ];
        if self.has_size() {
            let sizes: Vec<Size> = (5..=15)
                .filter_map(|side| Size::try_from(side).ok())
                .collect();
            rows.push(row(
                "Size",
                &sizes,
                self.size.unwrap_or(Size::STANDARD),
                PlanChoice::Size,
            ));
        }
        rows.push(or_typed(
            row("Clock", &CLOCKS, self.clock, PlanChoice::Clock),
            prompts::clock(|clock| PlanChoice::Clock(clock).into()),
        ));
        rows.push(row("Play", &[true, false], self.rated, PlanChoice::Rated));
        rows.push(row("Format", &Format::ALL, self.format, PlanChoice::Format));
        if self.format == Format::Swiss {
            let usual = [None, Some(3), Some(4), Some(5), Some(7)];
            rows.push(or_typed(
                row("Rounds", &usual, self.rounds, PlanChoice::Rounds),
                ask_number("Rounds", "How many rounds?", |count| {
                    PlanChoice::Rounds(Some(count))
                }),
            ));
        }
        let usual = [None, Some(4), Some(8), Some(16), Some(32)];
        rows.push(or_typed(
            row("Players", &usual, self.players, PlanChoice::Players),
            ask_number(
                "Players",
                "It starts by itself when this many have entered.",
                |count| PlanChoice::Players(Some(count)),
            ),
        ));
        rows.push(or_typed(
            row("Games", &[1, 2, 4], self.games, PlanChoice::Games),
            ask_number(
                "Games",
                "How many games does each pairing play?",
                PlanChoice::Games,
            ),
        ));
        rows.push(Row::Buttons(
            " ",
            vec![Button::new("   Open   ", self.open())],
        ));

        // Onitama's Swiss has so many rows that, with a gap after each, the last would not fit 24 lines.
        let spaced = |(index, row)| match index {
            1 | 2 if self.has_size() => vec![row],
            _ => vec![row, Row::Gap],
        };
        let mut menu = Menu::single(rows.into_iter().enumerate().map(spaced));
        menu.start = Some(self.open());
        menu.submit = Some(self.open());
        menu
    }

    fn update(
        &mut self,
        message: Message,
        _cx: &Context,
        _out: &mut Intents,
    ) -> Result<(), WrongPage> {
        let Message::Plan(choice) = message else {
            return Err(WrongPage);
        };
        self.choose(choice);
        Ok(())
    }
}
