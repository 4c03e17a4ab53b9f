//! A run of Save the Tribe: its monsters, what each choice would come to, whether it counts, and how it went.

use parlor_protocol::{
    Analysis, MatchState, Note, Reason, Value, Variant, View,
    club::{Merit, Ranking},
    text,
    tribe::{
        Action, Item, MAX_HEALTH, Mode, Monster, Monsters, Points, Position, Reply, Site, Tactic,
    },
};

use crate::{counted, date};

/// Asked before the autopilot, a hint or a reset takes a run off its way to a leaderboard.
pub const UNRANKS: &str = "This run will no longer count for the leaderboard.";

const SECONDS_A_DAY: u64 = 24 * 60 * 60;
/// The most that a won expedition may be short of par for its first, second and third star.
const STARS: [u16; 3] = [u16::MAX, 80, 30];

/// What a match is called.
pub fn title(state: &MatchState) -> &'static str {
    match state.run().and_then(|run| run.day) {
        Some(_) => Ranking::Daily(state.info.variant).title(),
        None => state.info.variant.title(),
    }
}

/// In a word, whether a run goes to a leaderboard if it is won.
pub fn stakes(state: &MatchState) -> Option<&'static str> {
    Some(if state.run()?.counts {
        "counts"
    } else {
        "practice"
    })
}

/// What an action caused, with the monsters called by their names.
pub fn note(note: &Note) -> String {
    format!("{note:#}")
}

/// Such as "the Scorpion (1) or the Sandworm (5)".
fn any_of(monsters: Monsters) -> String {
    let named = monsters
        .iter()
        .map(|it| format!("the {} ({it})", it.name()));
    text::list(named, "or")
}

/// Who holds the key to a locked cave, once that is known.
pub fn key_hint(position: &Position, key: Monster) -> Option<String> {
    let holders = position.hints[key];
    let is_wanted = !holders.is_empty() && !position.status.keys.contains(key);
    is_wanted.then(|| format!("Key {key} is with {}", any_of(holders)))
}

/// What an expedition's monster keeps that the soldier could still use, beside its coin: "key 4, sword".
pub fn spoils(position: &Position, monster: Monster) -> String {
    if monster == Monster::LAST {
        return "the artifact".into();
    }
    let drops = position.drops(monster).iter();
    let keys: Monsters = drops
        .filter(|&it| !position.status.keys.contains(it))
        .collect();
    let keys = match keys.iter().count() {
        0 => None,
        1 => Some(format!("key {keys}")),
        _ => Some(format!("keys {}", text::list(keys.iter(), "and"))),
    };
    let loot = position
        .expedition
        .and_then(|it| it.chart.foes[monster].loot);
    let loot = loot.map(|item| match item {
        Item::Coin => "extra coin".into(),
        item => item.to_string(),
    });
    Vec::from_iter(keys.into_iter().chain(loot)).join(", ")
}

/// What a monster's move does, and what stops it.
pub fn tactic(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::Strike => "A block or a bash stops a strike.",
        Tactic::Sting => "Only a bash stops a sting.",
        Tactic::Crush => "Only a block stops a crush.",
        Tactic::Storm => "A storm takes all stamina, unless stopped.",
        Tactic::Howl => "A howl adds to its blows, unless bashed.",
        Tactic::Feed => "Feeding heals it, unless bashed.",
        Tactic::Rest => "While it rests, it takes double.",
    }
}

/// What an action of an expedition's fight or shop would come to, in a few words.
pub fn forecast(position: &Position, action: Action) -> Option<String> {
    let expedition = position.expedition?;
    let health = position.status.health;
    if let Some((item, price)) = expedition.chart.offer(action) {
        let gain = match item {
            Item::Sword => "might",
            Item::Shield => "defence",
            Item::Elixir | Item::Coin => "health",
        };
        return Some(format!("{price} coins: +{} {gain}", item.effect()));
    }
    let Some(round) = expedition.forecast(action) else {
        return Some(match action {
            Action::Block => "needs 1 stamina".into(),
            Action::Bash => "needs 2 stamina".into(),
            Action::Elixir if position.status.elixirs == 0 => "none left".into(),
            Action::Elixir if health == MAX_HEALTH => "not hurt".into(),
            Action::Elixir => format!("heal {}", Item::Elixir.effect().min(MAX_HEALTH - health)),
            Action::Escape => "it resets".into(),
            _ => return None,
        });
    };
    let reply = match round.reply {
        Reply::Falls => return Some("defeat it".into()),
        Reply::Stopped(tactic) => Some(format!("stop the {tactic}")),
        Reply::Made(_) if round.taken() >= health => {
            Some(format!("take {} and die", round.taken()))
        }
        Reply::Made(made) => match made.tactic {
            Tactic::Howl => Some("it howls".into()),
            Tactic::Feed => Some(format!("it heals {}", made.power)),
            Tactic::Rest => None,
            _ => Some(format!("take {}", made.power)),
        },
    };
    let dealt = (round.dealt > 0).then(|| format!("deal {}", round.dealt));
    let parts = Vec::from_iter(dealt.into_iter().chain(reply));
    Some(match parts.is_empty() {
        true => "does nothing".into(),
        false => parts.join(", "),
    })
}

/// What an answer does to the soldier's stamina.
pub fn stamina_change(action: Action) -> Option<&'static str> {
    match action {
        Action::Attack => Some("+1"),
        Action::Block => Some("-1"),
        Action::Bash => Some("-2"),
        _ => None,
    }
}

