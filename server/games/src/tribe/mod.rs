//! Save the Tribe.

mod chart;
mod expedition;
mod fight;
mod world;

use expedition::Lack;
use parlor_protocol::{
    Note, Outcome, ParseError, Reason, Seat, Variant, text,
    tribe::{
        Action, Cell, Lair, MAX_HEALTH, Map, Mode, Monster, Monsters, Position, Scenario, Site,
        Status,
    },
};
use world::{FIRST_KEYS, World};

pub use self::{
    chart::draw,
    expedition::Kit,
    fight::{Fight, Matchup},
};

use crate::{Dice, Illegal, Rules, rules::rule};

/// What every blow takes, before defence.
pub const BLOW: u8 = 10;
/// The coins that a shield costs.
pub const SHIELD_PRICE: u8 = 2;
const SHIELD_DEFENCE: u8 = 5;
const ELIXIR_PRICE: u8 = 1;

/// A run. All its dice are rolled at the start and kept apart from what the player sees.
///
/// ```
/// use parlor_games::{Dice, Rules, Stream, tribe::Tribe};
/// use parlor_protocol::Variant;
///
/// let run = Tribe::new(Variant::Merchant, &mut Dice::new(1, Stream::Layout), &mut Dice::new(1, Stream::Rolls));
/// assert_eq!(run.play_text("D")?.position().status.to_string(), "1,2 100 2 0 0 1,5 explore");
/// assert!(run.play_text("up").is_err());
/// # Ok::<(), parlor_games::Illegal>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tribe {
    seen: Position,
    world: World,
    drunk: u8,
    played: u16,
    /// An expedition's, from the first round of a fight to its end.
    fight: Option<Fight>,
}

impl Tribe {
    /// The start of a run in any variant but `expedition`, which starts from a [`draw`]n map. `layout` draws a generated map and its keys,
    /// and `rolls` the monsters' health and the elixirs.
    pub fn new(variant: Variant, layout: &mut Dice, rolls: &mut Dice) -> Self {
        let (map, world) = World::new(variant, layout, rolls);
        Self::begin(map, world)
    }

    /// The start of a run that repeats a recorded one.
    ///
    /// # Errors
    ///
    /// If two things on the map share a cell, a roll is one that the dice cannot give, or an
    /// expedition's map could not be played.
    pub fn recorded(scenario: &Scenario) -> Result<Self, ParseError> {
        let mut run = Self::begin(scenario.map, World::recorded(scenario)?);
        if let Some(chart) = scenario.chart {
            let Self { seen, world, .. } = &mut run;
            seen.status.keys = chart::first_keys(&scenario.lairs);
            (seen.hints, seen.strengths) = (world.hints, world.strengths.map(Some));
            seen.expedition = Some(expedition::begin(chart));
        }
        Ok(run)
    }

    fn begin(map: Map, world: World) -> Self {
        let status = Status {
            cell: Cell::START,
            health: MAX_HEALTH,
            elixirs: 2,
            defence: 0,
            coins: 0,
            keys: FIRST_KEYS.into_iter().collect(),
            mode: Mode::Explore,
        };
        let none = Monsters::default();
        let seen = Position {
            status,
            map,
            cleared: none,
            spring_spent: false,
            hints: [none; 7],
            strengths: [None; 7],
            expedition: None,
        };
        Self {
            seen,
            world,
            drunk: 0,
            played: 0,
            fight: None,
        }
    }

    /// What this run has shown so far.
    pub fn scenario(&self) -> Scenario {
        let lair = |monster| Lair {
            strength: self.seen.strengths[monster],
            drops: if self.seen.cleared.contains(monster) || self.chart().is_some() {
                self.world.drops[monster]
            } else {
                Monsters::default()
            },
            hint: self.seen.hints[monster],
        };
        let heals = self
            .world
            .heals
            .into_iter()
            .take(self.drunk.into())
            .collect();
        Scenario {
            map: self.seen.map,
            lairs: Monster::ALL.map(lair),
            heals,
            chart: self.chart().copied(),
        }
    }

    fn is_possible(&self, action: Action) -> bool {
        match action {
            Action::Elixir => self.seen.status.elixirs > 0,
            _ => !Action::STEPS.contains(&action) || self.seen.status.cell.step(action).is_some(),
        }
    }

    fn act(&mut self, action: Action, mut tell: impl FnMut(Note)) {
        self.played = self.played.saturating_add(1);
        if self.act_in_expedition(action, &mut tell) {
            return;
        }
        let status = &mut self.seen.status;
        match (action, status.mode) {
            (Action::Attack, Mode::Fight { monster, health }) => self.attack(monster, health, tell),
            (Action::Escape, Mode::Fight { monster, .. }) => {
                (status.mode, self.fight) = (Mode::Explore, None);
                tell(Note::Escape(monster));
            }
            (Action::Elixir, _) => {
                if let Some(roll) = self.world.heals.get_mut(usize::from(self.drunk)) {
                    // The part of a roll above full health is never seen, so it is not kept for the record.
                    *roll = (*roll).min(MAX_HEALTH - status.health);
                    status.health += *roll;
                    tell(Note::Healed(*roll));
                }
                status.elixirs = status.elixirs.saturating_sub(1);
                self.drunk += 1;
            }
            (Action::BuyElixir | Action::BuyShield, _) => tell(self.buy(action)),
            (Action::Leave, _) => {
                status.mode = Mode::Explore;
                tell(Note::LeftShop);
            }
            _ => {
                let Some(cell) = status.cell.step(action) else {
                    return;
                };
                match self.seen.map.site(cell) {
                    Some(site) => tell(self.meet(site)),
                    None => status.cell = cell,
                }
            }
        }
    }

