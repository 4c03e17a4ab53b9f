//! Leaderboards, profiles and tournaments.

use parlor_protocol::{
    Id, Level, Name, Occupant, Request,
    club::{Ranking, Stage, TournamentCommand},
};

use super::{Kind, Layout, Page, Row, section};
use crate::{
    tui::{
        act::Act,
        app::App,
        canvas::{BOLD, Button, FAINT, PLAIN},
    },
    words,
};

fn or_else(rows: impl Iterator<Item = Row>, text: &str) -> Vec<Row> {
    let rows: Vec<Row> = rows.collect();
    if rows.is_empty() {
        vec![Row::Text(text.into(), FAINT)]
    } else {
        rows
    }
}

fn person(text: String, name: &Name) -> Row {
    Row::Link(text, Act::Open(Page::Profile(name.clone(), None)))
}

fn one_column(title: impl ToString, parts: impl IntoIterator<Item = Vec<Row>>) -> Layout {
    Layout {
        title: title.to_string(),
        columns: [parts.into_iter().flatten().collect(), Vec::new()],
        ..Layout::default()
    }
}

pub fn leaderboard(app: &App, ranking: Ranking) -> Layout {
    let tab = |other: Ranking| {
        let label = match other {
            Ranking::Rating(game) => game.title(),
            Ranking::Runs(variant) => variant.as_str(),
            Ranking::Daily => "today's map",
        };
        Button::new(label, Act::Open(Page::Leaderboard(other))).current(other == ranking)
    };
    let rows = app
        .visit
        .leaderboard
        .iter()
        .filter(|board| board.ranking == ranking)
        .flat_map(|board| &board.rows);
    let rows = (1..).zip(rows).map(|(place, (name, merit))| {
        person(format!("{place:>3}  {:<28}{name}", merit.to_string()), name)
    });
    let tabs = vec![Row::Buttons("", Ranking::ALL.map(tab).into()), Row::Gap];
    let layout = one_column(
        "Leaderboards",
        [
            tabs,
            section(ranking.title(), or_else(rows, "Nobody is ranked yet.")),
        ],
    );
    Layout {
        start: Some(Act::Open(Page::Leaderboard(ranking))),
        ..layout
    }
}

pub fn profile(app: &App, name: &Name) -> Layout {
    let Some(profile) = app
        .visit
        .profile
        .as_ref()
        .filter(|profile| profile.name == *name)
    else {
        return one_column(name, []);
    };
    let challenge = Row::Buttons(
        "",
        vec![Button::new(
            format!("Challenge {name}"),
            Act::Open(Page::Form(Kind::Challenge(name.clone()))),
        )],
    );
    let merits = profile
        .merits
        .iter()
        .map(|(ranking, merit)| Row::Text(format!("{:<20}{merit}", ranking.title()), PLAIN));
    let rivals = profile
        .head_to_head
        .iter()
        .map(|(rival, tally)| person(format!("{tally:<14}{rival}"), rival));
    let history = profile
        .history
        .iter()
        .map(|played| Row::Link(words::played(played), Act::Send(Request::Watch(played.id))));
    let older = profile.next.map(|next| {
        Row::Link(
            "Older matches…".into(),
            Act::Open(Page::Profile(name.clone(), Some(next))),
        )
    });
    let parts = [
        if *name == app.me {
            Vec::new()
        } else {
            vec![challenge, Row::Gap]
        },
        section(
            "Ratings and best runs",
            or_else(merits, "Nothing ranked yet."),
        ),
        section("Head to head", rivals),
        section(
            "History: open one to replay it",
            or_else(history.chain(older), "No finished matches yet."),
        ),
    ];
    one_column(name, parts)
}

pub fn tournaments(app: &App) -> Layout {
    let rows = app.visit.tournaments.iter().flat_map(|info| {
        [
            Row::Link(info.title.to_string(), Act::Open(Page::Tournament(info.id))),
            Row::Text(format!("  {}", words::tournament(info)), FAINT),
        ]
    });
    let open = Row::Buttons(
        "",
        vec![Button::new(
            "Open a tournament",
            Act::Open(Page::Form(Kind::Tournament)),
        )],
    );
    one_column(
        "Tournaments",
        [
            vec![open, Row::Gap],
            section("On this server", or_else(rows, "None yet.")),
        ],
    )
}

pub fn tournament(app: &App, id: Id) -> Layout {
    let Some(event) = app
        .visit
        .tournament
        .as_ref()
        .filter(|event| event.info.id == id)
    else {
        return one_column("Tournament", []);
    };
    let button = |label: &dyn ToString, command| {
        Button::new(
            label.to_string(),
            Act::Send(Request::Tournament(id, command)),
        )
    };
    let entry = |who: Occupant| event.standings.iter().find(|row| row.player == who);
    let mine = entry(Occupant::Person(app.me.clone()));
    let (is_open, organises) = (
        event.info.stage == Stage::Open,
        event.info.organiser == app.me,
    );

    let mut actions = Vec::new();
    match mine {
        _ if event.info.stage == Stage::Finished => {}
        Some(row) if !row.withdrawn => {
            actions.push(button(&"Withdraw", TournamentCommand::Withdraw))
        }
        _ => actions
            .push(button(&"Enter", TournamentCommand::Enter).available(is_open || mine.is_some())),
    }
    let mut left = Vec::new();
    if is_open && organises {
        actions
            .push(button(&"Start", TournamentCommand::Start).available(event.standings.len() > 1));
        actions.push(button(&"Cancel", TournamentCommand::Cancel));
        let add = |level: Level| {
            button(&level, TournamentCommand::Add(level))
                .available(entry(Occupant::Computer(level)).is_none())
        };
        left = section(
            "Enter a computer",
            [Row::Buttons("", Level::ALL.map(add).into())],
        );
    }
    let standings = (1..)
        .zip(&event.standings)
        .map(|(place, row)| match row.player.person() {
            Some(name) => person(words::standing(place, row), name),
            None => Row::Text(words::standing(place, row), PLAIN),
        });
    let standings = section(
        "Standings",
        [Row::Text(words::STANDINGS_HEAD.into(), FAINT)]
            .into_iter()
            .chain(standings),
    );
    let actions = if actions.is_empty() {
        Vec::new()
    } else {
        vec![Row::Buttons("", actions), Row::Gap]
    };

    let rounds = event
        .rounds
        .iter()
        .enumerate()
        .rev()
        .flat_map(|(index, round)| {
            let boards = round
                .boards
                .iter()
                .map(|board| Row::Link(words::board(board), Act::Send(Request::Watch(board.id))));
            section(
                format!("Round {}", index + 1),
                boards.chain(
                    round
                        .byes
                        .iter()
                        .map(|who| Row::Text(format!("bye     {who}"), FAINT)),
                ),
            )
        });
    Layout {
        title: event.info.title.to_string(),
        banner: vec![(words::tournament(&event.info), BOLD)],
        columns: [
            actions.into_iter().chain(left).chain(standings).collect(),
            rounds.collect(),
        ],
        split: Some(41),
        start: None,
    }
}
