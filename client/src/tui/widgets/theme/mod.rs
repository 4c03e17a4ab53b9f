//! Every colour and style of the full screen, by what it means.

use anstyle::RgbColor;
use ratatui::style::{
    Color::{self, *},
    Modifier, Style,
};

/// How many colours the terminal is to get.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    None,
    /// The terminal's own 16, on its own background.
    Basic,
    /// The 256 of xterm.
    Indexed,
    True,
}

/// What a theme is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub ascii: bool,
    pub depth: Depth,
    pub light: bool,
    pub colour_blind: bool,
}

impl Look {
    /// One colour of the palette: as `0xRRGGBB` and among the 16, each for dark and then for light.
    fn pick(self, exact: [u32; 2], basic: [Color; 2]) -> Color {
        let side = usize::from(self.light);
        let [_, red, green, blue] = exact[side].to_be_bytes();
        match self.depth {
            Depth::None => Reset,
            Depth::Basic => basic[side],
            Depth::Indexed => Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0),
            Depth::True => Rgb(red, green, blue),
        }
    }
}

/// How things look. No other file names a colour or a text attribute.
#[derive(Debug, Clone)]
pub struct Theme {
    pub look: Look,
    /// Only ASCII characters reach the terminal.
    pub ascii: bool,

    /// The backgrounds: of the screen, of a card or a dialog on it, and of a button.
    pub page: Color,
    pub surface: Color,
    pub control: Color,

    pub plain: Style,
    pub strong: Style,
    /// Labels and remarks.
    pub faint: Style,
    /// Lines that only divide.
    pub rule: Style,
    /// Titles, keys, and whatever has the focus.
    pub accent: Style,
    /// Errors and danger.
    pub alert: Style,
    /// News and advice.
    pub notice: Style,
    /// A win, good health, and the current one of several choices.
    pub good: Style,
    /// A button that cannot be pressed.
    pub disabled: Style,
    /// Laid over a button that is under the mouse.
    pub hovered: Style,
    /// Black on white whatever the palette, for a camera to read.
    pub print: Style,

    /// A chosen piece or card.
    pub selected: Style,
    /// Where the chosen piece can go.
    pub reachable: Style,
    /// Each seat's men.
    pub morris: [Style; 2],
    /// Each seat's pieces and cards. Green, red and blue are kept for choices.
    pub onitama: [Style; 2],
    pub soldier: Style,

    pub highlights: Highlights,
    pub wood: Wood,
    /// Onitama's squares, in turn.
    pub tiles: [Color; 2],
    pub desert: Desert,
}

/// What a place on a board is filled with when it is marked. Every piece shows on each of them.
#[derive(Debug, Clone)]
pub struct Highlights {
    pub selected: Color,
    pub reachable: Color,
    pub danger: Color,
    pub last: Color,
    /// A hint, a premove, or the reach of an opposing piece.
    pub aside: Color,
}

/// The Morris board.
#[derive(Debug, Clone)]
pub struct Wood {
    pub face: Color,
    pub edge: Color,
    pub line: Color,
    pub label: Color,
    /// The letter on a man.
    pub engraving: Color,
}

/// The paints of Save the Tribe.
#[derive(Debug, Clone)]
pub struct Desert {
    pub sand: [Color; 2],
    pub dune: Color,
    pub rock: Color,
    pub stone: Color,
    pub dark: Color,
    pub white: Color,
    pub gold: Color,
    pub cloth: Color,
    pub steel: Color,
    pub skin: Color,
    pub water: Color,
    pub leaf: Color,
    pub violet: Color,
}

impl Theme {
    /// The dark palette in true colour, or no colour at all.
    #[cfg(test)]
    pub fn new(ascii: bool, colour: bool) -> Self {
        Self::of(Look {
            ascii,
            depth: if colour { Depth::True } else { Depth::None },
            light: false,
            colour_blind: false,
        })
    }

