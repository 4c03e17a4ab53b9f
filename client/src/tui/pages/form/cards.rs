//! Chooses Onitama's cards by their pictures, for the form.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Seat,
    onitama::{Card, Cards},
};

use super::{FormMessage, SharedChoices};
use crate::tui::{
    boards::{SMALL_CARD, Spot, draw_card},
    pages::{
        context::Context,
        intent::{Intent, Intents, Message, WrongPage},
        page::{Page, Scroll},
    },
    widgets::{Area, Button, Canvas, KeyHint, draw_buttons},
};

/// As many as fit the narrowest screen.
const COLUMNS: usize = 7;

pub struct CardPicker {
    choices: SharedChoices,
    deck: Vec<Card>,
    /// In the order of choosing.
    picked: Vec<Card>,
    cursor: usize,
}

impl CardPicker {
    pub fn new(choices: SharedChoices) -> Self {
        let deck: Vec<Card> = choices.borrow().variant().cards().collect();
        let mut picked = choices
            .borrow()
            .cards()
            .map_or(Vec::new(), |it| it.list().into());
        picked.retain(|card| deck.contains(card));
        Self {
            choices,
            deck,
            picked,
            cursor: 0,
        }
    }

    fn buttons(&self) -> [Button<Intent>; 2] {
        let usable = |cards: Cards| cards.check().is_ok();
        [
            Button::new("o Deal in order", FormMessage::DealInOrder)
                .enabled(usable(Cards::InOrder(self.picked.clone()))),
            Button::new("r Deal at random", FormMessage::DealAtRandom)
                .enabled(usable(Cards::Pool(self.picked.clone()))),
        ]
    }

    /// Whose a picked card would be, and that in words.
    fn role(&self, card: Card) -> Option<(Option<Seat>, &'static str)> {
        Some(match self.picked.iter().position(|&it| it == card)? {
            _ if self.picked.len() > Cards::IN_PLAY => (None, "pool"),
            0 | 1 => (Some(Seat::One), "Player 1"),
            2 | 3 => (Some(Seat::Two), "Player 2"),
            _ => (None, "spare"),
        })
    }

    fn toggle(&mut self, card: Card) {
        self.cursor = self
            .deck
            .iter()
            .position(|&it| it == card)
            .unwrap_or(self.cursor);
        if self.picked.contains(&card) {
            self.picked.retain(|&it| it != card);
        } else {
            self.picked.push(card);
        }
    }

    fn move_cursor(&mut self, step: isize) {
        self.cursor = self
            .cursor
            .checked_add_signed(step)
            .unwrap_or(self.cursor)
            .min(self.deck.len() - 1);
    }
}

impl Page for CardPicker {
    fn title(&self, _cx: &Context) -> String {
        "Choose the cards".into()
    }

    fn key_hints(&self, _cx: &Context) -> Vec<KeyHint<Intent>> {
        vec![
            KeyHint::new("↑↓←→", "move"),
            KeyHint::new("Enter", "take or put back"),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, _cx: &Context) {
        let theme = canvas.theme;
        let (w, h) = (SMALL_CARD.w + 1, SMALL_CARD.h + 1);
        let room = area
            .with_height(area.h - 1)
            .centre(w * COLUMNS as i32, area.h - 1);
        let (rows, shown) = (self.deck.len().div_ceil(COLUMNS) as i32, room.h / h);
        let first = ((self.cursor / COLUMNS) as i32 - shown / 2)
            .min(rows - shown)
            .max(0);
        for (index, &card) in self.deck.iter().enumerate() {
            let (row, column) = ((index / COLUMNS) as i32 - first, (index % COLUMNS) as i32);
            if !(0..shown).contains(&row) {
                continue;
            }
            let place = Area::new(room.x + column * w, room.y + row * h, SMALL_CARD.w, h);
            let role = self.role(card);
            let style = match role {
                Some((Some(seat), _)) => theme.onitama[seat],
                Some((None, _)) => theme.good,
                None => theme.plain,
            };
            let picture = place.with_height(SMALL_CARD.h);
            canvas.nested(Intent::from, |canvas| {
                draw_card(canvas, picture, card, style, role.is_some())
            });
            canvas.centred(place.foot(1), role.map_or("", |(_, words)| words), style);
            if index == self.cursor {
                canvas.put(place.x - 1, place.y, "▸", theme.accent);
                canvas.put(place.right(), place.y, "◂", theme.accent);
            }
        }
        if first + shown < rows {
            canvas.put(room.right(), room.bottom() - 1, "↓", theme.accent);
        }
        let (line, buttons) = (area.foot(1), self.buttons());
        let text = format!(
            "{} taken. Take five, or more for a pool.",
            self.picked.len()
        );
        canvas.put(line.x + 1, line.y, &text, theme.strong);
        let wide: i32 = buttons.iter().map(Button::width).sum();
        draw_buttons(canvas, line.right_of(line.right() - wide), &buttons, None);
    }

    fn key(&mut self, key: KeyCode, _cx: &Context, out: &mut Intents) {
        match key {
            KeyCode::Left => self.move_cursor(-1),
            KeyCode::Right => self.move_cursor(1),
            KeyCode::Up => self.move_cursor(-(COLUMNS as isize)),
            KeyCode::Down => self.move_cursor(COLUMNS as isize),
            KeyCode::Enter | KeyCode::Char(' ') => self.toggle(self.deck[self.cursor]),
            KeyCode::Char('o' | 'O') => out.push(FormMessage::DealInOrder),
            KeyCode::Char('r' | 'R') => out.push(FormMessage::DealAtRandom),
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => out.push(Intent::Back),
            _ => {}
        }
    }

    fn scroll(&mut self, scroll: Scroll, cx: &Context, out: &mut Intents) {
        let key = match scroll {
            Scroll::Up => KeyCode::Up,
            Scroll::Down => KeyCode::Down,
        };
        self.key(key, cx, out);
    }

    fn update(
        &mut self,
        message: Message,
        _cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        let cards = match message {
            Message::Pick(Spot::Card(card)) => {
                self.toggle(card);
                return Ok(());
            }
            Message::Form(FormMessage::DealInOrder) => Cards::InOrder(self.picked.clone()),
            Message::Form(FormMessage::DealAtRandom) => Cards::Pool(self.picked.clone()),
            _ => return Err(WrongPage),
        };
        match cards.check() {
            Ok(()) => {
                self.choices.borrow_mut().choose_cards(cards);
                out.push(Intent::Back);
            }
            Err(why) => out.warn(format!("Sorry, {why}.")),
        }
        Ok(())
    }
}
