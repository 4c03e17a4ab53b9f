//! How the protocol grows. The released [`Request`] and [`Event`] never change, so each new feature brings a
//! **family** of requests and events, under a frame tag of its own.
//!
//! A client lists the families that it speaks in its [`Hello`]. Only then does the server
//! answer with its own list, and it pushes a family's events only to those who listed it. A client that lists
//! none gets exactly the bytes that the first release sent.
//!
//! ```
//! use parlor_protocol::family::{Families, Family};
//!
//! let theirs = Families::from_words("details teleport");
//! assert!(theirs.contains(Family::Details) && !theirs.contains(Family::Devices));
//! assert_eq!(theirs.to_string(), "details");
//! ```

pub mod details;
pub mod devices;
pub mod moderation;
pub mod study;
pub mod tournaments;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{
    Event, Id, Request, Text,
    message::{CORE_EVENTS, CORE_REQUESTS},
    wire::{self, Hello, Malformed, VERSION},
};

/// The tag of [`AnyEvent::Families`]. Each family's tag follows it, in the order of [`Family`].
const FAMILIES_TAG: u32 = 32;

/// A feature's requests and events. New ones are appended, since the order gives the frame tags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// See [`details`].
    Details,
    /// See [`devices`].
    Devices,
    /// See [`tournaments`].
    Tournaments,
    /// See [`moderation`].
    Moderation,
    /// See [`study`].
    Study,
}

impl Family {
    const ALL: &[Self] = &[
        Self::Details,
        Self::Devices,
        Self::Tournaments,
        Self::Moderation,
        Self::Study,
    ];

    /// The word for it in a hello.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Details => "details",
            Self::Devices => "devices",
            Self::Tournaments => "tournaments",
            Self::Moderation => "moderation",
            Self::Study => "study",
        }
    }

    const fn tag(self) -> u32 {
        FAMILIES_TAG + 1 + self as u32
    }

    fn with_tag(tag: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|family| family.tag() == tag)
    }
}

/// A set of families, written as their words with spaces between.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Families(u32);

impl Families {
    /// What the first release speaks.
    pub const NONE: Self = Self(0);
    /// What this release speaks.
    pub const ALL: Self = Self((1 << Family::ALL.len()) - 1);

    /// Reads a list, and passes over the families of later releases.
    pub fn from_words(words: &str) -> Self {
        let is_listed = |family: &Family| words.split(' ').any(|word| word == family.as_str());
        Family::ALL.iter().copied().filter(is_listed).collect()
    }

    /// Whether this family is in the set.
    pub const fn contains(self, family: Family) -> bool {
        self.0 & 1 << family as u32 != 0
    }
}

impl FromIterator<Family> for Families {
    fn from_iter<I: IntoIterator<Item = Family>>(families: I) -> Self {
        let bits = families.into_iter().map(|family| 1 << family as u32);
        Self(bits.fold(0, |all, bit| all | bit))
    }
}

impl fmt::Display for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = Family::ALL.iter().filter(|&&family| self.contains(family));
        let words: Vec<&str> = listed.map(|family| family.as_str()).collect();
        f.pad(&words.join(" "))
    }
}

impl Hello {
    /// A client's hello, which lists these families.
    pub fn speaking(families: Families) -> Self {
        Self {
            version: VERSION,
            refusal: (families != Families::NONE).then(|| families.to_string().into()),
        }
    }

    /// The families that a client's hello lists.
    pub fn families(&self) -> Families {
        let words = self.refusal.as_ref().map_or("", Text::as_str);
        Families::from_words(words)
    }
}

/// A request of the first release, or of any family.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AnyRequest {
    /// Of the first release.
    Core(Request),
    /// See [`devices`].
    Devices(devices::Request),
    /// See [`tournaments`].
    Tournaments(tournaments::Request),
    /// See [`moderation`].
    Moderation(moderation::Request),
    /// See [`study`].
    Study(study::Request),
}

