//! The server's accounts with the authorities that issue its certificate for browsers.

use std::time::{Duration, SystemTime};

use super::{Db, StoreError};

#[derive(Clone)]
pub struct Account {
    /// In PKCS #8.
    pub key: Vec<u8>,
    /// The latest, with its own key, in PEM.
    pub certificate: Option<String>,
    /// The authority has asked to be left alone until then.
    pub not_before: SystemTime,
}

impl Db {
    pub fn account(&self, directory: &str) -> Result<Option<Account>, StoreError> {
        let query =
            "SELECT account_key, certificate, not_before FROM authorities WHERE directory = ?";
        let row = self.row(query, [directory])?;
        Ok(row.map(|(key, certificate, seconds)| Account {
            key,
            certificate,
            not_before: SystemTime::UNIX_EPOCH + Duration::from_secs(seconds),
        }))
    }

    pub fn set_account(&self, directory: &str, account: &Account) -> Result<(), StoreError> {
        let not_before = account.not_before.duration_since(SystemTime::UNIX_EPOCH);
        self.run(
            "INSERT OR REPLACE INTO authorities VALUES (?, ?, ?, ?)",
            (
                directory,
                &account.key,
                &account.certificate,
                not_before.unwrap_or_default().as_secs(),
            ),
        )
        .map(drop)
    }
}
