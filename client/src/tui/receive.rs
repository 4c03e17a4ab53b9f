//! What comes from outside the terminal: the server's events, connections made and lost, and time.

use std::time::{Duration, Instant};

use parlor_protocol::{
    Code, Command, Event, Id, Name, Page as LobbyPage, Refusal, Request, club::TournamentCommand,
};

use super::{
    act::{Act, Effect},
    app::{App, Place, Screen, Visit},
    canvas::Button,
    dialog::{Dialog, Field},
    pages::Page,
    sheet::Sheet,
};
use crate::net::{Incoming, NetError};

/// How long the TV shows a result.
const TV_LINGER: Duration = Duration::from_secs(4);

impl App {
    pub fn arrived(&mut self, me: Name, place: Place, invitation: Option<String>) {
        (self.me, self.connecting, self.tv_due) = (me, None, None);
        // A first connection keeps the page that the user has opened meanwhile.
        if self.visit.settled || place != Place::Local {
            (self.screen, self.behind) = (Screen::Page(Page::Home, None), Vec::new());
        }
        self.visit = Visit {
            place,
            invitation,
            ..Visit::default()
        };
        self.send(Request::List {
            page: LobbyPage::default(),
            follow: true,
        });
        if let Some(act) = self.on_arrival.take() {
            self.act(act);
        }
    }

    /// A connection could not be made, or has ended for good.
    pub fn failed(&mut self, error: &anyhow::Error) {
        self.connecting = None;
        self.dialog = Some(match error.downcast_ref::<NetError>() {
            Some(NetError::Refused(Refusal {
                code: Code::NameTaken,
                message,
            })) => Dialog::asking(Field::Name).with_error(format!("Sorry, {message}.")),
            Some(NetError::Refused(Refusal {
                code: Code::Password,
                message,
            })) => Dialog::asking(Field::Password).with_error(format!("Sorry, {message}.")),
            Some(NetError::CertificateChanged {
                address,
                known,
                seen,
            }) => Dialog::new(
                "The certificate has changed",
                [
                    format!("Someone may be posing as {address}. It was known by"),
                    known.to_string(),
                    "and now shows".into(),
                    seen.to_string(),
                    "Accept that only if the host's screen shows the same. The command for it is"
                        .into(),
                    format!("parlor trust {address} {seen}"),
                ],
                vec![
                    Button::new("Stay away", Act::Back),
                    Button::new("Accept it", Act::Do(Effect::Trust(address.clone(), *seen))),
                ],
            ),
            _ => {
                self.on_arrival = None;
                Dialog::message("Sorry", [format!("{error:#}")])
            }
        });
    }

