//! The lobby, leaderboards, profiles and tournaments as lines of text.

use parlor_protocol::{
    Event, Listing, Occupant,
    club::{Leaderboard, Profile, Tournament, TournamentInfo},
    family::{AnyEvent, devices},
    text,
};

use crate::{model::Model, record, words};

pub fn lobby(model: &Model) -> Vec<String> {
    let lobby = model.lobby();
    let online = text::list(&lobby.online, "and");
    let mut lines = vec![format!("Online ({}): {online}", lobby.online_count)];

    let mine = model.my_matches();
    if !mine.is_empty() {
        lines.push("Your matches:".into());
    }
    for known in mine {
        let summary = words::saved(known.state(), model.me());
        lines.push(format!("  {}  {summary}", known.id()));
    }

    let is_open = |listing: &&Listing| listing.seats.contains(&Occupant::Open);
    let (open, begun): (Vec<_>, Vec<_>) = lobby.matches.iter().partition(is_open);
    for (title, listings) in [("Open matches:", open), ("Being played:", begun)] {
        if !listings.is_empty() {
            lines.push(title.into());
        }
        for listing in listings {
            lines.push(format!("  {}  {}", listing.id, words::listing(listing)));
        }
    }
    if lobby.matches.is_empty() {
        lines.push("No matches yet. Start one with: new morris".into());
    }
    lines
}

/// The lines for a reply that is only to be read.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn reply(event: &AnyEvent) -> Vec<String> {
    match event {
        AnyEvent::Core(event) => core_reply(event),
        AnyEvent::Devices(devices::Event::Code {
            name,
            code,
            seconds,
        }) => {
            let minutes = seconds / 60;
            vec![
                format!("{code} adds a device to {name}, once, within {minutes} minutes."),
                format!("Give it in the browser there, or type: parlor add-device ADDR {code}"),
            ]
        }
        AnyEvent::Families(_)
        | AnyEvent::Details(_)
        | AnyEvent::Devices(_)
        | AnyEvent::Tournaments(_)
        | AnyEvent::Moderation(_)
        | AnyEvent::Study(_) => Vec::new(),
        _ => Vec::new(),
    }
}

fn core_reply(event: &Event) -> Vec<String> {
    match event {
        Event::Leaderboard(board) => leaderboard(board),
        Event::Profile(person) => profile(person),
        Event::Tournaments(all) => tournaments(all),
        Event::Tournament(one) => tournament(one),
        Event::Record(game) => vec![record::write(game).trim_end().into()],
        Event::Greeting { .. }
        | Event::Welcome(_)
        | Event::Error(_)
        | Event::Update(_)
        | Event::Snapshot(_)
        | Event::Roster(..)
        | Event::Offer(..)
        | Event::Chat { .. }
        | Event::Left(_)
        | Event::Lobby(_)
        | Event::History(..)
        | Event::Ping
        | Event::Done
        | Event::Analysis(_)
        | Event::Solving(_)
        | Event::Challenge { .. }
        | Event::Notice(_) => Vec::new(),
    }
}

fn leaderboard(board: &Leaderboard) -> Vec<String> {
    let mut lines = vec![board.ranking.title().to_owned()];
    for (place, (name, merit)) in (1..).zip(&board.rows) {
        lines.push(format!("{place:>3}. {merit}  {name}"));
    }
    if board.rows.is_empty() {
        lines.push("  Nobody is ranked yet.".into());
    }
    lines
}

fn profile(profile: &Profile) -> Vec<String> {
    let mut lines = vec![profile.name.to_string()];
    for (ranking, merit) in &profile.merits {
        lines.push(format!("  {:<20}{merit}", ranking.title()));
    }
    for (name, tally) in &profile.head_to_head {
        lines.push(format!("  {tally} against {name}"));
    }
    for played in &profile.history {
        lines.push(format!("  {}  {}", played.id, words::played(played)));
    }
    if lines.len() == 1 {
        lines.push("  No finished matches yet.".into());
    }
    if profile.next.is_some() {
        lines.push("  Type older for the matches before these.".into());
    }
    lines
}

fn tournaments(all: &[TournamentInfo]) -> Vec<String> {
    if all.is_empty() {
        return vec!["No tournaments yet. Open one with: open swiss morris 5+3".into()];
    }
    let line = |info: &TournamentInfo| {
        format!("  {}  {}. {}", info.id, info.title, words::tournament(info))
    };
    all.iter().map(line).collect()
}

pub fn tournament(tournament: &Tournament) -> Vec<String> {
    let info = &tournament.info;
    let summary = words::tournament(info);
    let mut lines = vec![
        format!("Tournament {}: {}. {summary}", info.id, info.title),
        words::STANDINGS_HEAD.into(),
    ];
    for (place, row) in (1..).zip(&tournament.standings) {
        lines.push(words::standing(place, row));
    }
    if let Some(round) = tournament.rounds.last() {
        for board in &round.boards {
            lines.push(format!("  {}  {}", board.id, words::board(board)));
        }
        for player in &round.byes {
            lines.push(format!("  {player} has a bye"));
        }
    }
    lines
}
