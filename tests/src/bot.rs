//! Connections that speak the wire protocol from inside this process.

use std::path::Path;

use parlor::{
    home::Home,
    net::{Connection, Dialer, Greeted, NetError, Stream, Target},
};
use parlor_protocol::{Event, Login, MatchState, Secret};

/// A login whose secret follows from its name.
pub fn login(name: &str) -> Login {
    Login {
        name: name.into(),
        secret: Secret(parlor_server::sha256(name.as_bytes())),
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
pub fn dialer(address: &str, tls: bool, name: &str, home: &Path) -> Dialer {
    let target = Target::Remote {
        address: address.parse().unwrap(),
        tls,
    };
    Dialer {
        target,
        name: name.parse().unwrap(),
        password: None,
        home: Home(home.into()),
    }
}

pub fn snapshot(event: Event) -> MatchState {
    match event {
        Event::Snapshot(state) => *state,
        other => panic!("{other:?} is no snapshot"),
    }
}