    pub fn of(look: Look) -> Self {
        let text = |exact, basic| Style::new().fg(look.pick(exact, basic));
        let bold = |exact, basic| text(exact, basic).add_modifier(Modifier::BOLD);
        let plain = text([0xdfe2e8, 0x23262d], [Reset; 2]);
        let mut disabled = text([0x666d7c, 0x9c9789], [DarkGray; 2]);
        if look.depth == Depth::None {
            disabled = disabled.add_modifier(Modifier::DIM);
        }
        let mut theme = Self {
            look,
            ascii: look.ascii,
            page: look.pick([0x15171c, 0xfaf7f0], [Reset; 2]),
            surface: look.pick([0x22252e, 0xeee9dc], [Reset; 2]),
            control: look.pick([0x343946, 0xddd6c4], [Reset; 2]),
            plain,
            strong: plain.add_modifier(Modifier::BOLD),
            faint: text([0x9aa1af, 0x5b5c61], [Gray, DarkGray]),
            rule: text([0x3f4452, 0xc9c1ae], [DarkGray; 2]),
            accent: bold([0xf0bb5e, 0x8a4a00], [LightYellow, Blue]),
            alert: bold([0xff8a8a, 0xb01c28], [LightRed, Red]),
            notice: bold([0x82d4e6, 0x005f78], [LightCyan, Magenta]),
            good: bold([0x74d48c, 0x0f6628], [LightGreen, Green]),
            disabled,
            hovered: Style::new().add_modifier(Modifier::BOLD | Modifier::UNDERLINED),
            print: match look.depth {
                Depth::None if !look.light => solid(plain),
                _ => text([0; 2], [Black; 2]).bg(look.pick([0xffffff; 2], [White; 2])),
            },
            selected: bold([0x74d48c, 0x0f6628], [LightGreen, Green]),
            reachable: bold([0x86bcff, 0x1650b0], [LightBlue, Blue]),
            morris: [
                bold([0x5fd68f, 0x12692f], [LightGreen, Green]),
                bold([0x78c4ff, 0x1c55c0], [LightBlue, Blue]),
            ],
            onitama: [
                bold([0xffc15e, 0x874400], [LightYellow, Black]),
                bold([0xd6b0ff, 0x6428b0], [LightMagenta, Magenta]),
            ],
            soldier: bold([0xff8a8a, 0xb01c28], [LightRed, Red]),
            highlights: Highlights {
                selected: look.pick([0x14692f, 0x9fe0ac], [Green, LightGreen]),
                reachable: look.pick([0x1f4f9f, 0xaccdfa], [Blue, LightBlue]),
                danger: look.pick([0x992028, 0xf8adad], [Red, LightRed]),
                last: look.pick([0x655a32, 0xfbee92], [Cyan, LightYellow]),
                aside: look.pick([0x653c78, 0xe9c8ee], [Gray, LightCyan]),
            },
            wood: Wood {
                face: look.pick([0x3b2b21, 0xedd5a6], [Black, White]),
                edge: look.pick([0x694a30, 0xbd9257], [DarkGray, Gray]),
                line: look.pick([0xa98a62, 0x86612f], [Gray, DarkGray]),
                label: look.pick([0xbfa480, 0x6e4d20], [Gray, DarkGray]),
                engraving: look.pick([0x16222b, 0xffffff], [Black, White]),
            },
            tiles: [
                look.pick([0x414858, 0xefe3c8], [DarkGray, White]),
                look.pick([0x323846, 0xdfcda6], [Black, Gray]),
            ],
            desert: Desert::of(look),
        };
        if look.colour_blind {
            theme.suit_colour_blindness();
        }
        theme
    }

    /// Nothing is told by red against green: the pairs differ along blue to yellow, or in brightness.
    fn suit_colour_blindness(&mut self) {
        let look = self.look;
        let bold = |exact, basic| self.strong.fg(look.pick(exact, basic));
        self.good = bold([0x7fd0ff, 0x005a9e], [LightCyan, Blue]);
        self.selected = self.good;
        self.alert = bold([0xff9d52, 0x962800], [LightRed, Red]);
        self.morris[0] = bold([0xffd866, 0x5e3200], [LightYellow, Black]);
        self.onitama[1] = bold([0xb4d2ff, 0x1c48c0], [White, Blue]);
        self.highlights.selected = look.pick([0x0a1410, 0xffffff], [Green, LightGreen]);
        self.highlights.danger = look.pick([0x8f3f00, 0xffb869], [Red, LightRed]);
    }

    /// Whether boards are pictures. With no colour or no block characters, they are typed.
    pub fn is_painted(&self) -> bool {
        !self.ascii && self.look.depth != Depth::None
    }

    /// The buttons that step through a game, three columns each: first, back, on, last.
    pub fn step_signs(&self) -> [&'static str; 4] {
        if self.ascii {
            ["|< ", " < ", " > ", " >|"]
        } else {
            [" « ", " ◂ ", " ▸ ", " » "]
        }
    }

    /// Whether cards and buttons have backgrounds of their own, and so need no outline.
    pub fn has_surfaces(&self) -> bool {
        matches!(self.look.depth, Depth::Indexed | Depth::True)
    }
}

impl Desert {
    fn of(look: Look) -> Self {
        let both = |exact, basic| look.pick([exact; 2], [basic; 2]);
        Self {
            sand: [
                look.pick([0xc39a5c, 0xefd59c], [Yellow, LightYellow]),
                look.pick([0xbb9154, 0xe8cb8d], [Yellow, LightYellow]),
            ],
            dune: look.pick([0xa37a41, 0xd0ac68], [DarkGray, Yellow]),
            rock: both(0x57402f, DarkGray),
            stone: both(0x80604a, DarkGray),
            dark: both(0x17110e, Black),
            white: both(0xfbf4e4, White),
            gold: look.pick([0xffdc4a, 0xffc61a], [LightYellow, Yellow]),
            cloth: both(0xb8202a, Red),
            steel: both(0x8d9bad, Gray),
            skin: both(0xf2bf9b, White),
            water: both(0x2b8fe0, LightBlue),
            leaf: both(0x2c7d3a, Green),
            violet: both(0x7d4bc2, Magenta),
        }
    }
}

/// The style as a solid tile. Reversing, unlike a background colour, survives `NO_COLOR`.
pub const fn solid(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED)
}

/// The colour of a style's text.
pub fn ink(style: Style) -> Color {
    style.fg.unwrap_or(Reset)
}

/// The colour `share` of the way from one to the other. Without true colour, it is the nearer one.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let (Rgb(r1, g1, b1), Rgb(r2, g2, b2)) = (from, to) else {
        return if share <= 0.5 { from } else { to };
    };
    let between =
        |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
    Rgb(between(r1, r2), between(g1, g2), between(b1, b2))
}

#[cfg(test)]
mod tests;
