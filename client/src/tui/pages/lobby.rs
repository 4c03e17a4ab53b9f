//! The home page on a shared server: ways to play on the left, and what is going on on the right.

use std::fmt::Display;

use parlor_protocol::{
    Challenge, Command, Game, Id, Landing, Listing, LobbyRequest, Occupant, Offer, Request, Seek,
    club::{Ranking, Terms},
    tournament::Stage,
};
use ratatui::style::Style;

use super::{
    context::{Context, Location},
    effect::Effect,
    intent::Intent,
    invite, links, orders, prompts,
    route::{FormKind, Route},
    thumbnail::Thumbnail,
};
use crate::{
    embedded::Reach,
    tui::widgets::{Area, Canvas, Menu, Row, section, wrap},
    words,
};

/// Someone with many games over days must still see a challenge.
const GAMES_SHOWN_FIRST: usize = 8;

pub fn menu(cx: &Context) -> Menu<Intent> {
    let challenges = cx.model.challenges().flat_map(answers);
    let challenges = challenges.chain(cx.model.rematch_offers().flat_map(rematch_answers));
    let right = [
        section("Your games", links::my_matches(cx).take(GAMES_SHOWN_FIRST)),
        section("While you were away", missed(cx)),
        section("Waiting for a quick match", seeks(cx)),
        section("Challenges", challenges),
        tournaments(cx),
        open_matches(cx),
        running_matches(cx),
        people(cx),
        section(
            "More of your games",
            links::my_matches(cx).skip(GAMES_SHOWN_FIRST),
        ),
    ];
    let mut menu = Menu::split(
        25,
        [play(cx), club(cx), section("Study", links::study())],
        right,
    );
    menu.banner = banner(cx);
    menu
}

/// The host's QR code. On a small screen, it makes way once the first guest has come. Returns the rows used.
pub fn draw_qr_code(canvas: &mut Canvas<'_, Intent>, room: Area, cx: &Context) -> i32 {
    let is_alone = cx.model.lobby().online_count <= 1 && links::my_matches(cx).next().is_none();
    if !is_alone && room.h < 28 {
        return 0;
    }
    let Some(code) = invite::draw_qr_code(canvas, room, Landing::Lobby, cx) else {
        return 0;
    };
    let warning = cx
        .reach
        .as_ref()
        .zip(cx.link.as_ref())
        .and_then(|(reach, link)| reach.warning(link));
    let words = format!(
        "Point a phone's camera here, to play with nothing installed. {}",
        warning.unwrap_or_default()
    );
    canvas.paragraph(
        room.right_of(code.right() + 2).with_height(code.h),
        words.trim_end(),
        cx.theme.plain,
    );
    canvas.hit(code, Route::Invite);
    code.h + 1
}

/// What a host tells their friends.
fn banner(cx: &Context) -> Vec<(String, Style)> {
    let mut lines = Vec::new();
    let Location::Hosting(fingerprint) = cx.location else {
        return lines;
    };
    if let Some(command) = &cx.invitation {
        lines.push((format!("Friends type:  {command}"), cx.theme.accent));
    }
    if let Some(page) = cx.reach.iter().flat_map(Reach::pages).next() {
        lines.push((format!("In a browser:  {page}"), cx.theme.notice));
    }
    let safety = match fingerprint {
        Some(fingerprint) => format!("Fingerprint {fingerprint}"),
        None => "Not encrypted".into(),
    };
    lines.push((safety, cx.theme.faint));
    lines
}

fn play(cx: &Context) -> Vec<Row<Intent>> {
    let quick = match cx.model.seek() {
        Some(_) => Row::link("Stop waiting", Intent::send(LobbyRequest::Seek(None))),
        None => links::form("Quick match", FormKind::Quick),
    };
    let together = [
        quick,
        links::form("Open a match", FormKind::Open),
        links::form("Play a friend", FormKind::Friend),
        Row::link("Invite friends", Route::Invite),
    ];
    section("Play", together.into_iter().chain(links::solo_games()))
}

fn club(cx: &Context) -> Vec<Row<Intent>> {
    let leave = if cx.is_host() {
        "Stop hosting"
    } else {
        "Leave this server"
    };

    let rows = [
        Row::link("Watch TV", Route::Tv),
        Row::link("Find a match by id", prompts::match_id()),
        Row::link("Tournaments", Route::Tournaments),
        Row::link(
            "Leaderboards",
            Route::Leaderboard(Ranking::Rating(Game::Morris)),
        ),
        links::my_record(cx),
        Row::link("My devices", Route::Devices),
        Row::link("Privacy", Route::Privacy),
        links::settings(),
    ];
    let moderation = cx
        .moderates()
        .then(|| Row::link("Moderation", Route::Moderation));
    let leave = Row::link(leave, Effect::GoLocal.minding_guests());
    section("Club", rows.into_iter().chain(moderation).chain([leave]))
}

/// Each sentence is wrapped to suit the narrowest screen.
fn missed(cx: &Context) -> Vec<Row<Intent>> {
    const WIDTH: i32 = 46;
    let mut rows = Vec::new();
    for (id, how) in cx.model.missed() {
        let mut lines = wrap(how, WIDTH).into_iter();
        let open = Intent::send(Request::watch(*id));
        rows.extend(lines.next().map(|first| Row::link(first, open)));
        rows.extend(lines.map(|line| Row::text(line, cx.theme.plain)));
    }
    rows
}

