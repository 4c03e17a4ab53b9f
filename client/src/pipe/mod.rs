//! `parlor pipe`: JSON lines on standard input and output, for bots and tests.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
use parlor_json::{Conversation, Known};
use parlor_protocol::{
    Code, Id, Page, Request,
    family::{AnyEvent, AnyRequest},
    wire::Delivery,
};

use crate::{
    lines::{self, Line, TooLong},
    model::Model,
    net::{AnyIncoming, Connection, Dialer, NetError},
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
            NetError::CertificateChanged { .. } => "certificate_changed",
            _ => "connection",
        };
        print(parlor_json::error_line(code, &error.to_string()))?;
    }
    Err(error)
}

pub async fn run(dialer: &Dialer) -> Result<()> {
    let mut pipe = Pipe::new(dialer.connect().await?);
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
            incoming = pipe.connection.next_any() => {
                let (delivery, event) = incoming?;
                pipe.show(delivery, event)?;
            }
        }
        while let Some(line) = pipe.conversation.next_ready() {
            print(line)?;
        }
    }
    Ok(())
}

struct Pipe {
    connection: Connection,
    model: Model,
    conversation: Conversation,
    /// The requests that the server has yet to answer, oldest first.
    sent: VecDeque<AnyRequest>,
}

impl Pipe {
    fn new(connection: Connection) -> Self {
        Self {
            model: Model::new(connection.name.clone()),
            conversation: Conversation::new(connection.name.clone()),
            sent: VecDeque::new(),
            connection,
        }
    }

    /// The unfinished matches come before any reply, so one round trip shows them even if there is no input.
    async fn show_unfinished(&mut self) -> Result<()> {
        let page = Page {
            limit: 1,
            after: None,
        };
        let follow = false;
        self.connection.send(&Request::List { page, follow });
        while let (Delivery::Push, event) = self.connection.next_any().await? {
            self.show(Delivery::Push, event)?;
        }
        Ok(())
    }

    fn read(&mut self, line: Line) {
        match line {
            Ok(line) if line.is_empty() => {}
            Ok(line) => {
                if let Some(request) = self.conversation.read(&line) {
                    self.connection.send_any(&request);
                    self.sent.push_back(request);
                }
            }
            Err(TooLong) => {
                let message = format!("a line has at most {} bytes", lines::LONGEST);
                self.conversation.refuse(Code::Limit.because(message));
            }
        }
    }

    fn show(&mut self, delivery: Delivery, event: AnyEvent) -> io::Result<()> {
        let answered = match delivery {
            Delivery::Reply => self.sent.pop_front(),
            Delivery::Push => None,
        };
        let incoming = match answered {
            Some(request) => AnyIncoming::Reply(request, event.clone()),
            None => AnyIncoming::Push(event.clone()),
        };
        let now = Instant::now();
        self.model.receive(&incoming, now);
        let model = &self.model;
        let lines = self
            .conversation
            .write(delivery, &event, &ModelAt { model, now });
        lines.into_iter().try_for_each(print)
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
