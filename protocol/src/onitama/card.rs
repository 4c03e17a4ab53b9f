use crate::Seat;

word_enum! {
    /// The sixteen movement cards, in alphabetical order.
    Card, "a card" {
        Boar = "boar",
        Cobra = "cobra",
        Crab = "crab",
        Crane = "crane",
        Dragon = "dragon",
        Eel = "eel",
        Elephant = "elephant",
        Frog = "frog",
        Goose = "goose",
        Horse = "horse",
        Mantis = "mantis",
        Monkey = "monkey",
        Ox = "ox",
        Rabbit = "rabbit",
        Rooster = "rooster",
        Tiger = "tiger",
    }
}

impl Card {
    /// The printed steps as (row, column) from the bottom seat: row -1 is forward, column +1 is right.
    pub const fn pattern(self) -> &'static [(i8, i8)] {
        match self {
            Self::Boar => &[(-1, 0), (0, -1), (0, 1)],
            Self::Cobra => &[(-1, 1), (0, -1), (1, 1)],
            Self::Crab => &[(-1, 0), (0, -2), (0, 2)],
            Self::Crane => &[(-1, 0), (1, -1), (1, 1)],
            Self::Dragon => &[(-1, -2), (-1, 2), (1, -1), (1, 1)],
            Self::Eel => &[(-1, -1), (0, 1), (1, -1)],
            Self::Elephant => &[(-1, -1), (-1, 1), (0, -1), (0, 1)],
            Self::Frog => &[(-1, -1), (0, -2), (1, 1)],
            Self::Goose => &[(-1, -1), (0, -1), (0, 1), (1, 1)],
            Self::Horse => &[(-1, 0), (0, -1), (1, 0)],
            Self::Mantis => &[(-1, -1), (-1, 1), (1, 0)],
            Self::Monkey => &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
            Self::Ox => &[(-1, 0), (0, 1), (1, 0)],
            Self::Rabbit => &[(-1, 1), (0, 2), (1, -1)],
            Self::Rooster => &[(-1, 1), (0, -1), (0, 1), (1, -1)],
            Self::Tiger => &[(-2, 0), (1, 0)],
        }
    }

    /// The steps as (row, column) on a board drawn with player 1 at the top, when `seat` holds the card.
    pub fn steps(self, seat: Seat) -> impl Iterator<Item = (i8, i8)> {
        let sign = [-1, 1][seat];
        self.pattern()
            .iter()
            .map(move |&(row, column)| (row * sign, column * sign))
    }

    /// Who starts a dealt game when this card is the spare: player 1 for a blue stamp, player 2 for a red one.
    pub const fn starter(self) -> Seat {
        match self {
            Self::Crab
            | Self::Crane
            | Self::Eel
            | Self::Goose
            | Self::Monkey
            | Self::Ox
            | Self::Rabbit
            | Self::Tiger => Seat::One,
            _ => Seat::Two,
        }
    }
}
