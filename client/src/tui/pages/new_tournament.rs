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
    form::{CLOCKS, USUAL_DAYS},
    intent::{Intent, Intents, Message, WrongPage},
    menu_page::MenuContent,
    prompts,
};
use crate::{
    tui::widgets::{Button, Dialog, Field, Menu, Row, fit},
    words,
};

pub struct NewTournament {
    title: Option<Text>,
    season: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Option<Clock>,
    rated: bool,
    commentary: bool,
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
    Clock(Option<Clock>),
    Rated(bool),
    Commentary(bool),
    Season(Option<Text>),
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
            season: None,
            commentary: false,
            clock: Some(Plan::USUAL_CLOCK),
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
            Self::Variant(variant) => words::variant_choice(*variant).into(),
            Self::Size(size) => size.get().to_string(),
            Self::Format(format) => words::format(*format).into(),
            Self::Clock(Some(clock)) => crate::words::time_control(*clock),
            Self::Season(Some(name)) => name.to_string(),
            Self::Clock(None) | Self::Season(None) => "none".into(),
            Self::Commentary(is_on) => words::commentary(*is_on).into(),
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
            PlanChoice::Commentary(is_on) => self.commentary = is_on,
            PlanChoice::Season(name) => self.season = name,
            PlanChoice::Rated(rated) => self.rated = rated,
            PlanChoice::Rounds(rounds) => self.rounds = rounds,
            PlanChoice::Players(players) => self.players = players,
            PlanChoice::Games(games) => self.games = games,
        }
    }

    fn has_size(&self) -> bool {
        self.variant.game() == Game::Onitama
    }

    /// The latest few, and the chosen one if it is another.
    fn seasons(&self, cx: &Context) -> Row<Intent> {
        let latest = cx.model.tournaments().programme().seasons.iter().take(2);
        let mut names: Vec<_> = [None]
            .into_iter()
            .chain(latest.cloned().map(Some))
            .collect();
        if !names.contains(&self.season) {
            names.push(self.season.clone());
        }
        let buttons = names.into_iter().map(|name| {
            let (is_chosen, choice) = (name == self.season, PlanChoice::Season(name));
            Button::new(fit(&choice.label(), 12), choice).current(is_chosen)
        });
        let typed = Button::new(
            "new…",
            prompts::season(|name| PlanChoice::Season(name).into()),
        );
        Row::Choices("Season", buttons.chain([typed]).collect())
    }

    /// Says so if there are too few players for the rounds.
    fn shortfall(&self) -> Option<String> {
        let rounds = self.rounds.filter(|_| self.format == Format::Swiss)?;
        match self.players {
            Some(players) => words::fewer_rounds(rounds, players.into()),
            None => {
                let fewest = usize::from(rounds) | 1;
                let text = format!(
                    "Nobody meets twice, so with fewer than {fewest} players it has fewer rounds."
                );
                (rounds > 1).then_some(text)
            }
        }
    }

    fn open(&self) -> Intent {
        let plan = Plan {
            title: self.title.clone(),
            season: self.season.clone(),
            format: self.format,
            terms: Terms {
                rated: self.rated,
                commentary: self.commentary,
                ..Terms::new(self.variant, self.clock)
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
        let clocks: Vec<_> = CLOCKS
            .map(Some)
            .into_iter()
            .chain([None, Some(USUAL_DAYS)])
            .collect();
        rows.push(or_typed(
            row("Clock", &clocks, self.clock, PlanChoice::Clock),
            prompts::clock(|clock| PlanChoice::Clock(Some(clock)).into()),
        ));
        rows.push(match self.clock {
            Some(_) => row("Play", &[true, false], self.rated, PlanChoice::Rated),
            None => Row::text(
                "With no clock it is casual, and a round waits for its slowest game.",
                cx.theme.faint,
            ),
        });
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
        rows.push(self.seasons(cx));
        rows.push(row(
            "Watchers",
            &[false, true],
            self.commentary,
            PlanChoice::Commentary,
        ));
        rows.extend(
            self.shortfall()
                .map(|text| Row::text(text, cx.theme.notice)),
        );
        rows.push(Row::Buttons(
            " ",
            vec![Button::new("   Open   ", self.open())],
        ));

        // With a gap after each row, the last would not fit 24 lines.
        let ends_group = |row: &Row<Intent>| {
            matches!(
                row,
                Row::Buttons("Title", _)
                    | Row::Choices("Play" | "Games" | "Watchers", _)
                    | Row::Text(..)
            )
        };
        let spaced = |row| match ends_group(&row) {
            true => vec![row, Row::Gap],
            false => vec![row],
        };
        let mut menu = Menu::single(rows.into_iter().map(spaced));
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
