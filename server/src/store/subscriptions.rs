//! Where people's devices want their notifications sent.

use parlor_protocol::{Id, Name};
use web_push_native::p256::PublicKey;

use super::{Db, StoreError};
use crate::push::Subscription;

impl Db {
    /// Each with its device, which may have been shut out since.
    pub fn subscriptions(&self, name: &Name) -> Result<Vec<(Id, Subscription)>, StoreError> {
        type Row = (String, String, Vec<u8>, [u8; 16], Option<String>);
        let query =
            "SELECT device, endpoint, p256dh, auth, site FROM subscriptions WHERE person = ?";
        let rows = self.rows(query, [name.as_str()], |row| Ok(Row::try_from(row)?))?;
        let read = |(device, endpoint, key, auth, site): Row| {
            let damaged = || StoreError::Damaged(format!("a subscription of {name}'s"));
            let subscription = Subscription {
                endpoint: endpoint.parse().map_err(|_| damaged())?,
                key: PublicKey::from_sec1_bytes(&key).map_err(|_| damaged())?,
                auth,
                site,
            };
            Ok((device.parse()?, subscription))
        };
        rows.into_iter().map(read).collect()
    }

    /// In place of the device's last one.
    pub fn subscribe(&self, name: &Name, device: Id, to: &Subscription) -> Result<(), StoreError> {
        let (endpoint, key) = (to.endpoint.to_string(), to.key.to_sec1_bytes());
        self.run(
            "INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, ?, ?, ?)",
            (
                name.as_str(),
                device.as_str(),
                endpoint,
                &*key,
                to.auth,
                &to.site,
            ),
        )
        .map(drop)
    }

    /// Does nothing if the device has subscribed elsewhere since.
    pub fn unsubscribe(
        &self,
        name: &Name,
        device: Id,
        from: &Subscription,
    ) -> Result<(), StoreError> {
        self.run(
            "DELETE FROM subscriptions WHERE person = ? AND device = ? AND endpoint = ?",
            (name.as_str(), device.as_str(), from.endpoint.to_string()),
        )
        .map(drop)
    }
}