/// The question to ask before an action that would kill the soldier.
pub fn last_warning(position: &Position, action: Action) -> Option<String> {
    let taken = position.expedition?.forecast(action)?.taken();
    let health = position.status.health;
    let remedy = match position.status.elixirs {
        0 => "",
        _ => " You could drink an elixir first.",
    };
    (taken >= health)
        .then(|| format!("You would take {taken} and die, with health {health}.{remedy}"))
}

/// What an expedition's merchant asks: "elixir 2, shield 3, sword 2".
pub fn prices(position: &Position) -> Option<String> {
    let wares = Item::WARES
        .into_iter()
        .zip(position.expedition?.chart.prices);
    let priced = wares.map(|((item, _), price)| format!("{item} {price}"));
    Some(Vec::from_iter(priced).join(", "))
}

/// What the player is to do now, in a line.
pub fn run_task(position: &Position) -> String {
    match (position.status.mode, position.expedition) {
        (Mode::Fight { monster, .. }, Some(it)) => {
            tactic(it.chart.foes[monster].moves[0].tactic).into()
        }
        (Mode::Fight { .. }, None) => "Fight, or get away.".into(),
        (Mode::Shop, _) => "Buy, or leave.".into(),
        (Mode::Explore, _) => "Choose a place to walk to.".into(),
        (Mode::Over, _) => String::new(),
    }
}

/// The coach's word on an expedition; `None` in any other game.
pub fn run_hint(analysis: &Analysis) -> Option<String> {
    let action = Action::try_from(analysis.best?).ok()?;
    let Value::Eval(score @ 1..) = analysis.value else {
        return Some("The artifact is out of reach now.".into());
    };
    let deed = match analysis.goal {
        Some(Site::Cave(monster)) => format!("{action}, to the {}", monster.name()),
        Some(Site::Spring) => format!("{action}, to the spring"),
        Some(Site::Merchant) => format!("{action}, to the merchant"),
        None => action.to_string(),
    };
    Some(format!("Hint: {deed}. {score} is in reach."))
}

fn position(state: &MatchState) -> Option<&Position> {
    match &state.now.view {
        View::Tribe(scene) => Some(&scene.position),
        View::Morris(_) | View::Onitama(_) => None,
    }
}

fn is_won(state: &MatchState) -> bool {
    state
        .now
        .result
        .is_some_and(|it| it.reason == Reason::Artifact)
}

fn stars(points: Points) -> String {
    let star = |most| {
        if points.shortfall() <= most {
            '★'
        } else {
            '☆'
        }
    };
    STARS.map(star).iter().collect()
}

/// How a finished run went, in a line.
fn achievement(state: &MatchState, position: &Position) -> String {
    let actions = counted(state.now.ply, "action");
    match position.expedition.map(|it| it.points()) {
        Some(points) if is_won(state) && points.shortfall() == 0 => {
            format!("{} Score {}: a perfect run", stars(points), points.score)
        }
        Some(points) if is_won(state) => format!("{} Score {points}", stars(points)),
        _ if is_won(state) => format!("Won in {actions}"),
        _ => {
            let monsters = position.cleared.iter().count();
            format!("{monsters} of 7 monsters defeated, in {actions}")
        }
    }
}

/// For a finished run: how it went, whether it counted, and its player's best and place.
pub fn run_summary(state: &MatchState) -> Vec<String> {
    let (Some(run), Some(position), Some(_)) = (state.run(), position(state), state.now.result)
    else {
        return Vec::new();
    };
    let mut lines = vec![achievement(state, position) + "."];
    if is_won(state) && !run.counts {
        lines.push("It was practice, and does not count.".into());
    }
    for (best, day) in [(run.best, run.day), (run.personal_best, None)] {
        let Some(best) = best else { continue };
        let points = position.expedition.map(|it| it.points());
        let is_this_run = matches!(best.merit, Merit::Run { actions, points: theirs, .. }
            if run.counts && is_won(state) && (actions, theirs) == (state.now.ply, points));
        let place = format!("place {} of {}", best.place, best.out_of);
        lines.push(match (is_this_run, day) {
            (true, Some(_)) => format!("On the day's leaderboard: {place}."),
            (true, None) => format!("A personal best: {place}."),
            (false, Some(_)) => format!("First try: {} ({place}).", best.merit),
            (false, None) => format!("Best so far: {} ({place}).", best.merit),
        });
    }
    lines
}

/// For a finished expedition: lines to send to a friend, which tell nothing of the map or the route.
pub fn share(state: &MatchState) -> Option<String> {
    state.now.result?;
    let (run, position) = (state.run()?, position(state)?);
    let points = position.expedition?.points();
    let day = run
        .day
        .map(|day| format!(" {}", date(u64::from(day) * SECONDS_A_DAY)));
    let practice = if run.counts { "" } else { " (practice)" };
    let mut lines = vec![format!(
        "Parlor expedition{}{practice}",
        day.unwrap_or_default()
    )];
    lines.push(achievement(state, position));
    if is_won(state) {
        let full =
            usize::from(points.score) * 10 / usize::from(points.par.max(points.score).max(1));
        lines.push("🟨".repeat(full) + &"⬜".repeat(10 - full));
    }
    Some(lines.join("\n"))
}

/// The daily map to offer at the end of a run: the expedition's, unless this was that.
pub fn next_daily(state: &MatchState) -> Option<Variant> {
    match (state.info.variant, state.run()?.day) {
        (Variant::Expedition, Some(_)) => None,
        (Variant::Generated, None) => Some(Variant::Generated),
        _ => Some(Variant::Expedition),
    }
}
