//! How a saved game begins: from its tags or, where it has none, from the look of its moves.

use std::collections::HashSet;

use parlor_protocol::{
    Game, MAX_PLIES, ParseError, Setup, Variant, Who,
    morris::{self, Shape},
    onitama::{self, Card, Square},
    text,
    tribe::{Cell, Chart, Foe, Lair, Map, Monster, Move, Scenario},
};

use super::{
    scan::{Section, Token},
    tags::{Tags, at_line, parse},
};

/// No position is anywhere near this many bytes.
const LONGEST_POSITION: usize = 1000;

fn require(holds: bool, message: &str) -> Result<(), ParseError> {
    holds.then_some(()).ok_or_else(|| ParseError::new(message))
}

/// A private match with the reader in every seat.
pub fn private(variant: Variant, position: Option<String>) -> Setup {
    Setup {
        position,
        private: true,
        ..Setup::new(variant).seated([Who::Me; 2])
    }
}

/// `assumed` settles what the text leaves open.
pub fn setup(section: &Section, assumed: Option<Variant>) -> Result<Setup, ParseError> {
    let tags = &section.tags;
    let position = position(tags)?;
    let variant = match (tagged_variant(tags)?, &position) {
        (Some(variant), _) => variant,
        (None, Some(position)) => variant_of_position(position, assumed)
            .ok_or_else(|| ParseError::expected("a position of Morris or Onitama", position))?,
        (None, None) => variant_of_moves(&section.tokens, assumed)?,
    };
    let scenario = match variant.game() {
        Game::Morris => None,
        Game::Onitama => {
            let is_known = position.is_some() || variant == Variant::Classic;
            require(is_known, "a dealt game needs the tag Position")?;
            None
        }
        Game::Tribe => Some(scenario(tags, variant)?),
    };
    Ok(Setup {
        repetition: tags.read("Repetition", switch)?,
        scenario,
        ..private(variant, position)
    })
}

/// Other programs name no game, and give the variant its title.
fn tagged_variant(tags: &Tags) -> Result<Option<Variant>, ParseError> {
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|it: char| !it.is_alphanumeric(), "")
    };
    let titled = |name: &str| {
        let games = Game::ALL.into_iter().filter(|game| game.seats() == 2);
        let mut all = games.flat_map(Game::variants).copied();
        match letters(name).as_str() {
            "morabaraba" => Some(Variant::Twelve),
            "senseispath" => Some(Variant::Path),
            name => all.find(|it| letters(it.title()) == name || it.as_str() == name),
        }
    };
    let read_game = |name: &str| match (name.parse::<Game>(), titled(name)) {
        (Ok(game), _) => Ok(game.variants()[0]),
        (Err(error), titled) => titled.ok_or(error),
    };
    let default = tags.read("Game", read_game)?;
    let read_variant = |name: &str| {
        let game = default.map(Variant::game);
        match titled(name).filter(|it| game.is_none_or(|game| game == it.game())) {
            Some(variant) => Ok(Some(variant)),
            // Sanmill writes this once any setting differs, even one that is no rule. The moves tell the board.
            None if letters(name) == "custom" => Ok(None),
            None => Variant::parse(game.unwrap_or(Game::Morris), Some(name)).map(Some),
        }
    };
    Ok(tags.read("Variant", read_variant)?.flatten().or(default))
}

