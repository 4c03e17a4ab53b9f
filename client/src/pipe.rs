//! `parlor pipe`: JSON lines on standard input and output, for bots and tests.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
use parlor_json::Conversation;
use parlor_protocol::{Code, Event, Request, wire::Delivery};

use crate::{
    lines::{self, Line, TooLong},
    net::{Caller, Incoming, Link, NetError},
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
            NetError::CertificateChanged { .. }
            | NetError::WrongKey { .. }
            | NetError::Unvouched(..) => "certificate_changed",
            NetError::Unreachable(..)
            | NetError::Lost(_)
            | NetError::Stopped(_)
            | NetError::NotParlor
            | NetError::Incompatible(_)
            | NetError::OtherVersion { .. }
            | NetError::Files(_) => "connection",
        };
        print(parlor_json::error_line(code, &error.to_string()))?;
    }
    Err(error)
}

pub async fn run(caller: &Caller, reconnects: bool) -> Result<()> {
    let link = caller.link().await?;
    let mut pipe = Pipe::new(link, reconnects);
    print(parlor_json::welcome_line(&pipe.link.name))?;
    pipe.arrive().await?;

    let mut input = lines::stdin();
    let mut ended = false;
    while !ended || !pipe.conversation.is_settled() {
        tokio::select! {
            line = input.recv(), if !ended && pipe.conversation.has_room() => match line {
                Some(line) => pipe.read(line),
                None => ended = true,
            },
            incoming = pipe.link.next() => pipe.show(incoming?)?,
        }
        while let Some(answer) = pipe.conversation.next_ready() {
            print(answer.line())?;
        }
    }
    Ok(())
}

struct Pipe {
    link: Link,
    reconnects: bool,
    conversation: Conversation,
    /// The requests that the server has yet to answer, oldest first.
    sent: VecDeque<Request>,
}

impl Pipe {
    fn new(link: Link, reconnects: bool) -> Self {
        Self {
            conversation: Conversation::new(link.name.clone()),
            sent: VecDeque::new(),
            link,
            reconnects,
        }
    }

    /// Shows all that a connection is told on arriving, even if there is no input.
    async fn arrive(&mut self) -> Result<()> {
        loop {
            let incoming = self.link.next().await?;
            let is_ready = matches!(incoming, Incoming::Push(Event::Ready));
            self.show(incoming)?;
            if is_ready {
                return Ok(());
            }
        }
    }

    fn read(&mut self, line: Line) {
        match line {
            Ok(line) if line.is_empty() => {}
            Ok(line) => {
                if let Some(request) = self.conversation.read(&line) {
                    self.link.send(request.clone());
                    self.sent.push_back(request);
                }
            }
            Err(TooLong) => {
                let message = format!("a line has at most {} bytes", lines::LONGEST);
                self.conversation.refuse(Code::Limit.because(message));
            }
        }
    }

    fn show(&mut self, incoming: Incoming) -> Result<()> {
        let (delivery, event) = match incoming {
            Incoming::Reply(request, event) if self.sent.front() == Some(&request) => {
                self.sent.pop_front();
                (Delivery::Reply, event)
            }
            // Any other reply is the link's own, and says that something could not be resumed.
            Incoming::Reply(_, event) | Incoming::Push(event) => (Delivery::Push, event),
            Incoming::Down(error) if !self.reconnects => return Err(error.into()),
            Incoming::Down(error) => {
                return Ok(print(parlor_json::disconnected_line(&error.to_string()))?);
            }
            Incoming::Up => return Ok(print(parlor_json::reconnected_line())?),
        };
        let lines = self.conversation.write(delivery, &event, Instant::now());
        Ok(lines.into_iter().try_for_each(print)?)
    }
}
