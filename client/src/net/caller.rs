//! Connects and logs in, with the pins, secrets and passwords that the client keeps.

use std::time::Duration;

use parlor_protocol::{
    Address, Code, Credentials, Fingerprint, Invitation, Login, Name, Secret, ServerId, Turn,
};
use tokio::time::timeout;

use super::{
    connection::{Connection, Greeted},
    destination::{Contact, Destination, Remote, Trust},
    error::NetError,
    link::Link,
    locate::locate,
};
use crate::home::{Home, Identity, Scope, Settings};

const CONNECT_TIME: Duration = Duration::from_secs(8);
const LONGEST_PASSWORD: usize = 1000;

#[derive(Clone)]
pub struct Caller {
    pub destination: Destination,
    pub name: Name,
    /// Used in place of a link's or the remembered one, and remembered if it works.
    pub password: Option<String>,
    pub home: Home,
    /// Whether a server that has moved is looked for on the LAN.
    pub may_search: bool,
}

/// A server that has said hello, with the certificate that was expected of it.
struct Meeting {
    greeted: Greeted,
    fingerprint: Option<Fingerprint>,
    /// `None` for a server in this process.
    address: Option<Address>,
}

impl Caller {
    pub async fn connect(&self) -> Result<Connection, NetError> {
        self.call(false).await
    }

    /// The same when the user has not just asked for it: a name that has been erased is not claimed anew.
    pub async fn reconnect(&self) -> Result<Connection, NetError> {
        self.call(true).await
    }

    async fn call(&self, returning: bool) -> Result<Connection, NetError> {
        let Meeting {
            greeted,
            fingerprint,
            address,
        } = self.meet().await?;
        if self.destination.is_local() {
            let login = Login {
                credentials: Credentials::name(self.name.as_str(), Secret([0; 32])),
                password: None,
            };
            return greeted.log_in(&login).await;
        }
        let scope = Scope::new(fingerprint, greeted.server);
        let public_url = greeted.public_url.clone();
        let (connection, password) = self.log_in(greeted, &scope, returning).await?;
        if let (Destination::Remote(remote), Some(address)) = (&self.destination, address) {
            remote.contact.replace(Some(Contact {
                address,
                fingerprint,
                password,
                public_url,
            }));
        }
        Ok(connection)
    }

    async fn meet(&self) -> Result<Meeting, NetError> {
        let remote = match &self.destination {
            Destination::Remote(remote) => &self.with_own_pin(remote.clone())?,
            Destination::Embedded(server) => {
                return Ok(Meeting {
                    greeted: Greeted::over(Box::new(server.connect()), false).await?,
                    fingerprint: server.facts.fingerprint,
                    address: None,
                });
            }
        };
        let meeting = async {
            let reached = locate(remote, self.may_search).await?;
            let greeted = match reached.fingerprint {
                Some(seen) => {
                    self.pin(&remote.trust, &reached.address, seen)?;
                    Greeted::over(reached.stream, true).await
                }
                None => Greeted::after_hello(reached.stream).await,
            };
            let page = Invitation::new(reached.address.clone(), reached.fingerprint, None);
            Ok(Meeting {
                greeted: greeted.map_err(|error| error.with_page(page))?,
                fingerprint: reached.fingerprint,
                address: Some(reached.address),
            })
        };
        timeout(CONNECT_TIME, meeting).await.map_err(|_| {
            let why = format!("no answer in {} s", CONNECT_TIME.as_secs());
            NetError::Unreachable(remote.address.clone(), why)
        })?
    }

    /// A server that has been met before needs no authority's word.
    fn with_own_pin(&self, mut remote: Remote) -> Result<Remote, NetError> {
        if remote.trust == Trust::Vouched
            && remote.tls
            && self.home.read::<Identity>()?.has_pin(&remote.address)
        {
            remote.trust = Trust::Pinned;
        }
        Ok(remote)
    }

    /// The user's own, or else the link's.
    fn given_password(&self) -> Option<String> {
        let from_link = self.destination.link_password().map(str::to_owned);
        self.password.clone().or(from_link)
    }

    /// Holds a certificate to its address's pin. One that was chosen by other means becomes the pin.
    fn pin(&self, trust: &Trust, address: &Address, seen: Fingerprint) -> Result<(), NetError> {
        let known = self.home.edit(|identity: &mut Identity| {
            if *trust != Trust::Pinned {
                identity.trust(address, seen);
            }
            identity.pin(address, seen)
        })?;
        if known != seen {
            return Err(NetError::CertificateChanged {
                address: address.clone(),
                known,
                seen,
            });
        }
        Ok(())
    }

