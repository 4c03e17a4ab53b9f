//! From a line of JSON to what it asks for. Each subject has a file, with a table of its commands.

mod about;
mod common;
mod lobby;
mod matches;
mod moderation;
mod people;
mod study;
mod tournaments;

pub use common::{Command, Entry, Question};
use parlor_protocol::{Code, MatchRequest, PeopleRequest, Refusal, Request, text, wire};

use crate::{fields::Fields, line::Ticket};

pub const SUBJECTS: &[&[Entry]] = &[
    matches::COMMANDS,
    lobby::COMMANDS,
    people::COMMANDS,
    moderation::COMMANDS,
    tournaments::COMMANDS,
    study::COMMANDS,
    about::COMMANDS,
];

/// Even a line that is refused has a ticket, so that its reply can echo the `id`.
pub fn parse(line: &str) -> (Ticket, Result<Command, Refusal>) {
    let fields = match Fields::parse(line) {
        Ok(fields) => fields,
        Err(refusal) => return (Ticket::default(), Err(refusal)),
    };
    let mut ticket = Ticket::echoing(&fields);
    let command = fields.command().and_then(|name| {
        let mut entries = SUBJECTS.iter().copied().flatten();
        let Some(entry) = entries.find(|entry| entry.name == name) else {
            let message = format!("{} is not a command", text::quote(&name));
            return Err(Code::BadRequest.because(message));
        };
        let command = (entry.read)(&fields);
        ticket.ignored = fields.ignored();
        command
    });
    (ticket, command.and_then(check_size))
}

/// The server would end the connection over a frame that is too large.
fn check_size(command: Command) -> Result<Command, Refusal> {
    let Command::Request(request) = &command else {
        return Ok(command);
    };
    if wire::frame(request).len() <= wire::PREFIX + wire::MAX_REQUEST {
        Ok(command)
    } else if matches!(request, Request::People(PeopleRequest::Report(..))) {
        let most = text::MAX_CHAT;
        Err(Code::Limit.because(format!("a report has at most {most} characters")))
    } else if matches!(request, Request::Match(_, MatchRequest::Chat(_))) {
        let most = text::MAX_CHAT;
        Err(Code::Limit.because(format!("a chat message has at most {most} characters")))
    } else {
        let most = wire::MAX_REQUEST;
        Err(Code::BadRequest.because(format!("a request has at most {most} bytes")))
    }
}

#[cfg(test)]
mod tests;