impl AnyRequest {
    /// The family that the server must speak to understand this.
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Core(_) => None,
            Self::Devices(_) => Some(Family::Devices),
            Self::Tournaments(_) => Some(Family::Tournaments),
            Self::Moderation(_) => Some(Family::Moderation),
            Self::Study(_) => Some(Family::Study),
        }
    }

    /// The match that this request is about.
    pub fn match_id(&self) -> Option<Id> {
        match self {
            Self::Core(request) => request.match_id(),
            Self::Devices(_) | Self::Tournaments(_) | Self::Moderation(_) | Self::Study(_) => None,
        }
    }

    /// Reads a frame. The request is `None` if it was added in a later release than this one.
    ///
    /// # Errors
    ///
    /// If the frame has no tag, or is a request of the first release that cannot be read.
    pub fn decode(frame: &[u8]) -> Result<Option<Self>, Malformed> {
        let malformed = match wire::decode(frame) {
            Ok(request) => return Ok(Some(Self::Core(request))),
            Err(malformed) => malformed,
        };
        let mut body = frame;
        let tag: u32 = wire::take(&mut body)?;
        if tag < CORE_REQUESTS {
            return Err(malformed);
        }
        Ok(Family::with_tag(tag).and_then(|family| match family {
            Family::Details => None,
            Family::Devices => wire::decode(body).ok().map(Self::Devices),
            Family::Tournaments => wire::decode(body).ok().map(Self::Tournaments),
            Family::Moderation => wire::decode(body).ok().map(Self::Moderation),
            Family::Study => wire::decode(body).ok().map(Self::Study),
        }))
    }
}

impl Serialize for AnyRequest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Core(request) => request.serialize(serializer),
            Self::Devices(request) => (Family::Devices.tag(), request).serialize(serializer),
            Self::Tournaments(request) => {
                (Family::Tournaments.tag(), request).serialize(serializer)
            }
            Self::Moderation(request) => (Family::Moderation.tag(), request).serialize(serializer),
            Self::Study(request) => (Family::Study.tag(), request).serialize(serializer),
        }
    }
}

/// An event of the first release, or of any family.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AnyEvent {
    /// Of the first release.
    Core(Event),
    /// What the server speaks. It comes before the greeting, to a client whose hello listed any family.
    Families(Families),
    /// See [`details`].
    Details(details::Event),
    /// See [`devices`].
    Devices(devices::Event),
    /// See [`tournaments`].
    Tournaments(tournaments::Event),
    /// See [`moderation`].
    Moderation(moderation::Event),
    /// See [`study`].
    Study(study::Event),
}

impl AnyEvent {
    /// The family that a client must speak to be pushed this.
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Core(_) | Self::Families(_) => None,
            Self::Details(_) => Some(Family::Details),
            Self::Devices(_) => Some(Family::Devices),
            Self::Tournaments(_) => Some(Family::Tournaments),
            Self::Moderation(_) => Some(Family::Moderation),
            Self::Study(_) => Some(Family::Study),
        }
    }

    /// The match that this event is about.
    pub fn match_id(&self) -> Option<Id> {
        match self {
            Self::Core(event) => event.match_id(),
            Self::Details(event) => event.match_id(),
            Self::Families(_)
            | Self::Devices(_)
            | Self::Tournaments(_)
            | Self::Moderation(_)
            | Self::Study(_) => None,
        }
    }

    /// Reads a frame, and whether it is a reply. The event is `None` if it was added in a later release than
    /// this one.
    ///
    /// # Errors
    ///
    /// If the frame has no tag, or is an event of the first release that cannot be read.
    pub fn decode(mut frame: &[u8]) -> Result<(wire::Delivery, Option<Self>), Malformed> {
        let delivery = wire::take(&mut frame)?;
        let mut body = frame;
        let event = match wire::take(&mut body)? {
            ..CORE_EVENTS => Some(Self::Core(wire::decode(frame)?)),
            FAMILIES_TAG => Some(Self::Families(Families::from_words(wire::decode(body)?))),
            tag => Family::with_tag(tag).and_then(|family| match family {
                Family::Details => wire::decode(body).ok().map(Self::Details),
                Family::Devices => wire::decode(body).ok().map(Self::Devices),
                Family::Tournaments => wire::decode(body).ok().map(Self::Tournaments),
                Family::Moderation => wire::decode(body).ok().map(Self::Moderation),
                Family::Study => wire::decode(body).ok().map(Self::Study),
            }),
        };
        Ok((delivery, event))
    }
}

