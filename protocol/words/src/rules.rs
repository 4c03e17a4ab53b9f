//! The rules in words.

use parlor_protocol::{Game, Variant};

/// How Save the Tribe begins.
pub const STORY: &str = "Rome's roads end at this desert, and beyond them lives your tribe. Three nights ago, invaders came \
    down from the stars, and no spear has marked them. The elders remember an artifact that can. Seven monsters keep the \
    desert's caves, and the seventh keeps the artifact. You are the one soldier who could be spared.";

/// A game's rules, in paragraphs.
pub fn rules(variant: Variant) -> &'static [&'static str] {
    const MILL: &str = "Three of your men along a line are a mill. Each time you close one, remove an opposing man.";
    const END: &str = "Once all are placed, you lose with only two men left, or with no move.";
    const SAFE: &str = "A man in a mill is safe while its side has men outside mills. With three men left, you may fly anywhere.";
    const WIN: &str = "Capture the opposing master, or walk your own master onto the opposing temple, where that master began.";
    const STEP: &str = "Each turn, move one piece by one step of one of your two cards. The card's centre is the piece, and its \
        marks are where it may land. Pieces jump, and capture what they land on.";
    const SWAP: &str = "The card that you use swaps with the spare, so your opponent gets it next. With no move at all, pass and swap a card.";
    match variant {
        Variant::Twelve => &[
            "Take turns to put your twelve men on empty points. Then take turns to slide one along a line to the next point. \
             The diagonals are lines too.",
            MILL,
            SAFE,
            END,
            "If the board is full when all are placed, the game is a draw.",
        ],
        Variant::Lasker => &[
            "You have ten men. Each turn, either put one on an empty point, or slide one along a line to the next point.",
            MILL,
            "A man in a mill is safe while its side has men outside mills. With three men left, all on the board, you may fly anywhere.",
            "You lose with only two men left, those in hand included, or with no move.",
        ],
        Variant::Nine => &[
            "Take turns to put your nine men on empty points. Then take turns to slide one along a line to the next point.",
            MILL,
            SAFE,
            END,
        ],
        Variant::Six => &[
            "Take turns to put your six men on empty points. Then take turns to slide one along a line to the next point.",
            MILL,
            END,
        ],
        Variant::Classic | Variant::Deck => &[WIN, STEP, SWAP],
        Variant::Path => &[
            WIN,
            STEP,
            SWAP,
            "The five cards are dealt from 32: the game's sixteen, and the sixteen of Sensei's Path.",
        ],
        Variant::Expedition => &[
            "Defeat the Djinn to win the artifact. There are no dice: each monster shows its health, its four moves, which it \
             repeats in order, and what it keeps beside a coin. Three caves can be left out.",
            "Each round you answer its next move. Attack: strike, and gain 1 stamina, up to 3. Block, for 1 stamina: stop a blow. \
             Bash, for 2: strike, and stop its move. Each fight begins with 1.",
            "No block stops a sting, and no bash a crush. A storm takes your stamina, a howl hardens its later blows, feeding \
             heals it, and at rest it takes double.",
            "An elixir heals 20 and takes no round. A sword adds 3 to your blows, and a shield takes 3 off theirs. The spring \
             heals you once. Escape, and the monster recovers.",
            "You score 100 for the artifact, 20 for each monster and each elixir left, and your health, less 1 for each action. \
             Par is the most that the map allows.",
        ],
        Variant::Merchant | Variant::NoMerchant | Variant::Generated => &[
            "Defeat monster 7 to win the artifact. Step into a cave to fight, if you have its key; if not, its monster tells \
             you who has. Defeated monsters drop keys.",
            "Your blow takes 10. The monster's takes 10 less your defence. An elixir heals 15 to 20 and costs no blow. Escape, \
             and the monster heals.",
            "The spring heals you once. Where there is a merchant, a coin from a kill buys an elixir, and two buy a shield.",
        ],
    }
}

/// A game's rules in brief: how it is played, and how it is won.
pub fn summary(variant: Variant) -> &'static str {
    match variant.game() {
        Game::Morris if variant == Variant::Twelve => {
            "Put your men on the points, then slide them along the lines, diagonals too. Three in a line are a mill, which \
             takes an opposing man. You win when your opponent has only two men left, or cannot move."
        }
        Game::Morris if variant == Variant::Lasker => {
            "Each turn, either put a man on a point or slide one along a line. Three in a line are a mill, which takes an \
             opposing man. You win when your opponent has only two men left, or cannot move."
        }
        Game::Morris => {
            "Put your men on the points, then slide them along the lines. Three in a line are a mill, which takes an \
             opposing man. You win when your opponent has only two men left, or cannot move."
        }
        Game::Onitama => {
            "Move a piece as one of your two cards shows. That card then swaps with the spare, so your opponent gets \
             it next. You win by capturing their master, or by bringing yours to their temple."
        }
        Game::Tribe if variant == Variant::Expedition => {
            "Seven monsters, each with its own way of fighting, and no dice: you see every blow coming. Choose your caves, \
             answer each move, and bring the artifact home as near to par as you can."
        }
        Game::Tribe => STORY,
    }
}
