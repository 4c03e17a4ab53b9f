//! What news and replies do whichever page is in view: a toast, the bell, or another page.

use parlor_protocol::{
    Challenge, Command, Event, Id, LobbyRequest, MatchEvent, MatchRequest, Offer, PeopleEvent,
    PeopleRequest, Request, TournamentEvent, TournamentRequest, text,
};
use parlor_records::TournamentFile;

use crate::{
    model::{KnownMatch, MatchNews, Model, News},
    tui::{
        pages::{Context, Effect, Intents, Origin, Route},
        widgets::Dialog,
    },
    words,
};

pub fn to_news(news: &News, route: &Route, cx: &Context, out: &mut Intents) {
    match news {
        News::Began(id) => began(*id, route, cx, out),
        News::Match(id, news) => to_match_news(*id, news, route, cx, out),
        News::Missed(how) => out.tell(how),
        News::Challenged(challenge) => {
            out.tell(challenge_notice(challenge));
            ring(cx, out);
        }
        News::WaitEnded => out.tell(words::WAIT_ENDED),
        News::Notice(text) => out.tell(format!("Notice: {text}")),
        News::Entrant(alert) => out.tell(alert),
        // The header and the pages show these from the model.
        News::Explored(_)
        | News::Judged(_)
        | News::Solving(_)
        | News::Tournament(_)
        | News::Down(_)
        | News::Up => {}
    }
}

fn challenge_notice(challenge: &Challenge) -> String {
    let (from, terms) = (&challenge.from, words::challenge(challenge));
    format!("{from} challenges you to {terms}. Answer in the lobby.")
}

fn offer_notice(offer: &Offer) -> String {
    format!("{} Answer in the lobby.", words::offer(offer))
}

/// Whether a notice tells of an offer, a challenge, a bye or a pause that still holds.
pub fn still_holds(notice: &str, model: &Model) -> bool {
    let mut offers = model.matches().filter_map(|it| it.state().offer.as_ref());
    offers.any(|it| offer_notice(it) == notice)
        || model.challenges().any(|it| challenge_notice(it) == notice)
        || model.tournaments().is_alert(notice)
}

/// On a new connection, no clock of ours runs unseen: a match is paused if it can be, and else comes into view.
pub fn to_arrival(route: &Route, cx: &Context, out: &mut Intents) {
    let unseen = cx
        .model
        .matches()
        .map(KnownMatch::id)
        .filter(|&id| route.match_id() != Some(id));
    for leave in unseen.filter_map(|id| cx.model.pause(id)) {
        out.send(leave);
    }
    let Some(known) = cx.model.pressing() else {
        return;
    };
    let tournament = known.state().info.tournament;
    let leads_there = |id| {
        [
            Route::Tournament(id),
            Route::Find {
                id,
                watching: false,
            },
        ]
        .contains(route)
    };
    if *route == Route::Home || tournament.is_some_and(leads_there) {
        out.push(Route::Match(known.id(), Origin::Server));
    } else if tournament.is_some() && route.match_id() != Some(known.id()) {
        out.tell("Your tournament game is running. It is in the lobby.");
        ring(cx, out);
    }
}

fn to_match_news(id: Id, news: &MatchNews, route: &Route, cx: &Context, out: &mut Intents) {
    let is_in_view = route.match_id() == Some(id);
    match news {
        MatchNews::OurTurn => {
            ring(cx, out);
            // The header tells of a match with a clock.
            if !is_in_view && cx.model.pressing().is_none() {
                out.tell("It is your turn in another match.");
            }
        }
        MatchNews::Offered(offer) if !is_in_view => {
            out.tell(offer_notice(offer));
            ring(cx, out);
        }
        MatchNews::Ended => {
            if let Some(known) = cx.model.get(id).filter(|_| !is_in_view) {
                out.tell(words::ended(known.state(), cx.me()));
            }
        }
        MatchNews::OfferDeclined { ours: true } => out.tell("Your offer is declined."),
        // The match page shows these from the model.
        MatchNews::OfferDeclined { ours: false }
        | MatchNews::Offered(_)
        | MatchNews::SeatsChanged
        | MatchNews::Away(_)
        | MatchNews::Back(_)
        | MatchNews::Claimable
        | MatchNews::Watched
        | MatchNews::Moved { .. }
        | MatchNews::CaughtUp
        | MatchNews::Rewound
        | MatchNews::Chat { .. }
        | MatchNews::Assessed(_)
        | MatchNews::TurningPoint(_)
        | MatchNews::Analysed(_) => {}
    }
}

fn ring(cx: &Context, out: &mut Intents) {
    if cx.settings.bell {
        out.push(Effect::Ring);
    }
}