/// The variant whose position this looks like, even if it has a fault.
pub fn variant_of_position(position: &str, assumed: Option<Variant>) -> Option<Variant> {
    let board = position.split_whitespace().next()?;
    let is_made_of = |symbols: &str| board.chars().all(|it| symbols.contains(it));
    let assumed_of = |game| assumed.filter(|it| it.game() == game);
    // A side with more men than the assumed variant has is of the next that has so many.
    let large = || {
        let likely = large_morris(assumed);
        let mut all = [likely, Variant::Lasker, Variant::Twelve].into_iter();
        all.find(|&it| check_position(it, position).is_ok())
            .or(Some(likely))
    };
    let names_path_card = || {
        let mut cards = position.split([' ', ',']).flat_map(str::parse::<Card>);
        cards.any(Card::is_of_path)
    };
    match (board.matches('/').count(), board.len()) {
        (0, 16) if is_made_of(".#@") => Some(Variant::Six),
        (0, 24) if is_made_of(".#@") => large(),
        (0, 10..) if is_made_of(".#@") => assumed_of(Game::Morris).or(Some(Variant::Nine)),
        (2, 20..) if is_made_of("*Oo@Xx/") => large(),
        (3.., _) if is_made_of(".XxYy/") && names_path_card() => Some(Variant::Path),
        (3.., _) if is_made_of(".XxYy/") => assumed_of(Game::Onitama).or(Some(Variant::Deck)),
        _ => None,
    }
}

/// The Morris that a board of 24 points is taken for.
fn large_morris(assumed: Option<Variant>) -> Variant {
    let is_large = |variant: &Variant| variant.shape().is_some_and(Shape::is_large);
    assumed.filter(is_large).unwrap_or(Variant::Nine)
}

/// Says what is wrong with a position of this variant.
pub fn check_position(variant: Variant, position: &str) -> Result<(), ParseError> {
    match (variant.game(), variant.shape()) {
        (_, Some(shape)) => morris::Position::parse(shape, position).map(drop),
        (Game::Onitama, None) => position.parse::<onitama::Position>().map(drop),
        (Game::Morris | Game::Tribe, None) => Ok(()),
    }
}

fn variant_of_moves(
    tokens: &[(usize, Token)],
    assumed: Option<Variant>,
) -> Result<Variant, ParseError> {
    let words = tokens.iter().filter_map(|(line, token)| match token {
        Token::Word(word) => Some((*line, word.as_str())),
        Token::Number(_) | Token::Dots => None,
    });
    let is_card = |word: &str| {
        word.split(':')
            .next()
            .is_some_and(|it| it.parse::<Card>().is_ok())
    };
    let is_move = |shape: Shape, word: &str| {
        shape.split_turn(word).is_some() || morris::Position::start(shape).read_action(word).is_ok()
    };
    let first = |test: &dyn Fn(&str) -> bool| words.clone().find(|(_, word)| test(word));
    if first(&is_card).is_some() {
        return Ok(Variant::Classic);
    }
    if first(&|word| is_move(Shape::Nine, word) && !is_move(Shape::Six, word)).is_some() {
        return Ok(large_morris(assumed));
    }
    let assumed = assumed.filter(|it| it.game() == Game::Morris);
    match (first(&|word| is_move(Shape::Six, word)), assumed) {
        (Some(_), Some(variant)) => Ok(variant),
        (Some((line, _)), None) => Err(at_line(
            line,
            "these letters fit both boards of Morris; add the tag [Variant \"six\"] or [Variant \"nine\"]",
        )),
        (None, _) => Err(ParseError::new(
            "this is not an exported game: it has no [Game \"...\"] tag, and no list of moves",
        )),
    }
}

fn switch(value: &str) -> Result<bool, ParseError> {
    match text::normalise(value).as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(ParseError::expected("on or off", value)),
    }
}

fn position(tags: &Tags) -> Result<Option<String>, ParseError> {
    let name = if tags.has("Position") {
        "Position"
    } else {
        "FEN"
    };
    let position = tags.read(name, |value| {
        let position = text::squeeze(value);
        require(
            position.len() < LONGEST_POSITION,
            "it is too long to be a position",
        )?;
        Ok(position)
    })?;
    let masters = tags.get::<String>("Masters")?;
    Ok(match (position, masters) {
        (Some(position), Some(masters)) => Some(restore_masters(&position, &masters)),
        (position, _) => position,
    })
}