impl Serialize for AnyEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Core(event) => event.serialize(serializer),
            Self::Families(families) => (FAMILIES_TAG, families.to_string()).serialize(serializer),
            Self::Details(event) => (Family::Details.tag(), event).serialize(serializer),
            Self::Devices(event) => (Family::Devices.tag(), event).serialize(serializer),
            Self::Tournaments(event) => (Family::Tournaments.tag(), event).serialize(serializer),
            Self::Moderation(event) => (Family::Moderation.tag(), event).serialize(serializer),
            Self::Study(event) => (Family::Study.tag(), event).serialize(serializer),
        }
    }
}

macro_rules! wrap {
    ($($inner:ty => $outer:ident::$variant:ident,)+) => {$(
        impl From<$inner> for $outer {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )+};
}

wrap! {
    Request => AnyRequest::Core,
    Event => AnyEvent::Core,
    details::Event => AnyEvent::Details,
    devices::Request => AnyRequest::Devices,
    tournaments::Request => AnyRequest::Tournaments,
    moderation::Request => AnyRequest::Moderation,
    devices::Event => AnyEvent::Devices,
    tournaments::Event => AnyEvent::Tournaments,
    moderation::Event => AnyEvent::Moderation,
    study::Request => AnyRequest::Study,
    study::Event => AnyEvent::Study,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Delivery;

    #[test]
    fn the_counts_of_released_variants_are_right() {
        fn lacks<T: for<'a> serde::Deserialize<'a>>(tag: u32) -> bool {
            let failure = wire::decode::<T>(&wire::encode(&tag)).err();
            failure.is_some_and(|why| why.to_string().contains("variant index"))
        }
        assert!(!lacks::<Event>(CORE_EVENTS - 1) && lacks::<Event>(CORE_EVENTS));
        assert!(!lacks::<Request>(CORE_REQUESTS - 1) && lacks::<Request>(CORE_REQUESTS));
    }

    #[test]
    fn released_messages_keep_their_bytes() {
        let request = AnyRequest::from(Request::Tv);
        assert_eq!(wire::encode(&request), wire::encode(&Request::Tv));
        assert_eq!(AnyRequest::decode(&[8]).unwrap(), Some(request));
    }

    #[test]
    fn a_familys_event_comes_back_whole_and_a_released_client_skips_it() {
        let access = details::Event::Access(details::Access::default());
        for event in [AnyEvent::Families(Families::ALL), access.into()] {
            let frame = wire::encode(&(Delivery::Reply, &event));
            assert_eq!(wire::decode_event(&frame).unwrap(), (Delivery::Reply, None));
            assert_eq!(AnyEvent::decode(&frame).unwrap().1, Some(event));
        }
    }

    #[test]
    fn a_later_releases_messages_are_unknown_and_not_malformed() {
        let later_variant = [Family::Devices.tag() as u8, 99];
        for frame in [&[17][..], &[200, 1, 2], &later_variant] {
            assert_eq!(AnyRequest::decode(frame).unwrap(), None);
        }
        assert_eq!(AnyEvent::decode(&[0, 200, 1]).unwrap().1, None);
        assert!(AnyRequest::decode(&[]).is_err() && AnyRequest::decode(&[0]).is_err());
    }
}
