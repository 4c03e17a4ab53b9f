//! `parlor pipe`: JSON lines on standard input and output, for bots and tests.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
use parlor_json::{Conversation, Known};
use parlor_protocol::{Code, Id, Page, Request, family::AnyRequest, wire::Delivery};

use crate::{
    lines::{self, Line, TooLong},
    model::Model,
    net::{AnyIncoming, Caller, Link, NetError},
};

fn print(line: String) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all((line + "\n").as_bytes())?;
    out.flush()
}

/// Tells the program that reads the pipe why there is no connection, before the error ends this one.
pub fn fail(error: anyhow::Error) -> Result<()> {
    if let Some(error) = error.downcast_ref::<NetError>() {
        let code = match error {
            NetError::Refused(refusal) => refusal.code.as_str(),
            _ if error.is_wrong_certificate() => "certificate_changed",
            _ => "connection",
        };
        print(parlor_json::error_line(code, &error.to_string()))?;
    }
    Err(error)
}

pub async fn run(caller: &Caller, reconnects: bool) -> Result<()> {
    let link = caller.keep_up(caller.connect().await?);
    let mut pipe = Pipe::new(link, reconnects);
    print(parlor_json::welcome_line(pipe.model.me()))?;
    pipe.show_unfinished().await?;

    let mut input = lines::stdin();
    let mut ended = false;
    while !ended || !pipe.conversation.is_settled() {
        tokio::select! {
            line = input.recv(), if !ended && pipe.conversation.has_room() => match line {
                Some(line) => pipe.read(line),
                None => ended = true,
            },
            incoming = pipe.link.next_any() => pipe.show(incoming?)?,
        }
        while let Some(line) = pipe.conversation.next_ready() {
            print(line)?;
        }
    }
    Ok(())
}

struct Pipe {
    link: Link,
    reconnects: bool,
    model: Model,
    conversation: Conversation,
    /// The requests that the server has yet to answer, oldest first.
    sent: VecDeque<AnyRequest>,
}

impl Pipe {
    fn new(link: Link, reconnects: bool) -> Self {
        Self {
            model: Model::new(link.name.clone()),
            conversation: Conversation::new(link.name.clone()),
            sent: VecDeque::new(),
            link,
            reconnects,
        }
    }

    /// The unfinished matches come before any reply, so one round trip shows them even if there is no input.
    async fn show_unfinished(&mut self) -> Result<()> {
        let page = Page {
            limit: 1,
            after: None,
        };
        let follow = false;
        self.link.send(Request::List { page, follow });
        loop {
            match self.link.next_any().await? {
                AnyIncoming::Reply(AnyRequest::Core(Request::List { .. }), _) => return Ok(()),
                incoming => self.show(incoming)?,
            }
        }
    }

    fn read(&mut self, line: Line) {
        match line {
            Ok(line) if line.is_empty() => {}
            Ok(line) => {
                if let Some(request) = self.conversation.read(&line) {
                    self.link.send_any(request.clone());
                    self.sent.push_back(request);
                }
            }
            Err(TooLong) => {
                let message = format!("a line has at most {} bytes", lines::LONGEST);
                self.conversation.refuse(Code::Limit.because(message));
            }
        }
    }

    fn show(&mut self, incoming: AnyIncoming) -> Result<()> {
        let now = Instant::now();
        self.model.receive(&incoming, now);
        let (delivery, event) = match incoming {
            AnyIncoming::Reply(request, event) if self.sent.front() == Some(&request) => {
                self.sent.pop_front();
                (Delivery::Reply, event)
            }
            // Any other reply is the link's own, and says that something could not be resumed.
            AnyIncoming::Reply(_, event) | AnyIncoming::Push(event) => (Delivery::Push, event),
            AnyIncoming::Down(error) if !self.reconnects => return Err(error.into()),
            AnyIncoming::Down(error) => {
                return Ok(print(parlor_json::disconnected_line(&error.to_string()))?);
            }
            AnyIncoming::Up => return Ok(print(parlor_json::reconnected_line())?),
        };
        let model = &self.model;
        let matches = ModelAt { model, now };
        let lines = self.conversation.write(delivery, &event, &matches);
        Ok(lines.into_iter().try_for_each(print)?)
    }
}

/// The model's matches at one moment.
struct ModelAt<'a> {
    model: &'a Model,
    now: Instant,
}

impl parlor_json::Matches for ModelAt<'_> {
    fn get(&self, id: Id) -> Option<Known<'_>> {
        let known = self.model.get(id)?;
        let clocks_age = self.now - known.clocks_read();
        let details_age = self.now - known.details_read();
        Some(Known::new(
            known.state(),
            clocks_age,
            known.details(),
            details_age,
        ))
    }

    fn ids(&self) -> Vec<Id> {
        self.model.matches().map(|known| known.id()).collect()
    }
}
