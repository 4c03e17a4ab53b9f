//! Tells people of what waits for them, on the devices that have asked for that, also with the page closed.

use std::{rc::Rc, time::Duration};

use futures_util::future::join_all;
use parlor_protocol::{Code, Id, Name, Notifications, PeopleEvent, Refusal};
use tokio::{task::spawn_local, time::Instant};

use super::{devices::device_id, notice::Notice, online::People, rates::Rates};
use crate::{
    push::{Message, Outcome, Sender, Subscription},
    session::Session,
    store::{Db, Store, StoreError, Write},
};

/// One person's devices are sent so many messages at once, and then one each `GAP`. Any more are dropped.
const BURST: u32 = 40;
const GAP: Duration = Duration::from_secs(5);

pub struct Notifier {
    store: Rc<Store>,
    people: Rc<People>,
    sender: Sender,
    rates: Rates<Name>,
}

/// A person's subscriptions, and whether each one's device can still use the name.
fn subscriptions(db: &Db, name: &Name) -> Result<Vec<Subscriber>, StoreError> {
    let stored = db.subscriptions(name)?;
    if stored.is_empty() {
        return Ok(Vec::new());
    }
    let devices = db.devices(name)?;
    let subscriber = |(device, subscription)| Subscriber {
        is_shut_out: devices.iter().all(|it| device_id(it.secret_hash) != device),
        device,
        subscription,
    };
    Ok(stored.into_iter().map(subscriber).collect())
}

struct Subscriber {
    device: Id,
    subscription: Subscription,
    is_shut_out: bool,
}

impl Notifier {
    pub fn new(store: Rc<Store>, people: Rc<People>, sender: Sender) -> Self {
        Self {
            store,
            people,
            sender,
            rates: Rates::new(GAP, BURST),
        }
    }

    /// Returns at once. It costs a look-up in the store, so it is not for each move of a live game.
    pub fn tell(self: &Rc<Self>, name: &Name, notice: Notice) {
        let (notifier, name) = (self.clone(), name.clone());
        spawn_local(async move {
            match notifier.subscribers(&name).await {
                Ok(mut subscribers) => {
                    subscribers.retain(|it| notifier.is_due(&name, it));
                    let message = Message::from(notice);
                    let send = |to| notifier.send(&name, to, message.clone());
                    join_all(subscribers.into_iter().map(send)).await;
                }
                Err(error) => tracing::warn!("cannot notify {name}: {error}"),
            }
        });
    }

    async fn subscribers(&self, name: &Name) -> Result<Vec<Subscriber>, StoreError> {
        let name = name.clone();
        self.store.read(move |db| subscriptions(db, &name)).await
    }

    fn is_due(&self, name: &Name, subscriber: &Subscriber) -> bool {
        let is_in_view =
            |it: &Rc<Session>| it.device() == Some(subscriber.device) && it.is_in_view.get();
        !subscriber.is_shut_out
            && !self.people.sessions_of(name).iter().any(is_in_view)
            && self.rates.take(name.clone(), Instant::now())
    }

    async fn send(&self, name: &Name, to: Subscriber, message: Message) {
        match self.sender.send(to.subscription.clone(), message).await {
            Ok(Outcome::Accepted) => {}
            Ok(Outcome::Gone) => {
                let name = name.clone();
                let forget = move |db: &Db| db.unsubscribe(&name, to.device, &to.subscription);
                // If this fails, the next message finds it gone again.
                let _ = self.store.write(Write::rows(forget)).await;
            }
            Err(why) => {
                let service = to.subscription.endpoint.host().unwrap_or_default();
                tracing::warn!("cannot notify {name} through {service}: {why}");
            }
        }
    }

    pub async fn answer(
        &self,
        session: &Session,
        request: Notifications,
    ) -> Result<PeopleEvent, Refusal> {
        let nowhere = || Code::NotAllowed.because("this device is not one of that name's");
        let (name, device) = (session.name(), session.device().ok_or_else(nowhere)?);
        match request {
            Notifications::Ask => {}
            Notifications::InView(is_in_view) => session.is_in_view.set(is_in_view),
            Notifications::Off => self.replace(name, device, None).await?,
            Notifications::On(given) => {
                let subscription = Subscription::try_from(&*given)?;
                if !self.sender.may_reach(&subscription) {
                    return Err(
                        Code::NotAllowed.because("notifications go only to public addresses")
                    );
                }
                self.replace(name, device, Some(subscription)).await?;
            }
        }
        let mut subscribers = self.subscribers(name).await?.into_iter();
        let own = subscribers.find(|it| it.device == device);
        Ok(PeopleEvent::Notifications {
            key: self.sender.public_key().into(),
            endpoint: own.map(|it| it.subscription.endpoint.to_string().into()),
        })
    }

    /// Those of devices that were shut out go on the way, which bounds a person's rows.
    async fn replace(
        &self,
        name: &Name,
        device: Id,
        new: Option<Subscription>,
    ) -> Result<(), StoreError> {
        let name = name.clone();
        let change = move |db: &Db| {
            for old in subscriptions(db, &name)? {
                if old.is_shut_out || old.device == device {
                    db.unsubscribe(&name, old.device, &old.subscription)?;
                }
            }
            new.iter()
                .try_for_each(|new| db.subscribe(&name, device, new))
        };
        self.store.write(Write::rows(change)).await
    }

    pub fn tidy(&self, now: Instant) {
        self.rates.tidy(now);
    }
}