/// A new match comes into view, unless the user is in the middle of one against a person. One over days is in no
/// hurry, and takes the place only of the lobby or of a game that has ended.
fn began(id: Id, route: &Route, cx: &Context, out: &mut Intents) {
    let in_view = route.match_id().and_then(|id| cx.model.get(id));
    let is_busy = in_view.is_some_and(|known| {
        let state = known.state();
        let is_live =
            state.is_between_people() && !known.is_finished() && !state.info.is_over_days();
        is_live && known.is_played_by(cx.me())
    });
    let can_wait = cx
        .model
        .get(id)
        .is_some_and(|it| it.state().info.is_over_days());
    let is_idle = *route == Route::Home || in_view.is_some_and(KnownMatch::is_finished);
    if is_busy || (can_wait && !is_idle) {
        out.tell("Another match of yours has begun. It is in the lobby.");
    } else {
        out.push(Route::Match(id, Origin::Server));
    }
    if cx
        .model
        .get(id)
        .is_some_and(|known| known.state().is_between_people())
    {
        ring(cx, out);
    }
}

/// A refusal is shown, whatever it answers.
pub fn to_reply(request: &Request, reply: &Event, route: &Route, cx: &Context, out: &mut Intents) {
    match reply {
        // The TV's page says itself that nothing is on.
        Event::Error(_) if *request == LobbyRequest::Tv.into() => {}
        Event::Error(refusal) => out.warn(format!("Sorry, {refusal}.")),
        Event::Match(event) => to_match_reply(request, event, route, cx, out),
        Event::People(event) => to_people_reply(event, cx, out),
        Event::Tournament(event) => {
            if let Some(file) = TournamentFile::of(event) {
                out.push(Effect::SaveTournament(file));
            }
            if let Request::Tournament(TournamentRequest::Open(_) | TournamentRequest::Again(_)) =
                request
                && let TournamentEvent::State(opened) = event
            {
                out.push(Route::Tournament(opened.info.id));
            }
        }
        // The page that asked shows these.
        Event::Lobby(_) | Event::Study(_) | Event::Done => {}
        Event::Greeting { .. } | Event::Welcome(_) | Event::Ready | Event::Ping => {}
    }
}

fn to_match_reply(
    request: &Request,
    reply: &MatchEvent,
    route: &Route,
    cx: &Context,
    out: &mut Intents,
) {
    match reply {
        // The user may have turned the TV off before its match came.
        MatchEvent::Snapshot(state) if *request == LobbyRequest::Tv.into() => {
            let is_wanted = *route == Route::Tv || route.match_id() == Some(state.id());
            if !is_wanted && let Some(leave) = cx.model.step_out(state.id()) {
                out.send(leave);
            }
        }
        MatchEvent::Snapshot(state) => {
            if let Request::Lobby(_)
            | Request::Match(_, MatchRequest::Watch | MatchRequest::Command(Command::Join)) =
                request
            {
                out.push(Route::Match(state.id(), Origin::Server));
            }
        }
        MatchEvent::Record(record) => out.push(Effect::Save(record.clone())),
        // The match page shows these from the model.
        MatchEvent::Update(_)
        | MatchEvent::Offer(..)
        | MatchEvent::Roster(..)
        | MatchEvent::Chat { .. }
        | MatchEvent::Left(_)
        | MatchEvent::History(..)
        | MatchEvent::Commentary(_)
        | MatchEvent::Analysis(_) => {}
    }
}

fn to_people_reply(reply: &PeopleEvent, cx: &Context, out: &mut Intents) {
    match reply {
        PeopleEvent::Code {
            name,
            code,
            seconds,
        } => {
            let lines = [
                format!("The code for {name} is  {code}"),
                format!(
                    "It works once, within {} minutes. On the other device, join this server as {name}, and choose to \
                     give a code when it says that the name is taken.",
                    seconds / 60
                ),
            ];
            out.push(Dialog::message("Add a device", lines));
        }
        PeopleEvent::Receipt(report) => out.tell(format!("Done: {report}.")),
        PeopleEvent::Blocked(names) if names.is_empty() => out.tell("Nobody is blocked."),
        PeopleEvent::Blocked(names) => out.tell(format!("Blocked: {}.", text::list(names, "and"))),
        PeopleEvent::Download {
            next: Some(next), ..
        } => out.send(PeopleRequest::Download(Some(*next))),
        PeopleEvent::Download { next: None, .. } => {
            out.push(Effect::SaveDownload(cx.model.download().into()))
        }
        // The pages show these from the model.
        PeopleEvent::Devices(_)
        | PeopleEvent::Access(_)
        | PeopleEvent::Notifications { .. }
        | PeopleEvent::Notice(_)
        | PeopleEvent::Leaderboard(_)
        | PeopleEvent::Profile(_)
        | PeopleEvent::Overview(_)
        | PeopleEvent::Transcript(_) => {}
    }
}
