//! One tournament: entering and running it, its standings and its rounds.

use std::time::Instant;

use parlor_protocol::{
    Id, Level, Occupant, Request, Seat, TournamentCommand, TournamentRequest,
    tournament::{Ability, Board, Round, Stage, Status, Tournament},
};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    podium, prompts,
    route::Route,
};
use crate::{
    tui::widgets::{Answer, Area, Button, Canvas, Dialog, Menu, Row, section, wrap},
    words,
};

/// What the narrowest screen has room for.
const BANNER_WIDTH: i32 = 76;

pub struct TournamentPage {
    pub id: Id,
}

impl MenuContent for TournamentPage {
    fn title(&self, cx: &Context) -> String {
        match cx.model.tournament(self.id) {
            Some(tournament) => format!("{} · {}", tournament.info.title, self.id),
            None => "Tournament".into(),
        }
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        TournamentMenu::of(self.id, cx).map_or_else(|| Menu::single([]), |it| it.menu())
    }

    fn draw_above(&self, canvas: &mut Canvas<'_, Intent>, room: Area, cx: &Context) -> i32 {
        let tournament = cx.model.tournament(self.id);
        let Some(tournament) = tournament.filter(|it| it.podium().next().is_some()) else {
            return 0;
        };
        podium::draw(canvas, room.with_height(podium::SMALL), tournament);
        podium::SMALL + 1
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        cx.model.tournaments().next_tick(self.id, cx.now)
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(TournamentRequest::Command(
            self.id,
            TournamentCommand::Follow,
        ));
    }

    fn close(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(TournamentRequest::Command(
            self.id,
            TournamentCommand::Unfollow,
        ));
    }
}

fn command(id: Id, command: TournamentCommand) -> Intent {
    Intent::send(TournamentRequest::Command(id, command))
}

/// A tournament as this user sees it.
struct TournamentMenu<'a> {
    id: Id,
    tournament: &'a Tournament,
    cx: &'a Context,
}

impl<'a> TournamentMenu<'a> {
    fn of(id: Id, cx: &'a Context) -> Option<Self> {
        let tournament = cx.model.tournament(id)?;
        Some(Self { id, tournament, cx })
    }

    fn may(&self, ability: Ability) -> bool {
        let role = self.cx.model.access().role;
        self.tournament.may(self.cx.me(), role, ability)
    }

    fn command(&self, wish: TournamentCommand) -> Intent {
        command(self.id, wish)
    }

    fn menu(&self) -> Menu<Intent> {
        let (tournament, theme) = (self.tournament, &self.cx.theme);
        let left = [
            self.own_buttons(),
            self.arbiter_buttons(),
            self.standings(),
            self.removed(),
        ];
        let latest_first = tournament.rounds.iter().enumerate().rev();
        let rounds = latest_first.map(|(index, round)| self.round(index + 1, round));
        let mut menu = Menu::split(41, left, [self.computers()].into_iter().chain(rounds));
        let settings = [
            Some(words::tournament(&tournament.info)),
            words::tournament_settings(tournament),
        ];
        let settings = settings
            .iter()
            .flatten()
            .flat_map(|line| wrap(line, BANNER_WIDTH));
        menu.banner = settings.map(|line| (line, theme.strong)).collect();
        let outlook = self.cx.model.tournaments().outlook(self.id, self.cx.now);
        let has_commentary =
            tournament.info.terms.commentary && tournament.info.stage == Stage::Open;
        let notices = [
            words::tournament_news(tournament),
            words::entrant_notice(tournament, self.cx.me()),
            outlook.filter(|_| tournament.wait.is_some()),
            words::tournament_shortfall(tournament),
            has_commentary.then(|| words::HAS_COMMENTARY.into()),
        ];
        let notices = notices.into_iter().flatten();
        menu.banner.extend(notices.map(|line| (line, theme.notice)));
        if tournament.info.stage == Stage::Open {
            let link = self.cx.tournament_link(self.id);
            menu.banner.extend(link.map(|link| (link, theme.accent)));
        }
        menu
    }

    /// Enter is first while it is offered. Otherwise the first is harmless, so that a second press does no harm.
    fn own_buttons(&self) -> Vec<Row<Intent>> {
        let mine = self
            .tournament
            .status_of(&Occupant::Person(self.cx.me().clone()));
        let mut buttons = Vec::new();
        if self.may(Ability::Enter) {
            let label = if mine == Some(Status::Away) {
                "I am back"
            } else {
                "Enter"
            };
            buttons.push(Button::new(label, self.command(TournamentCommand::Enter)));
        }
        buttons.push(Button::new("Wall of boards", Route::Wall(self.id)));
        if self.may(Ability::Withdraw) {
            buttons.push(Button::new(
                "Withdraw",
                self.command(TournamentCommand::Withdraw),
            ));
        }
        let mut rows = vec![Row::Buttons("", buttons)];
        if !self.tournament.rounds.is_empty() {
            let save =
                |label, request: TournamentRequest| Button::new(label, Intent::send(request));
            rows.push(Row::Buttons(
                "",
                vec![
                    save("Save results", TournamentRequest::Crosstable(self.id)),
                    save("Save games", TournamentRequest::Games(self.id, None)),
                ],
            ));
        }
        if let Some(season) = &self.tournament.info.season {
            rows.push(Row::link(
                format!("Season {season}"),
                Route::Season(season.clone()),
            ));
        }
        rows.push(Row::Gap);
        rows
    }

