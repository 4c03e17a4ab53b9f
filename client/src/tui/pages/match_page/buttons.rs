//! Which buttons a match has just now. Whether one can be pressed is the model's word.

use parlor_protocol::{
    Clock, Command, Landing, Level, MatchRequest, Occupant, OfferKind, Request, Seat, Who,
    permission::{self, Ability},
};

use super::{MatchMessage, run, state::Shown};
use crate::{
    mode::Mode,
    tui::{
        pages::{
            intent::Intent,
            invite,
            route::{Origin, Route},
        },
        widgets::{Answer, Button, Dialog},
    },
};

pub type Buttons = Vec<Button<Intent>>;

const UNRATES: &str = "A takeback makes this game casual: it will no longer count for the ratings.";

/// Everything that can be pressed, once each, in the order that Tab visits it.
pub fn pressable(shown: Shown<'_>) -> Vec<Intent> {
    let mut all = status(shown);
    if !shown.is_solo() {
        all.extend(modes(shown));
        all.extend(level(shown));
        all.extend(actions(shown).concat());
        all.extend(save(shown));
    }
    let mut intents = Vec::new();
    for button in all {
        if button.enabled && !intents.contains(&button.target) {
            intents.push(button.target);
        }
    }
    intents
}

/// Accepts the other player's offer, if there is one to accept. Its line has told what that costs.
pub fn accept(shown: Shown<'_>) -> Option<Intent> {
    let offer = shown.state().offer.as_ref()?;
    let is_to_us = offer.from != *shown.cx.me() && shown.may(Ability::Propose(offer.kind));
    is_to_us.then(|| shown.command(Command::Propose(offer.kind)))
}

/// On the status line: only those that the moment calls for.
pub fn status(shown: Shown<'_>) -> Buttons {
    let selection = shown.ui.chooser.selection();
    let alternatives = shown.with_board(|board| board.alternatives(selection));
    let mut buttons = if let Some(accept) = accept(shown) {
        let decline = command(shown, "n Decline", Command::Decline, Ability::Decline);
        vec![Button::new("y Accept", accept), decline]
    } else if !alternatives.is_empty() {
        let alternatives = alternatives.into_iter();
        alternatives
            .map(|button| button.map(Intent::from))
            .collect()
    } else if shown.ui.earlier_ply.is_some() {
        while_looking_back(shown)
    } else if is_over(shown) {
        afterwards_without_panel(shown)
    } else if shown.state().is_waiting() {
        while_waiting(shown)
    } else if shown.is_solo() {
        run::while_playing(shown)
    } else {
        while_playing(shown)
    };
    buttons.retain(|button| button.enabled);
    buttons
}

pub fn command(shown: Shown<'_>, label: &str, command: Command, needs: Ability) -> Button<Intent> {
    Button::new(label, shown.command(command)).enabled(shown.may(needs))
}

pub fn propose(shown: Shown<'_>, label: &str, kind: OfferKind) -> Button<Intent> {
    command(shown, label, Command::Propose(kind), Ability::Propose(kind))
}

pub fn resign(shown: Shown<'_>, label: &str, question: &str) -> Button<Intent> {
    command(shown, label, Command::Resign, Ability::Resign).map(|resign| resign.confirmed(question))
}

pub fn undo(shown: Shown<'_>) -> Button<Intent> {
    let undo = propose(shown, "Undo", OfferKind::Undo);
    if !shown.is_rated() {
        return undo;
    }
    undo.map(|undo| undo.confirmed(format!("{UNRATES} Ask for it?")))
}

fn reset(shown: Shown<'_>) -> Button<Intent> {
    let reset = propose(shown, "Reset", OfferKind::Reset);
    if shown.state().now.ply == 0 {
        return reset;
    }
    let cost = if shown.is_rated() { UNRATES } else { "" };
    let question = format!("Start again? The moves played so far are discarded. {cost}");
    reset.map(|reset| reset.confirmed(question.trim_end()))
}

pub fn save(shown: Shown<'_>) -> Option<Button<Intent>> {
    let save = Button::new(
        "Save",
        Intent::send(Request::Match(shown.id(), MatchRequest::Export)),
    );
    (shown.ui.origin != Origin::File).then_some(save)
}

fn while_playing(shown: Shown<'_>) -> Buttons {
    let mut buttons = vec![command(
        shown,
        "Claim the win",
        Command::Claim,
        Ability::Claim,
    )];
    let unseated = shown.state().roster.unseated;
    if unseated != [None; 2] {
        let mut seats = seating(shown, |level| level);
        for seat in Seat::ALL {
            seats[seat] = unseated[seat].map_or(seats[seat], Who::Computer);
        }
        let back = shown.command(Command::Seats(seats));
        buttons.push(Button::new("Bring the robot back", back).enabled(may_reseat(shown)));
    }
    if shown.state().roster.claimable && !shown.state().info.absence_loses() {
        buttons.push(command(
            shown,
            "Call it off",
            Command::Abort,
            Ability::Abort,
        ));
    }
    buttons
}

fn while_waiting(shown: Shown<'_>) -> Buttons {
    let mut buttons = Vec::new();
    if shown.is_inviting() {
        buttons = invite::buttons(Landing::Match(shown.id()), shown.cx);
    }
    buttons.push(command(
        shown,
        "Take the seat",
        Command::Join,
        Ability::Join,
    ));
    buttons.push(
        command(shown, "Claim the win", Command::Claim, Ability::Claim)
            .enabled(shown.may(Ability::Claim) && shown.state().now.ply > 0),
    );
    buttons.push(command(shown, "Cancel", Command::Abort, Ability::Abort));
    buttons
}

