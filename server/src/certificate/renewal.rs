//! Keeps a certificate from an authority, for the name or the address at which the world reaches the server.

use std::{
    future::pending,
    rc::Rc,
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::Result;
use instant_acme::Key;
use parlor_protocol::{Address, is_private};
use tokio::{sync::watch, time::sleep};

use super::{
    HTTPS_PORT,
    authority::{Authority, RetryAfter},
    chain::Chain,
    failure::{Failure, in_words},
};
use crate::{
    net::Certificates,
    reach::{Certificate, Progress, Reach, update},
    store::{Account, Store, Write},
};

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(24 * 3600);
/// How often the authority is asked whether it wants an early renewal, unless it says sooner.
const BETWEEN_QUESTIONS: Duration = Duration::from_secs(6 * 3600);

/// What a certificate is wanted for.
#[derive(PartialEq)]
enum Subject {
    Host(String),
    /// The router has yet to answer, and the authority could not come in before that.
    Awaited,
    /// With why.
    Missing(&'static str),
}

impl Subject {
    fn of(reach: &Reach) -> Self {
        let is_public = |it: &&Address| it.host.parse().is_ok_and(|ip| !is_private(ip));
        let address = match (&reach.public_url, &reach.router) {
            (_, Some(Progress::Opening)) => return Self::Awaited,
            (Some(url), _) => Some(&url.address),
            (None, Some(Progress::Open(address))) => Some(address),
            (None, Some(Progress::Failed(_))) => {
                return Self::Missing("there is no certificate until the router opens a port");
            }
            (None, None) => reach.addresses.iter().find(is_public),
        };
        let why = "--acme needs a public name or address; give --public-url, or open the router with --internet";
        address.map_or(Self::Missing(why), |it| {
            Self::Host(it.host.trim_end_matches('.').into())
        })
    }
}

/// A run of failures for one host.
struct Setback {
    host: String,
    count: u32,
    until: SystemTime,
    why: String,
}

pub struct Renewal {
    directory: String,
    account: Account,
    /// Why the server itself does not listen on port 443, if it has tried to.
    port_trouble: Option<String>,
    store: Rc<Store>,
    shown: Arc<Certificates>,
    state: watch::Sender<Reach>,
    chain: Option<Chain>,
    authority: Option<Rc<Authority>>,
    retry_after: RetryAfter,
    setback: Option<Setback>,
    /// Where in the authority's window this server renews, from 0 to 1.
    jitter: f64,
}

impl Renewal {
    /// Puts the certificate that `stored` holds in use at once.
    pub fn new(
        directory: String,
        stored: Option<Account>,
        port_trouble: Option<String>,
        store: Rc<Store>,
        shown: Arc<Certificates>,
        state: watch::Sender<Reach>,
    ) -> Result<Self> {
        let account = match stored {
            Some(account) => account,
            None => Account {
                key: Key::generate_pkcs8()?.1.secret_pkcs8_der().to_vec(),
                certificate: None,
                not_before: SystemTime::UNIX_EPOCH,
            },
        };
        let renewal = Self {
            // One that cannot be read is ordered again.
            chain: account
                .certificate
                .as_deref()
                .and_then(|pem| Chain::from_pem(pem).ok()),
            directory,
            account,
            port_trouble,
            store,
            shown,
            state,
            authority: None,
            retry_after: RetryAfter::default(),
            setback: None,
            jitter: rand::random(),
        };
        renewal.publish(None, None);
        Ok(renewal)
    }

    /// Runs until it is dropped.
    pub async fn keep_up(mut self) {
        let mut changes = self.state.subscribe();
        loop {
            let subject = Subject::of(&changes.borrow_and_update());
            let next = match &subject {
                Subject::Host(host) => Some(self.attend(host).await),
                Subject::Awaited => None,
                &Subject::Missing(why) => {
                    self.publish(None, Some(why.into()));
                    None
                }
            };
            tokio::select! {
                () = sleep_until(next) => {}
                _ = changes.wait_for(|reach| Subject::of(reach) != subject) => {}
            }
        }
    }

    fn good_chain(&self, host: &str) -> Option<&Chain> {
        self.chain.as_ref().filter(|chain| chain.is_good_for(host))
    }

    fn publish(&self, host: Option<&str>, failure: Option<String>) {
        if let Some(chain) = &self.chain {
            self.shown.show_browsers(chain);
        }
        let proved = host.filter(|host| self.good_chain(host).is_some());
        let certificate = Certificate {
            chain: self.chain.clone(),
            address: proved.map(|host| Address {
                host: host.into(),
                port: HTTPS_PORT,
            }),
            is_awaited: proved.is_none() && failure.is_none(),
            failure,
        };
        update(&self.state, |reach| reach.certificate = certificate);
    }

    /// Does what is due, and says when to look again.
    async fn attend(&mut self, host: &str) -> SystemTime {
        let now = SystemTime::now();
        self.setback.take_if(|setback| setback.host != host);
        if let Some(setback) = self.setback.as_ref().filter(|it| now < it.until) {
            self.publish(Some(host), Some(setback.why.clone()));
            return setback.until;
        }
        if let Ok(left) = self.account.not_before.duration_since(now) {
            let why = format!(
                "there is no new certificate for {host}: the authority has asked to be left alone for {}",
                in_words(left)
            );
            self.publish(Some(host), Some(why));
            return self.account.not_before;
        }
        self.publish(Some(host), None);
        let (next, failure) = match self.renew_if_due(host).await {
            Ok(next) => {
                self.setback = None;
                (next, None)
            }
            Err(error) => {
                let setback = self.back_off(host, &error).await;
                let told = (setback.until, Some(setback.why.clone()));
                self.setback = Some(setback);
                told
            }
        };
        self.publish(Some(host), failure);
        next
    }

    async fn renew_if_due(&mut self, host: &str) -> Result<SystemTime> {
        let mut replaced = None;
        if let Some(chain) = self.good_chain(host).cloned() {
            let advice = match self.authority().await {
                Ok(authority) => authority.advice(&chain).await,
                Err(_) => None,
            };
            let (mut due, mut pause) = (usual_renewal(&chain), BETWEEN_QUESTIONS);
            if let Some(advice) = advice {
                let width = advice.window.end.duration_since(advice.window.start);
                due = advice.window.start + width.unwrap_or_default().mul_f64(self.jitter);
                pause = advice.ask_again_in.clamp(MINUTE, BETWEEN_QUESTIONS);
                // An order that failed may have used up the right to replace it.
                replaced = self.setback.is_none().then_some(chain);
            }
            if SystemTime::now() < due {
                return Ok(due.min(SystemTime::now() + pause));
            }
        }
        let authority = self.authority().await?;
        let pem = authority
            .order(host, replaced.as_ref(), &self.shown)
            .await?;
        let lifetime = self.chain.insert(Chain::from_pem(&pem)?).lifetime();
        self.account.certificate = Some(pem);
        self.save().await;
        tracing::info!(
            "got a certificate for {host}, which lasts {}",
            in_words(lifetime)
        );
        // A clock that is wrong must not make one order follow another.
        Ok(SystemTime::now() + (lifetime / 4).clamp(Duration::from_secs(1), HOUR))
    }

    async fn authority(&mut self) -> Result<Rc<Authority>> {
        if let Some(authority) = &self.authority {
            return Ok(authority.clone());
        }
        self.save().await;
        let retry_after = self.retry_after.clone();
        let authority = Authority::log_in(&self.directory, &self.account.key, retry_after).await?;
        Ok(self.authority.insert(Rc::new(authority)).clone())
    }

    async fn back_off(&mut self, host: &str, error: &anyhow::Error) -> Setback {
        // Its directory may have changed, or it may have lost the account.
        self.authority = None;
        let failure = Failure::new(error, host, &self.port_advice());
        let count = self.setback.as_ref().map_or(0, |setback| setback.count);
        let mut pause = failure.pause(count);
        if let Some(asked) = self.retry_after.send_replace(None) {
            let asked = asked.min(7 * DAY);
            pause = pause.max(asked);
            self.account.not_before = SystemTime::now() + asked;
            self.save().await;
        }
        let new = if self.good_chain(host).is_some() {
            "new "
        } else {
            ""
        };
        Setback {
            host: host.into(),
            count: count + 1,
            until: SystemTime::now() + pause,
            why: format!(
                "there is no {new}certificate for {host}: {}; trying again in {}",
                failure.why,
                in_words(pause)
            ),
        }
    }

    fn port_advice(&self) -> String {
        let reach = self.state.borrow();
        let own_port = reach.addresses.first().map_or(0, |it| it.port);
        let forward = format!("forward TCP port {HTTPS_PORT} to this machine's port {own_port}");
        match (&reach.router, &self.port_trouble) {
            (Some(Progress::Open(given)), _) if given.port != HTTPS_PORT && !reach.addresses.contains(given) => {
                format!("the router would open only port {}, so {forward} in its settings", given.port)
            }
            (Some(Progress::Open(given)), _) if given.port == HTTPS_PORT => {
                "check that the name leads to the router, and that the provider does not block the port".into()
            }
            (_, Some(trouble)) => format!("this server cannot listen on it ({trouble}), so allow that, or {forward}"),
            (_, None) => format!("open it in the firewall, and on a router {forward}"),
        }
    }

    /// A full disk must not cost browsers their certificate.
    async fn save(&self) {
        let (directory, account) = (self.directory.clone(), self.account.clone());
        let rows = Write::rows(move |db| db.set_account(&directory, &account));
        if let Err(error) = self.store.write(rows).await {
            tracing::warn!("cannot keep the certificate and its account: {error}");
        }
    }
}

/// As Let's Encrypt advises: after two thirds of its life, or after half of a short one.
fn usual_renewal(chain: &Chain) -> SystemTime {
    match chain.lifetime() {
        short if short < 10 * DAY => chain.begins + short / 2,
        long => chain.begins + long * 2 / 3,
    }
}

/// By the calendar, which goes on while a laptop sleeps. `None` is never.
async fn sleep_until(time: Option<SystemTime>) {
    let Some(time) = time else {
        return pending().await;
    };
    while let Ok(left) = time.duration_since(SystemTime::now()) {
        sleep(left.min(MINUTE)).await;
    }
}
