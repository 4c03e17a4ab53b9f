//! Who gets in. Every way into the server passes here, and meets the same bans, password and secrets.

use std::{cell::OnceCell, rc::Rc, time::Duration};

use parlor_protocol::{Code, Credentials, Id, Login, Name, Refusal, Role, Secret};
use tokio::time::Instant;

use super::{
    devices::{Devices, device_id},
    guesses::Guesses,
    moderation::{GUEST, Moderation},
    rates::Rates,
};
use crate::{
    config::Policy,
    session::{Identity, Peer, Source, Standing},
    sha256,
    store::{Db, Proof, Recognised, Sanction, Store, Write},
};

pub fn banned() -> Refusal {
    Code::Banned.because("you are banned from this server")
}

pub fn no_guests() -> Refusal {
    Code::NotAllowed.because("this server takes no guests; choose a name")
}

pub fn erased() -> Refusal {
    Code::NotFound.because("your name has been erased from this server")
}

fn shut_out(name: &Name) -> Refusal {
    let why = format!(
        "this device has been shut out of the name {name}, and needs a code to use it again"
    );
    Code::NameTaken.because(why)
}

/// Refuses a new name that could pass for anyone's, but for the one that it replaces.
pub async fn check_unlike_others(
    store: &Store,
    name: &Name,
    own: Option<&Name>,
) -> Result<(), Refusal> {
    for other in name.latin_look_alikes() {
        if let Some(other) = store.read(move |db| db.claim_of(&other)).await?
            && Some(&other) != own
        {
            let message =
                format!("the name {name} looks like {other}, which is taken on this server");
            return Err(Code::NameTaken.because(message));
        }
    }
    Ok(())
}

pub struct Gate {
    password: OnceCell<String>,
    guesses: Guesses,
    /// An address can claim as many names at once as it can have connections, and as many again each hour.
    new_names: Rates<Source>,
    most_new_names: u32,
    moderation: Rc<Moderation>,
    devices: Rc<Devices>,
    store: Rc<Store>,
}

