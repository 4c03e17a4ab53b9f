//! The Onitama board and its five cards.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Seat,
    onitama::{Action, Card, Piece, Position, Square},
};
use ratatui::style::{Color, Modifier, Style};

use super::{Cell, Context, Keyed, Picked, Picking, grid::Grid};
use crate::tui::{
    act::PlayAct,
    canvas::{ACCENT, ALERT, Area, BLUE, BOLD, Canvas, FAINT, GOLD, GREEN, PLAIN, solid},
};

type Scene = parlor_protocol::Scene<Position, Action>;

/// Green, red and blue are kept for choices.
pub const COLOURS: [Style; 2] = [BOLD.fg(Color::Magenta), BOLD.fg(Color::Cyan)];

fn selected(picked: Picked) -> Option<Square> {
    if let Some(PlayAct::Square(square)) = picked.piece {
        Some(square)
    } else {
        None
    }
}

/// The legal steps that agree with a card and a piece, as far as those are chosen.
fn steps(
    scene: &Scene,
    card: Option<Card>,
    piece: Option<Square>,
) -> impl Iterator<Item = (Action, Square)> {
    let steps = scene
        .legal
        .iter()
        .filter_map(|&action| Some((action, action.squares()?)));
    let agreeing = steps.filter(move |(action, (from, _))| {
        card.is_none_or(|c| c == action.card) && piece.is_none_or(|p| p == *from)
    });
    agreeing.map(|(action, (_, to))| (action, to))
}

pub fn wanted(picked: Picked, scene: &Scene) -> String {
    match (picked.ambiguous, selected(picked), picked.card) {
        _ if steps(scene, None, None).next().is_none() => {
            "you have no move. Choose the card to give up.".into()
        }
        (Some(to), ..) => format!("both cards reach {to}. Which one?"),
        (_, None, None) => "choose a piece or a card. Take their master or their temple.".into(),
        (_, None, Some(card)) => format!("choose the piece to move with {card}."),
        (_, Some(from), _) => format!("choose where {from} goes."),
    }
}

/// The square at a row and column of the screen.
fn square_at(position: &Position, flipped: bool, (row, column): Cell) -> Option<Square> {
    let last = i32::from(position.size.get()) - 1;
    let (row, column) = if flipped {
        (last - row, last - column)
    } else {
        (row, column)
    };
    position
        .size
        .at(row.try_into().ok()?, column.try_into().ok()?)
}

pub fn key(cx: &Context<'_>, scene: &Scene, key: KeyCode, heading: Option<Cell>) -> Option<Keyed> {
    let (position, last) = (&scene.position, i32::from(scene.position.size.get()) - 1);
    let hand = position.sides[position.turn].hand;
    Some(match (key, cx.play.cursor, heading) {
        (KeyCode::Char('1'), ..) => Keyed::Act(PlayAct::Card(hand[0])),
        (KeyCode::Char('2'), ..) => Keyed::Act(PlayAct::Card(hand[1])),
        (KeyCode::Char('v'), ..) => Keyed::Act(PlayAct::Flip),
        (KeyCode::Enter | KeyCode::Char(' '), Some(cursor), _) => Keyed::Act(PlayAct::Square(
            square_at(position, cx.play.flipped, cursor)?,
        )),
        (_, Some((row, column)), Some((down, right))) => {
            Keyed::Cursor(((row + down).clamp(0, last), (column + right).clamp(0, last)))
        }
        // The cursor first shows on the temple of the side that is to move.
        (KeyCode::Enter, None, _) | (_, None, Some(_)) => Keyed::Cursor((
            if (position.turn == Seat::One) == cx.play.flipped {
                last
            } else {
                0
            },
            last / 2,
        )),
        _ => return None,
    })
}

