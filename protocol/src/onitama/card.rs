use crate::Seat;

word_enum! {
    /// The movement cards, sixteen of the game and sixteen of Sensei's Path, in alphabetical order.
    Card, "a card" {
        /// One step forward, or forward and left, or back and right.
        Bear = "bear",
        /// One step forward, left or right.
        Boar = "boar",
        /// One step left, or diagonally to the right, forward or back.
        Cobra = "cobra",
        /// One step forward, or two to either side.
        Crab = "crab",
        /// One step forward, or diagonally back to either side.
        Crane = "crane",
        /// One step left, straight or diagonally.
        Dog = "dog",
        /// One forward and two to either side, or one step diagonally back.
        Dragon = "dragon",
        /// One step right, or diagonally to the left, forward or back.
        Eel = "eel",
        /// One step to either side, or diagonally forward.
        Elephant = "elephant",
        /// One step right, straight or diagonally.
        Fox = "fox",
        /// Two steps left, or one forward and left, or one back and right.
        Frog = "frog",
        /// One forward and two to either side, or one step back.
        Giraffe = "giraffe",
        /// One step to either side, or forward and left, or back and right.
        Goose = "goose",
        /// One step forward, back or left.
        Horse = "horse",
        /// One step forward, or back and right, or one forward and two left.
        Iguana = "iguana",
        /// Two forward and one to either side, or two steps back.
        Kirin = "kirin",
        /// One step back, or diagonally forward to either side.
        Mantis = "mantis",
        /// One step along any diagonal.
        Monkey = "monkey",
        /// One step forward, or right, or back and left.
        Mouse = "mouse",
        /// Two steps right, or one forward and left, or one back and right.
        Otter = "otter",
        /// One step forward, back or right.
        Ox = "ox",
        /// One step forward, or forward and right, or back and left.
        Panda = "panda",
        /// One step diagonally forward, or two to either side.
        Phoenix = "phoenix",
        /// Two steps right, or one forward and right, or one back and left.
        Rabbit = "rabbit",
        /// One step forward, or left, or back and right.
        Rat = "rat",
        /// One step to either side, or forward and right, or back and left.
        Rooster = "rooster",
        /// Two steps left, or one forward and right, or one back and left.
        Sable = "sable",
        /// One step forward, or back and left, or two steps right.
        Seasnake = "seasnake",
        /// One step forward, or back and left, or one forward and two right.
        Tanuki = "tanuki",
        /// Two steps forward, or one back.
        Tiger = "tiger",
        /// Two steps to either side, or one diagonally back.
        Turtle = "turtle",
        /// One step forward, or back and right, or two steps left.
        Viper = "viper",
    }
}

impl Card {
    /// The printed steps as (row, column) from the bottom seat: row -1 is forward, column +1 is right.
    pub const fn pattern(self) -> &'static [(i8, i8)] {
        match self {
            Self::Bear => &[(-1, -1), (-1, 0), (1, 1)],
            Self::Boar => &[(-1, 0), (0, -1), (0, 1)],
            Self::Cobra => &[(-1, 1), (0, -1), (1, 1)],
            Self::Crab => &[(-1, 0), (0, -2), (0, 2)],
            Self::Crane => &[(-1, 0), (1, -1), (1, 1)],
            Self::Dog => &[(-1, -1), (0, -1), (1, -1)],
            Self::Dragon => &[(-1, -2), (-1, 2), (1, -1), (1, 1)],
            Self::Eel => &[(-1, -1), (0, 1), (1, -1)],
            Self::Elephant => &[(-1, -1), (-1, 1), (0, -1), (0, 1)],
            Self::Fox => &[(-1, 1), (0, 1), (1, 1)],
            Self::Frog => &[(-1, -1), (0, -2), (1, 1)],
            Self::Giraffe => &[(-1, -2), (-1, 2), (1, 0)],
            Self::Goose => &[(-1, -1), (0, -1), (0, 1), (1, 1)],
            Self::Horse => &[(-1, 0), (0, -1), (1, 0)],
            Self::Iguana => &[(-1, -2), (-1, 0), (1, 1)],
            Self::Kirin => &[(-2, -1), (-2, 1), (2, 0)],
            Self::Mantis => &[(-1, -1), (-1, 1), (1, 0)],
            Self::Monkey => &[(-1, -1), (-1, 1), (1, -1), (1, 1)],
            Self::Mouse => &[(-1, 0), (0, 1), (1, -1)],
            Self::Otter => &[(-1, -1), (0, 2), (1, 1)],
            Self::Ox => &[(-1, 0), (0, 1), (1, 0)],
            Self::Panda => &[(-1, 0), (-1, 1), (1, -1)],
            Self::Phoenix => &[(-1, -1), (-1, 1), (0, -2), (0, 2)],
            Self::Rabbit => &[(-1, 1), (0, 2), (1, -1)],
            Self::Rat => &[(-1, 0), (0, -1), (1, 1)],
            Self::Rooster => &[(-1, 1), (0, -1), (0, 1), (1, -1)],
            Self::Sable => &[(-1, 1), (0, -2), (1, -1)],
            Self::Seasnake => &[(-1, 0), (0, 2), (1, -1)],
            Self::Tanuki => &[(-1, 0), (-1, 2), (1, -1)],
            Self::Tiger => &[(-2, 0), (1, 0)],
            Self::Turtle => &[(0, -2), (0, 2), (1, -1), (1, 1)],
            Self::Viper => &[(-1, 0), (0, -2), (1, 1)],
        }
    }

    /// The steps as (row, column) on a board drawn with player 1 at the top, when `seat` holds the card.
    pub fn steps(self, seat: Seat) -> impl Iterator<Item = (i8, i8)> {
        let sign = [-1, 1][seat];
        self.pattern()
            .iter()
            .map(move |&(row, column)| (row * sign, column * sign))
    }

    /// Whether it comes with the expansion Sensei's Path.
    pub const fn is_of_path(self) -> bool {
        matches!(
            self,
            Self::Bear
                | Self::Dog
                | Self::Fox
                | Self::Giraffe
                | Self::Iguana
                | Self::Kirin
                | Self::Mouse
                | Self::Otter
                | Self::Panda
                | Self::Phoenix
                | Self::Rat
                | Self::Sable
                | Self::Seasnake
                | Self::Tanuki
                | Self::Turtle
                | Self::Viper
        )
    }

    /// Who starts a dealt game when this card is the spare: player 1 for a blue stamp, player 2 for a red one.
    pub const fn starter(self) -> Seat {
        match self {
            Self::Bear
            | Self::Crab
            | Self::Crane
            | Self::Dog
            | Self::Eel
            | Self::Giraffe
            | Self::Goose
            | Self::Monkey
            | Self::Mouse
            | Self::Ox
            | Self::Phoenix
            | Self::Rabbit
            | Self::Sable
            | Self::Seasnake
            | Self::Tanuki
            | Self::Tiger => Seat::One,
            _ => Seat::Two,
        }
    }
}