    fn arbiter_buttons(&self) -> Vec<Row<Intent>> {
        if !self.may(Ability::Retitle) {
            return Vec::new();
        }
        let mut buttons = Vec::new();
        if self.tournament.info.stage == Stage::Open {
            let start = Button::new("Start", self.command(TournamentCommand::Start));
            buttons.push(start.enabled(self.may(Ability::Start)));
        }
        let question = "Call the tournament off? Its games end, and it has no winner.";
        let others = [
            (
                Ability::Pause,
                "Pause",
                self.command(TournamentCommand::Pause),
            ),
            (
                Ability::Resume,
                "Resume",
                self.command(TournamentCommand::Resume),
            ),
            (
                Ability::Again,
                "Again",
                Intent::send(TournamentRequest::Again(self.id)),
            ),
            (
                Ability::Cancel,
                "Cancel",
                self.command(TournamentCommand::Cancel).confirmed(question),
            ),
        ];
        let allowed = others
            .into_iter()
            .filter(|(ability, ..)| self.may(*ability));
        buttons.extend(allowed.map(|(_, label, intent)| Button::new(label, intent)));
        let season = Button::new("Season", self.ask_season()).enabled(self.may(Ability::SetSeason));
        let names = vec![Button::new("Title", self.ask_title()), season];
        let advice = "Choose a game or a player to rule on.";
        let advice = self
            .may(Ability::Rule)
            .then(|| Row::text(advice, self.cx.theme.faint));
        section(
            "Arbiter",
            [Row::Buttons("", buttons), Row::Buttons("", names)]
                .into_iter()
                .chain(advice),
        )
    }

    fn computers(&self) -> Vec<Row<Intent>> {
        if !self.may(Ability::Add) || self.tournament.info.stage != Stage::Open {
            return Vec::new();
        }
        let is_free = |level: &Level| {
            self.tournament
                .status_of(&Occupant::Computer(*level))
                .is_none()
        };
        let add = |level| Row::link(level, self.command(TournamentCommand::Add(level)));
        section(
            "Enter a computer",
            Level::ALL.into_iter().filter(is_free).map(add),
        )
    }

    fn standings(&self) -> Vec<Row<Intent>> {
        let (theme, is_arbiter) = (&self.cx.theme, self.may(Ability::Remove));
        let rows = self.tournament.standings.iter().map(|row| {
            let text = words::standing(row);
            match row.player.person() {
                _ if is_arbiter => Row::link(text, self.ask_about(&row.player)),
                Some(name) => links::person(text, name),
                None => Row::text(text, theme.plain),
            }
        });
        let mut rows = links::or_remark(rows, "Nobody has entered yet.", self.cx);
        rows.insert(0, Row::text(words::STANDINGS_HEAD, theme.faint));
        section("Standings", rows)
    }

    /// Those who were put out before the start, and so are not in the standings.
    fn removed(&self) -> Vec<Row<Intent>> {
        let standings = &self.tournament.standings;
        let is_unlisted = |who: &&Occupant| standings.iter().all(|row| row.player != **who);
        let removed = self.tournament.removed.iter().filter(is_unlisted);
        let row = |who: &Occupant| Row::link(who, self.ask_about(who));
        section(
            "Removed",
            removed.filter(|_| self.may(Ability::Readmit)).map(row),
        )
    }

    fn round(&self, number: usize, round: &Round) -> Vec<Row<Intent>> {
        let is_arbiter = self.may(Ability::Rule);
        let boards = round.boards.iter().map(|board| {
            let intent = if is_arbiter {
                self.ask_result(board).into()
            } else {
                Intent::send(Request::watch(board.id))
            };
            Row::link(words::board(board), intent)
        });
        let bye = |who| Row::text(format!("bye     {who}"), self.cx.theme.faint);
        section(
            format!("Round {number}"),
            boards.chain(round.byes.iter().map(bye)),
        )
    }

    fn ask_result(&self, board: &Board) -> Dialog<Intent> {
        let (game, [first, second]) = (board.id, &board.seats);
        let rule = |winner| Answer::Given(self.command(TournamentCommand::Result { game, winner }));
        let lines = [
            format!("1-0 is a win for {first}, and 0-1 for {second}."),
            "A ruling counts in the standings, and ends a game that is being played.".into(),
        ];
        Dialog::new(&words::versus(&board.seats), lines)
            .button(
                "Watch",
                "w",
                Answer::Given(Intent::send(Request::watch(game))),
            )
            .button("1-0", "", rule(Some(Seat::One)))
            .button("Draw", "", rule(None))
            .button("0-1", "", rule(Some(Seat::Two)))
            .button("Cancel", "", Answer::Cancelled)
    }

    fn ask_about(&self, player: &Occupant) -> Dialog<Intent> {
        let (advice, label, wish) = if self.tournament.status_of(player) == Some(Status::Removed) {
            (
                "They have been removed.",
                "Readmit",
                TournamentCommand::Readmit(player.clone()),
            )
        } else {
            let advice = "A removed player loses the game that they are playing, at once, and is not paired again.";
            (advice, "Remove", TournamentCommand::Remove(player.clone()))
        };
        let mut dialog = Dialog::new(&player.to_string(), [advice]);
        if let Some(name) = player.person() {
            dialog = dialog.button("Profile", "p", Answer::Given(Route::profile(name).into()));
        }
        dialog
            .button(label, "", Answer::Given(self.command(wish)))
            .button("Cancel", "", Answer::Cancelled)
    }

    fn ask_season(&self) -> Dialog<Intent> {
        let id = self.id;
        prompts::season(move |name| command(id, TournamentCommand::Season(name)))
    }

    fn ask_title(&self) -> Dialog<Intent> {
        let id = self.id;
        prompts::title(move |title| command(id, TournamentCommand::Title(Some(title)))).button(
            "No title",
            "",
            Answer::Given(command(id, TournamentCommand::Title(None))),
        )
    }
}
