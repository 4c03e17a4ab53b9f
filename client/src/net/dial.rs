//! Connects and logs in, with the pins, secrets and passwords that the client keeps.

use std::{rc::Rc, time::Duration};

use parlor_protocol::{Address, Code, Fingerprint, Id, Login, Name, Secret};
use tokio::{net::TcpStream, time::timeout};

use super::{
    connection::{Connection, Greeted, Stream},
    error::NetError,
    link::Link,
    tls,
};
use crate::{
    embedded::{self, Server},
    home::{Home, Identity, Scope, Settings},
};

const CONNECT_TIME: Duration = Duration::from_secs(8);
const LONGEST_PASSWORD: usize = 1000;

#[derive(Clone)]
pub enum Target {
    Remote { address: Address, tls: bool },
    Embedded(Rc<Server>),
}

impl Target {
    /// The commands that bring someone else here, or into this match. None for a server that has no port.
    pub fn invitations(&self, id: Option<Id>) -> Vec<String> {
        let (addresses, tls) = match self {
            Self::Remote { address, tls } => (vec![address.clone()], *tls),
            Self::Embedded(server) => (
                embedded::addresses(server),
                server.facts.fingerprint.is_some(),
            ),
        };
        let (id, flag) = (
            id.map(|id| format!(" {id}")).unwrap_or_default(),
            if tls { "" } else { " --no-tls" },
        );
        // Some shells would read an IPv6 address's brackets as a pattern.
        let quoted = |address: String| {
            if address.contains('[') {
                format!("\"{address}\"")
            } else {
                address
            }
        };
        addresses
            .iter()
            .map(|address| format!("parlor join {}{id}{flag}", quoted(address.short())))
            .collect()
    }

    pub fn hosted(&self) -> Option<&Rc<Server>> {
        match self {
            Self::Embedded(server) if server.facts.address.is_some() => Some(server),
            _ => None,
        }
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Self::Embedded(_)) && self.hosted().is_none()
    }
}

#[derive(Clone)]
pub struct Dialer {
    pub target: Target,
    pub name: Name,
    /// Used in place of the remembered one, and remembered if it works.
    pub password: Option<String>,
    pub home: Home,
}

impl Dialer {
    async fn reach(
        &self,
        address: &Address,
        tls: bool,
    ) -> Result<(Box<dyn Stream>, Option<Fingerprint>), NetError> {
        let tcp = TcpStream::connect((address.host.as_str(), address.port)).await;
        let tcp = tcp.map_err(|error| NetError::Unreachable(address.clone(), error.to_string()))?;
        tcp.set_nodelay(true)?;
        if !tls {
            return Ok((Box::new(tcp), None));
        }
        let (stream, seen) = tls::secure(tcp).await?;
        let known = self
            .home
            .edit(|identity: &mut Identity| identity.pin(address, seen))?;
        if known != seen {
            return Err(NetError::CertificateChanged {
                address: address.clone(),
                known,
                seen,
            });
        }
        Ok((stream, Some(seen)))
    }

    pub async fn connect(&self) -> Result<Connection, NetError> {
        let (greeted, fingerprint) = match &self.target {
            Target::Embedded(server) => (
                Greeted::over(Box::new(server.connect()), false).await?,
                server.facts.fingerprint,
            ),
            Target::Remote { address, tls } => {
                let greeting = async {
                    let (stream, fingerprint) = self.reach(address, *tls).await?;
                    Ok::<_, NetError>((Greeted::over(stream, true).await?, fingerprint))
                };
                let silent = |_| {
                    NetError::Unreachable(
                        address.clone(),
                        format!("no answer in {} s", CONNECT_TIME.as_secs()),
                    )
                };
                timeout(CONNECT_TIME, greeting).await.map_err(silent)??
            }
        };
        let name = self.name.to_string();
        if self.target.is_local() {
            return greeted
                .log_in(&Login {
                    name,
                    secret: Secret([0; 32]),
                    password: None,
                })
                .await;
        }
        if self
            .password
            .as_ref()
            .is_some_and(|password| password.len() > LONGEST_PASSWORD)
        {
            return Err(NetError::Refused(
                Code::Password.because("a password has at most 1000 bytes"),
            ));
        }

        // The secret is on disk before the server hears it, so a crash cannot lose a name.
        let scope = Scope::new(fingerprint, greeted.server);
        let ((secret, is_new), remembered) = self.home.edit(|identity: &mut Identity| {
            (
                identity.secret(&scope, &self.name),
                identity.password(&scope).clone(),
            )
        })?;
        let password = self
            .password
            .clone()
            .or(remembered)
            .filter(|_| greeted.wants_password);
        let outcome = greeted
            .log_in(&Login {
                name,
                secret,
                password: password.clone(),
            })
            .await;
        // The server looks at the name only once the password is right.
        let name_taken = outcome
            .as_ref()
            .is_err_and(|error| error.code() == Some(Code::NameTaken));
        if outcome.is_ok() || name_taken {
            self.home.edit(|identity: &mut Identity| {
                password
                    .into_iter()
                    .for_each(|password| *identity.password(&scope) = Some(password));
                if name_taken && is_new {
                    identity.forget(&scope, &self.name);
                }
            })?;
        }
        outcome
    }

    /// A connection that comes back by itself. A remote server is listed among those used before.
    pub async fn link(&self) -> Result<Link, NetError> {
        let connection = self.connect().await?;
        if let Target::Remote { address, tls } = &self.target {
            self.home
                .edit(|settings: &mut Settings| settings.remember(address, *tls))?;
        }
        let dialer = self.clone();
        Ok(Link::new(connection, move || {
            let dialer = dialer.clone();
            async move { dialer.connect().await }
        }))
    }
}
