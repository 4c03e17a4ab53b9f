//! What news and replies do whichever page is in view: a toast, the bell, or another page.

use parlor_json::TournamentFile;
use parlor_protocol::{
    Command, Event, Id, Request,
    family::{AnyEvent, AnyRequest, devices, moderation, tournaments},
};

use crate::{
    model::{Challenge, KnownMatch, MatchNews, News},
    tui::{
        pages::{Context, Effect, Outbox, Route, Source},
        widgets::Dialog,
    },
};

pub fn to_news(news: &News, route: &Route, cx: &Context, out: &mut Outbox) {
    match news {
        News::Began(id) => began(*id, route, cx, out),
        News::Match(id, news) => to_match_news(news, route.match_id() == Some(*id), cx, out),
        News::Challenged(Challenge { from, terms, .. }) => {
            out.tell(format!(
                "{from} challenges you to {terms}. Answer in the lobby."
            ));
            ring(cx, out);
        }
        News::Notice(text) => out.tell(format!("Announcement: {text}")),
        // The header and the pages show these from the model.
        News::Explored(_)
        | News::Judged(_)
        | News::Solving(_)
        | News::Tournament(_)
        | News::Down(_)
        | News::Up => {}
    }
}

/// On a new connection, no clock of ours runs unseen: a match is paused if it can be, and else comes into view.
pub fn to_arrival(route: &Route, cx: &Context, out: &mut Outbox) {
    let unseen = cx
        .model
        .matches()
        .map(KnownMatch::id)
        .filter(|&id| route.match_id() != Some(id));
    for leave in unseen.filter_map(|id| cx.model.pause(id)) {
        out.send(leave);
    }
    if let Some(known) = cx.model.pressing().filter(|_| *route == Route::Home) {
        out.push(Route::Match(known.id(), Source::Server));
    }
}

fn to_match_news(news: &MatchNews, is_in_view: bool, cx: &Context, out: &mut Outbox) {
    match news {
        MatchNews::OurTurn => {
            ring(cx, out);
            // The header tells of a match with a clock.
            if !is_in_view && cx.model.pressing().is_none() {
                out.tell("It is your turn in another match.");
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
        | MatchNews::Analysed(_) => {}
    }
}

fn ring(cx: &Context, out: &mut Outbox) {
    if cx.bell {
        out.push(Effect::Ring);
    }
}

/// A new match comes into view, unless the user is in the middle of one against a person.
fn began(id: Id, route: &Route, cx: &Context, out: &mut Outbox) {
    let in_view = route.match_id().and_then(|id| cx.model.get(id));
    let is_busy = in_view.is_some_and(|known| {
        known.state().is_between_people() && !known.is_finished() && known.is_played_by(cx.me())
    });
    if is_busy {
        out.tell("Another match of yours has begun. It is in the lobby.");
    } else {
        out.push(Route::Match(id, Source::Server));
    }
    if cx
        .model
        .get(id)
        .is_some_and(|known| known.state().is_between_people())
    {
        ring(cx, out);
    }
}

/// A refusal is shown, whatever it answers. What a family's other replies mean is up to its page.
pub fn to_reply(
    request: &AnyRequest,
    reply: &AnyEvent,
    route: &Route,
    cx: &Context,
    out: &mut Outbox,
) {
    if let AnyEvent::Devices(devices::Event::Code {
        name,
        code,
        seconds,
    }) = reply
    {
        let lines = [
            format!("The code for {name} is  {code}"),
            format!(
                "It works once, within {} minutes. On the other device, join this server as {name}, and choose to \
                 give a code when it says that the name is taken.",
                seconds / 60
            ),
        ];
        out.ask(Dialog::message("Add a device", lines));
    }
    if let AnyEvent::Tournaments(event) = reply
        && let Some(file) = TournamentFile::of(event)
    {
        out.push(Effect::SaveTournament(file));
    }
    if let AnyEvent::Moderation(moderation::Event::Report(report)) = reply {
        out.tell(format!("Done: {report}."));
        out.send(moderation::Request::Sanctions);
    }
    let AnyEvent::Core(reply) = reply else { return };
    if let Event::Error(refusal) = reply {
        // The TV's page says itself that nothing is on.
        if *request != Request::Tv.into() {
            out.warn(format!("Sorry, {refusal}."));
        }
    } else if let AnyRequest::Core(request) = request {
        to_success(request, reply, route, cx, out);
    } else if let (
        AnyRequest::Tournaments(tournaments::Request::Open(..)),
        Event::Tournament(opened),
    ) = (request, reply)
    {
        out.push(Route::Tournament(opened.info.id));
    }
}

fn to_success(request: &Request, reply: &Event, route: &Route, cx: &Context, out: &mut Outbox) {
    match request {
        Request::Create(_)
        | Request::Watch(_)
        | Request::Seek(_)
        | Request::Match(_, Command::Join) => {
            if let Event::Snapshot(state) = reply {
                out.push(Route::Match(state.id(), Source::Server));
            }
        }
        // The user may have turned the TV off before its match came.
        Request::Tv => {
            let is_wanted = *route == Route::Tv || route.match_id() == reply.match_id();
            if !is_wanted && let Some(leave) = reply.match_id().and_then(|id| cx.model.step_out(id))
            {
                out.send(leave);
            }
        }
        Request::Match(_, command) => {
            if let (Command::Propose(_), Event::Offer(_, None)) = (command, reply) {
                out.tell("The computer declines.");
            }
        }
        Request::OpenTournament(_) => {
            if let Event::Tournament(opened) = reply {
                out.push(Route::Tournament(opened.info.id));
            }
        }
        Request::Export(_) => {
            if let Event::Record(record) = reply {
                out.push(Effect::Save(record.clone()));
            }
        }
        Request::Leave(_)
        | Request::List { .. }
        | Request::History { .. }
        | Request::Chat(..)
        | Request::Pong
        | Request::Analyse { .. }
        | Request::Leaderboard(_)
        | Request::Profile { .. }
        | Request::Tournaments
        | Request::Tournament(..) => {}
    }
}
