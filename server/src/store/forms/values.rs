//! What the other forms are made of.

use parlor_protocol::{
    Action, Clock, Id, Level, Name, Occupant, Outcome, Reason, Seat, Text, Variant,
    morris::{self, Point},
    onitama::{self, Card, Cards, Size, Square},
    tribe::{self, Cell, Chart, Foe, Item, Lair, Map, Monster, Monsters, Move, Scenario, Tactic},
};

use super::{Form, Renaming, StoreError, codec};

stored_as!(Id => &str, |id| id.as_str(), |id| id.parse()?);
stored_as!(Name => &str, |name| name.as_str(), |name| name.to_owned().try_into()?,
    fn rename(&mut self, renaming: &Renaming) {
        renaming.apply(self);
    }
);
stored_as!(Text => &str, |text| text.as_str(), |text| text.to_owned().into());

variants!(Seat { 0 => One, 1 => Two });
variants!(Level { 0 => Random, 1 => Easy, 2 => Medium, 3 => Hard, 4 => Best });
variants!(Occupant { 0 => Open, 1 => Person(name), 2 => Computer(level) });
variants!(Variant {
    0 => Six, 1 => Nine, 2 => Classic, 3 => Deck, 4 => Merchant, 5 => NoMerchant, 6 => Generated, 7 => Twelve,
    8 => Lasker, 9 => Path,
    10 => Expedition,
});
variants!(Reason {
    0 => TwoMen, 1 => Blocked, 2 => MasterCaptured, 3 => TempleReached, 4 => Artifact, 5 => Died, 6 => Repetition,
    7 => NoProgress, 8 => MoveLimit, 9 => Resigned, 10 => Agreed, 11 => Aborted, 12 => Timeout, 13 => Abandoned,
    14 => BoardFull,
});
fields! { Outcome { winner, reason } }

/// Two numbers. No clock in minutes starts from 0, so `0, N` stands for N days, and `0, 0` comes before odds.
impl Form for Clock {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Minutes {
                base_ms,
                increment_ms,
            } => [base_ms, increment_ms].put(out),
            Self::Days(days) => [0, u32::from(days)].put(out),
            Self::Odds {
                base_ms,
                increment_ms,
            } => [[0, 0], base_ms, increment_ms].put(out),
        }
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        Ok(match <[u32; 2]>::take(bytes)? {
            [0, 0] => Self::Odds {
                base_ms: Form::take(bytes)?,
                increment_ms: Form::take(bytes)?,
            },
            [0, days] => Self::Days(days.try_into().unwrap_or(0)).checked()?,
            [base_ms, increment_ms] => Self::Minutes {
                base_ms,
                increment_ms,
            },
        })
    }
}

variants!(Action { 0 => Morris(action), 1 => Onitama(action), 2 => Tribe(action) });

variants!(morris::Action { 0 => Put(point), 1 => Move(from, to), 2 => Remove(point) });
stored_as!(Point => u8, |point| point.index() as u8, |index| index.try_into()?);

variants!(Card {
    0 => Boar, 1 => Cobra, 2 => Crab, 3 => Crane, 4 => Dragon, 5 => Eel, 6 => Elephant, 7 => Frog, 8 => Goose,
    9 => Horse, 10 => Mantis, 11 => Monkey, 12 => Ox, 13 => Rabbit, 14 => Rooster, 15 => Tiger,
    16 => Bear, 17 => Dog, 18 => Fox, 19 => Giraffe, 20 => Iguana, 21 => Kirin, 22 => Mouse, 23 => Otter,
    24 => Panda, 25 => Phoenix, 26 => Rat, 27 => Sable, 28 => Seasnake, 29 => Tanuki, 30 => Turtle, 31 => Viper,
});
variants!(Cards { 0 => InOrder(cards), 1 => Pool(cards) });
stored_as!(Size => u8, |size| size.get(), |side| side.try_into()?);
stored_as!(Square => u8, |it| it.rank() * 16 + it.file(), |byte| Square::new(byte % 16, byte / 16));

/// A pass goes from a1 to a1.
impl Form for onitama::Action {
    fn put(&self, out: &mut Vec<u8>) {
        let (from, to) = self.squares().unwrap_or((Square::A1, Square::A1));
        self.card.put(out);
        [from, to].put(out);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let card = Card::take(bytes)?;
        Ok(Self::step(card, Form::take(bytes)?, Form::take(bytes)?))
    }
}

variants!(tribe::Action {
    0 => Up, 1 => Down, 2 => Left, 3 => Right, 4 => Attack, 5 => Escape, 6 => Elixir, 7 => BuyElixir,
    8 => BuyShield, 9 => Leave, 10 => Block, 11 => Bash, 12 => BuySword,
});
stored_as!(Cell => u8, |cell| cell.index() as u8, |index| index.try_into()?);
stored_as!(
    Monsters => u8,
    |set| monster_bits().filter(|it| set.contains(it.0)).map(|it| it.1).sum::<u8>(),
    |bits| monster_bits().filter(|it| bits & it.1 != 0).map(|it| it.0).collect()
);
fields! { Map { caves, spring, merchant } }
fields! { Lair { strength, drops, hint } }
versioned! { Scenario, 2 { map, lairs, heals, chart since 2 } }
fields! { Chart { foes, prices, par } }
fields! { Foe { moves, loot } }
fields! { Move { tactic, power } }
variants!(Tactic { 0 => Strike, 1 => Sting, 2 => Crush, 3 => Storm, 4 => Howl, 5 => Feed, 6 => Rest });
variants!(Item { 0 => Elixir, 1 => Shield, 2 => Sword, 3 => Coin });

fn monster_bits() -> impl Iterator<Item = (Monster, u8)> {
    use Monster::*;
    [M1, M2, M3, M4, M5, M6, M7]
        .into_iter()
        .zip([1, 2, 4, 8, 16, 32, 64])
}
