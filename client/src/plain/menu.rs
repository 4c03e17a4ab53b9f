//! What `parlor` alone offers in plain mode.

use anyhow::Result;
use parlor_protocol::{Game, Landing, text};

use super::{
    arguments, commands, draw,
    orders::{LobbyOrder, Purpose},
    start::Plain,
    study::read_lesson,
};

const OTHER_CHOICES: &str = "  4  Continue a saved game
  5  Host games for friends
  6  Join a server
  7  Watch
  8  Change your name
  9  Puzzles            (or type: puzzle onitama daily)
 10  Analysis board     (or type: analyse morris nine)
 11  Learn a game       (or type: lesson tribe expedition)
  q  Quit";

pub async fn run(plain: &mut Plain) -> Result<()> {
    while !plain.console.is_exhausted() && !plain.console.is_broken() {
        plain.console.say("\nParlor");
        for game in Game::ALL {
            let draw::MenuLine { key, example } = draw::menu_line(game);
            let title = game.variants()[0].title();
            let line = format!("{key:>3}  {title:<18} (or type: {example})");
            plain.console.say(line);
        }
        plain.console.say(OTHER_CHOICES);
        let read = |line: &str| Ok(text::squeeze(line));
        let choice = plain.console.ask("Your choice: ", read).await;
        let Some(choice) =
            choice.filter(|choice| !["q", "exit"].contains(&choice.to_lowercase().as_str()))
        else {
            break;
        };
        if let Err(error) = choose(plain, &choice).await {
            plain.console.apologise(text::clean(&format!("{error:#}")));
        }
        plain.console.settle().await;
    }
    Ok(())
}

async fn choose(plain: &mut Plain, choice: &str) -> Result<()> {
    let command = match choice {
        "9" => "puzzle morris",
        "10" => "analyse morris",
        "11" => {
            let read = |line: &str| read_lesson(line).map_err(|error| format!("Sorry, {error}."));
            let question = "morris, onitama, tribe or tribe expedition? ";
            return match plain.console.ask(question, read).await {
                Some(order) => plain.study(order).await,
                None => Ok(()),
            };
        }
        typed => typed,
    };
    // A position keeps its case, which tells a master from a monk.
    match commands::lobby_order(command) {
        Some(Ok(LobbyOrder::Study(order))) => return plain.study(order).await,
        // Alone, a word such as `join` is one of the choices below.
        Some(Err(error)) if command.contains(' ') => return Err(error.into()),
        Some(_) | None => {}
    }
    let choice = &*choice.to_lowercase();
    match choice {
        "4" | "continue" => plain.resume().await,
        "5" | "host" => plain.host(plain.launch.host()?).await,
        "6" | "join" => plain.visit(None, Landing::Lobby, Purpose::Play).await,
        "7" | "watch" => plain.visit(None, Landing::Lobby, Purpose::Watch).await,
        "8" | "name" => plain.rename().await,
        "help" | "?" => Ok(()),
        _ => {
            let has_key = |&game: &Game| draw::menu_line(game).key == choice;
            let game = Game::ALL.into_iter().find(has_key);
            let setup = arguments::setup(game.map_or(choice, |game| game.as_str()))?;
            let chosen = setup.seats.clone().unwrap_or_default();
            let seats = [0, 1].map(|seat| chosen.get(seat).copied());
            plain.play(setup, seats, None).await
        }
    }
}
