use data_encoding::BASE64URL_NOPAD;
use hyper::{Uri, http::uri::Scheme};
use parlor_protocol::{self as protocol, Code, Refusal};
use web_push_native::p256::PublicKey;

const LONGEST_URL: usize = 2048;

/// What a browser has given, checked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subscription {
    pub endpoint: Uri,
    pub key: PublicKey,
    pub auth: [u8; 16],
    /// The origin of the page, by which a service can find out who sends. Apple's insists on one.
    pub site: Option<String>,
}

impl TryFrom<&protocol::Subscription> for Subscription {
    type Error = Refusal;

    fn try_from(given: &protocol::Subscription) -> Result<Self, Refusal> {
        let wrong = |message| Code::BadRequest.because(message);
        let key = base64(&given.p256dh).and_then(|bytes| PublicKey::from_sec1_bytes(&bytes).ok());
        let auth = base64(&given.auth).and_then(|bytes| bytes.try_into().ok());
        Ok(Self {
            endpoint: https_url(&given.endpoint)
                .ok_or_else(|| wrong("\"endpoint\" must be an https link of at most 2048 bytes"))?,
            key: key.ok_or_else(|| wrong("\"p256dh\" must be a P-256 public key in base64url"))?,
            auth: auth.ok_or_else(|| wrong("\"auth\" must be 16 bytes in base64url"))?,
            site: given
                .site
                .as_deref()
                .and_then(https_url)
                .map(|url| origin(&url)),
        })
    }
}

pub fn origin(url: &Uri) -> String {
    let authority = url.authority().map_or("", |it| it.as_str());
    format!("https://{}", authority.trim_end_matches(":443"))
}

fn https_url(text: &str) -> Option<Uri> {
    let url: Uri = text.parse().ok().filter(|_| text.len() <= LONGEST_URL)?;
    let has_user = url.authority()?.as_str().contains('@');
    (url.scheme() == Some(&Scheme::HTTPS) && !has_user).then_some(url)
}

/// Some browsers pad it.
fn base64(text: &str) -> Option<Vec<u8>> {
    let bare = text.trim_end_matches('=');
    BASE64URL_NOPAD.decode(bare.as_bytes()).ok()
}
