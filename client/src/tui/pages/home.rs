//! Home, which on a shared server is the lobby, and the list of servers.

use parlor_protocol::{Command, Game, Occupant, Request, club::Ranking};

use super::{Kind, Layout, Page, Row, note, section};
use crate::{
    net::discover::NOTHING_FOUND,
    tui::{
        act::{Act, Effect},
        app::{App, Place},
        canvas::{ACCENT, BOLD, FAINT, PLAIN},
        dialog::Field,
        input::join,
    },
    words,
};

const LOGO: [&str; 3] = [
    "┏━┓ ┏━┓ ┏━┓ ╻   ┏━┓ ┏━┓",
    "┣━┛ ┣━┫ ┣┳┛ ┃   ┃ ┃ ┣┳┛",
    "╹   ╹ ╹ ╹┗╸ ┗━╸ ┗━┛ ╹┗╸",
];

fn link(text: impl ToString, act: Act) -> Row {
    Row::Link(text.to_string(), act)
}

fn form(text: &str, kind: Kind) -> Row {
    link(text, Act::Open(Page::Form(kind)))
}

fn own_matches(app: &App) -> impl Iterator<Item = Row> {
    let mut ours: Vec<_> = app
        .visit
        .sheets
        .values()
        .map(|sheet| &sheet.state)
        .collect();
    ours.retain(|state| state.now.result.is_none() && !state.seats_of(&app.me).is_empty());
    ours.sort_by_key(|state| (!state.awaits(&app.me), std::cmp::Reverse(state.now.ply)));
    ours.into_iter()
        .map(|state| link(words::saved(state, &app.me), Act::Show(state.id())))
}

fn known_servers(app: &App) -> impl Iterator<Item = Row> {
    app.servers.iter().map(|server| {
        link(
            server.describe(),
            Act::Do(Effect::Connect(
                server.address.clone(),
                server.encrypt(app.tls),
            )),
        )
    })
}

pub fn home(app: &App) -> Layout {
    let alone = [
        form("Play the computer", Kind::Computer),
        form("Play at this keyboard", Kind::Keyboard),
        form("Save the Tribe", Kind::Tribe),
    ];
    let record = link("My record", Act::Open(Page::Profile(app.me.clone(), None)));
    let bell = link(
        format!("Bell: {}", if app.bell { "on" } else { "off" }),
        Act::Bell,
    );
    if app.visit.place != Place::Local {
        return lobby(app, alone, [record, bell]);
    }
    let together = [
        form("Play a friend", Kind::Friend),
        link("Host a server", Act::Do(Effect::Host)),
        link(
            "Join a server",
            Act::Open(Page::Servers { watching: false }),
        ),
        link("Watch", Act::Open(Page::Servers { watching: true })),
    ];
    let you = [
        link(format!("Name: {}", app.me), Act::Ask(Field::Name)),
        record,
        bell,
    ];
    let games = [
        ("Morris", "Line up three men, and take one of theirs."),
        ("Onitama", "A duel in which cards decide how pieces move."),
        (
            "Save the Tribe",
            "Seven caves, seven monsters, one artifact.",
        ),
    ];
    let games = games
        .into_iter()
        .flat_map(|(name, what)| [Row::Text(name.into(), BOLD), Row::Text(what.into(), FAINT)]);
    let logo = if app.look.ascii {
        &["P A R L O R"][..]
    } else {
        &LOGO
    };
    Layout {
        banner: logo.iter().map(|line| (line.to_string(), ACCENT)).collect(),
        columns: [
            [
                section("Play", alone),
                section("With others", together),
                section("You", you),
            ]
            .into_iter()
            .flatten()
            .collect(),
            [
                section("Continue", own_matches(app)),
                section("Servers", known_servers(app)),
                section("The games", games),
            ]
            .into_iter()
            .flatten()
            .collect(),
        ],
        split: Some(25),
        ..Layout::default()
    }
}

