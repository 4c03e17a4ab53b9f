use std::collections::BTreeMap;

use parlor_protocol::{Address, Credentials, Fingerprint, Name, Secret, ServerId};
use serde::{Deserialize, Serialize};

use super::Document;

/// Whose secrets. Under TLS a server is its certificate, wherever it moves and whoever takes its address.
/// Without TLS it is only the id that it claims, so those secrets are kept apart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scope(String);

impl Scope {
    pub fn new(fingerprint: Option<Fingerprint>, id: ServerId) -> Self {
        Self(fingerprint.map_or_else(
            || format!("plain:{id}"),
            |fingerprint| format!("tls:{fingerprint}"),
        ))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Hex(#[serde(with = "hex")] [u8; 32]);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Account {
    /// By the name's legacy key.
    secrets: BTreeMap<String, Hex>,
    password: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    servers: BTreeMap<String, Account>,
    /// The certificate first seen at each address.
    pins: BTreeMap<String, Hex>,
}

impl Document for Identity {
    const FILE: &str = "identity.json";
    const VERSION: u64 = 1;
}

impl Identity {
    fn account(&mut self, scope: &Scope) -> &mut Account {
        self.servers.entry(scope.0.clone()).or_default()
    }

    /// This name's secret for this server, and whether it was made just now.
    pub fn secret(&mut self, scope: &Scope, name: &Name) -> (Secret, bool) {
        let secrets = &mut self.account(scope).secrets;
        let is_new = !secrets.contains_key(&name.legacy_key());
        (
            Secret(
                secrets
                    .entry(name.legacy_key())
                    .or_insert_with(|| Hex(rand::random()))
                    .0,
            ),
            is_new,
        )
    }

    /// The secrets of this device's other names on this server, as many as a login takes.
    pub fn other_secrets(&mut self, scope: &Scope, name: &Name) -> Vec<Secret> {
        let (secrets, own) = (self.account(scope).secrets.iter(), name.legacy_key());
        let others = secrets
            .filter(|(key, _)| **key != own)
            .map(|(_, secret)| Secret(secret.0));
        others.take(Credentials::MOST_OTHERS).collect()
    }

    /// In place of any secret that this name had for this server.
    pub(crate) fn keep(&mut self, scope: &Scope, name: &Name, secret: Secret) {
        let secrets = &mut self.account(scope).secrets;
        secrets.insert(name.legacy_key(), Hex(secret.0));
    }

    pub fn forget(&mut self, scope: &Scope, name: &Name) {
        self.account(scope).secrets.remove(&name.legacy_key());
    }

    pub fn password(&mut self, scope: &Scope) -> &mut Option<String> {
        &mut self.account(scope).password
    }

    /// The address's pinned certificate, which becomes `seen` if it has none.
    pub fn pin(&mut self, address: &Address, seen: Fingerprint) -> Fingerprint {
        Fingerprint(
            self.pins
                .entry(address.to_string())
                .or_insert(Hex(seen.0))
                .0,
        )
    }

    pub fn has_pin(&self, address: &Address) -> bool {
        self.pins.contains_key(&address.to_string())
    }

    pub fn trust(&mut self, address: &Address, fingerprint: Fingerprint) {
        self.pins.insert(address.to_string(), Hex(fingerprint.0));
    }

    pub fn names(&self) -> usize {
        self.servers
            .values()
            .map(|account| account.secrets.len())
            .sum()
    }

    /// Adds another machine's identity. Its secrets win, since a name has one secret and that one was brought
    /// here on purpose; this machine's pins stay.
    pub fn import(&mut self, other: Self) {
        for (scope, theirs) in other.servers {
            let ours = self.servers.entry(scope).or_default();
            ours.secrets.extend(theirs.secrets);
            ours.password = theirs.password.or(ours.password.take());
        }
        self.pins = other
            .pins
            .into_iter()
            .chain(std::mem::take(&mut self.pins))
            .collect();
    }
}
