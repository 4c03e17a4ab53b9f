//! How a server proves to a push service that a subscription was made for it: VAPID, of RFC 8292.

use std::time::{Duration, SystemTime};

use anyhow::Result;
use data_encoding::BASE64URL_NOPAD;
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair},
};
use serde_json::json;
use web_push_native::p256::{SecretKey, elliptic_curve::sec1::ToEncodedPoint};

use super::subscription::{Subscription, origin};
use crate::sha256;

/// A service takes up to a day, so this leaves room for a clock that is wrong either way.
const LIFETIME: Duration = Duration::from_secs(12 * 3600);

pub struct Signer(SecretKey);

impl Signer {
    /// The key follows from a secret of the database, so that subscriptions outlive a restart and go with a backup.
    pub fn new(salt: [u8; 16]) -> Self {
        let mut hash = sha256(&[b"push".as_slice(), &salt].concat());
        loop {
            match SecretKey::from_slice(&hash) {
                Ok(key) => return Self(key),
                // One hash in four billion is too large to be a key.
                Err(_) => hash = sha256(&hash),
            }
        }
    }

    fn point(&self) -> Box<[u8]> {
        self.0.public_key().to_encoded_point(false).to_bytes()
    }

    /// As a browser takes it.
    pub fn public_key(&self) -> String {
        BASE64URL_NOPAD.encode(&self.point())
    }

    /// The value of the `Authorization` header.
    pub fn authorization(&self, subscription: &Subscription) -> Result<String> {
        let expires = SystemTime::UNIX_EPOCH.elapsed()? + LIFETIME;
        let mut claims = json!({"aud": origin(&subscription.endpoint), "exp": expires.as_secs()});
        if let Some(site) = &subscription.site {
            claims["sub"] = site.as_str().into();
        }
        let parts = [json!({"typ": "JWT", "alg": "ES256"}), claims];
        let parts = parts.map(|part| BASE64URL_NOPAD.encode(part.to_string().as_bytes()));
        let (signed, point, random) = (parts.join("."), self.point(), SystemRandom::new());
        let pair = EcdsaKeyPair::from_private_key_and_public_key(
            &ECDSA_P256_SHA256_FIXED_SIGNING,
            &self.0.to_bytes(),
            &point,
            &random,
        )?;
        let signature = BASE64URL_NOPAD.encode(pair.sign(&random, signed.as_bytes())?.as_ref());
        let key = BASE64URL_NOPAD.encode(&point);
        Ok(format!("vapid t={signed}.{signature}, k={key}"))
    }
}