    pub fn ask_before_leaving(&mut self, matches: usize, effect: Effect) {
        let question = format!(
            "Matches still running on your server: {matches}. They wait until you host again. Stop the server?"
        );
        self.dialog = Some(Dialog::confirm("Stop hosting", &question, Act::Do(effect)));
    }

    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        if self.tv_due.take_if(|due| *due <= now).is_some() {
            self.open(Page::Tv);
        }
    }

    pub fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Down(_) => self.visit.down = true,
            Incoming::Up => self.visit.down = false,
            Incoming::Push(event) => {
                let begun = self.absorb(&event).filter(|_| self.visit.settled);
                begun.into_iter().for_each(|id| self.summoned(id));
            }
            Incoming::Reply(request, event) => {
                self.absorb(&event);
                self.visit.settled = true;
                self.answered(&request, event);
            }
        }
        self.attend();
        if self
            .playing()
            .is_some_and(|(play, sheet)| play.tv && sheet.state.now.result.is_some())
        {
            self.tv_due.get_or_insert(self.now + TV_LINGER);
        }
    }

    /// Files an event, and returns its match if that is new to us.
    fn absorb(&mut self, event: &Event) -> Option<Id> {
        let visit = &mut self.visit;
        match event {
            Event::Lobby(lobby) => {
                visit.lobby = lobby.clone();
                if self.page() == Some(&Page::Tv) && !lobby.matches.is_empty() {
                    self.send(Request::Tv);
                }
            }
            Event::Leaderboard(board) => visit.leaderboard = Some(board.clone()),
            Event::Profile(profile) => visit.profile = Some((**profile).clone()),
            Event::Tournaments(all) => visit.tournaments.clone_from(all),
            Event::Tournament(one) if !matches!(self.screen, Screen::Page(Page::Tournament(id), _) if id != one.info.id) =>
            {
                visit.tournament = Some((**one).clone());
            }
            Event::Solving(percent) => {
                visit.solving = Some(*percent).filter(|&percent| percent < 100)
            }
            Event::Notice(text) => self.tell(format!("Announcement: {text}")),
            Event::Challenge { id, from, terms } => {
                visit.challenges.retain(|(_, earlier, _)| earlier != from);
                visit.challenges.push((*id, from.clone(), *terms));
                self.tell(format!(
                    "{from} challenges you to {terms}. Answer in the lobby."
                ));
                self.ring();
            }
            Event::Left(id) if !matches!(&self.screen, Screen::Play(play) if play.id == *id) => {
                drop(visit.sheets.remove(id))
            }
            _ => {}
        }
        let id = event.match_id()?;
        let Some(sheet) = self.visit.sheets.get_mut(&id) else {
            let Event::Snapshot(state) = event else {
                return None;
            };
            self.visit
                .sheets
                .insert(id, Sheet::new((**state).clone(), self.now));
            return Some(id);
        };
        let (awaited, had_offer) = (
            sheet.state.awaits(&self.me),
            sheet
                .state
                .offer
                .as_ref()
                .is_some_and(|offer| offer.from == self.me),
        );
        sheet.apply(event, self.now);
        if !awaited && sheet.state.awaits(&self.me) && sheet.state.is_between_people() {
            self.ring();
            if self.playing().is_none_or(|(play, _)| play.id != id) {
                self.tell("It is your turn in another match.");
            }
        } else if had_offer && matches!(event, Event::Offer(_, None)) {
            self.tell("Your offer is declined.");
        }
        None
    }

    fn ring(&mut self) {
        self.effects.extend(self.bell.then_some(Effect::Ring));
    }

    /// A quick match, a rematch or a tournament game has begun with us in it.
    fn summoned(&mut self, id: Id) {
        self.visit.seeking = None;
        let is_busy = |(_, sheet): (_, &Sheet)| {
            sheet.state.is_between_people()
                && sheet.state.turn().is_some()
                && sheet.state.is_run_by(&self.me)
        };
        if self.playing().is_some_and(is_busy) {
            self.tell("Another match of yours has begun. It is in the lobby.");
        } else {
            self.show(id, false);
        }
        if self
            .visit
            .sheets
            .get(&id)
            .is_some_and(|sheet| sheet.state.is_between_people())
        {
            self.ring();
        }
    }

    fn answered(&mut self, request: &Request, event: Event) {
        if let Request::Match(id, Command::Join | Command::Decline) = request {
            self.visit.challenges.retain(|(other, ..)| other != id);
        }
        match (request, event) {
            (Request::Tv, Event::Error(_)) => {}
            (Request::Tv, Event::Snapshot(state)) if self.page() == Some(&Page::Tv) => {
                self.show(state.id(), true)
            }
            (Request::Tv, Event::Snapshot(state))
                if self.playing().is_none_or(|(play, _)| play.id != state.id()) =>
            {
                self.send(Request::Leave(state.id()));
            }
            (_, Event::Error(refusal)) => self.warn(format!("Sorry, {refusal}.")),
            (
                Request::Create(_)
                | Request::Watch(_)
                | Request::Seek(_)
                | Request::Match(_, Command::Join),
                Event::Snapshot(state),
            ) => {
                self.show(state.id(), false);
            }
            (Request::Seek(terms), _) => {
                self.visit.seeking = *terms;
                if matches!(self.page(), Some(Page::Form(_))) {
                    self.back();
                }
            }
            (Request::Match(_, Command::Propose(_)), Event::Offer(_, None)) => {
                self.tell("The computer declines.")
            }
            (Request::OpenTournament(_), Event::Tournament(opened)) => {
                self.open(Page::Tournament(opened.info.id))
            }
            (Request::Tournament(_, TournamentCommand::Cancel), _) => self.back(),
            (Request::Export(_), Event::Record(record)) => self.effects.push(Effect::Save(record)),
            _ => {}
        }
        self.play_answered(request);
    }
}
