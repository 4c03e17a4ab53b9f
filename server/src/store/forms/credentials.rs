//! A server's certificate and its key. A server without a database keeps this form in a file.

use parlor_protocol::wire;
use serde::{Deserialize, Serialize};

use super::{Form, StoreError, take_version, unknown};

/// Both are in DER.
pub struct Credentials {
    pub certificate: Vec<u8>,
    pub key: Vec<u8>,
}

impl Form for Credentials {
    fn put(&self, out: &mut Vec<u8>) {
        let form = CredentialsV1 {
            version: 1,
            certificate: &self.certificate,
            key: &self.key,
        };
        wire::put(out, &form);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let form: CredentialsV1<'_> = match take_version(bytes) {
            1 => wire::take(bytes)?,
            version => return Err(unknown("the certificate", version)),
        };
        if form.version != 1 {
            return Err(unknown("the certificate", form.version));
        }
        Ok(Self {
            certificate: form.certificate.into(),
            key: form.key.into(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct CredentialsV1<'a> {
    version: u8,
    certificate: &'a [u8],
    key: &'a [u8],
}
