//! The first message on a WebSocket, and its answer.

use parlor_protocol::{self as protocol, Code, Credentials, Name, Refusal, Secret, wire};
use serde::Deserialize;

use crate::{
    event::Event,
    fields::{Fields, missing},
    line::{self, Ticket},
};

/// A `login` command, or whatever came in its place.
pub struct Login {
    ticket: Ticket,
    admission: Result<protocol::Login, Refusal>,
}

#[derive(Deserialize)]
struct Given {
    name: Option<String>,
    secret: Option<String>,
    password: Option<String>,
    code: Option<String>,
    returning: Option<bool>,
}

/// Stands in until a message has come.
impl Default for Login {
    fn default() -> Self {
        Self::parse("{}")
    }
}

impl Login {
    /// Reads a first message.
    pub fn parse(line: &str) -> Self {
        let mut ticket = Ticket::default();
        let admission = Fields::parse(line).and_then(|fields| {
            ticket = Ticket::echoing(&fields);
            if fields.command()? != "login" {
                return Err(Code::BadRequest.because("the first command must be \"login\""));
            }
            let given = fields.read::<Given>();
            ticket.ignored = fields.ignored();
            given?.admission()
        });
        Self { ticket, admission }
    }

    /// What to ask of the server.
    ///
    /// # Errors
    ///
    /// If the message was no login.
    pub fn admission(&self) -> Result<&protocol::Login, Refusal> {
        self.admission.as_ref().map_err(Refusal::clone)
    }

    /// The answer once the server has let this name in. `links` are the server's own.
    pub fn welcome(
        &self,
        name: &Name,
        links: &[String],
        link_warning: Option<&str>,
        public_url: Option<&str>,
    ) -> String {
        let is_guest =
            matches!(&self.admission, Ok(login) if login.credentials == Credentials::Guest);
        let event = Event::Welcome {
            name: (!is_guest).then_some(name),
            links: Some(links),
            link_warning,
            public_url,
        };
        line::write(&event, Some(&self.ticket))
    }

    /// The other answer.
    pub fn refuse(&self, refusal: &Refusal) -> String {
        line::write(&refusal.into(), Some(&self.ticket))
    }
}

impl Given {
    fn admission(self) -> Result<protocol::Login, Refusal> {
        let Self {
            name,
            secret,
            password,
            code,
            returning,
        } = self;
        let secret = || read_secret(&secret.ok_or_else(|| missing("secret"))?);
        let credentials = match (code, name) {
            (Some(code), _) => Credentials::Code {
                code,
                secret: secret()?,
            },
            (None, Some(name)) => Credentials::Name {
                name,
                secret: secret()?,
                others: Vec::new(),
                returning: returning.unwrap_or(false),
            },
            (None, None) => Credentials::Guest,
        };
        let admission = protocol::Login {
            credentials,
            password,
        };
        if wire::frame(&admission).len() > wire::MAX_REQUEST {
            let most = wire::MAX_REQUEST;
            return Err(Code::BadRequest.because(format!("a login has at most {most} bytes")));
        }
        Ok(admission)
    }
}

fn read_secret(digits: &str) -> Result<Secret, Refusal> {
    let bytes = hex::FromHex::from_hex(digits.trim());
    let refusal = |_| Code::BadRequest.because("\"secret\" must be 64 hex digits");
    bytes.map(Secret).map_err(refusal)
}