pub fn pick_card(picked: Picked, scene: &Scene, card: Card) -> Picking {
    let piece = selected(picked);
    let answer = steps(scene, Some(card), piece)
        .find(|&(_, to)| Some(to) == picked.ambiguous)
        .map(|(action, _)| action);
    match answer.or(Some(Action::pass(card)).filter(|pass| scene.legal.contains(pass))) {
        Some(action) => Picking::Move(action.into()),
        None if picked.card == Some(card) => Picking::Picked(Picked {
            card: None,
            ..picked
        }),
        None if steps(scene, Some(card), piece).next().is_some() => Picking::Picked(Picked {
            card: Some(card),
            ..picked
        }),
        None if !scene.position.sides[scene.position.turn]
            .hand
            .contains(&card) =>
        {
            Picking::Invalid(format!("You do not hold {card}."))
        }
        None => Picking::Invalid(format!(
            "{card} has no step for {}.",
            piece.map_or("any piece".into(), |from| from.to_string())
        )),
    }
}

pub fn pick_square(picked: Picked, scene: &Scene, square: Square) -> Picking {
    let (piece, picked) = (
        selected(picked),
        Picked {
            ambiguous: None,
            ..picked
        },
    );
    let ways: Vec<_> = steps(scene, picked.card, piece)
        .filter(|&(_, to)| piece.is_some() && to == square)
        .collect();
    let is_ours = scene
        .position
        .piece(square)
        .is_some_and(|piece| piece.seat == scene.position.turn);
    let with = picked
        .card
        .map(|card| format!(" with {card}"))
        .unwrap_or_default();
    match (&ways[..], piece) {
        ([(only, _)], _) => Picking::Move((*only).into()),
        ([_, ..], _) => Picking::Picked(Picked {
            ambiguous: Some(square),
            ..picked
        }),
        _ if piece == Some(square) => Picking::Picked(Picked {
            piece: None,
            ..picked
        }),
        _ if steps(scene, picked.card, Some(square)).next().is_some() => Picking::Picked(Picked {
            piece: Some(PlayAct::Square(square)),
            ..picked
        }),
        _ if is_ours => Picking::Invalid(format!("The piece on {square} has no move{with}.")),
        (_, Some(from)) => Picking::Invalid(format!("{from} cannot reach {square}{with}.")),
        (_, None) => Picking::Invalid("Choose one of your own pieces first.".into()),
    }
}

/// A framed card is 13 by 7. Without room for frames, a card is its name over the four rows that steps can use.
#[derive(Clone, Copy)]
struct CardSize {
    w: i32,
    h: i32,
}

const FRAMED: CardSize = CardSize { w: 13, h: 7 };
const BARE: CardSize = CardSize { w: 10, h: 5 };

fn draw_card(
    canvas: &mut Canvas<'_>,
    area: Area,
    cx: &Context<'_>,
    scene: &Scene,
    card: Card,
    owner: Option<Seat>,
) {
    let (act, picked, turn) = (PlayAct::Card(card), cx.play.picked, scene.position.turn);
    let usable = scene.legal.iter().any(|action| action.card == card);
    let advised = cx
        .advice()
        .and_then(|action| Action::try_from(action).ok())
        .is_some_and(|action| action.card == card);
    let colour = COLOURS[owner.unwrap_or(turn)];
    let key = scene.position.sides[turn]
        .hand
        .iter()
        .position(|&held| held == card)
        .filter(|_| cx.active && usable);
    let (title, style) = match key {
        _ if picked.invalid == Some(act) => (format!("!{card}!"), solid(ALERT)),
        _ if picked.card == Some(card) => (format!("[{card}]"), solid(GREEN)),
        Some(index) if advised => (format!("{} {card}", index + 1), solid(GOLD)),
        Some(index) if canvas.hover == Some(&act.into()) => {
            (format!("{} {card}", index + 1), solid(colour))
        }
        Some(index) => (format!("{} {card}", index + 1), colour),
        None if usable => (card.to_string(), colour),
        None => (card.to_string(), PLAIN.add_modifier(Modifier::DIM)),
    };
    let ink = Style {
        add_modifier: style.add_modifier - Modifier::REVERSED,
        ..style
    };
    // The spare faces the side on turn, who takes it next.
    let faces_up = (owner.unwrap_or(turn) == Seat::Two) != cx.play.flipped;
    let middle = if area.h == FRAMED.h {
        area.centre(1, 1)
    } else {
        Area::new(area.x + 4, area.y + 2 + i32::from(faces_up), 1, 1)
    };
    let body = if area.h == FRAMED.h {
        area.inset(1, 1)
    } else {
        area.below(1)
    };
    if area.h == FRAMED.h {
        canvas.frame(area, "", ink);
    }
    canvas.centred(area.row(0), &title, style);
    let sign = if faces_up { 1 } else { -1 };
    for (y, right) in (body.y..body.bottom()).flat_map(|y| (-2..=2).map(move |right| (y, right))) {
        let step = ((y - middle.y) as i8 * sign, right as i8 * sign);
        let (symbol, style) = match step {
            (0, 0) => ("○", ink),
            _ if card.pattern().contains(&step) => ("■", ink),
            _ => ("·", FAINT),
        };
        canvas.put(middle.x + 2 * right, y, symbol, style);
    }
    if owner.is_none() {
        canvas.centred(
            area.row(if area.h == FRAMED.h {
                area.h - 1
            } else {
                area.h
            }),
            " spare ",
            FAINT,
        );
    }
    canvas.hit(area, act.into());
}

