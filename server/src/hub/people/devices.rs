//! The devices that can use a name, and the one-time codes that add one. Codes are not stored, so a restart ends them.

use std::{cell::RefCell, collections::HashMap, rc::Rc, time::Duration};

use parlor_protocol::{Code, Device, Id, Name, PeopleEvent, Refusal, Role, text};
use tokio::{task::spawn_local, time::Instant};

use super::{admission::check_unlike_others, online::People};
use crate::{
    session::Session,
    sha256,
    store::{Db, Store, StoreError, Write},
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);
/// In each of a code's two groups. Together they are about 40 bits, against one guess a second.
const GROUP: usize = 4;

pub struct Devices {
    store: Rc<Store>,
    people: Rc<People>,
    /// By the name in its claimed spelling.
    codes: RefCell<HashMap<Name, Pending>>,
}

struct Pending {
    hash: [u8; 32],
    expires: Instant,
}

/// A code as it is shown, in the letters of an id.
pub struct DeviceCode {
    pub name: Name,
    pub code: String,
    pub lifetime: Duration,
}

impl From<DeviceCode> for PeopleEvent {
    fn from(made: DeviceCode) -> Self {
        Self::Code {
            name: made.name,
            code: made.code.into(),
            seconds: made.lifetime.as_secs() as u32,
        }
    }
}

/// What the device with this secret's hash is called. It never passes to another device.
pub fn device_id(secret_hash: [u8; 32]) -> Id {
    let [a, b, c, d, e, f, g, h, ..] = secret_hash;
    Id::from_number(u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(), 8)
}

fn wrong_code() -> Refusal {
    Code::NotFound.because("that code is wrong, used or too old; ask for a new one")
}

/// Case, spaces and hyphens do not count. Comparing hashes takes a time that says nothing about a code.
fn hash(code: &str) -> [u8; 32] {
    let mut code = text::normalise(code);
    code.retain(char::is_alphanumeric);
    sha256(code.as_bytes())
}

impl Devices {
    pub fn new(store: Rc<Store>, people: Rc<People>) -> Self {
        let codes = RefCell::default();
        Self {
            store,
            people,
            codes,
        }
    }

    pub async fn make_code(
        &self,
        session: &Session,
        wanted: Option<Name>,
    ) -> Result<PeopleEvent, Refusal> {
        let name = match wanted {
            Some(name) if session.role() == Role::Owner => self.claimed_or_added(name).await?,
            Some(name) if name.key() != session.name().key() => {
                let message = "only the server's owner can make a code for another name";
                return Err(Code::NotAllowed.because(message));
            }
            Some(_) | None => session.name().clone(),
        };
        Ok(self.make(name).into())
    }

    /// The spelling that was claimed, which the methods below take.
    pub async fn claimed(&self, wanted: Name) -> Result<Name, Refusal> {
        let unclaimed = Code::NotFound.because(format!("nobody has claimed {wanted}"));
        self.store
            .read(move |db| db.claim_of(&wanted))
            .await?
            .ok_or(unclaimed)
    }

    /// The same, but while new names are refused this makes one, which only a code gets into.
    pub async fn claimed_or_added(&self, wanted: Name) -> Result<Name, Refusal> {
        let name = wanted.clone();
        let is_new = move |db: &Db| Ok(db.is_locked()? && db.claim_of(&name)?.is_none());
        if self.store.read(is_new).await? {
            wanted.check_new()?;
            check_unlike_others(&self.store, &wanted, None).await?;
            let name = wanted.clone();
            self.store
                .write(Write::rows(move |db| db.add_name(&name)))
                .await?;
        }
        self.claimed(wanted).await
    }

    pub fn end_code(&self, name: &Name) {
        self.codes.borrow_mut().remove(name);
    }

    /// In place of the name's last code.
    pub fn make(&self, name: Name) -> DeviceCode {
        let [first, second] = [(); 2].map(|()| Id::from_number(rand::random(), GROUP));
        let code = format!("{first}-{second}").to_ascii_uppercase();
        let pending = Pending {
            hash: hash(&code),
            expires: Instant::now() + LIFETIME,
        };
        self.codes.borrow_mut().insert(name.clone(), pending);
        DeviceCode {
            name,
            code,
            lifetime: LIFETIME,
        }
    }

    /// Uses a code up, and says whose it was. The caller paces the guesses.
    pub fn redeem(&self, code: &str) -> Result<Name, Refusal> {
        let (given, now) = (hash(code), Instant::now());
        let mut codes = self.codes.borrow_mut();
        let mut fitting = codes.extract_if(|_, it| it.hash == given && now < it.expires);
        fitting.next().map(|(name, _)| name).ok_or_else(wrong_code)
    }

