//! A server's certificate and its key. A server without a database keeps this form in a file.

use super::{Form, StoreError, codec};

const VERSION: u8 = 1;

/// Both are in DER.
pub struct Credentials {
    pub certificate: Vec<u8>,
    pub key: Vec<u8>,
}

impl Form for Credentials {
    fn put(&self, out: &mut Vec<u8>) {
        codec::put(out, (VERSION, &self.certificate, &self.key));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let (version, certificate, key): (u8, &[u8], &[u8]) = codec::take(bytes)?;
        if version != VERSION {
            let why = format!("the certificate has the unknown version {version}");
            return Err(StoreError::Damaged(why));
        }
        Ok(Self {
            certificate: certificate.into(),
            key: key.into(),
        })
    }
}