/// With an even number of rows, the lower of the middle two, which leaves a piece room for its head.
fn middle(cell: Area) -> Area {
    Area {
        y: cell.y + cell.h / 2,
        ..cell.centre(1, 1)
    }
}

fn draw_piece(canvas: &mut Canvas<'_>, cell: Area, piece: Piece, style: Style) {
    let (letter, ascii) = (piece.symbol().to_string(), canvas.look.ascii);
    let middle = middle(cell);
    let rows: &[&str] = match (piece.master, cell.h >= 2 && !ascii) {
        _ if cell.w < 3 => &[],
        (true, true) => &["▄ █ ▄", "█████", "▀▀▀▀▀"],
        (false, true) => &["  ▄  ", " ▟█▙ ", " ▀▀▀ "],
        (true, false) => &[if ascii { "< >" } else { "███" }],
        (false, false) => &[if ascii { "   " } else { "▐ ▌" }],
    };
    for (y, row) in (middle.y - rows.len() as i32 / 2..cell.bottom()).zip(rows) {
        canvas.put(middle.x - row.chars().count() as i32 / 2, y, row, style);
    }
    canvas.put(
        middle.x,
        middle.y,
        &letter,
        if (ascii || cell.w < 3) && !piece.master {
            style
        } else {
            solid(style)
        },
    );
}

fn draw_square(
    canvas: &mut Canvas<'_>,
    cell: Area,
    cx: &Context<'_>,
    scene: &Scene,
    square: Square,
    has_cursor: bool,
) {
    let (position, picked, act) = (&scene.position, cx.play.picked, PlayAct::Square(square));
    let (chosen, piece) = (selected(picked), position.piece(square));
    let reachable = cx.active
        && (chosen.is_some() || picked.card.is_some())
        && steps(scene, picked.card, chosen).any(|(_, to)| to == square);
    let touches = |action: Option<Action>| {
        action
            .and_then(Action::squares)
            .is_some_and(|(from, to)| from == square || to == square)
    };
    let choice = match () {
        () if picked.invalid == Some(act) => Some(("!", "!", ALERT)),
        () if chosen == Some(square) => Some(("[", "]", GREEN)),
        () if picked.ambiguous == Some(square) => Some(("?", "?", BLUE)),
        () if reachable => Some(if piece.is_some() {
            ("×", "×", BLUE)
        } else {
            (" ", " ", BLUE)
        }),
        () => touches(cx.advice().and_then(|action| action.try_into().ok()))
            .then_some(("?", "?", GOLD)),
    };
    let temple = Seat::ALL
        .into_iter()
        .find(|&seat| position.size.temple(seat) == square);
    let middle = middle(cell);
    match (choice, piece) {
        (Some((.., colour)), _) => {
            canvas.fill(cell, " ", solid(colour));
            canvas.put(
                middle.x,
                middle.y,
                &piece.map_or('•', Piece::symbol).to_string(),
                solid(colour),
            );
        }
        (None, _) => {
            temple.into_iter().for_each(|seat| {
                canvas.fill(
                    cell,
                    "░",
                    Style {
                        add_modifier: Modifier::DIM,
                        ..COLOURS[seat]
                    },
                )
            });
            match piece {
                Some(piece) => draw_piece(canvas, cell, piece, COLOURS[piece.seat]),
                None if cell.w < 3 && temple.is_none() => canvas.fill(middle, "·", FAINT),
                None => {}
            }
        }
    }
    let marks = match choice {
        _ if has_cursor => Some(("▸", "◂", solid(ACCENT))),
        Some((left, right, colour)) => Some((left, right, solid(colour))),
        None => touches(scene.last).then_some(("»", "«", GOLD)),
    };
    if let Some((left, right, style)) = marks {
        // The last move and the cursor sit on the lines of a narrow cell, to leave its piece whole.
        let outside = i32::from(cell.w == 3 && (choice.is_none() || has_cursor));
        if cell.w >= 3 {
            canvas.put(cell.x - outside, middle.y, left, style);
        }
        canvas.put(cell.right() - 1 + outside, middle.y, right, style);
    }
    canvas.hit(cell, act.into());
}

