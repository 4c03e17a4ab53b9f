//! A match in a line: who plays it, and how far it has come.

use parlor_protocol::{Listing, MatchState, Name, Occupant, Seat, Variant, club::Played, text};

use crate::counted;

/// A variant's name in a form, beside its game's.
pub fn variant_choice(variant: Variant) -> &'static str {
    match variant {
        Variant::Path => "Sensei's Path",
        Variant::Lasker => "Lasker",
        other => other.as_str(),
    }
}

/// "ada v bob", or one name for a run.
pub fn versus(seats: &[Occupant]) -> String {
    seats
        .iter()
        .map(Occupant::to_string)
        .collect::<Vec<_>>()
        .join(" v ")
}

/// The same for a match, in which the receiver of a challenge stands for the seat that is kept for them.
pub fn players(state: &MatchState) -> String {
    let mut seats = state.roster.seats.clone();
    if let Some(invited) = state.info.invited.as_ref().filter(|_| state.now.ply == 0)
        && !seats.iter().any(|it| it.person() == Some(invited))
        && let Some(kept) = seats.iter_mut().find(|it| **it == Occupant::Open)
    {
        *kept = Occupant::Person(invited.clone());
    }
    versus(&seats)
}

/// What to call a seat. A level alone, such as "medium", would not read as a name.
pub fn name(state: &MatchState, seat: Seat) -> String {
    match state.occupant(seat) {
        twin if twin == state.occupant(!seat) => format!("Player {seat}"),
        Some(Occupant::Person(name)) => name.to_string(),
        Some(Occupant::Computer(level)) => format!("Robot ({level})"),
        Some(Occupant::Open) | None => format!("Player {seat}"),
    }
}

pub fn names(state: &MatchState) -> [String; 2] {
    Seat::ALL.map(|seat| name(state, seat))
}

pub fn listing(listing: &Listing) -> String {
    let clock = listing
        .clock
        .map(|clock| format!(" {clock}"))
        .unwrap_or_default();
    let watched = if listing.spectators > 0 {
        format!(", {} watching", listing.spectators)
    } else {
        String::new()
    };
    let commentary = if listing.commentary {
        " with commentary"
    } else {
        ""
    };
    format!(
        "{}  {}{clock}{commentary}{watched}",
        versus(&listing.seats),
        listing.variant.title()
    )
}

/// `left_ms` is on the clock that runs.
pub fn saved(state: &MatchState, me: &Name, left_ms: Option<u32>) -> String {
    let standing = match state.awaits(me) || state.info.is_over_days() {
        true => format!(", {}", crate::own_standing(state, me, left_ms)),
        false => String::new(),
    };
    format!(
        "{}  {}, ply {}{standing}",
        players(state),
        crate::title(state),
        state.now.ply
    )
}

pub fn rated(is_rated: bool) -> &'static str {
    if is_rated { "rated" } else { "casual" }
}

/// How far a match has come.
pub fn progress(state: &MatchState) -> String {
    if state.is_waiting() {
        "waiting".into()
    } else if state.roster.seats.len() == 1 {
        counted(state.now.ply, "action")
    } else {
        let last = crate::turns(state.info.first, &state.actions).last();
        counted(last.map_or(0, |turn| turn.number.number), "move")
    }
}

pub fn played(played: &Played) -> String {
    let score = match played.result.winner {
        _ if played.seats.len() == 2 => played.score(),
        Some(_) => "won",
        None => "lost",
    };
    format!(
        "{}  {score}{}  {}  {}",
        date(played.ended),
        played.ruling.map_or("", |_| " (ruling)"),
        versus(&played.seats),
        played.variant.title()
    )
}

/// The day in UTC, as `2026.12.25`.
pub fn date(unix_time: u64) -> String {
    let time = i64::try_from(unix_time)
        .ok()
        .and_then(|it| jiff::Timestamp::from_second(it).ok());
    time.map_or("????.??.??".into(), |time| {
        time.strftime("%Y.%m.%d").to_string()
    })
}

pub fn watchers(state: &MatchState) -> String {
    // A guest's name ends in a space.
    let named = state.roster.watchers.iter();
    let named = named.map(|name| name.as_str().trim_end().to_owned());
    let more = (state.roster.spectators as usize).saturating_sub(named.len());
    text::list(
        named.chain((more > 0).then(|| format!("{more} more"))),
        "and",
    )
}

/// Above this, a clock shows no seconds.
pub const LONG_TIME_MS: u32 = 3 * 3_600_000;

/// Minutes and seconds, or for a long time its two largest units. It is rounded up, so that 0:00 means that time is out.
pub fn clock(millis: u32) -> String {
    let [seconds, minutes, hours] = [1000, 60_000, 3_600_000].map(|unit| millis.div_ceil(unit));
    let units = |large: u32, unit: char, small: u32, next: char| match small {
        0 => format!("{large}{unit}"),
        _ => format!("{large}{unit} {small}{next}"),
    };
    if millis <= LONG_TIME_MS {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else if minutes < 24 * 60 {
        units(minutes / 60, 'h', minutes % 60, 'm')
    } else {
        units(hours / 24, 'd', hours % 24, 'h')
    }
}
