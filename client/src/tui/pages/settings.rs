//! The palette, the names of points, motion and the bell.

use parlor_protocol::morris::Naming;

use super::{context::Context, intent::Intent, lessons, menu_page::MenuContent};
use crate::{
    home::{Settings, Shade},
    tui::widgets::{Area, Button, Canvas, Menu, Row},
};

pub struct SettingsPage;

/// One setting, with its value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setting {
    Shade(Shade),
    ColourBlind(bool),
    Points(Naming),
    Motion(bool),
    Bell(bool),
}

impl Setting {
    pub fn apply(self, settings: &mut Settings) {
        match self {
            Self::Shade(shade) => settings.screen.shade = shade,
            Self::ColourBlind(on) => settings.screen.colour_blind = on,
            Self::Points(naming) => settings.screen.points = naming,
            Self::Motion(on) => settings.screen.motion = on,
            Self::Bell(on) => settings.bell = on,
        }
    }

    fn holds(self, settings: &Settings) -> bool {
        let mut changed = settings.clone();
        self.apply(&mut changed);
        changed == *settings
    }

    fn label(self) -> &'static str {
        match self {
            Self::Shade(Shade::Auto) => "as the terminal",
            Self::Shade(Shade::Dark) => "dark",
            Self::Shade(Shade::Light) => "light",
            Self::ColourBlind(false) => "standard",
            Self::ColourBlind(true) => "colour-blind",
            Self::Points(Naming::Coordinates) => "a7 to g1",
            Self::Points(Naming::Letters) => "a to x",
            Self::Motion(true) => "slide",
            Self::Motion(false) => "jump",
            Self::Bell(true) => "on",
            Self::Bell(false) => "off",
        }
    }
}

impl MenuContent for SettingsPage {
    fn title(&self, _cx: &Context) -> String {
        "Settings".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let button = |&it: &Setting| {
            Button::new(it.label(), Intent::Set(it)).current(it.holds(&cx.settings))
        };
        let row = |label, choices: &[Setting]| {
            vec![
                Row::Choices(label, choices.iter().map(button).collect()),
                Row::Gap,
            ]
        };
        let mut menu = Menu::single([
            row(
                "Theme",
                &[Shade::Auto, Shade::Dark, Shade::Light].map(Setting::Shade),
            ),
            row("Colours", &[false, true].map(Setting::ColourBlind)),
            row(
                "Points",
                &[Naming::Coordinates, Naming::Letters].map(Setting::Points),
            ),
            row("Moves", &[true, false].map(Setting::Motion)),
            row("Bell", &[true, false].map(Setting::Bell)),
        ]);
        menu.start = Some(Intent::Set(Setting::Shade(cx.settings.screen.shade)));
        menu
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, _cx: &Context) {
        canvas.inert(|canvas| lessons::draw_games(canvas, room));
    }
}