impl Gate {
    pub fn new(
        policy: &Policy,
        moderation: Rc<Moderation>,
        devices: Rc<Devices>,
        store: Rc<Store>,
    ) -> Self {
        let most_new_names = u32::try_from(policy.max_per_address.max(1)).unwrap_or(u32::MAX);
        Self {
            password: policy
                .password
                .clone()
                .map(OnceCell::from)
                .unwrap_or_default(),
            guesses: Guesses::default(),
            new_names: Rates::new(Duration::from_secs(3600) / most_new_names, most_new_names),
            most_new_names,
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
        if self.moderation.bans_address(peer) {
            return Err(banned());
        }
        let password = login.password.as_deref();
        // A secret is 256 random bits, so a plain hash is beyond guessing.
        let (name, device, known) = match &login.credentials {
            Credentials::Guest => return self.admit_guest(password, peer).await,
            Credentials::Name {
                name,
                secret,
                others,
                returning,
            } => {
                let (name, hash) = (name.parse()?, sha256(&secret.0));
                self.check_ban(&name, peer)?;
                self.check_password(password, Some((&name, hash)), peer)
                    .await?;
                self.moderation.check_unchanging(&name)?;
                let known = self.recognise(name, hash, others, peer).await?;
                if *returning && known.is_erased {
                    return Err(erased());
                }
                let (name, device) = self.log_in(&known, peer).await?;
                (name, device, known)
            }
            Credentials::Glance {
                name,
                secret,
                others,
            } => {
                let (name, hash) = (name.parse()?, sha256(&secret.0));
                self.check_password(password, Some((&name, hash)), peer)
                    .await?;
                let known = self.recognise(name, hash, others, peer).await?;
                let Some((name, Proof::Device { .. })) =
                    self.proof(&known.name, known.hash).await?
                else {
                    let why = format!("this device is not known as {} on this server", known.name);
                    return Err(Code::NameTaken.because(why));
                };
                (name, Some(device_id(known.hash)), known)
            }
            Credentials::Code { code, secret } => {
                let hash = sha256(&secret.0);
                self.check_password(password, None, peer).await?;
                let name = self.add_device(code, hash, peer).await?;
                let known = self.recognise(name.clone(), hash, &[], peer).await?;
                (name, Some(device_id(hash)), known)
            }
        };
        let (role, standing) = self.standing(&name, known, peer).await?;
        // The claimed spelling may have another key than the one that was typed.
        self.check_ban(&name, peer)?;
        Ok(Identity {
            name,
            role,
            peer,
            device,
            standing,
        })
    }

    /// A ban on any of a device's names keeps it out, but not a moderator who uses it.
    async fn recognise(
        &self,
        name: Name,
        hash: [u8; 32],
        others: &[Secret],
        peer: Peer,
    ) -> Result<Recognised, Refusal> {
        let others = others.iter().take(Credentials::MOST_OTHERS);
        let others: Vec<_> = others.map(|secret| sha256(&secret.0)).collect();
        let known = self
            .store
            .read(move |db| db.recognise(name, hash, &others))
            .await?;
        let is_banned = |other| self.moderation.applies(Sanction::Ban, other, peer);
        if known.other_names.iter().any(is_banned)
            && !self.store.read(Db::moderators).await?.contains(&known.name)
        {
            return Err(banned());
        }
        Ok(known)
    }

    /// Of a name that has been proved. This is a login's last wait, so it also finds a device that was shut out meanwhile.
    async fn standing(
        &self,
        name: &Name,
        known: Recognised,
        peer: Peer,
    ) -> Result<(Role, Standing), Refusal> {
        let (person, hash) = (name.clone(), known.hash);
        let query = move |db: &Db| {
            let is_proved = matches!(db.proof(&person, hash)?, Some((_, Proof::Device { .. })));
            let role = match peer {
                Peer::Owner => Role::Owner,
                _ if db.moderators()?.contains(&person) => Role::Moderator,
                Peer::Remote(_) | Peer::Tunnel => Role::Player,
            };
            let has_reports = role.moderates() && !db.reports(None, 1)?.is_empty();
            Ok((is_proved, role, db.blocked_by(&person)?, has_reports))
        };
        let (is_proved, role, blocked, has_reports) = self.store.read(query).await?;
        self.moderation.check_unchanging(name)?;
        if !is_proved && peer != Peer::Owner {
            return Err(shut_out(name));
        }
        let renamed = known
            .is_renamed
            .then(|| format!("Your name has been changed to {name}."));
        let reports = has_reports.then(|| "There are reports for a moderator to look at.".into());
        let standing = Standing {
            other_names: known.other_names,
            blocked,
            notices: renamed.into_iter().chain(reports).collect(),
        };
        Ok((role, standing))
    }

    pub fn tidy(&self, now: Instant) {
        self.guesses.tidy(now);
        self.new_names.tidy(now);
        self.devices.tidy(now);
    }

    async fn admit_guest(&self, password: Option<&str>, peer: Peer) -> Result<Identity, Refusal> {
        self.check_password(password, None, peer).await?;
        let name = Name::try_from(GUEST.to_owned())?;
        if self.moderation.applies(Sanction::Ban, &name, peer) {
            return Err(no_guests());
        }
        Ok(Identity {
            name,
            role: Role::Guest,
            peer,
            device: None,
            standing: Standing::default(),
        })
    }

    fn check_ban(&self, name: &Name, peer: Peer) -> Result<(), Refusal> {
        if self.moderation.applies(Sanction::Ban, name, peer) {
            return Err(banned());
        }
        Ok(())
    }

    /// `claim` is a name with its secret's hash. Whether that fits changes only how long the answer takes.
    async fn check_password(
        &self,
        given: Option<&str>,
        claim: Option<(&Name, [u8; 32])>,
        peer: Peer,
    ) -> Result<(), Refusal> {
        let (Some(source), Some(password)) = (peer.source(), self.password.get()) else {
            return Ok(());
        };
        let given = given.ok_or_else(|| Code::Password.because("this server needs a password"))?;
        let mut proven = None;
        if let Some((name, hash)) = claim
            && let Some((name, Proof::Device { .. })) = self.proof(name, hash).await?
        {
            proven = Some(name);
        }
        // Comparing hashes takes a time that says nothing about the password.
        let is_right = sha256(given.as_bytes()) == sha256(password.as_bytes());
        let wrong = || Code::Password.because("that is not this server's password");
        let guess = || is_right.then_some(()).ok_or_else(wrong);
        self.guesses.judge("password", source, proven, guess).await
    }

    /// The name that a code was made for, which this secret proves from now on.
    async fn add_device(&self, code: &str, hash: [u8; 32], peer: Peer) -> Result<Name, Refusal> {
        let redeem = || self.devices.redeem(code);
        let name = match peer.source() {
            None => redeem()?,
            Some(source) => self.guesses.judge("code", source, None, redeem).await?,
        };
        self.check_ban(&name, peer)?;
        self.devices.add(name, hash).await
    }

    async fn proof(&self, name: &Name, hash: [u8; 32]) -> Result<Option<(Name, Proof)>, Refusal> {
        let name = name.clone();
        Ok(self.store.read(move |db| db.proof(&name, hash)).await?)
    }

    /// The name that a login proves, in the spelling that was claimed first, and the device. The owner may use any name.
    async fn log_in(&self, known: &Recognised, peer: Peer) -> Result<(Name, Option<Id>), Refusal> {
        let (name, hash) = (known.name.clone(), known.hash);
        let mut found = self.proof(&name, hash).await?;
        if found.is_none() {
            self.check_new(known, peer).await?;
        }
        match found.clone() {
            None | Some((_, Proof::MayClaim)) => {
                let wanted = name.clone();
                self.store
                    .write(Write::rows(move |db| db.claim(&wanted, hash)))
                    .await?;
                found = self.proof(&name, hash).await?;
            }
            Some((
                known,
                Proof::Device {
                    was_seen_lately: false,
                },
            )) => {
                // A full disk keeps nobody out.
                let _ = self
                    .store
                    .write(Write::rows(move |db| db.note_login(&known, hash)))
                    .await;
                found = self.proof(&name, hash).await?;
            }
            Some((_, Proof::Device { .. } | Proof::ShutOut | Proof::Nothing)) => {}
        }
        match found {
            Some((name, Proof::Device { .. })) => Ok((name, Some(device_id(hash)))),
            Some((name, _)) if peer == Peer::Owner => Ok((name, None)),
            Some((name, Proof::ShutOut)) => Err(shut_out(&name)),
            Some((_, Proof::MayClaim | Proof::Nothing)) | None => Err(Code::NameTaken
                .because(format!("the name {name} is someone else's on this server"))),
        }
    }

    /// Whether this peer may claim a name that nobody has had. The owner's may be their login name, such as `guest`.
    async fn check_new(&self, known: &Recognised, peer: Peer) -> Result<(), Refusal> {
        let Some(source) = peer.source() else {
            return Ok(());
        };
        if self.store.read(Db::is_locked).await? {
            let message = "this server takes no new names; use yours, or ask the host for a code";
            return Err(Code::NotAllowed.because(message));
        }
        // A name is words that others read.
        let is_muted = |other| self.moderation.is_on_name(Sanction::Mute, other);
        if known.other_names.iter().any(is_muted) {
            let message = "this device is muted, and takes no new name; use one that it has, or ask a moderator";
            return Err(Code::NotAllowed.because(message));
        }
        let name = &known.name;
        name.check_new()?;
        check_unlike_others(&self.store, name, None).await?;
        let is_this_machine = matches!(peer, Peer::Remote(address) if address.is_loopback());
        if !is_this_machine && !self.new_names.take(source, Instant::now()) {
            return Err(Code::Limit.because(format!(
                "one address can claim {} new names an hour (--max-per-address); try again in a while",
                self.most_new_names
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;
    use crate::{
        hub::people::moderation::Subject,
        session::testing::{REMOTE, name},
    };

    const ELSEWHERE: Peer =
        Peer::Remote(std::net::IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 99)));

    fn gate(password: Option<&str>) -> Gate {
        let moderation = Rc::new(Moderation::new(120, Vec::new()));
        let store = Rc::new(Store::inline(Db::temporary().unwrap()));
        let devices = Rc::new(Devices::new(store.clone(), Rc::default()));
        let mut policy = Policy::standard().unwrap();
        policy.password = password.map(Into::into);
        Gate::new(&policy, moderation, devices, store)
    }

    fn named(name: &str, secret: u8) -> Credentials {
        Credentials::name(name, Secret([secret; 32]))
    }

    async fn outcome(
        gate: &Gate,
        credentials: Credentials,
        password: Option<&str>,
        peer: Peer,
    ) -> Result<Role, Code> {
        let password = password.map(Into::into);
        let admitted = gate
            .admit(
                Login {
                    credentials,
                    password,
                },
                peer,
            )
            .await;
        admitted.map(|who| who.role).map_err(|why| why.code)
    }

    #[tokio::test]
    async fn a_name_is_its_first_secrets_and_the_owners() {
        let gate = gate(None);
        let ada = |secret, peer| outcome(&gate, named("ada", secret), None, peer);
        assert_eq!(ada(1, REMOTE).await, Ok(Role::Player));
        assert_eq!(ada(2, REMOTE).await, Err(Code::NameTaken));
        assert_eq!(ada(2, Peer::Owner).await, Ok(Role::Owner));
        let loopback = Peer::Remote([127, 0, 0, 1].into());
        assert_eq!(ada(2, loopback).await, Err(Code::NameTaken));
    }

    #[tokio::test]
    async fn a_device_that_is_shut_out_in_the_middle_of_its_login_does_not_get_in() {
        let (gate, hash) = (gate(None), sha256(&[1; 32]));
        let known = gate
            .recognise(name("ada"), hash, &[], REMOTE)
            .await
            .unwrap();
        gate.log_in(&known, REMOTE).await.unwrap();
        gate.devices.recover(name("ada")).await.unwrap();
        let refusal = gate.standing(&name("ada"), known, REMOTE).await.err();
        assert_eq!(refusal, Some(shut_out(&name("ada"))));
    }

    #[tokio::test]
    async fn a_new_name_cannot_pass_for_anothers_with_letters_of_another_script() {
        let gate = gate(None);
        let claim = |name| outcome(&gate, named(name, 1), None, REMOTE);
        for name in ["ada", "Max", "coco", "Ольга", "adé", "\u{440}op"] {
            assert_eq!(claim(name).await, Ok(Role::Player), "{name}");
        }
        for name in ["\u{430}da", "\u{41c}ax", "\u{441}\u{43e}\u{441}\u{3bf}"] {
            assert_eq!(claim(name).await, Err(Code::NameTaken), "{name}");
        }
    }

    #[tokio::test]
    async fn a_name_that_is_no_longer_given_out_still_works_if_it_is_stored() {
        let gate = gate(None);
        for spelling in ["127.0.0.2", "guest", ".."] {
            let log_in = || outcome(&gate, named(spelling, 1), None, REMOTE);
            assert_eq!(log_in().await, Err(Code::BadRequest));
            let stored = Write::rows(move |db| db.claim(&name(spelling), sha256(&[1; 32])));
            gate.store.write(stored).await.unwrap();
            assert_eq!(log_in().await, Ok(Role::Player));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn an_address_claims_as_many_names_an_hour_as_it_can_have_connections() {
        let gate = gate(None);
        let claim =
            |number: u32, peer| outcome(&gate, named(&format!("pupil {number}"), 1), None, peer);
        for number in 0..500 {
            let expected = if number < 256 {
                Ok(Role::Player)
            } else {
                Err(Code::Limit)
            };
            assert_eq!(claim(number, Peer::Tunnel).await, expected);
        }
        assert!(claim(0, Peer::Tunnel).await.is_ok() && claim(300, REMOTE).await.is_ok());
        tokio::time::advance(Duration::from_secs(15)).await;
        assert!(claim(301, Peer::Tunnel).await.is_ok() && claim(302, Peer::Tunnel).await.is_err());
    }

    #[tokio::test(start_paused = true)]
    async fn wrong_passwords_keep_strangers_from_there_waiting_but_no_known_name() {
        for peer in [REMOTE, Peer::Tunnel] {
            let (gate, start) = (gate(Some("sesame")), Instant::now());
            let timed = async |name, secret, password, peer| {
                let outcome = outcome(&gate, named(name, secret), Some(password), peer).await;
                (outcome.is_ok(), start.elapsed().as_secs())
            };
            assert_eq!(timed("ada", 1, "sesame", peer).await, (true, 0));
            let guesses = join_all((0..20).map(|_| timed("ada", 2, "barley", peer)));
            let (guesses, ada, stranger, elsewhere) = tokio::join!(
                guesses,
                timed("ada", 1, "sesame", peer),
                timed("bob", 1, "sesame", peer),
                timed("cy", 1, "sesame", ELSEWHERE),
            );
            assert_eq!(guesses.into_iter().max(), Some((false, 19)));
            assert_eq!([ada, elsewhere], [(true, 0); 2]);
            assert!(stranger.0 && stranger.1 > 0);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_known_name_soon_guesses_no_faster_than_a_stranger() {
        let (gate, start) = (gate(Some("sesame")), Instant::now());
        let ada = |password| outcome(&gate, named("ada", 1), Some(password), REMOTE);
        assert!(ada("sesame").await.is_ok());
        for _ in 0..10 {
            assert_eq!(ada("barley").await, Err(Code::Password));
        }
        assert_eq!(start.elapsed().as_secs(), 6);
    }

    #[tokio::test(start_paused = true)]
    async fn codes_are_guessed_slowly() {
        let (gate, start) = (gate(None), Instant::now());
        for _ in 0..4 {
            let guess = Credentials::Code {
                code: "AAAA-AAAA".into(),
                secret: Secret([2; 32]),
            };
            assert_eq!(
                outcome(&gate, guess, None, REMOTE).await,
                Err(Code::NotFound)
            );
        }
        assert_eq!(start.elapsed().as_secs(), 3);
    }

    #[tokio::test]
    async fn a_guest_meets_the_password_and_the_bans_and_has_a_name_that_nobody_can_claim() {
        let gate = gate(Some("sesame"));
        let guest = |password| outcome(&gate, Credentials::Guest, password, REMOTE);
        assert_eq!(guest(None).await, Err(Code::Password));
        assert_eq!(guest(Some("sesame")).await, Ok(Role::Guest));
        let address = Subject::Address([192, 0, 2, 1].into());
        gate.moderation.impose(Sanction::Ban, address.key());
        assert_eq!(guest(Some("sesame")).await, Err(Code::Banned));
        assert_ne!(GUEST.parse::<Name>().unwrap().as_str(), GUEST);
    }
}
