//! The commands that someone may send about a match, as the protocol's permissions have them.

use parlor_protocol::{Access, Name, OfferKind, Role, Seat, permission::Ability};
use serde::{Serialize, Serializer};

use crate::known::Known;

/// Each command, with the abilities of which it needs one. A command with none only looks.
const COMMANDS: &[(&str, &[Ability])] = &[
    ("move", &[Ability::Move]),
    ("join", &[Ability::Join]),
    ("resign", &[Ability::Resign]),
    ("abort", &[Ability::Abort]),
    ("claim", &[Ability::Claim]),
    ("undo", &[Ability::Propose(OfferKind::Undo)]),
    ("reset", &[Ability::Propose(OfferKind::Reset)]),
    ("draw", &[Ability::Propose(OfferKind::Draw)]),
    ("more_time", &[Ability::Propose(OfferKind::MoreTime)]),
    ("rematch", &[Ability::Propose(OfferKind::Rematch)]),
    ("decline", &[Ability::Decline]),
    (
        "seat",
        &[Ability::Seat(Seat::One), Ability::Seat(Seat::Two)],
    ),
    ("chat", &[Ability::Chat]),
    ("analyse", &[Ability::Analyse]),
    ("history", &[]),
    ("export", &[]),
    ("watch", &[]),
    ("leave", &[]),
];

/// Whom an event is written for.
pub struct Viewer {
    pub name: Name,
    pub access: Access,
}

/// The fields that depend on who reads them.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Permissions"))]
pub struct Can {
    can: Commands,
    /// The seats that `seat` can change.
    can_seat: Seats,
    /// What a guest could do with a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    can_named: Option<Commands>,
}

impl Can {
    pub fn new(known: Known<'_>, viewer: &Viewer) -> Self {
        let state = known.state;
        let allows = |access: &Access, ability| state.check(&viewer.name, access, ability).is_ok();
        let seats = Seat::ALL.map(|seat| allows(&viewer.access, Ability::Seat(seat)));
        let may = |ability| match ability {
            Ability::Seat(seat) => seats[seat],
            _ => allows(&viewer.access, ability),
        };
        let can_named = (viewer.access.role == Role::Guest).then(|| {
            let mut named = viewer.access.clone();
            named.role = Role::Player;
            Commands::allowed_by(|ability| allows(&named, ability))
        });
        Self {
            can: Commands::allowed_by(may),
            can_seat: Seats(seats),
            can_named,
        }
    }
}

/// For each of [`COMMANDS`], whether it is in the set.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<String>"))]
struct Commands([bool; COMMANDS.len()]);

impl Commands {
    fn allowed_by(may: impl Fn(Ability) -> bool) -> Self {
        Self(std::array::from_fn(|index| {
            let needs = COMMANDS[index].1;
            needs.is_empty() || needs.iter().copied().any(&may)
        }))
    }
}

impl Serialize for Commands {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let listed = COMMANDS.iter().zip(self.0).filter(|&(_, listed)| listed);
        serializer.collect_seq(listed.map(|((name, _), _)| name))
    }
}

/// A set of seats, written as a list of their numbers.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<u8>"))]
pub struct Seats(pub [bool; 2]);

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seats = Seat::ALL.into_iter().filter(|&seat| self.0[seat]);
        serializer.collect_seq(seats.map(Seat::number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ability_has_a_command() {
        for ability in Ability::ALL {
            let has_it = |command: &(_, &[Ability])| command.1.contains(ability);
            assert!(COMMANDS.iter().any(has_it), "{ability:?}");
        }
    }
}