    /// Lets the secret with this hash log in under a name from now on, unless it is shut out before that is done.
    pub async fn add(&self, name: Name, hash: [u8; 32]) -> Result<Name, Refusal> {
        let added = name.clone();
        self.store
            .write(Write::rows(move |db| db.add_device(&added, hash)))
            .await?;
        let person = name.clone();
        let devices = self.store.read(move |db| db.devices(&person)).await?;
        let is_kept = |id| devices.iter().any(|it| device_id(it.secret_hash) == id);
        for session in self.people.sessions_of(&name) {
            if session.role() != Role::Owner && !session.device().is_none_or(is_kept) {
                let why = "this device has made way for a newer one of its name";
                session.close(Some(Code::NameTaken.because(why)));
            }
        }
        is_kept(device_id(hash))
            .then_some(name)
            .ok_or_else(wrong_code)
    }

    pub async fn list(&self, session: &Session) -> Result<PeopleEvent, Refusal> {
        let name = session.name().clone();
        let stored = self.store.read(move |db| db.devices(&name)).await?;
        let sessions = self.people.sessions_of(session.name());
        let devices = stored.into_iter().map(|stored| {
            let id = device_id(stored.secret_hash);
            Device {
                id,
                current: session.device() == Some(id),
                online: sessions.iter().any(|it| it.device() == Some(id)),
                added: stored.added,
                seen: stored.seen,
            }
        });
        Ok(PeopleEvent::Devices(devices.collect()))
    }

    /// Shuts out one of the asker's devices. If that is the asker's own, it gets the reply first.
    pub async fn remove(&self, session: &Rc<Session>, id: Id) -> Result<PeopleEvent, Refusal> {
        let name = session.name().clone();
        let devices = self.store.read(move |db| db.devices(&name)).await?;
        let mut hashes = devices.iter().map(|device| device.secret_hash);
        let Some(hash) = hashes.find(|&hash| device_id(hash) == id) else {
            return Err(Code::NotFound.because(format!("you have no device {id}")));
        };
        if devices.len() == 1 {
            let message = "that is your only device, and without it you would lose your name";
            return Err(Code::NotAllowed.because(message));
        }
        let why = Code::NameTaken.because(format!(
            "this device has been shut out of the name {}",
            session.name()
        ));
        let is_affected = |other: &Session| other.device() == Some(id) && !other.is(session);
        // Two devices that remove each other at once must not leave the name with none.
        let change = move |db: &Db, name: &Name| match db.devices(name)?.len() {
            ..=1 => Ok(()),
            _ => db.shut_out(name, Some(hash)),
        };
        self.shut_out(session.name(), is_affected, &why, change)
            .await?;
        let left = self.list(session).await;
        if session.device() == Some(id) && session.role() != Role::Owner {
            let session = session.clone();
            spawn_local(async move { session.close(Some(why)) });
        }
        left
    }

    /// Shuts out all of a name's devices, and gives it to the next other one that uses it.
    pub async fn release(&self, name: &Name) -> Result<(), Refusal> {
        let why = Code::Banned.because("the server's owner has released your name");
        let change = |db: &Db, name: &Name| {
            db.shut_out(name, None)?;
            db.set_moderator(name, false)?;
            db.set_released(name, true)
        };
        self.shut_out(name, |_| true, &why, change).await
    }

    /// Shuts out all of a name's devices, and makes the code that alone gets in.
    pub async fn recover(&self, name: Name) -> Result<DeviceCode, Refusal> {
        let why = Code::NameTaken.because(format!(
            "the server's owner has shut this device out of the name {name}"
        ));
        let change = |db: &Db, name: &Name| {
            db.shut_out(name, None)
                .and_then(|()| db.set_released(name, false))
        };
        self.shut_out(&name, |_| true, &why, change).await?;
        Ok(self.make(name))
    }

    /// Stores a change that shuts devices out. Their connections are closed and the name's code is ended before that,
    /// and again after it, for a device that has come back meanwhile.
    async fn shut_out(
        &self,
        name: &Name,
        is_affected: impl Fn(&Session) -> bool,
        why: &Refusal,
        change: impl Fn(&Db, &Name) -> Result<(), StoreError> + Send + 'static,
    ) -> Result<(), Refusal> {
        let cut_off = || {
            self.end_code(name);
            for session in self.people.sessions_of(name) {
                if session.role() != Role::Owner && is_affected(&session) {
                    session.close(Some(why.clone()));
                }
            }
        };
        cut_off();
        let changed = name.clone();
        self.store
            .write(Write::rows(move |db| change(db, &changed)))
            .await?;
        cut_off();
        Ok(())
    }

    /// Forgets the codes that are too old.
    pub fn tidy(&self, now: Instant) {
        self.codes.borrow_mut().retain(|_, it| now < it.expires);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::name;

    #[tokio::test(start_paused = true)]
    async fn a_code_works_once_however_it_is_typed_until_it_is_replaced_or_old() {
        let store = Store::inline(Db::temporary().unwrap());
        let devices = Devices::new(store.into(), Rc::default());
        let make = || devices.make(name("ada")).code;

        let (replaced, code) = (make(), make());
        assert!(devices.redeem(&replaced).is_err());
        let typed = format!(" {} ", code.to_lowercase().replace('-', " \u{2013} "));
        assert_eq!(devices.redeem(&typed), Ok(name("ada")));
        assert!(devices.redeem(&code).is_err());

        let old = make();
        tokio::time::advance(LIFETIME).await;
        assert!(devices.redeem(&old).is_err());
    }
}
