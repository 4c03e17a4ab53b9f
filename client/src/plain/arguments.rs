//! Reads what follows a command's name.

use parlor_protocol::{
    Game, ParseError, Setup, Variant, Who,
    club::{Plan, Terms},
    text,
};

/// The first word in lower case, and the rest as it was typed.
pub fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (text::normalise(word), rest.trim())
}

/// Reads an argument that may be left out.
pub fn optional<T>(
    words: &str,
    read: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<Option<T>, ParseError> {
    (!words.is_empty()).then(|| read(words)).transpose()
}

/// A game followed by options in any order.
pub fn setup(words: &str) -> Result<Setup, ParseError> {
    let line = text::normalise(words);
    let mut words = line.split(' ');
    let game: Game = words.next().unwrap_or_default().parse()?;
    let mut setup = Setup::new(game.variants()[0]);
    for word in words {
        if let Ok(variant) = Variant::parse(game, Some(word)) {
            setup.variant = variant;
        } else if let Ok(who) = word.parse() {
            let first = if game.seats() == 1 { who } else { Who::Me };
            setup = setup.seated([first, who]);
        } else if word == "private" {
            setup.private = true;
        } else if word == "daily" {
            setup.variant = Variant::Generated;
            setup.daily = true;
        } else if word.contains('+') {
            setup.clock = Some(word.parse()?);
        } else {
            let unknown = |_| ParseError::expected(format_args!("an option of {game}"), word);
            setup.size = Some(word.parse().map_err(unknown)?);
        }
    }
    Ok(setup)
}

/// A game with at most a variant and a clock.
pub fn terms(words: &str) -> Result<Terms, ParseError> {
    let wish = setup(words)?;
    let (variant, clock) = (wish.variant, wish.clock);
    let bare = Setup {
        clock,
        ..Setup::new(variant)
    };
    if wish != bare {
        return Err(ParseError::new(
            "only a variant and a clock can be chosen here",
        ));
    }
    Ok(Terms { variant, clock })
}

/// A name and a game. A name with spaces needs a colon after it.
pub fn challenge(words: &str) -> Result<Setup, ParseError> {
    let (first, others) = split(words);
    let (name, game) = words.rsplit_once(':').unwrap_or((&first, others));
    Ok(Setup {
        opponent: Some(name.parse()?),
        ..setup(game)?
    })
}

/// A tournament's format and terms.
pub fn plan(words: &str) -> Result<Plan, ParseError> {
    let (format, game) = split(words);
    Ok(Plan {
        title: None,
        format: format.parse()?,
        terms: terms(game)?,
        rounds: None,
        players: None,
    })
}
