//! The one link that brings someone to a server, in a browser or in a terminal.

use std::{fmt, str::FromStr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Address, Fingerprint, Id, ParseError, Text, Variant, study::Source, text};

/// All that a URL, a shell or a chat program might take for something else.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

/// The start of a server's fingerprint: 32 to 64 hexadecimal digits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    const FEWEST_DIGITS: usize = 32;

    /// Whether this is the start of that fingerprint.
    pub fn fits(&self, fingerprint: Fingerprint) -> bool {
        fingerprint.to_string().starts_with(&self.0)
    }
}

/// The shortest key that fits.
impl From<Fingerprint> for Key {
    fn from(fingerprint: Fingerprint) -> Self {
        Self(hex::encode(&fingerprint.0[..Self::FEWEST_DIGITS / 2]))
    }
}

impl FromStr for Key {
    type Err = ParseError;

    fn from_str(digits: &str) -> Result<Self, ParseError> {
        let is_whole = (Self::FEWEST_DIGITS..=64).contains(&digits.len());
        if !is_whole || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let wanted = "a link's key (32 to 64 hexadecimal digits); copy the whole link";
            return Err(ParseError::expected(wanted, digits));
        }
        Ok(Self(digits.to_ascii_lowercase()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a link opens.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Landing {
    /// The server's front page.
    Lobby,
    /// One match.
    Match(Id),
    /// One tournament.
    Tournament(Id),
    /// A saved study.
    Study(Id),
    /// The analysis board, at this position.
    Position(Variant, Text),
}

impl Landing {
    /// What it opens on the analysis board, if that is where it leads.
    pub fn studied(&self) -> Option<Source> {
        match self {
            Self::Study(id) => Some(Source::Study(*id)),
            Self::Position(variant, position) => Some(Source::Moves {
                variant: *variant,
                position: Some(position.to_string()),
                moves: Vec::new(),
            }),
            Self::Lobby | Self::Match(_) | Self::Tournament(_) => None,
        }
    }
}

/// A link such as `https://203.0.113.5:7847/m/k7qm#k=KEY&p=PASSWORD`. An address alone is read as one too.
///
/// ```
/// use parlor_protocol::Invitation;
///
/// let link: Invitation = "https://club.example:7847/m/k7qm#p=open%20sesame".parse()?;
/// assert_eq!(link.address.to_string(), "club.example:7847");
/// assert_eq!(link.match_id(), Some("k7qm".parse()?));
/// assert_eq!(link.password.as_deref(), Some("open sesame"));
/// # Ok::<(), parlor_protocol::ParseError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    /// Whether a browser is to use TLS. A terminal client pays no heed to the scheme.
    pub https: bool,
    /// Where the server is.
    pub address: Address,
    /// What to open there.
    pub landing: Landing,
    /// What the server's certificate must fit.
    pub key: Option<Key>,
    /// The server's password.
    pub password: Option<String>,
    /// A one-time code that adds a device to a name. Only a browser makes such a link, and no link that is passed on has it.
    pub code: Option<String>,
}

impl Invitation {
    /// A link to a server's lobby. On a private network it is plain HTTP, which spares a browser the warning about a
    /// certificate that no authority has signed.
    pub fn new(
        address: Address,
        fingerprint: Option<Fingerprint>,
        password: Option<String>,
    ) -> Self {
        Self {
            https: fingerprint.is_some() && !address.is_nearby(),
            address,
            landing: Landing::Lobby,
            key: fingerprint.map(Key::from),
            password,
            code: None,
        }
    }

    /// The same link, to this match or tournament.
    #[must_use]
    pub fn to(self, landing: Landing) -> Self {
        Self { landing, ..self }
    }

    /// The match that it opens.
    pub fn match_id(&self) -> Option<Id> {
        match self.landing {
            Landing::Match(id) => Some(id),
            Landing::Lobby | Landing::Tournament(_) | Landing::Study(_) | Landing::Position(..) => {
                None
            }
        }
    }

    fn read_fragment(&mut self, fragment: &str) -> Result<(), ParseError> {
        for part in fragment.split('&') {
            match part.split_once('=') {
                Some(("k" | "K", digits)) => self.key = Some(digits.parse()?),
                Some(("p" | "P", escaped)) if !escaped.is_empty() => {
                    let password = percent_decode_str(escaped).decode_utf8();
                    let damaged = |_| ParseError::new("the link's password is not UTF-8");
                    self.password = Some(password.map_err(damaged)?.into_owned());
                }
                Some(("c" | "C", code)) => self.code = Some(code.into()),
                // A later release may add parts.
                Some(_) | None => {}
            }
        }
        Ok(())
    }
}

/// With a scheme, a missing port is the one that a browser would take.
fn read_authority(authority: &str, usual_port: Option<u16>) -> Result<Address, ParseError> {
    let Some(usual_port) = usual_port else {
        return authority.parse();
    };
    let mut address: Address = authority.replacen("%25", "%", 1).parse()?;
    if authority.ends_with(']') || !authority.contains(':') {
        address.port = usual_port;
    }
    Ok(address)
}

/// The analysis board's query. With no position in it, the link only names the server.
fn read_position(query: &str) -> Result<Landing, ParseError> {
    let part = |name: &str| {
        let mut parts = query.split('&').filter_map(|part| part.split_once('='));
        let spaced = parts.find(|part| part.0 == name)?.1.replace('+', " ");
        Some(percent_decode_str(&spaced).decode_utf8_lossy().into_owned())
    };
    let (Some(game), Some(position)) = (part("game"), part("position")) else {
        return Ok(Landing::Lobby);
    };
    let variant = Variant::parse(game.parse()?, part("variant").as_deref())?;
    Ok(Landing::Position(variant, position.into()))
}

fn read_path(path: &str, query: &str) -> Result<Landing, ParseError> {
    Ok(match path.trim_end_matches('/').split_once('/') {
        Some(("m" | "M", id)) => Landing::Match(id.parse()?),
        Some(("t" | "T", id)) => Landing::Tournament(id.parse()?),
        Some(("s" | "S", id)) => Landing::Study(id.parse()?),
        None if path.starts_with("analysis") => read_position(query)?,
        // The browser has other pages, and a link to any of them names the server.
        Some(_) | None => Landing::Lobby,
    })
}

impl FromStr for Invitation {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::squeeze(s);
        // Mail, chat and the command that carries a link all put something around it.
        let link = line.trim_matches(['<', '>', '"', '\'', '“', '”']);
        let (link, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (link, query) = link.split_once('?').unwrap_or((link, ""));
        let (scheme, rest) = link.split_once("://").unwrap_or(("", link));
        let (https, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" => (false, None),
            "http" => (false, Some(80)),
            "https" => (true, Some(443)),
            _ => return Err(ParseError::expected("http or https", scheme)),
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let mut invitation = Self {
            https,
            address: read_authority(authority, usual_port)?,
            landing: read_path(path, query)?,
            key: None,
            password: None,
            code: None,
        };
        invitation.read_fragment(fragment)?;
        Ok(invitation)
    }
}

impl From<Address> for Invitation {
    fn from(address: Address) -> Self {
        Self::new(address, None, None)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, usual_port) = if self.https {
            ("https", ":443")
        } else {
            ("http", ":80")
        };
        let authority = self.address.to_string().replace('%', "%25");
        let authority = authority.strip_suffix(usual_port).unwrap_or(&authority);
        write!(f, "{scheme}://{authority}/")?;
        match &self.landing {
            Landing::Lobby => {}
            Landing::Match(id) => write!(f, "m/{id}")?,
            Landing::Tournament(id) => write!(f, "t/{id}")?,
            Landing::Study(id) => write!(f, "s/{id}")?,
            Landing::Position(variant, position) => {
                let (game, position) = (
                    variant.game(),
                    utf8_percent_encode(position.as_str(), ESCAPED),
                );
                write!(
                    f,
                    "analysis?game={game}&variant={variant}&position={position}"
                )?;
            }
        }
        let mut separator = '#';
        if let Some(key) = &self.key {
            write!(f, "{separator}k={key}")?;
            separator = '&';
        }
        if let Some(password) = &self.password {
            write!(f, "{separator}p={}", utf8_percent_encode(password, ESCAPED))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FINGERPRINT: Fingerprint = Fingerprint([0xab; 32]);
    const KEY: &str = "abababababababababababababababab";

    fn link(address: &str, password: Option<&str>) -> Invitation {
        let password = password.map(Into::into);
        Invitation::new(address.parse().unwrap(), Some(FINGERPRINT), password)
    }

    #[test]
    fn a_link_is_printed_as_the_docs_have_it() {
        let far = link("203.0.113.5", Some("å & $x!")).to(Landing::Match("k7qm".parse().unwrap()));
        assert_eq!(
            far.to_string(),
            format!("https://203.0.113.5:7847/m/k7qm#k={KEY}&p=%C3%A5%20%26%20%24x%21")
        );
        assert_eq!(
            link("fe80::1%eth0", None).to_string(),
            format!("http://[fe80::1%25eth0]:7847/#k={KEY}")
        );
    }

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        let clean = format!("https://club.example:7847/m/k7qm#k={KEY}&p=Sesame");
        for pasted in [
            format!("\u{feff} <{clean}>\r\n"),
            format!("\"{clean}\""),
            format!("HTTPS://Club.Example:7847/M/K7QM/?from=chat#p=Sesame&x=1&k={KEY}")
                .replace(KEY, &KEY.to_uppercase()),
        ] {
            assert_eq!(pasted.parse::<Invitation>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn a_link_to_a_study_or_a_position_comes_back_also_as_a_browser_writes_it() {
        let position = Landing::Position(Variant::Six, "##.@............ 2 4 5".into());
        for landing in [Landing::Study("k7qm".parse().unwrap()), position.clone()] {
            let sent = link("club", Some("p")).to(landing);
            assert_eq!(sent.to_string().parse(), Ok(sent));
        }
        let written =
            "http://club/analysis?game=morris&variant=six&position=%23%23.%40............+2+4+5";
        assert_eq!(written.parse::<Invitation>().unwrap().landing, position);
    }

    #[test]
    fn a_missing_port_is_the_schemes_or_else_parlors() {
        for (text, address) in [
            ("club", "club:7847"),
            ("club/m/k7qm", "club:7847"),
            ("::1", "[::1]:7847"),
            ("https://club/tv", "club:443"),
            ("http://[::1]", "[::1]:80"),
            ("http://[fe80::1%25eth0]:9", "[fe80::1%eth0]:9"),
        ] {
            let read: Invitation = text.parse().unwrap();
            assert_eq!(read.address.to_string(), address);
        }
    }

    #[test]
    fn a_damaged_link_names_its_fault() {
        for (text, cause) in [
            (format!("https://club/#k={}", &KEY[1..]), "whole link"),
            ("https://club/#k=".into(), "whole link"),
            ("https://club/#p=%ff".into(), "password"),
            ("https://club/m/k7-m".into(), "an id"),
            ("https://ada@club/".into(), "an address"),
            ("ftp://club/".into(), "http or https"),
        ] {
            let error = text.parse::<Invitation>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn a_key_fits_only_its_own_fingerprint() {
        let mut other = FINGERPRINT;
        other.0[16] = 0;
        let (short, long): (Key, Key) = (KEY.parse().unwrap(), format!("{KEY}a").parse().unwrap());
        assert!(short.fits(FINGERPRINT) && short.fits(other));
        assert!(long.fits(FINGERPRINT) && !long.fits(other));
    }

    proptest! {
        #[test]
        fn any_password_comes_back(password in "(?s).+") {
            let sent = link("[2001:db8::1]:9", Some(&password));
            prop_assert_eq!(sent.to_string().parse(), Ok(sent));
        }
    }
}
