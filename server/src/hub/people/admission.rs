//! Who gets in. Every way into the server passes here, and meets the same bans, password and secrets.

use std::{cell::OnceCell, rc::Rc};

use parlor_protocol::{Code, Credentials, Login, Name, Refusal, Role, Secret};
use tokio::time::Instant;

use super::{
    devices::Devices,
    guesses::Guesses,
    moderation::{GUEST, Moderation},
};
use crate::{
    session::{Identity, Peer},
    sha256,
    store::{Sanction, Store, Write},
};

fn guest() -> Result<Name, Refusal> {
    Ok(Name::try_from(GUEST.to_owned())?)
}

pub struct Gate {
    password: OnceCell<String>,
    guesses: Guesses,
    moderation: Rc<Moderation>,
    devices: Rc<Devices>,
    store: Rc<Store>,
}

impl Gate {
    pub fn new(
        password: Option<String>,
        moderation: Rc<Moderation>,
        devices: Rc<Devices>,
        store: Rc<Store>,
    ) -> Self {
        Self {
            password: password.map(OnceCell::from).unwrap_or_default(),
            guesses: Guesses::default(),
            moderation,
            devices,
            store,
        }
    }

    pub fn wants_password(&self, peer: Peer) -> bool {
        match peer {
            Peer::Owner => false,
            Peer::Remote(_) | Peer::Tunnel => self.password.get().is_some(),
        }
    }

    /// The password from now on, which is `spare` if there was none.
    pub fn require_password(&self, spare: &str) -> String {
        self.password.get_or_init(|| spare.into()).clone()
    }

    pub async fn admit(&self, login: Login, peer: Peer) -> Result<Identity, Refusal> {
        let password = login.password.as_deref();
        let name = match &login.credentials {
            Credentials::Name { name, secret } => {
                let name = name.parse()?;
                self.check_ban(&name, peer)?;
                self.check_password(password, peer).await?;
                self.log_in(name, secret, peer).await?
            }
            Credentials::Guest => {
                let (name, role) = (guest()?, Role::Guest);
                self.check_ban(&name, peer)?;
                self.check_password(password, peer).await?;
                return Ok(Identity { name, role, peer });
            }
            Credentials::Code { code, secret } => {
                self.check_ban(&guest()?, peer)?;
                self.check_password(password, peer).await?;
                self.add_device(code, secret, peer).await?
            }
        };
        // The claimed spelling may have another key than the one that was typed.
        self.check_ban(&name, peer)?;
        let role = match peer {
            Peer::Owner => Role::Owner,
            Peer::Remote(_) | Peer::Tunnel => Role::Player,
        };
        Ok(Identity { name, role, peer })
    }

    pub fn tidy(&self, now: Instant) {
        self.guesses.tidy(now);
        self.devices.tidy(now);
    }

    fn check_ban(&self, name: &Name, peer: Peer) -> Result<(), Refusal> {
        if self.moderation.applies(Sanction::Ban, name, peer) {
            return Err(Code::Banned.because("you are banned from this server"));
        }
        Ok(())
    }

    async fn check_password(&self, given: Option<&str>, peer: Peer) -> Result<(), Refusal> {
        let (Some(source), Some(password)) = (peer.source(), self.password.get()) else {
            return Ok(());
        };
        self.guesses.check_password(password, given, source).await
    }

    /// The name that a code was made for, which this secret proves from now on.
    async fn add_device(&self, code: &str, secret: &Secret, peer: Peer) -> Result<Name, Refusal> {
        let redeem = || self.devices.redeem(code);
        let grant = match peer.source() {
            None => redeem()?,
            Some(source) => self.guesses.judge("code", source, redeem).await?,
        };
        self.check_ban(&grant.name, peer)?;
        self.devices.add(grant, sha256(&secret.0)).await
    }

    async fn has_device(&self, name: &Name, hash: [u8; 32]) -> Result<bool, Refusal> {
        let name = name.clone();
        Ok(self
            .store
            .read(move |db| db.has_device(&name, hash))
            .await?)
    }

