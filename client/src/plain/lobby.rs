//! A server's lobby at a prompt.

use std::time::Duration;

use anyhow::Result;
use parlor_protocol::{
    Command, Event, Game, Id, Occupant, Page, ParseError, Request, Setup, Variant, Who,
    club::{Format, Plan, Ranking, Terms, TournamentCommand},
    text,
};

use super::{club, game::split, narrate, session::Session};
use crate::{
    record::{self, Replay},
    words,
};

/// How often the TV looks again while nobody is playing.
const TV_PAUSE: Duration = Duration::from_secs(1);

const HELP: &str = "\
new GAME [OPTIONS]          morris, onitama or tribe; the options are a variant, a size,
                            a clock such as 5+3, a computer level, me, private or daily
quick GAME [OPTIONS]        play the next person who wants the same; quick alone cancels
challenge NAME: GAME ...    ask one person
join ID, watch ID, tv       play or spectate; tv follows the most watched match
list, decline ID            show the lobby again; turn down a challenge
top GAME [VARIANT]          a leaderboard; also top daily
profile [NAME]              ratings, head-to-head and history; older goes further back
replay ID, export ID        a match position by position, or as text to save
tournaments, show ID        the list; one tournament's standings and boards, live
open FORMAT GAME [OPTIONS]  open a swiss or a round_robin
enter ID [LEVEL], withdraw ID, start ID, cancel ID
quit";

/// Reads a game followed by options in any order.
pub fn setup(words: &str) -> Result<Setup, ParseError> {
    let line = text::normalise(words);
    let mut words = line.split(' ');
    let game: Game = words.next().unwrap_or_default().parse()?;
    let mut setup = Setup::new(game.variants()[0]);
    for word in words {
        match (word, Variant::parse(game, Some(word)), word.parse::<Who>()) {
            (_, Ok(variant), _) => setup.variant = variant,
            (_, _, Ok(who)) => {
                setup = setup.seated(if game == Game::Tribe {
                    [who; 2]
                } else {
                    [Who::Me, who]
                })
            }
            ("private", ..) => setup.private = true,
            ("daily", ..) => (setup.variant, setup.daily) = (Variant::Generated, true),
            _ if word.contains('+') => setup.clock = Some(word.parse()?),
            _ => {
                setup.size =
                    Some(word.parse().map_err(|_| {
                        ParseError::expected(format_args!("an option of {game}"), word)
                    })?)
            }
        }
    }
    Ok(setup)
}

fn terms(words: &str) -> Result<Terms, ParseError> {
    let wish = setup(words)?;
    if wish
        != (Setup {
            clock: wish.clock,
            ..Setup::new(wish.variant)
        })
    {
        return Err(ParseError::new(
            "only a variant and a clock can be chosen here",
        ));
    }
    Ok(Terms {
        variant: wish.variant,
        clock: wish.clock,
    })
}

fn request(word: &str, rest: &str, watching: bool) -> Result<Request, ParseError> {
    let (first, others) = split(rest);
    let tournament = |command| Ok::<_, ParseError>(Request::Tournament(first.parse()?, command));
    Ok(match word {
        "new" => Request::Create(setup(rest)?.into()),
        "quick" => Request::Seek((!rest.is_empty()).then(|| terms(rest)).transpose()?),
        "challenge" => {
            let (name, game) = rest.rsplit_once(':').unwrap_or((&first, others));
            Request::Create(
                Setup {
                    opponent: Some(name.parse()?),
                    ..setup(game)?
                }
                .into(),
            )
        }
        "join" => Request::Match(rest.parse()?, Command::Join),
        "decline" => Request::Match(rest.parse()?, Command::Decline),
        "watch" | "replay" => Request::Watch(rest.parse()?),
        "export" => Request::Export(rest.parse()?),
        "top" => Request::Leaderboard(Ranking::parse(
            &first,
            (!others.is_empty()).then_some(others),
        )?),
        "profile" => Request::Profile {
            name: (!rest.is_empty()).then(|| rest.parse()).transpose()?,
            before: None,
        },
        "tournaments" => Request::Tournaments,
        "open" => Request::OpenTournament(Plan {
            title: None,
            format: first.parse::<Format>()?,
            terms: terms(others)?,
            rounds: None,
            players: None,
        }),
        "show" => tournament(TournamentCommand::Follow)?,
        "enter" if others.is_empty() => tournament(TournamentCommand::Enter)?,
        "enter" => tournament(TournamentCommand::Add(others.parse()?))?,
        "withdraw" => tournament(TournamentCommand::Withdraw)?,
        "start" => tournament(TournamentCommand::Start)?,
        "cancel" => tournament(TournamentCommand::Cancel)?,
        _ => match word.parse() {
            Ok(id) if rest.is_empty() && watching => Request::Watch(id),
            Ok(id) if rest.is_empty() => Request::Match(id, Command::Join),
            _ => return Err(ParseError::expected("a command; type help", word)),
        },
    })
}

