//! Reads what follows a command's name.

use parlor_protocol::{
    Game, ParseError, Seat, Setup, TournamentCommand, Variant, Who,
    club::Terms,
    onitama::{Cards, Size},
    text,
    tournament::Plan,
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
        } else if word == "casual" {
            setup.rated = false;
        } else if word == "commentary" {
            setup.commentary = true;
        } else if word == "daily" {
            setup.daily = true;
        } else if let Some(names) = word.strip_prefix("cards=") {
            setup.cards = Some(Cards::InOrder(Cards::read_list(names)?));
        } else if let Some(names) = word.strip_prefix("pool=") {
            setup.cards = Some(Cards::Pool(Cards::read_list(names)?));
        } else if word.contains('+') || is_in_days(word) {
            setup.clock = Some(word.parse()?);
        } else {
            let unknown = |_| ParseError::expected(format_args!("an option of {game}"), word);
            setup.size = Some(word.parse().map_err(unknown)?);
        }
    }
    if setup.daily {
        setup.variant = setup.variant.daily();
    }
    Ok(setup)
}

/// Such as `3d`, and also `30d`, so that its refusal states the limit.
fn is_in_days(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) && word.contains(['d', 'D'])
}

/// A game with at most a variant, a clock, `casual` and `commentary`.
pub fn terms(words: &str) -> Result<Terms, ParseError> {
    terms_of(&setup(words)?)
}

fn terms_of(wish: &Setup) -> Result<Terms, ParseError> {
    let terms = Terms {
        variant: wish.variant,
        clock: wish.clock,
        rated: wish.rated,
        commentary: wish.commentary,
    };
    if *wish != Setup::on(terms) {
        return Err(ParseError::new(
            "only a variant, a clock, casual and commentary can be chosen here",
        ));
    }
    Ok(terms)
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

/// A tournament's format, game and options, and after a colon its title.
pub fn plan(words: &str) -> Result<Plan, ParseError> {
    let (words, title) = words.split_once(':').unwrap_or((words, ""));
    let (format, words) = split(words);
    let format = format.parse()?;
    let (counts, mut game): (Vec<_>, Vec<_>) =
        words.split_whitespace().partition(|it| it.contains('='));
    let untimed = game.extract_if(.., |word| word.eq_ignore_ascii_case("untimed"));
    let is_timed = untimed.count() == 0;
    let mut wish = setup(&game.join(" "))?;
    if is_timed {
        wish.clock.get_or_insert(Plan::USUAL_CLOCK);
    } else if wish.clock.is_some() {
        return Err(ParseError::new("give a clock or untimed, but not both"));
    }
    let size = wish.size.take().map(Size::try_from).transpose()?;
    let mut plan = Plan {
        title: (!title.trim().is_empty()).then(|| title.trim().into()),
        size,
        ..Plan::new(format, terms_of(&wish)?)
    };
    for count in counts {
        let wrong =
            || ParseError::expected("a count such as rounds=5, players=8 or games=2", count);
        match text::normalise(count).split_once('=').ok_or_else(wrong)? {
            ("rounds", number) => plan.rounds = Some(number.parse().map_err(|_| wrong())?),
            ("players", number) => plan.players = Some(number.parse().map_err(|_| wrong())?),
            ("games", number) => plan.games = number.parse().map_err(|_| wrong())?,
            _ => return Err(wrong()),
        }
    }
    Ok(plan)
}

/// A match, and what it is to count as.
pub fn ruling(words: &str) -> Result<TournamentCommand, ParseError> {
    let (game, result) = split(words);
    let winner = match text::normalise(result).as_str() {
        "1" | "1-0" => Some(Seat::One),
        "2" | "0-1" => Some(Seat::Two),
        "draw" | "1/2-1/2" => None,
        _ => return Err(ParseError::expected("a result (1-0, 0-1 or draw)", result)),
    };
    let game = game.parse()?;
    Ok(TournamentCommand::Result { game, winner })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn casual_is_an_option_wherever_a_game_is_asked_for() {
        for (word, rated) in [("", true), ("CASUAL", false)] {
            let game = format!("morris {word} 5+3");
            let read = [
                setup(&game).unwrap().rated,
                terms(&game).unwrap().rated,
                challenge(&format!("bob: {game}")).unwrap().rated,
                plan(&format!("swiss {game}")).unwrap().terms.rated,
            ];
            assert_eq!(read, [rated; 4]);
        }
    }

    #[test]
    fn a_plan_has_a_clock_unless_it_is_untimed() {
        let clock = |options| plan(&format!("swiss morris {options}")).map(|it| it.terms.clock);
        assert_eq!(clock("commentary"), Ok(Some(Plan::USUAL_CLOCK)));
        assert_eq!(clock("Untimed nine"), Ok(None));
        assert!(clock("untimed 3+2").is_err());
    }

    #[test]
    fn a_plan_has_its_options_in_any_order_and_its_title_as_typed() {
        let read =
            plan("Swiss onitama games=2 7 3+2 ROUNDS=4 deck players=256: Year 9: a=b").unwrap();
        assert_eq!(
            (read.title, read.rounds),
            (Some("Year 9: a=b".into()), Some(4))
        );
        assert_eq!(
            (read.terms.variant, read.size.map(Size::get)),
            (Variant::Deck, Some(7))
        );
        assert_eq!((read.games, read.players), (2, Some(256)));
        for wrong in [
            "swiss morris round=4",
            "swiss morris games=x",
            "swiss morris private",
        ] {
            assert!(plan(wrong).is_err(), "{wrong}");
        }
    }
}
