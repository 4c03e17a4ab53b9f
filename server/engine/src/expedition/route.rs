//! The best rest of a run: which caves in what order, how to fight each, when to drink at the spring, and what to buy.
//!
//! It goes through every order of visits. Of the ways that reach the same stage, it keeps only those that no other
//! beats in health, elixirs and actions at once.

use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use parlor_games::{
    Rules,
    tribe::{Kit, Tribe},
};
use parlor_protocol::tribe::{
    Action, Cell, Chart, Item, MAX_HEALTH, Map, Mode, Monster, Monsters, Position, Routes, Site,
};
use rustc_hash::FxHashMap;

use super::fights::{Line, lines};

/// A search gives up after comparing this many pairs of ways. Drawn maps need far fewer, but one from a file may not.
const MOST_COMPARISONS: usize = 200_000_000;

/// A way to the artifact with the highest score.
#[derive(Debug)]
pub struct Plan {
    pub stops: Vec<Stop>,
    pub score: u16,
    /// The health and elixirs that are left at its end.
    pub reserve: u16,
}

/// A place, and the actions from the first step towards it to the last thing done there.
#[derive(Debug)]
pub struct Stop {
    pub site: Site,
    pub actions: Vec<Action>,
}

/// What is done at a place.
#[derive(Clone)]
enum Deed {
    Fight(Monster, Rc<Line>),
    Escape(Monster),
    Drink,
    /// How many of each ware.
    Buy([u8; 3]),
}

impl Deed {
    fn site(&self) -> Site {
        match *self {
            Self::Fight(monster, _) | Self::Escape(monster) => Site::Cave(monster),
            Self::Drink => Site::Spring,
            Self::Buy(_) => Site::Merchant,
        }
    }
}

/// The soldier between two places.
#[derive(Clone, Copy)]
struct State {
    kit: Kit,
    cleared: Monsters,
    spring_spent: bool,
    cell: Cell,
    actions: u16,
}

/// What states must share to be compared. Every deed leads to a later stage in this order.
type Stage = (Monsters, bool, Reverse<u8>, u8, u8);

impl State {
    fn stage(&self) -> Stage {
        let kit = self.kit;
        let coins = Reverse(kit.coins);
        (
            self.cleared,
            self.spring_spent,
            coins,
            kit.might,
            kit.defence,
        )
    }

    fn score(&self) -> i32 {
        self.kit.score(self.cleared, self.actions)
    }
}

/// A state, and how it was reached.
struct Way {
    state: State,
    /// The way before it in `Search::done`, and what was done since.
    last: Option<(usize, Deed)>,
}

/// The steps from each cell to each other.
struct Distances([[u8; Cell::COUNT]; Cell::COUNT]);

impl Distances {
    fn new(seen: &Position) -> Self {
        let mut all = [[0; Cell::COUNT]; Cell::COUNT];
        for from in Cell::all() {
            let routes = Routes::from_cell(&seen.map, from);
            for to in Cell::all() {
                all[from.index()][to.index()] = routes.distance(to) as u8;
            }
        }
        Self(all)
    }

    fn between(&self, from: Cell, to: Cell) -> u16 {
        self.0[from.index()][to.index()].into()
    }

    /// Whether `one` could walk to where `other` is, drink its spare elixirs, and still be no worse off.
    fn beats(&self, one: &State, other: &State) -> bool {
        let Some(spare) = one.kit.elixirs.checked_sub(other.kit.elixirs) else {
            return false;
        };
        let catching_up = u16::from(spare) + self.between(one.cell, other.cell);
        one.kit.reserve() >= other.kit.reserve() && one.actions + catching_up <= other.actions
    }
}

struct Search<'a> {
    run: &'a Tribe,
    chart: &'a Chart,
    seen: Position,
    distances: Distances,
    /// For each cell, the open desert beside it.
    sides: [Vec<Cell>; Cell::COUNT],
    /// By monster, might and defence.
    lines: FxHashMap<(Monster, u8, u8), Vec<Rc<Line>>>,
    open: BTreeMap<Stage, Vec<Way>>,
    done: Vec<Way>,
    best: Option<Way>,
    comparisons: usize,
}