fn rematch_answers((id, Offer { kind, from }): (Id, &Offer)) -> [Row<Intent>; 2] {
    [
        Row::link(
            format!("Accept {from}: a rematch"),
            Intent::command(id, Command::Propose(*kind)),
        ),
        Row::link(
            format!("Decline {from}"),
            Intent::command(id, Command::Decline),
        ),
    ]
}

fn answers(challenge: &Challenge) -> [Row<Intent>; 2] {
    let (Challenge { id, from, .. }, terms) = (challenge, words::challenge(challenge));
    [
        Row::link(
            format!("Accept {from}: {terms}"),
            Intent::command(*id, Command::Join),
        ),
        Row::link(
            format!("Decline {from}"),
            Intent::command(*id, Command::Decline),
        ),
    ]
}

fn with_rating(player: impl Display, rating: Option<i32>) -> String {
    match rating {
        Some(rating) => format!("{player} {rating}"),
        None => player.to_string(),
    }
}

fn players(listing: &Listing) -> String {
    let seats = listing.seats.iter().zip(listing.ratings);
    let names: Vec<_> = seats
        .map(|(seat, rating)| with_rating(seat, rating))
        .collect();
    names.join(" v ")
}

fn describe(listing: &Listing) -> String {
    let terms = Terms {
        commentary: listing.commentary,
        ..Terms::new(listing.variant, listing.clock)
    };
    let mut text = format!("{}  {terms}", players(listing));
    if listing.seats.len() == 2 {
        text += &format!(", {}", words::rated(listing.rated));
    }
    if listing.spectators > 0 {
        text += &format!(", {} watching", listing.spectators);
    }
    text
}

/// Asking for the same terms as someone who waits starts a game with them.
fn seeks(cx: &Context) -> Vec<Row<Intent>> {
    let ours = cx
        .model
        .seek()
        .map(|terms| Row::text(format!("Waiting for a game of {terms}…"), cx.theme.notice));
    let others = cx
        .model
        .lobby()
        .seeks
        .iter()
        .filter(|seek| seek.name != *cx.me());
    let others = others.map(
        |Seek {
             name,
             terms,
             rating,
         }| {
            let text = format!("{}  {terms}", with_rating(name, *rating));
            Row::link(text, Intent::send(LobbyRequest::Seek(Some(*terms))))
        },
    );
    ours.into_iter().chain(others).collect()
}

/// The positions that come with the lobby, of matches that others are playing.
pub fn live_boards(cx: &Context) -> impl Iterator<Item = Thumbnail<'_>> {
    others_matches(cx).filter_map(|listing| {
        let view = listing.board.as_ref()?;
        let (variant, clock) = (listing.variant, listing.clock);
        Some(Thumbnail {
            value: None,
            view,
            title: words::versus(&listing.seats),
            remark: Terms::new(variant, clock).to_string(),
            target: Intent::send(Request::watch(listing.id)),
        })
    })
}

fn others_matches(cx: &Context) -> impl Iterator<Item = &Listing> {
    let me = Occupant::Person(cx.me().clone());
    let all = cx.model.lobby().matches.iter();
    all.filter(move |listing| !listing.seats.contains(&me))
}

fn tournaments(cx: &Context) -> Vec<Row<Intent>> {
    const MOST: usize = 3;
    let mut rows = Vec::new();
    for info in cx.model.lobby().tournaments.iter().take(MOST) {
        let text = format!("{}  {}, {}", info.id, info.title, words::stage(info));
        rows.push(Row::link(text, Route::Tournament(info.id)));
        let link = cx
            .tournament_page(info.id)
            .filter(|_| info.stage == Stage::Open);
        rows.extend(link.map(|link| Row::text(link, cx.theme.faint)));
    }
    section("Tournaments", rows)
}

fn open_matches(cx: &Context) -> Vec<Row<Intent>> {
    let rows = others_matches(cx)
        .filter(|listing| listing.seats.contains(&Occupant::Open))
        .map(|listing| {
            Row::link(
                describe(listing),
                Intent::command(listing.id, Command::Join),
            )
        });
    let remark = "None yet. Open one, or try a quick match.";
    section("Open: join one", links::or_remark(rows, remark, cx))
}

fn running_matches(cx: &Context) -> Vec<Row<Intent>> {
    let rows = others_matches(cx)
        .filter(|listing| !listing.seats.contains(&Occupant::Open))
        .map(|listing| {
            let intent = if cx.moderates() {
                orders::watch_or_end(listing).into()
            } else {
                Intent::send(Request::watch(listing.id))
            };
            Row::link(describe(listing), intent)
        });
    section("Being played: watch one", rows)
}

fn people(cx: &Context) -> Vec<Row<Intent>> {
    let lobby = cx.model.lobby();
    let others = lobby.online.iter().filter(|&name| name != cx.me());
    let own = format!("{} (you): change your name", cx.me());
    let mut rows = vec![Row::link(own, prompts::name())];
    rows.extend(others.map(|name| links::person(name, name)));
    rows.push(Row::link("Challenge by name", prompts::opponent()));
    section(format!("Online: {}", lobby.online_count), rows)
}
