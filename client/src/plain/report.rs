//! The lobby, leaderboards, profiles and tournaments as lines of text.

use std::fmt::Display;

use parlor_protocol::{
    Event, Id, Listing, LobbyEvent, MatchEvent, Occupant, Overview, PeopleEvent, TournamentEvent,
    club::{Leaderboard, Played, Profile},
    season::Season,
    text,
    tournament::{Ability, Programme, Stage, Tournament, TournamentInfo},
};
use parlor_records::TournamentFile;

use crate::{model::Model, words};

/// `link` gives the invitation to a tournament.
pub fn lobby(model: &Model, link: impl Fn(Id) -> Option<String>) -> Vec<String> {
    let lobby = model.lobby();
    let online = text::list(&lobby.online, "and");
    let mut lines = Vec::new();

    let mine = model.my_matches();
    if !mine.is_empty() {
        lines.push("Your games:".into());
    }
    for known in mine {
        let left = known.running_clock_ms(std::time::Instant::now());
        let summary = words::saved(known.state(), model.me(), left);
        lines.push(format!("  {}  {summary}", known.id()));
    }
    if !model.turns(None).is_empty() {
        lines.push("Type next to play the first that waits for you.".into());
    }
    lines.push(format!("Online ({}): {online}", lobby.online_count));

    let tournaments = &model.lobby().tournaments;
    if !tournaments.is_empty() {
        lines.push("Tournaments:".into());
    }
    for info in tournaments {
        lines.push(summary(info));
        let link = link(info.id).filter(|_| info.stage == Stage::Open);
        lines.extend(link.map(|link| format!("    {link}")));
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
pub fn reply(event: &Event) -> Vec<String> {
    match event {
        Event::Match(MatchEvent::Record(game)) => {
            vec![parlor_records::write(game).trim_end().into()]
        }
        Event::Lobby(LobbyEvent::Results(results)) => {
            let heading = results.first().map(|_| "Latest results:".into());
            heading
                .into_iter()
                .chain(results.iter().map(played))
                .collect()
        }
        Event::People(event) => people_reply(event),
        Event::Tournament(event) => tournament_reply(event),
        // These are told as the model's news, or by the prompt that asked.
        Event::Match(_) | Event::Lobby(_) | Event::Study(_) => Vec::new(),
        Event::Greeting { .. }
        | Event::Welcome(_)
        | Event::Ready
        | Event::Done
        | Event::Error(_)
        | Event::Ping => Vec::new(),
    }
}

fn people_reply(event: &PeopleEvent) -> Vec<String> {
    match event {
        PeopleEvent::Leaderboard(board) => leaderboard(board),
        PeopleEvent::Profile(person) => profile(person),
        PeopleEvent::Code {
            name,
            code,
            seconds,
        } => {
            let minutes = seconds / 60;
            vec![
                format!("{code} adds a device to {name}, once, within {minutes} minutes."),
                format!("Give it in the browser there, or type: parlor add-device ADDR {code}"),
            ]
        }
        PeopleEvent::Receipt(report) => vec![format!("Done: {report}.")],
        PeopleEvent::Blocked(names) => vec![listed("Blocked", names)],
        PeopleEvent::Overview(all) => overview(all),
        PeopleEvent::Transcript(transcript) => {
            transcript.to_string().lines().map(Into::into).collect()
        }
        PeopleEvent::Devices(all) => {
            let lines = all
                .iter()
                .map(|device| format!("  {}  {}", device.id, words::device(device)));
            let advice = (all.len() > 1).then(|| "To shut one out, type: forget DEVICE".into());
            ["Your devices:".into()]
                .into_iter()
                .chain(lines)
                .chain(advice)
                .collect()
        }
        PeopleEvent::Download { .. }
        | PeopleEvent::Access(_)
        | PeopleEvent::Notifications { .. }
        | PeopleEvent::Notice(_) => Vec::new(),
    }
}

fn listed(title: &str, all: &[impl Display]) -> String {
    match all {
        [] => format!("{title}: nobody"),
        _ => format!("{title}: {}", text::list(all, "and")),
    }
}

fn overview(overview: &Overview) -> Vec<String> {
    let mut lines = vec!["Online:".into()];
    lines.extend(overview.online.iter().map(|visitor| format!("  {visitor}")));
    lines.push(listed("Muted", &overview.muted));
    lines.push(listed("Banned", &overview.banned));
    lines.push(listed("Moderators", &overview.moderators));
    lines.extend(overview.locked.then(|| "New names are refused.".into()));
    lines.extend(
        overview
            .reports
            .first()
            .map(|_| "Reports; type transcript ID to read the chat:".into()),
    );
    lines.extend(
        overview
            .reports
            .iter()
            .map(|report| format!("  {}  {report}", report.id)),
    );
    lines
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
    for trophy in &profile.trophies {
        lines.push(format!(
            "  {}  {}",
            trophy.tournament.id,
            words::trophy(trophy)
        ));
    }
    for course in &profile.progress.courses {
        let latest = course
            .ratings
            .iter()
            .rev()
            .take(10)
            .rev()
            .map(i32::to_string);
        let latest = latest.collect::<Vec<_>>().join(" > ");
        lines.push(format!("  {}: {latest}", course.skill.title()));
    }
    for score in &profile.progress.levels {
        let (tally, level, game) = (score.tally, score.level, score.variant.title());
        lines.push(format!("  {tally} against {level} in {game}"));
    }
    for (name, tally) in &profile.head_to_head {
        lines.push(format!("  {tally} against {name}"));
    }
    lines.extend(profile.history.iter().map(played));
    if lines.len() == 1 {
        lines.push("  No finished matches yet.".into());
    }
    if profile.next.is_some() {
        lines.push("  Type older for the matches before these.".into());
    }
    lines
}

fn tournaments(programme: &Programme) -> Vec<String> {
    if programme.tournaments.is_empty() {
        return vec!["No tournaments yet. Open one with: open swiss morris 5+3".into()];
    }
    let seasons = programme.seasons.iter();
    let seasons = seasons.map(|name| format!("For a season's table, type: season {name}"));
    programme
        .tournaments
        .iter()
        .map(dated)
        .chain(seasons)
        .collect()
}

fn summary(info: &TournamentInfo) -> String {
    format!("  {}  {}. {}", info.id, info.title, words::tournament(info))
}

fn dated(info: &TournamentInfo) -> String {
    let heading = words::tournament_heading(info);
    format!("  {}  {heading}. {}", info.id, words::tournament(info))
}

fn season(season: &Season) -> Vec<String> {
    let progress = words::season_progress(season);
    let mut lines = vec![format!("Season {}. {progress}.", season.title)];
    lines.extend(season.rows.first().map(|_| words::SEASON_HEAD.into()));
    lines.extend(season.rows.iter().map(words::season_row));
    lines.extend(season.played.iter().chain(&season.coming).map(dated));
    lines
}

pub fn tournament(tournament: &Tournament, model: &Model, link: Option<String>) -> Vec<String> {
    let id = tournament.info.id;
    let settings = words::tournament_settings(tournament).map(|more| format!(", {more}"));
    let summary = words::tournament(&tournament.info) + &settings.unwrap_or_default();
    let mut lines = vec![
        format!("Tournament {id}: {}. {summary}", tournament.info.title),
        words::STANDINGS_HEAD.into(),
    ];
    lines.extend(tournament.standings.iter().map(words::standing));
    if let Some(round) = tournament.rounds.last() {
        for board in &round.boards {
            lines.push(format!("  {}  {}", board.id, words::board(board)));
        }
        for player in &round.byes {
            lines.push(format!("  {player} has a bye"));
        }
    }
    lines.extend(words::tournament_shortfall(tournament));
    for row in tournament.podium() {
        lines.extend(
            row.place
                .map(|place| format!("  {}: {}", words::ordinal(place), row.player)),
        );
    }
    lines.extend(words::tournament_news(tournament));
    lines.extend(words::entrant_notice(tournament, model.me()));
    if let Some((outlook, wait)) = words::outlook(tournament).zip(tournament.wait) {
        lines.push(format!("{outlook} {}.", words::clock(wait.millis())));
    }
    let link = link.filter(|_| tournament.info.stage == Stage::Open);
    lines.extend(link.map(|link| format!("Invitation: {link}")));
    if tournament.may(model.me(), model.access().role, Ability::Enter) {
        lines.push(format!("To be paired, type: enter {id}"));
    }
    lines
}

fn tournament_reply(event: &TournamentEvent) -> Vec<String> {
    match event {
        TournamentEvent::List(all) => tournaments(all),
        TournamentEvent::State(_) => Vec::new(),
        TournamentEvent::Season(table) => season(table),
        TournamentEvent::Crosstable(_)
        | TournamentEvent::Games { .. }
        | TournamentEvent::SeasonTable(_) => {
            let text = TournamentFile::of(event).map(|file| file.text);
            text.unwrap_or_default().lines().map(Into::into).collect()
        }
    }
}

fn played(played: &Played) -> String {
    format!("  {}  {}", played.id, words::played(played))
}
