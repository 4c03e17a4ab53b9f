use crate::Seat;

word_enum! {
    /// The sixteen movement cards, in alphabetical order.
    Card, "a card" {
        /// One step forward, left or right.
        Boar = "boar",
        /// One step left, or diagonally to the right, forward or back.
        Cobra = "cobra",
        /// One step forward, or two to either side.
        Crab = "crab",
        /// One step forward, or diagonally back to either side.
        Crane = "crane",
        /// One forward and two to either side, or one step diagonally back.
        Dragon = "dragon",
        /// One step right, or diagonally to the left, forward or back.
        Eel = "eel",
        /// One step to either side, or diagonally forward.
        Elephant = "elephant",
        /// Two steps left, or one forward and left, or one back and right.
        Frog = "frog",
        /// One step to either side, or forward and left, or back and right.
        Goose = "goose",
        /// One step forward, back or left.
        Horse = "horse",
        /// One step back, or diagonally forward to either side.
        Mantis = "mantis",
        /// One step along any diagonal.
        Monkey = "monkey",
        /// One step forward, back or right.
        Ox = "ox",
        /// Two steps right, or one forward and right, or one back and left.
        Rabbit = "rabbit",
        /// One step to either side, or forward and right, or back and left.
        Rooster = "rooster",
        /// Two steps forward, or one back.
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
