//! The buttons of a run of Save the Tribe.

use parlor_protocol::{
    Command, Level, OfferKind, Request, Seat, Setup, Variant, Who, permission::Ability,
};

use super::{
    MatchMessage,
    buttons::{Buttons, command, propose, resign, save},
    state::Shown,
};
use crate::{
    tui::{
        pages::{Location, effect::Effect, intent::Intent},
        widgets::{Answer, Button, Dialog},
    },
    words,
};

/// Asks first, where the button would make practice of a run that counts.
fn as_practice(shown: Shown<'_>, button: Button<Intent>) -> Button<Intent> {
    match shown.state().run() {
        Some(run) if run.counts => {
            button.map(|intent| intent.confirmed(format!("{} Go on?", words::UNRANKS)))
        }
        Some(_) | None => button,
    }
}

pub fn hints(shown: Shown<'_>) -> Button<Intent> {
    let hints = Button::new("Hints", MatchMessage::ToggleHint)
        .enabled(shown.may(Ability::Analyse) && shown.may_move())
        .current(shown.ui.hinting);
    as_practice(shown, hints)
}

pub fn while_playing(shown: Shown<'_>) -> Buttons {
    let (label, who) = match shown.computer_level() {
        Some(_) => ("Take over", Who::Me),
        None => ("Autopilot", Who::Computer(Level::Best)),
    };
    let seat = Seat::One;
    let autopilot = command(shown, label, Command::Seat(seat, who), Ability::Seat(seat));
    let mut buttons = vec![
        hints(shown),
        as_practice(shown, autopilot),
        resign(shown, "Give up", "Give up this run?"),
    ];
    // An expedition's line has no room for it until the end.
    buttons.extend(save(shown).filter(|_| shown.state().info.variant != Variant::Expedition));
    buttons
}

/// Shows the lines, so that they can be selected where the terminal does not copy.
fn share(lines: &str) -> Intent {
    let copy = Answer::Given(Effect::Copy(lines.into()).into());
    let dialog = Dialog::new("Share", lines.lines()).button("Copy", "c", copy);
    dialog.button("Close", "q", Answer::Cancelled).into()
}

pub fn afterwards(shown: Shown<'_>) -> Buttons {
    let state = shown.state();
    let again = match state.info.variant {
        Variant::Expedition => "New map",
        _ => "Try again",
    };
    let mut buttons = vec![match state.roster.next {
        Some(next) => Button::new("Next run", Intent::send(Request::watch(next))),
        None => propose(shown, again, OfferKind::Rematch),
    }];
    buttons.push(propose(shown, "Same map", OfferKind::Reset));
    if let Some(lines) = words::share(state).filter(|_| shown.has_controls()) {
        buttons.push(Button::new("Share", share(&lines)));
    }
    if let Some(variant) = words::next_daily(state) {
        let setup = Setup {
            daily: true,
            private: shown.cx.location == Location::Local,
            ..Setup::new(variant)
        };
        let label = match variant {
            Variant::Expedition => "Today's expedition",
            _ => "Today's map",
        };
        buttons.push(Button::new(label, Intent::send(Request::create(setup))));
    }
    buttons.extend(save(shown));
    buttons
}