fn sides(map: &Map) -> [Vec<Cell>; Cell::COUNT] {
    let mut sides = [const { Vec::new() }; Cell::COUNT];
    for cell in Cell::all() {
        let beside = Action::STEPS.into_iter().filter_map(|step| cell.step(step));
        sides[cell.index()].extend(beside.filter(|&it| map.site(it).is_none()));
    }
    sides
}

/// `None` if the run is over, cannot be won any more, is too intricate, or is no expedition.
pub fn solve(run: &Tribe) -> Option<Plan> {
    solve_within(run, MOST_COMPARISONS)
}

fn solve_within(run: &Tribe, comparisons: usize) -> Option<Plan> {
    let seen = run.position();
    let mut search = Search {
        run,
        chart: run.chart()?,
        seen,
        distances: Distances::new(&seen),
        sides: sides(&seen.map),
        lines: FxHashMap::default(),
        open: BTreeMap::new(),
        done: Vec::new(),
        best: None,
        comparisons: 0,
    };
    search.begin();
    while let Some((_, ways)) = search.open.pop_first() {
        for way in ways {
            search.go_on(way);
            if search.comparisons > comparisons {
                return None;
            }
        }
    }
    search.plan()
}

impl Search<'_> {
    /// Finishes the fight or the visit that the run is in.
    fn begin(&mut self) {
        let state = State {
            kit: self.run.kit(),
            cleared: self.seen.cleared,
            spring_spent: self.seen.spring_spent,
            cell: self.seen.status.cell,
            actions: self.run.actions_played(),
        };
        let start = Way { state, last: None };
        let deeds: Vec<Deed> = match (self.seen.status.mode, self.run.fight()) {
            (_, Some((monster, matchup, fight))) => {
                let lines = lines(&matchup, fight).into_iter();
                let fights = lines.map(|line| Deed::Fight(monster, line));
                fights.chain([Deed::Escape(monster)]).collect()
            }
            (Mode::Shop, _) => self.baskets(state.kit.coins).map(Deed::Buy).collect(),
            (Mode::Explore, _) => return self.go_on(start),
            (Mode::Fight { .. } | Mode::Over, _) => return,
        };
        self.done.push(start);
        for deed in deeds {
            if let Some(state) = self.after(state, &deed) {
                self.keep(state, 0, &deed);
            }
        }
    }

    /// Tries each place that is worth a visit next.
    fn go_on(&mut self, way: Way) {
        let State { kit, cleared, .. } = way.state;
        let mut deeds = Vec::new();
        for monster in Monster::ALL {
            let mut holders = self.seen.hints[monster].iter();
            if !cleared.contains(monster)
                && (self.seen.status.keys.contains(monster)
                    || holders.any(|it| cleared.contains(it)))
            {
                let known = self.lines.entry((monster, kit.might, kit.defence));
                let lines = known.or_insert_with(|| {
                    let matchup = self.run.matchup(monster, kit);
                    matchup.map_or_else(Vec::new, |it| lines(&it, it.start()))
                });
                deeds.extend(lines.iter().map(|line| Deed::Fight(monster, line.clone())));
            }
        }
        if !way.state.spring_spent && kit.health < MAX_HEALTH {
            deeds.push(Deed::Drink);
        }
        if !matches!(way.last, Some((_, Deed::Buy(_)))) {
            // The first basket is empty.
            deeds.extend(self.baskets(kit.coins).skip(1).map(Deed::Buy));
        }

        let (before, index) = (way.state, self.done.len());
        self.done.push(way);
        for deed in deeds {
            let (Some(after), Some(goal)) =
                (self.after(before, &deed), self.seen.map.cell(deed.site()))
            else {
                continue;
            };
            // The side from which a place is met decides where the next walk begins.
            for side in 0..self.sides[goal.index()].len() {
                let cell = self.sides[goal.index()][side];
                let actions = after.actions + self.distances.between(before.cell, cell) + 1;
                self.keep(
                    State {
                        cell,
                        actions,
                        ..after
                    },
                    index,
                    &deed,
                );
            }
        }
    }

    /// All that these coins can buy.
    fn baskets(&self, coins: u8) -> impl Iterator<Item = [u8; 3]> + use<> {
        let [elixir, shield, sword] = self.chart.prices;
        (0..=coins / elixir).flat_map(move |elixirs| {
            let coins = coins - elixirs * elixir;
            (0..=coins / shield).flat_map(move |shields| {
                let coins = coins - shields * shield;
                (0..=coins / sword).map(move |swords| [elixirs, shields, swords])
            })
        })
    }

    /// The state after a deed, with no walk counted; `None` if the soldier would not survive it.
    fn after(&self, mut state: State, deed: &Deed) -> Option<State> {
        let kit = &mut state.kit;
        match deed {
            Deed::Fight(monster, line) => {
                let mut health = u16::from(kit.health);
                while health <= line.damage {
                    kit.elixirs = kit.elixirs.checked_sub(1)?;
                    health += u16::from(Item::Elixir.effect());
                    state.actions += 1;
                }
                kit.health = (health - line.damage) as u8;
                kit.gain(Item::Coin);
                if let Some(item) = self.chart.foes[*monster].loot {
                    kit.gain(item);
                }
                state.cleared.extend([*monster]);
                state.actions += line.answers.len() as u16;
            }
            Deed::Escape(_) => state.actions += 1,
            Deed::Drink => (kit.health, state.spring_spent) = (MAX_HEALTH, true),
            Deed::Buy(basket) => {
                for (item, price) in purchases(*basket).filter_map(|it| self.chart.offer(it)) {
                    kit.coins -= price;
                    kit.gain(item);
                    state.actions += 1;
                }
                state.actions += 1;
            }
        }
        Some(state)
    }

    fn keep(&mut self, state: State, before: usize, deed: &Deed) {
        let way = || Way {
            state,
            last: Some((before, deed.clone())),
        };
        if state.cleared.contains(Monster::LAST) {
            let best = self.best.as_ref();
            if best.is_none_or(|best| state.score() > best.state.score()) {
                self.best = Some(way());
            }
            return;
        }
        let (rivals, distances) = (self.open.entry(state.stage()).or_default(), &self.distances);
        self.comparisons += rivals.len();
        if !rivals.iter().any(|it| distances.beats(&it.state, &state)) {
            rivals.retain(|it| !distances.beats(&state, &it.state));
            rivals.push(way());
        }
    }

    /// Spells out the best way, by playing it.
    fn plan(&self) -> Option<Plan> {
        let best = self.best.as_ref()?;
        let back = std::iter::successors(Some(best), |way| Some(&self.done[way.last.as_ref()?.0]));
        let visits = back.filter_map(|way| Some((way.state.cell, &way.last.as_ref()?.1)));
        let (mut run, mut stops) = (*self.run, Vec::new());
        for (cell, deed) in visits.collect::<Vec<_>>().into_iter().rev() {
            let (seen, site) = (run.position(), deed.site());
            let mut intended = Vec::new();
            if seen.status.mode == Mode::Explore {
                intended = Routes::new(&seen).to(cell);
                intended.extend(Routes::from_cell(&seen.map, cell).to(seen.map.cell(site)?));
            }
            match deed {
                Deed::Fight(_, line) => intended.extend(&line.answers),
                Deed::Escape(_) => intended.push(Action::Escape),
                Deed::Drink => {}
                Deed::Buy(basket) => intended.extend(purchases(*basket).chain([Action::Leave])),
            }
            let mut actions = Vec::new();
            for action in intended {
                while run.after(action).kit().health == 0 {
                    run = run.play(Action::Elixir).ok()?;
                    actions.push(Action::Elixir);
                }
                run = run.play(action).ok()?;
                actions.push(action);
            }
            stops.push(Stop { site, actions });
        }
        Some(Plan {
            stops,
            score: u16::try_from(best.state.score()).unwrap_or(0),
            reserve: best.state.kit.reserve(),
        })
    }
}

fn purchases(basket: [u8; 3]) -> impl Iterator<Item = Action> {
    let wares = Item::WARES.into_iter().zip(basket);
    wares.flat_map(|((_, buy), count)| std::iter::repeat_n(buy, count.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expedition::survey;

    #[test]
    fn a_search_gives_up_at_its_limit_which_drawn_maps_are_far_from() {
        for seed in 0..10 {
            let run = Tribe::recorded(&survey(seed)).unwrap();
            assert!(solve_within(&run, 10).is_none());
            assert!(solve_within(&run, MOST_COMPARISONS / 10).is_some());
        }
    }
}