fn lobby(app: &App, alone: [Row; 3], yours: [Row; 2]) -> Layout {
    let (visit, lobby) = (&app.visit, &app.visit.lobby);
    let together = [
        if visit.seeking.is_some() {
            link("Stop waiting", Act::Send(Request::Seek(None)))
        } else {
            form("Quick match", Kind::Quick)
        },
        form("Open a match", Kind::Open),
        form("Play a friend", Kind::Friend),
    ];
    let club = [
        link("Watch TV", Act::Open(Page::Tv)),
        link("Find a match by id", Act::Ask(Field::MatchId)),
        link("Tournaments", Act::Open(Page::Tournaments)),
        link(
            "Leaderboards",
            Act::Open(Page::Leaderboard(Ranking::Rating(Game::Morris))),
        ),
    ];
    let leave = link(
        if matches!(visit.place, Place::Hosting(_)) {
            "Stop hosting"
        } else {
            "Leave this server"
        },
        Act::leave(Effect::GoLocal),
    );

    let challenges = visit.challenges.iter().flat_map(|(id, from, terms)| {
        [
            link(format!("Accept {from}: {terms}"), join(*id)),
            link(
                format!("Decline {from}"),
                Act::Send(Request::Match(*id, Command::Decline)),
            ),
        ]
    });
    let listed = |open: bool| {
        let others = lobby
            .matches
            .iter()
            .filter(|listing| !listing.seats.contains(&Occupant::Person(app.me.clone())));
        let listings =
            others.filter(move |listing| listing.seats.contains(&Occupant::Open) == open);
        listings.map(move |listing| {
            link(
                words::listing(listing),
                if open {
                    join(listing.id)
                } else {
                    Act::Send(Request::Watch(listing.id))
                },
            )
        })
    };
    let online = lobby
        .online
        .iter()
        .filter(|&name| *name != app.me)
        .map(|name| link(name, Act::Open(Page::Profile(name.clone(), None))));
    let none_open = listed(true)
        .next()
        .is_none()
        .then(|| Row::Text("None yet. Open one, or try a quick match.".into(), FAINT));
    let right = [
        section(
            "Quick match",
            visit
                .seeking
                .map(|terms| Row::Text(format!("Waiting for a game of {terms}…"), PLAIN)),
        ),
        section("Challenges", challenges),
        section("Your matches", own_matches(app)),
        section("Open: join one", listed(true).chain(none_open)),
        section("Being played: watch one", listed(false)),
        section(
            format!("Online: {}", lobby.online_count),
            [Row::Text(format!("{} (you)", app.me), FAINT)]
                .into_iter()
                .chain(online),
        ),
    ];
    let mut banner = Vec::new();
    if let Place::Hosting(fingerprint) = &visit.place {
        banner.extend(
            visit
                .invitation
                .iter()
                .map(|command| (format!("Friends type:  {command}"), ACCENT)),
        );
        banner.push((
            fingerprint.map_or("Not encrypted".into(), |fingerprint| {
                format!("Fingerprint {fingerprint}")
            }),
            FAINT,
        ));
    }
    let left = [
        section("Play", together.into_iter().chain(alone)),
        section("Club", club.into_iter().chain(yours).chain([leave])),
    ];
    Layout {
        title: "Lobby".into(),
        banner,
        columns: [
            left.into_iter().flatten().collect(),
            right.into_iter().flatten().collect(),
        ],
        split: Some(25),
        start: None,
    }
}

pub fn servers(app: &App) -> Layout {
    let none_found = app.servers.iter().all(|server| server.title.is_none());
    let advice = note(NOTHING_FOUND, 72).filter(|_| none_found);
    let choices = known_servers(app).chain([link("Type an address…", Act::Ask(Field::Address))]);
    let rows = section("Choose a server", choices)
        .into_iter()
        .chain(advice)
        .collect();
    Layout {
        title: "Servers".into(),
        columns: [rows, Vec::new()],
        ..Layout::default()
    }
}

pub fn tv() -> Layout {
    let banner = vec![
        ("Nobody is playing just now.".into(), BOLD),
        ("The TV starts with the next match.".into(), PLAIN),
    ];
    Layout {
        title: "TV".into(),
        banner,
        ..Layout::default()
    }
}
