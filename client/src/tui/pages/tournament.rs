//! One tournament: entering and starting it, its standings and its rounds.

use parlor_protocol::{
    Event, Id, Level, Occupant, Request,
    club::{self, Stage, Standing, TournamentCommand},
    family::{AnyEvent, AnyRequest},
};

use super::{
    context::Context,
    intent::{Intent, Outbox},
    links,
    menu_page::MenuContent,
};
use crate::{
    tui::widgets::{Button, Menu, Row, section},
    words,
};

pub struct Tournament {
    pub id: Id,
}

impl Tournament {
    fn request(&self, command: TournamentCommand) -> AnyRequest {
        Request::Tournament(self.id, command).into()
    }

    fn button(&self, label: impl ToString, command: TournamentCommand) -> Button<Intent> {
        Button::new(label, Intent::send(self.request(command)))
    }

    fn actions(&self, tournament: &club::Tournament, cx: &Context) -> Vec<Row<Intent>> {
        let stage = tournament.info.stage;
        if stage == Stage::Finished {
            return Vec::new();
        }
        let mut buttons = vec![
            match entry(tournament, &Occupant::Person(cx.me().clone())) {
                Some(mine) if !mine.withdrawn => {
                    self.button("Withdraw", TournamentCommand::Withdraw)
                }
                Some(_) => self.button("Enter", TournamentCommand::Enter),
                None => self
                    .button("Enter", TournamentCommand::Enter)
                    .enabled(stage == Stage::Open),
            },
        ];
        if stage != Stage::Open || tournament.info.organiser != *cx.me() {
            return vec![Row::Buttons("", buttons), Row::Gap];
        }

        let has_players = tournament.standings.len() > 1;
        buttons.push(
            self.button("Start", TournamentCommand::Start)
                .enabled(has_players),
        );
        buttons.push(self.button("Cancel", TournamentCommand::Cancel));
        let computers = Level::ALL.map(|level| {
            let is_entered = entry(tournament, &Occupant::Computer(level)).is_some();
            self.button(level, TournamentCommand::Add(level))
                .enabled(!is_entered)
        });
        let mut rows = vec![Row::Buttons("", buttons), Row::Gap];
        rows.extend(section(
            "Enter a computer",
            [Row::Buttons("", computers.into())],
        ));
        rows
    }
}

impl MenuContent for Tournament {
    fn title(&self, cx: &Context) -> String {
        match cx.model.tournament(self.id) {
            Some(seen) => seen.tournament.info.title.to_string(),
            None => "Tournament".into(),
        }
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let Some(tournament) = cx.model.tournament(self.id).map(|seen| seen.tournament) else {
            return Menu::single([]);
        };
        let left = [self.actions(tournament, cx), standings(tournament, cx)];
        let latest_first = tournament.rounds.iter().enumerate().rev();
        let right = latest_first.map(|(index, pairings)| round(index + 1, pairings, cx));
        let mut menu = Menu::split(41, left, right);
        menu.banner = vec![(words::tournament(&tournament.info), cx.theme.strong)];
        menu
    }

    fn enter(&mut self, _cx: &Context, out: &mut Outbox) {
        out.send(self.request(TournamentCommand::Follow));
    }

    fn close(&mut self, _cx: &Context, out: &mut Outbox) {
        out.send(self.request(TournamentCommand::Unfollow));
    }

    fn reply(&mut self, request: &AnyRequest, reply: &AnyEvent, _cx: &Context, out: &mut Outbox) {
        let is_refused = matches!(reply, AnyEvent::Core(Event::Error(_)));
        if *request == self.request(TournamentCommand::Cancel) && !is_refused {
            out.push(Intent::Back);
        }
    }
}

fn entry<'a>(tournament: &'a club::Tournament, who: &Occupant) -> Option<&'a Standing> {
    tournament.standings.iter().find(|row| row.player == *who)
}

fn standings(tournament: &club::Tournament, cx: &Context) -> Vec<Row<Intent>> {
    let mut rows = vec![Row::text(words::STANDINGS_HEAD, cx.theme.faint)];
    for (place, standing) in (1..).zip(&tournament.standings) {
        let text = words::standing(place, standing);
        rows.push(match standing.player.person() {
            Some(name) => links::person(text, name),
            None => Row::text(text, cx.theme.plain),
        });
    }
    section("Standings", rows)
}

fn round(number: usize, round: &club::Round, cx: &Context) -> Vec<Row<Intent>> {
    let boards = round
        .boards
        .iter()
        .map(|board| Row::link(words::board(board), Intent::send(Request::Watch(board.id))));
    let byes = round
        .byes
        .iter()
        .map(|who| Row::text(format!("bye     {who}"), cx.theme.faint));
    section(format!("Round {number}"), boards.chain(byes))
}