    /// Logs in with the secret that is kept for this server. Keeps the password that has worked, and returns it.
    async fn log_in(
        &self,
        greeted: Greeted,
        scope: &Scope,
        returning: bool,
    ) -> Result<(Connection, Option<String>), NetError> {
        let password = self.given_password();
        if password.as_ref().map_or(0, String::len) > LONGEST_PASSWORD {
            let limit = format!("a password has at most {LONGEST_PASSWORD} bytes");
            return Err(NetError::Refused(Code::Password.because(limit)));
        }
        // The secret is on disk before the server hears it, so a crash cannot lose a name.
        let ((secret, is_new), others, remembered) =
            self.home.edit(|identity: &mut Identity| {
                let secret = identity.secret(scope, &self.name);
                (
                    secret,
                    identity.other_secrets(scope, &self.name),
                    identity.password(scope).clone(),
                )
            })?;
        let password = password.or(remembered);
        let login = Login {
            credentials: Credentials::Name {
                name: self.name.to_string(),
                secret,
                others,
                returning,
            },
            password: password.filter(|_| greeted.wants_password),
        };
        let outcome = greeted.log_in(&login).await;
        // The server looks at the name only once the password is right.
        let refused = outcome.as_ref().err().and_then(NetError::code);
        let name_taken = refused == Some(Code::NameTaken);
        if outcome.is_ok() || name_taken {
            self.home.edit(|identity: &mut Identity| {
                if login.password.is_some() {
                    identity.password(scope).clone_from(&login.password);
                }
                if name_taken && is_new {
                    identity.forget(scope, &self.name);
                }
            })?;
        }
        Ok((outcome?, login.password))
    }

    /// Asks which games wait for us, and does not come online for it. None do where we have never had this name.
    pub async fn glance(&self) -> Result<(ServerId, Vec<Turn>), NetError> {
        let Meeting {
            greeted,
            fingerprint,
            ..
        } = self.meet().await?;
        let (server, mut identity) = (greeted.server, self.home.read::<Identity>()?);
        let scope = Scope::new(fingerprint, server);
        // The copy of the identity is not saved, so a new secret is as good as none. Another may follow a renaming.
        let (secret, is_new) = identity.secret(&scope, &self.name);
        let others = identity.other_secrets(&scope, &self.name);
        // Many servers are asked at once, and a password that is given is at most one's.
        let password = identity.password(&scope).take();
        let name = self.name.to_string();
        let login = Login {
            credentials: Credentials::Glance {
                name,
                secret,
                others,
            },
            password: password.filter(|_| greeted.wants_password),
        };
        match greeted.glance(&login).await {
            Err(error) if is_new && error.code() == Some(Code::NameTaken) => {
                Ok((server, Vec::new()))
            }
            turns => Ok((server, turns?)),
        }
    }

    /// Exchanges a one-time code for a secret of this device's own, and says whose name it proves.
    pub async fn add_device(&self, code: String) -> Result<Name, NetError> {
        let Meeting {
            greeted,
            fingerprint,
            ..
        } = self.meet().await?;
        let scope = Scope::new(fingerprint, greeted.server);
        let remembered = self.home.read::<Identity>()?.password(&scope).take();
        let password = self.given_password().or(remembered);
        let password = password.filter(|_| greeted.wants_password);
        let secret = Secret(rand::random());
        let login = Login {
            credentials: Credentials::Code {
                code,
                secret: secret.clone(),
            },
            password: password.clone(),
        };
        let name = greeted.log_in(&login).await?.name;
        self.home.edit(|identity: &mut Identity| {
            identity.keep(&scope, &name, secret);
            if password.is_some() {
                *identity.password(&scope) = password;
            }
        })?;
        self.remember_server()?;
        Ok(name)
    }

    /// A connection that comes back by itself.
    pub async fn link(&self) -> Result<Link, NetError> {
        let connection = self.connect().await?;
        self.remember_server()?;
        Ok(self.keep_up(connection))
    }

    /// Lists a remote server among those used before.
    fn remember_server(&self) -> Result<(), NetError> {
        if let Destination::Remote(remote) = &self.destination {
            let address = remote.current_address();
            let seen = remote
                .contact
                .borrow()
                .as_ref()
                .and_then(|it| it.fingerprint);
            // It was found on the LAN, but from anywhere else only its link's address leads to it.
            let is_far = address != remote.address && !remote.address.is_nearby();
            if let Some(seen) = seen.filter(|_| is_far) {
                self.home
                    .edit(|identity: &mut Identity| identity.pin(&remote.address, seen))?;
            }
            let all = is_far
                .then_some(&remote.address)
                .into_iter()
                .chain([&address]);
            let remember =
                |settings: &mut Settings| all.for_each(|it| settings.remember(it, remote.tls));
            self.home.edit(remember)?;
        }
        Ok(())
    }

    /// Makes one of our connections come back by itself: to the same server, also at another address.
    pub fn keep_up(&self, connection: Connection) -> Link {
        let first = self.clone();
        Link::new(connection, move || {
            let mut caller = first.clone();
            if let Destination::Remote(remote) = &mut caller.destination {
                *remote = remote.again();
            }
            async move { caller.reconnect().await }
        })
    }
}
