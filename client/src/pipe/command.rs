//! From a line of JSON to a request.

use std::str::FromStr;

use parlor_protocol::{
    Code, Command, Id, MAX_PLIES, OfferKind, Page, ParseError, Play, Refusal, Request, Setup,
    Variant,
    club::{Plan, Ranking, Terms, TournamentCommand},
    text, wire,
};
use serde_json::{Map, Value};

/// A command's fields, with their names in lower case. Null is the same as absent.
#[derive(Default)]
pub struct Fields(Map<String, Value>);

fn bad(message: impl std::fmt::Display) -> Refusal {
    Code::BadRequest.because(message)
}

impl Fields {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    fn typed<'a, T>(
        &'a self,
        name: &str,
        kind: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        self.get(name)
            .map(|value| read(value).ok_or_else(|| bad(format!("\"{name}\" must be {kind}"))))
            .transpose()
    }

    fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        self.typed(name, "a string", Value::as_str)
    }

    fn flag(&self, name: &str) -> Result<Option<bool>, Refusal> {
        self.typed(name, "true or false", Value::as_bool)
    }

    /// Cursors are printed as strings, so digits in a string are read too.
    fn number<T: TryFrom<u64>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let read = |value: &Value| {
            value
                .as_u64()
                .or_else(|| value.as_str()?.trim().parse().ok())?
                .try_into()
                .ok()
        };
        self.typed(name, "a whole number within its range", read)
    }

    fn parsed<T: FromStr<Err = ParseError>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        Ok(self.text(name)?.map(str::parse).transpose()?)
    }

    fn need<'a, T>(
        &'a self,
        name: &str,
        read: impl Fn(&'a Self, &str) -> Result<Option<T>, Refusal>,
    ) -> Result<T, Refusal> {
        read(self, name)?.ok_or_else(|| bad(format!("this command needs \"{name}\"")))
    }

    /// Text that could be no id names no match.
    fn id(&self, name: &str, unknown: Code) -> Result<Id, Refusal> {
        let word = self.need(name, Self::text)?;
        word.parse()
            .map_err(|_| unknown.because(format!("there is no {name} {}", text::quote(word))))
    }

    fn variant(&self) -> Result<Variant, Refusal> {
        Ok(Variant::parse(
            self.need("game", Self::parsed)?,
            self.text("variant")?,
        )?)
    }

    fn terms(&self) -> Result<Terms, Refusal> {
        Ok(Terms {
            variant: self.variant()?,
            clock: self.parsed("clock")?,
        })
    }

    fn setup(&self) -> Result<Setup, Refusal> {
        let words = |value: &'_ Value| {
            value
                .as_array()?
                .iter()
                .map(|who| who.as_str().map(str::to_owned))
                .collect()
        };
        let seats: Option<Vec<String>> = self.typed("seats", "a list of strings", words)?;
        let daily = self.flag("daily")?.unwrap_or(false);
        let implied =
            daily && self.get("variant").is_none() && self.variant()? == Variant::Merchant;
        Ok(Setup {
            size: self.number("size")?,
            position: self.text("position")?.map(text::squeeze),
            seed: self.number("seed")?,
            repetition: self.flag("repetition")?,
            seats: seats
                .map(|seats| seats.iter().map(|who| who.parse()).collect())
                .transpose()?,
            pace_ms: self.number("pace_ms")?,
            private: self.flag("private")?.unwrap_or(false),
            clock: self.parsed("clock")?,
            daily,
            ..Setup::new(if implied {
                Variant::Generated
            } else {
                self.variant()?
            })
        })
    }

    fn request(&self) -> Result<Request, Refusal> {
        let id = || self.id("match", Code::NoSuchMatch);
        let on_match = |command| Ok::<_, Refusal>(Request::Match(id()?, command));
        let on_tournament = |command| {
            Ok::<_, Refusal>(Request::Tournament(
                self.id("tournament", Code::NotFound)?,
                command,
            ))
        };
        let cmd = text::normalise(self.need("cmd", Self::text)?);
        Ok(match cmd.as_str() {
            "create" => Request::Create(self.setup()?.into()),
            "challenge" => Request::Create(
                Setup {
                    opponent: Some(self.need("name", Self::parsed)?),
                    ..self.setup()?
                }
                .into(),
            ),
            "join" => on_match(Command::Join)?,
            "watch" => Request::Watch(id()?),
            "leave" => Request::Leave(id()?),
            "tv" => Request::Tv,
            "list" => Request::List {
                page: Page {
                    limit: self.number("limit")?.unwrap_or(Page::default().limit),
                    after: self.number("after")?,
                },
                follow: self.flag("follow")?.unwrap_or(false),
            },
            "history" => Request::History {
                from: self.number("from")?.unwrap_or(1),
                limit: self.number("limit")?.unwrap_or(u32::MAX),
                id: id()?,
            },
            "move" => on_match(Command::Move {
                play: Play::text(self.need("move", Self::text)?),
                rev: self.number("rev")?,
            })?,
            "resign" => on_match(Command::Resign)?,
            "abort" => on_match(Command::Abort)?,
            "claim" => on_match(Command::Claim)?,
            "decline" => on_match(Command::Decline)?,
            "undo" | "reset" | "draw" | "rematch" => {
                on_match(Command::Propose(cmd.parse::<OfferKind>()?))?
            }
            "seat" => {
                let seat = self.need("seat", Self::number::<u8>)?.to_string().parse()?;
                on_match(Command::Seat(seat, self.need("who", Self::parsed)?))?
            }
            "chat" => {
                let said = self.need("text", Self::text)?.into();
                Request::Chat(id()?, said)
            }
            "analyse" => {
                let from = self.number("from")?.unwrap_or(MAX_PLIES);
                Request::Analyse {
                    from,
                    to: self.number("to")?.unwrap_or(MAX_PLIES),
                    id: id()?,
                }
            }
            "export" => Request::Export(id()?),
            "quick" => Request::Seek(Some(self.terms()?)),
            "quick_cancel" => Request::Seek(None),
            "leaderboard" if self.flag("daily")? == Some(true) => {
                Request::Leaderboard(Ranking::Daily)
            }
            "leaderboard" => Request::Leaderboard(Ranking::parse(
                self.need("game", Self::text)?,
                self.text("variant")?,
            )?),
            "profile" => Request::Profile {
                name: self.parsed("name")?,
                before: self.number("after")?,
            },
            "tournaments" => Request::Tournaments,
            "tournament_open" => Request::OpenTournament(Plan {
                title: self.text("title")?.map(Into::into),
                format: self.need("format", Self::parsed)?,
                terms: self.terms()?,
                rounds: self.number("rounds")?,
                players: self.number("players")?,
            }),
            "tournament" => on_tournament(TournamentCommand::Follow)?,
            "tournament_unfollow" => on_tournament(TournamentCommand::Unfollow)?,
            "tournament_enter" => on_tournament(
                self.parsed("level")?
                    .map_or(TournamentCommand::Enter, TournamentCommand::Add),
            )?,
            "tournament_withdraw" => on_tournament(TournamentCommand::Withdraw)?,
            "tournament_start" => on_tournament(TournamentCommand::Start)?,
            "tournament_cancel" => on_tournament(TournamentCommand::Cancel)?,
            _ => return Err(bad(format!("{} is not a command", text::quote(&cmd)))),
        })
    }
}

/// The fields come back even with a refusal, so that its reply can echo the `id`.
pub fn parse(line: &str) -> (Fields, Result<Request, Refusal>) {
    let fields = match serde_json::from_str(line) {
        Ok(Value::Object(object)) => Fields(
            object
                .into_iter()
                .map(|(name, value)| (text::normalise(&name), value))
                .collect(),
        ),
        Ok(_) => return (Fields::default(), Err(bad("a command is a JSON object"))),
        Err(error) => {
            return (
                Fields::default(),
                Err(bad(format!("the line is not JSON: {error}"))),
            );
        }
    };
    // The server would end the connection over a frame this large.
    let request = fields.request().and_then(|request| match request {
        _ if wire::encode(&request).len() <= wire::MAX_REQUEST => Ok(request),
        Request::Chat(..) => Err(Code::Limit.because(format!(
            "a chat message has at most {} characters",
            text::MAX_CHAT
        ))),
        _ => Err(bad(format!(
            "a request has at most {} bytes",
            wire::MAX_REQUEST
        ))),
    });
    (fields, request)
}
