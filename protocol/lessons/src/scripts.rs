//! What each lesson says and plays. No text names a colour or a key, since those differ between clients.

use Beat::*;
use parlor_protocol::{Game, Variant};

/// A beat with no text keeps the one before.
#[derive(Clone, Copy)]
#[cfg_attr(
    not(test),
    expect(
        dead_code,
        reason = "the test that makes the positions reads the notation"
    )
)]
pub enum Beat {
    /// Starts again from this position.
    Begin(&'static str),
    Say(&'static str),
    /// The text, and the action that it asks for.
    Ask(&'static str, &'static str),
    /// The text, and the action that the learner is to find.
    Quiz(&'static str, &'static str),
    /// The opponent's action.
    Reply(&'static str),
}

pub fn of(variant: Variant) -> &'static [Beat] {
    match variant.game() {
        Game::Morris => MORRIS,
        Game::Onitama => ONITAMA,
        Game::Tribe if variant == Variant::Expedition => EXPEDITION,
        Game::Tribe => TRIBE,
    }
}

const MORRIS: &[Beat] = &[
    Ask(
        "Each side has six men. First you take turns to put them on empty points. Put one on the top left corner.",
        "put a",
    ),
    Reply("put e"),
    Ask(
        "Three of your men along one line are a mill. Put a second man on the top line.",
        "put b",
    ),
    Reply("put l"),
    Quiz(
        "Your opponent has not blocked the line. Close the mill!",
        "put c",
    ),
    Ask(
        "Each mill takes one opposing man off the board. Remove the marked one.",
        "remove e",
    ),
    Reply("put k"),
    Quiz(
        "Now your opponent has two in a line, and threatens a mill. Block it.",
        "put m",
    ),
    Say("Well blocked. So it goes on until all twelve men are put. Let us skip ahead."),
    Begin("##..@..#.#@...@@ 1 0 0"),
    Ask(
        "Now a turn slides one man along a line, to the next point. Slide the man on the right up into the corner.",
        "move j c",
    ),
    Ask("A mill again, so remove a man.", "remove e"),
    Reply("move k l"),
    Ask(
        "A mill counts again each time that it is closed. Open yours: slide that man back down.",
        "move c j",
    ),
    Reply("move l k"),
    Quiz(
        "Your opponent is down to three men, and cannot stop you. Close the mill.",
        "move j c",
    ),
    Ask("Remove a man.", "remove k"),
    Say("You win! A side loses with only two men left, or when none of its men can move."),
    Say(
        "Nine Men's Morris adds a third square. There, men in a mill are taken last, and a side with three men may fly to any point.",
    ),
];

const ONITAMA: &[Beat] = &[
    Begin("xxXxx/...../...../...../yyYyy 2 crab,horse mantis,rooster dragon"),
    Say(
        "You have the bottom row: four monks, and the master in the middle. They all move alike, as your two cards allow.",
    ),
    Ask(
        "A card's centre is the piece, and its marks are where it may land. Mantis steps diagonally forward. Move b1 to c2.",
        "mantis b1 c2",
    ),
    Say(
        "The card that you used has swapped with the spare. Dragon is yours now, and your opponent gets mantis next.",
    ),
    Reply("crab d5 d4"),
    Ask(
        "Pieces jump over whatever is in the way. Leap from c2 to a3 with dragon.",
        "dragon c2 a3",
    ),
    Reply("horse b5 b4"),
    Quiz(
        "Land on an opposing piece, and you capture it. One of your cards can take the monk on b4.",
        "rooster a3 b4",
    ),
    Say(
        "Captured! All five cards lie open, so you can always see what threatens you. Choose an opposing piece to see its reach.",
    ),
    Begin("x...x/..X../.y.../...../..Y.y 2 crab,horse mantis,ox dragon"),
    Quiz(
        "There are two ways to win. The first is to capture the opposing master. Find the move.",
        "mantis b3 c4",
    ),
    Say("You win! Guard your own master just as keenly."),
    Begin("x...x/.Y.../...X./...../y...y 2 crab,horse mantis,ox dragon"),
    Quiz(
        "The second is to bring your master to the opposing temple, the square on which theirs began.",
        "mantis b4 c5",
    ),
    Say(
        "You win again! Before each move, look at their cards, and at the one that you are about to hand them.",
    ),
];

const TRIBE: &[Beat] = &[
    Say(
        "You are the soldier at the top left. Seven monsters keep the desert's caves, and the seventh has the artifact that saves your tribe.",
    ),
    Ask("Walk two steps to the right.", "right"),
    Ask("", "right"),
    Ask(
        "Each cave needs its own key, and you have keys 1 and 5. Try cave 2 all the same: go down, and step into it.",
        "down",
    ),
    Ask("", "down"),
    Ask(
        "It is locked, but its monster has told you who has the key: 1 or 5. Go back up.",
        "up",
    ),
    Quiz("Cave 5 is next to you. Step into it.", "right"),
    Ask(
        "A fight! Each blow of yours takes 10, and a monster that lives strikes back. Attack twice.",
        "attack",
    ),
    Ask("", "attack"),
    Ask(
        "An elixir heals 15 to 20, and the monster does not strike meanwhile. You could also escape, but it would heal. Drink one.",
        "elixir",
    ),
    Quiz("Finish it.", "attack"),
    Say(
        "It has dropped two keys and a coin. Keys open further caves, until one opens the seventh.",
    ),
    Say(
        "Your health must last the whole way. The spring heals you once, and the merchant sells elixirs, and shields that soften each blow.",
    ),
];

const EXPEDITION: &[Beat] = &[
    Say(
        "Seven monsters keep the desert's caves, and the Djinn has the artifact. Nothing is hidden, and there are no dice.",
    ),
    Ask(
        "You are the soldier at the top left. The Scorpion's cave is open: walk right, and into it.",
        "right",
    ),
    Ask("", "right"),
    Ask(
        "It repeats four moves, and shows the next. This strike is weak, so attack: you deal 10, and gain stamina.",
        "attack",
    ),
    Ask(
        "Now a hard strike is coming. Block it, for 1 stamina.",
        "block",
    ),
    Quiz(
        "Look ahead: after this weak strike comes a sting. You will need 2 stamina for it.",
        "attack",
    ),
    Ask(
        "No block stops a sting. A bash does, for 2 stamina, and deals your blow too.",
        "bash",
    ),
    Ask("Your stamina is spent. Attack, and gain some.", "attack"),
    Quiz(
        "The hard strike again. But your blow lands first: look at its health.",
        "attack",
    ),
    Say(
        "It kept a coin, a key and a sword. You need only four caves of the seven, but the others hold good things too.",
    ),
    Say(
        "Each monster has its trick: only a block stops a crush, and only a bash a howl. Your choices tell what they would do.",
    ),
    Say(
        "Health must last. The spring heals you once, elixirs heal in a fight, and coins never buy all that the merchant has.",
    ),
    Say(
        "You score for monsters and for health left, less 1 for each action. Par is a perfect run. How near can you come?",
    ),
];