    /// The name that a login proves, in the spelling that was claimed first. The owner may use any name.
    async fn log_in(&self, name: Name, secret: &Secret, peer: Peer) -> Result<Name, Refusal> {
        // A secret is 256 random bits, so a plain hash is beyond guessing.
        let hash = sha256(&secret.0);
        let look_up = || {
            let name = name.clone();
            self.store.read(move |db| db.claim_of(&name))
        };
        let mut claim = look_up().await?;
        if claim.is_none() {
            name.check_new()?;
        }
        if claim.as_ref().is_none_or(|(_, hash)| hash.is_none()) {
            let name = name.clone();
            let rows = Write::rows(move |db| db.claim(&name, hash));
            self.store.write(rows).await?;
            claim = look_up().await?;
        }
        match claim {
            Some((name, known)) if known == Some(hash) || peer == Peer::Owner => Ok(name),
            Some((name, _)) if self.has_device(&name, hash).await? => Ok(name),
            Some(_) | None => Err(Code::NameTaken
                .because(format!("the name {name} is someone else's on this server"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hub::people::moderation::Subject, session::testing::REMOTE, store::Db};

    fn gate(password: Option<&str>) -> Gate {
        let moderation = Rc::new(Moderation::new(120, Vec::new()));
        let store = Rc::new(Store::inline(Db::temporary().unwrap()));
        let devices = Rc::new(Devices::new(store.clone()));
        Gate::new(password.map(Into::into), moderation, devices, store)
    }

    fn login(name: &str, secret: u8) -> Login {
        let (name, secret) = (name.into(), Secret([secret; 32]));
        Login {
            credentials: Credentials::Name { name, secret },
            password: None,
        }
    }

    async fn outcome(gate: &Gate, login: Login, peer: Peer) -> Result<Role, Code> {
        let admitted = gate.admit(login, peer).await;
        admitted.map(|who| who.role).map_err(|why| why.code)
    }

    #[tokio::test]
    async fn a_name_is_its_first_secrets_and_the_owners() {
        let gate = gate(None);
        let ada = |secret, peer| outcome(&gate, login("ada", secret), peer);
        assert_eq!(ada(1, REMOTE).await, Ok(Role::Player));
        assert_eq!(ada(2, REMOTE).await, Err(Code::NameTaken));
        assert_eq!(ada(2, Peer::Owner).await, Ok(Role::Owner));
        let loopback = Peer::Remote([127, 0, 0, 1].into());
        assert_eq!(ada(2, loopback).await, Err(Code::NameTaken));
    }

    #[tokio::test(start_paused = true)]
    async fn codes_are_guessed_slowly() {
        let (gate, start) = (gate(None), Instant::now());
        for _ in 0..4 {
            let guess = Login {
                credentials: Credentials::Code {
                    code: "AAAA-AAAA".into(),
                    secret: Secret([2; 32]),
                },
                password: None,
            };
            assert_eq!(outcome(&gate, guess, REMOTE).await, Err(Code::NotFound));
        }
        assert_eq!(start.elapsed().as_secs(), 3);
    }

    #[tokio::test]
    async fn a_guest_meets_the_password_and_the_bans_and_has_a_name_that_nobody_can_claim() {
        let gate = gate(Some("sesame"));
        let guest = |password: Option<&str>| {
            let password = password.map(Into::into);
            outcome(
                &gate,
                Login {
                    credentials: Credentials::Guest,
                    password,
                },
                REMOTE,
            )
        };
        assert_eq!(guest(None).await, Err(Code::Password));
        assert_eq!(guest(Some("sesame")).await, Ok(Role::Guest));
        let address = Subject::parse("192.0.2.1").unwrap();
        gate.moderation.impose(Sanction::Ban, &address);
        assert_eq!(guest(Some("sesame")).await, Err(Code::Banned));
        assert_ne!(GUEST.parse::<Name>().unwrap().as_str(), GUEST);
    }
}