fn while_looking_back(shown: Shown<'_>) -> Buttons {
    let label = if shown.known.is_finished() {
        "End"
    } else {
        "Live"
    };
    vec![Button::new(label, MatchMessage::ShowLive)]
}

/// Whether the game has ended, or is from a file.
fn is_over(shown: Shown<'_>) -> bool {
    shown.known.is_finished() || shown.ui.origin == Origin::File
}

/// What to play next.
fn after_the_end(shown: Shown<'_>) -> Buttons {
    let state = shown.state();
    let mut buttons = Vec::new();
    if let Some(level) = state
        .next_level(shown.cx.me())
        .filter(|_| shown.ui.origin != Origin::File)
    {
        let harder = Intent::send(Request::create(state.against(level)));
        buttons.push(Button::new(format!("Play {level}"), harder));
    }
    if let Some(id) = state.info.tournament {
        buttons.push(Button::new("Standings", Route::Tournament(id)));
    } else if let Some(next) = state.roster.next {
        buttons.push(Button::new("Next game", Intent::send(Request::watch(next))));
    } else if state.offer.is_none() {
        buttons.push(propose(shown, "Rematch", OfferKind::Rematch));
    }
    buttons
}

/// Where there is a panel, that has these, and the status line is left to the result.
fn afterwards_without_panel(shown: Shown<'_>) -> Buttons {
    match shown.is_solo() {
        true => run::afterwards(shown),
        false => Vec::new(),
    }
}

/// In the panel, in groups that each begin a row: those that can be used now.
pub fn actions(shown: Shown<'_>) -> Vec<Buttons> {
    let state = shown.state();
    let has_coach = shown.may(Ability::Analyse) && !state.is_waiting();
    let evaluation = Button::new("Eval", MatchMessage::ToggleEvaluation)
        .enabled(has_coach)
        .current(shown.ui.evaluating);
    let mut rewinds = Vec::new();
    if state.now.ply > 0 || shown.known.is_finished() {
        rewinds = vec![undo(shown), reset(shown)];
    }
    let mut groups = if is_over(shown) {
        let (id, ply) = (shown.id(), shown.ply());
        let mut onwards = after_the_end(shown);
        onwards.push(Button::new("Review", Route::review(id, ply)).enabled(has_coach));
        let analyse = Button::new("Analyse", Route::analysis(id, ply));
        vec![onwards, vec![analyse, evaluation], rewinds]
    } else {
        let leave = if permission::has_rivals(state) && shown.may(Ability::Abort) {
            command(shown, "Abort", Command::Abort, Ability::Abort)
        } else {
            resign(shown, "Resign", "Resign this game?")
        };
        let draw = propose(shown, "Draw", OfferKind::Draw);
        let gift = format!("Give {}s", Clock::GIFT.as_secs());
        rewinds.push(propose(shown, &gift, OfferKind::MoreTime));
        vec![rewinds, vec![leave, draw, evaluation]]
    };
    for group in &mut groups {
        group.retain(|button| button.enabled);
    }
    // It keeps its place while the computer thinks, so that the others do not move under the mouse.
    if has_coach && !is_over(shown) && !state.seats_of(shown.cx.me()).is_empty() {
        let hint = Button::new("Hint", MatchMessage::ToggleHint).enabled(shown.may_move());
        groups[0].insert(0, hint);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn may_reseat(shown: Shown<'_>) -> bool {
    let may = |seat| shown.may(Ability::Seat(seat));
    Seat::ALL.into_iter().all(may)
}

/// One for each of [`Mode::ALL`], or none where the seats are not the user's to change.
pub fn modes(shown: Shown<'_>) -> Buttons {
    let state = shown.state();
    if !may_reseat(shown) {
        return Vec::new();
    }
    let button = |mode: Mode| {
        let is_current = mode == Mode::of(state);
        // The current mode's button changes nothing, whichever side is on turn.
        let seats = if is_current {
            seating(shown, |level| level)
        } else {
            mode.seats(state.now.view.seat(), shown.ui.level)
        };
        Button::new(format!("{mode:?}"), shown.command(Command::Seats(seats))).current(is_current)
    };
    Mode::ALL.map(button).into()
}

/// The level that plays, while a computer does.
pub fn level(shown: Shown<'_>) -> Option<Button<Intent>> {
    let arrow = if shown.cx.theme.ascii { "" } else { "▾" };
    let label = format!("{}{arrow}", shown.ui.level);
    let is_offered = shown.computer_level().is_some() && may_reseat(shown);
    is_offered.then(|| Button::new(label, ask_level(shown)).flat())
}

fn ask_level(shown: Shown<'_>) -> Dialog<Intent> {
    let question = "How well should the computer play? 1 to 5 choose, weakest first.";
    let mut dialog = Dialog::new("Level", [question]);
    for (level, key) in Level::ALL.into_iter().zip(["1", "2", "3", "4", "5"]) {
        let seats = seating(shown, |_| level);
        let reseat = shown.command(Command::Seats(seats));
        dialog = dialog.button(level.as_str(), key, Answer::Given(reseat));
    }
    dialog
}

/// The seats as they are, with each computer's level changed by `level`.
fn seating(shown: Shown<'_>, level: impl Fn(Level) -> Level) -> [Who; 2] {
    let level_of = |seat| shown.state().occupant(seat).and_then(Occupant::level);
    Seat::ALL.map(|seat| level_of(seat).map(&level).map_or(Who::Me, Who::Computer))
}
