//! One-time codes that add a device to a name. They are not stored, so a restart ends them.

use std::{cell::RefCell, collections::HashMap, rc::Rc, time::Duration};

use parlor_protocol::{Code, Id, Name, PeopleEvent, Refusal, Role, text};
use tokio::time::Instant;

use crate::{
    session::Session,
    sha256,
    store::{Store, Write},
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);
/// In each of a code's two groups. Together they are about 40 bits, against one guess a second.
const GROUP: usize = 4;

pub struct Devices {
    store: Rc<Store>,
    /// By the name in its claimed spelling.
    codes: RefCell<HashMap<Name, Pending>>,
}

struct Pending {
    hash: [u8; 32],
    /// The hash of the name's first secret. If the name changes hands, the code is worth nothing.
    claim: [u8; 32],
    expires: Instant,
}

/// What a right code has been exchanged for.
pub struct Grant {
    pub name: Name,
    claim: [u8; 32],
}

/// A code as it is shown, in the letters of an id.
pub struct DeviceCode {
    pub name: Name,
    pub code: String,
    pub lifetime: Duration,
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
    pub fn new(store: Rc<Store>) -> Self {
        let codes = RefCell::default();
        Self { store, codes }
    }

    pub async fn make_code(
        &self,
        session: &Session,
        wanted: Option<Name>,
    ) -> Result<PeopleEvent, Refusal> {
        let name = match wanted {
            Some(name) if session.role() == Role::Owner => name,
            Some(name) if name.key() != session.name().key() => {
                let message = "only the server's owner can make a code for another name";
                return Err(Code::NotAllowed.because(message));
            }
            Some(_) | None => session.name().clone(),
        };
        let made = self.make(name).await?;
        Ok(PeopleEvent::Code {
            name: made.name,
            code: made.code.into(),
            seconds: made.lifetime.as_secs() as u32,
        })
    }

    /// In place of the name's last code.
    pub async fn make(&self, wanted: Name) -> Result<DeviceCode, Refusal> {
        let unclaimed = Code::NotFound.because(format!("nobody has claimed {wanted}"));
        let claim = self.store.read(move |db| db.claim_of(&wanted)).await?;
        let Some((name, Some(claim))) = claim else {
            return Err(unclaimed);
        };
        let [first, second] = [(); 2].map(|()| Id::from_number(rand::random(), GROUP));
        let code = format!("{first}-{second}").to_ascii_uppercase();
        let pending = Pending {
            hash: hash(&code),
            claim,
            expires: Instant::now() + LIFETIME,
        };
        self.codes.borrow_mut().insert(name.clone(), pending);
        Ok(DeviceCode {
            name,
            code,
            lifetime: LIFETIME,
        })
    }

    /// Uses a code up. The caller paces the guesses.
    pub fn redeem(&self, code: &str) -> Result<Grant, Refusal> {
        let (given, now) = (hash(code), Instant::now());
        let mut codes = self.codes.borrow_mut();
        let mut fitting = codes.extract_if(|_, it| it.hash == given && now < it.expires);
        let (name, Pending { claim, .. }) = fitting.next().ok_or_else(wrong_code)?;
        Ok(Grant { name, claim })
    }

    /// Lets the secret with this hash log in under the grant's name from now on.
    pub async fn add(&self, Grant { name, claim }: Grant, hash: [u8; 32]) -> Result<Name, Refusal> {
        let (added, asked) = (name.clone(), name.clone());
        // The claim is looked at within the write, so that no release can come between.
        let rows = Write::rows(move |db| match db.claim_of(&added)? {
            Some((_, known)) if known == Some(claim) => db.add_device(&added, hash),
            Some(_) | None => Ok(()),
        });
        self.store.write(rows).await?;
        let is_added = self.store.read(move |db| db.has_device(&asked, hash));
        is_added.await?.then_some(name).ok_or_else(wrong_code)
    }

    /// Forgets the codes that are too old.
    pub fn tidy(&self, now: Instant) {
        self.codes.borrow_mut().retain(|_, it| now < it.expires);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{session::testing::name, store::Db};

    #[tokio::test(start_paused = true)]
    async fn a_code_works_once_however_it_is_typed_until_it_is_replaced_or_old() {
        let db = Db::temporary().unwrap();
        db.claim(&name("ada"), [1; 32]).unwrap();
        let devices = Devices::new(Rc::new(Store::inline(db)));
        let make = async || devices.make(name("ADA")).await.unwrap().code;
        assert!(devices.make(name("bob")).await.is_err());

        let (replaced, code) = (make().await, make().await);
        assert!(devices.redeem(&replaced).is_err());
        let typed = format!(" {} ", code.to_lowercase().replace('-', " \u{2013} "));
        assert_eq!(devices.redeem(&typed).unwrap().name.as_str(), "ada");
        assert!(devices.redeem(&code).is_err());

        let old = make().await;
        tokio::time::advance(LIFETIME).await;
        assert!(devices.redeem(&old).is_err());
    }
}
