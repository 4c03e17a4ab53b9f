//! Which buttons a match has just now. Whether one can be pressed is the model's word.

use parlor_protocol::{
    Command, Game, Level, Occupant, OfferKind, Request, Seat, Who, permission::Ability,
};

use super::{
    message::{Message, pick},
    state::Shown,
};
use crate::{
    tui::{
        pages::{intent::Intent, route::Source},
        widgets::Button,
    },
    words::Mode,
};

type Buttons = Vec<Button<Intent>>;

/// Everything that can be pressed, once each, in the order that Tab visits it.
pub fn pressable(shown: Shown<'_>) -> Vec<Intent> {
    let mut intents = Vec::new();
    for button in status(shown).into_iter().chain(panel(shown).concat()) {
        if button.enabled && !intents.contains(&button.target) {
            intents.push(button.target);
        }
    }
    intents
}

/// Accepts the other player's offer, if there is one to accept.
pub fn accept(shown: Shown<'_>) -> Option<Intent> {
    let offer = shown.state().offer.as_ref()?;
    let is_to_us = offer.from != *shown.cx.me() && shown.may(Ability::Propose(offer.kind));
    is_to_us.then(|| shown.command(Command::Propose(offer.kind)))
}

/// On the status line: only those that the moment calls for.
pub fn status(shown: Shown<'_>) -> Buttons {
    let alternatives = shown
        .board()
        .alternatives(shown.viewpoint.chooser.selection());
    let mut buttons = if let Some(accept) = accept(shown) {
        let decline = command(shown, "Decline", Command::Decline, Ability::Decline);
        vec![Button::new("Accept", accept), decline]
    } else if !alternatives.is_empty() {
        alternatives
            .into_iter()
            .map(|button| button.map(pick))
            .collect()
    } else if shown.viewpoint.earlier_ply.is_some() {
        while_looking_back(shown)
    } else if shown.known.is_finished() {
        after_the_end(shown)
    } else if shown.state().is_waiting() {
        vec![
            command(shown, "Take the seat", Command::Join, Ability::Join),
            command(shown, "Cancel", Command::Abort, Ability::Abort),
        ]
    } else {
        vec![command(
            shown,
            "Claim the win",
            Command::Claim,
            Ability::Claim,
        )]
    };
    buttons.retain(|button| button.enabled);
    buttons
}

/// In the panel, row by row. They stay in their places when they cannot be pressed.
pub fn panel(shown: Shown<'_>) -> Vec<Buttons> {
    match shown.state().info.variant.game() {
        Game::Morris | Game::Onitama => two_player_panel(shown),
        Game::Tribe => solo_panel(shown),
    }
}

fn command(shown: Shown<'_>, label: &str, command: Command, needs: Ability) -> Button<Intent> {
    Button::new(label, shown.command(command)).enabled(shown.may(needs))
}

fn propose(shown: Shown<'_>, label: &str, kind: OfferKind) -> Button<Intent> {
    command(shown, label, Command::Propose(kind), Ability::Propose(kind))
}

fn resign(shown: Shown<'_>, label: &str, question: &str) -> Button<Intent> {
    command(shown, label, Command::Resign, Ability::Resign).map(|resign| resign.confirmed(question))
}

fn reset(shown: Shown<'_>) -> Button<Intent> {
    let reset = propose(shown, "Reset", OfferKind::Reset);
    if shown.state().now.ply == 0 {
        return reset;
    }
    reset.map(|reset| reset.confirmed("Start again? The moves played so far are discarded."))
}

fn while_looking_back(shown: Shown<'_>) -> Buttons {
    let is_finished = shown.known.is_finished();
    let has_two_sides = shown.state().roster.seats.len() == 2;
    vec![
        Button::new("Play on from here", Message::PlayOn).enabled(is_finished && has_two_sides),
        Button::new(if is_finished { "End" } else { "Live" }, Message::ShowLive),
    ]
}

fn after_the_end(shown: Shown<'_>) -> Buttons {
    let state = shown.state();
    let mut buttons = Vec::new();
    if let Some(next) = state.roster.next {
        buttons.push(Button::new("Next game", Intent::send(Request::Watch(next))));
    } else if state.offer.is_none() {
        buttons.push(propose(shown, "Rematch", OfferKind::Rematch));
    }
    if !shown.viewpoint.reviewing {
        buttons.push(Button::new("Review", Message::Review).enabled(shown.may(Ability::Analyse)));
    }
    if shown.viewpoint.source != Source::File {
        buttons.push(Button::new(
            "Save",
            Intent::send(Request::Export(shown.id())),
        ));
    }
    buttons
}

fn computer_level(shown: Shown<'_>) -> Option<Level> {
    shown.state().roster.seats.iter().find_map(Occupant::level)
}

fn solo_panel(shown: Shown<'_>) -> Vec<Buttons> {
    let seat = |label, who| {
        command(
            shown,
            label,
            Command::Seat(Seat::One, who),
            Ability::Seat(Seat::One),
        )
    };
    let is_autopilot = computer_level(shown).is_some();
    vec![
        vec![
            seat("Me", Who::Me).current(!is_autopilot),
            seat("Autopilot", Who::Computer(Level::Best)).current(is_autopilot),
        ],
        vec![resign(shown, "Give up", "Give up this run?")],
    ]
}

fn two_player_panel(shown: Shown<'_>) -> Vec<Buttons> {
    let has_coach = shown.may(Ability::Analyse) && !shown.state().is_waiting();
    vec![
        Mode::ALL.map(|mode| mode_button(shown, mode)).into(),
        vec![
            propose(shown, "Undo", OfferKind::Undo),
            reset(shown),
            Button::new("Hint", Message::ToggleHint).enabled(has_coach && shown.may_move()),
        ],
        vec![
            resign(shown, "Resign", "Resign this game?"),
            propose(shown, "Draw", OfferKind::Draw),
            Button::new("Eval", Message::ToggleEvaluation)
                .enabled(has_coach)
                .current(shown.viewpoint.evaluating),
        ],
    ]
}

fn mode_button(shown: Shown<'_>, mode: Mode) -> Button<Intent> {
    let state = shown.state();
    let is_current = mode == Mode::of(state);
    // The current mode's button changes nothing, whichever side is on turn.
    let seats = if is_current {
        let level_of = |seat| state.occupant(seat).and_then(Occupant::level);
        Seat::ALL.map(|seat| level_of(seat).map_or(Who::Me, Who::Computer))
    } else {
        let level = computer_level(shown).unwrap_or(Level::Random);
        mode.seats(state.now.view.seat(), level)
    };
    let may_reseat = Seat::ALL
        .into_iter()
        .all(|seat| shown.may(Ability::Seat(seat)));
    Button::new(format!("{mode:?}"), shown.command(Command::Seats(seats)))
        .enabled(may_reseat)
        .current(is_current)
}
