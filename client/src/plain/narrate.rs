//! Tells what happens in a match, line by line.

use parlor_protocol::{
    Action, Challenge, Id, MatchState, Name, Ply, Seat, Text, morris::Naming, permission::Ability,
};

use super::draw::Style;
use crate::{
    model::{MatchNews, Model},
    record::Replay,
    words,
};

/// The game and who plays it.
pub fn heading(state: &MatchState) -> String {
    format!("{}   {}", words::title(state), players(state))
}

/// The tournament that a match is of, its round, and our place in it.
pub fn event(state: &MatchState, model: &Model) -> Option<String> {
    let tournament = model.tournament(state.info.tournament?)?;
    let (info, round) = (&tournament.info, tournament.round_of(state.id()));
    let place = words::entrant_place(tournament, model.me());
    let place = place.map(|place| format!(" You are {place}."));
    Some(format!(
        "{}, round {round} of {}.{}",
        info.title,
        info.rounds,
        place.unwrap_or_default()
    ))
}

fn players(state: &MatchState) -> String {
    let seats = Seat::ALL.iter().zip(&state.roster.seats);
    let players = seats.map(|(seat, who)| format!("Player {seat}: {who}"));
    let stakes = if state.now.rated { "Rated" } else { "Casual" };
    let stakes = state.is_between_people().then(|| stakes.into());
    let commentary = state.info.commentary.then(|| "With commentary".into());
    players
        .chain(stakes)
        .chain(commentary)
        .collect::<Vec<_>>()
        .join("   ")
}

/// What the result did to the ratings, why the match ended, and then who won.
pub fn ending(state: &MatchState) -> Vec<String> {
    let Some(result) = state.now.result else {
        return Vec::new();
    };
    if let Some(status) = words::lapse(state) {
        return vec![status.to_string()];
    }
    let verdict = match result.winner {
        Some(seat) => format!("Congratulation to the winner: Player {seat}!"),
        None if result.is_draw() => "The game is a draw.".into(),
        None => "Game over.".into(),
    };
    let names = state.names();
    let ratings = state
        .now
        .rating_changes
        .map(|[first, second]| format!("Ratings: {} {first:+}, {} {second:+}", names[0], names[1]));
    ratings
        .into_iter()
        .chain(words::run_summary(state))
        .chain(words::share(state).map(|lines| format!("To send to a friend:\n{lines}")))
        .chain([result.explain(&names), verdict])
        .collect()
}

fn written(actions: &[Action], state: &MatchState, style: Style) -> Vec<String> {
    let write = |&action| style.action(action, &state.now.view);
    actions.iter().map(write).collect()
}

pub fn actions_so_far(state: &MatchState, style: Style) -> String {
    if state.actions.is_empty() {
        return "Actions so far: none".into();
    }
    let actions = written(&state.actions, state, style);
    format!("Actions so far: {}", actions.join(", "))
}

pub fn legal_actions(state: &MatchState, style: Style) -> String {
    let mut legal = written(&state.now.view.legal(), state, style);
    legal.sort();
    legal.join(", ")
}

pub fn position(state: &MatchState, style: Style) -> Vec<String> {
    let mut lines = style.board(&state.now.view);
    lines.extend(state.now.notes.iter().map(words::note));
    if let Some(clocks) = state.now.clocks_ms {
        let [first, second] = clocks.map(words::clock);
        lines.push(format!("Clocks: Player 1 {first}, Player 2 {second}"));
    }
    lines
}

pub fn challenge(challenge: &Challenge) -> String {
    let (Challenge { id, from, .. }, terms) = (challenge, words::challenge(challenge));
    format!("{from} challenges you to {terms}. In the lobby, type join {id} or decline {id}.")
}

fn chat(from: &Name, text: &Text) -> String {
    format!("<{from}> {text}")
}

/// The end of what has been said in a match so far.
pub fn earlier_chat(id: Id, model: &Model) -> Vec<String> {
    const MOST: usize = 20;
    let all = model.get(id).map(|known| known.chat()).into_iter();
    let lines = all.flat_map(|all| all.values().skip(all.len().saturating_sub(MOST)));
    lines.map(|(from, text)| chat(from, text)).collect()
}

/// The lines for one piece of news in the match in view.
pub fn news(news: &MatchNews, id: Id, model: &Model, style: Style) -> Vec<String> {
    let Some(state) = model.get(id).map(|known| known.state()) else {
        return Vec::new();
    };
    let view = &state.now.view;
    let with_position = |line: String| [vec![line], position(state, style)].concat();
    let line = match news {
        // The player's own answer stands on the screen already.
        MatchNews::Moved { by_us: true, .. } => return position(state, style),
        MatchNews::Moved { before, action, .. } => {
            return with_position(style.prompt(before) + &style.answer(*action, view));
        }
        MatchNews::CaughtUp => return with_position(actions_so_far(state, style)),
        MatchNews::Rewound => return with_position(format!("Back to ply {}.", state.now.ply)),
        // The prompt says so.
        MatchNews::OurTurn | MatchNews::Ended => return Vec::new(),
        MatchNews::SeatsChanged => players(state),
        MatchNews::Away(name) => format!("{name} is disconnected."),
        MatchNews::Back(name) => format!("{name} is back."),
        MatchNews::Claimable if !state.info.absence_loses() => {
            "Your opponent has stayed away. Type abort to call the game off, or keep waiting."
                .into()
        }
        MatchNews::Claimable => {
            "Your opponent has stayed away. Type claim to take the win, or keep waiting.".into()
        }
        MatchNews::Watched => format!("Watching: {}", words::watchers(state)),
        MatchNews::Offered(offer)
            if offer.from != *model.me() && model.may(id, Ability::Decline) =>
        {
            format!("{} Type accept or decline.", words::offer(offer))
        }
        MatchNews::Offered(offer) => words::offer(offer),
        MatchNews::OfferDeclined { .. } => "The offer is declined.".into(),
        MatchNews::Chat { from, text } => chat(from, text),
        MatchNews::Assessed(value) => format!(
            "Commentary: {}.",
            words::assessment(*value, &words::names(state))
        ),
        MatchNews::TurningPoint(point) => words::turning_point(point, state, Naming::Letters),
        MatchNews::Analysed(analysis) => {
            let best = analysis.best.map(|best| style.action(best, view));
            let best = best.as_deref().unwrap_or("-");
            words::run_hint(analysis)
                .unwrap_or_else(|| format!("Hint: {best} ({})", analysis.value))
        }
    };
    vec![line]
}

/// Every position of a game, and its result.
pub fn replay(Replay { state, plies }: &Replay, style: Style) -> Vec<String> {
    let mut lines = vec![heading(state)];
    for Ply { ply, view, notes } in plies {
        lines.push(String::new());
        if let Some(action) = view.last() {
            lines.push(format!("{ply}. {}", style.action(action, view)));
        }
        lines.extend(style.board(view));
        lines.extend(notes.iter().map(words::note));
        lines.push(view.position());
    }
    lines.push(String::new());
    let is_solo = state.info.variant.game().seats() == 1;
    lines.push(match state.now.result {
        Some(result) if is_solo => format!("Result: {}", result.reason),
        Some(result) => format!("Result: {} {}", result.score(), result.reason),
        None => "Result: * (unfinished)".into(),
    });
    lines.extend(ending(state));
    lines
}
