//! How a match began, each entry of its log, and its line in someone's history.

use parlor_protocol::{Info, Lapse, club::Played};

use super::{Form, StoreError};
use crate::matches::{Change, Daily, Entry, Header};

versioned! { Header, 2 { id, info, size, position, scenario, daily, seed, seats, pace_ms, ranked, created, cards since 2 } }
versioned! { Info, 2 { variant, first, private, repetition, clock, owner, invited, tournament, commentary since 2 } }
fields! { Daily { day, layout_seed } }

versioned! { Entry, 1 { change, clocks_ms } }
variants!(Change {
    0 => Play(action), 1 => Sit(seats), 2 => Rewind(ply, seats), 3 => End(result), 4 => Forfeit(result),
    5 => Rematch(id), 6 => Practise(seats), 7 => Lapse(why), 8 => Gift(seat),
});
variants!(Lapse { 0 => Declined, 1 => Expired });

versioned! { Played, 1 { id, variant, seats, result, plies, ended; ruling: None } }