pub fn draw(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, scene: &Scene) {
    let (position, flipped) = (&scene.position, cx.play.flipped);
    let side = i32::from(position.size.get());
    let card = if area.h >= 3 * FRAMED.h + 4 && area.w >= 2 * FRAMED.w + 2 * side + 5 {
        FRAMED
    } else {
        BARE
    };
    let hand_width = 2 * card.w + 1;
    // The hands go above and below the board, unless only a column beside it leaves room for its lines.
    let stacked = Grid::fit(side, area.right_of(area.x + card.w + 2).inset(0, card.h));
    let beside = Grid::fit(side, area.right_of(area.x + hand_width + 1));
    let is_stacked = stacked.pitch >= beside.pitch.min(2) && stacked.area.h + 2 * card.h <= area.h;
    let mut grid = if is_stacked { stacked } else { beside };
    let left = if is_stacked { card.w + 1 } else { hand_width };
    grid.area.x = area.centre(left + grid.area.w, 1).x + left;
    let column = Area::new(grid.area.x - left, 0, left, 0);
    let span = if is_stacked {
        grid.area.inset(0, -card.h)
    } else {
        area.centre(1, grid.area.h.max(3 * card.h + 4).min(area.h))
    };
    let hand_x = if is_stacked {
        grid.area.right_of(grid.area.x + 3).centre(hand_width, 1).x
    } else {
        column.x
    };

    let label = |cell, name: &dyn Fn(Square) -> String| {
        square_at(position, flipped, cell)
            .map(name)
            .unwrap_or_default()
    };
    grid.draw(
        canvas,
        |row| label((row, 0), &|square| (square.rank() + 1).to_string()),
        |column| label((0, column), &|square| square.file_letter().into()),
    );
    for cell in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        if let Some(square) = square_at(position, flipped, cell) {
            draw_square(
                canvas,
                grid.cell(cell.0, cell.1),
                cx,
                scene,
                square,
                cx.play.cursor == Some(cell),
            );
        }
    }
    for seat in Seat::ALL {
        let y = if (seat == Seat::One) != flipped {
            span.y
        } else {
            span.bottom() - card.h
        };
        for (x, held) in [hand_x, hand_x + card.w + 1]
            .into_iter()
            .zip(position.sides[seat].hand)
        {
            draw_card(
                canvas,
                Area::new(x, y, card.w, card.h),
                cx,
                scene,
                held,
                Some(seat),
            );
        }
    }
    draw_card(
        canvas,
        Area {
            y: span.y,
            h: span.h,
            ..column
        }
        .centre(card.w, card.h),
        cx,
        scene,
        position.spare,
        None,
    );
}
