//! How the match ended, on a card over the board.

use parlor_protocol::{Outcome, Reason, tournament::Ruling};
use ratatui::style::Style;

use super::{MatchMessage, event::Sequel, players::rating_change, state::Shown};
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, BIG_HEIGHT, Canvas, big_text, big_width, width, wrap},
    },
    words,
};

const WIDTH: i32 = 46;

/// The word for it as the user sees it, and its colour.
pub fn verdict(shown: Shown<'_>, result: Outcome) -> (&'static str, Style) {
    let theme = &shown.cx.theme;
    match (result.winner, shown.only_seat()) {
        _ if result.is_draw() => ("Draw", theme.notice),
        _ if result.reason == Reason::Aborted => ("Ended", theme.notice),
        (Some(winner), Some(mine)) if winner == mine => ("Victory", theme.good),
        (Some(_), None) if shown.is_solo() => ("Victory", theme.good),
        (_, Some(_)) => ("Defeat", theme.alert),
        (None, None) if shown.is_solo() => ("Defeat", theme.alert),
        (_, None) => (result.score(), theme.accent),
    }
}

pub fn sentence(shown: Shown<'_>, result: Outcome) -> String {
    let names = words::names(shown.state());
    match ruling(shown) {
        Some(ruling) if result.reason == Reason::Aborted => words::ruling(ruling, &names),
        Some(ruling) => format!(
            "{} {}",
            words::ruling(ruling, &names),
            result.explain(&names)
        ),
        None => shown.status().to_string(),
    }
}

/// What an arbiter has made the game count as, from whichever page has led here.
fn ruling(shown: Shown<'_>) -> Option<Ruling> {
    let (model, id) = (&shown.cx.model, shown.id());
    if let Some(tournament) = model.tournament(shown.state().info.tournament?) {
        let mut boards = tournament.rounds.iter().flat_map(|round| &round.boards);
        return boards.find(|board| board.id == id)?.ruling;
    }
    let history = model.profile().into_iter().flat_map(|it| &it.history);
    let listed = history.chain(model.results()).filter(|it| it.id == id);
    listed.filter_map(|it| it.ruling).next()
}

pub fn draw(canvas: &mut Canvas<'_, Intent>, board: Area, shown: Shown<'_>) {
    let Some(result) = shown.announced_result() else {
        return;
    };
    let theme = canvas.theme;
    let (word, style) = verdict(shown, result);
    let mut lines = wrap(&sentence(shown, result), WIDTH - 4);
    let summary = words::run_summary(shown.state());
    if !summary.is_empty() {
        lines.push(String::new());
        lines.extend(summary.iter().flat_map(|line| wrap(line, WIDTH - 4)));
    }
    let rating = shown.only_seat().zip(shown.state().now.rating_changes);
    let height = BIG_HEIGHT + lines.len() as i32 + i32::from(rating.is_some()) + 4;
    let sequel = Sequel::of(shown, WIDTH - 4);
    let card = board.centre(WIDTH, height + sequel.as_ref().map_or(0, Sequel::height));
    canvas.frame(card, "", style);
    let word_place = card.centre(big_width(word), 0);
    big_text(canvas, word_place.x, card.y + 2, word, style);

    let mut line = card.row(2 + BIG_HEIGHT);
    for text in &lines {
        canvas.centred(line, text, theme.strong);
        line.y += 1;
    }
    if let Some((seat, changes)) = rating {
        let after =
            shown.state().roster.ratings[seat].map(|before| format!("{} ", before + changes[seat]));
        let lead = format!("Your rating: {}", after.unwrap_or_default());
        let (change, style) = rating_change(changes[seat], theme);
        let start = line.centre(width(&lead) + width(&change), 1).x;
        let end = canvas.put(start, line.y, &lead, theme.plain);
        canvas.put(end, line.y, &change, style);
    }
    if let Some(sequel) = sequel {
        sequel.draw(canvas, card.inset(2, 0).below(height - 2));
    }
    canvas.centred(
        card.foot(1),
        " Esc or a click shows the board ",
        theme.faint,
    );
    canvas.hit(card, MatchMessage::HideEnding);
}
