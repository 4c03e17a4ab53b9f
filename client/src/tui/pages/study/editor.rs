//! Sets a position up: pieces are placed by clicking, and cards are chosen from the variant's.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Event, Request, Scene, Seat, StudyRequest, Variant, View,
    morris::{self, Point},
    onitama::{self, Card, Size, Square},
    study::Source,
};

use super::{
    board_input::BoardInput,
    frame::{self, StatusLine},
};
use crate::tui::{
    boards::{Diagram, Spot, board},
    pages::{
        context::Context,
        intent::{Intent, Intents, Message, WrongPage},
        page::Page,
        route::{Opening, Route},
    },
    widgets::{Area, Button, Canvas, KeyHint, draw_wrapped, lower},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum EditorMessage {
    Turn(Seat),
    /// One more man in this seat's hand, or one fewer.
    Hand(Seat, i8),
    Size(i8),
    /// Puts this card in place of the chosen one.
    Card(Card),
    Clear,
    Start,
    Done,
}

pub struct Editor {
    variant: Variant,
    /// It need not be a legal position until it is done.
    view: View,
    /// How it was before the first change, once there has been one.
    original: Option<View>,
    /// The card on the board that is to be replaced.
    chosen: Option<Card>,
    input: BoardInput,
}

/// A heading, and the buttons under it.
type Group = (String, Vec<Button<Intent>>);

impl Editor {
    pub fn new(variant: Variant, view: View, cx: &Context) -> Self {
        fn bare<P, A>(position: P) -> Scene<P, A> {
            let (last, legal) = (None, Vec::new());
            Scene {
                position,
                last,
                legal,
            }
        }
        let view = match view {
            View::Morris(scene) => View::Morris(bare(morris::Position {
                removing: false,
                ..scene.position
            })),
            View::Onitama(scene) => View::Onitama(bare(scene.position)),
            View::Tribe(scene) => View::Tribe(scene),
        };
        Self {
            variant,
            view,
            original: None,
            chosen: None,
            input: BoardInput::new(cx),
        }
    }

    fn groups(&self, cx: &Context) -> Vec<Group> {
        let sign = |seat| board(&self.view).badge(seat, &cx.theme).sign;
        let turn = |seat| {
            Button::new(
                format!("{} Player {seat}", sign(seat)),
                EditorMessage::Turn(seat),
            )
            .current(self.view.seat() == seat)
        };
        let steps = |message: &dyn Fn(i8) -> EditorMessage| {
            vec![
                Button::new(" - ", message(-1)),
                Button::new(" + ", message(1)),
            ]
        };
        let mut groups = vec![("To move".into(), Seat::ALL.map(turn).into())];
        match &self.view {
            View::Morris(scene) => groups.extend(Seat::ALL.map(|seat| {
                let heading = format!("{} in hand: {}", sign(seat), scene.position.hand[seat]);
                (heading, steps(&|change| EditorMessage::Hand(seat, change)))
            })),
            View::Onitama(scene) => {
                let card = |card| {
                    Button::new(card, EditorMessage::Card(card)).current(self.chosen == Some(card))
                };
                let heading = match self.chosen {
                    Some(chosen) => format!("In place of {chosen}"),
                    None => "Choose a card to change".into(),
                };
                let in_play = cards(&scene.position);
                let offered = Card::ALL.into_iter().filter(|card| {
                    let is_in_deck = self.variant.cards().any(|it| it == *card);
                    in_play.contains(card) || (self.chosen.is_some() && is_in_deck)
                });
                groups.push((heading, offered.map(card).collect()));
                groups.push((
                    format!("Size: {}", scene.position.size),
                    steps(&EditorMessage::Size),
                ));
            }
            View::Tribe(_) => {}
        }
        groups.push((
            "Board".into(),
            vec![
                Button::new("Clear", EditorMessage::Clear),
                Button::new("Start", EditorMessage::Start),
            ],
        ));
        groups
    }

    fn status(&self, cx: &Context) -> StatusLine {
        let text = "Click a place until it holds what you want.";
        StatusLine::new(text, cx.theme.strong).with("Analyse", EditorMessage::Done)
    }

    fn pick(&mut self, spot: Spot) {
        match (&mut self.view, spot) {
            (View::Morris(scene), Spot::Point(point)) => cycle_point(&mut scene.position, point),
            (View::Onitama(scene), Spot::Square(square)) => {
                cycle_square(&mut scene.position, square)
            }
            (View::Onitama(scene), Spot::Card(card)) => match self.chosen.take() {
                Some(chosen) => swap_cards(&mut scene.position, chosen, card),
                None => self.chosen = Some(card),
            },
            (View::Morris(_) | View::Onitama(_) | View::Tribe(_), _) => {}
        }
    }

    fn carry_out(&mut self, message: EditorMessage, out: &mut Intents) {
        match (message, &mut self.view) {
            (EditorMessage::Done, view) => out.send(StudyRequest::Open(Source::Moves {
                variant: self.variant,
                position: Some(view.position()),
                moves: Vec::new(),
            })),
            (EditorMessage::Card(card), _) => self.pick(Spot::Card(card)),
            (_, View::Morris(scene)) => edit_morris(&mut scene.position, message),
            (_, View::Onitama(scene)) => edit_onitama(&mut scene.position, message),
            (_, View::Tribe(_)) => {}
        }
    }
}

fn edit_morris(position: &mut morris::Position, message: EditorMessage) {
    let start = morris::Position::start(position.shape);
    match message {
        EditorMessage::Turn(seat) => position.turn = seat,
        EditorMessage::Hand(seat, change) => {
            let room = position
                .shape
                .men()
                .saturating_sub(position.men[seat].len() as u8);
            position.hand[seat] = position.hand[seat].saturating_add_signed(change).min(room);
        }
        EditorMessage::Clear => {
            *position = morris::Position {
                hand: [0; 2],
                ..start
            }
        }
        EditorMessage::Start => *position = start,
        EditorMessage::Size(_) | EditorMessage::Card(_) | EditorMessage::Done => {}
    }
}

/// Empty, player 1, player 2, and empty again. A man comes from the hand if the side has no other.
fn cycle_point(position: &mut morris::Position, point: Point) {
    let (owner, most) = (position.owner(point), position.shape.men());
    position.men = position.men.map(|men| men - point);
    let mut later = Seat::ALL.into_iter().filter(|&seat| Some(seat) > owner);
    if let Some(seat) = later.find(|&seat| position.men[seat].len() < most.into()) {
        position.men[seat] = position.men[seat] | point;
    }
    for seat in Seat::ALL {
        position.hand[seat] =
            position.hand[seat].min(most.saturating_sub(position.men[seat].len() as u8));
    }
}

fn cards(position: &onitama::Position) -> [Card; 5] {
    let [[a, b], [c, d]] = position.sides.each_ref().map(|side| side.hand);
    [a, b, c, d, position.spare]
}

fn edit_onitama(position: &mut onitama::Position, message: EditorMessage) {
    let (cards, turn) = (cards(position), position.turn);
    let start = |size| onitama::Position::start(size, cards, turn);
    match message {
        EditorMessage::Turn(seat) => position.turn = seat,
        EditorMessage::Size(change) => {
            if let Ok(size) = Size::try_from(position.size.get().saturating_add_signed(2 * change))
            {
                *position = start(size);
            }
        }
        EditorMessage::Start => *position = start(position.size),
        EditorMessage::Clear => {
            for side in &mut position.sides {
                side.master = None;
                side.monks.clear();
            }
        }
        EditorMessage::Hand(..) | EditorMessage::Card(_) | EditorMessage::Done => {}
    }
}

/// Empty, each side's monk, the master of each side that has none, and empty again.
fn cycle_square(position: &mut onitama::Position, square: Square) {
    let held = position
        .piece(square)
        .map(|piece| (piece.master, piece.seat));
    for side in &mut position.sides {
        side.master.take_if(|master| *master == square);
        side.monks.retain(|&monk| monk != square);
    }
    let kinds = [false, true]
        .into_iter()
        .flat_map(|master| Seat::ALL.map(|seat| (master, seat)));
    let mut later = kinds.filter(|&kind| Some(kind) > held);
    match later.find(|&(master, seat)| !master || position.sides[seat].master.is_none()) {
        Some((true, seat)) => position.sides[seat].master = Some(square),
        Some((false, seat)) => position.sides[seat].monks.push(square),
        None => {}
    }
}

/// Puts `new` where `old` is. If both are in play, they change places.
fn swap_cards(position: &mut onitama::Position, old: Card, new: Card) {
    let other = |card: Card| match card {
        _ if card == old => new,
        _ if card == new => old,
        _ => card,
    };
    for side in &mut position.sides {
        side.hand = side.hand.map(other);
        side.hand.sort();
    }
    position.spare = other(position.spare);
}

impl Page for Editor {
    fn title(&self, _cx: &Context) -> String {
        format!("Set up · {}", self.variant.title())
    }

    fn key_hints(&self, _cx: &Context) -> Vec<KeyHint<Intent>> {
        vec![
            KeyHint::new("↑↓←→", "move"),
            KeyHint::new("Enter", "change"),
            KeyHint::new("Tab", "buttons"),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let (view, focus) = (&self.view, self.input.focus.as_ref());
        let mut marks = self.input.chooser.marks(view);
        marks.selection.card = self.chosen;
        let mut panel = frame::draw(
            canvas,
            area,
            &Diagram { view, marks },
            &self.status(cx),
            focus,
        );
        for (heading, buttons) in self.groups(cx) {
            canvas.heading(panel, &heading);
            panel = draw_wrapped(canvas, panel.below(1), &buttons, focus, 1).below(1);
        }
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        if key == KeyCode::Esc && self.chosen.take().is_some() {
            return;
        }
        let mut buttons = self.status(cx).buttons;
        buttons.extend(self.groups(cx).into_iter().flat_map(|(_, buttons)| buttons));
        if let Some(spot) = self.input.key(lower(key), &self.view, &buttons, out) {
            self.pick(spot);
        }
    }

    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {
        self.input.clicked();
    }

    fn update(
        &mut self,
        message: Message,
        _cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        self.original.get_or_insert_with(|| self.view.clone());
        match message {
            Message::Pick(spot) => self.pick(spot),
            Message::Editor(message) => self.carry_out(message, out),
            _ => return Err(WrongPage),
        }
        Ok(())
    }

    fn has_unsaved_work(&self) -> bool {
        self.original.as_ref().is_some_and(|it| *it != self.view)
    }

    /// The server says what is wrong with a position, and the editor stays open to mend it.
    fn reply(&mut self, request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        if let (Request::Study(StudyRequest::Open(source)), Event::Study(_)) = (request, reply) {
            out.push(Route::Analysis(Opening::new(source.clone(), 0)));
        }
    }
}
