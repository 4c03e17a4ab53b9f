//! `parlor pipe`: JSON lines on standard input and output, for bots and tests.

mod command;
mod event;

use std::{
    collections::{HashMap, VecDeque},
    io::{self, Write},
};

use anyhow::Result;
use parlor_protocol::{Code, Event, Id, MatchState, Name, Page, Request, wire::Delivery};
use serde_json::{Value, json};

use crate::{
    lines::{self, TooLong},
    net::{Dialer, NetError},
};

/// How many commands may wait for their replies before the input is left unread.
const WINDOW: usize = 256;

/// A command whose reply has not been printed yet.
struct Waiting {
    tag: Option<Value>,
    about: Option<Value>,
    /// The reply to a line that never went to the server. It still waits its turn.
    refusal: Option<Event>,
}

struct Pipe {
    me: Name,
    matches: HashMap<Id, MatchState>,
    /// The latest finished matches. Older ones are forgotten, as they are by the server.
    finished: VecDeque<Id>,
    waiting: VecDeque<Waiting>,
}

fn print(value: &Value) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{value}\n").as_bytes())?;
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
        print(&json!({"event": "error", "code": code, "message": error.to_string()}))?;
    }
    Err(error)
}

pub async fn run(dialer: &Dialer) -> Result<()> {
    let mut connection = dialer.connect().await?;
    let mut pipe = Pipe {
        me: connection.name.clone(),
        matches: HashMap::new(),
        finished: VecDeque::new(),
        waiting: VecDeque::new(),
    };
    print(&json!({"event": "welcome", "name": pipe.me}))?;
    // The unfinished matches come before any reply, so one round trip shows them even if there is no input.
    connection.send(&Request::List {
        page: Page {
            limit: 1,
            after: None,
        },
        follow: false,
    });
    while let (Delivery::Push, event) = connection.next().await? {
        pipe.show(&event, None)?;
    }

    let (mut input, mut ended) = (lines::stdin(), false);
    while !ended || !pipe.waiting.is_empty() {
        tokio::select! {
            line = input.recv(), if !ended && pipe.waiting.len() < WINDOW => match line {
                Some(line) => pipe.take(line).iter().for_each(|request| connection.send(request)),
                None => ended = true,
            },
            incoming = connection.next() => {
                let (delivery, event) = incoming?;
                let answered = if delivery == Delivery::Reply { pipe.waiting.pop_front() } else { None };
                pipe.show(&event, answered)?;
            }
        }
        while let Some(refusal) = pipe
            .waiting
            .front_mut()
            .and_then(|waiting| waiting.refusal.take())
        {
            let answered = pipe.waiting.pop_front();
            pipe.show(&refusal, answered)?;
        }
    }
    Ok(())
}

impl Pipe {
    /// Books a line's reply, and returns what to send for it.
    fn take(&mut self, line: Result<String, TooLong>) -> Option<Request> {
        let (fields, request) = match line {
            Ok(line) if line.is_empty() => return None,
            Ok(line) => command::parse(&line),
            Err(TooLong) => (
                Default::default(),
                Err(Code::Limit.because(format!("a line has at most {} bytes", lines::LONGEST))),
            ),
        };
        let about = request
            .as_ref()
            .ok()
            .and_then(Request::match_id)
            .map(|id| json!(id));
        let refusal = request.as_ref().err().cloned().map(Event::Error);
        self.waiting.push_back(Waiting {
            tag: fields.get("id").cloned(),
            about,
            refusal,
        });
        request.ok()
    }

    fn show(&mut self, event: &Event, answered: Option<Waiting>) -> io::Result<()> {
        const FINISHED_KEPT: usize = 1000;
        if let Some(id) = event.match_id() {
            let was_finished = self
                .matches
                .get(&id)
                .is_some_and(|state| state.now.result.is_some());
            match (event, self.matches.get_mut(&id)) {
                (Event::Left(_), _) => drop(self.matches.remove(&id)),
                (Event::Snapshot(state), None) => drop(self.matches.insert(id, (**state).clone())),
                (_, state) => state.into_iter().for_each(|state| state.apply(event)),
            }
            if !was_finished
                && self
                    .matches
                    .get(&id)
                    .is_some_and(|state| state.now.result.is_some())
            {
                self.finished.push_back(id);
            }
            if self.finished.len() > FINISHED_KEPT
                && let Some(old) = self.finished.pop_front().filter(|&old| old != id)
                && self
                    .matches
                    .get(&old)
                    .is_some_and(|state| state.now.result.is_some())
            {
                self.matches.remove(&old);
            }
        }
        let state = event.match_id().and_then(|id| self.matches.get(&id));
        let mut value = event::to_json(event, state, &self.me);
        if let Some(Waiting { tag, about, .. }) = answered {
            value["reply"] = true.into();
            if let Some(tag) = tag {
                value["id"] = tag;
            }
            if let (Event::Error(_), Some(about)) = (event, about) {
                value["match"] = about;
            }
        }
        print(&value)
    }
}
