//! Connects and logs in, with the pins, secrets and passwords that the client keeps.

use std::{rc::Rc, time::Duration};

use parlor_protocol::{
    Address, Code, Fingerprint, Id, Login, Name, Secret, family::devices::Admission,
};
use tokio::{net::TcpStream, time::timeout};

use super::{
    connection::{Connection, Greeted, Stream},
    error::NetError,
    link::Link,
    tls,
};
use crate::{
    embedded::Server,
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
            Self::Embedded(server) => (server.addresses(), server.facts.fingerprint.is_some()),
        };
        let id = id.map(|id| format!(" {id}")).unwrap_or_default();
        let flag = if tls { "" } else { " --no-tls" };
        let command = |address: &Address| {
            let address = address.short();
            // Some shells would read an IPv6 address's brackets as a pattern.
            let quote = if address.contains('[') { "\"" } else { "" };
            format!("parlor join {quote}{address}{quote}{id}{flag}")
        };
        addresses.iter().map(command).collect()
    }

    pub fn hosted(&self) -> Option<&Rc<Server>> {
        match self {
            Self::Embedded(server) if server.facts.address.is_some() => Some(server),
            Self::Embedded(_) | Self::Remote { .. } => None,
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

    /// The server's greeting, and its certificate if it has one.
    async fn greet(&self) -> Result<(Greeted, Option<Fingerprint>), NetError> {
        let (address, tls) = match &self.target {
            Target::Remote { address, tls } => (address, *tls),
            Target::Embedded(server) => {
                let greeted = Greeted::over(Box::new(server.connect()), false).await?;
                return Ok((greeted, server.facts.fingerprint));
            }
        };
        let greeting = async {
            let (stream, fingerprint) = self.reach(address, tls).await?;
            Ok((Greeted::over(stream, true).await?, fingerprint))
        };
        timeout(CONNECT_TIME, greeting).await.map_err(|_| {
            let why = format!("no answer in {} s", CONNECT_TIME.as_secs());
            NetError::Unreachable(address.clone(), why)
        })?
    }

    pub async fn connect(&self) -> Result<Connection, NetError> {
        let (greeted, fingerprint) = self.greet().await?;
        if self.target.is_local() {
            let login = Login {
                name: self.name.to_string(),
                secret: Secret([0; 32]),
                password: None,
            };
            return greeted.log_in(&login).await;
        }
        let scope = Scope::new(fingerprint, greeted.server);
        self.log_in(greeted, &scope).await
    }

    /// Logs in with the secret and the password that are kept for this server, and keeps what has worked.
    async fn log_in(&self, greeted: Greeted, scope: &Scope) -> Result<Connection, NetError> {
        if self.password.as_ref().map_or(0, String::len) > LONGEST_PASSWORD {
            let limit = format!("a password has at most {LONGEST_PASSWORD} bytes");
            return Err(NetError::Refused(Code::Password.because(limit)));
        }
        // The secret is on disk before the server hears it, so a crash cannot lose a name.
        let ((secret, is_new), remembered) = self.home.edit(|identity: &mut Identity| {
            let secret = identity.secret(scope, &self.name);
            (secret, identity.password(scope).clone())
        })?;
        let password = self.password.clone().or(remembered);
        let login = Login {
            name: self.name.to_string(),
            secret,
            password: password.filter(|_| greeted.wants_password),
        };
        let outcome = greeted.log_in(&login).await;
        // The server looks at the name only once the password is right.
        let refused = outcome.as_ref().err().and_then(NetError::code);
        let name_taken = refused == Some(Code::NameTaken);
        if outcome.is_ok() || name_taken {
            self.home.edit(|identity: &mut Identity| {
                if login.password.is_some() {
                    *identity.password(scope) = login.password;
                }
                if name_taken && is_new {
                    identity.forget(scope, &self.name);
                }
            })?;
        }
        outcome
    }

    /// Exchanges a one-time code for a secret of this device's own, and says whose name it proves.
    pub(crate) async fn add_device(&self, code: String) -> Result<Name, NetError> {
        let (greeted, fingerprint) = self.greet().await?;
        let scope = Scope::new(fingerprint, greeted.server);
        let remembered = self.home.read::<Identity>()?.password(&scope).take();
        let password = self.password.clone().or(remembered);
        let password = password.filter(|_| greeted.wants_password);
        let secret = Secret(rand::random());
        let admission = Admission::Code {
            code,
            secret: secret.clone(),
            password: password.clone(),
        };
        let name = greeted.enter(&admission).await?.name;
        self.home.edit(|identity: &mut Identity| {
            identity.keep(&scope, &name, secret);
            if password.is_some() {
                *identity.password(&scope) = password;
            }
        })?;
        Ok(name)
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