/// Gives an Onitama position its case back: the pieces on these squares are the masters.
fn restore_masters(position: &str, masters: &str) -> String {
    let masters = text::normalise(masters);
    let masters: HashSet<&str> = masters.split(' ').collect();
    let position = position.to_lowercase();
    let (board, rest) = position.split_once(' ').unwrap_or((&position, ""));
    let mut rows = Vec::new();
    for (rank, row) in board.rsplit('/').enumerate() {
        let restore = |(file, piece): (usize, char)| {
            let square = Square::new(file as u8, rank as u8).to_string();
            if masters.contains(square.as_str()) {
                piece.to_ascii_uppercase()
            } else {
                piece
            }
        };
        rows.push(row.chars().enumerate().map(restore).collect::<String>());
    }
    rows.reverse();
    format!("{} {rest}", rows.join("/"))
}

fn missing(tag: &str) -> ParseError {
    ParseError::new(format!("a Tribe run needs the tag {tag}"))
}

fn scenario(tags: &Tags, variant: Variant) -> Result<Scenario, ParseError> {
    let mut caves = [Cell::START; 7];
    let mut lairs = [Lair::default(); 7];
    for monster in Monster::ALL {
        let name = format!("Cave{monster}");
        (caves[monster], lairs[monster]) = tags.read(&name, cave)?.ok_or_else(|| missing(&name))?;
    }
    let map = Map {
        caves,
        spring: tags.get("Spring")?.ok_or_else(|| missing("Spring"))?,
        merchant: tags.get("Merchant")?,
    };
    let heals = tags.read("Elixirs", heals)?.unwrap_or_default();
    let chart = (variant == Variant::Expedition)
        .then(|| chart(tags))
        .transpose()?;
    Ok(Scenario {
        map,
        lairs,
        heals,
        chart,
    })
}

fn chart(tags: &Tags) -> Result<Chart, ParseError> {
    let (moves, loot) = ([Move::REST; 4], None);
    let mut foes = [Foe { moves, loot }; 7];
    for monster in Monster::ALL {
        let name = format!("Monster{monster}");
        foes[monster] = tags.read(&name, foe)?.ok_or_else(|| missing(&name))?;
    }
    Ok(Chart {
        foes,
        prices: tags
            .read("Prices", prices)?
            .ok_or_else(|| missing("Prices"))?,
        par: tags.get("Par")?.ok_or_else(|| missing("Par"))?,
    })
}

fn foe(value: &str) -> Result<Foe, ParseError> {
    let form =
        || ParseError::new("a monster is written like \"howl 4, strike 8, rest, sting 20; sword\"");
    let (moves, loot) = value.split_once(';').ok_or_else(form)?;
    let moves: Vec<Move> = moves.split(',').map(str::parse).collect::<Result<_, _>>()?;
    Ok(Foe {
        moves: moves.try_into().map_err(|_| form())?,
        loot: (loot.trim() != "-").then(|| loot.parse()).transpose()?,
    })
}

fn prices(value: &str) -> Result<[u8; 3], ParseError> {
    let prices: Vec<u8> = value
        .split_whitespace()
        .map(parse)
        .collect::<Result<_, _>>()?;
    let form = |_| ParseError::new("the prices are three: an elixir's, a shield's and a sword's");
    prices.try_into().map_err(form)
}

fn heals(value: &str) -> Result<Vec<u8>, ParseError> {
    let rolls = value.split_whitespace().map(parse);
    let heals = rolls.collect::<Result<Vec<u8>, _>>()?;
    require(
        heals.len() <= MAX_PLIES as usize,
        "there are more rolls than a run can have actions",
    )?;
    Ok(heals)
}

fn cave(value: &str) -> Result<(Cell, Lair), ParseError> {
    let value = text::normalise(value);
    let words: Vec<&str> = value.split(' ').collect();
    let [cell, "health", health, "drops", drops, "hint", hint] = words[..] else {
        let form = "a cave is written like \"4,1 health 40 drops 2,3 hint -\"";
        return Err(ParseError::new(form));
    };
    let lair = Lair {
        strength: (health != "-").then(|| parse(health)).transpose()?,
        drops: parse(drops)?,
        hint: parse(hint)?,
    };
    Ok((parse(cell)?, lair))
}
