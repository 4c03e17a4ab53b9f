//! Connections that speak the wire protocol from inside this process.

use std::path::Path;

use parlor::{
    home::Home,
    net::{Caller, Connection, Greeted, NetError, Remote, Stream},
};
use parlor_protocol::{Credentials, Event, Login, MatchEvent, MatchState, Secret};

/// A login whose secret follows from its name.
pub fn login(name: &str) -> Login {
    let secret = Secret(parlor_system::sha256(name.as_bytes()));
    Login {
        credentials: Credentials::name(name, secret),
        password: None,
    }
}

/// Logs in over any stream, with no files.
pub async fn over(stream: impl Stream + 'static, name: &str) -> Result<Connection, NetError> {
    Greeted::over(Box::new(stream), true)
        .await?
        .log_in(&login(name))
        .await
}

/// Connects as the real client does, with its files in `home`.
pub fn caller(address: &str, tls: bool, name: &str, home: &Path) -> Caller {
    Caller {
        destination: Remote::at(address.parse().unwrap(), tls).into(),
        may_search: false,
        name: name.parse().unwrap(),
        password: None,
        home: Home(home.into()),
    }
}

pub fn of_match(event: Event) -> MatchEvent {
    match event {
        Event::Match(event) => event,
        other => panic!("{other:?} is about no match"),
    }
}

pub fn snapshot(event: Event) -> MatchState {
    match event {
        Event::Match(MatchEvent::Snapshot(state)) => *state,
        other => panic!("{other:?} is no snapshot"),
    }
}
