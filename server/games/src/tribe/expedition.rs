//! The rules in which an expedition differs: its fights, its shop, and its score.

use parlor_protocol::{
    Note,
    tribe::{Action, Chart, Expedition, Item, MAX_HEALTH, Mode, Monster, Monsters, Reply, Status},
};

use super::{
    BLOW, Tribe,
    fight::{FIRST_STAMINA, Fight, Matchup},
};

const MONSTER_POINTS: u16 = 20;
const ARTIFACT_POINTS: u16 = 100;

/// What the soldier carries, and his health.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kit {
    /// From 0, which is death.
    pub health: u8,
    /// How many he carries.
    pub elixirs: u8,
    /// What is taken off each blow that he gets.
    pub defence: u8,
    /// What each blow of his takes.
    pub might: u8,
    /// What he has left to spend.
    pub coins: u8,
}

impl Kit {
    /// Takes something that was found or bought.
    pub fn gain(&mut self, item: Item) {
        match item {
            Item::Elixir => self.elixirs += 1,
            Item::Shield => self.defence += item.effect(),
            Item::Sword => self.might += item.effect(),
            Item::Coin => self.coins += 1,
        }
    }

    /// Health and elixirs together.
    pub fn reserve(self) -> u16 {
        u16::from(self.health) + u16::from(self.elixirs) * u16::from(Item::Elixir.effect())
    }

    /// The score of a run that has this left, after so many actions. It may be below 0.
    pub fn score(self, cleared: Monsters, actions: u16) -> i32 {
        let monsters = cleared.iter().count() as u16 * MONSTER_POINTS;
        let artifact = u16::from(cleared.contains(Monster::LAST)) * ARTIFACT_POINTS;
        i32::from(self.reserve() + monsters + artifact) - i32::from(actions)
    }
}

pub(super) enum Lack {
    Stamina,
    /// Something for an elixir to heal.
    Wound,
    /// The price.
    Coins(u8),
}

/// An expedition before its first action.
pub(super) fn begin(chart: Chart) -> Expedition {
    Expedition {
        chart,
        might: BLOW,
        stamina: FIRST_STAMINA,
        score: 0,
        forecasts: [None; 3],
    }
}

impl Tribe {
    /// An expedition's monsters and prices, as they were at the start; `None` in any other variant.
    pub fn chart(&self) -> Option<&Chart> {
        self.seen.expedition.as_ref().map(|it| &it.chart)
    }

    /// The soldier's belongings.
    pub fn kit(&self) -> Kit {
        let Status {
            health,
            elixirs,
            defence,
            coins,
            ..
        } = self.seen.status;
        Kit {
            health,
            elixirs,
            defence,
            might: self.seen.expedition.map_or(BLOW, |it| it.might),
            coins,
        }
    }

    /// How many actions have been played.
    pub fn actions_played(&self) -> u16 {
        self.played
    }

    /// An expedition's fight with this monster, for a soldier with this kit.
    pub fn matchup(&self, monster: Monster, kit: Kit) -> Option<Matchup> {
        Some(Matchup {
            moves: self.chart()?.foes[monster].moves,
            strength: self.world.strengths[monster],
            might: kit.might,
            defence: kit.defence,
        })
    }

    /// The fight that an expedition is in.
    pub fn fight(&self) -> Option<(Monster, Matchup, Fight)> {
        let Mode::Fight { monster, .. } = self.seen.status.mode else {
            return None;
        };
        let matchup = self.matchup(monster, self.kit())?;
        let fight = self.fight.unwrap_or_else(|| matchup.start());
        Some((monster, matchup, fight))
    }

    /// An expedition with all its sums done for the player.
    pub(super) fn worked_out(&self) -> Option<Expedition> {
        let mut shown = self.seen.expedition?;
        let kit = self.kit();
        for monster in Monster::ALL {
            let matchup = self.matchup(monster, kit)?;
            shown.chart.foes[monster].moves = matchup.coming(matchup.start());
        }
        if let Some((monster, matchup, fight)) = self.fight() {
            shown.chart.foes[monster].moves = matchup.coming(fight);
            shown.stamina = fight.stamina;
            shown.forecasts = Action::ANSWERS.map(|it| Some(matchup.round(fight, it)?.1));
        }
        shown.score = u16::try_from(kit.score(self.seen.cleared, self.played)).unwrap_or(0);
        Some(shown)
    }

    /// What keeps the soldier from an action of an expedition's menu.
    pub(super) fn lack(&self, action: Action) -> Option<Lack> {
        if let Some((_, price)) = self.chart()?.offer(action) {
            return (price > self.seen.status.coins).then_some(Lack::Coins(price));
        }
        if action == Action::Elixir {
            return (self.seen.status.health == MAX_HEALTH).then_some(Lack::Wound);
        }
        let (_, matchup, fight) = self.fight()?;
        let is_tired = Action::ANSWERS.contains(&action) && matchup.round(fight, action).is_none();
        is_tired.then_some(Lack::Stamina)
    }

    /// Plays an action if it is one that an expedition has its own rule for, and says whether it was.
    pub(super) fn act_in_expedition(
        &mut self,
        action: Action,
        tell: &mut impl FnMut(Note),
    ) -> bool {
        let Some(&chart) = self.chart() else {
            return false;
        };
        if let Some((item, price)) = chart.offer(action) {
            self.seen.status.coins = self.seen.status.coins.saturating_sub(price);
            self.gain(item);
            tell(Note::Bought(item));
        } else if action == Action::Elixir {
            let status = &mut self.seen.status;
            let healed = Item::Elixir.effect().min(MAX_HEALTH - status.health);
            status.health += healed;
            status.elixirs = status.elixirs.saturating_sub(1);
            tell(Note::Healed(healed));
        } else if let Some((monster, matchup, fight)) = self.fight()
            && let Some((fight, round)) = matchup.round(fight, action)
        {
            tell(Note::Round { monster, round });
            if round.reply != Reply::Falls {
                self.fight = Some(fight);
                self.suffer(monster, fight.health, round.taken(), tell);
                return true;
            }
            self.defeat(monster, tell);
            if let Some(item) = chart.foes[monster].loot {
                self.gain(item);
                tell(Note::Found(item));
            }
        } else {
            return false;
        }
        true
    }

    fn gain(&mut self, item: Item) {
        let mut kit = self.kit();
        kit.gain(item);
        let status = &mut self.seen.status;
        (status.elixirs, status.defence, status.coins) = (kit.elixirs, kit.defence, kit.coins);
        if let Some(expedition) = &mut self.seen.expedition {
            expedition.might = kit.might;
        }
    }
}