impl Session<'_> {
    fn show_lobby(&mut self) {
        let mut lines = vec![format!(
            "Online ({}): {}",
            self.lobby.online_count,
            text::list(&self.lobby.online, "and")
        )];
        let mut section = |title: &str, rows: Vec<String>| {
            lines.extend(
                rows.first()
                    .map(|_| title.to_owned())
                    .into_iter()
                    .chain(rows),
            )
        };
        section(
            "Your matches:",
            self.unfinished()
                .iter()
                .map(|state| format!("  {}  {}", state.id(), words::saved(state, self.me())))
                .collect(),
        );
        for (title, open) in [("Open matches:", true), ("Being played:", false)] {
            let listed = self
                .lobby
                .matches
                .iter()
                .filter(|listing| listing.seats.contains(&Occupant::Open) == open);
            section(
                title,
                listed
                    .map(|listing| format!("  {}  {}", listing.id, words::listing(listing)))
                    .collect(),
            );
        }
        lines.extend(
            self.lobby
                .matches
                .is_empty()
                .then(|| "No matches yet. Start one with: new morris".into()),
        );
        self.console.say_all(lines);
    }

    /// Runs until `quit`, or the end of input unless there is hosting or watching to go on with.
    pub async fn lobby(&mut self, watching: bool) -> Result<()> {
        self.require(Request::List {
            page: Page::default(),
            follow: true,
        })
        .await?;
        self.console.say(format!(
            "You are {}. Type help to see what you can do.",
            self.me()
        ));
        let mut shown = None;
        loop {
            if let Some(id) = self.summons.take() {
                self.visit(id).await?;
            }
            // Every ply changes the listing, but only a match that opens, begins or ends is worth new lines.
            let seats: Vec<_> = self
                .lobby
                .matches
                .iter()
                .map(|listing| (listing.id, listing.seats.clone()))
                .collect();
            if shown.replace(seats.clone()) != Some(seats) {
                self.show_lobby();
            }
            if self.console.is_exhausted() && self.target.hosted().is_none() {
                return if watching { self.tv().await } else { Ok(()) };
            }
            if !self.console.is_exhausted() {
                self.console.prompt("lobby> ");
            }
            let Some(line) = self.console.take() else {
                self.step().await?;
                continue;
            };
            let (word, rest) = split(&line);
            match word.as_str() {
                "" => {}
                "help" | "?" => self.console.say(HELP),
                "list" => self.show_lobby(),
                "tv" => self.tv().await?,
                "older" => match self.older.take() {
                    Some(request) => self.carry_out(&word, request).await?,
                    None => self.console.say("There are no older matches to show."),
                },
                "quit" | "exit" if self.may_quit().await => return Ok(()),
                "quit" | "exit" => {}
                _ => match request(&word, rest, watching) {
                    Ok(request) => self.carry_out(&word, request).await?,
                    Err(error) => self.console.say(format!("Sorry, {error}.")),
                },
            }
        }
    }

    async fn may_quit(&mut self) -> bool {
        let Some(server) = self.target.hosted() else {
            return true;
        };
        let running = server.matches_with_guests().await;
        let question = format!("Matches still running: {running}. Stop the server anyway? (y/n) ");
        let read = |line: &str| match text::normalise(line).as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("Please answer y or n.".to_owned()),
        };
        running == 0 || self.console.ask(&question, read).await == Some(true)
    }

    async fn carry_out(&mut self, word: &str, request: Request) -> Result<()> {
        match (word, self.attempt(request.clone()).await?) {
            (_, None) => {}
            ("replay", Some(Event::Snapshot(state))) => {
                let (id, mut plies) = (state.id(), Vec::new());
                while let Event::History(_, more) = self
                    .require(Request::History {
                        id,
                        from: plies.len() as u32,
                        limit: u32::MAX,
                    })
                    .await?
                    && !more.is_empty()
                {
                    plies.extend(more);
                }
                self.console.say_all(narrate::replay(
                    &Replay {
                        state: *state,
                        plies,
                    },
                    self.style,
                ));
                self.step_out(id).await?;
            }
            ("decline", _) => self.console.say("Declined."),
            (_, Some(Event::Snapshot(state))) => {
                self.visit(state.id()).await?;
            }
            (_, Some(Event::Record(game))) => self.console.say(record::write(&game).trim_end()),
            ("quick", _) if request == Request::Seek(None) => {
                self.console.say("No longer waiting.")
            }
            ("quick", _) => {
                self.console
                    .say("Waiting for someone who wants the same game.");
                // A script's next lines are moves for that game.
                while !self.console.interactive
                    && self.summons.is_none()
                    && !self.console.is_exhausted()
                {
                    self.step().await?;
                }
            }
            (_, Some(Event::Profile(profile))) => {
                self.console.say_all(club::profile(&profile));
                self.older = profile.next.map(|next| Request::Profile {
                    name: Some(profile.name),
                    before: Some(next),
                });
            }
            (_, Some(event)) => self.console.say_all(club::report(&event)),
        }
        Ok(())
    }

    async fn visit(&mut self, id: Id) -> Result<bool> {
        let stayed = self.play(id).await?;
        self.step_out(id).await.map(|()| stayed)
    }

    /// Stops watching. A game of our own is kept, so that we are not counted as away from it.
    async fn step_out(&mut self, id: Id) -> Result<()> {
        if self
            .matches
            .get(&id)
            .is_some_and(|state| state.now.result.is_some() || state.seats_of(self.me()).is_empty())
        {
            self.attempt(Request::Leave(id)).await?;
        }
        Ok(())
    }

    /// Follows the most watched match, and the next when it ends, until something is typed.
    async fn tv(&mut self) -> Result<()> {
        let mut told = false;
        while self.summons.is_none() && self.console.peek().is_none() {
            if let Ok(Event::Snapshot(state)) = self.ask(Request::Tv).await? {
                told = false;
                if !self.visit(state.id()).await? {
                    break;
                }
            } else {
                if !std::mem::replace(&mut told, true) {
                    self.console
                        .say("Nobody is playing just now. The TV starts with the next match.");
                }
                tokio::time::timeout(TV_PAUSE, self.step())
                    .await
                    .ok()
                    .transpose()?;
            }
        }
        Ok(())
    }
}