    fn meet(&mut self, site: Site) -> Note {
        let Self { seen, world, .. } = self;
        match site {
            Site::Cave(monster) if seen.cleared.contains(monster) => Note::Cleared(monster),
            Site::Cave(monster) if seen.status.keys.contains(monster) => {
                let health = world.strengths[monster];
                seen.strengths[monster] = Some(health);
                seen.status.mode = Mode::Fight { monster, health };
                Note::Fight { monster, health }
            }
            Site::Cave(monster) => {
                seen.hints[monster] = world.hints[monster];
                Note::Hint {
                    monster,
                    holders: world.hints[monster],
                }
            }
            Site::Spring if seen.spring_spent => Note::DrySpring,
            Site::Spring => {
                seen.spring_spent = true;
                seen.status.health = MAX_HEALTH;
                Note::Spring
            }
            Site::Merchant => {
                seen.status.mode = Mode::Shop;
                seen.expedition.map_or(Note::Shop, |_| Note::Wares)
            }
        }
    }

    fn attack(&mut self, monster: Monster, health: u8, mut tell: impl FnMut(Note)) {
        let left = health.saturating_sub(BLOW);
        if left == 0 {
            return self.defeat(monster, &mut tell);
        }
        let taken = BLOW.saturating_sub(self.seen.status.defence);
        tell(Note::Blow {
            monster,
            left,
            taken,
        });
        self.suffer(monster, left, taken, &mut tell);
    }

    /// Ends a round that leaves the monster with `health`.
    fn suffer(&mut self, monster: Monster, health: u8, taken: u8, tell: &mut impl FnMut(Note)) {
        let status = &mut self.seen.status;
        status.health = status.health.saturating_sub(taken);
        status.mode = Mode::Fight { monster, health };
        if status.health == 0 {
            status.mode = Mode::Over;
            tell(Note::Death);
        }
    }

    fn defeat(&mut self, monster: Monster, tell: &mut impl FnMut(Note)) {
        let is_expedition = self.chart().is_some();
        let status = &mut self.seen.status;
        self.fight = None;
        let (mut keys, coin) = (self.world.drops[monster], self.seen.map.merchant.is_some());
        if is_expedition {
            keys = keys
                .iter()
                .filter(|&it| !status.keys.contains(it))
                .collect();
        }
        self.seen.cleared.extend([monster]);
        status.keys.extend(keys.iter());
        status.coins += u8::from(coin);
        status.mode = Mode::Explore;
        tell(Note::Kill {
            monster,
            keys,
            coin,
        });
        if monster == Monster::LAST {
            status.mode = Mode::Over;
            tell(Note::Artifact);
        }
    }

    fn buy(&mut self, action: Action) -> Note {
        let status = &mut self.seen.status;
        let price = if action == Action::BuyShield {
            SHIELD_PRICE
        } else {
            ELIXIR_PRICE
        };
        let Some(change) = status.coins.checked_sub(price) else {
            status.mode = Mode::Explore;
            return Note::CannotAfford { price };
        };
        status.coins = change;
        if action == Action::BuyShield {
            status.defence += SHIELD_DEFENCE;
            Note::BoughtShield
        } else {
            status.elixirs += 1;
            Note::BoughtElixir
        }
    }
}

impl Rules for Tribe {
    type Action = Action;
    type Position = Position;

    fn turn(&self) -> Seat {
        Seat::One
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.seen.status.mode == Mode::Over).then_some(match self.seen.status.health {
            0 => Outcome::no_winner(Reason::Died),
            _ => Outcome::win(Seat::One, Reason::Artifact),
        })
    }

    fn position(&self) -> Position {
        Position {
            expedition: self.worked_out(),
            ..self.seen
        }
    }

    fn for_each_action(&self, visit: impl FnMut(Action)) {
        self.seen
            .menu()
            .iter()
            .copied()
            .filter(|&action| self.is_possible(action) && self.lack(action).is_none())
            .for_each(visit);
    }

    fn check(&self, action: Action) -> Result<(), Illegal> {
        let menu = self.seen.menu();
        rule!(
            menu.contains(&action),
            "you cannot {action} here, only {}",
            text::list(menu, "or")
        );
        rule!(
            action != Action::Elixir || self.is_possible(action),
            "you have no elixir left"
        );
        rule!(
            self.is_possible(action),
            "a step {action} would leave the map"
        );
        match self.lack(action) {
            Some(Lack::Stamina) => Err(Illegal(format!(
                "you have too little stamina to {action}; each attack gains 1"
            ))),
            Some(Lack::Wound) => Err(Illegal("your health is full".into())),
            Some(Lack::Coins(price)) => Err(Illegal(format!(
                "you have too few coins: the price is {price}"
            ))),
            None => Ok(()),
        }
    }

    fn after(&self, action: Action) -> Self {
        let mut next = *self;
        next.act(action, |_| {});
        next
    }

    fn read(&self, text: &str) -> Result<Action, Illegal> {
        Ok(self.seen.read_action(text)?)
    }

    fn notes(&self, action: Action) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut scratch = *self;
        scratch.act(action, |note| notes.push(note));
        notes
    }
}
