//! The palette, motion and the bell.

use super::{
    context::Context,
    intent::{Intent, Outbox, PageMessage},
    lessons,
    menu_page::MenuContent,
};
use crate::{
    home::{Preferences, Shade},
    tui::widgets::{Area, Button, Canvas, Menu, Row},
};

pub struct Settings;

/// One button's wish. Each differs from every other, as a menu's focus needs.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Choice {
    Shade(Shade),
    ColourBlind(bool),
    Motion(bool),
    Bell(bool),
}

impl Choice {
    /// What brings it about, if it does not hold already.
    fn intent(self, cx: &Context) -> Option<Intent> {
        let now = cx.preferences;
        let wanted = match self {
            Self::Shade(shade) => Preferences { shade, ..now },
            Self::ColourBlind(colour_blind) => Preferences {
                colour_blind,
                ..now
            },
            Self::Motion(motion) => Preferences { motion, ..now },
            Self::Bell(on) => return (on != cx.bell).then_some(Intent::ToggleBell),
        };
        (wanted != now).then_some(Intent::Prefer(wanted))
    }
}

impl MenuContent for Settings {
    fn title(&self, _cx: &Context) -> String {
        "Settings".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let row = |label, choices: &[(&str, Choice)]| {
            let button = |&(name, choice): &(&str, Choice)| {
                Button::new(name, Intent::page(choice)).current(choice.intent(cx).is_none())
            };
            vec![
                Row::Choices(label, choices.iter().map(button).collect()),
                Row::Gap,
            ]
        };
        let shades = [
            ("as the terminal", Shade::Auto),
            ("dark", Shade::Dark),
            ("light", Shade::Light),
        ];
        let mut menu = Menu::single([
            row(
                "Theme",
                &shades.map(|(name, shade)| (name, Choice::Shade(shade))),
            ),
            row(
                "Colours",
                &[
                    ("standard", Choice::ColourBlind(false)),
                    ("colour-blind", Choice::ColourBlind(true)),
                ],
            ),
            row(
                "Moves",
                &[
                    ("slide", Choice::Motion(true)),
                    ("jump", Choice::Motion(false)),
                ],
            ),
            row(
                "Bell",
                &[("on", Choice::Bell(true)), ("off", Choice::Bell(false))],
            ),
        ]);
        menu.start = Some(Intent::page(Choice::Shade(cx.preferences.shade)));
        menu
    }

    fn update(&mut self, message: &PageMessage, cx: &Context, out: &mut Outbox) {
        if let Some(intent) = message.get().and_then(|choice: &Choice| choice.intent(cx)) {
            out.push(intent);
        }
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, _cx: &Context) {
        canvas.inert(|canvas| lessons::draw_games(canvas, room));
    }
}
